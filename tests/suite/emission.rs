//! Things that glow, held against art with no maps in which each texel has been painted as the law says.

use fastrand::Rng;
use multiplane::depth::Role;
use multiplane::effects::{Bloom, Effect, Group, Shader};
use multiplane::lighting::Lamp;
use multiplane::shapes::Panel;
use multiplane::swarm::{LaunchedParticle, Particle, SwarmLayer};
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

const DUSK: Color = Color::rgb(51, 102, 153);
const STONE: Color = Color::rgb(200, 100, 50);

/// Makes a tile from its colours and its emission.
type Painter<'a> = &'a dyn Fn(Image, Image) -> Tile;

fn mapped(colors: Image, emission: Image) -> Tile {
    let tile = tile_of(colors);
    tile.set_emission_map(&emission).unwrap();
    tile
}

/// Paints what a texel must look like under an ambient colour.
fn as_seen(ambient: Color) -> impl Fn(Image, Image) -> Tile {
    move |colors, emission| {
        tile_of(painted(colors.size().into(), |x, y| {
            let color = at(&colors, x, y);
            let emitted = at(&emission, x, y);
            let [r, g, b] = [0, 1, 2].map(|channel| {
                let share = |color| f64::from(channels(color)[channel]) / 255.0;
                let own = share(emitted) * f64::from(emitted.a) / 255.0;
                (255.0 * ((share(color) - own).max(0.0) * share(ambient) + own)).round() as u8
            });
            Color { r, g, b, ..color }
        }))
    }
}

/// Noise with holes, of which some texels emit. All is dim, so that a bloom does not saturate.
fn speckled(paint: Painter<'_>, seed: u64, size: [u32; 2]) -> Tile {
    let dim = |image: Image| {
        painted(size, |x, y| {
            let Color { r, g, b, a } = at(&image, x, y);
            Color { r: r / 2, g: g / 2, b: b / 2, a }
        })
    };
    paint(dim(noise(seed, size, true)), dim(noise(seed + 100, size, true)))
}

/// Every kind of layer that shows tiles, with flips, turns, animation, repetition, parallax and a link.
fn town(paint: Painter<'_>, filter: Filter) -> Scene {
    let mut random = Rng::with_seed(4);
    let mut tiles = Vec::from_iter((1..4).map(|seed| speckled(paint, seed, [8, 8])));
    let pillar = painted([9, 20], |_, _| Color::rgb(120, 120, 120));
    tiles.extend([speckled(paint, 4, [11, 27]), paint(pillar, dark([9, 20]))]);
    let mut place = {
        let mut random = Rng::with_seed(5);
        move || [random.i16(-70..70), random.i16(-50..50)].map(f32::from)
    };

    let mut scene = Scene::new();
    scene.set_background(Color::BLACK);
    let ground = scatter(GridLayer::new([8, 8]).unwrap(), &mut random, &tiles[..3], 3, 0.7);
    scene.add(ground.with_repeat(Repeat::BOTH).with_parallax(0.5));
    let props = scene.add(scatter(GridLayer::new([8, 8]).unwrap(), &mut random, &tiles, 9, 0.2));
    let clip = Clip::looping([(tiles[4].clone(), 1.0), (tiles[3].clone(), 1.0)]).unwrap();
    let people = scene.add(cast((0..40).map(|number| {
        let character = Character::new(any_of(&mut random, &tiles));
        let character = match number % 4 {
            0 => Character::from_clip(&clip, f64::from(number % 8 / 4)),
            1 => character.with_rotation(std::f64::consts::FRAC_PI_2).with_scale(2.0),
            2 => character.with_opacity(0.6),
            _ => character,
        };
        character.with_position(place().map(f64::from))
    })));
    scene.link(props, people, Role::Upright);
    let mut swarm = SwarmLayer::new(tiles.clone()).with_anchor([0.0; 2]);
    swarm
        .particles_mut()
        .extend((0..20).map(|tile| Particle { position: place(), tile: tile % 5 }));
    scene.add(swarm);
    scene.add(layer_of(Panel::new(tiles[0].clone(), [2; 4], Rect::new([4.0; 2], [32.0, 24.0]))));
    for id in scene.ids() {
        scene[id].set_filter(filter);
    }
    scene.advance(1.5);
    scene
}

fn dark(size: [u32; 2]) -> Image {
    painted(size, |_, _| Color::BLACK)
}

fn under(ambient: Color, mut scene: Scene) -> Scene {
    scene.lighting_mut().ambient = ambient;
    scene
}

/// Plain, zoomed and mirrored on a part of the screen, turned, and pixelated.
fn cameras(gpu: &Gpu) -> [Camera; 4] {
    let [plain, mut split, mut turned, mut pixelated] = [(); 4].map(|()| gpu.camera_at([4.0, 2.0]));
    split.set_viewport(gpu.viewport().part([70, 10], [90, 100]));
    split.set_zoom([3.0, -2.0]);
    turned.set_rotation(0.7);
    turned.set_zoom(1.7);
    pixelated.set_resolution([80, 60]);
    pixelated.set_pixelated(true);
    [plain, split, turned, pixelated]
}

/// How much brighter a bloom makes each pixel.
fn halo(gpu: &mut Gpu, scene: &Scene, camera: &Camera, bloom: Bloom) -> Image {
    let mut camera = camera.clone();
    camera.effects_mut().push(Effect::Bloom(bloom.clone().with_strength(0.0)));
    let without = gpu.shot(scene, &camera);
    camera.effects_mut().push(Effect::Bloom(bloom));
    brightening(&without, &gpu.shot(scene, &camera))
}

fn brightening(before: &Image, after: &Image) -> Image {
    painted(before.size().into(), |x, y| {
        let [before, after] = [before, after].map(|image| channels(at(image, x, y)));
        let [r, g, b] = [0, 1, 2].map(|channel| after[channel] - before[channel]);
        Color::rgb(r, g, b)
    })
}

#[track_caller]
fn assert_color(shot: &Image, [x, y]: [u32; 2], [r, g, b]: [u8; 3], what: &str) {
    let color = at(shot, x, y);
    assert!(distance(color, Color::rgb(r, g, b)) <= 1, "{what}: {color:?}, not {:?}", [r, g, b]);
}

/// A square of 8x8 whose top left corner is at `[x, 0]`.
fn block(tile: &Tile, x: f64) -> Character {
    Character::new(tile.clone()).with_anchor([0.0; 2]).with_position([x, 0.0])
}

/// A square of [`STONE`] that emits `[100, 150, 0]`.
fn ember() -> Tile {
    mapped(painted([8, 8], |_, _| STONE), painted([8, 8], |_, _| Color::rgb(100, 150, 0)))
}

#[test]
fn a_map_is_its_texels_own_light_on_any_layer_and_under_any_camera() {
    on_both(|gpu| {
        for ambient in [Color::BLACK, DUSK, Color::WHITE] {
            let scene = under(ambient, town(&mapped, Filter::Nearest));
            let expected = town(&as_seen(ambient), Filter::Nearest);
            for (case, camera) in cameras(gpu).iter().enumerate() {
                let what = format!("{ambient:?}, camera {case}");
                assert_close(&gpu.shot(&scene, camera), &gpu.shot(&expected, camera), 2, &what);
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_map_goes_through_the_filter_of_its_art_with_or_without_an_outline() {
    on_both(|gpu| {
        for (filter, is_outlined) in [Filter::Linear, Filter::Smooth]
            .into_iter()
            .flat_map(|filter| [(filter, false), (filter, true)])
        {
            let [scene, mut expected] =
                [&mapped as Painter<'_>, &as_seen(Color::BLACK)].map(|paint| {
                    let mut scene = town(paint, filter);
                    let outlined = block(&speckled(paint, 7, [20, 20]), -9.3).with_rotation(0.2);
                    let outlined = outlined.with_outline(is_outlined.then_some(Color::BLACK));
                    scene.add(cast([outlined]).with_filter(filter));
                    scene
                });
            // Being lit changes the resolution of a smoothed canvas, so both are, and one by full white.
            expected.lighting_mut().lamps.push(Lamp::point([9e3; 2], 1.0));
            let scene = under(Color::BLACK, scene);
            let camera = &cameras(gpu)[2];
            let what = format!("{filter:?}, {is_outlined}");
            assert_close(&gpu.shot(&scene, camera), &gpu.shot(&expected, camera), 2, &what);
        }
    });
}

#[test]
fn a_map_looks_the_same_with_no_lighting_as_under_white_light() {
    on_both(|gpu| {
        for filter in [Filter::Nearest, Filter::Linear] {
            let mut scene = town(&mapped, filter);
            let camera = &cameras(gpu)[2];
            let unlit = gpu.shot(&scene, camera);
            scene.lighting_mut().lamps.push(Lamp::point([9e3; 2], 1.0));
            assert_close(&gpu.shot(&scene, camera), &unlit, 1, "with a lamp out of sight");
        }
    });
}

#[test]
fn a_far_grid_glows_as_a_near_one_does() {
    on_both(|gpu| {
        for (filter, zoom) in [(Filter::Nearest, 0.125), (Filter::Smooth, 0.07)] {
            let [scene, mut expected] = [&mapped as Painter<'_>, &as_seen(DUSK)].map(|paint| {
                let tiles = [[8, 8], [8, 8], [8, 14]].into_iter().zip(1..);
                let tiles = Vec::from_iter(tiles.map(|(size, seed)| speckled(paint, seed, size)));
                let grid = GridLayer::new([8, 8]).unwrap().with_filter(filter);
                let mut grid = scatter(grid, &mut Rng::with_seed(1), &tiles, 150, 0.8);
                // A tall tile that is translucent shows its own emission and that of the one behind.
                for y in (-40..40).step_by(2) {
                    (-40..40)
                        .for_each(|x| grid.set_color([x, y], Color { a: 128, ..Color::WHITE }));
                }
                scene_of(grid)
            });
            expected.lighting_mut().lamps.push(Lamp::point([9e4; 2], 1.0));
            let mut camera = gpu.camera_at([0.0; 2]);
            camera.set_zoom(zoom);
            let scene = under(DUSK, scene);
            assert!(gpu.draw(&scene, &camera).quads < 10);
            assert_close(&gpu.take(), &gpu.shot(&expected, &camera), 2, &format!("{filter:?}"));
        }

        // With no map, this one would be drawn from its cells' mean colours.
        let mut grid = GridLayer::new([8, 8]).unwrap().with_filter(Filter::Smooth);
        grid.fill([-200; 2], [400; 2], &ember()).unwrap();
        let mut camera = gpu.camera_at([0.0; 2]);
        camera.set_zoom(0.07);
        let shot = gpu.shot(&under(Color::BLACK, scene_of(grid)), &camera);
        assert_color(&shot, [80, 60], [100, 150, 0], "cells smaller than pixels");
    });
}

#[test]
fn emission_takes_tints_cell_colours_flashes_shaders_and_its_layers_strength() {
    on_both(|gpu| {
        let ember = ember();
        let half = Color::rgb(255, 128, 255);
        let mut grid = GridLayer::new([8, 8]).unwrap();
        grid.fill([0, 0], [2, 1], &ember).unwrap();
        grid.set_color([1, 0], half);
        let mut scene = under(Color::BLACK, scene_of(grid));
        let mut people = cast([
            block(&ember, 16.0).with_tint(half),
            block(&ember, 24.0).with_flash(BLUE, 0.4),
            block(&ember, 32.0).with_palette(1).with_outline(RED),
        ]);
        people.set_palettes(painted([1, 2], |_, y| [STONE, BLUE][y as usize])).unwrap();
        scene.add(people);
        scene.add(cast([block(&ember, 48.0)]).with_tint(half));
        scene.add(cast([block(&ember, 56.0)]).with_emission(0.5));
        scene.add(cast([block(&ember, 64.0)]).with_emission(2.0));
        scene.add(cast([block(&ember, 72.0)]).with_emission(0.0));
        scene.add(cast([block(&ember, 80.0)]).with_emission(f64::NAN));
        let fade = Shader::new("vec4 shade(Fragment f) { return f.color * 0.4; }");
        scene.add(cast([block(&ember, 88.0)]).with_shader(fade));
        scene.set_background(Color::BLACK);
        let shot = gpu.shot(&scene, &gpu.camera());
        for (x, color, what) in [
            (4, [100, 150, 0], "plain"),
            (12, [100, 75, 0], "a cell's colour"),
            (20, [100, 75, 0], "a character's tint"),
            (28, [60, 90, 102], "a flash"),
            (36, [100, 150, 0], "a palette"),
            (40, [0, 0, 0], "an outline"),
            (52, [100, 75, 0], "a layer's tint"),
            (60, [50, 75, 0], "half strength"),
            (68, [200, 255, 0], "double strength"),
            (76, [0, 0, 0], "no strength"),
            (84, [0, 0, 0], "a strength that is no number"),
            (92, [40, 60, 0], "a shader that fades it"),
        ] {
            assert_color(&shot, [x, 4], color, what);
        }
    });
}

#[test]
fn a_glow_is_the_share_of_a_sprites_colour_that_the_dark_leaves_alone() {
    // STONE * (g + (1 - g) * DUSK), for glows of 0, 0.5 and 1.
    const SEEN: [[u8; 3]; 3] = [[40, 40, 30], [120, 70, 40], [200, 100, 50]];
    on_both(|gpu| {
        let stone = plain([8, 8], STONE);
        let people = cast(
            [0.0, 0.5, 7.0]
                .into_iter()
                .zip(0..)
                .map(|(glow, at)| block(&stone, f64::from(8 * at)).with_glow(glow)),
        );
        let mut columnar = SwarmLayer::columnar([stone.clone()]);
        columnar.columns_mut().positions.extend([[12.0, 4.0], [20.0, 4.0], [4.0, 4.0]]);
        columnar.columns_mut().glows.extend([0.5, 1.0]);
        let layers: [AnyLayer; 2] = [Box::new(people), Box::new(columnar)];
        for layer in layers {
            let shot = gpu.shot(&under(DUSK, scene_of(layer)), &gpu.camera());
            for (x, color) in [4, 12, 20].into_iter().zip(SEEN) {
                assert_color(&shot, [x, 4], color, "each by itself");
            }
        }

        let mut listed = SwarmLayer::new([stone.clone()]).with_glow(0.5);
        listed.particles_mut().push(Particle { position: [4.0; 2], tile: 0 });
        let mut launched = SwarmLayer::launched([stone]).with_glow(0.5);
        launched.launch(0.0, [LaunchedParticle { position: [4.0; 2], ..Default::default() }]);
        for scene in [scene_of(listed), scene_of(launched)] {
            assert_color(
                &gpu.shot(&under(DUSK, scene), &gpu.camera()),
                [4, 4],
                SEEN[1],
                "a whole swarm",
            );
        }
    });
}

#[test]
fn a_crowd_whose_glow_changes_on_every_frame_shows_each_change() {
    on_both(|gpu| {
        let stone = plain([8, 8], STONE);
        // So many that a renderer patches their records, and works no look out again.
        let mut scene = under(Color::BLACK, Scene::new());
        let people = scene
            .add(cast((0..2000).map(|at| block(&stone, 0.0).with_rotation(f64::from(at) * 1e-5))));
        for (frame, glow) in [0.2, 0.4, 0.6, 0.8, 0.0, 1.0, 0.2, 0.4, 0.6].into_iter().enumerate() {
            if frame < 7 {
                scene[people].iter_mut().for_each(|character| character.set_glow(glow));
            } else {
                let changed = Vec::from_iter(
                    scene[people].iter().map(|character| character.clone().with_glow(glow)),
                );
                scene[people].replace_all(changed);
            }
            let color = [200.0, 100.0, 50.0].map(|channel: f64| (channel * glow).round() as u8);
            assert_color(
                &gpu.shot(&scene, &gpu.camera()),
                [4, 4],
                color,
                &format!("frame {frame}"),
            );
        }
    });
}

#[test]
fn a_characters_shadow_takes_none_of_a_linked_floors_emission() {
    on_both(|gpu| {
        let mut shadows = Shadows::new(ShadowSource::distant([0.0, 1.0], 100.0));
        shadows.color = Color::BLACK;
        shadows.opacity = 1.0;
        let mut floor = GridLayer::new([8, 8]).unwrap();
        floor.fill([0, 0], [20, 15], &ember()).unwrap();
        let hero = Character::new(plain([16, 32], RED)).with_position([80.0, 40.0]);
        let mut scene = Scene::new();
        let floor = scene.add(floor);
        let people = scene.add(cast([hero]).with_shadows(shadows));
        scene.link(floor, people, Role::Floor);
        let shot = gpu.shot(&scene, &gpu.camera());
        assert_color(&shot, [20, 44], [200, 150, 50], "in the open");
        assert_color(&shot, [80, 44], [100, 150, 0], "in the shadow");
    });
}

#[test]
fn a_glow_and_an_outline_leave_each_other_alone() {
    let mut character = Character::new(plain([8, 8], STONE)).with_glow(0.37).with_outline(RED);
    assert_eq!(character.glow(), 0.37);
    character.set_glow(f64::NAN);
    assert_eq!((character.glow(), character.outline()), (0.0, Some(RED)));
    character.set_glow(1.0);
    character.set_outline(None);
    assert_eq!((character.glow(), character.outline()), (1.0, None));
}

#[test]
fn a_map_follows_animation_written_pixels_and_a_later_map() {
    on_both(|gpu| {
        let sheet = Tileset::sheet(
            painted([16, 8], |x, _| if x == 2 { Color::TRANSPARENT } else { STONE }),
            [8, 8],
        );
        let sheet = sheet.unwrap().with_animation(0, [(0, 1.0), (1, 1.0)]).unwrap();
        let mut grid = GridLayer::new([8, 8]).unwrap();
        grid.set([0, 0], &sheet.tile(0).unwrap());
        let mut scene = under(Color::BLACK, scene_of(grid));
        scene.set_background(BLUE);
        let camera = gpu.camera();
        let mut assert_shows = |scene: &Scene, x, color, what| {
            assert_color(&gpu.shot(scene, &camera), [x, 4], color, what)
        };
        assert_shows(&scene, 4, [0, 0, 0], "with no map");
        sheet
            .set_emission_map(&painted([16, 8], |x, _| if x < 8 { GREEN } else { Color::BLACK }))
            .unwrap();
        assert_shows(&scene, 4, [0, 255, 0], "the first frame");
        assert_shows(&scene, 2, [0, 0, 255], "a hole in the art");
        sheet.tile(0).unwrap().write_pixels([2, 4], &painted([1, 1], |_, _| STONE));
        assert_shows(&scene, 2, [0, 255, 0], "the hole filled");
        scene.advance(1.5);
        assert_shows(&scene, 4, [0, 0, 0], "the second frame");
        sheet
            .set_emission_map(&painted([16, 8], |x, _| if x < 8 { Color::BLACK } else { RED }))
            .unwrap();
        assert_shows(&scene, 4, [255, 0, 0], "the second frame, of a later map");
        scene.advance(1.0);
        assert_shows(&scene, 4, [0, 0, 0], "the first frame, of a later map");

        let error = sheet.set_emission_map(&dark([8, 8])).unwrap_err().to_string();
        assert_eq!(error, "the emission map is 8x8, but its art is 16x8");
    });
}

#[test]
fn a_tile_larger_than_a_page_has_both_maps() {
    on_both(|gpu| {
        let size = [2100, 8];
        let strip = mapped(
            painted(size, |_, _| STONE),
            painted(size, |x, _| if x < 2060 { Color::BLACK } else { GREEN }),
        );
        // It leans to the left, away from the lamp, which so leaves it dark.
        strip.set_normal_map(&painted(size, |_, _| Color::rgb(1, 128, 128))).unwrap();
        let mut scene = under(Color::BLACK, scene_of(cast([block(&strip, -2000.0)])));
        scene.lighting_mut().lamps.push(Lamp::point([150.0, 4.0], 400.0));
        let shot = gpu.shot(&scene, &gpu.camera());
        assert_color(&shot, [55, 4], [0, 0, 0], "where it emits nothing");
        assert_color(&shot, [65, 4], [0, 255, 0], "where it emits");
    });
}

#[test]
fn a_bloom_of_glow_is_the_bloom_of_a_picture_of_the_emission_alone() {
    on_both(|gpu| {
        let scene = under(DUSK, town(&mapped, Filter::Nearest));
        let by_day = town(&mapped, Filter::Nearest);
        let emission = town(&as_seen(Color::BLACK), Filter::Nearest);
        for (case, camera) in cameras(gpu).iter().enumerate() {
            let expected = halo(gpu, &emission, camera, Bloom::new(5.0).with_threshold(0.0));
            for scene in [&scene, &by_day] {
                let actual = halo(gpu, scene, camera, Bloom::of_glow(5.0));
                assert_close(&actual, &expected, 2, &format!("camera {case}"));
            }
        }
    });
}

#[test]
fn a_groups_bloom_takes_the_glow_within_it_as_that_is_composited() {
    /// With `glows`, sprites glow by half. Otherwise they are painted half as bright, and all else is black.
    fn stage(glows: bool) -> Scene {
        let lantern = |x| match glows {
            true => block(&plain([8, 8], Color::rgb(80, 60, 40)), x).with_glow(0.5),
            false => block(&plain([8, 8], Color::rgb(40, 30, 20)), x),
        };
        let dull = plain([8, 8], if glows { Color::rgb(60, 60, 60) } else { Color::BLACK });
        let flashing = block(&dull, 140.0).with_flash(Color::rgb(90, 0, 0), f64::from(glows));
        let layers: [AnyLayer; 6] = [
            Box::new(cast([lantern(0.0)])),
            Box::new(cast([20.0, 40.0, 60.0, 80.0].map(lantern))),
            Box::new(ImageLayer::new(dull.image()).with_offset([24.0, 0.0]).with_lit(false)),
            Box::new(cast([lantern(44.0)]).with_blend(Blend::Add)),
            Box::new(cast([block(&dull, 64.0), lantern(100.0), lantern(120.0)])),
            Box::new(cast([flashing])),
        ];
        let mut scene = Scene::new();
        scene.set_background(Color::BLACK);
        for (layer, order) in layers.into_iter().zip(0..) {
            scene.add(layer.with_order(order));
        }
        let clip = Rect::new([0.0; 2], [124.0, 8.0]);
        scene.groups_mut().push(Group::new(4..=4).with_opacity(0.5).with_clip(clip));
        scene
    }
    on_both(|gpu| {
        let camera = gpu.camera_at([80.0, 0.0]);
        let blooms = [(true, Bloom::of_glow(6.0)), (false, Bloom::new(6.0).with_threshold(0.0))];
        let [actual, expected] = blooms.map(|(glows, bloom)| {
            let mut scene = stage(glows);
            let mut group = Group::new(1..=5);
            group.margin = 8.0;
            scene
                .groups_mut()
                .push(group.with_effect(Effect::Bloom(bloom.clone().with_strength(0.0))));
            let without = gpu.shot(&scene, &camera);
            scene.groups_mut()[1].effects.push(Effect::Bloom(bloom));
            brightening(&without, &gpu.shot(&scene, &camera))
        });
        assert_close(&actual, &expected, 2, "the halo");
    });
}

#[test]
fn a_bloom_of_glow_costs_no_draw_while_nothing_in_view_glows() {
    on_both(|gpu| {
        let mut scene = unlit_floor(STONE);
        let stone = plain([8, 8], STONE);
        let people = scene.add(cast([block(&stone, 0.0), block(&stone, 900.0).with_glow(1.0)]));
        let grid = scene.add(GridLayer::new([8, 8]).unwrap());
        scene[grid].set([1, 1], &stone);
        scene[grid].set([30, 1], &ember());
        let mut camera = gpu.camera();
        camera.effects_mut().push(Effect::Bloom(Bloom::of_glow(4.0)));
        let mut draws = |scene: &Scene| gpu.draw(scene, &camera).draw_calls;
        // Three layers, and the view's composite.
        assert_eq!(draws(&scene), 4);
        scene[people].iter_mut().next().unwrap().set_glow(0.5);
        // The two upper layers again, and the bloom's four.
        assert_eq!(draws(&scene), 10);
        scene[people].iter_mut().next().unwrap().set_glow(0.0);
        scene[grid].set([1, 1], &ember());
        assert_eq!(draws(&scene), 9);
        scene[grid].set_emission(0.0);
        assert_eq!(draws(&scene), 4);
    });
}

#[test]
fn a_steady_frame_that_glows_allocates_and_uploads_nothing() {
    on_both(|gpu| {
        let mut grid = GridLayer::new([8, 8]).unwrap();
        grid.set([0, 0], &ember());
        let mut scene = under(DUSK, scene_of(grid));
        scene.add(cast([block(&ember(), 9.0).with_glow(0.5)]));
        let mut camera = gpu.camera();
        camera.effects_mut().push(Effect::Bloom(Bloom::of_glow(4.0)));
        for _ in 0..4 {
            gpu.draw(&scene, &camera);
        }
        let usage =
            allocations::during(|| assert_eq!(gpu.draw(&scene, &camera).uploaded_bytes(), 0));
        assert_eq!(usage.allocations, 0);
    });
}
