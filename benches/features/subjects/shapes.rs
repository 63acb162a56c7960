//! Frames of boxes, discs, lines and stars, in equal numbers.

use std::f64::consts::TAU;

use multiplane::glm::{DVec2, vec2};
use multiplane::shapes::{ItemKind, Shape, ShapesLayer};
use multiplane::{Color, Rect};

use crate::Result;
use crate::stage::{Scatter, Stage};
use crate::table::Row;
use crate::timing::Seconds;

const SIZES: [usize; 2] = [60, 12_000];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("shapes: still", "shape", SIZES, |count| time_in_view(count, |_, _| {})),
        Row::new("shapes: moving", "shape", SIZES, |count| time_in_view(count, sway)),
        Row::new("shapes: added anew", "shape", SIZES, |count| time_in_view(count, refill)),
        Row::new("shapes: still, 50 in view", "shape", [700, 70_000], |count| {
            time_mostly_out_of_view(count, shape)
        }),
    ]
}

pub fn shape(number: usize, position: DVec2) -> Shape {
    let star_corner = |corner: u32| {
        let (sin, cos) = (f64::from(corner) * TAU / 10.0).sin_cos();
        vec2(cos, sin) * f64::from(5 + corner % 2 * 7)
    };
    let figure = match number % 4 {
        0 => Shape::rounded_rect(Rect::new([0.0, 0.0], [30.0, 8.0]), 2.0),
        1 => Shape::ellipse([0.0, 0.0], 9.0),
        2 => Shape::line([0.0, 0.0], [24.0, 10.0]),
        _ => Shape::polygon((0..10).map(star_corner)),
    };
    figure.with_fill(Color::rgb(90, 200, 90)).with_stroke(Color::WHITE).with_position(position)
}

/// `item` is given each one's number and position.
pub fn layer_of<T: ItemKind>(
    count: usize,
    mut places: Scatter,
    item: impl Fn(usize, DVec2) -> T,
) -> ShapesLayer {
    let mut layer = ShapesLayer::new();
    for number in 0..count {
        layer.add(item(number, places.point()));
    }
    layer
}

/// Items all over a world that the camera pans across.
pub fn time_mostly_out_of_view<T: ItemKind>(
    count: usize,
    item: impl Fn(usize, DVec2) -> T,
) -> Result<Seconds> {
    let mut stage = Stage::new();
    stage.scene.add(layer_of(count, Scatter::over_world(count), item));
    stage.time_frames(Stage::pan)
}

fn time_in_view(count: usize, step: fn(&mut ShapesLayer, usize)) -> Result<Seconds> {
    let mut stage = Stage::new();
    let layer = stage.scene.add(layer_of(count, Scatter::over_view(), shape));
    stage.time_frames(|stage, frame| step(&mut stage.scene[layer], frame))
}

fn sway(layer: &mut ShapesLayer, frame: usize) {
    let step = if frame % 40 < 20 { 0.7 } else { -0.7 };
    for shape in layer.iter_mut::<Shape>() {
        shape.move_by([step, step]);
    }
}

fn refill(layer: &mut ShapesLayer, _frame: usize) {
    let count = layer.len();
    let mut places = Scatter::over_view();
    layer.clear();
    for number in 0..count {
        layer.add(shape(number, places.point()));
    }
}
