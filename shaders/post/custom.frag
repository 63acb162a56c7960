// Runs a game's shader as an effect. If that has failed to compile, this is a copy.

#ifdef CUSTOM

// The colour at a point of the space that `mapping` takes fragments to.
vec4 color_in(mat3x2 mapping, vec2 point) {
    vec2 away = point - mapping * vec3(gl_FragCoord.xy, 1.0);
    return source_at(gl_FragCoord.xy + inverse(mat2(mapping[0], mapping[1])) * away);
}

vec4 color_at(vec2 position) { return covering_its_light(color_in(u_to_layer, position)); }
vec4 color_on_screen(vec2 screen) { return covering_its_light(color_in(u_to_picture, screen)); }

// An effect's sprite is the camera's picture.
#define HAS_SPRITES

Sprite own_sprite() {
    vec2 screen = u_to_picture * vec3(gl_FragCoord.xy, 1.0);
    return Sprite(vec4(0.0, 0.0, u_picture_size), 0.0, screen, vec2(0.0), vec4(0.0));
}

vec4 sprite_paint(vec2 texel) { return color_in(u_to_picture, texel); }

#endif

void main() {
    o_color = customize(source_at(source_point()), 0.0);
}
