//! A swarm is drawn and picked as the same sprites are as characters.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use multiplane::swarm::{Particle, Record, StyledParticle, SwarmLayer};
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

/// Flipped, animated, and of odd and even sizes.
fn palette() -> Vec<Tile> {
    let (mut random, tiles) = (Rng::with_seed(1), tiles());
    let sheet = Tileset::sheet(noise(3, [10, 5], true), [5, 5]).unwrap();
    let animated = sheet.with_animation(0, [(0, 0.1), (1, 0.1)]).unwrap().tile(0).unwrap();
    (0..11).map(|_| any_of(&mut random, &tiles)).chain([animated]).collect()
}

/// 203 of them, which fills no last instance. Some name no tile.
fn scattered() -> Vec<Particle> {
    let mut random = Rng::with_seed(2);
    let particle = |_| Particle {
        position: [(); 2].map(|()| random.i32(-1200..1200) as f32 / 8.0),
        tile: if random.u8(..20) == 0 { random.u32(12..) } else { random.u32(..12) },
    };
    (0..203).map(particle).collect()
}

fn filled<P: Record>(mut layer: SwarmLayer<P>, particles: Vec<P>) -> SwarmLayer<P> {
    *layer.particles_mut() = particles;
    layer
}

/// Each is tagged with its index.
fn as_characters<P: Record>(swarm: &SwarmLayer<P>) -> CharactersLayer {
    cast((0..).zip(swarm.particles()).filter_map(|(index, &record)| {
        let StyledParticle { position, tile, color, scale, rotation } = record.into();
        let character = Character::new(swarm.tiles().get(tile as usize)?.clone())
            .with_position(position.map(f64::from))
            .with_anchor(swarm.anchor())
            .with_scale(f64::from(scale));
        Some(character.with_rotation(rotation.into()).with_tint(color).with_tag(index))
    }))
}

type Setup = fn(&mut AnyLayer, &mut Camera);

const SETUPS: [(&str, Setup); 9] = [
    ("as new", |_, _| ()),
    ("zoom", |_, camera| camera.set_zoom(1.5)),
    ("rotation", |_, camera| camera.set_rotation(std::f64::consts::FRAC_PI_2)),
    ("snapping", |_, camera| {
        camera.set_zoom(3.0);
        camera.set_snaps(true);
    }),
    ("split screen", |_, camera| camera.set_viewport(camera.viewport().part([31, 8], [90, 77]))),
    ("parallax, far away", |layer, camera| {
        layer.set_parallax(0.5);
        layer.set_offset([1e9, -1e9]);
        camera.set_position([2e9, -2e9]);
    }),
    ("repetition", |layer, _| layer.set_repeat(Repeat::BOTH.every([90.0, 400.0]))),
    ("adding", |layer, _| layer.set_blend(Blend::Add)),
    ("a blend that reads the backdrop", |layer, _| layer.set_blend(Blend::Overlay)),
];

/// Colours may be out by `levels`.
fn compare<P: Record>(gpu: &mut Gpu, swarm: &SwarmLayer<P>, levels: u8) {
    for (what, set_up) in SETUPS {
        let (mut scenes, mut camera) = ([Scene::new(), Scene::new()], gpu.camera());
        let (swarm, crowd) = (scenes[0].add(swarm.clone()), scenes[1].add(as_characters(swarm)));
        for (scene, id) in scenes.iter_mut().zip([swarm.erased(), crowd.erased()]) {
            camera = gpu.camera_at([10.25, -3.5]);
            set_up(&mut scene[id], &mut camera);
            scene.set_background(Color::rgb(60, 90, 120));
            scene.set_time(0.15);
        }
        let [actual, expected] = scenes.each_ref().map(|scene| gpu.shot(scene, &camera));
        assert_close(&actual, &expected, levels, what);

        let (view, crowd) = (scenes[0].view(swarm, &camera), &scenes[1][crowd]);
        let mut hits = 0;
        for (pixel, _) in pixels(&actual).step_by(23) {
            let pointer = pixel.map(f64::from);
            let expected = crowd.pick(&view, pointer).map(|id| crowd[id].tag() as usize);
            assert_eq!(scenes[0][swarm].pick(&view, pointer), expected, "{what} at {pixel:?}");
            hits += u32::from(expected.is_some());
        }
        assert!(hits > 10, "{what}: only {hits} were picked");
    }
}

#[test]
fn plain_particles_are_drawn_and_picked_as_characters_are() {
    let swarm = filled(SwarmLayer::new(palette()), scattered());
    on_both(|gpu| {
        compare(gpu, &swarm, 0);
        compare(gpu, &swarm.clone().with_anchor([0.0, 1.0]), 0);
    });
}

#[test]
fn styled_particles_are_drawn_and_picked_as_characters_are() {
    let mut random = Rng::with_seed(3);
    let style = |particle: Particle| StyledParticle {
        color: Color::rgba(
            random.u8(..),
            random.u8(..),
            255,
            random.choice([0, 128, 255]).unwrap(),
        ),
        scale: random.choice([1.0, 2.0, -1.0]).unwrap(),
        rotation: random.i8(-4..=4) as f32 * FRAC_PI_2,
        ..particle.into()
    };
    let swarm = filled(SwarmLayer::styled(palette()), scattered().into_iter().map(style).collect());
    // A character's tint is rounded to bytes after it has been premultiplied, and a particle's not.
    on_both(|gpu| compare(gpu, &swarm, 2));
}

#[test]
fn a_particle_turns_and_scales_by_any_amount() {
    let bar = plain([40, 2], RED);
    on_both(|gpu| {
        for rotation in [0.3, 2.0, -2.5, 100.0] {
            let particle =
                StyledParticle { position: [60.0; 2], scale: 1.25, rotation, ..Default::default() };
            let swarm = SwarmLayer::styled([bar.clone()]).with_anchor([0.0, 0.5]);
            let picture = gpu.shot(&scene_of(filled(swarm, vec![particle])), &gpu.camera());
            let along = |length: f32| {
                at(
                    &picture,
                    (60.0 + length * rotation.cos()) as u32,
                    (60.0 + length * rotation.sin()) as u32,
                )
            };
            assert_eq!((along(25.0), along(48.5), along(51.5).a), (RED, RED, 0), "{rotation}");
        }
    });
}

#[test]
fn a_swarm_is_one_draw_and_is_uploaded_once_for_each_change() {
    on_both(|gpu| {
        let (mut scene, camera) = (Scene::new(), gpu.camera());
        let id = scene.add(SwarmLayer::new(palette()));
        let empty = gpu.draw(&scene, &camera);
        assert_eq!((empty.draw_calls, empty.uploaded_bytes()), (0, 0));
        scene[id].particles_mut().resize(10_000, Particle::default());
        let [first, second] = [(); 2].map(|()| gpu.draw(&scene, &camera));
        assert_eq!((first.draw_calls, first.quads), (1, 10_000));
        // A style for each tile, and one for none.
        assert_eq!((first.vertex_bytes, second.uploaded_bytes()), (120_000 + 13 * 16, 13 * 16));

        let frame = || {
            scene[id].particles_mut()[0].tile = 1;
            assert_eq!(gpu.draw(&scene, &camera).vertex_bytes, first.vertex_bytes);
        };
        assert_eq!(allocations::during(frame).allocations, 0);
    });
}

#[test]
fn numbers_that_are_not_finite_spoil_no_other_particle() {
    let good = StyledParticle { position: [20.0; 2], ..Default::default() };
    let bad = [f32::NAN, f32::INFINITY].map(|it| {
        [
            StyledParticle { position: [it, 50.0], ..good },
            StyledParticle { scale: it, ..good },
            StyledParticle { rotation: it, ..good },
        ]
    });
    on_both(|gpu| {
        for repeat in [Repeat::NONE, Repeat::X.every(1000.0)] {
            let swarm = SwarmLayer::styled([plain([4, 4], RED)]).with_repeat(repeat);
            let scene = scene_of(filled(swarm, [bad.as_flattened(), &[good]].concat()));
            let picture = gpu.shot(&scene, &gpu.camera());
            assert_eq!(painted_bounds(&picture), Some(Rect::new([18.0; 2], [22.0; 2])));
        }
    });
}
