use nalgebra_glm::vec2;

use super::*;

fn camera() -> Camera {
    Camera::new(Viewport::new([400, 200]))
}

#[test]
fn the_dead_zone_works_per_axis() {
    let mut camera = camera();
    camera.set_dead_zone([0.5, 0.0]);
    camera.follow([290.0, 130.0], 0.1);
    assert_eq!(camera.position(), vec2(200.0, 130.0));
    camera.follow([350.0, 130.0], 0.1);
    assert_eq!(camera.position(), vec2(250.0, 130.0));
    camera.set_dead_zone([0.0, f64::INFINITY]);
    camera.follow([0.0, 1e6], 0.1);
    assert_eq!(camera.position(), vec2(0.0, 130.0));
}

#[test]
fn smoothing_ends_in_the_same_place_at_any_frame_rate() {
    let paths: [fn(f64) -> f64; 2] = [|_| 900.0, |time| 200.0 + 300.0 * time];
    for (path, dead_zone) in [(paths[0], 0.0), (paths[0], 0.5), (paths[1], 0.0), (paths[1], 0.5)] {
        let [slow, normal, fast] = [30, 60, 144].map(|rate| {
            let mut camera = camera();
            camera.set_smoothing(0.4);
            camera.set_dead_zone(dead_zone);
            for frame in 0..=rate {
                let dt = if frame == 0 { 0.0 } else { 1.0 / f64::from(rate) };
                camera.follow([path(f64::from(frame) / f64::from(rate)), 100.0], dt);
            }
            camera.position().x
        });
        assert!(slow > 250.0 && slow < path(1.0) - 40.0, "it moves, and trails: {slow}");
        assert!(
            (slow - normal).abs() < 1e-6 && (slow - fast).abs() < 1e-6,
            "{slow} {normal} {fast}"
        );
    }
}

#[test]
fn bounds_stop_the_view_centre_a_small_world_and_may_be_open() {
    let mut camera = camera();
    camera.set_bounds(Rect::new([0.0, 0.0], [f64::INFINITY, 50.0]));
    camera.set_position([-500.0, 900.0]);
    assert_eq!(camera.position(), vec2(200.0, 25.0));
    camera.set_position([1e12, 0.0]);
    assert_eq!(camera.position().x, 1e12);
}

#[test]
fn bounds_allow_for_zoom_and_rotation_and_shake_comes_after() {
    let mut camera = camera();
    camera.set_bounds(Rect::new([0.0, 0.0], [5000.0, 5000.0]));
    camera.set_position([0.0, 0.0]);
    camera.set_zoom([2.0, 4.0]);
    camera.set_rotation(std::f64::consts::FRAC_PI_2);
    camera.set_shake([-3.0, 0.0]);
    assert_eq!((camera.position(), camera.state().center), (vec2(50.0, 50.0), vec2(47.0, 50.0)));
}

#[test]
fn a_jump_forgets_the_pursuit_and_a_bad_target_is_ignored() {
    let mut camera = camera();
    camera.set_smoothing(1.0);
    camera.follow([5000.0, 0.0], 0.1);
    camera.set_position([7.0, 7.0]);
    camera.follow([f64::NAN, 7.0], 0.1);
    camera.follow([7.0, 7.0], 0.1);
    assert_eq!(camera.position(), vec2(7.0, 7.0));
}

#[test]
fn a_virtual_resolution_scales_by_whole_numbers_and_letterboxes() {
    let mut camera = Camera::new(Viewport::new([1000, 600]));
    camera.set_resolution([320, 180]);
    assert_eq!(camera.picture().rect(), Rect::new([20.0, 30.0], [980.0, 570.0]));
    camera.set_viewport(Viewport::new([160, 600]));
    assert_eq!(camera.picture().size(), UVec2::new(160, 90));
    camera.set_viewport(Viewport::new([0, 0]));
    assert_eq!(camera.picture().size(), UVec2::zeros());
    camera.set_viewport(Viewport::new([1000, 600]));
    camera.clear_resolution();
    assert_eq!((camera.resolution(), camera.picture()), (None, camera.viewport()));
}

#[test]
fn a_snapped_camera_holds_its_target_still_and_never_steps_back() {
    for (smoothing, dead_zone, speed) in
        [(0.0, 0.0, 37.0), (0.0, 0.333, 91.0), (0.21, 0.0, 23.0), (0.1, 0.25, 143.0)]
    {
        let mut camera = camera();
        camera.set_snaps(true);
        camera.set_smoothing(smoothing);
        camera.set_dead_zone(dead_zone);
        let mut places = Vec::new();
        let mut last = f64::MIN;
        for frame in 0..900 {
            let target = 200.3 + speed * f64::from(frame) / 60.0;
            camera.follow([target, 100.0], 1.0 / 60.0);
            let center = camera.state().center.x;
            assert!(center >= last);
            last = center;
            places.push(math::snap_to_grid(DVec2::repeat(target), camera.zoom()).x - center);
        }
        assert!(places[300..].iter().all(|place| *place == places[300]), "{smoothing} {dead_zone}");
    }
}

#[test]
fn bounds_ease_from_room_to_room_alike_at_any_frame_rate() {
    let rooms =
        [Rect::new([0.0, 0.0], [400.0, 200.0]), Rect::new([400.0, -900.0], [f64::INFINITY, 600.0])];
    let halfway = [30, 60, 240].map(|rate| {
        let mut camera = Camera::new(Viewport::new([200, 200]));
        let dt = 1.0 / f64::from(rate);
        camera.ease_bounds(rooms[0], 1.0);
        camera.follow([399.0, 180.0], dt);
        let mut path = vec![camera.position()];
        for _ in 0..=rate {
            camera.ease_bounds(rooms[1], 1.0);
            assert_eq!(camera.position(), path[path.len() - 1]);
            camera.follow([401.0, 180.0], dt);
            path.push(camera.position());
        }
        assert_eq!(
            [path[0], path[path.len() - 1]],
            [[300.0, 100.0], [500.0, 180.0]].map(DVec2::from)
        );
        assert!(path.windows(2).all(|step| (0.0..=301.0 * dt).contains(&(step[1].x - step[0].x))));

        camera.ease_bounds(rooms[0], 1.0);
        camera.set_position([0.0, 0.0]);
        assert_eq!(camera.position(), DVec2::new(100.0, 100.0));
        path[rate as usize / 2]
    });
    assert!(halfway.iter().all(|at| (at - DVec2::new(400.0, 140.0)).norm() < 1e-6), "{halfway:?}");
}
