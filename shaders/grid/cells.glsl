// What both stages know of a grid. Cells and their feet count from those at the vertices' origin.

// The texel of a cell, in a texture that has one for each.
vec2 window_texel(vec2 cell, CellWindow window) {
    vec2 texel = cell + window.origin;
    texel -= window.periods * floor((texel - window.wrap_start + 0.5) * window.frequencies);
    return clamp(texel, window.first, window.last);
}
