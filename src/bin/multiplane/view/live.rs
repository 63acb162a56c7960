//! Keeps what the viewer shows up to date with its files.

use multiplane::loading::Loader;
use multiplane::text::Font;
use multiplane::{CharactersLayer, Error};

use crate::content::Content;
use crate::source::{Source, print_warnings};
use crate::{Failure, terminal};

pub struct Live<'a> {
    source: &'a Source,
    loader: Loader<'a>,
    pub content: Content,
    /// Why the last save could not be loaded.
    pub error: Option<Error>,
}

impl<'a> Live<'a> {
    pub fn open(source: &'a Source, fonts: &[Font]) -> Result<Self, Failure> {
        let mut loader = source.loader(fonts).with_watching(true);
        let mut live =
            Self { content: source.open(&mut loader, true, &[])?, source, loader, error: None };
        if let Content::Sprite(_, scene) = &mut live.content {
            scene.add(CharactersLayer::new());
        }
        live.load_rooms();
        live.finish_loading();
        Ok(live)
    }

    /// Returns whether anything may have changed.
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

    /// Loads all that a world lacks, and returns whether it has got any.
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
