// Tells common/picture.frag of a tile that is read at any point, and not just shown on a quad of its own.

flat out vec4 v_to_texel; // From the tile's pixels, as it is shown, to the atlas's. It tells how the tile is flipped.
flat out vec4 v_source;   // The texel at its top left, and its size.
flat out vec4 v_texels;   // The box around it in the atlas.
flat out vec4 v_pages;    // What `to_map` gives, and its own page plus 4096 for each page across that it is spread over.

// The template must not be trimmed.
void use_picture(int id) {
    uvec4 corner = template_corner(id, 0);
    vec2 first = corner_position(id, 0), last = corner_position(id, 3);
    v_texels = vec4(texel_of(corner), texel_of(template_corner(id, 3)));
    vec2 across = corner_position(id, 1) - first, down = corner_position(id, 2) - first;
    across *= (v_texels.z - v_texels.x) / max(dot(across, across), 1e-9);
    down *= (v_texels.w - v_texels.y) / max(dot(down, down), 1e-9);
    vec2 origin = min(first, last) - first;
    v_to_texel = vec4(across, down);
    v_source = vec4(round(v_texels.xy + vec2(dot(across, origin), dot(down, origin))), abs(last - first));
#ifdef PAINTED
    pass_mipmaps(id);
#endif
    v_pages = vec4(0.0, 0.0, -1.0, page_of(corner) + 4096.0 * columns_of(corner));
#if defined(NORMALS) || defined(EMISSION)
    if (USES(NORMALS) || USES(EMISSION)) {
        v_pages.xyz = to_map(id, USES(NORMALS) ? NORMAL_MAP : EMISSION_MAP);
    }
#endif
}
