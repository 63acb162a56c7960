//! Layers as Rust's collections: `retain` and `Extend`.

use multiplane::meshes::{Mesh, MeshLayer};
use multiplane::shapes::{Item, Shape, ShapesLayer};
use multiplane::text::Label;
use multiplane::*;

use crate::support::art::*;
use crate::support::fixture;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

#[test]
fn characters_that_are_retained_keep_their_handles_and_their_looks() {
    on_both(|gpu| {
        let tiles = tiles();
        let character = |tag: u64| {
            let tile = tiles[tag as usize % tiles.len()].clone();
            let position = [(tag * 37 % 150) as f64, (tag * 23 % 110) as f64];
            Character::new(tile).with_position(position).with_rotation(tag as f64).with_tag(tag)
        };
        let mut scene = Scene::new();
        let crowd = scene.add(CharactersLayer::new());
        scene[crowd].extend((0..200).map(character));
        let ids: Vec<_> = scene[crowd].ids().collect();
        // The first leaves gaps, and the second closes them.
        for divisor in [50, 2] {
            gpu.shot(&scene, &gpu.camera());
            scene[crowd].retain(|character| character.tag() % divisor != 0);
            for (tag, &id) in (0..).zip(&ids) {
                let expected = (tag % divisor != 0).then_some(tag);
                assert_eq!(scene[crowd].get(id).map(Character::tag), expected);
            }
            let rest = scene_of(cast((0..200).filter(|tag| tag % divisor != 0).map(character)));
            assert_same(
                &gpu.shot(&scene, &gpu.camera()),
                &gpu.shot(&rest, &gpu.camera()),
                "retained",
            );
        }
    });
}

#[test]
fn retaining_one_kind_of_item_leaves_the_others() {
    let mut layer = ShapesLayer::new();
    layer.extend(["keep", "drop"].map(Label::new));
    layer.extend([Shape::line([0.0; 2], [9.0; 2])]);
    layer.retain(|label: &Label| label.text() == "keep");
    assert_eq!([layer.iter::<Label>().count(), layer.iter::<Shape>().count()], [1, 1]);
    layer.retain(|_: &Item| false);
    assert!(layer.is_empty());
}

#[test]
fn meshes_are_added_and_retained_in_order() {
    let mut layer = MeshLayer::new();
    layer.extend([1.0, 2.0, 3.0].map(|z| Mesh::new([]).with_z(z)));
    layer.retain(|mesh| mesh.z() != 2.0);
    assert_eq!(layer.iter().map(Mesh::z).collect::<Vec<_>>(), [1.0, 3.0]);
}

#[test]
fn a_grid_is_extended_by_cells_and_retains_by_the_top_tile() {
    let level = formats::ldtk::open(fixture("ldtk/auto.ldtk"), "").unwrap();
    let grids = level.scene.ids().filter_map(|id| level.scene.typed::<GridLayer>(id));
    let is_stacked =
        |grid: &GridLayer| grid.iter().any(|(cell, _)| grid.tiles_in(cell).count() > 1);
    let original = grids.map(|id| &level.scene[id]).find(|grid| is_stacked(grid)).unwrap();

    let mut grid = original.clone();
    let mut tops = Vec::new();
    grid.retain(|cell, tile| {
        tops.push((cell, tile.clone()));
        cell.x % 2 == 0
    });
    assert!(tops.iter().all(|(cell, tile)| original.get(*cell) == Some(tile)));
    assert!(tops.iter().all(|(cell, _)| grid.get(*cell).is_some() == (cell.x % 2 == 0)));
    grid.extend(tops.clone());
    assert!(tops.iter().all(|(cell, tile)| grid.get(*cell) == Some(tile)));
}
