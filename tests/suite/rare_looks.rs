//! What skew, sockets, adding, outlines and a shader's parameters cost, and that they are kept up to date.

use fastrand::Rng;
use multiplane::effects::Shader;
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::swarms::clips;

fn change(character: &mut Character, owner: &Character, which: u32, random: &mut Rng) {
    let mut any = |choices: &[f64]| *random.choice(choices).unwrap();
    match which {
        0 => character.set_skew([any(&[0.0, 0.2, -0.5]), any(&[0.0, 0.0, 0.3])]),
        1 => character.place_in(owner.socket([any(&[2.0, 30.0]), -3.0], 0.0)),
        2 => character.set_rotation(any(&[0.0, 0.4, 2.0])),
        3 => character.set_shader_params([any(&[0.0, 0.3, 0.8]), 0.0, 0.0, 0.0]),
        4 => character.set_outline_width(any(&[0.0, 1.0, 2.0, 5.0])),
        5 => character.set_scale(any(&[1.0, 0.75, 2.0])),
        6 => character.set_additive(any(&[0.0, 0.0, 1.0]) > 0.0),
        _ => character.leave_socket(),
    }
}

#[test]
#[ignore = "slow"]
fn a_crowd_whose_rare_looks_change_draws_what_a_copy_with_no_history_does() {
    let (tiles, clips) = (tiles(), clips());
    let shader = Shader::new(
        "vec4 shade(Fragment f) { return vec4(f.color.rgb * (1.0 - f.params.x), f.color.a); }",
    );
    on_both(|gpu| {
        let mut random = Rng::with_seed(3);
        let crowd = cast((0..1200).map(|number| {
            let character = match number % 5 {
                0 => Character::from_clip(&clips[0], f64::from(number) / 70.0),
                _ => Character::new(any_of(&mut random, &tiles)),
            };
            let position = [(); 2].map(|()| f64::from(random.i32(-120..760)) / 4.0);
            character.with_position(position).with_outline((number % 7 == 0).then_some(BLUE))
        }));
        let mut scene = Scene::new();
        let id = scene.add(crowd.with_sort(Sort::Feet).with_shader(shader.clone()));
        for frame in 0..32 {
            let mut changed = Vec::from_iter(scene[id].iter().cloned());
            let mut apply = |character: &mut Character| {
                let owner = Character::new(tiles[0].clone()).with_position(character.position());
                let owner = owner.with_rotation(frame.into());
                // Each change is made twice running, so that the second is a patch.
                change(character, &owner, frame / 2 % 8, &mut random);
            };
            if frame % 3 == 0 {
                changed.iter_mut().for_each(&mut apply);
                scene[id].replace_all(changed);
            } else {
                scene[id].iter_mut().for_each(&mut apply);
            }
            scene.advance(0.03);
            let mut copy = scene_of(scene[id].clone());
            copy.set_time(scene.time());
            let camera = gpu.camera();
            assert_same(
                &gpu.shot(&scene, &camera),
                &gpu.shot(&copy, &camera),
                &format!("frame {frame}"),
            );
        }
    });
}

#[test]
fn making_them_anew_on_each_frame_allocates_nothing_and_links_nothing() {
    assert_eq!(size_of::<Option<Character>>(), 104);
    let tile = plain([4, 4], RED);
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(cast([Character::new(tile.clone())]));
        let camera = gpu.camera();
        gpu.draw(&scene, &camera);
        for frame in 0..60 {
            let usage = allocations::during(|| {
                scene[id].replace_all((0..600).map(|number| {
                    let owner =
                        Character::new(tile.clone()).with_position([f64::from(number % 150), 50.0]);
                    Character::new(tile.clone())
                        .with_skew([0.01 * f64::from(frame + number), 0.0])
                        .with_outline(GREEN)
                        .with_outline_width(3.0)
                        .with_additive(number % 2 == 0)
                        .placed_in(owner.with_rotation(frame.into()).socket([3.0, 0.0], 0.0))
                }));
                assert_eq!(gpu.draw(&scene, &camera).programs_linked, 0);
            });
            assert!(frame < 20 || usage.allocations == 0, "frame {frame}: {}", usage.allocations);
        }
    });
}

#[test]
#[ignore = "slow"]
fn numbers_that_make_no_sense_harm_nothing() {
    let bystander = Character::new(plain([4, 4], GREEN)).with_position([20.0, 20.0]);
    on_both(|gpu| {
        for bad in [f64::NAN, f64::INFINITY, -1e30, std::f64::consts::FRAC_PI_2, 0.0] {
            let one = Character::new(plain([4, 4], RED)).with_position([50.0, 50.0]);
            let blank = Character::new(plain([4, 4], Color::TRANSPARENT));
            let crowd = [
                one.clone().with_skew([bad; 2]),
                one.clone().with_outline(RED).with_outline_width(bad).with_shader_params([bad; 4]),
                blank.clone().with_outline(RED).with_outline_width(bad),
                one.clone().placed_in(blank.socket([bad; 2], bad).with_order(i8::MIN)),
                one.clone().placed_in(
                    one.with_scale(bad).with_rotation(bad).with_z(bad).socket([1.0; 2], 0.0),
                ),
            ];
            let mut scene = Scene::new();
            let shadows = Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0));
            let layer = cast(crowd).with_sort(Sort::Feet).with_shadows(shadows);
            let id = scene.add(layer.with_repeat(Repeat::X.every(300.0)));
            scene.add(cast([bystander.clone()]));
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 20, 18), GREEN, "{bad}");
            scene[id].pick(&scene.view(id, &gpu.camera()), [50.0, 48.0]);
            scene[id].overlapping(Rect::new([0.0; 2], [99.0; 2]), 0.0);
        }
    });
}
