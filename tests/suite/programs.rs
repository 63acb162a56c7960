//! When programs are linked: with a scene's first draw, or on a loading screen, and never in play.

use std::time::Duration;

use fastrand::Rng;
use multiplane::depth::Role;
use multiplane::effects::{Bloom, Effect, Grade, Group, Shader};
use multiplane::lighting::{Lamp, Walls};
use multiplane::meshes::MeshLayer;
use multiplane::shapes::{Shape, ShapesLayer};
use multiplane::swarm::{Particle, StyledParticle, SwarmLayer};
use multiplane::text::Label;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, on_both, take_turn};
use crate::support::meshes::{random_mesh, standing};
use crate::support::pictures::*;

const DIM: &str = "vec4 shade(Fragment f) { return f.color * 0.5; }";

/// One layer of each kind, with nothing in it or in view.
struct Game {
    scene: Scene,
    camera: Camera,
    backdrop: LayerId<ImageLayer>,
    ground: LayerId<GridLayer>,
    people: LayerId<CharactersLayer>,
    signs: LayerId<ShapesLayer>,
    rigs: LayerId<MeshLayer>,
    rain: LayerId<SwarmLayer>,
    sparks: LayerId<SwarmLayer<StyledParticle>>,
}

impl Game {
    fn new(camera: Camera) -> Self {
        let mut scene = Scene::new();
        Self {
            backdrop: scene.add(ImageLayer::new(noise(1, [40, 30], true)).with_visible(false)),
            ground: scene.add(GridLayer::new([8, 8]).unwrap()),
            people: scene.add(CharactersLayer::new()),
            signs: scene.add(ShapesLayer::new()),
            rigs: scene.add(MeshLayer::new()),
            rain: scene.add(SwarmLayer::new(tiles())),
            sparks: scene.add(SwarmLayer::styled(tiles())),
            scene,
            camera,
        }
    }

    fn hero(&mut self) -> &mut Character {
        self.scene[self.people].iter_mut().next().unwrap()
    }

    fn add_lamp(&mut self, lamp: Lamp) {
        self.scene.lighting_mut().lamps.push(lamp);
    }
}

/// All that may happen in play. Each adds to those before it.
const EVENTS: &[fn(&mut Game)] = &[
    |game| game.scene[game.backdrop].set_visible(true),
    |game| game.scene[game.ground].fill([-200, -200], [400, 400], &tiles()[0]).unwrap(),
    |game| {
        _ = game.scene[game.people]
            .add(Character::new(plain([9, 12], RED)).with_position([9.0, 9.0]))
    },
    |game| _ = game.scene[game.signs].add(Label::new("12")),
    |game| game.scene[game.rain].particles_mut().push(Particle::default()),
    |game| game.scene[game.sparks].particles_mut().push(StyledParticle::default()),
    |game| _ = game.scene[game.rigs].add(standing(&tiles()[0])),
    |game| {
        (0..9)
            .for_each(|seed| _ = game.scene[game.rigs].add(random_mesh(&mut Rng::with_seed(seed))))
    },
    |game| game.scene.link(game.rigs, game.people, Role::Upright),
    |game| game.scene.set_background(BLUE),
    |game| _ = game.scene[game.signs].add(Shape::ellipse([0.0; 2], 9.0).with_fill(GREEN)),
    |game| game.hero().set_rotation(0.3),
    |game| {
        game.scene[game.people].set_shadows(Shadows::new(ShadowSource::distant([1.0, 1.0], 90.0)))
    },
    |game| game.hero().set_outline(GREEN),
    |game| game.scene[game.ground].set_color([0, 0], RED),
    |game| game.scene.ids().for_each(|id| game.scene[id].set_opacity(0.9)),
    |game| game.scene[game.ground].set_smooth_colors(true),
    |game| game.scene.link(game.ground, game.people, Role::Floor),
    |game| game.add_lamp(Lamp::point([0.0; 2], 60.0)),
    |game| game.add_lamp(Lamp::cone([0.0; 2], 60.0, 0.0, 1.0).with_falloff(1.5)),
    |game| {
        game.add_lamp(Lamp::picture([0.0; 2], 60.0, tiles()[1].clone()).with_casts_shadows(true))
    },
    |game| game.scene[game.ground].set_walls(Walls::cells()),
    |game| game.hero().tile(0.0).set_normal_map(&noise(3, [9, 12], false)).unwrap(),
    |game| game.hero().set_glow(0.5),
    |game| game.hero().tile(0.0).set_emission_map(&noise(4, [9, 12], false)).unwrap(),
    |game| {
        game.scene[game.ground]
            .get([0, 0])
            .unwrap()
            .set_emission_map(&noise(5, [8, 8], false))
            .unwrap()
    },
    |game| game.scene[game.rain].set_glow(1.0),
    |game| {
        game.scene
            .groups_mut()
            .push(Group::new(..).with_opacity(0.9).with_clip(Rect::new([-50.0; 2], [50.0; 2])))
    },
    |game| _ = game.scene[game.people].add(Character::new(plain([2100, 3], RED))),
    |game| game.scene.unlink(game.ground),
    |game| game.camera.set_zoom(0.07),
    |game| game.camera.set_resolution([40, 30]),
    |game| game.camera.set_pixelated(true),
];

#[test]
#[ignore = "slow"]
fn a_lit_game_links_at_most_twenty_programs_and_all_in_its_first_draw() {
    on_both(|gpu| {
        let mut game = Game::new(gpu.camera_at([0.0; 2]));
        let first = gpu.draw(&game.scene, &game.camera);
        assert_eq!((first.draw_calls, first.programs_linked), (0, 20));
        assert_eq!(gpu.objects(200)[4], 20);
        for (index, event) in EVENTS.iter().enumerate() {
            event(&mut game);
            let stats = gpu.draw(&game.scene, &game.camera);
            assert!(stats.programs_linked == 0 && stats.draw_calls > 0, "event {index}: {stats:?}");
        }
    });
}

/// `.ci/drivers` runs this on the drivers of real GPUs.
#[test]
#[ignore = "slow"]
fn every_program_links_with_its_filter_blend_mode_shader_or_effect_and_draws() {
    on_both(|gpu| {
        for choice in 0..12 {
            let mut game = Game::new(gpu.camera_at([0.0; 2]));
            for id in game.scene.ids() {
                let layer = &mut game.scene[id];
                layer.set_filter([Filter::Linear, Filter::Smooth, Filter::Painted][choice / 4]);
                layer.set_blend(if choice & 1 == 0 { Blend::Add } else { Blend::Multiply });
                layer.set_shader((choice & 2 != 0).then(|| Shader::new(DIM)));
            }
            let effects = [
                Effect::Bloom(Bloom::new(30.0)),
                Effect::Bloom(Bloom::of_glow(4.0)),
                Effect::Grade(Grade::default()),
                Effect::Shader(Shader::new(DIM)),
            ];
            game.camera.effects_mut().extend(effects);
            assert!(gpu.draw(&game.scene, &game.camera).programs_linked > 0);
            for (index, event) in EVENTS.iter().enumerate() {
                event(&mut game);
                assert_eq!(
                    gpu.draw(&game.scene, &game.camera).programs_linked,
                    0,
                    "choice {choice}, event {index}"
                );
            }
        }
    });
}

#[test]
fn shaders_of_one_text_share_their_programs_until_the_last_is_dropped() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let mut add = |text: &str| {
            scene.add(ImageLayer::new(noise(1, [9, 9], false)).with_shader(Shader::new(text)))
        };
        let ids = Vec::from_iter((0..20).map(|_| add(DIM)));
        add("vec4 shade(Fragment f) { return f.color; }");
        assert_eq!(gpu.draw(&scene, &gpu.camera()).programs_linked, 2);
        for id in ids {
            assert_eq!(gpu.objects(50)[4], 2);
            scene[id].set_shader(Shader::new(DIM));
            assert_eq!(gpu.draw(&scene, &gpu.camera()).programs_linked, 0);
            scene.remove(id);
            gpu.draw(&scene, &gpu.camera());
        }
        assert_eq!(gpu.objects(50)[4], 1);
    });
}

#[test]
fn a_loading_screen_leaves_play_nothing_to_link_and_no_art_to_upload() {
    on_both(|gpu| {
        let frame = |seed| (tile_of(noise(seed, [200, 200], false)), 0.1);
        let [walk, attack] =
            [0, 9].map(|first| Clip::looping((first..first + 5).map(frame)).unwrap());
        let (mut scene, mut camera) = (lavish_scene(), gpu.camera_at([0.0; 2]));
        let people = scene.add(CharactersLayer::new());
        let hero = scene[people].add(Character::from_clip(&walk, 0.0).with_position([9000.0, 0.0]));
        let later = [Effect::Grade(Grade::default()), Effect::Shader(Shader::new(DIM))];
        let mut preparation = Preparation::new().with_clips([&attack]).with_effects(later.clone());

        let (mut calls, mut linked) = (0, 0);
        let loading_screen = scene_of(ImageLayer::new(painted([1, 1], |_, _| Color::TRANSPARENT)));
        gpu.draw(&loading_screen, &gpu.camera());
        while !preparation.is_done() {
            let before = preparation.progress();
            let stats =
                gpu.renderer.prepare(&scene, &camera, &mut preparation, Duration::ZERO).unwrap();
            assert!(
                stats.programs_linked <= 1
                    && stats.draw_calls == 0
                    && stats.texture_bytes < 1 << 20,
                "{stats:?}"
            );
            assert!((before..=1.0).contains(&preparation.progress()));
            assert_eq!(gpu.draw(&loading_screen, &gpu.camera()).programs_linked, 0);
            (calls, linked) = (calls + 1, linked + stats.programs_linked);
        }
        assert!(linked > 10 && calls > linked && preparation.progress() == 1.0);
        assert_eq!(painted_bounds(&gpu.take()), None);
        assert_eq!(gpu.draw(&scene, &camera).texture_bytes, 0);
        gpu.clear();

        Character::from_clip(&attack, 0.0)
            .tile(0.0)
            .write_pixels([90, 190], &painted([20, 10], |_, _| RED));
        camera.effects_mut().extend(later);
        scene[people][hero].set_position([0.0, 0.0]);
        for clip in [&walk, &attack] {
            scene[people][hero].play(clip, 0.0);
            let stats = gpu.draw(&scene, &camera);
            assert!(stats.programs_linked == 0 && stats.texture_bytes < 4000, "{stats:?}");
            assert_close(&gpu.take(), &gpu.fresh_shot(&scene, &camera), 2, "once prepared");
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_loading_screen_leaves_nothing_to_link_when_every_layer_has_a_shader() {
    on_both(|gpu| {
        let mut game = Game::new(gpu.camera_at([0.0; 2]));
        for id in game.scene.ids() {
            game.scene[id].set_shader(Shader::new(DIM));
        }
        let mut preparation = Preparation::new();
        while !preparation.is_done() {
            gpu.renderer
                .prepare(&game.scene, &game.camera, &mut preparation, Duration::MAX)
                .unwrap();
        }
        for (index, event) in EVENTS.iter().enumerate() {
            event(&mut game);
            assert_eq!(gpu.draw(&game.scene, &game.camera).programs_linked, 0, "event {index}");
        }
    });
}

/// `.ci/drivers` counts the registers of the shaders that this draws with.
#[test]
fn a_plain_grid_and_a_plain_sprite_are_a_draw_each() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let mut grid = GridLayer::new([8, 8]).unwrap();
    grid.set([0, 0], &plain([8, 8], RED));
    let hero = Character::new(plain([8, 8], RED)).with_position([9.0, 9.0]);
    for scene in [scene_of(grid), scene_of(cast([hero]))] {
        assert_eq!(gpu.draw(&scene, &gpu.camera()).draw_calls, 1);
    }
}

#[test]
fn an_offscreen_can_link_just_what_a_still_picture_needs() {
    take_turn();
    let scene = scene_of(ImageLayer::new(noise(1, [9, 9], false)));
    let [(all, ahead), (few, late)] = [true, false].map(|links_ahead| {
        let mut offscreen = Offscreen::new([16, 16]).unwrap();
        offscreen.set_links_ahead(links_ahead);
        let stats = offscreen.draw(&scene, &Camera::new(offscreen.viewport())).unwrap();
        (stats.programs_linked, offscreen.take_image().unwrap())
    });
    assert_eq!([all, few], [6, 1]);
    assert_same(&late, &ahead, "linked late");
}
