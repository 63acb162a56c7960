//! Maps against the pictures that Tiled draws for them. `tests/fixtures/README.md` has the rules.

use multiplane::glm::DVec2;
use multiplane::*;

use crate::support::art::painted;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::{cases, fixture};

const ROUNDING: u8 = 3;

#[test]
fn every_map_is_drawn_as_tiled_draws_it() {
    on_both(|gpu| {
        for [name, map, arguments, expected, tolerance] in cases("maps/cases.tsv") {
            let option = |name: &str| {
                let value = arguments.split(' ').skip_while(|word| *word != name).nth(1)?;
                Some(
                    value
                        .split([',', 'x'])
                        .map(|number| number.parse().unwrap())
                        .collect::<Vec<f64>>(),
                )
            };
            let map = tiled::open(fixture("maps").join(map)).unwrap();
            let (bounds, mut scene, zoom) =
                (map.export_bounds(), map.scene, option("--zoom").map_or(1.0, |zoom| zoom[0]));
            scene.set_time(option("--time").map_or(0.0, |time| time[0] / 1000.0));
            let view = option("--center")
                .zip(option("--size"))
                .map(|(center, size)| [center, size].map(DVec2::from_vec));
            let [center, size] = view.unwrap_or_else(|| {
                scene.set_parallax_origin(bounds.center());
                scene.set_background(None);
                [bounds.center(), bounds.size() * zoom]
            });
            gpu.resize([size.x as u32, size.y as u32]);
            let mut camera = gpu.camera_at(center.into());
            camera.set_zoom(zoom);

            let (actual, expected) = (
                gpu.shot(&scene, &camera),
                premultiplied(&Image::open(fixture("maps").join(expected)).unwrap()),
            );
            match &*tolerance {
                "exact" => assert_close(&actual, &expected, ROUNDING, &name),
                _ => assert_resampled(&actual, &expected, &name),
            }
        }
    });
}

pub fn assert_resampled(actual: &Image, expected: &Image, name: &str) {
    let size = expected.size();
    assert_eq!(actual.size(), size, "{name}");
    let moved = |image: &Image, by: u32| {
        painted(size.into(), |x, y| {
            at(image, (x + by % 3).clamp(1, size.x) - 1, (y + by / 3).clamp(1, size.y) - 1)
        })
    };
    let mut strays = Vec::new();
    for (one, other) in [(actual, expected), (expected, actual)] {
        let around: Vec<_> = (0..9).map(|by| moved(other, by)).collect();
        let is_stray = |&([x, y], color): &([u32; 2], Color)| {
            (0..4).any(|channel| {
                let (own, near) = (channels(color)[channel], || {
                    around.iter().map(|image| channels(at(image, x, y))[channel])
                });
                near().all(|near| own > near.saturating_add(ROUNDING))
                    || near().all(|near| own < near.saturating_sub(ROUNDING))
            })
        };
        strays.extend(pixels(one).filter(is_stray).map(|(at, _)| at));
    }
    strays.sort();
    strays.dedup();
    for [left, top] in
        strays.iter().flat_map(|[left, _]| strays.iter().map(|[_, top]| [*left, *top]))
    {
        let in_square = strays
            .iter()
            .filter(|[x, y]| (left..left + 8).contains(x) && (top..top + 8).contains(y));
        assert!(in_square.count() <= 4, "{name}: strays near {left},{top}");
    }
    let wrong = |by| count_differences(actual, &moved(expected, by), ROUNDING);
    assert!((0..9).all(|by| wrong(by) >= wrong(4)), "{name}: the picture is displaced");
}
