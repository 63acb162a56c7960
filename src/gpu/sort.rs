/// A stable sort by integer keys that allocates nothing once it has seen its largest input.
///
/// The characters in one view have keys close together, so a radix sort needs only two or three
/// passes. Items travel with their keys: fetching them in order afterwards would miss the cache for
/// each. The loops are plain, since they are also much of a frame in an unoptimised build.
#[derive(Default)]
pub(crate) struct Sorter<T> {
    /// The bits that tell the keys apart.
    short_keys: Vec<u32>,
    /// For each pass and digit, the index at which the next item goes.
    places: Vec<[u32; MAX_DIGITS]>,
    /// The items and their short keys between passes.
    stages: [Vec<(u32, T)>; 2],
}

/// How keys are shortened: a key equals `least + (short_key << shift)`, and a short key has `bits`
/// bits.
#[derive(Clone, Copy)]
struct ShortKeys {
    bits: u32,
    least: u64,
    shift: u32,
}

const WIDEST_DIGIT: u32 = 11;
const MAX_DIGITS: usize = 1 << WIDEST_DIGIT;
/// With fewer items than this, a comparison sort is quicker than a radix sort.
const FEW: usize = 64;

impl<T: Copy + Default> Sorter<T> {
    /// Puts `items` in the order of their `keys`, which must be under 2⁶³.
    pub fn sort(&mut self, items: &mut [T], keys: &[u64]) {
        match self.shorten(keys) {
            Some(ShortKeys { bits: 0, .. }) => {}
            Some(ShortKeys { bits, .. }) => self.by_counting(bits, items, |_, _| {}),
            None => self.by_comparing(items, keys),
        }
    }

    /// Like [`sort`](Self::sort), but sorts the keys too.
    pub fn sort_both(&mut self, items: &mut [T], keys: &mut [u64]) {
        match self.shorten(keys) {
            Some(ShortKeys { bits: 0, .. }) => {}
            Some(ShortKeys { bits, least, shift }) => {
                self.by_counting(bits, items, |place, key| {
                    keys[place] = least.wrapping_add(u64::from(key) << shift);
                })
            }
            None => {
                self.by_comparing(items, keys);
                keys.sort_unstable();
            }
        }
    }

    /// Fills `short_keys`, unless the keys are too few or too far apart for a radix sort.
    fn shorten(&mut self, keys: &[u64]) -> Option<ShortKeys> {
        // Find the range of bits that matter in the keys' differences. The lowest and highest bits
        // that differ from the bit below them enclose everything but trailing zeros and sign
        // extension. Any CPU can vectorise this search, unlike a search for the least key.
        let first = keys.first().copied().unwrap_or(0);
        let differences = keys.iter().map(|key| key.wrapping_sub(first));
        let edges = differences.fold(0, |edges, difference| edges | (difference ^ difference << 1));
        if edges == 0 {
            return Some(ShortKeys { bits: 0, least: first, shift: 0 });
        }
        let shift = edges.trailing_zeros();
        let sign = edges.ilog2();
        let short =
            ShortKeys { bits: sign + 1 - shift, least: first.wrapping_sub(1 << sign), shift };
        if keys.len() < FEW || short.bits > u32::BITS {
            return None;
        }
        self.short_keys.clear();
        self.short_keys
            .extend(keys.iter().map(|key| (key.wrapping_sub(short.least) >> shift) as u32));
        Some(short)
    }

    /// A radix sort of `items` by their short keys. `note` gets each final index and the short key
    /// there.
    fn by_counting(&mut self, bits: u32, items: &mut [T], note: impl FnMut(usize, u32)) {
        // A digit with more values than there are items would cost more in counters than it saved.
        if bits <= 2 * items.len().ilog2().min(WIDEST_DIGIT) {
            self.by_digits::<2>(bits.div_ceil(2), items, note);
        } else {
            self.by_digits::<3>(bits.div_ceil(3), items, note);
        }
    }

    fn by_comparing(&mut self, items: &mut [T], keys: &[u64]) {
        let stage = &mut self.stages[0];
        stage.clear();
        stage.extend((0..).zip(items.iter().copied()));
        stage.sort_unstable_by_key(|&(index, _)| (keys[index as usize], index));
        for (item, staged) in items.iter_mut().zip(stage) {
            *item = staged.1;
        }
    }

    fn by_digits<const PASSES: usize>(
        &mut self,
        width: u32,
        items: &mut [T],
        mut note: impl FnMut(usize, u32),
    ) {
        let mask = (1 << width) - 1;
        self.places.resize(3, [0; MAX_DIGITS]);
        let [low, middle, high] = &mut self.places[..] else { unreachable!() };
        for counts in [&mut *low, &mut *middle, &mut *high] {
            counts[..=mask].fill(0);
        }
        // Each digit is below `MAX_DIGITS` already, but saying so spares a check of its index.
        let (keys, mask) = (&self.short_keys[..items.len()], mask % MAX_DIGITS);
        let high_shift = (PASSES as u32 - 1) * width;
        for &key in keys {
            low[key as usize & mask] += 1;
            if PASSES == 3 {
                middle[(key >> width) as usize & mask] += 1;
            }
            high[(key >> high_shift) as usize & mask] += 1;
        }
        for counts in
            [&mut *low, &mut *high].into_iter().chain((PASSES == 3).then_some(&mut *middle))
        {
            let mut before = 0;
            for count in &mut counts[..=mask] {
                before += std::mem::replace(count, before);
            }
        }

        let [stage, spare] = &mut self.stages;
        let mut stage = blank(stage, items.len());
        let mut at = 0;
        while at < keys.len() {
            stage[take_next(&mut low[keys[at] as usize & mask])] = (keys[at], items[at]);
            at += 1;
        }
        if PASSES == 3 {
            let spare = blank(spare, items.len());
            for &(key, item) in &*stage {
                spare[take_next(&mut middle[(key >> width) as usize & mask])] = (key, item);
            }
            stage = spare;
        }
        for &(key, item) in &*stage {
            let place = take_next(&mut high[(key >> high_shift) as usize & mask]);
            items[place] = item;
            note(place, key);
        }
    }
}

#[inline(always)]
fn take_next(place: &mut u32) -> usize {
    *place += 1;
    *place as usize - 1
}

/// Resizes and clears a stage. Writing it from end to end brings it into the cache far sooner than
/// scattered writes would.
fn blank<T: Copy + Default>(stage: &mut Vec<T>, len: usize) -> &mut [T] {
    stage.clear();
    stage.resize(len, T::default());
    stage
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut sorter = Sorter::default();
        for count in [0, 1, FEW - 1, FEW, 300, 5000] {
            for spread in [0, 1, 3, 1 << 10, 1 << 20, (1 << 30) - 1, 1 << 31, 1 << 40, u64::MAX] {
                for shared in [0, 10, 32, 63] {
                    let keys: Vec<u64> = (0..count)
                        .map(|_| (random.u64(..=spread) << shared).wrapping_add((1 << 40) - 9) >> 1)
                        .collect();
                    let [mut expected, mut sorted]: [Vec<usize>; 2] =
                        [(); 2].map(|()| (0..count).collect());
                    sorter.sort(&mut sorted, &keys);
                    expected.sort_by_key(|&index| keys[index]);
                    assert_eq!(sorted, expected, "{count} keys within {spread} << {shared}");

                    let (mut sorted, mut sorted_keys) = (Vec::from_iter(0..count), keys.clone());
                    sorter.sort_both(&mut sorted, &mut sorted_keys);
                    assert_eq!(sorted, expected);
                    assert!(sorted_keys.into_iter().eq(expected.iter().map(|&index| keys[index])));
                }
            }
        }
    }
}
