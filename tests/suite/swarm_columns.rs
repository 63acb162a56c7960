//! A swarm of columns: its picture, its links, and what it sends.

use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use multiplane::depth::{Hit, Role};
use multiplane::swarm::{Columns, SwarmLayer};
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::swarms::*;

/// It has every column, and some are too short or too long.
fn horde() -> SwarmLayer<Columns> {
    let (mut random, mut swarm) = (Rng::with_seed(4), SwarmLayer::columnar(palette()));
    swarm.set_clips(clips()).unwrap();
    let columns = swarm.columns_mut();
    columns.positions.extend(scattered().iter().map(|particle| particle.position));
    columns.tiles.extend((0..200).map(|_| random.u32(..16)));
    columns.starts.extend((0..190).map(|_| random.i32(-40..40) as f32 / 64.0));
    columns
        .colors
        .extend((0..150).map(|_| Color::rgba(random.u8(..), 255, 99, random.u8(..) | 127)));
    columns
        .scales
        .extend((0..300).map(|_| [(); 2].map(|()| random.choice([1.0, 2.0, -1.0]).unwrap())));
    columns.flashes.extend((0..60).map(|_| Color::rgba(255, 0, 255, random.u8(..))));
    columns.rotations.extend((0..101).map(|_| random.i8(-4..=4) as f32 * FRAC_PI_2));
    columns.lifts.extend((0..170).map(|_| random.choice([0.0, 0.0, 9.0]).unwrap()));
    columns.z.extend((0..120).map(|_| f32::from(random.i8(-20..20))));
    swarm
}

fn as_characters(swarm: &SwarmLayer<Columns>) -> CharactersLayer {
    let columns = swarm.columns();
    cast(columns.positions.iter().enumerate().filter_map(|(at, position)| {
        let number = |column: &[f32]| f64::from(column.get(at).copied().unwrap_or(0.0));
        let tile = columns.tiles.get(at).copied().unwrap_or(0);
        let character = character_of(swarm, tile, number(&columns.starts))?
            .with_position(position.map(f64::from))
            .with_tint(columns.colors.get(at).copied().unwrap_or(Color::WHITE))
            .with_scale(columns.scales.get(at).unwrap_or(&[1.0; 2]).map(f64::from))
            .with_rotation(number(&columns.rotations))
            .with_lift(number(&columns.lifts));
        let flash = columns.flashes.get(at).copied().unwrap_or(Color::TRANSPARENT);
        Some(character.with_flash(flash, 1.0).with_z(number(&columns.z)).with_tag(at as u64))
    }))
}

#[test]
#[ignore = "slow"]
fn columns_are_drawn_and_picked_as_characters_are_in_each_sort() {
    on_both(|gpu| {
        for (sort, time) in [(Sort::Insertion, 0.15), (Sort::Feet, 0.33), (Sort::Z, 1000.01)] {
            let mut swarm = horde().with_sort(sort);
            // A character's tint is rounded to bytes after it has been premultiplied, and a particle's not.
            compare(gpu, &swarm, &as_characters(&swarm), time, 2);
            let Columns { positions, tiles, .. } = std::mem::take(swarm.columns_mut());
            swarm.columns_mut().positions = positions;
            swarm.columns_mut().tiles = tiles;
            compare(gpu, &swarm, &as_characters(&swarm), time, 0);
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_swarm_that_stands_on_its_feet_sorts_as_characters_do_at_any_scales() {
    on_both(|gpu| {
        for downs in [[1.0, 3.0], [1.0, -1.0]] {
            let mut swarm =
                SwarmLayer::columnar(palette()).with_anchor([0.5, 1.0]).with_sort(Sort::Feet);
            let columns = swarm.columns_mut();
            for (at, particle) in scattered().iter().enumerate() {
                columns.positions.push(particle.position);
                columns.tiles.push(particle.tile);
                columns.scales.push([[1.0, -1.0, 4.0][at % 3], downs[at % 2]]);
            }
            compare(gpu, &swarm, &as_characters(&swarm), 0.15, 0);
        }
    });
}

#[test]
fn a_clip_changes_frame_when_it_is_due_though_its_start_has_been_rounded() {
    let colors = [RED, GREEN, BLUE];
    let mut swarm = SwarmLayer::columnar([]);
    swarm
        .set_clips([Clip::looping(colors.map(|color| (plain([4, 4], color), 0.1))).unwrap()])
        .unwrap();
    swarm.columns_mut().positions.push([10.0; 2]);
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(swarm.clone());
        for start in [0.0, 0.1, 0.7, 63.9, 3600.3] {
            scene[id].columns_mut().starts = vec![start as f32].into();
            for step in [0, 1, 2, 3, 4, 3001] {
                for (early, frame) in [(0.0, step), (0.002, step + 2)] {
                    scene.set_time(start + 0.1 * step as f64 - early);
                    let shown = at(&gpu.shot(&scene, &gpu.camera()), 10, 10);
                    assert_eq!(shown, colors[frame % 3], "{start} + {step} - {early}");
                }
            }
        }
    });
}

#[test]
fn a_clip_that_is_too_long_is_refused() {
    let long = Clip::once([(plain([1, 1], RED), 600.0)]).unwrap();
    let error = SwarmLayer::columnar([]).set_clips([long]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

#[test]
fn only_the_columns_that_were_written_are_sent() {
    on_both(|gpu| {
        let (mut scene, camera) = (Scene::new(), gpu.camera());
        let id = scene.add(horde());
        let columns = scene[id].columns_mut();
        columns.positions.resize(4000, [50.0; 2]);
        columns.rotations.resize(4000, 0.0);
        let mut sent_after = |change: fn(&mut Columns)| {
            let mut frame = || {
                change(scene[id].columns_mut());
                scene.advance(0.05);
                gpu.draw(&scene, &camera)
            };
            // Each copy of the table catches up in its turn.
            (0..4).for_each(|_| _ = frame());
            assert_eq!(allocations::during(|| _ = frame()).allocations, 0);
            let stats = frame();
            assert_eq!(stats.draw_calls, 1);
            stats.uploaded_bytes() - stats.texture_bytes
        };
        assert_eq!(sent_after(|_| ()), 0);
        assert_eq!(sent_after(|columns| columns.positions[7][0] += 1.0), 4000 * 8);
        assert_eq!(sent_after(|columns| columns.rotations[7] += 1.0), 4000 * 4);
        assert_eq!(sent_after(|columns| columns.tiles[7] = 2), 200 * 4);
    });
}

#[test]
fn a_sorted_swarm_sends_nothing_while_it_is_still_and_draws_only_what_is_near() {
    on_both(|gpu| {
        let mut swarm = SwarmLayer::columnar([plain([4, 4], RED)]).with_sort(Sort::Feet);
        swarm.columns_mut().positions.extend((0..5000).map(|at| [at as f32 * 10.0, 20.0]));
        let scene = scene_of(swarm);
        let [_, second] = [(); 2].map(|()| gpu.draw(&scene, &gpu.camera()));
        assert_eq!(second.uploaded_bytes(), 0);
        assert!((1..40).contains(&second.quads), "{}", second.quads);
    });
}

#[test]
fn a_renderer_that_has_followed_every_change_draws_as_a_new_one_does() {
    on_both(|gpu| {
        let (mut random, mut scene) = (Rng::with_seed(5), Scene::new());
        let (id, mut spare) = (scene.add(horde()), horde().columns().clone());
        for step in 0..60 {
            let swarm = &mut scene[id];
            let count = swarm.columns().positions.len();
            match random.u8(..10) {
                0 => std::mem::swap(swarm.columns_mut(), &mut spare),
                1 => std::mem::swap(&mut swarm.columns_mut().z, &mut spare.lifts),
                2 => swarm.columns_mut().swap_remove(random.usize(..count)),
                3 => swarm.columns_mut().colors.resize(random.usize(..9000), GREEN),
                4 => swarm.columns_mut().positions.iter_mut().for_each(|at| at[1] += 3.0),
                5 => swarm.set_sort(random.choice([Sort::Insertion, Sort::Feet]).unwrap()),
                6 => swarm.set_tiles(palette().into_iter().skip(random.usize(..5))),
                7 => swarm.set_repeat(Repeat::X.every(random.choice([0.0, 90.0, 900.0]).unwrap())),
                8 => swarm.columns_mut().lifts.clear(),
                _ => swarm.columns_mut().tiles.reverse(),
            }
            scene.advance(0.04);
            let camera = gpu.camera_at([0.0; 2]);
            assert_same(
                &gpu.shot(&scene, &camera),
                &gpu.fresh_shot(&scene, &camera),
                &format!("{step}"),
            );
        }
    });
}

#[test]
fn removing_a_particle_leaves_the_others_as_they_were() {
    let mut columns = Columns::default();
    columns.positions.extend([[0.0; 2], [1.0; 2], [2.0; 2]]);
    columns.tiles.extend([5, 6, 7, 8]);
    columns.colors.extend([RED, GREEN]);
    columns.swap_remove(0);
    assert_eq!(*columns.positions, [[2.0; 2], [1.0; 2]]);
    assert_eq!(*columns.tiles, [7, 6]);
    assert_eq!(*columns.colors, [Color::WHITE, GREEN]);
    columns.swap_remove(1);
    assert_eq!(*columns.tiles, [7]);
}

/// Adds raised ground and upright tiles, and has `link` link each.
fn add_scenery(scene: &mut Scene, link: impl Fn(&mut Scene, LayerId<GridLayer>, Role)) {
    let mut ground = GridLayer::new([16, 16]).unwrap();
    ground.fill([-12, -12], [24, 24], &tile_of(noise(7, [16, 16], false))).unwrap();
    for x in -3..3 {
        ground.set_lift([x, x], 9);
    }
    let mut trees = hills(Orientation::Orthogonal, 3, 9);
    trees.clear_block([-9, -5], [18, 11]);
    for (grid, role) in [(ground, Role::Floor), (trees, Role::Upright)] {
        let grid = scene.add(grid);
        link(scene, grid, role);
    }
}

#[test]
fn a_swarm_is_drawn_and_picked_among_tiles_as_characters_are_on_either_side_of_a_link() {
    let swarm = horde();
    let mut expected = Scene::new();
    let crowd = expected.add(as_characters(&swarm));
    add_scenery(&mut expected, |scene, grid, role| scene.link(grid, crowd, role));
    on_both(|gpu| {
        for (is_linked_on, zoom) in [(false, 1.0), (true, 2.0)] {
            let mut scene = Scene::new();
            let id = scene.add(swarm.clone());
            add_scenery(&mut scene, |scene, grid, role| scene.link(grid, id, role));
            if is_linked_on {
                let nobody = scene.add(CharactersLayer::new());
                scene.link(id, nobody, Role::Upright);
                // Of two that are equally deep, the later layer is in front.
                scene[id].set_order(1);
            }
            let mut camera = gpu.camera_at([0.0; 2]);
            camera.set_zoom(zoom);
            let picture = gpu.shot(&scene, &camera);
            assert_close(&picture, &gpu.shot(&expected, &camera), 2, &format!("{zoom}"));
            let mut counts = [0; 2];
            for pointer in pixels(&picture).step_by(23).map(|(pixel, _)| pixel.map(f64::from)) {
                match (scene.pick(id, &camera, pointer), expected.pick(crowd, &camera, pointer)) {
                    (Some(Hit::Particle(layer, index)), Some(Hit::Character(character))) => {
                        assert_eq!(layer, id.erased());
                        assert_eq!(index as u64, expected[crowd][character].tag());
                        counts[0] += 1;
                    }
                    (Some(Hit::Cell(_, cell)), Some(Hit::Cell(_, other))) => {
                        assert_eq!(cell, other);
                        counts[1] += 1;
                    }
                    (None, None) => {}
                    others => panic!("{others:?} at {pointer:?}"),
                }
            }
            assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
        }
    });
}

#[test]
fn characters_walk_among_a_linked_swarm_of_any_size() {
    let (square, hero) = (plain([8, 8], RED), plain([8, 8], GREEN));
    on_both(|gpu| {
        for count in [2, 5000] {
            let mut swarm = SwarmLayer::columnar([square.clone()]).with_anchor([0.5, 1.0]);
            swarm
                .columns_mut()
                .positions
                .extend([[24.0, 24.0], [16.0, 16.0]].iter().cycle().take(count));
            let mut scene = Scene::new();
            let people =
                scene.add(cast([Character::new(hero.clone()).with_position([20.0, 20.0])]));
            let swarm = scene.add(swarm);
            scene.link(swarm, people, Role::Upright);
            let picture = gpu.shot(&scene, &gpu.camera());
            assert_eq!([at(&picture, 17, 13), at(&picture, 22, 18)], [GREEN, RED]);
        }
    });
}

#[test]
fn a_link_never_leads_round_in_a_circle() {
    let mut scene = Scene::new();
    let ids = [(); 3].map(|()| scene.add(horde()));
    for (layer, host) in [(0, 1), (1, 2), (2, 0), (1, 1)] {
        scene.link(ids[layer], ids[host], Role::Upright);
    }
    let alone = scene_of(horde().with_sort(Sort::Feet));
    on_both(|gpu| {
        let [all, one] = [&scene, &alone].map(|scene| gpu.shot(scene, &gpu.camera_at([0.0; 2])));
        assert_eq!(painted_bounds(&all), painted_bounds(&one));
        assert!(ink(&all) > ink(&one));
    });
}
