// For characters: each burns away as its own value goes from 0 to 1.

uniform sampler2D grain;
uniform vec4 ember;

vec4 shade(Fragment f) {
    float left = texture(grain, (floor(f.position) + 0.5) / 48.0).r + 0.15 - 1.2 * f.value;
    return left < 0.0 ? vec4(0.0) : left < 0.12 ? ember * f.color.a : f.color;
}
