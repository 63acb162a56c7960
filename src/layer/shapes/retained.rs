//! What a renderer keeps of a layer from draw to draw: the quads of its labels and of its paths.
//!
//! They are painted about the origin and lie in the layer's table. Spans move them into place, so moving a label or
//! the camera paints nothing again. Views of one zoom share a table, and others, such as a minimap, each have their own.

use nalgebra_glm::DVec2;

use super::cached_paths::CachedPath;
use super::quad::Needs;
use super::quad_table::{QuadSlot, QuadTable};
use super::zoom_watch::ZoomWatches;
use crate::base::{DrawClock, Rect};
use crate::gpu::{Blending, Filter, OwnedTextures, Uploader};
use crate::text::Label;

/// Views of more different zooms than this take turns at the tables, and paint their items again each time.
const MAX_TABLES: usize = 4;

/// All that kept quads depend on, but for their item.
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

/// What is kept under one set of conditions.
#[derive(Default)]
pub(super) struct Retained {
    conditions: Option<Conditions>,
    last_draw: u64,
    /// By index in the store.
    pub labels: Vec<CachedLabel>,
    /// Likewise, as far as the last path.
    pub paths: Vec<CachedPath>,
    /// The indices at which either holds something. A zoom forgets those on every frame, and leaves the rest alone.
    pub cached: Vec<u32>,
    pub table: QuadTable,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct CachedLabel {
    /// That of the label whose quads it has, or 0, which no label has.
    pub revision: u64,
    pub slot: QuadSlot,
    /// The label's [`icon_stamp`](Label::icon_stamp).
    pub icon_stamp: u32,
    pub needs: Needs,
    /// Whether its index is among those that are [cached](Retained::cached).
    pub is_listed: bool,
    /// The box around the label's paint, from its position.
    pub reach: Rect,
}

impl LayerState {
    /// What this draw is to use, with a place for so many items.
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
            // One that no other view has used since this view's last turn is free.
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

    /// Frees what was kept for views that are gone. One table always stays.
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
    /// `time` is on the scene's clock.
    #[inline]
    pub fn is_of(&self, label: &Label, time: f64) -> bool {
        self.revision == label.revision && (self.icon_stamp == 0 || self.has_icons_of(label, time))
    }

    /// Whether its label shows in a rectangle of the layer.
    #[inline]
    pub fn shows(&self, label: &Label, visible: &Rect) -> bool {
        self.reach.positions_touching(visible).contains(label.position())
    }

    #[cold]
    fn has_icons_of(&self, label: &Label, time: f64) -> bool {
        self.icon_stamp == label.icon_stamp(time)
    }
}
