//! Frames with an effect, drawn to the last pixel, and the submission of many groups.

use multiplane::effects::{Bloom, Effect, Grade, Group, Shader};
use multiplane::{Layer, Viewport};

use crate::Result;
use crate::stage::{Stage, filled_grid};
use crate::table::Row;
use crate::timing::Seconds;

const RIPPLE: &str = "vec4 shade(Fragment f) {
    return color_at(f.position + vec2(2.0 * sin(f.position.y / 9.0 + f.time), 0.0));
}";

pub fn rows() -> Vec<Row> {
    let drawn = |name, effect: Option<Effect>| {
        Row::new(name, "pixel", [320 * 180, 1280 * 720], move |pixels| on_camera(pixels, &effect))
            .with_pixels()
    };
    let grade = Grade::new().with_saturation(0.6).with_contrast(1.1);
    vec![
        drawn("effects: none, drawn", None),
        drawn("effects: blur, drawn", Some(Effect::Blur(6.0))),
        drawn("effects: bloom, drawn", Some(Effect::Bloom(Bloom::new(8.0)))),
        drawn("effects: grade, drawn", Some(Effect::Grade(grade))),
        drawn("effects: shader, drawn", Some(Effect::Shader(Shader::new(RIPPLE)))),
        Row::new("effects: faded groups", "group", [3, 300], |count| groups(count, &[])),
        Row::new("effects: blurred groups", "group", [3, 300], |count| {
            groups(count, &[Effect::Blur(3.0)])
        }),
    ]
}

/// A view of 16 by 9, full of tiles.
fn on_camera(pixels: usize, effect: &Option<Effect>) -> Result<Seconds> {
    let mut stage = Stage::with_ground()?;
    let scale = (pixels / (16 * 9)).isqrt() as u32;
    stage.camera.set_viewport(Viewport::new([16 * scale, 9 * scale]));
    stage.camera.effects_mut().extend(effect.clone());
    stage.time_frames(|stage, _| stage.scene.advance(1.0 / 60.0))
}

/// Each group has two small layers.
fn groups(count: usize, effects: &[Effect]) -> Result<Seconds> {
    let mut stage = Stage::new();
    let house = filled_grid(6)?;
    for order in 0..count as i32 {
        stage.scene.add(house.clone().with_order(order));
        stage.scene.add(house.clone().with_order(order));
        let faded = Group::new(order..=order).with_opacity(0.5);
        stage.scene.groups_mut().push(effects.iter().cloned().fold(faded, Group::with_effect));
    }
    stage.time_frames(|_, _| {})
}
