//! The README's snippet. Run it from the top of the repository, where its art is.

use multiplane::*;

fn main() -> Result<()> {
    let art = assets::folder!("assets/valley");
    let terrain = Tileset::sheet(art.image("ground.png")?, [16, 16])?;
    let people = Tileset::sheet(art.image("hero.png")?, [16, 24])?;

    let mut ground = GridLayer::new([16, 16])?.with_repeat(Repeat::X);
    ground.set([0, 9], &terrain.tile(0)?);
    ground.fill([0, 10], [1, 8], &terrain.tile(4)?)?;

    let mut scene = Scene::new();
    scene.add(ImageLayer::new(art.image("sky.png")?).with_fill(Fill::Stretch));
    let hills = ImageLayer::new(art.image("hills.png")?);
    scene.add(hills.with_parallax([0.3, 1.0]).with_repeat(Repeat::X));
    scene.add(ground);
    let actors = scene.add(CharactersLayer::new());
    let hero = scene[actors].add(Character::new(people.tile(0)?).with_position([0.0, 146.0]));

    let set_up = |window: &mut Window| Ok(Camera::new(window.viewport()));
    Window::run("multiplane", [1280, 720], set_up, move |camera, window, input| {
        if input.was_pressed(Key::Escape) {
            window.close();
        }
        scene[actors][hero].move_by([input.arrows().x * 90.0 * input.dt(), 0.0]);
        camera.set_resolution([320, 180]);
        camera.follow([scene[actors][hero].position().x, 90.0], input.dt());
        window.draw(&scene, camera).map(drop)
    })
}
