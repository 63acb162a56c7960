//! The settings of ground shadows, and the shear that lays a silhouette on the ground.

use nalgebra_glm::{DMat2, DVec2};

use super::LayerView;
use crate::base::math::{self, Affine};
use crate::base::{Color, PerAxis, Rect, Vec2Like};
use crate::gpu::{ShadowCasters, uniforms};

/// The light that a layer's ground [`Shadows`] fall away from.
///
/// It only sets their direction and length. To brighten a scene, see [`lighting`](crate::lighting).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowSource(Source);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Distant { direction: DVec2, height: f64 },
    Point { position: DVec2, parallax: DVec2 },
}

impl ShadowSource {
    /// A light so far away that all shadows fall along `direction`: `[1.0, 1.0]` is down and to the
    /// right. `height` is measured against [`Shadows::world_scale`].
    pub fn distant(direction: impl Vec2Like, height: f64) -> Self {
        Self(Source::Distant { direction: direction.into_glm(), height })
    }

    /// A light that is seen at `position` on a plane with this parallax factor: with 0, a sun that
    /// stays put on the screen. Shadows fall away from it. Its height is how far it is above a
    /// caster's feet.
    pub fn point(position: impl Vec2Like, parallax: impl PerAxis) -> Self {
        Self(Source::Point { position: position.into_glm(), parallax: parallax.into_axes() })
    }
}

/// Ground shadows for a [`CharactersLayer`](crate::CharactersLayer): each character's silhouette,
/// mirrored at its feet and skewed away from a light.
///
/// Where shadows overlap they merge, and all lie under the layer's characters.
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
    /// The light's height at which a shadow is as long as its caster is tall. At twice the height
    /// it is half as long. It is never more than four times as long. 100 by default.
    pub world_scale: f64,
    /// Black by default.
    pub color: Color,
    /// From 0 to 1. 0.35 by default.
    pub opacity: f64,
    /// The radius of the blur in the layer's pixels, up to 64 on the screen. 0 by default.
    pub softness: f64,
}

uniforms! {
    /// A light as `shaders/common/silhouette.glsl` takes it.
    struct ShadowLight {
        /// Of a distant light: where a point one pixel above the feet lands, from the feet.
        fall: [f32; 2],
        /// Of a point light, from the vertices' origin.
        position: [f32; 2],
        world_scale: f32,
        /// 1 or 0.
        is_point: f32,
    }
}

/// A light as one view finds it, in the layer's own space.
pub(super) struct Projector {
    source: Source,
    world_scale: f64,
}

impl Shadows {
    /// Crisp, dark and translucent shadows.
    pub fn new(source: ShadowSource) -> Self {
        Self { source, world_scale: 100.0, color: Color::BLACK, opacity: 0.35, softness: 0.0 }
    }

    /// How they are painted for a layer of this opacity, where the ground is level.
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

    /// A bound on how many times further than a character its shadow can reach from its position.
    pub fn reach(&self) -> f64 {
        let longest = match self.source {
            Source::Distant { direction, height } => self.fall(direction, height).amax(),
            Source::Point { .. } => Self::LONGEST,
        };
        1.0 + 2.0 * longest
    }

    /// A box around the shadow of anything within `bounds`, wherever that stands.
    pub fn around(&self, bounds: &Rect) -> Rect {
        let height = bounds.size().y;
        match self.source {
            Source::Distant { direction, height: up } => {
                bounds.union(&bounds.moved(self.fall(direction, up) * height))
            }
            Source::Point { .. } => bounds.grown(DVec2::repeat(Self::LONGEST * height)),
        }
    }

    /// The same for something whose feet are at the origin of `bounds`, and not at their bottom.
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

    /// Lays down a caster whose feet are at `feet` from `position`, as the vertex shader does. It
    /// works on offsets from `position`.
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

    /// For vertices that count from the layer point `origin`.
    pub fn uniform(&self, origin: DVec2) -> ShadowLight {
        let (direction, height) = match self.source {
            Source::Distant { direction, height } => (direction, height),
            // A point that is too far for `f32` to square is as good as distant.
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

    /// Where a point one pixel above the feet lands, from the feet.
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
