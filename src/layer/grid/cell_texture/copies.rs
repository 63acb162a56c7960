//! The copies of one cell texture, which take turns.
//!
//! Writing to a texture that the GPU is still reading makes a driver wait, or copy the texture. So
//! a change goes to the copy that was read longest ago, along with the changes that this copy has
//! missed. If even that copy was read too recently, one more is made. A texture that never changes
//! has a single copy.
//!
//! Take fog that changes on every frame, in the areas a, b, c and d:
//!
//! | Frame | Reads | Which is first given |
//! |---|---|---|
//! | 1 | Copy 1 | All cells in view |
//! | 2 | Copy 2 | All of copy 1 by the GPU, then a |
//! | 3 | Copy 3 | All of copy 2 by the GPU, then b |
//! | 4 | Copy 1 | a, b and c, as one box if they lie together |
//! | 5 | Copy 2 | b, c and d |

use crate::base::{Area, DrawClock, Result};
use crate::gpu::{OwnedTextures, TextureId, TextureSpec, Upload, Uploader};

/// A texture with more texels than this, which is 1 MiB, counts as large.
const LARGE: u64 = 1 << 18;
/// The most copies of a large texture. This is enough for two views that each change it on every
/// frame.
const MAX_LARGE_COPIES: usize = 5;
/// A large texture that has not changed in this many frames goes back to one copy.
pub(super) const STILL_FRAMES: u64 = 300;
/// Uploading a missed area of up to this many texels costs less than binding a framebuffer to copy
/// it.
const SMALL_AREA: u64 = 1 << 14;

#[derive(Default)]
pub(super) struct Copies {
    /// The copies, in the order in which they were last read. The current copy is the last.
    turns: Vec<Turn>,
    /// The areas of cells that the first copy has missed, oldest first.
    missed: Vec<Area>,
    is_large: bool,
    /// The draw of the last change.
    last_written: u64,
}

struct Turn {
    texture: TextureId,
    /// How many areas this copy has missed. They are at the end of [`Copies::missed`].
    lacking: usize,
    /// The first draw in which the GPU can be assumed to have finished reading this copy.
    idle_from: u64,
}

/// The areas of cells that bring a copy up to date, in the order in which they must reach it.
#[derive(Default)]
pub(super) struct Transfers {
    /// Areas that the GPU copies from the previous copy, and that uploads then partly overwrite.
    pub copied_first: Vec<Area>,
    pub uploaded: Vec<Area>,
    /// Areas that the GPU copies after the uploads, since an upload may wait for any queued copy
    /// into its texture.
    pub copied_last: Vec<Area>,
}

impl Copies {
    /// Replaces all copies with one texture that holds nothing yet.
    pub fn restart(&mut self, spec: TextureSpec, upload: &mut Upload<'_>) -> Result<()> {
        self.keep_newest(0, upload.owner, upload.gpu);
        self.is_large = u64::from(spec.size[0]) * u64::from(spec.size[1]) > LARGE;
        self.turns.push(Turn::new(spec, upload)?);
        Ok(())
    }

    /// The copy that is up to date.
    pub fn current(&self) -> TextureId {
        self.turns.last().expect("it has been started").texture
    }

    /// Returns the current copy, for this draw to read.
    #[inline]
    pub fn read(&mut self, clock: DrawClock) -> TextureId {
        let turn = self.turns.last_mut().expect("it has been started");
        turn.idle_from = clock.now + clock.textures_in_turn() as u64;
        turn.texture
    }

    /// Switches to a copy that can be written, and fills `transfers` with what that copy needs.
    /// `held` is the area that the previous copy holds, and `stale` lists the areas that this draw
    /// changes or adds.
    pub fn take_turn(
        &mut self,
        spec: TextureSpec,
        held: &Area,
        stale: &[Area],
        transfers: &mut Transfers,
        upload: &mut Upload<'_>,
    ) -> Result<()> {
        let most = self.most_copies(upload);
        self.keep_newest(most, upload.owner, upload.gpu);
        self.last_written = upload.clock.now;
        transfers.clear();
        if self.turns[0].idle_from > upload.clock.now && self.turns.len() < most {
            self.turns.push(Turn::new(spec, upload)?);
            transfers.copy(held, stale);
        } else {
            transfers.catch_up(&self.missed, stale);
            self.turns.rotate_left(1);
        }
        stale.iter().for_each(|area| area.join_or_push(&mut transfers.uploaded));

        let (current, spares) = self.turns.split_last_mut().expect("it has been started");
        current.lacking = 0;
        spares.iter_mut().for_each(|spare| spare.lacking += stale.len());
        self.missed.extend_from_slice(stale);
        self.trim_missed();
        Ok(())
    }

    /// Forgets what the spare copies have missed, for when the whole texture is to be refilled.
    pub fn forget(&mut self) {
        self.turns.iter_mut().for_each(|turn| turn.lacking = 0);
        self.missed.clear();
    }

    /// Deletes the spare copies of a large texture that has not changed for a while.
    #[inline]
    pub fn free_spares(
        &mut self,
        clock: DrawClock,
        owner: &mut OwnedTextures,
        gpu: &mut dyn Uploader,
    ) {
        let is_still = self.last_written + STILL_FRAMES * clock.views < clock.now;
        if self.is_large && self.turns.len() > 1 && is_still {
            self.keep_newest(1, owner, gpu);
        }
    }

    /// Deletes all but the newest `count` copies.
    pub fn keep_newest(&mut self, count: usize, owner: &mut OwnedTextures, gpu: &mut dyn Uploader) {
        let surplus = self.turns.len().saturating_sub(count);
        if surplus > 0 {
            self.turns.drain(..surplus).for_each(|turn| owner.delete(turn.texture, gpu));
            self.trim_missed();
        }
    }

    fn most_copies(&self, upload: &Upload<'_>) -> usize {
        match upload.clock.textures_in_turn() {
            _ if upload.limits.is_memory_short => 1,
            count if self.is_large => count.min(MAX_LARGE_COPIES),
            count => count,
        }
    }

    /// Drops the areas that every copy has been given.
    fn trim_missed(&mut self) {
        let lacking = self.turns.first().map_or(0, |turn| turn.lacking);
        self.missed.drain(..self.missed.len() - lacking);
    }
}

impl Turn {
    fn new(spec: TextureSpec, upload: &mut Upload<'_>) -> Result<Self> {
        Ok(Self { texture: upload.owner.create(spec, upload.gpu)?, lacking: 0, idle_from: 0 })
    }
}

impl Transfers {
    fn clear(&mut self) {
        self.copied_first.clear();
        self.uploaded.clear();
        self.copied_last.clear();
    }

    /// Adds the areas that a copy has missed.
    fn catch_up(&mut self, missed: &[Area], stale: &[Area]) {
        let stale_texels: u64 = stale.iter().map(Area::count).sum();
        for area in missed {
            // A large area that is rewritten on every frame is uploaded, or each upload would queue
            // behind a copy.
            let is_rewritten = || area.count() <= 4 * stale_texels && overlaps_any(area, stale);
            if area.count() <= SMALL_AREA || is_rewritten() {
                area.join_or_push(&mut self.uploaded);
            } else {
                self.copy(area, stale);
            }
        }
    }

    /// Adds an area that the previous copy holds, though with old texels wherever it is `stale`.
    fn copy(&mut self, area: &Area, stale: &[Area]) {
        if overlaps_any(area, stale) {
            self.copied_first.push(*area);
        } else if !area.is_empty() {
            self.copied_last.push(*area);
        }
    }
}

fn overlaps_any(area: &Area, others: &[Area]) -> bool {
    others.iter().any(|other| other.overlaps(area))
}
