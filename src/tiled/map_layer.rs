use std::any::TypeId;
use std::sync::Arc;

use super::Object;
use crate::loading::Properties;
use crate::scene::LayerId;

/// A layer or a group in Tiled's list of layers.
#[derive(Clone, Debug)]
pub struct MapLayer {
    /// The layer's id, which is unique in its map, or 0 in a map from before Tiled 1.2.
    pub(super) id: u32,
    pub(super) name: Arc<str>,
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    pub(super) group: Option<usize>,
    pub(super) visible: bool,
    pub(super) opacity: f64,
    /// `visible` and `opacity` as the file has them, before any change by the game.
    pub(super) saved: (bool, f64),
    /// The scene layers that draw this layer, each with its Rust type.
    pub(super) handles: Vec<(LayerId, TypeId)>,
    pub(super) objects: Vec<Object>,
}

impl MapLayer {
    /// The layer's name, without the names of its groups.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The layer's class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The layer's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The index in [`MapData::layers`](super::MapData::layers) of the group that contains this
    /// layer, or `None` at the top level.
    pub fn group(&self) -> Option<usize> {
        self.group
    }

    /// Whether the layer itself is set to be visible, regardless of its groups.
    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// The layer's own opacity from 0 to 1, before it is multiplied by the opacities of its groups.
    pub fn opacity(&self) -> f64 {
        self.opacity
    }

    /// The handles of the scene layers that draw this layer. An object layer that has text objects
    /// has a second handle for those. A group has no handle, nor does an image layer with no image.
    pub fn handles(&self) -> impl Iterator<Item = LayerId> + use<> {
        self.handles.clone().into_iter().map(|(id, _)| id)
    }

    /// The objects of an object layer. For any other kind of layer the list is empty.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }
}
