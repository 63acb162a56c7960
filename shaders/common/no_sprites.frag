// Follows the files of any program that has a game's shader. Where a kind of layer has no pictures to show that
// shader, each fragment is the middle of a sprite of its own colour.

#ifndef HAS_SPRITES

Sprite own_sprite() {
    return Sprite(vec4(0.0, 0.0, 1.0, 1.0), 0.0, vec2(0.5), vec2(0.0), vec4(0.0));
}

vec4 sprite_paint(vec2 texel) { return unshaded_color; }

#endif
