// Places a swarm's particles, from the game's own records. A styled particle takes two records.

void main() {
    int which = gl_VertexID >> 2;
#ifdef STYLED
    bool is_used = is_drawn(4);
    uvec3 particle = is_used ? record(2 * which) : uvec3(0);
    uvec3 style = is_used ? record(2 * which + 1) : uvec3(0);
    mat2 linear = rotation(uintBitsToFloat(style.z) * 0.636619772) * uintBitsToFloat(style.y);
    vec4 color = unpack_color(style.x);
    v_tint = vec4(color.rgb * color.a, color.a);
    v_flash = vec4(0.0);
#else
    bool is_used = is_drawn(8);
    uvec3 particle = is_used ? record(which) : uvec3(0);
    mat2 linear = mat2(1.0);
#endif
    // After the last tile comes one that draws nothing.
    uint address = u_first_tile + (is_used ? min(particle.z, u_tile_count) : u_tile_count);
    vec2 shift = linear * uintBitsToFloat(fetch_data(address).yz);
    vec2 corner = linear * fetch_corner(int(fetch_data(address).x), linear, 0.0);
    vec2 position = uintBitsToFloat(particle.xy) - u_origin;
    if (u_snap_unit > 0.0) {
        // As for a character, halves of the position round down, and those of the anchor up.
        vec2 point = snap_to_texel(-whole_pixels(-to_pixels(position))) + (corner * u_scale + snapped_offset(shift) * u_scale);
        place(is_whole(linear) ? snap_to_texel(point) : point);
    } else {
        place(is_whole(linear) ? locate_whole(position, corner + shift) : locate(position, corner + shift));
    }
}
