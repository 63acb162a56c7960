// Paints one colour.

out vec4 o_color;

void main() {
    o_color = u_tint;
}
