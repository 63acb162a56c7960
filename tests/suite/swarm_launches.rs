//! Particles that are launched, and left to the GPU.

use fastrand::Rng;
use multiplane::swarm::{Aging, LaunchedParticle, SwarmLayer};
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::swarms::*;

/// Their numbers are exact in single precision at the times that the tests look, and their faded colours in bytes.
fn volley() -> Vec<LaunchedParticle> {
    let mut random = Rng::with_seed(6);
    let launched = scattered().into_iter().map(|particle| LaunchedParticle {
        position: particle.position,
        velocity: [(); 2].map(|()| random.i8(-20..20).into()),
        acceleration: [0.0, 16.0],
        birth: random.i8(-4..2) as f32 / 2.0,
        life: 2.0,
        tile: random.u32(..16),
        color: Color::rgb(255, 51 * random.u8(..6), 204),
        ..LaunchedParticle::default()
    });
    launched.collect()
}

#[test]
#[ignore = "slow"]
fn they_fly_fade_and_grow_as_characters_that_are_moved_so_would() {
    // A week into the game, where single precision would count in sixteenths of a second.
    let launch = 604_800.01;
    on_both(|gpu| {
        for (repeats, sort, elapsed) in
            [(false, Sort::Insertion, 0.5), (true, Sort::Insertion, 131.0), (true, Sort::Feet, 3.5)]
        {
            let aging = Aging { tint: Color::rgba(255, 255, 255, 55), scale: 5.0, repeats };
            let mut swarm = SwarmLayer::launched(palette()).with_aging(aging).with_sort(sort);
            swarm.set_clips(clips()).unwrap();
            swarm.launch(launch, volley());
            let crowd = cast((0..).zip(volley()).filter_map(|(index, particle)| {
                let age = elapsed - f64::from(particle.birth);
                let age = Some(if repeats { age % 2.0 } else { age })
                    .filter(|age| (0.0..2.0).contains(age))?;
                let [start, velocity, acceleration] =
                    [particle.position, particle.velocity, particle.acceleration]
                        .map(|pair| glm::DVec2::from(pair.map(f64::from)));
                let character = character_of(&swarm, particle.tile, launch + elapsed - age)?
                    .with_position(start + velocity * age + acceleration * age * age / 2.0)
                    .with_scale(1.0 + 2.0 * age)
                    .with_tint(particle.color);
                Some(character.with_opacity(1.0 - age * 100.0 / 255.0).with_tag(index))
            }));
            compare(gpu, &swarm, &crowd, launch + elapsed, 1);
        }
    });
}

#[test]
fn endless_rain_uploads_nothing_wherever_the_camera_goes() {
    let drop = |at: u32| LaunchedParticle {
        position: [(at % 250 * 4) as f32, (at / 250 * 25) as f32],
        velocity: [10.0, 200.0],
        ..LaunchedParticle::default()
    };
    let mut rain = SwarmLayer::launched([plain([1, 3], BLUE)])
        .with_aging(Aging { repeats: true, ..Aging::default() })
        .with_repeat(Repeat::BOTH.every(1000.0));
    rain.launch(0.0, (0..10_000).map(drop));
    let mut scene = scene_of(rain);
    on_both(|gpu| {
        gpu.draw(&scene, &gpu.camera());
        for step in 0..5 {
            scene.advance(7.3);
            let camera = gpu.camera_at([f64::from(step) * 1e5 + 333.0, -777.0 * f64::from(step)]);
            let stats = gpu.draw(&scene, &camera);
            assert_eq!((stats.draw_calls, stats.uploaded_bytes()), (1, 0));
            assert!(ink(&gpu.shot(&scene, &camera)) > 300.0);
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_fountain_sends_what_it_launches_and_does_not_fill_up_with_the_dead() {
    on_both(|gpu| {
        let (mut scene, camera) = (Scene::new(), gpu.camera());
        let id = scene.add(SwarmLayer::launched([plain([2, 2], RED)]));
        let spark =
            LaunchedParticle { position: [50.0; 2], velocity: [30.0, 0.0], ..Default::default() };
        let mut frame = |count: usize| {
            scene.advance(0.01);
            let now = scene.time();
            scene[id].launch(now, std::iter::repeat_n(spark, count));
            gpu.draw(&scene, &camera)
        };
        frame(20_000);
        let stats = Vec::from_iter((0..800).map(|_| frame(10)));
        // A hundred frames' worth are alive.
        assert!(stats[110..].iter().all(|stats| (1000..2600).contains(&stats.quads)));
        // Each is sent to the three copies of the table, and again when the dead are dropped.
        let sent: u64 = stats[200..].iter().map(Stats::uploaded_bytes).sum();
        assert!(sent <= 600 * 10 * 48 * 7, "{sent}");
        assert_eq!(allocations::during(|| (0..300).for_each(|_| _ = frame(10))).allocations, 0);

        assert_same(&gpu.shot(&scene, &camera), &gpu.fresh_shot(&scene, &camera), "under way");
        scene.advance(1.01);
        assert_eq!(gpu.draw(&scene, &camera).draw_calls, 0);
    });
}

#[test]
fn numbers_that_make_no_sense_spoil_no_other_particle() {
    let good = LaunchedParticle { position: [20.0; 2], ..Default::default() };
    let far = LaunchedParticle { position: [60.0; 2], ..good };
    let bad = [
        LaunchedParticle { life: 0.0, ..far },
        LaunchedParticle { life: -1.0, ..far },
        LaunchedParticle { life: f32::NAN, ..far },
        LaunchedParticle { birth: f32::NAN, ..far },
        LaunchedParticle { birth: f32::INFINITY, ..far },
        LaunchedParticle { velocity: [f32::NAN; 2], ..far },
    ];
    on_both(|gpu| {
        for (repeats, sort) in
            [(false, Sort::Insertion), (true, Sort::Insertion), (true, Sort::Feet)]
        {
            let aging = Aging { repeats, ..Aging::default() };
            let mut swarm =
                SwarmLayer::launched([plain([4, 4], RED)]).with_aging(aging).with_sort(sort);
            swarm.launch(
                0.0,
                bad.into_iter().chain([LaunchedParticle { life: f32::INFINITY, ..good }]),
            );
            let mut scene = scene_of(swarm);
            scene.set_time(0.5);
            let picture = gpu.shot(&scene, &gpu.camera());
            assert_eq!(painted_bounds(&picture), Some(Rect::new([18.0; 2], [22.0; 2])));
        }
    });
}
