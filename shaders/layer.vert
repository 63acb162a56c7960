// Places every kind of layer. One of CELLS, SPRITES, PARTICLES, MARKS, PATCH and FAR is defined. The first
// four say what the vertex buffer holds (see src/gpu/vertex.rs). A PATCH of an image and a FAR grid
// have a unit square. The files that follow this one have the `main` for all but a patch.
//
// Work is done in physical pixels along the layer's axes, counted from a pixel corner in the middle
// of the picture. A mesh counts from a point near the view, so no number here is ever large.
//
// For the sake of drivers that get them wrong, all shaders do without:
// - a NaN on either side of a selection, which ANGLE's Metal back end has compiled as arithmetic;
// - bitwise operators on vectors, which Mali is reported to miscompile;
// - a matrix made from one vector, which ANGLE works round on Mali and NVIDIA;
// - a draw with no attribute 0, which is reported to draw nothing in AMD's compatibility contexts.

uniform vec2 u_translation; // How far the camera has travelled, less whole strides.
uniform vec2 u_parallax;    // How much of that the layer follows.
uniform vec2 u_scale;       // Physical pixels to a layer pixel.
uniform vec2 u_snap;        // The spacing of texels' edges between pixels, or 0 if they have none.
uniform mat3x2 u_clip;      // On to clip space, with the camera's rotation.

// Where the mesh's origin would be with no travel. A patch has it beside the fields of `Patch` in
// src/gpu/batch.rs, so that one call sends them all.
#ifdef PATCH
uniform vec4 u_patch[4];
#define u_offset u_patch[3].zw
#else
uniform vec2 u_offset;
#endif

// Centroid, since a multisampled pixel's centre may lie outside the quad, and so outside its tile.
// Only what must be exact is flat: a value that is the same at all four corners needs no such help.
#ifndef FAR
centroid out vec3 v_texel;
#endif
#ifdef COARSE
out vec2 v_moved;
#endif

// Moves a point to the middle of the stretch within which every pixel shows the same texel. That
// leaves the picture as it is, but no pixel's centre is then on an edge, where rounding would
// decide.
vec2 snap_to_texel(vec2 point) {
    const float TIE = 4.5 / 4096.0; // Halfway rounds up, as in Tiled.
    const float LEAN = 1.0 / 128.0; // Decides ties in scaled characters the same way.
    vec2 spacing = max(u_snap, 1.0 / 32.0);
    vec2 snapped = (floor((point - 0.5 + TIE) / spacing) + 0.5) * spacing + 0.5 + LEAN;
    return vec2(u_snap.x > 0.0 ? snapped.x : point.x, u_snap.y > 0.0 ? snapped.y : point.y);
}

// Takes a position in the mesh to physical pixels.
vec2 to_pixels(vec2 position) {
    // Rounded, so that the same view gives the same shift however it is shared between the two
    // terms.
    vec2 shift = round((u_offset - u_translation * u_parallax) * 4096.0) / 4096.0;
    return position * u_scale + shift;
}

// Where `corner` is, counted from something at `position`. Both are in layer pixels.
vec2 locate(vec2 position, vec2 corner) {
    return snap_to_texel(to_pixels(position)) + corner * u_scale;
}

void place(vec2 point) {
#ifdef COARSE
    // This rasteriser rounds vertices to 16ths of a pixel, which could put a snapped edge right on a
    // pixel's centre. So they are rounded here, away from centres, and the fragment shader is told how far.
    vec2 from_center = fract(point) - 0.5;
    vec2 moved = sign(from_center) * max(round(abs(from_center) * 16.0), 1.0) / 16.0 - from_center;
    point += moved;
    v_moved = mat2(sign(u_clip[0]), sign(u_clip[1])) * moved;
#endif
    gl_Position = vec4(u_clip * vec3(point, 1.0), 0.0, 1.0);
}

#if defined(SMOOTH) || defined(EXTRAS)
out vec4 v_picture; // In texels.
#endif

#ifdef SMOOTH

out vec2 v_footprint;

// Tells the fragment shader of a picture, whose texels `to_layer` takes to layer pixels. Returns by how
// many texels its quad must grow all round, to take in each pixel that it touches.
vec2 soften(vec4 picture, mat2 to_layer) {
    vec2 across = to_layer[0] * u_scale, down = to_layer[1] * u_scale;
    float area = abs(across.x * down.y - across.y * down.x);
    bool is_flat = area <= 1e-3 * length(across) * length(down);
    v_picture = picture;
    v_footprint = vec2(length(down), length(across)) / max(area, 1e-18);
    return is_flat ? vec2(0.0) : v_footprint * 0.5;
}

#endif

#if !defined(PATCH) && !defined(FAR)

#ifdef MULTI_PAGE
out float v_columns;
#endif

#ifdef NORMALS
out vec3 v_to_normals;
#endif

// Sets the texel of this vertex's corner of a template, and returns its position.
// That will go through `linear`. With EXTRAS, the quad has `border` more texels all round.
vec2 fetch_corner(int id, mat2 linear, float border) {
    uvec4 corner = template_corner(id, gl_VertexID & 3);
    vec2 position = uintBitsToFloat(corner.xy), texel = texel_of(corner);
#if defined(SMOOTH) || defined(EXTRAS)
    vec4 picture = vec4(texel_of(template_corner(id, 0)), texel_of(template_corner(id, 3)));
    vec2 first = corner_position(id, 0), size = max(picture.zw - picture.xy, 1.0);
    mat2 to_layer = mat2((corner_position(id, 1) - first) / size.x, (corner_position(id, 2) - first) / size.y);
    vec2 outwards = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    picture += vec4(-border, -border, border, border);
#ifdef SMOOTH
    vec2 growth = (soften(picture, linear * to_layer) + border) * outwards;
#else
    vec2 growth = border * outwards;
    v_picture = picture;
#endif
    position += to_layer * growth;
    texel += growth;
#endif
    v_texel = vec3(texel / PAGE, page_of(corner));
#ifdef MULTI_PAGE
    v_columns = columns_of(corner);
#endif
#ifdef NORMALS
    v_to_normals = vec3(note_of(id, 0) - PAGE, note_of(id, 1) - PAGE, note_of(id, 2) - 1.0);
#endif
    return position;
}

#endif

#ifdef PATCH

layout(location = 0) in vec2 a_corner; // Of the unit square.

void main() {
    vec2 first = u_patch[0].xy, stride = u_patch[0].zw;
    vec2 corner = mix(u_patch[1].xy, u_patch[1].zw, a_corner);
    vec2 texel = u_patch[2].xy, texture_size = u_patch[2].zw;
    int columns = int(u_patch[3].x);
#ifdef SMOOTH
    int flags = int(u_patch[3].y);
    vec2 goes_on = vec2(flags & 1, flags >> 1);
    vec4 picture = u_patch[1] + texel.xyxy + vec4(-goes_on, goes_on) * 1e9;
    corner += soften(picture, mat2(1.0)) * (a_corner * 2.0 - 1.0) * (1.0 - goes_on);
#endif

    place(locate(first + stride * vec2(gl_InstanceID % columns, gl_InstanceID / columns), corner));
    v_texel = vec3((texel + corner) / texture_size, 0.0);
}

#endif
