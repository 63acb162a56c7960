//! Writes small TrueType fonts, in which every letter is the same polygon.

use multiplane::text::Font;

pub struct TrueType {
    pub units_per_em: i16,
    /// In order. The font also has a space.
    pub letters: &'static str,
    /// With y up.
    pub corners: Vec<[i16; 2]>,
    pub advance: i16,
    /// In order: two letters, and what is added between them.
    pub kerning: Vec<(char, char, i16)>,
    /// With this the font is variable. At a weight of 900, the second half of the corners lie so much further right
    /// than at 400, and the advance is so much longer.
    pub boldening: Option<i16>,
}

fn words(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

impl TrueType {
    /// Each letter is a stem with a slanted top, and is one em wide.
    pub fn wedges(letters: &'static str) -> Self {
        Self {
            units_per_em: 1000,
            letters,
            corners: vec![[100, 0], [100, 600], [200, 700], [200, 0]],
            advance: 1000,
            kerning: Vec::new(),
            boldening: None,
        }
    }

    pub fn font(&self) -> Font {
        let em = self.units_per_em;
        let count = self.letters.chars().count() as i16;
        let left = self.corners.iter().map(|[x, _]| *x).min().unwrap();
        let glyph = self.glyph(left);
        let mut head = vec![1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, em];
        head.resize(27, 0);
        let mut line = vec![1, 0, em / 5 * 4, -em / 5];
        line.resize(17, 0);
        line.push(1);
        let mut limits = vec![1, 0, count + 2, self.corners.len() as i16, 1];
        limits.resize(16, 0);
        // The first two glyphs, for a missing letter and the space, are empty.
        let starts = |length: usize| {
            let starts = (0..=count).map(|at| at * length as i16 / 2);
            words(&[0, 0].into_iter().chain(starts).collect::<Vec<_>>())
        };
        let mut tables = vec![
            (b"cmap", self.character_map()),
            (b"glyf", glyph.repeat(count as usize)),
            (b"head", words(&head)),
            (b"hhea", words(&line)),
            (b"hmtx", [words(&[self.advance]), words(&[left]).repeat(count as usize + 2)].concat()),
            (b"kern", self.kerning_table()),
            (b"loca", starts(glyph.len())),
            (b"maxp", words(&limits)),
        ];
        if let Some(boldening) = self.boldening {
            let axis = [words(&[1, 0, 16, 2, 1, 20, 0, 8]), b"wght".into()];
            tables.push((
                b"fvar",
                [axis.concat(), words(&[400, 0, 400, 0, 900, 0, 0, 256])].concat(),
            ));
            let deltas = self.deltas(boldening);
            let data_at = 20 + 2 * (count + 3);
            let header = words(&[1, 0, 1, 0, 0, data_at, count + 2, 0, 0, data_at]);
            let table = [header, starts(deltas.len()), deltas.repeat(count as usize)];
            tables.push((b"gvar", table.concat()));
        }
        tables.sort();
        let mut file = words(&[1, 0, tables.len() as i16, 0, 0, 0]);
        let mut body = Vec::new();
        for (tag, table) in &tables {
            let start = 12 + 16 * tables.len() + body.len();
            file.extend(*tag);
            file.extend([0, start as u32, table.len() as u32].map(u32::to_be_bytes).concat());
            body.extend(table);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        Font::decode([file, body].concat()).unwrap()
    }

    fn glyph_of(&self, letter: char) -> i16 {
        self.letters.chars().position(|own| own == letter).map_or(1, |at| at as i16 + 2)
    }

    fn glyph(&self, left: i16) -> Vec<u8> {
        let count = self.corners.len();
        let mut glyph = words(&[1, left, 0, 0, 0, count as i16 - 1, 0]);
        glyph.extend([1].repeat(count));
        for axis in 0..2 {
            let mut last = 0;
            for corner in &self.corners {
                glyph.extend((corner[axis] - last).to_be_bytes());
                last = corner[axis];
            }
        }
        glyph.resize(glyph.len().next_multiple_of(2), 0);
        glyph
    }

    /// In format 12, with a group for each letter.
    fn character_map(&self) -> Vec<u8> {
        let count = self.letters.chars().count() as i16 + 1;
        let mut table = words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * count, 0, 0, 0, count]);
        for letter in [' '].into_iter().chain(self.letters.chars()) {
            table.extend(words(&[0, letter as i16, 0, letter as i16, 0, self.glyph_of(letter)]));
        }
        table
    }

    fn kerning_table(&self) -> Vec<u8> {
        let count = self.kerning.len() as i16;
        let mut table = words(&[0, 1, 0, 14 + 6 * count, 1, count, 0, 0, 0]);
        for &(first, second, amount) in &self.kerning {
            table.extend(words(&[self.glyph_of(first), self.glyph_of(second), amount]));
        }
        table
    }

    /// One glyph's variation, over all of its corners and the four points that stand for its metrics.
    fn deltas(&self, boldening: i16) -> Vec<u8> {
        let count = self.corners.len();
        let moves = |at: usize| (count / 2..count).contains(&at) || at == count + 1;
        let across: Vec<_> = (0..count + 4).map(|at| boldening * i16::from(moves(at))).collect();
        let run = count as u8 + 3;
        let mut data = [vec![0, 0x40 | run], words(&across), vec![0x80 | run]].concat();
        let header = words(&[1, 10, data.len() as i16, 0xA000u16 as i16, 0x4000]);
        data.push(0);
        [header, data].concat()
    }
}
