// Places the vertices of meshes, and of their shadows. See src/layer/meshes/pipeline.rs.

layout(location = 0) in uvec4 a_position_and_uv;
layout(location = 1) in uvec4 a_rest; // The colour; the record and the width; the mitre and its room; and its UV.

uniform highp usampler2D u_layer_data;

out vec2 v_uv;
out vec4 v_color;
flat out uint v_art;
flat out float v_glow;

#ifdef CUSTOM
flat out vec4 v_params;
#endif

const uint IS_OUTER = 0x80000000u;
const uint RECORD_TEXELS = 4u;

uvec4 record_texel(uint which) {
    uint address = (a_rest.y & 0x3FFFFFu) * RECORD_TEXELS + which;
    return texelFetch(u_layer_data, ivec2(address & 1023u, address >> 10), 0);
}

vec2 unpack_short_floats(uint bits) {
    return uintBitsToFloat(uvec2(bits << 16, bits & 0xFFFF0000u));
}

vec2 unpack_mitre(uint bits) {
    return vec2(int(bits << 24) >> 24, int(bits << 16) >> 24) / 64.0;
}

// The share of its colour that is left to a part whose fringes make it wider than it should be.
float thinning(mat2 linear) {
    float half_width = uintBitsToFloat((((a_rest.y >> 22) & 511u) << 19) + 0x37800000u);
    float width = 2.0 * half_width * sqrt(abs(determinant(linear) * u_scale.x * u_scale.y));
    return u_fringe > 0.0 ? min(2.0 * width / (width + 1.0), 1.0) : 1.0;
}

// How many mitres make half a physical pixel, across the edges that the mitre belongs to.
float half_pixel_along(vec2 mitre, mat2 linear) {
    mat2 to_screen = mat2(linear[0] * u_scale, linear[1] * u_scale);
    float area = abs(to_screen[0].x * to_screen[1].y - to_screen[0].y * to_screen[1].x) * length(mitre);
    float edge = length(to_screen * vec2(-mitre.y, mitre.x));
    return area > 1e-3 * edge ? 0.5 * edge / max(area, 1e-18) : 0.0;
}

void main() {
    vec4 columns = uintBitsToFloat(record_texel(0u));
    uvec4 at = record_texel(1u), rest = record_texel(2u); // The tint, the art, the glow and the lift.
    mat2 linear = mat2(columns.xy, columns.zw);
    vec2 position = vec2(ivec2(at.xy - u_origin)) + uintBitsToFloat(at.zw) + u_copy_shift;
    float lift = uintBitsToFloat(rest.w);
    if (USES(SILHOUETTE)) {
        linear = mat2(vec2(1.0, 0.0), -fall_from(position)) * linear * float((rest.y & CASTS_SHADOW) != 0u);
    } else {
        position.y -= lift;
    }

    bool is_outer = a_rest.y >= IS_OUTER;
    vec2 mitre = unpack_mitre(a_rest.z);
    float outwards = half_pixel_along(mitre, linear) * u_fringe;
    outwards = is_outer ? outwards : -min(outwards, unpack_short_floats(a_rest.z).y);
    vec2 corner = linear * (uintBitsToFloat(a_position_and_uv.xy) + mitre * outwards);
    place(locate(position, corner));

    v_uv = uintBitsToFloat(a_position_and_uv.zw) + unpack_short_floats(a_rest.w) * outwards;
    v_color = unpack_color(a_rest.x) * unpack_color(rest.x) * (is_outer ? 0.0 : thinning(linear));
    v_art = rest.y;
    v_glow = uintBitsToFloat(rest.z);
    v_rise = USES(UPRIGHT) ? lift - corner.y - foot_margin() : 0.0;
#ifdef CUSTOM
    v_params = uintBitsToFloat(record_texel(3u));
#endif
    use_picture(int(rest.y & TEMPLATE));
}
