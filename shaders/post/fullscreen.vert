// One triangle that covers the viewport, from three corners of the unit square.

layout(location = 0) in vec2 a_corner;

void main() {
    gl_Position = vec4(a_corner * 4.0 - 1.0, 0.0, 1.0);
}
