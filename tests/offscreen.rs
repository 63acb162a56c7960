//! `Offscreen` as a game's own tests use it: from the test harness's threads, several at a time.
//!
//! `.ci/drivers` also runs this on Windows.

use multiplane::*;

fn color_of(offscreen: &mut Offscreen, color: Color) -> Option<Color> {
    let mut scene = Scene::new();
    let tile =
        Tileset::collection([Image::from_fn([8, 8], |_, _| color).unwrap()]).tile(0).unwrap();
    let grid = scene.add(GridLayer::new([8, 8]).unwrap());
    scene[grid].set([0, 0], &tile);
    offscreen.draw(&scene, &Camera::new(offscreen.viewport())).unwrap();
    offscreen.take_image().unwrap().pixel([3, 3])
}

#[test]
fn any_number_work_side_by_side_on_any_thread() {
    // Mesa 22's llvmpipe can crash when two threads draw at once, so these take turns.
    let turn = std::sync::Mutex::new(());
    let work = |thread: u8| {
        let open = || turn.lock().map(|_turn| Offscreen::new([16, 16]).unwrap()).unwrap();
        let mut offscreens = [open(), open()];
        for round in 0..4 {
            let _turn = turn.lock().unwrap();
            let color = Color::rgb(thread, round, 200);
            assert_eq!(color_of(&mut offscreens[usize::from(round % 2)], color), Some(color));
        }
        let _turn = turn.lock().unwrap();
        drop(offscreens);
    };
    for _ in 0..2 {
        std::thread::scope(|scope| {
            for thread in 0..3 {
                scope.spawn(move || work(thread));
            }
        });
    }
}
