// Colours a distant grid from a mipmapped texture of its cells' mean colours.

uniform sampler2D u_image;

in vec2 v_point;

vec4 layer_color() {
    vec2 texel = window_texel(v_point * u_cells_per_pixel + vec2(-0.5, 0.5), u_cell_window) + 0.5;
    return finish(textureLod(u_image, texel * u_texel_size, u_mip_level), 0.0, 0.0);
}

#ifdef NORMALS
vec2 layer_normal() { return vec2(0.0); }
#endif
