//! The values that a layer's settings take.

use nalgebra_glm::DVec2;

use crate::base::PerAxis;

/// The axes along which a layer repeats without end, and the distance between the copies.
///
/// ```
/// use multiplane::Repeat;
///
/// let end_to_end = Repeat::X;
/// let every_900_pixels = Repeat::X.every(900.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Repeat {
    pub(crate) axes: [bool; 2],
    period: Option<DVec2>,
}

impl Repeat {
    /// No repetition.
    pub const NONE: Self = Self { axes: [false, false], period: None };
    /// Repeats to the left and right.
    pub const X: Self = Self { axes: [true, false], period: None };
    /// Repeats up and down.
    pub const Y: Self = Self { axes: [false, true], period: None };
    /// Repeats along both axes.
    pub const BOTH: Self = Self { axes: [true, true], period: None };

    /// Sets the period, which is the distance between copies in layer pixels.
    ///
    /// Without a period, an image repeats by its size and a grid by the span of its painted cells.
    /// Layers of characters, particles, meshes and shapes do not repeat without one.
    ///
    /// A grid rounds the period to a whole number of cells, and repeats that many cells, counted
    /// from its first painted cell.
    #[must_use]
    pub fn every(self, period: impl PerAxis) -> Self {
        Self { period: Some(period.into_axes()), ..self }
    }

    /// The period on one axis, or `None` if the layer does not repeat there. `length` is the size
    /// of the content, which is the default period.
    pub(crate) fn period(&self, axis: usize, length: f64) -> Option<f64> {
        let period = self.period.map_or(length, |period| period[axis]);
        (self.axes[axis] && period > 0.0 && period.is_finite()).then_some(period)
    }
}

/// A place in the view that a layer is held to, for backdrops and HUDs.
///
/// On an axis that is held, parallax does not apply, and the layer's offset counts from that place
/// in the view. An image layer puts the matching place of its image there, so
/// [`BOTTOM`](Self::BOTTOM) lines up the two bottom edges. Any other layer puts its origin there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewAnchor(pub(crate) [Option<f64>; 2]);

impl ViewAnchor {
    /// Not held: the layer lies in the world.
    pub const NONE: Self = Self::new(None, None);
    /// The left edge. The layer still scrolls up and down.
    pub const LEFT: Self = Self::new(Some(0.0), None);
    /// The right edge. The layer still scrolls up and down.
    pub const RIGHT: Self = Self::new(Some(1.0), None);
    /// The top edge. The layer still scrolls sideways.
    pub const TOP: Self = Self::new(None, Some(0.0));
    /// The bottom edge. The layer still scrolls sideways.
    pub const BOTTOM: Self = Self::new(None, Some(1.0));
    /// The top left corner.
    pub const TOP_LEFT: Self = Self::new(Some(0.0), Some(0.0));
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self::new(Some(1.0), Some(0.0));
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self::new(Some(0.0), Some(1.0));
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self::new(Some(1.0), Some(1.0));
    /// The middle of the view.
    pub const CENTER: Self = Self::new(Some(0.5), Some(0.5));

    /// Makes an anchor at any place, given as fractions of the view's size from its top left.
    /// `None` leaves an axis free to scroll.
    pub const fn new(x: Option<f64>, y: Option<f64>) -> Self {
        Self([x, y])
    }
}

/// How a layer whose content has a size of its own is scaled and anchored in the view.
pub(crate) struct Framing {
    /// The size of the box that the anchor lines up with the view.
    pub size: DVec2,
    /// A scale on top of the layer's own.
    pub scale: DVec2,
    pub anchor: ViewAnchor,
    /// The size of the view that the anchor counts from.
    pub view_size: DVec2,
}

/// The size of a view in world pixels.
#[derive(Clone, Copy)]
pub(crate) struct ViewSize {
    /// The size as if the camera had no rotation.
    pub upright: DVec2,
    /// The size of the rotated view's bounding box, along the layer's axes.
    pub turned: DVec2,
}
