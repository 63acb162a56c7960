//! A pool of the intermediate render targets that passes draw into and read from.
//!
//! A tiled GPU pays for all of a target, however little of it a pass uses. So a pass gets the
//! smallest free target that is large enough, and a new one if that has over twice the area needed.
//! When a zoom or a resize asks for other sizes, the targets that have stopped fitting are soon
//! freed.

use crate::gpu::TargetId;

/// A target that goes unused for this many draws is freed, even if no other has replaced it.
const DRAWS_KEPT: u64 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TargetFormat {
    /// One channel.
    Mask,
    /// Colours with premultiplied alpha.
    Color,
    /// Sums of light, which may be brighter than white.
    Light,
    /// A format that the host's pixels can be copied to.
    LikeHost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TargetSpec {
    pub format: TargetFormat,
    pub size: [u32; 2],
}

/// Lends targets while a frame is planned. One that is given back serves later passes of the same
/// frame.
#[derive(Default)]
pub(crate) struct TargetPool {
    /// By [`TargetId`].
    entries: Vec<Option<Entry>>,
    draw: u64,
}

struct Entry {
    spec: TargetSpec,
    is_lent: bool,
    last_used: u64,
    /// Whether another target of this format has been created since this one was last used.
    is_superseded: bool,
}

impl TargetSpec {
    fn area(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// Adds up to an eighth on each axis, so that a zoom does not need a new target in every frame.
    fn rounded_up(self, largest_texture: u32) -> Self {
        let round = |side: u32| match side <= largest_texture {
            true => {
                side.next_multiple_of((side.next_power_of_two() / 16).max(4)).min(largest_texture)
            }
            false => side,
        };
        Self { size: self.size.map(round), ..self }
    }
}

impl TargetPool {
    /// Starts a draw, and frees stale targets. Every view that is in use has been drawn within the
    /// last `window` draws.
    #[inline]
    pub fn begin_frame(&mut self, window: u64) {
        self.draw += 1;
        for entry in &mut self.entries {
            entry.take_if(|entry| {
                self.draw - entry.last_used > if entry.is_superseded { window } else { DRAWS_KEPT }
            });
        }
    }

    /// Lends a target of at least the wanted size. Its contents are undefined.
    pub fn acquire(&mut self, wanted: TargetSpec, largest_texture: u32) -> TargetId {
        let new = wanted.rounded_up(largest_texture);
        let fits = |&Entry { spec, is_lent, .. }: &Entry| {
            !is_lent
                && spec.format == wanted.format
                && (0..2).all(|axis| spec.size[axis] >= wanted.size[axis])
                && spec.area() <= new.area().max(wanted.area().saturating_mul(2))
        };
        let free = (self.entries.iter().enumerate()).filter_map(|(index, entry)| {
            Some((index, entry.as_ref().filter(|entry| fits(entry))?.spec))
        });
        let (index, spec) =
            free.min_by_key(|(_, spec)| spec.area()).unwrap_or_else(|| (self.make_room(new), new));
        self.entries[index] =
            Some(Entry { spec, is_lent: true, last_used: self.draw, is_superseded: false });
        TargetId(index)
    }

    #[cold]
    fn make_room(&mut self, new: TargetSpec) -> usize {
        for entry in self.entries.iter_mut().flatten() {
            entry.is_superseded |= entry.spec.format == new.format && entry.last_used < self.draw;
        }
        self.entries.iter().position(Option::is_none).unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() - 1
        })
    }

    pub fn release(&mut self, id: TargetId) {
        if let Some(entry) = &mut self.entries[id.0] {
            entry.is_lent = false;
        }
    }

    /// Each target's spec and whether this frame uses it, indexed by [`TargetId`]. A freed target
    /// is `None`.
    pub fn specs(&self) -> impl ExactSizeIterator<Item = Option<(TargetSpec, bool)>> {
        self.entries
            .iter()
            .map(|entry| entry.as_ref().map(|entry| (entry.spec, entry.last_used == self.draw)))
    }
}
