// Paints one render target on another, or with FILL just a colour.

#ifdef SMOOTH

vec4 bilinear(vec2 texel) {
    return textureLod(u_image, texel / vec2(textureSize(u_image, 0)), 0.0);
}

vec4 source_color() {
    vec2 across = u_source.mapping[0], down = u_source.mapping[1];
    return area_mean(source_point(), sqrt(across * across + down * down), vec4(0.0, 0.0, 1e9, 1e9));
}

#else

vec4 source_color() {
    return texelFetch(u_image, ivec2(source_point()), 0);
}

#endif

void main() {
    bool is_in_clip = floor(u_to_clip_box * vec3(gl_FragCoord.xy, 1.0)) == vec2(0.0);
    o_color = (USES(FILL) ? vec4(1.0) : source_color()) * u_tint * float(is_in_clip);
#ifdef BACKDROP
    o_color = blend_with_backdrop(o_color);
#endif
}
