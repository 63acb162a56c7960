// Colours a grid that is seen from far away. See `FarMethod` in src/gpu/cell_texture.rs.

#ifdef FAR

uniform vec4 u_far[3];
uniform vec4 u_cell_window[3];
in vec2 v_point;

vec2 cell_texel(vec2 cell) {
    return window_texel(cell, u_cell_window[0], u_cell_window[1], u_cell_window[2]);
}

#endif

#ifdef MEANS

uniform sampler2D u_cells; // It is held to one level of detail.

vec4 layer_color() {
    vec2 texel = cell_texel(v_point * u_far[0].xy + vec2(-0.5, 0.5)) + 0.5;
    return finish(texture(u_cells, texel * u_far[0].zw), 0.0, 0.0);
}

#endif

#ifdef WALK

uniform highp usampler2D u_cells;

// A random point in the pixel that a point is in, which stays with its place in the layer.
vec2 jitter(vec2 point) {
    vec2 phase = u_far[1].xy, size = u_far[1].zw, pixel = floor((point + phase) / size);
    ivec2 place = ivec2(mod(pixel, 1024.0));
    uint hash = uint(place.x + place.y * 1024) * 0x9E3779B1u;
    hash = (hash ^ (hash >> 15)) * 0x85EBCA77u;
    hash = (hash ^ (hash >> 13)) * 0xC2B2AE3Du;
    return (pixel * size - phase) + (vec2(hash >> 27, (hash >> 22) & 31u) + 0.5) / 32.0 * size;
}

// The content of the cell at a step, or 0 if its lift takes any tile clear of a point. That is given
// from the cell's foot.
int content_near(vec2 step_, vec2 point) {
    int content = int(texelFetch(u_cells, ivec2(cell_texel(cell_at(step_))), 0).r);
#ifdef MASK
    content &= 0x1FFFFF;
#else
    float y = point.y + float(content >> 21);
    content = u_far[2].x <= y && y < u_far[2].y ? content : 0;
#endif
    return (content & 0x1FFFFF) != 0 ? content : 0;
}

// What that content shows there.
vec4 tile_color(int content, vec2 step_, vec2 point) {
    int id = content & 0x1FFFFF;
    float lift = float(content >> 21);
    uvec4 top_left = template_corner(id, 0);
    uvec4 top_right = template_corner(id, 1), bottom_left = template_corner(id, 2);
    vec2 first = uintBitsToFloat(top_left.xy);
    vec2 second = uintBitsToFloat(top_right.xy), third = uintBitsToFloat(bottom_left.xy);
    mat3x2 quad = mat3x2(first, second, third);
#ifdef MASK
    for (int which = 0; which < 3; which++) {
        quad[which] = lay_down(quad[which], STEP_TO_FOOT * step_, first, second, third, note_of(id, 3));
    }
#endif

    vec2 across = quad[1] - quad[0], down = quad[2] - quad[0], to = point + vec2(0.0, lift) - quad[0];
    float area = across.x * down.y - across.y * down.x;
    vec2 share = vec2(to.x * down.y - to.y * down.x, across.x * to.y - across.y * to.x) * sign(area);
    if (min(share.x, share.y) < 0.0 || max(share.x, share.y) >= abs(area)) {
        return vec4(0.0);
    }
    share /= abs(area);
    vec2 low = texel_of(top_left), high = vec2(texel_of(top_right).x, texel_of(bottom_left).y);
    vec2 texel = clamp(low + (high - low) * share, low + 0.5, high - 0.5);
    vec4 color = picture_at(vec3(texel / PAGE, page_of(top_left)), columns_of(top_left));
#if defined(FLAT_COLORS)
    color *= cell_color(cell_at(step_));
#elif defined(SMOOTH_COLORS)
    color *= blended_color(step_, first + (second - first) * share.x + (third - first) * share.y);
#endif
    return finish(color, lift, 0.0);
}

// Goes through the cells that could show here, from the front, until all is hidden.
vec4 layer_color() {
    vec2 point = v_point;
    if (u_far[1].z > 0.0) {
        point = jitter(point);
    }
    // Counted from a foot nearby, the point is exact and on no edge. So of two tiles that meet, it is
    // in exactly one.
    vec2 base = 2.0 * floor(FOOT_TO_STEP * point / 2.0);
    point = round((point - STEP_TO_FOOT * base) * 256.0) / 256.0 - 1.0 / 512.0;
    vec2 last = floor(FOOT_TO_STEP * point + u_far[0].xy);
    float columns = u_far[0].z, total = columns * u_far[0].w;

    vec4 color = vec4(0.0);
    for (float tried = 0.0; tried < total && color.a < 1.0;) {
        // Most cells fail this cheap test. In a loop of its own, neighbouring pixels get past those
        // before any of them starts on a tile, and so do the costly part together.
        vec2 step_ = vec2(0.0), from_foot = vec2(0.0);
        int content = 0;
        for (; tried < total && content == 0; tried++) {
            float row = floor((tried + 0.5) / columns), column = tried - row * columns;
            float back = IS_CHECKERED ? 2.0 * column + mod(last.x + last.y - row, 2.0) : column;
            step_ = last - vec2(back, row);
            from_foot = point - floor(STEP_TO_FOOT * step_ + 0.5);
            content = content_near(base + step_, from_foot);
        }
        vec4 tile = content != 0 ? tile_color(content, base + step_, from_foot) : vec4(0.0);
#ifdef MASK
        color = max(color, tile);
#else
        color += tile * (1.0 - color.a);
#endif
    }
    return color;
}

#endif
