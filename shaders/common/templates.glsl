// Reads the table of templates. See `Corner` in src/gpu/template.rs.

uniform highp usampler2D u_templates;

uvec4 template_corner(int id, int which) {
    int at = id * 4 + which;
    return texelFetch(u_templates, ivec2(at & 1023, at >> 10), 0);
}

vec2 texel_of(uvec4 corner) {
    return vec2(corner.z & 0xFFFFu, corner.z >> 16);
}

float page_of(uvec4 corner) { return float(corner.w & 0xFFFu); }
float columns_of(uvec4 corner) { return float((corner.w >> 12) & 63u); }
float note_of(int id, int which) { return float(template_corner(id, which).w >> 18); }

vec2 corner_position(int id, int which) {
    return uintBitsToFloat(template_corner(id, which).xy);
}

// The values of `MapKind`.
const int NORMAL_MAP = 0;
const int EMISSION_MAP = 1;

// From a template's picture to one of its maps: texels across and down, and the page, which is -1 if there is no
// such map. See `MapPlace`.
vec3 to_map(int id, int kind) {
    uvec4 place = template_corner(int(note_of(id, 0)) | int(note_of(id, 1)) << 14, kind);
    return vec3(uintBitsToFloat(place.xy), float(place.z) - 1.0);
}
