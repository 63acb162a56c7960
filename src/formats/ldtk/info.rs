use crate::base::Rect;

/// What a project says of one of its levels, which is known without loading that.
#[derive(Clone, Debug)]
pub struct LevelInfo {
    pub(super) name: String,
    pub(super) iid: String,
    pub(super) world: String,
    pub(super) bounds: Rect,
    pub(super) depth: i32,
    pub(super) neighbours: Vec<Neighbour>,
}

/// A level that touches another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its iid.
    pub level: String,
    /// Where it is from the other.
    pub direction: Direction,
}

/// Where a [`Neighbour`] is. North is up on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the points of the compass need none")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    /// At a greater [depth](LevelInfo::depth).
    Above,
    /// At a lesser depth.
    Below,
    /// At the same depth, and in part at the same place.
    Overlapping,
}

impl LevelInfo {
    /// Its identifier.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What references know it by. Before LDtk 1.0 it is its number.
    pub fn iid(&self) -> &str {
        &self.iid
    }

    /// The identifier of its world, which is empty in a project that has only the one.
    pub fn world(&self) -> &str {
        &self.world
    }

    /// Where it lies in that world. The levels of a linear layout are 48 pixels apart, as in the editor.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its floor. A greater depth is a higher one.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// The levels that it touches. In a linear layout there are none.
    pub fn neighbours(&self) -> &[Neighbour] {
        &self.neighbours
    }
}

impl Direction {
    pub(super) fn from_code(code: &str) -> Option<Self> {
        Some(match code {
            "n" => Self::North,
            "ne" => Self::NorthEast,
            "e" => Self::East,
            "se" => Self::SouthEast,
            "s" => Self::South,
            "sw" => Self::SouthWest,
            "w" => Self::West,
            "nw" => Self::NorthWest,
            ">" => Self::Above,
            "<" => Self::Below,
            "o" => Self::Overlapping,
            _ => return None,
        })
    }
}
