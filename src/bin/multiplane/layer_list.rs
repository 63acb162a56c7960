//! Layers as their editor lists them, in one form for all formats.

use multiplane::LayerId;
use multiplane::formats::ldtk::LevelData;
use multiplane::tiled::{MapData, MapLayer};

pub struct Listed {
    /// The names of the layer's groups, outermost first, and then the layer's own name.
    pub names: Vec<String>,
    /// Whether the layer and all its groups are visible in the file.
    pub is_shown: bool,
    pub handles: Vec<LayerId>,
}

impl Listed {
    pub fn path(&self) -> String {
        self.names.join("/")
    }
}

/// Lists a map's layers and groups, in the order of `MapData::layers`.
pub fn of_map(map: &MapData) -> Vec<Listed> {
    let listed = |layer: &MapLayer| {
        let upwards =
            || std::iter::successors(Some(layer), |inner| Some(&map.layers()[inner.group()?]));
        let mut names: Vec<_> = upwards().map(|member| member.name().to_owned()).collect();
        names.reverse();
        Listed {
            names,
            is_shown: upwards().all(MapLayer::is_visible),
            handles: layer.handles().collect(),
        }
    };
    map.layers().iter().map(listed).collect()
}

/// Lists a level's layers, followed by its background image if it has one.
pub fn of_level(level: &LevelData) -> Vec<Listed> {
    let layers = level.layers().iter().map(|layer| Listed {
        names: vec![layer.name().into()],
        is_shown: layer.is_visible(),
        handles: layer.handles().collect(),
    });
    let background = level.background_layer().map(|id| Listed {
        names: vec!["Background".into()],
        is_shown: true,
        handles: vec![id.erased()],
    });
    layers.chain(background).collect()
}
