//! Outlines of more than one pixel. `extras` has those of one.

use multiplane::effects::Shader;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

/// A dot, a hairline, and a block on the edge.
fn thin_art() -> Image {
    painted([22, 14], |x, y| {
        let is_painted =
            [x, y] == [3, 9] || (x == y + 8 && y > 2) || (x > 18 && (2..4).contains(&y));
        if is_painted { RED } else { Color::TRANSPARENT }
    })
}

/// The same art with `margin` more pixels all round, and with all that is within a width of its paint in white.
fn outlined(art: &Image, width: u32, margin: u32) -> Image {
    let paint = Vec::from_iter(pixels(art).filter(|(_, color)| color.a > 0));
    painted(art.size().add_scalar(2 * margin).into(), |x, y| {
        let distance = |&([left, top], _): &([u32; 2], Color)| {
            f64::from(x.abs_diff(left + margin)).hypot(y.abs_diff(top + margin).into())
        };
        match paint.iter().min_by(|one, other| distance(one).total_cmp(&distance(other))) {
            Some(nearest) if distance(nearest) == 0.0 => nearest.1,
            Some(nearest) if distance(nearest) < f64::from(width) + 0.4 => Color::WHITE,
            _ => Color::TRANSPARENT,
        }
    })
}

fn in_white(character: Character, width: u32) -> Character {
    character.with_anchor([0.5; 2]).with_outline(Color::WHITE).with_outline_width(width.into())
}

#[test]
fn it_is_every_pixel_within_its_width_as_if_that_had_been_painted() {
    let art = thin_art();
    let same = Shader::new("vec4 shade(Fragment f) { return sprite_at(f.uv); }");
    on_both(|gpu| {
        let mut camera = gpu.camera_at([0.0; 2]);
        camera.set_zoom(2.0);
        for width in [1, 2, 3, 4, 7] {
            let dressed = in_white(Character::new(tile_of(art.clone())), width);
            let as_painted =
                Character::new(tile_of(outlined(&art, width, 8))).with_anchor([0.5; 2]);
            for (filter, shader) in [
                (Filter::Nearest, None),
                (Filter::Linear, None),
                (Filter::Smooth, None),
                (Filter::Painted, None),
                (Filter::Nearest, Some(&same)),
            ] {
                let [shot, expected] = [&dressed, &as_painted].map(|character| {
                    let poses = [
                        character.clone().with_position([-20.0, -12.0]),
                        character
                            .clone()
                            .with_position([18.0, 5.0])
                            .with_flip(Flip::DIAGONAL)
                            .with_opacity(0.5),
                        // Only its outline is in view.
                        character.clone().with_position([-51.0, 20.0]),
                    ];
                    let mut layer = cast(poses).with_filter(filter);
                    layer.set_shader(shader.cloned());
                    gpu.shot(&scene_of(layer), &camera)
                });
                // These filters hold the edge of a quad, where the picture that was painted so has a margin to fade into.
                if matches!(filter, Filter::Linear | Filter::Painted) {
                    assert!((ink(&shot) / ink(&expected) - 1.0).abs() < 0.03);
                } else {
                    assert_close(&shot, &expected, 1, &format!("{width} {filter:?}"));
                }
            }
        }
    });
}

#[test]
fn around_soft_art_it_is_round_and_antialiased() {
    let cover = |radius: f64, x: u32, y: u32, middle: [f64; 2]| {
        let distance = (f64::from(x) + 0.5 - middle[0]).hypot(f64::from(y) + 0.5 - middle[1]);
        (radius + 0.5 - distance).clamp(0.0, 1.0)
    };
    let disc =
        painted([40, 40], |x, y| Color { a: (255.0 * cover(15.3, x, y, [20.0; 2])) as u8, ..RED });
    on_both(|gpu| {
        for width in [2.5, 9.0, 40.0] {
            let ball = in_white(Character::new(tile_of(disc.clone())), 0).with_outline_width(width);
            let scene = scene_of(cast([ball]).with_filter(Filter::Linear));
            let shot = gpu.shot(&scene, &gpu.camera_at([0.0; 2]));
            let error = |([x, y], color): ([u32; 2], Color)| {
                (f64::from(color.a) / 255.0 - cover(15.3 + width, x, y, [80.0, 60.0])).abs()
            };
            let worst = pixels(&shot).map(error).fold(0.0, f64::max);
            assert!(worst < 0.5, "its edge is within half a pixel of a circle: {width}, {worst}");
        }
    });
}

#[test]
fn it_follows_clips_animations_and_written_pixels_and_is_sent_once() {
    let frames = [thin_art(), noise(1, [22, 14], true)];
    on_both(|gpu| {
        let set = Tileset::collection([frames[0].clone(), frames[1].clone(), frames[0].clone()]);
        let set = set.with_animation(2, [(0, 1.0), (1, 1.0)]).unwrap();
        let clip = Clip::looping([0, 1].map(|index| (set.tile(index).unwrap(), 1.0))).unwrap();
        let camera = gpu.camera_at([0.0; 2]);
        for character in [Character::from_clip(&clip, 0.0), Character::new(set.tile(2).unwrap())] {
            let mut scene = scene_of(cast([in_white(character, 3)]));
            for step in 0..4 {
                scene.set_time(f64::from(step) + 0.5);
                let tile = set.tile(step % 2).unwrap();
                if step == 2 {
                    let color =
                        if at(&tile.image(), 6, 3).a > 0 { Color::TRANSPARENT } else { BLUE };
                    tile.write_pixels([6, 3], &painted([1, 1], |_, _| color));
                }
                let shot = crop(&gpu.shot(&scene, &camera), [65, 49], [30, 22]);
                assert_same(&shot, &outlined(&tile.image(), 3, 4), &format!("step {step}"));
            }
            (0..3).for_each(|_| _ = gpu.draw(&scene, &camera));
            assert_eq!(gpu.draw(&scene, &camera).texture_bytes, 0);
            gpu.clear();
        }
    });
}

#[test]
fn a_distance_field_is_not_sent_again_while_other_characters_change() {
    on_both(|gpu| {
        let boss = Character::new(plain([400, 400], RED)).with_position([250.0, 440.0]);
        let spark = Character::new(plain([3, 3], BLUE)).with_position([20.0, 20.0]);
        let mut scene = Scene::new();
        let layer = scene.add(cast(
            std::iter::repeat_n(spark, 600)
                .chain([boss.with_outline(GREEN).with_outline_width(6.0)]),
        ));
        let mut bytes = 0;
        for frame in 0..30 {
            for (index, spark) in scene[layer].iter_mut().take(600).enumerate() {
                spark.set_rotation(f64::from(frame) + index as f64);
            }
            gpu.clear();
            bytes = gpu.draw(&scene, &gpu.camera()).uploaded_bytes();
        }
        assert!(bytes < 400 * 400 / 4, "{bytes}");
        assert_same(&gpu.take(), &gpu.fresh_shot(&scene, &gpu.camera()), "kept");
    });
}
