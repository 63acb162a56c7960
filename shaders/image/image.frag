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

#elif defined(PAINTED)

in vec4 v_point_and_footprint;
in vec4 v_size_and_kernel;
in vec4 v_edges;

// The texture holds only the level that is read.
vec4 image_mean(sampler2D image, vec2 point) {
    MipLevel level = MipLevel(v_size_and_kernel.xy, vec4(0.0), v_size_and_kernel.zw);
    return texture_mean(image, 0.0, level, point, v_edges);
}

vec4 layer_color() {
    vec2 coverage = box_coverage(v_point_and_footprint.xy, v_point_and_footprint.zw, v_edges);
    return finish(image_mean(u_image, v_point_and_footprint.xy), 0.0, 0.0) * max(coverage.x * coverage.y, u_has_hard_edges);
}

#else

vec4 layer_color() {
    return finish(textureLod(u_image, unmoved(v_uv), 0.0), 0.0, 0.0);
}

#endif

#ifdef NORMALS

uniform sampler2D u_lookup; // The normal map. With none it is transparent, which is flat.

vec2 layer_normal() {
#ifdef PAINTED
    return decode_normal(image_mean(u_lookup, v_point_and_footprint.xy), v_uv);
#else
    return decode_normal(textureLod(u_lookup, v_uv, 0.0), v_uv);
#endif
}

#endif
