// Paints a stretch of a translucent line with tight bends. See src/layer/shapes/line.rs.

#ifdef SDF_QUADS

// From a point to the nearest of some sides, which are a texel each from `address` on.
float distance_to_sides(vec2 point, uint address, float first, float end) {
    float least = 1e18;
    for (uint index = uint(first); index < uint(end); index++) {
        vec4 side = uintBitsToFloat(fetch_texel(address + index));
        vec2 along = side.zw - side.xy, way = point - side.xy;
        way -= along * clamp(dot(way, along) / max(dot(along, along), 1e-12), 0.0, 1.0);
        least = min(least, dot(way, way));
    }
    return sqrt(least);
}

// The share of a pixel that a line covers, from the distance between their middles.
float share_at(float distance_, float radius) {
    return clamp(min(radius - distance_ + 0.5, 2.0 * radius), 0.0, 1.0);
}

// How much of a colour with this alpha to paint, so that the pixel ends up as if one piece had painted all of the line.
//
// The form is the line's radius, 0 if the layer only adds, and how far before the piece its sides are. `sides` is the first
// that it looks back to, its own first, the one after its last, and how many of a closed line's opening sides it meets.
float stretch_share(vec2 point, uint address, vec4 form, vec4 sides, float alpha) {
    address -= uint(form.z);
    float own = share_at(distance_to_sides(point, address, sides.y, sides.z), form.x);
    if (own <= 0.0) {
        return 0.0;
    }
    float nearest = min(distance_to_sides(point, address, sides.x, sides.y), distance_to_sides(point, address, 0.0, sides.w));
    float painted = share_at(nearest, form.x);
    return max(own - painted, 0.0) / max(1.0 - painted * alpha * form.y, 1e-6);
}

#endif
