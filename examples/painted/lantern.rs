//! A lantern on a rope. The rope is a strip along a chain.

use multiplane::glm::{DVec2, vec2};
use multiplane::meshes::{Mesh, MeshId, MeshLayer, Part, StripPoint};
use multiplane::*;

use crate::art::{Art, order, tile_of};
use crate::chain::Chain;

/// Where the rope is tied, behind the bough.
const KNOT: DVec2 = DVec2::new(800.0, 238.0);
const LINKS: u32 = 14;

pub struct Lantern {
    chain: Chain,
    ropes: LayerId<MeshLayer>,
    rope: MeshId,
    sprites: LayerId<CharactersLayer>,
    paper: CharacterId,
    halo: CharacterId,
}

impl Lantern {
    pub fn new(scene: &mut Scene, art: &Art) -> Result<Self> {
        let ropes = scene.add(MeshLayer::new().with_order(order::LANTERN));
        let sprites = scene.add(CharactersLayer::new().with_order(order::LANTERN));
        let paper = Character::new(tile_of(&art.lantern)?).with_anchor([0.5, 0.05]).with_scale(0.8);
        let halo = Character::new(tile_of(&art.spark)?)
            .with_anchor([0.5; 2])
            .with_scale(10.0)
            .with_additive(true);
        Ok(Self {
            chain: Chain::new(KNOT, vec2(2.0, 15.0), LINKS + 1, 0.25),
            rope: scene[ropes].add(Mesh::new([Part::new(art.rope.clone())])),
            paper: scene[sprites].add(paper),
            halo: scene[sprites].add(halo.with_tint(Color::rgb(255, 120, 48))),
            ropes,
            sprites,
        })
    }

    /// The hero, whose hip is at a point, pushes it aside.
    pub fn step(&mut self, scene: &mut Scene, hero: DVec2, dt: f64) {
        let now = scene.time();
        let end = self.chain.points[LINKS as usize];
        let from_hero = end + vec2(0.0, 60.0) - (hero - vec2(0.0, 60.0));
        let push = if from_hero.norm() < 80.0 { 1400.0 * from_hero.x.signum() } else { 0.0 };
        let wind = 40.0 * (0.9 * now).sin() + 25.0 * (2.3 * now).sin();
        self.chain.step(
            KNOT,
            |index| vec2(wind + push * (index as f64 / f64::from(LINKS)).powi(3), 1200.0),
            dt,
        );

        let path = self.chain.points.iter().map(|&point| StripPoint::new(point, 9.0));
        scene[self.ropes][self.rope].parts_mut()[0].set_repeating_strip(path, 36.0);

        let [.., above, _, end] = self.chain.points[..] else { return };
        let sprites = &mut scene[self.sprites];
        sprites[self.paper].set_position(end);
        sprites[self.paper].set_rotation((above.x - end.x).atan2(end.y - above.y));
        let flame = sprites[self.paper].socket([0.0, 56.0], now);
        sprites[self.halo].place_in(flame);
        sprites[self.halo]
            .set_opacity(0.45 + 0.03 * (11.0 * now).sin() + 0.02 * (17.0 * now).sin());
    }
}
