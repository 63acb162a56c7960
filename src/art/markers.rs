//! Animation tags and slices, which Aseprite files and packed sheets have in common.

/// A named range of frames.
pub(crate) struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// How many times the range plays. 0 means for ever.
    pub passes: usize,
}

pub(crate) struct SliceTrack {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

/// A slice's shape from one frame onwards. The centre and the pivot are relative to the top left of
/// `bounds`.
pub(crate) struct SliceKey {
    pub frame: usize,
    /// Left, top, width and height.
    pub bounds: [i64; 4],
    pub center: Option<[i64; 4]>,
    pub pivot: Option<[i64; 2]>,
}
