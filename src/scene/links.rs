//! Layers that are drawn among characters, in one order of depth.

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

/// The depth that all floors' [biases](Link::depth_bias) take together.
const TOTAL_DEPTH_BIAS: f64 = 0.25;
/// Shadows fall right on floors that are lifted by up to so many physical pixels.
const MAX_RELIEF: f64 = 512.0;

/// What [`Scene::pick`] finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hit {
    /// One of the layer's characters.
    Character(CharacterId),
    /// The tile in a cell of a linked grid.
    Cell(LayerId<GridLayer>, IVec2),
    /// A label, a shape or a panel of a linked layer.
    Item(LayerId<ShapesLayer>, ItemId),
    /// The particle at an index of a swarm.
    Particle(LayerId, usize),
    /// A mesh of that layer.
    Mesh(LayerId<MeshLayer>, MeshId),
}

/// The parts of one layer, or of those that are shown of some that are linked: floors, uprights, then their host.
#[derive(Clone, Copy)]
pub(crate) struct DepthGroup<'a> {
    pub scene: &'a Scene,
    pub members: &'a [ShownLayer],
    /// Whether they are drawn in one order of depth, rather than each in turn.
    pub is_interleaved: bool,
}

impl Scene {
    /// Has a grid's tiles drawn among a layer's characters, so that they walk behind some and in front
    /// of others. Any number of grids can be linked with one layer, and all stay as they are.
    ///
    /// They are drawn at the characters' [order](Layer::order), and their own orders only decide
    /// between tiles of one role at one depth. The characters sort as by
    /// [`Sort::Feet`](crate::Sort::Feet). A grid has one link at most, which ends if either layer is
    /// removed. From so far away that characters are dots, the layers are drawn one after another.
    ///
    /// A layer of labels, shapes and panels can be linked too. Each of its items sorts as a character whose feet
    /// are at its y plus its `z`, and casts no shadow.
    ///
    /// A [swarm](crate::swarm) or a layer of [meshes](crate::meshes) can be on either side of a link, and its particles or
    /// meshes sort as characters do. If it is on both sides, all the layers are drawn in one order. A link that would close a
    /// circle takes the place of the host's own.
    ///
    /// Panics where [`get`](Self::get) gives `None`.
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
        if self.hosts_from(host.erased()).any(|above| above == layer.erased()) {
            self.unlink(host);
        }
        if layer.number != host.number {
            self.links.insert(layer.number, (host.erased(), role));
        }
    }

    /// [Links](Self::link) a layer of labels, shapes and panels as [`Role::Upright`].
    #[track_caller]
    pub fn link_shapes(
        &mut self,
        shapes: LayerId<ShapesLayer>,
        characters: LayerId<CharactersLayer>,
    ) {
        self.link(shapes, characters, Role::Upright);
    }

    /// Ends a layer's [link](Self::link), if it has one.
    pub fn unlink<L>(&mut self, layer: LayerId<L>) {
        self.links.remove(&layer.number);
    }

    /// What is drawn on top under a screen point, of a layer's characters, particles or meshes and all that is in the
    /// layers that are [linked](Self::link) with it. Transparent pixels are missed.
    pub fn pick(
        &self,
        layer: LayerId<impl LinkHost>,
        camera: &Camera,
        pointer: impl Vec2Like,
    ) -> Option<Hit> {
        let (host, _) = self.host_of(self.place(layer)?);
        let (pointer, mut stack) = (pointer.into_glm(), Stack::default());
        if self.is_masked_at(layer, camera, pointer) {
            return None;
        }
        self.show(&.., &self.seen_by(camera), &mut stack);
        let mut members = stack.layers;
        members.retain(|member| member.host == host);
        let set = DepthGroup::new(self, &members);
        let hit = |(rank, member): (usize, &ShownLayer)| {
            let link = set.link(rank);
            let (picked, depth) = set.sorted(rank)?.pick_in_depth(
                member.part,
                &member.view,
                link.as_ref(),
                pointer,
            )?;
            let number = self.layers[member.place].0;
            let hit = match picked {
                Picked::Cell(cell) => Hit::Cell(LayerId::new(number), cell),
                Picked::Character(handle) => Hit::Character(CharacterId(handle)),
                Picked::Item(handle) => Hit::Item(LayerId::new(number), ItemId::new(handle)),
                Picked::Mesh(handle) => Hit::Mesh(LayerId::new(number), MeshId(handle)),
                Picked::Particle(index) => Hit::Particle(LayerId::new(number), index),
            };
            Some((hit, set.is_interleaved.then(|| set.common_depth(rank)(depth))))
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
    /// The members' views must be of the screen.
    #[inline]
    pub fn new(scene: &'a Scene, members: &'a [ShownLayer]) -> Self {
        let mut set = Self { scene, members, is_interleaved: false };
        set.is_interleaved = set.is_linked() && {
            let each = (0..members.len())
                .filter_map(|rank| Some(set.sorted(rank)?.interleaving(&members[rank].view)));
            matches!(each.max(), Some(Interleaving::Indifferent | Interleaving::Needed))
        };
        set
    }

    pub fn is_linked(&self) -> bool {
        self.members.first().is_some_and(|first| first.role.is_some())
    }

    pub fn layer(&self, rank: usize) -> &dyn Layer {
        self.scene.layer_at(self.members[rank].place)
    }

    /// The shadows that its characters have, which the other members cast too.
    pub fn shadows(&self) -> Option<Shadows> {
        self.sorted(self.members.len() - 1)?.shadows()
    }

    #[inline]
    pub fn link(&self, rank: usize) -> Option<Link<'_>> {
        self.is_linked().then(|| {
            let (top, view) = (self.layer(self.members.len() - 1), self.top_view());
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

    /// Takes a member's depths to 1024ths of the top member's, in which all can be compared. Of two
    /// that are equal, that of the later member is in front.
    pub fn common_depth(&self, rank: usize) -> impl Fn(f64) -> i64 + use<> {
        let (view, top) = (&self.members[rank].view, self.top_view());
        let (from, to, stretch) = (view.center.y, top.center.y, (view.scale.y / top.scale.y).abs());
        let shift = (to - to.floor()) - (from - from.floor()) * stretch;
        let from = from.floor();
        move |depth| math::floor(((depth - from) * stretch + shift) * 1024.0 + 0.5)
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

    /// Those of some [near floors](Link::near_floors), and of any that are too many to have a bit there.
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
            // Each difference is 0 and each ratio 1, exactly, between layers that lie on each other.
            let (ratio, shift) =
                (own.scale.component_div(&floor.view.scale), floor.view.center - own.center);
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
