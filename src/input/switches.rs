/// The state of up to 128 keys or buttons, with a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Switches {
    down: u128,
    pressed: u128,
    released: u128,
}

const _: () = assert!(super::Key::ALL.len() <= 128);

impl Switches {
    pub fn is_any_down(self) -> bool {
        self.down != 0
    }

    pub fn is_down(self, bit: u32) -> bool {
        self.down >> bit & 1 == 1
    }

    /// Whether a switch is down, or was pressed since the last frame.
    pub fn is_held(self, bit: u32) -> bool {
        self.is_down(bit) || self.was_pressed(bit)
    }

    pub fn was_pressed(self, bit: u32) -> bool {
        self.pressed >> bit & 1 == 1
    }

    pub fn was_released(self, bit: u32) -> bool {
        self.released >> bit & 1 == 1
    }

    /// Marks a switch as down without counting that as a press.
    pub fn hold(&mut self, bit: u32) {
        self.down |= 1 << bit;
    }

    pub fn press(&mut self, bit: u32) {
        self.hold(bit);
        self.pressed |= 1 << bit;
    }

    pub fn release(&mut self, bit: u32) {
        self.released |= self.down & 1 << bit;
        self.down &= !(1 << bit);
    }

    pub fn release_all(&mut self) {
        self.released |= std::mem::take(&mut self.down);
    }

    /// The state that the next frame starts with.
    pub fn carried_over(self) -> Self {
        Self { down: self.down, ..Self::default() }
    }
}
