//! The common form of all packed formats: page images, each with the regions that are its frames.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use nalgebra_glm::{DVec2, UVec2};

use super::cutting::Cutting;
use super::draft::{Draft, DraftFrame, USUAL_SECONDS};
use crate::art::markers::{SliceKey, SliceTrack};
use crate::art::{Image, LazyImage, MapKind};
use crate::base::paths::find_image;
use crate::base::{Color, Error, ErrorKind, Result};
use crate::loading::Files;

pub(super) const KIND: &str = "a sprite sheet";
/// The limit on the total area of the triangles' bounding boxes, in pixels.
const MAX_POLYGON_WORK: u64 = 1 << 30;
const FLAT_NORMAL: Color = Color::rgb(128, 128, 255);

#[derive(Default)]
pub(super) struct Page {
    /// The file that describes the page.
    pub file: PathBuf,
    /// The path of the page's image, or empty if the file names none.
    pub image: String,
    pub normal_map: String,
    pub size: Option<[f64; 2]>,
    /// The factor by which the packer scaled the art.
    pub scale: Option<f64>,
    pub is_premultiplied: bool,
    pub regions: Vec<Region>,
}

#[derive(Default)]
pub(super) struct Region {
    pub name: String,
    pub cutting: Cutting,
    pub seconds: Option<f64>,
    pub anchor: Option<DVec2>,
    /// Nine-slice borders in pixels: left, top, right and bottom.
    pub borders: Option<[f64; 4]>,
}

/// A draft with the frames of all pages, in order.
pub(super) fn unpack(mut pages: Vec<Page>, files: &mut Files<'_>) -> Result<Draft> {
    pages.retain(|page| !page.regions.is_empty());
    check_limits(&pages.iter().flat_map(|page| &page.regions).collect::<Vec<_>>())?;
    let is_one_of_several = |at: usize| {
        let near = [at.wrapping_sub(1), at + 1].map(|other| pages.get(other));
        near.iter().flatten().any(|other| other.file == pages[at].file)
    };
    let mut draft = Draft::default();
    let mut borders = Vec::new();
    for (at, page) in pages.iter().enumerate() {
        let number = is_one_of_several(at).then_some(at);
        let image =
            files.given_images.get(at).cloned().map_or_else(|| page.image(number, files), Ok);
        let image = image.map_err(|error| error.in_file(&page.file, None))?;
        let normals = page.normals(image.size(), files);
        let normals = files.or_do_without(normals);
        let mut known = HashMap::new();
        for Region { name, cutting, seconds, anchor, borders: sides } in &page.regions {
            cutting
                .check_is_in(image.size(), name)
                .map_err(|error| error.in_file(&page.file, None))?;
            let cut = |image: &Image, blank, is_premultiplied: bool| {
                let image = image.clone();
                let cutting = cutting.clone();
                let fingerprint = files
                    .expects_saves()
                    .then(|| cutting.fingerprint(&image, (blank, is_premultiplied)))
                    .flatten();
                LazyImage::deferred(cutting.size, fingerprint, move || {
                    let frame = cutting.unpack(&image, blank)?;
                    if is_premultiplied { unmultiplied(&frame) } else { Ok(frame) }
                })
            };
            let cut_both = || {
                (
                    cut(&image, Color::TRANSPARENT, page.is_premultiplied),
                    normals.as_ref().map(|map| cut(map, FLAT_NORMAL, false)),
                )
            };
            let (image, normal_map) = known.entry(cutting).or_insert_with(cut_both).clone();
            borders.push(sides.map(|sides| nine_slice(draft.frames.len(), cutting.size, sides)));
            let scale = page.scale.filter(|scale| (1e-3..=1e3).contains(scale));
            draft.frames.push(DraftFrame {
                name: name.clone(),
                anchor: anchor.filter(|point| point.iter().all(|value| value.abs() < 1e6)),
                pixel_size: scale.map_or(1.0, f64::recip),
                normal_map,
                ..DraftFrame::new(image, seconds.unwrap_or(USUAL_SECONDS))
            });
        }
    }
    if borders.iter().any(Option::is_some) {
        // A key with no area hides the slice.
        let hidden = |frame| SliceKey { frame, bounds: [0; 4], center: None, pivot: None };
        let keys = borders.into_iter().zip(0..).map(|(key, at)| key.unwrap_or_else(|| hidden(at)));
        draft.slices.push(SliceTrack { name: "borders".into(), keys: keys.collect() });
    }
    Ok(draft)
}

fn check_limits(regions: &[&Region]) -> Result<()> {
    if regions.is_empty() {
        return Err(Error::new(ErrorKind::Malformed, format_args!("not {KIND}: it has no frames")));
    }
    for Region { name, cutting, .. } in regions {
        Image::check_size(cutting.size).map_err(|cause| {
            Error::new(cause.kind(), format_args!("the frame \"{name}\": {cause}"))
        })?;
    }
    Draft::check_sizes(regions.iter().map(|region| region.cutting.size))?;
    let work =
        regions.iter().map(|region| region.cutting.polygon_work()).fold(0, u64::saturating_add);
    if work > MAX_POLYGON_WORK {
        let cause = "the frames' triangles are past the limit of 1,024 M pixels in all";
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

fn nine_slice(frame: usize, size: UVec2, sides: [f64; 4]) -> SliceKey {
    let [left, top, right, bottom] = sides.map(|side| i64::from(side.round() as i32));
    let [width, height] = [size.x, size.y].map(i64::from);
    let center = Some([left, top, width - left - right, height - top - bottom]);
    SliceKey { frame, bounds: [0, 0, width, height], center, pivot: None }
}

impl Page {
    fn image(&self, number: Option<usize>, files: &mut Files<'_>) -> Result<Image> {
        // Aseprite leaves the name out when it is not asked to write the image.
        if self.image.is_empty() {
            files.image(&self.file.with_extension("png"), None)?.get().cloned()
        } else {
            let fits = |size: UVec2| self.size.is_none_or(|said| size.cast() == DVec2::from(said));
            find(&self.file, &self.image, number, fits, files)
        }
    }

    fn normals(&self, size: UVec2, files: &mut Files<'_>) -> Result<Option<Image>> {
        if self.normal_map.is_empty() {
            return Ok(None);
        }
        // The fallback to the sheet's own file stem would find the art, so search from the normal
        // map's name instead.
        let base = self.normal_map.rsplit(['/', '\\']).next().unwrap_or_default();
        let beside = self.file.with_file_name(base);
        let normals = find(&beside, &self.normal_map, None, |own| own == size, files)?;
        MapKind::Normals
            .check_size(&normals, size)
            .map_err(|error| error.in_file(&beside, None))?;
        Ok(Some(normals))
    }
}

fn find(
    file: &Path,
    name: &str,
    number: Option<usize>,
    fits: impl Fn(UVec2) -> bool,
    files: &mut Files<'_>,
) -> Result<Image> {
    let read = |path: &Path| files.image(path, None);
    let (image, _, warning) = find_image(file, name, number, read, |image| fits(image.size()))?;
    if let Some(warning) = warning {
        files.warn(warning);
    }
    image.get().cloned()
}

fn unmultiplied(image: &Image) -> Result<Image> {
    let straight = image.rgba().as_chunks::<4>().0.iter().flat_map(|&[r, g, b, a]| {
        let divide =
            |channel: u8| (u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a.max(1));
        let [r, g, b] = [r, g, b].map(|channel| divide(channel).min(255) as u8);
        [r, g, b, a]
    });
    Image::from_rgba(image.size(), straight.collect::<Vec<_>>())
}
