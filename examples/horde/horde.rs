//! The enemies: entities of a `hecs` world, the systems that run them, and the swarm that shows them.

use std::f32::consts::{PI, TAU};

use hecs::{Entity, World};
use multiplane::glm::{Vec2, vec2};
use multiplane::swarm::{Columns, SwarmLayer};
use multiplane::{Color, LayerId, Result, Scene, Sort};

use crate::art::{self, Art};
use crate::kinds::{self, Kind};
use crate::neighbors::{Body, Neighbors};

const COUNT: u32 = 20_000;
/// The radius of the clearing that the hero starts in. All lengths are in pixels.
const CLEARING: f32 = 130.0;
/// The distance from the hero at which enemies are born. The corners of the widest view are at 734.
const HORIZON: f32 = 760.0;
/// The distance within which enemies push each other apart.
const SPACING: f32 = 10.0;
/// The seconds for which an enemy flashes after a hit, and cannot take another.
const FLASH: f32 = 0.14;
const EMBER: Color = Color::rgb(255, 150, 110);

struct Position(Vec2);

struct Health {
    points: i32,
    /// The seconds that are left of its flash.
    flash: f32,
}

/// The start of its walk cycle on the scene's clock, which keeps the horde out of step.
struct WalkStart(f32);

pub struct Horde {
    pub layer: LayerId<SwarmLayer<Columns>>,
    pub neighbors: Neighbors,
    pub kills: u32,
    world: World,
}

impl Horde {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        // Each row of the sheet is two clips: a walk, and the same walk in white.
        let firsts = (0..art.enemies.tile_count()).step_by(4);
        let clips = firsts.map(|first| art::clip(&art.enemies, first));
        let swarm = SwarmLayer::columnar([]).with_clips(clips.collect::<Result<Vec<_>>>()?)?;
        let swarm = swarm.with_anchor([0.5, 1.0]).with_sort(Sort::Feet);

        // A sunflower's spiral covers the moor evenly, with nobody on top of another.
        let mut world = World::new();
        for number in 0..COUNT {
            let share = number as f32 / COUNT as f32;
            let radius = (CLEARING.powi(2) * (1.0 - share) + HORIZON.powi(2) * share).sqrt();
            let angle = number as f32 * PI * (3.0 - 5f32.sqrt());
            spawn(&mut world, heading(angle) * radius + heading(fastrand::f32() * TAU) * 2.5);
        }
        Ok(Self { layer: scene.add(swarm), neighbors: Neighbors::default(), kills: 0, world })
    }

    pub fn count(&self) -> u32 {
        self.world.len()
    }

    /// Walks every enemy towards the hero, at `haste` times its kind's speed.
    pub fn chase(&mut self, hero: Vec2, haste: f32, dt: f32) {
        let bodies = self.world.query_mut::<(Entity, &Position)>().into_iter();
        let bodies = bodies.map(|(entity, position)| Body { entity, position: position.0 });
        self.neighbors.rebuild(hero, bodies);

        for (Position(position), kind) in self.world.query_mut::<(&mut Position, &&Kind)>() {
            let distance = (hero - *position).norm().max(1.0);
            let forward = (hero - *position) / distance;
            if distance > HORIZON + 60.0 {
                // A straggler comes back on the side that the hero is running to.
                *position = hero + forward * HORIZON;
                continue;
            }

            // Pushing alone would let the back ranks crush the front, so an enemy also waits for those ahead.
            let mut push = Vec2::zeros();
            let mut blocked = 0.0;
            self.neighbors.within(*position, SPACING, |_, offset| {
                let gap = offset.norm().max(0.01);
                let overlap = offset * (1.0 / gap - 1.0 / SPACING);
                push -= overlap;
                blocked += overlap.dot(&forward).max(0.0);
            });
            let speed = kind.speed * haste * (1.0 - 3.0 * blocked).max(0.0);
            *position += (forward * speed + push * 50.0) * dt;
        }
    }

    /// The health that the hero loses in a second, standing at a position.
    pub fn bites_at(&self, position: Vec2) -> f32 {
        let mut total = 0.0;
        self.neighbors.within(position, 8.0, |enemy, _| {
            total += self.world.get::<&&Kind>(enemy).map_or(0.0, |kind| kind.bite);
        });
        total
    }

    /// Hits up to `most` enemies around a point, and returns how many. Those that still flash are spared.
    pub fn strike(&mut self, point: Vec2, damage: i32, most: u32) -> u32 {
        let mut healths = self.world.view_mut::<&mut Health>();
        let mut hits = 0;
        self.neighbors.within(point, 6.0, |enemy, _| {
            if let Some(health) = healths.get_mut(enemy)
                && health.flash == 0.0
                && hits < most
            {
                *health = Health { points: health.points - damage, flash: FLASH };
                hits += 1;
            }
        });
        hits
    }

    /// Runs the flashes down. An enemy with no health falls as its flash ends, and another is born out of view.
    pub fn replace_fallen(&mut self, hero: Vec2, dt: f32, mut on_fall: impl FnMut(&Kind, Vec2)) {
        let mut fallen = Vec::new();
        for (entity, health, position, kind) in
            self.world.query_mut::<(Entity, &mut Health, &Position, &&Kind)>()
        {
            health.flash = (health.flash - dt).max(0.0);
            if health.points <= 0 && health.flash == 0.0 {
                on_fall(kind, position.0);
                fallen.push(entity);
            }
        }
        for entity in fallen {
            self.world.despawn(entity).expect("the query has just found this entity");
            spawn(&mut self.world, hero + heading(fastrand::f32() * TAU) * HORIZON);
            self.kills += 1;
        }
    }

    /// Refills the swarm's columns from one query, and leaves sorting, culling and animation to the renderer.
    ///
    /// Each column changes somewhere in nearly every frame of a fight, so keeping any would spare no upload.
    pub fn show(&mut self, scene: &mut Scene, hero: Vec2) {
        let columns = scene[self.layer].columns_mut();
        columns.clear();
        for (Position(position), kind, health, WalkStart(start)) in
            self.world.query_mut::<(&Position, &&Kind, &Health, &WalkStart)>()
        {
            // The `flashes` column would whiten the outline and the painted shadow too, so a hit has a clip of its own.
            let is_flashing = health.flash > 0.0;
            let is_cooling = is_flashing && health.flash < FLASH / 2.0;
            columns.positions.push((*position).into());
            columns.tiles.push(kind.row * 2 + u32::from(is_flashing));
            columns.starts.push(*start);
            columns.colors.push(if is_cooling { EMBER } else { Color::WHITE });
            columns.scales.push([if position.x > hero.x { -1.0 } else { 1.0 }, 1.0]);
        }
    }
}

fn spawn(world: &mut World, position: Vec2) {
    let kind = kinds::native_to(position);
    let health = Health { points: kind.health, flash: 0.0 };
    world.spawn((Position(position), kind, health, WalkStart(-fastrand::f32())));
}

/// The unit vector at an angle, clockwise from the right.
pub fn heading(angle: f32) -> Vec2 {
    vec2(angle.cos(), angle.sin())
}
