//! The loop that writes a sprite for each character in view.
//!
//! One loop that can deal with anything has function calls in it, so the compiler keeps its state on
//! the stack. Here that loop hands over, whenever it can, to one that calls nothing, which takes half
//! the time over a crowd.

use nalgebra_glm::DVec2;

use super::Character;
use super::culler::Culler;
use super::pose::SpriteFlags;
use super::sprite_cache::SpriteLookup;
use crate::base::math;
use crate::layer::sprite::Sprite;

/// What the loops need to know of a view.
pub(super) struct Gatherer<'a> {
    culler: &'a Culler<'a>,
    origin: DVec2,
    snap_density: DVec2,
    time: f64,
    /// A position within this of the origin is in view.
    half_size: [f32; 2],
    /// The bits of a pose that a look depends on in this view.
    heeded: SpriteFlags,
}

impl<'a> Gatherer<'a> {
    pub fn new(culler: &'a Culler<'a>) -> Self {
        let (crowd, snap_density) = (culler.crowd, culler.crowd.view.snap_density());
        let mut heeded = SpriteFlags(u32::MAX);
        heeded.set(SpriteFlags::CASTS_SHADOW, culler.projector.is_some());
        heeded.set(SpriteFlags::LIFT, culler.projector.is_some());
        heeded.set(SpriteFlags::SNAPS, snap_density.is_some());
        Self {
            culler,
            origin: crowd.origin,
            snap_density: snap_density.unwrap_or_default(),
            time: crowd.view.scene.time,
            half_size: math::to_f32(crowd.visible.size() / 2.0 - DVec2::repeat(1.0)),
            heeded,
        }
    }

    /// Writes a sprite and a key for each item that shows, and returns how many do.
    ///
    /// `find` gives an item's character and position, and `key` takes a character and its feet.
    #[inline(never)]
    pub fn gather<T, K>(
        &self,
        mut items: &'a [T],
        find: impl Fn(&'a T) -> Option<(&'a Character, DVec2)>,
        key: impl Fn(&Character, DVec2) -> K,
        lookup: &mut SpriteLookup<'_>,
        sprites: &mut [Sprite],
        keys: &mut [K],
    ) -> usize {
        let mut count = 0;
        while let Some(item) = items.split_off_first() {
            let Some((character, position)) = find(item) else { continue };
            let character = &*character.as_shown(self.time);
            let (pose, place) = self.pose_and_place(character, position);
            let offset = math::to_f32(place - self.origin);
            let is_inside = self.is_inside(offset);
            if pose.has(SpriteFlags::HIDDEN)
                || !(is_inside || self.culler.loosely_near(character).contains(position))
            {
                continue;
            }
            let bucket = lookup.get(character, character.tile(self.time), pose, position);
            sprites[count] = Sprite { position: offset, look: bucket.look };
            keys[count] = key(character, bucket.feet(character, position));
            if is_inside
                || self.culler.shows(lookup.assets(), sprites[count].look, place, character.lift())
            {
                count += 1;
                let (sprites, keys) = (&mut sprites[count..], &mut keys[count..]);
                let run = self.gather_run(items, &find, &key, lookup, sprites, keys);
                items = &items[run..];
                count += run;
            }
        }
        count
    }

    /// As [`gather`](Self::gather), up to the first item that is not well in view or not quick.
    #[inline(never)]
    fn gather_run<T, K>(
        &self,
        items: &'a [T],
        find: &impl Fn(&'a T) -> Option<(&'a Character, DVec2)>,
        key: &impl Fn(&Character, DVec2) -> K,
        lookup: &mut SpriteLookup<'_>,
        sprites: &mut [Sprite],
        keys: &mut [K],
    ) -> usize {
        let mut count = 0;
        for ((item, sprite), key_out) in items.iter().zip(sprites).zip(keys) {
            let Some((character, position)) = find(item) else { break };
            let (pose, place) = self.pose_and_place(character, position);
            sprite.position = math::to_f32(place - self.origin);
            if !self.is_inside(sprite.position) {
                break;
            }
            let Some(tile) = character.tile_if_quick(self.time) else { break };
            let Some(bucket) = lookup.get_if_quick(character, tile, pose) else { break };
            sprite.look = bucket.look;
            *key_out = key(character, bucket.feet(character, position));
            count += 1;
        }
        count
    }

    #[inline(always)]
    fn pose_and_place(&self, character: &Character, position: DVec2) -> (SpriteFlags, DVec2) {
        let pose = SpriteFlags(character.pose().0 & self.heeded.0);
        let mut place = position;
        if pose.has(SpriteFlags::SNAPS) {
            place = math::snap_to_grid(position, self.snap_density);
        }
        if character.pose().has(SpriteFlags::LIFT) {
            let (lift, density) = (character.lift(), self.snap_density.y);
            place.y -= if pose.has(SpriteFlags::SNAPS) {
                math::round(lift * density) / density
            } else {
                lift
            };
        }
        (pose, place)
    }

    /// An anchor in view settles it, without waiting for any bounds to come from memory.
    #[inline(always)]
    fn is_inside(&self, [x, y]: [f32; 2]) -> bool {
        (x.abs() < self.half_size[0]) & (y.abs() < self.half_size[1])
    }
}
