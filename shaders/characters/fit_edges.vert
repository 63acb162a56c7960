// Stretches an upright character by under a pixel, if it must to meet its neighbours. Picking does the same in
// `fit_edges` of src/layer/characters/view.rs, which says why.

// How far an edge at `offset` from a position must move, to cover the pixels that it would if it were snapped alone.
vec2 slip_of(vec2 position, vec2 offset) {
    vec2 at = to_pixels(position), pixels = offset * u_scale;
    vec2 alone = snap_to_texel(at + pixels) - snap_to_texel(at), slack = max(u_snap / 2.0 - 1.0 / 16.0, 0.0);
    return (clamp(pixels, alone - slack, alone + slack) - pixels) / u_scale * sign(u_snap);
}

// `paint` is the box around the paint of a frame of this size, which goes through `linear` and `shift`.
void fit_edges(vec2 position, vec2 size, vec4 paint, inout mat2 linear, inout vec2 shift) {
    bool is_on_its_side = linear[0].x == 0.0;
    vec2 scale = linear[0] + linear[1];
    size = is_on_its_side ? size.yx : size;
    paint = is_on_its_side ? paint.yxwz : paint;
    vec2 slips = vec2(notEqual(scale, round(scale))) * vec2(lessThan(paint.xy, paint.zw));
    vec2 near = slip_of(position, shift + scale * paint.xy) * slips * vec2(equal(paint.xy, vec2(0.0)));
    vec2 far = slip_of(position, shift + scale * paint.zw) * slips * vec2(equal(paint.zw, size));
    vec2 stretch = (far - near) / max(paint.zw - paint.xy, 1e-6);
    linear += is_on_its_side ? mat2(0.0, stretch.y, stretch.x, 0.0) : mat2(stretch.x, 0.0, 0.0, stretch.y);
    shift += near - stretch * paint.xy;
}

