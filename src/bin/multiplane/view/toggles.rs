//! Hiding and showing a map's layers from the keyboard.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use multiplane::tiled::Map;
use multiplane::{Input, Key, Layer, LayerId};

const DIGITS: [Key; 10] = {
    use Key::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
};

pub struct LayerToggles {
    all: Vec<Toggle>,
    chosen: usize,
}

struct Toggle {
    path: String,
    layers: Vec<LayerId>,
    is_on_in_file: bool,
    /// What the user has made it, which outlasts a reload.
    is_on: Option<bool>,
}

impl LayerToggles {
    pub fn new(map: &Map) -> Self {
        let mut paths = Vec::<String>::new();
        let mut all = Vec::new();
        for layer in map.layers() {
            let path = layer.group().map_or(layer.name().to_owned(), |group| {
                format!("{}/{}", paths[group], layer.name())
            });
            let path = path.replace(char::is_control, " ");
            if let Some(handle) = layer.handle() {
                let (layers, is_on_in_file) =
                    (layer.handles().collect(), map.scene[handle].is_visible());
                all.push(Toggle { path: path.clone(), layers, is_on_in_file, is_on: None });
            }
            paths.push(path);
        }
        Self { all, chosen: 0 }
    }

    /// Moves on to a reloaded map, matching layers by their paths, and those that share one in
    /// order.
    pub fn carry_over(&mut self, map: &Map) {
        let mut old: HashMap<String, VecDeque<Option<bool>>> = HashMap::new();
        for toggle in self.all.drain(..) {
            old.entry(toggle.path).or_default().push_back(toggle.is_on);
        }
        self.all = Self::new(map).all;
        for toggle in &mut self.all {
            toggle.is_on = old.get_mut(&toggle.path).and_then(VecDeque::pop_front).flatten();
        }
        self.chosen = self.chosen.min(self.all.len().saturating_sub(1));
    }

    pub fn update(&mut self, input: &Input, map: &mut Map) {
        for &key in input.presses() {
            self.press(key);
        }
        for toggle in &self.all {
            for &layer in &toggle.layers {
                map.scene[layer].set_visible(toggle.is_on());
            }
        }
    }

    fn press(&mut self, key: Key) {
        let count = self.all.len().max(1);
        match (key, DIGITS.iter().position(|&digit| digit == key)) {
            (Key::BracketRight, _) => self.chosen = (self.chosen + 1) % count,
            (Key::BracketLeft, _) => self.chosen = (self.chosen + count - 1) % count,
            (Key::Space, _) => self.flip(self.chosen),
            (_, Some(index)) => self.flip(index),
            _ => {}
        }
    }

    fn flip(&mut self, index: usize) {
        if let Some(toggle) = self.all.get_mut(index) {
            toggle.is_on = Some(!toggle.is_on()).filter(|is_on| *is_on != toggle.is_on_in_file);
            self.chosen = index;
        }
    }

    /// The chosen layer, for the title bar.
    pub fn chosen(&self) -> String {
        self.all
            .get(self.chosen)
            .map_or("no layers".into(), |toggle| format!("layer {}: {toggle}", self.chosen + 1))
    }
}

impl Toggle {
    fn is_on(&self) -> bool {
        self.is_on.unwrap_or(self.is_on_in_file)
    }
}

impl fmt::Display for LayerToggles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, toggle) in (1..).zip(&self.all) {
            writeln!(f, "{number:3}  {toggle}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Toggle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.path, if self.is_on() { "" } else { " (hidden)" })
    }
}

#[cfg(test)]
mod tests {
    use multiplane::tiled::Loader;

    use super::*;

    fn map_of(names: &[&str]) -> Map {
        let layers: String =
            names.iter().map(|name| format!(r#"<layer name="{name}"/>"#)).collect();
        let text =
            format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1">{layers}</map>"#);
        Loader::new().with_reader(|_| Ok(text.clone().into_bytes())).open("map").unwrap()
    }

    #[test]
    fn a_reload_keeps_toggles_by_path_and_then_in_order() {
        let mut toggles = LayerToggles::new(&map_of(&["twin", "gone", "twin", "moved"]));
        for toggle in &mut toggles.all[1..] {
            toggle.is_on = Some(false);
        }
        toggles.carry_over(&map_of(&["moved", "new", "twin", "twin", "twin"]));
        assert_eq!(
            toggles.all.iter().map(Toggle::is_on).collect::<Vec<_>>(),
            [false, true, true, false, true]
        );
    }
}
