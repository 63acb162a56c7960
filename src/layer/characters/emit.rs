//! Meshes a layer's characters for one view. Their shadows are the same sprites, drawn again.

use super::CharactersLayer;
use super::culler::Culler;
use super::packer::Packer;
use super::sprite_cache::SpriteCache;
use super::view::CharactersView;
use crate::base::{Result, math};
use crate::gpu::{Batch, Draw, LayerDraws, Runs};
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
    let (trim, first_style, extras_before) =
        (material.trim(), assets.draw_data.end(), assets.draw_data.extras_added);
    let mut lookup = caches[trim as usize].open(&crowd, trim, assets);
    let sprites = packer.pack(&culler, &mut lookup, &mut draws.depth_runs);
    if sprites.is_empty() {
        return Ok(());
    }
    gpu.write_sprites(draws.id, bytemuck::cast_slice(sprites))?;
    draws.origin = crowd.origin;

    let all = 0..sprites.len() as u32;
    if let Some(projector) = projector
        && sprites.iter().any(|sprite| sprite.look.casts_shadow())
    {
        let draw = Draw::Shadows { quads: all.clone(), light: projector.uniform(crowd.origin) };
        draws.batches.push(Batch { draw, material: material.for_silhouettes(), bounds: None });
        draws.shadows = silhouettes;
    }
    let is_styled = assets.draw_data.end() > first_style;
    let has_extras = assets.draw_data.extras_added > extras_before;
    let palettes = layer.palettes.as_ref().filter(|_| has_extras);
    let palettes = palettes.map(|image| assets.whole_image(image, *gpu)).transpose()?;
    let batch = |quads, bounds| Batch {
        draw: Draw::Sprites { quads, is_styled, has_extras, palettes },
        material: *material,
        bounds,
    };
    if material.reads_backdrop() {
        runs.clear();
        for sprite in sprites {
            runs.push(assets.bounds(sprite.look).moved(math::to_f64(sprite.position)));
        }
        draws.batches.extend(runs.iter().map(|(quads, bounds)| batch(quads, Some(bounds))));
    } else {
        draws.batches.push(batch(all, None));
    }
    Ok(())
}
