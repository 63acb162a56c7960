//! The traits through which the planner draws, sorts and picks a grid.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::data::plane::Plane;
use super::method::{Circumstances, Method};
use super::pipeline::{MIP_COLORS, NEAR, TILE_LOOKUP};
use super::{GridLayer, cover, depth, emit, method};
use crate::base::{Identity, Result};
use crate::gpu::{Asset, Blending, LayerDraws, Pipeline};
use crate::layer::{
    DepthSorted, DrawInput, Drawable, EmitContext, Floor, Interleaving, LayerView, Link, Linkable,
    Picked, Plan, PlanInput, impl_layer,
};
use crate::lighting::LightBlocker;

impl_layer!(GridLayer);

impl Linkable for GridLayer {}

impl Drawable for GridLayer {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        static ALL: [&Pipeline; 3] = [&NEAR, &TILE_LOOKUP, &MIP_COLORS];
        if self.settings.filter.has_soft_edges() { &ALL } else { &ALL[..2] }
    }

    fn for_each_asset(&self, tell: &mut dyn FnMut(Asset)) {
        for palette in self.tiers().map(|tier| &tier.cells.palette) {
            (0..palette.len() as u32)
                .filter_map(|number| palette.tile(number))
                .map(Asset::from)
                .for_each(&mut *tell);
        }
    }

    fn part(&self, index: usize) -> Option<&Identity> {
        (index < self.tier_count()).then(|| self.tier(index).identity)
    }

    fn plan(&self, PlanInput { view, is_linked, asks_for_cover, assets }: PlanInput<'_>) -> Plan {
        let largest = assets.limits.largest_texture;
        let circumstances =
            Circumstances { is_linked, link: None, blending: Blending::Over, may_use_canvas: true };
        let needs_canvas = self.tiers().any(|tier| {
            !tier.cells.is_empty()
                && Method::choose(tier, view, circumstances, largest) == Method::Canvas
        });
        let densities = self.tiers().map(|tier| tier.cells.palette.texel_density);
        let mut density = DVec2::repeat(densities.fold(1.0, f64::max));
        if self.has_smooth_colors {
            density = density.sup(&view.scale.abs());
        }
        let trim = self.settings.material(Blending::Over).trim();
        let covers_view = asks_for_cover && cover::covers(self.tier(0), view, trim, assets);
        Plan { texel_density: Some(density), needs_canvas, can_use_canvas: false, covers_view }
    }

    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()> {
        emit::emit(self.tier(input.part), input, draws, context)
    }

    fn depth_sorted(&self) -> Option<&dyn DepthSorted> {
        Some(self)
    }

    fn light_blocker(&self) -> Option<&dyn LightBlocker> {
        self.walls.is_some().then_some(self)
    }
}

impl DepthSorted for GridLayer {
    fn interleaving(&self, view: &LayerView) -> Interleaving {
        let each = self.tiers().map(|tier| method::interleaving(tier, view));
        each.fold(Interleaving::Indifferent, Ord::max)
    }

    fn pick_in_depth(
        &self,
        part: usize,
        view: &LayerView,
        link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(Picked, f64)> {
        self.pick_linked(part, view, link, pointer).map(|(cell, depth)| (Picked::Cell(cell), depth))
    }

    fn floor(&self) -> Option<&dyn Floor> {
        Some(self)
    }
}

impl Floor for GridLayer {
    fn lift_range(&self) -> [f64; 2] {
        self.ground.cells.lifts.map(f64::from)
    }

    fn is_near(&self, view: &LayerView) -> bool {
        let visible = view.visible_rect();
        let is_near = |plane: Plane<'_>| {
            let near = visible.grown(visible.size()).moved(-plane.periods_to(view.center));
            plane
                .steps_touching(&near, &plane.at_any_lift(&plane.level_reach()))
                .overlaps(&plane.extent())
        };
        self.tiers().map(Plane::of).any(is_near)
    }

    fn depth_under(&self, feet: DVec2, lift: f64, bias: &Range<f64>) -> Option<f64> {
        let tiers = (lift < self.lift_range()[1]).then(|| self.tiers())?;
        tiers.filter_map(|tier| depth::under(&Plane::of(tier), feet, lift, bias)).reduce(f64::min)
    }
}
