// Hands a character's `Effects` to the fragment shader. See src/layer/characters/look.rs.

#ifdef EFFECTS

// As in src/layer/characters/extras.rs.
const float OUTLINE_STEPS = 256.0;

// These are explained in sprite.frag and effects.frag.
flat out vec4 v_effects;
flat out uvec4 v_outline;

#ifdef CUSTOM
flat out vec4 v_params;
#endif

// Makes `outline` one that is read from the distance field at an address, and returns the bytes to a row of that. See
// src/layer/characters/distance_field.rs.
int use_field(uint address, float width, float border, inout uvec4 outline) {
    uvec4 header = fetch_layer_data(address);
    int row = int(header.x), range = int(header.y);
    outline.x = (outline.x & 0xFFFFFFu) | uint(uintBitsToFloat(header.w) * 255.0 + 0.5) << 24;
    outline.y = uint(16 * int(address + 1u) + (range - int(border)) * (row + 1));
    // Distances are between texels' centres. A crisp outline takes in a little more than its width, which rounds off
    // the single texels that would stick out of a circle on each axis.
    vec2 by_distance = header.z != 0u ? vec2(width + 1.0, 1.0) : vec2(width + 0.4, 1.0) * 1e4;
    outline.zw = floatBitsToUint(by_distance * vec2(1.0, float(range) / 255.0));
    return row;
}

// `address` counts only if it `has_effects`. Returns how many texels its quad must grow all round.
float pass_effects(bool has_effects, uint address) {
    uvec4 effects = has_effects ? fetch_layer_data(address) : uvec4(0u);
#ifdef CUSTOM
    v_params = uintBitsToFloat(has_effects ? fetch_layer_data(address + 1u) : uvec4(0u));
#endif
    float width = float(effects.y >> 16) / OUTLINE_STEPS, border = ceil(width);
    bool is_additive = USES(ADDS) && (effects.y & 0xFF00u) != 0u;
    uvec4 outline = uvec4((effects.z & 0xFFFFFFu) | uint(min(width, 1.0) * 255.0 + 0.5) << 24, 0u, 0u, 0u);
    int row = 0;
    if (effects.w != 0u) {
        row = use_field(effects.w, width, border, outline);
    }
    v_effects = vec4(uintBitsToFloat(effects.x), effects.y & 0xFFu, border, 2 * row + int(is_additive));
    v_outline = outline;
    return border;
}

#endif
