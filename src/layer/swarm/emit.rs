//! Emits a swarm for one view.
//!
//! The game's lists are uploaded unconverted: one as the vertex buffer where possible, and the
//! others in the layer's [table](super::table). The CPU visits each particle only for these jobs:
//!
//! - Sorting the particles.
//! - Listing their copies on a layer that repeats.
//! - Giving their bounds to a link, or to a blend mode that reads the backdrop.
//! - Finding which [maps](super::maps) are in view.
//! - Finding the greatest scale and lift, on a layer that repeats or is lit at its feet.

use nalgebra_glm::DVec2;

use super::fields::{Field, Source};
use super::lister::{Lister, bounds_of};
use super::maps::maps_in_view;
use super::pipeline::{STYLED, SWARM, Stream, SwarmUniforms};
use super::scale_range::ScaleRange;
use super::table::SwarmTable;
use super::view::{Swarm, SwarmView};
use crate::base::{Result, math};
use crate::gpu::{DrawCall, DrawsId, Geometry, LayerDraws, Runs, TextureId, Upload, Uploader};
use crate::layer::periods::Periods;
use crate::layer::sprite::{Sort, Sprite, SpriteStream, add_call};
use crate::layer::{DrawInput, EmitContext};

/// The most particles whose bounds are given to a link. For more, working out the bounds takes
/// longer than the draw calls that they could save.
pub(super) const MAX_BOUNDED: usize = 2048;

/// Working memory that all swarms share.
#[derive(Default)]
struct Scratch {
    lister: Lister,
    runs: Runs,
}

/// The state that a renderer keeps for one swarm.
#[derive(Default)]
struct Kept {
    table: SwarmTable,
    scales: ScaleRange,
    indices: SpriteStream<u32>,
    copies: SpriteStream<Sprite>,
    /// What the vertex buffer holds, if that came from neither `indices` nor `copies`.
    unlisted: Option<Unlisted>,
}

#[derive(Clone, Copy, PartialEq)]
enum Unlisted {
    /// One of the game's lists, by its stamp.
    Source(u64),
    /// This many consecutive indices, from 0.
    Indices(usize),
}

pub(super) fn emit(
    swarm: &Swarm<'_>,
    input @ &DrawInput { view, material, link, .. }: &DrawInput<'_>,
    draws: &mut LayerDraws,
    EmitContext { assets, scratch, gpu, .. }: &mut EmitContext<'_>,
) -> Result<()> {
    let fields = &swarm.fields;
    if fields.len() == 0 || fields.last_death.is_some_and(|death| death <= view.scene.time) {
        return Ok(());
    }
    let Scratch { lister, runs } = scratch.get_or_default();
    let kept: &mut Kept = draws.state.get_or_default();
    let crowd = SwarmView::new(swarm, view, link);
    kept.table.follow(swarm.art, material.trim(), assets);

    let is_sorted = crowd.order.sort != Sort::Insertion;
    let repeats = crowd.periods != Periods::NONE;
    let needs_copies = material.reads_backdrop()
        || (repeats && (is_sorted || !can_wrap(&crowd, kept.scales.follow(fields))))
        || (link.is_some_and(|link| link.wants_bounds) && fields.len() <= MAX_BOUNDED);
    let (stream, count, copies) = if needs_copies {
        lister.list_copies(&crowd, &kept.table, kept.copies.next(), &mut draws.depth_runs);
        kept.unlisted = None;
        kept.indices.forget();
        let copies = kept.copies.send(draws.id, *gpu)?;
        (Stream::Copies, copies.len(), copies)
    } else if is_sorted {
        let scales = kept.scales.follow(fields);
        lister.list_indices(&crowd, scales, kept.indices.next(), &mut draws.depth_runs);
        kept.unlisted = None;
        kept.copies.forget();
        (Stream::Indices, kept.indices.send(draws.id, *gpu)?.len(), &[][..])
    } else {
        (kept.send_unlisted(&fields.position, draws.id, *gpu)?, fields.len(), &[][..])
    };
    if count == 0 {
        return Ok(());
    }

    let upload = &mut assets.upload_to(&mut draws.textures, *gpu);
    let (layer_data, uniforms) = upload_fields(&crowd, stream, &mut kept.table, upload)?;
    let geometry =
        Geometry::Instanced { quads_each: Sprite::PER_INSTANCE, words_each: stream.words_each() };
    let mut call = DrawCall::new(&SWARM, &uniforms, geometry, 0..count as u32, *material);
    call.layer_data = Some(layer_data);
    call.features = STYLED.when(fields.is_styled() || !kept.table.is_plain());
    draws.origin = crowd.origin;

    let bounds = copies.iter().filter_map(|copy| {
        let bounds = bounds_of(&crowd, &kept.table, &crowd.pose(copy.word as usize)?)?;
        Some(bounds.moved(math::to_f64(copy.position)))
    });
    add_call(&call, bounds, crowd.origin, input, runs, &mut draws.calls, &mut draws.run_bounds);
    let maps = maps_in_view(&crowd, &kept.table);
    draws.has_glow = swarm.glow > 0.0 || !fields.glow.is_empty();
    if input.is_lit_at_feet(swarm.settings, swarm.sort == Sort::Feet) {
        let lifts = (0..fields.lift.len).map(|index| fields.lift.number(index, 0.0));
        let tallest = largest_reach(&crowd, kept.scales.follow(fields)) + lifts.fold(0.0, f64::max);
        draws.light_at_feet(tallest);
    }
    draws.use_maps(maps);
    Ok(())
}

/// An upper bound on how far from its position a particle with no lift is drawn. It also bounds the
/// particles' height.
fn largest_reach(crowd: &SwarmView<'_>, scales: ScaleRange) -> f64 {
    crowd.reach * f64::from(scales.largest * crowd.swarm.fields.aging.scale.abs().max(1.0))
}

/// Whether the period is so long that no particle can show twice. The shader then need only move
/// each particle to its copy nearest the view.
fn can_wrap(crowd: &SwarmView<'_>, scales: ScaleRange) -> bool {
    let least = 2.0 * crowd.around().add_scalar(largest_reach(crowd, scales));
    crowd.swarm.fields.lift.is_empty()
        && (0..2).all(|axis| crowd.periods.0[axis].is_none_or(|period| period >= least[axis]))
}

/// Uploads the fields that are not in the vertex buffer. Returns the table's texture, and the
/// uniforms that describe it.
fn upload_fields(
    crowd: &SwarmView<'_>,
    stream: Stream,
    table: &mut SwarmTable,
    upload: &mut Upload<'_>,
) -> Result<(TextureId, SwarmUniforms)> {
    let fields = &crowd.swarm.fields;
    let none = &Field::default();
    let wanted = [
        if stream == Stream::Indices { &fields.position } else { none },
        if stream == Stream::Particles { none } else { &fields.tile },
        &fields.start,
        &fields.color,
        &fields.flash,
        &fields.glow,
        &fields.scale_x,
        &fields.scale_y,
        &fields.rotation,
        &fields.lift,
        &fields.flight,
    ];
    let (
        texture,
        [
            positions,
            tiles,
            starts,
            colors,
            flashes,
            glows,
            scales_x,
            scales_y,
            rotations,
            lifts,
            flights,
        ],
    ) = table.upload(wanted, upload)?;
    let (origin, wrap) = match stream {
        Stream::Copies => (DVec2::zeros(), [0.0; 2]),
        _ => (
            crowd.periods.nearest_copy(crowd.origin, DVec2::zeros()),
            crowd.periods.0.map(|period| period.unwrap_or(0.0) as f32),
        ),
    };
    let elapsed = crowd.view.scene.time - fields.epoch;
    let rest = elapsed.rem_euclid(64.0);
    let uniforms = SwarmUniforms {
        origin: math::to_f32(origin),
        wrap,
        anchor: math::to_f32(crowd.swarm.anchor),
        elapsed: [(elapsed - rest) as f32, rest as f32],
        last_tint: fields.aging.tint.premultiplied(1.0),
        last_scale: fields.aging.scale,
        least_glow: crowd.swarm.glow as f32,
        repeats: fields.aging.repeats.into(),
        snap_unit: crowd.view.snap_unit().unwrap_or(0.0) as f32,
        stream: stream as u32,
        art: table.art_places(),
        positions,
        tiles,
        starts,
        colors,
        flashes,
        glows,
        scales_x,
        scales_y,
        rotations,
        lifts,
        flights,
    };
    Ok((texture, uniforms))
}

impl Kept {
    /// Makes sure that the vertex buffer has all the particles, in the order of their list. Returns
    /// the form that it has them in.
    fn send_unlisted(
        &mut self,
        positions: &Field<'_>,
        layer: DrawsId,
        gpu: &mut dyn Uploader,
    ) -> Result<Stream> {
        self.indices.forget();
        self.copies.forget();
        let Source { bytes, stamp } = positions.source;
        let fits = |stream: &Stream| 4 * usize::from(stream.words_each()) == positions.stride;
        if let Some(stream) = [Stream::Positions, Stream::Particles].into_iter().find(fits) {
            if self.unlisted.replace(Unlisted::Source(stamp)) != Some(Unlisted::Source(stamp)) {
                gpu.stream_instances(layer, bytes)?;
            }
            return Ok(stream);
        }
        if !matches!(self.unlisted, Some(Unlisted::Indices(count)) if count >= positions.len) {
            let count = positions.len + positions.len / 2;
            let indices = Vec::from_iter(0..count as u32);
            gpu.stream_instances(layer, bytemuck::cast_slice(&indices))?;
            self.unlisted = Some(Unlisted::Indices(count));
        }
        Ok(Stream::Indices)
    }
}
