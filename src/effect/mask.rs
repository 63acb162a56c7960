use std::ops::{Bound, RangeBounds, RangeInclusive};

use crate::base::field_builders;

/// Limits a [`Group`](crate::effects::Group) to show only inside, or only outside, what some layers
/// draw.
///
/// The mask is the alpha of those layers, so its edges are as soft as theirs. The mask's layers may
/// be anywhere in the stack, even in the group itself. Shadows, the scene's background and anything
/// that blends by `Add` or `Screen` do not count towards the mask.
///
/// ```
/// use multiplane::Scene;
/// use multiplane::effects::{Group, Mask};
///
/// let mut scene = Scene::new();
/// // The stains at order 1 show only on the ground at order 0.
/// scene.groups_mut().push(Group::new(1..=1).with_mask(Mask::inside(0..=0)));
/// // All of the world shows only through a shape at order 99, which is not seen itself.
/// scene.groups_mut().push(Group::new(..).with_mask(Mask::inside(99..=99).with_hides_layers(true)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mask {
    /// The [orders](crate::Layer::order) of the layers that make up the mask.
    ///
    /// If a host layer's order is in the range, the layers [linked](crate::Scene::link) to it count
    /// too. If only a linked layer's own order is in the range, that layer counts wherever it is in
    /// front of the other layers of its link.
    pub orders: RangeInclusive<i32>,
    /// Whether the group shows outside what the mask's layers draw, rather than inside.
    pub is_inverted: bool,
    /// Whether the mask's layers serve only as a mask, and are hidden from every view. By default
    /// they are also drawn as usual. A linked layer is hidden only if its host is.
    pub hides_layers: bool,
}

impl Mask {
    /// Creates a mask that shows a group only where the layers in a range of
    /// [orders](crate::Layer::order) draw.
    pub fn inside(orders: impl RangeBounds<i32>) -> Self {
        Self { orders: inclusive(orders), is_inverted: false, hides_layers: false }
    }

    /// Creates a mask that shows a group only where the layers in a range of
    /// [orders](crate::Layer::order) do not draw.
    pub fn outside(orders: impl RangeBounds<i32>) -> Self {
        Self { is_inverted: true, ..Self::inside(orders) }
    }

    field_builders! {
        with_hides_layers => hides_layers: bool;
    }
}

/// Converts any range of orders to an inclusive range.
pub(crate) fn inclusive(orders: impl RangeBounds<i32>) -> RangeInclusive<i32> {
    let end = |bound: Bound<&i32>, inwards: i32, open: i32| match bound {
        Bound::Included(order) => Some(*order),
        Bound::Excluded(order) => order.checked_add(inwards),
        Bound::Unbounded => Some(open),
    };
    let ends = end(orders.start_bound(), 1, i32::MIN).zip(end(orders.end_bound(), -1, i32::MAX));
    let (first, last) = ends.unwrap_or((1, 0));
    first..=last
}
