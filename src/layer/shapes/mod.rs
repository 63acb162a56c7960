//! Vector shapes and nine-slice panels, and the layer that draws them along with [text
//! labels](crate::text::Label).

mod cached_paths;
mod emit;
mod emitter;
mod glyph_placer;
mod glyph_stack;
mod gradient;
mod item;
mod lettering;
mod line;
mod locator;
mod marks;
mod painter;
mod panel;
mod path;
mod pipeline;
mod placed_label;
mod polygon;
mod quad;
mod quad_table;
mod retained;
mod shape;
mod strikes;
mod tessellation;
#[cfg(test)]
mod tests;
mod zoom_watch;

use std::fmt;
use std::ops::{Index, IndexMut};

use nalgebra_glm::DVec2;

use super::periods::Periods;
use super::store::Store;
use super::{
    DepthSorted, DrawInput, Drawable, EmitContext, Layer, LayerView, Link, Linkable, Picked,
    Settings, impl_layer,
};
use crate::base::{BoxIndex, BoxList, Rect, Result, Vec2Like, found_or_all};
use crate::gpu::{Asset, LayerDraws, Pipeline};
pub use gradient::Gradient;
pub use item::{Item, ItemId, ItemKind};
pub use panel::Panel;
pub use shape::{Shape, Width};

/// A layer for text, user interface and vector drawing. It holds [`Shape`]s, [`Panel`]s and
/// [`Label`](crate::text::Label)s, and draws them in the order that they were added. That takes one
/// draw call, unless the layer's blend mode copies the framebuffer, or the layer is
/// [linked](crate::Scene::link_shapes), which also sorts its items by depth.
///
/// You can keep items from frame to frame and change them through their handles, or
/// [clear](Self::clear) the layer and add them again on each frame. Keeping a label saves laying
/// out its text again.
///
/// ```
/// use multiplane::shapes::{Shape, ShapesLayer};
/// use multiplane::text::Label;
/// use multiplane::{Color, Layer, Rect, ViewAnchor};
///
/// let mut hud = ShapesLayer::new().with_hud(ViewAnchor::TOP_LEFT);
/// hud.add(Shape::rect(Rect::new([0.0, 0.0], [48.0, 16.0])).with_fill(Color::BLACK));
/// let rate = hud.add(Label::new("").with_position([4.0, 1.0]));
/// hud[rate].set_text(format_args!("{:.0} fps", 59.9));
/// ```
#[derive(Clone, Default)]
pub struct ShapesLayer {
    settings: Settings,
    store: Store<Item>,
    index: BoxIndex,
}

impl ShapesLayer {
    /// Creates an empty layer.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of items in the layer.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether the layer has no items.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a shape, a panel or a label on top of the other items, and returns its handle.
    #[inline]
    pub fn add<T: ItemKind>(&mut self, item: T) -> ItemId<T> {
        ItemId::new(self.store.add(self.owner(), item.into_item()))
    }

    /// Removes an item and returns it. The other items keep their order. Returns `None` if the item
    /// has already been removed, or belongs to another layer.
    pub fn remove<T: ItemKind>(&mut self, id: ItemId<T>) -> Option<T> {
        self.get(id)?;
        T::from_item(self.store.remove(self.owner(), id.handle)?)
    }

    /// Removes the items of type `T` for which `keep` returns false. With [`Item`] as `T`, items of
    /// every kind are tested. The remaining items keep their order and their handles.
    pub fn retain<T: ItemKind>(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.store.retain(|item| T::from_ref(item).is_none_or(&mut keep));
    }

    /// Removes every item, and keeps the layer's memory for reuse.
    pub fn clear(&mut self) {
        self.store.replace_all(self.owner(), std::iter::empty(), |_, _| ());
    }

    /// Borrows an item. Returns `None` if the item has been removed, or belongs to another layer.
    #[inline]
    pub fn get<T: ItemKind>(&self, id: ItemId<T>) -> Option<&T> {
        T::from_ref(self.store.get(self.owner(), id.handle)?)
    }

    /// Borrows an item mutably. Returns `None` if the item has been removed, or belongs to another
    /// layer.
    #[inline]
    pub fn get_mut<T: ItemKind>(&mut self, id: ItemId<T>) -> Option<&mut T> {
        T::from_mut(self.store.get_mut(self.owner(), id.handle)?)
    }

    /// Iterates over the items of type `T`, in the order that they were added. Use [`Item`] as `T`
    /// for items of every kind.
    pub fn iter<T: ItemKind>(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.store.items.iter().filter_map(|item| T::from_ref(item.as_ref()?))
    }

    /// Like [`iter`](Self::iter), but borrows the items mutably.
    ///
    /// This marks every item as changed, so the next few draws test them all for visibility. To
    /// change a few items out of very many, use their handles.
    pub fn iter_mut<T: ItemKind>(&mut self) -> impl DoubleEndedIterator<Item = &mut T> {
        self.store.journal.record_all();
        self.store.items.iter_mut().filter_map(|item| T::from_mut(item.as_mut()?))
    }

    /// Finds the topmost item under a point on the screen, such as the mouse pointer. `view` is
    /// this layer's view, from [`Scene::view`](crate::Scene::view).
    ///
    /// A label or a panel is hit anywhere in its box. A shape is hit only on its fill or its
    /// stroke. Hidden items are ignored.
    pub fn pick(&self, view: &LayerView, pointer: impl Vec2Like) -> Option<ItemId> {
        self.hits(view, pointer.into_glm(), &mut Vec::new()).next_back().map(|(id, _)| id)
    }

    /// Every item under a screen point, with its sorting depth, in the order that they were added.
    fn hits(
        &self,
        view: &LayerView,
        pointer: DVec2,
        scratch: &mut Vec<u32>,
    ) -> impl DoubleEndedIterator<Item = (ItemId, f64)> {
        let point = view.sampled_at(&self.settings, pointer);
        let periods = Periods::of(&self.settings.repeat);
        let view = view.as_drawn(&self.settings);
        let pixel = painter::screen_pixel(&view);
        let found = match point {
            Some(point) => self.near(&view.snapping_into(point), pixel, scratch),
            None => Some(&[][..]),
        };
        found_or_all(found, self.store.items.len()).filter_map(move |index| {
            let item = self.store.items[index].as_ref()?;
            let point = point?;
            let placement = Some(item.placement()).filter(|placement| placement.is_shown())?;
            let near = item.reach(pixel).positions_touching(&view.snapping_into(point));
            let copies = periods.copies(placement.position, &near).take(1 << 12);
            let hit = copies
                .filter(|&copy| item.contains(point - view.snapped_position(copy), pixel))
                .last()?;
            Some((ItemId::new(self.store.id_at(self.owner(), index)), hit.y + placement.z))
        })
    }

    /// The sorted indices of the items that may show in an area, or `None` if every item must be
    /// tested. `pixel` is the size of a screen pixel, in layer pixels.
    fn near<'a>(&self, area: &Rect, pixel: f64, scratch: &'a mut Vec<u32>) -> Option<&'a [u32]> {
        if Periods::of(&self.settings.repeat) != Periods::NONE {
            return None;
        }
        let Store { items, journal, .. } = &self.store;
        let box_of = |index: usize| items[index].as_ref()?.bounds_at_any_zoom();
        let area = area.grown(DVec2::repeat(item::MAX_SCREEN_STROKE * pixel));
        self.index.find(&BoxList { len: items.len(), journal, box_of }, &area, scratch)
    }

    /// The handles of the items of type `T`, in order.
    #[cfg(feature = "loading")]
    pub(crate) fn ids<T: ItemKind>(&self) -> impl Iterator<Item = ItemId<T>> {
        let ids = (0..self.store.items.len()).map(|at| self.store.id_at(self.owner(), at));
        ids.map(ItemId::new).filter(|id| self.get(*id).is_some())
    }

    /// Rearranges these items into the order given. The other items keep their places.
    #[cfg(feature = "loading")]
    pub(crate) fn reorder<T>(&mut self, ids: impl Iterator<Item = ItemId<T>>) {
        self.store.reorder(self.owner(), ids.map(|id| id.handle));
    }

    #[inline]
    fn owner(&self) -> u32 {
        self.settings.identity.number() as u32
    }
}

impl<T: ItemKind> Extend<T> for ShapesLayer {
    fn extend<I: IntoIterator<Item = T>>(&mut self, added: I) {
        for one in added {
            self.add(one);
        }
    }
}

impl<T: ItemKind> Index<ItemId<T>> for ShapesLayer {
    type Output = T;

    /// Borrows an item. Panics if the item has been removed, or belongs to another layer.
    #[inline]
    #[track_caller]
    fn index(&self, id: ItemId<T>) -> &T {
        self.get(id).expect("the item has been removed, or belongs to another layer")
    }
}

impl<T: ItemKind> IndexMut<ItemId<T>> for ShapesLayer {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: ItemId<T>) -> &mut T {
        self.get_mut(id).expect("the item has been removed, or belongs to another layer")
    }
}

impl_layer!(ShapesLayer);

impl Linkable for ShapesLayer {}

impl Drawable for ShapesLayer {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        static ALL: [&Pipeline; 1] = [&pipeline::SHAPES];
        &ALL
    }

    fn for_each_asset(&self, tell: &mut dyn FnMut(Asset)) {
        self.iter::<Panel>().for_each(|panel| tell(panel.tile().into()));
    }

    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()> {
        emit::emit(self, input, draws, context)
    }

    fn depth_sorted(&self) -> Option<&dyn DepthSorted> {
        Some(self)
    }
}

impl DepthSorted for ShapesLayer {
    fn has_run_bounds(&self) -> bool {
        true
    }

    fn pick_in_depth(
        &self,
        _part: usize,
        view: &LayerView,
        _link: Option<&Link<'_>>,
        pointer: DVec2,
    ) -> Option<(Picked, f64)> {
        let (id, depth) =
            self.hits(view, pointer, &mut Vec::new()).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((Picked::Item(id.handle), depth))
    }
}

impl fmt::Debug for ShapesLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShapesLayer")
            .field("name", &self.name())
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
