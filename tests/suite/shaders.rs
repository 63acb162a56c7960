//! A game's own fragment functions.

use fastrand::Rng;
use multiplane::effects::{Effect, Group, Shader};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

const SAME: &str = "vec4 shade(Fragment f) { return f.color; }";

fn returning(color: &str) -> Shader {
    Shader::new(&format!("vec4 shade(Fragment f) {{ return {color}; }}"))
}

/// A layer of each kind that covers the plane around the origin.
fn covers() -> [AnyLayer; 4] {
    let tile = plain([8, 8], RED);
    let mut grid = GridLayer::new([8, 8]).unwrap();
    grid.fill([-40, -40], [80, 80], &tile).unwrap();
    let mut swarm = swarm::SwarmLayer::new([plain([600, 600], RED)]);
    swarm.particles_mut().push(swarm::Particle { position: [0.0; 2], tile: 0 });
    let giant = Character::new(tile.clone()).with_anchor([0.5, 0.5]).with_scale(80.0);
    let image = ImageLayer::new(tile.image()).with_repeat(Repeat::BOTH);
    [Box::new(grid), Box::new(cast([giant])), Box::new(swarm), Box::new(image)]
}

#[test]
fn a_shader_that_changes_nothing_leaves_the_picture_as_it_was() {
    on_both(|gpu| {
        let (mut scene, mut camera) = (busy_scene(), gpu.camera_at([3.0, 5.0]));
        camera.set_zoom(2.0);
        // Trimming moves the corners of a slanted shadow, and so the rasteriser's rounding of them.
        scene.remove(scene.ids().nth(3).unwrap());
        let plain = gpu.shot(&scene, &camera);
        let same = Shader::new(SAME);
        for id in scene.ids() {
            scene[id].set_shader(same.clone());
        }
        assert_close(&gpu.shot(&scene, &camera), &plain, 1, "on layers");
        scene
            .groups_mut()
            .push(Group::new(..).with_effect(Effect::Shader(same.clone())).with_margin(9.0));
        camera.effects_mut().push(Effect::Shader(same));
        assert_close(&gpu.shot(&scene, &camera), &plain, 1, "on a group and a view");
    });
}

#[test]
#[ignore = "slow"]
fn positions_are_those_of_the_layer_and_of_the_picture_under_any_camera() {
    let source = "uniform bool on_screen;
        vec4 shade(Fragment f) {
            vec2 at = on_screen ? f.screen / f.size : f.position / 256.0 + 0.5;
            return vec4(at, f.time / 10.0, 1.0);
        }";
    on_both(|gpu| {
        let picture = gpu.viewport().part([21, 10], [120, 91]);
        let mut camera = Camera::new(picture);
        camera.set_position([20.0, -8.0]);
        camera.set_zoom([1.5, 2.0]);
        camera.set_rotation(0.5);
        for (kind, layer) in covers().into_iter().enumerate() {
            let mut scene = Scene::new();
            scene.set_time(3602.0);
            let id = scene.add(layer.with_parallax(0.5).with_offset([7.0, 3.0]));
            let view = scene.view(id, &camera);
            for (filter, on_group, on_screen) in [
                (Filter::Nearest, false, false),
                (Filter::Smooth, false, false),
                (Filter::Smooth, false, true),
                (Filter::Nearest, true, false),
                (Filter::Nearest, true, true),
            ] {
                let shader = Shader::new(source).with("on_screen", on_screen);
                let group = Group::new(..).with_space(id).with_margin(5.0);
                *scene.groups_mut() = effects::List::from_iter(
                    on_group.then(|| group.with_effect(Effect::Shader(shader.clone()))),
                );
                scene[id].set_shader((!on_group).then_some(shader));
                scene[id].set_filter(filter);
                let expected = painted([120, 91], |x, y| {
                    let within = glm::vec2(f64::from(x) + 0.5, f64::from(y) + 0.5);
                    let at = match on_screen {
                        true => within.component_div(&picture.rect().size()),
                        false => {
                            (view.from_screen(picture.rect().min + within) / 256.0).add_scalar(0.5)
                        }
                    };
                    Color::rgb((at.x * 255.0).round() as u8, (at.y * 255.0).round() as u8, 51)
                });
                let shot = crop(&gpu.shot(&scene, &camera), [21, 10], [120, 91]);
                assert_close(
                    &shot,
                    &expected,
                    1,
                    &format!("{kind} {filter:?} {on_group} {on_screen}"),
                );
            }
        }
    });
}

#[test]
fn a_shader_may_paint_transparent_texels_and_leave_out_opaque_ones() {
    on_both(|gpu| {
        let dot = painted([8, 8], |x, y| if [x, y] == [3, 3] { RED } else { Color::TRANSPARENT });
        let mut grid = GridLayer::new([8, 8]).unwrap();
        grid.set([0, 0], &tile_of(dot.clone()));
        let sprite = Character::new(tile_of(dot.clone())).with_anchor([0.0, 0.0]);
        let layers: [AnyLayer; 3] =
            [Box::new(grid), Box::new(cast([sprite])), Box::new(ImageLayer::new(dot))];
        for layer in layers {
            let shot =
                gpu.shot(&scene_of(layer.with_shader(returning("vec4(1.0)"))), &gpu.camera());
            assert_eq!(painted_bounds(&shot), Some(Rect::new([0.0; 2], [8.0; 2])));
        }

        let floor = || {
            scatter(GridLayer::new([8, 8]).unwrap(), &mut Rng::with_seed(1), &tiles()[..4], 30, 1.0)
        };
        let (mut scene, camera) = (scene_of(floor()), gpu.camera());
        let expected = gpu.shot(&scene, &camera);
        for layer in covers() {
            scene.add(layer.with_shader(returning("vec4(0.0)")));
        }
        assert_same(&gpu.shot(&scene, &camera), &expected, "dissolved");
    });
}

#[test]
fn uniforms_and_images_change_with_no_compiling_and_clones_keep_their_own() {
    let source = "uniform float a; uniform int b; uniform uvec2 c; uniform vec4 d; uniform mat2 e;
        uniform vec2 list[3]; uniform float unset; uniform sampler2D art, nothing;
        vec4 shade(Fragment f) {
            if (f.position.y > 4.0) return texelFetch(art, ivec2(f.position) % 4, 0) + texture(nothing, f.screen);
            float sum = a + float(b) + float(c.y) + e[1][0] + list[1].x + list[2].y + unset;
            return vec4(sum / 255.0, d.gba);
        }";
    on_both(|gpu| {
        let shader =
            Shader::new(source).with("b", -3).with("c", [0, 20]).with("d", Color::rgb(1, 2, 3));
        let shader =
            shader.with("e", [0.0, 0.0, 5.0, 0.0]).with("list", [0.0, 0.0, 7.0]).with("unused", 1);
        let (mut scene, camera) = (Scene::new(), gpu.camera());
        let [left, _] = [0.0, 8.0].map(|x| {
            scene.add(
                ImageLayer::new(noise(1, [8, 8], false))
                    .with_offset([x, 0.0])
                    .with_shader(shader.clone()),
            )
        });
        gpu.draw(&scene, &camera);
        let programs = gpu.objects(100)[4];
        for a in [10, 100] {
            let art = noise(a.into(), [4, 4], false);
            let own = scene[left].shader_mut().unwrap();
            own.set("a", f64::from(a));
            own.set("art", &art);
            let shot = gpu.shot(&scene, &camera);
            assert_eq!(
                [at(&shot, 0, 0), at(&shot, 8, 0)],
                [a + 29, 29].map(|red| Color::rgb(red, 2, 3))
            );
            assert_same(&crop(&shot, [0, 4], [4, 4]), &art, "an image");
            assert_eq!(at(&shot, 8, 6), Color::TRANSPARENT);
        }
        assert_eq!(gpu.objects(100)[4], programs);
        drop((scene, shader));
        gpu.draw(&Scene::new(), &camera);
        assert_eq!(gpu.objects(100)[4], 0);
    });
}

#[test]
fn a_group_reads_its_neighbours_and_with_a_margin_those_out_of_view() {
    on_both(|gpu| {
        let (mut scene, mut camera) = (busy_scene(), gpu.camera_at([0.0, 0.0]));
        camera.set_zoom(2.0);
        let wide = gpu.shot(&scene, &camera);
        camera.set_viewport(gpu.viewport().part([20, 20], [120, 80]));
        for read in [
            "color_at(f.position + vec2(5.0, -3.0))",
            "color_on_screen(f.screen + vec2(10.0, -6.0))",
        ] {
            *scene.groups_mut() =
                vec![Group::new(..).with_effect(Effect::Shader(returning(read))).with_margin(5.0)]
                    .into();
            let shot = crop(&gpu.shot(&scene, &camera), [20, 20], [120, 80]);
            assert_close(&shot, &crop(&wide, [30, 14], [120, 80]), 2, read);
        }
    });
}

#[test]
fn a_shader_may_use_any_name_that_ours_do() {
    let within = |folder: std::path::PathBuf| {
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
    };
    let folders =
        within(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders").into()).filter(|path| path.is_dir());
    let text: String =
        folders.flat_map(within).map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let is_ours =
        |word: &&str| word.contains('_') && !word.starts_with("gl_") && !word.starts_with('_');
    let mut names: std::collections::BTreeSet<_> = words.filter(is_ours).collect();
    names.extend(["place", "finish", "bilinear", "Steps", "PAGE", "TINT", "CUSTOM", "USES"]);
    names.retain(|name| !["color_at", "color_on_screen"].contains(name));
    let declared: String = names.iter().map(|name| format!("uniform float {name};\n")).collect();
    let source = format!(
        "{declared}vec4 shade(Fragment f) {{ return f.color + u_tint + u_scale + u_clip; }}"
    );
    on_both(|gpu| {
        let (mut scene, mut camera) = (busy_scene(), gpu.camera_at([0.0, 0.0]));
        let plain = gpu.shot(&scene, &camera);
        for id in scene.ids() {
            scene[id].set_shader(Shader::new(&source));
        }
        camera.effects_mut().push(Effect::Shader(Shader::new(&source)));
        assert_close(&gpu.shot(&scene, &camera), &plain, 1, "with our names");
    });
}

#[test]
fn a_shader_that_does_not_compile_tells_all_and_harms_nothing() {
    let mistakes: String =
        (0..30).map(|line| format!("    f.color.r = missing_{line};\r\n")).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        format!("\u{feff}// Größe\r\nvec4 shade(Fragment f) {{\r\n{mistakes}return f.color; }}"),
    )
    .unwrap();
    let broken = Shader::open(&file).unwrap();
    on_both(|gpu| {
        let (mut scene, mut camera) = (busy_scene(), gpu.camera_at([0.0, 0.0]));
        let plain = gpu.shot(&scene, &camera);
        let grid = scene.ids().nth(1).unwrap();
        scene[grid].set_shader(broken.clone());
        camera.effects_mut().push(Effect::Shader(broken.clone()));
        for _ in 0..2 {
            let error = gpu.renderer.draw(&scene, &camera).unwrap_err();
            assert_eq!((error.kind(), error.file()), (ErrorKind::Shader, Some(file.path())));
            let text = error.to_string();
            let line_of = |name| text.lines().find(|line| line.contains(name)).unwrap_or_default();
            // Mesa writes a line's number as "0:3(", and NVIDIA as "0(3)".
            let number_of = |name| line_of(name).split([':', '(', ')']).nth(1);
            assert_eq!(
                ["missing_0", "missing_29"].map(number_of),
                [Some("3"), Some("32")],
                "{text}"
            );
            assert_close(&gpu.take(), &plain, 1, "all else");
            gpu.forgive_errors();
        }
        scene[grid].set_shader(None);
        camera.effects_mut().clear();
        assert_eq!(gpu.draw(&scene, &camera).texture_bytes, 0);

        let five = "uniform sampler2D a, b, c, d, e; vec4 shade(Fragment f) { vec2 p = f.screen;
            return texture(a, p) + texture(b, p) + texture(c, p) + texture(d, p) + texture(e, p); }";
        let cube = "uniform highp samplerCube sky; vec4 shade(Fragment f) { return texture(sky, f.color.rgb); }";
        for (source, cause) in [("", "shade"), (five, "more than 4 images"), (cube, "`sky`")] {
            scene[grid].set_shader(Shader::new(source));
            assert!(
                gpu.renderer.draw(&scene, &camera).unwrap_err().to_string().contains(cause),
                "{cause}"
            );
            gpu.forgive_errors();
        }
    });
    std::fs::write(&file, b"\xFF\xFEv\0e\0c\0").unwrap();
    assert!(Shader::open(&file).unwrap_err().to_string().ends_with("must be saved as UTF-8"));
}

#[test]
fn an_effect_may_discard_and_may_ask_for_less_precision() {
    on_both(|gpu| {
        let (mut scene, camera) = (Scene::new(), gpu.camera());
        scene.add(ImageLayer::new(plain([8, 8], RED).image()).with_repeat(Repeat::BOTH));
        let holed = "precision mediump float;
            vec4 shade(Fragment f) { if (f.screen.x < 80.0) discard; return f.color; }";
        let [same, holed] = [SAME, holed].map(|it| Effect::Shader(Shader::new(it)));
        scene.groups_mut().push(Group::new(..).with_effect(same).with_effect(holed));
        let shot = gpu.shot(&scene, &camera);
        assert_eq!([at(&shot, 79, 9), at(&shot, 80, 9)], [Color::TRANSPARENT, RED]);
    });
}
