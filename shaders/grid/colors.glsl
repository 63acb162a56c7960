// The cell at a step, and the colours of cells.

vec2 cell_at(vec2 step_) {
    return floor(u_steps.to_cell * step_ + u_steps.bias);
}

#ifdef FLAT_COLORS

uniform sampler2D u_lookup; // With straight alpha.

vec4 cell_color(vec2 cell) {
    vec4 color = texelFetch(u_lookup, ivec2(window_texel(cell, u_color_window)), 0);
    return vec4(color.rgb * color.a, color.a);
}

#endif

#ifdef SMOOTH_COLORS

// Blends the colours of the four cells whose middles are around a point, given from the foot of the
// cell at a step. What sticks out of that cell has the colour of its edge.
vec4 blended_color(vec2 step_, vec2 point) {
    bool is_checkered = u_steps.is_checkered > 0.0;
    mat2 to_neighbours = is_checkered ? mat2(1.0, 1.0, -1.0, 1.0) : mat2(1.0);
    vec2 away = u_steps.from_foot * (point - u_steps.center);
    away = is_checkered ? vec2(away.y + away.x, away.y - away.x) / 2.0 : away;
    away = clamp(away, -u_steps.reach, u_steps.reach);
    vec2 across = to_neighbours[0] * sign(away.x), down = to_neighbours[1] * sign(away.y);
    vec2 share = abs(away);
    return mix(
        mix(cell_color(cell_at(step_)), cell_color(cell_at(step_ + across)), share.x),
        mix(cell_color(cell_at(step_ + down)), cell_color(cell_at(step_ + down + across)), share.x),
        share.y);
}

#endif
