//! Finds the mesh that is drawn under a point.

use nalgebra_glm::{DVec2, DVec3};

use super::view::{MeshCopy, MeshesView};
use super::{MeshLayer, Part, PartBlend, Texture};
use crate::art::Picture;
use crate::base::math;
use crate::layer::{LayerView, Link};

/// The topmost mesh that has a visible pixel under a point.
pub(super) struct MeshHit {
    pub index: usize,
    /// The index of the mesh's topmost part that has a visible pixel there.
    pub part: usize,
    /// The mesh's sorting depth, which is meaningful only if there is a link.
    pub depth: f64,
}

pub(super) fn topmost(
    layer: &MeshLayer,
    view: &LayerView,
    link: Option<&Link<'_>>,
    pointer: DVec2,
) -> Option<MeshHit> {
    let point = view.sampled_at(&layer.settings, pointer)?;
    let view = view.as_drawn(&layer.settings);
    let meshes = MeshesView::new(layer, &view, link);
    let mut copies = Vec::new();
    meshes.list(&view.snapping_into(point), None, &mut Vec::new(), &mut copies);
    copies.sort_by_cached_key(|copy| meshes.key(copy));
    copies.iter().rev().find_map(|copy| {
        let part = part_at(&meshes, copy, point)?;
        Some(MeshHit { index: copy.index, part, depth: meshes.order.depth_of(meshes.key(copy)) })
    })
}

fn part_at(meshes: &MeshesView<'_>, copy: &MeshCopy, point: DVec2) -> Option<usize> {
    let view = meshes.view;
    let mesh = meshes.mesh(copy);
    let drawn_at = view
        .texel_snap(meshes.origin)
        .apply(view.snapped_position(copy.position) - meshes.lift(mesh));
    let point = mesh.transform().undo(point - drawn_at)?;
    mesh.parts().iter().rposition(|part| {
        part.blend() == PartBlend::Normal
            && part.bounds().is_some_and(|bounds| bounds.contains(point))
            && part
                .triangles()
                .iter()
                .any(|triangle| is_painted(part, triangle, point, view.scene.time))
    })
}

fn is_painted(part: &Part, triangle: &[u32; 3], point: DVec2, time: f64) -> bool {
    let corners = triangle.map(|index| index as usize);
    let [a, b, c] = corners.map(|corner| math::to_f64(part.positions[corner]) - point);
    let areas = DVec3::new(b.perp(&c), c.perp(&a), a.perp(&b));
    let weights = areas / areas.sum();
    if !weights.iter().all(|&weight| (0.0..=1.0).contains(&weight)) {
        return false;
    }
    let alpha = weights.dot(&DVec3::from(corners.map(|corner| f64::from(part.colors[corner].a))));
    let uv = math::per_axis(|axis| {
        let at = weights.dot(&DVec3::from(corners.map(|corner| f64::from(part.uvs[corner][axis]))));
        if part.wraps()[axis] { at.rem_euclid(1.0) } else { at }.clamp(1e-9, 1.0 - 1e-9)
    });
    alpha >= 0.5 && has_paint(part.texture(), uv, time)
}

fn has_paint(texture: &Texture, uv: DVec2, time: f64) -> bool {
    match texture {
        Texture::White => true,
        Texture::Image(image) => {
            Picture::whole(image.clone()).is_painted_at(uv.component_mul(&image.size().cast()))
        }
        Texture::Tile(tile) => {
            let frame = tile.frame_at(time);
            let placement = tile.in_box(frame);
            let to_uv = placement.then(&tile.rect_of(frame).through(&placement).to_unit());
            tile.is_painted_at(frame, &to_uv, uv)
        }
    }
}
