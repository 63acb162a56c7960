// Colours a distant grid from a mipmapped texture of its cells' mean colours.

uniform sampler2D u_image;

in vec2 v_point;

vec4 layer_color() {
    vec2 texel = window_texel(v_point * u_cells_per_pixel + vec2(-0.5, 0.5), u_cell_window) + 0.5;
#ifdef PAINTED
    // Cells are squares of one colour, and not samples to blend between, so the kernel is the pixel at any size.
    float scale = exp2(-u_mip_level);
    MipLevel level = MipLevel(scale / u_texel_size, vec4(0.0), min(u_cells_per_pixel / abs(u_scale) * scale, 2.0));
    return finish(texture_mean(u_image, u_mip_level, level, texel * scale, BOUNDLESS), 0.0, 0.0);
#else
    return finish(textureLod(u_image, texel * u_texel_size, u_mip_level), 0.0, 0.0);
#endif
}

#ifdef NORMALS
vec2 layer_normal() { return vec2(0.0); }
#endif
