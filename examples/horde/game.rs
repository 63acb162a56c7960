//! One run, from the first step to the witch's death: the stack of layers and the order of a frame.

use multiplane::depth::Role;
use multiplane::glm::{self, Vec2};
use multiplane::{Result, Scene};

use crate::art::Art;
use crate::effects::Effects;
use crate::gems::Gems;
use crate::hero::Hero;
use crate::horde::Horde;
use crate::hud::Hud;
use crate::moor;
use crate::wand::Wand;

const SECONDS_TO_RESTART: f32 = 3.0;

pub struct Game {
    pub scene: Scene,
    pub hero: Hero,
    horde: Horde,
    wand: Wand,
    gems: Gems,
    effects: Effects,
    hud: Hud,
    /// Zero until an arrow is pressed. The horde marches on the spot until then.
    seconds_played: f32,
    seconds_dead: f32,
}

impl Game {
    pub fn new(art: &Art) -> Result<Self> {
        // Layers are drawn in the order that they are added. Linked ones join the hero's, by their feet.
        let mut scene = Scene::new();
        scene.add(moor::ground(art));
        let props = scene.add(moor::props(art)?);
        let horde = Horde::new(&mut scene, art)?;
        let hero = Hero::new(&mut scene, art)?;
        scene.link(props, hero.layer, Role::Upright);
        scene.link(horde.layer, hero.layer, Role::Upright);
        Ok(Self {
            gems: Gems::new(&mut scene, art)?,
            wand: Wand::new(&mut scene, art)?,
            effects: Effects::new(&mut scene, art)?,
            hud: Hud::new(&mut scene),
            scene,
            hero,
            horde,
            seconds_played: 0.0,
            seconds_dead: 0.0,
        })
    }

    pub fn is_over(&self) -> bool {
        self.seconds_dead > SECONDS_TO_RESTART
    }

    /// The camera shows the size of the horde, and closes in once the fight starts.
    pub fn zoom(&self) -> f64 {
        0.5 + 0.5 * glm::smoothstep(0.0, 1.2, f64::from(self.seconds_played))
    }

    pub fn step(&mut self, arrows: Vec2, dt: f32) {
        self.scene.advance(dt.into());
        if self.seconds_played == 0.0 && arrows == Vec2::zeros() {
            self.hud.announce(&mut self.scene, "Press an arrow key");
        } else if self.hero.health > 0.0 {
            self.hud.announce(&mut self.scene, "");
            self.seconds_played += dt;
            self.run_horde(dt);
            self.run_hero(arrows, dt);
        } else {
            let verdict = format_args!("Overrun after {:.0} seconds", self.seconds_played);
            self.hud.announce(&mut self.scene, verdict);
            self.seconds_dead += dt;
            self.hero.pain = 0.0;
            self.run_horde(dt);
        }

        self.horde.show(&mut self.scene, self.hero.position);
        self.hero.show(&mut self.scene);
        self.wand.show(&mut self.scene);
        self.effects.show(&mut self.scene, dt);
        self.hud.show(&mut self.scene, &self.hero, &self.horde);
    }

    fn run_hero(&mut self, arrows: Vec2, dt: f32) {
        let Self { scene, hero, horde, wand, gems, effects, .. } = self;
        hero.walk(arrows, dt);
        wand.fire(hero, horde, dt);
        for _ in 0..gems.collect(scene, hero.position, dt) {
            if hero.take_gem() {
                wand.nova(hero.position);
                effects.level_up(hero.position);
            }
        }
        hero.suffer(horde.bites_at(hero.position), dt);
    }

    fn run_horde(&mut self, dt: f32) {
        let Self { scene, hero, horde, wand, gems, effects, .. } = self;
        // The horde's speed doubles in the first minute, and goes on rising.
        horde.chase(hero.position, 1.0 + self.seconds_played / 60.0, dt);
        wand.fly(horde, effects, dt);
        horde.replace_fallen(hero.position, dt, |kind, position| {
            effects.death(position, kind.blood);
            if kind.drops_gem {
                gems.drop_at(scene, position);
            }
        });
    }
}
