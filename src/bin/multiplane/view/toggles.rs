//! Hiding and showing a map's layers from the keyboard.

use std::collections::HashMap;
use std::fmt;

use multiplane::{Input, Key, Layer, LayerId, Scene};

use crate::content::Content;
use crate::terminal;

const DIGITS: [Key; 10] = {
    use Key::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
};

pub struct LayerToggles {
    all: Vec<Toggle>,
    chosen: usize,
}

/// One switch, for the corresponding layer in every map. Layers correspond if they have the same
/// path, and the same number of layers with that path below them.
struct Toggle {
    path: String,
    twins_below: usize,
    /// Each layer, with whether it is visible in its file.
    layers: Vec<(LayerId, bool)>,
    /// The user's override of the visibility, which survives a reload.
    is_on: Option<bool>,
}

impl LayerToggles {
    pub fn new(content: &Content) -> Self {
        let mut all = Vec::new();
        let mut places = HashMap::new();
        for (data, _) in content.parts() {
            let mut counts = HashMap::<String, usize>::new();
            for layer in data.layers().into_iter().filter(|layer| !layer.handles.is_empty()) {
                let path = terminal::printable(layer.path());
                let twins_below =
                    *counts.entry(path.clone()).and_modify(|count| *count += 1).or_default();
                let at = *places.entry((path.clone(), twins_below)).or_insert(all.len());
                if at == all.len() {
                    all.push(Toggle { path, twins_below, layers: Vec::new(), is_on: None });
                }

                all[at].layers.extend(layer.handles.iter().map(|id| (*id, layer.is_shown)));
            }
        }
        Self { all, chosen: 0 }
    }

    /// Rebuilds the toggles for reloaded content, keeping the user's overrides.
    pub fn carry_over(&mut self, content: &Content) {
        let old: HashMap<_, _> = self
            .all
            .drain(..)
            .map(|toggle| ((toggle.path, toggle.twins_below), toggle.is_on))
            .collect();
        self.all = Self::new(content).all;
        for toggle in &mut self.all {
            toggle.is_on = old.get(&(toggle.path.clone(), toggle.twins_below)).copied().flatten();
        }
        self.chosen = self.chosen.min(self.all.len().saturating_sub(1));
    }

    pub fn update(&mut self, input: &Input, scene: &mut Scene) {
        for &key in input.presses() {
            self.press(key);
        }
        for toggle in &self.all {
            for &(layer, is_shown) in &toggle.layers {
                scene[layer].set_visible(toggle.is_on.unwrap_or(is_shown));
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
            toggle.is_on = Some(!toggle.is_on()).filter(|is_on| *is_on != toggle.is_on_in_file());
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
        self.is_on.unwrap_or_else(|| self.is_on_in_file())
    }

    fn is_on_in_file(&self) -> bool {
        self.layers.iter().any(|(_, is_shown)| *is_shown)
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
    use multiplane::loading::Loader;

    use super::*;

    fn map_of(names: &[&str]) -> Content {
        let layers: String =
            names.iter().map(|name| format!(r#"<layer name="{name}"/>"#)).collect();
        let text =
            format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1">{layers}</map>"#);
        Content::Map(
            Loader::new().with_reader(|_| Ok(text.clone().into_bytes())).open("map").unwrap(),
        )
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
