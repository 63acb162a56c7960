//! The hero is a puppet: a body, with limbs in its sockets and a sword in the hand's.
//!
//! The scarf and the sword's trail are strips. Where the tree hides the hero, a copy in one colour shows through a mask.

use multiplane::effects::{Group, Mask, Shader};
use multiplane::glm::{DVec2, vec2};
use multiplane::meshes::{Mesh, MeshId, MeshLayer, Part, PartBlend, StripPoint};
use multiplane::*;

use crate::art::{Art, order};
use crate::chain::Chain;
use crate::glade::GROUND;

const CELL: f64 = 144.0;
const LEG_LENGTH: f64 = 62.0;
const SPEED: f64 = 300.0;
/// In seconds: how long a swing takes, and how far the trail goes back.
const SWING: f64 = 0.75;
const TRAIL: f64 = 0.16;
const SILHOUETTE: &str = "vec4 shade(Fragment f) { return vec4(0.6, 0.9, 1.0, 1.0) * f.color.a; }";

pub struct Controls {
    /// From -1 to 1.
    pub walk: f64,
    pub jumps: bool,
    pub swings: bool,
}

pub struct Hero {
    feet: DVec2,
    velocity: DVec2,
    /// 1 to the right, and -1 to the left.
    facing: f64,
    /// The phase of the legs.
    stride: f64,
    /// The seconds since the last swing began.
    swing: f64,
    scarf: Chain,
    pieces: Pieces,
    /// The hero, and the silhouette.
    figures: [Figure; 2],
    trails: LayerId<MeshLayer>,
    trail: MeshId,
}

/// Each is anchored at its pivot.
struct Pieces {
    body: Character,
    leg: Character,
    arm: Character,
    sword: Character,
}

/// The layers that show the hero once.
struct Figure {
    cloth: LayerId<MeshLayer>,
    scarf: MeshId,
    limbs: LayerId<CharactersLayer>,
}

impl Hero {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let sheet = Tileset::sheet(art.hero.clone(), [CELL as u32; 2])?;
        let piece = |index, x, y| {
            sheet.tile(index).map(|tile| Character::new(tile).with_anchor(vec2(x, y) / CELL))
        };
        let pieces = Pieces {
            body: piece(0, 70.0, 112.0)?,
            leg: piece(1, 72.0, 40.0)?,
            arm: piece(2, 72.0, 40.0)?,
            sword: piece(3, 25.0, 72.0)?,
        };
        let figures = [(order::HERO, None), (order::SILHOUETTE, Some(Shader::new(SILHOUETTE)))]
            .map(|(order, shader)| {
                let cloth =
                    scene.add(MeshLayer::new().with_order(order).with_shader(shader.clone()));
                let limbs = scene.add(CharactersLayer::new().with_order(order).with_shader(shader));
                Figure {
                    scarf: scene[cloth].add(Mesh::new([Part::new(art.scarf.clone())])),
                    cloth,
                    limbs,
                }
            });
        let behind_tree = Mask::inside(order::TREE..=order::TREE);
        scene.groups_mut().push(
            Group::new(order::SILHOUETTE..=order::SILHOUETTE)
                .with_mask(behind_tree)
                .with_opacity(0.5),
        );

        let trails = scene.add(MeshLayer::new().with_order(order::HERO));
        let feet = vec2(930.0, GROUND);
        Ok(Self {
            feet,
            velocity: DVec2::zeros(),
            facing: 1.0,
            stride: 0.0,
            swing: SWING,
            scarf: Chain::new(feet - vec2(10.0, 116.0), vec2(-10.0, 0.0), 14, 6.0),
            trail: scene[trails]
                .add(Mesh::new([Part::new(art.trail.clone()).with_blend(PartBlend::Add)])),
            pieces,
            figures,
            trails,
        })
    }

    pub fn hip(&self) -> DVec2 {
        self.feet - vec2(0.0, LEG_LENGTH * self.leg_angle().cos() + 2.0)
    }

    pub fn step(&mut self, scene: &mut Scene, controls: &Controls, dt: f64) {
        let now = scene.time();
        self.walk(controls, dt);
        self.swing =
            if controls.swings && self.swing > 0.6 * SWING { 0.0 } else { self.swing + dt };

        let body = self.body(now);
        let wind = -1100.0 * self.facing;
        let flutter =
            |index: usize| vec2(wind, 260.0 + 1700.0 * (7.0 * now - 0.75 * index as f64).sin());
        self.scarf.step(body.socket([-10.0, -54.0], now).point(), flutter, dt);
        let [arm, sword] = self.arm_and_sword(&body, self.swing, now);
        let [far_leg, near_leg] = [-1.0, 1.0].map(|side| {
            let mut leg = self.pieces.leg.clone().with_rotation(-side * self.leg_angle());
            leg.place_in(body.socket([4.0 * side, 0.0], now));
            leg
        });
        let puppet = [far_leg.with_tint(Color::rgb(176, 176, 200)), near_leg, body, sword, arm];
        for figure in &self.figures {
            scene[figure.limbs].replace_all(puppet.clone());
            let path = self.scarf.points.iter().rev().map(|&point| StripPoint::new(point, 27.0));
            scene[figure.cloth][figure.scarf].parts_mut()[0].set_strip(path);
        }
        self.show_trail(&mut scene[self.trails][self.trail], now);
    }

    fn walk(&mut self, controls: &Controls, dt: f64) {
        if controls.walk != 0.0 {
            self.facing = controls.walk.signum();
        }
        if controls.jumps && self.feet.y >= GROUND {
            self.velocity.y = -900.0;
        }
        self.velocity.x += (SPEED * controls.walk - self.velocity.x) * (1.0 - (-10.0 * dt).exp());
        self.velocity.y = (self.velocity.y + 2200.0 * dt).min(1500.0);
        self.feet += self.velocity * dt;
        self.feet = vec2(self.feet.x.clamp(-240.0, 1940.0), self.feet.y.min(GROUND));
        self.stride += self.velocity.x.abs() * dt / 26.0;
    }

    /// How far each leg is from straight down.
    fn leg_angle(&self) -> f64 {
        let pace = self.velocity.x.abs() / SPEED;
        if self.feet.y < GROUND {
            0.6
        } else {
            0.22 * (1.0 - pace) + 0.6 * pace * self.stride.sin()
        }
    }

    fn body(&self, now: f64) -> Character {
        let breath = 1.0 + 0.012 * (2.0 * now).sin();
        let body =
            self.pieces.body.clone().with_position(self.hip()).with_scale([self.facing, breath]);
        body.with_skew([0.12 * self.velocity.x / SPEED, 0.0])
    }

    /// As they are so many seconds into a swing.
    fn arm_and_sword(&self, body: &Character, swing: f64, now: f64) -> [Character; 2] {
        let ease = |from: f64, to: f64| glm::smoothstep(from, to, swing / SWING);
        let raised = ease(0.0, 0.22) - 1.3 * ease(0.22, 0.45) + 0.3 * ease(0.6, 1.0);
        let mut arm = self.pieces.arm.clone().with_rotation(-0.6 - 2.3 * raised);
        arm.place_in(body.socket([2.0, -42.0], now));
        let mut sword =
            self.pieces.sword.clone().with_rotation(0.26 + 0.7 * (ease(0.0, 0.3) - ease(0.6, 1.0)));
        sword.place_in(arm.socket([0.0, 42.0], now));
        [arm, sword]
    }

    /// The trail follows the middle of the blade through the last moments of the cut. It is worked out for a hero who faces
    /// right, and the mesh mirrors it.
    fn show_trail(&self, trail: &mut Mesh, now: f64) {
        const POINTS: u32 = 24;
        let path = (0..=POINTS).map(|index| {
            let then = (self.swing - TRAIL * f64::from(POINTS - index) / f64::from(POINTS))
                .clamp(0.22 * SWING, 0.45 * SWING);
            let [_, sword] = self.arm_and_sword(&self.pieces.body, then, now);
            StripPoint::new(sword.socket([66.0, -6.0], now).point(), 92.0)
        });
        trail.parts_mut()[0].set_strip(path);
        trail.set_position(self.hip());
        trail.set_scale([self.facing, 1.0]);
        trail.set_opacity(1.0 - glm::smoothstep(0.42 * SWING, 0.45 * SWING + TRAIL, self.swing));
    }
}
