//! A renderer's cache of the looks of one layer's characters, which all cameras share.
//!
//! Each look is stored with the stamp that it was worked out for. When a character is next near a
//! view with a different stamp, its look is worked out again. The new record goes at the end of the
//! table, so only that record is uploaded. Once most of the table is stale, the table restarts.
//!
//! For example, one of 10,000 characters with different tints flashes. That draw adds two texels to
//! the 20,000 in the table.
//!
//! If all the characters spin, appending records would be twice as slow as having no cache. So
//! after a draw in which most looks change, the table restarts *unshared*, with a record for each
//! character. From then on a restyled character is *patched*: its record is overwritten, and the
//! whole table is uploaded. That mode ends after several draws in which only a few looks change.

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

/// Marks on a cached stamp. Any of them makes the stamp differ from its character's.
const IS_OUTDATED: u64 = 1;
const DROP_IS_OUTDATED: u64 = 2;
const IS_PATCHED: u64 = 4;
const MARKS: u64 = IS_OUTDATED | DROP_IS_OUTDATED | IS_PATCHED;
/// A restart is not worth it for fewer stale texels than this, or fewer tiles and clips than
/// `FEW_ARTS`.
const FEW_TEXELS: usize = 1024;
const FEW_ARTS: usize = 32;
/// How many draws with few changes an unshared table waits for, before it goes back to sharing.
const PATIENCE: u32 = 8;

#[derive(Default)]
pub(super) struct KeptLooks {
    /// The stamp of each cached look, or 0 for a character that has no look yet. This, `looks` and
    /// `drops` are indexed as the store is.
    pub stamps: Vec<u64>,
    pub looks: Vec<Look>,
    pub drops: Vec<f64>,
    pub table: LookTable,
    stamper: Stamper,
    seen_closings: u64,
    texture: DataTexture,
    /// How many of the table's texels have been passed to the texture.
    sent: usize,
    /// The table's texel count and art count after the draw in which it last restarted. `None`
    /// during that draw.
    fresh_size: Option<(usize, usize)>,
    pub changes: Changes,
    /// The draws that are left of [`PATIENCE`]. The table should be unshared while this is over 0.
    patience: u32,
    is_restart_due: bool,
}

/// How many looks with records have changed in this draw.
#[derive(Default)]
pub(super) struct Changes {
    pub patched: usize,
    /// The looks that could have been patched, but were worked out again.
    restyled: usize,
    reshaped: usize,
}

/// Patches the look of a character whose stamp differs from the `kept` one. The table must be
/// unshared. Returns whether a texel has changed, or `None` if the character has changed in a way
/// that cannot be patched.
///
/// Working out a warp takes function calls. A loop that must make none sets `WARPS` to false, and
/// gets `None` for warped looks.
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
    /// Prepares for a draw: follows the store's changes, and restarts the table if it is out of
    /// date.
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
        // Keep the most snapping that any camera has asked for. Otherwise two cameras, of which one
        // snaps, would invalidate each other's looks.
        terms.snapping = terms.snapping.max(self.table.terms().snapping);
        terms.is_unshared = self.table.terms().is_unshared && self.patience > 0;
        if self.table.outlines.drop_outdated() || !self.table.is_current(terms, assets) {
            self.restart_on(terms, assets);
        }
        self.table.art.animate(assets);
    }

    /// Whether the table should [restart](Self::restart) before another look is worked out. Putting
    /// the restart off until then spares a crowd in which nothing changes.
    #[inline(always)]
    pub fn is_restart_due(&self) -> bool {
        self.is_restart_due
    }

    /// Whether the table is too large for a texture, and a restart might shrink it.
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

    /// Patches a character's cached look if that is possible, and returns whether the look is then
    /// current.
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

    /// Updates the cache for a character whose stamp differs from the cached one. Returns the
    /// character's look and the drop to its feet.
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

    /// Ends a draw. If any sprite `reads` the table, this uploads the table and returns its
    /// texture.
    #[inline]
    pub fn upload(&mut self, reads: bool, upload: &mut Upload<'_>) -> Result<Option<TextureId>> {
        let len = self.len();
        let art_count = self.table.art_count();
        if len > Look::MAX_TEXELS {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "too many characters in view differ in their looks",
            ));
        }
        // Distance fields do not count towards a restart: they are large, and go stale only with
        // their art.
        let looks_len = len - self.table.outlines.placed_texels();
        let (fresh_len, fresh_art_count) = *self.fresh_size.get_or_insert((looks_len, art_count));
        // A restart marks every stamp, so it must be rarer in a larger layer.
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
