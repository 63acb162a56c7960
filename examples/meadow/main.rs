//! The game that docs/tutorial.md makes. The arrow keys walk, Space jumps, and Escape quits.

mod coins;
mod hero;
mod night;

use multiplane::formats::ldtk::Level;
use multiplane::loading::Loader;
use multiplane::*;

fn main() -> Result<()> {
    Window::run("Meadow", [1280, 720], Game::new, Game::frame)
}

struct Game {
    hero: hero::Hero,
    coins: coins::Coins,
    level: Level,
    camera: Camera,
    loader: Loader<'static>,
}

impl Game {
    fn new(window: &mut Window) -> Result<Self> {
        let mut loader = assets::folder!("assets/platformer").loader().with_watching(true);
        let mut level = loader.open_ldtk("platformer.ldtk", "Meadow")?;
        let mut camera = Camera::new(window.viewport());
        camera.set_resolution([320, 180]);
        camera.set_bounds(level.bounds());
        let hero = hero::Hero::new(&mut level, loader.open_sprites("hero.aseprite")?);
        camera.set_position(hero.feet);
        camera.set_smoothing(0.15);
        night::darken(&mut level);
        let coins = coins::Coins::new(&mut level);
        Ok(Self { hero, coins, level, camera, loader })
    }

    fn frame(&mut self, window: &mut Window, input: &Input) -> Result<()> {
        if input.was_pressed(Key::Escape) {
            window.close();
        }
        let dt = input.dt().min(0.04);
        self.level.scene.advance(dt);
        let saves = [self.loader.reload(&mut self.level), self.loader.reload(&mut self.hero.sheet)];
        for error in saves.into_iter().filter_map(Result::err) {
            eprintln!("{error}");
        }
        self.hero.walk(&mut self.level, input, dt);
        self.camera.follow(self.hero.feet, dt);
        night::place_lamps(&mut self.level, self.hero.feet);
        self.coins.collect(&mut self.level, self.hero.feet);
        window.draw(&self.level.scene, &self.camera)?;
        Ok(())
    }
}
