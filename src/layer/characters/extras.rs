//! The properties that few characters use, boxed so that `Character` stays small.
//!
//! The time to draw a crowd grows with the size of a `Character`, so [`Extras`] take only a pointer
//! in it, which is null until a field is set. A game may rebuild all its characters on every frame,
//! so a dropped box goes to its thread's free list. For example, 100 outlined characters that go
//! through `replace_all` need 101 boxes, all allocated in the first two frames.

use std::cell::RefCell;
use std::ops::Deref;

use nalgebra_glm::DMat2;

use super::socket::Mount;
use crate::base::Color;
use crate::base::math::Affine;

/// The cap on a free list. Without it, a thread that drops the characters that another thread makes
/// would hoard boxes without end.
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
    /// In [steps](Self::OUTLINE_STEPS).
    pub outline_width: u16,
    pub palette: u8,
    pub is_additive: bool,
    /// In radians.
    pub skew: [f32; 2],
    pub mount: Option<Mount>,
}

/// A character's extras. There is a box only while they differ from [`Extras::NONE`].
#[derive(Debug, Default, PartialEq)]
pub(super) struct BoxedExtras(Option<Box<Extras>>);

/// What a change of extras does to a character's look.
pub(super) enum Change {
    None,
    /// A renderer can patch the look in place.
    Style,
    Shape,
}

impl Extras {
    pub const NONE: Self = Self {
        shader_value: 0.0,
        shader_params: [0.0; 4],
        outline: Color::TRANSPARENT,
        outline_width: Self::OUTLINE_STEPS,
        palette: 0,
        is_additive: false,
        skew: [0.0; 2],
        mount: None,
    };
    /// Steps of outline width per texel.
    pub const OUTLINE_STEPS: u16 = 256;

    /// Whether the character's look needs [effects](super::look::Effects).
    #[inline]
    pub fn has_effects(&self) -> bool {
        self.outline_border() > 0
            || self.palette != 0
            || self.is_additive
            || self.shader_value != 0.0
            || self.shader_params != [0.0; 4]
    }

    /// Whether the character's look needs a [warp](super::look::Warp).
    #[inline]
    pub fn is_warped(&self) -> bool {
        self.skew != [0.0; 2] || self.mount.is_some()
    }

    /// The outline's width in [steps](Self::OUTLINE_STEPS), or 0 if there is no outline.
    #[inline]
    pub fn shown_outline_width(&self) -> u16 {
        if self.outline.a > 0 { self.outline_width } else { 0 }
    }

    /// How many whole texels the outline extends past the visible pixels.
    #[inline]
    pub fn outline_border(&self) -> u32 {
        self.shown_outline_width().div_ceil(Self::OUTLINE_STEPS).into()
    }

    /// The transform that follows a character's scale: its skew, then the rotation `turn`, then any
    /// mount.
    pub fn warp(&self, turn: DMat2) -> Affine {
        let [lean, slope] = self.skew.map(|angle| f64::from(angle.tan()));
        let own = Affine { linear: turn * DMat2::new(1.0, -lean, slope, 1.0), ..Affine::IDENTITY };
        self.mount.map_or(own, |mount| own.then(&mount.transform()))
    }

    /// A character's reach after its [warp](Self::warp), at any rotation that the reach `unwarped`
    /// allows for.
    pub fn warped_reach(&self, unwarped: f32) -> f32 {
        let own = unwarped * (1.0 + self.skew[0].tan().abs() + self.skew[1].tan().abs());
        self.mount.map_or(own, |mount| mount.reach(own))
    }

    /// As [`Mount::depth_bias`], or 0.
    #[inline]
    pub fn depth_bias(&self) -> f64 {
        self.mount.as_ref().map_or(0.0, Mount::depth_bias)
    }

    /// Whether [restyling](super::stamp::IS_RESTYLED) is enough to turn these extras into `other`.
    #[inline]
    fn has_shape_of(&self, other: &Self) -> bool {
        let effects = |own: &Self| (own.outline, own.outline_width, own.palette, own.is_additive);
        let warp = |own: &Self| (own.is_warped(), own.mount.as_ref().map(Mount::drop_to_feet));
        effects(self) == effects(other)
            && warp(self) == warp(other)
            && (self.has_effects() || !other.has_effects())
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
    // While a thread is ending, its free list may already be gone.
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
