//! The order in which Aseprite plays the frames of a tag.

use crate::art::markers::Tag;

/// The limit on the frames of one tag, once its repeats and inner tags are written out.
pub(super) const LONGEST_REPEAT: usize = 1 << 14;
/// The limit on the inner tags of one tag, counting only those that do more than play forwards
/// once.
pub(super) const MAX_INNER_TAGS: usize = 256;

/// The tags that change how an enclosing tag plays, sorted by first frame and then longest first.
pub(super) struct InnerTags<'a>(Vec<&'a Tag>);

/// The frame numbers of all of a tag's passes. If `passes` is 0 the tag loops, and this is one
/// round. `last` is the number of the sheet's last frame.
pub(super) fn play_order(
    tag: &Tag,
    passes: usize,
    last: usize,
) -> impl ExactSizeIterator<Item = usize> {
    let from = tag.from.min(tag.to).min(last);
    let to = tag.from.max(tag.to).min(last);
    let span = to - from;
    let turns = tag.is_ping_pong && to > from;
    let count = match (turns, passes) {
        (true, 0) => 2 * span,
        (true, passes) => passes.saturating_mul(span).saturating_add(1),
        (false, passes) => passes.max(1).saturating_mul(span + 1),
    };
    (0..count).map(move |step| {
        let along =
            if turns { span - (step % (2 * span)).abs_diff(span) } else { step % (span + 1) };
        if tag.is_reversed { to - along } else { from + along }
    })
}

impl<'a> InnerTags<'a> {
    pub fn among(tags: &'a [Tag], last: usize) -> Self {
        let is_notable = |tag: &&Tag| tag.passes > 1 || tag.is_reversed || tag.is_ping_pong;
        let is_whole = |tag: &&Tag| tag.from <= tag.to && tag.to <= last;
        let mut inner: Vec<_> = tags.iter().filter(is_notable).filter(is_whole).collect();
        inner.sort_by_key(|tag| (tag.from, std::cmp::Reverse(tag.to)));
        Self(inner)
    }

    /// The outermost tags that lie within `outer` and are shorter than it. None of them overlap.
    pub fn inside(&self, outer: &Tag) -> Vec<&'a Tag> {
        let first = self.0.partition_point(|tag| tag.from < outer.from);
        let near = self.0[first..].iter().take_while(|tag| tag.from <= outer.to);
        let mut free_from = outer.from;
        let is_next = |tag: &&Tag| {
            let is_shorter = (tag.from, tag.to) != (outer.from, outer.to);
            let is_next = is_shorter && tag.from >= free_from && tag.to <= outer.to;
            free_from = if is_next { tag.to + 1 } else { free_from };
            is_next
        };
        near.take(MAX_INNER_TAGS).copied().filter(is_next).collect()
    }

    /// Like [`play_order`], but plays each inner tag with its own direction and repeats. Returns
    /// `None` if the result is too long.
    pub fn play(&self, tag: &Tag, passes: usize) -> Option<Vec<usize>> {
        let mut frames = Vec::new();
        self.write_out(tag, passes, false, MAX_INNER_TAGS, &mut frames)?;
        // A looping ping-pong shows its first frame once in each round.
        if passes == 0 && tag.is_ping_pong && frames.len() > 1 && frames.first() == frames.last() {
            frames.pop();
        }
        Some(frames)
    }

    /// Appends a tag's frames. An inner tag that repeats for ever plays one round. `is_mirrored`
    /// means that the enclosing tag is playing backwards, and `depth` is how many more tags may
    /// nest.
    fn write_out(
        &self,
        tag: &Tag,
        passes: usize,
        is_mirrored: bool,
        depth: usize,
        frames: &mut Vec<usize>,
    ) -> Option<()> {
        let inner = self.inside(tag);
        let turns = tag.is_ping_pong && tag.to > tag.from;
        let passes = if passes == 0 { 1 + usize::from(turns) } else { passes };
        for pass in 0..passes {
            let is_backwards = is_mirrored ^ tag.is_reversed ^ (turns && pass % 2 == 1);
            let start = frames.len();
            let mut done = 0;
            while done <= tag.to - tag.from {
                let frame = if is_backwards { tag.to - done } else { tag.from + done };
                let at = inner.partition_point(|nested| nested.to < frame);
                if let Some(nested) = inner.get(at).filter(|nested| nested.from <= frame) {
                    self.write_out(
                        nested,
                        nested.passes,
                        is_backwards,
                        depth.checked_sub(1)?,
                        frames,
                    )?;
                    done += nested.to - nested.from;
                } else {
                    frames.push(frame);
                }
                done += 1;
                if frames.len() > LONGEST_REPEAT {
                    return None;
                }
            }
            if turns && pass > 0 && frames[start] == frames[start - 1] {
                frames.remove(start);
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tag(from: usize, to: usize, passes: usize, is_reversed: bool, is_ping_pong: bool) -> Tag {
        Tag { name: String::new(), from, to, is_reversed, is_ping_pong, passes }
    }

    #[test]
    fn with_nothing_inside_both_orders_agree() {
        for case in 0..64 {
            let tag = tag(2, 2 + case % 4, case / 4 % 4, case & 16 != 0, case & 32 != 0);
            let flat: Vec<_> = play_order(&tag, tag.passes, 9).collect();
            assert_eq!(InnerTags(Vec::new()).play(&tag, tag.passes), Some(flat), "{case}");
        }
    }

    #[test]
    fn an_inner_tag_repeats_and_turns_within_the_direction_of_the_outer() {
        let play = |tags: &[Tag]| InnerTags::among(tags, 9).play(&tags[0], 0);
        let twice = || tag(1, 2, 2, false, false);
        assert_eq!(play(&[tag(0, 3, 0, false, false), twice()]).unwrap(), [0, 1, 2, 1, 2, 3]);
        assert_eq!(play(&[tag(0, 3, 0, true, false), twice()]).unwrap(), [3, 2, 1, 2, 1, 0]);
        let deep = [tag(0, 3, 0, false, false), tag(1, 3, 0, true, false), twice()];
        assert_eq!(play(&deep).unwrap(), [0, 3, 2, 1, 2, 1]);
        assert_eq!(play(&[tag(0, 3, 0, false, false), tag(1, 2, usize::MAX, false, true)]), None);
    }
}
