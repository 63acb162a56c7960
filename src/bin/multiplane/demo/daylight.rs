//! The island's light, from day through dusk to night.

use multiplane::depth::Role;
use multiplane::effects::{Bloom, Effect};
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::Lamp;
use multiplane::tiled::Map;
use multiplane::{
    AnyLayer, Camera, CharactersLayer, Color, GridLayer, ImageLayer, Layer, LayerId, Light, Result,
    Scene, Shadows, Tileset,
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
/// Where `windows.png` lies, and how many of its rows are on the roof.
const COTTAGE: [f64; 2] = [192.0, 288.0];
const ROOF_ROWS: u32 = 88;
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
    /// What shines, and so is not lit.
    panes: [LayerId; 3],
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
        let order = |path| *map.orders(path).expect("a layer of the island").end();
        let (details, roof) = (order("Details"), order("Roof"));
        let sky = ["Sea", "Mist", "Clouds"].iter().filter_map(|it| map.find::<AnyLayer>(it));
        let sky: Vec<_> = sky.collect();
        let props = &map.scene[map.find::<GridLayer>("Props").expect("a layer of the island")];

        let pane = Tileset::collection([assets::image("lantern-glass.png")?]);
        let pane = pane.with_offset([-8, 0]).tile(0)?;
        let (mut glass, mut lamps) = (GridLayer::new(props.cell_size())?, Vec::new());
        for (cell, tile) in props.iter() {
            if tile.index() == LANTERN && tile.size() == pane.size() {
                glass.set(cell, &pane);
                let flame = props.cell_to_point(cell.cast()) + vec2(8.0, 0.0);
                lamps.push(Lamp::point(flame, 84.0).with_color(FLAME).with_falloff(1.4));
            }
        }
        for window in WINDOWS {
            let spill = Lamp::cone(window, 56.0, std::f64::consts::FRAC_PI_2, 2.4);
            lamps.push(spill.with_color(FLAME).with_strength(0.9).with_feather(0.8));
            lamps.push(Lamp::point(window, 30.0).with_color(FLAME).with_strength(0.3));
        }

        let scene = &mut map.scene;
        let glass = scene.add(glass);
        scene.link(glass, actors, Role::Upright);
        let windows = assets::image("windows.png")?;
        let mut add = |rows: [u32; 2], order: i32| -> Result<LayerId> {
            let part = windows.crop([0, rows[0]], [windows.size().x, rows[1] - rows[0]])?;
            let corner = DVec2::from(COTTAGE) + vec2(0.0, rows[0].into());
            Ok(scene.add(ImageLayer::new(part).with_offset(corner).with_order(order)).erased())
        };
        let panes = [
            glass.erased(),
            add([0, ROOF_ROWS], roof)?,
            add([ROOF_ROWS, windows.size().y], details)?,
        ];
        for &id in sky.iter().chain(&panes) {
            scene[id].set_lit(false);
        }
        Ok(Self { sky, panes, lamps, actors })
    }

    /// By day it leaves no light and no effect, which then cost nothing.
    pub fn apply(&self, hour: Hour, hero: DVec2, scene: &mut Scene, camera: &mut Camera) {
        let [red, green, blue, lit, shade, length] = hour.values();
        let ambient = Color::rgb(red as u8, green as u8, blue as u8);
        for &id in &self.sky {
            scene[id].set_tint(ambient);
        }
        for id in self.panes {
            scene[id].set_visible(lit > 0.0);
            scene[id].set_opacity(lit / 0.8);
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
            let bloom = Bloom::new(14.0).with_threshold(1.0 - 0.2 * lit).with_strength(0.5 * lit);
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
