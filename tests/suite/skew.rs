//! Characters that are slanted.

use std::f64::consts::FRAC_PI_4;

use fastrand::Rng;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::Lamp;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;

/// Where a point of a character's picture, from its anchor, is in the layer.
fn placed(character: &Character, point: DVec2) -> DVec2 {
    let scaled = point.component_mul(&character.scale());
    let skew = character.skew().map(f64::tan);
    let skewed = vec2(scaled.x - skew.x * scaled.y, scaled.y + skew.y * scaled.x);
    character.position() + glm::rotate_vec2(&skewed, character.rotation())
}

#[test]
fn each_texel_is_drawn_picked_and_found_where_the_plain_formula_puts_it() {
    let art = noise(1, [6, 8], false);
    on_both(|gpu| {
        let mut random = Rng::with_seed(1);
        let mut seen = 0;
        for _ in 0..40 {
            // Many stand outside the view, and lean into it.
            let character = Character::new(tile_of(art.clone()))
                .with_position([random.f64() * 300.0 - 70.0, random.f64() * 240.0 - 60.0])
                .with_scale([7.0, -9.0])
                .with_skew([random.f64() * 1.2, random.f64() * 0.9])
                .with_rotation(random.choice([0.0, 1.0, 4.0]).unwrap());
            let corners = [[-3.0, -8.0], [3.0, -8.0], [-3.0, 0.0], [3.0, 0.0]];
            let corners = corners.map(|corner| placed(&character, corner.into()));
            let expected = corners.map(|corner| Rect::new(corner, corner));
            let expected = expected
                .into_iter()
                .reduce(|all, one| Rect::new(all.min.inf(&one.min), all.max.sup(&one.max)));
            let bounds = character.bounds(0.0);
            assert!((bounds.min - expected.unwrap().min).amax() < 1e-3);
            assert!((bounds.max - expected.unwrap().max).amax() < 1e-3);

            let mut scene = Scene::new();
            let id = scene.add(cast([character.clone()]));
            let shot = gpu.shot(&scene, &gpu.camera());
            let view = scene.view(id, &gpu.camera());
            for corner in corners {
                assert_eq!(
                    scene[id].overlapping(Rect::new(corner, corner).grown(0.1), 0.0).len(),
                    1
                );
            }
            for ([x, y], color) in pixels(&art) {
                let point = placed(&character, vec2(f64::from(x) - 2.5, f64::from(y) - 7.5));
                if Rect::new([0.0; 2], SIZE.map(f64::from)).contains(point) {
                    assert_eq!(at(&shot, point.x as u32, point.y as u32), color, "{character:?}");
                    assert!(scene[id].pick(&view, point).is_some());
                    seen += 1;
                }
            }
            for ([x, y], color) in pixels(&shot).step_by(7) {
                let is_alike = |other: Color| other.a == color.a;
                let around =
                    [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
                if around.into_iter().all(|pixel| shot.pixel(pixel).is_some_and(is_alike)) {
                    assert_eq!(scene[id].pick(&view, [x, y].map(f64::from)).is_some(), color.a > 0);
                }
            }
        }
        assert!(seen > 300, "{seen}");
    });
}

#[test]
fn one_that_leans_is_lit_and_casts_a_shadow_as_if_it_had_been_painted_so() {
    let post = Character::new(plain([40, 30], Color::WHITE)).with_skew([FRAC_PI_4, 0.0]);
    let is_inside = |x, y| (30..70).contains(&(x + y + 1));
    let leaning =
        painted([70, 30], |x, y| if is_inside(x, y) { Color::WHITE } else { Color::TRANSPARENT });
    let leaning = Character::new(tile_of(leaning)).with_anchor([20.0 / 70.0, 1.0]);
    let [skewed, upright] = [post, leaning].map(|character| {
        let mut scene = unlit_floor(GREEN);
        scene.lighting_mut().lamps.push(Lamp::point([50.0, 70.0], 120.0));
        let shadows = Shadows::new(ShadowSource::distant([-1.0, 1.0], 90.0));
        scene.add(
            cast([character.with_position([60.0, 50.0])])
                .with_sort(Sort::Feet)
                .with_shadows(shadows),
        );
        scene
    });
    on_both(|gpu| {
        let [shot, expected] = [&skewed, &upright].map(|scene| gpu.shot(scene, &gpu.camera()));
        // Only the steps of the painted slopes differ, of which there are 120.
        assert!(count_differences(&shot, &expected, 1) <= 120);
    });
}
