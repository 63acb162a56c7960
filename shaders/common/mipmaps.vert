// Hands all of a template's mip levels to common/mipmaps.frag, for geometry whose scale differs from pixel to pixel. A
// quad has one scale, so common/quad.vert picks its level itself.

#ifdef PAINTED

out vec2 v_chain_size;
out vec4 v_chain_picture;
out vec4 v_chain_sheet;

#if defined(NORMALS) || defined(EMISSION)
out vec3 v_map_picture; // No call reads both maps.
out vec3 v_map_sheet;
#endif

void pass_mipmaps(int id) {
    MipChain chain = mip_chain(id, OWN_ART);
    v_chain_size = chain.size;
    v_chain_picture = chain.picture;
    v_chain_sheet = chain.sheet;
#if defined(NORMALS) || defined(EMISSION)
    MipChain map = mip_chain(id, USES(NORMALS) ? NORMAL_MAP : EMISSION_MAP);
    v_map_picture = map.picture.xyz;
    v_map_sheet = map.sheet.xyz;
#endif
}

#endif
