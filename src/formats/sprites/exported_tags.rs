//! Finds the frames of Aseprite's tags in a sheet that Aseprite has exported.
//!
//! A tag counts the frames of its own source file. A sheet may leave some of those frames out, or
//! hold several files. Then only the frames' names, such as `hero 3.aseprite`, say which frame is
//! which.

use crate::art::markers::Tag;

pub(super) struct ExportedTag {
    pub tag: Tag,
    /// Whether the export left out all the tag's frames. Such a tag ends just before it starts.
    pub is_emptied: bool,
}

/// The frames of one source file, which are consecutive in the sheet.
struct Run<'a> {
    title: &'a str,
    start: usize,
    /// The frames' numbers in the source file, in rising order.
    numbers: Vec<usize>,
}

/// Renumbers the tags so that they count the frames of the sheet. `is_old` means that the exporter
/// has already allowed for the frames that it left out.
pub(super) fn place(
    exported: Vec<ExportedTag>,
    names: &[&str],
    is_old: bool,
    mut warn: impl FnMut(String),
) -> Vec<Tag> {
    let mut drop_tag =
        |tag: &Tag| warn(format!("the tag \"{}\" has no frames in the sheet", tag.name));
    let is_adjusted = is_old || exported.iter().any(|entry| entry.is_emptied);
    let (emptied, kept): (Vec<_>, Vec<_>) =
        exported.into_iter().partition(|entry| entry.is_emptied);
    emptied.iter().for_each(|entry| drop_tag(&entry.tag));
    let mut tags: Vec<_> = kept.into_iter().map(|entry| entry.tag).collect();

    let Some(mut runs) = runs_in(names) else { return tags };
    // A name pattern of the artist's own may count from 1.
    let is_from_one = |run: &Run<'_>| run.numbers.iter().copied().eq(1..=run.numbers.len());
    let is_within = tags.iter().all(|tag| tag.to < names.len());
    if is_adjusted || (is_within && runs.iter().all(is_from_one)) {
        runs.iter_mut().for_each(|run| run.numbers = (0..run.numbers.len()).collect());
    }
    let is_whole = matches!(&runs[..], [run] if run.numbers.last() == Some(&(names.len() - 1)));
    let Some(owners) = owners(&tags, &runs).filter(|_| !is_whole) else { return tags };
    let mut owners = owners.into_iter();
    tags.retain_mut(|tag| {
        let Some(Run { start, numbers, .. }) = owners.next() else { return false };
        let first = numbers.partition_point(|number| *number < tag.from.min(tag.to));
        let end = numbers.partition_point(|number| *number <= tag.from.max(tag.to));
        if first == end {
            drop_tag(tag);
        } else {
            (tag.from, tag.to) = (start + first, start + end - 1);
        }
        first < end
    });
    tags
}

/// Groups the frames by source file. Returns `None` unless the names follow Aseprite's pattern.
fn runs_in<'a>(names: &[&'a str]) -> Option<Vec<Run<'a>>> {
    let mut runs = Vec::<Run<'_>>::new();
    for (start, name) in names.iter().enumerate() {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let numbered =
            stem.rsplit_once(' ').and_then(|(title, digits)| Some((title, digits.parse().ok()?)));
        // A file of one frame has no number.
        let (title, number) = numbered.or(extension.starts_with("ase").then_some((stem, 0)))?;
        match runs.last_mut() {
            Some(run) if run.title == title && run.numbers.last() < Some(&number) => {
                run.numbers.push(number);
            }
            _ => runs.push(Run { title, start, numbers: vec![number] }),
        }
    }
    Some(runs)
}

/// Finds the source file of each tag. Tags are listed file by file, and within a file by their
/// first frames. Returns `None` if the tags do not fit that order, in which case they count the
/// frames of the whole sheet.
fn owners<'a>(tags: &[Tag], runs: &'a [Run<'a>]) -> Option<Vec<&'a Run<'a>>> {
    if let [run] = runs {
        return Some(vec![run; tags.len()]);
    }
    // In a sheet that is split by tags, the frames' names have tags in place of files.
    let first = tags.first()?;
    let title = runs.first()?.title;
    let is_named_by_tag = title.ends_with(&first.name) && tags.len() == runs.len();
    if title.contains('#') || (is_named_by_tag && tags.iter().any(|tag| tag.from > 0)) {
        return None;
    }
    let mut at = 0;
    let mut owners = Vec::new();
    for (number, tag) in tags.iter().enumerate() {
        let before = number.checked_sub(1).map(|previous| &tags[previous]);
        let starts_again = |earlier: &Tag| {
            tag.from < earlier.from || (tag.from == earlier.from && tag.to >= earlier.to)
        };
        at += usize::from(before.is_some_and(starts_again));
        while runs.get(at)?.numbers.last() < Some(&tag.to) {
            at += 1;
        }
        owners.push(&runs[at]);
    }
    Some(owners)
}
