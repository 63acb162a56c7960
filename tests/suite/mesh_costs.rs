//! What meshes send and allocate, and that what is kept on the GPU never goes stale.

use std::time::Duration;

use fastrand::Rng;
use multiplane::meshes::{Mesh, MeshId, MeshLayer, StripPoint, Texture};
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, on_both};
use crate::support::meshes::*;
use crate::support::pictures::*;

/// The bytes of the positions of a rig, which has 11 by 11 vertices, and of all that those have.
const POSITION_BYTES: u64 = 122 * 8;
const RIG_BYTES: u64 = POSITION_BYTES + 121 * 24;

fn rigs(count: u32) -> (Scene, LayerId<MeshLayer>, Vec<MeshId>) {
    let rig = Mesh::new([sheet(
        noise(1, [16, 16], true),
        Rect::new([-8.0, -16.0], [8.0, 0.0]),
        [10, 10],
    )]);
    let mut layer = MeshLayer::new().with_sort(Sort::Feet);
    let place = |index: u32| [f64::from(index % 15 * 10 + 9), f64::from(index / 15 * 5 + 18)];
    let ids =
        Vec::from_iter((0..count).map(|index| layer.add(rig.clone().with_position(place(index)))));
    let mut scene = Scene::new();
    let id = scene.add(layer);
    (scene, id, ids)
}

#[test]
fn only_what_has_changed_of_a_mesh_is_sent() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let (mut scene, layer, ids) = rigs(300);
    let mut camera = gpu.camera();
    let first = gpu.draw(&scene, &camera);
    assert_eq!((first.draw_calls, first.quads), (1, 30_000));
    camera.set_position([83.3, 61.0]);
    camera.set_zoom(0.9);
    assert_eq!(gpu.draw(&scene, &camera).uploaded_bytes(), 0);

    scene[layer][ids[7]].parts_mut()[0].positions_mut()[0][0] += 1.0;
    assert_eq!(gpu.draw(&scene, &camera).uploaded_bytes(), POSITION_BYTES);

    let part = scene[layer][ids[8]].parts()[0].clone();
    scene[layer][ids[8]].parts_mut()[0].set_triangles(part.vertices(), part.indices()).unwrap();
    // Another copy of the table takes its turn, and is sent the last change too.
    assert_eq!(gpu.draw(&scene, &camera).uploaded_bytes(), 2 * POSITION_BYTES);

    // The other copies catch up in the first few.
    let moves = (0..12).map(|_| {
        scene[layer][ids[9]].move_by([0.5, 4.0]);
        gpu.draw(&scene, &camera)
    });
    let moved = moves.last().unwrap();
    assert!(moved.uploaded_bytes() <= 64, "{moved:?}");
    assert!(moved.draw_calls <= 4, "{moved:?}");

    scene[layer].add(Mesh::new([part]).with_position([50.0, 50.0]));
    assert_eq!(gpu.draw(&scene, &camera).index_bytes, 600 * 4);
}

#[test]
fn a_trail_that_grows_among_still_meshes_sends_only_itself() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let (mut scene, layer, _) = rigs(300);
    let trail = scene[layer].add(Mesh::new([Default::default()]).with_position([0.0, 60.0]));
    for length in 2..40 {
        let path = (0..length).map(|at| StripPoint::new([f64::from(at) * 3.0, 0.0], 4.0));
        scene[layer][trail].parts_mut()[0].set_strip(path);
        let stats = gpu.draw(&scene, &gpu.camera());
        assert!(
            length == 2 || (stats.uploaded_bytes() < 6000 && stats.draw_calls == 3),
            "{length}: {stats:?}"
        );
    }
}

#[test]
fn a_loading_screen_uploads_the_images_of_meshes_that_are_out_of_view() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let (mut scene, layer, _) = rigs(3);
    scene[layer].set_filter(Filter::Painted);
    let mut preparation = Preparation::new();
    while !preparation.is_done() {
        gpu.renderer
            .prepare(&scene, &gpu.camera_at([9e3; 2]), &mut preparation, Duration::MAX)
            .unwrap();
    }
    let stats = gpu.draw(&scene, &gpu.camera());
    assert_eq!((stats.draw_calls, stats.texture_bytes, stats.programs_linked), (1, 0, 0));
}

#[test]
fn rewriting_vertices_allocates_nothing() {
    let gpu = &mut Gpu::new(Api::Desktop);
    for filter in [Filter::Linear, Filter::Painted] {
        let (mut scene, layer, ids) = rigs(40);
        scene[layer].set_filter(filter);
        let spare = scene[layer][ids[0]].parts()[0].clone();
        let mut frame = |step: u32| {
            for mesh in scene[layer].iter_mut() {
                mesh.parts_mut()[0]
                    .positions_mut()
                    .iter_mut()
                    .for_each(|position| position[0] += 0.01);
            }
            scene[layer][ids[1]].parts_mut()[0]
                .set_triangles(spare.vertices(), spare.indices())
                .unwrap();
            let path = (0..9 + step % 3).map(|at| StripPoint::new([f64::from(at) * 3.0, 0.0], 4.0));
            scene[layer][ids[2]].parts_mut()[0].set_strip(path);
            gpu.draw(&scene, &gpu.camera());
        };
        (0..9).for_each(&mut frame);
        assert_eq!(allocations::during(|| (0..9).for_each(frame)).allocations, 0, "{filter:?}");
    }
}

#[test]
fn meshes_that_have_been_shuffled_come_back_to_one_draw_call() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let (mut scene, layer, _) = rigs(300);
    gpu.draw(&scene, &gpu.camera());
    for seed in [1, 2, 1, 2] {
        let random = &mut Rng::with_seed(seed);
        scene[layer].iter_mut().for_each(|mesh| mesh.set_z(random.f64() * 200.0));
        assert_eq!(gpu.draw(&scene, &gpu.camera()).draw_calls, 1);
    }
}

#[test]
fn meshes_that_come_and_go_do_not_have_those_that_stay_sent_again() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let (mut scene, layer, ids) = rigs(20);
    gpu.draw(&scene, &gpu.camera());
    let visitor = scene[layer][ids[0]].clone();
    for frame in 0..100 {
        let id = scene[layer].add(visitor.clone());
        let stats = gpu.draw(&scene, &gpu.camera());
        assert!(
            stats.vertex_bytes < RIG_BYTES + 20 * POSITION_BYTES && stats.index_bytes == 600 * 4,
            "{frame}: {stats:?}"
        );
        scene[layer].remove(id);
    }
}

#[test]
#[ignore = "slow"]
fn two_still_cameras_that_share_meshes_come_to_send_nothing() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let (scene, ..) = rigs(600);
    let cameras =
        [gpu.camera_at([30.0, 110.0]), gpu.camera_at([130.0, 110.0])].map(|mut camera| {
            camera.set_zoom([1.0, 0.5]);
            camera
        });
    let frames = (0..30).map(|_| {
        cameras.iter().map(|camera| gpu.draw(&scene, camera).uploaded_bytes()).sum::<u64>()
    });
    assert_eq!(frames.skip(20).sum::<u64>(), 0);
}

#[test]
fn meshes_out_of_view_are_not_sent_and_those_left_behind_are_freed() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let rig = Mesh::new([sheet(Texture::White, Rect::new([0.0; 2], [30.0; 2]), [10, 10])]);
    let scene = scene_of(meshes(
        (0..3000).map(|index| rig.clone().with_position([f64::from(index) * 40.0, 0.0])),
    ));
    assert!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes() < 12 * RIG_BYTES);
    for step in 0..600 {
        assert!(gpu.draw(&scene, &gpu.camera_at([f64::from(step) * 200.0, 0.0])).quads > 0);
    }
    let bytes: i32 = gpu.buffers(99).iter().map(|(size, _)| size).sum();
    assert!(bytes < 3 << 20, "{bytes}");
}

#[test]
#[ignore = "slow"]
fn a_renderer_that_has_followed_random_changes_draws_as_a_fresh_one() {
    on_both(|gpu| {
        let random = &mut Rng::with_seed(2);
        let mut scene = Scene::new();
        let layer = scene.add(MeshLayer::new().with_sort(Sort::Feet));
        let people = scene.add(cast((0..20).map(|at| {
            Character::new(plain([8, 12], RED))
                .with_position([f64::from(at * 7 - 70), f64::from(at * 5 - 50)])
        })));
        let mut ids =
            Vec::from_iter((0..120).map(|_| scene[layer].add(random_mesh(random).with_scale(0.3))));
        let mut cameras = [gpu.camera_at([-40.0, 0.0]), gpu.camera_at([60.0, 9.0])];
        for step in 0..120 {
            let id = ids[random.usize(..ids.len())];
            match random.u8(..12) {
                0 => scene[layer][id].move_by([9.0, random.f64() * 40.0 - 20.0]),
                1 => scene[layer][id].parts_mut()[0].positions_mut()[0][1] += 9.0,
                2 => scene[layer][id].parts_mut().reverse(),
                3 => scene[layer][id].parts_mut()[0] = random_part(random),
                4 if random.bool() => scene[layer][id].parts_mut()[0].colors_mut()[0] = BLUE,
                4 => scene[layer][id].parts_mut()[0].set_texture(plain([3, 3], GREEN)),
                5 => {
                    let path = (0..random.u16(2..200))
                        .map(|at| StripPoint::new([f64::from(at), f64::from(at % 7)], 3.0));
                    scene[layer][id].parts_mut()[0].set_strip(path)
                }
                6 => {
                    scene[layer].remove(id);
                    ids.retain(|own| *own != id);
                    ids.push(scene[layer].add(random_mesh(random).with_scale(0.3)));
                }
                7 => cameras[0].set_position([random.f64() * 300.0 - 150.0, 0.0]),
                8 if random.u8(..4) == 0 => {
                    scene[layer].set_filter([Filter::Linear, Filter::Painted][random.usize(..2)])
                }
                9 if random.bool() => scene.link(layer, people, depth::Role::Upright),
                9 => scene.unlink(layer),
                10 => scene[layer]
                    .iter_mut()
                    .step_by(3)
                    .for_each(|mesh| mesh.set_z(random.f64() * 50.0)),
                _ => scene[layer][id].set_visible(random.bool()),
            }
            gpu.draw(&scene, &cameras[1]);
            gpu.clear();
            let shot = gpu.shot(&scene, &cameras[0]);
            if step % 30 == 29 {
                assert_close(
                    &shot,
                    &gpu.fresh_shot(&scene, &cameras[0]),
                    1,
                    &format!("step {step}"),
                );
            }
        }
    });
}
