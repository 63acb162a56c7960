//! Names over heads, health bars, damage numbers that pop, and a box that types out what is said, with
//! icons and moving letters.
//!
//! The arrow keys walk and Space goes on to the next line. It uses fonts that the system has, or those
//! that are named as arguments.

mod art;
mod speech;

use multiplane::depth::Role;
use multiplane::glm::{DVec2, vec2};
use multiplane::shapes::{ItemId, Shape, ShapesLayer};
use multiplane::text::Label;
use multiplane::{
    Camera, Character, CharacterId, CharactersLayer, Color, GridLayer, Key, Layer, Rect, Result,
    Tileset, Window, tiled,
};

use speech::Speech;

const ISLAND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/island");
const INK: Color = Color::rgb(34, 28, 52);
const SECONDS_TO_A_BLOW: f64 = 0.7;

struct Person {
    body: CharacterId,
    name: ItemId<Label>,
    health: f64,
}

fn main() -> Result<()> {
    let map = tiled::open(format!("{ISLAND}/island.tmx"))?;
    let props = map.find::<GridLayer>("Props").expect("a layer of props");
    let (spawn, bounds) = (map.object("spawn").expect("a point").position(), map.bounds());
    let mut scene = map.scene;
    let actors = scene.add(CharactersLayer::new().with_order(scene[props].order()));
    scene.link(props, actors, Role::Upright);
    // One layer is made afresh on every frame, and the other is kept.
    let [bars, words] = [(); 2].map(|()| scene.add(ShapesLayer::new()));

    let [hero, friend] =
        ["hero", "friend"].map(|name| Tileset::open(format!("{ISLAND}/{name}.png"), [16, 24]));
    let (hero, friend) = (hero?, friend?);
    let cast =
        [("You", hero.tile_at([0, 2])?, 20.0), ("Ferrywoman", friend.tile_at([0, 1])?, 72.0)];
    let mut people = cast.map(|(name, tile, across)| Person {
        body: scene[actors].add(Character::new(tile).with_position(spawn + vec2(across, 8.0))),
        name: scene[words].add(Label::new(name).with_anchor([0.5, 1.0]).with_outline(INK)),
        health: 1.0,
    });
    let mut speech = Speech::new(&mut scene)?;
    let mut numbers: Vec<ItemId<Label>> = Vec::new();

    let mut window = Window::open("dialogue: arrows walk, Space goes on", [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    camera.set_resolution([426, 240]);
    camera.set_bounds(bounds);
    let mut blows = 0;

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        let dt = input.dt();
        scene.advance(dt);
        scene[actors][people[0].body].move_by(input.arrows() * 80.0 * dt);
        let heads = people.each_ref().map(|it| scene[actors][it.body].position() - vec2(0.0, 26.0));

        if scene.time() > f64::from(blows) * SECONDS_TO_A_BLOW {
            let (victim, damage) = (blows as usize % 2, 3 + blows * 7 % 19);
            people[victim].health =
                (people[victim].health - f64::from(damage) / 100.0).rem_euclid(1.0);
            numbers.push(
                scene[words]
                    .add(damage_number(damage).with_position(heads[victim] - vec2(0.0, 16.0))),
            );
            blows += 1;
        }
        numbers.retain(|&id| {
            let number = &mut scene[words][id];
            number.move_by([0.0, -22.0 * dt]);
            number.set_opacity(number.opacity() - 1.5 * dt);
            // It starts half as large again, and settles while it is still solid.
            number.set_scale(1.0 + 2.0 * (number.opacity() - 1.75).max(0.0));
            number.opacity() > 0.0 || scene[words].remove(id).is_none()
        });

        scene[bars].clear();
        for (person, head) in people.iter().zip(heads) {
            scene[words][person.name].set_position(head - vec2(0.0, 5.0));
            add_bar(&mut scene[bars], head, person.health);
        }
        speech.update(&mut scene, dt, input.was_pressed(Key::Space));

        camera.follow(heads[0] + vec2(30.0, 30.0), dt);
        window.draw(&scene, &camera)?;
    }
    Ok(())
}

/// An opacity over 1 keeps it solid for a while.
fn damage_number(damage: u32) -> Label {
    let color = if damage > 14 { Color::rgb(255, 120, 90) } else { Color::rgb(255, 226, 110) };
    let label = Label::new(format_args!("-{damage}")).with_anchor([0.5, 1.0]);
    label.with_color(color).with_outline(INK).with_opacity(2.0)
}

fn add_bar(layer: &mut ShapesLayer, at: DVec2, health: f64) {
    let color = if health > 0.4 { Color::rgb(120, 225, 95) } else { Color::rgb(240, 85, 70) };
    let frame = Shape::rounded_rect(Rect::new([-12.0, -4.0], [12.0, 1.0]), 2.5).with_fill(INK);
    let bar = Shape::rounded_rect(Rect::new([-11.0, -3.0], [22.0 * health - 11.0, 0.0]), 1.5)
        .with_fill(color);
    layer.add(frame.with_position(at));
    layer.add(bar.with_position(at));
}
