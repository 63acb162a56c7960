// Colours the quads of common/quad.vert.

in vec3 v_uv;

#ifdef MULTI_PAGE
in float v_columns;
#else
const float v_columns = 0.0;
#endif

#if defined(SMOOTH) || defined(EFFECTS)
in vec4 v_picture;
#endif

#if defined(NORMALS) || defined(EMISSION)
in vec3 v_to_map;
#endif

#ifdef UPRIGHT
in float v_rise;
#endif

// While this is set, all that reads the quad's picture gets its emission map, which so goes through the same filter.
#ifdef EMISSION
bool reads_emission = false;
#else
const bool reads_emission = false;
#endif

vec4 picture_at(vec2 uv) {
#ifdef EMISSION
    if (reads_emission) {
        return map_at(uv, round(v_to_map), round(v_columns));
    }
#endif
    return atlas_at(vec3(uv, v_uv.z), round(v_columns));
}

// The colour at a point of this quad's page, given in texels.
vec4 page_at(vec2 texel) {
    return picture_at(texel / PAGE);
}

#ifdef SMOOTH

in vec2 v_footprint;

vec4 quad_color() {
    return area_mean(v_uv.xy * PAGE, v_footprint, round(v_picture));
}

#else

vec4 quad_color() {
    return picture_at(unmoved(v_uv.xy));
}

#endif

#ifdef NORMALS

vec2 layer_normal() {
    vec2 texel = v_uv.xy * PAGE;
#if defined(SMOOTH) || defined(EFFECTS)
    texel = clamp(texel, v_picture.xy, v_picture.zw);
#endif
    return decode_normal(map_at(texel / PAGE, round(v_to_map), round(v_columns)), v_uv.xy);
}

#endif
