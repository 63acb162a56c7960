// Places a swarm's particles, from the game's own records. A styled particle takes two records.

vec2 whole_pixels(vec2 pixels) {
    return u_snap_unit > 0.0 ? floor(pixels / max(u_snap_unit, 1.0) + 0.5) * u_snap_unit : pixels;
}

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
    uint address = u_first_tile + 2u * (is_used ? min(particle.z, u_tile_count) : u_tile_count);
    vec2 shift = whole_pixels(linear * uintBitsToFloat(fetch_data(address).zw) * u_scale);
    vec2 corner = linear * fetch_corner(int(fetch_data(address + 1u).y), linear, 0.0) * u_scale;
    vec2 position = whole_pixels(to_pixels(uintBitsToFloat(particle.xy) - u_origin));
    place_corner(snap_to_texel(position) + (corner + shift), linear);
}
