//! Reads the JSON that Aseprite, TexturePacker and their like write for a packed sheet.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt;
use std::marker::PhantomData;
use std::mem::take;
use std::path::Path;

use nalgebra_glm::DVec2;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::cutting::Cutting;
use super::draft::{Draft, MAX_FRAMES};
use super::exported_tags::ExportedTag;
use super::pages::{KIND, Page, Region};
use super::{exported_tags, pages};
use crate::art::markers::{SliceKey, SliceTrack, Tag};
use crate::base::paths::{local_path, tidy};
use crate::base::{Error, ErrorKind, Result};
use crate::formats::json;
use crate::formats::lenient::{Member, lenient};
use crate::loading::Files;

/// The limit on the files of one multipack.
const MAX_PACKS: usize = 1 << 10;

lenient! {
    struct Sheet {
        frames: Listed<Packed>,
        textures: Vec<Texture>,
        animations: Listed<Vec<String>>,
        meta: Meta,
    }
    struct Texture {
        image: String,
        normal_map: String,
        size: Option<Rectangle>,
        scale: Value,
        frames: Listed<Packed>,
    }
    struct Meta {
        version: Value,
        image: String,
        normal_map: String,
        size: Option<Rectangle>,
        scale: Value,
        #[serde(alias = "related_multi_packs")]
        related_multi_packs: Vec<String>,
        frame_tags: Vec<FrameTag>,
        slices: Vec<PackedSlice>,
    }
    struct Packed {
        filename: String,
        frame: Rectangle,
        rotated: bool,
        trimmed: Option<bool>,
        sprite_source_size: Rectangle,
        source_size: Option<Rectangle>,
        duration: Option<f64>,
        pivot: Option<Rectangle>,
        anchor: Option<Rectangle>,
        borders: Option<Borders>,
        scale9_borders: Option<Rectangle>,
        #[serde(rename = "verticesUV")]
        vertices_uv: Vec<[f64; 2]>,
        triangles: Vec<[f64; 3]>,
    }
    struct Borders {
        left: f64,
        top: f64,
        right: f64,
        bottom: f64,
    }
    /// A rectangle. Points and sizes are read as this type too.
    #[derive(Clone, Copy)]
    struct Rectangle {
        x: f64,
        y: f64,
        w: f64,
        h: f64,
    }
    struct FrameTag {
        name: String,
        from: i64,
        to: i64,
        direction: String,
        repeat: Value,
    }
    struct PackedSlice {
        name: String,
        keys: Vec<PackedKey>,
    }
    struct PackedKey {
        frame: usize,
        bounds: Rectangle,
        center: Option<Rectangle>,
        pivot: Option<Rectangle>,
    }
}

/// The items of a JSON array, or the named members of an object in the order of the file.
#[derive(Default)]
pub(super) struct Listed<T>(Vec<(Option<String>, T)>);

pub(super) fn read(bytes: &[u8], path: &Path, files: &mut Files<'_>) -> Result<Draft> {
    let mut first: Sheet =
        json::parse(bytes, KIND).map_err(|(error, line)| error.in_file(path, line))?;
    let tags = take(&mut first.meta.frame_tags);
    let slices = take(&mut first.meta.slices);
    // Before 1.3, Aseprite numbered a tag's frames as they are in the sheet.
    let is_old = first.meta.version.as_str().is_some_and(|text| text.starts_with("1.2"));

    let mut pages = Vec::new();
    let mut animations = Vec::new();
    let mut waiting = VecDeque::new();
    let mut seen = HashSet::from([tidy(path)]);
    let mut next = Some((first, path.to_owned()));
    let mut count = 0;
    while let Some((mut sheet, file)) = next.take() {
        for name in take(&mut sheet.meta.related_multi_packs) {
            waiting
                .extend(Some(local_path(&file, &name)?).filter(|pack| seen.insert(pack.clone())));
        }
        animations.append(&mut sheet.animations.0);
        for page in sheet.into_pages(&file)? {
            count += page.regions.len();
            pages.push(page);
        }
        if seen.len() > MAX_PACKS || count > MAX_FRAMES {
            let cause = "the packs are past the limit of 1024 files, or of 65536 frames in all";
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        while next.is_none()
            && let Some(file) = waiting.pop_front()
        {
            let sheet = json::read(&file, KIND, files).map(|sheet| Some((sheet, file)));
            next = files.or_do_without(sheet);
        }
    }
    let mut draft = pages::unpack(pages, files)?;

    let numbers: HashMap<_, _> =
        draft.frames.iter().enumerate().rev().map(|(at, frame)| (&frame.name, at)).collect();
    for (name, frames) in animations {
        let name = name.unwrap_or_default();
        let found: Vec<_> = frames.iter().filter_map(|frame| numbers.get(frame).copied()).collect();
        if found.len() < frames.len() {
            let cause = format!("the animation \"{name}\" names a frame that the sheet lacks");
            files.warn(Error::new(ErrorKind::Malformed, cause).in_file(path, None));
        }
        draft.animations.extend((!found.is_empty()).then_some((name, found)));
    }
    let names: Vec<_> = draft.frames.iter().map(|frame| frame.name.as_str()).collect();
    let tags = tags.into_iter().map(FrameTag::into_tag).collect();
    let warn = |cause| files.warn(Error::new(ErrorKind::Malformed, cause).in_file(path, None));
    draft.tags = exported_tags::place(tags, &names, is_old, warn);
    draft.slices.splice(..0, slices.into_iter().map(PackedSlice::into_track));
    Ok(draft)
}

impl Sheet {
    fn into_pages(self, file: &Path) -> Result<Vec<Page>> {
        let Meta { image, normal_map, size, scale, .. } = self.meta;
        let frames = self.frames;
        let own = Texture { image, normal_map, size, scale, frames };
        let page = |Texture { image, normal_map, size, scale, frames }| {
            let regions = frames.0.into_iter().map(|(name, frame)| frame.into_region(name));
            Ok(Page {
                file: file.to_owned(),
                image,
                normal_map,
                size: size.map(|rect| [rect.w, rect.h]),
                scale: number_in(&scale),
                is_premultiplied: false,
                regions: regions
                    .collect::<Result<_>>()
                    .map_err(|error| error.in_file(file, None))?,
            })
        };
        self.textures.into_iter().chain([own]).map(page).collect()
    }
}

impl Packed {
    fn into_region(self, name: Option<String>) -> Result<Region> {
        let name = name.unwrap_or_else(|| self.filename.clone());
        let mut frame = self.frame;
        let inner = self.sprite_source_size;
        // Aseprite's inner padding is in `frame`, on every side, and not in `spriteSourceSize`.
        let padding = (frame.w - inner.w) / 2.0;
        let is_even = padding.fract() == 0.0 && frame.h - inner.h == 2.0 * padding;
        if padding > 0.0 && is_even && inner.w.min(inner.h) > 0.0 {
            frame = Rectangle { x: frame.x + padding, y: frame.y + padding, ..inner };
        }
        let size = self.source_size.unwrap_or(frame);
        let is_whole = self.trimmed == Some(false) && (frame.w, frame.h) == (size.w, size.h);
        let corner = if is_whole { [0.0; 2] } else { [inner.x, inner.y] };

        let vertex = |at: f64| -> Result<_> {
            let cause = || format!("the frame \"{name}\" has no vertex {at}");
            let found = self.vertices_uv.get(at as usize).filter(|_| at >= 0.0);
            let found = found.ok_or_else(|| Error::new(ErrorKind::Malformed, cause()))?;
            Ok(found.map(|pixels| pixels.round() as i32))
        };
        let triangles = self.triangles.iter().filter(|_| !self.vertices_uv.is_empty());
        let triangles = triangles.map(|&[a, b, c]| Ok([vertex(a)?, vertex(b)?, vertex(c)?]));
        let cutting = Cutting {
            turns: self.rotated.into(),
            triangles: triangles.collect::<Result<_>>()?,
            ..Cutting::new([frame.x, frame.y, frame.w, frame.h], corner, [size.w, size.h])
        };
        let around =
            |rect: Rectangle| [rect.x, rect.y, size.w - rect.x - rect.w, size.h - rect.y - rect.h];
        let borders = self.borders.map(|sides| [sides.left, sides.top, sides.right, sides.bottom]);
        Ok(Region {
            name,
            cutting,
            seconds: self.duration.map(|millis| millis.clamp(0.0, 1e9) / 1e3),
            anchor: self.pivot.or(self.anchor).map(|point| DVec2::new(point.x, point.y)),
            borders: borders.or(self.scale9_borders.map(around)),
        })
    }
}

/// Reads a number, which some exporters write as a string.
fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

impl Rectangle {
    fn whole(self) -> [i64; 4] {
        [self.x, self.y, self.w, self.h].map(|pixels| (pixels.round() as i32).into())
    }
}

impl FrameTag {
    fn into_tag(self) -> ExportedTag {
        let tag = Tag {
            name: self.name,
            from: self.from.max(0) as usize,
            to: self.to.max(0) as usize,
            is_reversed: self.direction.ends_with("reverse"),
            is_ping_pong: self.direction.starts_with("pingpong"),
            passes: number_in(&self.repeat).unwrap_or(0.0) as usize,
        };
        ExportedTag { tag, is_emptied: self.to == self.from.saturating_sub(1) }
    }
}

impl PackedSlice {
    fn into_track(self) -> SliceTrack {
        let key = |key: PackedKey| SliceKey {
            frame: key.frame,
            bounds: key.bounds.whole(),
            center: key.center.map(Rectangle::whole),
            pivot: key.pivot.map(Rectangle::whole).map(|[x, y, ..]| [x, y]),
        };
        SliceTrack { name: self.name, keys: self.keys.into_iter().map(key).collect() }
    }
}

impl<'a, T: Deserialize<'a>> Deserialize<'a> for Listed<T> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListVisitor(PhantomData))
    }
}

impl<T: Member> Member for Listed<T> {}

struct ListVisitor<T>(PhantomData<T>);

impl<T> ListVisitor<T> {
    fn collect<E: serde::de::Error>(
        items: impl Iterator<Item = Result<(Option<String>, T), E>>,
    ) -> Result<Listed<T>, E> {
        let counted = |(at, item)| {
            if at < MAX_FRAMES {
                item
            } else {
                Err(E::custom("a list is longer than the limit of 65536"))
            }
        };
        items.enumerate().map(counted).collect::<Result<_, E>>().map(Listed)
    }
}

impl<'a, T: Deserialize<'a>> Visitor<'a> for ListVisitor<T> {
    type Value = Listed<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Listed<T>, A::Error> {
        Self::collect(
            std::iter::from_fn(|| array.next_element().transpose()).map(|item| Ok((None, item?))),
        )
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Listed<T>, A::Error> {
        let entries = std::iter::from_fn(|| object.next_entry().transpose());
        Self::collect(entries.map(|entry| entry.map(|(name, item)| (Some(name), item))))
    }
}
