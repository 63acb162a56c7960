// Makes the corners of a quad from a template.

out vec3 v_uv; // In the atlas, with the page as its z.

#ifdef MULTI_PAGE
out float v_columns;
#endif

#if defined(NORMALS) || defined(EMISSION)
out vec3 v_to_map; // No call reads both maps.
#endif

#ifdef CUSTOM
out vec4 v_frame; // The box around the template, in texels. A layer that has a game's shader trims none.
#endif

#ifdef UPRIGHT

// The y of the lowest point of a template's paint, once it has gone through `linear`.
float foot_of(int id, mat2 linear) {
    vec2 down = vec2(linear[0].y, linear[1].y);
    float first = dot(down, corner_position(id, 0)), second = dot(down, corner_position(id, 1));
    float third = dot(down, corner_position(id, 2));
    return max(max(first, second + third - first), max(second, third)) - note_of(id, 3) * max(down.y, 0.0);
}

#endif

#ifdef PAINTED

// All of these are in texels of the mip level that the quad reads.
out vec4 v_point_and_edge; // The second is the width over which the picture's edge fades.
out vec4 v_size_and_kernel;
out vec4 v_level_place;

#if defined(NORMALS) || defined(EMISSION)
out vec3 v_map_level_place;
#endif

#ifdef EFFECTS
out vec2 v_footprint; // In the picture's own texels.
#endif

// Over how many pixels the edge of a picture fades, and the most of the picture's own size that this may be.
float edge_pixels = 1.0;
float widest_edge = 1e9;

// Picks the mip level of a template, whose texels `to_layer` takes to layer pixels. Returns how many texels this vertex's
// corner must move `outwards` from `texel`, to take in each pixel that the level paints.
vec2 pick_level(int id, mat2 to_layer, vec2 texel, vec2 outwards, float border) {
    bool is_flat;
    vec2 footprint = texels_per_pixel(to_layer, is_flat);
    MipChain chain = mip_chain(id, OWN_ART);
    MipLevel level = mip_level(chain, footprint);
    vec2 point = texel - chain.picture.xy, level_texel = max(chain.size, 1.0) / level.size;
    vec2 edge = min(footprint * edge_pixels, chain.size * widest_edge);
    // Paint spreads to the end of the level's texel that it is in, and by less than one more on the way there.
    vec2 spread = 2.0 * (level_texel - 1.0) + max(level.kernel * level_texel, edge) * 0.5;
    vec2 room = mix(point, chain.size - point, greaterThan(outwards, vec2(0.0))) + edge * 0.5;
    vec2 growth = (is_flat ? vec2(0.0) : min(spread, room)) + border;
    v_point_and_edge = vec4(point + growth * outwards, edge) / level_texel.xyxy;
    v_size_and_kernel = vec4(level.size, level.kernel);
    v_level_place = level.place;
#if defined(NORMALS) || defined(EMISSION)
    v_map_level_place = vec3(0.0, 0.0, -1.0);
    if (USES(NORMALS) || USES(EMISSION)) {
        v_map_level_place = mip_level(mip_chain(id, USES(NORMALS) ? NORMAL_MAP : EMISSION_MAP), footprint).place.xyz;
    }
#endif
#ifdef EFFECTS
    v_footprint = footprint;
#endif
    return growth;
}

#endif

// Sets the texel of this vertex's corner of a template, and its rise above the paint's bottom. Returns its position.
// That will go through `linear`. With EFFECTS, the quad has `border` more texels all round.
vec2 fetch_corner(int id, mat2 linear, float border) {
    uvec4 corner = template_corner(id, gl_VertexID & 3);
    vec2 position = uintBitsToFloat(corner.xy), texel = texel_of(corner);
#if defined(SMOOTH) || defined(PAINTED) || defined(EFFECTS)
    vec4 picture = vec4(texel_of(template_corner(id, 0)), texel_of(template_corner(id, 3)));
    vec2 first = corner_position(id, 0), size = max(picture.zw - picture.xy, 1.0);
    mat2 to_layer = mat2((corner_position(id, 1) - first) / size.x, (corner_position(id, 2) - first) / size.y);
    vec2 outwards = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    picture += vec4(-border, -border, border, border);
#ifdef SMOOTH
    vec2 growth = (soften(picture, linear * to_layer) + border) * outwards;
#elif defined(PAINTED)
    vec2 growth = pick_level(id, linear * to_layer, texel, outwards, border) * outwards;
#else
    vec2 growth = border * outwards;
#endif
#ifdef EFFECTS
    v_picture = picture;
#endif
    position += to_layer * growth;
    texel += growth;
#endif
    v_uv = vec3(texel / PAGE, page_of(corner));
#ifdef CUSTOM
    v_frame = vec4(texel_of(template_corner(id, 0)), texel_of(template_corner(id, 3)));
#endif
#ifdef MULTI_PAGE
    v_columns = columns_of(corner);
#endif
#if defined(NORMALS) || defined(EMISSION)
    v_to_map = vec3(0.0, 0.0, -1.0);
    if (USES(NORMALS) || USES(EMISSION)) {
        v_to_map = to_map(id, USES(NORMALS) ? NORMAL_MAP : EMISSION_MAP);
    }
#endif
#ifdef UPRIGHT
    v_rise = 0.0;
    if (USES(UPRIGHT)) {
        v_rise = foot_of(id, linear) - (linear * position).y;
    }
#endif
    return position;
}

// Whether this vertex's quad is one to draw, since the instances may reach past those on either side.
bool is_drawn(int quads_per_instance) {
    uint quad = uint(gl_InstanceID * quads_per_instance + (gl_VertexID >> 2));
    return u_quads.x <= quad && quad < u_quads.y;
}
