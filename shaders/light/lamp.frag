// Adds one lamp's light to the light map. Points are in radii from the lamp.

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

#ifdef SHADOWS

flat in vec4 v_shadows;

// Where the end of an edge lies across the flame, from -1 to 1, as seen from the origin. The flame is
// `span` up the y axis. Only what is between the two can hide it, so the edge is cut to that first.
float across_flame(vec2 end, vec2 other, float span, float size) {
    float y = clamp(end.y, 0.0, span), rise = other.y - end.y;
    float x = end.x + (other.x - end.x) * (y - end.y) / (rise != 0.0 ? rise : 1.0);
    return clamp(x * span / max(y * size, 1e-30), -1.0, 1.0);
}

struct Hidden {
    float share;
    vec2 shown; // What is left between the parts that reach the flame's two sides.
    vec2 run;   // The latest parts, as far as they touch.
};

// Adds a part of the flame to what is hidden, so that walls that hide the same side count once.
void hide(inout Hidden hidden, vec2 part, float weight) {
    vec2 fresh = clamp(part, hidden.shown.x, hidden.shown.y), run = hidden.run;
    hidden.share += (fresh.y - fresh.x) / 2.0 * weight;
    if (weight >= 1.0 && part.x < part.y) {
        run = part.x <= run.y && run.x <= part.y ? vec2(min(run.x, part.x), max(run.y, part.y)) : part;
        vec2 past = clamp(run.yx, hidden.shown.x, hidden.shown.y);
        hidden.shown = mix(hidden.shown, past, bvec2(run.x <= hidden.shown.x, run.y >= hidden.shown.y));
        hidden.shown.x = min(hidden.shown.x, hidden.shown.y);
        hidden.run = run;
    }
}

// The share of the flame that a point sees. Edges that meet hide shares that meet, so nothing gets
// between them. See src/lighting/sectors.rs for the table.
float visibility(vec2 point, float span) {
    uint table = uint(v_shadows.x);
    float sectors = v_shadows.y, size = max(v_shadows.z, 1e-6), depth = v_shadows.w;
    float rise = point.y / max(abs(point.x) + abs(point.y), 1e-20);
    float bearing = point.x >= 0.0 ? 1.0 + rise : 3.0 - rise;
    uvec4 list = fetch_data(table + uint(min(bearing / 4.0 * sectors, sectors - 1.0)));
    vec2 ahead = -point / span;
    mat2 facing = mat2(-ahead.y, ahead.x, ahead.x, ahead.y);
    float furthest = max(abs(point.x), abs(point.y)) + size;

    // Light is stopped where it leaves a wall, and once it has gone deep into one.
    Hidden left = Hidden(0.0, vec2(-1.0, 1.0), vec2(-1.0)), entered = left;
    for (uint at = list.x; at < list.y && left.share < 0.999; at++) {
        vec4 edge = uintBitsToFloat(fetch_data(table + at));
        vec2 gap = max(min(edge.xy, edge.zw), -max(edge.xy, edge.zw));
        if (max(gap.x, gap.y) > furthest) {
            break;
        }
        vec2 from = edge.xy - point, to = edge.zw - point;
        float within = (from.x * to.y - from.y * to.x) * inversesqrt(max(dot(to - from, to - from), 1e-30));
        from = facing * from;
        to = facing * to;
        vec2 ends = vec2(across_flame(from, to, span, size), across_flame(to, from, span, size));
        vec2 part = vec2(min(ends.x, ends.y), max(ends.x, ends.y));
        float is_between = float(max(from.y, to.y) > 0.0 && min(from.y, to.y) < span);
        hide(left, part, within < 0.0 ? is_between : 0.0);
        hide(entered, part, is_between * smoothstep(depth / 2.0, depth, within));
    }
    return max(1.0 - max(v_shadows.z > 0.0 ? left.share / 0.999 : round(left.share), entered.share), 0.0);
}

#endif

#ifdef RELIEF

uniform sampler2D u_lookup; // The normal at each pixel.
in float v_flatness;

// How much light the pixel takes, to 1 for one that faces the viewer.
float relief() {
    vec2 tilt = texelFetch(u_lookup, ivec2(gl_FragCoord.xy), 0).xy * 255.0 - 128.0;
    // Artists and rounding both leave what is flat a level out.
    tilt = sign(tilt) * max(abs(tilt) - 1.0, 0.0) / 126.0;
    vec2 towards = tilt.x * normalize(dFdx(v_point)) + tilt.y * normalize(dFdy(v_point));
    return clamp(sqrt(max(1.0 - dot(tilt, tilt), 0.0)) - dot(towards, v_point) * v_flatness, 0.0, 4.0);
}

#endif

void main() {
    float span = max(length(v_point), 1e-9), falloff = v_color_and_falloff.w;
    float share = max(1.0 - span, 0.0) * (1.0 - span);
#ifdef ANY_FALLOFF
    if (USES(ANY_FALLOFF)) {
        share = span < 1.0 ? pow(max(1.0 - span, 1e-9), falloff) : 0.0;
    }
#endif
    vec3 color = v_color_and_falloff.rgb;
#ifdef PICTURE
    if (USES(PICTURE)) {
        vec2 texel = clamp(v_texel.xy, v_picture.xy, v_picture.zw);
        // With some slack, or rounding would decide about a pixel that is on the picture's edge.
        share = (falloff > 1e-6 ? share : 1.0) * float(distance(texel, v_texel.xy) < 0.003);
        color *= atlas_at(vec3(texel / PAGE, round(v_texel.z)), round(v_texel.w)).rgb;
    }
#endif
#ifdef CONE
    if (USES(CONE)) {
        share *= smoothstep(v_cone.z, v_cone.w, dot(v_point, v_cone.xy) / span);
    }
#endif
#ifdef RELIEF
    if (USES(RELIEF)) {
        share *= relief();
    }
#endif
#ifdef SHADOWS
    if (USES(SHADOWS) && share > 0.0) {
        share *= visibility(v_point, span);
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
