//! Frames with things that glow, and with a bloom of those alone.

use multiplane::effects::{Bloom, Effect};
use multiplane::{Character, CharactersLayer, Color, GridLayer, Viewport};

use crate::Result;
use crate::stage::{Scatter, Stage, TILE, sheet, tiles};
use crate::table::Row;
use crate::timing::Seconds;

const NIGHT: Color = Color::rgb(40, 44, 70);
const CROWD: [usize; 2] = [200, 20_000];

pub fn rows() -> Vec<Row> {
    let drawn = |name, has_map, bloom: Option<Bloom>| {
        let sizes = [320 * 180, 1280 * 720];
        Row::new(name, "pixel", sizes, move |pixels| ground(pixels, has_map, &bloom)).with_pixels()
    };
    vec![
        drawn("emission: no map, drawn", false, None),
        drawn("emission: a map on every tile, drawn", true, None),
        drawn("emission: a map and its bloom, drawn", true, Some(Bloom::of_glow(8.0))),
        Row::new("emission: a crowd with no glow", "character", CROWD, |count| {
            crowd(count, |_| 0.0)
        }),
        Row::new("emission: a crowd that glows", "character", CROWD, |count| crowd(count, |_| 0.5)),
        Row::new("emission: a crowd that flickers", "character", CROWD, |count| {
            crowd(count, |frame| 0.5 + 0.1 * (frame % 4) as f64)
        }),
    ]
}

/// A view of 16 by 9 at night, full of tiles.
fn ground(pixels: usize, has_map: bool, bloom: &Option<Bloom>) -> Result<Seconds> {
    let tiles = tiles()?;
    if has_map {
        tiles.set_emission_map(&sheet()?)?;
    }
    let mut grid = GridLayer::new([TILE; 2])?;
    grid.fill([-100; 2], [300; 2], &tiles.tile(1)?)?;
    let mut stage = Stage::new();
    stage.scene.add(grid);
    stage.scene.lighting_mut().ambient = NIGHT;
    let scale = (pixels / (16 * 9)).isqrt() as u32;
    stage.camera.set_viewport(Viewport::new([16 * scale, 9 * scale]));
    stage.camera.effects_mut().extend(bloom.clone().map(Effect::Bloom));
    stage.time_frames(|_, _| {})
}

/// `glow_in` gives the glow of all characters in a frame.
fn crowd(count: usize, glow_in: fn(usize) -> f64) -> Result<Seconds> {
    let tile = tiles()?.tile(1)?;
    let mut places = Scatter::over_view();
    let mut people = CharactersLayer::new();
    people.replace_all(
        (0..count).map(|_| Character::new(tile.clone()).with_position(places.point())),
    );
    let mut stage = Stage::new();
    let people = stage.scene.add(people);
    stage.scene.lighting_mut().ambient = NIGHT;
    stage.time_frames(|stage, frame| {
        for character in stage.scene[people].iter_mut() {
            character.move_by([(frame as f64 / 8.0).cos(), 0.0]);
            character.set_glow(glow_in(frame));
        }
    })
}
