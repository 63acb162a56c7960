//! Which of a map's layers are drawn, by the rules of tmxrasterizer.

use multiplane::Layer;
use multiplane::shapes::ShapesLayer;
use multiplane::tiled::{Map, MapData, MapLayer, Shape};

use crate::content::{Content, lineage, path_of};
use crate::outlines::{OBJECTS, outline};
use crate::terminal;

#[derive(clap::Args)]
pub struct Selection {
    /// Draw only this layer or group, given by its name or path in any case. It may be repeated
    #[arg(long = "show-layer", value_name = "NAME")]
    shown: Vec<String>,

    /// Leave out this layer or group. It may be repeated
    #[arg(long = "hide-layer", value_name = "NAME")]
    hidden: Vec<String>,

    /// Draw layers that are hidden in the file too
    #[arg(long)]
    ignore_visibility: bool,

    /// Draw the outlines of objects that are not tiles
    #[arg(long)]
    outlines: bool,
}

impl Selection {
    /// `zoom` is the one that the map will be drawn at, as far as that is known.
    pub fn apply(&self, Map { scene, data, .. }: &mut Map, zoom: f64) {
        for layer in data.layers() {
            let is_drawn = self.is_drawn(data, layer);
            for id in layer.handles() {
                scene[id].set_visible(is_drawn);
            }
            if let Some(id) =
                layer.handle().filter(|_| is_drawn && self.outlines && !layer.objects().is_empty())
            {
                let mut shapes = ShapesLayer::new()
                    .with_offset(scene[id].offset())
                    .with_parallax(scene[id].parallax());
                for object in layer
                    .objects()
                    .iter()
                    .filter(|it| it.is_visible() && !matches!(it.shape(), Shape::Tile(_)))
                {
                    shapes.add(outline(object, |point| point, 3.0 / zoom, OBJECTS));
                }
                scene.add(shapes);
            }
        }
    }

    /// Warns of each name that changes nothing.
    pub fn check_names(&self, content: &Content) {
        let maps = content.maps();
        let layers =
            || maps.iter().flat_map(|map| map.layers().iter().map(move |layer| (*map, layer)));
        for name in self.shown.iter().chain(&self.hidden) {
            let mut named = layers().filter(|(map, layer)| is_named(map, layer, name)).peekable();
            if named.peek().is_none() {
                terminal::warn(format_args!("there is no layer \"{name}\""));
            } else if self.shown.contains(name)
                && !named.any(|(map, layer)| self.is_visible(map, layer))
            {
                terminal::warn(format_args!(
                    "the layer \"{name}\" is hidden in the file; --ignore-visibility draws it"
                ));
            }
        }
    }

    fn is_drawn(&self, map: &MapData, layer: &MapLayer) -> bool {
        let is_among = |names: &[String]| {
            names.iter().any(|name| lineage(map, layer).any(|it| is_named(map, it, name)))
        };
        self.is_visible(map, layer)
            && !is_among(&self.hidden)
            && (self.shown.is_empty() || is_among(&self.shown))
    }

    fn is_visible(&self, map: &MapData, layer: &MapLayer) -> bool {
        self.ignore_visibility || lineage(map, layer).all(MapLayer::is_visible)
    }
}

fn is_named(map: &MapData, layer: &MapLayer, name: &str) -> bool {
    [layer.name(), &path_of(map, layer)].map(str::to_lowercase).contains(&name.to_lowercase())
}
