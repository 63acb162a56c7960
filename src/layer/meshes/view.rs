//! Where meshes are placed in one view. Drawing and picking share this code, so that they agree.

use nalgebra_glm::DVec2;

use super::{Mesh, MeshLayer};
use crate::base::{BoxList, Rect, found_or_all};
use crate::layer::periods::Periods;
use crate::layer::shadows::Projector;
use crate::layer::sprite::Order;
use crate::layer::{LayerView, Link};

/// The most extra copies of meshes on a layer that repeats. Each such copy takes a draw call.
const MAX_EXTRA_COPIES: usize = 1 << 14;

/// One layer of meshes in one view.
pub(super) struct MeshesView<'a> {
    layer: &'a MeshLayer,
    pub view: &'a LayerView,
    pub order: Order<'a>,
    pub periods: Periods,
    /// The layer point that vertices count from.
    pub origin: DVec2,
}

/// A mesh, or one of its copies on a layer that repeats.
#[derive(Clone, Copy, Default)]
pub(super) struct MeshCopy {
    pub index: usize,
    pub position: DVec2,
}

impl<'a> MeshesView<'a> {
    pub fn new(layer: &'a MeshLayer, view: &'a LayerView, link: Option<&'a Link<'a>>) -> Self {
        let origin = view.center.map(f64::floor);
        Self {
            layer,
            view,
            order: Order::new(layer.sort, link, origin.y),
            periods: Periods::of(&layer.settings.repeat),
            origin,
        }
    }

    #[inline]
    pub fn mesh(&self, copy: &MeshCopy) -> &'a Mesh {
        self.layer.store.items[copy.index].as_ref().expect("only meshes that exist are listed")
    }

    #[inline]
    pub fn key(&self, copy: &MeshCopy) -> u64 {
        let mesh = self.mesh(copy);
        self.order.key(copy.position.into(), mesh.z(), mesh.lift())
    }

    /// How far above its position a mesh is drawn.
    #[inline]
    pub fn lift(&self, mesh: &Mesh) -> DVec2 {
        self.view.snapped_offset(DVec2::new(0.0, mesh.lift()))
    }

    /// Fills `copies` with the meshes that may reach into an area, in the order that they were
    /// added. With a projector, their shadows count too. `found` is scratch.
    pub fn list(
        &self,
        area: &Rect,
        projector: Option<&Projector>,
        found: &mut Vec<u32>,
        copies: &mut Vec<MeshCopy>,
    ) {
        let items = &self.layer.store.items;
        let most = items.len() + MAX_EXTRA_COPIES;
        copies.clear();
        for index in found_or_all(self.near(area, found), items.len()) {
            let shown = items[index].as_ref().filter(|mesh| mesh.is_shown());
            let Some((mesh, reach)) = shown.and_then(|mesh| Some((mesh, mesh.reach()?))) else {
                continue;
            };
            let mut around = reach.moved(DVec2::new(0.0, -mesh.lift()));
            if let Some(projector) = projector.filter(|_| mesh.casts_shadow()) {
                around = around.union(&projector.around_standing(&reach));
            }
            let room = most.saturating_sub(copies.len());
            self.periods.for_each_copy(
                mesh.position(),
                &around.positions_touching(area),
                room,
                |position| copies.push(MeshCopy { index, position }),
            );
        }
    }

    /// The sorted indices of the meshes that reach into an area, and perhaps of others. `None`
    /// means all meshes.
    fn near<'b>(&self, area: &Rect, found: &'b mut Vec<u32>) -> Option<&'b [u32]> {
        if self.periods != Periods::NONE {
            return None;
        }
        let store = &self.layer.store;
        // The spatial index serves every view, so each box includes the shadow from any light.
        let box_of = |index: usize| {
            let mesh = store.items[index].as_ref()?;
            let shadow = Projector::around_any_standing(&mesh.reach()?).moved(mesh.position());
            Some(mesh.bounds()?.union(&shadow))
        };
        let list = BoxList { len: store.items.len(), journal: &store.journal, box_of };
        self.layer.index.find(&list, area, found)
    }
}
