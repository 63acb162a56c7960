use std::ops::{Bound, RangeBounds, RangeInclusive};

use crate::base::field_builders;

/// Has a [`Group`](crate::effects::Group) show only inside, or only outside, what some layers paint.
///
/// It goes by their alpha, so its edges are as soft as theirs. The layers may be anywhere in the stack, even in the
/// group itself. Their shadows, the scene's background and whatever only adds light are no part of it.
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
    /// Which layers make it. Those that are [linked](crate::Scene::link) go with their host. If only a linked layer's
    /// own order is in the range, it counts as far as it is in front of the others in its link.
    pub orders: RangeInclusive<i32>,
    /// Whether the group shows outside what they paint, rather than inside.
    pub is_inverted: bool,
    /// Whether they serve only as a mask, and are left out of every picture. By default they are drawn as well. A linked
    /// layer is left out only along with its host.
    pub hides_layers: bool,
}

impl Mask {
    /// One that shows a group where the layers in a range of [orders](crate::Layer::order) paint.
    pub fn inside(orders: impl RangeBounds<i32>) -> Self {
        Self { orders: inclusive(orders), is_inverted: false, hides_layers: false }
    }

    /// One that shows a group where they do not.
    pub fn outside(orders: impl RangeBounds<i32>) -> Self {
        Self { is_inverted: true, ..Self::inside(orders) }
    }

    field_builders! {
        with_hides_layers => hides_layers: bool;
    }
}

/// The same orders, from the first to the last.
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
