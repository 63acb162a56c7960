//! What a layer of shapes sends, with no OpenGL.

use super::*;
use crate::base::{Color, Rect};
use crate::layer::Layer;
use crate::layer::testing::{TestRenderer, camera_at};
use crate::text::Label;

#[test]
fn eight_glyphs_are_twelve_bytes_and_what_is_out_of_view_is_nothing() {
    let (mut renderer, mut layer) = (TestRenderer::new(), ShapesLayer::new());
    layer.add(Label::new("to the inn"));
    layer.add(Label::new("FAR AWAY").with_position([900.0, 0.0]));
    layer.add(Shape::ellipse([900.0, 0.0], 50.0).with_fill(Color::WHITE));
    renderer.draw(&layer, &camera_at([0.0; 2]));
    assert_eq!(
        (
            renderer.buffers().vertices::<quad_table::QuadSpan>().len(),
            renderer.assets.draw_data.end()
        ),
        (1, 0)
    );
    assert_eq!(renderer.gpu.on_pages.len(), "toehin".len());
}

#[test]
fn shapes_alone_need_no_atlas_and_a_large_outline_leaves_out_its_middle() {
    let (mut renderer, mut layer) = (TestRenderer::new(), ShapesLayer::new());
    let id = layer.add(Shape::rect(Rect::new([-90.0; 2], [90.0; 2])).with_stroke(Color::WHITE));
    renderer.draw(&layer, &camera_at([0.0; 2]));
    assert_eq!((renderer.quad_count(), renderer.gpu.pages), (4, 0));
    layer[id].set_fill(Color::BLACK);
    renderer.draw(&layer, &camera_at([0.0; 2]));
    assert_eq!(renderer.quad_count(), 1);
}

#[test]
fn only_a_change_lays_a_label_out_again() {
    let mut label = Label::new("12 points").with_wrap(40.0);
    let revision = label.revision;
    label.set_text(format_args!("{} points", 12));
    label.set_wrap(40.0);
    label.set_font(&Default::default());
    label.move_by([3.0, 0.5]);
    assert_eq!(label.revision, revision);
    for text in ["12 point", "12 pointé!", "13"] {
        let revision = label.revision;
        label.set_text(text);
        assert!(label.text() == text && label.revision != revision);
    }
}

#[test]
#[cfg(feature = "text")]
fn a_smooth_zoom_uses_the_same_room_in_the_atlas_again() {
    let font = crate::text::Font::open("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").unwrap();
    let (mut renderer, mut layer) = (TestRenderer::new(), ShapesLayer::new());
    for size in [9.0, 14.0, 22.0] {
        let label =
            Label::new("The five boxing wizards\njump quickly: 0123456789").with_font(&font);
        layer.add(label.with_size(size).with_anchor([0.5; 2]).with_outline(Color::BLACK));
    }
    let mut camera = camera_at([0.0; 2]);
    for step in 0..1500 {
        camera.set_zoom((5.0 * (f64::from(step) / 120.0).sin() - 1.0).exp2());
        renderer.draw(&layer, &camera);
        assert!(renderer.gpu.pages <= 2, "at step {step}");
    }
    assert!(renderer.gpu.pixels_written > 4 * 2048 * 2048);
}

#[test]
fn a_huge_arc_on_a_layer_that_repeats_costs_a_bounded_number_of_pieces() {
    let mut layer = ShapesLayer::new().with_repeat(crate::Repeat::BOTH.every([1.0, 1.0]));
    layer.add(Shape::arc([0.0, 0.0], 1e5, 0.0..6.0).with_stroke(Color::WHITE));
    let mut renderer = TestRenderer::new();
    renderer.draw(&layer, &camera_at([0.0; 2]));
    assert!(renderer.quad_count() < 1 << 19);
}
