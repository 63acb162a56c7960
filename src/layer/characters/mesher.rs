//! Meshes a layer's characters for one view, as [`Sprites`] if it can and as [`Quads`] if not.

use super::CharactersLayer;
use super::quads::Quads;
use super::sprite_cache::SpriteCache;
use super::sprites::Sprites;
use super::view::CharactersView;
use crate::base::Result;
use crate::layer::LayerView;
use crate::mesh::{
    Batch, Draw, Material, Mesh, MeshContext, Quad, ScratchVec, Silhouettes, Sprite,
};

/// What a renderer remembers of one layer.
#[derive(Default)]
struct LayerState {
    /// Whether its last view had a character that is not plain.
    had_styled: bool,
}

/// What all layers of characters share.
#[derive(Default)]
struct Scratch {
    /// By the fringe of a trim.
    caches: [SpriteCache; 2],
    near: Vec<u32>,
    sprites: Sprites,
    quads: Quads,
    packed_sprites: ScratchVec<Sprite>,
    packed_quads: Vec<Quad>,
}

pub(super) fn mesh(
    layer: &CharactersLayer,
    view: &LayerView,
    material: &Material,
    mesh: &mut Mesh,
    context: &mut MeshContext<'_>,
) -> Result<()> {
    let state = mesh.state.get_or_default::<LayerState>();
    let Scratch { caches, near, sprites, quads, packed_sprites, packed_quads } =
        context.shared.get_or_default();
    let trim = material.trim();
    let mut lookup = caches[usize::from(trim.fringe())].open(trim, context.art);
    let seen = CharactersView::new(layer, view);
    mesh.origin = seen.origin;

    if Sprites::can_draw(&seen, material)
        && !state.had_styled
        && let Some(count) = sprites.pack(&seen, near, &mut lookup, packed_sprites)
    {
        if count > 0 {
            context.gpu.write_sprites(mesh.id, packed_sprites)?;
            mesh.batches.push(Batch {
                draw: Draw::Sprites(count as u32),
                material: *material,
                bounds: None,
            });
        }
        return Ok(());
    }

    let count = quads.pack(&seen, material, near, &mut lookup, packed_quads);
    state.had_styled = quads.any_styled;
    if packed_quads.is_empty() {
        return Ok(());
    }
    context.gpu.write_quads(mesh.id, packed_quads)?;
    let silhouettes = count..packed_quads.len() as u32;
    if let Some(shadows) = layer.shadows
        && !silhouettes.is_empty()
    {
        let draw = Draw::Quads(silhouettes);
        mesh.batches.push(Batch { draw, material: material.for_silhouettes(), bounds: None });
        mesh.shadows = Some(Silhouettes {
            batches: 1,
            color: shadows.color.premultiplied(shadows.opacity * f64::from(material.tint[3])),
            blur: shadows.blur(view) as f32,
        });
    }
    if material.reads_backdrop() {
        for (run, bounds) in quads.runs().iter() {
            mesh.batches.push(Batch {
                draw: Draw::Quads(run),
                material: *material,
                bounds: Some(bounds),
            });
        }
    } else if count > 0 {
        mesh.batches.push(Batch { draw: Draw::Quads(0..count), material: *material, bounds: None });
    }
    Ok(())
}
