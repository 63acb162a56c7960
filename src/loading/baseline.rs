//! A snapshot of a level's layers as they were loaded, before the game changed them.
//!
//! A reload is a three-way merge. Whatever differs between the old baseline and the new one is the
//! designer's change, and is applied to the scene. Any other difference in the scene is the game's
//! change, and is kept.

use std::collections::{HashMap, VecDeque};
use std::mem::{Discriminant, discriminant};

use nalgebra_glm::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::members;
use super::members::Member;
use super::merge_layers::{merge_grid, merge_image};
use crate::art::Image;
use crate::base::Color;
use crate::layer::shapes::{ItemId, ShapesLayer};
use crate::layer::{CharacterId, CharactersLayer, GridLayer, ImageLayer, Sealed, Settings, Sort};
use crate::scene::{LayerId, Scene};
use crate::text::Label;

/// The keys that match layers and labels between two saves of a file. A character needs no entry,
/// because its tag is its key. Items that share a key are matched in order.
#[derive(Default)]
pub(crate) struct Keys {
    pub layers: Vec<(LayerId, String)>,
    pub labels: FxHashMap<ItemId<Label>, u64>,
}

/// Maps the handles of a fresh load to the handles that the game already holds.
#[derive(Default)]
pub(crate) struct Renumbering {
    layers: FxHashMap<LayerId, LayerId>,
    characters: FxHashMap<CharacterId, CharacterId>,
    labels: FxHashMap<ItemId<Label>, ItemId<Label>>,
}

pub(super) struct Baseline {
    pub layers: Vec<SavedLayer>,
    pub background: Option<Color>,
    pub parallax_origin: DVec2,
}

pub(super) struct SavedLayer {
    key: String,
    pub id: LayerId,
    pub settings: Settings,
    content: Content,
}

enum Content {
    Grid(Box<GridLayer>),
    /// The layer's image, or `None` once the layer has been deleted from the file.
    Image(Option<Image>),
    Characters(Sort, Vec<Member<CharactersLayer>>),
    Labels(Vec<Member<ShapesLayer>>),
}

impl Renumbering {
    pub fn layer(&self, id: LayerId) -> LayerId {
        self.layers.get(&id).copied().unwrap_or(id)
    }

    pub fn character(&self, id: CharacterId) -> CharacterId {
        self.characters.get(&id).copied().unwrap_or(id)
    }

    pub fn label(&self, id: ItemId<Label>) -> ItemId<Label> {
        self.labels.get(&id).copied().unwrap_or(id)
    }
}

impl Baseline {
    /// Takes a snapshot of a scene, which must not have changed since it was loaded.
    pub fn of(scene: &Scene, keys: &Keys) -> Self {
        let save = |(id, key): &(LayerId, String)| {
            let settings = scene.get(*id)?.settings().clone();
            let content = Content::of(scene, *id, keys)?;
            Some(SavedLayer { key: key.clone(), id: *id, settings, content })
        };
        Self {
            layers: keys.layers.iter().filter_map(save).collect(),
            background: scene.background(),
            parallax_origin: scene.parallax_origin(),
        }
    }

    /// Applies to `scene` whatever differs between `earlier` and this baseline, and takes over the
    /// handles of `earlier`. Returns the new layers, which are not in the scene yet.
    pub fn merge_from(
        &mut self,
        earlier: Self,
        scene: &mut Scene,
        handles: &mut Renumbering,
    ) -> Vec<LayerId> {
        let mut by_key = HashMap::<(String, Discriminant<Content>), VecDeque<SavedLayer>>::new();
        for layer in earlier.layers {
            by_key
                .entry((layer.key.clone(), discriminant(&layer.content)))
                .or_default()
                .push_back(layer);
        }
        let mut added = Vec::new();
        for layer in &mut self.layers {
            match by_key
                .get_mut(&(layer.key.clone(), discriminant(&layer.content)))
                .and_then(VecDeque::pop_front)
            {
                Some(old) => layer.merge_from(old, scene, handles),
                None => added.push(layer.id),
            }
        }
        // A layer that was deleted from the file stays in the scene, emptied, so that its handle
        // stays valid and it keeps what the game has put in it.
        for old in by_key.into_values().flatten() {
            let key = old.key.clone();
            let settings = old.settings.clone();
            let mut empty =
                SavedLayer { key, id: old.id, settings, content: old.content.emptied() };
            empty.merge_from(old, scene, handles);
            self.layers.push(empty);
        }
        added
    }

    /// Copies the settings that the game has changed on a scene layer to any new scene layer that
    /// draws the same editor layer. For example, an object layer gains a layer of labels with its
    /// first text object.
    pub fn pass_on_settings(&self, added: &[LayerId], scene: &mut Scene) {
        let added: FxHashSet<_> = added.iter().collect();
        let (new, old): (Vec<_>, Vec<_>) =
            self.layers.iter().partition(|layer| added.contains(&layer.id));
        let elders: FxHashMap<_, _> =
            old.into_iter().rev().map(|layer| (&layer.key, layer)).collect();
        for layer in new {
            let Some(elder) = elders.get(&layer.key) else { continue };
            let Some(live) = scene.get(elder.id).map(|layer| layer.settings().clone()) else {
                continue;
            };
            let own = scene[layer.id].settings_mut();
            macro_rules! inherit {
                ($($field:ident),*) => {$(
                    if live.$field != elder.settings.$field {
                        own.$field = live.$field;
                    }
                )*};
            }
            inherit!(
                order,
                visible,
                opacity,
                tint,
                blend,
                filter,
                lit,
                lit_at_feet,
                emission,
                offset,
                scale,
                parallax,
                clip,
                repeat,
                anchor,
                zooms,
                rotates
            );
            own.scroll_with(&live);
            own.shader = live.shader;
        }
    }
}

impl SavedLayer {
    fn merge_from(&mut self, old: Self, scene: &mut Scene, handles: &mut Renumbering) {
        handles.layers.insert(std::mem::replace(&mut self.id, old.id), old.id);
        let Some(live) = scene.get_mut(old.id).map(Sealed::settings_mut) else { return };
        macro_rules! merge {
            ($($field:ident),*) => {$(
                if old.settings.$field != self.settings.$field {
                    live.$field.clone_from(&self.settings.$field);
                }
            )*};
        }
        // A new layer shifts the orders of many others. That must not undo an order that the game
        // has set.
        if live.order == old.settings.order {
            live.order = self.settings.order;
        }
        merge!(
            name,
            tie_break,
            visible,
            opacity,
            tint,
            blend,
            filter,
            offset,
            scale,
            parallax,
            parallax_origin,
            clip,
            repeat
        );

        match (old.content, &mut self.content) {
            (Content::Grid(before), Content::Grid(after)) => {
                merge_grid(&mut scene[old.id.assumed::<GridLayer>()], &before, after);
            }
            (Content::Image(before), Content::Image(after)) if before != *after => {
                let blank = || Image::from_rgba([1, 1], [0; 4]).expect("that is one pixel");
                merge_image(
                    &mut scene[old.id.assumed::<ImageLayer>()],
                    after.clone().unwrap_or_else(blank),
                );
            }
            (Content::Characters(old_sort, before), Content::Characters(sort, after)) => {
                let layer = &mut scene[old.id.assumed::<CharactersLayer>()];
                if old_sort != *sort {
                    layer.set_sort(*sort);
                }
                members::merge(layer, before, after, &mut handles.characters);
            }
            (Content::Labels(before), Content::Labels(after)) => {
                members::merge(&mut scene[old.id.assumed()], before, after, &mut handles.labels);
            }
            _ => {}
        }
    }
}

impl Content {
    fn of(scene: &Scene, id: LayerId, keys: &Keys) -> Option<Self> {
        if let Some(grid) = scene.get(id.assumed::<GridLayer>()) {
            return Some(Self::Grid(Box::new(grid.clone())));
        } else if let Some(layer) = scene.get(id.assumed::<ImageLayer>()) {
            return Some(Self::Image(Some(layer.image().clone())));
        } else if let Some(layer) = scene.get(id.assumed::<CharactersLayer>()) {
            let member = |id| Member { key: layer[id].tag(), id, saved: layer[id].clone() };
            return Some(Self::Characters(layer.sort(), layer.ids().map(member).collect()));
        }
        let layer = scene.get(id.assumed::<ShapesLayer>())?;
        let member =
            |id| Some(Member { key: *keys.labels.get(&id)?, id, saved: layer[id].clone() });
        Some(Self::Labels(layer.ids().filter_map(member).collect()))
    }

    fn emptied(&self) -> Self {
        match self {
            Self::Grid(grid) => {
                let mut grid = grid.clone();
                grid.clear();
                Self::Grid(grid)
            }
            Self::Image(_) => Self::Image(None),
            Self::Characters(sort, _) => Self::Characters(*sort, Vec::new()),
            Self::Labels(_) => Self::Labels(Vec::new()),
        }
    }
}
