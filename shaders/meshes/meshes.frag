// Colours the parts of meshes.

in vec2 v_uv;
in vec4 v_color;
in float v_rise;
flat in uint v_art;
flat in float v_glow;

uniform sampler2D u_lookup; // The image, for the parts that have one. Its sampler clamps or repeats it.

bool has_image() { return (v_art & HAS_IMAGE) != 0u; }

vec2 image_size() { return vec2(textureSize(u_lookup, 0)); }

#ifdef SMOOTH

vec4 bilinear(vec2 texel) {
    return has_image() ? textureLod(u_lookup, texel / image_size(), 0.0) : tile_bilinear(texel);
}

#endif

bool has_tile() { return (v_art & TEMPLATE) != 0u; }

vec2 texture_size() { return has_tile() ? v_source.zw : has_image() ? image_size() : vec2(1.0); }

vec2 wraps() { return vec2((v_art & WRAPS_X) != 0u, (v_art & WRAPS_Y) != 0u); }

// The size of a pixel in UV. It is found once, before anything can branch.
vec2 pixel_size = vec2(0.0);

vec4 texture_at(vec2 uv) {
    vec2 size = texture_size(), pixel = pixel_size * size;
    if (has_tile()) {
        return tile_at(uv * size, kernel_for(pixel, u_is_filtered), vec4(0.0, 0.0, size), wraps());
    } else if (reads_map || !has_image()) {
        return vec4(float(!reads_map));
    }
#if defined(SMOOTH)
    return area_mean(uv * size, pixel, vec4(-1e9, -1e9, 1e9, 1e9));
#elif defined(PAINTED)
    return mipmapped_image_at(u_lookup, size, uv * size, pixel);
#else
    return textureLod(u_lookup, uv, 0.0);
#endif
}

// It also sets the fragment's own light.
vec4 part_color(vec2 uv) {
    reads_map = false;
    own_light = vec3(0.0);
    vec4 color = texture_at(uv) * v_color;
    if (uses_emission()) {
        reads_map = true;
        color = with_emission(color, texture_at(uv) * v_color);
    }
    return color;
}

#ifdef CUSTOM

#define HAS_SPRITES

flat in vec4 v_params;

// Over a texture that wraps, the frame is the copy that the fragment is in.
Sprite own_sprite() {
    vec2 size = texture_size(), uv = unmoved(v_uv), corner = floor(uv) * wraps() * size;
    return Sprite(vec4(corner, corner + size), 0.0, uv * size, vec2(0.0), v_params);
}

vec4 sprite_paint(vec2 texel) { return part_color(texel / texture_size()); }

#endif

// A colour that multiplies the backdrop just as this one does, with the least alpha that can. Where a group's target is
// still transparent there is nothing to multiply, and that alpha then darkens what the group is composited on.
vec4 as_multiplier(vec4 color) {
    float white = min(min(color.r, color.g), color.b);
    return color - white;
}

vec4 layer_color() {
    pixel_size = footprint_of(v_uv);
    rise = v_rise;
    glow = v_glow;
    additive = float((v_art & LIGHTENS) != 0u);
    vec4 color = finish(part_color(unmoved(v_uv)), 0.0, 0.0);
    // What multiplies has no surface of its own.
    return (v_art & BLEND) == MULTIPLIES ? as_multiplier(color) * float(!USES(NORMALS)) : color;
}

vec2 layer_normal() {
    pixel_size = footprint_of(v_uv);
    reads_map = true;
    return decode_normal(texture_at(v_uv), in_texels(v_uv * v_source.zw));
}
