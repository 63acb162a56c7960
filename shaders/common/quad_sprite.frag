// Shows the picture of a quad from common/quad.vert to a game's shader. See custom.frag.

#ifdef CUSTOM

#define HAS_SPRITES

// For `own_sprite`.
Sprite quad_sprite(float border, vec4 params) {
#ifdef SMOOTH
    vec2 footprint = v_footprint;
#elif defined(PAINTED)
    vec2 footprint = v_point_and_edge.zw * (v_frame.zw - v_frame.xy) / v_size_and_kernel.xy;
#else
    vec2 footprint = vec2(0.0);
#endif
    return Sprite(round(v_frame), border, quad_uv() * PAGE, footprint, params);
}

// For `sprite_paint`: what `quad_color` takes to read a texel, with no neighbour in the atlas showing.
vec2 atlas_uv_of(vec2 texel) {
    vec4 reach = sprite_reach();
    vec2 soft_edge = shaded_sprite.footprint / 2.0;
    return clamp(texel, reach.xy - soft_edge, reach.zw + soft_edge) / PAGE;
}

#endif
