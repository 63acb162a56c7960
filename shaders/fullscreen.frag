// Paints one colour: everywhere or, with BLUR, through a mask that is blurred along one axis.

uniform vec4 u_tint;
out vec4 o_color;

#ifdef BLUR

uniform sampler2D u_picture;
uniform vec2 u_offset;    // From a fragment to its texel of the mask.
uniform vec4 u_kernel[2]; // The axis, then the radius.

float coverage() {
    ivec2 center = ivec2(gl_FragCoord.xy + u_offset), axis = ivec2(u_kernel[0].xy);
    int reach = int(ceil(u_kernel[0].z));
    float sum = 0.0, total = 0.0;
    for (int tap = -reach; tap <= reach; tap++) {
        float weight = bell(float(tap), u_kernel[0].z);
        sum += weight * texelFetch(u_picture, center + axis * tap, 0).r;
        total += weight;
    }
    return sum / total;
}

#else

float coverage() { return 1.0; }

#endif

void main() {
    o_color = lit(u_tint) * coverage();
}
