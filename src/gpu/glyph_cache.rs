//! The glyphs that a renderer has in its atlas, grouped by *strike*: one face, rasterised at one
//! size and in one way.
//!
//! A zoom passes through many strikes. So whenever enough glyphs have been rasterised, the cache
//! *sweeps*. It makes labels ask for their strikes again, and once every view has been drawn it
//! drops the strikes that no label asked for.

use nalgebra_glm::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::TemplateTable;
use super::atlas::TextureCache;
use super::template::Corner;
use crate::art::Picture;
use crate::base::{DrawClock, Identity, Watchlist};
use crate::text::{Face, Raster};

/// A sweep waits until at least this many texels have been rasterised since the last sweep.
const TEXELS_TO_A_SWEEP: u64 = 1 << 18;
/// The number of keys that skip the hash map. Most fonts have ASCII among their first 128 glyphs.
const READY_KEYS: u32 = 128 * Raster::PHASES;

#[derive(Default)]
pub(crate) struct GlyphCache {
    /// Keyed by the number of a face's identity.
    faces: FxHashMap<u64, FxHashMap<Raster, Strike>>,
    watchlist: Watchlist,
    /// The number of sweeps so far. A loaded glyph stays valid until this or the atlas's packing
    /// changes.
    pub sweeps: u64,
    /// The draw that began the sweep that is under way.
    sweep_start: Option<u64>,
    texels: u64,
    texels_kept: u64,
}

#[derive(Default)]
struct Strike {
    /// The source of the strike's pictures in the atlas, which frees them when this is dropped.
    identity: Identity,
    /// The number of sweeps when the strike was last asked for.
    last_used: u64,
    /// Each glyph by key, with the atlas packing that it was loaded in. A blank glyph is `None`.
    glyphs: FxHashMap<u32, Option<(LoadedGlyph, u64)>>,
    /// The glyphs with keys under `READY_KEYS` that have been loaded in `packing`, indexed by key.
    /// This spares most text the hashing.
    ready: Vec<Option<Option<LoadedGlyph>>>,
    packing: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct LoadedGlyph {
    /// The id of the glyph's template, whose corners are relative to the top left of the glyph's
    /// picture.
    pub template: u32,
    /// The offset from the pen to the top left of the picture.
    pub corner: IVec2,
    pub size: UVec2,
    /// The position of the picture's top left in the atlas.
    pub texel: [u16; 2],
    pub page: u16,
}

/// One strike, with all that it takes to load its glyphs.
pub(crate) struct GlyphLoader<'a> {
    face: &'a Face,
    raster: Raster,
    strike: &'a mut Strike,
    texels: &'a mut u64,
    textures: &'a mut TextureCache,
    templates: &'a mut TemplateTable,
    draw: u64,
    last: Option<LoadedGlyph>,
}

impl GlyphCache {
    #[inline]
    pub(super) fn begin_draw(&mut self, clock: DrawClock, templates: &mut TemplateTable) {
        if self.faces.is_empty() {
            return;
        }
        let mut free = |strike: &Strike, texels: &mut u64| {
            for (glyph, _) in strike.glyphs.values().flatten() {
                templates.free(glyph.template);
                *texels -= u64::from(glyph.size.product());
            }
        };
        self.watchlist.poll(|face| {
            for strike in self.faces.remove(&face).unwrap_or_default().values() {
                free(strike, &mut self.texels);
            }
        });
        if self.sweep_start.take_if(|start| *start < clock.recent()).is_some() {
            for strikes in self.faces.values_mut() {
                for (_, strike) in strikes.extract_if(|_, strike| strike.last_used < self.sweeps) {
                    free(&strike, &mut self.texels);
                }
            }
            self.texels_kept = self.texels;
        }
        let is_due = self.texels > self.texels_kept + TEXELS_TO_A_SWEEP.max(self.texels_kept / 8);
        if is_due && self.sweep_start.is_none() {
            self.sweeps += 1;
            self.sweep_start = Some(clock.now);
        }
    }

    #[inline]
    pub(super) fn loader<'a>(
        &'a mut self,
        face: &'a Face,
        raster: Raster,
        textures: &'a mut TextureCache,
        templates: &'a mut TemplateTable,
        draw: u64,
    ) -> GlyphLoader<'a> {
        let strikes = self.faces.entry(face.identity.number()).or_insert_with(|| {
            self.watchlist.add(&face.identity);
            FxHashMap::default()
        });
        let strike = strikes.entry(raster).or_default();
        strike.last_used = self.sweeps;
        if std::mem::replace(&mut strike.packing, textures.packing()) != strike.packing {
            strike.ready.clear();
        }
        GlyphLoader {
            face,
            raster,
            strike,
            texels: &mut self.texels,
            textures,
            templates,
            draw,
            last: None,
        }
    }
}

impl GlyphLoader<'_> {
    /// Finds or rasterises a glyph. Returns `None` for a blank glyph, such as a space.
    #[inline]
    pub fn load(&mut self, id: u32, phase: u32) -> Option<&LoadedGlyph> {
        let key = (id * Raster::PHASES + phase) as usize;
        if matches!(self.strike.ready.get(key), Some(Some(_))) {
            return self.strike.ready[key].as_ref()?.as_ref();
        }
        self.last = self.find(id, phase);
        self.last.as_ref()
    }

    #[inline(never)]
    fn find(&mut self, id: u32, phase: u32) -> Option<LoadedGlyph> {
        let key = id * Raster::PHASES + phase;
        let glyph = match self.strike.glyphs.get(&key).copied() {
            Some(None) => None,
            Some(Some((glyph, loaded_in))) if loaded_in == self.textures.packing() => Some(glyph),
            stale => self.pack(id, phase, stale.flatten().map(|(glyph, _)| glyph)),
        };
        if key < READY_KEYS {
            let ready = &mut self.strike.ready;
            ready.resize(ready.len().max(key as usize + 1), None);
            ready[key as usize] = Some(glyph);
        }
        glyph
    }

    #[cold]
    fn pack(&mut self, id: u32, phase: u32, known: Option<LoadedGlyph>) -> Option<LoadedGlyph> {
        let key = id * Raster::PHASES + phase;
        let identity = &self.strike.identity;
        let held = known.zip(self.textures.atlas.find(identity, key, self.draw));
        let loaded = held.or_else(|| {
            let drawn = self.face.draw(id, phase, &self.raster)?;
            let glyph = known.unwrap_or_else(|| {
                *self.texels += u64::from(drawn.image.size().product());
                LoadedGlyph {
                    template: self.templates.new_id(),
                    corner: drawn.corner,
                    size: drawn.image.size(),
                    texel: [0; 2],
                    page: 0,
                }
            });
            Some((
                glyph,
                self.textures.atlas.entry(identity, key, self.draw, || Picture::whole(drawn.image)),
            ))
        });
        let glyph = loaded.map(|(glyph, entry)| {
            let [left, top] = entry.region.corner;
            let page = entry.region.page;
            let corners = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[across, down]| {
                let [x, y] = [across * glyph.size.x, down * glyph.size.y];
                Corner { position: [x as f32, y as f32], texel: (left + x) | (top + y) << 16, page }
            });
            self.templates.set(glyph.template, &corners);
            LoadedGlyph { texel: [left as u16, top as u16], page: page as u16, ..glyph }
        });
        self.strike.glyphs.insert(key, glyph.map(|glyph| (glyph, self.textures.packing())));
        glyph
    }
}
