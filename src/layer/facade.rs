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

        #[doc = concat!("Returns the layer with [`", stringify!($get), "`](Self::", stringify!($get), ") set.")]
        #[must_use]
        fn $with(mut self, $field: $argument) -> Self where Self: Sized {
            self.$set($field);
            self
        }
    };
}

/// The settings that all kinds of layer share, such as order, opacity and parallax.
///
/// The kinds are [`GridLayer`](crate::GridLayer), [`CharactersLayer`](crate::CharactersLayer),
/// [`ImageLayer`](crate::ImageLayer), [`SwarmLayer`](crate::swarm::SwarmLayer),
/// [`MeshLayer`](crate::meshes::MeshLayer) and [`ShapesLayer`](crate::shapes::ShapesLayer).
///
/// Each setting has a getter, a setter and a builder. The trait is sealed, so a game cannot add a
/// kind of layer. To draw something of your own between two layers, use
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
/// The methods that the renderer calls on a layer are private:
///
/// ```compile_fail,E0624
/// fn reach(layer: &mut impl multiplane::Layer) {
///     layer.settings_mut();
/// }
/// ```
#[expect(private_bounds, reason = "this is the seal")]
pub trait Layer: Sealed + Any + Debug + Send + Sync {
    /// The layer's name, by which [`Scene::find`](crate::Scene::find) looks it up. Empty by
    /// default.
    fn name(&self) -> &str {
        &self.settings().name
    }

    /// Sets [`name`](Self::name).
    fn set_name(&mut self, name: &str) {
        name.clone_into(&mut self.settings_mut().name);
    }

    /// Returns the layer with [`name`](Self::name) set.
    #[must_use]
    fn with_name(mut self, name: &str) -> Self
    where
        Self: Sized,
    {
        self.set_name(name);
        self
    }

    setting! {
        /// The layer's place in the drawing order. A layer with a higher order is drawn later, on
        /// top. Layers of equal order are drawn in the order that they were added. 0 by default.
        order: i32; order, set_order, with_order
    }

    setting! {
        /// Whether the layer is drawn. True by default.
        visible: bool; is_visible, set_visible, with_visible
    }

    setting! {
        /// The layer's opacity, from 0 to 1. 1 by default.
        ///
        /// The opacity applies to each tile or sprite separately, so overlapping ones show through
        /// each other. To fade a layer as one image, put it in a [`Group`](crate::effects::Group).
        opacity: f64; opacity, set_opacity, with_opacity
    }

    setting! {
        /// A colour that multiplies everything in the layer. White by default.
        tint: Color; tint, set_tint, with_tint
    }

    setting! {
        /// How the layer is combined with what is behind it. [`Blend::Normal`] by default.
        blend: Blend; blend, set_blend, with_blend
    }

    setting! {
        /// The texture filter that the layer's art is sampled with. [`Filter::Nearest`] by default.
        filter: Filter; filter, set_filter, with_filter
    }

    setting! {
        /// The position of the layer's origin in world pixels, before parallax. Zero by default.
        offset: DVec2; offset, set_offset, with_offset; impl Vec2Like => offset.into_glm()
    }

    setting! {
        /// How much the layer is magnified about its origin, in world pixels per layer pixel. 1 by
        /// default.
        scale: DVec2; scale, set_scale, with_scale; impl PerAxis => scale.into_axes()
    }

    setting! {
        /// How fast the layer scrolls as the camera moves, on each axis. 1 by default.
        ///
        /// At 1 the layer moves with the ground, and at 0 it stands still on the screen. A factor
        /// between those looks far away, a factor over 1 looks close, and a negative factor scrolls
        /// the other way.
        ///
        /// As in Tiled, the layer is displaced by `(1 - factor) * (camera - origin)`, where
        /// `camera` is the world point in the middle of the view and `origin` is the scene's
        /// [parallax origin](crate::Scene::parallax_origin).
        parallax: DVec2; parallax, set_parallax, with_parallax; impl PerAxis => parallax.into_axes()
    }

    setting! {
        /// The axes along which the layer repeats, and the period. [`Repeat::NONE`] by default.
        repeat: Repeat; repeat, set_repeat, with_repeat
    }

    setting! {
        /// The place in the view that the layer is held to, such as an edge or a corner.
        /// [`ViewAnchor::NONE`] by default.
        anchor: ViewAnchor; view_anchor, set_view_anchor, with_view_anchor
    }

    setting! {
        /// Whether the camera's zoom applies to the layer. True by default.
        zooms: bool; zooms, set_zooms, with_zooms
    }

    setting! {
        /// Whether the camera's rotation applies to the layer. True by default.
        rotates: bool; rotates, set_rotates, with_rotates
    }

    /// Makes the layer a HUD, which stays in one place on the screen.
    ///
    /// The layer is [held](Self::view_anchor) to `anchor`, is not [lit](Self::is_lit), and neither
    /// [zooms](Self::zooms) nor [rotates](Self::rotates) with the camera. It still grows with a
    /// [virtual resolution](crate::Camera::set_resolution). Its [order](Self::order) does not
    /// change, so add it last or give it a high order.
    ///
    /// An axis that `anchor` leaves free is centred. For example, [`ViewAnchor::BOTTOM`] means the
    /// middle of the bottom edge.
    fn set_hud(&mut self, anchor: ViewAnchor) {
        self.set_view_anchor(ViewAnchor(anchor.0.map(|place| place.or(Some(0.5)))));
        self.set_lit(false);
        self.set_zooms(false);
        self.set_rotates(false);
    }

    /// Returns the layer [made into a HUD](Self::set_hud).
    #[must_use]
    fn with_hud(mut self, anchor: ViewAnchor) -> Self
    where
        Self: Sized,
    {
        self.set_hud(anchor);
        self
    }

    /// Whether the scene's [lighting](crate::Scene::lighting) applies to the layer. Turn it off for
    /// a sky.
    ///
    /// Until you set this, a layer is lit except in two cases:
    ///
    /// - The layer is [held to the view](Self::view_anchor) on both axes, as a HUD is.
    /// - The layer's [blend mode](Self::blend) is `Multiply`, `Overlay`, `SoftLight`, `HardLight`,
    ///   `ColorDodge` or `ColorBurn`. Those modes modulate what is behind the layer, which is
    ///   already lit.
    fn is_lit(&self) -> bool {
        self.settings().is_lit()
    }

    /// Sets [`is_lit`](Self::is_lit).
    fn set_lit(&mut self, is_lit: bool) {
        self.settings_mut().lit = Some(is_lit);
    }

    /// Returns the layer with [`is_lit`](Self::is_lit) set.
    #[must_use]
    fn with_lit(mut self, is_lit: bool) -> Self
    where
        Self: Sized,
    {
        self.set_lit(is_lit);
        self
    }

    setting! {
        /// Whether the layer's tiles, characters, particles or meshes are lit as if they stood up
        /// from the ground, as in a three-quarter view.
        ///
        /// Each column of pixels then takes the light that falls at its foot. For a tile, the foot
        /// is the front of its cell. For a sprite, it is the bottom of its visible pixels.
        ///
        /// With `None`, the default, this is on if the layer is [sorted by feet](crate::Sort::Feet)
        /// or is [linked](crate::Scene::link), unless it is linked as a floor. The setting has no
        /// effect on layers of images or shapes.
        lit_at_feet: Option<bool>; lit_at_feet, set_lit_at_feet, with_lit_at_feet;
        impl Into<Option<bool>> => lit_at_feet.into()
    }

    setting! {
        /// A multiplier for the [emission maps](crate::Tile::set_emission_map) of the layer's
        /// tiles. 1 by default. At 0 the maps give no light, and drawing skips them.
        emission: f64; emission, set_emission, with_emission
    }

    /// A shader of your own that colours each pixel of the layer, before the layer's tint and
    /// opacity apply. `None` by default.
    fn shader(&self) -> Option<&Shader> {
        self.settings().shader.as_ref()
    }

    /// Borrows the layer's [`shader`](Self::shader) mutably, so that you can set its uniforms.
    fn shader_mut(&mut self) -> Option<&mut Shader> {
        self.settings_mut().shader.as_mut()
    }

    /// Sets [`shader`](Self::shader). Pass `None` to remove the shader.
    fn set_shader(&mut self, shader: impl Into<Option<Shader>>)
    where
        Self: Sized,
    {
        self.settings_mut().shader = shader.into();
    }

    /// Returns the layer with [`shader`](Self::shader) set.
    #[must_use]
    fn with_shader(mut self, shader: impl Into<Option<Shader>>) -> Self
    where
        Self: Sized,
    {
        self.set_shader(shader);
        self
    }

    /// How fast the layer scrolls by itself, in world pixels per second of the scene's clock.
    /// Scrolling starts when the layer is added to a scene. Zero by default.
    fn velocity(&self) -> DVec2 {
        self.settings().velocity
    }

    /// Sets [`velocity`](Self::velocity). The layer carries on from where it is, with no jump.
    fn set_velocity(&mut self, velocity: impl Vec2Like)
    where
        Self: Sized,
    {
        self.settings_mut().change_velocity(velocity.into_glm());
    }

    /// Returns the layer with [`velocity`](Self::velocity) set.
    #[must_use]
    fn with_velocity(mut self, velocity: impl Vec2Like) -> Self
    where
        Self: Sized,
    {
        self.set_velocity(velocity);
        self
    }
}

/// A boxed layer of any kind. It implements [`Layer`] itself.
pub type AnyLayer = Box<dyn Layer>;

/// The private half of [`Layer`], which the scene and the renderer use. [`impl_layer`] implements
/// it.
pub(crate) trait Sealed {
    fn settings(&self) -> &Settings;

    fn settings_mut(&mut self) -> &mut Settings;

    fn drawable(&self) -> &dyn Drawable;

    fn into_any(self) -> AnyLayer
    where
        Self: Sized;
}

/// Implements [`Layer`] for a [`Drawable`] type that has a field named `settings`.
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

/// A layer that can be [linked](crate::Scene::link) with a [`LinkHost`], so that the two are sorted
/// by depth together.
///
/// That is a [`GridLayer`](crate::GridLayer), a [`ShapesLayer`](crate::shapes::ShapesLayer), a
/// [`SwarmLayer`](crate::swarm::SwarmLayer) or a [`MeshLayer`](crate::meshes::MeshLayer).
pub trait Linkable: Layer {}

/// A layer that others can be [linked](crate::Scene::link) with: a
/// [`CharactersLayer`](crate::CharactersLayer), a [`SwarmLayer`](crate::swarm::SwarmLayer) or a
/// [`MeshLayer`](crate::meshes::MeshLayer).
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
