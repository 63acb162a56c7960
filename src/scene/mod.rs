//! [`Scene`]: layers in order, their groups, the handles that find them, and the clock.

mod group;
mod light_at;
mod links;
mod masking;
mod stack;
#[cfg(feature = "loading")]
mod transfer;
mod walls;

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::sync::Mutex;

use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use crate::base::{Color, List, PerAxis, Revised, Vec2Like, unique_number};
use crate::camera::Camera;
use crate::layer::{AnyLayer, Layer, LayerView, Role, SceneView, Sealed};
use crate::lighting::{IndexedLighting, Lighting};
pub use group::Group;
pub(crate) use group::Nested;
pub(crate) use links::DepthGroup;
pub use links::Hit;
pub(crate) use masking::MAX_MASK_DEPTH;
pub(crate) use stack::{ShownLayer, Stack};
use walls::KeptOutline;
pub(crate) use walls::SceneWalls;

/// Finds one layer of type `L` in the scene that it was added to, and nothing once it has been
/// removed.
pub struct LayerId<L = AnyLayer> {
    number: u64,
    kind: PhantomData<fn() -> L>,
}

/// A stack of layers and a clock.
///
/// It is plain data: it can be built on any thread, and drawn by any number of cameras and
/// renderers.
///
/// ```
/// use multiplane::{CharactersLayer, GridLayer, Layer, Scene};
///
/// let mut scene = Scene::new();
/// let actors = scene.add(CharactersLayer::new());
/// scene.add(GridLayer::new([16, 16])?.with_name("ground").with_order(-1));
///
/// scene[actors].set_opacity(0.5);
/// let ground = scene.find::<GridLayer>("ground").unwrap();
/// assert_eq!(scene.ids().next(), Some(ground.erased()));
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Scene {
    /// As they were added, which is by ascending number.
    layers: Revised<Vec<(u64, AnyLayer)>>,
    /// By the number of a linked layer: its host. They never lead round in a circle.
    links: FxHashMap<u64, (LayerId, Role)>,
    groups: List<Group>,
    lighting: IndexedLighting,
    /// What has been worked out of its walls so far.
    outline: Mutex<KeptOutline>,
    parallax_origin: DVec2,
    background: Option<Color>,
    time: f64,
    /// What rounding has left out of `time`, so that a month of frames still adds up to a month.
    time_owed: f64,
}

impl Scene {
    /// An empty scene at time 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer, on top of those with the same [order](Layer::order).
    pub fn add<L: Layer>(&mut self, mut layer: L) -> LayerId<L> {
        layer.settings_mut().join_clock(self.time);
        let id = LayerId::new(unique_number());
        self.layers.push((id.number, layer.into_any()));
        id
    }

    /// Takes a layer out. Renderers free what they hold for it once it is dropped.
    pub fn remove<L: Layer>(&mut self, id: LayerId<L>) -> Option<L> {
        self.get(id)?;
        let place = self.place(id)?;
        let (_, layer) = self.layers.remove(place);
        self.links.retain(|&linked, (host, _)| ![linked, host.number].contains(&id.number));
        let layer: Box<dyn Any> =
            if (&layer as &dyn Any).is::<L>() { Box::new(layer) } else { layer };
        layer.downcast().ok().map(|layer| *layer)
    }

    /// A layer, unless it has been removed or belongs to another scene.
    pub fn get<L: Layer>(&self, id: LayerId<L>) -> Option<&L> {
        downcast(&self.layers[self.place(id)?].1)
    }

    /// A layer to change, unless it has been removed or belongs to another scene.
    pub fn get_mut<L: Layer>(&mut self, id: LayerId<L>) -> Option<&mut L> {
        let place = self.place(id)?;
        downcast_mut(&mut self.layers[place].1)
    }

    /// Two layers to change at once, unless they are the same one or [`get`](Self::get) would miss
    /// either.
    ///
    /// ```
    /// # use multiplane::*;
    /// # let mut scene = Scene::new();
    /// # let (ground, actors) = (scene.add(GridLayer::new([16, 16])?), scene.add(CharactersLayer::new()));
    /// let (ground, actors) = scene.pair_mut(ground, actors).unwrap();
    /// for digger in actors.iter_mut() {
    ///     ground.clear_cell(ground.cell_at(digger.position()));
    ///     digger.move_by([1.0, 0.0]);
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pair_mut<A: Layer, B: Layer>(
        &mut self,
        first: LayerId<A>,
        second: LayerId<B>,
    ) -> Option<(&mut A, &mut B)> {
        let places = [self.place(first)?, self.place(second)?];
        let [(_, first), (_, second)] = self.layers.get_disjoint_mut(places).ok()?;
        downcast_mut(first).zip(downcast_mut(second))
    }

    /// The first layer added that has this [name](Layer::name) and type. [`AnyLayer`] matches every
    /// type.
    pub fn find<L: Layer>(&self, name: &str) -> Option<LayerId<L>> {
        let found = self
            .layers
            .iter()
            .find(|(_, layer)| layer.name() == name && downcast::<L>(layer).is_some());
        found.map(|(number, _)| LayerId::new(*number))
    }

    /// The same handle with a type, if its layer is in this scene and of that type.
    pub fn typed<L: Layer>(&self, id: LayerId) -> Option<LayerId<L>> {
        Some(LayerId::new(id.number)).filter(|id| self.get(*id).is_some())
    }

    /// The handles of all layers, from the bottom to the top.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = LayerId> + use<> {
        let mut places = Vec::new();
        self.sort(&.., &mut places);
        places
            .iter()
            .map(|&place| LayerId::new(self.layers[place].0))
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// The camera position at which no layer is displaced by [parallax](Layer::parallax). Zero by
    /// default.
    pub fn parallax_origin(&self) -> DVec2 {
        self.parallax_origin
    }

    /// Sets the [parallax origin](Self::parallax_origin).
    pub fn set_parallax_origin(&mut self, origin: impl Vec2Like) {
        self.parallax_origin = origin.into_glm();
    }

    /// A colour painted over a camera's whole picture, behind all layers. None by default.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// Sets the [background](Self::background), or given `None` removes it.
    pub fn set_background(&mut self, color: impl Into<Option<Color>>) {
        self.background = color.into();
    }

    /// The light that falls on its layers.
    pub fn lighting(&self) -> &Lighting {
        self.lighting.get()
    }

    pub(crate) fn indexed_lighting(&self) -> &IndexedLighting {
        &self.lighting
    }

    /// Its [lighting](Self::lighting), to change. The next few draws then look at every lamp, and not only at those near
    /// the view. The first of them to cast a shadow also looks at every occluder, to see which have changed.
    pub fn lighting_mut(&mut self) -> &mut Lighting {
        self.lighting.get_mut()
    }

    /// Seconds on the clock that animated tiles, clips and self-scrolling layers run by.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Sets the clock, forwards or back. A time that is not finite is ignored.
    pub fn set_time(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.time = seconds;
            self.time_owed = 0.0;
            for (_, layer) in self.layers.iter_mut() {
                layer.settings_mut().clock = seconds;
            }
        }
    }

    /// Moves the clock on by `dt` seconds.
    pub fn advance(&mut self, dt: f64) {
        let (before, step) = (self.time, dt + self.time_owed);
        if (before + step).is_finite() {
            self.set_time(before + step);
            self.time_owed = step - (self.time - before);
        }
    }

    /// A layer as a camera sees it now, for converting points and for picking. Panics where
    /// [`get`](Self::get) gives `None`.
    #[track_caller]
    pub fn view<L: Layer>(&self, id: LayerId<L>, camera: &Camera) -> LayerView {
        let (mut view, mut groups) = (self.seen_by(camera).view_of(&self[id]), Vec::new());
        self.nest_groups(&mut groups);
        if let Some(place) = self.place(id) {
            self.clip(&mut view, self.layer_at(self.host_of(place).0), &groups);
        }
        view
    }

    /// The view of a plane with this parallax factor, on which the game draws something of its own.
    /// With 1, it converts between the screen and the world.
    pub fn view_at(&self, parallax: impl PerAxis, camera: &Camera) -> LayerView {
        self.seen_by(camera).view_at(parallax.into_axes())
    }

    pub(crate) fn seen_by(&self, camera: &Camera) -> SceneView {
        SceneView { camera: camera.state(), parallax_origin: self.parallax_origin, time: self.time }
    }

    pub(crate) fn layer_count(&self) -> usize {
        self.layers.len()
    }

    pub(crate) fn layer_at(&self, place: usize) -> &dyn Layer {
        &*self.layers[place].1
    }

    fn place<L>(&self, id: LayerId<L>) -> Option<usize> {
        self.layers.binary_search_by_key(&id.number, |(number, _)| *number).ok()
    }
}

/// `L` may be the layer's own type or the box's.
fn downcast<L: Layer>(layer: &AnyLayer) -> Option<&L> {
    (layer as &dyn Any).downcast_ref().or_else(|| (&**layer as &dyn Any).downcast_ref())
}

fn downcast_mut<L: Layer>(layer: &mut AnyLayer) -> Option<&mut L> {
    let layer: &mut dyn Any = if (layer as &dyn Any).is::<L>() { layer } else { &mut **layer };
    layer.downcast_mut()
}

impl<L: Layer> Index<LayerId<L>> for Scene {
    type Output = L;

    /// Panics where [`get`](Self::get) gives `None`.
    #[track_caller]
    fn index(&self, id: LayerId<L>) -> &L {
        self.get(id).expect("the layer has been removed, or belongs to another scene")
    }
}

impl<L: Layer> IndexMut<LayerId<L>> for Scene {
    #[track_caller]
    fn index_mut(&mut self, id: LayerId<L>) -> &mut L {
        self.get_mut(id).expect("the layer has been removed, or belongs to another scene")
    }
}

impl<L> LayerId<L> {
    /// The same handle without its type, to keep with handles of other types.
    pub fn erased(self) -> LayerId {
        LayerId::new(self.number)
    }

    /// The same handle, for a layer that is known to be of some type.
    #[cfg(feature = "loading")]
    pub(crate) fn assumed<M>(self) -> LayerId<M> {
        LayerId::new(self.number)
    }

    fn new(number: u64) -> Self {
        Self { number, kind: PhantomData }
    }
}

// Deriving these would ask the same of `L`.

impl<L> Clone for LayerId<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L> Copy for LayerId<L> {}

impl<L> PartialEq for LayerId<L> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl<L> Eq for LayerId<L> {}

impl<L> Hash for LayerId<L> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl<L> fmt::Debug for LayerId<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LayerId({})", self.number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::Viewport;
    use crate::layer::{CharactersLayer, GridLayer};

    #[test]
    fn layers_stack_by_order_and_then_as_added() {
        let mut scene = Scene::new();
        let [a, b, c, d] =
            [5, -2, 5, 0].map(|order| scene.add(CharactersLayer::new().with_order(order)).erased());
        assert_eq!(scene.ids().collect::<Vec<_>>(), [b, d, a, c]);
        scene[c].set_order(-9);
        scene.remove(d);
        assert_eq!(scene.ids().collect::<Vec<_>>(), [c, b, a]);
    }

    #[test]
    fn handles_are_typed_and_tied_to_their_scene() {
        let (mut scene, mut other) = (Scene::new(), Scene::new());
        let id = scene.add(CharactersLayer::new().with_name("actors"));
        other.add(CharactersLayer::new());
        assert!(other.get(id).is_none() && other.remove(id).is_none());
        assert_eq!((scene.find("actors"), scene.find("actors")), (Some(id), Some(id.erased())));
        assert!(
            scene.find::<GridLayer>("actors").is_none()
                && scene.typed::<GridLayer>(id.erased()).is_none()
        );

        scene[id.erased()].set_offset([1.0, 2.0]);
        let moved = other.add(scene.remove(id.erased()).unwrap());
        assert!(scene.get(id).is_none());
        let moved = other.typed::<CharactersLayer>(moved).unwrap();
        assert_eq!(other.remove(moved).unwrap().offset().y, 2.0);
    }

    #[test]
    fn any_two_layers_can_be_borrowed_at_once_but_not_one_twice() {
        let mut scene = Scene::new();
        let [a, b, gone] =
            ["a", "b", "gone"].map(|name| scene.add(CharactersLayer::new().with_name(name)));
        scene.remove(gone);
        let (second, first) = scene.pair_mut(b, a.erased()).unwrap();
        assert_eq!((first.name(), second.name()), ("a", "b"));
        assert!(scene.pair_mut(a, a.erased()).is_none() && scene.pair_mut(a, gone).is_none());
    }

    #[test]
    #[ignore = "slow"]
    fn self_scrolling_is_exact_after_thirty_days_of_frames() {
        let mut scene = Scene::new();
        let id = scene.add(CharactersLayer::new().with_velocity([300.0, 0.0]));
        for _ in 0..30 * 86_400 * 60 {
            scene.advance(1.0 / 60.0);
        }
        let origin = scene.view(id, &Camera::new(Viewport::new([8, 8]))).to_screen([0.0, 0.0]);
        assert!((origin.x - 300.0 * 30.0 * 86_400.0).abs() < 1e-6, "{origin}");
    }

    #[test]
    fn a_layer_goes_on_from_where_it_is_when_it_is_added_or_its_velocity_changes() {
        let mut scene = Scene::new();
        scene.set_time(600.0);
        let id = scene.add(CharactersLayer::new().with_velocity([10.0, 0.0]));
        scene.advance(3.0);
        scene[id].set_velocity([-1.0, 0.0]);
        scene.advance(f64::NAN);
        scene.advance(2.0);
        assert_eq!(
            scene.view(id, &Camera::new(Viewport::new([8, 8]))).to_screen([0.0, 0.0]).x,
            28.0
        );
    }

    #[test]
    fn scenes_can_be_shared_between_threads() {
        let mut scene = Scene::new();
        let id = scene.add(CharactersLayer::new().with_order(3));
        assert_eq!(
            std::thread::scope(|threads| threads.spawn(|| scene[id].order()).join().unwrap()),
            3
        );
    }
}
