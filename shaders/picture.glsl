// Reads the atlas or, for a PATCH, an image.

#ifdef PATCH
uniform sampler2D u_picture;
#else
uniform sampler2DArray u_picture;
#endif

// `columns` is of the pages that the picture is spread over.
vec4 picture_at(vec3 texel, float columns) {
#if defined(PATCH)
    return textureLod(u_picture, texel.xy, 0.0);
#elif defined(MULTI_PAGE)
    // Each page of such a picture has a border of one texel: see src/gpu/atlas/packer.rs.
    const float INSIDE = PAGE - 2.0;
    vec2 piece = max(floor((texel.xy * PAGE - 1.0) / INSIDE), 0.0) * sign(columns);
    vec3 to_piece = vec3(-piece * (INSIDE / PAGE), piece.y * columns + piece.x);
    return textureLod(u_picture, texel + to_piece, 0.0);
#else
    return textureLod(u_picture, texel, 0.0);
#endif
}
