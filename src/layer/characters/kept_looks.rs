//! What a renderer remembers of how each character of a layer looks, for all its cameras.
//!
//! Beside each look is the stamp that it was worked out for, and it is worked out again when its character is next near a
//! view with another. The new record goes at the end of the table, so the GPU is sent only that. Once most of the table is
//! stale, it starts afresh.
//!
//! For example, of 10,000 tinted characters one flashes. That draw adds two texels to the 20,000 that are there.
//!
//! If all of them spin, that would be twice as slow as keeping nothing. So a draw in which most looks change has the
//! table start afresh *unshared*, with a record for each character. From then on a restyled character is *patched*: its
//! record is written over, and the whole table is sent. That ends once only a few have changed in each of several draws.

use bytemuck::Pod;

use super::details::Details;
use super::look::{Effects, Look, LookRecord, Motion, Warp};
use super::look_table::{Lasts, LookTable, Terms, WorkedOut};
use super::stamp::{IS_RESTYLED, NUMBER, Stamper};
use super::{Character, CharacterStore};
use crate::base::math::bits_of;
use crate::base::{Error, ErrorKind, Result};
use crate::gpu::{Band, DataTexel, DataTexture, GpuAssets, TextureId, Upload};
use crate::layer::store::remove_at;

/// Marks on a kept stamp, any of which makes it differ from its character's.
const IS_OUTDATED: u64 = 1;
const DROP_IS_OUTDATED: u64 = 2;
const IS_PATCHED: u64 = 4;
const MARKS: u64 = IS_OUTDATED | DROP_IS_OUTDATED | IS_PATCHED;
/// Starting afresh is not worth it for fewer stale texels, or tiles and clips, than these.
const FEW_TEXELS: usize = 1024;
const FEW_ARTS: usize = 32;
/// For so many draws with few changes, an unshared table waits for most looks to change again.
const PATIENCE: u32 = 8;

#[derive(Default)]
pub(super) struct KeptLooks {
    /// By index in the store, like the next two. It is 0 for a character that has no look yet.
    pub stamps: Vec<u64>,
    pub looks: Vec<Look>,
    pub drops: Vec<f64>,
    pub table: LookTable,
    stamper: Stamper,
    seen_closings: u64,
    texture: DataTexture,
    /// How many of the table's texels the texture knows of.
    sent: usize,
    /// How many it had after the draw in which it last started afresh, and how much art. `None` during that draw.
    fresh_size: Option<(usize, usize)>,
    pub changes: Changes,
    /// What is left of [`PATIENCE`]. While there is any, the table is to be unshared.
    patience: u32,
    is_restart_due: bool,
}

/// How many looks with records have changed in this draw.
#[derive(Default)]
pub(super) struct Changes {
    pub patched: usize,
    /// Those that could have been patched, but were worked out again.
    restyled: usize,
    reshaped: usize,
}

/// Patches the look of a character whose stamp is not the `kept` one, if restyling is all that has happened to it. The
/// table must be unshared. Returns whether that has changed a texel.
///
/// A warp takes function calls to work out, so a loop that must have none leaves those out with `WARPS`.
#[inline(always)]
pub(super) fn patch<const WARPS: bool>(
    character: &Character,
    kept: &mut u64,
    look: Look,
    texels: &mut [DataTexel],
    sorts_by_feet: bool,
) -> Option<bool> {
    let difference = ((*kept & !IS_PATCHED) ^ character.stamp.bits()) & NUMBER;
    if difference != IS_RESTYLED || !look.has(Look::HAS_RECORD) {
        return None;
    }
    let Details { appearance, extras, .. } = character.details();
    let (record, rest) = texels[look.address() as usize..].split_first_chunk_mut()?;
    let record: &mut LookRecord = bytemuck::cast_mut::<[DataTexel; Look::RECORD_TEXELS], _>(record);
    if !WARPS && record.style.is_warped() {
        return None;
    }
    let mut has_changed = bits_of(record.scale) != bits_of(appearance.scale);
    if has_changed {
        let stays_on_its_feet =
            record.anchor[1] == 1.0 && record.scale[1] > 0.0 && appearance.scale[1] > 0.0;
        if sorts_by_feet && record.scale[1] != appearance.scale[1] && !stays_on_its_feet {
            return None;
        }
        record.scale = appearance.scale;
    }
    let style = record.style.restyled(appearance);
    has_changed |= std::mem::replace(&mut record.style, style) != style;
    if look.has(Look::IS_LIFTED) {
        let motion: &mut Motion = bytemuck::cast_mut(&mut rest[0]);
        has_changed |= std::mem::replace(&mut motion.lift, appearance.lift()) != motion.lift;
    }
    if look.has(Look::HAS_EFFECTS) {
        let effects: &mut Effects = record_at(texels, look.effects_address());
        let patched =
            Effects { value: extras.shader_value, params: extras.shader_params, ..*effects };
        has_changed |= std::mem::replace(effects, patched) != patched;
    }
    if WARPS && style.is_warped() {
        let warp = Warp::new(appearance, extras);
        has_changed |= std::mem::replace(record_at(texels, look.warp_address()), warp) != warp;
    }
    *kept |= IS_PATCHED;
    Some(has_changed)
}

#[inline(always)]
fn record_at<T: Pod>(texels: &mut [DataTexel], address: u32) -> &mut T {
    let bytes = bytemuck::cast_slice_mut(&mut texels[address as usize..]);
    bytemuck::from_bytes_mut(&mut bytes[..size_of::<T>()])
}

impl KeptLooks {
    /// Gets ready for a draw.
    #[inline]
    pub fn follow(&mut self, store: &CharacterStore, mut terms: Terms, assets: &mut GpuAssets) {
        let closed = store.closed_since(&mut self.seen_closings);
        if !closed.is_empty() {
            remove_at(&mut self.stamps, closed);
            remove_at(&mut self.looks, closed);
            remove_at(&mut self.drops, closed);
        }
        self.stamps.resize(store.items.len(), 0);
        self.looks.resize(store.items.len(), Look::default());
        self.drops.resize(store.items.len(), 0.0);
        // Two cameras of which one snaps would otherwise outdate each other's looks.
        terms.snapping = terms.snapping.max(self.table.terms().snapping);
        terms.is_unshared = self.table.terms().is_unshared && self.patience > 0;
        if self.table.outlines.drop_outdated() || !self.table.is_current(terms, assets) {
            self.restart_on(terms, assets);
        }
        self.table.art.animate(assets);
    }

    /// Whether it should [start afresh](Self::restart) rather than work out another look. Waiting for that leaves a
    /// crowd alone for as long as nothing changes.
    #[inline(always)]
    pub fn is_restart_due(&self) -> bool {
        self.is_restart_due
    }

    /// Whether it has more than a texture can hold, and starting afresh might help.
    pub fn has_overflowed(&self, assets: &GpuAssets) -> bool {
        self.fresh_size.is_some()
            && self.len() > DataTexture::capacity(&assets.limits).min(Look::MAX_TEXELS)
    }

    pub fn restart(&mut self, assets: &GpuAssets) {
        self.restart_on(self.table.terms(), assets);
    }

    fn restart_on(&mut self, terms: Terms, assets: &GpuAssets) {
        self.table.restart(Terms { is_unshared: self.patience > 0, ..terms }, assets);
        self.stamps.iter_mut().for_each(|stamp| *stamp |= IS_OUTDATED);
        self.sent = 0;
        self.fresh_size = None;
        self.changes = Changes::default();
        self.is_restart_due = false;
    }

    /// Whether what is kept of a character is up to date, after any patch that it takes.
    #[inline(always)]
    pub fn is_kept(&mut self, index: usize, character: &Character) -> bool {
        let stamp = &mut self.stamps[index];
        if *stamp == character.stamp.bits() || !self.table.terms().is_unshared {
            return *stamp == character.stamp.bits();
        }
        let sorts_by_feet = self.table.terms().sorts_by_feet;
        let texels = self.table.art.texels_mut();
        let has_changed = patch::<true>(character, stamp, self.looks[index], texels, sorts_by_feet);
        self.changes.patched += usize::from(has_changed == Some(true));
        has_changed.is_some()
    }

    /// Brings up to date what is kept of a character whose stamp is not the one here.
    #[inline(always)]
    pub fn refresh(
        &mut self,
        index: usize,
        character: &Character,
        assets: &mut GpuAssets,
    ) -> (Look, f64) {
        let old = self.stamps[index];
        let difference = ((old & !MARKS) ^ character.stamp.bits()) & NUMBER;
        let stamp = self.stamper.number(&character.stamp);
        if old == stamp | DROP_IS_OUTDATED {
            return (self.looks[index], character.pose(assets.time).drop_to_feet());
        }
        let WorkedOut { look, drop, lasts } = self.table.work_out(character.details(), assets);
        self.looks[index] = look;
        self.drops[index] = drop;
        self.stamps[index] = match lasts {
            Lasts::Both => stamp,
            Lasts::Look => stamp | DROP_IS_OUTDATED,
            Lasts::Neither => stamp | IS_OUTDATED,
        };
        if old > MARKS && look.has(Look::HAS_RECORD) {
            // A patched character stays marked as restyled, however long ago that was.
            self.changes.restyled +=
                usize::from(difference == IS_RESTYLED && old & IS_PATCHED == 0);
            self.changes.reshaped += usize::from(difference > IS_RESTYLED);
        }
        (look, drop)
    }

    /// Ends a draw. Returns the texture that holds the table, if any sprite `reads` it.
    #[inline]
    pub fn upload(&mut self, reads: bool, upload: &mut Upload<'_>) -> Result<Option<TextureId>> {
        let (len, art_count) = (self.len(), self.table.art_count());
        if len > Look::MAX_TEXELS {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "too many characters in view differ in their looks",
            ));
        }
        // A distance field is large, and no more stale than its art.
        let looks_len = len - self.table.outlines.placed_texels();
        let (fresh_len, fresh_art_count) = *self.fresh_size.get_or_insert((looks_len, art_count));
        // Starting afresh marks every stamp, so it must be rarer in a larger layer.
        let slack = self.stamps.len() / 8;
        let Changes { patched, restyled, reshaped } = std::mem::take(&mut self.changes);
        let added = (len - self.sent).min(Look::RECORD_TEXELS * (restyled + reshaped));
        let changed = added + Look::RECORD_TEXELS * patched;
        let is_mostly_changed = 4 * changed > fresh_len.max(FEW_TEXELS + slack);
        if is_mostly_changed {
            self.patience = PATIENCE;
        } else if changed > 0 {
            self.patience = self.patience.saturating_sub(1);
        }
        self.is_restart_due |= looks_len > 2 * fresh_len + FEW_TEXELS + slack
            || art_count > 2 * fresh_art_count + FEW_ARTS + slack
            || (is_mostly_changed
                && (reshaped > patched + restyled || !self.table.terms().is_unshared));
        if patched > 0 {
            self.sent = 0;
        }
        let unsent = std::mem::replace(&mut self.sent, len)..len;
        self.table.outlines.for_each_unsent(unsent, |addresses| self.texture.outdate(addresses));
        reads.then(|| self.texture.update(&[Band::of(self.table.art.texels())], upload)).transpose()
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.table.art.texels().len()
    }
}
