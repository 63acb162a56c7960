use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;

use nalgebra_glm::DVec2;

use super::{Interleaving, LayerView, Link, Repeat, Settings, Shadows, ViewAnchor};
use crate::base::math::Affine;
use crate::base::{Color, Identity, PerAxis, Rect, Result};
use crate::effect::Shader;
use crate::gpu::{Blend, EmitContext, Filter, LayerDraws, Material};
use crate::lighting::Edges;

/// Declares a setting's getter, setter and builder. A setter that converts its argument is generic,
/// so it needs `Self: Sized`.
macro_rules! setting {
    ($(#[$doc:meta])* $field:ident: $type:ty; $get:ident, $set:ident, $with:ident) => {
        setting!($(#[$doc])* $field: $type; $get, $set, $with; $type => $field;);
    };
    ($(#[$doc:meta])* $field:ident: $type:ty; $get:ident, $set:ident, $with:ident; $argument:ty => $value:expr) => {
        setting!($(#[$doc])* $field: $type; $get, $set, $with; $argument => $value; Self: Sized);
    };
    (
        $(#[$doc:meta])* $field:ident: $type:ty; $get:ident, $set:ident, $with:ident;
        $argument:ty => $value:expr; $($bound:tt)*
    ) => {
        $(#[$doc])*
        fn $get(&self) -> $type {
            self.settings().$field
        }

        #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ").")]
        fn $set(&mut self, $field: $argument) where $($bound)* {
            self.settings_mut().$field = $value;
        }

        #[doc = concat!("The layer, with [`", stringify!($get), "`](Self::", stringify!($get), ") set.")]
        #[must_use]
        fn $with(mut self, $field: $argument) -> Self where Self: Sized {
            self.$set($field);
            self
        }
    };
}

/// The facade of all layers: [`GridLayer`](crate::GridLayer),
/// [`CharactersLayer`](crate::CharactersLayer), [`ImageLayer`](crate::ImageLayer),
/// [`SwarmLayer`](crate::swarm::SwarmLayer) and [`ShapesLayer`](crate::shapes::ShapesLayer).
///
/// It holds the settings that they share, each with a getter, a setter and a builder. It is sealed:
/// to draw something else between two layers, see
/// [`Renderer::draw_range`](crate::Renderer::draw_range).
///
/// ```
/// use multiplane::{Image, ImageLayer, Layer, Repeat};
///
/// # let hills = Image::from_rgba([1, 1], [0; 4])?;
/// let mut far = ImageLayer::new(hills).with_parallax([0.3, 1.0]).with_repeat(Repeat::X);
/// far.set_opacity(0.8);
/// # Ok::<(), multiplane::Error>(())
/// ```
///
/// What the renderer asks of a layer is out of a game's reach:
///
/// ```compile_fail,E0624
/// fn reach(layer: &mut impl multiplane::Layer) {
///     layer.settings_mut();
/// }
/// ```
#[expect(private_bounds, reason = "this is the seal")]
pub trait Layer: Sealed + Any + Debug + Send + Sync {
    /// What [`Scene::find`](crate::Scene::find) knows it by. Empty by default.
    fn name(&self) -> &str {
        &self.settings().name
    }

    /// Sets [`name`](Self::name).
    fn set_name(&mut self, name: &str) {
        name.clone_into(&mut self.settings_mut().name);
    }

    /// The layer, with [`name`](Self::name) set.
    #[must_use]
    fn with_name(mut self, name: &str) -> Self
    where
        Self: Sized,
    {
        self.set_name(name);
        self
    }

    setting! {
        /// Its place in the stack. A higher order is drawn later, on top; layers of equal order are
        /// drawn as they were added. 0 by default.
        order: i32; order, set_order, with_order
    }

    setting! {
        /// Whether it is drawn at all.
        visible: bool; is_visible, set_visible, with_visible
    }

    setting! {
        /// From 0 to 1, the default. It applies to each tile or character, so overlaps show
        /// through.
        opacity: f64; opacity, set_opacity, with_opacity
    }

    setting! {
        /// A colour that multiplies all of it. White by default.
        tint: Color; tint, set_tint, with_tint
    }

    setting! {
        /// How it is combined with what is behind it.
        blend: Blend; blend, set_blend, with_blend
    }

    setting! {
        /// How its pictures are sampled.
        filter: Filter; filter, set_filter, with_filter
    }

    setting! {
        /// Whether the scene's [lighting](crate::Scene::lighting) falls on it, as it does by default.
        /// Turn it off for the sky, for what glows, for a HUD, and for a layer that multiplies or adds.
        is_lit: bool; is_lit, set_lit, with_lit
    }

    setting! {
        /// Where its origin lies in the world, before parallax.
        offset: DVec2; offset, set_offset, with_offset; impl Into<DVec2> => offset.into()
    }

    setting! {
        /// World pixels to one of its own, about its origin. 1 by default.
        scale: DVec2; scale, set_scale, with_scale; impl Into<PerAxis> => scale.into().0
    }

    setting! {
        /// How fast it goes by as the camera moves: 1, the default, is the ground; 0 stands still
        /// on the screen; a fraction is far away; more than 1 is in front; a negative factor goes
        /// the other way.
        ///
        /// As in Tiled, the layer is displaced by `(1 - factor) * (camera - origin)`, where
        /// `origin` is the scene's [parallax origin](crate::Scene::parallax_origin).
        parallax: DVec2; parallax, set_parallax, with_parallax; impl Into<PerAxis> => parallax.into().0
    }

    setting! {
        /// How it repeats.
        repeat: Repeat; repeat, set_repeat, with_repeat
    }

    setting! {
        /// The place on the view that it is held to, if any.
        anchor: ViewAnchor; view_anchor, set_view_anchor, with_view_anchor
    }

    setting! {
        /// Whether the camera's zoom applies to it, as it does by default.
        zooms: bool; zooms, set_zooms, with_zooms
    }

    setting! {
        /// Whether the camera's rotation applies to it, as it does by default.
        rotates: bool; rotates, set_rotates, with_rotates
    }

    /// The game's own function that colours each pixel of its tiles, characters or image, before its
    /// tint and opacity. None by default.
    fn shader(&self) -> Option<&Shader> {
        self.settings().shader.as_ref()
    }

    /// Its [`shader`](Self::shader), to set its uniforms.
    fn shader_mut(&mut self) -> Option<&mut Shader> {
        self.settings_mut().shader.as_mut()
    }

    /// Sets [`shader`](Self::shader), or given `None` removes it.
    fn set_shader(&mut self, shader: impl Into<Option<Shader>>)
    where
        Self: Sized,
    {
        self.settings_mut().shader = shader.into();
    }

    /// The layer, with [`shader`](Self::shader) set.
    #[must_use]
    fn with_shader(mut self, shader: impl Into<Option<Shader>>) -> Self
    where
        Self: Sized,
    {
        self.set_shader(shader);
        self
    }

    /// World pixels a second that it scrolls by itself, on the scene's clock, from when it is
    /// added. 0 by default.
    fn velocity(&self) -> DVec2 {
        self.settings().velocity
    }

    /// Sets [`velocity`](Self::velocity). The layer goes on from where it is.
    fn set_velocity(&mut self, velocity: impl Into<DVec2>)
    where
        Self: Sized,
    {
        self.settings_mut().change_velocity(velocity.into());
    }

    /// The layer, with [`velocity`](Self::velocity) set.
    #[must_use]
    fn with_velocity(mut self, velocity: impl Into<DVec2>) -> Self
    where
        Self: Sized,
    {
        self.set_velocity(velocity);
        self
    }
}

/// A layer of any kind. It has every method of [`Layer`].
pub type AnyLayer = Box<dyn Layer>;

/// The half of the facade that faces the scene and the renderer.
pub(crate) trait Sealed {
    fn settings(&self) -> &Settings;

    fn settings_mut(&mut self) -> &mut Settings;

    fn into_any(self) -> AnyLayer
    where
        Self: Sized;

    /// How many meshes it is drawn from, one over another.
    fn part_count(&self) -> usize {
        1
    }

    /// What a renderer knows one of those meshes by.
    fn part_identity(&self, _part: usize) -> &Identity {
        &self.settings().identity
    }

    /// How the layer's content meets a view of this size in world pixels.
    fn framing(&self, _view_size: DVec2) -> Framing {
        Framing { size: DVec2::zeros(), scale: DVec2::repeat(1.0), anchor: self.settings().anchor }
    }

    /// Whether it is sure to paint every pixel of a view with an opaque texel.
    fn covers(&self, _view: &LayerView) -> bool {
        false
    }

    /// Whether it has to be smoothed as one picture, through a [`Canvas`](super::Canvas).
    fn needs_canvas(&self, _view: &LayerView, _is_linked: bool, _largest_texture: u32) -> bool {
        false
    }

    /// How many pixels of a canvas it could use to one of its own. By default that is as many as the
    /// screen has, since things can move by less than a texel.
    fn finest_detail(&self, view: &LayerView) -> DVec2 {
        view.scale.abs()
    }

    fn interleaving(&self, _view: &LayerView) -> Interleaving {
        Interleaving::Indifferent
    }

    /// The shadows that it and the layers linked with it cast.
    fn lends_shadows(&self) -> Option<Shadows> {
        None
    }

    /// As a floor: the least and the greatest of its lifts.
    fn lifts(&self) -> [f64; 2] {
        [0.0; 2]
    }

    /// As a floor with a [sliver](Link::depth_bias): the depth at which it would cover a character, if it
    /// should.
    fn depth_under(&self, _feet: DVec2, _lift: f64, _sliver: &Range<f64>) -> Option<f64> {
        None
    }

    fn has_walls(&self) -> bool {
        false
    }

    /// Adds at least those of its walls that are in an area. That and `to_lamp` count from `origin`.
    fn add_walls(&self, _area: &Rect, _origin: DVec2, _to_lamp: &Affine, _edges: &mut Edges) {}

    /// Fills in `draws` for one view, and uploads what its batches read. A draw asks the top layer
    /// first.
    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()>;
}

/// What a layer is to be meshed for.
#[derive(Clone, Copy)]
pub(crate) struct DrawInput<'a> {
    /// Which of its [parts](Sealed::part_count) it is.
    pub part: usize,
    pub view: &'a LayerView,
    pub material: &'a Material,
    pub link: Option<&'a Link<'a>>,
}

pub(crate) struct Framing {
    /// The size of the box that the anchor lines up with the view.
    pub(super) size: DVec2,
    /// On top of the layer's own.
    pub(super) scale: DVec2,
    pub(super) anchor: ViewAnchor,
}

impl Layer for AnyLayer {}

impl Sealed for AnyLayer {
    fn settings(&self) -> &Settings {
        (**self).settings()
    }

    fn settings_mut(&mut self) -> &mut Settings {
        (**self).settings_mut()
    }

    fn into_any(self) -> AnyLayer {
        self
    }

    fn framing(&self, view_size: DVec2) -> Framing {
        (**self).framing(view_size)
    }

    fn covers(&self, view: &LayerView) -> bool {
        (**self).covers(view)
    }

    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()> {
        (**self).emit(input, draws, context)
    }
}
