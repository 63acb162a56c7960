//! Rooms that stream in as the hero walks, each with its own backdrop. Left and right run, up jumps.
//!
//! Open `assets/rooms/rooms.world` in Tiled while it runs, and save a change.

mod hero;
#[path = "../valley/mod.rs"]
mod valley;

use hero::Hero;
use multiplane::glm::{DVec2, vec2};
use multiplane::loading::{Changes, Loader, World};
use multiplane::shapes::ShapesLayer;
use multiplane::text::Label;
use multiplane::tiled::Map;
use multiplane::*;

const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/rooms/rooms.world");

fn main() -> Result<()> {
    let mut loader = Loader::new().with_watching(true);
    // The hero's layer has order 0, so it is between these two in every room.
    let mut world = loader.open_world(WORLD)?.with_orders([("Ground", -10), ("Front", 10)]);
    let mut scene = Scene::new();

    let first = world.places()[0].clone();
    let room = world.insert(&mut scene, &first, loader.open(first.path())?);
    let start = room.position() + room.object("start").expect("a point to start at").position();
    let mut hero = Hero { feet: start, velocity: DVec2::zeros() };
    let (walks, sheet) = (valley::walks()?, Tileset::sheet(valley::image("hero")?, [16, 24])?);
    let actors = scene.add(CharactersLayer::new());
    let sprite = scene[actors].add(Character::new(sheet.tile(0)?));

    let hud = ShapesLayer::new().with_hud(ViewAnchor::TOP_LEFT).with_order(100);
    let hud = scene.add(hud.with_scale(0.5));
    let line = Label::new("").with_outline(Color::BLACK).with_wrap(620.0);
    let status = scene[hud].add(line.clone().with_position([8.0, 6.0]));
    let trouble =
        scene[hud].add(line.with_position([8.0, 22.0]).with_color(Color::rgb(255, 150, 140)));

    let mut window = Window::open("rooms: arrows run and jump", [1280, 720])?;
    let mut camera = valley::camera(window.viewport());
    camera.set_smoothing(0.1);
    camera.set_position(hero.feet);
    let mut coins = 0;
    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        if loader.reload_world(&mut world, &mut scene) != Changes::default() {
            scene[hud][trouble].set_text(world.error().map(Error::to_string).unwrap_or_default());
        }
        let view = scene.view(actors, &camera).visible_rect();
        world.release(&mut scene, view.grown(160.0));
        for place in world.request(view.grown(80.0)) {
            match loader.open(place.path()) {
                Ok(map) => _ = world.insert(&mut scene, &place, map),
                Err(error) => scene[hud][trouble].set_text(error),
            }
        }

        hero.step(&input, |point| is_solid(&world, &scene, point));
        coins += collect_coins(&world, &mut scene, hero.feet - vec2(0.0, 10.0));
        scene.advance(input.dt());
        let now = scene.time();
        let character = &mut scene[actors][sprite];
        character.set_position(hero.feet + vec2(0.0, 1.0));
        if hero.velocity.x == 0.0 {
            character.set_tile(sheet.tile(0)?);
        } else {
            character.play(&walks[usize::from(hero.velocity.x > 0.0)], now);
        }

        if let Some(room) = world.room_at(hero.feet) {
            camera.ease_bounds(room.bounds(), 0.6);
            let name = room.place().path().file_stem().unwrap_or_default().display();
            let (loaded, all) = (world.rooms().len(), world.places().len());
            scene[hud][status].set_text(format_args!(
                "{name}   coins: {coins}   rooms loaded: {loaded} of {all}"
            ));
        }
        camera.follow(hero.feet - vec2(0.0, 56.0), input.dt());
        window.draw(&scene, &camera)?;
    }
    Ok(())
}

/// All that is outside the rooms is solid too.
fn is_solid(world: &World<Map>, scene: &Scene, point: DVec2) -> bool {
    let Some(room) = world.room_at(point) else { return true };
    let ground = room.find::<GridLayer>("Ground").map(|id| &scene[id]);
    ground.is_some_and(|ground| ground.get(ground.cell_at(point - ground.offset())).is_some())
}

/// Takes those near a point, and counts them. They are back when their room is next loaded.
fn collect_coins(world: &World<Map>, scene: &mut Scene, point: DVec2) -> usize {
    let Some(room) = world.room_at(point) else { return 0 };
    let Some(things) = room.find::<CharactersLayer>("Things") else { return 0 };
    let point = point - scene[things].offset();
    let near =
        room.objects().filter(|it| it.class() == "coin" && it.bounds().grown(4.0).contains(point));
    near.filter_map(|coin| scene[things].remove(coin.character()?)).count()
}
