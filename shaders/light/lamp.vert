// Makes a quad of each light. See src/frame/light/records.rs.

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

// A plain lamp has only the first two texels.
vec4 field(uint texel) {
    return uintBitsToFloat(fetch_data(u_first_record + u_texels_each * uint(gl_InstanceID) + texel));
}

void main() {
    vec4 where = field(0u);
    vec2 center = where.xy, reach = u_texels_per_pixel * where.z;
#ifdef PICTURE
    // The corners of a picture that is turned are further out than its radius.
    reach *= USES(PICTURE) ? 1.5 : 1.0;
#endif
#ifdef SUN
    reach = USES(SUN) ? vec2(1e30) : reach;
#endif
    vec2 texel = (a_corner * 2.0 - 1.0) * reach + center;
#ifdef RELIEF
    // The lamp also lights whatever has its foot within reach.
    texel -= USES(RELIEF) ? mix(max(u_fall, 0.0), min(u_fall, 0.0), a_corner) : vec2(0.0);
#endif
    texel = clamp(mix(floor(texel), ceil(texel), a_corner), vec2(0.0), u_map_size);
    gl_Position = vec4(texel * 2.0 / u_map_size - 1.0, 0.0, 1.0);
    v_point = u_to_points * (texel - center) / where.z;
    v_color_and_falloff = field(1u);
#ifdef RELIEF
    v_flatness = where.w;
#endif
#ifdef CONE
    vec4 cone = u_texels_each > 2u ? field(2u) : vec4(0.0), shadows = u_texels_each > 2u ? field(3u) : vec4(0.0);
    v_cone = cone;
#endif
#ifdef PICTURE
    v_picture = vec4(0.0);
    v_texel = vec4(0.0);
    if (USES(PICTURE)) {
        int id = int(shadows.w);
        uvec4 corner = template_corner(id, 0);
        vec2 first = corner_position(id, 0), unturned = mat2(cone.x, -cone.y, cone.y, cone.x) * v_point;
        vec2 share = inverse(mat2(corner_position(id, 1) - first, corner_position(id, 2) - first)) * (unturned - first);
        v_picture = vec4(texel_of(corner), texel_of(template_corner(id, 3)));
        v_texel = vec4(mix(v_picture.xy, v_picture.zw, share), page_of(corner), columns_of(corner));
    }
#endif
#ifdef SHADOWS
    v_shadows = vec4(shadows.xyz, USES(SUN) ? shadows.w : where.z);
#endif
}
