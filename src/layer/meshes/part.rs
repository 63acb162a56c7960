//! Triangles that share a texture and a blend mode.

use std::fmt;
use std::sync::OnceLock;

use crate::art::{Image, Tile};
use crate::base::{
    Color, Convert, Error, ErrorKind, Rect, Result, Vec2Like, math, properties, unique_number,
};

/// A coordinate past this could overflow on the GPU, and counts as not finite.
const MAX_COORDINATE: f32 = 1e15;

/// A corner of a [`Part`]'s triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In pixels from its mesh's position, before the mesh is scaled and turned.
    pub position: [f32; 2],
    /// The point of the texture that it shows, from 0, 0 at the top left to 1, 1 at the bottom right.
    pub uv: [f32; 2],
    /// A colour that multiplies the texture.
    pub color: Color,
}

/// What is stretched over a [`Part`]. A [`Tile`] or an [`Image`] converts into one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Texture {
    /// Plain white, which leaves the vertices' colours.
    #[default]
    White,
    /// A tile, with its flips, its animation and its normal and emission maps. Tiles share draw calls.
    Tile(Tile),
    /// A whole image, such as a page of a rig's atlas. Each change of image takes a draw call.
    Image(Image),
}

/// How a [`Part`] is combined with what is behind it. Only `Normal` parts cast shadows and can be picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PartBlend {
    /// Paints over.
    #[default]
    Normal,
    /// Sums, up to white.
    Add,
    /// Multiplies, which darkens.
    Multiply,
    /// Multiplies the complements, which lightens.
    Screen,
}

/// Some triangles of a [`Mesh`](super::Mesh), with one texture and one blend mode.
///
/// A part is not drawn while any number in its vertices is NaN or infinite.
#[derive(Clone, Default)]
pub struct Part {
    pub(super) identity: PartIdentity,
    texture: Texture,
    blend: PartBlend,
    wraps: [bool; 2],
    has_premultiplied_colors: bool,
    /// Whether its vertices are the ribs of a [strip](super::strip).
    pub(super) is_strip: bool,
    /// Where those are laid out.
    pub(super) ribs: Vec<Vertex>,
    /// The next three are as long as each other.
    pub(super) positions: Vec<[f32; 2]>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) colors: Vec<Color>,
    indices: Vec<u32>,
    pub(super) revisions: Revisions,
    /// The boxes around its positions and around its UVs, once they have been asked for.
    position_bounds: OnceLock<Option<Rect>>,
    uv_bounds: OnceLock<Option<Rect>>,
}

/// Each counts the changes to something of a part's.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Revisions {
    pub positions: u64,
    /// Its UVs and its colours.
    pub paint: u64,
    /// Its indices, and how many vertices it has.
    pub indices: u64,
}

/// What a renderer knows a part by. A copy goes its own way, so it gets another number.
pub(super) struct PartIdentity(pub u64);

impl Vertex {
    /// A white one.
    #[inline]
    pub fn new(position: impl Vec2Like, uv: impl Vec2Like) -> Self {
        Self { position: position.into_glm().to(), uv: uv.into_glm().to(), color: Color::WHITE }
    }

    /// The same, with [`color`](Self::color) set.
    #[must_use]
    #[inline]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Part {
    /// One that has no triangles yet.
    pub fn new(texture: impl Into<Texture>) -> Self {
        Self { texture: texture.into(), ..Self::default() }
    }

    /// What is stretched over it.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Sets the [texture](Self::texture).
    pub fn set_texture(&mut self, texture: impl Into<Texture>) {
        self.texture = texture.into();
    }

    properties! {
        /// How it is combined with what is behind it, as long as its layer's own mode is `Normal`.
        blend, set_blend, with_blend: PartBlend as PartBlend = blend;
        /// Whether its texture repeats across and down. By default, a UV past 0 or 1 shows the texture's edge.
        wraps, set_wraps, with_wraps: [bool; 2] as [bool; 2] = wraps;
        /// Whether its vertices' colours have been multiplied by their alpha already. For an image that has, see
        /// [`Image::unpremultiplied`].
        has_premultiplied_colors, set_premultiplied_colors, with_premultiplied_colors:
            bool as bool = has_premultiplied_colors => touch_paint;
    }

    /// Its vertices.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        let all = self.positions.iter().zip(&self.uvs).zip(&self.colors);
        all.map(|((&position, &uv), &color)| Vertex { position, uv, color })
    }

    /// The positions of its vertices, to move them. They are all sent to the GPU again, and nothing else is.
    #[inline]
    pub fn positions_mut(&mut self) -> &mut [[f32; 2]] {
        self.touch_positions();
        &mut self.positions
    }

    /// The UVs of its vertices, to change.
    pub fn uvs_mut(&mut self) -> &mut [[f32; 2]] {
        self.touch_paint();
        &mut self.uvs
    }

    /// The colours of its vertices, to change.
    pub fn colors_mut(&mut self) -> &mut [Color] {
        self.touch_paint();
        &mut self.colors
    }

    /// Three for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// Replaces its vertices and its indices, which may be of any integer type. Triangles are drawn in order, and may be
    /// wound either way. It allocates nothing unless there are more than ever before, and UVs, colours and indices that
    /// are as they were are not sent again.
    ///
    /// It fails, and changes nothing, if an index names no vertex or the last triangle is not whole.
    pub fn set_triangles<I: Copy + TryInto<u32> + fmt::Display>(
        &mut self,
        vertices: impl IntoIterator<Item = Vertex, IntoIter: ExactSizeIterator>,
        indices: &[I],
    ) -> Result<()> {
        let vertices = vertices.into_iter();
        let count = vertices.len();
        let widened = indices.iter().map(|&index| index.try_into().unwrap_or(u32::MAX));
        if count != self.positions.len() || !self.has_indices(widened.clone()) {
            check_indices(indices, count)?;
            self.set_indices(widened);
        }
        self.is_strip = false;
        self.set_vertices(vertices, count);
        Ok(())
    }

    /// The same, with its [triangles set](Self::set_triangles).
    pub fn with_triangles<I: Copy + TryInto<u32> + fmt::Display>(
        mut self,
        vertices: impl IntoIterator<Item = Vertex, IntoIter: ExactSizeIterator>,
        indices: &[I],
    ) -> Result<Self> {
        self.set_triangles(vertices, indices).map(|()| self)
    }

    /// The box around its vertices, or `None` if it draws nothing.
    #[inline]
    pub(super) fn bounds(&self) -> Option<Rect> {
        self.uv_bounds.get_or_init(|| bounds_of(&self.uvs)).filter(|_| !self.indices.is_empty())?;
        *self.position_bounds.get_or_init(|| bounds_of(&self.positions))
    }

    pub(super) fn triangles(&self) -> &[[u32; 3]] {
        self.indices.as_chunks().0
    }

    /// A vertex's colour as shaders take it.
    #[inline(always)]
    pub(super) fn premultiplied(&self, color: Color) -> [u8; 4] {
        if self.has_premultiplied_colors { color.bytes() } else { color.premultiplied_bytes() }
    }

    /// The indices must name vertices that it has, or is about to get.
    pub(super) fn set_indices(&mut self, indices: impl Iterator<Item = u32>) {
        self.revisions.indices += 1;
        self.indices.clear();
        self.indices.extend(indices);
    }

    /// Its indices must have been set for so many vertices.
    #[inline]
    pub(super) fn set_vertices(&mut self, vertices: impl Iterator<Item = Vertex>, count: usize) {
        let mut is_repainted = count != self.positions.len();
        self.positions.resize(count, [0.0; 2]);
        self.uvs.resize(count, [0.0; 2]);
        self.colors.resize(count, Color::WHITE);
        let places = self.positions.iter_mut().zip(&mut self.uvs).zip(&mut self.colors);
        for (((position, uv), color), vertex) in places.zip(vertices) {
            is_repainted |= (math::bits_of(*uv) != math::bits_of(vertex.uv))
                | (color.bytes() != vertex.color.bytes());
            *position = vertex.position;
            *uv = vertex.uv;
            *color = vertex.color;
        }
        self.touch_positions();
        if is_repainted {
            self.touch_paint();
        }
    }

    #[inline]
    fn touch_positions(&mut self) {
        self.revisions.positions += 1;
        self.position_bounds.take();
    }

    fn touch_paint(&mut self) {
        self.revisions.paint += 1;
        self.uv_bounds.take();
    }

    /// It does not stop at the first difference, so that it compares several at a time.
    fn has_indices(&self, indices: impl ExactSizeIterator<Item = u32>) -> bool {
        indices.len() == self.indices.len()
            && indices
                .zip(&self.indices)
                .fold(0, |differences, (new, old)| differences | (new ^ old))
                == 0
    }
}

fn check_indices<I: Copy + TryInto<u32> + fmt::Display>(
    indices: &[I],
    vertex_count: usize,
) -> Result<()> {
    let names_no_vertex =
        |&index: &I| !index.try_into().is_ok_and(|index| (index as usize) < vertex_count);
    let cause = match indices.iter().position(names_no_vertex) {
        Some(at) => format!("index {at} is {}, but there are {vertex_count} vertices", indices[at]),
        None if indices.len().is_multiple_of(3) => return Ok(()),
        None => format!("{} indices do not make whole triangles", indices.len()),
    };
    Err(Error::new(ErrorKind::Argument, cause))
}

/// `None` if any number makes no sense. It takes four points at a time, so that each step is one instruction.
fn bounds_of(points: &[[f32; 2]]) -> Option<Rect> {
    const LANES: usize = 8;
    // Unlike `min` and `max`, these are one instruction each.
    let lesser = |one: f32, other: f32| if one < other { one } else { other };
    let greater = |one: f32, other: f32| if one > other { one } else { other };
    let mut least = [f32::INFINITY; LANES];
    let mut most = [f32::NEG_INFINITY; LANES];
    // A NaN loses every comparison, but spoils a sum.
    let mut sums = [0.0; LANES];
    let (whole, rest) = points.as_flattened().as_chunks::<LANES>();
    let mut take = |values: &[f32; LANES]| {
        for lane in 0..LANES {
            least[lane] = lesser(least[lane], values[lane]);
            most[lane] = greater(most[lane], values[lane]);
            sums[lane] += values[lane];
        }
    };
    whole.iter().for_each(&mut take);
    for &[x, y] in rest.as_chunks().0 {
        take(&[x, y, x, y, x, y, x, y]);
    }
    let [left, top] =
        least.as_chunks().0.iter().fold([f32::INFINITY; 2], |[x, y], &[own_x, own_y]| {
            [lesser(x, own_x), lesser(y, own_y)]
        });
    let [right, bottom] =
        most.as_chunks().0.iter().fold([f32::NEG_INFINITY; 2], |[x, y], &[own_x, own_y]| {
            [greater(x, own_x), greater(y, own_y)]
        });
    let is_sane = !sums.iter().sum::<f32>().is_nan()
        && [left, right, top, bottom].iter().all(|end| end.abs() < MAX_COORDINATE);
    is_sane.then(|| Rect::new(math::to_f64([left, top]), math::to_f64([right, bottom])))
}

impl Default for PartIdentity {
    fn default() -> Self {
        Self(unique_number())
    }
}

impl Clone for PartIdentity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl From<Tile> for Texture {
    fn from(tile: Tile) -> Self {
        Self::Tile(tile)
    }
}

impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self::Image(image)
    }
}

impl fmt::Debug for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Part")
            .field("texture", &self.texture)
            .field("blend", &self.blend)
            .field("vertices", &self.positions.len())
            .field("triangles", &self.triangles().len())
            .finish_non_exhaustive()
    }
}
