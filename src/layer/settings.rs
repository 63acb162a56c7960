use nalgebra_glm::DVec2;

use super::{Repeat, ViewAnchor};
use crate::base::{Color, Identity, Rect};
use crate::effect::Shader;
use crate::gpu::{Blend, Blending, Filter, Material, Output, Sampler};

/// The settings that all layers share. [`Layer`](super::Layer) documents those that a game can set.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub identity: Identity,
    pub name: String,
    pub order: i32,
    /// Sorts layers of equal order, ahead of the order in which they were added. Only the layers of
    /// rooms have less than the maximum, so that the image does not depend on which room was loaded
    /// first.
    pub tie_break: [i32; 4],
    pub visible: bool,
    pub opacity: f64,
    pub tint: Color,
    pub blend: Blend,
    pub filter: Filter,
    pub shader: Option<Shader>,
    /// `None` until the game sets it.
    pub lit: Option<bool>,
    pub lit_at_feet: Option<bool>,
    pub emission: f64,
    pub offset: DVec2,
    pub scale: DVec2,
    pub parallax: DVec2,
    /// An offset to the scene's parallax origin. With `clip`, it keeps a room's backdrop within its
    /// room.
    pub parallax_origin: DVec2,
    /// The rectangle, in world pixels, that clips this layer and the layers linked with it.
    pub clip: Option<Rect>,
    pub repeat: Repeat,
    pub anchor: ViewAnchor,
    pub zooms: bool,
    pub rotates: bool,
    pub velocity: DVec2,
    /// How far the layer had scrolled by itself when the velocity was last set, and the time of
    /// that.
    drift: (DVec2, f64),
    /// The time of the scene that the layer is in.
    pub clock: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            identity: Identity::default(),
            name: String::new(),
            order: 0,
            tie_break: [i32::MAX; 4],
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            filter: Filter::Nearest,
            shader: None,
            lit: None,
            lit_at_feet: None,
            emission: 1.0,
            offset: DVec2::zeros(),
            scale: DVec2::repeat(1.0),
            parallax: DVec2::repeat(1.0),
            parallax_origin: DVec2::zeros(),
            clip: None,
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
    /// How far the layer has scrolled by itself at a time. This is one product rather than a sum of
    /// steps, so rounding errors do not accumulate.
    pub fn drift_at(&self, time: f64) -> DVec2 {
        self.drift.0 + self.velocity * (time - self.drift.1)
    }

    pub fn change_velocity(&mut self, velocity: DVec2) {
        if velocity != self.velocity {
            self.join_clock(self.clock);
            self.velocity = velocity;
        }
    }

    /// Moves the layer to a clock that reads `time`, and keeps the distance that it has scrolled.
    pub fn join_clock(&mut self, time: f64) {
        let so_far =
            self.drift_at(self.clock).map(|drift| if drift.is_finite() { drift } else { 0.0 });
        self.drift = (so_far, time);
        self.clock = time;
    }

    /// Takes another layer's velocity, and how far that layer has scrolled. Both must be in one
    /// scene.
    #[cfg(feature = "loading")]
    pub fn scroll_with(&mut self, other: &Self) {
        self.velocity = other.velocity;
        self.drift = other.drift;
    }

    pub fn is_in_room(&self) -> bool {
        self.tie_break != [i32::MAX; 4]
    }

    pub fn is_lit(&self) -> bool {
        let is_hud = self.anchor.0.iter().all(Option::is_some);
        self.lit.unwrap_or(!is_hud && !self.blend.modulates())
    }

    pub fn is_shown(&self) -> bool {
        self.visible && self.opacity > 0.0 && self.tint.a > 0
    }

    /// The material that the layer's draw calls start from.
    pub fn material(&self, blending: Blending) -> Material {
        Material {
            sampler: Sampler { filter: self.filter, ..Sampler::default() },
            blending,
            output: Output::Color,
            has_shader: self.shader.is_some(),
            is_lit: false,
            tint: self.tint.premultiplied(self.opacity),
            // A factor of 255 already takes the faintest texel to full brightness.
            emission: self.emission.clamp(0.0, 255.0) as f32,
        }
    }
}
