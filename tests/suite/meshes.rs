//! Meshes, held against a rasteriser on the CPU and against characters that should look the same.

use fastrand::Rng;
use multiplane::depth::{Hit, Role};
use multiplane::effects::{Group, Shader};
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::Lamp;
use multiplane::meshes::{Mesh, MeshLayer, Part, PartBlend, Texture, Vertex};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::meshes::*;
use crate::support::pictures::*;

const SMOOTHING: [Filter; 2] = [Filter::Smooth, Filter::Painted];
const SKY: Color = Color::rgb(90, 120, 150);

fn square(texture: impl Into<Texture>, side: f64) -> Part {
    sheet(texture, Rect::new([0.0; 2], [side; 2]), [1, 1])
}

#[test]
#[ignore = "slow"]
fn meshes_are_drawn_and_picked_as_a_plain_rasteriser_has_them() {
    on_both(|gpu| {
        for seed in 0..12 {
            let random = &mut Rng::with_seed(seed);
            let far = vec2(1e9, -3e8) * (seed % 2) as f64;
            let mut layer = MeshLayer::new()
                .with_filter([Filter::Nearest, Filter::Linear][seed as usize / 2 % 2])
                .with_sort([Sort::Insertion, Sort::Feet, Sort::Z][seed as usize % 3])
                .with_parallax(0.5);
            let ids = Vec::from_iter((0..7).map(|_| layer.add(random_mesh(random))));
            layer.iter_mut().for_each(|mesh| mesh.move_by(far));
            let mut shifts = vec![DVec2::zeros()];
            if seed >= 8 {
                layer.set_repeat(Repeat::X.every(130.0));
                shifts = Vec::from_iter((-2..=2).map(|copy| vec2(130.0 * f64::from(copy), 0.0)));
            }
            let mut scene = Scene::new();
            scene.set_background(SKY);
            let id = scene.add(layer);
            let mut camera = gpu.camera_at((far * 2.0).into());
            camera.set_zoom(1.0 + random.f64() / 2.0);
            camera.set_rotation(random.f64());
            let shot = gpu.shot(&scene, &camera);

            let view = scene.view(id, &camera);
            let mut painted = 0;
            for ([x, y], color) in pixels(&shot).step_by(7) {
                let center = vec2(x, y).cast::<f64>().add_scalar(0.5);
                // On the very edge of a triangle or a texel, a pixel may be on either side.
                let around = [[0.0, 0.0], [0.02, 0.0], [-0.02, 0.0], [0.0, 0.02], [0.0, -0.02]]
                    .map(|step| {
                        trace(
                            &scene[id],
                            &shifts,
                            SKY,
                            view.from_screen(center + DVec2::from(step)),
                        )
                    });
                let (expected, top) = around[0];
                if around
                    .iter()
                    .all(|&(near, near_top)| distance(near, expected) <= 2 && near_top == top)
                {
                    assert!(
                        distance(color, expected) <= 4,
                        "seed {seed} at {x}, {y}: {color:?} for {expected:?}"
                    );
                    if scene[id].filter() == Filter::Nearest {
                        let top = top.map(|(mesh, part)| (ids[mesh], part));
                        assert_eq!(scene[id].pick(&view, center), top, "seed {seed} at {x}, {y}");
                    }
                    painted += usize::from(expected != SKY);
                }
            }
            assert!(painted > 150, "seed {seed} shows {painted} pixels");
        }
    });
}

#[test]
fn a_mesh_shows_a_tile_as_a_character_does_with_its_flips_and_its_animation() {
    on_both(|gpu| {
        let set = Tileset::sheet(noise(1, [24, 8], true), [12, 8]).unwrap();
        let tile = set.with_animation(0, [(0, 1.0), (1, 1.0)]).unwrap().tile(0).unwrap();
        let wide = tile_of(noise(2, [2100, 8], false));
        let flips = [Flip::NONE, Flip::HORIZONTAL, Flip::VERTICAL | Flip::DIAGONAL];
        for tile in flips.map(|flip| tile.clone().flipped(flip)).into_iter().chain([wide]) {
            let feet = [20.0 - f64::from(tile.size().x) / 2.0, 30.0];
            let mut ours = scene_of(meshes([standing(&tile).with_position(feet)]).with_scale(3.0));
            let mut theirs =
                scene_of(cast([Character::new(tile).with_position(feet)]).with_scale(3.0));
            for time in [0.0, 1.5] {
                ours.set_time(time);
                theirs.set_time(time);
                let expected = gpu.shot(&theirs, &gpu.camera());
                assert_same(&gpu.shot(&ours, &gpu.camera()), &expected, "a tile");
            }
        }
    });
}

/// A wood in the dark, with shadows and normal maps. Every other figure is a mesh if `with_meshes`, and else a character.
fn wood(with_meshes: bool, camera: &Camera) -> (Scene, Vec<Option<usize>>) {
    let random = &mut Rng::with_seed(5);
    let figure = tile_of(noise(3, [12, 20], false));
    figure.set_normal_map(&noise(4, [12, 20], false)).unwrap();
    figure.set_emission_map(&noise(6, [12, 20], true)).unwrap();
    let mut scene = unlit_floor(Color::WHITE);
    scene.lighting_mut().ambient = Color::rgb(60, 60, 60);
    scene.lighting_mut().lamps.push(Lamp::point([80.0, 60.0], 120.0));
    let people = scene.add(
        CharactersLayer::new().with_shadows(Shadows::new(ShadowSource::distant([1.0, 0.5], 110.0))),
    );
    let rigs = scene.add(MeshLayer::new());
    let trees = scatter(
        GridLayer::new([16, 16]).unwrap(),
        random,
        &[tile_of(noise(8, [16, 30], true))],
        9,
        0.2,
    );
    let trees = scene.add(trees);
    scene.link(trees, people, Role::Upright);
    scene.link(rigs, people, Role::Upright);
    let mut hits = Vec::new();
    for index in 0..60 {
        let feet = [f64::from(random.u8(..160)), f64::from(2 * ((index * 37) % 60) + 9)];
        let lift = f64::from(index % 3 * 4);
        hits.push(if with_meshes && index % 2 == 0 {
            Hit::Mesh(rigs, scene[rigs].add(standing(&figure).with_position(feet).with_lift(lift)))
        } else {
            Hit::Character(
                scene[people]
                    .add(Character::new(figure.clone()).with_position(feet).with_lift(lift)),
            )
        });
    }
    let pointers =
        (0..160 * 120).step_by(11).map(|at| [f64::from(at % 160) + 0.5, f64::from(at / 160) + 0.5]);
    let picked = pointers.map(|pointer| scene.pick(people, camera, pointer));
    let picked = Vec::from_iter(picked.map(|hit| hits.iter().position(|own| Some(*own) == hit)));
    (scene, picked)
}

#[test]
fn linked_meshes_sort_take_light_cast_shadows_and_are_picked_as_characters_are() {
    on_both(|gpu| {
        let camera = gpu.camera();
        let [(theirs, expected), (mut ours, picked)] =
            [false, true].map(|with_meshes| wood(with_meshes, &camera));
        assert_eq!(picked, expected);
        let expected = gpu.shot(&theirs, &camera);
        // A shadow's texels are not on whole pixels, so a few on their edges may fall either way.
        assert!(count_differences(&gpu.shot(&ours, &camera), &expected, 2) < 40);

        // Meshes that were first seen in another order lie in another order on the GPU.
        let rigs = ours.ids().find_map(|id| ours.typed::<MeshLayer>(id)).unwrap();
        gpu.renderer = gpu.new_renderer();
        for _ in 0..2 {
            ours[rigs]
                .iter_mut()
                .for_each(|mesh| mesh.set_position([mesh.position().x, 130.0 - mesh.position().y]));
            gpu.clear();
            gpu.draw(&ours, &camera);
        }
        assert!(count_differences(&gpu.take(), &expected, 2) < 40);
    });
}

#[test]
fn every_image_of_a_mesh_casts_a_shadow_and_no_part_that_adds_does() {
    on_both(|gpu| {
        let bar = |left: f64, seed| {
            sheet(noise(seed, [4, 4], false), Rect::new([left, -20.0], [left + 10.0, 0.0]), [1, 1])
        };
        let parts = [bar(0.0, 1), bar(20.0, 2), bar(40.0, 3).with_blend(PartBlend::Add)];
        let mesh = Mesh::new(parts).with_position([10.0, 40.0]);
        let shy = mesh.clone().with_position([90.0, 40.0]).with_casts_shadow(false);
        let layer = meshes([mesh, shy])
            .with_shadows(Shadows::new(ShadowSource::distant([0.0, 1.0], 100.0)));
        let below = crop(&gpu.shot(&scene_of(layer.clone()), &gpu.camera()), [0, 40], [160, 80]);
        assert_eq!(painted_bounds(&below), Some(Rect::new([10.0, 0.0], [40.0, 20.0])));
        assert_eq!(pixels(&below).filter(|(_, color)| color.a > 0).count(), 400);

        let only_shadows = gpu.shot(&scene_of(layer.with_offset([0.0, -50.0])), &gpu.camera());
        assert_eq!(painted_bounds(&only_shadows), Some(Rect::new([10.0, 0.0], [40.0, 10.0])));
    });
}

#[test]
fn a_grey_part_that_multiplies_darkens_what_is_behind_its_group() {
    on_both(|gpu| {
        let part = square(plain([2, 2], Color::rgba(128, 128, 128, 200)), 50.0)
            .with_blend(PartBlend::Multiply);
        let mut scene = scene_of(meshes([Mesh::new([part])]).with_order(1));
        scene.set_background(SKY);
        let expected = gpu.shot(&scene, &gpu.camera());
        assert!(at(&expected, 9, 9).b < 100);
        scene.groups_mut().push(Group::new(1..).with_opacity(0.999));
        assert_close(&gpu.shot(&scene, &gpu.camera()), &expected, 1, "in a group");
    });
}

#[test]
fn a_layers_blend_mode_applies_to_each_part_over_the_last() {
    on_both(|gpu| {
        let art = tile_of(noise(1, [30, 30], true));
        let places = [[40.0, 50.0], [50.0, 60.0], [90.0, 70.0]];
        let [mut ours, mut theirs] =
            [(); 2].map(|()| scene_of(ImageLayer::new(noise(2, [160, 120], false))));
        ours.add(
            meshes(places.map(|at| standing(&art).with_position(at))).with_blend(Blend::Difference),
        );
        theirs.add(
            cast(places.map(|at| Character::new(art.clone()).with_position(at)))
                .with_blend(Blend::Difference),
        );
        let expected = gpu.shot(&theirs, &gpu.camera());
        assert_same(&gpu.shot(&ours, &gpu.camera()), &expected, "Difference");
    });
}

#[test]
fn premultiplied_art_and_colors_give_the_picture_of_straight_ones() {
    on_both(|gpu| {
        let art = painted([40, 40], |x, y| Color::rgba(6 * x as u8, 200, 90, 6 * y as u8));
        let shot = |gpu: &mut crate::support::gpu::Gpu, art: Image, color, is_premultiplied| {
            let mut part = square(art, 40.0).with_premultiplied_colors(is_premultiplied);
            part.colors_mut().fill(color);
            gpu.shot(&scene_of(meshes([Mesh::new([part])])), &gpu.camera())
        };
        let expected = shot(gpu, art.clone(), Color::rgba(255, 100, 0, 153), false);
        let actual =
            shot(gpu, premultiplied(&art).unpremultiplied(), Color::rgba(153, 60, 0, 153), true);
        assert_same(&actual, &expected, "premultiplied");
    });
}

#[test]
fn smoothed_edges_keep_a_meshs_area_and_leave_no_seam_within_it() {
    on_both(|gpu| {
        let whole = sheet(Texture::White, Rect::new([-20.0; 2], [20.0; 2]), [3, 3]);
        let loose =
            whole.indices().iter().map(|&index| whole.vertices().nth(index as usize).unwrap());
        let soup = Part::default().with_triangles(loose, &Vec::from_iter(0..54)).unwrap();
        for filter in SMOOTHING {
            for part in [&whole, &soup] {
                let mesh = Mesh::new([part.clone()])
                    .with_position([80.3, 60.1])
                    .with_rotation(0.3)
                    .with_scale([2.0, 0.5]);
                let shot = gpu.shot(
                    &scene_of(meshes([mesh.with_opacity(0.6)]).with_filter(filter)),
                    &gpu.camera(),
                );
                assert!((ink(&shot) / 0.6 - 1600.0).abs() < 8.0, "{}", ink(&shot) / 0.6);
                assert!(
                    pixels(&shot).filter(|(_, color)| (9..144).contains(&color.a)).count() > 150
                );
                assert!(pixels(&shot).all(|(_, color)| color.a <= 153));
                assert!(pixels(&crop(&shot, [68, 56], [24, 8])).all(|(_, color)| color.a == 153));
            }
        }
    });
}

#[test]
fn a_mesh_of_a_few_pixels_is_no_brighter_than_its_paint() {
    on_both(|gpu| {
        for side in [0.4, 1.5, 4.0, 9.0] {
            let part = sheet(Texture::White, Rect::new([0.0; 2], [side; 2]), [20, 20]);
            let mesh = Mesh::new([part]).with_position([9.4, 9.3]).with_opacity(0.4);
            let shot =
                gpu.shot(&scene_of(meshes([mesh]).with_filter(Filter::Painted)), &gpu.camera());
            assert!(pixels(&shot).all(|(_, color)| color.a <= 102), "{side}");
        }
    });
}

#[test]
fn loose_triangles_that_start_out_in_one_point_meet_with_no_seam_once_they_have_grown() {
    on_both(|gpu| {
        let whole = square(Texture::White, 40.0);
        let loose =
            whole.indices().iter().map(|&index| whole.vertices().nth(index as usize).unwrap());
        let seed = Part::default()
            .with_triangles([Vertex::new([5.0; 2], [0.0; 2]); 6], &[0, 1, 2, 3, 4, 5])
            .unwrap();
        let mut scene = Scene::new();
        let layer = scene.add(MeshLayer::new().with_filter(Filter::Painted));
        let mesh = scene[layer].add(Mesh::new([seed]));
        gpu.shot(&scene, &gpu.camera());
        scene[layer][mesh].parts_mut()[0].set_triangles(loose, &[0, 1, 2, 3, 4, 5]).unwrap();
        assert_eq!(ink(&crop(&gpu.shot(&scene, &gpu.camera()), [2; 2], [36; 2])), 36.0 * 36.0);
    });
}

#[test]
fn on_whole_pixels_every_filter_shows_a_mesh_as_it_was_painted() {
    on_both(|gpu| {
        let art = noise(1, [32, 32], true);
        for texture in [Texture::from(art.clone()), tile_of(art.clone()).into()] {
            for filter in SMOOTHING.into_iter().chain([Filter::Nearest, Filter::Linear]) {
                let mesh = Mesh::new([square(texture.clone(), 32.0)]).with_position([9.0, 9.0]);
                let shot = gpu.shot(&scene_of(meshes([mesh]).with_filter(filter)), &gpu.camera());
                let expected = gpu.shot(
                    &scene_of(ImageLayer::new(art.clone()).with_offset([9.0, 9.0])),
                    &gpu.camera(),
                );
                assert_close(&shot, &expected, 2, &format!("{filter:?}"));
            }
        }
    });
}

#[test]
fn a_thin_line_on_a_small_mesh_keeps_its_paint_as_it_slides() {
    on_both(|gpu| {
        let line =
            painted([256, 256], |x, _| if x / 2 == 64 { Color::WHITE } else { Color::TRANSPARENT });
        for texture in [Texture::from(line.clone()), tile_of(line).into()] {
            for filter in SMOOTHING {
                for step in 0..5 {
                    let mesh = Mesh::new([square(texture.clone(), 64.0)])
                        .with_position([f64::from(step) / 5.0, 9.0]);
                    let shot =
                        gpu.shot(&scene_of(meshes([mesh]).with_filter(filter)), &gpu.camera());
                    assert!(
                        (ink(&shot) / 32.0 - 1.0).abs() < 0.15,
                        "{filter:?} shows {}",
                        ink(&shot) / 32.0
                    );
                }
            }
        }
    });
}

#[test]
fn a_shader_sees_a_parts_uv_its_picture_and_its_meshs_params() {
    const SHIFT: &str =
        "vec4 shade(Fragment f) { return sprite_at(fract(f.uv + f.params.xy / f.sprite_size)); }";
    on_both(|gpu| {
        let art = noise(1, [32, 16], true);
        let shifted = painted([32, 16], |x, y| at(&art, (x + 5) % 32, (y + 3) % 16));
        let expected = gpu.shot(&scene_of(ImageLayer::new(shifted)), &gpu.camera());
        for texture in [Texture::from(art.clone()), tile_of(art.clone()).into()] {
            for filter in [Filter::Nearest, Filter::Painted] {
                let part = sheet(texture.clone(), Rect::new([0.0; 2], [32.0, 16.0]), [2, 2]);
                let layer = meshes([Mesh::new([part]).with_shader_params([5.0, 3.0, 0.0, 0.0])]);
                let scene = scene_of(layer.with_filter(filter).with_shader(Shader::new(SHIFT)));
                assert_close(
                    &gpu.shot(&scene, &gpu.camera()),
                    &expected,
                    2,
                    &format!("{filter:?}"),
                );
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_shader_reads_its_sprite_through_the_painted_filter_on_every_kind_of_layer() {
    const MIRROR: &str = "vec4 shade(Fragment f) { return sprite_at(vec2(1.0 - f.uv.x, f.uv.y)); }";
    let layers = |art: Image| -> [AnyLayer; 5] {
        let tile = tile_of(art.clone());
        let rect = Rect::new([0.0; 2], [64.0; 2]);
        let mut grid = GridLayer::new([64, 64]).unwrap();
        grid.set([0, 0], &tile);
        [
            Box::new(grid),
            Box::new(ImageLayer::new(art)),
            Box::new(cast([Character::new(tile.clone()).with_anchor([0.0; 2])])),
            Box::new(layer_of(shapes::Panel::new(tile.clone(), [0; 4], rect))),
            Box::new(meshes([Mesh::new([sheet(tile, rect, [1, 1])])])),
        ]
    };
    on_both(|gpu| {
        let art = noise(1, [64, 64], true);
        let mirrored = painted([64, 64], |x, y| at(&art, 63 - x, y));
        for (kind, (shaded, plain)) in layers(art).into_iter().zip(layers(mirrored)).enumerate() {
            let [actual, expected] =
                [shaded.with_shader(Shader::new(MIRROR)), plain].map(|layer| {
                    let layer =
                        layer.with_filter(Filter::Painted).with_scale(0.3).with_offset([9.3, 9.6]);
                    gpu.shot(&scene_of(layer), &gpu.camera())
                });
            assert_close(
                &crop(&actual, [10, 10], [18, 18]),
                &crop(&expected, [10, 10], [18, 18]),
                3,
                &format!("kind {kind}"),
            );
        }
    });
}

#[test]
fn bad_indices_are_refused_and_change_nothing() {
    let mut part = square(Texture::White, 9.0);
    let before = (Vec::from_iter(part.vertices()), part.indices().to_vec());
    let three = [Vertex::new([0.0; 2], [0.0; 2]); 3];
    let cases: [(&[i64], &str); 4] = [
        (&[0, 1, 3], "index 2 is 3, but there are 3 vertices"),
        (&[0, -1, 2], "index 1 is -1, but there are 3 vertices"),
        (&[0, 1, 2, 2, 1, 3], "index 5 is 3, but there are 3 vertices"),
        (&[0, 1], "2 indices do not make whole triangles"),
    ];
    for (indices, message) in cases {
        let error = part.set_triangles(three, indices).unwrap_err();
        assert_eq!((error.kind(), error.to_string()), (ErrorKind::Argument, message.into()));
        assert_eq!((Vec::from_iter(part.vertices()), part.indices().to_vec()), before);
    }
}

#[test]
fn a_number_that_is_not_finite_draws_nothing_and_spares_the_other_meshes() {
    let spoilers: [fn(&mut Mesh, f64); 7] = [
        |mesh, bad| mesh.parts_mut()[0].positions_mut()[1][0] = bad as f32,
        |mesh, bad| mesh.parts_mut()[0].uvs_mut()[3][1] = bad as f32,
        |mesh, bad| mesh.set_position([bad, 0.0]),
        |mesh, bad| mesh.set_scale([1.0, bad]),
        |mesh, bad| mesh.set_rotation(bad),
        |mesh, bad| mesh.set_lift(bad),
        |mesh, bad| mesh.set_opacity(-bad.abs()),
    ];
    on_both(|gpu| {
        let sound = Mesh::new([square(Texture::White, 9.0)]).with_position([90.0; 2]);
        let expected = gpu.shot(&scene_of(meshes([sound.clone()])), &gpu.camera());
        for spoil in spoilers {
            for bad in [f64::NAN, f64::INFINITY, -1e300] {
                let mut scene = Scene::new();
                let id = scene.add(meshes([sound.clone()]).with_sort(Sort::Feet));
                let spoilt = scene[id].add(Mesh::new([square(Texture::White, 50.0)]));
                gpu.shot(&scene, &gpu.camera());
                spoil(&mut scene[id][spoilt], bad);
                assert_same(&gpu.shot(&scene, &gpu.camera()), &expected, "spoilt");
                assert_eq!(scene[id].pick(&scene.view(id, &gpu.camera()), [5.0, 5.0]), None);
            }
        }
    });
}

#[test]
fn a_camera_that_snaps_or_is_pixelated_moves_a_mesh_as_it_does_a_character() {
    on_both(|gpu| {
        let art = tile_of(noise(1, [8, 8], true));
        for (is_pixelated, step) in
            [false, true].into_iter().flat_map(|choice| (0..4).map(move |step| (choice, step)))
        {
            let feet = [9.1 + 0.3 * f64::from(step), 20.4];
            let mut camera = gpu.camera_at([17.3, 14.2]);
            camera.set_resolution([40, 30]);
            camera.set_snaps(!is_pixelated);
            camera.set_pixelated(is_pixelated);
            let expected = gpu.shot(
                &scene_of(cast([Character::new(art.clone()).with_position(feet).with_lift(2.3)])),
                &camera,
            );
            let actual = gpu.shot(
                &scene_of(meshes([standing(&art).with_position(feet).with_lift(2.3)])),
                &camera,
            );
            assert_same(&actual, &expected, "snapped");
        }
    });
}
