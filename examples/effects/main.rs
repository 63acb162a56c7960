//! A lake that mirrors its shore, team colours from one clip, a dissolve, outlines and a CRT.
//!
//! Left and right walk, the pointer outlines whoever it is over, and C switches the tube on and off.

#[path = "../valley/mod.rs"]
mod valley;

use multiplane::effects::{Bloom, Effect, Group, Shader};
use multiplane::{Character, CharactersLayer, Color, Image, Key, Layer, Result, Tileset, Window};

const SHORE: f64 = 136.0;
const FEET: f64 = 133.0;
const GOLD: Color = Color::rgb(255, 226, 110);

fn main() -> Result<()> {
    let mut scene = valley::landscape()?;
    scene.add(valley::row("tree", 1.0, &[[-95.0, 131.0], [170.0, 130.0], [140.0, 129.0]])?);
    scene.add(valley::row("rock", 1.0, &[[-60.0, 136.0], [195.0, 136.0], [118.0, 135.0]])?);
    let water = Shader::new(include_str!("water.glsl")).with("shore", SHORE);
    scene.groups_mut().push(Group::new(..).with_effect(Effect::Shader(water)));

    let dissolve = Shader::new(include_str!("dissolve.glsl"))
        .with("grain", &grain()?)
        .with("ember", Color::rgb(255, 170, 60));
    let mut people = CharactersLayer::new().with_shader(dissolve);
    people.set_palettes(valley::image("teams")?)?;
    let walks = valley::walks()?;
    let standing = Tileset::sheet(valley::image("hero")?, [16, 24])?.tile(0)?;
    let team = [1, 2, 3, 4, 5].map(|palette: u8| {
        let place = [f64::from(palette) * 22.0 - 14.0, FEET];
        let member = Character::from_clip(&walks[0], f64::from(palette) / 10.0);
        people.add(member.with_position(place).with_palette(palette))
    });
    let hero = people.add(Character::new(standing.clone()).with_position([-28.0, FEET]));
    let people = scene.add(people);

    let mut window = Window::open("effects: arrows walk, C is a CRT", [1280, 720])?;
    let mut camera = valley::camera(window.viewport());
    camera.set_dead_zone([0.3, 0.0]);
    camera.set_position([20.0, 116.0]);
    let tube = [
        Effect::Bloom(Bloom::new(6.0).with_threshold(0.85).with_strength(0.3)),
        Effect::Shader(Shader::new(include_str!("crt.glsl")).with("rows", 180)),
    ];

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        scene.advance(input.dt());
        let (now, view) = (scene.time(), scene.view(people, &camera));
        let people = &mut scene[people];
        let pointed_at = input.pointer().and_then(|pointer| people.pick(&view, pointer));
        for (turn, id) in (0..).zip(team) {
            // One after another, each burns away and comes back.
            let seconds = (now - 3.0 * f64::from(turn)).rem_euclid(15.0);
            people[id].set_shader_value((1.0 - (seconds / 1.5 - 1.0).abs()).max(0.0));
            people[id].set_outline((pointed_at == Some(id)).then_some(Color::WHITE));
        }

        let (hero, run) = (&mut people[hero], input.axis(Key::Left, Key::Right));
        hero.set_outline(GOLD);
        hero.move_by([run * 90.0 * input.dt(), 0.0]);
        if run == 0.0 {
            hero.set_tile(standing.clone());
        } else {
            hero.play(&walks[usize::from(run > 0.0)], now);
        }

        if input.was_pressed(Key::C) {
            let effects = camera.effects_mut();
            if effects.is_empty() { effects.extend(tube.clone()) } else { effects.clear() }
        }
        camera.follow([hero.position().x, 116.0], input.dt());
        window.draw(&scene, &camera)?;
    }
    Ok(())
}

/// Noise, which a shader's linear filter turns into blotches.
fn grain() -> Result<Image> {
    Image::from_fn([16, 16], |x, y| {
        let level = (x * 73 + y * 151 + 1).pow(2).wrapping_mul(0x9e37_79b9).to_be_bytes()[0];
        Color::rgb(level, level, level)
    })
}
