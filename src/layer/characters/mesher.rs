//! Meshes a layer's characters for one view, as [`Sprites`] if it can and as [`Quads`] if not.

use super::CharactersLayer;
use super::quads::Quads;
use super::sprite_cache::SpriteCache;
use super::sprites::Sprites;
use super::view::CharactersView;
use crate::layer::LayerView;
use crate::mesh::{Batch, Draw, Material, Mesh, Silhouettes, Workspace};

#[derive(Default)]
struct Mesher {
    sprite_cache: SpriteCache,
    near: Vec<u32>,
    sprites: Sprites,
    quads: Quads,
}

pub(super) fn mesh(
    layer: &CharactersLayer,
    view: &LayerView,
    material: &Material,
    mesh: &mut Mesh,
    work: &mut Workspace,
) {
    let uploads = &mut work.uploads;
    let Mesher { sprite_cache, near, sprites, quads } = mesh.state.get_or_default();
    let mut lookup = sprite_cache.open(material.trim(), &mut mesh.templates, &mut work.atlas);
    let scope = CharactersView::new(layer, view);
    mesh.origin = scope.origin;

    if Sprites::can_draw(&scope, material)
        && !quads.any_styled
        && let Some(count) = sprites.pack(&scope, near, &mut lookup, &mut uploads.sprites)
    {
        if count > 0 {
            mesh.batches.push(Batch { draw: Draw::Sprites(count as u32), material: *material, bounds: None });
        }
        return;
    }

    let count = quads.pack(&scope, material, near, &mut lookup, &mut uploads.quads);
    let silhouettes = count..uploads.quads.len() as u32;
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
            mesh.batches.push(Batch { draw: Draw::Quads(run), material: *material, bounds: Some(bounds) });
        }
    } else if count > 0 {
        mesh.batches.push(Batch { draw: Draw::Quads(0..count), material: *material, bounds: None });
    }
}
