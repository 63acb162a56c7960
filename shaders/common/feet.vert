// For things that stand up from the ground, and take the light at their feet. See src/frame/light/feet.rs.

#ifdef UPRIGHT

out float v_rise;

// How far from the line of a foot its light is taken, in layer pixels: just clear of a wall that ends there. At no usual
// zoom is that on the edge between two pixels. Among normals, a rise is rounded to 8 bits.
float foot_margin() {
    return 0.57 + (USES(NORMALS) ? 0.5 / (255.0 * max(u_redraw_rise, 1e-4)) : 0.0);
}

#endif
