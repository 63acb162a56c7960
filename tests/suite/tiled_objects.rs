//! Objects and collision shapes, where a game needs them.

use std::path::Path;

use fastrand::Rng;
use multiplane::glm::vec2;
use multiplane::tiled::{Map, Object, Shape};
use multiplane::*;

use crate::support::art::painted;
use crate::support::fixture;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::tiled_data::load;

fn open(name: &str) -> Map {
    tiled::open(fixture(&format!("inputs/game-data/{name}.tmx"))).unwrap()
}

fn first_tile(map: &Map) -> &tiled::TileData {
    map.tile_data(&map.tilesets()[0].tileset().tile(0).unwrap()).unwrap()
}

#[test]
fn values_that_no_picture_shows_are_right() {
    let diamond = [[4.0, 4.0], [8.0, 6.0], [4.0, 8.0], [0.0, 6.0]].map(glm::DVec2::from);
    assert_eq!(first_tile(&open("isometric-grid-shapes")).shapes()[0].outline(), diamond);

    let bounds = |map, name| open(map).object(name).unwrap().bounds();
    assert_eq!(bounds("object-tile-offset", "chest"), Rect::new([20.0, 10.0], [28.0, 18.0]));
    assert_eq!(bounds("isometric-text-box", "sign"), Rect::new([64.0, 16.0], [104.0, 26.0]));

    let map = open("shapes-of-a-scaled-object");
    let shape = map.shapes_of(map.object("gate").unwrap()).next().unwrap();
    assert_eq!(shape.bounds(), Rect::new([20.0, 8.0], [24.0, 24.0]));
    assert_eq!(
        (shape.position(), shape.size(), shape.rotation()),
        (vec2(20.0, 8.0), vec2(4.0, 16.0), 0.0)
    );

    let map = open("collision-group-properties");
    let values = ["slope", "sound"].map(|name| first_tile(&map).properties().string(name));
    assert_eq!(values, [Some("left"), Some("stone")]);

    let map = open("file-property-url");
    assert_eq!(
        map.properties().file("music").and_then(Path::to_str),
        Some("https://example.com/a/theme.ogg")
    );

    let map = open("property-type-name");
    let types = ["loot", "facing"].map(|name| map.properties().custom_type(name));
    assert_eq!(types, [Some("Chest"), Some("Side")]);
}

#[test]
fn objects_are_found_by_id_and_through_properties() {
    let text = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <objectgroup name="Levers"><object id="7" name="lever"><properties>
            <property name="opens" type="object" value="3"/><property name="unset" type="object" value="0"/>
        </properties></object><object name="old"/></objectgroup>
        <objectgroup name="Doors"><object id="3" name="door" x="5"/></objectgroup></map>"#;
    let mut map = load(&[("map", text)]).unwrap();
    let lever = map.object_by_id(7).unwrap().properties();
    let door = lever.object("opens").unwrap();
    assert_eq!(
        (map.object_by_id(door).unwrap().name(), map.layer_of(door).unwrap().name()),
        ("door", "Doors")
    );
    assert!(lever.object("unset").is_none() && map.object_by_id(0).is_none());

    let tile = Tileset::collection([painted([1, 1], |_, _| Color::WHITE)]).tile(0).unwrap();
    let actors = map.data.find::<CharactersLayer>("Doors").unwrap();
    for object in map.data.objects() {
        map.scene[actors].add(Character::new(tile.clone()).with_position(object.position()));
    }
    assert_eq!(map.scene[actors].len(), 3);
    assert!(
        map.data.find::<GridLayer>("Doors").is_none()
            && map.data.find::<AnyLayer>("Doors").is_some()
    );
}

/// The corners that an object's own numbers give, as a physics engine would be told them.
fn corners_by_numbers(shape: &Object) -> Vec<glm::DVec2> {
    let [width, height] = shape.size().into();
    let own = match shape.shape() {
        Shape::Polygon(corners) => corners.to_vec(),
        _ => vec![vec2(0.0, 0.0), vec2(width, 0.0), vec2(width, height), vec2(0.0, height)],
    };
    own.iter().map(|it| shape.position() + glm::rotate_vec2(it, shape.rotation())).collect()
}

#[test]
fn collision_shapes_lie_on_the_paint_that_they_were_drawn_round() {
    let folder = Folder::new();
    let is_solid = |x, y| (2..6).contains(&x) && (1..3).contains(&y);
    folder.save_image(
        "tile.png",
        &painted([12, 8], |x, y| if is_solid(x, y) { Color::WHITE } else { Color::TRANSPARENT }),
    );
    on_both(|gpu| {
        for seed in 0..96 {
            let mut random = Rng::with_seed(seed);
            let gid = 1 | (seed as u32 % 8) << 29;
            let layer = if seed % 24 < 8 {
                format!(
                    r#"<layer width="1" height="1" x="4" y="4"><data encoding="csv">{gid}</data></layer>"#
                )
            } else {
                let (width, height, turn) =
                    (12 * random.u8(1..4), 8 * random.u8(1..4), 90 * random.u32(..4));
                format!(
                    r#"<objectgroup><object gid="{gid}" x="70" y="60" width="{width}" height="{height}" rotation="{turn}"/></objectgroup>"#
                )
            };
            let (x, y) = (random.i8(-3..4), random.i8(-3..4));
            let alignment = random.choice(["unspecified", "center", "topright"]).unwrap();
            let text = format!(
                r#"<map width="9" height="9" tilewidth="10" tileheight="10"><tileset firstgid="1" objectalignment="{alignment}">
                <tileoffset x="{x}" y="{y}"/><tile id="0"><image source="tile.png"/><objectgroup>
                <object x="2" y="1" width="4" height="2"/><object x="6" y="1" width="2" height="4" rotation="90"/>
                <object x="2" y="1"><polygon points="0,0 4,0 4,2"/></object></objectgroup></tile></tileset>{layer}</map>"#
            );
            let map = tiled::open(folder.save("map.tmx", text)).unwrap();
            let shapes: Vec<_> = match map.find::<GridLayer>("") {
                Some(grid) => map.shapes_in_cell(&map.scene[grid], [4, 4]).collect(),
                None => map.shapes_of(map.objects().next().unwrap()).collect(),
            };
            let paint = painted_bounds(&gpu.shot(&map.scene, &gpu.camera())).unwrap();
            assert_eq!(shapes.len(), 3);
            for shape in shapes {
                let Rect { min, max } = shape.bounds();
                assert!(
                    (min - paint.min).norm() + (max - paint.max).norm() < 1e-9,
                    "seed {seed}: {shape:?} {paint:?}"
                );
                assert_eq!(corners_by_numbers(&shape), shape.outline(), "seed {seed}");
            }
        }
    });
}

#[test]
fn a_slanted_shape_of_a_mirrored_tile_has_a_size_and_a_rotation_of_its_own() {
    let text = r#"<map width="9" height="9" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art.png"/>
        <tile id="0"><objectgroup><object x="2" y="1" width="4" height="2" rotation="30"/></objectgroup></tile></tileset>
        <objectgroup><object gid="2147483649" width="16" height="16"/></objectgroup></map>"#;
    let map = load(&[("map", text)]).unwrap();
    let shape = map.shapes_of(map.objects().next().unwrap()).next().unwrap();
    assert!(
        (shape.size() - vec2(8.0, 4.0)).norm() + (shape.rotation().to_degrees() + 30.0).abs()
            < 1e-9
    );
    let corners = corners_by_numbers(&shape);
    assert!(corners.iter().zip(shape.outline()).all(|(one, other)| (one - other).norm() < 1e-9));
    assert!((corners[1] - vec2(12.0, -14.0)).norm() < 1e-9, "{corners:?}");
}
