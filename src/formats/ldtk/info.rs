use crate::base::Rect;

/// A level's name, position and neighbours. These are known from the project, without loading the
/// level.
#[derive(Clone, Debug)]
pub struct LevelInfo {
    pub(super) name: String,
    pub(super) iid: String,
    pub(super) world: String,
    pub(super) bounds: Rect,
    pub(super) depth: i32,
    pub(super) neighbours: Vec<Neighbour>,
}

/// A level that touches or overlaps another level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// The neighbour's [iid](LevelInfo::iid).
    pub level: String,
    /// The direction in which the neighbour lies.
    pub direction: Direction,
}

/// The direction of a [`Neighbour`] from the level that lists it. North is up on the screen.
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
    /// At the same depth, and covering some of the same area.
    Overlapping,
}

impl LevelInfo {
    /// The level's identifier in LDtk.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The level's unique instance id, which references to the level use. In files from before LDtk
    /// 1.0, this is the level's numeric `uid` as text.
    pub fn iid(&self) -> &str {
        &self.iid
    }

    /// The identifier of the level's world. It is empty unless the project uses LDtk's multi-worlds
    /// option.
    pub fn world(&self) -> &str {
        &self.world
    }

    /// The level's bounding box in its world, in pixels. The levels of a linear layout are 48
    /// pixels apart, as in the editor.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The floor that the level is on. A greater depth is a higher floor.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// The levels that this one touches or overlaps. LDtk lists none in a linear layout.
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
