//! Links between layers, which sort several layers' contents together by depth, and picking among
//! linked layers.

use std::ops::Range;

use nalgebra_glm::{DVec2, IVec2};

use super::{LayerId, Scene, ShownLayer, Stack};
use crate::base::Vec2Like;
use crate::base::math;
use crate::camera::Camera;
use crate::layer::meshes::{MeshId, MeshLayer};
use crate::layer::shapes::{ItemId, ShapesLayer};
use crate::layer::{
    CharacterId, CharactersLayer, DepthSorted, Floor, Floors, GridLayer, Interleaving, Layer,
    LayerView, Link, LinkHost, Linkable, Picked, Role, Shadows,
};

/// The depth, in layer pixels, that is shared out among the floors as their
/// [biases](Link::depth_bias).
const TOTAL_DEPTH_BIAS: f64 = 0.25;
/// The greatest lift of a floor, in physical pixels, that the shadow mask leaves a margin for.
const MAX_RELIEF: f64 = 512.0;

/// The object that [`Scene::pick`] found under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hit {
    /// A character of the host layer.
    Character(CharacterId),
    /// The tile in a cell of a linked grid: the grid, and the cell's column and row.
    Cell(LayerId<GridLayer>, IVec2),
    /// A label, shape or panel, and the linked layer that holds it.
    Item(LayerId<ShapesLayer>, ItemId),
    /// A particle: its swarm, and its index in that swarm.
    Particle(LayerId, usize),
    /// A mesh, and the layer that holds it.
    Mesh(LayerId<MeshLayer>, MeshId),
}

/// The visible parts of one layer, or of a set of linked layers. The members are ordered floors
/// first, then uprights, then the host. A member's *rank* is its index.
#[derive(Clone, Copy)]
pub(crate) struct DepthGroup<'a> {
    pub scene: &'a Scene,
    pub members: &'a [ShownLayer],
    /// Whether the members' contents are sorted together by depth, rather than drawn layer by
    /// layer.
    pub is_interleaved: bool,
}

impl Scene {
    /// Sorts a layer's contents by depth among those of a `host` layer, so that characters can walk
    /// behind some tiles and in front of others.
    ///
    /// `role` says whether a grid's tiles are ground or things that stand up. Any number of layers
    /// can be linked to one host, and linking changes none of their settings.
    ///
    /// Linked layers are drawn at the host's [order](Layer::order). Their own orders only break
    /// ties between things that have the same role and depth. The host's characters are sorted as
    /// by [`Sort::Feet`](crate::Sort::Feet).
    ///
    /// When the view is zoomed far out, the layers may be drawn one after another, with no sorting
    /// between them. That happens once characters are only dots, or a grid has too many cells in
    /// view to sort.
    ///
    /// These kinds of layer can take part:
    ///
    /// - A [`GridLayer`] can be linked to a host, and a [`CharactersLayer`] can be a host.
    /// - A [`ShapesLayer`] can be linked to a host. Each of its items sorts like a character whose
    ///   feet are at the item's y plus its `z`, and casts no shadow.
    /// - A [swarm](crate::swarm) or a layer of [meshes](crate::meshes) can be on either side of a
    ///   link, and its particles or meshes sort as characters do. If such a layer is a host and
    ///   also has a host, all the layers in the chain are sorted together.
    ///
    /// A layer has at most one host, so linking it again replaces its link. The link ends if either
    /// layer is removed. If the new link would form a cycle, `host` is first unlinked from its own
    /// host. Linking a layer with itself does nothing.
    ///
    /// Panics if either layer has been removed, or belongs to another scene.
    ///
    /// ```
    /// use multiplane::depth::Role;
    /// use multiplane::{CharactersLayer, GridLayer, Scene};
    ///
    /// let mut scene = Scene::new();
    /// let (trees, actors) = (scene.add(GridLayer::new([16, 16])?), scene.add(CharactersLayer::new()));
    /// scene.link(trees, actors, Role::Upright);
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    #[track_caller]
    pub fn link<L: Linkable>(
        &mut self,
        layer: LayerId<L>,
        host: LayerId<impl LinkHost>,
        role: Role,
    ) {
        _ = (&self[layer], &self[host]);
        if layer.number == host.number {
            return;
        }
        if self.hosts_from(host.erased()).any(|above| above == layer.erased()) {
            self.unlink(host);
        }
        self.links.insert(layer.number, (host.erased(), role));
    }

    /// Sorts a layer's labels, shapes and panels by depth among characters. This is
    /// [`link`](Self::link) with [`Role::Upright`].
    #[track_caller]
    pub fn link_shapes(
        &mut self,
        shapes: LayerId<ShapesLayer>,
        characters: LayerId<CharactersLayer>,
    ) {
        self.link(shapes, characters, Role::Upright);
    }

    /// Ends a layer's [link](Self::link) to its host, if it has one. Any layers that are linked to
    /// this layer stay linked to it.
    pub fn unlink<L>(&mut self, layer: LayerId<L>) {
        self.links.remove(&layer.number);
    }

    /// Finds the topmost object under a screen point, among a layer's characters, particles or
    /// meshes and the contents of all the layers [linked](Self::link) with it.
    ///
    /// Transparent pixels do not count as hits, except that labels and panels are hit anywhere in
    /// their boxes. Returns `None` if nothing is hit, if a clip or a [mask](Self::is_masked_at)
    /// hides the point, or if the layer is not in this scene.
    pub fn pick(
        &self,
        layer: LayerId<impl LinkHost>,
        camera: &Camera,
        pointer: impl Vec2Like,
    ) -> Option<Hit> {
        let (host, _) = self.host_of(self.place(layer)?);
        let pointer = pointer.into_glm();
        let mut stack = Stack::default();
        if self.is_masked_at(layer, camera, pointer) {
            return None;
        }
        self.show(&.., &self.seen_by(camera), &mut stack);
        let mut members = stack.layers;
        members.retain(|member| member.host == host);
        let group = DepthGroup::new(self, &members);
        let hit = |(rank, member): (usize, &ShownLayer)| {
            let (picked, depth) = group.pick_member(rank, pointer)?;
            let number = self.layers[member.place].0;
            let hit = match picked {
                Picked::Cell(cell) => Hit::Cell(LayerId::new(number), cell),
                Picked::Character(handle) => Hit::Character(CharacterId(handle)),
                Picked::Item(handle) => Hit::Item(LayerId::new(number), ItemId::new(handle)),
                Picked::Mesh(handle) => Hit::Mesh(LayerId::new(number), MeshId(handle)),
                Picked::Particle(index) => Hit::Particle(LayerId::new(number), index),
            };
            Some((hit, depth))
        };
        members
            .iter()
            .enumerate()
            .filter_map(hit)
            .max_by_key(|(_, depth)| *depth)
            .map(|(hit, _)| hit)
    }
}

impl<'a> DepthGroup<'a> {
    /// The members' views must be relative to the screen, and not to a render target.
    #[inline]
    pub fn new(scene: &'a Scene, members: &'a [ShownLayer]) -> Self {
        let mut group = Self { scene, members, is_interleaved: false };
        group.is_interleaved = group.is_linked() && {
            let each = (0..members.len())
                .filter_map(|rank| Some(group.sorted(rank)?.interleaving(&members[rank].view)));
            matches!(each.max(), Some(Interleaving::Indifferent | Interleaving::Needed))
        };
        group
    }

    pub fn is_linked(&self) -> bool {
        self.members.first().is_some_and(|first| first.role.is_some())
    }

    pub fn layer(&self, rank: usize) -> &dyn Layer {
        self.scene.layer_at(self.members[rank].place)
    }

    /// The top member's shadow settings, which the other members use too.
    pub fn shadows(&self) -> Option<Shadows> {
        self.sorted(self.members.len() - 1)?.shadows()
    }

    #[inline]
    pub fn link(&self, rank: usize) -> Option<Link<'_>> {
        self.is_linked().then(|| {
            let top = self.layer(self.members.len() - 1);
            let view = self.top_view();
            let shadows = self.shadows().map(|shadows| {
                let opacity = top.tint().premultiplied(top.opacity())[3];
                let mut silhouettes = shadows.silhouettes(view, opacity);
                for (rank, floor) in self.floors() {
                    let [least, most] = self.floor(rank).map_or([0.0; 2], Floor::lift_range);
                    let relief = most.max(-least) * floor.view.scale.y.abs();
                    silhouettes.relief = silhouettes.relief.max(relief.min(MAX_RELIEF) as f32);
                }
                (shadows, silhouettes)
            });
            let stands_on_floors = self.sorted(rank).is_some_and(DepthSorted::stands_on_floors);
            Link {
                role: self.members[rank].role,
                depth_bias: self.depth_bias(rank),
                shadows,
                floors: self,
                rank,
                near_floors: if stands_on_floors { self.near_floors() } else { 0 },
                is_interleaved: self.is_interleaved,
                wants_bounds: self.is_interleaved
                    && (self.floor_count()..self.members.len() - 1)
                        .any(|rank| self.sorted(rank).is_some_and(DepthSorted::has_run_bounds)),
            }
        })
    }

    /// Returns a function that converts a member's depths to a common unit: 1024ths of a pixel of
    /// the top member. Where two depths are equal, the later member is in front.
    pub fn common_depth(&self, rank: usize) -> impl Fn(f64) -> i64 + use<> {
        let view = &self.members[rank].view;
        let top = self.top_view();
        let from = view.center.y;
        let to = top.center.y;
        let stretch = (view.scale.y / top.scale.y).abs();
        let shift = (to - to.floor()) - (from - from.floor()) * stretch;
        let from = from.floor();
        move |depth| math::floor(((depth - from) * stretch + shift) * 1024.0 + 0.5)
    }

    /// What one member has on top under a screen point. If the members are interleaved, this also
    /// returns its [common depth](Self::common_depth).
    pub(super) fn pick_member(&self, rank: usize, pointer: DVec2) -> Option<(Picked, Option<i64>)> {
        let ShownLayer { part, view, .. } = &self.members[rank];
        let link = self.link(rank);
        let (picked, depth) =
            self.sorted(rank)?.pick_in_depth(*part, view, link.as_ref(), pointer)?;
        Some((picked, self.is_interleaved.then(|| self.common_depth(rank)(depth))))
    }

    #[inline]
    fn sorted(&self, rank: usize) -> Option<&dyn DepthSorted> {
        self.layer(rank).drawable().depth_sorted()
    }

    #[inline]
    fn floor(&self, rank: usize) -> Option<&dyn Floor> {
        self.sorted(rank)?.floor()
    }

    fn top_view(&self) -> &LayerView {
        &self.members[self.members.len() - 1].view
    }

    fn floors(&self) -> impl Iterator<Item = (usize, &ShownLayer)> {
        self.members.iter().enumerate().take_while(|(_, member)| member.role == Some(Role::Floor))
    }

    fn floor_count(&self) -> usize {
        self.members.partition_point(|member| member.role == Some(Role::Floor))
    }

    fn near_floors(&self) -> u128 {
        let is_near = |(rank, member): &(usize, &ShownLayer)| {
            self.floor(*rank).is_some_and(|floor| floor.is_near(&member.view))
        };
        self.floors().take(u128::BITS as usize).filter(is_near).map(|(rank, _)| 1 << rank).sum()
    }

    /// The ranks of the floors in a bit set of [near floors](Link::near_floors), followed by the
    /// ranks of any floors past the set's 128 bits.
    fn ranks_of(&self, mut near: u128) -> impl Iterator<Item = usize> {
        let near = std::iter::from_fn(move || {
            let rank = (near != 0).then(|| near.trailing_zeros() as usize);
            near &= near.wrapping_sub(1);
            rank
        });
        let beyond = self.members.iter().enumerate().skip(u128::BITS as usize);
        near.chain(
            beyond.take_while(|(_, member)| member.role == Some(Role::Floor)).map(|(rank, _)| rank),
        )
    }

    fn depth_bias(&self, rank: usize) -> Range<f64> {
        let each = TOTAL_DEPTH_BIAS / self.floor_count().max(1) as f64;
        rank as f64 * each..(rank + 1) as f64 * each
    }
}

impl Floors for DepthGroup<'_> {
    fn are_level(&self, near: u128) -> bool {
        self.ranks_of(near)
            .filter_map(|rank| self.floor(rank))
            .all(|floor| floor.lift_range()[1] <= 0.0)
    }

    fn depth_at(&self, rank: usize, feet: DVec2, lift: f64, near: u128) -> f64 {
        let own = &self.members[rank].view;
        let under = |rank: usize| {
            let floor = &self.members[rank];
            // For layers with the same transform, `shift` is exactly 0 and `ratio` exactly 1, so
            // they add no rounding error.
            let ratio = own.scale.component_div(&floor.view.scale);
            let shift = floor.view.center - own.center;
            let moved = shift + (feet - own.center).component_mul(&ratio.add_scalar(-1.0));
            let depth = self.floor(rank)?.depth_under(
                feet + moved,
                lift * ratio.y,
                &self.depth_bias(rank),
            )?;
            Some(feet.y + (depth - moved.y - feet.y) / ratio.y)
        };
        self.ranks_of(near).filter_map(under).fold(feet.y, f64::min)
    }
}
