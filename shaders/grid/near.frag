// Colours the quad of a cell.

#ifdef FLAT_COLORS
in vec4 v_color;
#endif

#ifdef SMOOTH_COLORS
in vec4 v_step_and_point;
#endif

#ifdef RECEIVES_SHADOWS
in float v_lift;
#else
const float v_lift = 0.0;
#endif

#ifdef UPRIGHT
in float v_from_middle;
in float v_top_rise;
#endif

#ifdef PAINTED

vec4 tile_color(vec2 uv) { return quad_mean(uv, reads_emission); }

vec4 with_edges(vec4 color) {
    vec2 coverage = u_edge_pixels > 0.0 ? quad_coverage(quad_uv()) : vec2(1.0);
#ifdef TRANSLUCENT
    return joined(color, coverage);
#else
    return joined_opaque(color, coverage);
#endif
}

#else

vec4 tile_color(vec2 uv) { return quad_color(uv); }
vec4 with_edges(vec4 color) { return color; }

#endif

// What multiplies the tile at this fragment.
vec4 cell_tint = vec4(1.0);

vec4 cell_paint(vec2 uv) {
    vec4 color = tile_color(uv);
#ifdef EMISSION
    own_light = vec3(0.0);
    if (uses_emission()) {
        reads_emission = true;
        color = with_emission(color, tile_color(uv));
        reads_emission = false;
    }
#endif
#ifdef FLAT_COLORS
    color = tinted(color, cell_tint);
#endif
    return color;
}

#ifdef CUSTOM

Sprite own_sprite() {
    Sprite sprite = quad_sprite(0.0, vec4(0.0));
#ifdef PAINTED
    // Its edges are faded after the game's shader.
    sprite.footprint = vec2(0.0);
#endif
    return sprite;
}

vec4 sprite_paint(vec2 texel) { return cell_paint(atlas_uv_of(texel)); }

#endif

vec4 layer_color() {
#ifdef UPRIGHT
    rise = v_rise - u_front.slope * (clamp(abs(v_from_middle), u_front.level_reach, u_front.reach) - u_front.level_reach);
    rise = min(rise, v_top_rise);
#endif
#ifdef FLAT_COLORS
    cell_tint = v_color;
#endif
#ifdef SMOOTH_COLORS
    if (USES(SMOOTH_COLORS)) {
        cell_tint *= blended_color(round(v_step_and_point.xy), unmoved(v_step_and_point.zw));
    }
#endif
    return with_edges(finish(cell_paint(quad_uv()), round(v_lift), 0.0));
}
