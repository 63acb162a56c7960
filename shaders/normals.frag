// Draws the way that a layer faces, for lamp.frag to read. See `NormalPass` in src/frame/shading.rs.
//
// NORMAL_MAPPED: a PATCH has a normal map.

#ifdef NORMALS

uniform vec4 u_normals[2]; // The clip by columns, and the cover.

#if defined(NORMAL_MAPPED)

uniform sampler2D u_lookup;

vec4 normal_texel() {
    return textureLod(u_lookup, v_texel.xy, 0.0);
}

#elif !defined(PATCH) && !defined(FAR) && !defined(MARKS)

in vec3 v_to_normals; // Texels across and down, and the page, which is -1 if there are none.

vec4 normal_texel() {
    vec2 texel = v_texel.xy * PAGE;
#if defined(SMOOTH) || defined(EXTRAS)
    texel = clamp(texel, v_picture.xy, v_picture.zw);
#endif
    vec3 to = round(v_to_normals);
    return picture_at(vec3((texel + to.xy) / PAGE, max(to.z, 0.0)), round(v_columns)) * step(0.0, to.z);
}

#endif

#if defined(FAR) || defined(MARKS) || (defined(PATCH) && !defined(NORMAL_MAPPED))

vec2 lean() { return vec2(0.0); }

#else

// The normal's x and y, along the target's axes. How the texels lie there tells every flip and turn.
vec2 lean() {
    vec2 by_x = dFdx(v_texel.xy), by_y = dFdy(v_texel.xy), right = vec2(by_x.x, by_y.x), down = vec2(by_x.y, by_y.y);
    vec4 texel = normal_texel();
    vec3 normal = texel.rgb * 255.0 - texel.a * 128.0;
    normal /= max(length(normal), 1e-3);
    return normal.x * right / max(length(right), 1e-18) - normal.y * down / max(length(down), 1e-18);
}

#endif

vec4 facing(float alpha) {
    vec2 clipped = by_columns(u_normals[0]) * gl_FragCoord.xy + u_normals[1].xy;
    alpha *= u_normals[1].z * float(floor(clipped) == vec2(0.0));
    return vec4((lean() * 127.0 + 128.0) / 255.0, 0.0, 1.0) * alpha;
}

#endif
