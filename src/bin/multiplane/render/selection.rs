//! Which of a map's layers are drawn, by the rules of tmxrasterizer.

use multiplane::shapes::ShapesLayer;
use multiplane::{CharactersLayer, Layer, Scene, tiled};

use crate::content::{Content, Data};
use crate::layer_list::Listed;
use crate::outlines::{OBJECTS, boxed, outline};
use crate::terminal;

#[derive(clap::Args)]
pub struct Selection {
    /// Draw only this layer or group, given by its name or path, ignoring case. It may be repeated
    #[arg(long = "show-layer", value_name = "NAME")]
    pub shown: Vec<String>,

    /// Leave out this layer or group. It may be repeated
    #[arg(long = "hide-layer", value_name = "NAME")]
    hidden: Vec<String>,

    /// Draw layers that are hidden in the file too
    #[arg(long)]
    ignore_visibility: bool,

    /// Draw the tiles of LDtk's entities
    #[arg(long)]
    entities: bool,

    /// Draw the outlines of entities, and of objects that are not tiles
    #[arg(long)]
    outlines: bool,
}

impl Selection {
    /// Sets the visibility of a map's layers, and adds any outlines. `zoom` is the zoom that the
    /// map will be drawn at, as far as that is known.
    pub fn apply(&self, scene: &mut Scene, data: Data<'_>, zoom: f64) {
        for (at, layer) in data.layers().iter().enumerate() {
            let is_drawn = self.is_drawn(layer);
            for &id in &layer.handles {
                let is_left_out = matches!(data, Data::Level(_))
                    && !self.entities
                    && scene.typed::<CharactersLayer>(id).is_some();
                scene[id].set_visible(is_drawn && !is_left_out);
            }
            let Some(&id) = layer.handles.first().filter(|_| is_drawn && self.outlines) else {
                continue;
            };
            let mut shapes = ShapesLayer::new()
                .with_offset(scene[id].offset())
                .with_scale(scene[id].scale())
                .with_parallax(scene[id].parallax());
            match data {
                Data::Map(map) => {
                    let objects =
                        map.layers()[at].objects().iter().filter(|object| object.is_visible());
                    for object in
                        objects.filter(|object| !matches!(object.shape(), tiled::Shape::Tile(_)))
                    {
                        shapes.add(outline(object, |point| point, 3.0 / zoom, OBJECTS));
                    }
                }
                Data::Level(level) => {
                    for entity in
                        level.layers().get(at).into_iter().flat_map(|layer| layer.entities())
                    {
                        shapes.add(boxed(entity.bounds(), |point| point, OBJECTS));
                    }
                }
            }
            if !shapes.is_empty() {
                scene.add(shapes);
            }
        }
    }

    /// Warns about each layer name that has no effect.
    pub fn check_names(&self, content: &Content) {
        if let Content::Sprite(..) = content {
            if !self.hidden.is_empty() || self.ignore_visibility {
                terminal::warn("a sprite's layers are chosen with --show-layer alone");
            }
            return;
        }
        let layers: Vec<_> =
            content.parts().into_iter().flat_map(|(data, _)| data.layers()).collect();
        for name in self.shown.iter().chain(&self.hidden) {
            let mut named = layers.iter().filter(|layer| is_named(layer, name)).peekable();
            if named.peek().is_none() {
                terminal::warn(format_args!("there is no layer \"{name}\""));
            } else if self.shown.contains(name)
                && !self.ignore_visibility
                && !named.any(|layer| layer.is_shown)
            {
                terminal::warn(format_args!(
                    "the layer \"{name}\" is hidden in the file; --ignore-visibility draws it"
                ));
            }
        }
    }

    fn is_drawn(&self, layer: &Listed) -> bool {
        let is_among = |names: &[String]| names.iter().any(|name| is_named(layer, name));
        (layer.is_shown || self.ignore_visibility)
            && !is_among(&self.hidden)
            && (self.shown.is_empty() || is_among(&self.shown))
    }
}

/// Whether a name or a path is that of the layer, or of one of its groups.
fn is_named(layer: &Listed, name: &str) -> bool {
    let spellings = |end: usize| [layer.names[end].clone(), layer.names[..=end].join("/")];
    (0..layer.names.len())
        .flat_map(spellings)
        .any(|spelling| spelling.to_lowercase() == name.to_lowercase())
}
