// Places characters and their shadows. See src/layer/characters/look.rs.

// The parts of a `Look`.
const uint HAS_RECORD = 0x80000000u;
const uint CASTS_SHADOW = 0x40000000u;
const uint HAS_EFFECTS = 0x20000000u;
const uint PLAYS = 0x10000000u;
const uint IS_LIFTED = 0x08000000u;
const uint SNAPS = 0x04000000u;
const uint ON_PIVOTS = 0x02000000u;
const uint FITS_EDGES = 0x01000000u;
const uint ADDRESS = 0x007FFFFFu;

// A part of a `Style`.
const uint IS_WARPED = 0x00800000u;

// As in src/layer/characters/details.rs.
const float GLOW_STEPS = 100.0;

#ifndef STYLED

void main() {
    uvec3 sprite = is_drawn(8) ? record(gl_VertexID >> 2) : uvec3(0);
    place(locate_whole(uintBitsToFloat(sprite.xy), fetch_corner(int(sprite.z & ADDRESS), mat2(1.0), 0.0)));
}

#else

// How many microseconds into its clip a `Play` is. A float has too few bits for the product of its speed and the time
// since the epoch, so that is multiplied out in pieces of 16 bits.
int time_of(uvec3 play) {
    float speed = uintBitsToFloat(play.z), size = abs(speed), direction = sign(speed) * u_elapsed.direction;
    uvec2 time = uvec2(u_elapsed.microseconds >> 16, u_elapsed.microseconds & 0xFFFFu);
    uint whole = uint(size), part = uint(fract(size) * 65536.0), low = time.y * part;
    float tiny = fract(size * 65536.0) / 65536.0;
    uint sum = u_elapsed.microseconds * whole + time.x * part + (low >> 16);
    float rest = float(low & 0xFFFFu) / 65536.0 + float(u_elapsed.microseconds) * tiny + u_elapsed.fraction * size;
    return int(play.x) + int(direction) * int(sum) + int(round(uintBitsToFloat(play.y) + direction * rest));
}

void main() {
    uvec3 sprite = is_drawn(8) ? record(gl_VertexID >> 2) : uvec3(0);
    if (USES(SILHOUETTE) && (sprite.z & CASTS_SHADOW) == 0u) {
        sprite = uvec3(0);
    }
    vec2 position = uintBitsToFloat(sprite.xy), shift = vec2(0.0);
    uint look = sprite.z, address = look & ADDRESS, template_id = address;
    uvec2 tint_and_flash = uvec2(0xFFFFFFFFu, 0u);
    mat2 linear = mat2(1.0);
    float lift = 0.0;
    Warp warp = Warp(mat2(1.0), vec2(0.0), vec2(0.0), vec2(0.0), false);
    bool camera_snaps = u_snap_unit > 0.0 && (look & SNAPS) != 0u;
#ifdef EMISSION
    v_glow = 0.0;
#endif
    if (look >= HAS_RECORD) {
        vec4 scale_and_anchor = uintBitsToFloat(fetch_layer_data(address));
        uvec4 rest = fetch_layer_data(address + 1u); // The turn, the art and glow, the tint and the flash.
        uint frame = rest.y & ADDRESS;
#ifdef EMISSION
        v_glow = float(rest.y >> 24) / GLOW_STEPS;
#endif
        if ((look & (PLAYS | IS_LIFTED)) != 0u) {
            uvec4 motion = fetch_layer_data(address + 2u);
            lift = uintBitsToFloat(motion.x);
            if ((look & PLAYS) != 0u) {
                frame = frame_at(frame, time_of(motion.yzw));
            }
            if ((look & ON_PIVOTS) != 0u) {
                scale_and_anchor.zw = uintBitsToFloat(fetch_layer_data(frame + 1u).xy);
            }
        }
        uvec4 shape = fetch_layer_data(frame); // The size, the pixel size and the template.
        vec2 size = uintBitsToFloat(shape.xy), scale = scale_and_anchor.xy * uintBitsToFloat(shape.z);
        warp.linear = rotation(uintBitsToFloat(rest.x));
        if ((rest.y & IS_WARPED) != 0u) {
            warp = fetch_warp(address + ((look & HAS_EFFECTS) != 0u ? 5u : 3u));
        }
        mat2 turn = warp.linear;
        linear = mat2(turn[0] * scale.x, turn[1] * scale.y);
        shift = turn * (-(scale_and_anchor.zw * size) * scale) + warp.offset;
        template_id = shape.w;
        tint_and_flash = rest.zw;

        if (camera_snaps) {
            shift = snapped_offset(shift);
            lift = snapped_offset(vec2(0.0, lift)).y;
        } else if ((look & FITS_EDGES) != 0u && turn[0].x * turn[0].y == 0.0) {
            fit_edges(position - vec2(0.0, lift), size, uintBitsToFloat(fetch_layer_data(frame + 2u)), linear, shift);
        }
        if (USES(SILHOUETTE)) {
            // The shadow starts at the middle of the bottom of the box around its paint, or its root's.
            vec4 paint = uintBitsToFloat(fetch_layer_data(frame + 2u));
            vec2 half_size = (paint.zw - paint.xy) / 2.0, feet = linear * (paint.xy + half_size) + shift;
            feet.y += abs(linear[0].y) * half_size.x + abs(linear[1].y) * half_size.y;
            feet = warp.is_mounted ? warp.root_feet : feet;
            vec2 fall = fall_from(position + feet);
            mat2 shear = mat2(vec2(1.0, 0.0), -fall);
            linear = shear * linear;
            shift = shear * shift + vec2(fall.x, 1.0 + fall.y) * feet.y;
        } else {
            position.y -= lift;
        }
    }
    float border = 0.0;
#ifdef EFFECTS
    border = pass_effects(USES(EFFECTS) && (look & HAS_EFFECTS) != 0u, address + 3u);
#endif
    vec2 corner = linear * fetch_corner(int(template_id), linear, border) + shift;
#ifdef UPRIGHT
    if (USES(UPRIGHT) && warp.is_mounted) {
        v_rise = warp.root_feet.y - corner.y;
    }
#endif
    rise_by(lift);
#ifndef SMOOTH
    if (USES(SILHOUETTE)) {
        v_uv.xy += SHADOW_BIAS;
    }
#endif
    if (warp.is_mounted && !camera_snaps && !USES(SILHOUETTE)) {
        place(locate_part(position, corner, warp.root_rest, is_whole(linear)));
    } else {
        place(is_whole(linear) ? locate_whole(position, corner) : locate(position, corner));
    }
    v_tint = unpack_color(tint_and_flash.x);
    v_flash = unpack_color(tint_and_flash.y);
}

#endif
