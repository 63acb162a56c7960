// Colours a distant grid by looking up, for each pixel, the tiles that could cover it.

uniform highp usampler2D u_layer_data; // A `CellContent` for each cell.

in vec2 v_point;

// A random point in the pixel that a point is in, which stays with its place in the layer.
vec2 jitter(vec2 point) {
    vec2 phase = u_jitter_phase, size = u_jitter_size, pixel = floor((point + phase) / size);
    ivec2 place = ivec2(mod(pixel, 1024.0));
    uint hash = uint(place.x + place.y * 1024) * 0x9E3779B1u;
    hash = (hash ^ (hash >> 15)) * 0x85EBCA77u;
    hash = (hash ^ (hash >> 13)) * 0xC2B2AE3Du;
    return (pixel * size - phase) + (vec2(hash >> 27, (hash >> 22) & 31u) + 0.5) / 32.0 * size;
}

#ifdef SILHOUETTE
#define IS_SILHOUETTE USES(SILHOUETTE)
#else
#define IS_SILHOUETTE false
#endif

// The content of the cell at a step, or 0 if its lift takes any tile clear of a point. That is given
// from the cell's foot.
int content_near(vec2 step_, vec2 point) {
    int content = int(texelFetch(u_layer_data, ivec2(window_texel(cell_at(step_), u_cell_window)), 0).r);
    if (IS_SILHOUETTE) {
        content &= 0x1FFFFF;
    } else {
        float y = point.y + float(content >> 21);
        content = u_tile_top <= y && y < u_tile_bottom ? content : 0;
    }
    return (content & 0x1FFFFF) != 0 ? content : 0;
}

// The tile that is being coloured, and the texel of it that this fragment shows.
int tile_id = 0;
uvec4 tile_top_left = uvec4(0u);
vec4 tile_frame = vec4(0.0);
vec2 tile_texel = vec2(0.0);
vec4 cell_tint = vec4(1.0);

#ifdef PAINTED

// How many of its texels a pixel covers.
vec2 tile_footprint = vec2(1.0);

// Its `OWN_ART` or one of its maps, at a texel of the atlas.
vec4 tile_picture(int kind, vec2 texel) {
    MipChain chain = mip_chain(tile_id, kind);
    MipLevel level = mip_level(chain, tile_footprint);
    return level_mean(level, (texel - tile_frame.xy) * level.size / chain.size);
}

#else

vec4 tile_picture(int kind, vec2 texel) {
    vec2 uv = clamp(texel, tile_frame.xy + 0.5, tile_frame.zw - 0.5) / PAGE;
    if (kind == OWN_ART) {
        return atlas_at(vec3(uv, page_of(tile_top_left)), columns_of(tile_top_left));
    }
    return map_at(uv, to_map(tile_id, kind), columns_of(tile_top_left));
}

#endif

vec4 tile_paint(vec2 texel) {
    vec4 color = tile_picture(OWN_ART, texel);
#ifdef EMISSION
    own_light = vec3(0.0);
    if (uses_emission()) {
        color = with_emission(color, tile_picture(EMISSION_MAP, texel));
    }
#endif
#ifdef SMOOTH_COLORS
    color = tinted(color, cell_tint);
#endif
    return color;
}

#ifdef CUSTOM
#define HAS_SPRITES
Sprite own_sprite() { return Sprite(tile_frame, 0.0, tile_texel, vec2(0.0), vec4(0.0)); }
vec4 sprite_paint(vec2 texel) { return tile_paint(texel); }
#endif

// What a cell's content shows at a point from its foot.
vec4 tile_color(int content, vec2 step_, vec2 point) {
    int id = content & 0x1FFFFF;
    float lift = float(content >> 21);
    uvec4 top_left = template_corner(id, 0);
    uvec4 top_right = template_corner(id, 1), bottom_left = template_corner(id, 2);
    vec2 first = uintBitsToFloat(top_left.xy);
    vec2 second = uintBitsToFloat(top_right.xy), third = uintBitsToFloat(bottom_left.xy);
    mat3x2 quad = mat3x2(first, second, third);
#ifdef SILHOUETTE
    if (USES(SILHOUETTE)) {
        for (int which = 0; which < 3; which++) {
            quad[which] = lay_down(quad[which], u_steps.to_foot * step_, first, second, third, note_of(id, 3));
        }
    }
#endif

    vec2 across = quad[1] - quad[0], down = quad[2] - quad[0], to = point + vec2(0.0, lift) - quad[0];
    float area = across.x * down.y - across.y * down.x;
    vec2 share = vec2(to.x * down.y - to.y * down.x, across.x * to.y - across.y * to.x) * sign(area);
    vec2 low = texel_of(top_left), high = vec2(texel_of(top_right).x, texel_of(bottom_left).y);
#ifdef PAINTED
    // A mip level spreads paint into the border that has been trimmed off the quad.
    uvec4 whole = place_of(id, WHOLE_PICTURE);
    share /= max(abs(area), 1e-9);
    tile_frame = texel_of(whole).xyxy + vec4(0.0, 0.0, uintBitsToFloat(whole.xy));
    tile_texel = low + (high - low) * share;
    if (area == 0.0 || any(lessThan(tile_texel, tile_frame.xy)) || any(greaterThanEqual(tile_texel, tile_frame.zw))) {
        return vec4(0.0);
    }
    tile_footprint = (high - low) / vec2(length(across * u_scale), length(down * u_scale));
#else
    if (min(share.x, share.y) < 0.0 || max(share.x, share.y) >= abs(area)) {
        return vec4(0.0);
    }
    share /= abs(area);
    tile_frame = vec4(low, high);
    tile_texel = low + (high - low) * share;
#endif
    tile_id = id;
    tile_top_left = top_left;
#ifdef SMOOTH_COLORS
    if (USES(FLAT_COLORS)) {
        cell_tint = cell_color(cell_at(step_));
    } else if (USES(SMOOTH_COLORS)) {
        cell_tint = blended_color(step_, first + (second - first) * share.x + (third - first) * share.y);
    }
#endif
    return finish(tile_paint(tile_texel), lift, 0.0);
}

// Goes through the cells that could show here, from the front, until all is hidden.
vec4 layer_color() {
    vec2 point = v_point;
    if (u_jitter_size.x > 0.0) {
        point = jitter(point);
    }
    // Counted from a foot nearby, the point is exact and on no edge. So of two tiles that meet, it is
    // in exactly one.
    vec2 base = 2.0 * floor(u_steps.from_foot * point / 2.0);
    point = round((point - u_steps.to_foot * base) * 256.0) / 256.0 - 1.0 / 512.0;
    vec2 last = floor(u_steps.from_foot * point + u_to_last_candidate);
    float columns = u_candidates.x, total = columns * u_candidates.y;

    vec4 color = vec4(0.0);
#ifdef EMISSION
    vec3 own = vec3(0.0);
#endif
    for (float tried = 0.0; tried < total && color.a < 1.0;) {
        // Most cells fail this cheap test. In a loop of its own, neighbouring pixels get past those
        // before any of them starts on a tile, and so do the costly part together.
        vec2 step_ = vec2(0.0), from_foot = vec2(0.0);
        int content = 0;
        for (; tried < total && content == 0; tried++) {
            float row = floor((tried + 0.5) / columns), column = tried - row * columns;
            float back = u_steps.is_checkered > 0.0 ? 2.0 * column + mod(last.x + last.y - row, 2.0) : column;
            step_ = last - vec2(back, row);
            from_foot = point - floor(u_steps.to_foot * step_ + 0.5);
            content = content_near(base + step_, from_foot);
        }
        vec4 tile = content != 0 ? tile_color(content, base + step_, from_foot) : vec4(0.0);
#ifdef EMISSION
        own += own_part(tile) * (1.0 - color.a);
#endif
        color = IS_SILHOUETTE ? max(color, tile) : color + tile * (1.0 - color.a);
    }
#ifdef EMISSION
    own_light = own / max(color.a, 1e-6);
#endif
    return color;
}

#ifdef NORMALS
vec2 layer_normal() { return vec2(0.0); }
#endif
