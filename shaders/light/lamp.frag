// Adds the light of one lamp, or of the sun, to the light map. A lamp's points are in radii from it.
// `Lamp::light_at` does the same for a lamp on the CPU.

in vec2 v_point;
in vec4 v_color_and_falloff;
out vec4 o_color;

#ifdef CONE
in vec4 v_cone;
#endif

#ifdef PICTURE
in vec4 v_texel;
in vec4 v_picture;
#endif

#ifdef RELIEF

uniform sampler2D u_lookup; // The normal at each pixel, and its share of the way to the furthest foot.
in float v_flatness;

// What is interpolated across the quad, as it is so many texels away.
vec2 moved_by(vec2 value, vec2 texels) {
    return value + dFdx(value) * texels.x + dFdy(value) * texels.y;
}

// How much light a surface at a point takes, to 1 for one that faces the viewer.
float relief(vec2 normal, vec2 point) {
    vec2 tilt = normal * 255.0 - 128.0;
    // Artists and rounding both leave what is flat a level out.
    tilt = sign(tilt) * max(abs(tilt) - 1.0, 0.0) / 126.0;
    float flat_part = sqrt(max(1.0 - dot(tilt, tilt), 0.0));
    vec2 towards = tilt.x * normalize(dFdx(v_point)) + tilt.y * normalize(dFdy(v_point));
    // For the sun, what the surface takes beyond what flat ground does is added. Their ratio would have no bound at sunset.
    float by_sun = 1.0 + (flat_part - 1.0) * v_flatness - dot(tilt, v_cone.xy);
    return clamp(USES(SUN) ? by_sun : flat_part - dot(towards, point) * v_flatness, 0.0, 4.0);
}

#endif

void main() {
    vec2 point = v_point;
#ifdef RELIEF
    vec3 surface = USES(RELIEF) ? texelFetch(u_lookup, ivec2(gl_FragCoord.xy), 0).xyz : vec3(0.0);
    vec2 to_foot = u_fall * surface.z;
    point = moved_by(point, to_foot);
#endif
    float span = max(length(point), 1e-9), falloff = v_color_and_falloff.w;
    float share = max(1.0 - span, 0.0) * (1.0 - span);
#ifdef ANY_FALLOFF
    if (USES(ANY_FALLOFF)) {
        share = span < 1.0 ? pow(max(1.0 - span, 1e-9), falloff) : 0.0;
    }
#endif
#ifdef SUN
    share = USES(SUN) ? 1.0 : share;
#endif
    vec3 color = v_color_and_falloff.rgb;
#ifdef PICTURE
    if (USES(PICTURE)) {
        vec2 exact = moved_by(v_texel.xy, to_foot), texel = clamp(exact, v_picture.xy, v_picture.zw);
        // With some slack, or rounding would decide about a pixel that is on the picture's edge.
        share = (falloff > 1e-6 ? share : 1.0) * float(distance(texel, exact) < 0.003);
        color *= atlas_at(vec3(texel / PAGE, round(v_texel.z)), round(v_texel.w)).rgb;
    }
#endif
#ifdef CONE
    if (USES(CONE)) {
        share *= smoothstep(v_cone.z, v_cone.w, dot(point, v_cone.xy) / span);
    }
#endif
#ifdef RELIEF
    if (USES(RELIEF)) {
        share *= relief(surface.xy, point);
    }
#endif
#ifdef SHADOWS
    if (USES(SHADOWS) && USES(SUN)) {
        share *= sun_visibility(point, v_cone.z);
    } else if (USES(SHADOWS) && share > 0.0) {
        share *= lamp_visibility(point * v_shadows.w);
    }
#endif
    color *= share;
#ifdef FIXED_LIGHT_RANGE
    // The map holds fixed-point numbers, which are so coarse that they need dithering. Some drivers round
    // to the nearest level and others down. A quarter over one suits both.
    color = (floor(color * (1023.0 / FIXED_LIGHT_RANGE) + dither(gl_FragCoord.yx, span) + 0.5) + 0.25) / 1023.0;
#endif
    o_color = vec4(color, 0.0);
}
