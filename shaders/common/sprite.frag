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
// The shader's value; the palette; the outline's border in texels; and 1 if it is additive, plus twice the bytes to a row of its
// distance field.
flat in vec4 v_effects;
#ifdef CUSTOM
flat in vec4 v_params;
#endif
// These are in characters/effects.frag.
bool changes_texels();
vec4 with_effects(vec2 texel);
#endif

#if defined(SMOOTH) || defined(PAINTED)

vec4 bilinear(vec2 texel) {
#ifdef EFFECTS
    if (changes_texels()) {
        return with_effects(texel);
    }
#endif
    return page_at(texel);
}

#endif

// Filtered and styled.
vec4 sprite_color(vec2 uv) {
#if !defined(EFFECTS)
    return styled(quad_color(uv));
#elif defined(SMOOTH)
    vec4 mean = quad_color(uv);
    return changes_texels() ? mean : styled(mean);
#elif defined(PAINTED)
    return changes_texels() ? quad_color_by_texel(uv) : styled(quad_color(uv));
#else
    return changes_texels() ? with_effects(uv * PAGE) : styled(quad_color(uv));
#endif
}

// The same with its emission. It also sets the fragment's own light.
vec4 emitting_color(vec2 uv) {
    vec4 color = sprite_color(uv);
#ifdef STYLED
    own_light = v_flash.rgb * v_flash.a;
#endif
#ifdef EMISSION
    // A flash shows in the dark, but does not bloom.
    own_light *= float(!USES(GLOW_ONLY));
    if (uses_emission()) {
        reads_emission = true;
        color = with_emission(color, sprite_color(uv));
        reads_emission = false;
    }
#endif
    return color;
}

#ifdef CUSTOM

Sprite own_sprite() {
#ifdef EFFECTS
    return quad_sprite(v_effects.z, v_params);
#else
    return quad_sprite(0.0, vec4(0.0));
#endif
}

vec4 sprite_paint(vec2 texel) { return emitting_color(atlas_uv_of(texel)); }

#endif

vec4 layer_color() {
#ifdef UPRIGHT
    rise = v_rise;
#endif
#ifdef EMISSION
    glow = v_glow;
#endif
    vec4 color = emitting_color(quad_uv());
#ifdef EFFECTS
    additive = mod(v_effects.w, 2.0);
    return finish(color, 0.0, v_effects.x);
#else
    return finish(color, 0.0, 0.0);
#endif
}
