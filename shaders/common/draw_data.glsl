// Reads the numbers that last for one draw. See src/gpu/draw_data.rs.

uniform highp usampler2D u_draw_data;

uvec4 fetch_data(uint address) {
    return texelFetch(u_draw_data, ivec2(address & 1023u, address >> 10), 0);
}

vec4 unpack_color(uint bytes) {
    return vec4(bytes & 255u, (bytes >> 8) & 255u, (bytes >> 16) & 255u, bytes >> 24) / 255.0;
}
