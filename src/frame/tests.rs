//! Which passes a scene needs, with no OpenGL.

use super::*;
use crate::art::Tileset;
use crate::art::testing::plain_image;
use crate::base::Color;
use crate::camera::{Camera, Viewport};
use crate::effect::{Bloom, Effect, Grade, Shader};
use crate::gpu::atlas::Limits;
use crate::gpu::testing::FakeGpu;
use crate::gpu::{Blend, DrawCall, Filter, TextureSource};
use crate::layer::shapes::{Shape, ShapesLayer};
use crate::layer::swarm::{LaunchedParticle, SwarmLayer};
use crate::layer::testing::plain_tile;
use crate::layer::{
    Character, CharactersLayer, Fill, GridLayer, ImageLayer, Layer, Orientation, ShadowSource,
    Shadows,
};
use crate::lighting::{Lamp, Walls};
use crate::scene::{Group, Scene};
use crate::text::Label;

struct Rig {
    planner: Planner,
    camera: Camera,
    gpu: FakeGpu,
}

impl Rig {
    fn new() -> Self {
        Self {
            planner: Planner::new(Limits::LEAST),
            gpu: FakeGpu::default(),
            camera: Camera::new(Viewport::new([320, 240])),
        }
    }

    fn plan(&mut self, scene: &Scene) -> Frame<'_> {
        self.planner.plan(&Request::new(scene, &self.camera), &mut self.gpu).unwrap();
        self.planner.frame()
    }

    /// Each pass as what it does, what it reads, and what it writes.
    fn steps(&mut self, scene: &Scene) -> Vec<String> {
        let frame = self.plan(scene);
        let describe = |pass: &Pass| {
            let action = match &pass.command {
                Command::Clear(_) => "clear".into(),
                Command::Invalidate => "invalidate".into(),
                Command::CopyFrom(_) => "copy".into(),
                Command::Draw(DrawRange { layer: Some(_), backdrop: None, .. }) => "draw".into(),
                Command::Draw(DrawRange { layer: Some(_), backdrop: Some(copy), .. }) => {
                    format!("draw over {}", copy.0)
                }
                Command::Draw(range) => match &frame.calls[range.calls.start] {
                    DrawCall { pipeline, image: Some(TextureSource::Target(source)), .. } => {
                        format!("{} {}", pipeline.name, source.0)
                    }
                    DrawCall { end_quad: 0, .. } => "fill".into(),
                    DrawCall { pipeline, end_quad, .. } => format!("{end_quad} {}", pipeline.name),
                },
            };
            match pass.target {
                Target::Host => action,
                Target::Texture(_) => format!("{action} to a texture"),
                Target::Pooled(id) => format!("{action} to {}", id.0),
            }
        };
        frame.passes.iter().map(describe).collect()
    }
}

fn characters(xs: &[f64]) -> CharactersLayer {
    let mut layer = CharactersLayer::new();
    layer.replace_all(
        xs.iter().map(|&x| Character::new(plain_tile([10, 10])).with_position([x, 50.0])),
    );
    layer
}

fn shadowed(softness: f64) -> CharactersLayer {
    let mut shadows = Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0));
    shadows.softness = softness;
    characters(&[50.0]).with_shadows(shadows)
}

#[test]
fn plain_layers_are_a_pass_each_and_need_no_target() {
    let mut scene = Scene::new();
    scene.set_background(Color::BLACK);
    scene.add(ImageLayer::new(plain_image([8, 8])));
    scene.add(characters(&[50.0]).with_blend(Blend::Add));
    scene.add(characters(&[-500.0]));
    scene.add(characters(&[50.0]).with_visible(false));
    let mut rig = Rig::new();
    assert_eq!(rig.steps(&scene), ["fill", "draw", "draw"]);
    assert_eq!(rig.plan(&scene).targets.specs().len(), 0);
}

#[test]
fn shadows_go_through_masks_that_all_layers_share() {
    let mut scene = Scene::new();
    scene.add(shadowed(2.0));
    scene.add(shadowed(0.0));
    let soft = ["clear to 0", "draw to 0", "clear to 1", "blur 0 to 1", "blur 1", "draw"];
    let crisp = ["clear to 0", "draw to 0", "blur 0", "draw"];
    let mut rig = Rig::new();
    assert_eq!(rig.steps(&scene), [&soft[..], &crisp].concat());
    let sizes: Vec<_> =
        rig.plan(&scene).targets.specs().flatten().map(|(spec, _)| spec.size).collect();
    assert_eq!(sizes, [[352, 256]; 2]);
}

#[test]
fn a_blend_mode_copies_just_what_each_run_covers() {
    let mut scene = Scene::new();
    scene.add(characters(&[50.0, 70.0, 75.0]).with_blend(Blend::Overlay));
    let mut rig = Rig::new();
    assert_eq!(rig.steps(&scene), ["copy to 0", "draw over 0", "copy to 0", "draw over 0"]);
    let passes = rig.plan(&scene).passes;
    assert_eq!([passes[0].viewport, passes[2].viewport], [[44, 189, 32, 12], [69, 189, 12, 12]]);
}

#[test]
fn multiplying_over_what_is_opaque_copies_nothing() {
    let mut grid =
        GridLayer::oriented([32, 16], Orientation::Isometric).unwrap().with_blend(Blend::Multiply);
    grid.fill([0, 0], [9, 9], &plain_tile([32, 16])).unwrap();
    let mut scene = Scene::new();
    let sky = scene.add(ImageLayer::new(plain_image([7, 7])));
    scene.add(grid);
    let mut rig = Rig::new();
    assert!(rig.steps(&scene).len() > 10);
    scene[sky].set_fill(Fill::Cover);
    assert_eq!(rig.steps(&scene), ["draw", "draw"]);
    scene[sky].set_opacity(0.5);
    assert!(rig.steps(&scene).len() > 10);
    scene.set_background(Color::BLACK);
    assert_eq!(rig.steps(&scene), ["fill", "draw", "draw"]);
}

#[test]
fn a_target_that_is_long_unused_is_given_up() {
    let mut scene = Scene::new();
    let id = scene.add(shadowed(0.0));
    let mut rig = Rig::new();
    rig.plan(&scene);
    scene[id].set_shadows(None);
    let kept: Vec<_> =
        (0..700).map(|_| rig.plan(&scene).targets.specs().flatten().count()).collect();
    assert_eq!((kept[0], kept[699]), (1, 0));
}

#[test]
fn no_target_is_larger_than_the_largest_texture() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    let floor = scene.add(GridLayer::new([16, 16]).unwrap());
    scene[floor].set([3, 3], &plain_tile([16, 16]));
    scene[floor].set_lift([3, 3], 60);
    let people = scene.add(shadowed(2.0));
    scene.link(floor, people, crate::layer::Role::Floor);
    rig.camera.set_viewport(Viewport::new([1920, 1080]));
    for filter in [Filter::Nearest, Filter::Smooth] {
        scene[floor].set_filter(filter);
        for step in 20..220 {
            rig.camera.set_zoom(f64::from(step) / 100.0);
            let passes = rig.plan(&scene).passes;
            assert!(passes.iter().any(|pass| pass.command == Command::Clear([0.0; 4])));
            assert!(passes.iter().all(|pass| pass.viewport[2] <= 2048), "{filter:?} at {step}");
        }
    }
}

#[test]
fn a_group_takes_a_target_only_if_it_changes_the_picture() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    let layers = [0, 1, 2].map(|order| scene.add(characters(&[50.0]).with_order(order)));
    scene.groups_mut().extend([Group::new(1..), Group::new(5..9).with_opacity(0.5)]);
    assert_eq!(rig.steps(&scene), ["draw"; 3]);
    scene[layers[2]].set_blend(Blend::Add);
    assert_eq!(rig.steps(&scene), ["draw"; 3]);
    scene[layers[2]].set_blend(Blend::Darken);
    assert_eq!(
        rig.steps(&scene),
        ["draw", "clear to 0", "draw to 0", "copy to 1", "draw over 1 to 0", "composite 0"]
    );
    scene.groups_mut()[0].opacity = 0.0;
    assert_eq!(rig.steps(&scene), ["draw"]);
}

#[test]
fn a_group_that_starts_within_another_ends_with_it() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    for order in 0..3 {
        scene.add(characters(&[50.0]).with_order(order));
    }
    scene.groups_mut().extend([1..=2, 0..=1].map(|orders| Group::new(orders).with_opacity(0.5)));
    let inner = ["clear to 1", "draw to 1", "composite 1 to 0"];
    assert_eq!(
        rig.steps(&scene),
        [&["clear to 0", "draw to 0"], &inner[..], &["composite 0", "draw"]].concat()
    );
}

#[test]
fn light_costs_a_pass_for_each_kind_of_lamp_in_view_and_nothing_where_it_is_not_used() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    let people = scene.add(characters(&[50.0]));
    let mut walls = GridLayer::new([16, 16]).unwrap().with_walls(Walls::cells());
    walls.set([5, 3], &plain_tile([16, 16]));
    scene.add(walls.with_visible(false));
    assert_eq!(rig.steps(&scene), ["draw"]);

    let lamp = Lamp::point([50.0, 50.0], 60.0);
    let lamps = &mut scene.lighting_mut().lamps;
    lamps.extend(vec![lamp.clone(); 300]);
    lamps.extend([lamp.with_casts_shadows(true), Lamp::cone([-99.0, 50.0], 60.0, 0.0, 1.0)]);
    assert_eq!(rig.steps(&scene), ["clear to 0", "300 lamps to 0", "1 lamps to 0", "draw"]);

    scene[people].set_lit(false);
    assert_eq!(rig.steps(&scene), ["draw"]);
}

#[test]
fn margins_are_no_wider_than_the_view() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    scene.add(characters(&[50.0]));
    let group = Group::new(..).with_opacity(0.5).with_margin(f64::INFINITY);
    scene.groups_mut().extend([group.clone(), group]);
    let widest = rig.plan(&scene).passes.iter().map(|pass| pass.viewport[2]).max();
    assert_eq!(widest, Some(3 * 320));
}

#[test]
fn steady_frames_write_to_no_texture_that_the_last_frame_read() {
    let sheet = Tileset::sheet(plain_image([2, 1]), [1, 1]).unwrap();
    let water = sheet.with_animation(0, [(0, 1.0), (1, 1.0)]).unwrap().tile(0).unwrap();
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    let (people, signs) = (scene.add(characters(&[])), scene.add(ShapesLayer::new()));
    let top = scene[people].add(Character::new(water).with_position([50.0, 50.0]));
    let sign = scene[signs].add(Label::new("Inn"));
    scene[signs].add(Shape::ellipse([9.0, 9.0], 5.0).with_fill(Color::WHITE));
    let sparks = scene.add(SwarmLayer::launched([plain_tile([2, 2])]));
    let mut last_read = Vec::new();
    for frame in 0..10 {
        scene.advance(1.0);
        scene[people][top].set_rotation(f64::from(frame + 1));
        scene[signs][sign].set_text(["Inn", "nnI"][frame as usize % 2]);
        scene[sparks].launch(f64::from(frame + 1), [LaunchedParticle::default()]);
        let Frame { atlas, templates, draw_data, all_draws, .. } = rig.plan(&scene);
        let tables = all_draws.iter().flat_map(|draws| &draws.calls).map(|call| call.layer_data);
        let read = Vec::from_iter(tables.chain([atlas, templates, draw_data]).flatten());
        let written = std::mem::take(&mut rig.gpu.written);
        assert!(written.len() >= 4 && read.len() == 6);
        assert!(!written.iter().any(|texture| last_read.contains(texture)), "in frame {frame}");
        last_read = read;
    }
}

#[test]
fn nothing_that_is_out_of_view_opens_a_target() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    let mut grid =
        GridLayer::new([16, 16]).unwrap().with_filter(Filter::Smooth).with_offset([900.5, 0.0]);
    grid.set([0, 0], &plain_tile([16, 16]));
    scene.add(grid);
    scene.add(shadowed(2.0).with_offset([900.0, 0.0]).with_order(1));
    scene
        .groups_mut()
        .extend([Group::new(..).with_effect(Effect::Blur(2.0)), Group::new(1..).with_opacity(0.5)]);
    scene.lighting_mut().lamps.push(Lamp::point([50.0, 50.0], 60.0));
    assert_eq!(rig.steps(&scene), [""; 0]);

    // A shader may paint where there is nothing.
    scene.groups_mut()[0].effects = vec![Effect::Shader(Shader::new(""))].into();
    assert_eq!(rig.steps(&scene), ["clear to 0", "clear to 1", "effect 0 to 1", "composite 1"]);
}

#[test]
fn every_target_is_cleared_or_invalidated_first_and_fits_its_pass() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    scene.add(shadowed(2.0));
    scene.lighting_mut().lamps.push(Lamp::point([50.0, 50.0], 60.0));
    rig.camera
        .effects_mut()
        .extend([Effect::Bloom(Bloom::new(90.0)), Effect::Grade(Grade::default())]);
    for side in [2000, 1500, 200] {
        rig.camera.set_viewport(Viewport::new([side, side]));
        for _ in 0..10 {
            rig.plan(&scene);
        }
        let frame = rig.plan(&scene);
        let specs = Vec::from_iter(frame.targets.specs());
        assert!(specs.iter().flatten().all(|(_, is_used)| *is_used), "one was kept at {side}");
        let mut begun = Vec::new();
        for Pass { target, viewport: [.., width, height], command } in frame.passes {
            let Target::Pooled(id) = target else { continue };
            assert!(begun.contains(id) || !matches!(command, Command::Draw(_)));
            assert!(
                specs[id.0].unwrap().0.size.iter().product::<u32>() <= (2 * width * height) as u32
            );
            begun.push(*id);
        }
        assert!(begun.len() > 10);
    }
}

#[test]
fn multiplying_over_a_grid_that_fills_the_view_copies_nothing_even_in_a_group() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    let ground = scene.add(GridLayer::new([16, 16]).unwrap());
    scene[ground].fill([0, 0], [20, 15], &plain_tile([16, 16])).unwrap();
    scene.add(characters(&[50.0]).with_blend(Blend::Multiply));
    scene.groups_mut().push(Group::new(..).with_opacity(0.5));
    let mut copies = |scene: &Scene| rig.steps(scene).iter().any(|step| step.starts_with("copy"));
    assert!(!copies(&scene));
    scene[ground].set_color([19, 14], Color::rgba(255, 255, 255, 254));
    assert!(copies(&scene));
    scene[ground].reset_colors(Color::WHITE);
    scene[ground].clear_cell([7, 0]);
    assert!(copies(&scene));
}

#[test]
fn smoothed_layers_that_lie_on_each_other_share_a_canvas_of_a_bounded_size() {
    let (mut rig, mut scene) = (Rig::new(), Scene::new());
    rig.planner.limits_mut().largest_texture = 16384;
    rig.planner.start_afresh(false);
    for offset in [0.0, 160.0] {
        let mut grid = GridLayer::new([16, 16])
            .unwrap()
            .with_filter(Filter::Smooth)
            .with_offset([offset, 0.0]);
        grid.fill([0, 0], [10, 10], &plain_tile([16, 16])).unwrap();
        scene.add(grid);
    }
    rig.camera.set_viewport(Viewport::new([1920, 1080]));
    rig.camera.set_zoom(0.3);
    rig.camera.set_rotation(0.8);
    assert_eq!(rig.steps(&scene), ["clear to 0", "draw to 0", "draw to 0", "composite 0"]);
    let [.., width, height] = rig.plan(&scene).passes[0].viewport;
    assert!(width * height <= 1 << 23, "{width}x{height}");
}
