use std::any::TypeId;
use std::sync::Arc;

use super::Object;
use crate::loading::Properties;
use crate::scene::LayerId;

/// A layer or a group, as Tiled's layer list has it.
#[derive(Clone, Debug)]
pub struct MapLayer {
    /// Unique in its map, or 0 in a map from before Tiled 1.2.
    pub(super) id: u32,
    pub(super) name: Arc<str>,
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    pub(super) group: Option<usize>,
    pub(super) visible: bool,
    pub(super) opacity: f64,
    /// Those two, as the file has them.
    pub(super) saved: (bool, f64),
    /// Each with the type of its layer.
    pub(super) handles: Vec<(LayerId, TypeId)>,
    pub(super) objects: Vec<Object>,
}

impl MapLayer {
    /// Its own name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The place in [`MapData::layers`](super::MapData::layers) of the group that it is in.
    pub fn group(&self) -> Option<usize> {
        self.group
    }

    /// Its own visibility, whatever that of its groups.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Its own opacity, before that of its groups.
    pub fn opacity(&self) -> f64 {
        self.opacity
    }

    /// What draws it, and then what draws its text objects. A group has none, nor has an image layer
    /// with no image.
    pub fn handles(&self) -> impl Iterator<Item = LayerId> + use<> {
        self.handles.clone().into_iter().map(|(id, _)| id)
    }

    /// The objects of an object layer.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }
}
