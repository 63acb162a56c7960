//! All of a renderer's templates, in the texture that the vertex shader reads them from.
//!
//! Vertices name a template by its id, which lasts as long as its tileset. Assigning an id uploads
//! no pixels. The pixels are packed when the template is *loaded*, which must happen before any of
//! its quads is drawn.

use rustc_hash::FxHashMap;

use super::atlas::{Limits, TextureCache};
use super::template::{Corners, QuadTemplate};
use super::template_texture::{ROW, TemplateTexture, Unsent};
use super::{TextureId, Trim, Uploader};
use crate::art::{MapKinds, Tile, TileKey, WeakTileset, tilesets_written_since};
use crate::base::{Error, ErrorKind, Rect, Result, Watchlist};

/// With three copies, the texture being written was read by neither of the last two draws that
/// changed a template.
const ANIMATED_COPIES: usize = 3;
/// How many bits a vertex has for a template's id.
pub(crate) const TEMPLATE_BITS: u32 = 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TemplateKey {
    pub tile: TileKey,
    pub layout: Layout,
    pub trim: Trim,
}

/// All that a tile's placement depends on, apart from the tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    /// In a cell of this size.
    Cell([u32; 2]),
    /// As a sprite. The anchor is measured across and down the sprite's box, in halves of its size.
    Anchored([u8; 2]),
    /// As a lamp's picture.
    Lamp,
    /// As a panel's picture, with its top left at the origin.
    Panel,
}

pub(crate) struct TemplateTable {
    ids: FxHashMap<TemplateKey, u32>,
    /// By id: a template, and the generation of the textures that it was loaded in.
    loaded: Vec<Option<(QuadTemplate, u64)>>,
    /// The contents of the texture, indexed by id and padded to whole rows. Id 0 is an empty quad,
    /// which stands for no tile.
    shown: Vec<Corners>,
    unsent: Unsent,
    free_ids: Vec<u32>,
    /// By the number of a tileset.
    tilesets: FxHashMap<u64, TilesetRecord>,
    watchlist: Watchlist,
    seen_writes: u64,
    /// Whether an animated template has ever been loaded.
    has_animation: bool,
    texture: TemplateTexture,
}

struct TilesetRecord {
    tileset: WeakTileset,
    seen_revision: u64,
    keys: Vec<TemplateKey>,
}

impl TemplateTable {
    pub fn new() -> Self {
        Self {
            ids: FxHashMap::default(),
            loaded: vec![None],
            shown: Vec::new(),
            unsent: Unsent::default(),
            free_ids: Vec::new(),
            tilesets: FxHashMap::default(),
            watchlist: Watchlist::default(),
            seen_writes: 0,
            has_animation: false,
            texture: TemplateTexture::default(),
        }
    }

    /// The bounding box of all frames of a loaded template.
    #[inline]
    pub fn bounds(&self, id: u32) -> Rect {
        self.loaded[id as usize].as_ref().map_or(Rect::EMPTY, |(template, _)| template.bounds)
    }

    pub fn paint(&self, id: u32) -> Rect {
        self.loaded[id as usize].as_ref().map_or(Rect::EMPTY, |(template, _)| template.paint)
    }

    /// The maps that any frame of a loaded template has.
    pub fn maps(&self, id: u32) -> MapKinds {
        self.loaded[id as usize].as_ref().map_or(MapKinds::NONE, |(template, _)| template.maps)
    }

    /// Finds or assigns a template's id. `key` must be a key for `tile`.
    pub fn id(&mut self, key: TemplateKey, tile: &Tile) -> u32 {
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let tileset = tile.tileset();
        let record = self.tilesets.entry(tileset.identity().number()).or_insert_with(|| {
            self.watchlist.add(tileset.identity());
            TilesetRecord {
                tileset: tileset.downgrade(),
                seen_revision: tileset.revision(),
                keys: Vec::new(),
            }
        });
        record.keys.push(key);
        let id = self.new_id();
        self.ids.insert(key, id);
        id
    }

    /// Allocates an id that belongs to no tile. The caller must [set](Self::set) and
    /// [free](Self::free) it.
    pub(super) fn new_id(&mut self) -> u32 {
        self.free_ids.pop().unwrap_or_else(|| {
            self.loaded.push(None);
            self.shown.resize(self.loaded.len().next_multiple_of(ROW), Corners::default());
            self.loaded.len() as u32 - 1
        })
    }

    pub(super) fn set(&mut self, id: u32, corners: &Corners) {
        show(&mut self.shown, &mut self.unsent, id, corners);
    }

    pub(super) fn free(&mut self, id: u32) {
        self.free_ids.push(id);
    }

    /// Loads a template with `build`, unless it is already loaded in this generation, and selects
    /// its frame for `time`.
    pub(super) fn load(
        &mut self,
        id: u32,
        generation: u64,
        time: f64,
        build: impl FnOnce(&mut Self) -> QuadTemplate,
    ) -> &QuadTemplate {
        let loaded = &mut self.loaded[id as usize];
        if let Some((stale, _)) = loaded.take_if(|(_, loaded_in)| *loaded_in != generation) {
            // In this order, each frame gets back the id that it had.
            self.free_ids.extend(stale.map_ids.into_iter().rev());
        }
        if loaded.is_none() {
            let template = build(self);
            self.has_animation |= template.is_animated();
            self.loaded[id as usize] = Some((template, generation));
        }
        let (template, _) = self.loaded[id as usize].as_ref().expect("it has been loaded");
        show(&mut self.shown, &mut self.unsent, id, template.corners_at(time));
        template
    }

    /// Selects a loaded template's frame for a time on the scene's clock.
    pub fn animate(&mut self, id: u32, time: f64) {
        if let Some((template, _)) = &self.loaded[id as usize] {
            show(&mut self.shown, &mut self.unsent, id, template.corners_at(time));
        }
    }

    pub fn free_dropped(&mut self) {
        self.watchlist.poll(|tileset| {
            let Some(record) = self.tilesets.remove(&tileset) else { return };
            for id in record.keys.iter().filter_map(|key| self.ids.remove(key)) {
                let dropped = self.loaded[id as usize].take();
                self.free_ids
                    .extend(dropped.into_iter().flat_map(|(template, _)| template.map_ids));
                self.free_ids.push(id);
            }
        });
    }

    /// Passes on to the atlas any pixels that have been written into the tilesets in use.
    pub fn follow_writes(&mut self, textures: &mut TextureCache) {
        let written = tilesets_written_since(&mut self.seen_writes);
        for number in written.unwrap_or_else(|| self.tilesets.keys().copied().collect()) {
            if let Some(record) = self.tilesets.get_mut(&number)
                && let Some(tileset) = record.tileset.upgrade()
            {
                for edit in tileset.edits_since(&mut record.seen_revision) {
                    if edit.is_new_map {
                        // The templates must be loaded again, to learn of the new map.
                        textures.start_generation();
                    }
                    textures.rewrite(tileset.identity(), edit.index, &edit.picture, edit.areas);
                }
            }
        }
    }

    pub fn texture(&self) -> Option<TextureId> {
        self.texture.current()
    }

    /// Uploads the templates that have changed.
    #[inline]
    pub fn upload(&mut self, limits: &Limits, gpu: &mut dyn Uploader) -> Result<()> {
        if self.unsent.is_empty() && (self.shown.is_empty() || self.texture.current().is_some()) {
            return Ok(());
        }
        if self.shown.len() / ROW > limits.largest_texture as usize
            || self.shown.len() > 1 << TEMPLATE_BITS
        {
            let cause = format!("there are too many distinct tiles in use: {}", self.ids.len());
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let copies = if self.has_animation { ANIMATED_COPIES } else { 1 };
        self.texture.update(&self.shown, &mut self.unsent, copies, limits, gpu)
    }
}

fn show(shown: &mut [Corners], unsent: &mut Unsent, id: u32, corners: &Corners) {
    if shown[id as usize] != *corners {
        let is_new = std::mem::replace(&mut shown[id as usize], *corners) == Corners::default();
        if is_new { &mut unsent.new } else { &mut unsent.rewritten }.push(id);
    }
}
