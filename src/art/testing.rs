//! Art for unit tests.

use super::Image;

/// An opaque white image.
pub(crate) fn plain_image(size: [u32; 2]) -> Image {
    Image::from_rgba(size, vec![255; (size[0] * size[1] * 4) as usize]).unwrap()
}
