// Colours the quads of labels, shapes and panels.

flat in vec4 v_paint;
in vec3 v_uv;

#ifdef MULTI_PAGE
in float v_columns;
#else
const float v_columns = 0.0;
#endif

#ifndef SDF_QUADS

vec4 layer_color() {
    return finish(atlas_at(v_uv, 0.0) * v_paint, 0.0, 0.0);
}

#else

const int ELLIPSE = 2;
const int REPEATED = 4;

flat in int v_kind;
flat in vec4 v_form;
flat in vec4 v_more;
in vec2 v_point;

// The share of the pixel that is in a box or an ellipse around the origin.
float share_within(vec2 half_size, float radius) {
    vec2 point = abs(v_point), overlap = max(min(half_size, point + 0.5) - max(-half_size, point - 0.5), 0.0);
    vec2 past = point - half_size + radius;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
    if (v_kind == ELLIPSE) {
        vec2 radii = max(half_size, 1e-3), unit = max(point, 1e-3) / radii;
        outside = (length(unit) - 1.0) * length(unit) / length(unit / radii);
    }
    return min(overlap.x * overlap.y, radius > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) : 1.0);
}

// The form is half of its size, the radius of its corners and the width of its stroke, whose colour follows.
vec4 shape_color() {
    float inner = share_within(v_form.xy - v_form.w, max(v_form.z - v_form.w, 1e-6 * float(v_kind == ELLIPSE)));
    return v_paint * inner + v_more * max(share_within(v_form.xy, v_form.z) - inner, 0.0);
}

flat in vec4 v_to_texel;
flat in vec4 v_source;
flat in vec4 v_texels;

#ifdef EMISSION
in vec3 v_to_map;
#endif

// The form is its size; by how much the filter is sharpened, or 0 for the nearest; and by how much its edges
// are. Its four borders follow.
vec4 picture_color() {
    vec2 near = v_more.xy, far = v_more.zw, middle = v_source.zw - near - far, past = v_point - (v_form.xy - far);
    vec2 within = v_point - near;
    within = v_kind == REPEATED ? mod(within, max(middle, 1e-3)) : within * middle / max(v_form.xy - near - far, 1e-6);
    vec2 point = near + clamp(within, vec2(0.5), max(middle - 0.5, 0.5));
    point = mix(point, near + middle + past, greaterThan(past, vec2(0.0)));
    point = mix(point, v_point, lessThan(v_point, near));

    vec2 texel = v_source.xy + vec2(dot(v_to_texel.xy, point), dot(v_to_texel.zw, point));
    vec2 edge = round(texel), sharpened = edge + clamp((texel - edge) * v_form.z, -0.5, 0.5);
    texel = clamp(v_form.z > 0.0 ? sharpened : floor(texel) + 0.5, v_texels.xy + 0.5, v_texels.zw - 0.5);
    texel = v_kind > 0 ? texel : floor(v_uv.xy * PAGE) + 0.5;
    vec4 color = atlas_at(vec3(texel / PAGE, v_uv.z), round(v_columns));
#ifdef EMISSION
    if (uses_emission()) {
        color = with_emission(color, map_at(texel / PAGE, round(v_to_map), round(v_columns)));
    }
#endif
    color = v_kind > 0 && v_form.w > 1.0 ? vec4(clamp((color.a - 0.5) * v_form.w + 0.5, 0.0, 1.0)) : color;
    return tinted(color, v_paint);
}

vec4 layer_color() {
    vec4 color;
    if (v_kind > 0 && v_kind <= ELLIPSE) {
        color = shape_color();
    } else {
        color = picture_color();
    }
    return finish(color, 0.0, 0.0);
}

#endif

#ifdef NORMALS
vec2 layer_normal() { return vec2(0.0); }
#endif
