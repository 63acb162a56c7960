// Places a swarm's particles, from the game's own lists. See src/layer/swarm/fields.rs, whose `pose` does the same.

// The values of a `Stream`.
const uint INDICES = 0u, POSITIONS = 1u, PARTICLES = 2u, COPIES = 3u;

// One word of a particle's value of a field, which must have one.
uint word_of(FieldPlace field, uint index, uint word) {
    uint address = field.address + index * field.stride + word;
    return fetch_layer_data(address >> 2)[address & 3u];
}

vec2 pair_of(FieldPlace field, uint index, uint word) {
    return uintBitsToFloat(uvec2(word_of(field, index, word), word_of(field, index, word + 1u)));
}

float number_of(FieldPlace field, uint index, float otherwise) {
    return uintBitsToFloat(index < field.len ? word_of(field, index, 0u) : floatBitsToUint(otherwise));
}

#ifdef STYLED

// An age is in two parts, of which only the second changes from frame to frame. Taking laps off the first before they are
// added keeps the sum smooth, however old it is.
float within_lap(vec2 age, float lap) {
    lap = clamp(lap, 1e-6, 1e30);
    return mod(mod(age.x, lap) + age.y, lap);
}

// The address of the frame that one of the clips shows. The lean is explained in src/layer/swarm/art.rs.
uint clip_frame(uint clip, float start, vec2 age) {
    uvec4 entry = fetch_layer_data(u_art.first_clip + clip);
    float lap = uintBitsToFloat(entry.y);
    age.y += (abs(start) / 2.0 + abs(age.x + age.y) + 64.0) / 4194304.0;
    float seconds = lap > 0.0 ? within_lap(age, lap) : age.x + age.y;
    return frame_at(entry.x, int(round(clamp(seconds, -1.0, 1000.0) * 1e6)));
}

#endif

void main() {
    int which = gl_VertexID >> 2;
    bool is_shown = is_drawn(8);
    uvec3 item = is_shown ? record(which) : uvec3(0);
    uint index = u_stream == INDICES ? item.x : u_stream == COPIES ? item.z : uint(8 * gl_InstanceID + which);
    vec2 position = (u_stream == INDICES ? pair_of(u_positions, index, 0u) : uintBitsToFloat(item.xy)) - u_origin;
    uint tile = u_stream == PARTICLES ? item.z : index < u_tiles.len ? word_of(u_tiles, index, 0u) : 0u;
    // The frame at address 0 draws nothing.
    uint frame = tile < u_art.tile_count ? u_art.first_tile + tile * u_art.tile_stride : 0u;
    mat2 linear = mat2(1.0);
    float lift = 0.0;

#ifdef STYLED
    vec4 color = index < u_colors.len ? unpack_color(word_of(u_colors, index, 0u)) : vec4(1.0);
    v_tint = vec4(color.rgb * color.a, color.a);
    v_flash = unpack_color(index < u_flashes.len ? word_of(u_flashes, index, 0u) : 0u);
    vec2 scale = vec2(number_of(u_scales_x, index, 1.0), number_of(u_scales_y, index, 1.0));
    float start = number_of(u_starts, index, 0.0);
    vec2 age = vec2(u_elapsed.x - start, u_elapsed.y);
    if (index < u_flights.len) {
        float life = uintBitsToFloat(word_of(u_flights, index, 4u)), time = age.x + age.y;
        bool is_reborn = u_repeats != 0u && time >= life;
        time = is_reborn ? within_lap(age, life) : time;
        is_shown = is_shown && life > 0.0 && (is_reborn || (0.0 <= time && time < life));
        age = vec2(0.0, time);
        if (u_stream != COPIES) {
            position += (pair_of(u_flights, index, 0u) + pair_of(u_flights, index, 2u) * time / 2.0) * time;
        }
        v_tint *= mix(vec4(1.0), u_last_tint, time / life);
        scale *= 1.0 + (u_last_scale - 1.0) * (time / life);
    }
    if (tile - u_art.tile_count < u_art.clip_count) {
        frame = clip_frame(tile - u_art.tile_count, start, age);
    }
    lift = number_of(u_lifts, index, 0.0);
#endif

#ifdef EMISSION
    v_glow = clamp(number_of(u_glows, index, 0.0), u_least_glow, 1.0);
#endif

    uvec4 shape = fetch_layer_data(is_shown ? frame : 0u); // The size, the pixel size and the template.
#ifdef STYLED
    mat2 turn = rotation(number_of(u_rotations, index, 0.0) * 0.636619772);
    scale *= uintBitsToFloat(shape.z);
    linear = mat2(turn[0] * scale.x, turn[1] * scale.y);
#endif
    vec2 shift = linear * -(u_anchor * uintBitsToFloat(shape.xy));
    vec2 corner = linear * fetch_corner(int(shape.w), linear, 0.0);
    rise_by(lift);
    position -= round(position / max(u_wrap, 1.0)) * u_wrap;
    if (u_snap_unit > 0.0) {
        // As for a character, halves of the position round down, and those of the anchor and the lift up.
        vec2 pixels = -whole_pixels(-to_pixels(position)) - snapped_offset(vec2(0.0, lift)) * u_scale;
        vec2 point = snap_to_texel(pixels) + (corner * u_scale + snapped_offset(shift) * u_scale);
        place(is_whole(linear) ? snap_to_texel(point) : point);
    } else {
        position.y -= lift;
        place(is_whole(linear) ? locate_whole(position, corner + shift) : locate(position, corner + shift));
    }
}
