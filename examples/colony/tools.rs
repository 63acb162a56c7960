//! What the pointer does: hovering, selecting, ordering, building and clearing.

use multiplane::depth::{Hit, Role};
use multiplane::glm::{DVec2, IVec2};
use multiplane::{
    Button, Camera, CharacterId, Color, GridLayer, Image, Input, Key, LayerId, Rect, Result, Tile,
    Tileset,
};

use crate::land;
use crate::world::Colony;

const SELECTED: Color = Color::rgb(120, 245, 255);

pub struct Tools {
    /// Each has one tile at most: the outline of the hovered cell, and the building to be.
    cursor: LayerId<GridLayer>,
    ghost: LayerId<GridLayer>,
    outline: Tile,
    hovered: Option<IVec2>,
    building: Option<usize>,
    selected: Vec<CharacterId>,
    drag_start: Option<DVec2>,
}

impl Tools {
    pub fn new(colony: &mut Colony) -> Result<Self> {
        let scene = &mut colony.scene;
        let (cursor, ghost) = (scene.add(land::grid()?), scene.add(land::grid()?));
        scene.link(cursor, colony.people, Role::Floor);
        scene.link(ghost, colony.people, Role::Upright);
        let outline = Image::from_fn([32, 16], |x, y| {
            let outwards = (f64::from(x) - 15.5).abs() + 2.0 * (f64::from(y) - 7.5).abs();
            let alpha = if outwards > 16.0 {
                0
            } else if outwards > 14.0 {
                255
            } else {
                70
            };
            Color::rgba(255, 255, 255, alpha)
        })?;
        let outline = Tileset::collection([outline]).tile(0)?;
        Ok(Self {
            cursor,
            ghost,
            outline,
            hovered: None,
            building: None,
            selected: Vec::new(),
            drag_start: None,
        })
    }

    /// Returns the box that is being dragged out on the screen, if any.
    pub fn update(&mut self, colony: &mut Colony, camera: &Camera, input: &Input) -> Option<Rect> {
        for (kind, key) in
            [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4].into_iter().enumerate()
        {
            if input.was_pressed(key) {
                self.building = Some(kind).filter(|_| self.building != Some(kind));
            }
        }
        let ground_at = |colony: &Colony, pointer| {
            colony.scene[colony.ground].pick(&colony.scene.view(colony.ground, camera), pointer)
        };
        // The ghost must not be what a click finds.
        self.hover(colony, None);
        for &(button, pointer) in input.clicks() {
            match (button, self.building, ground_at(colony, pointer)) {
                (Button::Left, Some(kind), Some(cell)) => colony.build(cell, kind),
                (Button::Left, None, _) => self.drag_start = Some(pointer),
                (Button::Right, _, cell) => match colony.scene.pick(colony.people, camera, pointer)
                {
                    Some(Hit::Cell(grid, cell)) if grid == colony.props => {
                        colony.scene[grid].clear_cell(cell)
                    }
                    _ => self.send_to(colony, cell),
                },
                _ => {}
            }
        }
        let cell = input.pointer().and_then(|pointer| ground_at(colony, pointer));
        self.hover(colony, cell);

        let dragged = Rect::from_corners(self.drag_start?, input.pointer()?);
        if !input.is_button_held(Button::Left) {
            self.drag_start = None;
        }
        self.select(colony, camera, dragged);
        Some(dragged)
    }

    fn hover(&mut self, colony: &mut Colony, cell: Option<IVec2>) {
        if let Some(old) = std::mem::replace(&mut self.hovered, cell) {
            for grid in [self.cursor, self.ghost] {
                colony.scene[grid].clear_cell(old);
                colony.scene[grid].set_lift(old, 0);
            }
        }
        let Some(cell) = cell else { return };
        let color = if colony.is_free(cell) {
            Color::rgba(190, 255, 190, 170)
        } else {
            Color::rgba(255, 90, 90, 170)
        };
        let (lift, scene) = (colony.scene[colony.ground].lift(cell), &mut colony.scene);
        scene[self.cursor].set(cell, &self.outline);
        scene[self.cursor].set_lift(cell, lift);
        if let Some(kind) = self.building {
            scene[self.ghost].set(cell, &colony.buildings[kind]);
            scene[self.ghost].set_lift(cell, lift);
            scene[self.ghost].set_color(cell, color);
        }
    }

    fn select(&mut self, colony: &mut Colony, camera: &Camera, on_screen: Rect) {
        let (view, now) = (colony.scene.view(colony.people, camera), colony.scene.time());
        let area = Rect::new(
            view.from_screen(on_screen.min),
            view.from_screen(on_screen.max.add_scalar(1.0)),
        );
        let people = &mut colony.scene[colony.people];
        for &id in &self.selected {
            people[id].set_flash(SELECTED, 0.0);
        }
        self.selected = people.overlapping(area, now);
        for &id in &self.selected {
            people[id].set_flash(SELECTED, 0.5);
        }
    }

    fn send_to(&self, colony: &mut Colony, cell: Option<IVec2>) {
        let Some(cell) = cell else { return };
        for settler in colony.settlers.iter_mut().filter(|it| self.selected.contains(&it.id)) {
            settler.home = cell.cast();
            settler.patience = 0.0;
        }
    }
}
