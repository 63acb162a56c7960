//! Strips along paths.

use multiplane::meshes::{Mesh, Part, StripPoint, Texture};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::meshes::*;
use crate::support::pictures::*;

fn shot(gpu: &mut Gpu, part: Part, filter: Filter) -> Image {
    gpu.shot(&scene_of(meshes([Mesh::new([part])]).with_filter(filter)), &gpu.camera())
}

fn strip(texture: impl Into<Texture>, path: impl IntoIterator<Item = StripPoint>) -> Part {
    let mut part = Part::new(texture);
    part.set_strip(path);
    part
}

#[test]
fn a_straight_strip_shows_its_texture_upright_however_its_points_are_spaced() {
    on_both(|gpu| {
        let art = noise(1, [64, 16], true);
        let path =
            [10.0, 11.0, 11.0, f64::NAN, 40.0, 74.0].map(|x| StripPoint::new([x, 18.0], 16.0));
        let expected =
            gpu.shot(&scene_of(ImageLayer::new(art.clone()).with_offset([10.0; 2])), &gpu.camera());
        assert_same(&shot(gpu, strip(art, path), Filter::Nearest), &expected, "stretched");
    });
}

#[test]
fn a_strip_that_is_much_wider_than_it_is_long_is_drawn() {
    on_both(|gpu| {
        let art = noise(1, [10, 50], true);
        let path = [10.0, 14.0, 20.0].map(|x| StripPoint::new([x, 35.0], 50.0));
        let expected =
            gpu.shot(&scene_of(ImageLayer::new(art.clone()).with_offset([10.0; 2])), &gpu.camera());
        assert_same(&shot(gpu, strip(art, path), Filter::Nearest), &expected, "short");
    });
}

#[test]
fn a_repeating_strip_has_no_seam() {
    on_both(|gpu| {
        let art = noise(1, [8, 8], false);
        for filter in [Filter::Nearest, Filter::Linear, Filter::Smooth, Filter::Painted] {
            let image = ImageLayer::new(art.clone())
                .with_repeat(Repeat::X)
                .with_scale(3.5)
                .with_filter(filter);
            let expected = crop(
                &gpu.shot(&scene_of(image.with_offset([-27.7, 0.0])), &gpu.camera()),
                [0, 4],
                [160, 20],
            );
            for texture in [Texture::from(art.clone()), tile_of(art.clone()).into()] {
                let mut beam = Part::new(texture);
                beam.set_repeating_strip(
                    [-27.7, 200.0].map(|x| StripPoint::new([x, 14.0], 28.0)),
                    28.0,
                );
                assert_close(
                    &crop(&shot(gpu, beam, filter), [0, 4], [160, 20]),
                    &expected,
                    3,
                    &format!("{filter:?}"),
                );
            }
        }
    });
}

#[test]
fn width_and_color_change_from_point_to_point() {
    on_both(|gpu| {
        let path = [
            StripPoint::new([0.0, 60.0], 0.0).with_color(RED),
            StripPoint::new([160.0, 60.0], 80.0).with_color(BLUE),
        ];
        let shot = shot(gpu, strip(Texture::White, path), Filter::Nearest);
        assert_eq!(ink(&crop(&shot, [80, 0], [1, 120])), 40.0);
        assert!(distance(at(&shot, 120, 60), Color::rgb(63, 0, 192)) <= 1);
    });
}

#[test]
fn a_translucent_strip_is_even_around_tight_bends_and_sharp_corners() {
    let wave = Vec::from_iter(
        (0..50).map(f64::from).map(|at| [15.0 + at * 2.5, 60.0 + 15.0 * (at * 0.3).sin()]),
    );
    let zigzag = vec![[10.0, 20.0], [60.0, 100.0], [90.0, 20.0], [140.0, 30.0], [140.0, 100.0]];
    let v = Vec::from_iter(
        (-24..=24).map(f64::from).map(|at| [80.0 + at * 1.2, 100.0 - at.abs() * 2.0]),
    );
    let hesitant = vec![[10.0, 48.0], [48.0, 48.0], [47.99, 48.01], [70.0, 48.0], [120.0, 48.0]];
    let stairs = Vec::from_iter((20..140).map(|at| [f64::from(at), f64::from(20 + at / 3)]));
    on_both(|gpu| {
        let paths = [&wave, &zigzag, &v, &hesitant, &stairs].into_iter().enumerate();
        for ((index, path), filter) in
            paths.flat_map(|path| [(path, Filter::Nearest), (path, Filter::Painted)])
        {
            let points = path
                .iter()
                .map(|&at| StripPoint::new(at, 14.0).with_color(Color::rgba(255, 255, 255, 100)));
            let shot = shot(gpu, strip(Texture::White, points), filter);
            // The two fringes overlap at the point of an inner corner.
            let spots = pixels(&shot).filter(|(_, color)| color.a > 100).count();
            assert!(
                spots <= if filter == Filter::Nearest { 0 } else { 6 },
                "path {index}, {filter:?}: {spots}"
            );
            let (start, end) = (path[0][0], path[path.len() - 1]);
            for &[x, y] in
                path.iter().filter(|[x, y]| x - start > 8.0 && (x - end[0]).hypot(y - end[1]) > 8.0)
            {
                assert!(
                    pixels(&crop(&shot, [x as u32 - 3, y as u32 - 3], [6, 6]))
                        .all(|(_, color)| color.a == 100),
                    "{x}, {y}"
                );
            }
        }
    });
}

#[test]
fn a_strip_that_is_thinner_than_a_pixel_keeps_its_share_of_paint() {
    on_both(|gpu| {
        for width in [0.1, 0.25, 0.5, 0.9, 1.5, 3.0] {
            let path =
                [[10.0, 20.0], [80.0, 50.0], [150.0, 80.0]].map(|at| StripPoint::new(at, width));
            let paint =
                ink(&shot(gpu, strip(Texture::White, path), Filter::Painted)) / 140_f64.hypot(60.0);
            assert!((paint / width - 1.0).abs() < 0.1, "{paint} for {width}");
        }
    });
}

#[test]
fn a_path_with_no_length_has_no_triangles() {
    for count in 0..4 {
        let part = strip(Texture::White, vec![StripPoint::new([1.0, 1.0], 5.0); count]);
        assert_eq!((part.vertices().len(), part.indices().len()), (0, 0));
    }
}
