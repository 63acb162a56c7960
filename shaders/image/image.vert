// Places a rectangle of an image, once for each instance.

layout(location = 0) in vec2 a_corner; // Of the unit square.

out vec2 v_uv;

void main() {
    vec2 corner = mix(u_rect.xy, u_rect.zw, a_corner);
#ifdef SMOOTH
    vec4 picture = u_rect + u_first_texel.xyxy + vec4(-u_goes_on, u_goes_on) * 1e9;
    corner += soften(picture, mat2(1.0)) * (a_corner * 2.0 - 1.0) * (1.0 - u_goes_on);
#endif
    int columns = int(u_columns);
    place(locate(u_place + u_stride * vec2(gl_InstanceID % columns, gl_InstanceID / columns), corner));
    v_uv = (u_first_texel + corner) / u_texture_size;
}
