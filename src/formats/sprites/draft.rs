//! The common form that every sprite format is read into, before it becomes a sheet.

use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::{DVec2, UVec2};

use crate::art::markers::{SliceKey, SliceTrack, Tag};
use crate::art::{LazyImage, Part};
use crate::base::{Area, Error, ErrorKind, FileKind, Result};
use crate::loading::{Files, Shared};

/// The duration of a frame whose file gives none.
#[cfg(feature = "sheets")]
pub(super) const USUAL_SECONDS: f64 = 0.1;
pub(super) const MAX_FRAMES: usize = 1 << 16;
/// The limit on the pixels of all frames together, untrimmed.
const MAX_PIXELS: u64 = 1 << 29;

#[derive(Default)]
pub(super) struct Draft {
    pub frames: Vec<DraftFrame>,
    pub tags: Vec<Tag>,
    /// Named looping animations, each with a list of frame numbers.
    pub animations: Vec<(String, Vec<usize>)>,
    pub slices: Vec<SliceTrack>,
    pub layers: Vec<String>,
}

pub(super) struct DraftFrame {
    pub name: String,
    /// The frame's picture, which has been checked, so that decoding it cannot fail.
    pub image: LazyImage,
    pub duration: f64,
    pub anchor: Option<DVec2>,
    /// The size at which each of the frame's pixels is drawn.
    pub pixel_size: f64,
    pub normal_map: Option<LazyImage>,
}

impl DraftFrame {
    /// Creates a frame with no name and no pivot.
    pub fn new(image: LazyImage, duration: f64) -> Self {
        Self {
            name: String::new(),
            image,
            duration,
            anchor: None,
            pixel_size: 1.0,
            normal_map: None,
        }
    }
}

impl Shared for Arc<Draft> {
    fn is_in_use(&self) -> bool {
        Arc::strong_count(self) > 1
    }
}

impl Draft {
    pub fn read(
        path: &Path,
        layers: Option<&[String]>,
        files: &mut Files<'_>,
    ) -> Result<Arc<Self>> {
        let given: Vec<_> =
            files.given_images.iter().map(|image| image.identity().number()).collect();
        files.cached((path, layers, given), |files| {
            Self::parse(files.read(path)?, path, layers, files).map(Arc::new)
        })
    }

    fn parse(
        bytes: Vec<u8>,
        path: &Path,
        layers: Option<&[String]>,
        files: &mut Files<'_>,
    ) -> Result<Self> {
        #[cfg(feature = "aseprite")]
        if FileKind::by_signature(&bytes) == Some(FileKind::Aseprite) {
            return super::aseprite::read(bytes, path, layers, files);
        }
        #[cfg(feature = "sheets")]
        if layers.is_none() {
            return match FileKind::of(&bytes).or_else(|| FileKind::by_name(path)) {
                Some(FileKind::Gif) => super::gif::read(&bytes),
                Some(FileKind::XmlAtlas) => super::xml_atlas::read(bytes, path, files),
                Some(FileKind::TextAtlas) => super::text_atlas::read(bytes, path, files),
                _ => super::json_sheet::read(&bytes, path, files),
            };
        }
        let found = FileKind::of(&bytes).map_or("something else".into(), |found| found.to_string());
        Err(Error::new(ErrorKind::Unsupported, format_args!("not an Aseprite file: it is {found}")))
    }

    /// Fails if frames of these sizes are too many or too large.
    pub fn check_sizes(sizes: impl ExactSizeIterator<Item = UVec2>) -> Result<()> {
        let count = sizes.len();
        if count > MAX_FRAMES
            || sizes.map(|size| u64::from(size.product())).sum::<u64>() > MAX_PIXELS
        {
            let cause = format!(
                "the {count} frames are past the limit of 65536, or of 512 M pixels in all"
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        Ok(())
    }

    pub fn part_of(&self, key: &SliceKey) -> Option<Part> {
        let image = self.frames.get(key.frame)?.image.clone();
        let area =
            Area::from_axes(|axis| key.bounds[axis]..key.bounds[axis] + key.bounds[axis + 2]);
        let area = Some(area.intersection(&Area::sized(UVec2::zeros(), image.size())))
            .filter(|area| !area.is_empty())?;
        let size = [0, 1].map(|axis| area.length(axis) as u32).into();
        Some(Part::new(image, area.min.map(|at| at as u32).into(), size))
    }
}
