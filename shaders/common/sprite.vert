// What the vertex shaders of characters and swarms share. See src/layer/sprite/.

// An instance is eight records of 12 bytes.
layout(location = 0) in uvec3 a_0;
layout(location = 1) in uvec3 a_1;
layout(location = 2) in uvec3 a_2;
layout(location = 3) in uvec3 a_3;
layout(location = 4) in uvec3 a_4;
layout(location = 5) in uvec3 a_5;
layout(location = 6) in uvec3 a_6;
layout(location = 7) in uvec3 a_7;

#ifdef STYLED
out vec4 v_tint;
out vec4 v_flash;
#endif

#ifdef EMISSION
out float v_glow;
#endif

uniform highp usampler2D u_layer_data; // An `ArtTable`, and the layer's own records.

// A `FrameRecord` is three texels, and those of a clip follow each other.
const uint FRAME_TEXELS = 3u;

uvec4 fetch_layer_data(uint address) {
    return texelFetch(u_layer_data, ivec2(address & 1023u, address >> 10), 0);
}

// The address of the frame that a clip shows after so many microseconds, which for one that loops are not negative.
uint frame_at(uint first_frame, int time) {
    uvec3 length_count_and_loops = fetch_layer_data(first_frame - 1u).xyz;
    uint at = uint(max(time, 0));
    at = length_count_and_loops.z != 0u ? at % length_count_and_loops.x : at;
    uint low = 0u, high = time < 0 ? 0u : length_count_and_loops.y - 1u;
    while (low < high) {
        uint middle = (low + high) >> 1;
        bool is_over = fetch_layer_data(first_frame + FRAME_TEXELS * middle + 1u).z <= at;
        low = is_over ? middle + 1u : low;
        high = is_over ? high : middle;
    }
    return first_frame + FRAME_TEXELS * low;
}

// Rounds physical pixels to those that the camera snaps to. Halves go up.
vec2 whole_pixels(vec2 pixels) {
    return floor(pixels / u_snap_unit + 0.5) * u_snap_unit;
}

// The same for a length in the layer. It leans a little, as `LayerView::snapped_offset` does.
vec2 snapped_offset(vec2 offset) {
    return whole_pixels(offset * u_scale + u_snap_unit / 1024.0) / u_scale;
}

// A sprite takes the light of the ground that it stands on or is lifted over, and not that of a wall which its feet touch.
void rise_by(float lift) {
#ifdef UPRIGHT
    v_rise += USES(UPRIGHT) ? lift - foot_margin() : 0.0;
#endif
}

uvec3 record(int which) {
    bool is_odd = (which & 1) != 0;
    uvec3 low = (which & 2) != 0 ? (is_odd ? a_3 : a_2) : (is_odd ? a_1 : a_0);
    uvec3 high = (which & 2) != 0 ? (is_odd ? a_7 : a_6) : (is_odd ? a_5 : a_4);
    return which < 4 ? low : high;
}

// GLSL's own sine may be out by a thousandth, which a long sprite would show, and is not exact at
// quarter turns, which would cost them their crispness.
mat2 rotation(float quarter_turns) {
    float whole = round(quarter_turns);
    float x = (quarter_turns - whole) * 1.57079633;
    x *= step(1e-6, abs(x));
    float xx = x * x;
    float sine = x * (1.0 - xx / 6.0 * (1.0 - xx / 20.0 * (1.0 - xx / 42.0 * (1.0 - xx / 72.0))));
    float cosine = 1.0 - xx / 2.0 * (1.0 - xx / 12.0 * (1.0 - xx / 30.0 * (1.0 - xx / 56.0)));
    int quarter = int(whole) & 3;
    vec2 right = (quarter & 1) == 0 ? vec2(cosine, sine) : vec2(-sine, cosine);
    right *= quarter < 2 ? 1.0 : -1.0;
    return mat2(right, vec2(-right.y, right.x));
}

// Whether it is a whole scale and a quarter turn, and so keeps a sprite's corners whole pixels apart.
bool is_whole(mat2 linear) {
    return linear[0] == round(linear[0]) && linear[1] == round(linear[1]);
}
