// Multiplies a colour by the light map.

// From -0.5 to 0.5, spread evenly over any few neighbours.
float dither(vec2 texel, float phase) {
    return fract(dot(texel, vec2(0.7548777, 0.5698403)) + phase) - 0.5;
}

// How much of an opaque fragment's colour is its own light, which the dark leaves alone.
vec3 own_light = vec3(0.0);

#ifdef EMISSION
// The share of the rest that is its own light too.
float glow = 0.0;
#endif

// The part of a fragment's colour that is its own light.
vec3 own_part(vec4 color) {
    vec3 own = min(own_light * color.a, color.rgb);
#ifdef EMISSION
    own = mix(own, color.rgb, glow);
#endif
    return own;
}

#ifdef UPRIGHT
// How many layer pixels the fragment is above the ground whose light it takes.
float rise = 0.0;
#endif

#ifdef LIGHT

uniform sampler2D u_light_map;

vec4 lit(vec4 color) {
    if (!USES(LIGHT)) {
        return color;
    }
    vec2 point = u_to_light * vec3(gl_FragCoord.xy, 1.0), texel = clamp(floor(point), vec2(0.0), u_last_light_texel);
#ifdef UPRIGHT
    ivec2 foot = ivec2(clamp(floor(point + u_to_foot * rise), vec2(0.0), u_last_light_texel));
#else
    ivec2 foot = ivec2(texel);
#endif
    vec3 lamps = min(texelFetch(u_light_map, foot, 0).rgb, 1e3) * u_light_range;
    // The noise is under half a level, so it breaks up bands and changes nothing that is exact.
    vec3 noise = min(lamps, color.a / 260.0) * dither(texel, u_dither_phase);
    vec3 own = own_part(color);
    return vec4(clamp((color.rgb - own) * (u_ambient + lamps) + own + noise, vec3(0.0), max(color.rgb, color.a)), color.a);
}

#else

vec4 lit(vec4 color) { return color; }

#endif
