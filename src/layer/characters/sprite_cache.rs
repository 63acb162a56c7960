//! Finds a character's look without a search.
//!
//! The plain way is a hash map for its template, which would cost more than all the rest of packing
//! a sprite, and a style for each character that needs one. Here each tile and pose has one bucket
//! that it can be in, and the map is asked only when it is not there. A bucket also remembers the
//! last style that it gave out, so a crowd that is all styled alike sends that once for each tile.

use nalgebra_glm::DVec2;

use super::Character;
use super::pose::{Appearance, Pose};
use super::view::CharactersView;
use crate::art::{Flip, Tile, TileKey};
use crate::base::{Color, math};
use crate::gpu::{Art, Extras, Layout, Look, Style, TemplateKey, Trim};

const BUCKETS: usize = 1024;

/// All layers of characters with one [`Trim`] share it.
#[derive(Default)]
pub(super) struct SpriteCache {
    /// Empty, or [`BUCKETS`] long.
    buckets: Vec<Bucket>,
    /// Buckets that hold for one layer in one view, since they have styles or their frames change.
    passing: Vec<usize>,
    generation: u64,
}

/// One tile in one pose.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Bucket {
    tile: TileKey,
    pose: Pose,
    /// Whether there is paint on an edge of the tile, which a neighbour may have to meet.
    is_painted_to_edge: bool,
    pub look: Look,
    template: u32,
    /// How far below the pose's anchor it sorts, in halves of the tile's height.
    halves_to_feet: u8,
    /// Of the tile, as flipped.
    size: [f32; 2],
    /// In a styled pose, the one that `look` is right for.
    appearance: Appearance,
}

/// A cache in one view, with the art that fills it.
pub(super) struct SpriteLookup<'a> {
    buckets: &'a mut [Bucket; BUCKETS],
    loader: Loader<'a>,
}

struct Loader<'a> {
    passing: &'a mut Vec<usize>,
    seen: &'a CharactersView<'a>,
    trim: Trim,
    art: &'a mut Art,
}

impl SpriteCache {
    pub fn open<'a>(
        &'a mut self,
        seen: &'a CharactersView<'a>,
        trim: Trim,
        art: &'a mut Art,
    ) -> SpriteLookup<'a> {
        for bucket in self.passing.drain(..) {
            self.buckets[bucket].tile = Bucket::EMPTY.tile;
        }
        if self.generation != art.textures.generation() {
            self.generation = art.textures.generation();
            self.buckets.clear();
        }
        self.buckets.resize(BUCKETS, Bucket::EMPTY);
        SpriteLookup {
            buckets: &mut self.buckets.as_chunks_mut().0[0],
            loader: Loader { passing: &mut self.passing, seen, trim, art },
        }
    }
}

impl Bucket {
    /// No tile has its key, and no styled pose its appearance.
    const EMPTY: Self = Self {
        tile: TileKey(0),
        pose: Pose(0),
        is_painted_to_edge: false,
        look: Look(0),
        template: 0,
        halves_to_feet: 0,
        size: [0.0; 2],
        appearance: Appearance::PLAIN,
    };

    #[inline(always)]
    fn holds(&self, tile: &Tile, pose: Pose) -> bool {
        self.tile == tile.key() && self.pose == pose
    }

    /// Whether its look is right for a character in its pose.
    #[inline(always)]
    fn suits(&self, character: &Character, pose: Pose) -> bool {
        !pose.has(Pose::STYLED)
            || (!pose.has(Pose::EXTRAS) && self.appearance.has_bits_of(character.appearance()))
    }

    /// The point that a character sorts by, if this is its bucket.
    #[inline(always)]
    pub fn feet(&self, character: &Character, position: DVec2) -> DVec2 {
        let drop = if self.pose.has(Pose::STYLED) {
            character.drop_to_feet(self.size[1].into())
        } else {
            (self.size[1] * 0.5 * f32::from(self.halves_to_feet)).into()
        };
        DVec2::new(position.x, position.y + drop)
    }
}

impl SpriteLookup<'_> {
    pub fn art(&self) -> &Art {
        self.loader.art
    }

    /// The bucket of a character, or of its copy at `position`, with its art loaded and its look in
    /// it. `pose` is its own, less the flags that mean nothing in this view.
    #[inline(always)]
    pub fn get(
        &mut self,
        character: &Character,
        tile: &Tile,
        pose: Pose,
        position: DVec2,
    ) -> &Bucket {
        let at = place_of(tile, pose);
        let bucket = &mut self.buckets[at];
        if !bucket.holds(tile, pose) {
            *bucket = self.loader.load(character, tile, pose, at);
        }
        if !bucket.suits(character, pose) && !self.loader.restyle(bucket, character) {
            self.loader.restyle_for_view(bucket, character, position);
        }
        bucket
    }

    /// As [`get`](Self::get), unless that would have to call a function.
    #[inline(always)]
    pub fn get_if_quick(
        &mut self,
        character: &Character,
        tile: &Tile,
        pose: Pose,
    ) -> Option<&Bucket> {
        let bucket = &mut self.buckets[place_of(tile, pose)];
        let is_ready = bucket.holds(tile, pose)
            && (bucket.suits(character, pose)
                || (self.loader.art.styles.has_room() && self.loader.restyle(bucket, character)));
        is_ready.then_some(bucket)
    }
}

#[inline(always)]
fn place_of(tile: &Tile, pose: Pose) -> usize {
    TileKey(tile.key().0 ^ u64::from(pose.0) << 16).bucket(BUCKETS)
}

impl Loader<'_> {
    #[cold]
    fn load(&mut self, character: &Character, tile: &Tile, pose: Pose, at: usize) -> Bucket {
        let size = tile.size().cast::<f64>();
        let size = if pose.flip().contains(Flip::DIAGONAL) { size.yx() } else { size };
        let anchor = pose.anchor().component_mul(&size);
        let is_plain = !pose.has(Pose::STYLED | Pose::CASTS_SHADOW)
            && (!pose.has(Pose::SNAPS) || self.seen.view.whole_pixels(anchor) == anchor);

        let baked = if is_plain { pose } else { Pose(pose.0 & Pose::FLIP) };
        let shift = -baked.anchor().component_mul(&size);
        let place = |frame| tile.clone().flipped(pose.flip()).in_box(frame).moved(shift);
        let key =
            TemplateKey { tile: tile.key(), layout: Layout::Pose(baked.baked()), trim: self.trim };
        let (id, template) = self.art.load(key, tile, place);
        if !is_plain || pose.has(Pose::SNAPS) || template.is_animated() {
            self.passing.push(at);
        }
        let painted = template.paint;
        let mut bucket = Bucket {
            tile: tile.key(),
            pose,
            is_painted_to_edge: (0..2)
                .any(|axis| painted.min[axis] == 0.0 || painted.max[axis] == size[axis]),
            look: Look(id),
            template: id,
            halves_to_feet: if pose.has(Pose::SORTS_BY_POSITION) {
                0
            } else {
                (2.0 - 2.0 * pose.anchor().y) as u8
            },
            size: math::to_f32(size),
            ..Bucket::EMPTY
        };
        if !is_plain && !pose.has(Pose::STYLED) {
            self.restyle_for_view(&mut bucket, character, character.position());
        }
        bucket
    }

    /// Gives a bucket a character's style, unless that depends on the view or has extras. Returns whether it did.
    #[inline(always)]
    fn restyle(&mut self, bucket: &mut Bucket, character: &Character) -> bool {
        let style = character.appearance().style(bucket.template, bucket.size);
        if bucket.pose.has(Pose::SNAPS | Pose::CASTS_SHADOW | Pose::EXTRAS)
            || self.may_slip(&style, bucket)
        {
            return false;
        }
        bucket.appearance = *character.appearance();
        bucket.look = self.art.styles.add(style);
        true
    }

    #[inline(never)]
    fn restyle_for_view(&mut self, bucket: &mut Bucket, character: &Character, position: DVec2) {
        let mut style = character.appearance().style(bucket.template, bucket.size);
        let may_slip = self.may_slip(&style, bucket);
        bucket.appearance = *character.appearance();
        let painted = self.art.templates.paint(bucket.template);
        if may_slip || bucket.pose.has(Pose::SNAPS) {
            let size = math::to_f64(bucket.size);
            style.set_transform(&self.seen.place(character, position, size, || painted).transform);
        }
        if may_slip && !bucket.pose.has(Pose::SNAPS) {
            // It is fitted to this position, and suits no other.
            bucket.appearance = Bucket::EMPTY.appearance;
        }
        bucket.look = if bucket.pose.has(Pose::CASTS_SHADOW) {
            let mut lift = DVec2::new(0.0, character.lift());
            if bucket.pose.has(Pose::SNAPS) {
                lift = self.seen.view.whole_pixels(lift);
            }
            self.art.styles.add_caster(style, &painted, lift.y)
        } else {
            self.art.styles.add(style)
        };
        if bucket.pose.has(Pose::EXTRAS) {
            let rows = self.seen.layer.palettes.as_ref().map_or(0, |palettes| palettes.size().y);
            let extras = Extras {
                value: character.shader_value() as f32,
                palette: Some(character.palette().into()).filter(|&row| row < rows).unwrap_or(0),
                outline: character.outline().unwrap_or(Color::TRANSPARENT),
            };
            bucket.look = self.art.styles.add_extras(bucket.look, extras);
        }
    }

    /// False only where [`CharactersView::place`] would fit no edge. It takes no sine.
    #[inline(always)]
    fn may_slip(&self, style: &Style, bucket: &Bucket) -> bool {
        let (scale, turns) = (math::to_f64(style.scale), f64::from(style.quarter_turns));
        let keeps = |distance| self.seen.texel_snap.keeps(distance);
        bucket.is_painted_to_edge
            && style.scale != [1.0; 2]
            && (turns - math::round_to_even(turns)).abs() < 1e-6
            && !(turns == 0.0
                && keeps(math::to_f64(style.offset))
                && keeps(scale.component_mul(&math::to_f64(bucket.size))))
    }
}
