//! Looks that stay on the GPU: they follow every change, and the shader plays clips as the CPU would.

use fastrand::Rng;
use multiplane::effects::Shader;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::swarms::clips;

/// Changes one of the things that a renderer can patch.
fn restyle(character: &mut Character, which: usize, random: &mut Rng) {
    match which {
        0 => character.set_rotation(random.choice([0.0, 0.4, 2.0]).unwrap()),
        1 => character.set_scale([(); 2].map(|()| random.choice([1.0, 0.75, 3.0, -1.0]).unwrap())),
        2 => character.set_tint(Color::rgb(random.u8(..), 255, 200)),
        3 => character.set_lift(random.choice([0.0, 4.0, 40.0]).unwrap()),
        4 => character.set_shader_value(random.choice([0.0, 0.3, 0.8]).unwrap()),
        5 => character.set_flash(RED, random.choice([0.0, 0.5]).unwrap()),
        6 => character.set_opacity(random.choice([1.0, 0.6]).unwrap()),
        _ => character.set_z(random.i8(-9..9).into()),
    }
}

#[test]
#[ignore = "slow"]
fn a_crowd_that_is_all_restyled_on_every_frame_draws_what_a_copy_with_no_history_does() {
    let (tiles, clips) = (tiles(), clips());
    let shader = Shader::new(
        "vec4 shade(Fragment f) { return vec4(f.color.rgb * (1.0 - f.value), f.color.a); }",
    );
    on_both(|gpu| {
        for sort in [Sort::Insertion, Sort::Feet] {
            let (mut random, mut scene) = (Rng::with_seed(3), Scene::new());
            let crowd = cast((0..2500).map(|number| {
                let character = match number % 5 {
                    0 => Character::from_clip(&clips[0], f64::from(number) / 70.0),
                    1 => Character::new(any_of(&mut random, &tiles)).with_anchor([0.3, 0.5]),
                    _ => Character::new(any_of(&mut random, &tiles)),
                };
                character.with_position([(); 2].map(|()| f64::from(random.i32(-120..760)) / 4.0))
            }));
            let id = scene.add(crowd.with_sort(sort).with_shader(shader.clone()));
            let mut saved = Vec::new();
            for frame in 0..44 {
                // At the end so few change that the renderer goes back to sharing records.
                let changing = if frame < 30 { 2500 } else { 5 };
                let mut changed = Vec::from_iter(scene[id].iter().cloned());
                for character in changed.iter_mut().take(changing) {
                    restyle(character, frame % 8, &mut random);
                    restyle(character, 2, &mut random);
                }
                match frame {
                    12 => saved = changed,
                    20 => {
                        scene[id].iter_mut().zip(&saved).for_each(|(own, old)| *own = old.clone())
                    }
                    _ if frame % 3 == 0 => scene[id].replace_all(changed),
                    _ => scene[id].iter_mut().zip(changed).for_each(|(own, new)| *own = new),
                }
                scene.advance(0.03);
                let mut copy = scene_of(scene[id].clone());
                copy.set_time(scene.time());
                let camera = gpu.camera_at([60.0 + frame as f64, 60.0]);
                let what = format!("{sort:?}, frame {frame}");
                assert_same(&gpu.shot(&scene, &camera), &gpu.shot(&copy, &camera), &what);
            }
        }
    });
}

#[test]
fn the_shader_shows_the_frame_that_a_character_says_it_does_at_any_time_and_speed() {
    let colors = [RED, GREEN, BLUE, Color::WHITE];
    let frames = || {
        colors
            .into_iter()
            .zip([0.1, 0.033, 0.25, 0.017])
            .map(|(color, seconds)| (plain([2, 2], color), seconds))
    };
    let clips = [Clip::looping(frames()), Clip::once(frames())].map(Result::unwrap);
    on_both(|gpu| {
        for first in [0.0, 2.6e6] {
            let (mut random, mut scene) = (Rng::with_seed(4), Scene::new());
            let id = scene.add(cast((0..2000).map(|number: usize| {
                let start = first + f64::from(random.i32(-500..500)) / 1000.0;
                let mut character =
                    Character::from_clip(&clips[number % 2], start).with_anchor([0.0; 2]);
                character.set_position([number % 50, number / 50].map(|at| 2.0 * at as f64));
                character
                    .set_speed(random.choice([1.0, 1.0, 0.3, -1.0, 7.7, 500.0]).unwrap(), start);
                character
            })));
            // Whole milliseconds put many of them exactly on the change of a frame.
            for elapsed in [0.0, 0.1, 0.133, 0.4, -0.35, 61.7, 530.0, 540.001, 90_000.25] {
                scene.set_time(first + elapsed);
                let picture = gpu.shot(&scene, &gpu.camera());
                for character in scene[id].iter() {
                    let [x, y] = character.position().map(|at| at as u32).into();
                    let expected = colors[character.frame(scene.time()).unwrap()];
                    assert_eq!(
                        at(&picture, x, y),
                        expected,
                        "{elapsed} after {first}: {character:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn a_crowd_that_stands_still_uploads_nothing_while_its_clips_play() {
    let clips = clips();
    on_both(|gpu| {
        let mut random = Rng::with_seed(5);
        let crowd = cast((0..1000).map(|number: usize| {
            let position = [(); 2].map(|()| f64::from(random.i32(-50..200)));
            Character::from_clip(&clips[0], random.f64())
                .with_position(position)
                .with_flip(Flip::ALL[number % 2])
        }));
        let shadows = Shadows::new(ShadowSource::distant([1.0, 0.6], 90.0));
        let mut scene = scene_of(crowd.with_sort(Sort::Feet).with_shadows(shadows));
        let mut camera = gpu.camera();
        camera.set_snaps(true);
        let mut last = gpu.shot(&scene, &camera);
        for _ in 0..5 {
            scene.advance(0.07);
            assert_eq!(gpu.draw(&scene, &camera).uploaded_bytes(), 0);
            let picture = gpu.shot(&scene, &camera);
            assert!(count_differences(&picture, &last, 0) > 1000);
            last = picture;
        }
    });
}
