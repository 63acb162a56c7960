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
    /// The vertex's position in pixels, relative to the mesh's position, before the mesh is scaled
    /// and rotated.
    pub position: [f32; 2],
    /// The texture coordinates, from `[0, 0]` at the texture's top left to `[1, 1]` at its bottom
    /// right.
    pub uv: [f32; 2],
    /// A colour that multiplies the texture. It is interpolated across each triangle.
    pub color: Color,
}

/// The texture of a [`Part`]. A [`Tile`] or an [`Image`] converts into a `Texture`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Texture {
    /// Plain white, so that the part shows only its vertices' colours. This is the default.
    #[default]
    White,
    /// A tile, with its flips, its animation, and its normal and emission maps. Parts with
    /// different tiles can share a draw call.
    Tile(Tile),
    /// A whole image, such as a page of a skeleton's atlas. Each change of image from one part to
    /// the next starts a new draw call.
    Image(Image),
}

/// How a [`Part`] is combined with what is behind it. Only `Normal` parts cast shadows and can be
/// picked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PartBlend {
    /// Draws the part over what is behind it. This is the default.
    #[default]
    Normal,
    /// Adds the part's colour to what is behind it, up to white.
    Add,
    /// Multiplies what is behind the part by the part's colour, which darkens it.
    Multiply,
    /// Multiplies the complements of the two colours, which lightens more gently than `Add`.
    Screen,
}

/// A list of triangles in a [`Mesh`](super::Mesh), with one texture and one blend mode.
///
/// A part is not drawn while any of its positions or UVs is NaN, or is 10¹⁵ or more in magnitude.
#[derive(Clone, Default)]
pub struct Part {
    pub(super) identity: PartIdentity,
    texture: Texture,
    blend: PartBlend,
    wraps: [bool; 2],
    has_premultiplied_colors: bool,
    /// Whether the part's vertices are the ribs of a [strip](super::strip).
    pub(super) is_strip: bool,
    /// Scratch memory in which a strip's ribs are laid out.
    pub(super) ribs: Vec<Vertex>,
    /// `positions`, `uvs` and `colors` have one entry for each vertex.
    pub(super) positions: Vec<[f32; 2]>,
    pub(super) uvs: Vec<[f32; 2]>,
    pub(super) colors: Vec<Color>,
    indices: Vec<u32>,
    pub(super) revisions: Revisions,
    /// The bounding boxes of the positions and of the UVs, computed on first use.
    position_bounds: OnceLock<Option<Rect>>,
    uv_bounds: OnceLock<Option<Rect>>,
}

/// Counters of the changes to a part, which tell a renderer what to upload.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Revisions {
    pub positions: u64,
    /// Counts changes to the UVs and the colours.
    pub paint: u64,
    /// Counts changes to the indices and to the number of vertices.
    pub indices: u64,
}

/// The key under which a renderer keeps a part's state. A clone can change independently, so it
/// gets a new number.
pub(super) struct PartIdentity(pub u64);

impl Vertex {
    /// Creates a white vertex.
    #[inline]
    pub fn new(position: impl Vec2Like, uv: impl Vec2Like) -> Self {
        Self { position: position.into_glm().to(), uv: uv.into_glm().to(), color: Color::WHITE }
    }

    /// Returns the vertex with its [`color`](Self::color) set.
    #[must_use]
    #[inline]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Part {
    /// Creates a part that has a texture and no triangles yet.
    pub fn new(texture: impl Into<Texture>) -> Self {
        Self { texture: texture.into(), ..Self::default() }
    }

    /// The texture that is mapped onto the part's triangles.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Sets the [texture](Self::texture).
    pub fn set_texture(&mut self, texture: impl Into<Texture>) {
        self.texture = texture.into();
    }

    properties! {
        /// How the part is combined with what is behind it. [`PartBlend::Normal`] by default. If
        /// the layer's blend mode is not `Normal`, the layer's mode is used instead.
        blend, set_blend, with_blend: PartBlend as PartBlend = blend;
        /// Whether the texture repeats horizontally and vertically. Both are off by default, so
        /// that a UV below 0 or above 1 shows the texture's edge.
        wraps, set_wraps, with_wraps: [bool; 2] as [bool; 2] = wraps;
        /// Whether the vertices' colours have premultiplied alpha. Off by default. For an image
        /// that has premultiplied alpha, see [`Image::unpremultiplied`].
        has_premultiplied_colors, set_premultiplied_colors, with_premultiplied_colors:
            bool as bool = has_premultiplied_colors => touch_paint;
    }

    /// The part's vertices.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        let all = self.positions.iter().zip(&self.uvs).zip(&self.colors);
        all.map(|((&position, &uv), &color)| Vertex { position, uv, color })
    }

    /// The vertices' positions, for moving them. After this call, all the part's positions are
    /// uploaded again, but its UVs and colours are not.
    #[inline]
    pub fn positions_mut(&mut self) -> &mut [[f32; 2]] {
        self.touch_positions();
        &mut self.positions
    }

    /// The vertices' texture coordinates, for changing them.
    pub fn uvs_mut(&mut self) -> &mut [[f32; 2]] {
        self.touch_paint();
        &mut self.uvs
    }

    /// The vertices' colours, for changing them.
    pub fn colors_mut(&mut self) -> &mut [Color] {
        self.touch_paint();
        &mut self.colors
    }

    /// The indices into the part's vertices, three for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// Replaces the part's vertices and indices. The indices may be of any integer type. Triangles
    /// are drawn in order, and may be wound either way.
    ///
    /// This is cheap to call on every frame. It allocates only if the part has more vertices or
    /// indices than it has room for. If only the positions have changed, the UVs, colours and
    /// indices are not uploaded again.
    ///
    /// Returns an error, and changes nothing, if an index is out of range or the number of indices
    /// is not a multiple of three.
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

    /// Returns the part with its triangles set. Fails as [`set_triangles`](Self::set_triangles)
    /// does.
    pub fn with_triangles<I: Copy + TryInto<u32> + fmt::Display>(
        mut self,
        vertices: impl IntoIterator<Item = Vertex, IntoIter: ExactSizeIterator>,
        indices: &[I],
    ) -> Result<Self> {
        self.set_triangles(vertices, indices).map(|()| self)
    }

    /// The bounding box of the part's vertices, or `None` if the part draws nothing.
    #[inline]
    pub(super) fn bounds(&self) -> Option<Rect> {
        self.uv_bounds.get_or_init(|| bounds_of(&self.uvs)).filter(|_| !self.indices.is_empty())?;
        *self.position_bounds.get_or_init(|| bounds_of(&self.positions))
    }

    pub(super) fn triangles(&self) -> &[[u32; 3]] {
        self.indices.as_chunks().0
    }

    /// A vertex's colour with premultiplied alpha, as shaders take it.
    #[inline(always)]
    pub(super) fn premultiplied(&self, color: Color) -> [u8; 4] {
        if self.has_premultiplied_colors { color.bytes() } else { color.premultiplied_bytes() }
    }

    /// Replaces the indices. They must refer to vertices that the part has, or is about to get.
    pub(super) fn set_indices(&mut self, indices: impl Iterator<Item = u32>) {
        self.revisions.indices += 1;
        self.indices.clear();
        self.indices.extend(indices);
    }

    /// Replaces the vertices. The indices must already have been set for `count` vertices.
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

    /// Whether the part has these indices. It does not stop at the first difference, so that the
    /// loop can be vectorised.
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

/// The bounding box of some points, or `None` if there are none or a coordinate is NaN or huge. It
/// takes four points at a time, so that each step is one SIMD instruction.
fn bounds_of(points: &[[f32; 2]]) -> Option<Rect> {
    const LANES: usize = 8;
    // Unlike `min` and `max`, these are one instruction each.
    let lesser = |one: f32, other: f32| if one < other { one } else { other };
    let greater = |one: f32, other: f32| if one > other { one } else { other };
    let mut least = [f32::INFINITY; LANES];
    let mut most = [f32::NEG_INFINITY; LANES];
    // Comparisons skip a NaN, but a sum reveals it.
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
