//! The settings of ground shadows, and the shear that lays a silhouette on the ground.

use nalgebra_glm::{DMat2, DVec2};

use super::LayerView;
use crate::base::math::{self, Affine};
use crate::base::{Color, PerAxis, Rect, Vec2Like};
use crate::gpu::{ShadowCasters, uniforms};

/// The light that a layer's ground [`Shadows`] fall away from.
///
/// A source sets only the direction and the length of shadows. To light a scene, see
/// [`lighting`](crate::lighting).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowSource(Source);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Distant { direction: DVec2, height: f64 },
    Point { position: DVec2, parallax: DVec2 },
}

impl ShadowSource {
    /// Makes a distant light, whose shadows all fall along `direction`. For example, `[1.0, 1.0]`
    /// is down and to the right.
    ///
    /// A shadow's length is its caster's height times [`Shadows::world_scale`] divided by `height`.
    /// The length of `direction` does not matter.
    pub fn distant(direction: impl Vec2Like, height: f64) -> Self {
        Self(Source::Distant { direction: direction.into_glm(), height })
    }

    /// Makes a point light, whose shadows fall away from it.
    ///
    /// `position` is in world pixels, on a plane with the given parallax factor. With a factor of 0
    /// the light is a sun that stays put on the screen. The middle of the view is then at the
    /// scene's [parallax origin](crate::Scene::parallax_origin), which is `[0.0, 0.0]` by default.
    ///
    /// For each caster, the light's height is how far up the layer it is from the caster's feet. A
    /// caster whose feet are level with the light, or further up, has the longest shadow that
    /// [`Shadows::world_scale`] allows.
    pub fn point(position: impl Vec2Like, parallax: impl PerAxis) -> Self {
        Self(Source::Point { position: position.into_glm(), parallax: parallax.into_axes() })
    }
}

/// Ground shadows for a [`CharactersLayer`](crate::CharactersLayer).
///
/// Each shadow is a character's silhouette, mirrored at its feet and skewed away from a
/// [`ShadowSource`].
///
/// Overlapping shadows merge rather than darken, and all shadows are drawn under the layer's
/// characters.
///
/// ```
/// use multiplane::{CharactersLayer, ShadowSource, Shadows};
///
/// let mut shadows = Shadows::new(ShadowSource::distant([1.0, 0.6], 150.0));
/// shadows.softness = 1.5;
/// let actors = CharactersLayer::new().with_shadows(shadows);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shadows {
    /// The light that the shadows fall away from.
    pub source: ShadowSource,
    /// The height of the light at which a shadow is as long as its caster is tall. 100 by default.
    ///
    /// A light at twice this height gives shadows half as long. A shadow's length is capped at four
    /// times its caster's height.
    pub world_scale: f64,
    /// The colour of the shadows. Black by default.
    pub color: Color,
    /// The opacity of the shadows, from 0 to 1. 0.35 by default.
    pub opacity: f64,
    /// The radius of the shadows' blur, in layer pixels. On the screen it is capped at 64 physical
    /// pixels. 0 by default.
    pub softness: f64,
}

uniforms! {
    /// A light as `shaders/common/silhouette.glsl` takes it.
    struct ShadowLight {
        /// For a distant light: the offset from the feet to the shadow of a point one pixel above
        /// them.
        fall: [f32; 2],
        /// For a point light: its position, relative to the vertices' origin.
        position: [f32; 2],
        world_scale: f32,
        /// 1 or 0.
        is_point: f32,
    }
}

/// A shadow source in one view, converted to the layer's own space.
pub(super) struct Projector {
    source: Source,
    world_scale: f64,
}

impl Shadows {
    /// Makes shadows with the default settings: black, 35% opaque and not blurred.
    pub fn new(source: ShadowSource) -> Self {
        Self { source, world_scale: 100.0, color: Color::BLACK, opacity: 0.35, softness: 0.0 }
    }

    /// How the shadows are painted on level ground, for a layer of this opacity.
    pub(crate) fn silhouettes(&self, view: &LayerView, opacity: f32) -> ShadowCasters {
        let blur = self.softness * view.scale.amax();
        ShadowCasters {
            color: self.color.premultiplied(self.opacity * f64::from(opacity)),
            blur: if blur > 0.0 { blur.min(64.0) as f32 } else { 0.0 },
            relief: 0.0,
        }
    }

    pub(super) fn projector(&self, view: &LayerView) -> Projector {
        let mut source = self.source.0;
        if let Source::Point { position, parallax } = &mut source {
            *position = view.scene.view_at(*parallax).to_layer(*position, view);
        }
        Projector { source, world_scale: self.world_scale }
    }
}

impl Projector {
    const LONGEST: f64 = 4.0;

    /// An upper bound on how far a shadow extends from its character's position, as a multiple of
    /// the character's own reach.
    pub fn reach(&self) -> f64 {
        let longest = match self.source {
            Source::Distant { direction, height } => self.fall(direction, height).amax(),
            Source::Point { .. } => Self::LONGEST,
        };
        1.0 + 2.0 * longest
    }

    /// A bounding box for the shadow of any caster within `bounds`, wherever its feet are.
    pub fn around(&self, bounds: &Rect) -> Rect {
        let height = bounds.size().y;
        match self.source {
            Source::Distant { direction, height: up } => {
                bounds.union(&bounds.moved(self.fall(direction, up) * height))
            }
            Source::Point { .. } => bounds.grown(DVec2::repeat(Self::LONGEST * height)),
        }
    }

    /// A bounding box for the shadow of a caster within `bounds` whose feet are at the origin,
    /// rather than at the bottom of the box.
    pub fn around_standing(&self, bounds: &Rect) -> Rect {
        match self.source {
            Source::Distant { .. } => bounds.through(&self.shear(DVec2::zeros(), DVec2::zeros())),
            Source::Point { .. } => Self::around_any_standing(bounds),
        }
    }

    /// As [`around_standing`](Self::around_standing), whatever the light.
    pub fn around_any_standing(bounds: &Rect) -> Rect {
        let height = bounds.min.y.abs().max(bounds.max.y.abs());
        Rect::new([bounds.min.x, 0.0], [bounds.max.x, 0.0]).grown(Self::LONGEST * height)
    }

    /// The shear that lays a caster on the ground, as the vertex shader does. `feet` and the points
    /// that the shear transforms are all offsets from `position`.
    pub fn shear(&self, position: DVec2, feet: DVec2) -> Affine {
        let fall = match self.source {
            Source::Distant { direction, height } => self.fall(direction, height),
            Source::Point { position: light, .. } => {
                let away = position - light + feet;
                self.fall(away, away.y)
            }
        };
        Affine {
            linear: DMat2::new(1.0, -fall.x, 0.0, -fall.y),
            shift: DVec2::new(fall.x, 1.0 + fall.y) * feet.y,
        }
    }

    /// The shader's form of the light, for vertices that are relative to the layer point `origin`.
    pub fn uniform(&self, origin: DVec2) -> ShadowLight {
        let (direction, height) = match self.source {
            Source::Distant { direction, height } => (direction, height),
            // A point light whose distance is too great to square in `f32` is treated as distant.
            Source::Point { position, .. } => {
                let away = origin - position;
                if away.norm() < 1e15 && !self.world_scale.is_nan() {
                    let world_scale = self.world_scale.clamp(0.0, 1e17) as f32;
                    return ShadowLight {
                        position: math::to_f32(-away),
                        world_scale,
                        is_point: 1.0,
                        fall: [0.0; 2],
                    };
                }
                (away, away.y)
            }
        };
        ShadowLight { fall: math::to_f32(self.fall(direction, height)), ..ShadowLight::default() }
    }

    /// The offset from a caster's feet to the shadow of a point one pixel above them.
    fn fall(&self, direction: DVec2, height: f64) -> DVec2 {
        let length = if height > 0.0 {
            (self.world_scale / height).clamp(0.0, Self::LONGEST)
        } else {
            Self::LONGEST
        };
        Some(direction.normalize() * length)
            .filter(|fall| math::is_finite(*fall))
            .unwrap_or_default()
    }
}
