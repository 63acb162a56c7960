// The `Smooth` filter: the mean of a picture over a pixel's footprint.

#if defined(SMOOTH) || (defined(PAINTED) && defined(EFFECTS))

// Blends the four texels around a point, which is given in texels. A later file defines it.
vec4 bilinear(vec2 texel);

// One of 16 points in a unit square, no two of which share a row or a column.
vec2 rook(int which) {
    int column = which >> 2, row = which & 3;
    return (vec2(4 * column + row, 4 * row + 3 - column) + 0.5) / 16.0;
}

// `picture` is the box outside which all is transparent. Up to 8 texels a side the mean is exact, as
// a well-placed bilinear tap weighs two texels on each axis. Past that it is of 64 texels.
vec4 area_mean(vec2 center, vec2 footprint, vec4 picture) {
    footprint = max(footprint, abs(center) * 5e-7); // Or it would round to nothing.
    vec4 box = vec4(center - footprint / 2.0, center + footprint / 2.0);
    // Rounding must not let a pixel that is exactly on a texel see the next.
    box = mix(box, round(box), lessThan(abs(box - round(box)), vec4(min(footprint, 1.0).xyxy / 100.0)));
    vec2 low = max(box.xy, picture.xy), high = max(min(box.zw, picture.zw), low);
    vec2 first = floor(low), size = box.zw - box.xy;
    ivec2 pairs = ivec2(min(ceil((high - first) / 2.0), 6.0));

    vec4 sum = vec4(0.0);
    if (max(pairs.x, pairs.y) > 5) {
        for (int tap = 0; tap < 16; tap++) {
            sum += bilinear(mix(low, high, rook(tap)));
        }
        sum *= (high.x - low.x) * (high.y - low.y) / 16.0;
    } else {
        for (int row = 0; row < pairs.y; row++) {
            for (int column = 0; column < pairs.x; column++) {
                vec2 edge = first + vec2(2 * column + 1, 2 * row + 1);
                vec2 start = max(low, edge - 1.0), end = min(high, edge + 1.0), weight = end - start;
                vec2 second = clamp((end - edge) / max(weight, 1e-9), 0.0, 1.0);
                sum += bilinear(edge - 0.5 + second) * weight.x * weight.y;
            }
        }
    }
    return sum / max(size.x * size.y, 1e-18);
}

#endif
