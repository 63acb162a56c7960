// Places the cells of a grid.

#ifdef CELLS

layout(location = 0) in uvec2 a_cell; // See `CellVertex` in src/gpu/vertex.rs.

uniform vec2 u_first_cell; // The low 16 bits of the cell at the mesh's origin.
uniform vec4 u_basis;
uniform vec4 u_zigzag;

#if defined(FLAT_COLORS) || defined(SMOOTH_COLORS)
centroid out vec4 v_color; // Or, for smooth colours, what `blended_color` takes.
#endif

#ifdef SHADED
out float v_lift;
#endif

// The difference between two columns or rows, of which only the low 16 bits are known.
int steps(float from, int to) {
    return ((to - int(from) + 0x18000) & 0xFFFF) - 0x8000;
}

void main() {
    int column = int(a_cell.x & 0xFFFFu), row = int(a_cell.x >> 16), content = int(a_cell.y);
    vec2 cell = vec2(steps(u_first_cell.x, column), steps(u_first_cell.y, row));
    vec2 foot = by_columns(u_basis) * cell + by_columns(u_zigzag) * vec2(column & 1, row & 1);
    int id = content & 0x1FFFFF;
    vec2 corner = fetch_corner(id, mat2(1.0), 0.0);
    float lift = float(content >> 21);
#if defined(FLAT_COLORS)
    v_color = cell_color(cell);
#elif defined(SMOOTH_COLORS)
    v_color = vec4(round(FOOT_TO_STEP * foot), corner);
#endif
#ifdef MASK
    corner = lay_down(
        corner, foot, corner_position(id, 0), corner_position(id, 1), corner_position(id, 2), note_of(id, 3));
    lift = 0.0;
    v_texel.xy += SHADOW_LEAN;
#endif
#ifdef FLAT_COLORS
    corner *= sign(v_color.a);
#endif
#ifdef SHADED
    v_lift = lift;
#endif
    // Neighbours reach a shared corner by exact sums, so no seam can open between them.
    place(locate(vec2(0.0), floor(foot + 0.5) - vec2(0.0, lift) + corner));
}

#endif
