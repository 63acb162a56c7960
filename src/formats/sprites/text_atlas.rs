//! Reads the `.atlas` files of libGDX and Spine, in the long form and the short one.
//!
//! Each page and each region is a line with its name, and then lines of `key: values`. A page comes
//! first in the file, or after a blank line.

use std::collections::BTreeMap;
use std::path::Path;

use nalgebra_glm::DVec2;

use super::cutting::Cutting;
use super::draft::{Draft, MAX_FRAMES};
use super::pages;
use super::pages::{Page, Region};
use crate::base::{Error, ErrorKind, Result, text};
use crate::loading::Files;

const MAX_FIELDS: usize = 64;

/// A page or a region.
struct Entry<'a> {
    name: &'a str,
    line: usize,
    is_page: bool,
    fields: Vec<(&'a str, &'a str)>,
}

pub(super) fn read(bytes: Vec<u8>, path: &Path, files: &mut Files<'_>) -> Result<Draft> {
    let text = text::decode(bytes).map_err(|cause| Error::new(ErrorKind::Malformed, cause))?;
    let mut pages = Vec::<Page>::new();
    let mut count = 0;
    // Regions that share a name and differ in their indices are an animation.
    let mut animations = BTreeMap::<_, Vec<_>>::new();
    for entry in entries(&text)? {
        let blame = |cause| Error::new(ErrorKind::Malformed, cause).in_file(path, Some(entry.line));
        match pages.last_mut().filter(|_| !entry.is_page) {
            None => pages.push(entry.page(path).map_err(blame)?),
            Some(page) => {
                let mut region = entry.region().map_err(blame)?;
                let index = entry.numbers("index").map_err(blame)?;
                if let Some([index]) = index.filter(|[index]| *index >= 0.0) {
                    region.name = format!("{}_{index}", entry.name);
                    animations.entry(entry.name).or_default().push((index as u64, count));
                }
                page.regions.push(region);
                count += 1;
            }
        }
    }
    let mut draft = pages::unpack(pages, files)?;
    for (name, mut frames) in animations {
        frames.sort_unstable();
        draft.animations.push((name.to_owned(), frames.iter().map(|(_, at)| *at).collect()));
    }
    draft.animations.sort_by_key(|(_, frames)| frames.iter().min().copied());
    Ok(draft)
}

fn entries(text: &str) -> Result<Vec<Entry<'_>>> {
    let mut entries = Vec::<Entry<'_>>::new();
    let mut is_after_blank = true;
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
    for (content, line) in lines.map(str::trim).zip(1..) {
        // A page may be named by a path with a drive letter.
        let field = content.split_once(':').filter(|(_, value)| !value.starts_with(['/', '\\']));
        if let Some((key, value)) = field {
            if let Some(entry) = entries.last_mut().filter(|last| last.fields.len() < MAX_FIELDS) {
                entry.fields.push((key.trim(), value.trim()));
            }
        } else if content.is_empty() {
            is_after_blank = true;
        } else if entries.len() == 2 * MAX_FRAMES {
            return Err(Error::new(ErrorKind::TooLarge, "the frames are past the limit of 65536"));
        } else {
            let is_page = std::mem::take(&mut is_after_blank);
            entries.push(Entry { name: content, line, is_page, fields: Vec::new() });
        }
    }
    // A blank line that has crept in before a region does not make it a page.
    for entry in &mut entries {
        entry.is_page &= entry.text("xy").or(entry.text("bounds")).is_none();
    }
    Ok(entries)
}

impl Entry<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(own, _)| *own == key).map(|(_, value)| *value)
    }

    fn numbers<const COUNT: usize>(&self, key: &str) -> Result<Option<[f64; COUNT]>, String> {
        let parse = |text: &str| {
            let number =
                |value: &str| value.trim().parse().ok().filter(|value: &f64| value.is_finite());
            let numbers: Option<Vec<_>> = text.split(',').take(COUNT + 1).map(number).collect();
            let numbers = numbers.and_then(|list| list.try_into().ok());
            numbers.ok_or_else(|| format!("`{key}` of \"{}\" is not {COUNT} numbers", self.name))
        };
        self.text(key).map(parse).transpose()
    }

    fn page(&self, path: &Path) -> Result<Page, String> {
        Ok(Page {
            file: path.to_owned(),
            image: self.name.to_owned(),
            size: self.numbers("size")?.filter(|size| !size.contains(&0.0)),
            scale: self.numbers("scale")?.map(|[scale]| scale),
            is_premultiplied: self.text("pma") == Some("true"),
            ..Page::default()
        })
    }

    fn region(&self) -> Result<Region, String> {
        // The short form has as one field what the long form has as two.
        let four = |short, first, second| {
            let long = self.numbers(first)?.zip(self.numbers(second)?);
            Ok::<_, String>(self.numbers(short)?.or(long.map(|([a, b], [c, d])| [a, b, c, d])))
        };
        let piece @ [.., width, height] = four("bounds", "xy", "size")?
            .ok_or_else(|| format!("the frame \"{}\" has no bounds; is it cut off?", self.name))?;
        let offsets =
            four("offsets", "offset", "orig")?.filter(|values| values[2].max(values[3]) > 0.0);
        let [left, bottom, across, down] = offsets.unwrap_or([0.0, 0.0, width, height]);
        // This format's degrees are anticlockwise.
        let turns = match self.text("rotate") {
            None | Some("false" | "0") => 0,
            Some("true" | "90") => 3,
            Some("180") => 2,
            Some("270") => 1,
            Some(other) => return Err(format!("\"{}\" cannot be rotated by {other}", self.name)),
        };
        let upright = Cutting::new(piece, [left, down - bottom - height], [across, down]);
        Ok(Region {
            name: self.name.to_owned(),
            cutting: Cutting { turns, ..upright },
            seconds: None,
            anchor: self.numbers("origin")?.map(|[x, y]| DVec2::new(x / across, 1.0 - y / down)),
            borders: self
                .numbers("split")?
                .map(|[left, right, top, bottom]| [left, top, right, bottom]),
        })
    }
}
