//! The shaders that add lamps and the sun to the light map.

use crate::gpu::{Features, Pipeline, UniformBlock, VertexLayout, glsl, uniforms};

pub(super) const CONE: Features = Features::own(0);
/// The lamp's light is coloured by a tile.
pub(super) const PICTURE: Features = Features::own(1);
/// A wall may block the light.
pub(super) const SHADOWS: Features = Features::own(2);
/// The lamp's falloff is not 2, and so needs a `pow`. In a software renderer, that takes a third of
/// a lamp's time.
pub(super) const ANY_FALLOFF: Features = Features::own(3);
/// The scene has normals.
pub(super) const RELIEF: Features = Features::own(4);
/// The light is the sun, and covers all of the map.
pub(super) const SUN: Features = Features::own(5);

uniforms! {
    struct LampUniforms {
        /// The address of the first lamp's record in the draw data.
        first_record: u32,
        /// The length of each lamp's record, in texels.
        texels_each: u32,
        /// From the light map's axes to the world's, or to those of the sun's table.
        to_points: [[f32; 2]; 2],
        /// How far a circle of radius 1 in the world reaches along each axis of the light map.
        texels_per_pixel: [f32; 2],
        map_size: [f32; 2],
        /// The greatest offset from a texel of the map to its foot, in texels.
        fall: [f32; 2],
        /// How far light goes into a wall, in world pixels.
        wall_depth: f32,
    }
}

pub(crate) static LAMPS: Pipeline = Pipeline {
    name: "lamps",
    vertex: glsl!("common/templates.glsl", "common/draw_data.glsl", "light/lamp.vert"),
    fragment: glsl!(
        "common/atlas.frag",
        "common/light.frag",
        "light/shadows.frag",
        "light/lamp.frag"
    ),
    vertex_layout: VertexLayout::NONE,
    uniforms: LampUniforms::LAYOUT,
    own_features: &["CONE", "PICTURE", "SHADOWS", "ANY_FALLOFF", "RELIEF", "SUN"],
    variants: &[
        Features::NONE,
        Features::all([CONE, PICTURE, SHADOWS, ANY_FALLOFF, RELIEF, SUN, Features::MULTI_PAGE]),
    ],
    specializations: Features::NONE,
};
