//! What both formats are read into, and how that becomes tiles, clips and slices.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::{DVec2, UVec2};

use super::sheet::slice_in;
use super::{Frame, Slice, SpriteSheet};
use crate::base::markers::{SliceKey, SliceTrack, Tag};
use crate::base::{Area, Error, ErrorKind, FileKind, Rect, Result};
use crate::loading::{Files, Shared};
use crate::tileset::{Clip, LazyImage, Part, Source, Tileset};

pub(super) const MOST_FRAMES: usize = 1 << 16;
/// Of all frames, untrimmed.
const MOST_PIXELS: u64 = 1 << 29;
/// The frames of all clips, with their repeats written out.
const MOST_STEPS: usize = 1 << 18;
/// The frames of one tag that repeats.
const LONGEST_REPEAT: usize = 1 << 14;
const MOST_SLICE_KEYS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Draft {
    pub frames: Vec<DraftFrame>,
    pub tags: Vec<Tag>,
    /// Loops of any frames.
    pub animations: Vec<(String, Vec<usize>)>,
    pub slices: Vec<SliceTrack>,
    pub layers: Vec<String>,
}

pub(super) struct DraftFrame {
    pub name: String,
    /// It is sure to decode.
    pub image: LazyImage,
    pub duration: f64,
    pub anchor: Option<DVec2>,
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
        files.cached((path, layers), |files| {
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
            return super::packed::read(&bytes, path, files);
        }
        let found = FileKind::of(&bytes).map_or("something else".into(), |found| found.to_string());
        Err(Error::new(ErrorKind::Unsupported, format_args!("not an Aseprite file: it is {found}")))
    }

    /// Refuses frames of these sizes if they are too many or too large.
    pub fn check_sizes(sizes: impl ExactSizeIterator<Item = UVec2>) -> Result<()> {
        let count = sizes.len();
        if count > MOST_FRAMES || sizes.map(|it| u64::from(it.product())).sum::<u64>() > MOST_PIXELS
        {
            let cause = format!(
                "the {count} frames are past the limit of 65536, or of 512 M pixels in all"
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        Ok(())
    }

    /// `key` tells a cache which sheet it is.
    pub fn finish(
        self: Arc<Self>,
        key: impl Debug,
        path: &Path,
        files: &mut Files<'_>,
    ) -> Result<SpriteSheet> {
        if self.slices.iter().map(|it| it.keys.len()).sum::<usize>() > MOST_SLICE_KEYS {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the slices have more keys than the limit of 65536",
            ));
        }
        // The pictures of slices are tiles too, after the frames.
        let wholes = self.frames.iter().map(|it| Some(Part::whole(it.image.clone())));
        let parts =
            wholes.chain(self.slices.iter().flat_map(|it| &it.keys).map(|key| self.part_of(key)));
        let parts: BTreeMap<_, _> =
            (0..).zip(parts).filter_map(|(index, part)| Some((index, part?))).collect();
        let tileset = files.share(key, Tileset::new(Source::collection(parts)))?;

        let mut indices = self.frames.len() as u32..;
        let mut track = |track: &SliceTrack| {
            let mut keys: Vec<_> = track
                .keys
                .iter()
                .zip(&mut indices)
                .map(|(key, index)| (key.frame, slice(key, &tileset, index)))
                .collect();
            keys.sort_by_key(|(frame, _)| *frame);
            (track.name.clone(), keys)
        };
        let mut sheet = SpriteSheet {
            frames: Vec::new(),
            numbers: self.numbers(),
            clips: self.clips(&tileset, path, files)?,
            slices: self.slices.iter().map(&mut track).collect(),
            draft: self.clone(),
            warnings: files.take_warnings(path),
            origin: None,
        };
        let pivoted = sheet.slices.iter().map(|(_, keys)| keys).find(|keys| {
            keys.iter().any(|(_, it)| it.as_ref().is_some_and(|it| it.pivot.is_some()))
        });
        for (number, DraftFrame { name, image, duration, anchor }) in self.frames.iter().enumerate()
        {
            let pivot = pivoted.and_then(|keys| slice_in(keys, number)?.pivot);
            let anchor = anchor.or(pivot.map(|it| it.component_div(&image.size().cast())));
            sheet.frames.push(Frame {
                name: name.clone(),
                tile: tileset.lazy_tile(number as u32),
                duration: *duration,
                anchor,
            });
        }
        Ok(sheet)
    }

    /// A whole name wins over one that has lost its extension, and an earlier frame over a later.
    fn numbers(&self) -> HashMap<String, usize> {
        let names =
            || self.frames.iter().enumerate().rev().filter(|(_, frame)| !frame.name.is_empty());
        let stems =
            names().filter_map(|(at, frame)| Some((frame.name.rsplit_once('.')?.0.to_owned(), at)));
        stems.chain(names().map(|(at, frame)| (frame.name.clone(), at))).collect()
    }

    fn clips(
        &self,
        tileset: &Tileset,
        path: &Path,
        files: &mut Files<'_>,
    ) -> Result<Vec<(String, Clip)>> {
        let (last, mut steps, mut clips) = (self.frames.len() - 1, 0, Vec::new());
        let mut add = |name: &str, numbers: &mut dyn Iterator<Item = usize>, loops: bool| {
            let frames: Vec<_> = numbers
                .take(MOST_STEPS + 1)
                .map(|at| (tileset.lazy_tile(at as u32), self.frames[at].duration))
                .collect();
            steps += frames.len();
            if steps > MOST_STEPS {
                return Err(Error::new(
                    ErrorKind::TooLarge,
                    "the tags are past the limit of 262144 frames in all, with their repeats",
                ));
            }
            clips.push((
                name.to_owned(),
                if loops { Clip::looping(frames) } else { Clip::once(frames) }?,
            ));
            Ok(())
        };
        add("", &mut (0..=last), true)?;
        for tag in &self.tags {
            if tag.from.max(tag.to) > last {
                let cause = format!("the tag \"{}\" runs past the last frame", tag.name);
                files.warn(Error::new(ErrorKind::Malformed, cause).in_file(path, None));
            }
            let is_endless =
                tag.passes > 1 && play_order(tag, tag.passes, last).len() > LONGEST_REPEAT;
            if is_endless {
                let cause = format!(
                    "the tag \"{}\" repeats past the limit of 16384 frames, and so loops",
                    tag.name
                );
                files.warn(Error::new(ErrorKind::TooLarge, cause).in_file(path, None));
            }
            let passes = if is_endless { 0 } else { tag.passes };
            add(&tag.name, &mut play_order(tag, passes, last), passes == 0)?;
        }
        for (name, numbers) in &self.animations {
            add(name, &mut numbers.iter().copied(), true)?;
        }

        Ok(clips)
    }

    fn part_of(&self, key: &SliceKey) -> Option<Part> {
        let image = self.frames.get(key.frame)?.image.clone();
        let area =
            Area::from_axes(|axis| key.bounds[axis]..key.bounds[axis] + key.bounds[axis + 2]);
        let area = Some(area.intersection(&Area::sized(UVec2::zeros(), image.size())))
            .filter(|it| !it.is_empty())?;
        let size = [0, 1].map(|axis| area.length(axis) as u32).into();
        Some(Part::new(image, area.min.map(|at| at as u32).into(), size))
    }
}

/// The frames of all of a tag's passes, or of one round if it goes on for ever.
fn play_order(tag: &Tag, passes: usize, last: usize) -> impl ExactSizeIterator<Item = usize> {
    let (from, to) = (tag.from.min(tag.to).min(last), tag.from.max(tag.to).min(last));
    let (span, turns) = (to - from, tag.is_ping_pong && to > from);
    let count = match (turns, passes) {
        (true, 0) => 2 * span,
        (true, passes) => passes.saturating_mul(span).saturating_add(1),
        (false, passes) => passes.max(1).saturating_mul(span + 1),
    };
    (0..count).map(move |step| {
        let along =
            if turns { span - (step % (2 * span)).abs_diff(span) } else { step % (span + 1) };
        if tag.is_reversed { to - along } else { from + along }
    })
}

fn slice(key: &SliceKey, tileset: &Tileset, index: u32) -> Option<Slice> {
    let [left, top, width, height] = key.bounds;
    let point = |[x, y]: [i64; 2]| DVec2::new((left + x) as f64, (top + y) as f64);
    let borders = key
        .center
        .map_or([0; 4], |[x, y, across, down]| [x, y, width - x - across, height - y - down]);
    (width > 0 && height > 0).then(|| Slice {
        bounds: Rect::new(point([0, 0]), point([width, height])),
        pivot: key.pivot.map(point),
        borders: borders.map(|side| side.clamp(0, u32::MAX.into()) as u32),
        tile: tileset.contains(index).then(|| tileset.lazy_tile(index)),
    })
}
