// The weight of a blur's tap. It reaches 0, so that a blur grows smoothly with its radius.
float bell(float tap, float radius) {
    return smoothstep(0.0, 1.0, 1.0 - abs(tap) / (radius + 1.0));
}
