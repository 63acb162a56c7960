use std::fmt;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageError, ImageReader, Limits};
use nalgebra_glm::UVec2;

use super::file::{AtomicFile, read_file};
use super::{Color, Error, ErrorKind, Identity, Result};

/// Pixels in memory: 8-bit RGBA with straight alpha, top row first. Clones share the pixels.
///
/// An image is at least 1 and at most 32,768 pixels a side, and at most 2²⁷ pixels in all.
///
/// ```
/// use multiplane::{Color, Image};
///
/// let image = Image::from_rgba([2, 1], [255, 0, 0, 255, 0, 0, 255, 128])?;
/// assert_eq!(image.pixel([1, 0]), Some(Color::rgba(0, 0, 255, 128)));
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone)]
pub struct Image {
    size: UVec2,
    pixels: Arc<Pixels>,
}

struct Pixels {
    identity: Identity,
    rgba: Vec<u8>,
}

impl Image {
    const LONGEST_SIDE: u32 = 32_768;
    const MOST_PIXELS: u64 = 1 << 27;

    /// Reads an image file, as [`decode`](Self::decode) does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_file(path).map_err(|cause| Error::unreadable(path, &cause))?;
        Self::decode(&bytes).map_err(|error| error.in_file(path, None))
    }

    /// Decodes a PNG or, with the `tiled` feature, also a JPEG, GIF, BMP or WebP. The content tells which.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let reader = || -> Result<_> {
            let format = image::guess_format(bytes).map_err(undecodable)?;
            Ok(ImageReader::with_format(Cursor::new(bytes), format))
        };
        let (width, height) = reader()?.into_dimensions().map_err(undecodable)?;
        Self::check_size(UVec2::new(width, height))?;
        if is_cut_off_jpeg(bytes) {
            return Err(Error::new(ErrorKind::Malformed, "cannot decode the image: the JPEG is cut off"));
        }

        // Room for 16-bit channels and modest metadata, but not for metadata that inflates without end.
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(u64::from(width) * u64::from(height) * 8 + (64 << 20));
        let mut reader = reader()?;
        reader.limits(limits);
        let pixels = reader.decode().map_err(undecodable)?.into_rgba8();
        Self::from_rgba([pixels.width(), pixels.height()], pixels.into_raw())
    }

    /// Takes pixels, four bytes each.
    pub fn from_rgba(size: impl Into<UVec2>, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let (size, rgba) = (size.into(), rgba.into());
        Self::check_size(size)?;
        let expected = size.x as usize * size.y as usize * 4;
        if rgba.len() != expected {
            let cause = format!("{}x{} pixels take {expected} bytes, not {}", size.x, size.y, rgba.len());
            return Err(Error::new(ErrorKind::Argument, cause));
        }
        Ok(Self::new(size, rgba))
    }

    /// Makes every pixel of exactly this colour transparent.
    #[must_use]
    pub fn with_color_key(self, key: Color) -> Self {
        let mut rgba = Arc::try_unwrap(self.pixels).map_or_else(|shared| shared.rgba.clone(), |own| own.rgba);
        for pixel in rgba.as_chunks_mut().0 {
            if *pixel == key.bytes() {
                *pixel = [0; 4];
            }
        }
        Self::new(self.size, rgba)
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// All the pixels, four bytes each.
    pub fn rgba(&self) -> &[u8] {
        &self.pixels.rgba
    }

    /// One pixel, or `None` outside the image.
    pub fn pixel(&self, at: impl Into<UVec2>) -> Option<Color> {
        let at = at.into();
        let &[r, g, b, a] = (at.y < self.size.y).then(|| self.row(at.y))?.get(at.x as usize)?;
        Some(Color { r, g, b, a })
    }

    /// Writes a PNG. The file appears whole or not at all.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let unwritable = |cause: &dyn fmt::Display| {
            Error::new(ErrorKind::Io, format_args!("cannot write the file: {cause}")).in_file(path, None)
        };
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(self.rgba(), self.size.x, self.size.y, ExtendedColorType::Rgba8)
            .map_err(|cause| unwritable(&cause))?;
        let file = AtomicFile::new(path).map_err(|cause| unwritable(&cause))?;
        file.write(|out| out.write_all(&png)).map_err(|cause| unwritable(&cause))
    }

    /// Clones share it.
    pub(crate) fn identity(&self) -> &Identity {
        &self.pixels.identity
    }

    pub(crate) fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.size.x as usize;
        &self.rgba().as_chunks().0[y as usize * width..][..width]
    }

    pub(crate) fn check_size(size: UVec2) -> Result<()> {
        let (width, height) = (size.x, size.y);
        if size.min() == 0 {
            return Err(Error::new(
                ErrorKind::Argument,
                format!("an image cannot be {width}x{height} pixels"),
            ));
        }
        if size.max() > Self::LONGEST_SIDE || u64::from(width) * u64::from(height) > Self::MOST_PIXELS {
            let limit = "the limit is 32768 pixels a side and 128 M in all";
            return Err(Error::new(ErrorKind::TooLarge, format!("the image is {width}x{height}; {limit}")));
        }
        Ok(())
    }

    fn new(size: UVec2, rgba: Vec<u8>) -> Self {
        Self { size, pixels: Arc::new(Pixels { identity: Identity::default(), rgba }) }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && (Arc::ptr_eq(&self.pixels, &other.pixels) || self.rgba() == other.rgba())
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}

/// The decoder would make up the rest of such a picture, and say nothing.
fn is_cut_off_jpeg(bytes: &[u8]) -> bool {
    let Some(mut rest) = bytes.strip_prefix(b"\xFF\xD8") else { return false };
    // Skips to the first scan, past any thumbnail, which has an end marker of its own.
    while let [0xFF, ..=0xD9 | 0xDB..=0xFE, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == b"\xFF\xD9")
}

fn undecodable(cause: ImageError) -> Error {
    let kind = match cause {
        ImageError::Limits(_) => ErrorKind::TooLarge,
        _ => ErrorKind::Malformed,
    };
    Error::new(kind, format_args!("cannot decode the image: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_image_opens_the_same_whatever_its_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("really-a-png.jpg");
        let image = Image::from_rgba([2, 1], [1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
        image.save_png(&path).unwrap();
        assert_eq!(Image::open(&path).unwrap(), image);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn bad_images_name_their_cause() {
        let missing = Image::open("nowhere.png").unwrap_err();
        assert_eq!((missing.kind(), missing.file()), (ErrorKind::Io, Some(Path::new("nowhere.png"))));
        assert!(Image::decode(b"not a picture").unwrap_err().to_string().contains("cannot decode"));
        assert!(Image::from_rgba([2, 2], [0; 15]).unwrap_err().to_string().contains("16 bytes"));
        assert_eq!(Image::from_rgba([0, 2], []).unwrap_err().kind(), ErrorKind::Argument);
        assert_eq!(Image::from_rgba([40_000, 1], []).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
