//! A renderer that has seen any history draws what a new one does.
//!
//! Every feature that keeps state between draws belongs in [`World::change`].

use fastrand::Rng;
use multiplane::depth::Role;
use multiplane::effects::{Effect, Group, RenderTexture, Shader};
use multiplane::lighting::{Lamp, Walls};
use multiplane::loading::{self, Loader, Place};
use multiplane::shapes::{Panel, Shape, ShapesLayer};
use multiplane::swarm::{Particle, SwarmLayer};
use multiplane::text::Label;
use multiplane::*;

use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::gpu::{Api, Gpu};
use crate::support::pictures::*;

const CELL: [u32; 2] = [8, 8];
const BLENDS: [Blend; 4] = [Blend::Add, Blend::Darken, Blend::Overlay, Blend::Difference];

struct World {
    random: Rng,
    scene: Scene,
    tiles: Vec<Tile>,
    cameras: Vec<Camera>,
    shader: Shader,
    /// Some image layers show this. It is drawn again only when its scene changes.
    texture: RenderTexture,
    in_texture: Scene,
    is_texture_stale: bool,
    folder: Folder,
    rooms: loading::World<tiled::Map>,
}

impl World {
    fn new(seed: u64, gpu: &Gpu) -> Self {
        let cameras = vec![gpu.camera_at([0.0, 0.0]); 3];
        let shader = Shader::new(
            "uniform sampler2D image;
             vec4 shade(Fragment f) { return f.color * texture(image, f.screen / 64.0); }",
        );
        let mut world = Self {
            random: Rng::with_seed(seed),
            scene: Scene::new(),
            tiles: tiles(),
            cameras,
            shader,
            texture: RenderTexture::new([40, 30]).unwrap(),
            in_texture: Scene::new(),
            is_texture_stale: true,
            folder: Folder::new(),
            rooms: loading::World::new(),
        };
        // Each part of the lowest grid has art of its own, which is unseen while the cameras are
        // away.
        let sheet = Tileset::sheet(noise(seed, [144, 144], false), CELL).unwrap();
        let mut painting = GridLayer::new(CELL).unwrap();
        for index in 0..18 * 18 {
            painting
                .fill(
                    [index % 18 * 8 - 72, index / 18 * 8 - 72],
                    [8, 8],
                    &sheet.tile(index as u32).unwrap(),
                )
                .unwrap();
        }
        world.scene.add(painting);
        for _ in 0..2 {
            let ground = scatter(
                GridLayer::new(CELL).unwrap(),
                &mut world.random,
                &world.tiles[..5],
                70,
                0.6,
            );
            world.scene.add(ground);
        }
        world.scene.add(CharactersLayer::new());
        world.scene.add(SwarmLayer::new(tiles()));
        world.scene.add(signs());
        world
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        self.random.choice(options).unwrap().clone()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn tile(&mut self) -> Tile {
        any_of(&mut self.random, &self.tiles)
    }

    fn image(&mut self, longest: u32) -> Image {
        let size = [(); 2].map(|()| self.random.u32(1..=longest));
        noise(self.random.u64(..), size, self.random.bool())
    }

    /// Near one of the cameras.
    fn point(&mut self) -> glm::DVec2 {
        let center = self.random.choice(&self.cameras).unwrap().position();
        center
            + glm::vec2(self.random.i32(-400..400), self.random.i32(-300..300)).cast::<f64>() / 4.0
    }

    fn layer<L: Layer>(&mut self) -> Option<LayerId<L>> {
        let ids: Vec<_> = self.scene.ids().filter_map(|id| self.scene.typed(id)).collect();
        self.random.choice(ids)
    }

    fn change(&mut self) -> Option<()> {
        match self.random.u8(..26) {
            0..5 => self.edit_grid()?,
            5..8 => self.edit_characters()?,
            8..11 => self.change_art()?,
            11..13 => self.change_setting()?,
            13 => self.change_layers()?,
            14 => self.scene.advance(0.07),
            15 => self.edit_swarm()?,
            16 if self.one_in(3) => self.change_link()?,
            17 if self.one_in(2) => self.change_light()?,
            18 if self.one_in(3) => self.change_effects()?,
            19 | 20 => self.edit_shapes()?,
            21 if self.one_in(2) => self.redraw_texture(),
            22 if self.one_in(3) => self.change_rooms(),
            _ => self.move_camera(),
        }
        Some(())
    }

    fn edit_grid(&mut self) -> Option<()> {
        let (id, point, tile) = (self.layer::<GridLayer>()?, self.point(), self.tile());
        let longest = self.pick(&[1, 1, 4, 12, 40]);
        let size = [(); 2].map(|()| self.random.u32(1..=longest));
        let grid = &mut self.scene[id];
        let cell = grid.cell_at(point);
        match self.random.u8(..20) {
            0 => grid.set_render_order(
                self.random.choice([RenderOrder::RightDown, RenderOrder::LeftUp])?,
            ),
            1..7 => grid.clear_block(cell, size),
            7 => grid.set_lift(cell, self.random.i32(-2..5) * 5),
            8 | 9 => {
                let color = self.random.choice([RED, Color::WHITE, Color::rgba(9, 200, 90, 99)])?;
                grid.set_colors(cell, size[0] as usize, &vec![color; (size[0] * size[1]) as usize]);
            }
            10 => {
                let is_overlay = self.random.u8(..5) == 0;
                grid.set_paints_empty_cells(is_overlay);
                grid.reset_colors(if is_overlay {
                    Color::rgba(0, 0, 80, 90)
                } else {
                    Color::WHITE
                });
                grid.set_smooth_colors(self.random.bool());
            }
            _ => grid.fill(cell, size, &tile).unwrap(),
        }
        Some(())
    }

    fn edit_characters(&mut self) -> Option<()> {
        let id = self.layer::<CharactersLayer>()?;
        let mut character = Character::new(self.tile()).with_position(self.point());
        match self.random.u8(..30) {
            0 => character.set_tint(RED),
            1 => character.set_scale(1.5),
            9 => character.set_outline(GREEN),
            10 => character.set_glow(0.7),
            5..9 => character.set_lift(self.random.f64() * 20.0),
            2..5 => {
                character.play(&Clip::looping([(self.tile(), 0.1), (self.tile(), 0.1)]).ok()?, 0.0)
            }
            _ => {}
        }
        let layer = &mut self.scene[id];
        match self.random.u8(..20) {
            0 => layer.replace_all([character]),
            1 => layer.set_sort(self.random.choice([Sort::Feet, Sort::Insertion])?),
            2 => layer.set_shadows(
                self.random.bool().then(|| Shadows::new(ShadowSource::distant([1.0, 1.0], 90.0))),
            ),
            3..6 => layer.iter_mut().next()?.move_by([3.25, -2.0]),
            6..9 => {
                let first = layer.ids().next()?;
                layer.remove(first);
            }
            _ => _ = layer.add(character),
        }
        Some(())
    }

    fn edit_swarm(&mut self) -> Option<()> {
        let (id, position) = (self.layer::<SwarmLayer>()?, self.point().cast().into());
        let swarm = &mut self.scene[id];
        match self.random.u8(..6) {
            0 => swarm.set_tiles(self.tiles.iter().cloned()),
            1 => _ = swarm.particles_mut().pop(),
            _ => swarm.particles_mut().push(Particle { position, tile: self.random.u32(..9) }),
        }
        Some(())
    }

    fn edit_shapes(&mut self) -> Option<()> {
        let (id, point, tile) = (self.layer::<ShapesLayer>()?, self.point(), self.tile());
        let (layer, number) = (&mut self.scene[id], self.random.u32(..) >> self.random.u8(..32));
        match self.random.u8(..12) {
            0 => layer.clear(),
            1 => _ = layer.add(Shape::ellipse(point, 9.0).with_fill(BLUE)),
            2 => _ = layer.add(Panel::new(tile, [2; 4], Rect::new(point, point.add_scalar(20.0)))),
            3..6 => layer.iter_mut::<Label>().next()?.set_text(number),
            6 => layer.iter_mut::<Label>().next_back()?.set_position(point),
            7 => layer.iter_mut::<Label>().next_back()?.set_rotation(f64::from(number % 2)),
            _ => _ = layer.add(Label::new(number).with_position(point)),
        }
        Some(())
    }

    fn redraw_texture(&mut self) {
        self.in_texture = scene_of(ImageLayer::new(self.image(40)));
        self.is_texture_stale = true;
    }

    fn draw_texture(&self, renderer: &mut Renderer) {
        let camera = Camera::new(Viewport::new(self.texture.size()));
        renderer.draw_to_texture(&self.in_texture, &camera, &self.texture).unwrap();
    }

    fn change_rooms(&mut self) {
        if self.rooms.rooms().len() >= 2 {
            let place = self.rooms.rooms()[0].place().clone();
            self.rooms.remove(&mut self.scene, &place);
            return;
        }
        self.folder.save_image("art.png", &noise(self.random.u64(..), [48, 24], true));
        let map = r#"<map width="2" height="2" tilewidth="24" tileheight="24">
            <tileset firstgid="1" tilewidth="24" tileheight="24"><image source="art.png"/></tileset>
            <imagelayer parallaxx="0.5"><image source="art.png"/></imagelayer>
            <layer width="2" height="2"><data encoding="csv">1,2,0,1</data></layer></map>"#;
        let place = Place::new(self.folder.save("room.tmx", map), self.point().map(f64::round));
        self.rooms.insert(&mut self.scene, &place, Loader::new().open(place.path()).unwrap());
    }

    fn change_link(&mut self) -> Option<()> {
        let (grid, characters) = (self.layer::<GridLayer>()?, self.layer::<CharactersLayer>()?);
        match self.pick(&[Some(Role::Floor), Some(Role::Upright), None, None]) {
            Some(role) => self.scene.link(grid, characters, role),
            None => self.scene.unlink(grid),
        }
        Some(())
    }

    fn change_light(&mut self) -> Option<()> {
        let (point, tile) = (self.point(), self.tile());
        let lamp = match self.random.u8(..8) {
            0 | 1 => {
                *self.scene.lighting_mut() = Default::default();
                return Some(());
            }
            2 => {
                let id = self.layer::<GridLayer>()?;
                self.scene[id].set_walls(Walls::tiles([&tile]));
                Lamp::point(point, 60.0).with_casts_shadows(true)
            }
            3 => {
                let size = tile.tileset().tile(tile.index()).ok()?.size();
                let seed = self.random.u64(..);
                let set_map = if seed.is_multiple_of(2) {
                    Tile::set_normal_map
                } else {
                    Tile::set_emission_map
                };
                set_map(&tile, &noise(seed, size.into(), false)).unwrap();
                Lamp::point(point, 90.0)
            }
            _ => Lamp::picture(point, 30.0, tile),
        };
        self.scene.lighting_mut().lamps.push(lamp);
        Some(())
    }

    fn change_effects(&mut self) -> Option<()> {
        let id = self.layer::<AnyLayer>()?;
        let shader = self.shader.clone().with("image", &self.image(9));
        match self.random.u8(..4) {
            0 => self.scene[id].set_shader(shader),
            1 => {
                let effect = self.pick(&[Effect::Shader(shader), Effect::Blur(3.0)]);
                self.scene.groups_mut().push(Group::new(1..).with_effect(effect));
            }
            _ => {
                self.scene[id].set_shader(None);
                self.scene.groups_mut().clear();
            }
        }
        Some(())
    }

    fn change_art(&mut self) -> Option<()> {
        let corner = [(); 2].map(|()| self.random.i32(-2..9));
        let pixels = if self.one_in(4) {
            painted([12, 4], |_, _| Color::TRANSPARENT)
        } else {
            self.image(6)
        };
        match self.random.u8(..8) {
            0..3 => self.tile().write_pixels(corner, &pixels),
            3 | 4 => {
                let id = self.layer::<ImageLayer>()?;
                self.scene[id].write_pixels(corner, &pixels);
            }
            5 => {
                let (id, image) = (self.layer::<ImageLayer>()?, self.image(90));
                self.scene[id].set_image(image);
            }
            _ => {
                // The old tile's set is dropped with the last cell or character that has it.
                let sheet = noise(self.random.u64(..), [16, 8], self.one_in(3));
                let set = Tileset::sheet(sheet, CELL)
                    .ok()?
                    .with_animation(0, [(0, 0.1), (1, 0.1)])
                    .ok()?;
                let index = self.random.usize(..self.tiles.len());
                self.tiles[index] = if self.one_in(4) {
                    tile_of(self.image(30))
                } else {
                    set.tile(self.random.u32(..2)).ok()?
                };
            }
        }
        Some(())
    }

    fn change_setting(&mut self) -> Option<()> {
        let id = self.layer::<AnyLayer>()?;
        // Settings go back to their defaults more often than not, or no grid would ever hide
        // another.
        let is_odd = self.one_in(4);
        let (blend, filter) =
            (self.pick(&BLENDS), self.pick(&[Filter::Linear, Filter::Smooth, Filter::Painted]));
        let layer = &mut self.scene[id];
        match self.random.u8(..7) {
            0 => layer.set_visible(!is_odd),
            1 => layer.set_opacity(if is_odd { 0.6 } else { 1.0 }),
            2 => layer.set_filter(if is_odd { filter } else { Filter::Nearest }),
            3 => layer.set_parallax(if is_odd { 0.5 } else { 1.0 }),
            4 => layer.set_blend(if is_odd { blend } else { Blend::Normal }),
            5 => layer.set_repeat(if is_odd {
                Repeat::BOTH.every([104.0, 72.0])
            } else {
                Repeat::NONE
            }),
            _ => layer.set_order(self.random.i32(-1..=1)),
        }
        Some(())
    }

    fn change_layers(&mut self) -> Option<()> {
        if self.scene.ids().count() > 10 {
            let id = self.layer::<AnyLayer>()?;
            return self.scene.remove(id).map(drop);
        }
        let layer: AnyLayer = match self.random.u8(..9) {
            6 => Box::new(ImageLayer::from_texture(&self.texture).with_offset(self.point())),
            7 => Box::new(
                self.layer::<ShapesLayer>().map_or_else(signs, |id| self.scene[id].clone()),
            ),
            0 => Box::new(self.layer::<GridLayer>().map(|id| self.scene[id].clone())?),
            1 => Box::new(self.layer::<CharactersLayer>().map(|id| self.scene[id].clone())?),
            2 => Box::new(self.layer::<ImageLayer>().map(|id| self.scene[id].clone())?),
            3 => Box::new(ImageLayer::new(self.image(90)).with_offset(self.point())),
            4 => Box::new(CharactersLayer::new()),
            5 => Box::new(GridLayer::new(CELL).ok()?),
            _ => {
                let grid = GridLayer::oriented(CELL, self.pick(&ORIENTATIONS)).ok()?;
                Box::new(scatter(grid, &mut self.random, &self.tiles, 30, 0.3))
            }
        };
        self.scene.add(layer);
        Some(())
    }

    fn move_camera(&mut self) {
        let point = self.point();
        let index = self.random.usize(..self.cameras.len());
        let is_odd = self.one_in(3);
        let camera = &mut self.cameras[index];
        match self.random.u8(..11) {
            10 => {
                if is_odd {
                    camera.set_resolution([53, 40])
                } else {
                    camera.clear_resolution()
                }
                camera.set_pixelated(is_odd);
            }
            0 => camera.set_zoom(if is_odd { 0.5 + 2.0 * self.random.f64() } else { 1.0 }),
            1 => camera.set_rotation(if is_odd { self.random.f64() } else { 0.0 }),
            2 => camera.set_snaps(is_odd),
            9 if is_odd => camera.set_zoom(0.125),
            3 => camera.set_position([(); 2].map(|()| f64::from(self.random.i32(-500..500)))),
            4..7 => camera.set_position(point),
            _ => camera.set_position(camera.position() + glm::vec2(9.5, -6.25)),
        }
    }
}

/// Draws each layer on its own with a new renderer, so that none hides another. Those that are
/// linked come along with their characters. Returns the quads drawn.
fn draw_afresh(gpu: &Gpu, world: &mut World, camera: &Camera) -> u64 {
    let mut renderer = gpu.new_renderer();
    world.draw_texture(&mut renderer);
    let scene = &mut world.scene;
    // Groups go by orders, relief by all that is drawn at once, and layers may share a canvas.
    let has_canvases = camera.is_pixelated()
        || scene.ids().filter(|&id| scene[id].filter() == Filter::Smooth).count() > 1;
    if !scene.groups().is_empty() || !scene.lighting().lamps.is_empty() || has_canvases {
        let quads = renderer.draw(scene, camera).unwrap().quads;
        renderer.destroy();
        return quads;
    }
    let orders: Vec<_> = scene.ids().map(|id| (id, scene[id].order())).collect();
    for (place, &(id, _)) in (0..).zip(&orders) {
        scene[id].set_order(place);
    }
    let draw = |place| renderer.draw_range(scene, camera, place..=place).unwrap().quads;
    let quads = (0..orders.len() as i32).map(draw).sum();
    for (id, order) in orders {
        scene[id].set_order(order);
    }
    renderer.destroy();
    quads
}

/// Returns how many bytes of textures were uploaded.
fn run(api: Api, seed: u64, budget: u64) -> u64 {
    let gpu = &mut Gpu::new(api);
    let mut world = World::new(seed, gpu);
    let mut uploaded = 0;
    let mut occluded_draws = 0;
    gpu.renderer.set_memory_budget(budget);
    for step in 0..400 {
        for _ in 0..world.random.u8(..5) {
            world.change();
        }
        // The last camera is seldom drawn, so it comes back to caches that have moved on.
        let index = if world.one_in(20) { 2 } else { step % 2 };
        let camera = &world.cameras[index].clone();
        if std::mem::take(&mut world.is_texture_stale) {
            world.draw_texture(&mut gpu.renderer);
        }
        let stats = gpu.draw(&world.scene, camera);
        let picture = gpu.take();
        uploaded += stats.texture_bytes;
        if step % 3 == 0 || index == 2 {
            let quads = draw_afresh(gpu, &mut world, camera);
            occluded_draws += u32::from(stats.quads < quads * 4 / 5);
            // At an odd zoom or angle, and in a lamp's filtered picture, rounding depends a little
            // on where in the atlas a picture is.
            let is_exact = camera.zoom().x == 1.0
                && camera.rotation() == 0.0
                && world.scene.lighting().lamps.iter().all(|lamp| lamp.picture.is_none());
            let (levels, allowed) = if is_exact { (0, 0) } else { (2, 8) };
            let differences = count_differences(&picture, &gpu.take(), levels);
            assert!(
                differences <= allowed,
                "{differences} on {api:?}, seed {seed}, budget {budget}, step {step}"
            );
        }
    }
    assert!(occluded_draws > 0, "nothing was hidden with seed {seed}");
    uploaded
}

/// `SEEDS=100` tries more.
#[test]
#[ignore = "slow"]
fn a_long_lived_renderer_draws_what_a_fresh_one_does() {
    let seeds = std::env::var("SEEDS").map_or(2, |count| count.parse().unwrap());
    let [roomy, tight] = [256 << 20, 0].map(|budget| {
        let api = |seed| [Api::Desktop, Api::Embedded][seed as usize % 2];
        (0..seeds).map(|seed| run(api(seed), seed, budget)).sum::<u64>()
    });
    assert!(tight > roomy, "nothing was evicted");
}
