// The `Painted` filter: the mean of a mip level over a pixel's footprint.
//
// Trilinear filtering gives a thin line anything from 87 to 127% of its paint as it slides, and is softer than it need be.
// But the footprints of neighbouring pixels tile the picture, so their exact means lose and gain nothing. In the level
// that is read, a footprint is up to two texels wide. Each quarter of it so lies on at most 2x2 texels, which one
// well-placed bilinear tap weighs exactly.
//
// For example, a pixel from x = 3.2 to 4.8 has halves from 3.2 to 4 and from 4 to 4.8. The first is all in texel 3 and
// is read at 3.5. Had it gone from 3.4 to 4.2, a quarter of it would be in texel 4, and it would be read at 3.75.

#ifdef PAINTED

// For a picture with no edge along an axis.
const vec4 BOUNDLESS = vec4(-1e9, -1e9, 1e9, 1e9);

// Whether a kernel must be read in quarters. One tap is enough for a picture that is not minified.
bool is_wide(vec2 kernel) {
    return max(kernel.x, kernel.y) > 1.001;
}

// The x and y of the taps for a kernel's top left quarter, and of those for its bottom right. What lies outside `box` is
// left out of the mean, so no tap is nearer to its edge than half a texel. All is in texels of one level.
vec4 kernel_taps(vec2 center, vec2 kernel, vec4 box) {
    vec2 low = clamp(center - kernel * 0.5, box.xy, box.zw - 0.01);
    vec2 high = clamp(center + kernel * 0.5, box.xy + 0.01, box.zw);
    vec2 part = (high - low) * (is_wide(kernel) ? 0.5 : 1.0);
    vec4 ends = vec4(low + part, high), edges = ceil(ends) - 1.0;
    return edges - 0.5 + min((ends - edges) * (1.0 / part).xyxy, 1.0);
}

// The mean around a point of one of the mip levels of a plain texture. All is in that level's texels.
vec4 texture_mean(sampler2D picture, float index, MipLevel level, vec2 point, vec4 box) {
    vec4 taps = kernel_taps(point, level.kernel, box) * (1.0 / level.size).xyxy;
    vec4 color = textureLod(picture, taps.xy, index);
    if (is_wide(level.kernel)) {
        color += textureLod(picture, taps.zy, index) + textureLod(picture, taps.xw, index) + textureLod(picture, taps.zw, index);
        color *= 0.25;
    }
    return color;
}

// How much of a pixel's width, and of its height, is inside a box.
vec2 box_coverage(vec2 center, vec2 footprint, vec4 box) {
    vec2 reach = footprint * 0.5;
    return clamp((min(box.zw - center, reach) + min(center - box.xy, reach)) / max(footprint, 1e-9), 0.0, 1.0);
}

// One side's part of an alpha, in a pixel where two quads meet. Painted one over the other, the two parts come to the whole.
float split_alpha(float alpha, float coverage) {
    float clear = max(1.0 - alpha, 0.0);
    float lesser = 2.0 * min(coverage, 1.0 - coverage) * (1.0 - sqrt(clear));
    return coverage < 0.5 ? lesser : 1.0 - clear / max(1.0 - lesser, 1e-6);
}

// Antialiases the edge of an opaque quad that may meet another. Multiplying both by their coverage would let up to a quarter
// of the background through. So it is whole in each pixel whose centre it has, and fades outside.
vec4 joined_opaque(vec4 color, vec2 coverage) {
    vec2 solid = min(2.0 * coverage, 1.0);
    // Where one axis has faded, the paint is translucent. Doubling along the other would leave a bead at each joint.
    vec2 share = mix(coverage, solid, solid.yx * solid.yx * solid.yx);
    return color * (share.x * share.y);
}

// The same for any paint. The fainter that is, the nearer this comes to multiplying by the coverage.
vec4 joined(vec4 color, vec2 coverage) {
    float alpha = split_alpha(split_alpha(color.a, coverage.x), coverage.y);
    return color.a > 0.999 ? joined_opaque(color, coverage) : color * (alpha / max(color.a, 1e-6));
}

#endif
