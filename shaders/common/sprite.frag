// Colours characters and particles.

#ifdef STYLED

in vec4 v_tint;
in vec4 v_flash;

vec4 styled(vec4 color) {
    color *= v_tint;
    // A flash covers emission, and is counted as the sprite's own light apart from that.
    vec3 flash = reads_emission ? vec3(0.0) : v_flash.rgb;
    return vec4(mix(color.rgb, flash * color.a, v_flash.a), color.a);
}

#else

vec4 styled(vec4 color) { return color; }

#endif

#ifdef EMISSION
in float v_glow;
#endif

#ifdef EFFECTS
flat in vec2 v_value_and_palette;
// The styled colour at a texel, with its outline and its palette. See characters/effects.frag.
vec4 with_effects(vec2 texel);
// Whether this sprite has either.
bool changes_texels();
#endif

#if defined(SMOOTH) || defined(PAINTED)

vec4 bilinear(vec2 texel) {
#ifdef EFFECTS
    if (USES(EFFECTS)) {
        return with_effects(texel);
    }
#endif
    return page_at(texel);
}

#endif

// Filtered and styled.
vec4 sprite_color() {
#if !defined(EFFECTS)
    return styled(quad_color());
#elif defined(SMOOTH)
    vec4 mean = quad_color();
    return USES(EFFECTS) ? mean : styled(mean);
#elif defined(PAINTED)
    return USES(EFFECTS) && changes_texels() ? quad_color_by_texel() : styled(quad_color());
#else
    return USES(EFFECTS) ? with_effects(unmoved(v_uv.xy) * PAGE) : styled(quad_color());
#endif
}

vec4 layer_color() {
#ifdef UPRIGHT
    rise = v_rise;
#endif
    vec4 color = sprite_color();
#ifdef STYLED
    own_light = v_flash.rgb * v_flash.a;
#endif
#ifdef EMISSION
    // A flash shows in the dark, but does not bloom.
    own_light *= float(!USES(GLOW_ONLY));
    glow = v_glow;
    if (uses_emission()) {
        reads_emission = true;
        color = with_emission(color, sprite_color());
    }
#endif
#ifdef EFFECTS
    return finish(color, 0.0, v_value_and_palette.x);
#else
    return finish(color, 0.0, 0.0);
#endif
}
