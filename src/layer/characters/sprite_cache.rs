//! Finds a character's look without a search.
//!
//! The plain way is a hash map for its template, which would cost more than all the rest of packing
//! a sprite, and parameters for each character that needs one. Here each tile and pose has one bucket
//! that it can be in, and the map is asked only when it is not there. A bucket also remembers the
//! last parameters that it gave out, so a crowd that is all styled alike sends those once for each tile.

use nalgebra_glm::DVec2;

use super::Character;
use super::pose::{Appearance, SpriteFlags};
use super::view::CharactersView;
use crate::art::{Flip, Tile, TileKey};
use crate::base::{Color, math};
use crate::gpu::{GpuAssets, Layout, TemplateKey, Trim};
use crate::layer::sprite::{SpriteEffects, SpriteParams, SpriteRef};

const BUCKETS: usize = 1024;

/// All layers of characters with one [`Trim`] share it.
#[derive(Default)]
pub(super) struct SpriteCache {
    /// Empty, or [`BUCKETS`] long.
    buckets: Vec<Bucket>,
    /// Buckets that hold for one layer in one view, since they have parameters or their frames change.
    transient: Vec<usize>,
    generation: u64,
}

/// One tile in one pose.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Bucket {
    tile: TileKey,
    pose: SpriteFlags,
    /// Whether there is paint on an edge of the tile, which a neighbour may have to meet.
    is_painted_to_edge: bool,
    pub look: SpriteRef,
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
    transient: &'a mut Vec<usize>,
    crowd: &'a CharactersView<'a>,
    trim: Trim,
    assets: &'a mut GpuAssets,
    has_effects: bool,
}

impl SpriteCache {
    pub fn open<'a>(
        &'a mut self,
        crowd: &'a CharactersView<'a>,
        trim: Trim,
        assets: &'a mut GpuAssets,
    ) -> SpriteLookup<'a> {
        for bucket in self.transient.drain(..) {
            self.buckets[bucket].tile = Bucket::EMPTY.tile;
        }
        if self.generation != assets.textures.generation() {
            self.generation = assets.textures.generation();
            self.buckets.clear();
        }
        self.buckets.resize(BUCKETS, Bucket::EMPTY);
        SpriteLookup {
            buckets: &mut self.buckets.as_chunks_mut().0[0],
            loader: Loader {
                transient: &mut self.transient,
                crowd,
                trim,
                assets,
                has_effects: false,
            },
        }
    }
}

impl Bucket {
    /// No tile has its key, and no styled pose its appearance.
    const EMPTY: Self = Self {
        tile: TileKey(0),
        pose: SpriteFlags(0),
        is_painted_to_edge: false,
        look: SpriteRef(0),
        template: 0,
        halves_to_feet: 0,
        size: [0.0; 2],
        appearance: Appearance::PLAIN,
    };

    #[inline(always)]
    fn holds(&self, tile: &Tile, pose: SpriteFlags) -> bool {
        self.tile == tile.key() && self.pose == pose
    }

    /// Whether its look is right for a character in its pose.
    #[inline(always)]
    fn suits(&self, character: &Character, pose: SpriteFlags) -> bool {
        !pose.has(SpriteFlags::STYLED)
            || (!pose.has(SpriteFlags::EXTRAS)
                && self.appearance.has_bits_of(character.appearance()))
    }

    /// The point that a character sorts by, if this is its bucket.
    #[inline(always)]
    pub fn feet(&self, character: &Character, position: DVec2) -> DVec2 {
        let drop = if self.pose.has(SpriteFlags::STYLED) {
            character.drop_to_feet(self.size[1].into())
        } else {
            (self.size[1] * 0.5 * f32::from(self.halves_to_feet)).into()
        };
        DVec2::new(position.x, position.y + drop)
    }
}

impl SpriteLookup<'_> {
    pub fn assets(&self) -> &GpuAssets {
        self.loader.assets
    }

    /// Whether any sprite so far has [`SpriteEffects`].
    pub fn has_effects(&self) -> bool {
        self.loader.has_effects
    }

    /// The bucket of a character, or of its copy at `position`, with its art loaded and its look in
    /// it. `pose` is its own, less the flags that mean nothing in this view.
    #[inline(always)]
    pub fn get(
        &mut self,
        character: &Character,
        tile: &Tile,
        pose: SpriteFlags,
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
        pose: SpriteFlags,
    ) -> Option<&Bucket> {
        let bucket = &mut self.buckets[place_of(tile, pose)];
        let is_ready = bucket.holds(tile, pose)
            && (bucket.suits(character, pose)
                || (self.loader.assets.draw_data.has_room_for(SpriteParams::TEXELS)
                    && self.loader.restyle(bucket, character)));
        is_ready.then_some(bucket)
    }
}

#[inline(always)]
fn place_of(tile: &Tile, pose: SpriteFlags) -> usize {
    TileKey(tile.key().0 ^ u64::from(pose.0) << 16).bucket(BUCKETS)
}

impl Loader<'_> {
    #[cold]
    fn load(&mut self, character: &Character, tile: &Tile, pose: SpriteFlags, at: usize) -> Bucket {
        let size = tile.size().cast::<f64>();
        let size = if pose.flip().contains(Flip::DIAGONAL) { size.yx() } else { size };
        let anchor = pose.anchor().component_mul(&size);
        let is_plain = !pose.has(SpriteFlags::STYLED | SpriteFlags::CASTS_SHADOW)
            && (!pose.has(SpriteFlags::SNAPS) || self.crowd.view.whole_pixels(anchor) == anchor);

        let baked = if is_plain { pose } else { SpriteFlags(pose.0 & SpriteFlags::FLIP) };
        let shift = -baked.anchor().component_mul(&size);
        let place = |frame| tile.clone().flipped(pose.flip()).in_box(frame).moved(shift);
        let key =
            TemplateKey { tile: tile.key(), layout: Layout::Pose(baked.baked()), trim: self.trim };
        let (id, template) = self.assets.load(key, tile, place);
        if !is_plain || pose.has(SpriteFlags::SNAPS) || template.is_animated() {
            self.transient.push(at);
        }
        let painted = template.paint;
        let mut bucket = Bucket {
            tile: tile.key(),
            pose,
            is_painted_to_edge: (0..2)
                .any(|axis| painted.min[axis] == 0.0 || painted.max[axis] == size[axis]),
            look: SpriteRef(id),
            template: id,
            halves_to_feet: if pose.has(SpriteFlags::SORTS_BY_POSITION) {
                0
            } else {
                (2.0 - 2.0 * pose.anchor().y) as u8
            },
            size: math::to_f32(size),
            ..Bucket::EMPTY
        };
        if !is_plain && !pose.has(SpriteFlags::STYLED) {
            self.restyle_for_view(&mut bucket, character, character.position());
        }
        bucket
    }

    /// Gives a bucket a character's parameters, unless they depend on the view or it has effects. Returns whether it did.
    #[inline(always)]
    fn restyle(&mut self, bucket: &mut Bucket, character: &Character) -> bool {
        let style = character.appearance().style(bucket.template, bucket.size);
        if bucket.pose.has(SpriteFlags::SNAPS | SpriteFlags::CASTS_SHADOW | SpriteFlags::EXTRAS)
            || self.may_slip(&style, bucket)
        {
            return false;
        }
        bucket.appearance = *character.appearance();
        bucket.look = style.add_to(&mut self.assets.draw_data);
        true
    }

    #[inline(never)]
    fn restyle_for_view(&mut self, bucket: &mut Bucket, character: &Character, position: DVec2) {
        let mut style = character.appearance().style(bucket.template, bucket.size);
        let may_slip = self.may_slip(&style, bucket);
        bucket.appearance = *character.appearance();
        let painted = self.assets.templates.paint(bucket.template);
        if may_slip || bucket.pose.has(SpriteFlags::SNAPS) {
            let size = math::to_f64(bucket.size);
            style.set_transform(&self.crowd.place(character, position, size, || painted).transform);
        }
        if may_slip && !bucket.pose.has(SpriteFlags::SNAPS) {
            // It is fitted to this position, and suits no other.
            bucket.appearance = Bucket::EMPTY.appearance;
        }
        bucket.look = if bucket.pose.has(SpriteFlags::CASTS_SHADOW) {
            let mut lift = DVec2::new(0.0, character.lift());
            if bucket.pose.has(SpriteFlags::SNAPS) {
                lift = self.crowd.view.whole_pixels(lift);
            }
            style.add_caster_to(&mut self.assets.draw_data, &painted, lift.y)
        } else {
            style.add_to(&mut self.assets.draw_data)
        };
        if bucket.pose.has(SpriteFlags::EXTRAS) {
            let rows = self.crowd.layer.palettes.as_ref().map_or(0, |palettes| palettes.size().y);
            let extras = SpriteEffects {
                value: character.shader_value() as f32,
                palette: Some(character.palette().into()).filter(|&row| row < rows).unwrap_or(0),
                outline: character.outline().unwrap_or(Color::TRANSPARENT),
            };
            bucket.look = bucket.look.with_effects(extras, &mut self.assets.draw_data);
            self.has_effects = true;
        }
    }

    /// False only where [`CharactersView::place`] would fit no edge. It takes no sine.
    #[inline(always)]
    fn may_slip(&self, style: &SpriteParams, bucket: &Bucket) -> bool {
        let (scale, turns) = (math::to_f64(style.scale), f64::from(style.quarter_turns));
        let keeps = |distance| self.crowd.texel_snap.keeps(distance);
        bucket.is_painted_to_edge
            && style.scale != [1.0; 2]
            && (turns - math::round_to_even(turns)).abs() < 1e-6
            && !(turns == 0.0
                && keeps(math::to_f64(style.offset))
                && keeps(scale.component_mul(&math::to_f64(bucket.size))))
    }
}
