// Places the quads of labels, shapes and panels. See src/layer/shapes/quad.rs.

layout(location = 0) in uvec3 a_span; // A `QuadSpan`: its shift, its address and its count.

uniform highp usampler2D u_layer_data; // See src/layer/shapes/quad_table.rs.

flat out vec4 v_paint;

// A texel of the draw's data if this span's quads last only this draw, or else of the layer's table.
uvec4 fetch_texel(uint address) {
    if (a_span.y >= 0x80000000u) {
        return fetch_data(address);
    }
    return texelFetch(u_layer_data, ivec2(address & 1023u, address >> 10), 0);
}

// Two coordinates of 16 bits, which count from -32768.
vec2 unpack_point(uint bits) {
    return vec2(bits & 0xFFFFu, bits >> 16) - 32768.0;
}

#ifdef SDF_QUADS
flat out int v_kind;
flat out vec4 v_form;
flat out vec4 v_more;
out vec2 v_point;
flat out vec4 v_to_texel;
flat out vec4 v_source; // The texel at its origin, and its size.
flat out vec4 v_texels; // The box around it in the atlas.

// A texel of an `SdfQuad`. A plain glyph has none, and what another layer has left there could be a NaN.
vec4 sdf_texel(uvec3 quad, uint which) {
    uint is_sdf = min(quad.y >> 29, 1u);
    return uintBitsToFloat(fetch_texel(quad.x * is_sdf + which) * is_sdf);
}
#endif

uvec3 fetch_quad() {
    uint which = uint(gl_VertexID >> 2);
    uint first = (a_span.y & 0x7FFFFFFFu) + (a_span.y >> 31) * u_first_transient;
    uvec3 quad = fetch_texel(first + min(which, a_span.z - 1u)).xyz;
    return is_drawn(8) && which < a_span.z ? quad : uvec3(0);
}

void main() {
    uvec3 quad = fetch_quad();
    int id = int(quad.y & 0x1FFFFFu);
    vec2 corner = fetch_corner(id, mat2(1.0), 0.0) * float((quad.y >> 21) & 255u);
    vec2 point = unpack_point(quad.x + a_span.x) + corner;
    v_paint = unpack_color(quad.z);
#ifdef SDF_QUADS
    v_kind = int(quad.y >> 29);
    vec4 own = sdf_texel(quad, uint(gl_VertexID & 3));
    v_form = sdf_texel(quad, 4u);
    v_more = sdf_texel(quad, 5u);
    v_point = own.zw;
    point = v_kind > 0 ? own.xy + unpack_point(a_span.x + 0x80008000u) : point;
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
    place(point);
}
