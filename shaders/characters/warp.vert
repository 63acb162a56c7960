// Skew, and parts that are in another character's socket. See `Warp` in src/layer/characters/look.rs.

#ifdef STYLED

struct Warp {
    mat2 linear;
    vec2 offset;
    vec2 root_rest;
    vec2 root_feet;
    bool is_mounted;
};

Warp fetch_warp(uint address) {
    vec4 columns = uintBitsToFloat(fetch_layer_data(address));
    vec4 offset_and_rest = uintBitsToFloat(fetch_layer_data(address + 1u));
    uvec4 last = fetch_layer_data(address + 2u);
    return Warp(
        mat2(columns.xy, columns.zw), offset_and_rest.xy, offset_and_rest.zw, uintBitsToFloat(last.xy), last.z != 0u);
}

// As `locate`, for a part. It counts from a point that snaps just as its root's corners do, so the two move as one.
vec2 locate_part(vec2 position, vec2 corner, vec2 root_rest, bool has_whole_corners) {
    vec2 point = locate_whole(position, root_rest) + (corner - root_rest) * u_scale;
    return has_whole_corners ? snap_to_texel(point) : point;
}

#endif
