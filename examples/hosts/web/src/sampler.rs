//! A scene of what no map has: a mesh, a mask, painted art and a label that fades. Its pixels are easy to work out, and
//! `examples/hosts/checks/pages.py` does.

use multiplane::effects::{Group, Mask};
use multiplane::meshes::{Mesh, MeshLayer, Part, Vertex};
use multiplane::shapes::{Shape, ShapesLayer};
use multiplane::text::Label;
use multiplane::{Color, Filter, Image, ImageLayer, Layer, Rect, Result, Scene};

pub fn scene() -> Result<Scene> {
    let mut scene = Scene::new();

    // A ramp from black to red, 256 pixels wide.
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|uv @ [u, v]: [f32; 2]| {
        Vertex::new([256.0 * u, 128.0 * v], uv).with_color(Color::rgb(255 * u as u8, 0, 0))
    });
    let white = Image::from_rgba([1, 1], [255; 4])?;
    let ramp = Part::new(white).with_triangles(corners, &[0, 1, 2, 2, 1, 3])?;
    let meshes = scene.add(MeshLayer::new());
    scene[meshes].add(Mesh::new([ramp]).with_position([32.0, 32.0]));

    // A band across the page, which shows only over the ramp.
    let band = scene.add(ShapesLayer::new().with_order(1));
    scene[band]
        .add(Shape::rect(Rect::new([0.0, 64.0], [960.0, 96.0])).with_fill(Color::rgb(0, 0, 255)));
    scene.groups_mut().push(Group::new(1..=1).with_mask(Mask::inside(0..=0)));

    // One line in eight is white, which at an eighth of the size is an even grey.
    let lines =
        Image::from_fn([1024; 2], |x, _| if x % 8 == 0 { Color::WHITE } else { Color::BLACK })?;
    let lines = ImageLayer::new(lines).with_filter(Filter::Painted).with_order(2);
    scene.add(lines.with_scale(0.125).with_offset([320.0, 32.0]));

    let words = scene.add(ShapesLayer::new().with_order(2));
    let label = Label::new("!!").with_size(100.0).with_position([512.0, 12.0]).with_opacity(0.5);
    scene[words].add(label.with_outline(Color::rgb(0, 255, 0)).with_outline_width(10.0));
    Ok(scene)
}
