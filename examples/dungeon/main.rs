//! A torch among pillars, walls with normal maps, fog of war, and a wall to break.
//!
//! The arrows walk. Space breaks the cracked wall, at the far right of the hall.

mod art;
mod fog;
mod level;

use multiplane::effects::{Bloom, Effect};
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::Lamp;
use multiplane::*;

use art::Art;
use fog::Fog;
use level::{FIRE, Level};

/// The corners of the ground that the hero stands on, from the feet. The torch is within them.
const FOOTPRINT: [[f64; 2]; 4] = [[-5.0, -7.0], [5.0, -7.0], [-5.0, -0.5], [5.0, -0.5]];

multiplane::android_main!(main);

fn main() -> Result<()> {
    Window::run("dungeon: arrows walk, Space breaks a wall", [1280, 720], Game::new, Game::frame)
}

struct Game {
    art: Art,
    scene: Scene,
    camera: Camera,
    level: Level,
    fog: Fog,
    hero: CharacterId,
    flame: CharacterId,
    /// Down, left, right and up.
    walks: Vec<Clip>,
    /// An index of `walks`.
    facing: usize,
    feet: DVec2,
    shake: f64,
}

impl Game {
    fn new(window: &mut Window) -> Result<Self> {
        let art = Art::load()?;
        let mut scene = Scene::new();
        let lighting = scene.lighting_mut();
        lighting.ambient = Color::rgb(34, 38, 72);
        lighting.wall_depth = 30.0;
        lighting.quantum = Some(1.0);
        let torch = Lamp::point([0.0; 2], 170.0).with_color(FIRE).with_height(44.0);
        lighting.lamps.push(torch.with_falloff(1.7).with_casts_shadows(true).with_size(2.5));

        let level = Level::new(&mut scene, &art)?;
        let fog = Fog::new(&mut scene)?;
        let hero = scene[level.actors].add(Character::new(art.hero.tile(0)?));
        let flame = Character::from_clip(&art::clip(&art.flames, 1)?, 0.0);
        let flame = scene[level.actors].add(flame.with_z(5.0).with_glow(1.0));
        let walks = (0..4).map(|row| art::clip(&art.hero, row)).collect::<Result<_>>()?;
        let feet = vec2(200.0, 128.0);

        let mut camera = Camera::new(window.viewport());
        camera.set_resolution([240, 240]);
        camera.set_scaling(Scaling::ExpandWhole);
        camera.set_bounds(Rect::new([0.0; 2], level::SIZE.map(|side| f64::from(side) * 16.0)));
        camera.set_smoothing(0.15);
        camera.set_position(feet);
        let bloom = Bloom::new(16.0).with_threshold(0.8).with_strength(0.6);
        camera.effects_mut().push(Effect::Bloom(bloom));
        Ok(Self { art, scene, camera, level, fog, hero, flame, walks, facing: 0, feet, shake: 0.0 })
    }

    fn frame(&mut self, window: &mut Window, input: &Input) -> Result<()> {
        if input.was_pressed(Key::Escape) {
            window.close();
        }
        let dt = input.dt();
        self.scene.advance(dt);
        let now = self.scene.time();
        self.feet = walk(self.feet, input.arrows() * 80.0 * dt, &self.level);
        if input.was_pressed(Key::Space)
            && self.level.strike(&mut self.scene, &self.art, self.feet)?
        {
            self.shake = 4.0;
        }
        self.show_hero(input.arrows(), now)?;
        self.fog.update(&mut self.scene, &self.level, self.feet - vec2(0.0, 4.0), dt);

        self.shake *= (-8.0 * dt).exp();
        self.camera.set_shake(vec2((now * 71.0).sin(), (now * 57.0).cos()) * self.shake);
        self.camera.follow(self.feet, dt);
        window.draw(&self.scene, &self.camera)?;
        Ok(())
    }

    fn show_hero(&mut self, direction: DVec2, now: f64) -> Result<()> {
        let actors = &mut self.scene[self.level.actors];
        let hero = &mut actors[self.hero];
        hero.set_position(self.feet);
        if direction == DVec2::zeros() {
            hero.set_tile(self.art.hero.tile_at([0, self.facing as u32])?);
        } else {
            self.facing = match direction.x {
                0.0 => 3 * usize::from(direction.y < 0.0),
                x => 1 + usize::from(x > 0.0),
            };
            hero.play(&self.walks[self.facing], now);
        }
        let hand = if self.facing == 1 { -7.0 } else { 7.0 };
        actors[self.flame].set_position(self.feet + vec2(hand, -4.0));
        let torch = &mut self.scene.lighting_mut().lamps[0];
        torch.position = self.feet + vec2(hand / 3.0, -4.0);
        torch.strength = 1.25 + 0.05 * (now * 11.0).sin() + 0.04 * (now * 17.3).sin();
        Ok(())
    }
}

/// Where a step ends. It slides along walls.
fn walk(mut feet: DVec2, step: DVec2, level: &Level) -> DVec2 {
    let parts = step.norm().ceil();
    for _ in 0..parts as u32 {
        for along in [vec2(step.x, 0.0), vec2(0.0, step.y)] {
            let next = feet + along / parts;
            if FOOTPRINT.iter().all(|corner| level.is_free(next + DVec2::from(*corner))) {
                feet = next;
            }
        }
    }
    feet
}
