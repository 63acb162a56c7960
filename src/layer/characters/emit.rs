//! Emits a layer's characters for one view. Their shadows are the same sprites, drawn again.

use super::CharactersLayer;
use super::culler::Culler;
use super::packer::Packer;
use super::pipeline::{CHARACTERS, CharacterUniforms, EFFECTS, LINEAR, STYLED};
use super::sprite_cache::SpriteCache;
use super::view::CharactersView;
use crate::base::{Result, math};
use crate::gpu::{DrawCall, Filter, Geometry, GpuAssets, LayerDraws, Runs, TextureSource};
use crate::layer::sprite::Sprite;
use crate::layer::{DrawInput, EmitContext};

/// What all layers of characters share.
#[derive(Default)]
struct Scratch {
    /// By [`Trim`](crate::gpu::Trim).
    caches: [SpriteCache; 3],
    packer: Packer,
    runs: Runs,
}

pub(super) fn emit(
    layer: &CharactersLayer,
    &DrawInput { view, material, link, .. }: &DrawInput<'_>,
    draws: &mut LayerDraws,
    EmitContext { assets, scratch, gpu, .. }: &mut EmitContext<'_>,
) -> Result<()> {
    let Scratch { caches, packer, runs } = scratch.get_or_default();
    let crowd = CharactersView::new(layer, view, link);
    let projector = layer.shadows.map(|shadows| shadows.projector(view));
    let silhouettes = match link {
        Some(link) => link.shadows.map(|(_, silhouettes)| silhouettes),
        None => layer.shadows.map(|shadows| shadows.silhouettes(view, material.tint[3])),
    };
    let culler = Culler::new(&crowd, projector.as_ref(), silhouettes.map_or(0, |it| it.margin()));
    let trim = material.trim();
    let data_before = assets.draw_data.end();
    let mut lookup = caches[trim as usize].open(&crowd, trim, assets);
    let sprites = packer.pack(&culler, &mut lookup, &mut draws.depth_runs);
    let has_effects = lookup.has_effects();
    if sprites.is_empty() {
        return Ok(());
    }
    gpu.stream_instances(draws.id, bytemuck::cast_slice(sprites))?;
    draws.origin = crowd.origin;
    let bounds_of = |sprite: &Sprite, assets: &GpuAssets| {
        sprite.look.bounds(assets).moved(math::to_f64(sprite.position))
    };
    if link.is_some_and(|link| link.wants_bounds) {
        draws.run_bounds.extend(
            sprites
                .iter()
                .map(|sprite| view.pixels_touched(&bounds_of(sprite, assets), crowd.origin)),
        );
    }

    let shadow_light = projector.as_ref().map(|projector| projector.uniform(crowd.origin));
    let uniforms = CharacterUniforms { shadow_light: shadow_light.unwrap_or_default() };
    let geometry = Geometry::Instanced { quads_each: Sprite::PER_INSTANCE };
    let mut call =
        DrawCall::new(&CHARACTERS, &uniforms, geometry, 0..sprites.len() as u32, *material);
    if projector.is_some() && sprites.iter().any(|sprite| sprite.look.casts_shadow()) {
        draws.calls.push(DrawCall {
            material: material.for_silhouettes(),
            features: STYLED,
            ..call
        });
        draws.shadows = silhouettes;
    }
    call.features = STYLED.when(assets.draw_data.end() > data_before);
    if has_effects {
        call.features =
            call.features | EFFECTS | LINEAR.when(material.sampler.filter != Filter::Nearest);
        let palettes = layer.palettes.as_ref().map(|image| assets.whole_image(image, *gpu));
        call.lookup = palettes.transpose()?.map(TextureSource::Texture);
    }
    if material.reads_backdrop() {
        runs.clear();
        for sprite in sprites {
            runs.push(bounds_of(sprite, assets));
        }
        draws.calls.extend(runs.iter().map(|(quads, bounds)| call.part(quads, bounds)));
    } else {
        draws.calls.push(call);
    }
    Ok(())
}
