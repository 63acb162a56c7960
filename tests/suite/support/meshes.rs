//! Meshes to test with, and a plain rasteriser to hold them against.

use fastrand::Rng;
use multiplane::glm::{self, DVec2, DVec3, DVec4};
use multiplane::meshes::{Mesh, MeshLayer, Part, PartBlend, Texture, Vertex};
use multiplane::*;

use super::art::*;
use super::pictures::*;

pub const BLENDS: [PartBlend; 4] =
    [PartBlend::Normal, PartBlend::Add, PartBlend::Multiply, PartBlend::Screen];

/// A rectangle that shows all of a texture, cut into so many columns and rows.
pub fn sheet(texture: impl Into<Texture>, rect: Rect, [columns, rows]: [u32; 2]) -> Part {
    let vertices = (0..(columns + 1) * (rows + 1)).map(|at| {
        let uv = [
            (at % (columns + 1)) as f32 / columns as f32,
            (at / (columns + 1)) as f32 / rows as f32,
        ];
        Vertex::new(
            [0, 1].map(|axis| rect.min[axis] as f32 + rect.size()[axis] as f32 * uv[axis]),
            uv,
        )
    });
    let firsts = (0..columns * rows).map(|cell| cell + cell / columns);
    let indices = firsts.flat_map(|first| {
        [0, 1, columns + 1, columns + 1, 1, columns + 2].map(|step| first + step)
    });
    Part::new(texture).with_triangles(vertices, &Vec::from_iter(indices)).unwrap()
}

/// A mesh that stands where a character with this tile would, and looks the same.
pub fn standing(tile: &Tile) -> Mesh {
    let size = tile.size().cast::<f64>();
    Mesh::new([sheet(
        tile.clone(),
        Rect::new([-size.x / 2.0, -size.y], [size.x / 2.0, 0.0]),
        [2, 3],
    )])
}

pub fn meshes(all: impl IntoIterator<Item = Mesh>) -> MeshLayer {
    let mut layer = MeshLayer::new();
    all.into_iter().for_each(|mesh| _ = layer.add(mesh));
    layer
}

/// A few loose triangles, with any texture, blend mode, wrapping and colours.
pub fn random_part(random: &mut Rng) -> Part {
    let art = noise(random.u64(..4), [random.u32(3..9), random.u32(3..9)], random.bool());
    let texture = match random.u8(..5) {
        0 => Texture::White,
        1 | 2 => art.into(),
        _ => tile_of(art).into(),
    };
    let vertex = |_| {
        let color = Color::rgba(random.u8(99..), random.u8(99..), random.u8(99..), random.u8(40..));
        let position = [(); 2].map(|()| random.f32() * 70.0 - 35.0);
        Vertex::new(position, [(); 2].map(|()| random.f32() * 1.8 - 0.4)).with_color(color)
    };
    let vertices = Vec::from_iter((0..6).map(vertex));
    let indices = Vec::from_iter((0..3 * random.usize(1..4)).map(|_| random.u16(..6)));
    let part = Part::new(texture).with_triangles(vertices, &indices).unwrap();
    part.with_blend(BLENDS[random.usize(..6) % 4]).with_wraps([random.bool(), random.bool()])
}

pub fn random_mesh(random: &mut Rng) -> Mesh {
    let parts = Vec::from_iter((0..random.u8(1..4)).map(|_| random_part(random)));
    let mut between = |least: f64, most: f64| least + random.f64() * (most - least);
    Mesh::new(parts)
        .with_position([between(-70.0, 70.0), between(-50.0, 50.0)])
        .with_rotation(between(-3.0, 3.0))
        .with_scale([between(0.8, 1.5) * between(-1.0, 1.0).signum(), between(0.8, 1.5)])
        .with_lift(between(0.0, 9.0))
        .with_z(between(-20.0, 20.0))
        .with_opacity(between(0.6, 1.4))
        .with_tint(Color::rgb(255, 230, 200))
}

/// The colour at a layer point over an opaque background, and the topmost mesh and part that paint over there. Copies lie
/// at each of `shifts`.
pub fn trace(
    layer: &MeshLayer,
    shifts: &[DVec2],
    background: Color,
    point: DVec2,
) -> (Color, Option<(usize, usize)>) {
    let copies =
        layer.iter().enumerate().flat_map(|mesh| shifts.iter().map(move |shift| (mesh, shift)));
    let mut copies = Vec::from_iter(copies);
    let depth = |((_, mesh), shift): &((usize, &Mesh), &DVec2)| match layer.sort() {
        Sort::Feet => mesh.position().y + shift.y + mesh.z(),
        Sort::Z => mesh.z(),
        _ => 0.0,
    };
    copies.sort_by(|one, other| depth(one).total_cmp(&depth(other)));
    let mut behind = premultiply(background);
    let mut top = None;
    for ((index, mesh), shift) in copies {
        let from_feet = point - mesh.position() - shift + glm::vec2(0.0, mesh.lift());
        let own = glm::rotate_vec2(&from_feet, -mesh.rotation()).component_div(&mesh.scale());
        let tint = premultiply(mesh.tint()) * mesh.opacity().min(1.0);
        for (part_index, part) in mesh.parts().iter().enumerate() {
            for triangle in part.indices().as_chunks::<3>().0 {
                let Some(color) = shade(part, triangle, own, layer.filter()) else { continue };
                let color = color.component_mul(&tint);
                behind = blend(part.blend(), color, behind);
                if color.w > 0.0 && part.blend() == PartBlend::Normal {
                    top = Some((index, part_index));
                }
            }
        }
    }
    let [r, g, b, _] = behind.map(|channel| (channel * 255.0).round() as u8).into();
    (Color::rgb(r, g, b), top)
}

fn shade(part: &Part, triangle: &[u32; 3], point: DVec2, filter: Filter) -> Option<DVec4> {
    let corners = triangle.map(|index| part.vertices().nth(index as usize).unwrap());
    let [a, b, c] = corners.map(|corner| glm::Vec2::from(corner.position).cast::<f64>());
    let along = glm::DMat2::from_columns(&[b - a, c - a]).try_inverse()? * (point - a);
    let weights = DVec3::new(1.0 - along.sum(), along.x, along.y);
    if weights.min() < 0.0 {
        return None;
    }
    let uv = (0..3).map(|at| glm::Vec2::from(corners[at].uv).cast::<f64>() * weights[at]).sum();
    let color: DVec4 = (0..3).map(|at| premultiply(corners[at].color) * weights[at]).sum();
    Some(match part.texture() {
        Texture::Tile(tile) => {
            color.component_mul(&sample(&tile.image(), uv, part.wraps(), filter))
        }
        Texture::Image(image) => color.component_mul(&sample(image, uv, part.wraps(), filter)),
        _ => color,
    })
}

fn sample(image: &Image, uv: DVec2, wraps: [bool; 2], filter: Filter) -> DVec4 {
    let size = image.size().cast::<f64>();
    let texel = |point: DVec2| {
        let [x, y] = [0, 1].map(|axis| match wraps[axis] {
            true => point[axis].floor().rem_euclid(size[axis]) as u32,
            false => point[axis].clamp(0.0, size[axis] - 1.0) as u32,
        });
        premultiply(at(image, x, y))
    };
    let point = uv.component_mul(&size);
    if filter == Filter::Nearest {
        return texel(point);
    }
    let first = point.add_scalar(-0.5);
    let share = glm::fract(&first).map(|rest| rest.rem_euclid(1.0));
    let row = |down| {
        texel(first + glm::vec2(0.0, down)).lerp(&texel(first + glm::vec2(1.0, down)), share.x)
    };
    row(0.0).lerp(&row(1.0), share.y)
}

fn blend(mode: PartBlend, color: DVec4, behind: DVec4) -> DVec4 {
    match mode {
        PartBlend::Add => (color + behind).map(|channel| channel.min(1.0)),
        PartBlend::Multiply => color.component_mul(&behind) + behind * (1.0 - color.w),
        PartBlend::Screen => color + behind - color.component_mul(&behind),
        _ => color + behind * (1.0 - color.w),
    }
}

fn premultiply(color: Color) -> DVec4 {
    let [r, g, b, a] = channels(color).map(|channel| f64::from(channel) / 255.0);
    DVec4::new(r * a, g * a, b * a, a)
}
