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

/// A handle to a layer of type `L` in a [`Scene`], as returned by [`Scene::add`].
///
/// Index the scene with the handle to reach the layer. A handle works only in the scene that its
/// layer was added to, and only until the layer is removed. It never comes to refer to another
/// layer.
pub struct LayerId<L = AnyLayer> {
    number: u64,
    kind: PhantomData<fn() -> L>,
}

/// A world to draw: a stack of layers, with their groups, their lighting and a clock for animation.
///
/// A scene is plain data, and holds no OpenGL objects. You can build one on any thread, and draw it
/// with any number of cameras and renderers.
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
    /// Each layer with its handle's number, sorted by that number. An index here is a layer's
    /// *place*.
    layers: Revised<Vec<(u64, AnyLayer)>>,
    /// Each linked layer's host and role, by the layer's number. Links never form a cycle.
    links: FxHashMap<u64, (LayerId, Role)>,
    groups: List<Group>,
    lighting: IndexedLighting,
    /// A cache of the walls' outline, which is computed region by region on demand.
    outline: Mutex<KeptOutline>,
    parallax_origin: DVec2,
    background: Option<Color>,
    time: f64,
    /// The rounding error that `time` has yet to absorb, so that a month of frames adds up to a
    /// month.
    time_owed: f64,
}

impl Scene {
    /// Creates an empty scene, with its clock at 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer and returns its handle. The layer goes on top of any others that have the same
    /// [order](Layer::order).
    pub fn add<L: Layer>(&mut self, mut layer: L) -> LayerId<L> {
        layer.settings_mut().join_clock(self.time);
        let id = LayerId::new(unique_number());
        self.layers.push((id.number, layer.into_any()));
        id
    }

    /// Removes a layer and returns it, ending any [links](Self::link) to it or from it. Returns
    /// `None` if the layer has already been removed, or belongs to another scene.
    ///
    /// Once the layer is dropped, each renderer frees the layer's GPU resources in its next draw.
    pub fn remove<L: Layer>(&mut self, id: LayerId<L>) -> Option<L> {
        self.get(id)?;
        let place = self.place(id)?;
        let (_, layer) = self.layers.remove(place);
        self.links.retain(|&linked, (host, _)| ![linked, host.number].contains(&id.number));
        let layer: Box<dyn Any> =
            if (&layer as &dyn Any).is::<L>() { Box::new(layer) } else { layer };
        layer.downcast().ok().map(|layer| *layer)
    }

    /// Borrows a layer. Returns `None` if the layer has been removed, or belongs to another scene.
    pub fn get<L: Layer>(&self, id: LayerId<L>) -> Option<&L> {
        downcast(&self.layers[self.place(id)?].1)
    }

    /// Borrows a layer mutably. Returns `None` if the layer has been removed, or belongs to another
    /// scene.
    pub fn get_mut<L: Layer>(&mut self, id: LayerId<L>) -> Option<&mut L> {
        let place = self.place(id)?;
        downcast_mut(&mut self.layers[place].1)
    }

    /// Borrows two layers mutably at once. Returns `None` if both handles refer to the same layer,
    /// or if either layer is not in this scene.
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

    /// Finds a layer of type `L` by its [name](Layer::name). If several match, this returns the one
    /// that was added first. Use [`AnyLayer`] to match a layer of any type.
    pub fn find<L: Layer>(&self, name: &str) -> Option<LayerId<L>> {
        let found = self
            .layers
            .iter()
            .find(|(_, layer)| layer.name() == name && downcast::<L>(layer).is_some());
        found.map(|(number, _)| LayerId::new(*number))
    }

    /// Converts an untyped handle to a typed one. Returns `None` unless the layer is in this scene
    /// and has type `L`.
    pub fn typed<L: Layer>(&self, id: LayerId) -> Option<LayerId<L>> {
        Some(LayerId::new(id.number)).filter(|id| self.get(*id).is_some())
    }

    /// The handles of all layers in drawing order, from the bottom to the top. Hidden layers are
    /// included.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = LayerId> + use<> {
        let mut places = Vec::new();
        self.sort(&.., &mut places);
        places
            .iter()
            .map(|&place| LayerId::new(self.layers[place].0))
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// The camera position, in world pixels, at which [parallax](Layer::parallax) displaces no
    /// layer. The default is `[0, 0]`.
    pub fn parallax_origin(&self) -> DVec2 {
        self.parallax_origin
    }

    /// Sets the [parallax origin](Self::parallax_origin).
    pub fn set_parallax_origin(&mut self, origin: impl Vec2Like) {
        self.parallax_origin = origin.into_glm();
    }

    /// The colour that fills the camera's view behind all layers. The default is `None`, which
    /// draws the layers over whatever the framebuffer holds.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// Sets the [background](Self::background) colour. Pass `None` to remove it.
    pub fn set_background(&mut self, color: impl Into<Option<Color>>) {
        self.background = color.into();
    }

    /// The scene's lighting: its ambient colour, sun, lamps and occluders.
    pub fn lighting(&self) -> &Lighting {
        self.lighting.get()
    }

    pub(crate) fn indexed_lighting(&self) -> &IndexedLighting {
        &self.lighting
    }

    /// Borrows the scene's [lighting](Self::lighting) mutably.
    ///
    /// Each call marks all of the lighting as changed. The next few draws then check every lamp,
    /// rather than only the lamps near the view, and the first of those draws that casts a shadow
    /// checks every occluder for changes. So in a scene with very many of either, call this only
    /// when you have something to change.
    pub fn lighting_mut(&mut self) -> &mut Lighting {
        self.lighting.get_mut()
    }

    /// The time on the scene's clock, in seconds. The clock drives animated tiles, clips and
    /// self-scrolling layers, and moves only when you [advance](Self::advance) or
    /// [set](Self::set_time) it.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Sets the clock to an earlier or later time. A time that is infinite or NaN is ignored.
    pub fn set_time(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.time = seconds;
            self.time_owed = 0.0;
            for (_, layer) in self.layers.iter_mut() {
                layer.settings_mut().clock = seconds;
            }
        }
    }

    /// Advances the clock by `dt` seconds. Call this once in each frame. A step that is infinite or
    /// NaN is ignored.
    pub fn advance(&mut self, dt: f64) {
        let before = self.time;
        let step = dt + self.time_owed;
        if (before + step).is_finite() {
            self.set_time(before + step);
            self.time_owed = step - (self.time - before);
        }
    }

    /// Returns how a camera currently sees a layer. Use the view to convert points between the
    /// screen and the layer, or pass it to the layer's `pick`.
    ///
    /// Panics if the layer has been removed, or belongs to another scene.
    #[track_caller]
    pub fn view<L: Layer>(&self, id: LayerId<L>, camera: &Camera) -> LayerView {
        let mut view = self.seen_by(camera).view_of(&self[id]);
        let mut groups = Vec::new();
        self.nest_groups(&mut groups);
        if let Some(place) = self.place(id) {
            self.clip(&mut view, self.layer_at(self.host_of(place).0), &groups);
        }
        view
    }

    /// Returns how a camera sees a plane with the given parallax factor. Use the view to line up
    /// your own drawing with the scene's layers. With a factor of 1, the view converts between the
    /// screen and the world.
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

/// `L` may be the layer's concrete type, or `AnyLayer`.
fn downcast<L: Layer>(layer: &AnyLayer) -> Option<&L> {
    (layer as &dyn Any).downcast_ref().or_else(|| (&**layer as &dyn Any).downcast_ref())
}

fn downcast_mut<L: Layer>(layer: &mut AnyLayer) -> Option<&mut L> {
    let layer: &mut dyn Any = if (layer as &dyn Any).is::<L>() { layer } else { &mut **layer };
    layer.downcast_mut()
}

impl<L: Layer> Index<LayerId<L>> for Scene {
    type Output = L;

    /// Panics if the layer has been removed, or belongs to another scene.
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
    /// Converts this handle to an untyped one, which can be stored with handles to other kinds of
    /// layer. [`Scene::typed`] converts it back.
    pub fn erased(self) -> LayerId {
        LayerId::new(self.number)
    }

    /// Casts the handle, without a check, for a layer that is known to have type `M`.
    #[cfg(feature = "loading")]
    pub(crate) fn assumed<M>(self) -> LayerId<M> {
        LayerId::new(self.number)
    }

    fn new(number: u64) -> Self {
        Self { number, kind: PhantomData }
    }
}

// Deriving these traits would require `L` to implement them too.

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
