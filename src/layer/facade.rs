use std::any::Any;
use std::fmt::Debug;

use nalgebra_glm::DVec2;

use super::{Drawable, LayerView, Repeat, SceneView, Settings, ViewAnchor};
use crate::base::{Color, PerAxis, Vec2Like};
use crate::effect::Shader;
use crate::gpu::{Blend, Filter};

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
/// [`SwarmLayer`](crate::swarm::SwarmLayer), [`MeshLayer`](crate::meshes::MeshLayer) and
/// [`ShapesLayer`](crate::shapes::ShapesLayer).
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
        /// Where its origin lies in the world, before parallax.
        offset: DVec2; offset, set_offset, with_offset; impl Vec2Like => offset.into_glm()
    }

    setting! {
        /// World pixels to one of its own, about its origin. 1 by default.
        scale: DVec2; scale, set_scale, with_scale; impl PerAxis => scale.into_axes()
    }

    setting! {
        /// How fast it goes by as the camera moves: 1, the default, is the ground; 0 stands still
        /// on the screen; a fraction is far away; more than 1 is in front; a negative factor goes
        /// the other way.
        ///
        /// As in Tiled, the layer is displaced by `(1 - factor) * (camera - origin)`, where
        /// `origin` is the scene's [parallax origin](crate::Scene::parallax_origin).
        parallax: DVec2; parallax, set_parallax, with_parallax; impl PerAxis => parallax.into_axes()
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

    /// Makes it a HUD: it is [held](Self::view_anchor) to a place on the view, is not [lit](Self::is_lit), and neither
    /// [zooms](Self::zooms) nor [rotates](Self::rotates) with the camera. It still grows with a
    /// [virtual resolution](crate::Camera::set_resolution), and keeps its [order](Self::order).
    ///
    /// An anchor on one axis is taken for the middle of that edge.
    fn set_hud(&mut self, anchor: ViewAnchor) {
        self.set_view_anchor(ViewAnchor(anchor.0.map(|place| place.or(Some(0.5)))));
        self.set_lit(false);
        self.set_zooms(false);
        self.set_rotates(false);
    }

    /// The layer, [made a HUD](Self::set_hud).
    #[must_use]
    fn with_hud(mut self, anchor: ViewAnchor) -> Self
    where
        Self: Sized,
    {
        self.set_hud(anchor);
        self
    }

    /// Whether the scene's [lighting](crate::Scene::lighting) falls on it. Turn it off for the sky.
    ///
    /// Until this is set, a layer is lit unless it is [held to the view](Self::view_anchor) on both axes, as a HUD is, or
    /// its [blend mode](Self::blend) only darkens or lightens what is behind it, which is lit already.
    fn is_lit(&self) -> bool {
        self.settings().is_lit()
    }

    /// Sets [`is_lit`](Self::is_lit).
    fn set_lit(&mut self, is_lit: bool) {
        self.settings_mut().lit = Some(is_lit);
    }

    /// The layer, with [`is_lit`](Self::is_lit) set.
    #[must_use]
    fn with_lit(mut self, is_lit: bool) -> Self
    where
        Self: Sized,
    {
        self.set_lit(is_lit);
        self
    }

    setting! {
        /// Whether its tiles, characters, particles or meshes stand up from the ground, as in a three-quarter view. Each column of
        /// one then takes the light that falls at its foot: in front of a tile's cell, or under the bottom of a sprite's paint.
        ///
        /// With `None`, the default, they do if they are [sorted by their feet](crate::Sort::Feet), or are
        /// [linked](crate::Scene::link) and no floor. Images and shapes never do.
        lit_at_feet: Option<bool>; lit_at_feet, set_lit_at_feet, with_lit_at_feet;
        impl Into<Option<bool>> => lit_at_feet.into()
    }

    setting! {
        /// What the [emission maps](crate::Tile::set_emission_map) of its tiles are multiplied by. 1 by default. At 0 they
        /// are out, and cost nothing to draw.
        emission: f64; emission, set_emission, with_emission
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
    fn set_velocity(&mut self, velocity: impl Vec2Like)
    where
        Self: Sized,
    {
        self.settings_mut().change_velocity(velocity.into_glm());
    }

    /// The layer, with [`velocity`](Self::velocity) set.
    #[must_use]
    fn with_velocity(mut self, velocity: impl Vec2Like) -> Self
    where
        Self: Sized,
    {
        self.set_velocity(velocity);
        self
    }
}

/// A layer of any kind. It has every method of [`Layer`].
pub type AnyLayer = Box<dyn Layer>;

/// The half of the facade that faces the scene and the renderer. [`impl_layer`] implements it.
pub(crate) trait Sealed {
    fn settings(&self) -> &Settings;

    fn settings_mut(&mut self) -> &mut Settings;

    fn drawable(&self) -> &dyn Drawable;

    fn into_any(self) -> AnyLayer
    where
        Self: Sized;
}

/// Makes a [`Layer`] of a [`Drawable`] that has a field `settings`.
macro_rules! impl_layer {
    ($type:ty $(, $parameter:ident: $bound:path)?) => {
        impl$(<$parameter: $bound>)? $crate::layer::Layer for $type {}

        impl$(<$parameter: $bound>)? $crate::layer::Sealed for $type {
            fn settings(&self) -> &$crate::layer::Settings {
                &self.settings
            }

            fn settings_mut(&mut self) -> &mut $crate::layer::Settings {
                &mut self.settings
            }

            fn drawable(&self) -> &dyn $crate::layer::Drawable {
                self
            }

            fn into_any(self) -> $crate::layer::AnyLayer {
                Box::new(self)
            }
        }
    };
}

pub(super) use impl_layer;

/// A layer that can be [linked](crate::Scene::link) with a [`LinkHost`]: a [`GridLayer`](crate::GridLayer), a
/// [`ShapesLayer`](crate::shapes::ShapesLayer), a [`SwarmLayer`](crate::swarm::SwarmLayer) or a
/// [`MeshLayer`](crate::meshes::MeshLayer).
pub trait Linkable: Layer {}

/// A layer that others can be [linked](crate::Scene::link) with: a [`CharactersLayer`](crate::CharactersLayer), a
/// [`SwarmLayer`](crate::swarm::SwarmLayer) or a [`MeshLayer`](crate::meshes::MeshLayer).
pub trait LinkHost: Layer {}

impl Layer for AnyLayer {}

impl Sealed for AnyLayer {
    fn settings(&self) -> &Settings {
        (**self).settings()
    }

    fn settings_mut(&mut self) -> &mut Settings {
        (**self).settings_mut()
    }

    fn drawable(&self) -> &dyn Drawable {
        (**self).drawable()
    }

    fn into_any(self) -> AnyLayer {
        self
    }
}

impl SceneView {
    #[inline]
    pub fn view_of(&self, layer: &dyn Layer) -> LayerView {
        self.view_with(layer.settings(), |view_size| layer.drawable().framing(view_size))
    }
}
