//! The template of each tile in a grid's palette, and the facts about each tile that drawing needs.

use super::data::palette::Palette;
use super::vertex::CellContent;
use crate::art::MapKinds;
use crate::gpu::{GpuAssets, Layout, TemplateKey, Trim};

/// The facts that drawing needs about a cell's tile.
#[derive(Clone, Copy, Default)]
pub(super) struct CellArt {
    /// The template's id. It is 0 for an empty cell, and until the tile is first written to a
    /// buffer.
    pub template: u32,
    /// Whether the tile's picture is in the atlas, so that its quad can be drawn.
    pub is_loaded: bool,
    /// Whether the tile covered the cell's whole box with opaque pixels when it was last loaded.
    pub is_solid: bool,
    /// Whether the tile sticks out of the cell's box.
    pub overhangs: bool,
    /// The normal and emission maps that the tile had when it was last loaded.
    pub maps: MapKinds,
}

#[derive(Default)]
pub(super) struct GridTemplates {
    /// Indexed by palette number.
    cells: Vec<CellArt>,
    seen_palette: u64,
    trim: Trim,
    generation: u64,
    /// The atlas generation in which all tiles that have a template were last loaded.
    reloaded: u64,
    /// The palette numbers of the loaded tiles that are animated.
    animated: Vec<u32>,
    /// These three describe the tiles that have been loaded in this generation.
    pub any_translucent: bool,
    pub any_solid: bool,
    pub any_maps: MapKinds,
}

impl CellArt {
    /// Applies a cell's lift. A lifted tile sticks out of its cell, and leaves some of the cell
    /// bare.
    #[inline]
    pub fn lifted(self, lift: i16) -> (Self, CellContent) {
        let art = if lift == 0 { self } else { Self { is_solid: false, overhangs: true, ..self } };
        (art, CellContent::new(self.template, lift))
    }
}

impl GridTemplates {
    pub fn trim(&self) -> Trim {
        self.trim
    }

    pub fn with_trim(trim: Trim) -> Self {
        Self { trim, ..Self::default() }
    }

    /// Catches up with the palette, the atlas's generation and the scene's clock.
    pub fn update(&mut self, palette: &Palette, assets: &mut GpuAssets) {
        if self.seen_palette != palette.journal.revision() {
            self.follow(palette);
        }
        if self.generation != assets.textures.generation() {
            self.generation = assets.textures.generation();
            for cell in &mut self.cells[1..] {
                cell.is_loaded = false;
            }
            self.animated.clear();
            self.any_translucent = false;
            self.any_solid = false;
            self.any_maps = MapKinds::NONE;
        }
        for &number in &self.animated {
            assets.templates.animate(self.cells[number as usize].template, assets.time);
        }
    }

    /// The facts about a palette number's tile. Loads the tile if it is not loaded and `is_near`
    /// says that it is near a view.
    #[inline]
    pub fn get(
        &mut self,
        number: u32,
        palette: &Palette,
        assets: &mut GpuAssets,
        is_near: impl FnOnce() -> bool,
    ) -> CellArt {
        let cell = self.cells[number as usize];
        if cell.is_loaded { cell } else { self.resolve(number, palette, assets, is_near()) }
    }

    /// Loads every tile that has a template, once in each generation. This is for the far view,
    /// which does not know which tiles it shows.
    pub fn reload(&mut self, palette: &Palette, assets: &mut GpuAssets) {
        if std::mem::replace(&mut self.reloaded, self.generation) != self.generation {
            for number in 0..self.cells.len() {
                if self.cells[number].template != 0 {
                    self.get(number as u32, palette, assets, || true);
                }
            }
        }
    }

    #[cold]
    fn resolve(
        &mut self,
        number: u32,
        palette: &Palette,
        assets: &mut GpuAssets,
        is_near: bool,
    ) -> CellArt {
        let cell = &mut self.cells[number as usize];
        let Some(tile) = palette.tile(number) else { return *cell };
        let key = TemplateKey {
            tile: tile.key(),
            layout: Layout::Cell(palette.cell_size.into()),
            trim: self.trim,
        };
        cell.overhangs = palette.overhang_of(number).is_some();
        if is_near {
            let (id, template) =
                assets.load(key, tile, |frame| tile.in_cell(frame, palette.cell_size));
            cell.template = id;
            cell.is_loaded = true;
            cell.is_solid = template.is_solid && template.bounds == palette.cell_box();
            self.any_translucent |= !template.is_opaque;
            self.any_solid |= cell.is_solid;
            cell.maps = template.maps;
            self.any_maps |= cell.maps;
            if template.is_animated() {
                self.animated.push(number);
            }
        } else if cell.template == 0 {
            cell.template = assets.templates.id(key, tile);
        }
        *cell
    }

    /// Forgets the palette numbers that have been reassigned or freed.
    #[cold]
    fn follow(&mut self, palette: &Palette) {
        self.cells.resize(palette.len(), CellArt::default());
        match palette.journal.since(self.seen_palette) {
            Some(numbers) => {
                for number in numbers {
                    self.cells[number as usize] = CellArt::default();
                }
            }
            None => {
                for (number, cell) in (0..).zip(&mut self.cells) {
                    if palette.changed_since(number, self.seen_palette) {
                        *cell = CellArt::default();
                    }
                }
            }
        }
        self.cells[0].is_loaded = true;
        self.animated.retain(|&number| self.cells[number as usize].is_loaded);
        self.seen_palette = palette.journal.revision();
    }
}
