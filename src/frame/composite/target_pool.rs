//! The textures that passes draw into, and read from, on the way to the host's framebuffer.

/// A target that no frame has asked for in so many draws is given up.
const DRAWS_KEPT: u64 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TargetId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TargetFormat {
    /// One channel.
    Mask,
    /// Premultiplied.
    Color,
    /// Sums that may be greater than white.
    Light,
    /// Whatever the host's pixels can be copied to.
    LikeHost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TargetSpec {
    pub format: TargetFormat,
    pub size: [u32; 2],
}

/// Lends targets while a frame is planned. One that is given back serves later passes of the same
/// frame.
#[derive(Default)]
pub(crate) struct TargetPool {
    /// By [`TargetId`].
    entries: Vec<Option<Entry>>,
    draw: u64,
}

struct Entry {
    spec: TargetSpec,
    is_lent: bool,
    last_used: u64,
}

impl TargetPool {
    pub fn begin_frame(&mut self) {
        self.draw += 1;
        for entry in &mut self.entries {
            entry.take_if(|entry| self.draw - entry.last_used > DRAWS_KEPT);
        }
    }

    /// Lends a target of at least this size. What it holds is undefined.
    pub fn acquire(&mut self, wanted: TargetSpec) -> TargetId {
        let is_fit = |entry: &Entry| !entry.is_lent && entry.spec.format == wanted.format;
        let fit = self.entries.iter().position(|entry| entry.as_ref().is_some_and(is_fit));
        let index =
            fit.or_else(|| self.entries.iter().position(Option::is_none)).unwrap_or_else(|| {
                self.entries.push(None);
                self.entries.len() - 1
            });
        // It never shrinks, since views of different shapes may be taking turns.
        let had = self.entries[index].as_ref().map_or([0; 2], |entry| entry.spec.size);
        let size = [0, 1].map(|axis| match (had[axis], wanted.size[axis]) {
            (had, wanted) if wanted <= had => had,
            (0, wanted) => wanted,
            // One that has grown, as in a zoom, is likely to again.
            (_, wanted) => wanted.next_multiple_of(256),
        });
        let spec = TargetSpec { size, ..wanted };
        self.entries[index] = Some(Entry { spec, is_lent: true, last_used: self.draw });
        TargetId(index)
    }

    pub fn release(&mut self, id: TargetId) {
        if let Some(entry) = &mut self.entries[id.0] {
            entry.is_lent = false;
        }
    }

    /// By [`TargetId`]: what each must be, and whether this frame uses it. `None` if it is given
    /// up.
    pub fn specs(&self) -> impl ExactSizeIterator<Item = Option<(TargetSpec, bool)>> {
        self.entries
            .iter()
            .map(|entry| entry.as_ref().map(|entry| (entry.spec, entry.last_used == self.draw)))
    }
}
