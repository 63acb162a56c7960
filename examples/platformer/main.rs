//! An LDtk level with an Aseprite hero. Left and right run, up jumps and Space strikes.
//!
//! Save any file in `assets/platformer` while it runs, and the change appears.

#[path = "../rooms/hero.rs"]
mod hero;
mod slimes;

use hero::Hero;
use multiplane::formats::sprites::SpriteSheet;
use multiplane::glm::{DVec2, vec2};
use multiplane::loading::Loader;
use multiplane::shapes::ShapesLayer;
use multiplane::text::Label;
use multiplane::*;
use slimes::Slime;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/platformer");

fn main() -> Result<()> {
    let mut loader = Loader::new().with_watching(true);
    let mut level = loader.open_ldtk(format!("{ASSETS}/platformer.ldtk"), "Meadow")?;
    let mut knight = loader.open_sprites(format!("{ASSETS}/hero.aseprite"))?;
    let mut blob = loader.open_sprites(format!("{ASSETS}/slime.aseprite"))?;

    // The game's characters go in the level's own layer of entities, behind its grass.
    let things = level.find::<CharactersLayer>("Things").expect("a layer of entities");
    let slimes = level.data.entities().filter(|entity| entity.class() == "Slime");
    let mut slimes: Vec<_> =
        slimes.map(|it| Slime::new(it, &blob, &mut level.scene[things])).collect();
    let mut hero =
        Hero { feet: level.entity("Start").expect("a start").position(), velocity: DVec2::zeros() };
    let sprite = level.scene[things].add(Character::new(knight.frames()[0].tile().clone()));

    let hud = level.scene.add(ShapesLayer::new().with_hud(ViewAnchor::TOP_LEFT).with_scale(0.5));
    let line = Label::new("").with_outline(Color::BLACK).with_wrap(620.0);
    let status = level.scene[hud].add(line.with_position([8.0, 6.0]));

    let mut window = Window::open("platformer: arrows run and jump, Space strikes", [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    camera.set_resolution([320, 180]);
    camera.set_smoothing([0.1, 0.25]);
    camera.set_position(hero.feet - vec2(0.0, 40.0));
    let (mut coins, mut facing) = (0, 1.0);
    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        let reloads =
            [loader.reload(&mut level), loader.reload(&mut knight), loader.reload(&mut blob)];
        for error in reloads.into_iter().filter_map(Result::err) {
            eprintln!("{error}");
        }
        level.scene.advance(input.dt());
        let (now, layer) = (level.scene.time(), &mut level.scene[things]);

        let (ground, bounds) = (level.data.layer("Ground"), level.data.bounds());
        let is_solid = |point: DVec2| {
            point.y >= bounds.max.y
                || !(0.0..bounds.max.x).contains(&point.x)
                || ground.is_some_and(|it| it.value_at(point) != 0)
        };
        hero.step(&input, is_solid);
        if hero.velocity.x != 0.0 {
            facing = hero.velocity.x.signum();
        }
        let character = &mut layer[sprite];
        animate(character, &knight, &hero, input.was_pressed(Key::Space), now);
        character.set_position(hero.feet + vec2(0.0, 1.0));
        // A scale mirrors it about its anchor.
        character.set_scale([facing, 1.0]);
        let blade = blade(character, &knight, now);

        slimes.retain_mut(|slime| slime.update(layer, &blob, blade, now, input.dt()));
        let chest = hero.feet - vec2(0.0, 10.0);
        let mut touched = level.data.entities().filter(|it| it.bounds().grown(4.0).contains(chest));
        let taken = touched.clone().filter(|it| it.class() == "Coin");
        coins += taken.filter_map(|coin| layer.remove(coin.character()?)).count();
        let cheer = if touched.any(|it| it.class() == "Flag") { "   You made it!" } else { "" };
        level.scene[hud][status]
            .set_text(format_args!("coins: {coins}   slimes: {}{cheer}", slimes.len()));

        camera.set_viewport(window.viewport());
        camera.set_bounds(bounds);
        camera.follow(hero.feet - vec2(0.0, 40.0), input.dt());
        window.draw(&level.scene, &camera)?;
    }
    Ok(())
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
