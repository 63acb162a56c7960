//! Sends a swarm's records as they are, with parameters for each of the tiles that they index.
//!
//! Only repetition, and blend modes that read the backdrop, have the CPU look at each.

use nalgebra_glm::DVec2;

use super::pipeline::{STYLED_SWARM, SWARM, SwarmUniforms};
use super::{Record, StyledParticle, SwarmLayer};
use crate::base::math::{self, Affine};
use crate::base::{Rect, Result};
use crate::gpu::{DrawCall, Geometry, LayerDraws, Layout, Runs, TemplateKey};
use crate::layer::periods::{MAX_COPIES, Periods};
use crate::layer::sprite::Sprite;
use crate::layer::{DrawInput, EmitContext, LayerView};

/// The revision of the particles that a renderer has in a layer's buffer, as they are.
#[derive(Default)]
struct Uploaded(Option<u64>);

/// What all swarms share.
#[derive(Default)]
struct Scratch {
    /// By tile: the box around its paint, from its anchor.
    bounds: Vec<Rect>,
    /// The records that show, as words, since they may be of either kind.
    shown: Vec<u32>,
    runs: Runs,
}

pub(super) fn emit<P: Record>(
    layer: &SwarmLayer<P>,
    &DrawInput { view, material, .. }: &DrawInput<'_>,
    draws: &mut LayerDraws,
    EmitContext { assets, scratch, gpu, .. }: &mut EmitContext<'_>,
) -> Result<()> {
    if layer.particles.is_empty() {
        return Ok(());
    }
    let scratch = scratch.get_or_default::<Scratch>();
    let first_tile = assets.draw_data.end();
    scratch.bounds.clear();
    for tile in &layer.tiles {
        let key = TemplateKey {
            tile: tile.key(),
            layout: Layout::Anchored([0; 2]),
            trim: material.trim(),
        };
        let (id, template) = assets.load(key, tile, |frame| tile.in_box(frame));
        let offset = layer.offset_of(tile);
        scratch.bounds.push(template.bounds.moved(offset));
        let [x, y] = math::to_f32(offset).map(f32::to_bits);
        assets.draw_data.add(&[[id, x, y, 0]]);
    }
    assets.draw_data.add(&[[0; 4]]);

    let origin = math::to_f32(view.center.map(f64::floor));
    let snap_unit = view.snap_unit().unwrap_or(0.0) as f32;
    let mut uniforms =
        SwarmUniforms { first_tile, tile_count: layer.tiles.len() as u32, origin, snap_unit };
    let mut count = layer.particles.len();
    let Uploaded(uploaded) = draws.state.get_or_default();
    if Periods::of(&layer.settings.repeat) == Periods::NONE && !material.reads_backdrop() {
        draws.origin = math::to_f64(origin);
        if uploaded.replace(layer.revision) != Some(layer.revision) {
            gpu.stream_instances(draws.id, bytemuck::cast_slice(&layer.particles))?;
        }
    } else {
        (draws.origin, uniforms.origin, *uploaded) = (view.center.map(f64::floor), [0.0; 2], None);
        count = scratch.cull(layer, view, draws.origin, material.reads_backdrop());
        if count == 0 {
            return Ok(());
        }
        gpu.stream_instances(draws.id, bytemuck::cast_slice(&scratch.shown))?;
    }

    let geometry =
        Geometry::Instanced { quads_each: Sprite::PER_INSTANCE >> u32::from(P::IS_STYLED) };
    let pipeline = if P::IS_STYLED { &STYLED_SWARM } else { &SWARM };
    let call = DrawCall::new(pipeline, &uniforms, geometry, 0..count as u32, *material);
    if material.reads_backdrop() {
        draws.calls.extend(scratch.runs.iter().map(|(quads, bounds)| call.part(quads, bounds)));
    } else {
        draws.calls.push(call);
    }
    Ok(())
}

impl Scratch {
    /// Lists the particles and copies that show, counted from `origin`, and returns how many.
    fn cull<P: Record>(
        &mut self,
        layer: &SwarmLayer<P>,
        view: &LayerView,
        origin: DVec2,
        needs_runs: bool,
    ) -> usize {
        let (periods, visible) = (Periods::of(&layer.settings.repeat), view.culling_rect());
        let snapping = view.scale.map(|scale| view.snap_unit().unwrap_or(0.0) / scale.abs());
        let (most, mut count) = (layer.particles.len() + MAX_COPIES, 0);
        self.shown.clear();
        self.runs.clear();
        for &record in &layer.particles {
            let particle: StyledParticle = record.into();
            let Some(mut bounds) = self.bounds.get(particle.tile as usize).copied() else {
                continue;
            };
            if P::IS_STYLED {
                bounds =
                    bounds.through(&Affine { linear: particle.linear(), shift: DVec2::zeros() });
            }
            let bounds = bounds.grown(snapping);
            let (position, near) =
                (math::to_f64(particle.position), bounds.positions_touching(&visible));
            periods.for_each_copy(position, &near, most.saturating_sub(count), |copy| {
                let record = record.at(math::to_f32(copy - origin));
                self.shown.extend_from_slice(bytemuck::cast_slice(&[record]));
                if needs_runs {
                    self.runs.push(bounds.moved(copy - origin));
                }
                count += 1;
            });
        }
        count
    }
}
