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

#ifdef CUSTOM
in vec4 v_frame;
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

vec2 quad_uv() { return v_uv.xy; }

vec4 quad_color(vec2 uv) {
    return area_mean(uv * PAGE, v_footprint, round(v_picture));
}

#elif defined(PAINTED)

in vec4 v_point_and_edge;
in vec4 v_size_and_kernel;
in vec4 v_level_place;

#if defined(NORMALS) || defined(EMISSION)
in vec3 v_map_level_place;
#endif

vec2 quad_uv() { return v_uv.xy; }

// A point of the atlas, in texels of the mip level. Only a game's shader reads at any but the fragment's own.
vec2 level_point(vec2 uv) {
#ifdef CUSTOM
    return v_point_and_edge.xy + (uv - v_uv.xy) * PAGE * v_size_and_kernel.xy / max(v_frame.zw - v_frame.xy, 1.0);
#else
    return v_point_and_edge.xy;
#endif
}

// The mean of the picture or of its map, over as much of the pixel as it covers.
vec4 quad_mean(vec2 uv, bool reads_map) {
    MipLevel level = MipLevel(round(v_size_and_kernel.xy), round(v_level_place), v_size_and_kernel.zw);
#if defined(NORMALS) || defined(EMISSION)
    level.place.xyz = reads_map ? round(v_map_level_place) : level.place.xyz;
#endif
    return level_mean(level, level_point(uv));
}

vec2 quad_coverage(vec2 uv) {
    return box_coverage(level_point(uv), v_point_and_edge.zw, vec4(0.0, 0.0, v_size_and_kernel.xy));
}

vec4 quad_color(vec2 uv) {
    vec2 coverage = quad_coverage(uv);
    return quad_mean(uv, reads_emission) * (coverage.x * coverage.y);
}

#ifdef EFFECTS

in vec2 v_footprint;

// The same for art that `bilinear` changes texel by texel, and that so has no mip levels.
vec4 quad_color_by_texel(vec2 uv) {
    vec2 center = uv * PAGE, reach = max(v_footprint, 1.0) * 0.5;
    vec4 box = round(v_picture);
    vec2 low = clamp(center - reach, box.xy, box.zw - 0.01), high = clamp(center + reach, box.xy + 0.01, box.zw);
    vec2 coverage = box_coverage(center, v_footprint, box);
    return area_mean((low + high) * 0.5, high - low, box) * (coverage.x * coverage.y);
}

#endif

#else

vec2 quad_uv() { return unmoved(v_uv.xy); }

vec4 quad_color(vec2 uv) {
    return picture_at(uv);
}

#endif

#ifdef NORMALS

vec2 layer_normal() {
#ifdef PAINTED
    return decode_normal(quad_mean(v_uv.xy, true), v_uv.xy);
#else
    vec2 texel = v_uv.xy * PAGE;
#if defined(SMOOTH) || defined(EFFECTS)
    texel = clamp(texel, v_picture.xy, v_picture.zw);
#endif
    return decode_normal(map_at(texel / PAGE, round(v_to_map), round(v_columns)), v_uv.xy);
#endif
}

#endif
