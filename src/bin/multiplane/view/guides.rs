//! Draws the grid, objects and collision shapes over a map, in screen pixels.

use multiplane::formats::ldtk::LevelData;
use multiplane::formats::sprites::SpriteSheet;
use multiplane::glm::{DVec2, IVec2, vec2};
use multiplane::shapes::{Shape, ShapesLayer};
use multiplane::text::Label;
use multiplane::tiled::{MapData, MapLayer, Object};
use multiplane::{Camera, Color, GridLayer, Layer, LayerView, Orientation, Rect, Scene};

use super::panels::Theme;
use crate::content::Data;
use crate::outlines::{OBJECTS, boxed, outline};

const GRID: Color = Color::rgba(70, 70, 80, 170);

const COLLISIONS: Color = Color::rgb(255, 90, 120);
/// With more cells than this in view, the guides would be too small to read, and are left out.
const MAX_CELLS: i64 = 20_000;
const MAX_NAMES: usize = 2000;

pub struct Guides<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub theme: &'a Theme,
    pub out: &'a mut ShapesLayer,
}

/// The layers that are not hidden, from the bottom up.
pub fn shown_layers<'a>(
    map: &'a MapData,
    scene: &'a Scene,
    camera: &Camera,
) -> impl DoubleEndedIterator<Item = (&'a MapLayer, Option<&'a GridLayer>, LayerView)> {
    map.layers().iter().filter_map(move |layer| {
        let id = layer.handles().next().filter(|id| scene[*id].is_visible())?;
        let grid = scene.typed::<GridLayer>(id).map(|grid| &scene[grid]);
        Some((layer, grid, scene.view(id, camera)))
    })
}

impl Guides<'_> {
    /// Outlines the cells of the lowest visible tile layer that has no parallax. `origin` is the
    /// map's position in the world.
    pub fn add_grid(&mut self, data: Data<'_>, origin: DVec2) {
        let handles = data.layers().into_iter().flat_map(|layer| layer.handles);
        let mut grids = handles.filter_map(|id| self.scene.typed::<GridLayer>(id));
        let Some(id) = grids.find(|id| {
            self.scene[*id].is_visible() && self.scene[*id].parallax() == vec2(1.0, 1.0)
        }) else {
            return;
        };
        let grid = &self.scene[id];
        let view = self.scene.view(id, self.camera);
        let Rect { min, max } = data.bounds();
        let bounds = Rect::new(min - origin, max - origin);
        let is_hexagonal = matches!(grid.orientation(), Orientation::Hexagonal { .. });
        for cell in cells_in(grid, near_view(&view)) {
            if bounds.contains(grid.cell_to_point(cell.cast().add_scalar(0.5))) {
                // The cell's neighbours draw its other sides.
                let corners = grid.cell_outline(cell).take(if is_hexagonal { 4 } else { 3 });
                let crisp = corners.map(|at| view.to_screen(at).map(|at| at.round() - 0.5));
                self.out.add(Shape::polyline(crisp).with_stroke(GRID));
            }
        }
    }

    pub fn add_objects(&mut self, map: &MapData) {
        let mut names = Vec::new();
        for (layer, _, view) in shown_layers(map, self.scene, self.camera) {
            let near = near_view(&view);
            for object in layer.objects().iter().filter(|object| object.bounds().overlaps(&near)) {
                self.add_outline(object, &view, OBJECTS);
                let name = if object.name().is_empty() { object.class() } else { object.name() };
                let bounds = object.bounds();
                if !name.is_empty() && names.len() < MAX_NAMES {
                    names.push(self.name(name, bounds, &view));
                }
            }
        }
        for name in names {
            self.out.add(name);
        }
    }

    pub fn add_collisions(&mut self, map: &MapData) {
        for (layer, grid, view) in shown_layers(map, self.scene, self.camera) {
            let near = near_view(&view);
            let cells = grid.into_iter().flat_map(|grid| {
                cells_in(grid, near_view(&view))
                    .flat_map(move |cell| map.shapes_in_cell(grid, cell))
            });
            let objects = layer.objects().iter().filter(|object| object.bounds().overlaps(&near));
            for shape in cells.chain(objects.flat_map(|object| map.shapes_of(object))) {
                self.add_outline(&shape, &view, COLLISIONS);
            }
        }
    }

    fn add_outline(&mut self, object: &Object, view: &LayerView, color: Color) {
        let shape = outline(object, |at| view.to_screen(at), 3.0 * self.theme.unit, color);
        self.out.add(shape.with_stroke_width(self.theme.unit));
    }

    pub fn add_entities(&mut self, level: &LevelData) {
        for layer in level.layers() {
            let Some(id) = layer.handles().find(|id| self.scene[*id].is_visible()) else {
                continue;
            };
            let view = self.scene.view(id, self.camera);
            let near = layer
                .entities()
                .iter()
                .filter(|entity| entity.bounds().overlaps(&near_view(&view)));
            for entity in near.take(MAX_NAMES) {
                self.add_named_box(entity.class(), entity.bounds(), &view);
            }
        }
    }

    pub fn add_slices(&mut self, sheet: &SpriteSheet, frame: usize) {
        for (name, slice) in sheet.slices(sheet.frames()[frame].tile()).take(MAX_NAMES) {
            self.add_named_box(name, slice.bounds(), &self.scene.view_at(1.0, self.camera));
        }
    }

    /// Marks the cells of IntGrid layers that are not empty.
    pub fn add_values(&mut self, level: &LevelData, origin: DVec2) {
        let view = self.scene.view_at(1.0, self.camera);
        for layer in level.layers() {
            let Ok(grid) = GridLayer::new(layer.cell_size()) else { continue };
            let corner = origin + layer.offset();
            let Rect { min, max } = near_view(&view);
            for cell in cells_in(&grid, Rect::new(min - corner, max - corner))
                .filter(|cell| layer.value(*cell) != 0)
            {
                let [min, max] =
                    [0.0, 1.0].map(|far| corner + grid.cell_to_point(cell.cast().add_scalar(far)));
                self.out.add(boxed(Rect::new(min, max), |at| view.to_screen(at), COLLISIONS));
            }
        }
    }

    fn add_named_box(&mut self, name: &str, bounds: Rect, view: &LayerView) {
        self.out.add(
            boxed(bounds, |at| view.to_screen(at), OBJECTS).with_stroke_width(self.theme.unit),
        );
        self.out.add(self.name(name, bounds, view));
    }

    /// A label that stands above `bounds`.
    fn name(&self, name: &str, bounds: Rect, view: &LayerView) -> Label {
        let above =
            view.to_screen([bounds.center().x, bounds.min.y]) - vec2(0.0, 4.0 * self.theme.unit);
        self.theme
            .label(name)
            .with_position(above)
            .with_anchor([0.5, 1.0])
            .with_color(OBJECTS)
            .with_outline(Color::BLACK)
            .with_outline_width(self.theme.unit)
    }
}

fn near_view(view: &LayerView) -> Rect {
    let Rect { min, max } = view.visible_rect();
    Rect::new(min.add_scalar(-64.0), max.add_scalar(64.0))
}

/// The cells in the bounding box of an area, or none if there are over `MAX_CELLS`.
fn cells_in(grid: &GridLayer, Rect { min, max }: Rect) -> impl Iterator<Item = IVec2> + use<> {
    let corners = [min, max, vec2(min.x, max.y), vec2(max.x, min.y)].map(|at| grid.cell_at(at));
    let (first, last) = corners
        .iter()
        .fold((corners[0], corners[0]), |(a, b), corner| (a.inf(corner), b.sup(corner)));
    let size = (last.cast::<i64>() - first.cast::<i64>()).add_scalar(1);
    let count = size.x.checked_mul(size.y).filter(|count| *count <= MAX_CELLS).unwrap_or(0);
    (0..count).map(move |at| first + IVec2::new((at % size.x) as i32, (at / size.x) as i32))
}
