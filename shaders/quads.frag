// Colours the quad of a cell, a sprite or a patch.

#if !defined(FAR) && !defined(MARKS)

centroid in vec3 v_texel;

// A point that is interpolated across the quad, as it would be had no vertex been rounded.
#ifdef COARSE
in vec2 v_moved;
vec2 unmoved(vec2 point) { return point + dFdx(point) * v_moved.x + dFdy(point) * v_moved.y; }
#else
vec2 unmoved(vec2 point) { return point; }
#endif

#ifdef MULTI_PAGE
in float v_columns;
#else
const float v_columns = 0.0;
#endif

#ifdef STYLED
centroid in vec4 v_tint;
centroid in vec4 v_flash;
#endif

#if defined(FLAT_COLORS) || defined(SMOOTH_COLORS)
centroid in vec4 v_color;
#endif

#ifdef SHADED
in float v_lift;
#else
const float v_lift = 0.0;
#endif

#if defined(SMOOTH) || defined(EXTRAS)
in vec4 v_picture;
#endif

#ifdef STYLED
vec4 styled(vec4 color) {
    color *= v_tint;
    return vec4(mix(color.rgb, v_flash.rgb * color.a, v_flash.a), color.a);
}
#endif

vec2 texture_size() {
    return vec2(textureSize(u_picture, 0).xy);
}

#ifdef EXTRAS
flat in vec2 v_value_and_palette;
#define OWN_VALUE v_value_and_palette.x
vec4 filtered_at(vec2 texel);
#else
#define OWN_VALUE 0.0
vec4 filtered_at(vec2 texel) {
    return picture_at(vec3(texel / texture_size(), v_texel.z), round(v_columns));
}
#endif

#if defined(SMOOTH)

in vec2 v_footprint;

vec4 bilinear(vec2 texel) {
    return filtered_at(texel);
}

vec4 paint() {
    return area_mean(v_texel.xy * texture_size(), v_footprint, round(v_picture));
}

#elif defined(EXTRAS)

vec4 paint() {
    return filtered_at(unmoved(v_texel.xy) * PAGE);
}

#else

vec4 paint() {
    return picture_at(vec3(unmoved(v_texel.xy), v_texel.z), round(v_columns));
}

#endif

vec4 layer_color() {
    vec4 color = paint();
#if defined(FLAT_COLORS)
    color *= v_color;
#elif defined(SMOOTH_COLORS)
    color *= blended_color(round(v_color.xy), unmoved(v_color.zw));
#elif defined(STYLED) && !defined(EXTRAS)
    color = styled(color);
#endif
    return finish(color, round(v_lift), OWN_VALUE);
}

#endif
