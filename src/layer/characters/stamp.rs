//! Stamps, by which a draw tells that a character's look is unchanged without reading its fields.
//!
//! A setter that changes how a character looks wipes the character's stamp, and the first draw to
//! come near the character gives it a new one. A clone keeps the stamp. So two characters with the
//! same stamp, if it is neither wiped nor marked, have the same look, wherever a game has moved
//! them. Any number of renderers can each cache their own looks by the stamp.
//!
//! A change of scale, rotation, colour, lift or shader value only marks the stamp as
//! [`IS_RESTYLED`]. Everything else about the character is still as it was under that stamp.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A character's stamp and its reach, in one word. Culling needs only this and the position.
///
/// From the lowest bit, the word has three bits for a renderer's marks, [`IS_RESTYLED`], a 44-bit
/// number that is 0 while the stamp is wiped, and the top 16 bits of the reach as an `f32`.
pub(super) struct Stamp(AtomicU64);

/// Gives out stamp numbers, which are unique across all stampers.
#[derive(Default)]
pub(super) struct Stamper {
    next: u64,
}

pub(super) const IS_RESTYLED: u64 = 8;
const STEP: u64 = 16;
const REACH_AT: u32 = 48;
/// A mask of all the bits but the reach.
pub(super) const NUMBER: u64 = (1 << REACH_AT) - 1;
/// The reach is infinite until it has been measured, so that no view culls the character.
const UNMEASURED: u64 = (f32::INFINITY.to_bits() as u64) << 32;
/// A stamper reserves a block of numbers at a time, which saves an atomic addition for each stamp.
const BLOCK: u64 = STEP << 12;

static NEXT_BLOCK: AtomicU64 = AtomicU64::new(0);

impl Stamp {
    #[inline(always)]
    pub fn wiped() -> Self {
        Self(AtomicU64::new(UNMEASURED))
    }

    #[inline(always)]
    pub fn mark_restyled(&mut self) {
        *self.0.get_mut() |= IS_RESTYLED;
    }

    /// As [`mark_restyled`](Self::mark_restyled), and also has the reach measured again.
    #[inline(always)]
    pub fn mark_resized(&mut self) {
        let bits = self.0.get_mut();
        *bits = *bits & NUMBER | UNMEASURED | IS_RESTYLED;
    }

    #[inline(always)]
    pub fn bits(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// As [`reach`](Self::reach), but infinite if it has not been measured.
    #[inline(always)]
    pub fn known_reach(&self) -> f32 {
        f32::from_bits(((self.bits() >> REACH_AT) as u32) << 16)
    }

    /// The character's reach, rounded up. `measure` is called if the reach is not cached. It must
    /// not return a negative number, and returns NaN for a character that is never drawn.
    #[inline(always)]
    pub fn reach(&self, measure: impl FnOnce() -> f32) -> f32 {
        let bits = self.bits();
        if bits & !NUMBER == UNMEASURED {
            let rounded_up = (u64::from(measure().to_bits()) + 0xFFFF).min(0x7FFF_FFFF) >> 16;
            self.0.store(rounded_up << REACH_AT | bits & NUMBER, Relaxed);
        }
        self.known_reach()
    }
}

impl Clone for Stamp {
    #[inline]
    fn clone(&self) -> Self {
        Self(AtomicU64::new(self.bits()))
    }
}

impl Stamper {
    /// Gives a stamp a new number if it is wiped or restyled, and returns its bits. If two threads
    /// do so at once, either number will do.
    #[inline(always)]
    pub fn number(&mut self, stamp: &Stamp) -> u64 {
        let mut bits = stamp.bits();
        if bits & NUMBER == 0 || bits & IS_RESTYLED != 0 {
            if self.next.is_multiple_of(BLOCK) {
                self.next = (NEXT_BLOCK.fetch_add(BLOCK, Relaxed) & NUMBER) + STEP;
            }
            bits = bits & !NUMBER | self.next;
            self.next += STEP;
            stamp.0.store(bits, Relaxed);
        }
        bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_numbers_are_alike_whoever_gives_them() {
        let mut stampers = [Stamper::default(), Stamper::default()];
        let mut all =
            Vec::from_iter((0..50_000).map(|at| stampers[at % 3 % 2].number(&Stamp::wiped())));
        all.sort_unstable();
        all.dedup();
        assert_eq!(all.len(), 50_000);
    }

    #[test]
    fn a_reach_is_rounded_up_by_less_than_a_hundredth() {
        for reach in [0.0, 1e-20, 16.0, 22.64, 1e30, f32::INFINITY] {
            assert!((reach..=reach * 1.01).contains(&Stamp::wiped().reach(|| reach)));
        }
        assert!([f32::NAN, -f32::NAN].iter().all(|&reach| Stamp::wiped().reach(|| reach).is_nan()));
    }
}
