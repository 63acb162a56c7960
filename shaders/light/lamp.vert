// Makes a quad of each `Record` of src/frame/light/lamps.rs.

layout(location = 0) in vec2 a_corner; // Of the unit square.

out vec2 v_point;
out vec4 v_color_and_falloff;

#ifdef CONE
out vec4 v_cone;
#endif

#ifdef PICTURE
out vec4 v_texel; // With its page, and the columns of pages.
out vec4 v_picture;
#endif

#ifdef SHADOWS
flat out vec4 v_shadows; // Interpolating could change an address.
#endif

#ifdef RELIEF
out float v_flatness;
#endif

vec4 field(int texel) {
    return uintBitsToFloat(fetch_data(u_first_record + uint(6 * gl_InstanceID + texel)));
}

void main() {
    vec4 rect = field(0), steps = field(1), rest = field(2), cone = field(4);
    gl_Position = vec4(mix(rect.xy, rect.zw, a_corner), 0.0, 1.0);
    v_point = rest.xy + steps.xy * a_corner.x + steps.zw * a_corner.y;
    v_color_and_falloff = vec4(field(3).rgb, rest.z);
#ifdef RELIEF
    v_flatness = rest.w;
#endif
#ifdef CONE
    v_cone = cone;
#endif
#ifdef PICTURE
    v_picture = vec4(0.0);
    v_texel = vec4(0.0);
    if (USES(PICTURE)) {
        int id = int(field(3).w);
        uvec4 corner = template_corner(id, 0);
        vec2 first = corner_position(id, 0), unturned = mat2(cone.x, -cone.y, cone.y, cone.x) * v_point;
        vec2 share = inverse(mat2(corner_position(id, 1) - first, corner_position(id, 2) - first)) * (unturned - first);
        v_picture = vec4(texel_of(corner), texel_of(template_corner(id, 3)));
        v_texel = vec4(mix(v_picture.xy, v_picture.zw, share), page_of(corner), columns_of(corner));
    }
#endif
#ifdef SHADOWS
    v_shadows = field(5);
#endif
}
