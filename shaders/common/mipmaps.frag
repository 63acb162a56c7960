// The `Painted` filter at any texel of the picture that common/mipmaps.vert has passed on, or of an image.
//
// Texels count from the top left of the whole picture, however its template is trimmed. Past its edge is the colour of the
// edge, which `box_coverage` can fade.

#ifdef PAINTED

in vec2 v_chain_size;
in vec4 v_chain_picture;
in vec4 v_chain_sheet;

#if defined(NORMALS) || defined(EMISSION)
in vec3 v_map_picture;
in vec3 v_map_sheet;
#endif

// With `reads_map` it gives the normal map if the call draws normals, and otherwise the emission map.
vec4 mipmapped_at(vec2 texel, vec2 footprint, bool reads_map) {
    MipChain chain = MipChain(round(v_chain_size), round(v_chain_picture), round(v_chain_sheet));
#if defined(NORMALS) || defined(EMISSION)
    if (reads_map) {
        chain.picture.xyz = round(v_map_picture);
        chain.sheet.xyz = round(v_map_sheet);
    }
#endif
    MipLevel level = mip_level(chain, footprint);
    return level_mean(level, texel * level.size / max(chain.size, 1.0));
}

// The same for an image of this size that has mip levels. Past its edge is whatever its sampler has there.
vec4 mipmapped_image_at(sampler2D image, vec2 size, vec2 texel, vec2 footprint) {
    int index = mip_index(size, footprint);
    MipLevel level = mip_level_at(index, size, footprint);
    return texture_mean(image, float(index), level, texel * level.size / size, BOUNDLESS);
}

#endif
