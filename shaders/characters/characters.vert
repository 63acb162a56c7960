// Places characters and their shadows.

#ifndef STYLED

void main() {
    uvec3 sprite = is_drawn(8) ? record(gl_VertexID >> 2) : uvec3(0);
    place(locate_whole(uintBitsToFloat(sprite.xy), fetch_corner(int(sprite.z), mat2(1.0), 0.0)));
}

#else

// The flags of a `SpriteRef`.
const uint HAS_PARAMS = 0x80000000u;
const uint CASTS_SHADOW = 0x40000000u;
const uint HAS_EFFECTS = 0x20000000u;

#ifdef EFFECTS
out vec4 v_outline;
flat out vec2 v_value_and_palette;
#endif

void main() {
    uvec3 sprite = is_drawn(8) ? record(gl_VertexID >> 2) : uvec3(0);
    if (USES(SILHOUETTE) && (sprite.z & CASTS_SHADOW) == 0u) {
        sprite = uvec3(0);
    }
    vec2 position = uintBitsToFloat(sprite.xy);
    uint address = sprite.z & (HAS_EFFECTS - 1u);
    vec4 scale_and_offset = vec4(1.0, 1.0, 0.0, 0.0);
    uvec4 rest = uvec4(0u, sprite.z, 0xFFFFFFFFu, 0u); // The turn, the template, the tint and the flash.
    if (sprite.z >= HAS_PARAMS) {
        scale_and_offset = uintBitsToFloat(fetch_data(address));
        rest = fetch_data(address + 1u);
    }
    mat2 turn = rotation(uintBitsToFloat(rest.x));
    mat2 linear = mat2(turn[0] * scale_and_offset.x, turn[1] * scale_and_offset.y);
    vec2 shift = turn * scale_and_offset.zw;
    if (USES(SILHOUETTE) && sprite.z >= HAS_PARAMS) {
        vec3 feet_and_lift = uintBitsToFloat(fetch_data(address + 2u).xyz);
        vec2 feet = feet_and_lift.xy;
        position.y += feet_and_lift.z;
        vec2 fall = fall_from(position + feet);
        mat2 shear = mat2(vec2(1.0, 0.0), -fall);
        linear = shear * linear;
        shift = shear * shift + vec2(fall.x, 1.0 + fall.y) * feet.y;
    }
    float border = 0.0;
#ifdef EFFECTS
    uvec4 effects = USES(EFFECTS) && (sprite.z & HAS_EFFECTS) != 0u ? fetch_data(address + 3u) : uvec4(0u);
    v_value_and_palette = vec2(uintBitsToFloat(effects.x), effects.y);
    v_outline = unpack_color(effects.z);
    border = v_outline.a;
#endif
    vec2 corner = fetch_corner(int(rest.y), linear, border);
#ifndef SMOOTH
    if (USES(SILHOUETTE)) {
        v_uv.xy += SHADOW_BIAS;
    }
#endif
    corner = linear * corner + shift;
    place(is_whole(linear) ? locate_whole(position, corner) : locate(position, corner));
    v_tint = unpack_color(rest.z);
    v_flash = unpack_color(rest.w);
}

#endif
