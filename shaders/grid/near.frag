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
vec4 tile_color() { return quad_mean(reads_emission); }
vec4 with_edges(vec4 color) { return u_edge_pixels > 0.0 ? joined(color, quad_coverage()) : color; }
#else
vec4 tile_color() { return quad_color(); }
vec4 with_edges(vec4 color) { return color; }
#endif

vec4 layer_color() {
#ifdef UPRIGHT
    rise = v_rise - u_front.slope * (clamp(abs(v_from_middle), u_front.level_reach, u_front.reach) - u_front.level_reach);
    rise = min(rise, v_top_rise);
#endif
    vec4 color = tile_color();
#ifdef EMISSION
    if (uses_emission()) {
        reads_emission = true;
        color = with_emission(color, tile_color());
    }
#endif
#ifdef FLAT_COLORS
    color = tinted(color, v_color);
#endif
#ifdef SMOOTH_COLORS
    if (USES(SMOOTH_COLORS)) {
        color = tinted(color, blended_color(round(v_step_and_point.xy), unmoved(v_step_and_point.zw)));
    }
#endif
    return with_edges(finish(color, round(v_lift), 0.0));
}
