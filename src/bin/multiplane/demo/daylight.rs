//! The island's light, from day through dusk to night.

use multiplane::effects::{Bloom, Effect};
use multiplane::glm::{DVec2, DVec3, vec2};
use multiplane::lighting::{Lamp, Occluder, Sun};
use multiplane::tiled::Map;
use multiplane::{
    AnyLayer, Camera, CharactersLayer, Color, GridLayer, Layer, LayerId, Rect, Result, Scene,
    ShadowSource, Shadows,
};

use super::assets;

/// Day, dusk and night.
const HOURS: [Sky; 3] = [
    Sky {
        ambient: DVec3::new(255.0, 255.0, 255.0),
        sunlight: DVec3::new(0.0, 0.0, 0.0),
        lamps: 0.0,
        shadow_opacity: 0.3,
        shadow_length: 1.0,
    },
    Sky {
        ambient: DVec3::new(116.0, 92.0, 140.0),
        sunlight: DVec3::new(104.0, 46.0, 4.0),
        lamps: 0.8,
        shadow_opacity: 0.3,
        shadow_length: 2.2,
    },
    Sky {
        ambient: DVec3::new(46.0, 56.0, 114.0),
        sunlight: DVec3::new(12.0, 14.0, 20.0),
        lamps: 1.0,
        shadow_opacity: 0.12,
        shadow_length: 1.4,
    },
];
const SECONDS_AN_HOUR: f64 = 1.5;
const FLAME: Color = Color::rgb(255, 160, 70);
/// The street lamp, in `props.tsx`.
const LANTERN: u32 = 6;
/// The tilesets that have an emission map, each with the layer that shows its glass.
const GLAZED: [(&str, &str); 3] = [("details", "Details"), ("props", "Props"), ("roof", "Trim")];
/// Where the cottage's windows light the ground.
const WINDOWS: [[f64; 2]; 2] = [[224.5, 386.0], [303.5, 386.0]];

/// The cottage's roof and walls, which block the sun. Each is a top left and a bottom right corner,
/// in world pixels.
const COTTAGE: [[[f64; 2]; 2]; 2] =
    [[[193.0, 294.0], [335.0, 373.0]], [[198.0, 373.0], [330.0, 400.0]]];
/// The direction in which shadows fall.
const SHADOWS_FALL: [f64; 2] = [0.6, 0.8];

/// The light of one hour. Colours are out of 255.
#[derive(Clone, Copy)]
struct Sky {
    ambient: DVec3,
    /// The light that the sun or the moon adds to `ambient`.
    sunlight: DVec3,
    /// The lamps' brightness, from 0 to 1.
    lamps: f64,
    shadow_opacity: f64,
    /// The length of shadows, as a multiple of their length by day.
    shadow_length: f64,
}

/// The time of day, as a fractional index into [`HOURS`] that wraps around.
#[derive(Clone, Copy, Default)]
pub struct Hour {
    now: f64,
    wanted: f64,
}

pub struct Daylight {
    /// The layers that are too far above or below the island for its lamps to reach.
    sky: Vec<LayerId>,
    /// The layers whose glass shines after dark.
    glazed: Vec<LayerId<GridLayer>>,
    /// The lamps, at full strength.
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

    fn sky(self) -> Sky {
        let [from, to] = [0, 1].map(|next| HOURS[(self.now as usize + next) % HOURS.len()]);
        let share = self.now.fract();
        let between = |from: f64, to: f64| from + (to - from) * share;
        Sky {
            ambient: from.ambient.lerp(&to.ambient, share),
            sunlight: from.sunlight.lerp(&to.sunlight, share),
            lamps: between(from.lamps, to.lamps),
            shadow_opacity: between(from.shadow_opacity, to.shadow_opacity),
            shadow_length: between(from.shadow_length, to.shadow_length),
        }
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
        map.scene
            .lighting_mut()
            .occluders
            .extend(COTTAGE.map(|[min, max]| Occluder::rect(Rect::new(min, max))));
        Ok(Self { sky, glazed, lamps, actors })
    }

    /// Lights the scene for an hour. By day there are no lamps, sun or bloom, so the renderer skips
    /// their passes.
    pub fn apply(&self, hour: Hour, hero: DVec2, scene: &mut Scene, camera: &mut Camera) {
        let Sky { ambient, sunlight, lamps: lit, shadow_opacity, shadow_length } = hour.sky();
        let color = |light: DVec3| Color::rgb(light.x as u8, light.y as u8, light.z as u8);
        for &id in &self.sky {
            scene[id].set_tint(color(ambient + sunlight));
        }
        for &id in &self.glazed {
            scene[id].set_emission((lit / 0.8).min(1.0));
        }
        scene[self.actors].set_shadows(sun(210.0 / shadow_length, shadow_opacity));

        let lighting = scene.lighting_mut();
        lighting.ambient = color(ambient);
        let sun = Sun::new(SHADOWS_FALL[1].atan2(SHADOWS_FALL[0]), shadow_length.recip().atan());
        let sun = sun.with_color(color(sunlight)).with_shadow_length(18.0 * shadow_length);
        lighting.sun = (lit > 0.0).then_some(sun);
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

/// Ground shadows for a distant light at `height`.
pub fn sun(height: f64, opacity: f64) -> Shadows {
    let mut shadows = Shadows::new(ShadowSource::distant(SHADOWS_FALL, height));
    shadows.color = Color::rgb(16, 24, 64);
    shadows.opacity = opacity;
    shadows
}
