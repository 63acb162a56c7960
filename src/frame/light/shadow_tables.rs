//! Finds all that stands around each lamp that casts shadows, on whatever plane, and tables it.

use nalgebra_glm::DVec2;

use crate::base::{Rect, math};
use crate::gpu::GpuAssets;
use crate::layer::{LayerView, SceneView};
use crate::lighting::{Edges, Lamp, Sectors};
use crate::scene::Scene;

/// Scratch, for one draw.
#[derive(Default)]
pub(crate) struct ShadowTables {
    /// The places of the layers that have walls, and their views.
    grids: Vec<(usize, LayerView)>,
    /// The indices of the occluders that a lamp in view could reach.
    near: Vec<usize>,
    /// Working memory for the search.
    found: Vec<u32>,
    edges: Edges,
    sectors: Sectors,
}

impl ShadowTables {
    /// `visible` is the part of the world that the light map covers, and `lamps` are those that shine into that.
    pub fn begin<'a>(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        visible: &Rect,
        lamps: impl Iterator<Item = &'a Lamp>,
    ) {
        self.grids.clear();
        self.near.clear();
        let casters = lamps.filter(|lamp| lamp.casts_shadows);
        let Some(reach) = casters.map(Lamp::reach).reduce(f64::max) else { return };
        let walled = (0..scene.layer_count())
            .filter(|&place| scene.layer_at(place).drawable().light_blocker().is_some());
        self.grids.extend(
            walled
                .map(|place| (place, scene_view.view_of(scene.layer_at(place))))
                .filter(|(_, view)| view.is_drawable()),
        );
        let around = visible.grown(DVec2::repeat(2.0 * reach));
        let occluders = &scene.lighting().occluders;
        let near = scene.indexed_lighting().occluders_near(&around, &mut self.found);
        near.filter(|&at| occluders[at].bounds().overlaps(&around))
            .for_each(|at| self.near.push(at));
    }

    /// Adds a lamp's table to the draw's data, and returns what its record must know of that, unless nothing
    /// is in its way. `view` is that of its plane, and `visible` the part of that which is to be lit.
    pub fn add(
        &mut self,
        scene: &Scene,
        lamp: &Lamp,
        view: &LayerView,
        visible: &Rect,
        assets: &mut GpuAssets,
    ) -> Option<[f32; 4]> {
        let (lighting, size) = (scene.lighting(), lamp.size.max(0.0).min(lamp.radius));
        // Only what is between the lamp and the view matters.
        let between = visible.moved(-lamp.position).union(&Rect::default());
        let lit = Rect::around(DVec2::zeros(), DVec2::repeat(lamp.reach()));
        let area = between.grown(DVec2::repeat(size + 1.0)).intersection(&lit);
        let from_screen = view.placement(lamp.position).inverse();
        let frame_in = |other: &LayerView| {
            let origin = view.to_layer(lamp.position, other).map(math::round);
            let to_lamp = other.placement(origin).then(&from_screen);
            (area.through(&to_lamp.inverse()), origin, to_lamp)
        };

        self.edges.clear();
        for (place, grid) in &self.grids {
            let (area, origin, to_lamp) = frame_in(grid);
            if let Some(blocker) = scene.layer_at(*place).drawable().light_blocker() {
                blocker.add_walls(&area, origin, &to_lamp, &mut self.edges);
            }
        }
        if !self.near.is_empty() {
            let (area, origin, to_lamp) = frame_in(&view.scene.view_at(DVec2::repeat(1.0)));
            let (area, to_lamp) = (area.moved(origin), to_lamp.moved(to_lamp.linear * -origin));
            for occluder in self.near.iter().map(|&at| &lighting.occluders[at]) {
                if occluder.bounds().overlaps(&area) {
                    self.edges.add_occluder(occluder, &to_lamp);
                }
            }
        }

        self.sectors.build(&mut self.edges, lamp.radius, lamp.reach(), size).then(|| {
            let Sectors { ref texels, count, size, .. } = self.sectors;
            let depth = (lighting.wall_depth / lamp.radius).max(0.0) + 1e-9;
            [assets.draw_data.add(texels).into(), count as f64, size / lamp.radius, depth.min(1e3)]
                .map(|it| it as f32)
        })
    }
}
