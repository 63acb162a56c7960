// What both stages know of a layer's quads. See src/layer/shapes/quad.rs.

uniform highp usampler2D u_layer_data; // See src/layer/shapes/quad_table.rs.

// Marks an address in the draw's data. Any other is in the layer's table.
const uint TRANSIENT = 0x80000000u;
// Marks a gradient that is on a box's stroke.
const uint ON_STROKE = 0x80000000u;

// The values of `QuadKind`.
const uint BLIT = 0u;
const uint BOX = 1u;
const uint ELLIPSE = 2u;
const uint STRETCHED = 3u;
const uint REPEATED = 4u;
const uint STRETCH = 5u;
const uint TRIANGLES = 6u;
const uint STACK = 7u;

uvec4 fetch_texel(uint address) {
    if (address >= TRANSIENT) {
        return fetch_data(address - TRANSIENT);
    }
    return texelFetch(u_layer_data, ivec2(address & 1023u, address >> 10), 0);
}
