// Paints one colour: everywhere or, with BLUR, through a mask that is blurred along one axis. With
// SMOOTH, it paints a canvas instead.

uniform vec4 u_tint;
out vec4 o_color;

#ifdef BLUR

uniform sampler2D u_picture;
uniform vec2 u_offset; // From a fragment to its texel of the mask.
uniform vec4 u_blur;   // The axis, then the radius.

float coverage() {
    ivec2 center = ivec2(gl_FragCoord.xy + u_offset), axis = ivec2(u_blur.xy);
    int reach = int(ceil(u_blur.z));
    float sum = 0.0, total = 0.0;
    for (int tap = -reach; tap <= reach; tap++) {
        // A bell that reaches 0, so that the blur grows smoothly with its radius.
        float weight = smoothstep(0.0, 1.0, 1.0 - abs(float(tap)) / (u_blur.z + 1.0));
        sum += weight * texelFetch(u_picture, center + axis * tap, 0).r;
        total += weight;
    }
    return sum / total;
}

#else

float coverage() { return 1.0; }

#endif

#ifdef SMOOTH

uniform sampler2D u_picture;
uniform mat3x2 u_clip; // From a fragment to the canvas.

vec4 bilinear(vec2 texel) {
    return textureLod(u_picture, texel / vec2(textureSize(u_picture, 0)), 0.0);
}

void main() {
    vec2 footprint = sqrt(u_clip[0] * u_clip[0] + u_clip[1] * u_clip[1]);
    o_color = area_mean(u_clip * vec3(gl_FragCoord.xy, 1.0), footprint, vec4(0.0, 0.0, 1e9, 1e9));
#ifdef BLEND
    o_color = blend_with_backdrop(o_color);
#endif
}

#else

void main() {
    o_color = u_tint * coverage();
}

#endif
