//! Takes frames from an Aseprite file, with the layers that were chosen.

use std::path::Path;
use std::sync::Arc;

use super::draft::{Draft, DraftFrame};
use crate::art::LazyImage;
use crate::art::aseprite::Document;
use crate::base::{Error, ErrorKind, Result};
use crate::loading::Files;

/// The limit on a layer's path, in characters. A path repeats the names of its groups, so a small
/// file could otherwise make many long paths.
const LONGEST_PATH: usize = 1 << 12;

pub(super) fn read(
    bytes: Vec<u8>,
    path: &Path,
    chosen: Option<&[String]>,
    files: &mut Files<'_>,
) -> Result<Draft> {
    let mut document = Document::parse(bytes)?;
    Draft::check_sizes(document.frames.iter().map(|_| document.size))?;
    let mut layers = Vec::<String>::new();
    for layer in &document.layers {
        let path = layer
            .group
            .map_or(layer.name.clone(), |group| format!("{}/{}", layers[group], layer.name));
        layers.push(path.chars().take(LONGEST_PATH).collect());
    }
    let is_visible = match chosen {
        Some(names) => choose(&document, &layers, names)?,
        None => document.visibility(),
    };
    let plans = (0..document.frames.len()).map(|frame| document.plan(frame, &is_visible));
    let plans = plans.collect::<Result<Vec<_>>>()?;
    if let Some(warning) = document.check(&plans)? {
        files.warn(warning.in_file(path, None));
    }

    let tags = std::mem::take(&mut document.tags);
    let slices = std::mem::take(&mut document.slices);
    let document = Arc::new(document);
    let frames = plans.into_iter().zip(&document.frames).map(|(plan, frame)| {
        let own = document.clone();
        let fingerprint = files.expects_saves().then(|| document.fingerprint(&plan));
        let image = LazyImage::deferred(document.size, fingerprint, move || own.flatten(&plan));
        DraftFrame::new(image, f64::from(frame.milliseconds) / 1e3)
    });
    Ok(Draft { frames: frames.collect(), tags, animations: Vec::new(), slices, layers })
}

/// Decides which layers to draw, given the names that the game has chosen. Within a chosen group,
/// each layer keeps the visibility that it has in the file.
fn choose(document: &Document, paths: &[String], names: &[String]) -> Result<Vec<bool>> {
    let layers = &document.layers;
    let mut is_chosen = vec![false; layers.len()];
    for name in names {
        let named: Vec<_> = (0..layers.len())
            .filter(|&at| paths[at] == *name || layers[at].name == *name)
            .collect();
        if named.is_empty() {
            let cause = format!("there is no layer \"{name}\" among {}", paths.join(", "));
            return Err(Error::new(ErrorKind::Argument, cause));
        }
        for at in named {
            is_chosen[at] = true;
        }
    }
    for (at, layer) in layers.iter().enumerate() {
        is_chosen[at] |= layer.is_visible && layer.group.is_some_and(|group| is_chosen[group]);
    }
    for (at, layer) in layers.iter().enumerate().rev() {
        if let Some(group) = layer.group {
            is_chosen[group] |= is_chosen[at];
        }
    }
    Ok(is_chosen)
}
