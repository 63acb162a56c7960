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

// The texels of `Places`, of which the first two are the values of `MapKind`.
const int NORMAL_MAP = 0;
const int EMISSION_MAP = 1;
const int OWN_ART = 2;
const int WHOLE_PICTURE = 3;

uvec4 place_of(int id, int which) {
    return template_corner(int(note_of(id, 0)) | int(note_of(id, 1)) << 14, which);
}

// From a template's picture to one of its maps: texels across and down, and the page, which is -1 if there is no
// such map.
vec3 to_map(int id, int kind) {
    uvec4 place = place_of(id, kind);
    return vec3(uintBitsToFloat(place.xy), float(place.w >> 18) - 1.0);
}

#ifdef PAINTED

// The mip levels of a template's `OWN_ART`, or of one of its maps.
MipChain mip_chain(int id, int kind) {
    uvec4 whole = place_of(id, WHOLE_PICTURE), sheet = place_of(id, kind);
    vec3 to = to_map(id, kind);
    return MipChain(
        uintBitsToFloat(whole.xy),
        vec4(texel_of(whole) + to.xy, to.z, columns_of(whole)),
        vec4(texel_of(sheet), to.z < 0.0 ? -1.0 : page_of(sheet), columns_of(sheet)));
}

#endif
