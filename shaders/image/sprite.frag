// Shows an image to a game's shader. See common/custom.frag.

#ifdef CUSTOM

#define HAS_SPRITES

Sprite own_sprite() {
#ifdef SMOOTH
    vec2 texel = v_uv * u_texture_size, footprint = v_footprint * (1.0 - u_goes_on);
#else
    vec2 texel = unmoved(v_uv) * u_texture_size, footprint = vec2(0.0);
#endif
    // Over a texture that repeats, the frame is the copy that the fragment is in.
    vec2 corner = u_image_corner + floor((texel - u_image_corner) / u_image_size) * u_image_size * u_goes_on;
    return Sprite(vec4(corner, corner + u_image_size), 0.0, texel, footprint, vec4(0.0));
}

vec4 sprite_paint(vec2 texel) {
#ifdef SMOOTH
    return area_mean(texel, v_footprint, shaded_sprite.frame + vec4(-u_goes_on, u_goes_on) * 1e9);
#elif defined(PAINTED)
    return image_mean(u_image, texel * v_size_and_kernel.xy / u_texture_size);
#else
    return textureLod(u_image, texel / u_texture_size, 0.0);
#endif
}

#endif
