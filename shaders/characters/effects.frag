// Outlines and palettes. Both work on whole texels, so the filtering is done here, after them.

#ifdef EFFECTS

in vec4 v_outline; // With straight alpha, which is the most that it may have.
// For an outline wider than a texel: the byte of the distance at the corner of `v_picture`, and the bytes to a row.
flat in ivec2 v_field;
flat in vec2 v_field_ramp; // A texel is outlined by x, less y times its byte.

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
    if (v_field.y > 0) {
        ivec2 cell = ivec2(center - round(v_picture.xy));
        int at = v_field.x + cell.y * v_field.y + cell.x;
        uint word = texelFetch(u_layer_data, ivec2((at >> 4) & 1023, at >> 14), 0)[(at >> 2) & 3];
        return clamp(v_field_ramp.x - v_field_ramp.y * float((word >> (8 * (at & 3))) & 255u), 0.0, 1.0);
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
    float showing = max(outlined_at(center) * v_outline.a - color.a, 0.0);
    return styled(swapped(color)) + vec4(v_outline.rgb, 1.0) * v_tint.a * showing;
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
