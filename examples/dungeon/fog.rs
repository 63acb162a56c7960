//! Hides what the hero has never seen.

use multiplane::glm::DVec2;
use multiplane::{Color, GridLayer, Layer, LayerId, Result, Scene};

use crate::level::{self, Level};

const UNSEEN: Color = Color::rgb(7, 6, 16);
/// In pixels.
const SIGHT: f64 = 170.0;
/// How far into a wall the hero sees, in pixels.
const INTO_WALLS: f64 = 26.0;

pub struct Fog {
    overlay: LayerId<GridLayer>,
    /// For each cell, the seconds since it was first seen.
    seen_for: Vec<Option<f64>>,
}

impl Fog {
    pub fn new(scene: &mut Scene) -> Result<Self> {
        let mut overlay = GridLayer::new([16, 16])?.with_lit(false);
        overlay.set_paints_empty_cells(true);
        overlay.set_smooth_colors(true);
        overlay.reset_colors(UNSEEN);
        Ok(Self { overlay: scene.add(overlay), seen_for: level::cells().map(|_| None).collect() })
    }

    pub fn update(&mut self, scene: &mut Scene, level: &Level, eye: DVec2, dt: f64) {
        for (cell, seen_for) in level::cells().zip(&mut self.seen_for) {
            let to = level::middle_of(cell) - eye;
            let clear = to.norm() - if level.is_wall(cell) { INTO_WALLS } else { 0.0 };
            let is_open =
                |step| !level.is_wall(level::cell_at(eye + to.normalize() * f64::from(step)));
            match seen_for {
                Some(seconds) if *seconds < 0.5 => {
                    *seconds += dt;
                    let a = (255.0 - 510.0 * *seconds) as u8;
                    scene[self.overlay].set_color(cell, Color { a, ..UNSEEN });
                }
                None if to.norm() < SIGHT && (0..clear as u32).step_by(2).all(is_open) => {
                    *seen_for = Some(0.0);
                }
                _ => {}
            }
        }
    }
}
