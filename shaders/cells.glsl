// What both stages know of a grid. Cells and their feet count from those at the mesh's origin.

mat2 by_columns(vec4 entries) {
    return mat2(entries.xy, entries.zw);
}

// The texel of a cell in a texture that has one for each: see `CellWindow` in src/gpu/cell_texture.rs.
vec2 window_texel(vec2 cell, vec4 filled, vec4 origin_and_start, vec4 periods) {
    vec2 texel = cell + origin_and_start.xy;
    texel -= periods.xy * floor((texel - origin_and_start.zw + 0.5) * periods.zw);
    return clamp(texel, filled.xy, filled.zw);
}

#if defined(FLAT_COLORS) || defined(SMOOTH_COLORS)

uniform sampler2D u_colors;
uniform vec4 u_color_window[3];

vec4 cell_color(vec2 cell) {
    vec2 texel = window_texel(cell, u_color_window[0], u_color_window[1], u_color_window[2]);
    vec4 color = texelFetch(u_colors, ivec2(texel), 0);
    return vec4(color.rgb * color.a, color.a);
}

#endif

#if defined(SMOOTH_COLORS) || defined(WALK)

// See `CellSteps` in src/gpu/cell_texture.rs.
uniform vec4 u_steps[5];
#define STEP_TO_FOOT by_columns(u_steps[0])
#define FOOT_TO_STEP by_columns(u_steps[1])
#define IS_CHECKERED (u_steps[4].y > 0.0)

vec2 cell_at(vec2 step_) {
    return floor(by_columns(u_steps[2]) * step_ + u_steps[4].x);
}

#endif

#ifdef SMOOTH_COLORS

// Blends the colours of the four cells whose middles are around a point, given from the foot of the
// cell at a step. What sticks out of that cell has the colour of its edge.
vec4 blended_color(vec2 step_, vec2 point) {
    mat2 to_neighbours = IS_CHECKERED ? mat2(1.0, 1.0, -1.0, 1.0) : mat2(1.0);
    vec2 away = FOOT_TO_STEP * (point - u_steps[3].xy);
    away = IS_CHECKERED ? vec2(away.y + away.x, away.y - away.x) / 2.0 : away;
    away = clamp(away, -u_steps[3].z, u_steps[3].z);
    vec2 across = to_neighbours[0] * sign(away.x), down = to_neighbours[1] * sign(away.y);
    vec2 share = abs(away);
    return mix(
        mix(cell_color(cell_at(step_)), cell_color(cell_at(step_ + across)), share.x),
        mix(cell_color(cell_at(step_ + down)), cell_color(cell_at(step_ + down + across)), share.x),
        share.y);
}

#endif
