//! Meshes a layer's characters for one view, as [`Sprites`] if it can and as [`Quads`] if not.

use super::CharactersLayer;
use super::quads::Quads;
use super::sprite_cache::SpriteCache;
use super::sprites::Sprites;
use super::view::CharactersView;
use crate::base::Rect;
use crate::layer::LayerView;
use crate::mesh::{Batch, Draw, Mesh, ShadowPass, Workspace};

#[derive(Default)]
struct Mesher {
    sprite_cache: SpriteCache,
    near: Vec<u32>,
    sprites: Sprites,
    quads: Quads,
}

pub(super) fn mesh(layer: &CharactersLayer, view: &LayerView, mesh: &mut Mesh, work: &mut Workspace) {
    let (settings, uploads) = (&layer.settings, &mut work.uploads);
    let Mesher { sprite_cache, near, sprites, quads } = mesh.state.get_or_default();
    let mut lookup = sprite_cache.open(settings.blurs(), &mut mesh.templates, &mut work.atlas);
    let scope = CharactersView::new(layer, view);
    mesh.origin = scope.origin;
    let mut add = |draw: Draw, bounds: Option<Rect>| {
        if draw.quad_count() > 0 {
            mesh.batches.push(Batch { draw, opaque: false, bounds });
        }
    };

    if Sprites::can_draw(&scope)
        && !quads.any_styled
        && let Some(count) = sprites.pack(&scope, near, &mut lookup, &mut uploads.sprites)
    {
        return add(Draw::Sprites(count as u32), None);
    }

    let count = quads.pack(&scope, near, &mut lookup, &mut uploads.quads);
    if settings.blend.reads_backdrop() {
        for (run, bounds) in quads.runs().iter() {
            add(Draw::Quads(run), Some(bounds));
        }
    } else {
        add(Draw::Quads(0..count), None);
    }
    let silhouettes = count..uploads.quads.len() as u32;
    mesh.shadows = layer.shadows.filter(|_| !silhouettes.is_empty()).map(|shadows| ShadowPass {
        quads: silhouettes,
        color: shadows
            .color
            .premultiplied(shadows.opacity * settings.opacity.min(1.0) * f64::from(settings.tint.a) / 255.0),
        blur: shadows.blur(view) as f32,
    });
}
