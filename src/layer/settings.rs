use nalgebra_glm::DVec2;

use super::{Blend, Filter, Repeat, ViewAnchor};
use crate::base::{Color, Identity};

/// What all layers have in common. [`Layer`](super::Layer) documents each field.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(crate) identity: Identity,
    pub(crate) name: String,
    pub(crate) order: i32,
    pub(crate) visible: bool,
    pub(crate) opacity: f64,
    pub(crate) tint: Color,
    pub(crate) blend: Blend,
    pub(crate) filter: Filter,
    pub(crate) offset: DVec2,
    pub(crate) scale: DVec2,
    pub(crate) parallax: DVec2,
    pub(crate) repeat: Repeat,
    pub(crate) anchor: ViewAnchor,
    pub(crate) zooms: bool,
    pub(crate) rotates: bool,
    pub(crate) velocity: DVec2,
    /// Where self-scrolling stood when the velocity was last set, and at what time.
    drift: (DVec2, f64),
    /// The time of the scene that the layer is in.
    pub(crate) clock: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            identity: Identity::default(),
            name: String::new(),
            order: 0,
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            filter: Filter::Nearest,
            offset: DVec2::zeros(),
            scale: DVec2::repeat(1.0),
            parallax: DVec2::repeat(1.0),
            repeat: Repeat::NONE,
            anchor: ViewAnchor::NONE,
            zooms: true,
            rotates: true,
            velocity: DVec2::zeros(),
            drift: (DVec2::zeros(), 0.0),
            clock: 0.0,
        }
    }
}

impl Settings {
    /// How far the layer has scrolled by itself. A product, not a sum of steps, so errors do not add up.
    pub(crate) fn drift_at(&self, time: f64) -> DVec2 {
        self.drift.0 + self.velocity * (time - self.drift.1)
    }

    pub(crate) fn change_velocity(&mut self, velocity: DVec2) {
        if velocity != self.velocity {
            self.join_clock(self.clock);
            self.velocity = velocity;
        }
    }

    /// Goes on from where it is, on a clock that now reads `time`.
    pub(crate) fn join_clock(&mut self, time: f64) {
        let so_far = self.drift_at(self.clock).map(|drift| if drift.is_finite() { drift } else { 0.0 });
        (self.drift, self.clock) = ((so_far, time), time);
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.visible && self.opacity > 0.0 && self.tint.a > 0
    }

    /// Whether an opaque texel of this layer hides all that is behind it.
    pub(crate) fn paints_over(&self) -> bool {
        self.blend == Blend::Normal && self.opacity >= 1.0 && self.tint.a == 255
    }

    pub(crate) fn blurs(&self) -> bool {
        self.filter == Filter::Linear
    }
}
