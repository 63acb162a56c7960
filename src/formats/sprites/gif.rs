//! Takes frames from an animated GIF.

use std::io::Cursor;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageError, Limits};

use super::draft::{Draft, DraftFrame, MAX_FRAMES, USUAL_SECONDS};
use crate::art::{Image, LazyImage};
use crate::base::{Error, ErrorKind, Result};

/// The limit on the pixels of all frames together. Each frame is drawn over the one before, so none
/// can be decoded lazily.
const MAX_PIXELS: u64 = 1 << 26;

pub(super) fn read(bytes: &[u8]) -> Result<Draft> {
    let too_large = || {
        let cause = "the GIF is past the limit of 65536 frames, or of 64 M pixels in all";
        Error::new(ErrorKind::TooLarge, cause)
    };
    let blame = |cause: ImageError| match cause {
        ImageError::Limits(_) => too_large(),
        _ => Error::new(ErrorKind::Malformed, format_args!("the GIF is damaged: {cause}")),
    };
    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(blame)?;
    let (width, height) = decoder.dimensions();
    Image::check_size([width, height].into())?;
    decoder.set_limits(Limits::default()).map_err(blame)?;
    let most = (MAX_PIXELS / (u64::from(width) * u64::from(height)).max(1)) as usize;

    let mut draft = Draft::default();
    for frame in decoder.into_frames() {
        if draft.frames.len() == most.min(MAX_FRAMES) {
            return Err(too_large());
        }
        let frame = frame.map_err(blame)?;
        // Browsers take a hundredth of a second or less to mean that no time was given.
        let seconds =
            Some(Duration::from(frame.delay()).as_secs_f64()).filter(|delay| *delay > 0.015);
        let image = Image::from_rgba([width, height], frame.into_buffer().into_raw())?;
        draft
            .frames
            .push(DraftFrame::new(LazyImage::Ready(image), seconds.unwrap_or(USUAL_SECONDS)));
    }
    if draft.frames.is_empty() {
        return Err(Error::new(ErrorKind::Malformed, "the GIF has no frames"));
    }
    Ok(draft)
}
