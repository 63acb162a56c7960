//! Characters that stand as their sheets say, and files that are opened alone and reloaded.

use multiplane::formats::sprites::SpriteSheet;
use multiplane::lighting::Lamp;
use multiplane::loading::Loader;
use multiplane::*;

use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

fn sheet(folder: &Folder, meta: &str) -> SpriteSheet {
    folder.save_image("art.png", &noise(1, [24, 8], false));
    let text = format!(
        r#"{{"meta": {{"image": "art.png" {meta}}}, "frames": [
        {{"frame": {{"x": 0, "y": 0, "w": 8, "h": 8}}, "pivot": {{"x": 0.25, "y": 0.5}}}},
        {{"frame": {{"x": 8, "y": 0, "w": 16, "h": 8}}, "pivot": {{"x": 3.0, "y": 0.0}}}}]}}"#
    );
    SpriteSheet::open(folder.save("s.json", text)).unwrap()
}

#[test]
fn each_frame_stands_on_its_pivot_at_its_scale_until_an_anchor_is_set() {
    on_both(|gpu| {
        for (meta, scale) in [("", 1.0), (r#", "scale": "0.5""#, 2.0)] {
            let sheet = sheet(&Folder::new(), meta);
            for (number, x, flip) in
                [(0, 30.0, Flip::NONE), (1, 100.0, Flip::NONE), (0, 9.0, Flip::HORIZONTAL)]
            {
                let (frame, time) = (&sheet.frames()[number], 0.05 + number as f64 / 10.0);
                let mut anchor = frame.anchor().unwrap();
                anchor.x = if flip == Flip::NONE { anchor.x } else { 1.0 - anchor.x };
                let by_hand = Character::new(tile_of(frame.tile().image())).with_scale(scale);
                let playing = Character::from_clip(sheet.all_frames(), 0.0);
                let own = playing.clone().with_anchor([0.5, 1.0]).with_flip(flip);
                assert_eq!(own.bounds(time), by_hand.bounds(time));

                let seen =
                    [by_hand.with_anchor(anchor), playing, Character::new(frame.tile().clone())]
                        .map(|it| {
                            let it = it.with_position([x, 20.0]).with_flip(flip);
                            let (bounds, mut scene) = (it.bounds(time), Scene::new());
                            let layer = scene.add(cast([it.clone(), it]));
                            scene.set_time(time);
                            let corner = bounds.min.sup(&[0.0; 2].into()).add_scalar(0.5);
                            assert!(scene.pick(layer, &gpu.camera(), corner).is_some());
                            (gpu.shot(&scene, &gpu.camera()), bounds)
                        });
                for (picture, bounds) in &seen[1..] {
                    assert_same(picture, &seen[0].0, "a pivot");
                    assert_eq!(*bounds, seen[0].1);
                }
            }
        }
    });
}

#[test]
fn a_sheet_brings_its_normal_map() {
    let (folder, normals) = (Folder::new(), noise(2, [24, 8], false));
    folder.save_image("n.png", &normals);
    let tile = sheet(&folder, r#", "normalMap": "n.png""#).frames()[1].tile().clone();
    let by_hand = tile_of(tile.image());
    by_hand.set_normal_map(&normals.crop([8, 0], [16, 8]).unwrap()).unwrap();
    on_both(|gpu| {
        let [read, given, none] =
            [tile.clone(), by_hand.clone(), tile_of(tile.image())].map(|tile| {
                let mut scene = scene_of(cast([Character::new(tile).with_anchor([0.0, 0.0])]));
                scene.lighting_mut().ambient = Color::BLACK;
                scene.lighting_mut().lamps.push(Lamp::point([30.0, 20.0], 90.0));
                gpu.shot(&scene, &gpu.camera())
            });
        assert_same(&read, &given, "normals");
        assert_ne!(read, none);
    });
}

#[test]
fn a_plain_image_and_its_tiles_follow_their_file_and_outlast_a_broken_save() {
    let (folder, mut loader) = (Folder::new(), Loader::new().with_watching(true));
    let path = folder.save_image("a.png", &painted([8, 4], |_, _| RED));
    let mut image = loader.open_image(&path).unwrap();
    let mut tiles = loader.open_tiles(&path, |image| Tileset::sheet(image, [4, 4])).unwrap();
    let kept = tiles.tile(1).unwrap();

    folder.save("a.png", b"\x89PNG");
    assert!(loader.reload(&mut image).is_err() && loader.reload(&mut tiles).is_err());
    assert_eq!([at(&image, 0, 0), at(&kept.image(), 0, 0)], [RED; 2]);

    folder.save_image("a.png", &painted([8, 8], |_, _| GREEN));
    assert_eq!([loader.reload(&mut image), loader.reload(&mut tiles)], [Ok(true), Ok(true)]);
    assert_eq!([at(&image, 0, 7), at(&kept.image(), 0, 0)], [GREEN; 2]);
    assert!(tiles.tile(1) == Ok(kept) && tiles.tile(3).is_ok());
}
