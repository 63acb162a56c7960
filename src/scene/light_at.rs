//! Computes the light at a point on the CPU, for game logic.

use nalgebra_glm::{DVec2, DVec3, Vec3};

use super::{Scene, SceneWalls};
use crate::base::{Rect, Vec2Like};
use crate::camera::Camera;
use crate::layer::SceneView;
use crate::lighting::{Faces, Lamp, LampRays, intensity};

/// A world point at which light is measured, with the state needed to test the walls around it.
struct LightMeter<'a> {
    scene: &'a Scene,
    scene_view: SceneView,
    point: DVec2,
    /// The scene's walls, which are not locked or updated until a light casts a shadow.
    walls: Option<SceneWalls<'a>>,
    faces: Faces,
}

impl Scene {
    /// Measures the light at a world point, for example to tell whether the player is hidden.
    ///
    /// Returns the factors by which the red, green and blue of flat ground are multiplied there.
    /// They are the sum of the ambient colour, the sun and the lamps, with the shadows of walls. A
    /// factor of 1 shows the art as it was painted, and factors can exceed 1. Normal maps are
    /// ignored.
    ///
    /// The light is computed on the CPU, so nothing is drawn and the point need not be in view. The
    /// camera is needed to place the lamps and walls that have parallax.
    ///
    /// ```
    /// use multiplane::lighting::Lamp;
    /// use multiplane::{Camera, Color, Scene, Viewport};
    ///
    /// let (mut scene, camera) = (Scene::new(), Camera::new(Viewport::new([640, 360])));
    /// scene.lighting_mut().ambient = Color::BLACK;
    /// scene.lighting_mut().lamps.push(Lamp::point([0.0, 0.0], 100.0));
    /// assert_eq!(scene.light_at([50.0, 0.0], &camera).max(), 0.25);
    /// ```
    pub fn light_at(&self, point: impl Vec2Like, camera: &Camera) -> DVec3 {
        let mut meter = LightMeter::new(self, point.into_glm(), camera);
        let lighting = self.lighting();
        let mut found = Vec::new();
        let near =
            self.lighting.lamps_near(&Rect::around(meter.point, DVec2::repeat(1.0)), &mut found);
        let lamps: DVec3 = near.map(|index| meter.light_of(&lighting.lamps[index])).sum();
        Vec3::from(lighting.ambient_light()).cast() + lamps + meter.sunlight()
    }

    /// Measures one lamp's share of [the light at a world point](Self::light_at).
    ///
    /// The lamp need not be in the scene. For example, a cone that casts shadows can stand for a
    /// guard's field of view.
    pub fn light_from(&self, lamp: &Lamp, point: impl Vec2Like, camera: &Camera) -> DVec3 {
        LightMeter::new(self, point.into_glm(), camera).light_of(lamp)
    }
}

impl<'a> LightMeter<'a> {
    fn new(scene: &'a Scene, point: DVec2, camera: &Camera) -> Self {
        let quantum = scene.lighting().quantum.filter(|side| (1e-9..1e9).contains(side));
        // Sample just up and left of the square's middle, as for a pixel's centre. That settles
        // which side the point is on when a wall's face runs through the middle.
        let middle = |side: f64| point.map(|at| ((at / side).floor() + 0.5 - 1.0 / 1024.0) * side);
        Self {
            scene,
            scene_view: scene.seen_by(camera),
            point: quantum.map_or(point, middle),
            walls: None,
            faces: Faces::default(),
        }
    }

    fn light_of(&mut self, lamp: &Lamp) -> DVec3 {
        let position = self.scene_view.in_world(lamp.position, lamp.parallax);
        let light = lamp.light_at(self.point - position, self.scene_view.time);
        if !lamp.casts_shadows || light == DVec3::zeros() {
            return light;
        }
        let wall_depth = self.scene.lighting().depth_in_walls();
        let rays = LampRays { lamp: position, size: lamp.flame(), point: self.point, wall_depth };
        let walls = self.walls.get_or_insert_with(|| self.scene.walls(&self.scene_view));
        walls.gather(&rays.sweep(), position, &mut self.faces);
        light * rays.visibility(&mut self.faces)
    }

    fn sunlight(&mut self) -> DVec3 {
        let Some(sun) = self.scene.lighting().sun.filter(|sun| sun.shines()) else {
            return DVec3::zeros();
        };
        let is_shadowed = sun.shadows().is_some_and(|shadows| {
            let walls = self.walls.get_or_insert_with(|| self.scene.walls(&self.scene_view));
            walls.gather(
                &shadows.sweep(Rect::new(self.point, self.point)),
                self.point,
                &mut self.faces,
            );
            shadows.falls_on_origin(&self.faces)
        });
        if is_shadowed {
            DVec3::zeros()
        } else {
            Vec3::from(intensity(sun.color, sun.strength)).cast()
        }
    }
}
