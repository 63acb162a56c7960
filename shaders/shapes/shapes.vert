// Places the quads of labels, shapes and panels. See src/layer/shapes/quad.rs.

layout(location = 0) in uvec3 a_span; // A `QuadSpan`: its shift, its address and its count.

flat out vec4 v_paint;
out vec3 v_uv; // Of a blit in the atlas, with the page as its z.

// Two coordinates of 16 bits, which count from -32768.
vec2 unpack_point(uint bits) {
    return vec2(bits & 0xFFFFu, bits >> 16) - 32768.0;
}

// The `fraction` of a `QuadShift`.
vec2 unpack_fraction(uint bits) {
    return vec2((bits >> 8) & 255u, bits >> 16) / 256.0;
}

uvec4 fetch_quad() {
    uint which = uint(gl_VertexID >> 2), count = a_span.z & 255u;
    uint first = a_span.y + (a_span.y >> 31) * u_first_transient;
    uvec4 quad = fetch_texel(first + min(which, count - 1u));
    uint rank = uint(gl_InstanceID * 8) + which;
    return u_quads.x <= rank && rank < u_quads.y && which < count ? quad : uvec4(0);
}

#ifdef SDF_QUADS

flat out uvec3 v_piece; // Its kind, its address, and how far before that its gradient is.
flat out vec4 v_form;
flat out vec4 v_more;
out vec2 v_point; // Of the box or the picture. In triangles, its x is how much of a pixel they cover.
out vec2 v_gradient_point;

// Sets all that the fragments of a quad that is no blit need, and returns where this corner is before its span's shift.
vec2 place_piece(uvec4 quad, uint kind) {
    uint address = quad.x + (a_span.y & TRANSIENT), corner = uint(gl_VertexID & 3);
    uvec2 paint = quad.zw;
    vec2 position;
    if (kind == TRIANGLES) {
        uint index = ((corner < 2u ? quad.z : quad.w) >> (16u * (corner & 1u))) & 0xFFFFu;
        vec4 pair = uintBitsToFloat(fetch_texel(address + 1u + (index >> 1)));
        position = (index & 1u) == 0u ? pair.xy : pair.zw;
        v_point = vec2(1u - (index & 1u), 0.0);
        paint = fetch_texel(address).xy;
    } else {
        vec4 own = uintBitsToFloat(fetch_texel(address + corner));
        position = own.xy;
        v_point = own.zw;
        v_form = uintBitsToFloat(fetch_texel(address + 4u));
        v_more = uintBitsToFloat(fetch_texel(address + 5u));
    }
    v_paint = unpack_color(paint.x);
    v_piece = uvec3(kind, address, paint.y);
    if (paint.y != 0u) {
        uint gradient = address - (paint.y & ~ON_STROKE);
        vec4 columns = uintBitsToFloat(fetch_texel(gradient));
        v_gradient_point = mat2(columns.xy, columns.zw) * position + uintBitsToFloat(fetch_texel(gradient + 1u).xy);
    }
    return position;
}

#endif

void main() {
    uvec4 quad = fetch_quad();
    int id = int(quad.y & 0x1FFFFFu);
    uvec4 corner = template_corner(id, gl_VertexID & 3);
    float scale = float((quad.y >> 21) & 255u);
    vec2 point = unpack_point(quad.x + a_span.x) + uintBitsToFloat(corner.xy) * scale;
    v_uv = vec3(texel_of(corner) / PAGE, page_of(corner));
    v_paint = unpack_color(quad.z);
#ifdef SDF_QUADS
    v_piece = uvec3(BLIT, 0u, 0u);
    v_form = v_more = vec4(0.0);
    v_point = v_gradient_point = vec2(0.0);
    uint kind = quad.y >> 29;
    vec2 fraction = unpack_fraction(a_span.z);
    if (kind == BLIT) {
        fraction += unpack_fraction(quad.w);
        v_form.x = fraction == vec2(0.0) ? 0.0 : scale;
    } else {
        point = place_piece(quad, kind) + unpack_point(a_span.x + 0x80008000u);
    }
    point += fraction;
    use_picture(id);
#endif
    place(point);
}
