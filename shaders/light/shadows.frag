// How much of a lamp, or of the sun, reaches a point past the walls. src/lighting/rays.rs does the same on the CPU.
//
// Light is stopped where it leaves a wall, and fades inside one. A lamp's points are in world pixels from it. A face is
// its two ends, with the wall on its right. See src/lighting/face_table.rs for the table.

#ifdef SHADOWS

uniform highp usampler2D u_layer_data;
// The table's address. Then a lamp's sectors, size and radius, or the sun's columns, rows and length of shadow.
flat in vec4 v_shadows;

// How many faces along the outline, each way, are tried for the one that is nearest to a point.
const int FACES_ALONG = 24;

uvec4 table_texel(uint address) {
    return texelFetch(u_layer_data, ivec2(address & 1023u, address >> 10), 0);
}

uint table_word(uint index) {
    return table_texel(uint(v_shadows.x) + (index >> 2))[index & 3u];
}

vec4 face_named(uint name) {
    return uintBitsToFloat(table_texel(uint(v_shadows.x) - name));
}

float perp(vec2 one, vec2 other) {
    return one.x * other.y - one.y * other.x;
}

float distance_to(vec4 face, vec2 point) {
    vec2 along = face.zw - face.xy;
    float share = dot(point - face.xy, along) / max(dot(along, along), 1e-30);
    return distance(face.xy + along * clamp(share, 0.0, 1.0), point);
}

// What is left of the light that has come in by a face. Its depth counts from the nearest of the faces that run on from
// that one while they are turned to the lamp. So a curved wall is lit evenly, and the next room's floor is not.
float left_in_wall(uint name, vec2 point) {
    vec4 entry = face_named(name);
    float depth = distance_to(entry, point);
    for (int way = -1; way <= 1; way += 2) {
        vec4 face = entry;
        for (int count = 1; count <= FACES_ALONG && depth > u_wall_depth / 2.0; count++) {
            vec4 next = face_named(uint(int(name) - way * count));
            bool meets = way > 0 ? next.xy == face.zw : next.zw == face.xy;
            float away = distance_to(next, point);
            if (!meets || perp(next.xy, next.zw - next.xy) >= 0.0 || away > depth + u_wall_depth) {
                break;
            }
            depth = min(depth, away);
            face = next;
        }
    }
    return 1.0 - smoothstep(u_wall_depth / 2.0, u_wall_depth, depth);
}

// Where the end of a face lies across the flame, from 0 to 64, as seen from the origin. The flame is `span` up the y
// axis. Only what is between the two can hide it, so the face is cut to that first.
float across_flame(vec2 end, vec2 other, float span, float size) {
    float y = clamp(end.y, 0.0, span), rise = other.y - end.y;
    float x = end.x + (other.x - end.x) * (y - end.y) / (rise != 0.0 ? rise : 1.0);
    return 32.0 + 32.0 * clamp(x * span / max(y * size, 1e-30), -1.0, 1.0);
}

// A bit for each of the flame's 64 rays that is before a place across it.
uvec2 rays_before(float place) {
    uvec2 count = uvec2(clamp(floor(place + 0.5) - vec2(0.0, 32.0), 0.0, 32.0));
    // A shift by all 32 bits is undefined, so it is done in two halves.
    return ~(uvec2(0xFFFFFFFFu) << (count >> 1u) << (count - (count >> 1u)));
}

float count_rays(uvec2 bits) {
    bits -= (bits >> 1u) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2u) & 0x33333333u);
    bits = ((bits + (bits >> 4u)) & 0x0F0F0F0Fu) * 0x01010101u >> 24u;
    return float(bits.x + bits.y);
}

// The share of the flame's rays that reach a point. Faces that meet hide rays that meet, so nothing gets between them,
// and a ray that several walls hide counts once. A flame of no size has all its rays alike.
float lamp_visibility(vec2 point) {
    float sectors = v_shadows.y, size = v_shadows.z, span = max(length(point), 1e-9);
    float rise = point.y / max(abs(point.x) + abs(point.y), 1e-20);
    float bearing = point.x >= 0.0 ? 1.0 + rise : 3.0 - rise;
    uint sector = uint(min(bearing / 4.0 * sectors, sectors - 1.0));
    vec2 ahead = -point / span;
    mat2 facing = mat2(-ahead.y, ahead.x, ahead.x, ahead.y);
    float furthest = max(abs(point.x), abs(point.y)) + size;

    const uvec2 ALL = uvec2(0xFFFFFFFFu);
    uvec2 hidden = uvec2(0u), entered = uvec2(0u);
    vec2 hidden_ends = vec2(64.0, 0.0);
    float to_entry = 1e30;
    uint entry = 0u, end = table_word(sector + 1u);
    for (uint at = table_word(sector); at < end && hidden != ALL; at++) {
        uint name = table_word(at);
        vec4 face = face_named(name);
        vec2 gap = max(min(face.xy, face.zw), -max(face.xy, face.zw));
        if (max(gap.x, gap.y) > furthest) {
            break;
        }
        vec2 from = face.xy - point, to = face.zw - point;
        bool is_behind_face = perp(from, to - from) >= 0.0;
        from = facing * from;
        to = facing * to;
        vec2 ends = vec2(across_flame(from, to, span, size), across_flame(to, from, span, size));
        ends = size > 0.0 ? ends : 64.0 * step(32.0, ends);
        ends = vec2(min(ends.x, ends.y), max(ends.x, ends.y));
        if (ends.x < ends.y && max(from.y, to.y) > 0.0 && min(from.y, to.y) < span) {
            uvec2 rays = rays_before(ends.y) & ~rays_before(ends.x);
            if (is_behind_face) {
                // Light that gets here has come in by the face that is nearest along its ray. Any further one is a post's.
                vec2 ray = vec2(((ends.x + ends.y) / 64.0 - 1.0) * size, span);
                float away = abs(perp(from, to - from)) / max(abs(perp(ray, to - from)), 1e-20);
                entry = away < to_entry ? name : entry;
                to_entry = min(to_entry, away);
                entered |= rays;
            } else {
                hidden |= rays;
                hidden_ends = vec2(min(hidden_ends.x, ends.x), max(hidden_ends.y, ends.y));
            }
        }
    }
    // What was rounded off the outermost ends is put back, so that a wide penumbra shows no steps.
    vec2 rounded_off = hidden_ends - floor(hidden_ends + 0.5);
    float share = hidden == ALL ? 0.0 : clamp(1.0 - (count_rays(hidden) + rounded_off.y - rounded_off.x) / 64.0, 0.0, 1.0);
    return entered == ALL && share > 0.0 ? share * left_in_wall(entry, point) : share;
}

// The point is in the table's boxes, and the light travels down their columns. It is in shadow if the last face that the
// light has crossed is one that it left a wall by, and is near enough.
float sun_visibility(vec2 point, float rim) {
    uvec2 box = uvec2(clamp(point, vec2(0.0), v_shadows.yz - 1.0));
    uint bin = box.x * uint(v_shadows.z) + box.y, end = table_word(bin + 1u);
    float last_crossing = point.y - v_shadows.w;
    bool is_shadowed = false;
    for (uint at = table_word(bin); at < end; at++) {
        vec4 face = face_named(table_word(at));
        if (max(face.y, face.w) < last_crossing - 1e-3) {
            break;
        }
        if ((face.x <= point.x) != (face.z <= point.x)) {
            float crossing = face.y + (face.w - face.y) * (point.x - face.x) / (face.z - face.x);
            bool leaves_wall = face.x > face.z;
            if (last_crossing < crossing && crossing <= point.y - (leaves_wall ? 0.0 : rim)) {
                last_crossing = crossing;
                is_shadowed = leaves_wall;
            }
        }
    }
    return is_shadowed ? 0.0 : 1.0;
}

#endif
