//! Tilesets that are made from fonts.

use multiplane::text::{Font, Label};
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::{dejavu_path, droid, shot};
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::true_type::TrueType;

fn mono() -> Font {
    Font::open(dejavu_path("SansMono")).unwrap()
}

#[test]
fn a_grid_of_coloured_glyphs_looks_as_a_label_does() {
    on_both(|gpu| {
        for scale in [1, 2] {
            let glyphs = Font::default().tileset("7\r\ng 0", [6 * scale, 12 * scale]).unwrap();
            assert_eq!(glyphs.tile_count(), 4);
            let mut grid = GridLayer::new([6 * scale, 12 * scale]).unwrap();
            for (column, (tile, color)) in (0..).zip([(3, RED), (0, GREEN)]) {
                grid.set([column, 0], &glyphs.tile(tile).unwrap());
                grid.set_color([column, 0], color);
            }
            let label = Label::new("07")
                .with_size(10.0 * f64::from(scale))
                .with_spans([(0..1, RED), (1..2, GREEN)]);
            assert_same(
                &gpu.shot(&scene_of(grid), &gpu.camera()),
                &shot(gpu, &label),
                "two digits",
            );
        }
    });
}

#[test]
fn smooth_letters_fit_their_cells_and_share_a_baseline() {
    let font = mono().with_fallback(&droid());
    for cell in [[10, 20], [32, 32], [9, 40]] {
        let glyphs = font.tileset("Hxg島 ", cell).unwrap();
        let bounds = |index| painted_bounds(&glyphs.tile(index).unwrap().image());
        let [capital, small, descender, wide] = [0, 1, 2, 3].map(|index| bounds(index).unwrap());
        assert_eq!(capital.max.y, small.max.y);
        assert!(descender.max.y > small.max.y);
        assert!((capital.center().x - f64::from(cell[0]) / 2.0).abs() <= 1.0, "{cell:?}");
        assert!(
            capital.size().x > 0.7 * f64::from(cell[0])
                || capital.size().y > 0.6 * f64::from(cell[1])
        );
        assert!((0.8..1.25).contains(&(wide.size().x / wide.size().y)), "{cell:?}");
        assert_eq!(bounds(4), None);
    }
}

#[test]
fn lines_for_boxes_reach_the_edges_of_any_cell() {
    for [width, height] in [[10, 20], [24, 24], [9, 40]] {
        let glyphs = mono().tileset("┼█", [width, height]).unwrap();
        let cross = glyphs.tile(0).unwrap().image();
        let column_at = |x| (0..height).map(|y| at(&cross, x, y).a).collect::<Vec<_>>();
        let row_at = |y| (0..width).map(|x| at(&cross, x, y).a).collect::<Vec<_>>();
        assert_eq!(column_at(0), column_at(width - 1));
        assert_eq!(row_at(0), row_at(height - 1));
        assert!([column_at(0), row_at(0)].iter().all(|edge| edge.iter().any(|alpha| *alpha > 127)));
        assert_eq!(ink(&glyphs.tile(1).unwrap().image()), f64::from(width * height));
    }
}

#[test]
fn no_letter_is_lost_off_the_edge_of_a_small_cell() {
    let ascii: String = ('!'..='~').collect();
    for cell in [[8, 12], [12, 12], [8, 8]] {
        let glyphs = mono().tileset(&ascii, cell).unwrap();
        for (index, letter) in (0..).zip(ascii.chars()) {
            assert!(ink(&glyphs.tile(index).unwrap().image()) > 0.3, "{letter} in {cell:?}");
        }
    }
    // The box for a letter that the font lacks is no line, and is not drawn out.
    let [missing_line, missing_letter] = ["─", "島"]
        .map(|letter| Font::default().tileset(letter, [16, 16]).unwrap().tile(0).unwrap().image());
    assert_same(&missing_line, &missing_letter, "a missing line");
}

#[test]
fn a_pixel_font_stays_crisp_in_a_cell_that_is_lower_than_its_line() {
    let corners = [[0, 0], [0, 6], [1, 6], [1, 4], [3, 4], [3, 1], [4, 1], [4, 0]]
        .map(|corner| corner.map(|at| 100 * at));
    let font = TrueType { corners: corners.into(), advance: 500, ..TrueType::wedges("b") }.font();
    let letter = font.tileset("b", [7, 7]).unwrap().tile(0).unwrap().image();
    assert!(pixels(&letter).all(|(_, color)| color.a % 255 == 0));
    assert_eq!(ink(&letter), 15.0);
}

#[test]
fn a_tileset_that_is_too_large_is_refused() {
    let refusal = |letters: &str, cell| mono().tileset(letters, cell).unwrap_err().kind();
    assert_eq!(refusal("a", [0, 8]), ErrorKind::Argument);
    assert_eq!(refusal("a", [513, 8]), ErrorKind::TooLarge);
    assert_eq!(refusal(&"a".repeat(300), [512, 512]), ErrorKind::TooLarge);
    assert_eq!(mono().tileset("", [8, 8]).unwrap().tile_count(), 0);
}
