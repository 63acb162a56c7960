// Lights a colour. See `LightLookup` in src/frame/shading.rs.

// From -0.5 to 0.5, spread evenly over any few neighbours.
float dither(vec2 texel, float phase) {
    return fract(dot(texel, vec2(0.7548777, 0.5698403)) + phase) - 0.5;
}

#ifdef LIT

uniform sampler2D u_light_map;
uniform mat3x2 u_to_light;
uniform vec4 u_lighting[2]; // The ambient colour and the map's range; its last texel and the phase.

vec4 lit(vec4 color) {
    vec2 texel = clamp(floor(u_to_light * vec3(gl_FragCoord.xy, 1.0)), vec2(0.0), u_lighting[1].xy);
    vec3 lamps = min(texelFetch(u_light_map, ivec2(texel), 0).rgb, 1e3) * u_lighting[0].w;
    // Under half a level, so it breaks up bands and changes nothing that is exact.
    vec3 noise = min(lamps, color.a / 260.0) * dither(texel, u_lighting[1].z);
    return vec4(clamp(color.rgb * (u_lighting[0].rgb + lamps) + noise, vec3(0.0), max(color.rgb, color.a)), color.a);
}

#else

vec4 lit(vec4 color) { return color; }

#endif
