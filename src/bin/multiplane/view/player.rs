//! Plays a sprite's clips, one at a time.

use multiplane::formats::sprites::SpriteSheet;
use multiplane::{Character, CharactersLayer, Input, Key, Scene};

use crate::terminal;

/// How long a clip that plays once stays on its last frame before it starts again.
const REST: f64 = 0.6;

#[derive(Default)]
pub struct Player {
    chosen: usize,
    elapsed: f64,
    is_paused: bool,
    /// The number of the frame that shows.
    pub frame: usize,
}

impl Player {
    /// Advances and shows the chosen clip, and returns a description of it. `scene` must have a
    /// layer of characters.
    pub fn update(&mut self, input: &Input, sheet: &SpriteSheet, scene: &mut Scene) -> String {
        let clips: Vec<_> = sheet.clips().chain([("all frames", sheet.all_frames())]).collect();
        for key in input.presses() {
            match key {
                Key::BracketRight => (self.chosen, self.elapsed) = (self.chosen + 1, 0.0),
                Key::BracketLeft => {
                    (self.chosen, self.elapsed) = (self.chosen + clips.len() - 1, 0.0)
                }
                Key::Space => self.is_paused ^= true,
                _ => {}
            }
        }
        self.chosen %= clips.len();
        if !self.is_paused {
            self.elapsed += input.dt();
        }
        let (name, clip) = clips[self.chosen];
        let now = scene.time();
        let character = Character::from_clip(clip, now - self.elapsed).with_anchor([0.0, 0.0]);
        let pixel_size =
            sheet.frame_of(character.tile(now)).map_or(1.0, |frame| frame.pixel_size());
        let character = character.with_scale(pixel_size.recip());
        if character.has_finished(now - REST) {
            self.elapsed = 0.0;
        }
        self.frame = character.tile(now).index() as usize;
        if let Some(layer) = scene.find::<CharactersLayer>("") {
            scene[layer].replace_all([character]);
        }
        let name = terminal::printable(name);
        format!(
            "{name}, {} of {}{}",
            self.chosen + 1,
            clips.len(),
            if self.is_paused { " (paused)" } else { "" }
        )
    }
}
