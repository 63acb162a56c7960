//! Works out the looks of one layer's characters, and holds the records that the looks point to.
//!
//! Most characters are a plain tile with its anchor at a corner, an edge or the middle, and their
//! look is just a template. Any other character gets a record. A record that equals the last one
//! made for the same tile is shared, so a crowd that is all styled alike has one record for each
//! tile.

use bytemuck::Pod;
use rustc_hash::FxHashMap;

use super::clip_clock::ClipClock;
use super::details::{Appearance, Details};
use super::extras::Extras;
use super::look::{Effects, Look, LookRecord, Motion, Play, Style, Warp};
use super::outline_fields::OutlineFields;
use super::playback::Playback;
use super::pose::Pose;
use crate::art::{Clip, Flip, MapKinds, Stance, Tile};
use crate::base::{Color, math};
use crate::gpu::{DataTexel, GpuAssets, Trim};
use crate::layer::sprite::{Art, ArtTable, LoadedArt};

/// The shader needs all of a clip's frames in the atlas at once. Packing more pixels or frames than
/// this would stall a frame, so the CPU plays such a clip, and loads each frame when it is shown.
const MAX_CLIP_PIXELS: u64 = 1 << 19;
const MAX_CLIP_FRAMES: usize = 1024;

/// The settings that looks depend on, other than the characters themselves.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Terms {
    pub trim: Trim,
    pub has_shadows: bool,
    pub sorts_by_feet: bool,
    /// The most snapping that any camera has asked for.
    pub snapping: Snapping,
    /// No two characters share a record, so each record can be patched in place.
    pub is_unshared: bool,
}

/// Which anchors a snapping camera may have to move, to put them on its pixels.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Snapping {
    #[default]
    None,
    BetweenTexels,
    Any,
}

#[derive(Default)]
pub(super) struct LookTable {
    pub art: ArtTable,
    pub clock: ClipClock,
    pub outlines: OutlineFields,
    /// Whether any look in the table glows.
    pub any_glow: bool,
    terms: Terms,
    entries: Entries,
}

/// The [`Entry`] of each tile and clip. A lookup in the hash map would take as long as all the rest
/// of working out a look. So a direct-mapped cache, `hints`, is tried first.
#[derive(Default)]
struct Entries {
    all: Vec<Entry>,
    places: FxHashMap<Key, u32>,
    /// Indices in `all`, by the key's hash. The length is a power of two, or 0.
    hints: Vec<u32>,
    /// As in [`Terms`].
    is_unshared: bool,
}

/// A tile's key or a clip's number, and the bits of a flip. A clip also has the bit [`IS_CLIP`].
type Key = (u64, u8);

const IS_CLIP: u8 = 8;

/// A tile or a clip, with one flip.
struct Entry {
    key: Key,
    /// This, `pivot` and `pixel_size` are those of the first frame.
    size: [f32; 2],
    pivot: [f32; 2],
    pixel_size: f32,
    /// Whether all the frames have that pivot.
    has_one_pivot: bool,
    /// Whether all the frames are drawn at the same height.
    has_one_height: bool,
    /// Whether this is a clip that the shader can play.
    is_playable: bool,
    /// Template ids, each with the [flag of its maps](flag_of_maps), or 0 until needed. They are
    /// indexed by the anchor in halves of the box, down and then across.
    templates: [[u32; 3]; 3],
    loaded: Option<LoadedArt>,
    /// The last look with a record, and a checksum of its texels that quickly rules out most other
    /// looks.
    last: (Look, u32),
    is_unshared: bool,
}

/// What every look with a record starts from.
struct Draft {
    flags: u32,
    record: LookRecord,
    motion: Motion,
}

pub(super) struct WorkedOut {
    pub look: Look,
    /// How far the character's feet are below its position, or 0 unless the layer sorts by feet.
    pub drop: f64,
    pub lasts: Lasts,
}

/// Which of the look and the drop stay valid until the character is changed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lasts {
    Both,
    /// The clip's frames have their feet at different heights, so the drop changes with time.
    Look,
    /// The CPU plays the clip, or follows the tile's animation.
    Neither,
}

impl LookTable {
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// How many tiles and clips the table has entries for. The game may have dropped some of them.
    pub fn art_count(&self) -> usize {
        self.entries.all.len()
    }

    /// Whether the table's looks are still valid at this time and on these terms.
    pub fn is_current(&self, terms: Terms, assets: &GpuAssets) -> bool {
        self.terms == terms
            && self.art.is_current(terms.trim, assets)
            && self.clock.reaches(assets.time)
    }

    /// Empties the table, which invalidates all its looks.
    pub fn restart(&mut self, terms: Terms, assets: &GpuAssets) {
        self.art.restart(terms.trim, assets);
        self.outlines.restart(&mut self.art);
        self.entries.all.clear();
        self.entries.places.clear();
        self.entries.is_unshared = terms.is_unshared;
        self.clock = ClipClock::default();
        self.any_glow = false;
        self.terms = terms;
    }

    #[inline(always)]
    pub fn work_out(&mut self, details: &Details, assets: &mut GpuAssets) -> WorkedOut {
        self.any_glow |= details.appearance.glow != 0;
        match &details.playback {
            Playback::Still(tile) => self.of_tile(tile, details, assets),
            _ => self.of_clip(details, assets),
        }
    }

    #[inline(always)]
    fn of_tile(
        &mut self,
        tile: &Tile,
        details @ Details { appearance, .. }: &Details,
        assets: &mut GpuAssets,
    ) -> WorkedOut {
        if details.extras.get().is_some() {
            return self.of_tile_with_extras(tile, details, assets);
        }
        let flip = appearance.flip();
        let art = Art::Tile(tile);
        let entry = self.entries.get((tile.key().0, flip.bits()), art, flip);
        let flags = self.terms.flags(appearance);
        let anchor = entry.anchor(appearance);
        let look = match entry.plain_halves(appearance, flags, self.terms.snapping) {
            Some(halves @ [across, down]) => {
                let template = &mut entry.templates[usize::from(down)][usize::from(across)];
                if *template == 0 {
                    *template = self.art.add_template(tile, flip, halves, assets);
                    *template |= flag_of_maps(assets.templates.maps(*template));
                }
                Look(flags | *template)
            }
            None => {
                let draft =
                    entry.draft(art, appearance, flags, Play::default(), &mut self.art, assets);
                entry.add(draft, &mut self.art)
            }
        };
        WorkedOut { look, drop: self.terms.drop(details, anchor, entry), lasts: Lasts::Both }
    }

    #[inline(never)]
    fn of_tile_with_extras(
        &mut self,
        tile: &Tile,
        details @ Details { appearance, extras, .. }: &Details,
        assets: &mut GpuAssets,
    ) -> WorkedOut {
        let flip = appearance.flip();
        let entry = self.entries.get((tile.key().0, flip.bits()), Art::Tile(tile), flip);
        let flags = self.terms.flags(appearance);
        let draft =
            entry.draft(Art::Tile(tile), appearance, flags, Play::default(), &mut self.art, assets);
        let mut field = 0;
        let mut lasts = Lasts::Both;
        if let border @ 2.. = extras.outline_border() {
            let frame = tile.frame_at(assets.time);
            field = self.outlines.address(tile, frame, border, self.terms.trim, &mut self.art);
            if tile.animation().is_some() {
                lasts = Lasts::Neither;
            }
        }
        let look = entry.add_with_extras(draft, appearance, extras, field, &mut self.art);
        WorkedOut { look, drop: self.terms.drop(details, entry.anchor(appearance), entry), lasts }
    }

    #[inline(never)]
    fn of_clip(&mut self, details: &Details, assets: &mut GpuAssets) -> WorkedOut {
        let Details { playback, appearance, extras, .. } = details;
        let now = assets.time;
        let Playback::Playing { clip, start, speed } = playback else {
            return self.of_tile(playback.tile(now), details, assets);
        };
        let flip = appearance.flip();
        let art = Art::Clip(clip);
        let entry = self.entries.get((clip.number(), flip.bits() | IS_CLIP), art, flip);
        // A look has one distance field, so each frame of a clip with a wide outline is a look of
        // its own.
        let is_playable = entry.is_playable && extras.outline_border() < 2;
        let Some(play) = is_playable.then(|| self.clock.play(clip, *start, *speed, now)).flatten()
        else {
            let shown = self.of_tile(playback.tile(now), details, assets);
            return WorkedOut { lasts: Lasts::Neither, ..shown };
        };
        let on_pivots = !appearance.has(Appearance::OWN_ANCHOR) && !entry.has_one_pivot;
        let flags = self.terms.flags(appearance)
            | Look::PLAYS
            | if on_pivots { Look::ON_PIVOTS } else { 0 };
        let draft = entry.draft(art, appearance, flags, play, &mut self.art, assets);
        let look = match extras.get() {
            Some(extras) => entry.add_with_extras(draft, appearance, extras, 0, &mut self.art),
            None => entry.add(draft, &mut self.art),
        };
        let anchor = entry.anchor(appearance);
        let is_on_its_feet = anchor[1] == 1.0 && appearance.scale[1] > 0.0;
        let has_one_drop = !self.terms.sorts_by_feet
            || appearance.has(Appearance::SORTS_BY_POSITION)
            || extras.mount.is_some()
            || (!on_pivots && (entry.has_one_height || is_on_its_feet));
        if has_one_drop {
            WorkedOut { look, drop: self.terms.drop(details, anchor, entry), lasts: Lasts::Both }
        } else {
            WorkedOut { look, drop: Pose::new(details, now).drop_to_feet(), lasts: Lasts::Look }
        }
    }
}

impl Terms {
    /// The flags that any look may have, even a plain template.
    #[inline(always)]
    fn flags(self, appearance: &Appearance) -> u32 {
        let casts_shadow = self.has_shadows & appearance.has(Appearance::CASTS_SHADOW);
        let snaps = appearance.has(Appearance::SNAPS);
        (u32::from(casts_shadow) * Look::CASTS_SHADOW) | (u32::from(snaps) * Look::SNAPS)
    }

    #[inline(always)]
    fn drop(self, details: &Details, anchor: [f32; 2], entry: &Entry) -> f64 {
        if !self.sorts_by_feet {
            return 0.0;
        }
        let height = f64::from(entry.size[1]) * f64::from(entry.pixel_size);
        details.drop_to_feet(anchor[1], height)
    }
}

impl Entries {
    #[inline(always)]
    fn get(&mut self, key: Key, art: Art<'_>, flip: Flip) -> &mut Entry {
        let hint = self.hints.get(self.hash(key)).map_or(usize::MAX, |&place| place as usize);
        let is_right = self.all.get(hint).is_some_and(|entry| entry.key == key);
        let place = if is_right { hint } else { self.find(key, art, flip) };
        &mut self.all[place]
    }

    #[cold]
    fn find(&mut self, key: Key, art: Art<'_>, flip: Flip) -> usize {
        let place = *self.places.entry(key).or_insert_with(|| {
            self.all.push(Entry::new(key, art, flip, self.is_unshared));
            self.all.len() as u32 - 1
        });
        self.hints.resize(self.hints.len().max(4 * self.all.len().next_power_of_two()), 0);
        let hash = self.hash(key);
        self.hints[hash] = place;
        place as usize
    }

    #[inline(always)]
    fn hash(&self, (number, flip): Key) -> usize {
        math::fibonacci_hash(number ^ u64::from(flip) << 20, self.hints.len().max(2))
    }
}

impl Entry {
    fn new(key: Key, art: Art<'_>, flip: Flip, is_unshared: bool) -> Self {
        let shape = |tile: &Tile| {
            let Stance { pivot, pixel_size } = tile.stance().flipped(flip);
            (
                math::to_f32(tile.size_flipped(flip).cast()),
                pivot.unwrap_or(Stance::FEET),
                pixel_size,
            )
        };
        let (first, clip) = match art {
            Art::Tile(tile) => (tile, None),
            Art::Clip(clip) => (clip.tile_after(0.0), Some(clip).filter(|clip| is_playable(clip))),
        };
        let (size, pivot, pixel_size) = shape(first);
        let mut frames = clip
            .into_iter()
            .flat_map(|clip| clip.timeline().with_ends())
            .map(|(_, tile)| shape(tile));
        Self {
            key,
            size,
            pivot,
            pixel_size,
            has_one_pivot: frames.clone().all(|frame| frame.1 == pivot),
            has_one_height: frames.all(|frame| (frame.0[1], frame.2) == (size[1], pixel_size)),
            is_playable: clip.is_some(),
            templates: Default::default(),
            loaded: None,
            last: Default::default(),
            is_unshared,
        }
    }

    #[inline(always)]
    fn anchor(&self, appearance: &Appearance) -> [f32; 2] {
        appearance.own_anchor().unwrap_or(self.pivot)
    }

    /// The anchor in halves of the tile's box, if the character can be drawn from a template alone.
    #[inline(always)]
    fn plain_halves(
        &self,
        appearance: &Appearance,
        flags: u32,
        snapping: Snapping,
    ) -> Option<[u8; 2]> {
        let is_plain = appearance.tint == Color::WHITE
            && (appearance.rotation, appearance.opacity, self.pixel_size) == (0.0, 1.0, 1.0)
            && appearance.scale == [1.0; 2]
            && (appearance.flash.a, appearance.lift, flags & Look::CASTS_SHADOW) == (0, 0, 0)
            && appearance.glow == 0;
        if !is_plain {
            return None;
        }
        let anchor = self.anchor(appearance);
        let halves = anchor.map(|anchor| ((anchor * 2.0) as u8).min(2));
        let stays = |axis: usize| match snapping {
            _ if flags & Look::SNAPS == 0 => true,
            Snapping::None => true,
            Snapping::BetweenTexels => {
                halves[axis] != 1 || (self.size[axis] as u32).is_multiple_of(2)
            }
            Snapping::Any => halves[axis] == 0,
        };
        (anchor == halves.map(|halves| f32::from(halves) / 2.0) && stays(0) && stays(1))
            .then_some(halves)
    }

    #[inline(always)]
    fn draft(
        &mut self,
        art: Art<'_>,
        appearance: &Appearance,
        mut flags: u32,
        play: Play,
        table: &mut ArtTable,
        assets: &mut GpuAssets,
    ) -> Draft {
        let loaded = match self.loaded {
            Some(loaded) => loaded,
            None => *self.loaded.insert(table.add(art, appearance.flip(), assets)),
        };
        let record = LookRecord {
            scale: appearance.scale,
            anchor: self.anchor(appearance),
            style: Style::new(loaded.address, appearance),
        };
        flags |= Look::HAS_RECORD | flag_of_maps(loaded.maps);
        // An unshared record may be patched to any scale.
        let may_be_fractional = self.is_unshared || loaded.is_scaled || !is_whole(appearance.scale);
        if loaded.is_painted_to_edge && may_be_fractional {
            flags |= Look::FITS_EDGES;
        }
        if appearance.glow != 0 {
            flags |= Look::AFFECTS_LIGHT;
        }
        if appearance.lift != 0 {
            flags |= Look::IS_LIFTED;
        }
        Draft { flags, record, motion: Motion { lift: appearance.lift(), play } }
    }

    #[inline(always)]
    fn add(&mut self, Draft { flags, record, motion }: Draft, table: &mut ArtTable) -> Look {
        let [first, second]: [DataTexel; 2] = bytemuck::cast(record);
        if flags & (Look::PLAYS | Look::IS_LIFTED) != 0 {
            self.share([first, second, bytemuck::cast(motion)], flags, table)
        } else {
            self.share([first, second], flags, table)
        }
    }

    /// `field` is as in [`Effects`].
    #[inline(never)]
    fn add_with_extras(
        &mut self,
        mut draft: Draft,
        appearance: &Appearance,
        extras: &Extras,
        field: u32,
        table: &mut ArtTable,
    ) -> Look {
        if extras.is_additive {
            draft.flags &= !Look::CASTS_SHADOW;
        }
        if extras.is_warped() {
            draft.flags &= !Look::FITS_EDGES;
            draft.record.style =
                Style::new(draft.record.style.art() | Style::IS_WARPED, appearance);
        }
        let flags = draft.flags | if extras.has_effects() { Look::HAS_EFFECTS } else { 0 };
        let [first, second]: [DataTexel; 2] = bytemuck::cast(draft.record);
        let start = [first, second, bytemuck::cast(draft.motion)];
        let effects = || Effects::new(extras, field);
        let warp = || Warp::new(appearance, extras);
        match (extras.has_effects(), extras.is_warped()) {
            (false, false) => self.add(draft, table),
            (true, false) => self.share::<5>(joined(start, effects()), flags, table),
            (false, true) => self.share::<6>(joined(start, warp()), flags, table),
            (true, true) => {
                let with_effects: [DataTexel; 5] = joined(start, effects());
                self.share::<8>(joined(with_effects, warp()), flags, table)
            }
        }
    }

    /// Adds a look's texels to the table, unless they can be shared with this entry's last look.
    #[inline(always)]
    fn share<const LEN: usize>(
        &mut self,
        texels: [DataTexel; LEN],
        flags: u32,
        table: &mut ArtTable,
    ) -> Look {
        if self.is_unshared {
            return Look(flags | table.push(texels));
        }
        let digest =
            texels.as_flattened().iter().fold(flags, |digest, word| digest.wrapping_add(*word));
        let (last, last_digest) = self.last;
        if digest != last_digest
            || last.flags() != flags
            || !table.texels()[last.address() as usize..].starts_with(&texels)
        {
            self.last = (Look(flags | table.push(texels)), digest);
        }
        self.last.0
    }
}

/// The texels of one record, and then those of another.
fn joined<const LEN: usize>(first: impl Pod, second: impl Pod) -> [DataTexel; LEN] {
    let mut texels = [[0; 4]; LEN];
    let (head, tail) = bytemuck::cast_slice_mut(&mut texels).split_at_mut(size_of_val(&first));
    head.copy_from_slice(bytemuck::bytes_of(&first));
    tail.copy_from_slice(bytemuck::bytes_of(&second));
    texels
}

#[inline(always)]
fn flag_of_maps(maps: MapKinds) -> u32 {
    u32::from(!maps.is_empty()) * Look::AFFECTS_LIGHT
}

#[inline(always)]
fn is_whole(scale: [f32; 2]) -> bool {
    scale.iter().all(|&along| f64::from(along) == math::round_to_even(along.into()))
}

fn is_playable(clip: &Clip) -> bool {
    let pixels = || clip.tiles().map(|tile| tile.size().cast::<u64>().product()).sum::<u64>();
    (1..=ArtTable::LONGEST_CLIP).contains(&clip.timeline().length())
        && clip.timeline().with_ends().len() <= MAX_CLIP_FRAMES
        && pixels() <= MAX_CLIP_PIXELS
}
