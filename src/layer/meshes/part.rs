//! Triangles that share a texture and a blend mode.

use std::fmt;
use std::sync::OnceLock;

use crate::art::{Image, Tile};
use crate::base::{Color, Error, ErrorKind, Rect, Result, math, properties, unique_number};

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
    pub(super) vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// These count the changes to the vertices, and those to the indices or to the number of vertices.
    pub(super) vertex_revision: u64,
    pub(super) index_revision: u64,
    bounds: OnceLock<Option<Rect>>,
}

/// What a renderer knows a part by. A copy goes its own way, so it gets another number.
pub(super) struct PartIdentity(pub u64);

impl Vertex {
    /// A white one.
    #[inline]
    pub const fn new(position: [f32; 2], uv: [f32; 2]) -> Self {
        Self { position, uv, color: Color::WHITE }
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
            bool as bool = has_premultiplied_colors => touch_vertices;
    }

    /// Its vertices.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Its vertices, to move or recolour. They are all sent to the GPU again.
    #[inline]
    pub fn vertices_mut(&mut self) -> &mut [Vertex] {
        self.touch_vertices();
        &mut self.vertices
    }

    /// Three for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// Replaces its vertices and its indices, which may be of any integer type. Triangles are drawn in order, and may be
    /// wound either way. It allocates nothing unless there are more than ever before, and indices that are as they were
    /// are not sent again.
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
        if count != self.vertices.len() || !self.has_indices(widened.clone()) {
            check_indices(indices, count)?;
            self.set_indices(widened);
        }
        self.touch_vertices();
        self.is_strip = false;
        self.vertices.clear();
        self.vertices.extend(vertices);
        // An iterator may be wrong about its length.
        self.vertices.resize(count, Vertex::new([f32::NAN; 2], [0.0; 2]));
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
        *self.bounds.get_or_init(|| bounds_of(&self.vertices).filter(|_| !self.indices.is_empty()))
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
        self.index_revision += 1;
        self.indices.clear();
        self.indices.extend(indices);
    }

    #[inline]
    pub(super) fn touch_vertices(&mut self) {
        self.vertex_revision += 1;
        self.bounds.take();
    }

    /// It does not stop at the first difference, so that it compares several at a time.
    pub(super) fn has_indices(&self, indices: impl ExactSizeIterator<Item = u32>) -> bool {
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

/// The four numbers of each vertex are treated alike, so that one instruction does for all of them.
fn bounds_of(vertices: &[Vertex]) -> Option<Rect> {
    let mut least = [f32::INFINITY; 4];
    let mut most = [f32::NEG_INFINITY; 4];
    // A NaN loses every comparison, but spoils a sum.
    let mut sum = [0.0; 4];
    for &Vertex { position: [x, y], uv: [u, v], .. } in vertices {
        for (lane, value) in [x, y, u, v].into_iter().enumerate() {
            least[lane] = if least[lane] < value { least[lane] } else { value };
            most[lane] = if most[lane] > value { most[lane] } else { value };
            sum[lane] += value;
        }
    }
    let is_sane = |lane: usize| {
        !sum[lane].is_nan()
            && least[lane].abs() < MAX_COORDINATE
            && most[lane].abs() < MAX_COORDINATE
    };
    (0..4)
        .all(is_sane)
        .then(|| Rect::new(math::to_f64([least[0], least[1]]), math::to_f64([most[0], most[1]])))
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
            .field("vertices", &self.vertices.len())
            .field("triangles", &self.triangles().len())
            .finish_non_exhaustive()
    }
}
