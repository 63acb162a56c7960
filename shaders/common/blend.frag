// The blend modes that OpenGL's own blending cannot do. Each takes a backdrop and a source colour
// with straight alpha, and follows the W3C's Compositing and Blending Level 1.

#ifdef BACKDROP

uniform sampler2D u_backdrop;

vec3 hard_light(vec3 b, vec3 s) {
    return mix(2.0 * b * s, 1.0 - 2.0 * (1.0 - b) * (1.0 - s), step(0.5, s));
}

vec3 soft_light(vec3 b, vec3 s) {
    vec3 lighter = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
    return b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lighter - b, step(0.5, s));
}

// The cases are the variants of `Blend` in src/gpu/material.rs, by number.
vec3 blend_channels(vec3 b, vec3 s) {
    switch (u_blend_mode) {
    case 2u: return b * s;                                    // Multiply
    case 4u: return hard_light(s, b);                         // Overlay
    case 5u: return min(b, s);                                // Darken
    case 6u: return max(b, s);                                // Lighten
    case 7u: return min(b / max(1.0 - s, 1e-5), 1.0);         // ColorDodge
    case 8u: return 1.0 - min((1.0 - b) / max(s, 1e-5), 1.0); // ColorBurn
    case 9u: return hard_light(b, s);                         // HardLight
    case 10u: return soft_light(b, s);                        // SoftLight
    case 11u: return abs(b - s);                              // Difference
    }
    return b + s - 2.0 * b * s;                               // Exclusion
}

vec3 straight(vec4 color) { return clamp(color.rgb / max(color.a, 1e-5), 0.0, 1.0); }

// Returns the colour that gives the blended result when it is painted over the backdrop as usual.
vec4 blend_with_backdrop(vec4 source) {
    vec4 backdrop = texelFetch(u_backdrop, ivec2(gl_FragCoord.xy), 0);
    vec3 blended = blend_channels(straight(backdrop), straight(source));
    // Colour in excess of alpha is light, which is added. Multiply scales it, as it does in OpenGL's own blending.
    vec3 light = max(source.rgb - source.a, 0.0) * (u_blend_mode == 2u ? straight(backdrop) : vec3(1.0));
    return vec4(mix(source.rgb, blended * source.a + light, backdrop.a), source.a);
}

#endif
