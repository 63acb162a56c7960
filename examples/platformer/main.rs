//! An LDtk level with an Aseprite hero. Left and right run, up jumps and Space strikes.
//!
//! Save any file in `assets/platformer` while it runs, and the change appears.

#[path = "../rooms/hero.rs"]
mod hero;
mod slimes;

use hero::Hero;
use multiplane::formats::ldtk::Level;
use multiplane::formats::sprites::SpriteSheet;
use multiplane::glm::{DVec2, vec2};
use multiplane::loading::Loader;
use multiplane::shapes::{ItemId, ShapesLayer};
use multiplane::text::Label;
use multiplane::*;
use slimes::Slime;

multiplane::android_main!(main);

fn main() -> Result<()> {
    let title = "platformer: arrows run and jump, Space strikes";
    Window::run(title, [1280, 720], Game::new, Game::frame)
}

struct Game {
    loader: Loader<'static>,
    level: Level,
    knight: SpriteSheet,
    blob: SpriteSheet,
    camera: Camera,
    /// The level's own layer of entities, behind its grass. The game's characters go in it.
    things: LayerId<CharactersLayer>,
    hud: LayerId<ShapesLayer>,
    status: ItemId<Label>,
    slimes: Vec<Slime>,
    hero: Hero,
    sprite: CharacterId,
    coins: usize,
}

impl Game {
    fn new(window: &mut Window) -> Result<Self> {
        let mut loader = assets::folder!("assets/platformer").loader().with_watching(true);
        let mut level = loader.open_ldtk("platformer.ldtk", "Meadow")?;
        let knight = loader.open_sprites("hero.aseprite")?;
        let blob = loader.open_sprites("slime.aseprite")?;

        let things = level.find::<CharactersLayer>("Things").expect("a layer of entities");
        let slimes = level.data.entities().filter(|entity| entity.class() == "Slime");
        let slimes =
            slimes.map(|slime| Slime::new(slime, &blob, &mut level.scene[things])).collect();
        let start = level.entity("Start").expect("a start").position();
        let hero = Hero { feet: start, velocity: DVec2::zeros() };
        let sprite = level.scene[things].add(Character::new(knight.frames()[0].tile().clone()));

        let hud =
            level.scene.add(ShapesLayer::new().with_hud(ViewAnchor::TOP_LEFT).with_scale(0.5));
        let line = Label::new("").with_outline(Color::BLACK).with_wrap(620.0);
        let status = level.scene[hud].add(line.with_position([8.0, 6.0]));

        let mut camera = Camera::new(window.viewport());
        camera.set_resolution([320, 180]);
        camera.set_smoothing([0.1, 0.25]);
        camera.set_position(start - vec2(0.0, 40.0));
        Ok(Self {
            loader,
            level,
            knight,
            blob,
            camera,
            things,
            hud,
            status,
            slimes,
            hero,
            sprite,
            coins: 0,
        })
    }

    fn frame(&mut self, window: &mut Window, input: &Input) -> Result<()> {
        if input.was_pressed(Key::Escape) {
            window.close();
        }
        self.reload();
        self.level.scene.advance(input.dt());
        let now = self.level.scene.time();
        let blade = self.move_hero(input, now);
        let things = &mut self.level.scene[self.things];
        self.slimes.retain_mut(|slime| slime.update(things, &self.blob, blade, now, input.dt()));
        self.collect();

        self.camera.set_bounds(self.level.bounds());
        self.camera.follow(self.hero.feet - vec2(0.0, 40.0), input.dt());
        window.draw(&self.level.scene, &self.camera)?;
        Ok(())
    }

    fn reload(&mut self) {
        let reloads = [
            self.loader.reload(&mut self.level),
            self.loader.reload(&mut self.knight),
            self.loader.reload(&mut self.blob),
        ];
        for error in reloads.into_iter().filter_map(Result::err) {
            eprintln!("{error}");
        }
    }

    /// Returns where the sword cuts, if it does.
    fn move_hero(&mut self, input: &Input, now: f64) -> Option<Rect> {
        let ground = self.level.data.layer("Ground");
        let bounds = self.level.data.bounds();
        let is_solid = |point: DVec2| {
            point.y >= bounds.max.y
                || !(0.0..bounds.max.x).contains(&point.x)
                || ground.is_some_and(|ground| ground.value_at(point) != 0)
        };
        self.hero.step(input, is_solid);
        let character = &mut self.level.scene[self.things][self.sprite];
        animate(character, &self.knight, &self.hero, input.was_pressed(Key::Space), now);
        character.set_position(self.hero.feet + vec2(0.0, 1.0));
        if self.hero.velocity.x != 0.0 {
            // A scale mirrors it about its anchor.
            character.set_scale([self.hero.velocity.x.signum(), 1.0]);
        }
        blade(character, &self.knight, now)
    }

    /// Takes the coins that the hero touches, and shows the score.
    fn collect(&mut self) {
        let Level { scene, data, .. } = &mut self.level;
        let chest = self.hero.feet - vec2(0.0, 10.0);
        let mut touched = data.entities().filter(|thing| thing.bounds().grown(4.0).contains(chest));
        let taken = touched.clone().filter(|thing| thing.class() == "Coin");
        self.coins += taken.filter_map(|coin| scene[self.things].remove(coin.character()?)).count();
        let cheer =
            if touched.any(|thing| thing.class() == "Flag") { "   You made it!" } else { "" };
        let score = format_args!("coins: {}   slimes: {}{cheer}", self.coins, self.slimes.len());
        scene[self.hud][self.status].set_text(score);
    }
}

/// Plays the tag that suits what the hero does. A stroke, once begun, plays to its end.
fn animate(character: &mut Character, sheet: &SpriteSheet, hero: &Hero, strikes: bool, now: f64) {
    let is_striking = character.clip() == sheet.clip("attack") && !character.has_finished(now);
    let tag = match (hero.velocity.x, hero.velocity.y) {
        _ if strikes || is_striking => "attack",
        (_, ..0.0) => "jump",
        (_, 40.0..) => "fall",
        (0.0, _) => "idle",
        _ => "run",
    };
    if let Some(clip) = sheet.clip(tag) {
        character.play(clip, now);
    }
}

/// Where the sword cuts, in the frames that have a slice for it.
fn blade(character: &Character, sheet: &SpriteSheet, now: f64) -> Option<Rect> {
    let tile = character.tile(now);
    let Rect { min, max } = sheet.slice("hit", tile)?.bounds();
    let anchor = sheet.frame_of(tile)?.anchor().unwrap_or(character.anchor());
    let pivot = anchor.component_mul(&tile.size().cast());
    let [min, max] =
        [min, max].map(|it| character.position() + (it - pivot).component_mul(&character.scale()));
    Some(Rect::from_corners(min, max))
}
