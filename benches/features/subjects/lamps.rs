//! Frames of lamps and the sun over a ground of tiles, and the light at a point.

use multiplane::lighting::{Lamp, Occluder, Sun, Walls};
use multiplane::{Color, Rect};

use crate::Result;
use crate::stage::{Scatter, Stage, filled_grid};
use crate::table::Row;
use crate::timing::{median, once};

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
        Row::new("lamps: 20 still, among occluders that move", "occluder", [20, 700], |count| {
            let stage = with_posts(lit(20, Scatter::over_view())?, count, Scatter::over_view());
            stage.time_frames(|stage, frame| {
                for occluder in &mut stage.scene.lighting_mut().occluders {
                    occluder.position.x += (frame as f64 / 8.0).cos();
                }
            })
        }),
        Row::new(
            "lamps: 20 still, in a cave that is being dug",
            "cell",
            [10_000, 4_000_000],
            |count| {
                let mut stage = with_posts(lit(20, Scatter::over_view())?, 0, Scatter::over_view());
                let rock =
                    stage.scene.add(filled_grid(count.isqrt() as u32)?.with_walls(Walls::cells()));
                let mut places = Scatter::over_view();
                stage.time_frames(|stage, _| {
                    let rock = &mut stage.scene[rock];
                    let cell = rock.cell_at(places.point());
                    match rock.get([99, 99]).filter(|_| rock.get(cell).is_none()).cloned() {
                        Some(tile) => rock.set(cell, &tile),
                        None => rock.clear_cell(cell),
                    }
                })
            },
        ),
        Row::new("sun: 50 occluders in view", "occluder", IN_WORLD, |count| {
            let mut stage =
                with_posts(lit(0, Scatter::over_view())?, count, Scatter::over_world(count));
            stage.scene.lighting_mut().sun = Some(Sun::new(0.7, 0.4).with_shadow_length(40.0));
            stage.time_frames(Stage::pan)
        }),
        Row::new("light_at: 1,000 points, with shadows", "lamp", IN_WORLD, |count| {
            let places = || Scatter::over_world(count);
            let Stage { scene, camera } = with_posts(lit(count, places())?, count, places());
            let mut points = Scatter::over_view();
            median(|_| {
                once(|| {
                    Ok((0..1000).map(|_| scene.light_at(points.point(), &camera).x).sum::<f64>())
                })
            })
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
