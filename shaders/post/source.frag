// Reads the render target that a pass works on.

uniform sampler2D u_image;

out vec4 o_color;

// The point of the source, in texels, that this fragment shows.
vec2 source_point() {
    return u_source.mapping * vec3(gl_FragCoord.xy, 1.0);
}

// Past the part of the source that is in use, it finds the edge again.
vec4 source_at(vec2 point) {
    vec2 inside = clamp(point, vec2(0.5), u_source.extent - 0.5);
    return textureLod(u_image, inside / vec2(textureSize(u_image, 0)), 0.0);
}
