//! The [tables of faces](FaceTable) that the shadows of lamps and the sun are drawn from.
//!
//! The plain way is to gather and sort the faces around each lamp in each draw, and to upload the table. That takes a
//! microsecond or two for a torch, and is what a lamp that moves gets. Once a lamp has stood still for a few draws, its
//! table is *kept*, and costs a look in a hash map until a wall near it changes. `tests/suite/outlines.rs` holds the
//! two against each other.
//!
//! Lamps are a plain list that a game may fill afresh. So a table is known by its lamp's position, size of flame and
//! rough reach, and by the view's turn. It has room to spare, and lasts while the radius flickers and the camera pans.
//!
//! All tables are in one texture. The kept ones come first and are only added to, until most are stale and all are
//! dropped.

use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use crate::base::{DrawClock, Rect, Result};
use crate::gpu::atlas::Limits;
use crate::gpu::{Band, DataTexel, DataTexture, GpuAssets, OwnedTextures, TextureId, Uploader};
use crate::lighting::{FaceTable, Faces, Outline, SunShadows, Sweep, Table};
use crate::scene::SceneWalls;

/// A table is kept once it has been asked for in so many draws. A lamp that moves in every other draw is not still.
const DRAWS_UNTIL_KEPT: u32 = 3;
/// So many stale texels are not worth starting again for.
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
    /// Working memory.
    faces: Faces,
    sorter: FaceTable,
}

/// Light that casts shadows in a draw.
pub(super) struct Caster {
    source: Source,
    /// What [`ShadowTables::add`] gives it, unless nothing is in its way.
    pub table: Option<Table>,
    /// Whether its table is one of the kept ones.
    is_kept: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Lamp {
        /// In the world.
        position: DVec2,
        /// How far it may light, on either axis.
        reach: f64,
        /// The radius of its flame.
        size: f64,
    },
    Sun(SunShadows),
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    /// The number of the scene's outline.
    outline: u64,
    /// Which of the views that take turns it is for.
    view: u64,
    /// The bits of a lamp's position, size and rounded reach, or of the sun's heading and length of shadow, and 0.
    source: [u64; 4],
}

#[derive(Default)]
struct Entry {
    last_used: u64,
    /// In how many draws it has been asked for, since anything that it depends on changed.
    draws: u32,
    /// The outline's revision when it was last used.
    revision: u64,
    kept: Option<Kept>,
}

struct Kept {
    table: Option<Table>,
    texels: usize,
    /// The light that it is right for.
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

    /// The texture of this draw's tables.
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
            // The room to spare must not cost the view any of its own walls.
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

    /// The same, with a lamp's reach rounded up to a power of two, or to one and a half times one.
    #[inline]
    fn rounded_up(mut self) -> Self {
        if let Self::Lamp { reach, .. } = &mut self {
            *reach = f64::from_bits(reach.to_bits().next_multiple_of(1 << 51));
        }
        self
    }

    /// What its light crosses on the way to a part of the world.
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
    /// Counts a draw in which light crosses a sweep, and drops the kept table unless it is right for that.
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
