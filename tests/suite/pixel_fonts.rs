//! Pixel fonts in TrueType.

use multiplane::text::{Label, Style};
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::{dejavu, droid, shot};
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::true_type::TrueType;

const ROWS: [&str; 6] = ["#..#", "#..#", "####", "#..#", "#..#", "#..#"];

/// An `H` as in [`ROWS`], whose squares have a side in 2048ths of an em. `nudge` moves each corner, given its index.
fn pixel_font(side: f64, nudge: impl Fn(usize) -> [f64; 2]) -> TrueType {
    let outline = [
        [0, 0],
        [0, 6],
        [1, 6],
        [1, 4],
        [3, 4],
        [3, 6],
        [4, 6],
        [4, 0],
        [3, 0],
        [3, 3],
        [1, 3],
        [1, 0],
    ];
    let corner = |(at, squares): (usize, [i32; 2])| {
        [0, 1].map(|axis| ((f64::from(squares[axis]) + nudge(at)[axis]) * side).round() as i16)
    };
    TrueType {
        units_per_em: 2048,
        corners: outline.into_iter().enumerate().map(corner).collect(),
        advance: (5.1 * side) as i16,
        ..TrueType::wedges("H")
    }
}

/// Three letters in a row, each so many squares after the last.
fn three_letters(scale: u32, pitch: u32) -> Image {
    painted([(2 * pitch + 4) * scale, 6 * scale], |x, y| {
        let row = ROWS[(y / scale) as usize].as_bytes();
        let is_painted = row.get((x / scale % pitch) as usize) == Some(&b'#');
        if is_painted { Color::WHITE } else { Color::TRANSPARENT }
    })
}

fn trimmed(picture: &Image) -> Image {
    let bounds = painted_bounds(picture).unwrap();
    let [corner, size] = [bounds.min, bounds.size()].map(|pair| pair.map(|at| at as u32).into());
    crop(picture, corner, size)
}

#[test]
fn a_pixel_font_is_crisp_near_each_multiple_of_its_grid() {
    // The right sides of the stems overlap the next square.
    let overlapping = |at| [if matches!(at, 2 | 3 | 6 | 7 | 10 | 11) { 0.12 } else { 0.0 }, 0.0];
    let fonts = [
        (pixel_font(200.0, |_| [0.0; 2]), 10.24, 10.0),
        (pixel_font(2048.0 / 12.0, |_| [0.0; 2]), 12.0, 12.0),
        (pixel_font(256.0, |_| [0.3, -0.2]), 8.0, 8.0),
        (pixel_font(128.0, overlapping), 16.0, 16.0),
    ];
    on_both(|gpu| {
        for (font, grid, stated) in &fonts {
            let label = Label::new("HHH").with_font(&font.font());
            assert_eq!(label.font().size(), *grid);
            assert_same(&trimmed(&shot(gpu, &label)), &three_letters(1, 5), "with no size");
            for (size, zoom, scale) in [
                (1.0, 1.0, 1),
                (2.0, 1.0, 2),
                (1.0, 3.0, 3),
                (2.0, 1.5, 3),
                (1.0, 0.97, 1),
                (1.0, 2.06, 2),
            ] {
                let label = label.clone().with_size(stated * size).with_anchor([0.5; 2]);
                assert!((label.extent().x - 15.0 * size).abs() < 1e-3);
                let mut camera = gpu.camera_at([0.3, 0.1]);
                camera.set_zoom(zoom);
                let picture = gpu.shot(&scene_of(layer_of(label)), &camera);
                assert_same(
                    &trimmed(&picture),
                    &three_letters(scale, 5),
                    &format!("{grid} by {scale}"),
                );
            }
        }
    });
}

#[test]
fn a_pixel_font_is_kerned_thickened_and_outlined_by_whole_squares() {
    let plain = || pixel_font(200.0, |_| [0.0; 2]);
    let kerned = TrueType { kerning: vec![('H', 'H', 200)], advance: 1000, ..plain() };
    on_both(|gpu| {
        let label = Label::new("HHH").with_font(&kerned.font()).with_position([9.0; 2]);
        assert_same(&trimmed(&shot(gpu, &label)), &three_letters(1, 6), "kerned");
        let dressed = label.with_font(&plain().font()).with_style(Style::BOLD).with_outline(RED);
        let picture = trimmed(&shot(gpu, &dressed));
        assert_eq!(picture.size(), glm::vec2(19, 8));
        assert!(pixels(&picture).all(|(_, color)| color == RED || color == Color::WHITE));
    });
}

#[test]
fn other_sizes_and_other_fonts_are_antialiased() {
    for font in [dejavu(), droid(), TrueType::wedges("H").font()] {
        assert_eq!(font.size(), 16.0);
    }
    on_both(|gpu| {
        let font = pixel_font(200.0, |_| [0.0; 2]).font();
        let picture = shot(gpu, &Label::new("H").with_font(&font).with_size(15.36));
        assert!(pixels(&picture).any(|(_, color)| (64..192).contains(&color.a)));
        assert!((ink(&picture) - 14.0 * 2.25).abs() < 1.0);
    });
}

#[test]
fn a_pixel_font_keeps_its_weight_and_its_outline_as_it_starts_to_grow_or_turn() {
    let label = Label::new("HH").with_font(&pixel_font(256.0, |_| [0.0; 2]).font()).with_size(32.0);
    let label = label.with_style(Style::BOLD).with_outline(BLUE).with_position([20.0; 2]);
    // That of the letters, and that of all.
    let inks = |picture: Image| {
        [pixels(&picture).map(|(_, color)| f64::from(color.r) / 255.0).sum(), ink(&picture)]
    };
    on_both(|gpu| {
        for filter in [Filter::Nearest, Filter::Linear, Filter::Smooth, Filter::Painted] {
            let mut shot = |label: Label| {
                gpu.shot(&scene_of(layer_of(label).with_filter(filter)), &gpu.camera())
            };
            let still = shot(label.clone());
            assert!(pixels(&still).all(|(_, color)| color.r % 255 == 0), "{filter:?}");
            let still = inks(still);
            for moved in [label.clone().with_scale(1.001), label.clone().with_rotation(0.2)] {
                let picture = shot(moved);
                let soft =
                    pixels(&picture).filter(|(_, color)| (16..240).contains(&color.r)).count();
                assert!((soft as f64) < 0.5 * still[0], "{filter:?}: {soft}");
                let moved = inks(picture);
                assert!((0..2).all(|at| (moved[at] / still[at] - 1.0).abs() < 0.03), "{filter:?}");
            }
        }
    });
}
