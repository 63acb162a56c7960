//! An isometric island of 512x512 cells, with terraces, fog and 5,000 settlers.
//!
//! The arrows pan and the wheel zooms. Drag to select settlers, and right-click to send them
//! somewhere. 1 to 4 pick up a building or put it away, a click places it, and a right click clears it.

mod land;
mod tools;
mod world;

use multiplane::glm::{DVec2, vec2};
use multiplane::{
    Camera, Character, CharactersLayer, Color, Filter, Image, Input, Key, Rect, Result, Scene,
    Tile, Tileset, Viewport, Window,
};

use tools::Tools;
use world::Colony;

/// The box around the island, in pixels.
const BOUNDS: Rect = Rect { min: DVec2::new(-8192.0, 0.0), max: DVec2::new(8192.0, 8192.0) };
const MINIMAP: DVec2 = DVec2::new(240.0, 120.0);

fn main() -> Result<()> {
    let mut colony = Colony::new()?;
    let mut tools = Tools::new(&mut colony)?;
    for id in colony.scene.ids() {
        colony.scene[id].set_filter(Filter::Smooth);
    }
    let white = Tileset::collection([Image::from_rgba([1, 1], [255; 4])?]).tile(0)?;
    let mut hud = Scene::new();
    let boxes = hud.add(CharactersLayer::new());

    let title = "colony: arrows, wheel, drag to select, 1-4 to build, right click to send or clear";
    let mut window = Window::open(title, [1280, 720])?;
    let mut camera = Camera::new(window.viewport());
    camera.set_position(colony.scene[colony.ground].cell_to_point(colony.villages[0].cast()));
    camera.set_zoom(2.0);
    camera.set_snaps(true);

    while let Some(input) = window.next_frame()?
        && !input.was_pressed(Key::Escape)
    {
        let whole = window.viewport();
        steer(&mut camera, &colony.scene, &input);
        colony.advance(input.dt());
        let dragged = tools.update(&mut colony, &camera, &input);
        window.draw(&colony.scene, &camera)?;

        let corner = whole.logical_size() - MINIMAP.add_scalar(12.0);
        let mut minimap = Camera::new(whole.logical_part(corner, MINIMAP));
        minimap.set_position(BOUNDS.center());
        minimap.set_zoom(zoom_to_fit(minimap.viewport()));
        let shadows = colony.scene[colony.people].shadows().copied();
        colony.scene[colony.people].set_shadows(None);
        window.draw(&colony.scene, &minimap)?;
        colony.scene[colony.people].set_shadows(shadows);

        let (seen, small) = (
            colony.scene.view_at(1.0, &camera).visible_rect(),
            colony.scene.view_at(1.0, &minimap),
        );
        let frame = minimap.viewport().rect();
        let [min, max] =
            [seen.min, seen.max].map(|it| small.to_screen(it).sup(&frame.min).inf(&frame.max));
        let outlines = [frame, Rect { min, max }].into_iter().chain(dragged);
        hud[boxes].replace_all(outlines.flat_map(|rect| outline(rect, &white)));
        let mut screen = Camera::new(whole.with_density(1.0));
        screen.set_position(whole.rect().center());
        window.draw(&hud, &screen)?;
    }
    Ok(())
}

fn zoom_to_fit(viewport: Viewport) -> f64 {
    viewport.logical_size().component_div(&BOUNDS.size()).min()
}

/// Pans, and zooms about the pointer.
fn steer(camera: &mut Camera, scene: &Scene, input: &Input) {
    let pointer = input.pointer().unwrap_or(camera.viewport().rect().center());
    let held = scene.view_at(1.0, camera).from_screen(pointer);
    let zoom = camera.zoom().x * 2.0_f64.powf(input.wheel() / 4.0);
    let zoom = zoom.min(4.0).max(zoom_to_fit(camera.viewport()));
    camera.set_zoom(zoom);

    let slip = held - scene.view_at(1.0, camera).from_screen(pointer);
    let position = camera.position() + slip + input.arrows() * 700.0 * input.dt() / zoom;
    let room = (BOUNDS.size() - camera.view_size() / zoom).sup(&DVec2::zeros()) / 2.0;
    camera.set_position(position.sup(&(BOUNDS.center() - room)).inf(&(BOUNDS.center() + room)));
}

/// The four sides of a box, each a pixel thick.
fn outline(rect: Rect, white: &Tile) -> [Character; 4] {
    let (min, max) = (rect.min.map(f64::floor), rect.max.map(f64::floor));
    let (across, down) = (vec2(max.x - min.x + 1.0, 1.0), vec2(1.0, max.y - min.y));
    [(min, across), (vec2(min.x, max.y), across), (min, down), (vec2(max.x, min.y), down)].map(
        |(corner, size)| {
            let side = Character::new(white.clone()).with_anchor([0.0, 0.0]).with_position(corner);
            side.with_scale(size).with_tint(Color::rgba(255, 250, 230, 220))
        },
    )
}
