// Colours a rectangle of an image.

uniform sampler2D u_image;

in vec2 v_uv;

#ifdef SMOOTH

in vec4 v_picture;
in vec2 v_footprint;

vec4 bilinear(vec2 texel) {
    return textureLod(u_image, texel / u_texture_size, 0.0);
}

vec4 layer_color() {
    return finish(area_mean(v_uv * u_texture_size, v_footprint, round(v_picture)), 0.0, 0.0);
}

#else

vec4 layer_color() {
    return finish(textureLod(u_image, unmoved(v_uv), 0.0), 0.0, 0.0);
}

#endif

#ifdef NORMALS

uniform sampler2D u_lookup; // The normal map. With none it is transparent, which is flat.

vec2 layer_normal() {
    return decode_normal(textureLod(u_lookup, v_uv, 0.0), v_uv);
}

#endif
