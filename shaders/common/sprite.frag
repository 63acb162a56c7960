// Colours characters and particles.

#ifdef STYLED

in vec4 v_tint;
in vec4 v_flash;

vec4 styled(vec4 color) {
    color *= v_tint;
    return vec4(mix(color.rgb, v_flash.rgb * color.a, v_flash.a), color.a);
}

#else

vec4 styled(vec4 color) { return color; }

#endif

#ifdef EFFECTS
flat in vec2 v_value_and_palette;
// The styled colour at a texel, with its outline and its palette. See characters/effects.frag.
vec4 with_effects(vec2 texel);
#endif

#ifdef SMOOTH

vec4 bilinear(vec2 texel) {
#ifdef EFFECTS
    if (USES(EFFECTS)) {
        return with_effects(texel);
    }
#endif
    return page_at(texel);
}

#endif

vec4 layer_color() {
#ifdef STYLED
    own_light = v_flash.rgb * v_flash.a;
#endif
#if !defined(EFFECTS)
    return finish(styled(quad_color()), 0.0, 0.0);
#elif defined(SMOOTH)
    vec4 mean = quad_color();
    return finish(USES(EFFECTS) ? mean : styled(mean), 0.0, v_value_and_palette.x);
#else
    vec4 color = USES(EFFECTS) ? with_effects(unmoved(v_uv.xy) * PAGE) : styled(quad_color());
    return finish(color, 0.0, v_value_and_palette.x);
#endif
}
