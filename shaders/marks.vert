// Places the quads of labels, shapes and panels. See src/gpu/mark.rs.
//
// PIECES:   not all are stamps.
// PICTURES: some are glyphs or panels.

#ifdef MARKS

uniform highp usampler2D u_cells; // See src/gpu/mark_table.rs.

flat out vec4 v_paint;

#ifdef PIECES
flat out int v_kind;
flat out vec4 v_form;
flat out vec4 v_more;
out vec2 v_point;
#ifdef PICTURES
flat out vec4 v_to_texel;
flat out vec4 v_source; // The texel at its origin, and its size.
flat out vec4 v_texels; // The box around it in the atlas.
#endif

// A stamp has none, and what another layer has left there could be a NaN.
vec4 piece_texel(uvec3 mark, uint which) {
    uint is_piece = min(mark.y >> 29, 1u);
    return uintBitsToFloat(fetch_style(mark.x * is_piece + which) * is_piece);
}
#endif

uvec3 fetch_mark() {
    uint which = uint(gl_VertexID >> 2);
    uint address = (a_0.y & 0x7FFFFFFFu) + (a_0.y >> 31) * u_counts.z + min(which, a_0.z - 1u);
    uvec3 mark = texelFetch(u_cells, ivec2(address & 1023u, address >> 10), 0).xyz;
    return is_drawn(8) && which < a_0.z ? uvec3(mark.x + a_0.x, mark.yz) : uvec3(0);
}

void main() {
    uvec3 mark = fetch_mark();
    int id = int(mark.y & 0x1FFFFFu);
    vec2 corner = fetch_corner(id, mat2(1.0), 0.0) * float((mark.y >> 21) & 255u);
    vec2 point = vec2(mark.x & 0xFFFFu, mark.x >> 16) - 32768.0 + corner;
    v_paint = unpack_color(mark.z);
#ifdef PIECES
    v_kind = int(mark.y >> 29);
    vec4 own = piece_texel(mark, uint(gl_VertexID & 3));
    v_form = piece_texel(mark, 4u);
    v_more = piece_texel(mark, 5u);
    v_point = own.zw;
    point = v_kind > 0 ? own.xy : point;
#ifdef PICTURES
    // The template tells how its tile is flipped.
    vec2 first = corner_position(id, 0), last = corner_position(id, 3);
    v_texels = vec4(texel_of(template_corner(id, 0)), texel_of(template_corner(id, 3)));
    vec2 across = corner_position(id, 1) - first, down = corner_position(id, 2) - first;
    across *= (v_texels.z - v_texels.x) / max(dot(across, across), 1e-9);
    down *= (v_texels.w - v_texels.y) / max(dot(down, down), 1e-9);
    vec2 origin = min(first, last) - first;
    v_to_texel = vec4(across, down);
    v_source = vec4(v_texels.xy + vec2(dot(across, origin), dot(down, origin)), abs(last - first));
#endif
#endif
    place(point);
}

#endif
