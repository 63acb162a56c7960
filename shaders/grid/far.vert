// Places the one quad of a grid that is seen from far away.

layout(location = 0) in vec2 a_corner; // Of the unit square.

out vec2 v_point; // In layer pixels, from the vertices' origin.

void main() {
    // No rasteriser moves a vertex that is on a whole pixel, so each pixel gets the point that it
    // would from a quad for each cell.
    vec2 origin = locate(vec2(0.0), vec2(0.0));
    vec2 one = origin + u_rect.xy * u_scale, other = origin + u_rect.zw * u_scale;
    vec2 point = mix(floor(min(one, other)), ceil(max(one, other)), greaterThan(a_corner, vec2(0.5)));
    v_point = (point - origin) / u_scale;
    place(point);
}
