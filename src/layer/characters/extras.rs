//! What few characters have, kept apart so that the rest stay small.
//!
//! A crowd's frame time follows the size of a `Character`, so [`Extras`] take one word of it, which is null until a field
//! is set. A game may make all its characters anew on each frame, so boxes are not freed but go to a spare list for
//! their thread. For example, 100 outlined characters that go through `replace_all` need 101 boxes, all allocated in the
//! first two frames.

use std::cell::RefCell;
use std::ops::Deref;

use crate::base::Color;

/// A thread that drops what another makes would otherwise hoard boxes without end.
const MAX_SPARE_BOXES: usize = 1 << 16;

thread_local! {
    #[expect(clippy::vec_box, reason = "the allocations are what is kept")]
    static SPARE_BOXES: RefCell<Vec<Box<Extras>>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Extras {
    pub shader_value: f32,
    pub shader_params: [f32; 4],
    /// Opaque, or transparent black.
    pub outline: Color,
    pub palette: u8,
}

/// It holds a box only while its extras are not [`Extras::NONE`].
#[derive(Debug, Default, PartialEq)]
pub(super) struct BoxedExtras(Option<Box<Extras>>);

/// What a change of extras does to a character's look.
pub(super) enum Change {
    None,
    /// A renderer can patch it.
    Style,
    Shape,
}

impl Extras {
    pub const NONE: Self = Self {
        shader_value: 0.0,
        shader_params: [0.0; 4],
        outline: Color::TRANSPARENT,
        palette: 0,
    };

    /// Whether its look needs [effects](super::look::Effects).
    #[inline]
    pub fn has_effects(&self) -> bool {
        self.is_outlined()
            || self.palette != 0
            || self.shader_value != 0.0
            || self.shader_params != [0.0; 4]
    }

    #[inline]
    pub fn is_outlined(&self) -> bool {
        self.outline.a > 0
    }

    /// Whether [restyling](super::stamp::IS_RESTYLED) is enough to make it like another.
    #[inline]
    fn has_shape_of(&self, other: &Self) -> bool {
        let shape = |own: &Self| (own.outline, own.palette);
        shape(self) == shape(other) && (self.has_effects() || !other.has_effects())
    }
}

impl BoxedExtras {
    #[inline(always)]
    pub fn get(&self) -> Option<&Extras> {
        self.0.as_deref()
    }

    pub fn set(&mut self, extras: &Extras) -> Change {
        if **self == *extras {
            return Change::None;
        }
        let change = if self.has_shape_of(extras) { Change::Style } else { Change::Shape };
        match &mut self.0 {
            _ if *extras == Extras::NONE => *self = Self(None),
            Some(own) => **own = *extras,
            None => self.0 = Some(boxed(extras)),
        }
        change
    }
}

fn boxed(extras: &Extras) -> Box<Extras> {
    let spare = SPARE_BOXES.try_with(|all| all.borrow_mut().pop()).ok().flatten();
    let mut boxed = spare.unwrap_or_else(|| Box::new(Extras::NONE));
    *boxed = *extras;
    boxed
}

#[inline(never)]
fn recycle(boxed: Box<Extras>) {
    // While a thread ends, its list may be gone already.
    _ = SPARE_BOXES.try_with(|all| {
        let mut all = all.borrow_mut();
        if all.len() < MAX_SPARE_BOXES {
            all.push(boxed);
        }
    });
}

impl Drop for BoxedExtras {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(boxed) = self.0.take() {
            recycle(boxed);
        }
    }
}

impl Clone for BoxedExtras {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.get().map(boxed))
    }
}

impl Deref for BoxedExtras {
    type Target = Extras;

    #[inline(always)]
    fn deref(&self) -> &Extras {
        self.get().unwrap_or(&Extras::NONE)
    }
}
