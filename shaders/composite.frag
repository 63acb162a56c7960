// Lays one target on another. See `Laying` in src/frame/pass.rs.

uniform sampler2D u_picture;
uniform mat3x2 u_mapping; // From a fragment to the picture.
uniform vec4 u_tint;
out vec4 o_color;

#ifdef CLIPPED
uniform mat3x2 u_clip;
#endif

#ifdef SMOOTH

vec4 bilinear(vec2 texel) {
    return textureLod(u_picture, texel / vec2(textureSize(u_picture, 0)), 0.0);
}

vec4 picture_at(vec2 point) {
    vec2 footprint = sqrt(u_mapping[0] * u_mapping[0] + u_mapping[1] * u_mapping[1]);
    return area_mean(point, footprint, vec4(0.0, 0.0, 1e9, 1e9));
}

#else

vec4 picture_at(vec2 point) {
    return texelFetch(u_picture, ivec2(point), 0);
}

#endif

void main() {
    vec3 fragment = vec3(gl_FragCoord.xy, 1.0);
    o_color = picture_at(u_mapping * fragment) * u_tint;
#ifdef CLIPPED
    o_color *= float(floor(u_clip * fragment) == vec2(0.0));
#endif
#ifdef BLEND
    o_color = blend_with_backdrop(o_color);
#endif
}
