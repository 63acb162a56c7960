//! The items that a shapes layer holds, and their handles.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use nalgebra_glm::DVec2;

use super::{Panel, Shape, Width};
use crate::base::math::{self, Affine};
use crate::base::{Placement, Rect};
use crate::layer::store::Handle;
use crate::text::Label;

/// How far an item may draw outside its [`bounds_at_any_zoom`](Item::bounds_at_any_zoom), in screen
/// pixels.
pub(super) const MAX_SCREEN_STROKE: f64 = 16.0;

/// An item of a [`ShapesLayer`](super::ShapesLayer): a label, a shape or a panel.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[repr(u8, align(64))] // A label's tag, placement and revision are then one cache line.
#[allow(clippy::large_enum_variant, reason = "a draw reads labels in place")]
pub enum Item {
    /// A piece of text.
    Label(Label),
    /// A rectangle, an ellipse, an arc, a line or a polygon.
    Shape(Shape),
    /// A nine-slice panel.
    Panel(Panel),
}

/// A type that a [`ShapesLayer`](super::ShapesLayer) can add and look up: [`Label`], [`Shape`] or
/// [`Panel`], or [`Item`] for any of the three. This trait is sealed.
#[expect(private_bounds, reason = "this is the seal")]
pub trait ItemKind: Convert {}

pub(super) trait Convert: Sized + 'static {
    fn into_item(self) -> Item;
    fn from_item(item: Item) -> Option<Self>;
    fn from_ref(item: &Item) -> Option<&Self>;
    fn from_mut(item: &mut Item) -> Option<&mut Self>;
}

/// A handle to an item of a [`ShapesLayer`](super::ShapesLayer). It is valid only in the layer that
/// the item was added to, and only until the item is removed.
///
/// Two handles to the same item compare equal even if their types differ, so you can compare an
/// `ItemId<Label>` with the result of [`pick`](super::ShapesLayer::pick).
pub struct ItemId<T = Item> {
    pub(super) handle: Handle,
    kind: PhantomData<fn() -> T>,
}

impl Item {
    #[inline]
    pub(super) fn placement(&self) -> &Placement {
        match self {
            Self::Label(label) => &label.placement,
            Self::Shape(shape) => &shape.placement,
            Self::Panel(panel) => &panel.placement,
        }
    }

    /// A bounding box of all that the item draws, relative to its position. `pixel` is the size of
    /// a screen pixel, in layer pixels.
    pub(super) fn reach(&self, pixel: f64) -> Rect {
        let own = match self {
            Self::Label(label) => label.reach,
            Self::Shape(shape) => shape.reach(pixel),
            Self::Panel(panel) => panel.rect(),
        };
        match self.placement().rotation {
            0.0 => own,
            rotation => {
                own.through(&Affine { linear: math::rotation(rotation), shift: DVec2::zeros() })
            }
        }
    }

    /// The item's bounding box in its layer, not counting a thin stroke whose width is in screen
    /// pixels. Returns `None` if the item is hidden.
    pub(super) fn bounds_at_any_zoom(&self) -> Option<Rect> {
        let placement = Some(self.placement()).filter(|placement| placement.is_shown())?;
        if let Self::Shape(shape) = self
            && matches!(shape.stroke_width(), Width::Screen(width) if width > MAX_SCREEN_STROKE)
        {
            return Some(Rect::EVERYWHERE);
        }
        Some(self.reach(0.0).moved(placement.position))
    }

    /// Whether a point hits the item. `point` is relative to the item's position.
    pub(super) fn contains(&self, point: DVec2, pixel: f64) -> bool {
        let point = math::rotation(-self.placement().rotation) * point;
        match self {
            Self::Label(label) => {
                let point = point.component_div(&label.scale());
                label.own_box().contains(point)
                    && label.clip().is_none_or(|clip| clip.contains(point))
            }
            Self::Shape(shape) => shape.contains(point, pixel),
            Self::Panel(panel) => panel.rect().contains(point),
        }
    }
}

macro_rules! item_kinds {
    ($($kind:ident: $item:pat => $own:ident, $wrap:expr;)*) => {$(
        impl ItemKind for $kind {}

        #[allow(irrefutable_let_patterns, reason = "any item is an `Item`")]
        impl Convert for $kind {
            #[inline]
            fn into_item(self) -> Item {
                $wrap(self)
            }

            fn from_item(item: Item) -> Option<Self> {
                if let $item = item { Some($own) } else { None }
            }

            #[inline]
            fn from_ref(item: &Item) -> Option<&Self> {
                if let $item = item { Some($own) } else { None }
            }

            #[inline]
            fn from_mut(item: &mut Item) -> Option<&mut Self> {
                if let $item = item { Some($own) } else { None }
            }
        }
    )*};
}

item_kinds! {
    Label: Item::Label(own) => own, Item::Label;
    Shape: Item::Shape(own) => own, Item::Shape;
    Panel: Item::Panel(own) => own, Item::Panel;
    Item: own => own, std::convert::identity;
}

impl<T> ItemId<T> {
    pub(crate) fn new(handle: Handle) -> Self {
        Self { handle, kind: PhantomData }
    }
}

impl<T> Clone for ItemId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ItemId<T> {}

impl<T, U> PartialEq<ItemId<U>> for ItemId<T> {
    fn eq(&self, other: &ItemId<U>) -> bool {
        self.handle == other.handle
    }
}

impl<T> Eq for ItemId<T> {}

impl<T> Hash for ItemId<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.handle.hash(state);
    }
}

impl<T> fmt::Debug for ItemId<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ItemId").field(&self.handle).finish()
    }
}
