// Colours the quad of a cell, a sprite or a patch.

#ifndef FAR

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

#ifdef SMOOTH

in vec4 v_picture;
in vec2 v_footprint;

vec2 texture_size() {
    return vec2(textureSize(u_picture, 0).xy);
}

vec4 bilinear(vec2 texel) {
    return picture_at(vec3(texel / texture_size(), v_texel.z), round(v_columns));
}

vec4 paint() {
    return area_mean(v_texel.xy * texture_size(), v_footprint, round(v_picture));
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
#elif defined(STYLED)
    color *= v_tint;
    color.rgb = mix(color.rgb, v_flash.rgb * color.a, v_flash.a);
#endif
    return finish(color, round(v_lift));
}

#endif
