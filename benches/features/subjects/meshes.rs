//! Frames of meshes and of strips.

use multiplane::glm::{DVec2, vec2};
use multiplane::meshes::{Mesh, MeshLayer, Part, StripPoint};
use multiplane::{Filter, Image, Layer, Sort};

use crate::Result;
use crate::stage::{Scatter, Stage, disc_pixel};
use crate::table::Row;
use crate::timing::Seconds;

const SIZES: [usize; 2] = [25, 4000];
/// Of each mesh's path, which gives it 76 triangles.
const POINTS: usize = 20;

pub fn rows() -> Vec<Row> {
    let plain = MeshLayer::new;
    let painted = || MeshLayer::new().with_filter(Filter::Painted);
    let sorted = || MeshLayer::new().with_sort(Sort::Feet);
    vec![
        Row::new("meshes: still", "mesh", SIZES, move |count| {
            time_in_view(plain(), count, |_, _, _| {})
        }),
        Row::new("meshes: moving, sorted", "mesh", SIZES, move |count| {
            time_in_view(sorted(), count, wander)
        }),
        Row::new("meshes: bending", "mesh", SIZES, move |count| time_in_view(plain(), count, bend)),
        Row::new("meshes: bending, Painted", "mesh", SIZES, move |count| {
            time_in_view(painted(), count, bend)
        }),
        Row::new("meshes: strips laid anew", "mesh", SIZES, move |count| {
            time_in_view(plain(), count, lay_again)
        }),
        Row::new("meshes: still, 50 in view", "mesh", [700, 70_000], move |count| {
            let mut stage = Stage::new();
            stage.scene.add(filled(plain(), count, Scatter::over_world(count))?);
            stage.time_frames(Stage::pan)
        }),
    ]
}

fn path(phase: usize) -> impl Iterator<Item = StripPoint> {
    let point = move |at: usize| {
        vec2(4.0 * at as f64, 0.4 * ((at + phase) % 16).abs_diff(8).pow(2) as f64 / 4.0)
    };
    (0..POINTS).map(move |at| StripPoint::new(point(at), 6.0))
}

fn filled(mut layer: MeshLayer, count: usize, mut places: Scatter) -> Result<MeshLayer> {
    let mut part = Part::new(Image::from_fn([64, 16], disc_pixel)?);
    part.set_strip(path(0));
    for _ in 0..count {
        layer.add(Mesh::new([part.clone()]).with_position(places.point()));
    }
    Ok(layer)
}

/// `step` is given each mesh, its number and the frame's.
fn time_in_view(
    layer: MeshLayer,
    count: usize,
    step: fn(&mut Mesh, usize, usize),
) -> Result<Seconds> {
    let mut stage = Stage::new();
    let layer = stage.scene.add(filled(layer, count, Scatter::over_view())?);
    stage.time_frames(|stage, frame| {
        stage.scene[layer]
            .iter_mut()
            .enumerate()
            .for_each(|(number, mesh)| step(mesh, number, frame))
    })
}

fn wander(mesh: &mut Mesh, number: usize, frame: usize) {
    let speed = (1 + number % 5) as f64 / 4.0;
    mesh.move_by(DVec2::repeat(if (frame + number) % 64 < 32 { speed } else { -speed }));
}

fn bend(mesh: &mut Mesh, _number: usize, frame: usize) {
    for [x, y] in mesh.parts_mut()[0].positions_mut() {
        *y += *x * if frame % 16 < 8 { 0.01 } else { -0.01 };
    }
}

fn lay_again(mesh: &mut Mesh, number: usize, frame: usize) {
    mesh.parts_mut()[0].set_strip(path(number + frame));
}
