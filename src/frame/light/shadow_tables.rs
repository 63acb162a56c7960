//! The [tables of faces](FaceTable) that the shadows of lamps and the sun are drawn from.
//!
//! The plain way is to gather and sort the faces around each lamp in each draw, and to upload the
//! table. That takes a microsecond or two for a torch, and is what happens for a moving lamp. Once
//! a lamp has stood still for a few draws, its table is cached, or *kept*. It then costs one hash
//! map lookup in each draw, until a wall near the lamp changes. `tests/suite/outlines.rs` compares
//! the two paths.
//!
//! Lamps have no identity, since a game may refill their list in every frame. So a table is keyed
//! by its lamp's position, flame size and rounded reach, and by which view is being drawn. A kept
//! table covers more than it needs to, so it stays valid while the radius flickers and the camera
//! pans.
//!
//! All tables share one texture. Kept tables are appended at its front. Once most of their texels
//! are stale, all of them are dropped and rebuilt.

use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use crate::base::{DrawClock, Rect, Result};
use crate::gpu::atlas::Limits;
use crate::gpu::{Band, DataTexel, DataTexture, GpuAssets, OwnedTextures, TextureId, Uploader};
use crate::lighting::{FaceTable, Faces, Outline, SunShadows, Sweep, Table};
use crate::scene::SceneWalls;

/// A table is kept once this many draws have asked for it. With fewer, a lamp that moves in every
/// other draw would count as still.
const DRAWS_UNTIL_KEPT: u32 = 3;
/// This many stale texels are tolerated before a rebuild is considered.
const SPARE_TEXELS: usize = 4096;

#[derive(Default)]
pub(super) struct ShadowTables {
    builder: Builder,
    /// How many of the texels belong to kept tables, stale or not.
    kept_texels: usize,
    entries: FxHashMap<Key, Entry>,
    /// The draw in which unused entries were last dropped.
    tidied: u64,
    texture: DataTexture,
    owner: OwnedTextures,
}

#[derive(Default)]
struct Builder {
    texels: Vec<DataTexel>,
    /// Scratch space.
    faces: Faces,
    sorter: FaceTable,
}

/// A lamp or the sun, which casts shadows in this draw.
pub(super) struct Caster {
    source: Source,
    /// The table that [`ShadowTables::add`] assigns. It stays `None` if no wall is in the light's
    /// way.
    pub table: Option<Table>,
    /// Whether the table came from the cache.
    is_kept: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Lamp {
        /// The lamp's position in the world.
        position: DVec2,
        /// How far the light may reach along either axis, in world pixels.
        reach: f64,
        /// The radius of the lamp's flame, in world pixels.
        size: f64,
    },
    Sun(SunShadows),
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The number of the scene's outline.
    outline: u64,
    /// Which view the table is for, among those that take turns in a frame.
    view: u64,
    /// The float bits of a lamp's x, y, size and rounded reach. For the sun, those of its heading,
    /// its shadow length and 0.
    source: [u64; 4],
}

#[derive(Default)]
struct Entry {
    last_used: u64,
    /// How many draws have asked for the table since anything that it depends on changed.
    draws: u32,
    /// The outline's revision when the entry was last used.
    revision: u64,
    kept: Option<Kept>,
}

struct Kept {
    table: Option<Table>,
    texels: usize,
    /// The region of light that the table is valid for.
    sweep: Sweep,
}

impl ShadowTables {
    /// Gives each caster its table. `visible` is the part of the world that is to be lit.
    pub fn add(
        &mut self,
        casters: &mut [Caster],
        visible: &Rect,
        walls: &mut SceneWalls<'_>,
        assets: &GpuAssets,
    ) {
        self.tidy(assets.clock);
        self.builder.texels.truncate(self.kept_texels);
        let outdated_from = self.builder.texels.len();
        for caster in &mut *casters {
            self.find_kept(caster, visible, walls, assets);
        }
        self.kept_texels = self.builder.texels.len();
        for caster in casters.iter_mut().filter(|caster| !caster.is_kept) {
            caster.table = self.builder.add(
                caster.source,
                &caster.source.sweep(visible),
                walls,
                &assets.limits,
            );
        }
        self.texture.outdate(outdated_from..self.builder.texels.len());
    }

    /// Uploads this draw's tables, and returns their texture.
    pub fn upload(&mut self, assets: &GpuAssets, gpu: &mut dyn Uploader) -> Result<TextureId> {
        self.texture
            .update(&[Band::of(&self.builder.texels)], &mut assets.upload_to(&mut self.owner, gpu))
    }

    fn tidy(&mut self, clock: DrawClock) {
        if self.tidied >= clock.recent() {
            return;
        }
        self.tidied = clock.now;
        self.entries.retain(|_, entry| entry.last_used >= clock.recent());
        let in_use: usize =
            self.entries.values().filter_map(|entry| Some(entry.kept.as_ref()?.texels)).sum();
        if self.kept_texels > 2 * in_use + SPARE_TEXELS {
            self.entries.values_mut().for_each(|entry| entry.kept = None);
            self.kept_texels = 0;
        }
    }

    #[inline]
    fn find_kept(
        &mut self,
        caster: &mut Caster,
        visible: &Rect,
        walls: &mut SceneWalls<'_>,
        assets: &GpuAssets,
    ) {
        let source = caster.source.rounded_up();
        let clock = assets.clock;
        let outline = walls.outline().number();
        let key = Key { outline, view: clock.now % clock.views, source: source.bits() };
        let entry = self.entries.entry(key).or_default();
        entry.follow(&source.sweep(visible), walls.outline(), clock.now);
        if entry.kept.is_none() && entry.draws >= DRAWS_UNTIL_KEPT {
            let start = self.builder.texels.len();
            let mut sweep = source.sweep(&visible.grown(visible.size() / 2.0));
            let mut table = self.builder.add(source, &sweep, walls, &assets.limits);
            // If the larger area has too many faces, some in view may have been left out. So fall
            // back to the visible area.
            if !self.builder.faces.is_complete {
                self.builder.texels.truncate(start);
                sweep = source.sweep(visible);
                table = self.builder.add(source, &sweep, walls, &assets.limits);
            }
            entry.kept = Some(Kept { table, texels: self.builder.texels.len() - start, sweep });
        }
        caster.is_kept = entry.kept.is_some();
        caster.table = entry.kept.as_ref().and_then(|kept| kept.table);
    }
}

impl Builder {
    fn add(
        &mut self,
        source: Source,
        sweep: &Sweep,
        walls: &mut SceneWalls<'_>,
        limits: &Limits,
    ) -> Option<Table> {
        // Once the tables are too large for a texture, the draw is going to fail.
        (self.texels.len() <= DataTexture::capacity(limits)).then_some(())?;
        let Self { texels, faces, sorter } = self;
        match source {
            Source::Lamp { position, size, .. } => {
                walls.gather(sweep, position, faces);
                let size = faces.fit_flame(size);
                (!faces.list.is_empty()).then(|| sorter.add_sectors(&faces.list, size, texels))
            }
            Source::Sun(sun) => {
                walls.gather(sweep, sweep.to.center(), faces);
                (!faces.list.is_empty())
                    .then(|| sorter.add_boxes(&faces.list, &sun, &sweep.to, texels))
            }
        }
    }
}

impl Caster {
    pub fn new(source: Source) -> Self {
        Self { source, table: None, is_kept: false }
    }
}

impl Source {
    #[inline]
    fn bits(&self) -> [u64; 4] {
        match *self {
            Self::Lamp { position, reach, size } => [position.x, position.y, size, reach],
            Self::Sun(SunShadows { heading, length }) => [heading.x, heading.y, length, 0.0],
        }
        .map(f64::to_bits)
    }

    /// Returns the source with a lamp's reach rounded up to a power of two, or to 1.5 times a power
    /// of two.
    #[inline]
    fn rounded_up(mut self) -> Self {
        if let Self::Lamp { reach, .. } = &mut self {
            *reach = f64::from_bits(reach.to_bits().next_multiple_of(1 << 51));
        }
        self
    }

    /// The region that the light crosses on its way to `visible`, which is a part of the world.
    #[inline]
    fn sweep(&self, visible: &Rect) -> Sweep {
        match *self {
            Self::Lamp { position, reach, size } => {
                let square = |reach: f64| Rect::around(position, DVec2::repeat(reach));
                Sweep { from: square(size), to: square(reach).intersection(visible) }
            }
            Self::Sun(sun) => sun.sweep(*visible),
        }
    }
}

impl Entry {
    /// Counts a draw that needs the table for `sweep`. Drops the kept table if it does not cover
    /// `sweep`, or if its walls have changed.
    #[inline]
    fn follow(&mut self, sweep: &Sweep, outline: &Outline, now: u64) {
        let area = self.kept.as_ref().map_or(sweep, |kept| &kept.sweep).bounds();
        let seen = std::mem::replace(&mut self.revision, outline.revision());
        let is_outgrown = self.kept.as_ref().is_some_and(|kept| !kept.sweep.to.encloses(&sweep.to));
        if is_outgrown || (seen != self.revision && outline.has_changed(seen, &area)) {
            self.kept = None;
            self.draws = 0;
        }
        if std::mem::replace(&mut self.last_used, now) != now {
            self.draws = self.draws.saturating_add(1);
        }
    }
}
