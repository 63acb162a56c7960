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

// The colour up to its alpha, or the light in excess of that: see src/frame/composite/added_light.rs.
vec4 split(vec4 color) {
    vec3 paint = min(color.rgb, color.a), light = color.rgb - paint;
    // A screen fills a share of the room that the paint leaves below white.
    light /= USES(SCREENED_LIGHT) ? max(1.0 - paint, 1e-3) : vec3(1.0);
    return USES(PAINT_ONLY) ? vec4(paint, color.a) : vec4(light, max(light.r, max(light.g, light.b)));
}

void main() {
    bool is_in_clip = floor(u_to_clip_box * vec3(gl_FragCoord.xy, 1.0)) == vec2(0.0);
    vec4 color = USES(FILL) ? vec4(1.0) : source_color();
    if (USES(PAINT_ONLY) || USES(SUMMED_LIGHT) || USES(SCREENED_LIGHT)) {
        color = split(color);
    }
    o_color = color * u_tint * float(is_in_clip);
#ifdef BACKDROP
    o_color = blend_with_backdrop(o_color);
#endif
}
