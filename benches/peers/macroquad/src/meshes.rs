//! The workloads that fill meshes by hand, which is several times as fast as `draw_texture_ex`.
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation, MipmapFilterMode};
use macroquad::prelude::*;

use crate::{EMPTY, load_sprites, load_u16, step, texture};

/// Few enough to stay in the cache. macroquad joins successive meshes into one draw call.
const QUADS: usize = 250;

/// Squares from a sheet of 16x16 tiles.
struct Batch {
    mesh: Mesh,
    used: usize,
}

impl Batch {
    fn new(sheet: Texture2D) -> Self {
        let indices =
            (0..QUADS as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|k| 4 * quad + k)).collect();
        let vertices = vec![Vertex::new(0., 0., 0., 0., 0., WHITE); 4 * QUADS];
        Self { mesh: Mesh { vertices, indices, texture: Some(sheet) }, used: 0 }
    }

    #[inline]
    fn add(&mut self, tile: u16, at: Vec2, top: Vec2, color: [u8; 4]) {
        let uv = vec2((tile % 16).into(), (tile / 16).into());
        let corners = [
            (at, Vec2::ZERO),
            (at + top, Vec2::X),
            (at + top.perp(), Vec2::Y),
            (at + top + top.perp(), Vec2::ONE),
        ];
        for (vertex, (at, corner)) in
            self.mesh.vertices[4 * self.used..][..4].iter_mut().zip(corners)
        {
            (vertex.position, vertex.uv, vertex.color) =
                (at.extend(0.), (uv + corner) / 16., color);
        }
        self.used += 1;
        if self.used == QUADS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let (Mesh { vertices, indices, texture }, used) =
            (&self.mesh, std::mem::take(&mut self.used));
        // As `draw_mesh` does, but for part of a mesh. SAFETY: nothing else holds the context.
        let gl = unsafe { get_internal_gl() }.quad_gl;
        gl.texture(texture.as_ref());
        gl.draw_mode(DrawMode::Triangles);
        gl.geometry(&vertices[..4 * used], &indices[..6 * used]);
    }

    /// The cells of a layer that are in view.
    fn add_layer(&mut self, layer: &[u16], min: Vec2, zoom: f32) {
        let max = (min + vec2(1280., 720.) / zoom).min(Vec2::splat(16383.));
        for y in min.y as usize / 16..=max.y as usize / 16 {
            for x in min.x as usize / 16..=max.x as usize / 16 {
                let tile = layer[y * 1024 + x];
                if tile != EMPTY {
                    self.add(
                        tile,
                        (vec2(x as f32, y as f32) * 16. - min) * zoom,
                        vec2(16. * zoom, 0.),
                        [255; 4],
                    );
                }
            }
        }
        self.flush();
    }
}

/// macroquad's own shader with other blending, which it offers in no other way.
fn blending(source: BlendFactor, destination: BlendFactor) -> Material {
    let vertex = "#version 100
        attribute vec3 position; attribute vec2 texcoord; varying highp vec2 uv; uniform mat4 Model, Projection;
        void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; }";
    let fragment = "#version 100
        varying highp vec2 uv; uniform sampler2D Texture;
        void main() { gl_FragColor = texture2D(Texture, uv); }";
    let color_blend = Some(BlendState::new(Equation::Add, source, destination));
    let pipeline_params = PipelineParams { color_blend, ..Default::default() };
    load_material(
        ShaderSource::Glsl { vertex, fragment },
        MaterialParams { pipeline_params, ..Default::default() },
    )
    .unwrap()
}

/// Draws a texture that has a texel for each cell of the map.
fn draw_over_map(texture: &Texture2D, min: Vec2, zoom: f32) {
    let params =
        DrawTextureParams { dest_size: Some(Vec2::splat(16384. * zoom)), ..Default::default() };
    draw_texture_ex(texture, -min.x * zoom, -min.y * zoom, WHITE, params);
}

pub async fn crowd(work: &str) {
    let million = work == "million";
    let mut sprites = load_sprites(if million { "million.bin" } else { "crowd.bin" });
    let mut batch = Batch::new(if million {
        texture("dots.rgba", 64, 64)
    } else {
        texture("tiles.rgba", 256, 256)
    });
    let phases = load_u16("phases.bin");
    let top = |i: usize| {
        Vec2::from_angle(if i % 4 == 0 { (i % 628) as f32 / 100. } else { 0. }) * [12., 16.][i % 2]
    };
    let tops: Vec<_> = (0..100_000).map(top).collect();
    for t in (0..2000).cycle() {
        let shift = 0.125 + f32::from(t % 16);
        let moved = sprites.iter_mut().enumerate().map(|(i, s)| {
            step(s);
            (i, s.tile, s.pos + shift)
        });
        match work {
            "crowd-styled" => moved
                .for_each(|(i, tile, at)| batch.add(tile, at, tops[i], [255, i as u8, 128, 255])),
            "crowd-animated" => moved.for_each(|(i, tile, at)| {
                batch.add((tile & !3) + (16 * t + phases[i]) / 100 % 4, at, vec2(16., 0.), [255; 4])
            }),
            _ => moved.for_each(|(_, tile, at)| batch.add(tile, at, vec2(4., 0.), [255; 4])),
        }
        next_frame().await;
    }
}

/// A texel for each cell, multiplied into the layers that are under it.
pub async fn fog() {
    let (map, mut batch) = (load_u16("map.bin"), Batch::new(texture("tiles.rgba", 256, 256)));
    let (mut all, mut patch) =
        (Image::gen_image_color(1024, 1024, WHITE), Image::gen_image_color(25, 25, WHITE));
    let fog = Texture2D::from_image(&all);
    fog.set_filter(FilterMode::Nearest);
    let multiply = blending(BlendFactor::Value(BlendValue::DestinationColor), BlendFactor::Zero);
    for t in (0..2000).cycle() {
        let cam = 2000.125 + vec2(3.25, 1.75) * t as f32;
        let (corner, k) = (((cam + vec2(640., 360.)) / 16.).as_ivec2() - 12, t % 64);
        for (y, out) in (0..25).zip(patch.get_image_data_mut().chunks_mut(25)) {
            let row =
                &mut all.get_image_data_mut()[((corner.y + y) * 1024 + corner.x) as usize..][..25];
            for (x, colour) in (0..25).zip(&mut *row) {
                let d = (x - 12) * (x - 12) + (y - 12) * (y - 12);
                if d <= 144 {
                    *colour = [255 - d, 255 - d - k, 255 - 2 * k, 255].map(|channel| channel as u8);
                }
            }
            out.copy_from_slice(row);
        }
        fog.update_part(&patch, corner.x, corner.y, 25, 25);
        map.chunks(1 << 20).take(3).for_each(|layer| batch.add_layer(layer, cam, 1.));
        gl_use_material(&multiply);
        draw_over_map(&fog, cam, 1.);
        gl_use_default_material();
        batch.add_layer(&map[3 << 20..], cam * 1.2, 1.);
        next_frame().await;
    }
}

/// Each layer is a mipmapped texture, with the mean premultiplied colour of its tile for each cell.
fn bake(map: &[u16]) -> Vec<Texture2D> {
    let mut sums = [[0u32; 4]; 257];
    for (i, byte) in std::fs::read("tiles.rgba").unwrap().into_iter().enumerate() {
        sums[i / 16384 * 16 + i / 64 % 16][i % 4] += u32::from(byte);
    }
    let means = sums.map(|sum| sum.map(|channel| (channel >> 8) as u8));
    let layer = |cells: &[u16]| {
        let pixels: Vec<_> = cells.iter().map(|&tile| means[usize::from(tile.min(256))]).collect();
        let texture = Texture2D::from_rgba8(1024, 1024, pixels.as_flattened());
        // SAFETY: nothing else holds the context.
        let (id, context) = (texture.raw_miniquad_id(), unsafe { get_internal_gl() }.quad_context);
        context.texture_generate_mipmaps(id);
        context.texture_set_filter(id, FilterMode::Linear, MipmapFilterMode::Linear);
        texture
    };
    map.chunks(1 << 20).map(layer).collect()
}

pub async fn whole_map() {
    let (map, mut batch) = (load_u16("map.bin"), Batch::new(texture("tiles.rgba", 256, 256)));
    let baked = if std::env::var_os("UNBAKED").is_some() { Vec::new() } else { bake(&map) };
    let over = blending(BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    for t in (0..64).cycle() {
        if !baked.is_empty() {
            gl_use_material(&over);
        }
        for (l, layer) in map.chunks(1 << 20).enumerate() {
            let min =
                (vec2(-7168., -448.) + vec2(3.25, 1.75) * t as f32) * if l == 3 { 1.2 } else { 1. };
            match baked.get(l) {
                Some(texture) => draw_over_map(texture, min, 1. / 24.),
                None => batch.add_layer(layer, min, 1. / 24.),
            }
        }
        next_frame().await;
    }
}
