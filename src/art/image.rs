use std::fmt;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageError, ImageFormat, ImageReader, Limits};
use nalgebra_glm::{IVec2, UVec2};

use crate::base::file::{AtomicFile, check_png_name, check_replaces_only_png, read_file};
use crate::base::{Area, Color, Error, ErrorKind, FileKind, Identity, Journal, Result, Vec2Like};

/// An image in CPU memory: 8-bit RGBA with straight (not premultiplied) alpha, top row first.
/// Clones are cheap, and share the pixels.
///
/// Each side is from 1 to 32,768 pixels long, and an image has at most 2²⁷ pixels in all.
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

#[derive(Clone)]
struct Pixels {
    identity: Identity,
    rgba: Vec<u8>,
    writes: Journal<Area>,
    /// Set if these pixels were copied on write: the original's number, and its revision at the
    /// time of the copy.
    parent: Option<(u64, u64)>,
}

impl Image {
    const MAX_SIDE: u32 = 32_768;
    const MAX_PIXELS: u64 = 1 << 27;

    /// Reads an image file, in any format that [`decode`](Self::decode) accepts.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_file(path).map_err(|cause| Error::unreadable(path, cause))?;
        Self::decode(&bytes).map_err(|error| error.in_file(path, None))
    }

    /// Decodes an image file from memory. The format is detected from the content.
    ///
    /// PNG needs no feature. The `tiled` feature adds JPEG, GIF, BMP, TGA and WebP; `sheets` adds
    /// JPEG, GIF and WebP; `ldtk` adds JPEG and GIF; and `aseprite` adds Aseprite files. An
    /// animated file gives its first frame.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        #[cfg(feature = "aseprite")]
        if FileKind::by_signature(bytes) == Some(FileKind::Aseprite) {
            return super::aseprite::Document::decode(bytes);
        }
        let size = Self::size_in_header(bytes)?;
        if is_cut_off_jpeg(bytes) {
            return Err(Error::new(
                ErrorKind::Malformed,
                "cannot decode the image: the JPEG is cut off",
            ));
        }

        // Allow for 16-bit channels and modest metadata, but not for compressed metadata that
        // inflates without end.
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(u64::from(size.product()) * 8 + (64 << 20));
        let mut reader = reader(bytes)?;
        reader.limits(limits);
        let pixels = reader.decode().map_err(undecodable)?.into_rgba8();
        Self::from_rgba([pixels.width(), pixels.height()], pixels.into_raw())
    }

    /// Creates an image from RGBA bytes with straight alpha, top row first. Fails unless there are
    /// four bytes for each pixel of `size`.
    pub fn from_rgba(size: impl Vec2Like<u32>, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let size = size.into_glm();
        let rgba = rgba.into();
        Self::check_size(size)?;
        let expected = size.x as usize * size.y as usize * 4;
        if rgba.len() != expected {
            let cause =
                format!("{}x{} pixels take {expected} bytes, not {}", size.x, size.y, rgba.len());
            return Err(Error::new(ErrorKind::Argument, cause));
        }
        Ok(Self::new(size, rgba))
    }

    /// Creates an image by calling `color_at(x, y)` for each pixel, row by row.
    ///
    /// ```
    /// use multiplane::{Color, Image};
    ///
    /// let dusk = Image::from_fn([1, 256], |_, y| Color::rgb(y as u8, 40, 120))?;
    /// let horizon = dusk.crop([0, 192], [1, 64])?;
    /// assert_eq!(horizon.pixel([0, 0]), Some(Color::rgb(192, 40, 120)));
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    pub fn from_fn(
        size: impl Vec2Like<u32>,
        mut color_at: impl FnMut(u32, u32) -> Color,
    ) -> Result<Self> {
        let size = size.into_glm();
        Self::check_size(size)?;
        let mut rgba = Vec::with_capacity(4 * size.product() as usize);
        for y in 0..size.y {
            for x in 0..size.x {
                rgba.extend(color_at(x, y).bytes());
            }
        }
        Ok(Self::new(size, rgba))
    }

    /// Copies a rectangle of the image, given its top left corner and its size in pixels. Fails if
    /// the rectangle is empty or reaches outside the image.
    pub fn crop(&self, corner: impl Vec2Like<u32>, size: impl Vec2Like<u32>) -> Result<Self> {
        let corner = corner.into_glm();
        let size = size.into_glm();
        self.check_rect(corner, size)?;
        Ok(self.part(corner, size))
    }

    /// Makes every pixel that equals `key` transparent. All four channels must match, alpha
    /// included.
    #[must_use]
    pub fn with_color_key(self, key: Color) -> Self {
        self.map_pixels(|pixel| if pixel == key.bytes() { [0; 4] } else { pixel })
    }

    /// Converts premultiplied alpha to straight alpha, by dividing each pixel's colour by its
    /// alpha. Use this on a file that was exported premultiplied.
    ///
    /// Drawing premultiplies the pixels again, and restores the file's values. The exception is a
    /// colour channel that was greater than its alpha, which is clamped to the alpha.
    #[must_use]
    pub fn unpremultiplied(self) -> Self {
        self.map_pixels(|[r, g, b, a]| {
            let alpha = u16::from(a).max(1);
            let divide =
                |channel: u8| ((u16::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8;
            [divide(r), divide(g), divide(b), a]
        })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The pixels as RGBA bytes with straight alpha, top row first.
    pub fn rgba(&self) -> &[u8] {
        &self.pixels.rgba
    }

    /// The colour at an x and y from the top left, or `None` if that is outside the image.
    pub fn pixel(&self, at: impl Vec2Like<u32>) -> Option<Color> {
        let at = at.into_glm();
        let &[r, g, b, a] = (at.y < self.size.y).then(|| self.row(at.y))?.get(at.x as usize)?;
        Some(Color { r, g, b, a })
    }

    /// Saves the image as a PNG file. The write is atomic, so a failure leaves no partial file. A
    /// file that is replaced keeps its permissions.
    ///
    /// Fails if the path has the extension of another image format, such as `.jpg`. Also fails if
    /// it would replace a file that is not a PNG, unless the path ends in `.png`.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let save = || {
            check_png_name(path)?;
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
                check_replaces_only_png(path)?;
            }
            let mut png = Vec::new();
            PngEncoder::new(&mut png)
                .write_image(self.rgba(), self.size.x, self.size.y, ExtendedColorType::Rgba8)
                .map_err(std::io::Error::other)?;
            AtomicFile::new(path)?.write(|out| out.write_all(&png))
        };
        save().map_err(|cause| Error::from_io("cannot write the file", cause).in_file(path, None))
    }

    /// Reads the size from an image file's header. Fails if the size is past the limits.
    pub(crate) fn size_in_header(bytes: &[u8]) -> Result<UVec2> {
        #[cfg(feature = "aseprite")]
        if FileKind::by_signature(bytes) == Some(FileKind::Aseprite) {
            return super::aseprite::Document::size_in_header(bytes);
        }
        let (width, height) = reader(bytes)?.into_dimensions().map_err(undecodable)?;
        let size = UVec2::new(width, height);
        Self::check_size(size).map(|()| size)
    }

    /// The identity of the pixels, which clones share.
    pub(crate) fn identity(&self) -> &Identity {
        &self.pixels.identity
    }

    /// Whether a clone of this image exists.
    #[cfg(feature = "loading")]
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.pixels) > 1
    }

    /// The areas that have been [written](Self::write).
    pub(crate) fn writes(&self) -> &Journal<Area> {
        &self.pixels.writes
    }

    /// For an image that was copied on write: the original's number, and the last revision that the
    /// two shared.
    pub(crate) fn parent(&self) -> Option<(u64, u64)> {
        self.pixels.parent
    }

    /// Copies `source` into this image at `corner`, clipped to the image, and returns the area
    /// written. Clones keep their old pixels.
    pub(crate) fn write(&mut self, corner: IVec2, source: &Self) -> Option<Area> {
        let corner = corner.cast::<i64>();
        let wanted =
            Area::from_axes(|axis| corner[axis]..corner[axis] + i64::from(source.size[axis]));
        let area = wanted.intersection(&Area::sized(UVec2::zeros(), self.size));
        if area.is_empty() {
            return None;
        }
        let before = (self.identity().number(), self.writes().revision());
        let pixels = Arc::make_mut(&mut self.pixels);
        if pixels.identity.number() != before.0 {
            pixels.parent = Some(before);
        }
        let width = area.length(0) as usize;
        for y in area.range(1) {
            let from =
                &source.row((y - corner.y) as u32)[(area.min[0] - corner.x) as usize..][..width];
            let start = (y * i64::from(self.size.x) + area.min[0]) as usize;
            pixels.rgba.as_chunks_mut().0[start..][..width].copy_from_slice(from);
        }
        pixels.writes.record(area);
        Some(area)
    }

    /// Fails if a rectangle is empty or reaches outside the image.
    pub(crate) fn check_rect(&self, corner: UVec2, size: UVec2) -> Result<()> {
        if size.min() > 0
            && Area::sized(UVec2::zeros(), self.size).encloses(&Area::sized(corner, size))
        {
            return Ok(());
        }
        let rect = format!("a rectangle of {}x{} at {}, {}", size.x, size.y, corner.x, corner.y);
        let cause =
            format!("an image of {}x{} pixels has no room for {rect}", self.size.x, self.size.y);
        Err(Error::new(
            ErrorKind::Argument,
            if size.min() == 0 { format!("{rect} is empty") } else { cause },
        ))
    }

    /// Copies a rectangle, which must be one that [`check_rect`](Self::check_rect) accepts.
    pub(crate) fn part(&self, corner: UVec2, size: UVec2) -> Self {
        if size == self.size {
            return self.clone();
        }
        let mut rgba = Vec::with_capacity(4 * size.product() as usize);
        for y in corner.y..corner.y + size.y {
            rgba.extend(self.row(y)[corner.x as usize..][..size.x as usize].as_flattened());
        }
        Self::new(size, rgba)
    }

    pub(crate) fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.size.x as usize;
        &self.rgba().as_chunks().0[y as usize * width..][..width]
    }

    pub(crate) fn check_size(size: UVec2) -> Result<()> {
        let [width, height] = size.into();
        if size.min() == 0 {
            return Err(Error::new(
                ErrorKind::Argument,
                format!("an image cannot be {width}x{height} pixels"),
            ));
        }
        if size.max() > Self::MAX_SIDE || u64::from(width) * u64::from(height) > Self::MAX_PIXELS {
            let limit = "the limit is 32768 pixels a side and 128 M in all";
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("the image is {width}x{height}; {limit}"),
            ));
        }
        Ok(())
    }

    fn map_pixels(self, change: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        let mut rgba =
            Arc::try_unwrap(self.pixels).map_or_else(|shared| shared.rgba.clone(), |own| own.rgba);
        for pixel in rgba.as_chunks_mut().0 {
            *pixel = change(*pixel);
        }
        Self::new(self.size, rgba)
    }

    fn new(size: UVec2, rgba: Vec<u8>) -> Self {
        // After more writes than this, uploading the whole image costs little more.
        let writes = Journal::new((size.product() as usize / 1024).clamp(16, 1 << 14));
        Self {
            size,
            pixels: Arc::new(Pixels { identity: Identity::default(), rgba, writes, parent: None }),
        }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && (Arc::ptr_eq(&self.pixels, &other.pixels) || self.rgba() == other.rgba())
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.size.x, self.size.y)
    }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>> {
    let format = image::guess_format(bytes).ok().or(is_tga(bytes).then_some(ImageFormat::Tga));
    match format.filter(ImageFormat::reading_enabled) {
        Some(format) => Ok(ImageReader::with_format(Cursor::new(bytes), format)),
        None => Err(match FileKind::of(bytes) {
            Some(kind) => {
                let cause = format!("cannot read this kind of file as an image: it is {kind}");
                Error::new(ErrorKind::Unsupported, cause)
            }
            None => Error::new(ErrorKind::Malformed, "cannot decode the image: unknown format"),
        }),
    }
}

/// TGA has no signature, so this checks the header's colour map type, image type and pixel depth.
fn is_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..])
        && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}

/// Detects a truncated JPEG, for which the decoder would invent the missing rows with no error.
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
        let [path, jpeg] = ["picture", "picture.JPG"].map(|name| folder.path().join(name));
        let image = Image::from_rgba([2, 1], [1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
        image.save_png(&path).unwrap();
        image.save_png(&path).unwrap();
        assert!(image.save_png(&jpeg).unwrap_err().to_string().ends_with("cannot end in .jpg"));
        std::fs::rename(&path, &jpeg).unwrap();
        assert_eq!(Image::open(&jpeg).unwrap(), image);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn saving_replaces_no_file_of_another_kind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.tmx");
        std::fs::write(&path, "<map/>").unwrap();
        let error = Image::from_rgba([1, 1], [0; 4]).unwrap().save_png(&path).unwrap_err();
        assert!(error.to_string().contains("not a PNG"));
        assert_eq!(std::fs::read(&path).unwrap(), b"<map/>");
    }

    #[test]
    fn a_crop_must_lie_inside_and_a_write_is_clipped() {
        let mut image = Image::from_fn([4, 3], |x, y| Color::rgb(x as u8, y as u8, 0)).unwrap();
        let original = image.clone();
        let corner = image.crop([2, 1], [2, 2]).unwrap();
        assert_eq!(corner.pixel([1, 1]), Some(Color::rgb(3, 2, 0)));
        for (at, size) in [([3, 0], [2, 1]), ([0, 0], [0, 1]), ([u32::MAX, 0], [2, 1])] {
            assert_eq!(image.crop(at, size).unwrap_err().kind(), ErrorKind::Argument);
        }
        assert_eq!(image.write(IVec2::new(i32::MAX, i32::MIN), &corner), None);
        assert_eq!(image.write(IVec2::new(-1, 2), &corner), Some(Area::single([0, 2])));
        assert_eq!(
            [&image, &original].map(|image| image.pixel([0, 2])),
            [Some(Color::rgb(3, 1, 0)), Some(Color::rgb(0, 2, 0))]
        );
    }

    #[test]
    fn bad_images_name_their_cause() {
        let missing = Image::open("nowhere.png").unwrap_err();
        assert_eq!(
            (missing.kind(), missing.file()),
            (ErrorKind::Io, Some(Path::new("nowhere.png")))
        );
        assert!(Image::decode(b"not a picture").unwrap_err().to_string().contains("cannot decode"));
        assert!(Image::from_rgba([2, 2], [0; 15]).unwrap_err().to_string().contains("16 bytes"));
        assert_eq!(Image::from_rgba([0, 2], []).unwrap_err().kind(), ErrorKind::Argument);
        assert_eq!(Image::from_rgba([40_000, 1], []).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
