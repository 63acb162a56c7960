// Colours every kind of layer. All colours have premultiplied alpha.
//
// MULTI_PAGE: some picture is larger than a page of the atlas.
// TINTED: the layer has a tint or an opacity.
// BLEND:  the name of a function in blend.glsl.
// COARSE: the rasteriser has too few sub-pixel bits for this zoom. See `place` in layer.vert.
// MASK:   only coverage is wanted, for shadows.
// FLAT_COLORS, SMOOTH_COLORS: a grid's cells have colours. See cells.glsl.
// SHADED: it is a floor, and shadows fall on it.
// SMOOTH: the filter of that name. See smooth.glsl.
// STYLED: some sprite has a style. See sprites.vert.

centroid in vec3 v_texel;
out vec4 o_color;

#ifdef PATCH
uniform sampler2D u_picture;
#else
uniform sampler2DArray u_picture;
#endif

#ifdef COARSE
in vec2 v_moved;
#endif

#ifdef MULTI_PAGE
in float v_columns;
#endif

#ifdef STYLED
centroid in vec4 v_tint;
centroid in vec4 v_flash;
#endif

#if defined(FLAT_COLORS) || defined(SMOOTH_COLORS)
centroid in vec4 v_color;
#endif

#ifdef TINTED
uniform vec4 u_tint;
#endif

#ifdef SHADED

uniform sampler2D u_shadows;
uniform vec4 u_shade[2]; // See `Shade` in src/frame/pass.rs.
in float v_lift;

vec4 shaded(vec4 color, float lift) {
    ivec2 texel = ivec2(gl_FragCoord.xy + u_shade[1].xy + u_shade[1].zw * lift);
    texel = clamp(texel, ivec2(0), textureSize(u_shadows, 0) - 1);
    vec4 shadow = u_shade[0] * texelFetch(u_shadows, texel, 0).r;
    return vec4(color.rgb * (1.0 - shadow.a) + shadow.rgb * color.a, color.a);
}

#endif

vec4 picture_at(vec3 texel) {
#if defined(PATCH)
    return textureLod(u_picture, texel.xy, 0.0);
#elif defined(MULTI_PAGE)
    // Each page of such a picture has a border of one texel: see src/atlas/packer.rs.
    const float INSIDE = PAGE - 2.0;
    float columns = round(v_columns);
    vec2 piece = max(floor((texel.xy * PAGE - 1.0) / INSIDE), 0.0) * sign(columns);
    vec3 to_piece = vec3(-piece * (INSIDE / PAGE), piece.y * columns + piece.x);
    return textureLod(u_picture, texel + to_piece, 0.0);
#else
    return textureLod(u_picture, texel, 0.0);
#endif
}

#ifdef SMOOTH

in vec4 v_picture;
in vec2 v_footprint;

vec2 texture_size() {
    return vec2(textureSize(u_picture, 0).xy);
}

vec4 bilinear(vec2 texel) {
    return picture_at(vec3(texel / texture_size(), v_texel.z));
}

vec4 paint() {
    return area_mean(v_texel.xy * texture_size(), v_footprint, round(v_picture));
}

#else

vec4 paint() {
    vec3 texel = v_texel;
#ifdef COARSE
    texel.xy += dFdx(v_texel.xy) * v_moved.x + dFdy(v_texel.xy) * v_moved.y;
#endif
    return picture_at(texel);
}

#endif

void main() {
    vec4 color = paint();
#if defined(FLAT_COLORS)
    color *= v_color;
#elif defined(SMOOTH_COLORS)
    color *= blended_color(round(v_color.xy), v_color.zw);
#elif defined(STYLED)
    color *= v_tint;
    color.rgb = mix(color.rgb, v_flash.rgb * color.a, v_flash.a);
#endif
#ifdef TINTED
    color *= u_tint;
#endif
#ifdef SHADED
    color = shaded(color, round(v_lift));
#endif
#ifdef BLEND
    color = blend_with_backdrop(color);
#endif
#ifdef MASK
    color = color.aaaa;
#endif
    o_color = color;
}
