/// What a renderer's context allows, and what its owner does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub largest_texture: u32,
    pub most_pages: u32,
    /// Whether it can draw into half floats, and blend them.
    pub has_float_targets: bool,
    /// In bytes.
    pub budget: u64,
    /// An allocation has failed, so none should be larger than it must.
    pub is_memory_short: bool,
}

impl Limits {
    pub const DEFAULT_BUDGET: u64 = 256 << 20;

    /// Those of every OpenGL.
    #[cfg(test)]
    pub const LEAST: Self = Self {
        largest_texture: 2048,
        most_pages: 256,
        has_float_targets: false,
        budget: Self::DEFAULT_BUDGET,
        is_memory_short: false,
    };
}
