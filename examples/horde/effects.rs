//! Sparks, puffs and damage numbers. A particle is written once, and the GPU flies and fades it.

use std::f32::consts::TAU;

use multiplane::glm::{Vec2, vec2};
use multiplane::shapes::{ItemId, ShapesLayer};
use multiplane::swarm::{Aging, LaunchedParticle, SwarmLayer};
use multiplane::text::Label;
use multiplane::{Color, LayerId, Result, Scene};

use crate::art::{Art, INK};
use crate::horde::heading;

const CYAN: Color = Color::rgb(151, 240, 242);
const GOLD: Color = Color::rgb(253, 220, 100);
/// The count of damage numbers on show at which only critical hits get another.
const MAX_PLAIN_NUMBERS: usize = 24;

pub struct Effects {
    // `Aging` belongs to a layer, so sparks that shrink and puffs that swell have one each.
    sparks: LayerId<SwarmLayer<LaunchedParticle>>,
    puffs: LayerId<SwarmLayer<LaunchedParticle>>,
    numbers: LayerId<ShapesLayer>,
    new_sparks: Vec<LaunchedParticle>,
    new_puffs: Vec<LaunchedParticle>,
    new_numbers: Vec<Label>,
    rising: Vec<ItemId<Label>>,
}

impl Effects {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let swelling = Aging { tint: Color::rgba(255, 255, 255, 0), scale: 2.2, repeats: false };
        let shrinking = Aging { scale: 0.3, ..Aging::default() };
        Ok(Self {
            puffs: scene.add(SwarmLayer::launched([art.magic.tile(2)?]).with_aging(swelling)),
            sparks: scene.add(SwarmLayer::launched([art.magic.tile(1)?]).with_aging(shrinking)),
            numbers: scene.add(ShapesLayer::new()),
            new_sparks: Vec::new(),
            new_puffs: Vec::new(),
            new_numbers: Vec::new(),
            rising: Vec::new(),
        })
    }

    /// Sparks that go on in a bolt's direction, and the damage that it did.
    pub fn hit(&mut self, feet: Vec2, angle: f32, damage: i32, is_critical: bool) {
        for _ in 0..2 {
            self.spark(feet, heading(angle + fastrand::f32() - 0.5) * 90.0, CYAN);
        }
        if is_critical || self.rising.len() + self.new_numbers.len() < MAX_PLAIN_NUMBERS {
            let color = if is_critical { GOLD } else { Color::WHITE };
            let label = Label::new(damage).with_color(color).with_outline(INK);
            // An opacity over 1 keeps a number solid for a while.
            let label = label.with_anchor([0.5, 1.0]).with_opacity(2.5);
            self.new_numbers.push(label.with_position((feet - vec2(0.0, 10.0)).cast()));
        }
    }

    pub fn death(&mut self, feet: Vec2, color: Color) {
        for _ in 0..4 {
            self.spark(feet, heading(fastrand::f32() * TAU) * 45.0, color);
        }
        self.new_puffs.push(LaunchedParticle {
            position: [feet.x, feet.y - 6.0],
            velocity: [0.0, -14.0],
            life: 0.35,
            color: Color { a: 170, ..color },
            scale: 0.6,
            ..Default::default()
        });
    }

    pub fn level_up(&mut self, feet: Vec2) {
        for _ in 0..200 {
            self.spark(feet, heading(fastrand::f32() * TAU) * 160.0, GOLD);
        }
    }

    /// Hands this frame's effects to the scene, and raises and fades the numbers.
    pub fn show(&mut self, scene: &mut Scene, dt: f32) {
        let now = scene.time();
        scene[self.sparks].launch(now, self.new_sparks.drain(..));
        scene[self.puffs].launch(now, self.new_puffs.drain(..));

        let numbers = &mut scene[self.numbers];
        self.rising.extend(self.new_numbers.drain(..).map(|label| numbers.add(label)));
        self.rising.retain(|&id| {
            let number = &mut numbers[id];
            let opacity = number.opacity() - 4.0 * f64::from(dt);
            number.move_by([0.0, -26.0 * f64::from(dt)]);
            number.set_opacity(opacity);
            if opacity <= 0.0 {
                numbers.remove(id);
            }
            opacity > 0.0
        });
    }

    /// A spark that is tossed up from chest height, at about `velocity`, and falls.
    fn spark(&mut self, feet: Vec2, velocity: Vec2, color: Color) {
        self.new_sparks.push(LaunchedParticle {
            position: [feet.x, feet.y - 7.0],
            velocity: (velocity * (0.4 + fastrand::f32()) - vec2(0.0, 45.0)).into(),
            acceleration: [0.0, 260.0],
            life: 0.25 + 0.25 * fastrand::f32(),
            color,
            ..Default::default()
        });
    }
}
