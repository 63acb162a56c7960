//! Notices when a map, or a file that it uses, is saved.
//!
//! It polls. That works on any file system, and whether an editor writes in place or renames a
//! copy.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use multiplane::Result;
use multiplane::text::Font;
use multiplane::tiled::{Loader, Map};

use crate::file::read_file;
use crate::source::Source;

pub struct Watch {
    /// Every file that the last load asked for, found or not, as it was just before it was read.
    stamps: HashMap<PathBuf, Stamp>,
    last_poll: Instant,
    /// The last that could all be read.
    pub fonts: Vec<Font>,
}

type Stamp = Option<(Option<SystemTime>, u64)>;

impl Watch {
    const INTERVAL: Duration = Duration::from_millis(200);

    pub fn new() -> Self {
        Self { stamps: HashMap::new(), last_poll: Instant::now(), fonts: Vec::new() }
    }

    pub fn load(&mut self, source: &Source) -> Result<Map> {
        self.stamps.clear();
        let mut read = |path: &Path| {
            self.stamps.insert(path.to_owned(), stamp(path));
            read_file(path)
        };
        self.fonts = source.fonts(&mut read)?;
        source.load(Loader::new().with_fonts(&self.fonts).with_reader(read))
    }

    pub fn has_changed(&mut self) -> bool {
        if self.last_poll.elapsed() < Self::INTERVAL {
            return false;
        }
        self.last_poll = Instant::now();
        self.stamps.iter().any(|(path, known)| stamp(path) != *known)
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|found| (found.modified().ok(), found.len()))
}
