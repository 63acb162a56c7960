//! Keeps what the viewer shows up to date with its files.

use multiplane::loading::{Asset, Loader, Place};
use multiplane::text::Font;
use multiplane::{CharactersLayer, Error};

use crate::content::Content;
use crate::source::{Source, print_warnings};
use crate::{Failure, terminal};

pub struct Live<'a> {
    source: &'a Source,
    loader: Loader<'a>,
    font_files: Vec<Asset<Font>>,
    pub content: Content,
    /// Why the last save could not be loaded.
    pub error: Option<Error>,
}

impl<'a> Live<'a> {
    pub fn open(source: &'a Source) -> Result<Self, Failure> {
        let mut loader = Loader::new().with_watching(true);
        let font_files = source.fonts.iter().map(|path| loader.open_font(path));
        let font_files = font_files.collect::<Result<Vec<_>, _>>()?;
        let mut loader = source.loader(&fonts_in(&font_files)).with_watching(true);
        let content = source.open(&mut loader, true, &[])?;
        let mut live = Self { content, source, loader, font_files, error: None };
        if let Content::Sprite(_, scene) = &mut live.content {
            scene.add(CharactersLayer::new());
        }
        live.load_rooms();
        live.finish_loading();
        Ok(live)
    }

    pub fn fonts(&self) -> Vec<Font> {
        fonts_in(&self.font_files)
    }

    /// Reopens everything if a font file has changed, and returns whether it did so.
    pub fn follow_fonts(&mut self) -> bool {
        let reloads = self.font_files.iter_mut().map(|font| self.loader.reload(font));
        match reloads.collect::<Result<Vec<_>, _>>() {
            Ok(changes) if changes.contains(&true) => {
                let opened = Self::open(self.source).map(|live| {
                    if let Content::Levels(old, _) = std::mem::replace(self, live).content {
                        self.go_to_floor(old.depth());
                    }
                });
                opened.map_err(|failure| terminal::warn(&failure)).is_ok()
            }
            Ok(_) => false,
            Err(error) => {
                self.fail(error);
                false
            }
        }
    }

    /// Goes to the next floor of an LDtk world, up or down, and returns whether there is one.
    pub fn climb(&mut self, is_up: bool) -> bool {
        let Content::Levels(world, _) = &self.content else { return false };
        let own = world.depth();
        let depths = world.places().iter().map(Place::depth);
        let beyond = depths.filter(|depth| if is_up { *depth > own } else { *depth < own });
        let next = beyond.min_by_key(|depth| depth.abs_diff(own));
        next.inspect(|&depth| self.go_to_floor(depth)).is_some()
    }

    fn go_to_floor(&mut self, depth: i32) {
        if let Content::Levels(world, scene) = &mut self.content {
            world.set_depth(scene, depth);
            self.load_rooms();
            self.finish_loading();
        }
    }

    /// Reloads any files that have been saved, and returns whether anything may have changed.
    pub fn update(&mut self) -> bool {
        let reloaded = self.content.reload(&mut self.loader);
        match &reloaded {
            Ok(true) => self.error = None,
            Ok(false) => {}
            Err(error) => self.fail(error.clone()),
        }
        let has_new_rooms = self.load_rooms();
        if reloaded == Ok(true) || has_new_rooms {
            eprintln!("reloaded {}", terminal::printable(self.source.map.display()));
        } else if reloaded.is_ok() {
            return false;
        }
        self.finish_loading();
        true
    }

    /// Loads a world's missing rooms, and returns whether any was added.
    fn load_rooms(&mut self) -> bool {
        let mut has_grown = false;
        let mut errors = Vec::new();
        for place in self.content.request() {
            match self.content.load(&place, &mut self.loader, |_, _| {}) {
                Ok(_) => has_grown = true,
                Err(error) => errors.push(error),
            }
        }
        if has_grown {
            self.error = None;
        }
        for error in errors {
            self.fail(error);
        }
        has_grown
    }

    fn finish_loading(&mut self) {
        if self.error.is_none() {
            print_warnings(&self.content);
        }
        self.source.set_filter(&mut self.content, None);
    }

    fn fail(&mut self, error: Error) {
        terminal::report(&error);
        self.error = Some(error);
    }
}

fn fonts_in(files: &[Asset<Font>]) -> Vec<Font> {
    files.iter().map(|font| Font::clone(font)).collect()
}
