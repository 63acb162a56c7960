// Reads the atlas.

uniform sampler2DArray u_atlas;

// `uv` has the page as its z. `columns` is 0, or how many pages across a large picture is spread over.
vec4 atlas_at(vec3 uv, float columns) {
#ifdef MULTI_PAGE
    // Each page of such a picture has a border of one texel: see src/gpu/atlas/packer.rs.
    const float INSIDE = PAGE - 2.0;
    vec2 piece = max(floor((uv.xy * PAGE - 1.0) / INSIDE), 0.0) * sign(columns);
    uv += vec3(-piece * (INSIDE / PAGE), piece.y * columns + piece.x);
#endif
    return textureLod(u_atlas, uv, 0.0);
}

// What a picture's map has at a point of that picture, or transparent if there is no map. `to` is what `to_map` gives.
vec4 map_at(vec2 uv, vec3 to, float columns) {
    return atlas_at(vec3(uv + to.xy / PAGE, max(to.z, 0.0)), columns) * step(0.0, to.z);
}

#ifdef PAINTED

// The mean of a mip level around a point, which is in its own texels. Past its edge that is the colour of the edge.
vec4 level_mean(MipLevel level, vec2 point) {
    vec4 taps = (kernel_taps(point, level.kernel, vec4(0.0, 0.0, level.size)) + level.place.xyxy) / PAGE;
    float page = max(level.place.z, 0.0), columns = level.place.w;
    vec4 color = atlas_at(vec3(taps.xy, page), columns);
    if (is_wide(level.kernel)) {
        color += atlas_at(vec3(taps.zy, page), columns) + atlas_at(vec3(taps.xw, page), columns);
        color = (color + atlas_at(vec3(taps.zw, page), columns)) * 0.25;
    }
    return color * step(0.0, level.place.z);
}

#endif
