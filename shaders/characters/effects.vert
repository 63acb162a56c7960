// Hands a character's `Effects` to the fragment shader. See src/layer/characters/look.rs.

#ifdef EFFECTS

// As in src/layer/characters/extras.rs.
const float OUTLINE_STEPS = 256.0;

// These are explained in sprite.frag and effects.frag.
flat out vec4 v_effects;
out vec4 v_outline;
flat out ivec2 v_field;
flat out vec2 v_field_ramp;

#ifdef CUSTOM
flat out vec4 v_params;
#endif

// Sets up an outline that is read from the distance field at an address. See src/layer/characters/distance_field.rs.
void pass_field(uint address, float width, float border) {
    uvec4 header = fetch_layer_data(address);
    int row = int(header.x), range = int(header.y);
    v_field = ivec2(16 * int(address + 1u) + (range - int(border)) * (row + 1), row);
    v_outline.a = uintBitsToFloat(header.w);
    // Distances are between texels' centres. A crisp outline takes in a little more than its width, which rounds off
    // the single texels that would stick out of a circle on each axis.
    vec2 by_distance = header.z != 0u ? vec2(width + 1.0, 1.0) : vec2(width + 0.4, 1.0) * 1e4;
    v_field_ramp = by_distance * vec2(1.0, float(range) / 255.0);
}

// `address` counts only if it `has_effects`. Returns how many texels its quad must grow all round.
float pass_effects(bool has_effects, uint address) {
    uvec4 effects = has_effects ? fetch_layer_data(address) : uvec4(0u);
#ifdef CUSTOM
    v_params = uintBitsToFloat(has_effects ? fetch_layer_data(address + 1u) : uvec4(0u));
#endif
    float width = float(effects.y >> 16) / OUTLINE_STEPS, border = ceil(width);
    bool is_additive = USES(ADDS) && (effects.y & 0xFF00u) != 0u;
    v_effects = vec4(uintBitsToFloat(effects.x), effects.y & 0xFFu, border, is_additive);
    v_outline = vec4(unpack_color(effects.z).rgb, min(width, 1.0));
    v_field = ivec2(0);
    v_field_ramp = vec2(0.0);
    if (effects.w != 0u) {
        pass_field(effects.w, width, border);
    }
    return border;
}

#endif
