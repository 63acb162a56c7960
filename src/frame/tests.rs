//! Which passes a scene needs, with no OpenGL.

use super::*;
use crate::art::testing::plain_image;
use crate::base::Color;
use crate::camera::{Camera, Viewport};
use crate::gpu::atlas::Limits;
use crate::gpu::testing::FakeGpu;
use crate::gpu::{Blend, DrawCall, Filter, TextureSource};
use crate::layer::testing::plain_tile;
use crate::layer::{
    Character, CharactersLayer, Fill, GridLayer, ImageLayer, Layer, Light, Orientation, Shadows,
};
use crate::lighting::{Lamp, Walls};
use crate::scene::{Group, Scene};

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
                    DrawCall { pipeline, end_quad: 0, .. } => pipeline.name.into(),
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
    let mut shadows = Shadows::new(Light::distant([1.0, 1.0], 100.0));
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
    assert_eq!(rig.steps(&scene), ["draw", "clear to 0", "draw to 0", "draw to 0", "composite 0"]);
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
