//! The island's light, from day through dusk to night.

use multiplane::effects::{Bloom, Effect};
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::Lamp;
use multiplane::tiled::Map;
use multiplane::{
    AnyLayer, Camera, CharactersLayer, Color, GridLayer, Layer, LayerId, Light, Result, Scene,
    Shadows,
};

use super::assets;

/// For day, dusk and night: the ambient colour, how far the lamps are turned up, and the opacity
/// and length of the sun's shadows.
const HOURS: [[f64; 6]; 3] = [
    [255.0, 255.0, 255.0, 0.0, 0.3, 1.0],
    [176.0, 122.0, 142.0, 0.8, 0.3, 2.2],
    [56.0, 68.0, 132.0, 1.0, 0.12, 1.4],
];
const SECONDS_AN_HOUR: f64 = 1.5;
const FLAME: Color = Color::rgb(255, 160, 70);
/// The street lamp, in `props.tsx`.
const LANTERN: u32 = 6;
/// The tilesets that have an emission map, each with the layer that shows its glass.
const GLAZED: [(&str, &str); 3] = [("details", "Details"), ("props", "Props"), ("roof", "Trim")];
/// Where the cottage's windows light the ground.
const WINDOWS: [[f64; 2]; 2] = [[224.5, 386.0], [303.5, 386.0]];

/// A place in [`HOURS`], which goes round.
#[derive(Clone, Copy, Default)]
pub struct Hour {
    now: f64,
    wanted: f64,
}

pub struct Daylight {
    /// What is too far above or below the island for its lamps to reach.
    sky: Vec<LayerId>,
    /// The layers whose glass shines after dark.
    glazed: Vec<LayerId<GridLayer>>,
    /// At their full strength.
    lamps: Vec<Lamp>,
    actors: LayerId<CharactersLayer>,
}

impl Hour {
    pub fn go_on(&mut self) {
        self.wanted += 1.0;
    }

    pub fn advance(&mut self, dt: f64) {
        self.now = self.wanted.min(self.now + dt / SECONDS_AN_HOUR);
    }

    fn values(self) -> [f64; 6] {
        let [from, to] = [0, 1].map(|next| HOURS[(self.now as usize + next) % HOURS.len()]);
        std::array::from_fn(|at| from[at] + (to[at] - from[at]) * self.now.fract())
    }
}

impl Daylight {
    pub fn new(map: &mut Map, actors: LayerId<CharactersLayer>) -> Result<Self> {
        let sky = ["Sea", "Mist", "Clouds"].iter().filter_map(|name| map.find::<AnyLayer>(name));
        let sky: Vec<_> = sky.collect();
        let grid = |name| map.find::<GridLayer>(name).expect("a layer of the island");
        let tileset = |name| {
            let found = map.tilesets().iter().find(|tileset| tileset.name() == name);
            found.expect("a tileset of the island").tileset()
        };
        let mut glazed = Vec::new();
        for (name, layer) in GLAZED {
            tileset(name).set_emission_map(&assets::image(&format!("{name}-emission.png"))?)?;
            glazed.push(grid(layer));
        }

        let props = &map.scene[grid("Props")];
        let lantern = tileset("props").tile(LANTERN)?;
        let mut lamps = Vec::new();
        for (cell, _) in props.iter().filter(|(_, tile)| **tile == lantern) {
            let flame = props.cell_to_point(cell.cast()) + vec2(8.0, 0.0);
            lamps.push(Lamp::point(flame, 84.0).with_color(FLAME).with_falloff(1.4));
        }
        for window in WINDOWS {
            let spill = Lamp::cone(window, 56.0, std::f64::consts::FRAC_PI_2, 2.4);
            lamps.push(spill.with_color(FLAME).with_strength(0.9).with_feather(0.8));
            lamps.push(Lamp::point(window, 30.0).with_color(FLAME).with_strength(0.3));
        }

        for &id in &sky {
            map.scene[id].set_lit(false);
        }
        Ok(Self { sky, glazed, lamps, actors })
    }

    /// By day it leaves no light and no effect, which then cost nothing.
    pub fn apply(&self, hour: Hour, hero: DVec2, scene: &mut Scene, camera: &mut Camera) {
        let [red, green, blue, lit, shade, length] = hour.values();
        let ambient = Color::rgb(red as u8, green as u8, blue as u8);
        for &id in &self.sky {
            scene[id].set_tint(ambient);
        }
        for &id in &self.glazed {
            scene[id].set_emission((lit / 0.8).min(1.0));
        }
        scene[self.actors].set_shadows(sun(210.0 / length, shade));

        let lighting = scene.lighting_mut();
        lighting.ambient = ambient;
        lighting.lamps.clear();
        camera.effects_mut().clear();
        if lit > 0.0 {
            let carried = Lamp::point(hero - vec2(0.0, 10.0), 52.0).with_color(FLAME);
            for mut lamp in self.lamps.iter().cloned().chain([carried.with_strength(0.4)]) {
                lamp.strength *= lit.powi(3);
                lighting.lamps.push(lamp);
            }
            let bloom = Bloom::of_glow(14.0).with_strength(0.6 * lit);
            camera.effects_mut().push(Effect::Bloom(bloom));
        }
    }
}

/// The shadows of a light that is so high.
pub fn sun(height: f64, opacity: f64) -> Shadows {
    let mut shadows = Shadows::new(Light::distant([0.6, 0.8], height));
    shadows.color = Color::rgb(16, 24, 64);
    shadows.opacity = opacity;
    shadows
}
