//! Clips a layer's view to the clip rectangles of its groups.

use nalgebra_glm::{DMat2, DVec2};

use super::LayerView;
use crate::base::Rect;
use crate::base::math::{self, Affine};

impl LayerView {
    /// Clips the view to the rectangle `part`, which is in the layer pixels of `space`.
    pub(crate) fn clip_to(&mut self, part: &Rect, space: &Self) {
        self.clip = self
            .clip
            .intersection(&Rect::bounding(part.corners().map(|at| space.to_layer(at, self))));
        if space.turn != self.turn {
            let in_pixels = Affine::scaling(space.scale)
                .moved(-(space.center - space.bias()).component_mul(&space.scale));
            let Rect { min, max } = self.crossed_clip().intersection(&part.through(&in_pixels));
            self.crossed_clip = [min, max].map(math::to_f32);
        }
    }

    fn crossed_clip(&self) -> Rect {
        let [min, max] = self.crossed_clip.map(math::to_f64);
        Rect { min, max }
    }

    pub(super) fn is_in_clip(&self, screen: DVec2) -> bool {
        // A layer either turns with the camera or is upright.
        let camera = &self.scene.camera;
        let crossed = if self.turn == camera.turn { DMat2::identity() } else { camera.turn };
        self.clip.contains(self.from_screen(screen) - self.bias())
            && self
                .crossed_clip()
                .contains(crossed.transpose() * (screen - camera.picture.rect().center()))
    }
}
