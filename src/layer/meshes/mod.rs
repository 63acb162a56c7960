//! Textured triangles: rigs, ropes, trails, and all else that bends.
//!
//! A [`MeshLayer`] holds [`Mesh`]es, each of which has a transform and some [`Part`]s. A part has the [`Vertex`]es, the
//! indices, a [`Texture`] and a [`PartBlend`].

mod batches;
mod calls;
mod emit;
mod mesh;
mod part;
mod picking;
mod pipeline;
mod rim;
mod slots;
mod strip;
mod table;
mod view;

use std::fmt;
use std::ops::{Index, IndexMut};

use nalgebra_glm::DVec2;

use super::sprite::interleaving_of;
use super::store::{Handle, Store};
use super::{
    DepthSorted, DrawInput, Drawable, EmitContext, Interleaving, Layer, LayerView, Link, LinkHost,
    Linkable, Picked, Settings, Shadows, Sort, impl_layer,
};
use crate::base::{BoxIndex, Result, Vec2Like, properties};
use crate::gpu::{Asset, LayerDraws, Pipeline};
pub use mesh::Mesh;
pub use part::{Part, PartBlend, Texture, Vertex};
pub use strip::StripPoint;

/// A layer of [`Mesh`]es.
///
/// ```
/// use multiplane::meshes::{Mesh, MeshLayer, Part, Vertex};
///
/// # let cloth = multiplane::Image::from_rgba([1, 1], [255; 4])?;
/// let corners = [
///     Vertex::new([0.0, -40.0], [0.0, 0.0]),
///     Vertex::new([60.0, -20.0], [1.0, 0.5]),
///     Vertex::new([0.0, 0.0], [0.0, 1.0]),
/// ];
/// let mut flags = MeshLayer::new();
/// let pennant = flags.add(Mesh::new([Part::new(cloth).with_triangles(corners, &[0, 1, 2])?]));
///
/// flags[pennant].parts_mut()[0].positions_mut()[1][1] += 3.0;
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct MeshLayer {
    settings: Settings,
    store: Store<Mesh>,
    index: BoxIndex,
    sort: Sort,
    shadows: Option<Shadows>,
}

/// Finds one mesh in the layer that it was added to, and nothing once it has been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshId(pub(crate) Handle);

impl MeshLayer {
    /// An empty layer.
    pub fn new() -> Self {
        Self::default()
    }

    properties! {
        /// Which of two meshes is in front. Their feet are at their positions.
        sort, set_sort, with_sort: Sort as Sort = sort;
        /// The shadows that its meshes cast. None by default. Once it is [linked](crate::Scene::link) with another
        /// layer, it has that one's.
        shadows, set_shadows, with_shadows: impl Into<Option<Shadows>> as Option<Shadows> = shadows;
    }

    /// How many meshes it has.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a mesh, on top.
    pub fn add(&mut self, mesh: Mesh) -> MeshId {
        MeshId(self.store.add(self.owner(), mesh))
    }

    /// Takes a mesh out. The rest keep their order.
    pub fn remove(&mut self, id: MeshId) -> Option<Mesh> {
        self.store.remove(self.owner(), id.0)
    }

    /// Takes out the meshes for which `keep` returns false. The rest keep their order and their handles.
    pub fn retain(&mut self, keep: impl FnMut(&Mesh) -> bool) {
        self.store.retain(keep);
    }

    /// Takes every mesh out.
    pub fn clear(&mut self) {
        self.store.replace_all(self.owner(), std::iter::empty(), |_, _| ());
    }

    /// A mesh, unless it has been removed or belongs to another layer.
    #[inline]
    pub fn get(&self, id: MeshId) -> Option<&Mesh> {
        self.store.get(self.owner(), id.0)
    }

    /// A mesh to change, unless it has been removed or belongs to another layer.
    #[inline]
    pub fn get_mut(&mut self, id: MeshId) -> Option<&mut Mesh> {
        self.store.get_mut(self.owner(), id.0)
    }

    /// Its meshes, in the order that they were added.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Mesh> {
        self.store.items.iter().flatten()
    }

    /// As [`iter`](Self::iter), to change. The next few draws then look at every mesh, so to change a few out of very
    /// many, use their handles.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Mesh> {
        self.store.journal.record_all();
        self.store.items.iter_mut().flatten()
    }

    /// The topmost mesh that has paint under a screen point, given this layer's view, and the index of its part there.
    pub fn pick(&self, view: &LayerView, pointer: impl Vec2Like) -> Option<(MeshId, usize)> {
        let hit = picking::topmost(self, view, None, pointer.into_glm())?;
        Some((MeshId(self.store.id_at(self.owner(), hit.index)), hit.part))
    }

    #[inline]
    fn owner(&self) -> u32 {
        self.settings.identity.number() as u32
    }
}

impl Extend<Mesh> for MeshLayer {
    fn extend<I: IntoIterator<Item = Mesh>>(&mut self, added: I) {
        for one in added {
            self.add(one);
        }
    }
}

impl Index<MeshId> for MeshLayer {
    type Output = Mesh;

    /// Panics where [`get`](Self::get) gives `None`.
    #[inline]
    #[track_caller]
    fn index(&self, id: MeshId) -> &Mesh {
        self.get(id).expect("the mesh has been removed, or belongs to another layer")
    }
}

impl IndexMut<MeshId> for MeshLayer {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: MeshId) -> &mut Mesh {
        self.get_mut(id).expect("the mesh has been removed, or belongs to another layer")
    }
}

impl_layer!(MeshLayer);

impl Linkable for MeshLayer {}

impl LinkHost for MeshLayer {}

impl Drawable for MeshLayer {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        static ALL: [&Pipeline; 1] = [&pipeline::MESHES];
        &ALL
    }

    fn for_each_asset(&self, tell: &mut dyn FnMut(Asset)) {
        for part in self.iter().flat_map(Mesh::parts) {
            match part.texture() {
                Texture::White => {}
                Texture::Tile(tile) => tell(tile.into()),
                Texture::Image(image) => tell(Asset::Image(image.clone())),
            }
        }
    }

    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()> {
        emit::emit(self, input, draws, context)
    }

    fn depth_sorted(&self) -> Option<&dyn DepthSorted> {
        Some(self)
    }
}

impl DepthSorted for MeshLayer {
    fn interleaving(&self, view: &LayerView) -> Interleaving {
        interleaving_of(self.iter().filter_map(Mesh::reach).map(|reach| reach.size().y), view)
    }

    fn pick_in_depth(
        &self,
        _part: usize,
        view: &LayerView,
        link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(Picked, f64)> {
        let hit = picking::topmost(self, view, link, pointer)?;
        Some((Picked::Mesh(self.store.id_at(self.owner(), hit.index)), hit.depth))
    }

    fn shadows(&self) -> Option<Shadows> {
        self.shadows
    }

    fn has_run_bounds(&self) -> bool {
        true
    }

    fn stands_on_floors(&self) -> bool {
        true
    }
}

impl fmt::Debug for MeshLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MeshLayer")
            .field("name", &self.name())
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
