//! Writes a record for each lamp in view, which `shaders/lamp.vert` makes a quad of.
//!
//! Records and the tables of shadows lie among the draw's styles. Lamps of one kind are one draw call.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use super::shadow_tables::ShadowTables;
use crate::art::Tile;
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::frame::LampKind;
use crate::gpu::{DrawData, GpuAssets, Layout, TemplateKey, Trim};
use crate::layer::{Canvas, LayerView, SceneView};
use crate::lighting::Lamp;
use crate::scene::Scene;

const STRONGEST: f64 = 1000.0;

/// Points are in radii from the lamp.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    /// Its quad in clip space: left, bottom, right and top.
    rect: [f32; 4],
    /// From the unit square to points.
    to_point: [f32; 6],
    falloff: f32,
    /// Its radius over its height.
    flatness: f32,
    color: [f32; 3],
    template: f32,
    /// Its direction, and the cosines at which it starts to fade in and has finished.
    cone: [f32; 4],
    /// The address of its table, its sectors, the size of its flame, and the depth of walls.
    shadows: [f32; 4],
}

/// The lamps of one draw.
#[derive(Default)]
pub(crate) struct Lamps {
    /// For each kind that there is, the address of its first record, and how many it has.
    pub batches: Vec<(LampKind, u32, u32)>,
    /// Scratch, by [`LampKind::index`].
    records: [Vec<Record>; LampKind::COUNT],
    shadows: ShadowTables,
}

impl Lamps {
    pub fn emit(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        canvas: &Canvas,
        assets: &mut GpuAssets,
    ) {
        let mut plane: Option<(DVec2, LayerView, LayerView)> = None;
        self.shadows.begin(scene, scene_view, canvas);
        for lamp in scene.lighting().lamps.iter().filter(|lamp| lamp.shines()) {
            // The upload is going to refuse them.
            if assets.draw_data.end() as usize
                > DrawData::ROW * assets.limits.largest_texture as usize
            {
                break;
            }
            plane.take_if(|(parallax, ..)| *parallax != lamp.parallax);
            let (_, on_screen, on_canvas) = plane.get_or_insert_with(|| {
                let view = scene_view.view_at(lamp.parallax);
                (lamp.parallax, view, canvas.view_of(&view, true))
            });
            let Some(mut record) = Record::new(lamp, on_canvas) else { continue };
            let shadows = lamp
                .casts_shadows
                .then(|| {
                    self.shadows.add(scene, lamp, on_screen, &on_canvas.visible_rect(), assets)
                })
                .flatten();
            record.shadows = shadows.unwrap_or_default();
            record.template = lamp.picture.as_ref().map_or(0.0, |tile| load(tile, assets) as f32);
            let kind = LampKind {
                is_cone: lamp.spread < TAU,
                has_picture: lamp.picture.is_some(),
                has_shadows: shadows.is_some(),
                is_quadratic: lamp.falloff == 2.0,
            };
            self.records[kind.index()].push(record);
        }
        self.batches.clear();
        for (index, records) in self.records.iter_mut().enumerate().filter(|(_, it)| !it.is_empty())
        {
            let address = assets.draw_data.add_texels(bytemuck::cast_slice(records));
            self.batches.push((LampKind::from_index(index), address, records.len() as u32));
            records.clear();
        }
    }
}

impl Record {
    /// Unless it is out of view.
    fn new(lamp: &Lamp, view: &LayerView) -> Option<Self> {
        let (picture, lit) =
            (view.scene.camera.picture, Rect::around(DVec2::zeros(), DVec2::repeat(lamp.reach())));
        if !view.is_drawable() || !lit.moved(lamp.position).overlaps(&view.visible_rect()) {
            return None;
        }
        let placement = view.placement(lamp.position);
        let half = math::per_axis(|axis| placement.linear.row(axis).norm() * lamp.reach());
        let [left, bottom, width, height] =
            picture.touched_by(&Rect::around(placement.shift, half))?.to_gl().map(f64::from);
        let quad = Affine::scaling(DVec2::new(width, height)).moved(DVec2::new(left, bottom));
        let to_clip = |corner: f64| {
            math::to_f32(
                (quad.apply(DVec2::repeat(corner)) * 2.0)
                    .component_div(&picture.size().cast())
                    .add_scalar(-1.0),
            )
        };
        let in_radii = Affine::scaling(DVec2::repeat(lamp.radius.recip()));
        let [red, green, blue, _] =
            lamp.color.premultiplied(1.0).map(|it| it * lamp.strength.min(STRONGEST) as f32);
        Some(Self {
            rect: bytemuck::cast([to_clip(0.0), to_clip(1.0)]),
            to_point: quad.then(&view.sampling(lamp.position)).then(&in_radii).columns(),
            falloff: lamp.falloff as f32,
            flatness: (lamp.radius / lamp.height.max(0.01)) as f32,
            color: [red, green, blue],
            cone: if lamp.spread < TAU || lamp.picture.is_some() { cone(lamp) } else { [0.0; 4] },
            ..Self::zeroed()
        })
    }
}

fn cone(lamp: &Lamp) -> [f32; 4] {
    let ((sin, cos), half) = (lamp.direction.sin_cos(), lamp.spread / 2.0);
    let feather = if lamp.feather > 0.0 { lamp.feather.min(1.0) } else { 0.0 };
    [cos, sin, half.cos(), (half * (1.0 - feather)).cos().max(half.cos() + 1e-6)]
        .map(|it| it as f32)
}

/// The template that centres a tile on the origin, with a longer side of 2.
fn load(tile: &Tile, assets: &mut GpuAssets) -> u32 {
    let size = tile.size().cast::<f64>();
    let place = |frame| {
        tile.in_box(frame)
            .moved(-size / 2.0)
            .then(&Affine::scaling(DVec2::repeat(2.0 / size.max())))
    };
    assets
        .load(TemplateKey { tile: tile.key(), layout: Layout::Lamp, trim: Trim::None }, tile, place)
        .0
}
