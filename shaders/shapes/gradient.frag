// Reads a gradient. See src/layer/shapes/gradient.rs.

#ifdef SDF_QUADS

// The second texel ends with whether it is radial, and how many stops follow. Each stop is an offset and a colour.
vec4 gradient_color(uint address, vec2 point) {
    uvec2 is_radial_and_count = fetch_texel(address + 1u).zw;
    float offset = is_radial_and_count.x != 0u ? length(point) : point.x, last_offset = -1e9;
    vec4 color = vec4(0.0);
    for (uint index = 0u; index < is_radial_and_count.y && offset >= last_offset; index++) {
        uvec2 stop = fetch_texel(address + 2u + index).xy;
        float stop_offset = uintBitsToFloat(stop.x);
        float share = index == 0u || offset >= stop_offset ? 1.0 : (offset - last_offset) / max(stop_offset - last_offset, 1e-9);
        color = mix(color, unpack_color(stop.y), share);
        last_offset = stop_offset;
    }
    return color;
}

#endif
