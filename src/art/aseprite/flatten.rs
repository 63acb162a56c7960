//! Composites the cels of a frame into one image.

use std::collections::{HashMap, HashSet};
use std::io;

use nalgebra_glm::{IVec2, UVec2};

use super::blend::Mode;
use super::{Cel, Data, Document, LayerKind, Palette, Tileset, malformed};
use crate::art::Image;
use crate::base::{Area, Error, ErrorKind, Result};

/// The limit on the pixels that are unpacked or blended for one frame.
const MAX_WORK: u64 = 1 << 28;
/// The limit on the bytes that are unpacked to check a whole file.
const MAX_CHECKED_BYTES: u64 = 1 << 31;
/// The limit on the pixels that are unpacked or blended for all frames together. A linked cel
/// counts once for each frame that shows it.
const MAX_WORK_IN_ALL: u64 = 1 << 31;

/// The steps that composite one frame, from the bottom up.
pub(crate) struct Plan {
    pub(super) frame: usize,
    pub(super) steps: Vec<Step>,
    work: u64,
}

pub(super) enum Step {
    /// A cel, by its index in the frame.
    Cel(usize),
    /// A group that is flattened on its own: the index of its layer, and its steps.
    Group(usize, Vec<Step>),
}

struct Canvas<'a> {
    document: &'a Document,
    palette: &'a Palette,
    pixels: Vec<[u8; 4]>,
}

impl Document {
    /// Plans a frame. `is_visible` has an entry for each layer. Fails if the frame would take too
    /// much work.
    pub fn plan(&self, frame: usize, is_visible: &[bool]) -> Result<Plan> {
        let cels = &self.frames[frame].cels;
        let groups = |layer: usize| {
            std::iter::successors(self.layers[layer].group, |&at| self.layers[at].group)
        };
        let is_drawn = |layer: usize| {
            self.layers[layer].kind != LayerKind::Reference
                && groups(layer).chain([layer]).all(|at| is_visible[at])
        };
        // The steps of each group that is flattened on its own, each with its sort position and z.
        let mut lists = HashMap::<Option<usize>, Vec<(i64, i16, Step)>>::new();
        let mut work = 0;
        let mut opened = HashSet::new();
        let owner = |layer: usize| self.layers[layer].group.filter(|_| self.composes_groups);
        for (at, cel) in cels.iter().enumerate().filter(|(_, cel)| is_drawn(cel.layer)) {
            work += self.work_for(cel)?;
            // The background stays at the bottom, whatever any cel's z is.
            let layer = &self.layers[cel.layer];
            let is_background = layer.kind == LayerKind::Background;
            let place = if is_background { i64::MIN } else { layer.rank + i64::from(cel.z) };
            lists.entry(owner(cel.layer)).or_default().push((place, cel.z, Step::Cel(at)));
            opened.extend(groups(cel.layer).filter(|_| self.composes_groups));
        }
        // A group takes a canvas of its own.
        work += 4 * opened.len() as u64 * u64::from(self.size.product());
        if work > MAX_WORK {
            let cause =
                format!("the layers of frame {frame} are past the limit of 256 M pixels in all");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }

        let sorted = |list: Option<Vec<(i64, i16, Step)>>| {
            let mut list = list.unwrap_or_default();
            list.sort_by_key(|(place, z, _)| (*place, *z));
            list.into_iter().map(|(.., step)| step).collect()
        };
        // A group is listed before its contents, so going backwards finishes inner groups first.
        let mut opened: Vec<_> = opened.into_iter().collect();
        opened.sort_unstable();
        for group in opened.into_iter().rev() {
            let step = Step::Group(group, sorted(lists.remove(&Some(group))));
            lists.entry(owner(group)).or_default().push((self.layers[group].rank, 0, step));
        }
        Ok(Plan { frame, steps: sorted(lists.remove(&None)), work })
    }

    /// Unpacks and discards all the data that some plans use, to prove that flattening them cannot
    /// fail. Returns a warning if a tilemap names a tile that does not exist.
    pub fn check(&self, plans: &[Plan]) -> Result<Option<Error>> {
        let mut seen = HashSet::new();
        let mut all = Vec::<(&Data, Option<&Cel>)>::new();
        if plans.iter().map(|plan| plan.work).sum::<u64>() > MAX_WORK_IN_ALL {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the layers of all frames are past the limit of 2048 M pixels",
            ));
        }
        for Plan { frame, steps, .. } in plans {
            let mut steps: Vec<_> = steps.iter().collect();
            while let Some(step) = steps.pop() {
                match step {
                    Step::Group(_, inner) => steps.extend(inner),
                    Step::Cel(at) => {
                        let cel = &self.frames[*frame].cels[*at];
                        let tiles = self.tiles_of(cel)?.map(|(_, data)| (data, None));
                        let own = (&cel.data, tiles.is_some().then_some(cel));
                        all.extend(
                            tiles
                                .into_iter()
                                .chain([own])
                                .filter(|(data, _)| seen.insert(data.range.start)),
                        );
                    }
                }
            }
        }
        if all.iter().map(|(data, _)| data.length).sum::<u64>() > MAX_CHECKED_BYTES {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the cels are past the limit of 2 GiB in all",
            ));
        }
        let mut warning = None;
        for (data, tilemap) in all {
            let Some((cel, (tileset, tiles))) =
                tilemap.and_then(|cel| Some((cel, self.tiles_of(cel).ok()??)))
            else {
                self.unpack_to(data, &mut io::sink())?;
                continue;
            };
            let count = tiles.length / (u64::from(tileset.tile_size.product()) * self.depth as u64);
            let entries = self.unpack(data)?;
            let mask = cel.masks.unwrap_or_default()[0];
            let mut ids =
                entries.as_chunks().0.iter().map(|entry| u32::from_le_bytes(*entry) & mask);
            if let Some(id) = ids.find(|id| *id != 0 && u64::from(*id) >= count) {
                let cause =
                    format!("a tilemap names tile {id}, which does not exist and is left out");
                warning = Some(Error::new(ErrorKind::Malformed, cause));
            }
        }
        Ok(warning)
    }

    pub fn flatten(&self, plan: &Plan) -> Result<Image> {
        Image::from_rgba(self.size, self.run(plan.frame, &plan.steps)?.into_flattened())
    }

    fn run(&self, frame: usize, steps: &[Step]) -> Result<Vec<[u8; 4]>> {
        let pixels = vec![[0; 4]; self.size.product() as usize];
        let mut canvas = Canvas { document: self, palette: &self.frames[frame].palette, pixels };
        for step in steps {
            match step {
                Step::Cel(at) => canvas.add_cel(&self.frames[frame].cels[*at])?,
                Step::Group(layer, steps) => {
                    let inner = self.run(frame, steps)?;
                    let layer = &self.layers[*layer];
                    canvas.paint(IVec2::zeros(), self.size, layer.mode, layer.opacity, |x, y| {
                        inner[(y * self.size.x + x) as usize]
                    });
                }
            }
        }
        Ok(canvas.pixels)
    }

    /// The tileset that a tilemap's cel draws from.
    pub(super) fn tiles_of(&self, cel: &Cel) -> Result<Option<(&Tileset, &Data)>> {
        let layer = &self.layers[cel.layer];
        let LayerKind::Tilemap(id) = layer.kind else { return Ok(None) };
        let tileset = self.tilesets.iter().find(|tileset| tileset.id == id);
        let tileset = tileset.ok_or_else(|| {
            malformed(format_args!("the tileset of the layer \"{}\" does not exist", layer.name))
        })?;
        let cause = || {
            format!(
                "the tiles of the layer \"{}\" are in another file, which is not read",
                layer.name
            )
        };
        Ok(Some((
            tileset,
            tileset.data.as_ref().ok_or_else(|| Error::new(ErrorKind::Unsupported, cause()))?,
        )))
    }

    fn work_for(&self, cel: &Cel) -> Result<u64> {
        let tiles = self.tiles_of(cel)?.map(|(tileset, data)| {
            let covered = u64::from(cel.size.product()) * u64::from(tileset.tile_size.product());
            data.length / self.depth as u64 + covered.min(self.size.product().into())
        });
        Ok(u64::from(cel.size.product()) + tiles.unwrap_or(0))
    }
}

impl Canvas<'_> {
    fn add_cel(&mut self, cel: &Cel) -> Result<()> {
        let document = self.document;
        let palette = self.palette;
        let layer = &document.layers[cel.layer];
        let bytes = document.unpack(&cel.data)?;
        let opacity = ((u32::from(cel.opacity) * u32::from(layer.opacity) + 127) / 255) as u8;
        let color = |pixels: &[u8], at: u64| {
            let start =
                usize::try_from(at.saturating_mul(document.depth as u64)).unwrap_or(usize::MAX);
            let pixel = pixels.get(start..).and_then(|rest| rest.get(..document.depth));
            pixel.map_or([0; 4], |pixel| {
                document.color(pixel, palette, layer.kind == LayerKind::Background)
            })
        };
        let Some(((tileset, tiles), [id, flips @ ..])) = document.tiles_of(cel)?.zip(cel.masks)
        else {
            self.paint(cel.corner, cel.size, layer.mode, opacity, |x, y| {
                color(&bytes, (y * cel.size.x + x).into())
            });
            return Ok(());
        };
        let tiles = document.unpack(tiles)?;
        let entries = bytes.as_chunks::<4>().0;
        let size = tileset.tile_size;
        self.paint(cel.corner, cel.size.component_mul(&size), layer.mode, opacity, |x, y| {
            let entry =
                u32::from_le_bytes(entries[(y / size.y * cel.size.x + x / size.x) as usize]);
            let [in_x, in_y, is_diagonal] = flips.map(|mask| entry & mask != 0);
            let mirrored = |at: u32, side: u32, is_flipped| {
                if is_flipped { side - 1 - at % side } else { at % side }
            };
            let x = mirrored(x, size.x, in_x);
            let y = mirrored(y, size.y, in_y);
            let (x, y) = if is_diagonal { (y, x) } else { (x, y) };
            if entry & id == 0 || x >= size.x || y >= size.y {
                return [0; 4];
            }
            color(
                &tiles,
                u64::from(entry & id) * u64::from(size.product()) + u64::from(y * size.x + x),
            )
        });
        Ok(())
    }

    /// Blends a picture onto the canvas, calling `color_at` only for pixels that land on the
    /// canvas.
    fn paint(
        &mut self,
        corner: IVec2,
        size: UVec2,
        mode: Mode,
        opacity: u8,
        color_at: impl Fn(u32, u32) -> [u8; 4],
    ) {
        let whole = self.document.size;
        let corner = corner.cast::<i64>();
        let area = Area::sized(UVec2::zeros(), size)
            .moved(corner.into())
            .intersection(&Area::sized(UVec2::zeros(), whole));
        for y in area.range(1) {
            for x in area.range(0) {
                let pixel = &mut self.pixels[(y * i64::from(whole.x) + x) as usize];
                *pixel = mode.blend(
                    *pixel,
                    color_at((x - corner.x) as u32, (y - corner.y) as u32),
                    opacity,
                );
            }
        }
    }
}
