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

vec4 image_at(vec2 uv, vec2 footprint) {
#ifdef SMOOTH
    return area_mean(uv * image_size(), footprint * image_size(), vec4(-1e9, -1e9, 1e9, 1e9));
#else
    return textureLod(u_lookup, uv, 0.0);
#endif
}

// `footprint` is the size of a pixel in UV.
vec4 texture_at(vec2 uv, vec2 footprint) {
    if ((v_art & TEMPLATE) == 0u) {
        return reads_map ? vec4(0.0) : has_image() ? image_at(uv, footprint) : vec4(1.0);
    }
    vec2 size = v_source.zw, wraps = vec2((v_art & WRAPS_X) != 0u, (v_art & WRAPS_Y) != 0u);
#ifdef SMOOTH
    return tile_at(uv * size, footprint * size, vec4(0.0, 0.0, size), wraps);
#else
    return tile_at(uv * size, vec2(u_is_filtered), vec4(0.0, 0.0, size), wraps);
#endif
}

// A colour that multiplies the backdrop just as this one does, with the least alpha that can. Where a group's target is
// still transparent there is nothing to multiply, and that alpha then darkens what the group is composited on.
vec4 as_multiplier(vec4 color) {
    float white = min(min(color.r, color.g), color.b);
    return color - white;
}

vec4 layer_color() {
    vec2 uv = unmoved(v_uv), footprint = footprint_of(v_uv);
    reads_map = false;
    vec4 color = texture_at(uv, footprint) * v_color;
    rise = v_rise;
    glow = v_glow;
    if (uses_emission()) {
        reads_map = true;
        color = with_emission(color, texture_at(uv, footprint) * v_color);
    }
    color = finish(color, 0.0, 0.0);
    // Only a part that paints over has a surface.
    color *= float((v_art & BLEND) == 0u || !USES(NORMALS));
    return (v_art & BLEND) == MULTIPLIES ? as_multiplier(color) : color;
}

vec2 layer_normal() {
    reads_map = true;
    return decode_normal(texture_at(v_uv, footprint_of(v_uv)), in_texels(v_uv * v_source.zw));
}
