// Outlines and palettes. Both work on whole texels, so the filtering is done here, after them.
//
// PALETTES: the layer has some.
// LINEAR:   its filter is not the nearest.

#ifdef EXTRAS

in vec4 v_outline; // Opaque or transparent.

#ifdef PALETTES

uniform sampler2D u_lookup; // A row for each, and the colours as painted in the first.

vec4 swapped(vec4 color) {
    int row = int(v_value_and_palette.y + 0.5);
    int columns = row > 0 && color.a > 0.0 ? textureSize(u_lookup, 0).x : 0;
    for (int column = 0; column < columns; column++) {
        vec4 painted = texelFetch(u_lookup, ivec2(column, 0), 0);
        // Premultiplying has rounded the colour.
        if (painted.a > 0.0 && all(lessThan(abs(painted.rgb * color.a - color.rgb), vec3(0.6 / 255.0)))) {
            return texelFetch(u_lookup, ivec2(column, row), 0) * color.a;
        }
    }
    return color;
}

#else

vec4 swapped(vec4 color) { return color; }

#endif

// All is transparent outside the picture, which is `v_picture` less the outline.
vec4 painted_at(vec2 center) {
    vec4 box = round(v_picture) + round(v_outline.a) * vec4(1.0, 1.0, -1.0, -1.0);
    vec2 inside = clamp(center, box.xy + 0.5, box.zw - 0.5);
    return picture_at(vec3(inside / PAGE, v_texel.z), round(v_columns)) * float(inside == center);
}

vec4 dressed(vec2 texel) {
    vec2 center = clamp(floor(texel), round(v_picture.xy), round(v_picture.zw) - 1.0) + 0.5;
    vec4 color = painted_at(center);
    float around = 0.0;
    if (v_outline.a > 0.5) {
        for (int side = 0; side < 4; side++) {
            around = max(around, painted_at(center + vec2(side & 1, 1 - (side & 1)) * float((side & 2) - 1)).a);
        }
    }
    return styled(swapped(color)) + v_outline * v_tint.a * max(around - color.a, 0.0);
}

vec4 filtered_at(vec2 texel) {
#ifdef LINEAR
    vec2 share = fract(texel - 0.5), first = floor(texel - 0.5) + 0.5;
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 away = vec2(corner & 1, corner >> 1), weight = mix(1.0 - share, share, away);
        sum += dressed(first + away) * weight.x * weight.y;
    }
    return sum;
#else
    return dressed(texel);
#endif
}

#endif
