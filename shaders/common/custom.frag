// What a game's own shader may rely on, for ever: docs/shaders.md. Its source comes after all of ours,
// in which src/gl/program/custom_source.rs has hidden every other name.
//
// To show that shader its pictures, a kind of layer defines HAS_SPRITES, `own_sprite` and `sprite_paint`. Otherwise it
// gets those of no_sprites.frag. For example, a fragment in the middle of a tile of 16x16 at (33, 1) in the atlas has
// the `frame` (33, 1, 49, 17) and the `texel` (41, 9). Then `f.uv` is (0.5, 0.5), and `sprite_at(vec2(0.25, 0.5))`
// calls `sprite_paint(vec2(37.0, 9.0))`.

#ifdef CUSTOM

// A game constructs one from the first six fields. custom_source.rs fills in the rest.
struct Fragment {
    vec4 color;
    vec2 position;
    vec2 screen;
    vec2 size;
    float time;
    float value;
    vec2 uv;
    vec2 sprite_size;
    vec4 params;
};

// The picture that a fragment shows. Lengths are in texels of whatever texture holds it.
struct Sprite {
    vec4 frame; // Left, top, right and bottom, with any transparent border.
    float border; // How far past the frame it has paint, such as an outline.
    vec2 texel; // Where the fragment is.
    vec2 footprint; // The width over which the filter fades the picture's edges out, or 0 if it does not.
    vec4 params;
};

vec4 shade(Fragment f);

// `customize` calls this once, before the game can branch or discard, so it may take derivatives.
Sprite own_sprite();

// The colour that the fragment would have brought to `finish`, had it been at another texel of its picture. That is
// within the border, or past it by no more than the fragment's own texel is.
vec4 sprite_paint(vec2 texel);

// What `customize` is working on.
Sprite shaded_sprite = Sprite(vec4(0.0), 0.0, vec2(0.0), vec2(0.0), vec4(0.0));
vec4 unshaded_color = vec4(0.0);

// Added light is colour in excess of alpha, which a shader that divides by alpha would lose. So a shader is given each colour
// with its alpha raised to cover that light, and the mean of what was added is taken off the result again.
vec2 alpha_and_raise = vec2(0.0);
float color_count = 0.0;

vec4 covering_its_light(vec4 color) {
    float alpha = max(max(color.r, color.g), max(color.b, color.a));
    alpha_and_raise += vec2(alpha, alpha - color.a);
    color_count += 1.0;
    return vec4(color.rgb, alpha);
}

vec4 with_light_uncovered(vec4 color, vec2 own_alpha_and_raise) {
    vec2 mean = color_count > 0.0 ? alpha_and_raise / color_count : own_alpha_and_raise;
    return vec4(color.rgb, max(color.a - mean.y * min(color.a / max(mean.x, 1e-6), 1.0), 0.0));
}

// The box around all that the sprite may paint.
vec4 sprite_reach() {
    return shaded_sprite.frame + vec4(-1.0, -1.0, 1.0, 1.0) * shaded_sprite.border;
}

vec2 sprite_extent() {
    return max(shaded_sprite.frame.zw - shaded_sprite.frame.xy, 1e-6);
}

vec2 sprite_uv_of(vec2 texel) {
    vec4 reach = sprite_reach();
    return (clamp(texel, reach.xy, reach.zw) - shaded_sprite.frame.xy) / sprite_extent();
}

// How much of a pixel at a texel the filter finds inside the sprite.
float sprite_coverage(vec2 texel) {
    vec4 reach = sprite_reach();
    vec2 width = shaded_sprite.footprint;
    vec2 outside = max(reach.xy - texel + width / 2.0, 0.0) + max(texel + width / 2.0 - reach.zw, 0.0);
    vec2 share = max(1.0 - outside / max(width, 1e-6) * sign(width), 1e-3);
    return share.x * share.y;
}

vec4 read_sprite(vec2 uv) {
    // The slack is for rounding, and a NaN is outside.
    vec2 limit = 0.5 + (shaded_sprite.border + 1e-3) / sprite_extent();
    if (!all(lessThanEqual(abs(uv - 0.5), limit))) {
        return vec4(0.0);
    }
    // Counting from the fragment's own texel makes a read at `f.uv` exact.
    vec2 own = shaded_sprite.texel, texel = own + (uv - sprite_uv_of(own)) * sprite_extent();
    // Soft edges belong where the quad ends. Where the picture wraps round, they would be a seam.
    return covering_its_light(sprite_paint(texel) * (sprite_coverage(own) / sprite_coverage(texel)));
}

// A read near an edge holds that edge. So the share of the filter that lies past it is read from the opposite one.
vec4 read_repeated_sprite(vec2 uv) {
    uv = fract(uv);
    vec2 width = max(max(shaded_sprite.footprint, u_filter_width), 1e-6);
    vec2 share = max(0.5 - min(uv, 1.0 - uv) * sprite_extent() / width, 0.0), opposite = step(uv, vec2(0.5));
    vec4 sum = vec4(0.0);
    int pieces = max(share.x, share.y) > 0.0 ? 4 : 1;
    for (int piece = pieces - 1; piece >= 0; piece--) {
        vec2 is_other = vec2(piece & 1, piece >> 1), weight = mix(1.0 - share, share, is_other);
        sum += read_sprite(mix(uv, opposite, is_other)) * weight.x * weight.y;
    }
    return sum;
}

vec4 customize(vec4 color, float value) {
    shaded_sprite = own_sprite();
    unshaded_color = color;
#ifdef SILHOUETTE
    // A shadow has the shape of the art itself.
    if (USES(SILHOUETTE)) {
        return color;
    }
#endif
    vec3 point = vec3(gl_FragCoord.xy, 1.0);
    vec2 position = u_to_layer * point, screen = u_to_picture * point, uv = sprite_uv_of(shaded_sprite.texel);
    color = covering_its_light(color);
    vec2 own_alpha_and_raise = alpha_and_raise;
    alpha_and_raise = vec2(0.0);
    color_count = 0.0;
    Fragment f = Fragment(color, position, screen, u_picture_size, u_time, value, uv, sprite_extent(), shaded_sprite.params);
    color = clamp(shade(f), 0.0, 1.0);
    return with_light_uncovered(color, own_alpha_and_raise);
}

#else

vec4 customize(vec4 color, float value) { return color; }

#endif
