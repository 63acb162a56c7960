use std::panic::UnwindSafe;
use std::sync::{Arc, Mutex, OnceLock};

use nalgebra_glm::UVec2;

use super::Image;
use crate::base::Result;

type Decoder = Box<dyn FnOnce() -> Result<Image> + Send + UnwindSafe>;

/// An image of known size, whose decoding may be put off until its pixels are first needed.
#[derive(Clone)]
pub(crate) enum LazyImage {
    Ready(Image),
    #[cfg_attr(not(feature = "loading"), expect(dead_code))]
    Deferred(UVec2, Arc<Deferred>),
}

pub(crate) struct Deferred {
    /// The decoder, which owns the file's bytes. It is taken when it runs, which frees those bytes.
    decode: Mutex<Option<Decoder>>,
    decoded: OnceLock<Result<Image>>,
    /// A hash of everything that the pixels are decoded from, if that is known.
    #[cfg_attr(not(feature = "loading"), expect(dead_code))]
    fingerprint: Option<u64>,
}

impl LazyImage {
    /// Creates an image that is decoded on first use. If `decode` succeeds, its image must have
    /// this `size`. Images with equal fingerprints must have equal pixels, so that a reload need
    /// decode neither.
    #[cfg(feature = "loading")]
    pub fn deferred(
        size: UVec2,
        fingerprint: Option<u64>,
        decode: impl FnOnce() -> Result<Image> + Send + UnwindSafe + 'static,
    ) -> Self {
        let decode: Decoder = Box::new(decode);
        let decode = Mutex::new(Some(decode));
        Self::Deferred(size, Arc::new(Deferred { decode, decoded: OnceLock::new(), fingerprint }))
    }

    /// Whether the two are known to have the same pixels, without decoding either.
    #[cfg(feature = "loading")]
    pub fn is_known_to_equal(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ready(own), Self::Ready(other)) => {
                own.identity().number() == other.identity().number()
            }
            (Self::Deferred(_, own), Self::Deferred(_, other)) => {
                Arc::ptr_eq(own, other)
                    || (own.fingerprint.is_some() && own.fingerprint == other.fingerprint)
            }
            _ => false,
        }
    }

    /// Whether a clone exists of this lazy image, or of the image that it was decoded to.
    #[cfg(feature = "loading")]
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Ready(image) => image.is_shared(),
            Self::Deferred(_, lazy) => {
                Arc::strong_count(lazy) > 1
                    || lazy
                        .decoded
                        .get()
                        .is_some_and(|result| result.as_ref().is_ok_and(Image::is_shared))
            }
        }
    }

    /// Whether decoding has been tried and has failed.
    #[cfg(feature = "loading")]
    pub fn has_failed(&self) -> bool {
        matches!(self, Self::Deferred(_, lazy) if lazy.decoded.get().is_some_and(Result::is_err))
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
            Self::Deferred(_, lazy) => {
                let decode = || {
                    lazy.decode
                        .lock()
                        .ok()
                        .and_then(|mut decoder| decoder.take())
                        .expect("an image is decoded once")()
                };
                lazy.decoded.get_or_init(decode).as_ref().map_err(Clone::clone)
            }
        }
    }
}
