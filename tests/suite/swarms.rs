//! A swarm of records is drawn and picked as the same sprites are as characters.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use multiplane::swarm::{Particle, Record, StyledParticle, SwarmLayer};
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;
use crate::support::swarms::*;

fn filled<P: Record>(mut layer: SwarmLayer<P>, particles: Vec<P>) -> SwarmLayer<P> {
    *layer.particles_mut() = particles;
    layer
}

fn compare_records<P: Record>(gpu: &mut Gpu, swarm: &SwarmLayer<P>, levels: u8) {
    let crowd = cast((0..).zip(swarm.particles()).filter_map(|(index, &record)| {
        let StyledParticle { position, tile, color, scale, rotation } = record.into();
        let character = character_of(swarm, tile, 0.0)?
            .with_position(position.map(f64::from))
            .with_scale(f64::from(scale));
        Some(character.with_rotation(rotation.into()).with_tint(color).with_tag(index))
    }));
    compare(gpu, swarm, &crowd, 0.15, levels);
}

#[test]
#[ignore = "slow"]
fn plain_particles_are_drawn_and_picked_as_characters_are() {
    let swarm = filled(SwarmLayer::new(palette()), scattered());
    on_both(|gpu| {
        compare_records(gpu, &swarm, 0);
        compare_records(gpu, &swarm.clone().with_sort(Sort::Feet), 0);
        let on_its_feet = swarm.clone().with_anchor([0.0, 1.0]);
        compare_records(gpu, &on_its_feet, 0);
        compare_records(gpu, &on_its_feet.with_sort(Sort::Feet), 0);
    });
}

#[test]
#[ignore = "slow"]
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
    on_both(|gpu| compare_records(gpu, &swarm, 2));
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
        // The first draw also sends seven texels for each tile, and one for none.
        assert_eq!((first.vertex_bytes, second.uploaded_bytes()), (120_000 + 85 * 16, 0));

        let frame = || {
            scene[id].particles_mut()[0].tile = 1;
            assert_eq!(gpu.draw(&scene, &camera).vertex_bytes, 120_000);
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
