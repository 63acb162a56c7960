//! Light that falls on layers: see [`Scene::lighting`](crate::Scene::lighting).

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

/// All the light in a scene. The colours of [lit layers](crate::Layer::is_lit) are multiplied by the sum
/// of the ambient colour, the sun and the lamps, which may be more than white.
///
/// As it is by default, it changes nothing and costs nothing.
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
    /// The light where no other reaches. White by default, and its alpha is ignored.
    pub ambient: Color,
    /// None by default.
    pub sun: Option<Sun>,
    /// Any number, in any order.
    pub lamps: Vec<Lamp>,
    /// What casts shadows in the world, besides [grids' walls](crate::GridLayer::set_walls).
    pub occluders: Vec<Occluder>,
    /// How many pixels light goes into a wall or a polygon, from the faces that are turned to it. It fades over the
    /// second half of that. 16 by default.
    pub wall_depth: f64,
    /// The side of squares of the world that are each lit evenly: 1 for the art's own pixels. With
    /// none, the default, light is as fine as the screen.
    pub quantum: Option<f64>,
}

impl Lighting {
    /// What the ambient colour multiplies red, green and blue by.
    pub(crate) fn ambient_light(&self) -> [f32; 3] {
        intensity(Color { a: 255, ..self.ambient }, 1.0)
    }

    /// [`wall_depth`](Self::wall_depth), as a number that can be divided by and squared.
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
