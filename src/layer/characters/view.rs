//! Where characters are placed in one view. Drawing and picking share the culling and the sort
//! order here, and picking repeats the vertex shader's placement on the CPU.

use nalgebra_glm::DVec2;

use super::CharactersLayer;
use super::details::Appearance;
use super::pose::Pose;
use super::spatial_hash::Search;
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::layer::periods::Periods;
use crate::layer::sprite::Order;
use crate::layer::texel_snap::{TexelSnap, is_whole};
use crate::layer::{LayerView, Link};

/// One layer of characters in one view.
pub(super) struct CharactersView<'a> {
    pub layer: &'a CharactersLayer,
    pub view: &'a LayerView,
    pub order: Order<'a>,
    /// The layer point that vertices are relative to.
    pub origin: DVec2,
    pub visible: Rect,
    pub texel_snap: TexelSnap,
    pub periods: Periods,
}

/// Where a character is drawn. Its box, with the top left at the origin, goes through `transform`
/// and is then moved by `position`.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub position: DVec2,
    pub transform: Affine,
}

impl<'a> CharactersView<'a> {
    pub fn new(
        layer: &'a CharactersLayer,
        view: &'a LayerView,
        link: Option<&'a Link<'a>>,
    ) -> Self {
        let origin = view.center.map(|at| math::floor(at) as f64);
        Self {
            layer,
            view,
            order: Order::new(layer.sort, link, origin.y),
            origin,
            visible: view.culling_rect(),
            texel_snap: view.texel_snap(origin),
            periods: Periods::of(&layer.settings.repeat),
        }
    }

    /// The sorted indices of the visible characters that come within `reach_factor` times their
    /// reach of an area, and perhaps of others too. `None` means that every character must be
    /// tested.
    pub fn near<'b>(
        &self,
        area: Rect,
        reach_factor: f64,
        scratch: &'b mut Vec<u32>,
    ) -> Option<&'b [u32]> {
        let search = Search { area, reach_factor, periods: self.periods.0 };
        self.layer.cull_cache.find(&self.layer.store, &search, scratch)
    }

    /// Places a character, or a copy of it, as `shaders/characters/characters.vert` does. `painted`
    /// gives the bounding box of the picture's visible pixels.
    pub fn place(&self, pose: &Pose<'_>, position: DVec2, painted: impl Fn() -> Rect) -> Placement {
        let lift = DVec2::new(0.0, pose.appearance.lift().into());
        let mut placement = Placement { position: position - lift, transform: pose.transform() };
        let Affine { linear, shift } = placement.transform;
        if self.camera_snaps(pose) {
            placement.position =
                self.view.snapped_position(position) - self.view.snapped_offset(lift);
            placement.transform.shift = self.view.snapped_offset(shift);
        } else if linear.m11 * linear.m21 == 0.0 && !pose.details.extras.is_warped() {
            placement.transform = self.fit_edges(placement, pose.size, painted);
        }
        placement
    }

    /// The placement's position after the snapping to texels that the nearest filter adds. For a
    /// character in a socket, this follows `locate_part` in `shaders/characters/warp.vert`.
    pub fn snapped_to_texels(&self, pose: &Pose<'_>, placement: &Placement) -> DVec2 {
        let Placement { position, transform } = placement;
        let snap = &self.texel_snap;
        let Some(mount) = pose.details.extras.mount.filter(|_| !self.camera_snaps(pose)) else {
            return snap.of_sprite(*position, transform);
        };
        let rest = math::to_f64(mount.root_rest);
        let root = snap.of_sprite(*position, &Affine::IDENTITY.moved(rest));
        let root = snap.apply(root + rest) - rest;
        if is_whole(&transform.linear) {
            snap.apply(root + transform.shift) - transform.shift
        } else {
            root
        }
    }

    fn camera_snaps(&self, pose: &Pose<'_>) -> bool {
        self.view.snap_unit().is_some() && pose.appearance.has(Appearance::SNAPS)
    }

    /// Stretches an axis-aligned character by less than a pixel, where that is needed to close a
    /// seam with its neighbours.
    ///
    /// The shader snaps a character's position, and measures the corners from there. At a
    /// fractional scale, the shared edge of two adjacent characters can then land on different
    /// pixels. So an edge of the picture that has visible pixels on it is moved just far enough to
    /// cover the pixels that it would cover if it were snapped by itself. Transparent edges just
    /// move with the position.
    fn fit_edges(
        &self,
        Placement { position, mut transform }: Placement,
        size: DVec2,
        painted: impl Fn() -> Rect,
    ) -> Affine {
        let Affine { linear, shift } = &mut transform;
        for axis in 0..2 {
            // The axis of the picture that lies along this one.
            let source = usize::from(linear[(axis, 0)] == 0.0);
            let scale = linear[(axis, source)];
            if scale == math::round(scale) {
                continue;
            }
            let near = painted().min[source];
            let far = painted().max[source];
            if near >= far {
                continue;
            }
            let snapped = self.texel_snap.along(axis, position[axis]);
            let slack = self.texel_snap.slack(axis);
            let fitted = |at: f64, is_edge: bool| {
                let offset = shift[axis] + scale * at;
                let on_its_own = self.texel_snap.along(axis, position[axis] + offset) - snapped;
                if is_edge {
                    offset.max(on_its_own - slack).min(on_its_own + slack)
                } else {
                    offset
                }
            };
            let start = fitted(near, near == 0.0);
            let end = fitted(far, far == size[source]);
            linear[(axis, source)] = (end - start) / (far - near);
            shift[axis] = start - linear[(axis, source)] * near;
        }
        transform
    }
}
