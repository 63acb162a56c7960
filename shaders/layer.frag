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
// EXTRAS: some character has an outline, a palette or a value. See extras.frag.
// LIT:    see light.glsl.
// NORMALS: see normals.frag.
// CUSTOM: the layer has a shader of the game's. See custom.glsl.
// FAR:    with WALK or MEANS, a grid as one quad. See far.frag.

out vec4 o_color;

#ifdef TINTED
uniform vec4 u_tint;
#endif

#ifdef SHADED
uniform sampler2D u_shadows;
uniform vec4 u_shade[2]; // See `Shade` in src/frame/pass.rs.
#endif

// Gives a tile's or a sprite's colour the layer's shader and tint, and the shadows that fall on it.
vec4 finish(vec4 color, float lift, float value) {
    color = customize(color, value);
#ifdef TINTED
    color *= u_tint;
#endif
#ifdef SHADED
    ivec2 texel = ivec2(gl_FragCoord.xy + u_shade[1].xy + u_shade[1].zw * lift);
    texel = clamp(texel, ivec2(0), textureSize(u_shadows, 0) - 1);
    vec4 shadow = u_shade[0] * texelFetch(u_shadows, texel, 0).r;
    color.rgb = color.rgb * (1.0 - shadow.a) + shadow.rgb * color.a;
#endif
    return color;
}

vec4 layer_color();
vec4 facing(float alpha);

void main() {
    vec4 color = lit(layer_color());
#ifdef NORMALS
    color = facing(color.a);
#endif
#ifdef BLEND
    color = blend_with_backdrop(color);
#endif
#ifdef MASK
    color = color.aaaa;
#endif
    o_color = color;
}
