//! The art of the side-view examples, which is painted for a screen of 320x180.
#![allow(dead_code, reason = "each example uses a part of it")]

use multiplane::{
    Camera, Character, CharactersLayer, Clip, Fill, Image, ImageLayer, Layer, Repeat, Result,
    Scene, Tileset, Viewport,
};

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../../assets/", $name, ".png")).as_slice())),*] };
}

pub fn image(name: &str) -> Result<Image> {
    let files = files! {
        "valley/sky", "valley/sun", "valley/clouds", "valley/mountains", "valley/hills", "valley/forest",
        "valley/meadow", "valley/foreground", "valley/ground", "valley/tree-0", "valley/tree-1", "valley/tree-2",
        "valley/rock-0", "valley/rock-1", "valley/rock-2", "valley/hero", "island/teams"
    };
    Image::decode(
        files
            .iter()
            .find(|(path, _)| path.ends_with(&format!("/{name}")))
            .expect("one of the files above")
            .1,
    )
}

/// A scene with nothing but a sky, which stays still whatever the camera does.
pub fn sky() -> Result<Scene> {
    let mut scene = Scene::new();
    scene.add(
        ImageLayer::new(image("sky")?)
            .with_fill(Fill::Stretch)
            .with_rotates(false)
            .with_order(i32::MIN),
    );
    Ok(scene)
}

/// An image that goes on for ever to the left and right.
pub fn strip(name: &str, parallax: f64) -> Result<ImageLayer> {
    Ok(ImageLayer::new(image(name)?).with_parallax([parallax, 1.0]).with_repeat(Repeat::X))
}

/// Trees or rocks of three sizes, with their feet at these places, that come round every 480
/// pixels.
pub fn row(kind: &str, parallax: f64, places: &[[f64; 2]]) -> Result<CharactersLayer> {
    let sizes = Tileset::collection(
        (0..3).map(|size| image(&format!("{kind}-{size}"))).collect::<Result<Vec<_>>>()?,
    );
    let mut row =
        CharactersLayer::new().with_parallax([parallax, 1.0]).with_repeat(Repeat::X.every(480.0));
    for (size, place) in (0..3).cycle().zip(places) {
        row.add(Character::new(sizes.tile(size)?).with_position(*place));
    }
    Ok(row)
}

/// Sky, mountains and hills below order 0, and then a forest and a meadow.
pub fn landscape() -> Result<Scene> {
    let mut scene = sky()?;
    scene.add(strip("clouds", 0.05)?.with_velocity([-3.0, 0.0]).with_order(-3));
    scene.add(strip("mountains", 0.1)?.with_order(-2));
    scene.add(strip("hills", 0.25)?.with_order(-1));
    scene.add(strip("forest", 0.5)?);
    scene.add(strip("meadow", 1.0)?);
    Ok(scene)
}

pub fn camera(viewport: Viewport) -> Camera {
    let mut camera = Camera::new(viewport);
    camera.set_resolution([320, 180]);
    camera
}

/// The hero's walk to the left, and to the right.
pub fn walks() -> Result<[Clip; 2]> {
    let sheet = Tileset::sheet(image("hero")?, [16, 24])?;
    let walk = |row| {
        let frames = (0..4).map(|column| Ok((sheet.tile_at([column, row])?, 0.12)));
        Clip::looping(frames.collect::<Result<Vec<_>>>()?)
    };
    Ok([walk(1)?, walk(2)?])
}
