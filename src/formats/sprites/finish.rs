//! Turns a draft into a sheet of tiles, clips and slices.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::{DVec2, UVec2};

use super::draft::Draft;
use super::play_order::{InnerTags, LONGEST_REPEAT, play_order};
use super::{Frame, Slice, SpriteSheet};
use crate::art::markers::{SliceKey, SliceTrack};
use crate::art::{Clip, Part, Source, Stance, Tileset};
use crate::base::{Error, ErrorKind, Rect, Result, math};
use crate::loading::Files;

/// The limit on the frames of all clips together, with their repeats written out.
const MAX_STEPS: usize = 1 << 18;
const MAX_SLICE_KEYS: usize = 1 << 16;

impl Draft {
    /// Makes the sheet. `key` identifies the sheet's tileset in the cache.
    pub fn finish(
        self: Arc<Self>,
        key: impl Debug,
        path: &Path,
        files: &mut Files<'_>,
    ) -> Result<SpriteSheet> {
        if self.slices.iter().map(|track| track.keys.len()).sum::<usize>() > MAX_SLICE_KEYS {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the slices have more keys than the limit of 65536",
            ));
        }
        // The pictures of slices are tiles too, after the frames.
        let anchors = self.anchors();
        let mut seen = HashMap::new();
        let wholes = self.frames.iter().zip(&anchors).map(|(frame, anchor)| {
            // A frame that has a name is the same tile wherever a later export puts it.
            let repeats = seen.entry(&frame.name).and_modify(|count| *count += 1).or_insert(0_u32);
            let name = BuildHasherDefault::<DefaultHasher>::new().hash_one((&frame.name, *repeats));
            Some(Part {
                name: (!frame.name.is_empty()).then_some(name | 1 << 63),
                stance: Stance {
                    pivot: anchor.map(math::to_f32),
                    pixel_size: frame.pixel_size as f32,
                },
                ..Part::whole(frame.image.clone())
            })
        });
        let parts = wholes
            .chain(self.slices.iter().flat_map(|track| &track.keys).map(|key| self.part_of(key)));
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
        let mut frames = Vec::new();
        for ((frame, anchor), index) in self.frames.iter().zip(anchors).zip(0..) {
            let tile = tileset.lazy_tile(index);
            if let Some(normal_map) = &frame.normal_map {
                tile.set_normal_map(normal_map.get()?)?;
            }
            frames.push(Frame { name: frame.name.clone(), tile, duration: frame.duration, anchor });
        }
        Ok(SpriteSheet {
            frames,
            numbers: self.numbers(),
            clips: self.clips(&tileset, path, files)?,
            slices: self.slices.iter().map(&mut track).collect(),
            draft: self.clone(),
            warnings: files.take_warnings(path),
            by_prefix: Arc::default(),
            origin: None,
        })
    }

    /// The anchor of each frame: the packer's pivot, or else the pivot of the first slice that has
    /// one.
    fn anchors(&self) -> Vec<Option<DVec2>> {
        let is_pivoted =
            |key: &SliceKey| key.pivot.is_some() && key.bounds[2].min(key.bounds[3]) > 0;
        let track = self.slices.iter().find(|track| track.keys.iter().any(is_pivoted));
        let mut keys: Vec<_> = track.iter().flat_map(|track| &track.keys).collect();
        keys.sort_by_key(|key| key.frame);
        let of_slice = |number: usize, size: UVec2| {
            let key = keys[..keys.partition_point(|key| key.frame <= number)].last()?;
            let [left, top, ..] = key.bounds;
            let [x, y] = key.pivot.filter(|_| is_pivoted(key))?;
            Some(DVec2::new((left + x) as f64, (top + y) as f64).component_div(&size.cast()))
        };
        let frames = self.frames.iter().enumerate();
        frames
            .map(|(number, frame)| frame.anchor.or_else(|| of_slice(number, frame.image.size())))
            .collect()
    }

    /// Maps names to frame numbers, with and without their extensions. A whole name wins over a
    /// name without its extension, and an earlier frame wins over a later one.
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
        let last = self.frames.len() - 1;
        let mut steps = 0;
        let mut clips = Vec::new();
        let mut add = |name: &str, numbers: &mut dyn Iterator<Item = usize>, loops: bool| {
            let frames: Vec<_> = numbers
                .take(MAX_STEPS + 1)
                .map(|at| (tileset.lazy_tile(at as u32), self.frames[at].duration))
                .collect();
            steps += frames.len();
            if steps > MAX_STEPS {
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
        let mut inner_tags = Some(InnerTags::among(&self.tags, last));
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
            let nested =
                inner_tags.as_ref().filter(|inner| tag.to <= last && !inner.inside(tag).is_empty());
            match nested.map(|inner| inner.play(tag, passes)) {
                Some(Some(frames)) => {
                    add(&tag.name, &mut frames.into_iter(), passes == 0)?;
                    continue;
                }
                Some(None) => {
                    let cause = format!(
                        "the tags inside \"{}\" repeat past the limit of 16384 frames, so it and \
                         the later tags play without their inner ones",
                        tag.name
                    );
                    files.warn(Error::new(ErrorKind::TooLarge, cause).in_file(path, None));
                    inner_tags = None;
                }
                None => {}
            }
            add(&tag.name, &mut play_order(tag, passes, last), passes == 0)?;
        }
        for (name, numbers) in &self.animations {
            add(name, &mut numbers.iter().copied(), true)?;
        }

        Ok(clips)
    }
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
