use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::{fmt, io};

use super::face::Glyphs;
use super::glyph::Manner;
use super::icons::stand_in_for;
use super::numerals::Numerals;
use super::shaper::Shaper;
#[cfg(feature = "tiled-core")]
use super::unicode;
use super::{Face, Pitch, bmfont, grid_font, pixel_font};
use crate::art::{Image, Tile};
use crate::base::file::read_file;
use crate::base::{Error, ErrorKind, Result, Vec2Like, math};

const MAX_FACES: usize = 256;

/// A typeface for [labels](super::Label), along with any fallback fonts for the letters that it
/// lacks. A letter that none of them has is drawn as a box. Clones are cheap.
///
/// `Font::default()` is built in. It is a pixel font of size 10 that covers Latin-1, and its
/// capitals are 7 pixels high.
///
/// ```no_run
/// use multiplane::text::Font;
///
/// let font = Font::open("Latin.ttf")?.with_fallback(&Font::open("Arabic.otf")?);
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone)]
pub struct Font(Arc<Chain>);

struct Chain {
    /// The fallback chain, which has at least one face.
    faces: Vec<Arc<Face>>,
    has_icons: bool,
    language: String,
    shaper: Mutex<Shaper>,
    numerals: OnceLock<Box<Numerals>>,
}

impl Font {
    /// Loads a BMFont file and its page images or, with the feature `text`, a TrueType or OpenType
    /// file. The format is detected from the file's contents. From a font collection, only the
    /// first face is loaded.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, read_file)
    }

    /// Like [`open`](Self::open), but reads every file through `reader`. Use this to load a font
    /// from memory, an archive or the web.
    pub fn open_with(
        path: impl AsRef<Path>,
        mut reader: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let bytes = reader(path).map_err(|cause| Error::unreadable(path, cause))?;
        Self::load(bytes, path, &mut reader).map_err(|error| error.in_file(path, None))
    }

    /// Loads a TrueType or OpenType font from the bytes of its file.
    #[cfg(feature = "text")]
    pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let no_pages = || io::Error::other("a BMFont needs `Font::open_with`, for its pages");
        Self::load(bytes.into(), Path::new(""), &mut |_| Err(no_pages()))
    }

    /// Loads a BMFont from the bytes of its `.fnt` file and the images of its pages, in the order
    /// that the file lists them.
    pub fn from_bmfont(bytes: &[u8], pages: &[Image]) -> Result<Self> {
        let mut no_more = |_: &Path| Err(io::Error::other("no image was given for this page"));
        bmfont::load(bytes, Path::new("font"), pages, &mut no_more).map(Self::of)
    }

    /// Creates a bitmap font from a sheet of equal cells. `cell` is the size of a cell in pixels,
    /// and its height becomes the font's [size](Self::size). `letters` lists the cells' letters row
    /// by row, and any line breaks in it are ignored.
    ///
    /// A label's colour multiplies the sheet's colours. A sheet with no transparency is read as
    /// light letters on a black background.
    ///
    /// # Errors
    ///
    /// Fails if the sheet has no whole cell, or has fewer cells than there are letters.
    pub fn from_grid(
        sheet: Image,
        cell: impl Vec2Like<u32>,
        letters: &str,
        pitch: Pitch,
    ) -> Result<Self> {
        grid_font::from_grid(sheet, cell.into_glm(), letters, pitch).map(Self::of)
    }

    /// Returns a font that uses `fallback` for the letters that this font lacks. A font can chain
    /// up to 256 faces, and any more are ignored. The fallback's [icons](Self::with_icons) are
    /// used even for letters that this font has.
    #[must_use]
    pub fn with_fallback(self, fallback: &Self) -> Self {
        let faces = self.faces().iter().chain(fallback.faces()).take(MAX_FACES);
        Self::chain(faces.cloned().collect(), self.language())
    }

    /// Returns a font that draws certain letters as tiles, such as a coin or a gamepad button. You
    /// can use any letter, whether or not the font has it. Unicode sets aside `'\u{e000}'` to
    /// `'\u{f8ff}'` for such private use.
    ///
    /// In a bitmap or pixel font, the tile's pixels are the same size as the font's, and a line
    /// grows if the tile is too tall for it. In any other font, the tile is scaled to be one em
    /// high. An icon keeps its tile's colours, flip and animation.
    ///
    /// ```
    /// use multiplane::text::{Font, Label};
    ///
    /// # let coin = multiplane::Tileset::collection([multiplane::Image::from_rgba([8, 8], [255; 256])?]).tile(0)?;
    /// let font = Font::default().with_icons([('¤', coin)]);
    /// let price = Label::new("That will be 7¤.").with_font(&font);
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    #[must_use]
    pub fn with_icons(self, icons: impl IntoIterator<Item = (char, Tile)>) -> Self {
        let mut faces = self.faces().to_vec();
        // The first face sets the line height, so it stays first. The newest icons come next, where
        // they override older icons.
        faces.insert(1, Arc::new(faces[0].icons(icons.into_iter())));
        faces.truncate(MAX_FACES);
        Self::chain(faces, self.language())
    }

    /// Returns this font with each of its variable faces set to a weight: 400 is regular, and 700
    /// is bold. The weight is clamped to the range that each face has. Faces that are not variable
    /// are unchanged.
    ///
    /// Each call creates a new font whose glyphs must be rasterised again, so keep the result.
    #[cfg(feature = "text")]
    #[must_use]
    pub fn with_weight(self, weight: f64) -> Self {
        let weighted = |face: &Arc<Face>| {
            super::open_type::at_weight(face, weight).map_or(face.clone(), Arc::new)
        };
        Self::chain(self.faces().iter().map(weighted).collect(), self.language())
    }

    /// Returns a font that shapes text for a language, given as a BCP 47 tag such as `"sr"` or
    /// `"zh-Hant"`. An OpenType font may have different forms of some letters for that language.
    #[must_use]
    pub fn with_language(self, language: &str) -> Self {
        Self::chain(self.faces().to_vec(), language)
    }

    /// The [language](Self::with_language) that text is shaped for, or an empty string if none has
    /// been set.
    pub fn language(&self) -> &str {
        &self.0.language
    }

    /// The font's family name as its file gives it, or an empty string if it has none.
    pub fn family(&self) -> &str {
        &self.faces()[0].family
    }

    /// Problems in the font's files that did not stop it from loading, such as a page that was
    /// found under another name. The warnings of fallback fonts are not included.
    pub fn warnings(&self) -> &[Error] {
        &self.faces()[0].warnings
    }

    /// The font's native size in pixels per em, which is the default [size of a
    /// label](super::Label::size). Bitmap fonts, distance-field fonts, and pixel fonts in TrueType
    /// or OpenType files have a native size. For any other font this is 16.
    ///
    /// Bitmap and pixel fonts are crisp at whole multiples of this size, which itself need not be a
    /// whole number.
    pub fn size(&self) -> f64 {
        let face = &self.faces()[0];
        let is_pictures = matches!(face.glyphs, Glyphs::Bitmap(_));
        face.grid.unwrap_or(if is_pictures { face.units_per_em } else { 16.0 })
    }

    /// The size that is used when a label asks for `size`. A pixel font snaps to a nearby multiple
    /// of its grid.
    #[inline]
    pub(crate) fn size_near(&self, size: f64) -> f64 {
        self.faces()[0].multiple_near(size).map_or(size, |multiple| multiple * self.size())
    }

    #[inline]
    pub(crate) fn faces(&self) -> &[Arc<Face>] {
        &self.0.faces
    }

    /// The first letter of a text that would be drawn as a box.
    #[cfg(feature = "tiled-core")]
    pub(crate) fn first_missing(&self, text: &str) -> Option<char> {
        let has = |letter| self.faces().iter().any(|face| face.has(letter));
        let letters = unicode::clusters(text)
            .filter_map(|(_, cluster)| unicode::composed(cluster, has))
            .flat_map(|(letter, accents)| [letter].into_iter().chain(accents.chars()));
        letters
            .filter(|&letter| !letter.is_whitespace() && !unicode::is_invisible(letter))
            .find(|&letter| !has(letter))
    }

    #[inline]
    pub(super) fn has_icons(&self) -> bool {
        self.0.has_icons
    }

    /// The text with each icon replaced by a neutral letter of the same byte length, for Unicode's
    /// direction and line-breaking rules to work on.
    #[inline]
    pub(super) fn with_stand_ins<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let is_icon =
            |letter: char| self.faces().iter().any(|face| face.icon(letter.into()).is_some());
        if !(self.has_icons() && text.contains(is_icon)) {
            return text.into();
        }
        text.chars()
            .map(|letter| if is_icon(letter) { stand_in_for(letter) } else { letter })
            .collect()
    }

    pub(super) fn shaper(&self) -> MutexGuard<'_, Shaper> {
        self.0.shaper.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(super) fn numerals(&self) -> &Numerals {
        self.0.numerals.get_or_init(|| {
            let mut shaper = Shaper::new(self.language());
            Numerals::learn(|word| shaper.shape(self.faces(), word, Manner::PLAIN).to_vec())
        })
    }

    /// Rounds a length to a whole number of a bitmap or pixel font's own pixels, at a font size.
    /// Other fonts leave the length unchanged.
    #[inline]
    pub(super) fn on_grain(&self, length: f64, size: f64) -> f64 {
        let Some(grid) = self.faces()[0].grid.filter(|_| length != 0.0) else { return length };
        let grain = size / grid;
        math::round(length / grain) * grain
    }

    fn of(face: Face) -> Self {
        Self::chain(vec![Arc::new(face)], "")
    }

    fn chain(faces: Vec<Arc<Face>>, language: &str) -> Self {
        let shaper = Mutex::new(Shaper::new(language));
        Self(Arc::new(Chain {
            has_icons: faces.iter().any(|face| face.is_icons()),
            faces,
            language: language.into(),
            shaper,
            numerals: OnceLock::new(),
        }))
    }

    fn load(
        bytes: Vec<u8>,
        path: &Path,
        reader: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let unsupported = |cause| Err(Error::new(ErrorKind::Unsupported, cause));
        let face = match bytes.first_chunk() {
            #[cfg(feature = "text")]
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => super::open_type::load(bytes),
            #[cfg(not(feature = "text"))]
            Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf") => {
                unsupported("TrueType and OpenType need the Cargo feature `text`")
            }
            Some(b"wOFF" | b"wOF2") => {
                unsupported("a web font must be converted to TrueType or OpenType")
            }
            Some([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) => {
                unsupported("a BMFont must be saved as UTF-8, and not UTF-16")
            }
            _ if bmfont::is_bmfont(&bytes) => bmfont::load(&bytes, path, &[], reader),
            _ => Err(Error::new(
                ErrorKind::Malformed,
                "it is not a TrueType, OpenType or BMFont file, or is cut off",
            )),
        };
        face.map(Self::of)
    }
}

impl Default for Font {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Font> = LazyLock::new(|| Font::of(pixel_font::face()));
        BUILT_IN.clone()
    }
}

/// A font equals only its own clones. Loading one file twice gives two fonts that are not equal.
impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.family()).finish()
    }
}
