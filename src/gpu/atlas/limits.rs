/// The limits that a renderer works within: those of its OpenGL context, and the game's memory
/// budget.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub largest_texture: u32,
    pub most_pages: u32,
    /// Whether the context can render to half-float targets, and blend on them.
    pub has_float_targets: bool,
    /// The memory budget for art, in bytes.
    pub budget: u64,
    /// Whether an allocation has failed. If so, textures get no spare room.
    pub is_memory_short: bool,
}

impl Limits {
    pub const DEFAULT_BUDGET: u64 = 256 << 20;

    /// The limits that every supported OpenGL context meets.
    #[cfg(test)]
    pub const LEAST: Self = Self {
        largest_texture: 2048,
        most_pages: 256,
        has_float_targets: false,
        budget: Self::DEFAULT_BUDGET,
        is_memory_short: false,
    };
}
