//! Writes a sprite for each character in view.
//!
//! The plain way is one loop that culls a character, updates its look and writes its sprite. That
//! is `write_unusual`. But a loop with function calls in it keeps its state on the stack, and is
//! several times slower than one without. So two loops that make no calls do most of the work:
//!
//! - `write_usual` writes characters for as long as they are well inside the view and their cached
//!   looks are current.
//! - Where many characters are out of view, `find_near` first lists those of a block that may be
//!   visible, without branching on the test.
//!
//! The loops use plain numbers and indices, since they are also most of a frame in an unoptimised
//! build.

use std::ops::Range;

use super::Character;
use super::culler::Culler;
use super::kept_looks::{KeptLooks, patch};
use super::look::Look;
use crate::base::math::{self, bits_of};
use crate::gpu::GpuAssets;
use crate::layer::sprite::Sprite;

const BLOCK: usize = 256;

/// The characters, or the copies of them, that might show.
pub(super) trait Candidates: Copy {
    /// Whether they are copies, which have positions of their own and have been culled already.
    const ARE_COPIES: bool = false;

    fn count(self) -> usize;

    /// The index in the store of the candidate at `at`.
    fn index(self, at: usize) -> usize;

    /// The layer point at which the candidate is drawn.
    #[inline(always)]
    fn position(self, _at: usize, character: &Character) -> [f64; 2] {
        character.position
    }
}

/// Every index of the store, up to this count.
#[derive(Clone, Copy)]
pub(super) struct Everyone(pub usize);

/// One place at which a character shows on a layer that repeats.
#[derive(Clone, Copy)]
pub(super) struct CharacterCopy {
    pub index: u32,
    pub position: [f64; 2],
}

/// A character that might be visible, with what its sort key is made from.
pub(super) struct Found<'a> {
    pub character: &'a Character,
    pub position: [f64; 2],
    /// How far the character's feet are below `position`, or 0 unless the layer sorts by feet.
    pub drop: f64,
    pub look: Look,
}

/// The output of gathering. `sprites` and `keys` both have room for every candidate.
pub(super) struct Gathered<'a, K> {
    pub sprites: &'a mut [Sprite],
    pub keys: &'a mut [K],
    pub count: usize,
    /// The union of the flags of the sprites' looks.
    pub flags: u32,
}

/// The cached looks must be [restarted](KeptLooks::restart), and the sprites gathered again.
pub(super) struct RestartDue;

/// What the loops need to know of a view.
#[derive(Clone, Copy)]
struct Window {
    origin: [f64; 2],
    /// An offset from the origin is in view if it is within this on both axes. It is [two floats in
    /// a word](bits_of).
    inside: u64,
    /// Half the size of the box in which a character with a reach of 0 might be visible.
    around: [f64; 2],
    reach_factor: f64,
    /// [`Look::SNAPS`] if the camera snaps, and otherwise 0.
    snaps: u32,
    snap_density: [f64; 2],
}

/// All that writing a sprite takes.
struct Writer<'a, 'b, K, F> {
    window: Window,
    culler: &'a Culler<'a>,
    all: &'a [Option<Character>],
    key: F,
    kept: &'a mut KeptLooks,
    assets: &'a mut GpuAssets,
    out: &'a mut Gathered<'b, K>,
}

/// The sign bits of [two floats in a word](bits_of).
const SIGNS: u64 = 1 << 63 | 1 << 31;

pub(super) fn gather<K, C: Candidates>(
    culler: &Culler<'_>,
    candidates: C,
    key: impl Fn(Found<'_>) -> K + Copy,
    kept: &mut KeptLooks,
    assets: &mut GpuAssets,
    out: &mut Gathered<'_, K>,
) -> Result<(), RestartDue> {
    let window = Window::of(culler);
    let all = &culler.crowd.layer.store.items[..];
    let mut writer = Writer { window, culler, all, key, kept, assets, out };
    let mut indices = [0; BLOCK];
    let mut are_most_in_view = true;
    let mut start = 0;
    let count = candidates.count();
    while start < count {
        let end = count.min(start + BLOCK);
        let before = writer.out.count;
        if are_most_in_view || C::ARE_COPIES {
            writer.write(candidates, start..end)?;
        } else {
            let near = find_near(&window, all, candidates, start..end, &mut indices);
            writer.write(&indices[..near], 0..near)?;
        }
        are_most_in_view = writer.out.count - before >= BLOCK * 13 / 16;
        start = end;
    }
    Ok(())
}

/// Writes the indices of the candidates that may be visible to the start of `indices`, and returns
/// their count.
#[inline(never)]
fn find_near(
    &Window { origin, around, reach_factor, .. }: &Window,
    all: &[Option<Character>],
    candidates: impl Candidates,
    Range { start: mut at, end }: Range<usize>,
    indices: &mut [u32; BLOCK],
) -> usize {
    let mut count = 0;
    while at < end {
        let index = candidates.index(at);
        if let Some(character) = &all[index] {
            let position = character.position;
            let reach = character.stamp.known_reach() as f64 * reach_factor;
            let across = (position[0] - origin[0]).abs() - around[0];
            let down = (position[1] - origin[1]).abs() - around[1];
            indices[count % BLOCK] = index as u32;
            count += ((across < reach) & (down < reach)) as usize;
        }
        at += 1;
    }
    count
}

impl<K, F: Fn(Found<'_>) -> K + Copy> Writer<'_, '_, K, F> {
    /// Writes a sprite and a key for each visible candidate in `range`.
    #[inline(always)]
    fn write(
        &mut self,
        candidates: impl Candidates,
        mut range: Range<usize>,
    ) -> Result<(), RestartDue> {
        while range.start < range.end {
            range.start = match (self.window.snaps != 0, self.kept.table.terms().is_unshared) {
                (false, false) => self.write_usual::<false, false>(candidates, range.clone()),
                (true, false) => self.write_usual::<true, false>(candidates, range.clone()),
                (_, true) => self.write_usual::<true, true>(candidates, range.clone()),
            };
            if range.start < range.end {
                range.start = self.write_unusual(candidates, range.clone())?;
            }
        }
        Ok(())
    }

    /// The fast loop. It stops at the first candidate that is not well inside the view, or whose
    /// cached look is stale and cannot be patched, and returns that candidate's place.
    #[inline(never)]
    fn write_usual<const MAY_SNAP: bool, const PATCHES: bool>(
        &mut self,
        candidates: impl Candidates,
        Range { start: mut at, end }: Range<usize>,
    ) -> usize {
        let Self { window, all, key, .. } = *self;
        let KeptLooks { stamps, looks, drops, table, .. } = &mut *self.kept;
        let sorts_by_feet = table.terms().sorts_by_feet;
        let stamps = &mut stamps[..all.len()];
        let texels = table.art.texels_mut();
        let looks = &looks[..all.len()];
        let drops = &drops[..all.len()];
        let sprites = &mut *self.out.sprites;
        let keys = &mut self.out.keys[..sprites.len()];
        let mut count = self.out.count;
        let mut flags = 0;
        let mut patched = 0;
        while at < end {
            let index = candidates.index(at);
            if let Some(character) = &all[index] {
                let position = candidates.position(at, character);
                let look = looks[index];
                let offset = if MAY_SNAP {
                    window.place(look, position)
                } else {
                    window.offset_of(position)
                };
                if !window.has_inside(offset) {
                    break;
                }
                if stamps[index] != character.stamp.bits() {
                    let patch = if PATCHES {
                        patch::<false>(character, &mut stamps[index], look, texels, sorts_by_feet)
                    } else {
                        None
                    };
                    let Some(has_changed) = patch else { break };
                    patched += has_changed as usize;
                }
                sprites[count] = Sprite { position: offset, word: look.0 };
                keys[count] = key(Found { character, position, drop: drops[index], look });
                flags |= look.0;
                count += 1;
            }
            at += 1;
        }
        self.out.count = count;
        self.out.flags |= flags;
        self.kept.changes.patched += patched;
        at
    }

    /// The general loop. It handles at least one candidate, stops after writing one that the fast
    /// loop could have written, and returns the place of the next.
    #[inline(never)]
    fn write_unusual(
        &mut self,
        candidates: impl Candidates,
        range: Range<usize>,
    ) -> Result<usize, RestartDue> {
        let Self { window, culler, all, key, .. } = *self;
        let Self { kept, assets, out, .. } = self;
        for at in range.clone() {
            let index = candidates.index(at);
            let Some(character) = &all[index] else { continue };
            let position = candidates.position(at, character);
            let Some(shown) = examine(&window, culler, kept, assets, index, character, position)?
            else {
                continue;
            };
            let Shown { offset, look, drop, was_usual } = shown;
            out.sprites[out.count] = Sprite { position: offset, word: look.0 };
            out.keys[out.count] = key(Found { character, position, drop, look });
            out.count += 1;
            out.flags |= look.0;
            if was_usual {
                return Ok(at + 1);
            }
        }
        Ok(range.end)
    }
}

/// A character that shows.
struct Shown {
    /// The position of the character's sprite.
    offset: [f32; 2],
    look: Look,
    /// As [`Found::drop`].
    drop: f64,
    /// Whether the character was well inside the view, and its cached look was current.
    was_usual: bool,
}

/// Culls one character, and updates its look. On the web this is not inlined, since a copy in each
/// of two dozen loops would be a tenth of a small game's download.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn examine(
    window: &Window,
    culler: &Culler<'_>,
    kept: &mut KeptLooks,
    assets: &mut GpuAssets,
    index: usize,
    character: &Character,
    position: [f64; 2],
) -> Result<Option<Shown>, RestartDue> {
    let mut offset = window.offset_of(position);
    let is_inside = window.has_inside(offset);
    let is_near =
        if is_inside { !character.reach().is_nan() } else { culler.is_near(character, position) };
    if !is_near {
        return Ok(None);
    }
    let is_kept = kept.is_kept(index, character);
    let (look, drop) = if is_kept {
        (kept.looks[index], kept.drops[index])
    } else if kept.is_restart_due() {
        return Err(RestartDue);
    } else {
        kept.refresh(index, character, assets)
    };
    if look.has(window.snaps) {
        offset = window.place(look, position);
    }
    if is_inside || culler.shows(look, offset, &kept.table.art, &assets.templates) {
        Ok(Some(Shown { offset, look, drop, was_usual: is_inside & is_kept }))
    } else {
        Ok(None)
    }
}

impl Found<'_> {
    /// The `depth` argument of [`Order::key`](crate::layer::sprite::Order::key).
    #[inline(always)]
    pub fn depth(&self) -> f64 {
        self.character.details().z as f64 + self.drop
    }
}

impl Window {
    fn of(culler: &Culler<'_>) -> Self {
        let crowd = culler.crowd;
        let snap_density = crowd.view.snap_density();
        // The origin is within a pixel of the middle.
        let inside = (crowd.visible.size() / 2.0).map(|half| (half - 1.0).max(0.0));
        Self {
            origin: crowd.origin.into(),
            inside: bits_of(math::to_f32(inside)),
            around: (culler.around.size() / 2.0).add_scalar(1.0).into(),
            reach_factor: culler.reach_factor,
            snaps: if snap_density.is_some() { Look::SNAPS } else { 0 },
            snap_density: snap_density.unwrap_or_default().into(),
        }
    }

    #[inline(always)]
    fn offset_of(&self, position: [f64; 2]) -> [f32; 2] {
        [(position[0] - self.origin[0]) as f32, (position[1] - self.origin[1]) as f32]
    }

    /// The position of a sprite relative to the origin, snapped if both the camera and the look
    /// snap.
    #[inline(always)]
    fn place(&self, look: Look, mut position: [f64; 2]) -> [f32; 2] {
        if look.has(self.snaps) {
            let density = self.snap_density;
            position = [math::snap(position[0], density[0]), math::snap(position[1], density[1])];
        }
        self.offset_of(position)
    }

    /// Whether an offset is well inside the view, and not NaN. The bits of positive floats sort in
    /// the same order as their values, so one subtraction compares both axes.
    #[inline(always)]
    fn has_inside(&self, offset: [f32; 2]) -> bool {
        self.inside.wrapping_sub(bits_of(offset) & !SIGNS) & SIGNS == 0
    }
}

impl Candidates for Everyone {
    #[inline(always)]
    fn count(self) -> usize {
        self.0
    }

    #[inline(always)]
    fn index(self, at: usize) -> usize {
        at
    }
}

impl Candidates for &[u32] {
    #[inline(always)]
    fn count(self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn index(self, at: usize) -> usize {
        self[at] as usize
    }
}

impl Candidates for &[CharacterCopy] {
    const ARE_COPIES: bool = true;

    #[inline(always)]
    fn count(self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn index(self, at: usize) -> usize {
        self[at].index as usize
    }

    #[inline(always)]
    fn position(self, at: usize, _: &Character) -> [f64; 2] {
        self[at].position
    }
}
