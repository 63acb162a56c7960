/// A stable sort by integer keys that allocates nothing once it has seen its largest input.
///
/// The characters in one view have keys close together, so a radix sort needs only two passes.
#[derive(Default)]
pub(crate) struct Sorter {
    /// Each is a key, less the least key, above an index.
    pairs: Vec<u64>,
    spare: Vec<u64>,
}

const DIGIT_BITS: u32 = 11;
/// Under this many, clearing the counts costs more than comparing.
const FEW: usize = 200;

impl Sorter {
    /// Appends `items` to `out` in the order of their `keys`.
    pub fn sort_into<T: Copy>(&mut self, items: &[T], keys: &[i64], out: &mut Vec<T>) {
        let (least, greatest) = keys
            .iter()
            .fold((i64::MAX, i64::MIN), |(least, greatest), &key| (least.min(key), greatest.max(key)));
        let bits = u64::BITS - greatest.abs_diff(least).leading_zeros();
        self.pairs.clear();
        if bits > 32 {
            self.pairs.extend(0..keys.len() as u64);
            self.pairs.sort_unstable_by_key(|&index| (keys[index as usize], index));
        } else {
            self.pairs
                .extend(keys.iter().enumerate().map(|(index, key)| key.abs_diff(least) << 32 | index as u64));
            if keys.len() < FEW { self.pairs.sort_unstable() } else { self.radix_sort(bits) }
        }
        out.extend(self.pairs.iter().map(|&pair| items[pair as u32 as usize]));
    }

    fn radix_sort(&mut self, bits: u32) {
        let passes = bits.div_ceil(DIGIT_BITS);
        self.spare.resize(self.pairs.len(), 0);
        for pass in 0..passes {
            let width = bits.div_ceil(passes);
            let digit = |pair: u64| {
                (pair >> (32 + pass * width)) as usize & ((1 << width) - 1) & ((1 << DIGIT_BITS) - 1)
            };
            let mut places = [0u32; 1 << DIGIT_BITS];
            self.pairs.iter().for_each(|&pair| places[digit(pair)] += 1);
            let mut total = 0;
            for place in &mut places[..1 << width] {
                (*place, total) = (total, total + *place);
            }
            for &pair in &self.pairs {
                let place = &mut places[digit(pair)];
                self.spare[*place as usize] = pair;
                *place += 1;
            }
            std::mem::swap(&mut self.pairs, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut sorter = Sorter::default();
        for count in [0, 1, FEW - 1, FEW, 5000] {
            for spread in [0, 3, 1 << 10, 1 << 20, (1 << 31) - 1, 1 << 40, i64::MAX] {
                let keys: Vec<i64> = (0..count).map(|_| random.i64(-spread..=spread)).collect();
                let mut expected: Vec<usize> = (0..count).collect();
                let mut sorted = Vec::new();
                sorter.sort_into(&expected, &keys, &mut sorted);
                expected.sort_by_key(|&index| keys[index]);
                assert_eq!(sorted, expected, "{count} keys within {spread}");
            }
        }
    }
}
