// Reads a tile at any point, through the layer's filter. Points are in the tile's pixels, as it is shown.
//
// The texture unit can neither clamp to a picture in the atlas nor repeat it. So a pixel's footprint is cut where it
// crosses the edge, and what lay beyond is read from the other side.

flat in vec4 v_to_texel;
flat in vec4 v_source;
flat in vec4 v_texels;
flat in vec4 v_pages;

// While this is set, the tile's emission map or normal map is read in its place.
bool reads_map = false;
// Under the `Painted` filter, whether the picture has mip levels. A glyph has none.
bool has_mipmaps = true;

// From a step among the tile's pixels to one in the atlas.
vec2 in_texels(vec2 step) {
    return vec2(dot(v_to_texel.xy, step), dot(v_to_texel.zw, step));
}

float tile_columns() { return floor(v_pages.w / 4096.0); }

vec4 tile_bilinear(vec2 texel) {
    vec2 uv = clamp(texel, v_texels.xy + 0.5, v_texels.zw - 0.5) / PAGE;
    if (reads_map) {
        return map_at(uv, v_pages.xyz, tile_columns());
    }
    return atlas_at(vec3(uv, v_pages.w - 4096.0 * tile_columns()), tile_columns());
}

// The mean of a box that lies within the tile. With no smoothing it is one tap, and a box of no size takes the nearest.
vec4 tile_mean(vec2 low, vec2 high) {
    // The nearest texel is chosen before the tile's place in the atlas can round the point.
    vec2 within = in_texels((low + high) / 2.0);
    vec2 texel = v_source.xy + (low == high ? floor(within) + 0.5 : within);
#ifdef SMOOTH
    return area_mean(texel, abs(in_texels(high - low)), v_texels);
#else
#ifdef PAINTED
    if (has_mipmaps) {
        return mipmapped_at(texel - v_texels.xy, abs(in_texels(high - low)), reads_map);
    }
#endif
    return tile_bilinear(texel);
#endif
}

// `range` is the box that is read. Past its sides it repeats on the axes where `wraps` is 1, and else its edge goes on.
// `footprint` is the size of what is averaged: 0 for the nearest filter, and 1 for the linear one.
vec4 tile_at(vec2 point, vec2 footprint, vec4 range, vec2 wraps) {
    vec2 size = max(range.zw - range.xy, 1e-3), reach = min(footprint, size) / 2.0;
    point -= range.xy;
    point = clamp(point - size * floor(point / size) * wraps, vec2(0.0), size - 1e-3);
    vec2 low = max(point - reach, 0.0), high = min(point + reach, size);
    vec2 beyond = (2.0 * reach - (high - low)) * wraps, share = beyond / max(2.0 * reach, 1e-6);
    vec2 other_low = (size - beyond) * step(point, size / 2.0);

    vec4 sum = vec4(0.0);
    int pieces = max(share.x, share.y) > 1e-3 ? 4 : 1;
    for (int piece = 0; piece < pieces; piece++) {
        vec2 is_other = vec2(piece & 1, piece >> 1), weight = mix(1.0 - share, share, is_other);
        vec2 from = range.xy + mix(low, other_low, is_other), to = range.xy + mix(high, other_low + beyond, is_other);
        sum += tile_mean(from, to) * (pieces > 1 ? weight.x * weight.y : 1.0);
    }
    return sum;
}

// What the layer's filter averages for a pixel of this size, if it is one that has soft edges. Otherwise it is `plain`.
vec2 kernel_for(vec2 pixel, float plain) {
#if defined(SMOOTH)
    return pixel;
#elif defined(PAINTED)
    return max(pixel, 1.0);
#else
    return vec2(plain);
#endif
}

// The size of a pixel on each axis of a point that is interpolated.
vec2 footprint_of(vec2 point) {
    vec2 by_x = dFdx(point), by_y = dFdy(point);
    return sqrt(by_x * by_x + by_y * by_y);
}
