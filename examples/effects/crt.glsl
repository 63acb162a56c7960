// For a view: a curved tube, with a line for each row of the art and a mask of stripes.

uniform float rows;

vec4 shade(Fragment f) {
    vec2 flat_point = 2.0 * f.screen / f.size - 1.0;
    vec2 point = flat_point * (1.0 + vec2(0.03, 0.05) * flat_point.yx * flat_point.yx);
    vec2 screen = (point + 1.0) / 2.0 * f.size;
    vec2 fringe = vec2(f.size.y / rows / 4.0, 0.0);
    vec3 color = vec3(
        color_on_screen(screen + fringe).r, color_on_screen(screen).g, color_on_screen(screen - fringe).b
    );

    float line = 1.0 - 0.16 * cos(6.2832 * rows * screen.y / f.size.y);
    vec3 stripes = 0.94 + 0.16 * vec3(equal(ivec3(int(f.screen.x) % 3), ivec3(0, 1, 2)));
    vec2 inside = max(1.0 - point * point, 0.0);
    return vec4(color * line * stripes * pow(inside.x * inside.y, 0.15), 1.0);
}
