//! Painting with Wang sets.

use fastrand::Rng;
use multiplane::glm::{DVec2, IVec2};
use multiplane::terrain::{Kind, Spot, WangSet};
use multiplane::*;

use crate::support::art::painted;
use crate::tiled_data::load;

const SPOTS: [Spot; 8] = {
    use Spot::*;
    [Top, TopRight, Right, BottomRight, Bottom, BottomLeft, Left, TopLeft]
};

fn tiles() -> impl Iterator<Item = Tile> {
    let sheet = Tileset::sheet(painted([1024, 1], |_, _| Color::WHITE), [1, 1]).unwrap();
    (0..).map(move |index| sheet.tile(index).unwrap())
}

/// Every way to give each spot one of two terrains.
fn all_of([off, on]: [u8; 2]) -> impl Iterator<Item = [u8; 8]> {
    (0..=255u8)
        .map(move |bits| std::array::from_fn(|spot| if bits >> spot & 1 == 1 { on } else { off }))
}

/// The 47 in which a corner has terrain only if both sides beside it do.
fn blob() -> impl Iterator<Item = [u8; 8]> {
    all_of([0, 1])
        .filter(|it| [1, 3, 5, 7].iter().all(|&at| it[at] <= it[at - 1].min(it[(at + 1) % 8])))
}

fn set_of(kind: Kind, terrains: impl Iterator<Item = [u8; 8]>) -> WangSet {
    WangSet::new(kind, tiles().zip(terrains).map(|(tile, terrains)| (tile, terrains, 1.0)))
}

/// Where a corner is, going by the cell's outline and not by any rule about neighbours.
fn point_of(grid: &GridLayer, cell: IVec2, spot: usize) -> [i64; 2] {
    let mut corners: Vec<DVec2> = grid.cell_outline(cell).collect();
    let middle = corners.iter().sum::<DVec2>() / 4.0;
    let angle = |it: &DVec2| {
        ((it.y - middle.y).atan2(it.x - middle.x) + 2.5).rem_euclid(std::f64::consts::TAU)
    };
    corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    (2.0 * corners[spot.div_ceil(2) % 4]).map(|it| it as i64).into()
}

#[track_caller]
fn assert_fitting(set: &WangSet, grid: &GridLayer) {
    let mut seen = std::collections::HashMap::new();
    for (cell, tile) in grid.iter() {
        for (spot, terrain) in set.terrains_of(tile).unwrap().into_iter().enumerate() {
            let point =
                if spot % 2 == 0 { side_of(grid, cell, spot) } else { point_of(grid, cell, spot) };
            assert_eq!(*seen.entry(point).or_insert(terrain), terrain, "{cell:?} {spot}");
        }
    }
}

fn side_of(grid: &GridLayer, cell: IVec2, spot: usize) -> [i64; 2] {
    let [a, b] = [spot + 7, spot + 1].map(|corner| point_of(grid, cell, corner % 8));
    [0, 1].map(|axis| (a[axis] + b[axis]) / 2)
}

#[test]
#[ignore = "slow"]
fn neighbours_always_fit_for_each_kind_of_set_and_grid() {
    let staggers = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    for orientation in [Orientation::Orthogonal, Orientation::Isometric]
        .into_iter()
        .chain(staggers.map(Orientation::Staggered))
    {
        for (kind, terrains) in [
            (Kind::Corner, [1, 2]),
            (Kind::Edge, [0, 1]),
            (Kind::Mixed, [1, 2]),
            (Kind::Corner, [0, 1]),
        ] {
            let (set, mut random) = (set_of(kind, all_of(terrains)), Rng::with_seed(1));
            let mut grid = GridLayer::oriented([16, 16], orientation).unwrap();
            for _ in 0..150 {
                let (cell, spot, terrain) = (
                    [random.i32(-4..4), random.i32(-4..4)],
                    random.usize(..9),
                    terrains[random.usize(..2)],
                );
                match SPOTS.get(spot) {
                    Some(&spot) => set.paint(&mut grid, cell, spot, terrain),
                    None => set.paint_cell(&mut grid, cell, terrain),
                };
                let checked = if spot == 8 { usize::from(kind == Kind::Corner) } else { spot };
                if kind == Kind::Mixed || (checked % 2 == 1) == (kind == Kind::Corner) {
                    assert_eq!(set.terrain_at(&grid, cell, SPOTS[checked]), Some(terrain));
                }
                assert_fitting(&set, &grid);
            }
            assert!((40..=144).contains(&grid.iter().count()), "{orientation:?} {kind:?}");
        }
    }
}

#[test]
fn a_third_terrain_is_put_between_two_that_no_tile_joins() {
    let (grass, sand, water) = (1, 2, 3);
    let set = set_of(Kind::Corner, all_of([grass, sand]).chain(all_of([sand, water])));
    let mut grid = GridLayer::new([16, 16]).unwrap();
    for at in 0..81 {
        set.paint_cell(&mut grid, [at % 9, at / 9], grass);
    }
    let before = grid.clone();
    let changed = set.paint(&mut grid, [4, 4], Spot::TopLeft, water);
    assert!(changed.len() == 16 && changed.iter().all(|cell| before.get(*cell) != grid.get(*cell)));
    assert_eq!(
        [2, 3, 4, 5, 6].map(|x| set.terrain_at(&grid, [x, 4], Spot::TopLeft).unwrap()),
        [grass, sand, water, sand, grass]
    );
    assert_eq!(grid.iter().filter(|(cell, tile)| before.get(*cell) != Some(tile)).count(), 16);
    assert_fitting(&set, &grid);

    set.paint(&mut grid, [0, 0], Spot::TopLeft, 0);
    set.paint_cell(&mut grid, [7, 7], 9);
    set.paint(&mut grid, [i32::MAX, i32::MIN], Spot::TopRight, grass);
    assert_eq!(grid.iter().count(), 121 - 4 + 1);
}

#[test]
fn a_blob_set_is_painted_by_spots_or_joined_cell_by_cell() {
    assert_eq!(blob().count(), 47);
    let (mut random, mut grid) = (Rng::with_seed(2), GridLayer::new([16, 16]).unwrap());
    let set = set_of(Kind::Mixed, blob());
    for _ in 0..40 {
        set.paint_cell(
            &mut grid,
            [random.i32(0..12), random.i32(0..12)],
            u8::from(random.u8(..4) > 0),
        );
        assert_fitting(&set, &grid);
    }
    for set in [set, set_of(Kind::Edge, all_of([0, 1]))] {
        let mut filled = [[false; 6]; 6];
        grid.clear();
        for _ in 0..300 {
            let (x, y, is_filled) = (random.usize(..6), random.usize(..6), random.u8(..3) > 0);
            filled[x][y] = is_filled;
            set.connect(&mut grid, [x as i32, y as i32], is_filled.into());
            assert_fitting(&set, &grid);
            for (x, y) in (0..30).map(|at| (at / 6, at % 6)) {
                let expected = filled[x][y].then_some(filled[x + 1][y].into());
                assert_eq!(set.terrain_at(&grid, [x as i32, y as i32], Spot::Right), expected);
            }
        }
    }
}

#[test]
fn a_turned_tile_has_the_terrains_that_the_set_lists_for_it() {
    let tile = tiles().next().unwrap();
    let listed = [(tile.clone(), [1; 8], 1.0), (tile.turned(1), [2; 8], 1.0)];
    let set = WangSet::new(Kind::Mixed, listed.clone());
    for (tile, terrains, _) in listed {
        assert_eq!(set.terrains_of(&tile), Some(terrains));
    }
}

#[test]
fn choices_follow_weights_and_the_seed_and_not_the_order_of_painting() {
    let set = WangSet::new(
        Kind::Corner,
        tiles().zip([3.0, 1.0, 0.0]).map(|(tile, weight)| (tile, [1; 8], weight)),
    );
    let field = |set: &WangSet, cells: &mut dyn Iterator<Item = i32>| {
        let mut grid = GridLayer::new([16, 16]).unwrap();
        for at in cells {
            set.paint_cell(&mut grid, [at % 60, at / 60], 1);
        }
        (0..3600).map(|at| grid.get([at % 60, at / 60]).unwrap().index()).collect::<Vec<_>>()
    };
    let first = field(&set, &mut (0..3600));
    let counts = [0, 1, 2].map(|index| first.iter().filter(|it| **it == index).count());
    assert!((2600..2800).contains(&counts[0]) && counts[2] == 0, "{counts:?}");
    assert_eq!(first, field(&set, &mut (0..3600).rev()));
    assert_ne!(first, field(&set.with_seed(1), &mut (0..3600)));
}

fn terrain_sets(tileset: &str) -> (Vec<tiled::TerrainSet>, Tileset, usize) {
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="set"/></map>"#;
    let text = if tileset.starts_with('<') {
        format!(
            r#"<tileset tilewidth="8" tileheight="8"><image source="art.png"/>{tileset}</tileset>"#
        )
    } else {
        format!(r#"{{"tilewidth": 8, "tileheight": 8, "image": "art.png", {tileset}}}"#)
    };
    let map = load(&[("map", map), ("set", &text)]).unwrap();
    (
        map.tilesets()[0].terrain_sets().to_vec(),
        map.tilesets()[0].tileset().clone(),
        map.warnings().len(),
    )
}

#[test]
fn sets_are_read_in_every_form_that_they_have_had() {
    for text in [
        r#"<wangsets><wangset type="corner"><wangcolor name="Grass"/><wangcolor name="Water"/><wangtile tileid="3" wangid="0,2,0,1,0,0,0,1"/></wangset></wangsets>"#,
        r#"<wangsets><wangset><wangcornercolor name="Grass"/><wangcornercolor name="Water"/><wangtile tileid="3" wangid="0x10001020"/></wangset></wangsets>"#,
        r#"<terraintypes><terrain name="Grass"/><terrain name="Water"/></terraintypes><tile id="3" terrain="0,1,,0"/>"#,
        r#""wangsets": [{"type": "corner", "colors": [{"name": "Grass"}, {"name": "Water"}], "wangtiles": [{"tileid": 3, "wangid": [0, 2, 0, 1, 0, 0, 0, 1]}]}]"#,
        r#""wangsets": [{"edgecolors": [], "cornercolors": [{"name": "Grass"}, {"name": "Water"}], "wangtiles": [{"tileid": 3, "wangid": [0, 2, 0, 1, 0, 0, 0, 1]}]}]"#,
        r#""terrains": [{"name": "Grass"}, {"name": "Water"}], "tiles": {"3": {"terrain": [0, 1, -1, 0]}}"#,
    ] {
        let (sets, tileset, warnings) = terrain_sets(text);
        assert_eq!(
            (sets.len(), warnings, sets[0].kind(), sets[0].number_of("Water")),
            (1, 0, Kind::Corner, Some(2)),
            "{text}"
        );
        let (set, tile) = (sets[0].wang_set().unwrap(), tileset.tile(3).unwrap());
        assert_eq!(set.terrains_of(&tile), Some([0, 2, 0, 1, 0, 0, 0, 1]), "{text}");
        assert_eq!(
            set.terrains_of(&tile.flipped(Flip::DIAGONAL | Flip::HORIZONTAL)),
            Some([0, 1, 0, 2, 0, 1, 0, 0])
        );
    }
    let faulty = r#"<wangsets><wangset type="hex"/><wangset type="edge"><wangcolor/><wangtile tileid="99" wangid="1,0,0,0,0,0,0,0"/>
        <wangtile tileid="1" wangid="1,2"/></wangset></wangsets>"#;
    assert_eq!((terrain_sets(faulty).0.len(), terrain_sets(faulty).2), (1, 3));
    assert!(terrain_sets(r#""wangsets": 7, "terrains": [1], "transformations": []"#).0.is_empty());
}

#[test]
fn a_tilesets_probabilities_and_transformations_count() {
    let set = |transformations: &str| {
        let text = format!(
            r#"<transformations {transformations}/><tile id="1" probability="0"/><wangsets><wangset type="edge"><wangcolor name="Road"/>
            <wangtile tileid="0" wangid="1,0,0,0,0,0,0,0"/><wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
            <wangtile tileid="2" wangid="0,0,0,0,1,0,0,0"/><wangtile tileid="3" wangid="1,0,1,0,1,0,1,0"/></wangset></wangsets>"#
        );
        terrain_sets(&text).0[0].wang_set().unwrap()
    };
    let ends = |set: WangSet, spot| {
        let mut grid = GridLayer::new([8, 8]).unwrap();
        let end = |at: i32| {
            set.paint(&mut grid, [9 * at, 0], spot, 1);
            grid.get([9 * at, 0])
                .map(|tile| {
                    (tile.index(), Flip::ALL.iter().position(|it| *it == tile.flip()).unwrap())
                })
                .unwrap()
        };
        (0..60).map(end).collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert_eq!(ends(set(""), Spot::Top), [(0, 0)]);
    assert_eq!(ends(set(r#"vflip="1""#), Spot::Top), [(0, 0), (2, 2)]);
    assert_eq!(ends(set(r#"vflip="1" preferuntransformed="1""#), Spot::Top), [(0, 0)]);
    assert_eq!(ends(set(r#"rotate="1""#), Spot::Right), [(0, 5), (2, 6)]);
}
