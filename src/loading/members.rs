//! Merges a file's changes into a layer of characters or labels.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::layer::shapes::{ItemId, ShapesLayer};
use crate::layer::{Character, CharacterId, CharactersLayer};
use crate::text::Label;

/// A character or a label, as it was saved in its file.
pub(super) struct Member<L: Members> {
    pub key: u64,
    pub id: L::Id,
    pub saved: L::Item,
}

pub(super) trait Members {
    type Id: Copy + Eq + Hash;
    type Item: Clone;

    fn add(&mut self, item: Self::Item) -> Self::Id;

    fn remove(&mut self, id: Self::Id);

    /// Applies the differences between two saves to a member. If the game has removed that member,
    /// it stays removed.
    fn update(&mut self, id: Self::Id, before: &Self::Item, after: &Self::Item);

    fn reorder(&mut self, ids: impl Iterator<Item = Self::Id>);
}

/// Applies the differences between `before` and `after` to `layer`. Gives each member of `after`
/// the handle that it has in `layer`, and records that change in `handles`.
pub(super) fn merge<L: Members>(
    layer: &mut L,
    before: Vec<Member<L>>,
    after: &mut [Member<L>],
    handles: &mut FxHashMap<L::Id, L::Id>,
) {
    let mut by_key = FxHashMap::<u64, VecDeque<_>>::default();
    for member in before {
        by_key.entry(member.key).or_default().push_back(member);
    }
    for member in after.iter_mut() {
        let id = match by_key.get_mut(&member.key).and_then(VecDeque::pop_front) {
            Some(old) => {
                layer.update(old.id, &old.saved, &member.saved);
                old.id
            }
            None => layer.add(member.saved.clone()),
        };
        handles.insert(std::mem::replace(&mut member.id, id), id);
    }
    for gone in by_key.into_values().flatten() {
        layer.remove(gone.id);
    }
    layer.reorder(after.iter().map(|member| member.id));
}

/// Calls the setter of each listed value that differs between `before` and `after`.
macro_rules! merge_values {
    ($live:ident, $before:ident, $after:ident: $($get:ident => $set:ident),*) => {$(
        if $before.$get() != $after.$get() {
            $live.$set($after.$get());
        }
    )*};
}

impl Members for CharactersLayer {
    type Id = CharacterId;
    type Item = Character;

    fn add(&mut self, character: Character) -> CharacterId {
        self.add(character)
    }

    fn remove(&mut self, id: CharacterId) {
        self.remove(id);
    }

    fn update(&mut self, id: CharacterId, before: &Character, after: &Character) {
        let Some(live) = self.get_mut(id) else { return };
        let old = before.tile(0.0);
        let new = after.tile(0.0);
        if old != new || (live.clip().is_none() && live.tile(0.0) == old) {
            live.set_tile(new.clone());
        }
        merge_values!(live, before, after:
            position => set_position, anchor => set_anchor, scale => set_scale, z => set_z,
            rotation => set_rotation, opacity => set_opacity, is_visible => set_visible
        );
    }

    fn reorder(&mut self, ids: impl Iterator<Item = CharacterId>) {
        self.reorder(ids);
    }
}

impl Members for ShapesLayer {
    type Id = ItemId<Label>;
    type Item = Label;

    fn add(&mut self, label: Label) -> ItemId<Label> {
        self.add(label)
    }

    fn remove(&mut self, id: ItemId<Label>) {
        self.remove(id);
    }

    fn update(&mut self, id: ItemId<Label>, before: &Label, after: &Label) {
        let Some(live) = self.get_mut(id) else { return };
        let unseen = |label: &Label| (label.font().clone(), label.frame(), label.format.kerns);
        if unseen(before) != unseen(after) {
            live.set_font(after.font());
            live.set_frame_and_kerning(after.frame(), after.format.kerns);
        }
        merge_values!(live, before, after:
            text => set_text, size => set_size, line_spacing => set_line_spacing, wrap => set_wrap,
            align => set_align, anchor => set_anchor, style => set_style, color => set_color,
            position => set_position, z => set_z, rotation => set_rotation, opacity => set_opacity,
            is_visible => set_visible
        );
    }

    fn reorder(&mut self, ids: impl Iterator<Item = ItemId<Label>>) {
        self.reorder(ids);
    }
}
