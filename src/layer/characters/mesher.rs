//! Meshes a layer's characters for one view, as [`Sprites`] if it can and as [`Quads`] if not.

use nalgebra_glm::DVec2;

use super::CharactersLayer;
use super::nearby::Nearby;
use super::quads::Quads;
use super::sprites::Sprites;
use super::wardrobe::Wardrobe;
use crate::base::{Rect, math};
use crate::layer::LayerView;
use crate::mesh::{Batch, Mesh, ShadowPass, Shape, Workspace};

#[derive(Default)]
struct Mesher {
    wardrobe: Wardrobe,
    nearby: Nearby,
    sprites: Sprites,
    quads: Quads,
}

/// One layer in one view.
pub(super) struct Scope<'a> {
    pub layer: &'a CharactersLayer,
    pub view: &'a LayerView,
    pub origin: DVec2,
    pub visible: Rect,
}

pub(super) fn mesh(layer: &CharactersLayer, view: &LayerView, mesh: &mut Mesh, work: &mut Workspace) {
    let (settings, uploads) = (&layer.settings, &mut work.uploads);
    let Mesher { wardrobe, nearby, sprites, quads } = mesh.memory.get_or_default();
    let mut dresser = wardrobe.open(settings.blurs(), &mut mesh.looks, &mut work.atlas);
    mesh.origin = view.center.map(|at| math::floor(at) as f64);
    let scope = Scope { layer, view, origin: mesh.origin, visible: view.culling_rect() };
    let mut add = |shape: Shape, bounds: Option<Rect>| {
        if shape.quad_count() > 0 {
            mesh.batches.push(Batch { shape, opaque: false, bounds });
        }
    };

    if Sprites::suit(&scope)
        && !quads.any_styled
        && let Some(count) = sprites.pack(&scope, nearby, &mut dresser, &mut uploads.sprites)
    {
        return add(Shape::Sprites(count as u32), None);
    }

    let count = quads.pack(&scope, nearby, &mut dresser, &mut uploads.quads);
    if settings.blend.reads_backdrop() {
        for (run, bounds) in quads.runs().iter() {
            add(Shape::Quads(run), Some(bounds));
        }
    } else {
        add(Shape::Quads(0..count), None);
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
