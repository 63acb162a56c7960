// Blurs along one axis. With MASK, the source is a shadow mask, and the result is the tint as seen through that.

// The weight of a tap. It reaches 0, so that a blur grows smoothly with its radius.
float bell(float tap) {
    return smoothstep(0.0, 1.0, 1.0 - abs(tap) / (u_radius + 1.0));
}

void main() {
    ivec2 center = ivec2(source_point()), axis = ivec2(u_axis), last = ivec2(u_source.extent) - 1;
    int reach = int(ceil(u_radius));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int tap = -reach; tap <= reach; tap++) {
        float weight = bell(float(tap));
        sum += weight * texelFetch(u_image, clamp(center + axis * tap, ivec2(0), last), 0);
        total += weight;
    }
    o_color = USES(MASK) ? lit(u_tint) * (sum.r / total) : sum / total;
}
