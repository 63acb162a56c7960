// What a game's own shader may rely on, for ever: docs/effects.md. Its source comes after all of ours,
// in which src/gl/program/custom_source.rs has hidden every other name.

#ifdef CUSTOM

struct Fragment {
    vec4 color;
    vec2 position;
    vec2 screen;
    vec2 size;
    float time;
    float value;
};

vec4 shade(Fragment f);

vec4 customize(vec4 color, float value) {
#ifdef SILHOUETTE
    // A shadow has the shape of the art itself.
    if (USES(SILHOUETTE)) {
        return color;
    }
#endif
    vec3 point = vec3(gl_FragCoord.xy, 1.0);
    vec2 position = u_to_layer * point, screen = u_to_picture * point;
    return clamp(shade(Fragment(color, position, screen, u_picture_size, u_time, value)), 0.0, 1.0);
}

#else

vec4 customize(vec4 color, float value) { return color; }

#endif
