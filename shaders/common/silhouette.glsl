// Lays silhouettes on the ground, as `Projector` in src/layer/shadows.rs does.

#ifdef SILHOUETTE

// A light at 45 degrees puts many pixels' centres on texels' edges. Without a bias, rounding would
// decide each, differently for each place in the atlas.
const vec2 SHADOW_BIAS = vec2(1.0, 2.0) / (300.0 * PAGE);

// Where a point one pixel above the feet lands, from the feet.
vec2 fall_from(vec2 feet) {
    vec2 away = feet - u_shadow_light.position;
    float reach = away.y > 0.0 ? clamp(u_shadow_light.world_scale / max(away.y, 1e-20), 0.0, 4.0) : 4.0;
    return u_shadow_light.fall + away / max(length(away), 1e-20) * reach * u_shadow_light.is_point;
}

// Where a point of a cell's tile lands, given the first three corners of its quad. All count from the
// cell's foot. The quad goes on by `blank` below its paint.
vec2 lay_down(vec2 point, vec2 foot, vec2 first, vec2 second, vec2 third, float blank) {
    float lowest = max(max(first.y, second.y + third.y - first.y), max(second.y, third.y));
    vec2 feet = vec2((second.x + third.x) / 2.0, lowest - blank);
    return vec2(point.x, feet.y) + fall_from(foot + feet) * (feet.y - point.y);
}

#endif
