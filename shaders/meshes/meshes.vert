// Places the vertices of meshes, and of their shadows. See src/layer/meshes/pipeline.rs.

layout(location = 0) in uvec3 a_paint; // The UV and the colour.
layout(location = 1) in uvec3 a_addresses; // Those of its record, its position and its mitre.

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

uvec4 fetch_table(uint address) {
    return texelFetch(u_layer_data, ivec2(address & 1023u, address >> 10), 0);
}

uvec4 record_texel(uint which) {
    return fetch_table((a_addresses.x & ~IS_OUTER) * RECORD_TEXELS + which);
}

vec2 fetch_position() {
    uvec4 pair = fetch_table(u_first_geometry + (a_addresses.y >> 1));
    return uintBitsToFloat((a_addresses.y & 1u) == 0u ? pair.xy : pair.zw);
}

vec2 unpack_short_floats(uint bits) {
    return uintBitsToFloat(uvec2(bits << 16, bits & 0xFFFF0000u));
}

// The share of its colour that is left to a part whose fringes make it wider than it should be.
float thinning(float half_width, mat2 linear) {
    float width = 2.0 * half_width * sqrt(abs(determinant(linear) * u_scale.x * u_scale.y));
    return min(2.0 * width / (width + 1.0), 1.0);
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

    bool is_outer = a_addresses.x >= IS_OUTER;
    vec2 point = fetch_position(), uv = uintBitsToFloat(a_paint.xy);
    float coverage = float(!is_outer);
    if (u_fringe > 0.0) {
        uvec4 mitre = fetch_table(u_first_geometry + a_addresses.z);
        vec2 step_ = uintBitsToFloat(mitre.xy), room_and_half_width = unpack_short_floats(mitre.w);
        float steps = half_pixel_along(step_, linear);
        steps = is_outer ? steps : -min(steps, room_and_half_width.x);
        point += step_ * steps;
        uv += unpack_short_floats(mitre.z) * steps;
        coverage *= thinning(room_and_half_width.y, linear);
    }
    vec2 corner = linear * point;
    place(locate(position, corner));

    v_uv = uv;
    v_color = unpack_color(a_paint.z) * unpack_color(rest.x) * coverage;
    v_art = rest.y;
    v_glow = uintBitsToFloat(rest.z);
    v_rise = USES(UPRIGHT) ? lift - corner.y - foot_margin() : 0.0;
#ifdef CUSTOM
    v_params = uintBitsToFloat(record_texel(3u));
#endif
    use_picture(int(rest.y & TEMPLATE));
}
