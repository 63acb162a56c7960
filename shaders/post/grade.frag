// Colour grading.

uniform sampler2D u_lookup; // The table: a strip of squares.

// The texture unit blends along red and green, and this along blue.
vec3 look_up(vec3 color) {
    vec2 size = vec2(textureSize(u_lookup, 0));
    vec3 place = color * (size.y - 1.0);
    float square = min(floor(place.b), size.y - 2.0);
    vec2 texel = place.rg + 0.5 + vec2(square * size.y, 0.0);
    vec3 lower = textureLod(u_lookup, texel / size, 0.0).rgb;
    return mix(lower, textureLod(u_lookup, (texel + vec2(size.y, 0.0)) / size, 0.0).rgb, place.b - square);
}

vec3 saturated(vec3 color) {
    const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
    return clamp(mix(vec3(dot(color, LUMA)), color, u_saturation), 0.0, 1.0);
}

// Light is a difference between two colours, so the grade scales it and does not shift it. No light stays none.
vec3 graded_light(vec3 light) {
    light = saturated(light * u_gain * u_contrast);
    return USES(TABLE) ? max(look_up(light) - look_up(vec3(0.0)), 0.0) : light;
}

void main() {
    vec4 painted = source_at(source_point());
    // Colour in excess of alpha is light that is added to whatever is behind.
    vec3 paint = min(painted.rgb, painted.a), light = painted.rgb - paint;
    vec3 color = saturated((paint / max(painted.a, 1e-5) * u_gain - 0.5) * u_contrast + 0.5);
    if (USES(TABLE)) {
        color = look_up(color);
    }
    o_color = vec4(color * painted.a, painted.a);
    if (light != vec3(0.0)) {
        o_color.rgb += graded_light(light);
    }
}
