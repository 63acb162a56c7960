//! Art in which every texel can be told from every other.

use fastrand::Rng;
use multiplane::effects::{Bloom, Effect, Group, Shader};
use multiplane::lighting::{Lamp, Walls};
use multiplane::shapes::{ItemKind, Panel, Shape, ShapesLayer};
use multiplane::text::Label;
use multiplane::*;

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);

pub const ORIENTATIONS: [Orientation; 7] = [
    Orientation::Orthogonal,
    Orientation::Isometric,
    Orientation::Staggered(Stagger::OddRows),
    Orientation::Staggered(Stagger::EvenColumns),
    Orientation::Hexagonal { stagger: Stagger::EvenRows, side: 4 },
    Orientation::Hexagonal { stagger: Stagger::OddColumns, side: 6 },
    Orientation::Oblique { skew: [5, -3] },
];

pub fn painted(size: [u32; 2], paint: impl FnMut(u32, u32) -> Color) -> Image {
    Image::from_fn(size, paint).unwrap()
}

/// Opaque noise, or with `holes` noise with transparent pixels and a transparent top row.
pub fn noise(seed: u64, size: [u32; 2], holes: bool) -> Image {
    let mut random = Rng::with_seed(seed);
    painted(size, |_, y| {
        if holes && (y == 0 || random.u8(..4) == 0) {
            Color::TRANSPARENT
        } else {
            Color::rgb(random.u8(..), random.u8(..), random.u8(..))
        }
    })
}

pub fn tile_of(image: Image) -> Tile {
    Tileset::collection([image]).tile(0).unwrap()
}

pub fn plain(size: [u32; 2], color: Color) -> Tile {
    tile_of(painted(size, |_, _| color))
}

/// Four opaque tiles of 8x8, two with holes, and two that are larger than that.
pub fn tiles() -> Vec<Tile> {
    let sheet = Tileset::sheet(noise(1, [16, 16], false), [8, 8]).unwrap();
    let others = Tileset::collection(
        [[8, 8], [8, 8], [11, 27], [20, 9]]
            .into_iter()
            .zip(2..)
            .map(|(size, seed)| noise(seed, size, true)),
    );
    [sheet, others].iter().flat_map(|set| (0..4).map(|index| set.tile(index).unwrap())).collect()
}

pub fn any_of(random: &mut Rng, tiles: &[Tile]) -> Tile {
    random.choice(tiles).unwrap().clone().flipped(random.choice(Flip::ALL).unwrap())
}

/// Fills this share of the cells within `reach` of the origin.
pub fn scatter(
    mut grid: GridLayer,
    random: &mut Rng,
    tiles: &[Tile],
    reach: i32,
    share: f64,
) -> GridLayer {
    for cell in (-reach..reach).flat_map(|y| (-reach..reach).map(move |x| [x, y])) {
        if random.f64() < share {
            grid.set(cell, &any_of(random, tiles));
        }
    }
    grid
}

/// Cells of 12x8 around the origin, two in three with a tile that is not flipped, and a third lifted.
pub fn hills(orientation: Orientation, seed: u64, reach: i32) -> GridLayer {
    let (mut random, tiles) = (Rng::with_seed(seed), tiles());
    let mut grid = GridLayer::oriented([12, 8], orientation).unwrap();
    for cell in (-reach..reach).flat_map(|y| (-reach..reach).map(move |x| [x, y])) {
        if random.u8(..3) > 0 {
            grid.set(cell, random.choice(&tiles).unwrap());
        }
        if random.u8(..3) == 0 {
            grid.set_lift(cell, random.i32(-20..50));
        }
    }
    grid
}

pub fn scene_of(layer: impl Layer) -> Scene {
    let mut scene = Scene::new();
    scene.add(layer);
    scene
}

/// A layer of one label, shape or panel.
pub fn layer_of(item: impl ItemKind) -> ShapesLayer {
    let mut layer = ShapesLayer::new();
    layer.add(item);
    layer
}

/// One of each kind of item, near the origin.
pub fn signs() -> ShapesLayer {
    let frame = tile_of(noise(5, [9, 9], false));
    let mut layer = layer_of(Panel::new(frame, [3; 4], Rect::new([-30.0, -20.0], [34.0, 12.0])));
    layer.add(Shape::ellipse([20.0, 14.0], [12.0, 7.0]).with_fill(BLUE).with_stroke(GREEN));
    layer.add(Shape::rounded_rect(Rect::new([-28.0, 3.0], [0.5, 26.0]), 6.0).with_fill(RED));
    layer.add(Label::new("Inn →").with_position([-26.0, -18.0]).with_outline(Color::BLACK));
    layer.add(Label::new("Öl").with_font(&super::fonts::dejavu()).with_position([4.0, -16.0]));
    layer
}

pub fn cast(characters: impl IntoIterator<Item = Character>) -> CharactersLayer {
    let mut layer = CharactersLayer::new();
    layer.replace_all(characters);
    layer
}

/// One of everything, around the origin.
pub fn busy_scene() -> Scene {
    let (mut random, tiles, mut scene) = (Rng::with_seed(9), tiles(), Scene::new());
    scene.set_background(Color::rgb(10, 40, 90));
    scene.add(
        ImageLayer::new(noise(7, [37, 23], true)).with_repeat(Repeat::BOTH).with_parallax(0.5),
    );
    scene.add(scatter(GridLayer::new([8, 8]).unwrap(), &mut random, &tiles, 40, 0.3));
    let mut crowd = |count| {
        let place = |_| {
            Character::new(any_of(&mut random, &tiles))
                .with_position([(); 2].map(|()| f64::from(random.i32(-150..150))))
        };
        cast((0..count).map(place)).with_sort(Sort::Feet)
    };
    let mut shadows = Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0));
    shadows.softness = 2.0;
    scene.add(crowd(60));
    scene.add(crowd(30).with_shadows(shadows).with_order(1));
    scene.add(
        crowd(40)
            .with_blend(Blend::Overlay)
            .with_parallax([1.5, -1.0])
            .with_opacity(0.8)
            .with_order(2),
    );
    scene
}

/// One colour everywhere, with no light on it yet.
pub fn unlit_floor(color: Color) -> Scene {
    let mut scene =
        scene_of(ImageLayer::new(painted([4, 4], |_, _| color)).with_repeat(Repeat::BOTH));
    scene.lighting_mut().ambient = Color::BLACK;
    scene
}

/// [`busy_scene`], with one of each kind of light, group and effect.
pub fn lavish_scene() -> Scene {
    let (mut scene, tiles) = (busy_scene(), tiles());
    tiles[0].set_normal_map(&noise(3, [8, 8], false)).unwrap();
    let walls =
        scatter(GridLayer::new([8, 8]).unwrap(), &mut Rng::with_seed(2), &tiles[..1], 40, 0.03);
    scene.add(walls.with_walls(Walls::cells()).with_name("walls"));
    scene.add(signs());
    let lighting = scene.lighting_mut();
    lighting.ambient = Color::rgb(90, 80, 120);
    lighting.lamps = vec![
        Lamp::point([3.0, 5.0], 70.0).with_casts_shadows(true).with_size(2.0),
        Lamp::cone([-50.0, -30.0], 90.0, 0.5, 1.0),
        Lamp::picture([40.0, 20.0], 20.0, tiles[1].clone()),
    ];
    let mut mixer = Shader::new(
        "uniform sampler2D a, b, c, d;
         vec4 shade(Fragment f) {
             vec2 at = floor(f.screen) / 64.0;
             return f.color * (texture(a, at) + texture(b, at) + texture(c, at) + texture(d, at)) / 4.0;
         }",
    );
    for (name, seed) in ["a", "b", "c", "d"].into_iter().zip(1..) {
        mixer.set(name, &noise(seed, [4, 4], false));
    }
    let effects = [Effect::Blur(2.0), Effect::Bloom(Bloom::new(20.0)), Effect::Shader(mixer)];
    let group = Group::new(1..=1).with_opacity(0.8).with_clip(Rect::new([-60.0; 2], [70.0; 2]));
    scene.groups_mut().push(effects.into_iter().fold(group, Group::with_effect));
    scene
}
