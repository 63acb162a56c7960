//! The workloads of moving sprites, as swarms.

use std::fs;

use multiplane::swarm::{Aging, Columns, LaunchedParticle, Particle, SwarmLayer};
use multiplane::{Color, Image, Layer, Repeat, Scene, Sort, Tile, Tileset};

use crate::Result;
use crate::sprites::{Velocity, bounce_point, clips_of, crowd_corner, phases, read};
use crate::workloads::{Step, glide};

fn layer_of(sprites: &[Particle], tiles: Vec<Tile>) -> SwarmLayer<Columns> {
    let mut layer = SwarmLayer::columnar(tiles).with_anchor([0.0, 0.0]);
    layer.columns_mut().positions.extend(sprites.iter().map(|sprite| sprite.position));
    layer.columns_mut().tiles.extend(sprites.iter().map(|sprite| sprite.tile));
    layer
}

/// Has each play the four tiles that its own is among.
fn play_clips(layer: &mut SwarmLayer<Columns>) -> Result<()> {
    layer.set_clips(clips_of(layer.tiles())?)?;
    layer.set_tiles([]);
    layer.columns_mut().tiles.iter_mut().for_each(|tile| *tile /= 4);
    Ok(())
}

/// Tints every particle, scales every other one and turns every fourth.
fn style(columns: &mut Columns) {
    for number in 0..columns.positions.len() {
        columns.colors.push(Color::rgb(255, number as u8, 128));
        columns.scales.push([if number % 2 == 0 { 0.75 } else { 1.0 }; 2]);
        columns.rotations.push(if number % 4 == 0 { (number % 628) as f32 / 100.0 } else { 0.0 });
    }
}

#[inline]
fn bounce_all(columns: &mut Columns, velocities: &mut [Velocity]) {
    for (position, velocity) in columns.positions.iter_mut().zip(velocities) {
        bounce_point(position, velocity);
    }
}

/// `name` is that of the same crowd as characters.
pub fn crowd(scene: &mut Scene, tiles: Vec<Tile>, name: &str) -> Result<Step> {
    let (sprites, mut velocities) =
        read(if name == "million" { "million.bin" } else { "crowd.bin" })?;
    let mut layer = layer_of(&sprites, if name == "million" { dots()? } else { tiles });
    match name {
        "crowd-sorted" => layer.set_sort(Sort::Feet),
        "crowd-styled" | "crowd-spinning" => style(layer.columns_mut()),
        "crowd-animated" => {
            play_clips(&mut layer)?;
            layer.columns_mut().starts = phases()?.iter().map(|&phase| -phase as f32).collect();
        }
        _ => {}
    }
    let (layer, spins) = (scene.add(layer), name == "crowd-spinning");
    Ok(Box::new(move |scene, frame| {
        let columns = scene[layer].columns_mut();
        bounce_all(columns, &mut velocities);
        if spins {
            for (turn, rotation) in (frame as u32 % 2000..).zip(&mut columns.rotations) {
                *rotation = (turn % 628) as f32 * 0.01;
            }
        }
        scene.set_time(frame as f64 * 0.016);
        crowd_corner(frame)
    }))
}

/// A game whose entities are the rows of the swarm's columns, and come, go and change clips.
pub fn ecs(scene: &mut Scene, tiles: Vec<Tile>) -> Result<Step> {
    const COUNT: usize = 20_000;
    let (pool, pool_velocities) = read("crowd.bin")?;
    let mut layer = layer_of(&pool[..COUNT], tiles).with_sort(Sort::Feet);
    play_clips(&mut layer)?;
    layer.columns_mut().starts.resize(COUNT, 0.0);
    let (layer, mut velocities) = (scene.add(layer), pool_velocities[..COUNT].to_vec());
    Ok(Box::new(move |scene, frame| {
        let now = frame as f64 * 0.016;
        scene.set_time(now);
        let columns = scene[layer].columns_mut();
        for k in frame * 100..(frame + 1) * 100 {
            columns.swap_remove(k * 7919 % COUNT);
            velocities.swap_remove(k * 7919 % COUNT);
            let born = (COUNT + k) % pool.len();
            columns.positions.push(pool[born].position);
            columns.tiles.push(pool[born].tile / 4);
            columns.starts.push(now as f32);
            velocities.push(pool_velocities[born]);
        }
        for k in frame * 200..(frame + 1) * 200 {
            let index = k * 4999 % COUNT;
            columns.tiles[index] = 32 + (columns.tiles[index] + 1) % 32;
            columns.starts[index] = now as f32;
        }
        bounce_all(columns, &mut velocities);
        crowd_corner(frame)
    }))
}

/// A million drops that fall for ever, wherever the camera goes.
pub fn rain(scene: &mut Scene) -> Result<Step> {
    let (sprites, velocities) = read("million.bin")?;
    let drop = |(sprite, [across, down]): (&Particle, Velocity)| LaunchedParticle {
        position: [sprite.position[0] * 1.2, sprite.position[1] * 1.2],
        velocity: [10.0 * across, 300.0 + 20.0 * down],
        birth: -(across + 2.0) / 4.0,
        tile: sprite.tile,
        ..LaunchedParticle::default()
    };
    let mut layer = SwarmLayer::launched(dots()?)
        .with_aging(Aging { tint: Color::TRANSPARENT, repeats: true, ..Aging::default() })
        .with_repeat(Repeat::BOTH.every([1498.0, 826.0]));
    layer.launch(0.0, sprites.iter().zip(velocities).map(drop));
    scene.add(layer);
    Ok(Box::new(|scene, frame| {
        scene.set_time(frame as f64 * 0.016);
        glide(frame)
    }))
}

fn dots() -> Result<Vec<Tile>> {
    let sheet = Tileset::sheet(Image::from_rgba([64, 64], fs::read("dots.rgba")?)?, [4, 4])?;
    Ok((0..256).map(|index| sheet.tile(index)).collect::<Result<_, _>>()?)
}
