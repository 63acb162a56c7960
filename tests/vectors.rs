//! Points, cells, sizes and factors, in the forms that games keep them in. `.ci/run` runs this with the features
//! `glam` and `mint` too.

use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::Lamp;
use multiplane::meshes::Vertex;
use multiplane::shapes::Shape;
use multiplane::text::Label;
use multiplane::*;

/// Gives (3, 4) in one form to calls of every style, and takes it back.
fn takes_and_gives<V: Vec2Like + Copy + PartialEq + std::fmt::Debug>(point: V) {
    let mut camera = Camera::new(Viewport::new([8, 8]));
    camera.set_position(point);
    camera.set_zoom(point);
    let found = [
        camera.position(),
        camera.zoom(),
        CharactersLayer::new().with_offset(point).offset(),
        CharactersLayer::new().with_parallax(point).parallax(),
        Label::new("").with_position(point).position(),
        Lamp::point(point, 1.0).position,
        Rect::new(point, point).max,
        Vertex::new(point, point).uv.into_glm(),
        Shape::line(point, point).with_position(point).position(),
    ];
    assert_eq!(found, [vec2(3.0, 4.0); 9]);
    assert_eq!(camera.position().to::<V>(), point);
}

#[test]
fn a_point_may_be_an_array_a_tuple_or_a_vector_of_either_width() {
    takes_and_gives([3.0f64, 4.0]);
    takes_and_gives([3.0f32, 4.0]);
    takes_and_gives((3.0f64, 4.0));
    takes_and_gives((3.0f32, 4.0));
    takes_and_gives(vec2(3.0, 4.0));
}

#[test]
#[cfg(all(feature = "glam", feature = "mint"))]
fn glam_and_mint_serve_as_points_cells_sizes_and_uniforms() {
    takes_and_gives(glam::Vec2::new(3.0, 4.0));
    takes_and_gives(glam::DVec2::new(3.0, 4.0));
    takes_and_gives(mint::Vector2 { x: 3.0f32, y: 4.0 });
    takes_and_gives(mint::Point2 { x: 3.0f64, y: 4.0 });

    let mut grid = GridLayer::new(glam::UVec2::new(8, 4)).unwrap();
    grid.set_lift(glam::IVec2::new(2, -3), 5);
    assert_eq!(grid.lift(mint::Point2 { x: 2, y: -3 }), 5);
    assert_eq!(grid.cell_at([17.0, 5.0]).to::<glam::IVec2>(), glam::IVec2::new(2, 1));
    assert_eq!(uniform(glam::Vec2::new(3.0, 4.0)), uniform([3.0, 4.0]));
}

fn uniform(value: impl Into<effects::Uniform>) -> String {
    format!("{:?}", value.into())
}

#[test]
fn a_factor_may_be_one_number_of_either_width() {
    let parallax = [
        CharactersLayer::new().with_parallax(0.5f32),
        CharactersLayer::new().with_parallax(0.5f64),
    ];
    assert_eq!(parallax.map(|layer| layer.parallax()), [DVec2::repeat(0.5); 2]);
}

#[test]
fn literals_are_read_at_full_width() {
    let layer = CharactersLayer::new().with_parallax(0.1).with_offset((1e9 + 0.25, 0.1));
    assert_eq!((layer.parallax().x, layer.offset()), (0.1, vec2(1e9 + 0.25, 0.1)));
    assert_eq!(Viewport::new([3_000_000_000, 1]).size().x, 3_000_000_000);
}

#[test]
fn cells_and_sizes_have_the_same_forms() {
    let mut grid = GridLayer::new((8, 4)).unwrap();
    grid.set_lift((2, -3), 5);
    assert_eq!(grid.lift([2, -3]), 5);
    assert_eq!(grid.cell_at((17.0, 5.0)).to::<[i32; 2]>(), [2, 1]);
    assert_eq!(grid.cell_size().to::<(u32, u32)>(), (8, 4));
}

#[test]
fn a_uniform_takes_a_tuple() {
    assert_eq!(uniform((3.0f32, 4.0f32)), uniform([3.0, 4.0]));
}

#[test]
fn a_cast_needs_no_type() {
    assert_eq!(Rect::new([0.0; 2], vec2(3u32, 4).cast()).max, vec2(3.0, 4.0));
}
