// Takes a layer's points to clip space, by way of the camera's translation and the layer's parallax.
//
// Work is done in physical pixels along the layer's axes, counted from a pixel corner in the middle
// of the viewport. A layer's vertices count from a point near the view, so no number here is ever large.

#ifdef COARSE
out vec2 v_moved;
#endif

// Moves a point to the middle of the stretch within which every pixel shows the same texel. That
// leaves the picture as it is, but no pixel's centre is then on an edge, where rounding would
// decide.
vec2 snap_to_texel(vec2 point) {
    const float TIE = 4.5 / 4096.0; // Halfway rounds up, as in Tiled.
    const float BIAS = 1.0 / 128.0; // Decides ties in scaled characters the same way.
    vec2 spacing = max(u_snap, 1.0 / 32.0);
    vec2 snapped = (floor((point - 0.5 + TIE) / spacing) + 0.5) * spacing + 0.5 + BIAS;
    return vec2(u_snap.x > 0.0 ? snapped.x : point.x, u_snap.y > 0.0 ? snapped.y : point.y);
}

// Takes a position among the vertices to physical pixels.
vec2 to_pixels(vec2 position) {
    // Rounded, so that the same view gives the same shift however it is shared between the two
    // terms.
    vec2 shift = round((u_offset - u_translation * u_parallax) * 4096.0) / 4096.0;
    return position * u_scale + shift;
}

// Where `corner` is, counted from something at `position`. Both are in layer pixels.
vec2 locate(vec2 position, vec2 corner) {
    return snap_to_texel(to_pixels(position)) + corner * u_scale;
}

// As `locate`, for a sprite whose corners are whole layer pixels apart, so that they all snap by the same amount.
// Its anchor may lie between texels, as in the middle of an odd width. Then it is the sprite's edge that snaps, so that
// sprites that touch meet. But one that stands on a whole pixel snaps with that, and never shifts against the ground.
vec2 locate_whole(vec2 position, vec2 corner) {
    vec2 rest = fract(corner) * vec2(notEqual(position, round(position)));
    return snap_to_texel(locate(position + rest, corner - rest));
}

void place(vec2 point) {
#ifdef COARSE
    // This rasteriser rounds vertices to 16ths of a pixel, which could put a snapped edge right on a
    // pixel's centre. So they are rounded here, away from centres, and the fragment shader is told how far.
    v_moved = vec2(0.0);
    if (USES(COARSE)) {
        vec2 from_center = fract(point) - 0.5;
        vec2 moved = sign(from_center) * max(round(abs(from_center) * 16.0), 1.0) / 16.0 - from_center;
        point += moved;
        v_moved = mat2(sign(u_clip[0]), sign(u_clip[1])) * moved;
    }
#endif
    gl_Position = vec4(u_clip * vec3(point, 1.0), 0.0, 1.0);
}

#if defined(SMOOTH) || defined(EFFECTS)
out vec4 v_picture; // The box around the picture, in texels.
#endif

#if defined(SMOOTH) || defined(PAINTED)

// How many texels a pixel covers along each axis of a picture, whose texels `to_layer` takes to layer pixels. `is_flat`
// tells that the picture is seen edge on, so that growing its quad by a pixel would make it far longer.
vec2 texels_per_pixel(mat2 to_layer, out bool is_flat) {
    vec2 across = to_layer[0] * u_scale, down = to_layer[1] * u_scale;
    float area = abs(across.x * down.y - across.y * down.x);
    is_flat = area <= 1e-3 * length(across) * length(down);
    return vec2(length(down), length(across)) / max(area, 1e-18);
}

#endif

#ifdef SMOOTH

out vec2 v_footprint;

// Tells the fragment shader of a picture, whose texels `to_layer` takes to layer pixels. Returns by how
// many texels its quad must grow all round, to take in each pixel that it touches.
vec2 soften(vec4 picture, mat2 to_layer) {
    bool is_flat;
    v_picture = picture;
    v_footprint = texels_per_pixel(to_layer, is_flat);
    return is_flat ? vec2(0.0) : v_footprint * 0.5;
}

#endif
