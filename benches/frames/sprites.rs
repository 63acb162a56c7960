//! The workloads of moving characters and labels.

use std::fs;

use multiplane::depth::Role;
use multiplane::glm::DVec2;
use multiplane::shapes::ShapesLayer;
use multiplane::swarm::Particle;
use multiplane::text::{Font, Label};
use multiplane::{
    Character, CharacterId, CharactersLayer, Clip, Color, GridLayer, Image, LayerId, Scene,
    ShadowSource, Shadows, Sort, Tile,
};

use crate::Result;
use crate::data::{CROWD_BOUNDS, TOWN_BOUNDS};
use crate::workloads::{Step, glide};

pub type Velocity = [f32; 2];

pub fn read(file: &str) -> Result<(Vec<Particle>, Vec<Velocity>)> {
    let sprite = |&[x, y, vx, vy, tile]: &[[u8; 4]; 5]| {
        let [position, velocity] = [[x, y], [vx, vy]].map(|pair| pair.map(f32::from_le_bytes));
        (Particle { position, tile: u32::from_le_bytes(tile) }, velocity)
    };
    Ok(fs::read(file)?.as_chunks().0.as_chunks().0.iter().map(sprite).collect())
}

#[inline]
fn character(sprite: &Particle, tiles: &[Tile]) -> Character {
    Character::new(tiles[sprite.tile as usize].clone())
        .with_anchor([0.0, 0.0])
        .with_position(sprite.position.map(f64::from))
}

/// Takes one step, having turned back on each axis where that would leave the bounds.
#[inline]
fn bounce(character: &mut Character, velocity: &mut Velocity, bounds: [u32; 2]) {
    let is_within = |to: DVec2| {
        let to_edge = DVec2::from(bounds.map(f64::from)) - to;
        // No sign bit is set.
        (to.x.to_bits() | to.y.to_bits() | to_edge.x.to_bits() | to_edge.y.to_bits()) >> 63 == 0
    };
    let to = character.position() + DVec2::from(velocity.map(f64::from));
    if is_within(to) {
        character.set_position(to);
    } else {
        turn_back(character, velocity, bounds);
    }
}

#[cold]
fn turn_back(character: &mut Character, velocity: &mut Velocity, bounds: [u32; 2]) {
    for (axis, speed) in velocity.iter_mut().enumerate() {
        let to = character.position()[axis] + f64::from(*speed);
        if !(0.0..=bounds[axis].into()).contains(&to) {
            *speed = -*speed;
        }
    }
    character.move_by(velocity.map(f64::from));
}

/// The same in single precision.
#[inline]
pub fn bounce_point(position: &mut [f32; 2], velocity: &mut Velocity) {
    for axis in 0..2 {
        let next = position[axis] + velocity[axis];
        let is_out = (next < 0.0) | (next > CROWD_BOUNDS[axis] as f32);
        velocity[axis] = if is_out { -velocity[axis] } else { velocity[axis] };
        position[axis] += velocity[axis];
    }
}

pub fn crowd_corner(frame: usize) -> DVec2 {
    DVec2::repeat(-0.125 - (frame % 16) as f64)
}

/// Tints every character, scales every other one and turns every fourth.
fn style(layer: &mut CharactersLayer) {
    for (number, character) in layer.iter_mut().enumerate() {
        character.set_tint(Color::rgb(255, number as u8, 128));
        if number % 2 == 0 {
            character.set_scale(0.75);
        }
        if number % 4 == 0 {
            character.set_rotation((number % 628) as f64 / 100.0);
        }
    }
}

/// One for each four tiles.
pub fn clips_of(tiles: &[Tile]) -> multiplane::Result<Vec<Clip>> {
    tiles.chunks(4).map(|four| Clip::looping(four.iter().map(|tile| (tile.clone(), 0.1)))).collect()
}

/// In seconds.
pub fn phases() -> Result<Vec<f64>> {
    let seconds = |bytes: &[u8; 2]| f64::from(u16::from_le_bytes(*bytes)) / 1000.0;
    Ok(fs::read("phases.bin")?.as_chunks().0.iter().map(seconds).collect())
}

/// Each plays the four tiles that its own is among, from a phase of its own.
fn animate(layer: &mut CharactersLayer, tiles: &[Tile]) -> Result<()> {
    let clips = clips_of(tiles)?;
    for (character, phase) in layer.iter_mut().zip(phases()?) {
        let clip = &clips[character.tile(0.0).index() as usize / 4];
        character.set_clip(clip, -phase);
    }
    Ok(())
}

pub fn crowd(scene: &mut Scene, tiles: &[Tile], name: &str) -> Result<Step> {
    let (mut layer, (sprites, mut velocities)) = (CharactersLayer::new(), read("crowd.bin")?);
    layer.replace_all(sprites.iter().map(|sprite| character(sprite, tiles)));
    match name {
        "crowd-sorted" => layer.set_sort(Sort::Feet),
        "crowd-styled" | "crowd-spinning" => style(&mut layer),
        "crowd-animated" => animate(&mut layer, tiles)?,
        "crowd-one-tinted" => layer.iter_mut().take(1).for_each(|it| it.set_opacity(0.5)),
        "crowd-anchored" => layer.iter_mut().for_each(|it| it.set_anchor([0.5, 0.9])),
        "crowd-palettes" => {
            layer.set_palettes(Image::from_fn([16, 4], |x, y| {
                Color::rgb(16 * x as u8, 60 * y as u8, 0)
            })?)?;
            (0..4).cycle().zip(layer.iter_mut()).for_each(|(row, one)| one.set_palette(row));
        }
        "crowd-shadows" => {
            layer.set_shadows(Shadows::new(ShadowSource::distant([1.0, 0.6], 150.0)))
        }
        _ => {}
    }
    let layer = scene.add(layer);
    if name == "crowd-linked" {
        link_scenery(scene, layer, tiles)?;
    }
    if name == "crowd-pulsing" {
        return Ok(Box::new(move |scene, frame| {
            let people = scene[layer].iter_mut().zip(&mut velocities);
            for (beat, (character, velocity)) in (frame..).zip(people) {
                bounce(character, velocity, CROWD_BOUNDS);
                character.set_scale(0.5 + (beat % 64) as f64 / 64.0);
            }
            crowd_corner(frame)
        }));
    }
    let shift = DVec2::new(if name == "crowd-half-seen" { 640.0 } else { 0.0 }, 0.0);
    if name == "crowd-spinning" {
        return Ok(Box::new(move |scene, frame| {
            let people = scene[layer].iter_mut().zip(&mut velocities);
            for (turn, (character, velocity)) in (frame % 2000..).zip(people) {
                bounce(character, velocity, CROWD_BOUNDS);
                character.set_rotation((turn % 628) as f64 * 0.01);
            }
            crowd_corner(frame)
        }));
    }
    Ok(Box::new(move |scene, frame| {
        for (character, velocity) in scene[layer].iter_mut().zip(&mut velocities) {
            bounce(character, velocity, CROWD_BOUNDS);
        }
        scene.set_time(frame as f64 * 0.016);
        crowd_corner(frame) + shift
    }))
}

/// Ground under all of a crowd, and a tree in every seventh cell.
fn link_scenery(scene: &mut Scene, people: LayerId<CharactersLayer>, tiles: &[Tile]) -> Result<()> {
    let (mut ground, mut trees) = (GridLayer::new([16, 16])?, GridLayer::new([16, 16])?);
    ground.fill([-2, -2], [84, 48], &tiles[0])?;
    for cell in (0..80 * 45).step_by(7) {
        trees.set([cell % 80, cell / 80], &tiles[200]);
    }
    for (grid, role) in [(ground, Role::Floor), (trees, Role::Upright)] {
        let grid = scene.add(grid);
        scene.link(grid, people, role);
    }
    Ok(())
}

/// `crowd`, for a game that keeps its entities elsewhere.
pub fn replaced_crowd(scene: &mut Scene, tiles: Vec<Tile>) -> Result<Step> {
    let (layer, (mut sprites, mut velocities)) =
        (scene.add(CharactersLayer::new()), read("crowd.bin")?);
    Ok(Box::new(move |scene, frame| {
        scene[layer].replace_all(sprites.iter_mut().zip(&mut velocities).map(
            |(sprite, velocity)| {
                bounce_point(&mut sprite.position, velocity);
                character(sprite, &tiles)
            },
        ));
        crowd_corner(frame)
    }))
}

pub fn town(scene: &mut Scene, tiles: &[Tile]) -> Result<Step> {
    let layer = scene.add(CharactersLayer::new().with_sort(Sort::Feet));
    let (sprites, mut velocities) = read("town.bin")?;
    let ids: Vec<_> =
        sprites.iter().map(|sprite| scene[layer].add(character(sprite, tiles))).collect();
    Ok(Box::new(move |scene, frame| {
        let (people, first) = (&mut scene[layer], frame % 100 * 1000);
        for (id, velocity) in ids[first..][..1000].iter().zip(&mut velocities[first..]) {
            bounce(&mut people[*id], velocity, TOWN_BOUNDS);
        }
        glide(frame)
    }))
}

/// `town`, with everyone moving.
pub fn world(scene: &mut Scene, tiles: &[Tile]) -> Result<Step> {
    let layer = scene.add(CharactersLayer::new().with_sort(Sort::Feet));
    let (sprites, mut velocities) = read("town.bin")?;
    scene[layer].replace_all(sprites.iter().map(|sprite| character(sprite, tiles)));
    Ok(Box::new(move |scene, frame| {
        for (character, velocity) in scene[layer].iter_mut().zip(&mut velocities) {
            bounce(character, velocity, TOWN_BOUNDS);
        }
        glide(frame)
    }))
}

/// A game whose entities come, go and change clips, and each hold the handle of a character.
pub fn ecs(scene: &mut Scene, tiles: &[Tile]) -> Result<Step> {
    const COUNT: usize = 20_000;
    struct Entity {
        id: CharacterId,
        velocity: Velocity,
        tile: u32,
    }
    let layer = scene.add(CharactersLayer::new().with_sort(Sort::Feet));
    let (pool, velocities) = read("crowd.bin")?;
    let clips = clips_of(tiles)?;
    let spawn = move |people: &mut CharactersLayer, clips: &[Clip], number: usize, now: f64| {
        let Particle { position, tile } = pool[number];
        let character = Character::from_clip(&clips[tile as usize / 4], now);
        let id =
            people.add(character.with_anchor([0.0, 0.0]).with_position(position.map(f64::from)));
        Entity { id, velocity: velocities[number], tile }
    };
    let mut entities =
        Vec::from_iter((0..COUNT).map(|number| spawn(&mut scene[layer], &clips, number, 0.0)));
    Ok(Box::new(move |scene, frame| {
        let now = frame as f64 * 0.016;
        scene.set_time(now);
        let people = &mut scene[layer];
        for k in frame * 100..(frame + 1) * 100 {
            people.remove(entities.swap_remove(k * 7919 % COUNT).id);
            entities.push(spawn(people, &clips, (COUNT + k) % 100_000, now));
        }
        for k in frame * 200..(frame + 1) * 200 {
            let entity = &mut entities[k * 4999 % COUNT];
            entity.tile = 128 + (entity.tile + 4) % 128;
            people[entity.id].set_clip(&clips[entity.tile as usize / 4], now);
        }
        for entity in &mut entities {
            bounce(&mut people[entity.id], &mut entity.velocity, CROWD_BOUNDS);
        }
        crowd_corner(frame)
    }))
}

pub fn labels(scene: &mut Scene) -> Result<Step> {
    let (font, mut layer) = (Font::open("font.ttf")?, ShapesLayer::new());
    let label = |number| Label::new(format_args!("{number} Unit")).with_font(&font).with_size(14.0);
    let ids: Vec<_> = (0..2000).map(|number| layer.add(label(number))).collect();
    let ((mut sprites, mut velocities), layer) = (read("crowd.bin")?, scene.add(layer));
    Ok(Box::new(move |scene, frame| {
        let (t, layer) = (frame % 2000, &mut scene[layer]);
        for (i, &id) in ids.iter().enumerate().skip(t % 20 * 100).take(100) {
            layer[id].set_text(format_args!("{} Unit", (i + 37 * (t + 1)) % 10_000));
        }
        for (label, (sprite, velocity)) in
            layer.iter_mut::<Label>().zip(sprites.iter_mut().zip(&mut velocities))
        {
            bounce_point(&mut sprite.position, velocity);
            label.set_position(sprite.position.map(|at| f64::from(at as u16)));
        }
        crowd_corner(frame)
    }))
}
