//! Fits an entity's tile to its box, as a character.

use nalgebra_glm::{DVec2, UVec2};

use super::art::{Cut, TilesetCache};
use super::schema::EntityDefinition;
use crate::art::{Image, Tile};
use crate::base::math::per_axis;
use crate::base::{Error, ErrorKind, Rect, Result};
use crate::layer::Character;
use crate::loading::Files;

/// The limit on the pixels of all the pictures that one level composes for its entities.
const MAX_PIXELS: f64 = (1 << 26) as f64;

/// An entity's tile and box.
pub(super) struct Fitting<'a> {
    pub definition: &'a EntityDefinition,
    pub cut: Cut,
    pub tile: &'a Tile,
    pub bounds: Rect,
    pub pivot: DVec2,
}

impl Fitting<'_> {
    /// Makes the entity's character, anchored at the pivot but not yet positioned. `pixels` counts
    /// the pixels that the level has composed so far.
    pub fn character(
        &self,
        art: &mut TilesetCache<'_>,
        files: &mut Files<'_>,
        pixels: &mut f64,
    ) -> Result<Option<Character>> {
        let own = self.tile.size().cast::<f64>();
        let room = self.bounds.size();
        let stretch = room.component_div(&own);
        let (tile, scale) = match &*self.definition.tile_render_mode {
            _ if self.bounds.is_empty() => return Ok(None),
            "FitInside" => (Some(self.tile.clone()), DVec2::repeat(stretch.min())),
            "FullSizeUncropped" => (Some(self.tile.clone()), DVec2::repeat(1.0)),
            "FullSizeCropped" | "Crop" => {
                (self.cropped(room.inf(&own), art, files)?, DVec2::repeat(1.0))
            }
            "Cover" => self.covering(stretch.max(), art, files, pixels)?,
            "Repeat" => (Some(self.repeated([0; 4], art, files, pixels)?), DVec2::repeat(1.0)),
            "NineSlice" => {
                let border = |side: usize| {
                    self.definition.nine_slice_borders.get(side).map_or(0, |width| *width as u32)
                };
                (
                    Some(self.repeated([3, 0, 1, 2].map(border), art, files, pixels)?),
                    DVec2::repeat(1.0),
                )
            }
            _ => (Some(self.tile.clone()), stretch),
        };
        let opacity = self.definition.tile_opacity.unwrap_or(1.0);
        Ok(tile.map(|tile| {
            Character::new(tile).with_anchor(self.pivot).with_scale(scale).with_opacity(opacity)
        }))
    }

    /// The tile and scale for LDtk's `Cover` mode. If the box's edges cut through texels, the
    /// picture is resampled at the size of the box.
    fn covering(
        &self,
        scale: f64,
        art: &mut TilesetCache<'_>,
        files: &mut Files<'_>,
        pixels: &mut f64,
    ) -> Result<(Option<Tile>, DVec2)> {
        let part = self.bounds.size() / scale;
        let inset = (self.tile.size().cast() - part).component_mul(&self.pivot);
        if part.iter().chain(&inset).all(|texels| (texels - texels.round()).abs() < 1e-6) {
            return Ok((self.cropped(part, art, files)?, DVec2::repeat(scale)));
        }
        let source = |axis: usize, at: u32| (inset[axis] + (f64::from(at) + 0.5) / scale) as u32;
        Ok((Some(self.composed(inset.as_slice(), source, art, files, pixels)?), DVec2::repeat(1.0)))
    }

    /// Crops the tile to `size`, so that the pivots of the crop and of the tile coincide.
    fn cropped(
        &self,
        size: DVec2,
        art: &mut TilesetCache<'_>,
        files: &mut Files<'_>,
    ) -> Result<Option<Tile>> {
        let size = size.map(|side| side.round().max(1.0));
        let inset = per_axis(|axis| {
            (f64::from(self.tile.size()[axis]) - size[axis]) * self.pivot[axis].clamp(0.0, 1.0)
        });
        let min = [0, 1].map(|axis| self.cut.area[0][axis] + inset[axis].round() as i64);
        art.tile(
            Cut { area: [min, [0, 1].map(|axis| min[axis] + size[axis] as i64)], ..self.cut },
            files,
        )
    }

    /// Composes a picture as large as the box, by repeating the part of the tile within `borders`:
    /// left, top, right and bottom.
    fn repeated(
        &self,
        borders: [u32; 4],
        art: &mut TilesetCache<'_>,
        files: &mut Files<'_>,
        pixels: &mut f64,
    ) -> Result<Tile> {
        let source = |axis: usize, at: u32| {
            let own = self.tile.size()[axis];
            let from_end = self.size()[axis] - at;
            let near = borders[axis].min(own);
            let far = borders[axis + 2].min(own - near);
            match at.checked_sub(near) {
                _ if from_end <= far => own - from_end,
                Some(past) => near + past.checked_rem(own - near - far).unwrap_or(0),
                None => at,
            }
        };
        self.composed(&borders.map(f64::from), source, art, files, pixels)
    }

    /// Composes a picture as large as the box. `source` takes an axis and a pixel coordinate in the
    /// picture, and returns the coordinate to read in the tile. `recipe` holds all the numbers that
    /// `source` depends on.
    fn composed(
        &self,
        recipe: &[f64],
        source: impl Fn(usize, u32) -> u32,
        art: &mut TilesetCache<'_>,
        files: &mut Files<'_>,
        pixels: &mut f64,
    ) -> Result<Tile> {
        let recipe = [self.size().cast::<f64>().as_slice(), recipe].concat();
        art.composed(self.cut, &recipe, files, || {
            *pixels += self.size().cast::<f64>().product();
            if *pixels > MAX_PIXELS {
                let cause = "the tiles that are fitted to entities are past the limit of 64 M pixels in all";
                return Err(Error::new(ErrorKind::TooLarge, cause));
            }
            let picture = self.tile.picture(self.tile.index());
            Image::from_fn(self.size(), |x, y| {
                let at = UVec2::new(source(0, x), source(1, y)).inf(&picture.size.map(|side| side - 1));
                bytemuck::cast(picture.row(at.y)[at.x as usize])
            })
        })
    }

    fn size(&self) -> UVec2 {
        self.bounds.size().map(|side| side.ceil() as u32)
    }
}
