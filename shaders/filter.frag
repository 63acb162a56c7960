// Works on a picture that has been drawn. See `Kernel` in src/frame/pass.rs. With none defined, it copies.

uniform sampler2D u_picture;
uniform mat3x2 u_mapping; // From a fragment to the picture.
uniform vec2 u_extent;    // How much of the texture that takes.
uniform vec4 u_kernel[2];
out vec4 o_color;

vec4 picture_at(vec2 point) {
    return textureLod(u_picture, clamp(point, vec2(0.5), u_extent - 0.5) / vec2(textureSize(u_picture, 0)), 0.0);
}

float brightest(vec4 color) {
    return max(color.r, max(color.g, color.b));
}

#if defined(HALVE)

vec4 filtered(vec2 point) {
    float threshold = u_kernel[0].x;
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec4 color = picture_at(point + vec2(tap & 1, tap >> 1) - 0.5);
        sum += color * (threshold > 0.0 ? max(brightest(color) - threshold, 0.0) / (1.0 - threshold) : 1.0);
    }
    return sum / 4.0;
}

#elif defined(BLUR)

vec4 filtered(vec2 point) {
    vec2 axis = u_kernel[0].xy;
    float radius = u_kernel[0].z, total = 0.0;
    vec4 sum = vec4(0.0);
    for (float tap = -ceil(radius); tap <= ceil(radius); tap++) {
        float weight = bell(tap, radius);
        sum += weight * picture_at(point + axis * tap);
        total += weight;
    }
    return sum / total;
}

#elif defined(GLOW)

vec4 filtered(vec2 point) {
    vec4 glow = picture_at(point) * u_kernel[0].x;
    return vec4(glow.rgb, brightest(glow));
}

#elif defined(GRADE)

#ifdef TABLE

uniform sampler2D u_lookup;

// The texture unit blends along red and green, and this along blue.
vec3 look_up(vec3 color) {
    vec2 size = vec2(textureSize(u_lookup, 0));
    vec3 place = color * (size.y - 1.0);
    float square = min(floor(place.b), size.y - 2.0);
    vec2 texel = place.rg + 0.5 + vec2(square * size.y, 0.0);
    vec3 lower = textureLod(u_lookup, texel / size, 0.0).rgb;
    return mix(lower, textureLod(u_lookup, (texel + vec2(size.y, 0.0)) / size, 0.0).rgb, place.b - square);
}

#else

vec3 look_up(vec3 color) { return color; }

#endif

vec4 filtered(vec2 point) {
    const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
    vec4 painted = picture_at(point);
    vec3 color = painted.rgb / max(painted.a, 1e-5) * u_kernel[0].rgb;
    color = (color - 0.5) * u_kernel[1].x + 0.5;
    color = mix(vec3(dot(color, LUMA)), color, u_kernel[1].y);
    return vec4(look_up(clamp(color, 0.0, 1.0)) * painted.a, painted.a);
}

#else

#ifdef CUSTOM

// The colour at a point of the space that `mapping` takes fragments to.
vec4 color_in(mat3x2 mapping, vec2 point) {
    vec2 away = point - mapping * vec3(gl_FragCoord.xy, 1.0);
    return picture_at(gl_FragCoord.xy + inverse(mat2(mapping[0], mapping[1])) * away);
}

vec4 color_at(vec2 position) { return color_in(u_to_layer, position); }
vec4 color_on_screen(vec2 screen) { return color_in(u_to_picture, screen); }

#endif

vec4 filtered(vec2 point) {
    return customize(picture_at(point), 0.0);
}

#endif

void main() {
    o_color = filtered(u_mapping * vec3(gl_FragCoord.xy, 1.0));
}
