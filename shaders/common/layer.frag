// The `main` of every kind of layer. The kind's own files follow, and define these two functions.

// The fragment's colour, which must have gone through `finish`.
vec4 layer_color();

#ifdef NORMALS
// The x and y of the surface's normal, along the target's axes.
vec2 layer_normal();
#endif

out vec4 o_color;

// `layer_color` may set this to 1, to have the fragment add its colour to what is behind it. It keeps its alpha until it
// has been lit, and then hides nothing, not even normals or glow, and casts no shadow. That takes ordinary blending.
// A program that never sets it has no trace of it.
float additive = 0.0;

// A point that is interpolated across a quad, as it would be had `place` rounded no vertex.
#ifdef COARSE
in vec2 v_moved;
vec2 unmoved(vec2 point) { return point + dFdx(point) * v_moved.x + dFdy(point) * v_moved.y; }
#else
vec2 unmoved(vec2 point) { return point; }
#endif

#ifdef RECEIVES_SHADOWS
uniform sampler2D u_shadow_mask;
#endif

// Multiplies a colour, and with it the fragment's own light.
vec4 tinted(vec4 color, vec4 tint) {
    own_light *= tint.rgb / max(tint.a, 1e-6);
    return color * tint;
}

#ifdef EMISSION

bool uses_emission() { return USES(EMISSION) && !USES(NORMALS); }

// Adds a texel of an emission map to the fragment's own light, and makes its colour at least as bright as that.
vec4 with_emission(vec4 color, vec4 emitted) {
    vec3 own = min(min(own_light * color.a, color.rgb) + emitted.rgb * u_emission_strength, color.a);
    own_light = own / max(color.a, 1e-6);
    return vec4(max(color.rgb, own), color.a);
}

#endif

// Gives a colour the game's shader, the layer's tint, and the shadows that fall on it. `lift` is how far the
// fragment is above level ground, and `value` is for the game's shader.
vec4 finish(vec4 color, float lift, float value) {
    color = customize(color, value);
#ifdef TINT
    color = tinted(color, u_tint);
#endif
#ifdef RECEIVES_SHADOWS
    if (USES(RECEIVES_SHADOWS)) {
        ivec2 texel = ivec2(gl_FragCoord.xy + u_to_shadow_mask + u_shadow_shift_per_lift * lift);
        texel = clamp(texel, ivec2(0), textureSize(u_shadow_mask, 0) - 1);
        vec4 shadow = u_shadow_color * texelFetch(u_shadow_mask, texel, 0).r;
        // A shadow takes away none of the light that a floor gives off itself.
        color.rgb = max(color.rgb * (1.0 - shadow.a) + shadow.rgb * color.a, own_part(color));
    }
#endif
    return color;
}

#if defined(NORMALS) || defined(GLOW_ONLY)

// What is left of an output that stands in for the layer's colour, after its groups' clips and opacities.
vec4 redrawn(vec4 result) {
    vec2 clipped = u_redraw_clip * vec3(gl_FragCoord.xy, 1.0);
    return result * vec4(vec3(u_redraw_opacity), u_redraw_cover) * float(floor(clipped) == vec2(0.0));
}

#endif

#ifdef NORMALS

// For `layer_normal`: turns a texel of a normal map. How `uv` lies on the target tells every flip and turn.
vec2 decode_normal(vec4 texel, vec2 uv) {
    vec2 by_x = dFdx(uv), by_y = dFdy(uv);
    vec2 right = vec2(by_x.x, by_y.x), down = vec2(by_x.y, by_y.y);
    vec3 normal = texel.rgb * 255.0 - texel.a * 128.0;
    normal /= max(length(normal), 1e-3);
    return normal.x * right / max(length(right), 1e-18) - normal.y * down / max(length(down), 1e-18);
}

// As light/lamp.frag reads it.
vec4 encode_normal(vec2 normal, float alpha) {
    return vec4((normal * 127.0 + 128.0) / 255.0, clamp(rise * u_redraw_rise, 0.0, 1.0), 1.0) * alpha;
}

#endif

void main() {
#ifdef NORMALS
    // The normal comes first, since its derivatives would be undefined once a game's shader had discarded.
    vec2 normal = vec2(0.0);
    if (USES(NORMALS)) {
        normal = layer_normal();
    }
#endif
    vec4 painted = lit(layer_color());
    vec4 color = vec4(painted.rgb, painted.a * (1.0 - additive));
#ifdef NORMALS
    if (USES(NORMALS)) {
        color = redrawn(encode_normal(normal, color.a));
    }
#endif
#ifdef GLOW_ONLY
    if (USES(GLOW_ONLY)) {
        color = redrawn(vec4(own_part(painted), color.a));
    }
#endif
#ifdef BACKDROP
    color = blend_with_backdrop(color);
#endif
#ifdef SILHOUETTE
    if (USES(SILHOUETTE)) {
        color = color.aaaa;
    }
#endif
    o_color = color;
}
