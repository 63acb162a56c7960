use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock};

use nalgebra_glm::UVec2;

use crate::base::{Image, Result};

type Decoder = Box<dyn FnOnce() -> Result<Image> + Send + UnwindSafe>;

/// An image whose size is known, and which may be decoded only when a tile of it is first asked
/// for.
#[derive(Clone)]
pub(crate) enum LazyImage {
    Ready(Image),
    #[cfg_attr(
        not(feature = "tiled"),
        expect(dead_code, reason = "only maps have tilesets that go unused")
    )]
    Deferred(UVec2, Arc<LazyLock<Result<Image>, Decoder>>),
}

impl LazyImage {
    /// `decode` must give an image of this size, if any.
    #[cfg(feature = "tiled")]
    pub fn deferred(
        size: UVec2,
        decode: impl FnOnce() -> Result<Image> + Send + UnwindSafe + 'static,
    ) -> Self {
        Self::Deferred(size, Arc::new(LazyLock::new(Box::new(decode))))
    }

    pub fn size(&self) -> UVec2 {
        match self {
            Self::Ready(image) => image.size(),
            Self::Deferred(size, _) => *size,
        }
    }

    pub fn get(&self) -> Result<&Image> {
        match self {
            Self::Ready(image) => Ok(image),
            Self::Deferred(_, decoded) => decoded.as_ref().as_ref().map_err(Clone::clone),
        }
    }
}
