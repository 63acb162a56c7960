//! What a renderer caches for a shapes layer between draws: the quads of its labels and paths.
//!
//! The quads are painted about the origin and stored in the layer's table. Spans move them into
//! place, so moving a label or the camera does not paint them again. Views at one zoom share a
//! table, and a view at another zoom, such as a minimap, has its own.

use nalgebra_glm::DVec2;

use super::cached_paths::CachedPath;
use super::quad::Needs;
use super::quad_table::{QuadSlot, QuadTable};
use super::zoom_watch::ZoomWatches;
use crate::base::{DrawClock, Rect};
use crate::gpu::{Blending, Filter, OwnedTextures, Uploader};
use crate::text::Label;

/// The most tables that a layer has. With more different zooms than this, views take turns at the
/// tables, and paint their items again in each draw.
const MAX_TABLES: usize = 4;

/// Everything that cached quads depend on, apart from their own item.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Conditions {
    pub scale: DVec2,
    pub snap_density: Option<DVec2>,
    pub filter: Filter,
    pub blending: Blending,
    pub is_faded: bool,
    pub is_square: bool,
    pub is_zooming: bool,
    pub atlas_packing: u64,
    pub glyph_sweeps: u64,
}

#[derive(Default)]
pub(super) struct LayerState {
    pub zooms: ZoomWatches,
    retained: Vec<Retained>,
}

/// The cache for one set of [`Conditions`].
#[derive(Default)]
pub(super) struct Retained {
    conditions: Option<Conditions>,
    last_draw: u64,
    /// The labels' cache entries, by item index.
    pub labels: Vec<CachedLabel>,
    /// The paths' cache entries, by item index, as far as the last path.
    pub paths: Vec<CachedPath>,
    /// The indices at which `labels` or `paths` has an entry. A zoom clears the cache on every
    /// frame, and need only visit these indices.
    pub cached: Vec<u32>,
    pub table: QuadTable,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct CachedLabel {
    /// The revision of the label whose quads are cached, or 0, which no label has.
    pub revision: u64,
    pub slot: QuadSlot,
    /// The label's [`icon_stamp`](Label::icon_stamp).
    pub icon_stamp: u32,
    pub needs: Needs,
    /// Whether this entry's index is in [`Retained::cached`].
    pub is_listed: bool,
    /// The label's bounding box, relative to its position.
    pub reach: Rect,
}

impl LayerState {
    /// Returns the cache that this draw should use, with entries for `count` items.
    #[inline]
    pub fn retained(
        &mut self,
        conditions: Conditions,
        count: usize,
        clock: DrawClock,
    ) -> &mut Retained {
        let all = &mut self.retained;
        let same = all.iter().position(|kept| kept.conditions == Some(conditions));
        let index = same.unwrap_or_else(|| {
            // A cache can be reused if no other view has used it since this view's last draw.
            let oldest = (0..all.len()).min_by_key(|&index| all[index].last_draw);
            let is_free = |&index: &usize| {
                clock.now - all[index].last_draw >= clock.views || all.len() == MAX_TABLES
            };
            oldest.filter(is_free).unwrap_or_else(|| {
                all.push(Retained::default());
                all.len() - 1
            })
        });
        all[index].last_draw = clock.now;
        all[index].update(conditions, count);
        &mut all[index]
    }

    /// Frees the caches of views that have stopped drawing. The last cache is kept.
    #[inline]
    pub fn free_unused(
        &mut self,
        clock: DrawClock,
        owner: &mut OwnedTextures,
        gpu: &mut dyn Uploader,
    ) {
        while self.retained.len() > 1
            && let Some(index) =
                self.retained.iter().position(|kept| kept.last_draw < clock.recent())
        {
            self.retained.swap_remove(index).table.delete(owner, gpu);
        }
    }
}

impl Retained {
    fn update(&mut self, conditions: Conditions, count: usize) {
        if self.conditions.replace(conditions) != Some(conditions) || self.table.is_full() {
            for index in self.cached.drain(..).map(|index| index as usize) {
                self.labels[index] = CachedLabel::default();
                if let Some(path) = self.paths.get_mut(index) {
                    *path = CachedPath::default();
                }
            }
            self.table.clear();
        }
        self.labels.resize(self.labels.len().max(count), CachedLabel::default());
    }
}

impl CachedLabel {
    /// Whether the cached quads are up to date for a label. `time` is on the scene's clock.
    #[inline]
    pub fn is_of(&self, label: &Label, time: f64) -> bool {
        self.revision == label.revision && (self.icon_stamp == 0 || self.has_icons_of(label, time))
    }

    /// Whether the label overlaps a rectangle of the layer.
    #[inline]
    pub fn shows(&self, label: &Label, visible: &Rect) -> bool {
        self.reach.positions_touching(visible).contains(label.position())
    }

    #[cold]
    fn has_icons_of(&self, label: &Label, time: f64) -> bool {
        self.icon_stamp == label.icon_stamp(time)
    }
}
