//! A character's outline, palette and shader value.

use multiplane::depth::Role;
use multiplane::effects::Shader;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

/// The same art with a pixel more all round, in which the outline is painted.
fn outlined(art: &Image, color: Color) -> Image {
    let own =
        |x: u32, y: u32| art.pixel([x.wrapping_sub(1), y.wrapping_sub(1)]).filter(|it| it.a > 0);
    painted(art.size().add_scalar(2).into(), |x, y| {
        let around =
            [own(x + 1, y), own(x, y + 1), own(x.wrapping_sub(1), y), own(x, y.wrapping_sub(1))];
        own(x, y).unwrap_or(if around.iter().any(Option::is_some) {
            color
        } else {
            Color::TRANSPARENT
        })
    })
}

/// One character in several poses, some of them just out of a picture at zoom 3.
fn poses(character: Character) -> impl Iterator<Item = Character> {
    let character = character.with_anchor([0.5; 2]);
    [
        character.clone().with_position([-14.0, -8.0]),
        character.clone().with_position([0.0, -8.0]).with_flip(Flip::DIAGONAL).with_opacity(0.5),
        character.clone().with_position([12.0, 8.0]).with_rotation(0.7).with_scale(1.5),
        character.with_position([-12.0, 24.0]),
    ]
    .into_iter()
}

#[test]
fn an_outline_and_a_palette_are_as_if_they_had_been_painted() {
    let colors = [RED, GREEN, BLUE, Color::rgb(254, 0, 0), Color::TRANSPARENT];
    let art = painted([8, 8], |x, y| colors[(x * x + 3 * y) as usize % 7 % 5]);
    let swap = |color| match color {
        RED => GREEN,
        GREEN => Color::rgb(9, 99, 199),
        _ => color,
    };
    let palettes = painted([2, 3], |x, y| {
        [colors[x as usize], Color::BLACK, swap(colors[x as usize])][y as usize]
    });
    let recolored = painted([8, 8], |x, y| swap(at(&art, x, y)));
    on_both(|gpu| {
        let mut camera = gpu.camera_at([0.0; 2]);
        camera.set_zoom(3.0);
        let own = Character::new(tile_of(art.clone()));
        for (dressed, as_painted) in [
            (own.clone().with_outline(Color::WHITE), outlined(&art, Color::WHITE)),
            (own.clone().with_palette(2), recolored.clone()),
            (own.clone().with_palette(3), art.clone()),
            (own.with_palette(2).with_outline(RED), outlined(&recolored, RED)),
        ] {
            for filter in [Filter::Nearest, Filter::Linear, Filter::Smooth] {
                let bystander =
                    Character::new(tiles()[4].clone()).with_position([20.0, -5.0]).with_tint(GREEN);
                let [mut layer, plain] =
                    [dressed.clone(), Character::new(tile_of(as_painted.clone()))].map(
                        |character| {
                            cast(poses(character).chain([bystander.clone()])).with_filter(filter)
                        },
                    );
                layer.set_palettes(palettes.clone()).unwrap();
                let [shot, expected] =
                    [layer, plain].map(|layer| gpu.shot(&scene_of(layer), &camera));
                assert!(count_differences(&shot, &expected, 3) <= 3, "{filter:?}: {dressed:?}");
                assert!(painted_bounds(&shot).is_some());
            }
        }
    });
    assert!(CharactersLayer::new().set_palettes(noise(1, [257, 2], false)).is_err());
}

#[test]
fn each_character_passes_its_own_value_in_one_draw_call() {
    on_both(|gpu| {
        let one = |index: u8| {
            let character = Character::new(plain([4, 4], RED)).with_anchor([0.0; 2]);
            character
                .with_position([4.0 * f64::from(index), 0.0])
                .with_shader_value((index * 20).into())
        };
        let shader =
            Shader::new("vec4 shade(Fragment f) { return vec4(f.value / 255.0, 0.0, 0.0, 1.0); }");
        let scene = scene_of(cast((0..10).map(one)).with_shader(shader));
        assert_eq!(gpu.draw(&scene, &gpu.camera()).draw_calls, 1);
        let expected = painted([40, 4], |x, _| Color::rgb(x as u8 / 4 * 20, 0, 0));
        assert_same(&crop(&gpu.take(), [0, 0], [40, 4]), &expected, "ten values");
    });
}

#[test]
fn extras_and_shaders_leave_shadows_where_they_were() {
    on_both(|gpu| {
        let is_painted = |x, y| (2..6).contains(&x) && (3..9).contains(&y);
        let post =
            tile_of(painted(
                [8, 14],
                |x, y| if is_painted(x, y) { RED } else { Color::TRANSPARENT },
            ));
        let mut scene = Scene::new();
        let grid = scene.add(GridLayer::new([8, 8]).unwrap());
        scene[grid].set([3, 5], &post);
        let actors = scene.add(
            CharactersLayer::new()
                .with_shadows(Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0))),
        );
        let hero = scene[actors].add(Character::new(post).with_position([80.0, 60.0]));
        scene.link(grid, actors, Role::Upright);
        let before = gpu.shot(&scene, &gpu.camera());
        let same = Shader::new("vec4 shade(Fragment f) { return f.color; }");
        scene[grid].set_shader(same.clone());
        scene[actors].set_shader(same);
        scene[actors][hero].set_shader_value(1.0);
        assert_same(&gpu.shot(&scene, &gpu.camera()), &before, "with shaders");
    });
}
