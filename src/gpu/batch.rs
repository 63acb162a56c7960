use std::ops::Range;

use super::atlas::TextureId;
use super::{Coloring, FarMethod, FarQuad, Format, MarkNeeds, Material};
use crate::base::Rect;

/// One draw call.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub draw: Draw,
    pub material: Material,
    /// The box around it, from the mesh's origin. Only a material that reads the backdrop needs it,
    /// and without it takes the whole picture.
    pub bounds: Option<Rect>,
}

/// The quads of a batch.
#[derive(Clone, Debug)]
pub(crate) enum Draw {
    /// A range of one of the layer's index lists.
    Cells {
        list: usize,
        quads: Range<u32>,
        lattice: CellLattice,
        coloring: Option<Coloring>,
        /// For silhouettes.
        light: Option<[f32; 4]>,
    },
    /// A grid from far away.
    Far {
        quad: FarQuad,
        coloring: Option<Coloring>,
        /// For silhouettes.
        light: Option<[f32; 4]>,
    },
    /// A range of [`Sprite`](super::Sprite)s.
    Sprites {
        quads: Range<u32>,
        is_styled: bool,
        /// Whether any has [`SpriteEffects`](super::SpriteEffects).
        has_extras: bool,
        palettes: Option<TextureId>,
    },
    /// The silhouettes of those in a range that cast shadows. `shaders/shadows.glsl` explains `light`.
    Shadows {
        quads: Range<u32>,
        light: [f32; 4],
    },
    /// A range of a swarm's records.
    Particles {
        quads: Range<u32>,
        is_styled: bool,
        swarm: Swarm,
    },
    Marks {
        quads: Range<u32>,
        needs: MarkNeeds,
        /// The address of those that last only this draw.
        transient: u32,
    },
    Patch(Patch),
}

/// How the vertex shader turns a cell into a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellLattice {
    /// The cell at the mesh's origin. Both coordinates are even.
    pub origin: [i32; 2],
    /// By columns: the step to the next column and row.
    pub basis: [f32; 4],
    /// By columns: the extra shift of an odd column and an odd row.
    pub zigzag: [f32; 4],
}

/// What the vertex shader needs to read a swarm's records as they are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Swarm {
    /// The address of the first tile's [`SpriteParams`](super::SpriteParams). The others follow it.
    pub palette: u32,
    pub tile_count: u32,
    /// The mesh's origin, as the records count.
    pub origin: [f32; 2],
    /// The physical pixels that positions are rounded to, or 0.
    pub snap_unit: f32,
}

/// A rectangle of an image, in one or more evenly spaced copies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub texture: TextureId,
    pub normal_map: Option<TextureId>,
    pub texture_size: [f32; 2],
    /// The position of the first copy, from the mesh's origin.
    pub place: [f32; 2],
    /// Left, top, right and bottom, from a copy's position.
    pub rect: [f32; 4],
    /// The texel at a copy's position.
    pub texel: [f32; 2],
    pub step: [f32; 2],
    pub copies: [u32; 2],
    /// Per axis: whether the image may go on past `rect`, so that its edges must not be smoothed.
    pub goes_on: [bool; 2],
}

impl Draw {
    pub fn format(&self) -> Format {
        match self {
            Self::Cells { .. } => Format::Cells,
            Self::Far { quad, .. } => match quad.method {
                FarMethod::TileLookup { .. } => Format::TileLookup,
                FarMethod::MipColors { .. } => Format::MipColors,
            },
            &Self::Sprites { is_styled, .. } => Format::Sprites { is_styled },
            Self::Shadows { .. } => Format::Sprites { is_styled: true },
            &Self::Particles { is_styled, .. } => Format::Particles { is_styled },
            &Self::Marks { needs, .. } => Format::Marks(needs),
            Self::Patch(_) => Format::Patch,
        }
    }

    pub fn normal_map(&self) -> Option<TextureId> {
        if let Self::Patch(patch) = self { patch.normal_map } else { None }
    }

    pub fn quads(&self) -> Range<u32> {
        match self {
            Self::Cells { quads, .. }
            | Self::Sprites { quads, .. }
            | Self::Shadows { quads, .. }
            | Self::Marks { quads, .. }
            | Self::Particles { quads, .. } => quads.clone(),
            Self::Far { .. } => 0..1,
            Self::Patch(patch) => 0..patch.copies[0] * patch.copies[1],
        }
    }

    pub fn quad_count(&self) -> u32 {
        self.quads().len() as u32
    }
}
