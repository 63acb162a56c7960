use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::DVec2;

use crate::base::{Rect, Vec2Like, unique_number};

/// The position and file of one map in a [`World`](super::World), whether or not that map is
/// loaded.
///
/// Clones are cheap, and can be sent to other threads. A place is equal only to its clones, and not
/// to another place that was made with the same path and position.
#[derive(Clone, Debug)]
pub struct Place {
    pub(super) number: u64,
    pub(super) path: Arc<Path>,
    pub(super) level: Arc<str>,
    pub(super) position: DVec2,
    pub(super) bounds: Rect,
    pub(super) depth: i32,
}

impl Place {
    /// Creates a place for the map in a file. The map's pixel origin goes at `position`, in world
    /// pixels.
    pub fn new(path: impl AsRef<Path>, position: impl Vec2Like) -> Self {
        let position = position.into_glm();
        let bounds = Rect::new(position, position);
        Self {
            number: unique_number(),
            path: path.as_ref().into(),
            level: Arc::default(),
            position,
            bounds,
            depth: 0,
        }
    }

    /// Sets the [bounds](Self::bounds), in world pixels, which decide when the map is requested. By
    /// default they are a single point at the place's position.
    #[must_use]
    pub fn with_bounds(self, bounds: Rect) -> Self {
        Self { bounds, ..self }
    }

    /// Sets which [level](Self::level) to load, if the file is an LDtk project.
    #[must_use]
    pub fn with_level(self, level: &str) -> Self {
        Self { level: level.into(), ..self }
    }

    /// Sets the [depth](Self::depth).
    #[must_use]
    pub fn with_depth(self, depth: i32) -> Self {
        Self { depth, ..self }
    }

    /// The floor that the map is on, where a greater depth is a higher floor. A world shows [one
    /// floor](super::World::depth) at a time. The default is 0.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// The file to load the map from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The level to load, if the file is an LDtk project. In a world that was read from a project,
    /// this is the level's [iid](crate::formats::ldtk::LevelInfo::iid). For a Tiled map it is
    /// empty.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// The position of the map's pixel origin, in world pixels.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// The area that the map covers, in world pixels.
    ///
    /// These bounds come from the world's file or from [`with_bounds`](Self::with_bounds). Once the
    /// map has been inserted, the world's and the room's copies of the place have the map's real
    /// bounds.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(super) fn touches(&self, area: &Rect) -> bool {
        let Rect { min, max } = self.bounds;
        (0..2).all(|axis| min[axis] <= area.max[axis] && area.min[axis] <= max[axis])
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Place {}

impl Hash for Place {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}
