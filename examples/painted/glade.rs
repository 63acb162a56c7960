//! The scenery: backdrops, the tree, grass and fireflies.

use multiplane::effects::Shader;
use multiplane::glm::{DVec2, vec2};
use multiplane::*;

use crate::art::{Art, order, tile_of};

/// The y that the hero walks on.
pub const GROUND: f64 = 760.0;

/// Each tuft has its phase in `params.x`, and how far the hero pushes it in `params.y`.
const SWAY: &str = "
    vec4 shade(Fragment f) {
        float height = 1.0 - f.uv.y;
        float wind = 0.6 * sin(1.7 * f.time + f.params.x) + 0.25 * sin(4.1 * f.time + 2.0 * f.params.x);
        return sprite_at(f.uv - vec2(0.11 * height * height * (wind + f.params.y), 0.0));
    }";

const TUFTS: [f64; 19] = [
    -330.0, -240.0, -90.0, 50.0, 150.0, 650.0, 715.0, 790.0, 1090.0, 1215.0, 1270.0, 1380.0,
    1440.0, 1540.0, 1660.0, 1730.0, 1850.0, 1960.0, 2030.0,
];
const FIREFLIES: u32 = 70;

pub struct Glade {
    grass: LayerId<CharactersLayer>,
    fireflies: LayerId<CharactersLayer>,
}

impl Glade {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        add_backdrop(scene, art);
        scene.add(strip(&art.ground, 720.0, 1.0, 1.0).with_order(order::GROUND));
        scene.add(
            ImageLayer::new(art.tree.clone()).with_offset([40.0, -40.0]).with_order(order::TREE),
        );

        let tufts = Tileset::sheet(art.tufts.clone(), [160, 128])?;
        let mut grass =
            CharactersLayer::new().with_shader(Shader::new(SWAY)).with_order(order::FOREGROUND);
        for (index, x) in (0..).zip(TUFTS) {
            let tuft = Character::new(tufts.tile(index * 3 % 4)?).with_position([x, GROUND + 12.0]);
            grass.add(tuft.with_scale(0.65 + 0.35 * scatter(index, 0)));
        }
        let spark = Character::new(tile_of(&art.spark)?).with_anchor([0.5; 2]);
        let mut fireflies =
            CharactersLayer::new().with_blend(Blend::Add).with_order(order::FOREGROUND);
        for index in 0..FIREFLIES {
            let color =
                if index % 3 == 0 { Color::rgb(96, 216, 255) } else { Color::rgb(255, 192, 80) };
            fireflies
                .add(spark.clone().with_tint(color).with_scale(0.2 + 0.35 * scatter(index, 1)));
        }
        let glade = Self { grass: scene.add(grass), fireflies: scene.add(fireflies) };
        scene.add(strip(&art.front, 620.0, 2.0, 1.4).with_order(order::FOREGROUND));
        Ok(glade)
    }

    pub fn step(&self, scene: &mut Scene, hero: DVec2) {
        let now = scene.time();
        for tuft in scene[self.grass].iter_mut() {
            let away = (tuft.position() - hero - vec2(0.0, 70.0)) / 60.0;
            let push = 2.0 * away.x * (-away.norm_squared()).exp();
            tuft.set_shader_params([tuft.position().x / 90.0, push, 0.0, 0.0]);
        }
        for (index, firefly) in (0..).zip(scene[self.fireflies].iter_mut()) {
            let home = vec2(-400.0 + 2500.0 * scatter(index, 2), 520.0 + 280.0 * scatter(index, 3));
            let phase = now * (0.3 + 0.4 * scatter(index, 4)) + f64::from(index);
            firefly.set_position(home + vec2(50.0 * phase.sin(), 28.0 * (1.7 * phase).cos()));
            firefly.set_opacity(0.6 + 0.4 * (5.0 * phase).sin());
        }
    }
}

fn add_backdrop(scene: &mut Scene, art: &Art) {
    let mist = |top, parallax, tint| {
        strip(&art.mist, top, 5.0, parallax).with_tint(tint).with_velocity([14.0 * parallax, 0.0])
    };
    let shafts = ImageLayer::new(art.shafts.clone())
        .with_offset([290.0, 88.0])
        .with_scale(8.0)
        .with_parallax(0.0);
    let layers = [
        ImageLayer::new(art.sky.clone()).with_scale(4.0).with_parallax(0.0),
        strip(&art.far, 290.0, 2.0, 0.03),
        strip(&art.middle, 290.0, 2.0, 0.1),
        mist(470.0, 0.3, Color::rgba(255, 200, 184, 51)),
        shafts.with_blend(Blend::Add).with_tint(Color::rgba(255, 184, 128, 41)),
        strip(&art.near, 0.0, 1.6, 0.5),
        mist(620.0, 0.7, Color::rgba(156, 192, 232, 36)),
    ];
    for layer in layers {
        scene.add(layer.with_order(order::BACKDROP));
    }
}

fn strip(image: &Image, top: f64, scale: f64, parallax: f64) -> ImageLayer {
    let layer = ImageLayer::new(image.clone()).with_repeat(Repeat::X);
    layer.with_offset([0.0, top]).with_scale(scale).with_parallax([parallax, 1.0])
}

/// From 0 to 1. The numbers of one `series` are spread evenly, and have little to do with those of another.
fn scatter(index: u32, series: usize) -> f64 {
    (f64::from(index + 1) * [2.0_f64, 3.0, 5.0, 7.0, 11.0][series].sqrt()).fract()
}
