//! A test scene for each kind of drawing, with a formula for the colour of each pixel. No formula
//! uses the renderer.

use multiplane::effects::{Effect, Group, Mask, Shader};
use multiplane::lighting::{Lamp, Occluder};
use multiplane::meshes::{Mesh, MeshLayer, Part, Vertex};
use multiplane::shapes::{Shape, ShapesLayer};
use multiplane::swarm::{Particle, SwarmLayer};
use multiplane::text::{Font, Label, Pitch};
use multiplane::*;

pub const SIZE: [u32; 2] = [1280, 720];
/// The width and height of a tile, in pixels.
const SIDE: u32 = 16;

pub struct Case {
    pub scene: Scene,
    pub zoom: f64,
    /// The expected colour of the pixel at x, y.
    pub expected: fn(u32, u32) -> Color,
}

type Make = fn() -> Result<Case>;

pub const CASES: [(&str, Make); 10] = [
    ("tiles", tiles),
    ("tiles from afar", tiles_from_afar),
    ("characters", characters),
    ("a swarm", swarm),
    ("a backdrop", backdrop),
    ("a mesh", mesh),
    ("text", text),
    ("a blend mode", blend_mode),
    ("light and shadow", light),
    ("a mask and a shader", mask_and_shader),
];

/// An endlessly repeated tile with no symmetry, so that a wrong flip shows.
fn pattern(x: u32, y: u32) -> Color {
    Color::rgb((x % SIDE * 17) as u8, (y % SIDE * 9) as u8, 120)
}

fn pattern_image() -> Result<Image> {
    Image::from_fn([SIDE; 2], pattern)
}

fn tile_of(image: Image) -> Result<Tile> {
    Tileset::collection([image]).tile(0)
}

fn patterned_backdrop() -> Result<ImageLayer> {
    Ok(ImageLayer::new(pattern_image()?).with_repeat(Repeat::BOTH))
}

/// The top left corner of each tile that would fit on the screen.
fn corners() -> impl Iterator<Item = [f32; 2]> {
    let along = |length: u32| (0..length).step_by(SIDE as usize).map(|at| at as f32);
    along(SIZE[1]).flat_map(move |y| along(SIZE[0]).map(move |x| [x, y]))
}

fn case_of(layer: impl Layer, expected: fn(u32, u32) -> Color) -> Case {
    let mut scene = Scene::new();
    scene.set_background(Color::BLACK);
    scene.add(layer);
    Case { scene, zoom: 1.0, expected }
}

fn tiles() -> Result<Case> {
    let tile = tile_of(pattern_image()?)?;
    let mut grid = GridLayer::new([SIDE; 2])?;
    grid.fill([0, 0], [64, 64], &tile)?;
    grid.fill([0, 8], [64, 8], &tile.flipped(Flip::DIAGONAL))?;
    let expected = |x: u32, y: u32| {
        let is_flipped = (8..16).contains(&(y / 2 / SIDE));
        if is_flipped { pattern(y / 2, x / 2) } else { pattern(x / 2, y / 2) }
    };
    Ok(Case { zoom: 2.0, ..case_of(grid, expected) })
}

fn tiles_from_afar() -> Result<Case> {
    fn stripe(column: u32) -> Color {
        [Color::rgb(200, 40, 40), Color::rgb(40, 200, 40), Color::rgb(40, 40, 200)]
            [column as usize % 3]
    }
    let mut grid = GridLayer::new([SIDE; 2])?;
    for column in 0..SIZE[0] / 2 {
        // Every cell has the same tile, and the stripes come from the cells' colours.
        grid.set_colors([column as i32, 0], 1, &[stripe(column); SIZE[1] as usize / 2]);
    }
    let white = tile_of(Image::from_fn([SIDE; 2], |_, _| Color::WHITE)?)?;
    grid.fill([0, 0], SIZE.map(|side| side / 2), &white)?;
    Ok(Case { zoom: 2.0 / f64::from(SIDE), ..case_of(grid, |x, _| stripe(x / 2)) })
}

fn characters() -> Result<Case> {
    let character = Character::new(tile_of(pattern_image()?)?).with_anchor([1.0, 1.0]);
    let turned = character.with_rotation(std::f64::consts::PI);
    let mut crowd = CharactersLayer::new();
    crowd.extend(corners().map(|corner| turned.clone().with_position(corner)));
    Ok(case_of(crowd, |x, y| pattern(SIDE - 1 - x % SIDE, SIDE - 1 - y % SIDE)))
}

fn swarm() -> Result<Case> {
    let mut swarm = SwarmLayer::new([tile_of(pattern_image()?)?]).with_anchor([0.0, 0.0]);
    swarm.particles_mut().extend(corners().map(|position| Particle { position, tile: 0 }));
    Ok(case_of(swarm, pattern))
}

fn backdrop() -> Result<Case> {
    // The middle of the view is at 640, 360, and the layer has moved only half as far.
    Ok(case_of(patterned_backdrop()?.with_parallax(0.5), |x, y| pattern(x + 320, y + 140)))
}

fn mesh() -> Result<Case> {
    let corners = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[right, down]: [u8; 2]| {
        let position = [(right, SIZE[0]), (down, SIZE[1])]
            .map(|(share, side)| f64::from(u32::from(share) * side));
        Vertex::new(position, [0.5; 2]).with_color(Color::rgb(255 * right, 255 * down, 0))
    });
    let ramps = Part::new(Image::from_rgba([1, 1], [255; 4])?)
        .with_triangles(corners, &[0, 1, 2, 2, 1, 3])?;
    let mut meshes = MeshLayer::new();
    meshes.add(Mesh::new([ramps]));
    Ok(case_of(meshes, |x, y| Color::rgb((x * 256 / SIZE[0]) as u8, (y * 256 / SIZE[1]) as u8, 0)))
}

fn text() -> Result<Case> {
    fn glyph(x: u32, y: u32) -> bool {
        x % SIDE < y % SIDE
    }
    let sheet =
        Image::from_fn(
            [SIDE; 2],
            |x, y| if glyph(x, y) { Color::WHITE } else { Color::TRANSPARENT },
        )?;
    let font = Font::from_grid(sheet, [SIDE; 2], "a", Pitch::Fixed)?;
    let line = Label::new("a".repeat((SIZE[0] / SIDE) as usize))
        .with_font(&font)
        .with_color(Color::rgb(255, 200, 0));
    let mut words = ShapesLayer::new();
    words.extend(
        corners().filter(|[x, _]| *x == 0.0).map(|corner| line.clone().with_position(corner)),
    );
    Ok(case_of(words, |x, y| if glyph(x, y) { Color::rgb(255, 200, 0) } else { Color::BLACK }))
}

/// Tests `Difference`, a blend mode that reads a copy of the framebuffer.
fn blend_mode() -> Result<Case> {
    let mut case = case_of(patterned_backdrop()?, |x, y| {
        let Color { r, g, b, .. } = pattern(x, y);
        Color::rgb(r.abs_diff(100), g.abs_diff(100), b.abs_diff(100))
    });
    let gray = ImageLayer::new(Image::from_rgba([1, 1], [100, 100, 100, 255])?);
    case.scene.add(gray.with_fill(Fill::Stretch).with_blend(Blend::Difference));
    Ok(case)
}

/// A lamp in the middle, and a wall across all of the view at x = 800.
fn light() -> Result<Case> {
    let white = ImageLayer::new(Image::from_fn([SIDE; 2], |_, _| Color::WHITE)?);
    let mut case = case_of(white.with_repeat(Repeat::BOTH), |x, y| {
        let distance = (f64::from(x) - 639.5).hypot(f64::from(y) - 359.5);
        let share = if x < 800 { (1.0 - distance / 500.0).max(0.0).powi(2) } else { 0.0 };
        Color::rgb(20 + (200.0 * share) as u8, 20 + (100.0 * share) as u8, 40)
    });
    let lighting = case.scene.lighting_mut();
    lighting.ambient = Color::rgb(20, 20, 40);
    lighting.wall_depth = 0.0;
    let lamp = Lamp::point([640.0, 360.0], 500.0).with_color(Color::rgb(200, 100, 0));
    lighting.lamps.push(lamp.with_casts_shadows(true));
    lighting.occluders.push(Occluder::polyline([[800.0, -900.0], [800.0, 1600.0]]));
    Ok(case)
}

fn mask_and_shader() -> Result<Case> {
    let mut case = case_of(patterned_backdrop()?, |x, y| {
        let Color { r, g, b, .. } = pattern(x, y);
        if (100..900).contains(&x) && (50..600).contains(&y) {
            Color::rgb(b, r, g)
        } else {
            Color::BLACK
        }
    });
    let window = case.scene.add(ShapesLayer::new().with_order(1));
    case.scene[window]
        .add(Shape::rect(Rect::new([100.0, 50.0], [900.0, 600.0])).with_fill(Color::WHITE));
    let swizzle = Effect::Shader(Shader::new("vec4 shade(Fragment f) { return f.color.brga; }"));
    let mask = Mask::inside(1..=1).with_hides_layers(true);
    case.scene.groups_mut().push(Group::new(0..=0).with_effect(swizzle).with_mask(mask));
    Ok(case)
}
