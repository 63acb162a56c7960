//! The draw calls that add the sun, and the lamps in view, to the light map.
//!
//! Each light is a quad with a [record](super::records) in the draw data. Lamps that use the same
//! features share one draw call.

use nalgebra_glm::{DMat2, DVec2};

use super::light_map::LightMap;
use super::pipeline::{ANY_FALLOFF, CONE, LAMPS, LampUniforms, PICTURE, SHADOWS, SUN};
use super::records::{LampExtras, LampRecord, SunRecord};
use super::shadow_tables::{Caster, ShadowTables, Source};
use crate::art::Tile;
use crate::base::math::{self, Affine};
use crate::base::{Rect, Result};
use crate::gpu::{
    Blending, DataTexel, DrawCall, Features, Geometry, GpuAssets, Layout, Material, TemplateKey,
    Trim, Uploader,
};
use crate::layer::SceneView;
use crate::lighting::{Bins, Lamp, Lighting, Sun, Table};
use crate::scene::Scene;

/// The features that differ from lamp to lamp.
const LAMP_FEATURES: [Features; 4] = [CONE, PICTURE, SHADOWS, ANY_FALLOFF];

/// The lights of one draw.
#[derive(Default)]
pub(crate) struct Lamps {
    pub calls: Vec<DrawCall>,
    /// Scratch space: the records for each combination of [`LAMP_FEATURES`].
    records: [Vec<DataTexel>; 1 << LAMP_FEATURES.len()],
    shadows: ShadowTables,
    /// The lights in view that cast shadows: lamps in order, and then the sun.
    casters: Vec<Caster>,
    /// The lamps that shine into the view: each one's index, and where it is seen in the world.
    in_view: Vec<(usize, DVec2)>,
    /// Scratch space for the spatial search.
    found: Vec<u32>,
}

/// The mapping between the world and the light map.
struct MapView {
    /// The part of the world that the map covers.
    visible: Rect,
    /// From the map's texels, in OpenGL's window coordinates, to the world. `to_texels` is the
    /// inverse of its linear part.
    to_world: Affine,
    to_texels: DMat2,
    size: [u32; 2],
    /// [`LightMap::fall`], in texels.
    fall: DVec2,
    /// The value of [`Lighting::depth_in_walls`].
    wall_depth: f64,
}

impl Lamps {
    pub fn emit(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        light_map: &LightMap,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        self.calls.clear();
        let lighting = scene.lighting();
        let Some(map) = MapView::new(lighting, scene_view, light_map) else { return Ok(()) };
        self.find_lamps(scene, scene_view, &map.visible);
        let sun = lighting.sun.filter(Sun::shines);
        // Skip the sun's shadows if they would be under a texel long. Such a far view has many
        // walls to gather, and little to show for them.
        let sun_shadows = sun
            .and_then(|sun| sun.shadows())
            .filter(|shadows| (map.to_texels * shadows.heading).norm() * shadows.length >= 1.0);
        self.casters.extend(sun_shadows.map(|shadows| Caster::new(Source::Sun(shadows))));
        if !self.casters.is_empty() {
            // Light's depth inside a wall is measured from faces that may be just out of view.
            let visible = map.visible.grown(map.wall_depth.min(256.0));
            self.shadows.add(&mut self.casters, &visible, &mut scene.walls(scene_view), assets);
        }

        self.add_lamps(lighting, &map, assets);
        if let Some(sun) = sun {
            let table = sun_shadows.and_then(|_| self.casters.last()?.table);
            self.calls.push(map.sun_call(&sun, table, assets));
        }
        if self.casters.iter().any(|caster| caster.table.is_some()) {
            let tables = self.shadows.upload(assets, gpu)?;
            self.calls.iter_mut().for_each(|call| call.layer_data = Some(tables));
        }
        Ok(())
    }

    fn find_lamps(&mut self, scene: &Scene, scene_view: &SceneView, visible: &Rect) {
        self.in_view.clear();
        self.casters.clear();
        let lamps = &scene.lighting().lamps;
        scene.indexed_lighting().lamps_near(visible, &mut self.found).for_each(|index| {
            let lamp = &lamps[index];
            let position = scene_view.in_world(lamp.position, lamp.parallax);
            let reach = lamp.reach();
            if Rect::around(position, DVec2::repeat(reach)).overlaps(visible) && lamp.shines() {
                self.in_view.push((index, position));
                if lamp.casts_shadows {
                    self.casters.push(Caster::new(Source::Lamp {
                        position,
                        reach,
                        size: lamp.flame(),
                    }));
                }
            }
        });
    }

    fn add_lamps(&mut self, lighting: &Lighting, map: &MapView, assets: &mut GpuAssets) {
        let mut casters = self.casters.iter();
        for &(index, position) in &self.in_view {
            let lamp = &lighting.lamps[index];
            let table = lamp.casts_shadows.then(|| casters.next()?.table).flatten();
            let uses =
                [lamp.is_cone(), lamp.picture.is_some(), table.is_some(), lamp.falloff != 2.0];
            let choice: usize = (0..uses.len()).map(|bit| usize::from(uses[bit]) << bit).sum();
            let record = LampRecord::new(lamp, map.to_texels * (position - map.to_world.shift));
            self.records[choice].extend(bytemuck::cast::<_, [DataTexel; 2]>(record));
            if choice != 0 {
                let template = lamp.picture.as_ref().map_or(0, |tile| load(tile, assets));
                let extras = LampExtras::new(lamp, table, template);
                self.records[choice].extend(bytemuck::cast::<_, [DataTexel; 2]>(extras));
            }
        }
        for (choice, records) in self.records.iter_mut().enumerate() {
            if !records.is_empty() {
                let features = Features::all::<4>(std::array::from_fn(|bit| {
                    LAMP_FEATURES[bit].when(choice >> bit & 1 == 1)
                }));
                self.calls.push(map.call(features, records, &map.to_world.linear, assets));
                records.clear();
            }
        }
    }
}

impl MapView {
    /// `None` if the view cannot be drawn.
    fn new(lighting: &Lighting, scene_view: &SceneView, light_map: &LightMap) -> Option<Self> {
        let canvas = &light_map.canvas;
        let world = canvas.view_of(&scene_view.view_at(DVec2::repeat(1.0)), true);
        let to_world = world.sampling(world.center).moved(world.center);
        world.is_drawable().then(|| Self {
            visible: world.visible_rect(),
            to_world,
            to_texels: to_world.inverse().linear,
            size: canvas.size,
            fall: light_map.from_picture.linear * light_map.fall,
            wall_depth: lighting.depth_in_walls(),
        })
    }

    fn sun_call(&self, sun: &Sun, table: Option<Table>, assets: &mut GpuAssets) -> DrawCall {
        let to_table = match table {
            Some(Table { bins: Bins::Boxes { from_world, .. }, .. }) => {
                self.to_world.then(&from_world)
            }
            _ => Affine::IDENTITY,
        };
        let record = SunRecord::new(sun, table, &to_table, &self.to_texels);
        let texels: [DataTexel; 4] = bytemuck::cast(record);
        self.call(SUN | SHADOWS.when(table.is_some()), &texels, &to_table.linear, assets)
    }

    fn call(
        &self,
        features: Features,
        records: &[DataTexel],
        to_points: &DMat2,
        assets: &mut GpuAssets,
    ) -> DrawCall {
        let texels_each = if features == Features::NONE { 2 } else { 4 };
        let uniforms = LampUniforms {
            first_record: assets.draw_data.add(records),
            texels_each,
            to_points: math::columns(*to_points),
            texels_per_pixel: [0, 1].map(|axis| self.to_texels.row(axis).norm() as f32),
            map_size: self.size.map(|side| side as f32),
            fall: math::to_f32(self.fall),
            wall_depth: self.wall_depth as f32,
        };
        let quads = 0..records.len() as u32 / texels_each;
        let material = Material::for_pass(Blending::Add, [1.0; 4]);
        DrawCall {
            features,
            ..DrawCall::new(&LAMPS, &uniforms, Geometry::UnitSquares, quads, material)
        }
    }
}

/// Loads a lamp's picture, and returns its template's id.
fn load(tile: &Tile, assets: &mut GpuAssets) -> u32 {
    let key = TemplateKey { tile: tile.key(), layout: Layout::Lamp, trim: Trim::None };
    assets.load(key, tile, |frame| Lamp::place_picture(tile, frame)).0
}
