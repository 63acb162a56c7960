//! What touches in the world touches in the picture, and picking finds what the picture shows.

use fastrand::Rng;
use multiplane::depth::Role;
use multiplane::effects::Group;
use multiplane::loading::{Loader, Place, World};
use multiplane::swarm::{Particle, SwarmLayer};
use multiplane::*;

use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

#[test]
fn rooms_meet_with_no_crack_when_smoothed_or_snapped() {
    let folder = Folder::new();
    folder.save_image("red.png", &painted([200, 200], |_, _| RED));
    let tiles = r#"<tileset firstgid="1" tilewidth="200" tileheight="200"><image source="red.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer>"#;
    let image = r#"<imagelayer><image source="red.png"/></imagelayer>"#;
    on_both(|gpu| {
        for layer in [tiles, image] {
            let map = format!(
                r#"<map width="1" height="1" tilewidth="200" tileheight="200">{layer}</map>"#
            );
            let (path, mut world, mut scene) =
                (folder.save("a.tmx", map), World::new(), Scene::new());
            for corner in [[0.0, 0.0], [-200.0, 0.0], [0.0, -200.0], [-200.0, -200.0]] {
                world.insert(
                    &mut scene,
                    &Place::new(&path, glm::DVec2::from(corner)),
                    Loader::new().open(&path).unwrap(),
                );
            }
            let mut random = Rng::with_seed(1);
            for round in 0..24 {
                let mut camera = gpu.camera_at([random.f64() * 9.0, random.f64() * 9.0]);
                camera.set_zoom(0.7 + 2.0 * random.f64());
                camera.set_snaps(round % 3 != 0);
                camera.set_rotation(if round % 6 == 0 { random.f64() } else { 0.0 });
                let filter = if round % 3 == 1 { Filter::Nearest } else { Filter::Smooth };
                scene.ids().for_each(|id| scene[id].set_filter(filter));
                assert_eq!(
                    bounds_of(&gpu.shot(&scene, &camera), |color| color != RED),
                    None,
                    "{filter:?} {camera:?}"
                );
            }
        }
    });
}

#[test]
fn sprites_of_odd_and_even_widths_that_touch_neither_part_nor_overlap() {
    let (glass, widths) = (Color::rgba(255, 255, 255, 100), [16, 15, 16, 7, 9, 4]);
    let posts = widths.map(|width| plain([width, 8], glass));
    on_both(|gpu| {
        let mut random = Rng::with_seed(2);
        for round in 0..60 {
            let (snaps, mut left) =
                (round % 3 == 0, if round % 3 == 1 { random.f64() - 30.0 } else { -30.0 });
            let feet = widths.map(|width| {
                left += f64::from(width);
                [left - f64::from(width) / 2.0, 4.0]
            });
            let fence = cast(
                posts
                    .iter()
                    .zip(feet)
                    .map(|(post, feet)| Character::new(post.clone()).with_position(feet)),
            );
            let mut swarm = SwarmLayer::new(posts.clone()).with_anchor([0.5, 1.0]);
            swarm.particles_mut().extend(
                (0..)
                    .zip(feet)
                    .map(|(tile, at)| Particle { position: at.map(|it| it as f32), tile }),
            );
            let mut camera = gpu.camera_at([random.f64() * 4.0, 0.0]);
            camera.set_snaps(snaps);
            for scene in [scene_of(fence), scene_of(swarm)] {
                let picture = gpu.shot(&scene, &camera);
                let alphas = Vec::from_iter(
                    (0..160).map(|x| at(&picture, x, 60).a).filter(|alpha| *alpha > 0),
                );
                assert_eq!(
                    (alphas, painted_bounds(&picture).unwrap().size().x),
                    (vec![100; 67], 67.0),
                    "round {round}"
                );
            }
        }
    });
}

#[test]
fn a_hero_whom_a_pixelated_camera_follows_holds_still() {
    on_both(|gpu| {
        for (zoom, snaps) in [(1.0, false), (1.25, false), (1.0, true), (1.25, true)] {
            let (mut scene, mut camera) = (Scene::new(), gpu.camera());
            let people = scene.add(CharactersLayer::new());
            let hero = scene[people].add(Character::new(tile_of(noise(4, [7, 9], false))));
            camera.set_resolution([40, 30]);
            camera.set_pixelated(true);
            camera.set_snaps(snaps);
            camera.set_zoom(zoom);
            let mut first = None;
            for step in 0..20 {
                let position = [0.25, 0.11].map(|speed| 100.0 + speed * f64::from(step));
                scene[people][hero].set_position(position);
                camera.follow(position, 1.0 / 60.0);
                let picture = gpu.shot(&scene, &camera);
                assert_same(
                    &picture,
                    first.get_or_insert(picture.clone()),
                    &format!("step {step} of {camera:?}"),
                );
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn picking_agrees_with_the_picture_under_pixelation_and_a_turned_clip() {
    on_both(|gpu| {
        let mut random = Rng::with_seed(3);
        for round in 0..16 {
            let (mut scene, mut camera) =
                (Scene::new(), gpu.camera_at([random.f64(), random.f64()]));
            let block = Character::new(plain([21, 26], RED))
                .with_position([random.f64(), 12.0 + random.f64()]);
            let people =
                scene.add(cast([block.with_rotation(if round & 1 == 0 { 0.0 } else { 0.5 })]));
            camera.set_resolution([40, 30]);
            camera.set_pixelated(round & 2 == 0);
            camera.set_snaps(round & 4 == 0);
            if round & 8 == 0 {
                let hud = scene.add(
                    CharactersLayer::new()
                        .with_view_anchor(ViewAnchor::TOP_LEFT)
                        .with_rotates(false),
                );
                scene.groups_mut().push(
                    Group::new(..)
                        .with_space(hud.erased())
                        .with_clip(Rect::new([12.3, 9.0], [27.0, 22.6])),
                );
                camera.set_rotation(0.7);
            }
            let (picture, view) = (gpu.shot(&scene, &camera), scene.view(people, &camera));
            let is_wrong = |(pixel, color): &([u32; 2], Color)| {
                scene[people].pick(&view, pixel.map(f64::from)).is_some() != (color.a > 0)
            };
            // The rasteriser may round one virtual pixel on a slanted edge the other way.
            assert!(
                ink(&picture) > 1000.0 && pixels(&picture).filter(is_wrong).count() <= 16,
                "round {round}"
            );
        }
    });
}

#[test]
fn units_that_are_a_few_pixels_tall_stay_behind_trees() {
    let (mut scene, mut forest) = (Scene::new(), GridLayer::new([16, 16]).unwrap());
    forest.fill([-30, -30], [60, 60], &plain([16, 96], GREEN)).unwrap();
    let (forest, units) =
        (scene.add(forest), scene.add(cast([Character::new(plain([32, 48], RED))])));
    scene.link(forest, units, Role::Upright);
    on_both(|gpu| {
        for zoom in [0.1, 0.09, 0.07] {
            let mut camera = gpu.camera_at([0.0; 2]);
            camera.set_zoom(zoom);
            assert_eq!(
                bounds_of(&gpu.shot(&scene, &camera), |color| color == RED),
                None,
                "at {zoom}"
            );
        }
    });
}
