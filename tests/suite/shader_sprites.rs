//! What a game's shader sees of its own sprite, and the manual's three examples of that.

use fastrand::Rng;
use multiplane::effects::{Effect, Shader};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

const FILTERS: [Filter; 4] = [Filter::Nearest, Filter::Linear, Filter::Smooth, Filter::Painted];

fn returning(color: &str) -> Shader {
    Shader::new(&format!("vec4 shade(Fragment f) {{ return {color}; }}"))
}

/// The shader that follows a heading in the manual.
fn from_manual(heading: &str) -> Shader {
    let (_, section) = include_str!("../../docs/shaders.md").split_once(heading).unwrap();
    Shader::new(section.split('"').nth(1).unwrap())
}

fn at_origin(tile: Tile) -> Character {
    Character::new(tile).with_anchor([0.0; 2])
}

/// A layer of each kind that shows a square tile once, with its top left at the origin.
fn each_kind(tile: &Tile) -> [AnyLayer; 4] {
    let mut grid = GridLayer::new(tile.size()).unwrap();
    grid.set([0, 0], tile);
    let mut swarm = swarm::SwarmLayer::new([tile.clone()]).with_anchor([0.0; 2]);
    swarm.particles_mut().push(swarm::Particle { position: [0.0; 2], tile: 0 });
    let character = cast([at_origin(tile.clone())]);
    [Box::new(grid), Box::new(character), Box::new(swarm), Box::new(ImageLayer::new(tile.image()))]
}

#[test]
fn uv_spans_the_untrimmed_frame_and_flips_with_it() {
    let dot = painted([8, 8], |x, y| if [x, y] == [3, 2] { RED } else { Color::TRANSPARENT });
    let ramp = painted([8, 8], |x, y| Color::rgb(10 + 20 * x as u8, 10 + 20 * y as u8, 8));
    let shader = returning("vec4(vec3(f.uv * 160.0, f.sprite_size.x) / 255.0, 1.0)");
    on_both(|gpu| {
        for flip in Flip::ALL {
            let [dots, ramps] =
                [&dot, &ramp].map(|art| each_kind(&tile_of(art.clone()).flipped(flip)));
            for (kind, (dot, ramp)) in dots.into_iter().zip(ramps).enumerate() {
                let shot = gpu.shot(&scene_of(dot.with_shader(shader.clone())), &gpu.camera());
                let expected = gpu.shot(&scene_of(ramp), &gpu.camera());
                assert_close(&shot, &expected, 1, &format!("{kind} {flip:?}"));
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_read_at_the_fragments_own_uv_is_its_colour() {
    let tiles = tiles();
    tiles[5].set_emission_map(&noise(8, [8, 8], true)).unwrap();
    let mut random = Rng::with_seed(1);
    let mut grid = scatter(GridLayer::new([8, 8]).unwrap(), &mut random, &tiles, 9, 0.3);
    (-9..9).for_each(|x| grid.set_color([x, 1], Color::rgb(200, 90, 255)));
    let mut crowd = cast((0..24).map(|number: u8| {
        Character::new(any_of(&mut random, &tiles))
            .with_position([(); 2].map(|()| random.f64() * 70.0 - 35.0))
            .with_tint(Color::rgb(255, 100 + number, 200))
            .with_flash(GREEN, f64::from(number % 2) / 3.0)
            .with_outline(number.is_multiple_of(3).then_some(BLUE))
            .with_palette(number % 2)
    }));
    let painted_color = at(&tiles[0].image(), 0, 0);
    crowd.set_palettes(painted([1, 2], |_, y| [painted_color, RED][y as usize])).unwrap();
    let mut scene = scene_of(ImageLayer::new(noise(2, [9, 7], true)).with_repeat(Repeat::BOTH));
    scene.add(ImageLayer::new(noise(3, [19, 17], true)));
    scene.add(grid);
    scene.add(crowd);
    scene.add(signs().with_offset([0.0, 30.0]));
    scene.lighting_mut().ambient = Color::rgb(150, 150, 150);
    let shader = Shader::new(
        "uniform bool reads; vec4 shade(Fragment f) { return reads ? sprite_at(f.uv) : f.color; }",
    );
    on_both(|gpu| {
        let mut camera = gpu.camera_at([0.3, 0.1]);
        camera.set_zoom(1.7);
        camera.set_rotation(0.2);
        for filter in FILTERS {
            let [expected, shot] = [false, true].map(|reads| {
                let shader = shader.clone().with("reads", reads);
                for id in scene.ids() {
                    scene[id].set_filter(filter);
                    scene[id].set_shader(shader.clone());
                }
                *camera.effects_mut() = vec![Effect::Shader(shader)].into();
                gpu.shot(&scene, &camera)
            });
            assert_close(&shot, &expected, 1, &format!("{filter:?}"));
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_read_elsewhere_finds_that_texel_and_nothing_outside_the_frame() {
    let sheet = Tileset::sheet(noise(4, [24, 24], false), [8, 8]).unwrap();
    let tile = sheet.tile(4).unwrap();
    let shader = returning("sprite_at(f.uv + vec2(3.0, -2.0) / 8.0) + sprite_at(f.uv * 1e30)");
    let expected = painted([10, 10], |x, y| {
        let texel = tile.image().pixel([x + 3, y.wrapping_sub(2)]);
        texel.filter(|_| y < 8).unwrap_or(Color::TRANSPARENT)
    });
    on_both(|gpu| {
        let neighbours = cast((0..9).map(|index| at_origin(sheet.tile(index).unwrap())));
        gpu.shot(&scene_of(neighbours), &gpu.camera());
        for filter in FILTERS {
            for (kind, layer) in each_kind(&tile).into_iter().enumerate() {
                let scene = scene_of(layer.with_shader(shader.clone()).with_filter(filter));
                let shot = crop(&gpu.shot(&scene, &gpu.camera()), [0; 2], [10; 2]);
                assert_close(&shot, &expected, 1, &format!("{kind} {filter:?}"));
            }
        }
    });
}

#[test]
fn a_grid_that_is_drawn_as_one_quad_shows_its_tiles_too() {
    let art = noise(5, [8, 8], false);
    let mirrored = painted([8, 8], |x, y| at(&art, 7 - x, y));
    let [shaded, expected] = [art, mirrored].map(|art| {
        let mut grid = GridLayer::new([8, 8]).unwrap();
        grid.fill([-200, -200], [400, 400], &tile_of(art)).unwrap();
        grid.set_color([3, 3], RED);
        grid
    });
    let shaded = scene_of(shaded.with_shader(returning("sprite_at(vec2(1.0 - f.uv.x, f.uv.y))")));
    let expected = scene_of(expected);
    on_both(|gpu| {
        let mut camera = gpu.camera_at([0.0; 2]);
        camera.set_zoom(1.0 / 9.0);
        assert_eq!(gpu.draw(&shaded, &camera).quads, 1);
        assert_same(&gpu.take(), &gpu.shot(&expected, &camera), "mirrored");
    });
}

#[test]
fn an_effects_sprite_is_the_picture() {
    on_both(|gpu| {
        let scene = busy_scene();
        let mut camera = gpu.camera_at([0.0; 2]);
        let plain = gpu.shot(&scene, &camera);
        camera.effects_mut().push(Effect::Shader(returning("sprite_at(1.0 - f.uv)")));
        let size = plain.size();
        let expected = painted(size.into(), |x, y| at(&plain, size.x - 1 - x, size.y - 1 - y));
        assert_close(&gpu.shot(&scene, &camera), &expected, 1, "upside down");
    });
}

#[test]
fn each_character_has_its_own_params_in_one_draw_call_as_they_change() {
    let color = |index: u32, frame: u32| {
        let [r, g, b] = [index % 40 * 6, index / 40 * 8, frame * 50].map(|level| level as u8);
        Color::rgb(r, g, b)
    };
    let tile = plain([1, 1], RED);
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(CharactersLayer::new().with_shader(returning("f.params / 255.0")));
        for frame in 0..5 {
            scene[id].replace_all((0..1200).map(|index| {
                at_origin(tile.clone())
                    .with_position([index % 40, index / 40].map(f64::from))
                    .with_shader_params(channels(color(index, frame)).map(f64::from))
            }));
            assert_eq!(gpu.draw(&scene, &gpu.camera()).draw_calls, 1);
            let expected = painted([40, 30], |x, y| color(40 * y + x, frame));
            assert_same(&crop(&gpu.take(), [0; 2], [40, 30]), &expected, "params");
        }
    });
}

#[test]
fn a_shader_may_have_its_own_sprite_at_and_may_construct_a_fragment() {
    let sources = [
        "vec4 sprite_at(vec2 uv) { return vec4(0.0, 1.0, 0.0, 1.0); }
         vec4 shade(Fragment f) { return sprite_at(f.position); }",
        "const vec4 sprite_at = vec4(0.0, 1.0, 0.0, 1.0); uniform vec2 uv, params, sprite_size;
         vec4 shade(Fragment f) { return sprite_at + uv.x + params.x + sprite_size.x; }",
        "struct Sprite { vec2 uv; };
         const Fragment GREEN = Fragment(vec4(0.0, 1.0, 0.0, 1.0), vec2(0.0), vec2(0.0), vec2(0.0), 0.0, 0.0);
         Fragment moved(Fragment f) { return Fragment(GREEN.color, f.position, f.screen,
             max(f.size, vec2(1.0)), f.time, Sprite(vec2(0.0)).uv.x); }
         vec4 shade(Fragment f) { Fragment both[2] = Fragment[2](f, moved(f)); return both[1].color; }",
    ];
    on_both(|gpu| {
        for source in sources {
            let layer =
                ImageLayer::new(plain([4, 4], RED).image()).with_shader(Shader::new(source));
            assert_eq!(at(&gpu.shot(&scene_of(layer), &gpu.camera()), 1, 1), GREEN, "{source}");
        }
    });
}

#[test]
fn the_manuals_grass_sways_at_its_top_and_its_emission_with_it() {
    let blade = painted([32, 32], |x, _| if x == 16 { GREEN } else { Color::TRANSPARENT });
    let tile = tile_of(blade.clone());
    tile.set_emission_map(&blade).unwrap();
    let phase = 1.0;
    let tuft = at_origin(tile).with_shader_params([phase, 0.0, 0.0, 0.0]);
    let mut scene = scene_of(cast([tuft]).with_shader(from_manual("**Sway.**")));
    scene.lighting_mut().ambient = Color::BLACK;
    on_both(|gpu| {
        for time in [0.3, 1.9] {
            scene.set_time(time);
            let expected = painted([32, 32], |x, y| {
                let height = 1.0 - (f64::from(y) + 0.5) / 32.0;
                let bend = 8.0 * height * height * (2.0 * time + phase).sin();
                blade.pixel([(f64::from(x) + 0.5 - bend) as u32, y]).unwrap_or(Color::TRANSPARENT)
            });
            assert_same(
                &crop(&gpu.shot(&scene, &gpu.camera()), [0; 2], [32; 2]),
                &expected,
                "bent",
            );
        }
    });
}

#[test]
#[ignore = "slow"]
fn the_manuals_beam_scrolls_with_no_seam_under_any_filter() {
    // Its neighbours in the sheet are red, and its two ends differ.
    let sheet = painted([24, 4], |x, _| match x {
        8..16 => Color::rgb(0, 255, [0, 0, 90, 200, 250, 60, 0, 220][x as usize - 8]),
        _ => RED,
    });
    let ray = Tileset::sheet(sheet, [8, 4]).unwrap().tile(1).unwrap();
    let beam =
        at_origin(ray.clone()).with_scale([5.0, 1.0]).with_shader_params([5.0, 0.0, 0.0, 0.0]);
    on_both(|gpu| {
        let mut camera = gpu.camera_at([20.0, 2.0]);
        camera.set_zoom(3.3);
        for filter in FILTERS {
            let layer = cast([beam.clone()]).with_filter(filter);
            let mut scene = scene_of(layer.with_shader(from_manual("**A scrolling beam.**")));
            scene.set_time(0.375);
            let shot = crop(&gpu.shot(&scene, &camera), [20, 58], [120, 4]);
            let is_solid = |color: Color| (color.r, color.g, color.a) == (0, 255, 255);
            assert!(pixels(&shot).all(|(_, color)| is_solid(color)), "{filter:?}");
            if matches!(filter, Filter::Linear | Filter::Painted) {
                let strip = painted([56, 4], |x, y| at(&ray.image(), x % 8, y));
                let strip = ImageLayer::new(strip).with_offset([-5.0, 0.0]).with_filter(filter);
                let expected = crop(&gpu.shot(&scene_of(strip), &camera), [20, 58], [120, 4]);
                assert_close(&shot, &expected, 2, "scrolled");
            }
        }
    });
}

#[test]
fn the_manuals_dissolve_moves_and_flips_with_its_owner() {
    let victim = at_origin(plain([20, 20], BLUE)).with_shader_params([1.0, 0.0, 0.0, 0.5]);
    let moved = victim.clone().with_position([47.0, 31.0]).with_flip(Flip::HORIZONTAL);
    let scene = scene_of(cast([victim, moved]).with_shader(from_manual("**A dissolve.**")));
    on_both(|gpu| {
        let shot = gpu.shot(&scene, &gpu.camera());
        let first = crop(&shot, [0; 2], [20; 2]);
        assert!((160.0..240.0).contains(&ink(&first)), "half is left");
        assert!(pixels(&first).any(|(_, color)| color == RED), "it has embers");
        assert_same(&painted([20, 20], |x, y| at(&shot, 66 - x, 31 + y)), &first, "moved");
    });
}
