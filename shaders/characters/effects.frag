// Outlines and palettes. Both work on whole texels, so the filtering is done here, after them.

#ifdef EFFECTS

// Its colour, with the most alpha that it may have. Then, for one that is wider than a texel: the byte of the distance at the
// corner of `v_picture`, and the two floats of a ramp. A texel is outlined by the first, less the second times its byte.
// They share one vector, since OpenGL ES promises only 15.
flat in uvec4 v_outline;

uniform highp usampler2D u_layer_data;
uniform sampler2D u_lookup; // A row for each palette, and the colours as painted in the first.

// Whether this sprite has either. The others of its call take the layer's own filter.
bool changes_texels() {
    return USES(EFFECTS) && v_effects.yz != vec2(0.0);
}

vec4 swapped(vec4 color) {
    int row = int(v_effects.y + 0.5);
    ivec2 size = textureSize(u_lookup, 0);
    int columns = row > 0 && row < size.y && color.a > 0.0 ? size.x : 0;
    for (int column = 0; column < columns; column++) {
        vec4 painted = texelFetch(u_lookup, ivec2(column, 0), 0);
        // Premultiplying has rounded the colour.
        if (painted.a > 0.0 && all(lessThan(abs(painted.rgb * color.a - color.rgb), vec3(0.6 / 255.0)))) {
            return texelFetch(u_lookup, ivec2(column, row), 0) * color.a;
        }
    }
    return color;
}

// All is transparent outside the picture, which is `v_picture` less the outline.
vec4 painted_at(vec2 center) {
    vec4 box = round(v_picture) + v_effects.z * vec4(1.0, 1.0, -1.0, -1.0);
    vec2 inside = clamp(center, box.xy + 0.5, box.zw - 0.5);
    return page_at(inside) * float(inside == center);
}

// How far a texel is within the outline's width of any paint, from 0 to 1.
float outlined_at(vec2 center) {
    int row = int(v_effects.w) >> 1;
    if (row > 0) {
        vec2 ramp = uintBitsToFloat(v_outline.zw);
        ivec2 cell = ivec2(center - round(v_picture.xy));
        int at = int(v_outline.y) + cell.y * row + cell.x;
        uint word = texelFetch(u_layer_data, ivec2((at >> 4) & 1023, at >> 14), 0)[(at >> 2) & 3];
        return clamp(ramp.x - ramp.y * float((word >> (8 * (at & 3))) & 255u), 0.0, 1.0);
    }
    float around = 0.0;
    int sides = v_effects.z > 0.0 ? 4 : 0;
    for (int side = 0; side < sides; side++) {
        around = max(around, painted_at(center + vec2(side & 1, 1 - (side & 1)) * float((side & 2) - 1)).a);
    }
    return around;
}

vec4 texel_with_effects(vec2 texel) {
    vec2 center = clamp(floor(texel), round(v_picture.xy), round(v_picture.zw) - 1.0) + 0.5;
    vec4 color = painted_at(center);
    if (reads_emission) {
        return styled(color);
    }
    uint bytes = v_outline.x;
    vec4 outline = vec4(bytes & 255u, (bytes >> 8) & 255u, (bytes >> 16) & 255u, bytes >> 24) / 255.0;
    float showing = max(outlined_at(center) * outline.a - color.a, 0.0);
    return styled(swapped(color)) + vec4(outline.rgb, 1.0) * v_tint.a * showing;
}

// The styled colour at a texel, with its outline and its palette.
vec4 with_effects(vec2 texel) {
    // The nearest filter is one tap with all the weight.
    vec2 first = USES(LINEAR) ? floor(texel - 0.5) + 0.5 : texel;
    vec2 share = USES(LINEAR) ? fract(texel - 0.5) : vec2(0.0);
    int taps = USES(LINEAR) ? 4 : 1;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps; tap++) {
        vec2 away = vec2(tap & 1, tap >> 1), weight = mix(1.0 - share, share, away);
        sum += texel_with_effects(first + away) * weight.x * weight.y;
    }
    return sum;
}

#endif
