// Colours the quads of labels, shapes and panels.

flat in vec4 v_paint;
in vec3 v_uv;

#ifdef SMOOTH
vec4 bilinear(vec2 texel) { return tile_bilinear(texel); }
#endif

#ifndef SDF_QUADS

vec4 layer_color() {
    return finish(atlas_at(v_uv, 0.0) * v_paint, 0.0, 0.0);
}

#else

flat in uvec3 v_piece;
flat in vec4 v_form;
flat in vec4 v_more;
in vec2 v_point;
in vec2 v_gradient_point;

// The share of the pixel that is in a box or an ellipse around the origin.
float share_within(vec2 point, vec2 half_size, float radius) {
    point = abs(point);
    vec2 overlap = max(min(half_size, point + 0.5) - max(-half_size, point - 0.5), 0.0);
    vec2 past = point - half_size + radius;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
    if (v_piece.x == ELLIPSE) {
        vec2 radii = max(half_size, 1e-3), unit = max(point, 1e-3) / radii;
        outside = (length(unit) - 1.0) * length(unit) / length(unit / radii);
    }
    return min(overlap.x * overlap.y, radius > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) : 1.0);
}

// The form is half of its size, the radius of its corners and the width of its stroke, whose colour follows.
vec4 box_color(vec2 point, vec4 fill, vec4 stroke) {
    float inner = share_within(point, v_form.xy - v_form.w, max(v_form.z - v_form.w, 1e-6 * float(v_piece.x == ELLIPSE)));
    return fill * inner + stroke * max(share_within(point, v_form.xy, v_form.z) - inner, 0.0);
}

// The form is its size; its filter, which is 0 for the nearest, 1 for the linear and 2 for a mean; and by how much a
// glyph's edges are sharpened, or 0 for a panel. Its four borders follow. `pixel` is the size of one of the screen's.
vec4 picture_color(vec2 point, vec2 pixel) {
#ifndef SMOOTH
    point = v_form.z > 1.0 && v_form.w > 0.0 ? sharpened(point, max(1.0 / max(pixel, 1e-9), 1.0)) : point;
#endif
    vec2 near = v_more.xy, far = v_more.zw, middle = v_source.zw - near - far, room = v_form.xy - near - far;
    vec2 within = point - near, is_middle = step(0.0, within) * step(within, room);
    bool repeats = v_piece.x == REPEATED, is_smoothed = v_form.z > 1.0;
    vec2 stretch = repeats ? vec2(1.0) : middle / max(room, 1e-6);
    vec2 footprint = is_smoothed ? kernel_for(pixel * mix(vec2(1.0), stretch, is_middle), 1.0) : vec2(v_form.z);
    vec2 wraps = float(repeats) * step(footprint / 2.0, min(within, room - within));

    // A filter must not smear a border along a middle that is stretched.
    vec2 margin = (1.0 - wraps) * (v_form.z > 0.0 ? min(footprint, 1.0) / 2.0 : vec2(0.5));
    vec2 source = repeats ? mod(within, max(middle, 1e-3)) : within * stretch;
    source = near + clamp(source, margin, max(middle - margin, margin));
    source = mix(source, near + middle + within - room, greaterThan(within, room));
    source = mix(source, point, lessThan(point, near));
    vec4 range = mix(vec4(0.0, 0.0, v_source.zw), vec4(near, near + middle), wraps.xyxy);

    reads_map = false;
    has_mipmaps = v_form.w == 0.0;
    vec4 color = tile_at(source, footprint, range, wraps);
#ifdef EMISSION
    if (uses_emission()) {
        own_light = vec3(0.0);
        reads_map = true;
        color = with_emission(color, tile_at(source, footprint, range, wraps));
    }
#endif
    return tinted(with_contrast(color, v_form.w), v_paint);
}

// The share of a pixel that is on a panel whose edges are smoothed.
float panel_coverage(vec2 pixel) {
    vec2 overlap = min(v_point + pixel / 2.0, v_form.xy) - max(v_point - pixel / 2.0, 0.0);
    vec2 share = clamp(overlap / max(pixel, 1e-9), 0.0, 1.0);
    return v_form.z > 1.0 && v_form.w == 0.0 ? share.x * share.y : 1.0;
}

// The size of a pixel in the units of `v_point`, and the colours of the piece at this fragment.
vec2 pixel_size = vec2(1.0);
vec4 piece_paint = vec4(0.0);
vec4 piece_stroke = vec4(0.0);

vec4 piece_color(vec2 point) {
    uint kind = v_piece.x;
    if (kind == BLIT) {
        // The form of a blit that lies between pixels is its scale. That of any other is 0.
        vec2 texel = v_form.x > 0.0 ? sharpened(v_uv.xy * PAGE, vec2(v_form.x)) : floor(v_uv.xy * PAGE) + 0.5;
        return piece_paint * atlas_at(vec3(texel / PAGE, v_uv.z), tile_columns());
    } else if (kind <= ELLIPSE) {
        return box_color(point, piece_paint, piece_stroke);
    } else if (kind <= REPEATED) {
        return picture_color(point, pixel_size) * panel_coverage(pixel_size);
    } else if (kind == STRETCH) {
        return piece_paint * stretch_share(point, v_piece.y, v_form, v_more, piece_paint.a * u_tint.a);
    } else if (kind == STACK) {
        // Its marks follow the six texels of its piece, and its form is how many there are.
        return stack_color(point, max(pixel_size, 1e-9), v_piece.y + 6u, uint(v_form.x));
    }
    return piece_paint * clamp(point.x, 0.0, 1.0);
}

#ifdef CUSTOM

#define HAS_SPRITES

// A panel is a sprite. All else is drawn in pieces that mean nothing to a game.
bool is_panel() { return (v_piece.x == STRETCHED || v_piece.x == REPEATED) && v_form.w == 0.0; }

Sprite own_sprite() {
    return Sprite(vec4(0.0, 0.0, is_panel() ? v_form.xy : vec2(1.0)), 0.0, is_panel() ? v_point : vec2(0.5), vec2(0.0), vec4(0.0));
}

vec4 sprite_paint(vec2 texel) { return is_panel() ? piece_color(texel) : unshaded_color; }

#endif

vec4 layer_color() {
    pixel_size = footprint_of(v_point);
    piece_paint = v_paint;
    piece_stroke = v_more;
    if (v_piece.z != 0u) {
        vec4 gradient = gradient_color(v_piece.y - (v_piece.z & ~ON_STROKE), v_gradient_point);
        piece_paint *= v_piece.z < ON_STROKE ? gradient : vec4(1.0);
        piece_stroke *= v_piece.z < ON_STROKE ? vec4(1.0) : gradient;
    }
    return finish(piece_color(v_point), 0.0, 0.0);
}

#endif

#ifdef NORMALS
vec2 layer_normal() { return vec2(0.0); }
#endif
