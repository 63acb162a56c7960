use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::DVec2;

use crate::base::{Rect, Vec2Like, unique_number};

/// Where one map lies in a [`World`](super::World), whether or not it is loaded.
///
/// Clones are cheap, can go to other threads, and are equal to their original and to nothing else.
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
    /// A place for a map's pixel origin.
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

    /// The same, with [bounds](Self::bounds) to stream it by.
    #[must_use]
    pub fn with_bounds(self, bounds: Rect) -> Self {
        Self { bounds, ..self }
    }

    /// The same, for one [level](Self::level) of an LDtk project.
    #[must_use]
    pub fn with_level(self, level: &str) -> Self {
        Self { level: level.into(), ..self }
    }

    /// The same, at a [depth](Self::depth).
    #[must_use]
    pub fn with_depth(self, depth: i32) -> Self {
        Self { depth, ..self }
    }

    /// Its floor, where a greater depth is a higher one. A world shows [one](super::World::depth) at a
    /// time. It is 0 unless an LDtk project says otherwise.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// The file to load.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Which level of that file it is, if that is an LDtk project: its
    /// [iid](crate::formats::ldtk::LevelInfo::iid). Otherwise it is empty.
    pub fn level(&self) -> &str {
        &self.level
    }

    /// Where its map's pixel origin is in the world.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// The part of the world that it takes. Until its map has been loaded once, this is only what has
    /// been said of it.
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
