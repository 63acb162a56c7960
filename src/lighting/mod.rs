//! 2D lighting: ambient light, a sun, lamps, and the walls and occluders that cast shadows.
//!
//! To light a scene, change its [`Lighting`] through
//! [`Scene::lighting_mut`](crate::Scene::lighting_mut).

mod face_table;
mod index;
mod lamp;
mod occluder;
mod outline;
mod rays;
mod sun;
mod sweep;
mod walls;

use crate::base::Color;
pub(crate) use face_table::{Bins, FaceTable, Table};
pub(crate) use index::IndexedLighting;
pub use lamp::Lamp;
pub(crate) use lamp::intensity;
pub use occluder::Occluder;
pub(crate) use outline::{Faces, LightBlocker, Outline, Solids, WallsVersion};
pub(crate) use rays::LampRays;
pub use sun::Sun;
pub(crate) use sun::SunShadows;
pub(crate) use sweep::Sweep;
pub(crate) use walls::Wall;
pub use walls::Walls;

/// All the light in a scene. The colours of [lit layers](crate::Layer::is_lit) are multiplied by
/// the sum of the ambient colour, the sun and the lamps. The sum may be brighter than white.
///
/// By default the ambient colour is white and there are no lights, so the renderer skips its
/// lighting passes. Darken the ambient colour when you add lights, since they add to it.
///
/// ```
/// use multiplane::lighting::Lamp;
/// use multiplane::{Color, Scene};
///
/// let mut scene = Scene::new();
/// let lighting = scene.lighting_mut();
/// lighting.ambient = Color::rgb(30, 36, 70);
/// lighting.lamps.push(Lamp::point([200.0, 120.0], 96.0).with_color(Color::rgb(255, 190, 110)));
/// lighting.lamps[0].position.x += 2.0;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lighting {
    /// The light that falls everywhere, even in shadow. White by default. Its alpha is ignored.
    pub ambient: Color,
    /// The scene's directional light. `None` by default.
    pub sun: Option<Sun>,
    /// The scene's lamps. There may be any number, in any order.
    pub lamps: Vec<Lamp>,
    /// Shapes that cast shadows, in world coordinates. [A grid's
    /// walls](crate::GridLayer::set_walls) cast shadows too.
    pub occluders: Vec<Occluder>,
    /// How far a lamp's light penetrates a wall or a solid occluder from the sides that face the
    /// lamp, in world pixels. The light fades out over the second half of this distance. 16 by
    /// default.
    pub wall_depth: f64,
    /// Pixelates the light, by lighting each square of this many world pixels a side evenly.
    /// `Some(1.0)` matches the pixels of unscaled art. With `None`, the default, light is worked
    /// out for each screen pixel, as it also is if the squares would be smaller than that.
    pub quantum: Option<f64>,
}

impl Lighting {
    /// The factors by which the ambient light multiplies red, green and blue.
    pub(crate) fn ambient_light(&self) -> [f32; 3] {
        intensity(Color { a: 255, ..self.ambient }, 1.0)
    }

    /// [`wall_depth`](Self::wall_depth), clamped so that it is safe to divide by and to square.
    pub(crate) fn depth_in_walls(&self) -> f64 {
        if self.wall_depth > 1e-6 { self.wall_depth.min(1e12) } else { 1e-6 }
    }

    pub(crate) fn is_on(&self) -> bool {
        !self.lamps.is_empty()
            || self.sun.is_some()
            || Color { a: 255, ..self.ambient } != Color::WHITE
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            ambient: Color::WHITE,
            sun: None,
            lamps: Vec::new(),
            occluders: Vec::new(),
            wall_depth: 16.0,
            quantum: None,
        }
    }
}
