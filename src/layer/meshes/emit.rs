//! Emits the draw calls of a mesh layer for one view.
//!
//! Each part that has been in view stays on the GPU in three places, and each place is updated only
//! when its data changes. [`Slots`] holds the UVs and colours, [`Batches`] the indices, and the
//! [`Table`] the positions, transform and texture.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::batches::Batches;
use super::calls::{CallList, Piece};
use super::pipeline::PartRecord;
use super::slots::{SlotScratch, Slots};
use super::table::Table;
use super::view::{MeshCopy, MeshesView};
use super::{MeshLayer, Part, PartBlend};
use crate::art::MapKinds;
use crate::base::Result;
use crate::gpu::{Blend, GpuAssets, LayerDraws, QuadIndices, Sorter, Trim, Uploader};
use crate::layer::{DrawInput, EmitContext, Sort};

/// Scratch memory that all mesh layers share.
#[derive(Default)]
struct Scratch {
    found: Vec<u32>,
    copies: Vec<MeshCopy>,
    keys: Vec<u64>,
    sorter: Sorter<MeshCopy>,
    list: PartList,
    slots: SlotScratch,
    indices: Vec<QuadIndices>,
}

/// The parts that a view draws.
#[derive(Default)]
struct PartList {
    /// Every part of every copy, in drawing order.
    all: Vec<ShownPart>,
    /// The same parts, each listed once however many copies it has.
    distinct: Vec<ShownPart>,
}

#[derive(Clone, Copy)]
struct ShownPart {
    /// The index of the mesh's copy, and the part's index in that mesh.
    copy: usize,
    part: usize,
    slot: usize,
}

/// A renderer's state for one mesh layer.
#[derive(Default)]
struct Kept {
    slots: Slots,
    batches: Batches,
    table: Table,
}

/// The meshes in one view, in the order of drawing.
#[derive(Clone, Copy)]
struct Shown<'a> {
    meshes: &'a MeshesView<'a>,
    copies: &'a [MeshCopy],
    /// Whether the layer's blend mode overrides the parts' modes.
    has_one_blend: bool,
}

pub(super) fn emit(
    layer: &MeshLayer,
    input @ &DrawInput { view, material, link, .. }: &DrawInput<'_>,
    draws: &mut LayerDraws,
    EmitContext { assets, scratch, gpu, .. }: &mut EmitContext<'_>,
) -> Result<()> {
    if layer.is_empty() {
        return Ok(());
    }
    let scratch: &mut Scratch = scratch.get_or_default();
    let meshes = &MeshesView::new(layer, view, link);
    let shadows = match link {
        Some(link) => link.shadows,
        None => layer.shadows.map(|shadows| (shadows, shadows.silhouettes(view, material.tint[3]))),
    };
    let projector = shadows.map(|(shadows, _)| shadows.projector(view));
    // Snapping and the blur of shadows can bring in meshes that are just outside the view.
    let margin = 1.5
        * (f64::from(shadows.map_or(0, |(_, casters)| casters.margin()))
            + 1.0
            + view.scene.camera.pixel);
    let around = view.culling_rect().grown(view.scale.map(|scale| margin / scale.abs()));
    let Scratch { found, copies, keys, sorter, list, slots, indices } = scratch;
    meshes.list(&around, projector.as_ref(), found, copies);
    if copies.is_empty() {
        return Ok(());
    }
    keys.clear();
    keys.extend(copies.iter().map(|copy| meshes.key(copy)));
    meshes.order.arrange(copies, keys, sorter, &mut draws.depth_runs);
    let shown = Shown { meshes, copies, has_one_blend: layer.settings.blend != Blend::Normal };

    let kept: &mut Kept = draws.state.get_or_default();
    let has_fringes = layer.settings.filter.has_soft_edges();
    kept.claim_slots(shown, assets.clock.now, list, slots);
    while !kept.slots.are_fit(has_fringes) {
        kept.batches.truncate(kept.slots.make_room(has_fringes, assets.clock, draws.id, *gpu)?);
        kept.claim_slots(shown, assets.clock.now, list, slots);
    }
    let parts = list.distinct.iter().map(|part| (part.slot, shown.part(part)));
    kept.slots.send(parts, &mut kept.table, slots, draws.id, *gpu)?;
    let add_indices = |rank: usize, out: &mut _| {
        let part = &list.distinct[rank];
        kept.slots.add_indices(part.slot, shown.part(part), out)
    };
    kept.batches.follow(layer.store.journal.revision());
    kept.batches.send(
        list.distinct.iter().map(|part| part.slot),
        add_indices,
        indices,
        draws.id,
        *gpu,
    )?;
    let maps = kept.set_records(shown, &list.distinct, material.trim().untrimmed(), assets);
    let table = kept.table.upload(&mut assets.upload_to(&mut draws.textures, *gpu))?;

    let mut calls = CallList::new(
        meshes,
        material,
        projector.as_ref(),
        (table, kept.table.first_geometry()),
        &mut draws.calls,
    );
    for parts in list.all.chunk_by(|one, next| one.copy == next.copy) {
        let quads = shown.add_calls(parts, &kept.batches, &mut calls, assets, *gpu)?;
        if let Some(run) = draws.depth_runs.get_mut(parts[0].copy) {
            run.quads = quads;
        }
    }
    draws.origin = meshes.origin;
    draws.number_quads_by_call();
    let all = copies.iter().map(|copy| (meshes.mesh(copy), copy.position));
    if link.is_some_and(|link| link.wants_bounds) {
        let bounds =
            all.clone().filter_map(|(mesh, at)| Some((mesh.reach()?, at - meshes.lift(mesh))));
        draws.run_bounds.extend(bounds.map(|(reach, at)| view.pixels_touched(&reach, at)));
    }
    if let Some((_, casters)) = shadows.filter(|_| all.clone().any(|(mesh, _)| mesh.casts_shadow()))
    {
        draws.cast_shadows(casters);
    }
    draws.has_glow = all.clone().any(|(mesh, _)| mesh.glow() > 0.0);
    draws.use_maps(maps);
    if input.is_lit_at_feet(&layer.settings, layer.sort == Sort::Feet) {
        let heights = all.filter_map(|(mesh, _)| Some(mesh.lift() - mesh.reach()?.min.y));
        draws.light_at_feet(heights.fold(1.0, f64::max));
    }
    Ok(())
}

impl Kept {
    fn claim_slots(
        &mut self,
        shown: Shown<'_>,
        now: u64,
        list: &mut PartList,
        scratch: &mut SlotScratch,
    ) {
        list.all.clear();
        list.distinct.clear();
        for (copy, mesh) in shown.copies.iter().map(|copy| shown.meshes.mesh(copy)).enumerate() {
            for (index, part) in
                mesh.parts().iter().enumerate().filter(|(_, part)| part.bounds().is_some())
            {
                let claim = self.slots.claim(part, now, scratch);
                if claim.has_new_indices {
                    self.batches.forget(claim.slot);
                }
                let part = ShownPart { copy, part: index, slot: claim.slot };
                list.all.push(part);
                list.distinct.extend(claim.is_first.then_some(part));
            }
        }
    }

    /// Updates the parts' records in the table. Returns the kinds of map that the parts' tiles
    /// have.
    fn set_records(
        &mut self,
        shown: Shown<'_>,
        parts: &[ShownPart],
        trim: Trim,
        assets: &mut GpuAssets,
    ) -> MapKinds {
        let mut maps = MapKinds::NONE;
        for parts in parts.chunk_by(|one, next| one.copy == next.copy) {
            let copy = &shown.copies[parts[0].copy];
            let shared = PartRecord::of_mesh(
                shown.meshes.mesh(copy),
                shown.recorded_position(copy),
                shown.meshes,
            );
            for shown_part in parts {
                let part = shown.part(shown_part);
                self.table.set_record(
                    shown_part.slot,
                    shared.for_part(part, shown.blend(part), trim, assets, &mut maps),
                );
            }
        }
        maps
    }
}

impl<'a> Shown<'a> {
    #[inline]
    fn part(&self, shown: &ShownPart) -> &'a Part {
        &self.meshes.mesh(&self.copies[shown.copy]).parts()[shown.part]
    }

    #[inline]
    fn blend(&self, part: &Part) -> PartBlend {
        if self.has_one_blend { PartBlend::Normal } else { part.blend() }
    }

    /// The position that goes in a mesh's records. All copies of the mesh share it: it is the
    /// position of the copy nearest to the view's centre.
    #[inline]
    fn recorded_position(&self, copy: &MeshCopy) -> DVec2 {
        let MeshesView { view, periods, .. } = self.meshes;
        view.snapped_position(periods.nearest_copy(self.meshes.mesh(copy).position(), view.center))
    }

    /// Adds the parts of one copy of a mesh to the draw calls. Returns the range of their quads,
    /// numbered through all the calls.
    fn add_calls(
        &self,
        parts: &[ShownPart],
        batches: &Batches,
        calls: &mut CallList<'_>,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<Range<u32>> {
        let copy = &self.copies[parts[0].copy];
        let position = self.meshes.view.snapped_position(copy.position);
        let shift = position - self.recorded_position(copy);
        let first = calls.quad_count();
        for shown in parts {
            let part = self.part(shown);
            let piece = Piece {
                mesh: self.meshes.mesh(copy),
                part,
                blend: self.blend(part),
                position,
                shift,
            };
            calls.add(&piece, batches.place(shown.slot), assets, gpu)?;
        }
        Ok(first..calls.quad_count())
    }
}
