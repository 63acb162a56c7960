//! What an artist marks in an animation, as Aseprite files and packed sheets both have it.

/// A run of frames.
pub(crate) struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// 0 is for ever.
    pub passes: usize,
}

pub(crate) struct SliceTrack {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

/// A slice, from one frame on. The centre and the pivot count from its corner.
pub(crate) struct SliceKey {
    pub frame: usize,
    /// Left, top, width and height.
    pub bounds: [i64; 4],
    pub center: Option<[i64; 4]>,
    pub pivot: Option<[i64; 2]>,
}
