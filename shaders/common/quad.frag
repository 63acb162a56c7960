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

// The colour at a point of this quad's page, given in texels.
vec4 page_at(vec2 texel) {
    return atlas_at(vec3(texel / PAGE, v_uv.z), round(v_columns));
}

#ifdef SMOOTH

in vec2 v_footprint;

vec4 quad_color() {
    return area_mean(v_uv.xy * PAGE, v_footprint, round(v_picture));
}

#else

vec4 quad_color() {
    return atlas_at(vec3(unmoved(v_uv.xy), v_uv.z), round(v_columns));
}

#endif

#ifdef NORMALS

in vec3 v_to_normals; // Texels across and down, and the page, which is -1 if there is no normal map.

vec2 layer_normal() {
    vec2 texel = v_uv.xy * PAGE;
#if defined(SMOOTH) || defined(EFFECTS)
    texel = clamp(texel, v_picture.xy, v_picture.zw);
#endif
    vec3 to = round(v_to_normals);
    vec4 encoded = atlas_at(vec3((texel + to.xy) / PAGE, max(to.z, 0.0)), round(v_columns));
    return decode_normal(encoded * step(0.0, to.z), v_uv.xy);
}

#endif
