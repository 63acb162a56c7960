// Combines the marks of a translucent label that touch one cell of it. See src/layer/shapes/glyph_stack.rs.

#ifdef SDF_QUADS

// Where a bilinear tap gives the mean over a pixel, of a picture that has `scale` pixels to a texel, which is 1 or more.
vec2 sharpened(vec2 texel, vec2 scale) {
    vec2 edge = floor(texel + 0.5);
    return edge + clamp((texel - edge) * scale, -0.5, 0.5);
}

// Makes the edges of a magnified glyph steeper. A contrast of 1 leaves any picture as it is.
vec4 with_contrast(vec4 color, float contrast) {
    return contrast > 1.0 ? vec4(clamp((color.a - 0.5) * contrast + 0.5, 0.0, 1.0)) : color;
}

// What a mark has at a point of its label. `rect` is its two corners, and `more` is its second texel.
vec4 mark_at(vec2 point, vec2 pixel, vec4 rect, uvec4 more) {
    vec2 size = vec2(more.y & 0xFFFu, (more.y >> 12) & 0xFFFu);
    if (size.x == 0.0) {
        vec2 share = max(min(point + pixel / 2.0, rect.zw) - max(point - pixel / 2.0, rect.xy), 0.0) / pixel;
        return vec4(share.x * share.y);
    }
    vec2 density = size / (rect.zw - rect.xy), texel = (point - rect.xy) * density;
    if (min(texel.x, texel.y) < 0.0 || texel.x >= size.x || texel.y >= size.y) {
        return vec4(0.0);
    }
    uint sampling = (more.w >> 12) & 3u;
    texel = sampling == 0u ? floor(texel) + 0.5 : sampling == 1u ? texel : sharpened(texel, max(1.0 / (density * pixel), 1.0));
    texel += vec2(more.x & 0xFFFFu, more.x >> 16);
    return with_contrast(atlas_at(vec3(texel / PAGE, more.w & 0xFFFu), 0.0), uintBitsToFloat(more.w & 0xFFFF0000u));
}

// `first` is the address of the first mark, and `pixel` is the size of one of the screen's.
//
// A mark takes the place of what is under it, as far as that is no more opaque than the mark's `hiding`. With one opacity
// for all, that gives the opaque label times that opacity. A fainter letter leaves its neighbour's outline alone.
vec4 stack_color(vec2 point, vec2 pixel, uint first, uint count) {
    vec4 sum = vec4(0.0);
    for (uint at = first; at < first + 2u * count; at += 2u) {
        uvec4 more = fetch_texel(at + 1u);
        vec4 mark = mark_at(point, pixel, uintBitsToFloat(fetch_texel(at)), more);
        float hiding = float(more.y >> 24) / 255.0;
        sum = mark * unpack_color(more.z) + sum * (1.0 - mark.a * hiding / max(max(sum.a, hiding), 1e-6));
    }
    return sum;
}

#endif
