//! Collects the faults that do not stop a load.

use std::path::Path;

use crate::base::{Error, ErrorKind};

const MAX_LISTED: usize = 100;

/// The warnings of a load. Warnings of one kind in one file are merged into one, with a count.
#[derive(Clone, Default)]
pub(super) struct Warnings {
    listed: Vec<Similar>,
    unlisted: usize,
}

#[derive(Clone)]
struct Similar {
    first: Error,
    gist: String,
    others: usize,
}

impl Warnings {
    pub fn add(&mut self, warning: Error) {
        self.add_similar(Similar { gist: gist(warning.cause()), first: warning, others: 0 });
    }

    pub fn append(&mut self, others: Self) {
        self.unlisted += others.unlisted;
        for similar in others.listed {
            self.add_similar(similar);
        }
    }

    pub fn finish(self, file: &Path) -> Vec<Error> {
        let counted = |Similar { first, others, .. }| match others {
            0 => first,
            _ => first.with_remark(format_args!("(and {others} more like it)")),
        };
        let mut all: Vec<_> = self.listed.into_iter().map(counted).collect();
        if self.unlisted > 0 {
            let cause = format!("there are {} more warnings", self.unlisted);
            all.push(Error::new(ErrorKind::TooLarge, cause).in_file(file, None));
        }
        all
    }

    fn add_similar(&mut self, new: Similar) {
        let is_full = self.listed.len() == MAX_LISTED;
        let is_similar =
            |known: &&mut Similar| known.gist == new.gist && known.first.file() == new.first.file();
        match self.listed.iter_mut().find(is_similar) {
            Some(known) if known.first == new.first => known.others = known.others.max(new.others),
            Some(known) => known.others += 1 + new.others,
            None if is_full => self.unlisted += 1 + new.others,
            None => self.listed.push(new),
        }
    }
}

/// A warning's message without its numbers and quoted text, for telling which warnings are alike.
fn gist(cause: &str) -> String {
    let (before, rest) = cause.split_once('"').unwrap_or((cause, ""));
    let after = rest.rsplit_once('"').map_or("", |(_, after)| after);
    before
        .chars()
        .chain(after.chars())
        .filter(|letter| !letter.is_ascii_digit() && *letter != '-')
        .collect()
}
