//! Writes a record for each lamp in view, which `shaders/light/lamp.vert` makes a quad of.
//!
//! Records are part of the draw's data. Lamps that use the same features are one draw call.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DVec2;

use super::pipeline::{ANY_FALLOFF, CONE, LAMPS, LampUniforms, PICTURE, SHADOWS};
use super::shadow_tables::{Caster, ShadowTables};
use crate::art::Tile;
use crate::base::math::{self, Affine};
use crate::base::{Rect, Result};
use crate::gpu::{
    Blending, DrawCall, Features, Geometry, GpuAssets, Layout, Material, TemplateKey, Trim,
    Uploader,
};
use crate::layer::{Canvas, LayerView, SceneView};
use crate::lighting::Lamp;
use crate::scene::Scene;

const STRONGEST: f64 = 1000.0;
/// The features that differ from lamp to lamp.
const LAMP_FEATURES: [Features; 4] = [CONE, PICTURE, SHADOWS, ANY_FALLOFF];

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
    /// The address of its table, its sectors, and the radii in pixels of its flame and its light.
    shadows: [f32; 4],
}

/// The lamps of one draw.
#[derive(Default)]
pub(crate) struct Lamps {
    pub calls: Vec<DrawCall>,
    /// Working memory, for each choice of [`LAMP_FEATURES`].
    records: [Vec<Record>; 1 << LAMP_FEATURES.len()],
    shadows: ShadowTables,
    /// The lamps in view that cast shadows, in order.
    casters: Vec<Caster>,
    /// The indices of the lamps that shine into the view.
    in_view: Vec<usize>,
    /// Working memory for the search.
    found: Vec<u32>,
}

/// The plane of the lamps that have one parallax.
struct Plane {
    parallax: DVec2,
    on_screen: LayerView,
    on_canvas: LayerView,
    /// The part of it that the canvas covers. It is empty if the view cannot be drawn.
    visible: Rect,
}

impl Lamps {
    pub fn emit(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        canvas: &Canvas,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let mut plane = Plane::new(DVec2::repeat(1.0), scene_view, canvas);
        let Plane { visible, on_screen: world, .. } = plane;
        let lighting = scene.lighting();
        self.in_view.clear();
        self.casters.clear();
        scene.indexed_lighting().lamps_near(&visible, &mut self.found).for_each(|index| {
            let lamp = &lighting.lamps[index];
            plane.follow(lamp, scene_view, canvas);
            if lamp.bounds().overlaps(&plane.visible) && lamp.shines() {
                self.in_view.push(index);
                self.casters.extend(lamp.casts_shadows.then(|| Caster {
                    position: lamp.position + (world.center - plane.on_screen.center),
                    reach: lamp.reach(),
                    size: lamp.flame(),
                    table: None,
                    is_kept: false,
                }));
            }
        });
        let mut tables = None;
        if !self.casters.is_empty() {
            self.shadows.add(&mut self.casters, &visible, &mut scene.walls(scene_view), assets);
            if self.casters.iter().any(|caster| caster.table.is_some()) {
                tables = Some(self.shadows.upload(assets, gpu)?);
            }
        }
        let mut casters = self.casters.iter();
        for lamp in self.in_view.iter().map(|&index| &lighting.lamps[index]) {
            let shadows = lamp.casts_shadows.then(|| casters.next()?.table).flatten();
            plane.follow(lamp, scene_view, canvas);
            let Some(mut record) = Record::new(lamp, &plane.on_canvas) else { continue };
            if let Some(table) = shadows {
                record.shadows =
                    [table.address.into(), table.sectors.into(), table.size, lamp.radius]
                        .map(|number| number as f32);
            }
            record.template = lamp.picture.as_ref().map_or(0.0, |tile| load(tile, assets) as f32);
            let uses =
                [lamp.spread < TAU, lamp.picture.is_some(), shadows.is_some(), lamp.falloff != 2.0];
            self.records
                [(0..).zip(uses).map(|(bit, uses)| usize::from(uses) << bit).sum::<usize>()]
            .push(record);
        }
        self.calls.clear();
        for (choice, records) in
            self.records.iter_mut().enumerate().filter(|(_, it)| !it.is_empty())
        {
            let uniforms = LampUniforms {
                first_record: assets.draw_data.add(bytemuck::cast_slice(records)),
                wall_depth: lighting.depth_in_walls() as f32,
            };
            let (quads, material) =
                (0..records.len() as u32, Material::for_pass(Blending::Add, [1.0; 4]));
            self.calls.push(DrawCall {
                features: Features::all::<4>(std::array::from_fn(|bit| {
                    LAMP_FEATURES[bit].when(choice >> bit & 1 == 1)
                })),
                layer_data: tables,
                ..DrawCall::new(&LAMPS, &uniforms, Geometry::UnitSquares, quads, material)
            });
            records.clear();
        }
        Ok(())
    }
}

impl Plane {
    #[inline(never)]
    fn new(parallax: DVec2, scene_view: &SceneView, canvas: &Canvas) -> Self {
        let on_screen = scene_view.view_at(parallax);
        let on_canvas = canvas.view_of(&on_screen, true);
        let visible = if on_canvas.is_drawable() { on_canvas.visible_rect() } else { Rect::EMPTY };
        Self { parallax, on_screen, on_canvas, visible }
    }

    /// Becomes a lamp's plane, unless it is that already.
    #[inline]
    fn follow(&mut self, lamp: &Lamp, scene_view: &SceneView, canvas: &Canvas) {
        if (self.parallax.x != lamp.parallax.x) | (self.parallax.y != lamp.parallax.y) {
            *self = Self::new(lamp.parallax, scene_view, canvas);
        }
    }
}

impl Record {
    /// Unless it touches no pixel of the view.
    fn new(lamp: &Lamp, view: &LayerView) -> Option<Self> {
        let picture = view.scene.camera.picture;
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
