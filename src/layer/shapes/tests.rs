//! What a layer of shapes sends, with no OpenGL.

use super::*;
use crate::base::{Color, Rect};
use crate::layer::Layer;
use crate::layer::testing::{TestRenderer, camera_at, scene_view};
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
#[ignore = "slow"]
fn zooming_uses_the_same_room_in_the_atlas_again() {
    let font = crate::text::Font::open("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").unwrap();
    let (mut renderer, mut layer) = (TestRenderer::new(), ShapesLayer::new());
    for size in [9.0, 14.0, 22.0] {
        let label =
            Label::new("The five boxing wizards\njump quickly: 0123456789").with_font(&font);
        layer.add(label.with_size(size).with_anchor([0.5; 2]).with_outline(Color::BLACK));
    }
    let mut camera = camera_at([0.0; 2]);
    for step in 0..3000 {
        // A smooth zoom needs few strikes. One that also jumps to and fro needs new ones in every draw.
        let jump = if step >= 1500 && step % 2 == 1 { 0.8 } else { 1.0 };
        camera.set_zoom(jump * (5.0 * (f64::from(step) / 120.0).sin() - 1.0).exp2());
        renderer.draw(&layer, &camera);
        assert!(renderer.gpu.pages <= 2, "at step {step}");
    }
    assert!(renderer.gpu.pixels_written > 4 * 2048 * 2048);
}

#[test]
#[ignore = "slow"]
fn a_huge_arc_on_a_layer_that_repeats_costs_a_bounded_number_of_pieces() {
    let mut layer = ShapesLayer::new().with_repeat(crate::Repeat::BOTH.every([1.0, 1.0]));
    layer.add(Shape::arc([0.0, 0.0], 1e5, 0.0..6.0).with_stroke(Color::WHITE));
    let mut renderer = TestRenderer::new();
    renderer.draw(&layer, &camera_at([0.0; 2]));
    assert!(renderer.quad_count() < 1 << 19);
}

/// Labels, boxes and turned lines with strokes of both kinds, over many views.
fn scattered(random: &mut fastrand::Rng) -> Item {
    let position = [(); 2].map(|()| random.f64() * 6000.0 - 3000.0);
    let width = [Width::Layer(30.0), Width::Screen(15.0), Width::Screen(90.0)][random.usize(..3)];
    let line = Shape::line([0.0, 0.0], [300.0 * random.f64(), 0.0]).with_stroke_width(width);
    match random.u8(..8) {
        0 => Item::Shape(
            line.with_stroke(Color::WHITE).with_rotation(random.f64()).with_position(position),
        ),
        1..4 => Item::Shape(
            Shape::rect(Rect::new([0.0; 2], [90.0; 2]))
                .with_fill(Color::WHITE)
                .with_position(position),
        ),
        _ => Item::Label(Label::new(random.u32(..)).with_position(position)),
    }
}

#[test]
#[ignore = "slow"]
fn a_large_layer_draws_and_picks_what_it_would_by_looking_at_every_item() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut layer = ShapesLayer::new();
    let mut ids: Vec<_> = (0..3000).map(|_| layer.add(scattered(&mut random))).collect();
    let mut renderers = [TestRenderer::new(), TestRenderer::new()];
    let mut camera = camera_at([0.0; 2]);
    for round in 0..120 {
        layer[ids[random.usize(..ids.len())]] = scattered(&mut random);
        layer.remove(ids.swap_remove(random.usize(..ids.len())));
        ids.push(layer.add(scattered(&mut random)));
        if round % 40 == 39 {
            layer.iter_mut::<Label>().for_each(|label| label.move_by([700.0, 0.0]));
        }
        camera.set_position([(); 2].map(|()| random.f64() * 4000.0 - 2000.0));
        camera.set_zoom([0.25, 1.0, 1.0, 2.0][round / 5 % 4]);
        camera.set_rotation(if round % 7 == 0 { 1.0 } else { 0.0 });

        // A copy has no index until it has been searched several times.
        let plain = layer.clone();
        renderers[0].draw(&layer, &camera);
        renderers[1].draw(&plain, &camera);
        let [indexed, expected] = &renderers;
        assert_eq!(indexed.quad_count(), expected.quad_count());
        assert_eq!(
            indexed.buffers().vertices::<quad_table::QuadSpan>(),
            expected.buffers().vertices::<quad_table::QuadSpan>()
        );
        let view = scene_view(&camera).view_of(&layer);
        for _ in 0..3 {
            let pointer = DVec2::new(random.f64() * 320.0, random.f64() * 240.0);
            let depths = |layer: &ShapesLayer| -> Vec<_> {
                layer.hits(&view, pointer, &mut Vec::new()).map(|(_, depth)| depth).collect()
            };
            assert_eq!(depths(&layer), depths(&plain));
        }
    }
}

#[test]
fn a_draw_looks_only_at_the_still_items_that_are_near_the_view() {
    let mut layer = ShapesLayer::new();
    for place in 0..20_000 {
        layer.add(Label::new("inn").with_position([f64::from(place) * 100.0, 0.0]));
    }
    let mut renderer = TestRenderer::new();
    for _ in 0..5 {
        renderer.draw(&layer, &camera_at([0.0; 2]));
    }
    let view = Rect::new([-160.0, -120.0], [160.0, 120.0]);
    assert_eq!(layer.near(&view, 1.0, &mut Vec::new()), Some(&[0, 1][..]));
}

/// A draw reads the first line of each item. Were those an even number of lines apart, they would crowd into some of a
/// cache's sets and leave the others empty.
#[test]
#[cfg(target_pointer_width = "64")]
fn items_are_an_odd_number_of_cache_lines_apart() {
    assert_eq!(size_of::<Option<Item>>() / 64 % 2, 1);
}
