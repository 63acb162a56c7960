//! Textured triangles, for skeletal animation, ropes, trails and anything else that bends.
//!
//! A [`MeshLayer`] holds [`Mesh`]es. Each mesh has a transform and a list of [`Part`]s. Each part
//! has its own [`Vertex`] list, indices, [`Texture`] and [`PartBlend`].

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

/// A layer of [`Mesh`]es, which are made of textured triangles.
///
/// [`add`](Self::add) returns a handle. Index the layer with that handle to change the mesh.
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

/// A handle to a mesh in a [`MeshLayer`]. It is valid only for the layer that the mesh was added
/// to, and only until the mesh is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshId(pub(crate) Handle);

impl MeshLayer {
    /// Creates an empty layer.
    pub fn new() -> Self {
        Self::default()
    }

    properties! {
        /// Which of two overlapping meshes is drawn in front. [`Sort::Insertion`] by default. For
        /// [`Sort::Feet`], a mesh's feet are at its position.
        sort, set_sort, with_sort: Sort as Sort = sort;
        /// The shadows that the layer's meshes cast. `None` by default. While the layer is
        /// [linked](crate::Scene::link) to a host layer, the host's shadows are used instead.
        shadows, set_shadows, with_shadows: impl Into<Option<Shadows>> as Option<Shadows> = shadows;
    }

    /// The number of meshes in the layer.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether the layer has no meshes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a mesh and returns its handle. With the default [sort](Self::sort), the new mesh is on
    /// top.
    pub fn add(&mut self, mesh: Mesh) -> MeshId {
        MeshId(self.store.add(self.owner(), mesh))
    }

    /// Removes a mesh and returns it, or returns `None` if the handle is not valid for this layer.
    /// The other meshes keep their order.
    pub fn remove(&mut self, id: MeshId) -> Option<Mesh> {
        self.store.remove(self.owner(), id.0)
    }

    /// Removes the meshes for which `keep` returns false. The other meshes keep their order and
    /// their handles.
    pub fn retain(&mut self, keep: impl FnMut(&Mesh) -> bool) {
        self.store.retain(keep);
    }

    /// Removes every mesh.
    pub fn clear(&mut self) {
        self.store.replace_all(self.owner(), std::iter::empty(), |_, _| ());
    }

    /// The mesh that a handle refers to, or `None` if it has been removed or belongs to another
    /// layer.
    #[inline]
    pub fn get(&self, id: MeshId) -> Option<&Mesh> {
        self.store.get(self.owner(), id.0)
    }

    /// The mesh that a handle refers to, for changing, or `None` if it has been removed or belongs
    /// to another layer.
    #[inline]
    pub fn get_mut(&mut self, id: MeshId) -> Option<&mut Mesh> {
        self.store.get_mut(self.owner(), id.0)
    }

    /// The layer's meshes, in the order that they were added.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Mesh> {
        self.store.items.iter().flatten()
    }

    /// The layer's meshes, for changing, in the order that they were added.
    ///
    /// This marks every mesh as changed, so the next few draws test all of them against the view.
    /// To change a few meshes out of very many, use their handles instead.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Mesh> {
        self.store.journal.record_all();
        self.store.items.iter_mut().flatten()
    }

    /// Finds the topmost mesh that is drawn under a screen point. Returns the mesh's handle and the
    /// index of the part that was hit. `view` must be this layer's view.
    ///
    /// Transparent pixels do not count as hits, and only parts that blend as [`PartBlend::Normal`]
    /// can be hit.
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

    /// Panics if the mesh has been removed or belongs to another layer.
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
