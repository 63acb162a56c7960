// Places the cells of a grid, each as a quad.

layout(location = 0) in uvec2 a_cell; // See `CellVertex` in src/layer/grid/vertex.rs.

#ifdef FLAT_COLORS
out vec4 v_color;
#endif

#ifdef SMOOTH_COLORS
out vec4 v_step_and_point; // What `blended_color` takes.
#endif

#ifdef RECEIVES_SHADOWS
out float v_lift;
#endif

#ifdef UPRIGHT
out float v_from_middle; // Of the cell, along x.
out float v_top_rise; // That of all of a block's top face.
#endif

// The difference between two columns or rows, of which only the low 16 bits are known.
int cells_between(float from, int to) {
    return ((to - int(from) + 0x18000) & 0xFFFF) - 0x8000;
}

void main() {
    int column = int(a_cell.x & 0xFFFFu), row = int(a_cell.x >> 16), content = int(a_cell.y);
    vec2 cell = vec2(cells_between(u_first_cell.x, column), cells_between(u_first_cell.y, row));
    vec2 foot = u_basis * cell + u_zigzag * vec2(column & 1, row & 1);
    int id = content & 0x1FFFFF;
#ifdef PAINTED
    // `joined` can share a pixel between two tiles on each axis, and no more.
    edge_pixels = u_edge_pixels;
    widest_edge = 1.0;
#endif
    vec2 corner = fetch_corner(id, mat2(1.0), 0.0);
    float lift = float(content >> 21);
#ifdef UPRIGHT
    // A tile takes the light that is just in front of its cell, which may be a wall.
    v_rise = USES(UPRIGHT) ? max(v_rise, u_front.middle.y - corner.y) + lift + foot_margin() : 0.0;
    v_from_middle = corner.x - u_front.middle.x;
    v_top_rise = 1e9;
    if (USES(UPRIGHT) && u_front.slope > 0.0) {
        // A tile as wide as its diamond or hexagon is a block, whose top is that shape again. Half of the top is above
        // sides that the next block hides, so it takes the light of the cell itself.
        vec2 first = corner_position(id, 0), last = corner_position(id, 3);
        bool is_block = abs(abs(last.x - first.x) - 2.0 * u_front.reach) <= 2.0;
        v_top_rise = is_block ? max(u_front.back - min(first.y, last.y), 0.0) + lift + foot_margin() : 1e9;
    }
#endif
#ifdef SMOOTH_COLORS
    v_step_and_point = vec4(round(u_steps.from_foot * foot), corner);
#endif
#ifdef SILHOUETTE
    if (USES(SILHOUETTE)) {
        corner = lay_down(
            corner, foot, corner_position(id, 0), corner_position(id, 1), corner_position(id, 2), note_of(id, 3));
        lift = 0.0;
        v_uv.xy += SHADOW_BIAS;
    }
#endif
#ifdef FLAT_COLORS
    v_color = vec4(1.0);
    if (USES(FLAT_COLORS)) {
        v_color = cell_color(cell);
    }
    // A transparent cell has no area, and so costs no fragments.
    corner *= sign(v_color.a);
#endif
#ifdef RECEIVES_SHADOWS
    v_lift = lift;
#endif
    // Neighbours reach a shared corner by exact sums, so no seam can open between them.
    place(locate(vec2(0.0), floor(foot + 0.5) - vec2(0.0, lift) + corner));
}
