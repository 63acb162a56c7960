// Places characters (SPRITES), their shadows (MASK too) and swarms (PARTICLES).
//
// With STYLED, some are scaled, turned or coloured: see src/gpu/style.rs.

#if defined(SPRITES) || defined(PARTICLES) || defined(MARKS)

// Eight records of a position and a look or tile. A styled particle takes two. Marks have one span.
layout(location = 0) in uvec3 a_0;
#ifndef MARKS
layout(location = 1) in uvec3 a_1;
layout(location = 2) in uvec3 a_2;
layout(location = 3) in uvec3 a_3;
layout(location = 4) in uvec3 a_4;
layout(location = 5) in uvec3 a_5;
layout(location = 6) in uvec3 a_6;
layout(location = 7) in uvec3 a_7;
#endif

// The first quad to draw, and the end; the address of a swarm's palette and its length, or that of passing marks.
uniform uvec4 u_counts;

#ifdef STYLED
centroid out vec4 v_tint;
centroid out vec4 v_flash;
#endif

#ifndef MARKS
uvec3 record(int which) {
    bool is_odd = (which & 1) != 0;
    uvec3 low = (which & 2) != 0 ? (is_odd ? a_3 : a_2) : (is_odd ? a_1 : a_0);
    uvec3 high = (which & 2) != 0 ? (is_odd ? a_7 : a_6) : (is_odd ? a_5 : a_4);
    return which < 4 ? low : high;
}
#endif

// The instances may reach past the quads to draw.
bool is_drawn(int per_instance) {
    uint quad = uint(gl_InstanceID * per_instance + (gl_VertexID >> 2));
    return u_counts.x <= quad && quad < u_counts.y;
}

vec4 unpack_color(uint bytes) {
    return vec4(bytes & 255u, (bytes >> 8) & 255u, (bytes >> 16) & 255u, bytes >> 24) / 255.0;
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

// Places a corner that has gone through `linear`. An anchor may lie between texels, as in the middle
// of an odd width, so the corner snaps too. But only at whole scales and quarter turns would all four
// corners snap by the same amount.
void place_corner(vec2 point, mat2 linear) {
    bool is_whole = linear[0] == round(linear[0]) && linear[1] == round(linear[1]);
    place(is_whole ? snap_to_texel(point) : point);
}

#endif

#if defined(SPRITES) && !defined(STYLED)

void main() {
    uvec3 sprite = is_drawn(8) ? record(gl_VertexID >> 2) : uvec3(0);
    place(snap_to_texel(locate(uintBitsToFloat(sprite.xy), fetch_corner(int(sprite.z), mat2(1.0), 0.0))));
}

#elif defined(SPRITES)

const uint HAS_STYLE = 0x80000000u;
const uint CASTS_SHADOW = 0x40000000u;
const uint HAS_EXTRAS = 0x20000000u;

#ifdef EXTRAS
out vec4 v_outline;
flat out vec2 v_value_and_palette;
#endif

void main() {
    uvec3 sprite = is_drawn(8) ? record(gl_VertexID >> 2) : uvec3(0);
#ifdef MASK
    sprite = (sprite.z & CASTS_SHADOW) != 0u ? sprite : uvec3(0);
#endif
    vec2 position = uintBitsToFloat(sprite.xy);
    uint address = sprite.z & (HAS_EXTRAS - 1u);
    vec4 scale_and_offset = vec4(1.0, 1.0, 0.0, 0.0);
    uvec4 rest = uvec4(0u, sprite.z, 0xFFFFFFFFu, 0u);
    if (sprite.z >= HAS_STYLE) {
        scale_and_offset = uintBitsToFloat(fetch_style(address));
        rest = fetch_style(address + 1u);
    }
    mat2 turn = rotation(uintBitsToFloat(rest.x));
    mat2 linear = mat2(turn[0] * scale_and_offset.x, turn[1] * scale_and_offset.y);
    vec2 shift = turn * scale_and_offset.zw;
#ifdef MASK
    if (sprite.z >= HAS_STYLE) {
        vec3 feet_and_lift = uintBitsToFloat(fetch_style(address + 2u).xyz);
        vec2 feet = feet_and_lift.xy;
        position.y += feet_and_lift.z;
        vec2 fall = fall_from(position + feet);
        mat2 shear = mat2(vec2(1.0, 0.0), -fall);
        linear = shear * linear;
        shift = shear * shift + vec2(fall.x, 1.0 + fall.y) * feet.y;
    }
#endif
    float border = 0.0;
#ifdef EXTRAS
    uvec4 extras = (sprite.z & HAS_EXTRAS) != 0u ? fetch_style(address + 3u) : uvec4(0u);
    v_value_and_palette = vec2(uintBitsToFloat(extras.x), extras.y);
    v_outline = unpack_color(extras.z);
    border = v_outline.a;
#endif
    vec2 corner = fetch_corner(int(rest.y), linear, border);
#if defined(MASK) && !defined(SMOOTH)
    v_texel.xy += SHADOW_LEAN;
#endif
    place_corner(locate(position, linear * corner + shift), linear);
    v_tint = unpack_color(rest.z);
    v_flash = unpack_color(rest.w);
}

#elif defined(PARTICLES)

uniform vec4 u_swarm; // The mesh's origin, as the records count; the pixels to snap to, or 0.

vec2 whole_pixels(vec2 pixels) {
    return u_swarm.z > 0.0 ? floor(pixels / max(u_swarm.z, 1.0) + 0.5) * u_swarm.z : pixels;
}

void main() {
    int which = gl_VertexID >> 2;
#ifdef STYLED
    bool is_used = is_drawn(4);
    uvec3 particle = is_used ? record(2 * which) : uvec3(0);
    uvec3 style = is_used ? record(2 * which + 1) : uvec3(0);
    mat2 linear = rotation(uintBitsToFloat(style.z) * 0.636619772) * uintBitsToFloat(style.y);
    vec4 color = unpack_color(style.x);
    v_tint = vec4(color.rgb * color.a, color.a);
    v_flash = vec4(0.0);
#else
    bool is_used = is_drawn(8);
    uvec3 particle = is_used ? record(which) : uvec3(0);
    mat2 linear = mat2(1.0);
#endif
    // The palette ends with a style that draws nothing.
    uint address = u_counts.z + 2u * (is_used ? min(particle.z, u_counts.w) : u_counts.w);
    vec2 shift = whole_pixels(linear * uintBitsToFloat(fetch_style(address).zw) * u_scale);
    vec2 corner = linear * fetch_corner(int(fetch_style(address + 1u).y), linear, 0.0) * u_scale;
    vec2 position = whole_pixels(to_pixels(uintBitsToFloat(particle.xy) - u_swarm.xy));
    place_corner(snap_to_texel(position) + (corner + shift), linear);
}

#endif
