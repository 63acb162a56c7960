//! Frames of characters and particles, all in view.

use multiplane::swarm::{LaunchedParticle, SwarmLayer};
use multiplane::{Character, CharactersLayer, Clip, Sort, Tile};

use crate::Result;
use crate::stage::{Scatter, Stage, tiles};
use crate::table::Row;
use crate::timing::Seconds;

const SIZES: [usize; 2] = [300, 20_000];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("characters: moving", "character", SIZES, |count| {
            time_characters(count, Sort::Insertion, |_, _, _| {})
        }),
        Row::new("characters: moving, sorted", "character", SIZES, |count| {
            time_characters(count, Sort::Feet, |_, _, _| {})
        }),
        Row::new("characters: moving and turning", "character", SIZES, |count| {
            time_characters(count, Sort::Insertion, |character, beat, _| {
                character.set_rotation(beat as f64 / 50.0)
            })
        }),
        Row::new("characters: moving, a new tile each", "character", SIZES, |count| {
            time_characters(count, Sort::Insertion, |character, beat, tiles| {
                character.set_tile(tiles[beat % tiles.len()].clone())
            })
        }),
        Row::new("swarm: moving, sorted, with clips", "particle", SIZES, time_columns),
        Row::new("swarm: a hundredth launched anew", "particle", SIZES, time_launches),
    ]
}

fn some_tiles() -> Result<Vec<Tile>> {
    let sheet = tiles()?;
    Ok((0..40).map(|index| sheet.tile(index)).collect::<Result<_, _>>()?)
}

/// The step of a frame, to and fro.
fn sway(frame: usize) -> f64 {
    if frame % 16 < 8 { 0.75 } else { -0.75 }
}

/// `change` is given each character, a number that grows from one to the next and from frame to frame, and the tiles.
fn time_characters(
    count: usize,
    sort: Sort,
    change: impl Fn(&mut Character, usize, &[Tile]),
) -> Result<Seconds> {
    let (mut stage, mut places, tiles) = (Stage::new(), Scatter::over_view(), some_tiles()?);
    let mut layer = CharactersLayer::new().with_sort(sort);
    for tile in tiles.iter().cycle().take(count) {
        layer.add(Character::new(tile.clone()).with_position(places.point()));
    }
    let layer = stage.scene.add(layer);
    stage.time_frames(|stage, frame| {
        let (step, mut beat) = (sway(frame), frame);
        for character in stage.scene[layer].iter_mut() {
            character.move_by([step, step]);
            beat += 1;
            change(character, beat, &tiles);
        }
    })
}

fn time_columns(count: usize) -> Result<Seconds> {
    let (mut stage, mut places) = (Stage::new(), Scatter::over_view());
    let mut layer = SwarmLayer::columnar([]).with_sort(Sort::Feet);
    layer.set_clips([Clip::looping(some_tiles()?.into_iter().map(|tile| (tile, 0.1)))?])?;
    let columns = layer.columns_mut();
    for number in 0..count {
        columns.positions.push(places.point().cast().into());
        columns.starts.push(number as f32 / -30.0);
        columns.scales.push([if number % 3 == 0 { -1.0 } else { 1.0 }, 1.0]);
    }
    let layer = stage.scene.add(layer);
    stage.time_frames(|stage, frame| {
        stage.scene.advance(0.016);
        let step = sway(frame) as f32;
        for position in &mut stage.scene[layer].columns_mut().positions {
            *position = [position[0] + step, position[1] + step];
        }
    })
}

/// Each lives for a hundred frames.
fn time_launches(count: usize) -> Result<Seconds> {
    let (mut stage, mut places) = (Stage::new(), Scatter::over_view());
    let layer = stage.scene.add(SwarmLayer::launched(some_tiles()?));
    stage.time_frames(|stage, _| {
        stage.scene.advance(0.01);
        let now = stage.scene.time();
        let spark = || LaunchedParticle {
            position: places.point().cast().into(),
            acceleration: [0.0, 90.0],
            ..LaunchedParticle::default()
        };
        stage.scene[layer].launch(now, std::iter::repeat_with(spark).take(count / 100));
    })
}
