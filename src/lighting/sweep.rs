use crate::base::Rect;

/// The part of the world that light crosses: all that one rectangle passes over as it slides and
/// grows into another.
pub(crate) struct Sweep {
    /// The rectangle that the light comes from.
    pub from: Rect,
    /// The rectangle that the light falls on.
    pub to: Rect,
}

impl Sweep {
    pub fn bounds(&self) -> Rect {
        self.from.union(&self.to)
    }

    pub fn overlaps(&self, area: &Rect) -> bool {
        // Each side of the area gives an interval of the sweep in which the moving rectangle is not
        // wholly outside that side. The two overlap if the four intervals do.
        let mut way = [0.0_f64, 1.0];
        for axis in 0..2 {
            let past_min = [self.from, self.to].map(|end| end.max[axis] - area.min[axis]);
            let before_max = [self.from, self.to].map(|end| area.max[axis] - end.min[axis]);
            for [start, end] in [past_min, before_max] {
                match [start < 0.0, end < 0.0] {
                    [true, true] => return false,
                    [true, false] => way[0] = way[0].max(start / (start - end)),
                    [false, true] => way[1] = way[1].min(start / (start - end)),
                    [false, false] => {}
                }
            }
        }
        way[0] <= way[1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slanted_sweep_misses_the_corners_of_its_bounds() {
        let square = |x: f64, y: f64| Rect::new([x, y], [x + 10.0, y + 10.0]);
        let sweep = Sweep { from: square(0.0, 0.0), to: square(100.0, 100.0) };
        let areas =
            [square(50.0, 69.0), square(50.0, 71.0), square(90.0, 0.0), square(111.0, 100.0)];
        assert_eq!(areas.map(|area| sweep.overlaps(&area)), [true, false, false, false]);
    }
}
