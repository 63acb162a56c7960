// Chooses the mip level of a picture that the `Painted` filter reads, and finds it. See src/gpu/atlas/mipmaps.rs.

#ifdef PAINTED

// A place in the atlas is x and y in texels, a page, and the columns that `atlas_at` takes. With a page of -1 there is no picture.
struct MipChain {
    vec2 size;
    vec4 picture;
    vec4 sheet;
};

struct MipLevel {
    vec2 size;
    vec4 place;
    vec2 kernel; // The box that is averaged for a pixel, in this level's texels.
};

// The finest level in which a pixel is no more than two texels wide, if it covers `footprint` of a picture's own texels.
int mip_index(vec2 size, vec2 footprint) {
    footprint = min(footprint, size);
    // The exponent of a float is its logarithm, rounded down.
    return (floatBitsToInt(max(max(footprint.x, footprint.y) * 0.9999, 1.0)) >> 23) - 127;
}

vec2 halved(vec2 size, int times) {
    return floor(size * intBitsToFloat((127 - times) << 23));
}

// A level with no place. A kernel of one whole texel makes a magnified picture bilinear, and one of at least half a texel
// keeps a squashed picture from being blocky along its other axis.
MipLevel mip_level_at(int index, vec2 size, vec2 footprint) {
    vec2 level_size = max(halved(size, index), 1.0);
    return MipLevel(level_size, vec4(0.0), clamp(max(footprint, 1.0) * level_size / max(size, 1.0), 0.5, 2.0));
}

MipLevel mip_level(MipChain chain, vec2 footprint) {
    int index = mip_index(chain.size, footprint);
    MipLevel level = mip_level_at(index, chain.size, footprint);
    vec2 first = halved(chain.size, 1);
    vec2 corner = vec2(max(first.x, 1.0), first.y - halved(chain.size, index - 1).y + float(index - 2));
    level.place = index == 0 ? chain.picture : chain.sheet + vec4(index > 1 ? corner : vec2(0.0), 0.0, 0.0);
    return level;
}

#endif
