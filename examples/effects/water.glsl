// For a group: below the shore, it shows what is above it, upside down and rippled.

uniform float shore;

float hash(vec2 cell) {
    return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
}

vec4 shade(Fragment f) {
    vec2 pixel = floor(f.position) + 0.5;
    float depth = pixel.y - shore;
    if (depth < 0.0) {
        return f.color;
    }
    // Waves that are nearer are further apart, and move the picture more.
    float wave = sin(9.0 * sqrt(depth) - 2.0 * f.time + 0.8 * sin(pixel.x / 23.0 + f.time));
    vec2 mirrored = vec2(pixel.x + round(wave * (0.4 + depth / 22.0)), shore - floor(1.3 * depth) - 0.5);
    vec3 deep = vec3(0.13, 0.33, 0.62);
    vec3 color = mix(color_at(mirrored).rgb * vec3(0.85, 0.92, 1.0), deep, 0.4);

    float drift = pixel.x + 40.0 * hash(pixel.yy) + 3.0 * f.time;
    float glint = step(0.975, hash(vec2(floor(drift / 7.0), pixel.y))) * max(wave, 0.0);
    float foam = step(depth, 1.0 + 0.8 * sin(pixel.x / 5.0 + 2.0 * f.time));
    return vec4(mix(color, vec3(0.88, 0.96, 1.0), 0.6 * max(glint, foam)), 1.0);
}
