//! Frames of lamps over a ground of tiles.

use multiplane::lighting::{Lamp, Occluder};
use multiplane::{Color, Rect};

use crate::Result;
use crate::stage::{Scatter, Stage};
use crate::table::Row;

const IN_VIEW: [usize; 2] = [20, 2000];
const IN_WORLD: [usize; 2] = [700, 70_000];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("lamps: moving", "lamp", IN_VIEW, |count| {
            lit(count, Scatter::over_view())?.time_frames(|stage, frame| sway(stage, frame, count))
        }),
        Row::new("lamps: moving, with shadows", "lamp", IN_VIEW, |count| {
            let stage = with_posts(lit(count, Scatter::over_view())?, 200, Scatter::over_view());
            stage.time_frames(|stage, frame| sway(stage, frame, count))
        }),
        Row::new("lamps: still, 50 in view", "lamp", IN_WORLD, |count| {
            lit(count, Scatter::over_world(count))?.time_frames(Stage::pan)
        }),
        Row::new("lamps: one moving, 50 in view", "lamp", IN_WORLD, |count| {
            lit(count, Scatter::over_world(count))?.time_frames(|stage, frame| {
                stage.pan(frame);
                sway(stage, frame, 1);
            })
        }),
        Row::new("lamps: still, 50 in view, with shadows", "lamp", IN_WORLD, |count| {
            let places = || Scatter::over_world(count);
            with_posts(lit(count, places())?, count, places()).time_frames(Stage::pan)
        }),
    ]
}

fn lit(count: usize, mut places: Scatter) -> Result<Stage> {
    let mut stage = Stage::with_ground()?;
    let lighting = stage.scene.lighting_mut();
    lighting.ambient = Color::rgb(40, 44, 70);
    lighting.lamps.extend((0..count).map(|_| Lamp::point(places.point(), 70.0)));
    Ok(stage)
}

/// Adds square occluders, and has every lamp cast shadows.
fn with_posts(mut stage: Stage, count: usize, mut places: Scatter) -> Stage {
    let lighting = stage.scene.lighting_mut();
    for lamp in &mut lighting.lamps {
        lamp.casts_shadows = true;
    }
    lighting.occluders.extend((0..count).map(|_| {
        let corner = places.point().add_scalar(20.0);
        Occluder::rect(Rect::new(corner, corner.add_scalar(12.0)))
    }));
    stage
}

/// Moves the first so many lamps.
fn sway(stage: &mut Stage, frame: usize, count: usize) {
    for lamp in &mut stage.scene.lighting_mut().lamps[..count] {
        lamp.position.x += (frame as f64 / 8.0).cos();
    }
}
