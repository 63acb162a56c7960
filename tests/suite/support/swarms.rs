//! Holds a swarm against the same sprites as characters.

use fastrand::Rng;
use multiplane::swarm::{Form, Particle, SwarmLayer};
use multiplane::*;

use super::art::*;
use super::gpu::Gpu;
use super::pictures::*;

/// Flipped, animated, and of odd and even sizes.
pub fn palette() -> Vec<Tile> {
    let (mut random, tiles) = (Rng::with_seed(1), tiles());
    let sheet = Tileset::sheet(noise(3, [10, 5], true), [5, 5]).unwrap();
    let animated = sheet.with_animation(0, [(0, 0.1), (1, 0.1)]).unwrap().tile(0).unwrap();
    (0..11).map(|_| any_of(&mut random, &tiles)).chain([animated]).collect()
}

/// 203 of them, which fills no last instance. Some name no tile.
pub fn scattered() -> Vec<Particle> {
    let mut random = Rng::with_seed(2);
    let particle = |_| Particle {
        position: [(); 2].map(|()| random.i32(-1200..1200) as f32 / 8.0),
        tile: if random.u8(..20) == 0 { random.u32(12..) } else { random.u32(..12) },
    };
    (0..203).map(particle).collect()
}

/// One that loops, one that ends, and one of no length. The frames of each are as tall as each other.
pub fn clips() -> [Clip; 3] {
    let frames = |seed: u64, seconds: f64| {
        (0..3)
            .map(move |at| (tile_of(noise(seed + u64::from(at), [8 + 2 * at, 12], true)), seconds))
    };
    [Clip::looping(frames(10, 0.1)), Clip::once(frames(20, 0.07)), Clip::looping(frames(30, 0.0))]
        .map(Result::unwrap)
}

/// A character that shows what an index names in a swarm, at its anchor.
pub fn character_of<P: Form>(swarm: &SwarmLayer<P>, tile: u32, start: f64) -> Option<Character> {
    let character = match swarm.tiles().get(tile as usize) {
        Some(tile) => Character::new(tile.clone()),
        None => {
            Character::from_clip(swarm.clips().get(tile as usize - swarm.tiles().len())?, start)
        }
    };
    Some(character.with_anchor(swarm.anchor()))
}

type Setup = fn(&mut AnyLayer, &mut Camera);

const SETUPS: [(&str, Setup); 10] = [
    ("as new", |_, _| ()),
    ("zoom", |_, camera| camera.set_zoom(1.5)),
    ("rotation", |_, camera| camera.set_rotation(std::f64::consts::FRAC_PI_2)),
    ("snapping", |_, camera| {
        camera.set_zoom(3.0);
        camera.set_snaps(true);
    }),
    ("split screen", |_, camera| camera.set_viewport(camera.viewport().part([31, 8], [90, 77]))),
    ("parallax, far away", |layer, camera| {
        layer.set_parallax(0.5);
        layer.set_offset([1e9, -1e9]);
        camera.set_position([2e9, -2e9]);
    }),
    ("repetition", |layer, _| layer.set_repeat(Repeat::BOTH.every([90.0, 400.0]))),
    ("repetition, by more than the view", |layer, camera| {
        layer.set_repeat(Repeat::BOTH.every([600.0, 700.0]));
        camera.set_position([1810.25, -7003.5]);
    }),
    ("adding", |layer, _| layer.set_blend(Blend::Add)),
    ("a blend that reads the backdrop", |layer, _| layer.set_blend(Blend::Overlay)),
];

/// Each character is tagged with its particle's index. Colours may be out by `levels`.
pub fn compare<P: Form>(
    gpu: &mut Gpu,
    swarm: &SwarmLayer<P>,
    crowd: &CharactersLayer,
    time: f64,
    levels: u8,
) {
    for (what, set_up) in SETUPS {
        let (mut scenes, mut camera) = ([Scene::new(), Scene::new()], gpu.camera());
        let crowd = scenes[1].add(crowd.clone().with_sort(swarm.sort()));
        let swarm = scenes[0].add(swarm.clone());
        for (scene, id) in scenes.iter_mut().zip([swarm.erased(), crowd.erased()]) {
            camera = gpu.camera_at([10.25, -3.5]);
            set_up(&mut scene[id], &mut camera);
            scene.set_background(Color::rgb(60, 90, 120));
            scene.set_time(time);
        }
        let [actual, expected] = scenes.each_ref().map(|scene| gpu.shot(scene, &camera));
        assert_close(&actual, &expected, levels, what);

        let (view, crowd) = (scenes[0].view(swarm, &camera), &scenes[1][crowd]);
        let mut hits = 0;
        for (pixel, _) in pixels(&actual).step_by(23) {
            let pointer = pixel.map(f64::from);
            let expected = crowd.pick(&view, pointer).map(|id| crowd[id].tag() as usize);
            assert_eq!(scenes[0][swarm].pick(&view, pointer), expected, "{what} at {pixel:?}");
            hits += u32::from(expected.is_some());
        }
        assert!(hits > 10, "{what}: only {hits} were picked");
    }
}
