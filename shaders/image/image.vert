// Places a rectangle of an image, once for each instance.

layout(location = 0) in vec2 a_corner; // Of the unit square.

out vec2 v_uv;

#ifdef PAINTED
// All of these are in texels of the mip level that is read.
out vec4 v_point_and_footprint;
out vec4 v_size_and_kernel;
out vec4 v_edges;
#endif

void main() {
    vec2 corner = mix(u_rect.xy, u_rect.zw, a_corner);
#ifdef SMOOTH
    vec4 picture = u_rect + u_first_texel.xyxy + vec4(-u_goes_on, u_goes_on) * 1e9;
    corner += soften(picture, mat2(1.0)) * (a_corner * 2.0 - 1.0) * (1.0 - u_goes_on);
#endif
    int columns = int(u_columns);
    place(locate(u_place + u_stride * vec2(gl_InstanceID % columns, gl_InstanceID / columns), corner));
    v_uv = (u_first_texel + corner) / u_texture_size;
#ifdef PAINTED
    vec2 footprint = 1.0 / abs(u_scale);
    MipLevel level = mip_level_at(int(u_mip_level), u_texture_size, footprint);
    vec4 to_level = (level.size / u_texture_size).xyxy;
    v_point_and_footprint = vec4(u_first_texel + corner, footprint) * to_level;
    v_size_and_kernel = vec4(level.size, level.kernel);
    v_edges = u_edges * to_level;
#endif
}
