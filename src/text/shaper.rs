//! Turns a word into glyphs, each from the first face that has it.
//!
//! Shaping a word costs many times as much as looking it up, so the glyphs of short words are
//! cached.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::face::{Face, Glyphs};
use super::glyph::{Manner, Shaped};
use super::unicode::{MAX_ACCENTS, clusters, composed, is_invisible, script_of};

const MAX_WORDS: usize = 1 << 14;
/// A word longer than this many bytes is shaped in parts, since some of a font's rules take
/// quadratic time.
const MAX_RUN_BYTES: usize = 512;

/// A cache key: a word's bytes padded with zeros, with its length and [`Manner`] in the last byte.
type Key = [u64; 4];

#[derive(Default)]
pub(super) struct Shaper {
    words: FxHashMap<Key, Range<u32>>,
    /// The glyphs of the cached words, up to `kept`. After those come the glyphs of the last word,
    /// if it was too long to cache.
    glyphs: Vec<Shaped>,
    kept: usize,
    #[cfg(feature = "text")]
    scratch: super::outline::Scratch,
}

impl Shaper {
    /// `language` is a BCP 47 tag, or empty.
    #[cfg_attr(not(feature = "text"), expect(unused_variables))]
    pub fn new(language: &str) -> Self {
        Self {
            #[cfg(feature = "text")]
            scratch: super::outline::Scratch::for_language(language),
            ..Self::default()
        }
    }

    /// Shapes a word, or finds it in the cache. The glyphs are in the order of their letters.
    #[inline]
    pub fn shape(&mut self, faces: &[Arc<Face>], word: &str, manner: Manner) -> &[Shaped] {
        let key = key(word, manner);
        let known = key.and_then(|key| self.words.get(&key)).cloned();
        let glyphs = known.unwrap_or_else(|| self.learn(faces, word, manner, key));
        &self.glyphs[glyphs.start as usize..glyphs.end as usize]
    }

    #[cold]
    fn learn(
        &mut self,
        faces: &[Arc<Face>],
        word: &str,
        manner: Manner,
        key: Option<Key>,
    ) -> Range<u32> {
        if self.words.len() == MAX_WORDS {
            self.words.clear();
            self.kept = 0;
        }
        self.glyphs.truncate(self.kept);
        // A leading space goes with the letter after it, as no kerning crosses from one face to
        // another.
        let first_letter = clusters(word.trim_start_matches(' ')).next();
        let mut face = first_letter.map_or(0, |(_, cluster)| face_for(faces, cluster));
        let mut start = 0;
        let mut script = None;
        for (at, cluster) in clusters(word) {
            let is_blank = |letter: char| {
                is_invisible(letter) || (letter.is_whitespace() && faces[face].has(' '))
            };
            let own_face =
                if cluster.chars().all(is_blank) { face } else { face_for(faces, cluster) };
            let own_script =
                script_of(cluster).filter(|_| !matches!(faces[own_face].glyphs, Glyphs::Bitmap(_)));
            if own_face != face
                || script.zip(own_script).is_some_and(|(one, other)| one != other)
                || at - start >= MAX_RUN_BYTES
            {
                self.add_run(faces, face, word, start..at, manner);
                (start, face, script) = (at, own_face, None);
            }
            script = script.or(own_script);
        }
        self.add_run(faces, face, word, start..word.len(), manner);

        let glyphs = self.kept as u32..self.glyphs.len() as u32;
        if let Some(key) = key {
            self.words.insert(key, glyphs.clone());
            self.kept = self.glyphs.len();
        }
        glyphs
    }

    fn add_run(
        &mut self,
        faces: &[Arc<Face>],
        index: usize,
        word: &str,
        run: Range<usize>,
        manner: Manner,
    ) {
        let face = &faces[index];
        let first = self.glyphs.len();
        let text = &word[run.clone()];
        let place = |(at, letter): (usize, char)| {
            ((run.start + at) as u32, if letter == '\t' { ' ' } else { letter })
        };
        match &face.glyphs {
            _ if run.is_empty() => {}
            Glyphs::Bitmap(bitmaps) => {
                let letters = bitmaps.spell(text, manner).take(2 * MAX_RUN_BYTES).map(place);
                bitmaps.shape(letters, face.units_per_em, manner.kerns, &mut self.glyphs)
            }
            Glyphs::Icons(icons) => icons.shape(text.char_indices().map(place), &mut self.glyphs),
            #[cfg(feature = "text")]
            Glyphs::Outline(outlines) => outlines.shape(
                face.identity.number(),
                text.char_indices().take(2 * MAX_RUN_BYTES).map(place),
                manner,
                &mut self.scratch,
                &mut self.glyphs,
            ),
        }
        for glyph in &mut self.glyphs[first..] {
            glyph.face = index as u8;
        }
    }
}

#[inline]
fn key(word: &str, manner: Manner) -> Option<Key> {
    if word.len() >= size_of::<Key>() {
        return None;
    }
    // Copying the bytes and reading them back as words would stall, since the stores are narrower
    // than the loads.
    let pack = |part: &[u8]| part.iter().rev().fold(0, |all, byte| all << 8 | u64::from(*byte));
    let mut parts = word.as_bytes().chunks(8);
    let mut key = [(); 4].map(|()| parts.next().map_or(0, pack));
    let last = word.len() as u8 | u8::from(manner.is_reversed) << 5 | u8::from(manner.kerns) << 6;
    key[3] |= u64::from(last) << 56;
    Some(key)
}

/// Chooses the face for a letter and its accents. The first choice is a face with an icon for the
/// letter, then the first face with the letter and all its accents, and then the first face with
/// the letter.
fn face_for(faces: &[Arc<Face>], cluster: &str) -> usize {
    if faces.len() == 1 {
        return 0;
    }
    let icons = faces
        .iter()
        .position(|face| face.is_icons() && cluster.starts_with(|letter| face.has(letter)));
    let first_with = |accent_count: usize| {
        faces.iter().position(|face| {
            let has = |letter| is_invisible(letter) || face.has(letter);
            composed(cluster, has).is_some_and(|(letter, accents)| {
                has(letter) && accents.chars().take(accent_count).all(has)
            })
        })
    };
    icons.or_else(|| first_with(MAX_ACCENTS)).or_else(|| first_with(0)).unwrap_or(0)
}
