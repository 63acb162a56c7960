//! Fingers on the screen, and the pinch that two of them make.

use nalgebra_glm::DVec2;

/// A finger on the screen. Positions are in physical pixels from the top left of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Identifies the finger among the others, until it is lifted.
    pub id: u64,
    /// The finger's current position, or its last one if it has been lifted.
    pub position: DVec2,
    /// The position where the finger came down.
    pub start: DVec2,
    /// How far the finger has moved since the last frame.
    pub step: DVec2,
    /// Whether the finger came down since the last frame.
    pub has_begun: bool,
    /// Whether the finger was lifted or cancelled since the last frame. If so, the next frame will
    /// not list this touch.
    pub has_ended: bool,
    /// Whether the system cancelled the touch, in which case it should not count as a tap.
    pub is_cancelled: bool,
}

/// A two-finger gesture since the last frame, on the screen or on a touchpad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// The point midway between the fingers, in physical pixels. For a touchpad, this is the
    /// pointer's position.
    pub center: DVec2,
    /// How far the centre has moved, in physical pixels. Zero for a touchpad.
    pub pan: DVec2,
    /// The factor by which the fingers have spread. Multiply the camera's zoom by this.
    pub zoom: f64,
    /// How far the fingers have turned clockwise, in radians. Zero for a touchpad.
    pub rotation: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Touches {
    /// The touches, in the order that they began.
    pub list: Vec<Touch>,
    pub pinch: Option<Pinch>,
}

impl Touches {
    /// Begins a touch or moves one, and returns whether it began.
    pub fn place(&mut self, id: u64, position: DVec2) -> bool {
        let before = self.pair();
        let Some(touch) = self.find(id) else {
            self.list.push(Touch {
                id,
                position,
                start: position,
                step: DVec2::zeros(),
                has_begun: true,
                has_ended: false,
                is_cancelled: false,
            });
            return true;
        };
        touch.step += position - std::mem::replace(&mut touch.position, position);
        if let Some((before, after)) = before.zip(self.pair()).filter(|(old, new)| old != new) {
            let [old_center, center] =
                [before, after].map(|[first, second]| (first + second) / 2.0);
            let [old_span, span] = [before, after].map(|[first, second]| second - first);
            let pinch = self.pinch_about(center);
            pinch.pan += center - old_center;
            // Fingers that are reported in one place would make a zoom of 0, which no later
            // pinch could undo.
            pinch.zoom *= span.norm().max(1.0) / old_span.norm().max(1.0);
            pinch.rotation += old_span.perp(&span).atan2(old_span.dot(&span));
        }
        false
    }

    pub fn end(&mut self, id: u64, is_cancelled: bool) {
        if let Some(touch) = self.find(id) {
            touch.has_ended = true;
            touch.is_cancelled = is_cancelled;
        }
    }

    /// The fingers that are still on the screen.
    pub fn down(&self) -> impl Iterator<Item = &Touch> {
        self.list.iter().filter(|touch| !touch.has_ended)
    }

    /// Returns this frame's pinch for updating, centred on `center`. Starts one if there is none.
    pub fn pinch_about(&mut self, center: DVec2) -> &mut Pinch {
        let still = Pinch { center, pan: DVec2::zeros(), zoom: 1.0, rotation: 0.0 };
        let pinch = self.pinch.get_or_insert(still);
        pinch.center = center;
        pinch
    }

    /// The state that the next frame starts with.
    pub fn carried_over(&self) -> Self {
        let resting = |touch: &Touch| Touch { step: DVec2::zeros(), has_begun: false, ..*touch };
        Self { list: self.down().map(resting).collect(), pinch: None }
    }

    fn find(&mut self, id: u64) -> Option<&mut Touch> {
        self.list.iter_mut().find(|touch| touch.id == id && !touch.has_ended)
    }

    /// The positions of the two fingers that have been down the longest.
    fn pair(&self) -> Option<[DVec2; 2]> {
        let mut down = self.down().map(|touch| touch.position);
        Some([down.next()?, down.next()?])
    }
}
