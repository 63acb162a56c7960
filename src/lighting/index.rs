//! Finds the lamps that are near a view.

use nalgebra_glm::DVec2;

use super::Lighting;
use crate::base::{BoxIndex, BoxList, Journal, Rect, Usage, found_or_all};

static USED: Usage = Usage::new();

/// A scene's lighting, with a spatial index that lets a draw skip lamps far from the view.
///
/// Lamps and occluders are plain lists, so any mutable borrow counts as a change to all of them.
#[derive(Debug)]
pub(crate) struct IndexedLighting {
    lighting: Lighting,
    journal: Journal<u32>,
    lamps: BoxIndex,
}

impl IndexedLighting {
    pub fn get(&self) -> &Lighting {
        &self.lighting
    }

    #[inline]
    pub fn get_mut(&mut self) -> &mut Lighting {
        USED.note();
        self.journal.record_all();
        &mut self.lighting
    }

    /// Whether there is any light or darkness to draw.
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        USED.is_noted() && self.lighting.is_on()
    }

    /// The sorted indices of the lamps that may reach an area of the world. Lamps with parallax are
    /// always included.
    pub fn lamps_near<'a>(
        &self,
        area: &Rect,
        scratch: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let lamps = &self.lighting.lamps;
        let box_of = |index: usize| {
            let lamp = &lamps[index];
            Some(if lamp.parallax == DVec2::repeat(1.0) { lamp.bounds() } else { Rect::EVERYWHERE })
        };
        let list = BoxList { len: lamps.len(), journal: &self.journal, box_of };
        found_or_all(self.lamps.find(&list, area, scratch), list.len)
    }

    /// A number that changes whenever the lighting may have changed.
    pub fn revision(&self) -> u64 {
        self.journal.revision()
    }
}

impl Default for IndexedLighting {
    fn default() -> Self {
        Self { lighting: Lighting::default(), journal: Journal::new(1), lamps: BoxIndex::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lighting::Lamp;

    #[test]
    fn only_what_is_near_is_looked_at_until_the_lighting_is_borrowed() {
        let mut lighting = IndexedLighting::default();
        let lamps = &mut lighting.get_mut().lamps;
        for x in (0..5000).map(|place| f64::from(place) * 100.0) {
            lamps.push(Lamp::point([x, 0.0], 60.0));
        }
        lamps[4000].parallax.x = 0.5;
        let area = Rect::new([0.0; 2], [150.0; 2]);
        let near = |lighting: &IndexedLighting| {
            Vec::from_iter(lighting.lamps_near(&area, &mut Vec::new()))
        };
        let settled = (0..5).map(|_| near(&lighting)).last().unwrap();
        assert_eq!(settled, [0, 1, 2, 4000]);
        lighting.get_mut();
        assert_eq!(near(&lighting).len(), 5000);
    }
}
