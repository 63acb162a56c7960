//! Reads the JSON of a packed sheet, and makes its trimmed and turned frames whole again.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use nalgebra_glm::{DVec2, UVec2};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::draft::{Draft, DraftFrame, MOST_FRAMES};
use crate::base::markers::{SliceKey, SliceTrack, Tag};
use crate::base::paths::local_path;
use crate::base::{Color, Error, ErrorKind, Image, Result};
use crate::formats::json::{self, lenient};
use crate::loading::Files;
use crate::tileset::LazyImage;

const KIND: &str = "a sprite sheet";
const USUAL_SECONDS: f64 = 0.1;

lenient! {
    struct Sheet {
        frames: Listed<Packed>,
        textures: Vec<Texture>,
        animations: Listed<Vec<String>>,
        meta: Meta,
    }
    struct Texture {
        image: String,
        frames: Listed<Packed>,
    }
    struct Meta {
        image: String,
        frame_tags: Vec<FrameTag>,
        slices: Vec<PackedSlice>,
    }
    struct Packed {
        filename: String,
        frame: Rectangle,
        rotated: bool,
        sprite_source_size: Rectangle,
        source_size: Option<Rectangle>,
        duration: Option<f64>,
        pivot: Option<Rectangle>,
        anchor: Option<Rectangle>,
    }
    /// Or a point, or a size.
    #[derive(Clone, Copy)]
    struct Rectangle {
        x: f64,
        y: f64,
        w: f64,
        h: f64,
    }
    struct FrameTag {
        name: String,
        from: usize,
        to: usize,
        direction: String,
        repeat: serde_json::Value,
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

/// An array, or an object whose order is kept. The items of an array have no names.
#[derive(Default)]
pub(super) struct Listed<T>(Vec<(Option<String>, T)>);

/// Where a frame's pixels are in its image, and where they go in the frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cutting {
    piece: [i64; 4],
    is_rotated: bool,
    corner: [i64; 2],
    size: UVec2,
}

pub(super) fn read(bytes: &[u8], path: &Path, files: &mut Files<'_>) -> Result<Draft> {
    let Sheet { frames, mut textures, animations, meta } =
        json::parse(bytes, KIND).map_err(|(error, line)| error.in_file(path, line))?;
    textures.push(Texture { image: meta.image, frames });
    textures.retain(|texture| !texture.frames.0.is_empty());
    let cuttings =
        textures.iter().flat_map(|it| &it.frames.0).map(|(name, frame)| frame.cutting(name));
    let cuttings = cuttings.collect::<Result<Vec<_>>>()?;
    if cuttings.is_empty() {
        return Err(Error::new(ErrorKind::Malformed, format_args!("not {KIND}: it has no frames")));
    }
    Draft::check_sizes(cuttings.iter().map(|it| it.size))?;

    let (mut draft, mut cuttings) = (Draft::default(), cuttings.into_iter());
    for Texture { image, frames } in textures {
        // Aseprite leaves the name out when it is not asked to write the image.
        let file =
            if image.is_empty() { path.with_extension("png") } else { local_path(path, &image)? };
        let (image, mut known) = (files.image(&file, None)?.get()?.clone(), HashMap::new());
        for ((name, frame), cutting) in frames.0.into_iter().zip(&mut cuttings) {
            let name = name.unwrap_or(frame.filename);
            cutting.check_is_in(&image, &name)?;
            let unpack = || {
                let image = image.clone();
                LazyImage::deferred(cutting.size, move || cutting.unpack(&image))
            };
            draft.frames.push(DraftFrame {
                name,
                image: known.entry(cutting).or_insert_with(unpack).clone(),
                duration: frame.duration.map_or(USUAL_SECONDS, |it| it.clamp(0.0, 1e9) / 1e3),
                anchor: frame.pivot.or(frame.anchor).map(|it| DVec2::new(it.x, it.y)),
            });
        }
    }

    let numbers: HashMap<_, _> =
        draft.frames.iter().enumerate().rev().map(|(at, it)| (&it.name, at)).collect();
    for (name, frames) in animations.0 {
        let name = name.unwrap_or_default();
        let found: Vec<_> = frames.iter().filter_map(|frame| numbers.get(frame).copied()).collect();
        if found.len() < frames.len() {
            let cause = format!("the animation \"{name}\" names a frame that the sheet lacks");
            files.warn(Error::new(ErrorKind::Malformed, cause).in_file(path, None));
        }
        draft.animations.extend((!found.is_empty()).then_some((name, found)));
    }
    draft.tags = meta.frame_tags.into_iter().map(FrameTag::into_tag).collect();
    draft.slices = meta.slices.into_iter().map(PackedSlice::into_track).collect();
    Ok(draft)
}

impl Packed {
    fn cutting(&self, name: &Option<String>) -> Result<Cutting> {
        let ([.., width, height], [x, y, ..]) =
            (self.source_size.unwrap_or(self.frame).whole(), self.sprite_source_size.whole());
        let size = UVec2::from([width, height].map(|side| side.max(1) as u32));
        let name = name.as_ref().unwrap_or(&self.filename);
        Image::check_size(size).map_err(|cause| {
            Error::new(cause.kind(), format_args!("the frame \"{name}\": {cause}"))
        })?;
        Ok(Cutting { piece: self.frame.whole(), is_rotated: self.rotated, corner: [x, y], size })
    }
}

impl Cutting {
    fn check_is_in(&self, image: &Image, name: &str) -> Result<()> {
        let ([x, y, width, height], size) = (self.piece, image.size().cast::<i64>());
        let [across, down] = if self.is_rotated { [height, width] } else { [width, height] };
        if self.piece.iter().any(|it| *it < 0) || x + across > size.x || y + down > size.y {
            let cause = format!(
                "the frame \"{name}\" lies outside its image, whose size is {}x{}",
                size.x, size.y
            );
            return Err(Error::new(ErrorKind::Malformed, cause));
        }
        Ok(())
    }

    fn unpack(&self, image: &Image) -> Result<Image> {
        let [left, top, width, height] = self.piece;
        Image::from_fn(self.size, |x, y| {
            let (x, y) = (i64::from(x) - self.corner[0], i64::from(y) - self.corner[1]);
            let is_in_piece = (0..width).contains(&x) && (0..height).contains(&y);
            let [x, y] = if self.is_rotated { [height - 1 - y, x] } else { [x, y] };
            let pixel = is_in_piece.then(|| image.pixel([(left + x) as u32, (top + y) as u32]));
            pixel.flatten().unwrap_or(Color::TRANSPARENT)
        })
    }
}

impl Rectangle {
    fn whole(self) -> [i64; 4] {
        [self.x, self.y, self.w, self.h].map(|it| (it.round() as i32).into())
    }
}

impl FrameTag {
    fn into_tag(self) -> Tag {
        let passes =
            self.repeat.as_u64().or_else(|| self.repeat.as_str()?.parse().ok()).unwrap_or(0);
        Tag {
            name: self.name,
            from: self.from,
            to: self.to,
            is_reversed: self.direction.ends_with("reverse"),
            is_ping_pong: self.direction.starts_with("pingpong"),
            passes: passes.try_into().unwrap_or(usize::MAX),
        }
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

struct ListVisitor<T>(PhantomData<T>);

impl<T> ListVisitor<T> {
    fn collect<E: serde::de::Error>(
        items: impl Iterator<Item = Result<(Option<String>, T), E>>,
    ) -> Result<Listed<T>, E> {
        let counted = |(at, item)| {
            if at < MOST_FRAMES {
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
            std::iter::from_fn(|| array.next_element().transpose()).map(|it| Ok((None, it?))),
        )
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Listed<T>, A::Error> {
        let entries = std::iter::from_fn(|| object.next_entry().transpose());
        Self::collect(entries.map(|it| it.map(|(name, item)| (Some(name), item))))
    }
}
