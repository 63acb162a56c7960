// Copies a render target to one of another size.
//
// HALVE: each pixel is the mean of four taps, of each as much as is brighter than the threshold.
// GLOW:  the result covers as much as it lights.

float brightest(vec4 color) {
    return max(color.r, max(color.g, color.b));
}

void main() {
    int taps = USES(HALVE) ? 4 : 1;
    vec2 first = source_point() - (USES(HALVE) ? 0.5 : 0.0);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps; tap++) {
        vec4 color = source_at(first + vec2(tap & 1, tap >> 1));
        sum += color * (u_threshold > 0.0 ? max(brightest(color) - u_threshold, 0.0) / (1.0 - u_threshold) : 1.0);
    }
    o_color = sum / float(taps) * u_gain;
    if (USES(GLOW)) {
        o_color.a = brightest(o_color);
    }
}
