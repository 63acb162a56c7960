//! Hiding and showing a map's layers from the keyboard.

use std::fmt;

use multiplane::tiled::Map;
use multiplane::{Input, Key, Layer, LayerId};

const DIGITS: [Key; 10] = {
    use Key::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
};

pub struct Switches {
    all: Vec<Switch>,
    chosen: usize,
}

struct Switch {
    path: String,
    layer: LayerId,
    is_on_in_file: bool,
    /// What the user has made it, which outlasts a reload.
    is_on: Option<bool>,
}

impl Switches {
    pub fn new(map: &Map) -> Self {
        let (mut paths, mut all) = (Vec::<String>::new(), Vec::new());
        for layer in map.layers() {
            let path = layer
                .group()
                .map_or(layer.name().to_owned(), |group| format!("{}/{}", paths[group], layer.name()));
            let path = path.replace(char::is_control, " ");
            all.extend(layer.handle().map(|layer| Switch {
                path: path.clone(),
                layer,
                is_on_in_file: map.scene[layer].is_visible(),
                is_on: None,
            }));
            paths.push(path);
        }
        Self { all, chosen: 0 }
    }

    /// Moves on to a reloaded map, matching layers by their paths.
    pub fn carry_over(&mut self, map: &Map) {
        let mut old = std::mem::replace(&mut self.all, Self::new(map).all);
        for switch in &mut self.all {
            switch.is_on =
                old.iter().position(|old| old.path == switch.path).and_then(|at| old.remove(at).is_on);
        }
        self.chosen = self.chosen.min(self.all.len().saturating_sub(1));
    }

    pub fn update(&mut self, input: &Input, map: &mut Map) {
        let count = self.all.len().max(1);
        let step = usize::from(input.was_pressed(Key::BracketRight))
            + usize::from(input.was_pressed(Key::BracketLeft)) * (count - 1);
        self.chosen = (self.chosen + step) % count;
        let spaced = input.was_pressed(Key::Space).then_some(self.chosen);
        for (at, switch) in self.all.iter_mut().enumerate() {
            if spaced == Some(at) || DIGITS.get(at).is_some_and(|digit| input.was_pressed(*digit)) {
                self.chosen = at;
                switch.is_on = Some(!switch.is_on()).filter(|is_on| *is_on != switch.is_on_in_file);
            }
            map.scene[switch.layer].set_visible(switch.is_on());
        }
    }

    /// The chosen layer, for the title bar.
    pub fn chosen(&self) -> String {
        self.all
            .get(self.chosen)
            .map_or("no layers".into(), |switch| format!("layer {}: {switch}", self.chosen + 1))
    }
}

impl Switch {
    fn is_on(&self) -> bool {
        self.is_on.unwrap_or(self.is_on_in_file)
    }
}

impl fmt::Display for Switches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (1..).zip(&self.all).try_for_each(|(number, switch)| writeln!(f, "{number:3}  {switch}"))
    }
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.path, if self.is_on() { "" } else { " (hidden)" })
    }
}
