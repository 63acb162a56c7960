//! Characters that are placed in another's frame.

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use multiplane::depth::Role;
use multiplane::lighting::Lamp;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

/// A picture of 12x16 whose bottom two rows are blank, and the same as a chain of three characters.
struct Puppet {
    whole: Tile,
    body: Tile,
    arm: Tile,
    hand: Tile,
}

impl Puppet {
    fn new() -> Self {
        let art = noise(1, [12, 16], false);
        let above = |row| {
            tile_of(painted([12, 16], |x, y| {
                if (row..14).contains(&y) { at(&art, x, y) } else { Color::TRANSPARENT }
            }))
        };
        let [arm, hand] = [4, 0].map(|top| tile_of(crop(&art, [0, top], [12, 4])));
        Self { whole: above(0), body: above(8), arm, hand }
    }

    /// The parts of a character that shows the whole.
    fn parts(&self, whole: &Character) -> [Character; 3] {
        let mut body = whole.clone();
        body.set_tile(self.body.clone());
        let anchor = whole.anchor().component_mul(&glm::vec2(12.0, 16.0));
        let shoulder = body.socket(glm::vec2(6.0, 8.0) - anchor, 0.0);
        let arm = Character::new(self.arm.clone()).placed_in(shoulder);
        let hand = Character::new(self.hand.clone()).with_anchor([0.0; 2]);
        let hand = hand.placed_in(arm.socket([-6.0, -8.0], 0.0));
        [body, arm, hand]
    }
}

#[test]
#[ignore = "slow"]
fn a_chain_of_parts_is_drawn_lit_shadowed_and_picked_as_one_picture() {
    let puppet = Puppet::new();
    on_both(|gpu| {
        let mut random = Rng::with_seed(2);
        for round in 0..48 {
            let mut whole = Character::new(puppet.whole.clone())
                .with_position([random.f64() * 200.0 - 20.0, random.f64() * 160.0 - 20.0])
                .with_flip(Flip::ALL[round % 8])
                .with_scale([3.0, random.choice([2.0, -3.0]).unwrap()])
                .with_rotation(random.choice([0.0, 0.0, FRAC_PI_2, 0.3]).unwrap())
                .with_skew(random.choice([[0.0; 2], [0.3, -0.2]]).unwrap())
                .with_lift(random.choice([0.0, 7.0]).unwrap());
            if round % 3 == 0 {
                whole.set_anchor([0.25, 0.5]);
            }
            // The feet of a puppet that is not upright are not those of its body.
            let is_upright = round % 8 < 2 && whole.scale().y > 0.0;
            let stands = is_upright && whole.rotation() == 0.0 && whole.skew().amax() == 0.0;
            let layers = [cast(puppet.parts(&whole)), cast([whole.clone()])];
            let [parts, one] = layers.map(|layer| {
                let mut scene = unlit_floor(Color::WHITE);
                scene.lighting_mut().lamps.push(Lamp::point([70.0, 90.0], 150.0));
                let shadows = stands.then(|| Shadows::new(ShadowSource::distant([1.0, 0.7], 80.0)));
                let sort = if stands { Sort::Feet } else { Sort::Insertion };
                let id = scene.add(layer.with_sort(sort).with_shadows(shadows));
                let view = scene.view(id, &gpu.camera());
                let shot = gpu.shot(&scene, &gpu.camera());
                let is_picked = |(pixel, _): ([u32; 2], _)| {
                    scene[id].pick(&view, pixel.map(f64::from)).is_some()
                };
                let picks = Vec::from_iter(pixels(&shot).step_by(11).map(is_picked));
                (shot, picks)
            });
            // A rasteriser rounds slanted edges a little differently for each quad.
            assert!(count_differences(&parts.0, &one.0, 2) <= 6, "{whole:?}");
            assert!(parts.1.iter().zip(&one.1).filter(|(one, other)| one != other).count() <= 1);
        }
    });
}

#[test]
fn a_part_casts_its_shadow_and_takes_its_light_from_its_roots_feet() {
    let puppet = Puppet::new();
    on_both(|gpu| {
        // The last is above the view, which only its shadow reaches.
        for (position, lift) in [([60.0, 60.0], 0.0), ([90.0, 70.0], 9.0), ([60.0, -25.0], 0.0)] {
            let whole = Character::new(puppet.whole.clone()).with_scale(3.0);
            let whole = whole.with_position(position).with_lift(lift);
            let [shot, expected] = [cast(puppet.parts(&whole)), cast([whole])].map(|layer| {
                let mut scene = unlit_floor(Color::WHITE);
                scene.lighting_mut().lamps.push(Lamp::point([70.0, 70.0], 150.0));
                let shadows = Shadows::new(ShadowSource::distant([0.0, 1.0], 100.0));
                scene.add(layer.with_sort(Sort::Feet).with_shadows(shadows));
                gpu.shot(&scene, &gpu.camera())
            });
            assert_close(&shot, &expected, 1, &format!("at {position:?}"));
        }
    });
}

#[test]
fn the_parts_of_a_root_with_no_paint_stand_on_its_box() {
    let root = Character::new(plain([12, 16], Color::TRANSPARENT)).with_position([60.0, 60.0]);
    let post = Character::new(plain([4, 20], RED));
    let both =
        [post.clone().placed_in(root.socket([9.0, 0.0], 0.0)), post.with_position([69.0, 60.0])];
    on_both(|gpu| {
        let [part, alone] = both.clone().map(|character| {
            let shadows = Shadows::new(ShadowSource::distant([1.0, 0.5], 100.0));
            gpu.shot(&scene_of(cast([character]).with_shadows(shadows)), &gpu.camera())
        });
        assert_same(&part, &alone, "a shadow");
    });
}

#[test]
fn a_part_never_moves_against_its_owner_however_the_two_are_rounded() {
    let sword = Character::new(tile_of(noise(3, [3, 5], false)));
    on_both(|gpu| {
        for (zoom, rounding) in
            [1.0, 3.0, 1.5].into_iter().flat_map(|zoom| (0..3).map(move |way| (zoom, way)))
        {
            let mut camera = gpu.camera_at([5.2, -1.9]);
            camera.set_zoom(zoom);
            camera.set_snaps(rounding == 1);
            if rounding == 2 {
                camera.set_resolution([80, 60]);
                camera.set_pixelated(true);
            }
            for (width, turn) in [(4, 0.0), (5, 0.0), (5, 0.6)] {
                let body = Character::new(tile_of(noise(4, [width, 7], false)));
                let mut seen: Vec<(Image, Image)> = Vec::new();
                for step in 0..24 {
                    let body = body
                        .clone()
                        .with_position([0.125, 0.05].map(|pace| pace * f64::from(step)));
                    let sword =
                        sword.clone().with_rotation(turn).placed_in(body.socket([7.3, -2.4], 0.0));
                    let [alone, both] = [cast([body.clone()]), cast([body, sword])].map(|layer| {
                        let shot = gpu.shot(&scene_of(layer), &camera);
                        let bounds = painted_bounds(&shot).unwrap();
                        crop(
                            &shot,
                            bounds.min.map(|at| at as u32).into(),
                            bounds.size().map(|at| at as u32).into(),
                        )
                    });
                    let is_same = |one: &Image, other: &Image| {
                        one.size() == other.size() && one.rgba() == other.rgba()
                    };
                    // At a zoom of 1.5, an owner has four ways to lie on the pixels.
                    match seen.iter().find(|(owner, _)| is_same(owner, &alone)) {
                        Some((_, first)) => assert!(
                            is_same(first, &both),
                            "{zoom} {rounding} {width} {turn} {step}"
                        ),
                        None => seen.push((alone, both)),
                    }
                }
                assert!(seen.len() <= 4, "{zoom} {rounding} {width}: {}", seen.len());
            }
        }
    });
}

#[test]
fn a_part_sorts_just_before_or_behind_its_owner() {
    let square = |color| Character::new(plain([20, 20], color));
    on_both(|gpu| {
        for (sort, is_linked) in [(Sort::Feet, false), (Sort::Z, false), (Sort::Feet, true)] {
            for (order, third, expected) in
                [(1, None, GREEN), (-1, None, RED), (3, Some(1.0), BLUE), (-3, Some(-1.0), RED)]
            {
                let owner =
                    square(RED).with_anchor([0.5; 2]).with_position([50.0, 50.0]).with_z(2.0);
                let part = square(GREEN).placed_in(owner.socket([0.0, 3.0], 0.0).with_order(order));
                let third = third.map(|z| square(BLUE).with_position([50.0, 60.0]).with_z(2.0 + z));
                // The order of adding would decide it the other way.
                let pair = if order > 0 { [part, owner] } else { [owner, part] };
                let mut scene = Scene::new();
                let id = scene.add(cast(third.into_iter().chain(pair)).with_sort(sort));
                if is_linked {
                    // They stand in a floor that is higher than they are, and has no paint.
                    let mut floor = GridLayer::new([16, 16]).unwrap();
                    floor.set([3, 3], &tile_of(noise(1, [16, 1], true)));
                    floor.set_lift([3, 3], 30);
                    let floor = scene.add(floor);
                    scene.link(floor, id, Role::Floor);
                }
                let shot = gpu.shot(&scene, &gpu.camera());
                assert_eq!(at(&shot, 50, 45), expected, "{sort:?} {is_linked} {order}");
            }
        }
    });
}

#[test]
fn a_socket_is_found_where_it_says_and_a_part_that_leaves_it_stays_there() {
    let owner = Character::new(plain([8, 8], RED)).with_position([1e9, 5.0]).with_lift(3.0);
    let socket = owner.with_rotation(FRAC_PI_2).with_scale(2.0).socket([100.0, 0.0], 0.0);
    assert_eq!(socket.point(), glm::vec2(1e9, 202.0));
    let mut part = Character::new(plain([2, 2], RED)).with_anchor([0.5; 2]).placed_in(socket);
    let around = Rect::new(socket.point(), socket.point());
    assert_eq!(part.bounds(0.0), around.grown(2.0));
    assert_eq!(cast([part.clone()]).overlapping(around.grown(0.5), 0.0).len(), 1);
    part.leave_socket();
    assert_eq!(part.bounds(0.0), around.grown(1.0));
}
