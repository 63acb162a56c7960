//! The map that the hero is on, and what happens there in a frame.

use std::path::Path;

use multiplane::depth::Role;
use multiplane::effects::Group;
use multiplane::glm::DVec2;
use multiplane::tiled::Map;
use multiplane::{
    AnyLayer, Camera, CharacterId, CharactersLayer, GridLayer, Layer, LayerId, Result, Scene,
    Viewport,
};

use super::assets;
use super::daylight::{self, Daylight, Hour};
use super::hero::{self, WalkAnimation};

/// The shorter side of the view is about this many world pixels, whatever the window.
const VIEW_SIDE: f64 = 240.0;
/// Where the friend waits, from the island's spawn point.
const FRIEND: [f64; 2] = [190.0, -12.0];

pub struct World {
    pub hour: Hour,
    map: Map,
    camera: Camera,
    /// The tile layers that may block the way. The first is the ground.
    terrain: [LayerId<GridLayer>; 3],
    actors: LayerId<CharactersLayer>,
    hero: (CharacterId, WalkAnimation),
    friend: Option<(CharacterId, WalkAnimation)>,
    /// `None` in the cellar.
    daylight: Option<Daylight>,
    /// The direction that was held as the hero came through a door. It is ignored until it changes,
    /// since it would lead straight back.
    ignored_direction: DVec2,
}

impl World {
    pub fn new(viewport: Viewport) -> Result<Self> {
        Self::enter("island.tmx".as_ref(), "spawn", Hour::default(), viewport)
    }

    pub fn scene(&self) -> &Scene {
        &self.map.scene
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Which of eight directions leads the hero to a point of the screen, or zero if he is there.
    pub fn way_to(&self, pointer: DVec2) -> DVec2 {
        let target = self.map.scene.view(self.actors, &self.camera).from_screen(pointer);
        let way = target - self.map.scene[self.actors][self.hero.0].position();
        // An axis counts if the direction is more than about a sixteenth of a turn from the other
        // axis.
        let least = (0.4 * way.norm()).max(4.0);
        way.map(|along| if along.abs() > least { along.signum() } else { 0.0 }).cap_magnitude(1.0)
    }

    pub fn update(&mut self, direction: DVec2, dt: f64, viewport: Viewport) -> Result<()> {
        self.ignored_direction =
            if direction == self.ignored_direction { direction } else { DVec2::zeros() };
        let direction = direction - self.ignored_direction;
        let before = self.map.scene[self.actors][self.hero.0].position();
        let feet = hero::walk(before, direction, dt, |point| self.is_ground(point));
        self.map.scene.advance(dt);
        let now = self.map.scene.time();
        let actors = &mut self.map.scene[self.actors];
        actors[self.hero.0].set_position(feet);
        self.hero.1.apply(&mut actors[self.hero.0], direction, feet != before, now);
        if let Some((friend, animation)) = &mut self.friend {
            let towards = feet - actors[*friend].position();
            animation.apply(
                &mut actors[*friend],
                if towards.norm() < 64.0 { towards } else { DVec2::y() },
                false,
                now,
            );
        }

        let fade = if is_indoors(&self.map, feet) { -4.0 } else { 4.0 } * dt;
        if let Some(roof) = self.map.scene.groups_mut().get_mut(0) {
            roof.opacity = (roof.opacity + fade).clamp(0.0, 1.0);
        }
        self.hour.advance(dt);
        if let Some(daylight) = &self.daylight {
            daylight.apply(self.hour, feet, &mut self.map.scene, &mut self.camera);
        }
        self.fit_camera(viewport);
        self.camera.follow(feet - DVec2::new(0.0, 12.0), dt);

        let door =
            self.map.objects().find(|object| object.class() == "door" && object.contains(feet));
        if let Some((map, arrival)) = door
            .and_then(|door| door.properties().file("map").zip(door.properties().string("arrive")))
        {
            let entered = Self::enter(map, arrival, self.hour, viewport)?;
            *self = Self { ignored_direction: direction, ..entered };
        }
        Ok(())
    }

    fn enter(path: &Path, arrival: &str, hour: Hour, viewport: Viewport) -> Result<Self> {
        let mut map = assets::map(path)?;
        let terrain = ["Ground", "Details", "Props"]
            .map(|name| map.find::<GridLayer>(name).expect("a demo map's layer"));
        let place = |name: &str| map.object(name).expect("a demo map's point").position();
        let feet = place(arrival);
        let spawn = place("spawn");
        let is_outdoors = map.layer("Clouds").is_some();

        let mut actors = CharactersLayer::new().with_order(map.scene[terrain[2]].order());
        let mut add = |sheet: &str, feet: DVec2| -> Result<_> {
            let animation = WalkAnimation::load(sheet)?;
            let id = actors.add(animation.character().with_position(feet));
            Ok((id, animation))
        };
        let hero = add("hero.png", feet)?;
        let friend =
            if is_outdoors { Some(add("friend.png", spawn + DVec2::from(FRIEND))?) } else { None };
        let actors = map.scene.add(actors.with_shadows(daylight::sun(400.0, 0.3)));
        map.scene.link(terrain[2], actors, Role::Upright);
        let daylight = is_outdoors.then(|| Daylight::new(&mut map, actors)).transpose()?;
        if let Some(roof) = map.orders("Roof") {
            let opacity = if is_indoors(&map, feet) { 0.0 } else { 1.0 };
            map.scene.groups_mut().push(Group::new(roof).with_opacity(opacity));
        }

        for (name, wind) in [("Sea", [-2.0, 0.0]), ("Mist", [5.0, 1.0]), ("Clouds", [14.0, 2.0])] {
            if let Some(sky) = map.find::<AnyLayer>(name) {
                map.scene[sky].set_velocity(wind);
            }
        }
        let mut camera = Camera::new(viewport);
        camera.set_bounds(map.bounds());
        camera.set_dead_zone([0.45, 0.35]);
        camera.set_smoothing(0.1);
        camera.set_position(feet);
        let mut world = Self {
            hour,
            map,
            camera,
            terrain,
            actors,
            hero,
            friend,
            daylight,
            ignored_direction: DVec2::zeros(),
        };
        world.update(DVec2::zeros(), 0.0, viewport)?;
        Ok(world)
    }

    /// The zoom is a whole number of physical pixels, so that the art stays crisp at any density.
    fn fit_camera(&mut self, viewport: Viewport) {
        self.camera.set_viewport(viewport.with_density(1.0));
        self.camera.set_zoom((f64::from(viewport.size().min()) / VIEW_SIDE).round().max(1.0));
    }

    fn is_ground(&self, point: DVec2) -> bool {
        let scene = &self.map.scene;
        let tile = |grid: &LayerId<GridLayer>| scene[*grid].get(scene[*grid].cell_at(point));
        let mut data =
            self.terrain.iter().filter_map(tile).filter_map(|tile| self.map.tile_data(tile));
        let is_on_friend = |(friend, _): &(CharacterId, WalkAnimation)| {
            (scene[self.actors][*friend].position() - point).norm() < 6.0
        };
        tile(&self.terrain[0]).is_some()
            && data.all(|data| data.properties().bool("solid") != Some(true))
            && !self.friend.as_ref().is_some_and(is_on_friend)
    }
}

fn is_indoors(map: &Map, feet: DVec2) -> bool {
    map.object("indoors").is_some_and(|room| room.contains(feet))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn viewport() -> Viewport {
        Viewport::new([1280, 720])
    }

    fn feet(world: &World) -> DVec2 {
        world.scene()[world.actors][world.hero.0].position()
    }

    fn walk(world: &mut World, direction: [f64; 2], seconds: f64, rate: f64) {
        (0..(seconds * rate).round() as u32)
            .for_each(|_| world.update(direction.into(), 1.0 / rate, viewport()).unwrap());
    }

    #[test]
    fn speed_does_not_depend_on_the_frame_rate() {
        for rate in [10.0, 60.0, 144.0] {
            let mut world = World::new(viewport()).unwrap();
            let start = feet(&world);
            walk(&mut world, [1.0, 0.0], 3.0, rate);
            assert!((feet(&world) - start - DVec2::new(240.0, 0.0)).norm() < 1e-6, "at {rate} Hz");
        }
    }

    #[test]
    fn the_hero_walks_to_a_finger_and_stops_there() {
        let mut world = World::new(viewport()).unwrap();
        let target = feet(&world) + DVec2::new(40.0, 6.0);
        let finger = world.scene().view_at(1.0, &world.camera).to_screen(target);
        for _ in 0..60 {
            world.update(world.way_to(finger), 1.0 / 60.0, viewport()).unwrap();
        }
        assert!((feet(&world) - target).norm() < 6.0);
        assert_eq!(world.way_to(finger), DVec2::zeros());
    }

    #[test]
    fn the_view_waits_until_the_hero_nears_its_edge() {
        let mut world = World::new(viewport()).unwrap();
        let start = world.camera.position();
        walk(&mut world, [1.0, 0.0], 1.0, 60.0);
        assert_eq!(world.camera.position(), start);
        walk(&mut world, [1.0, 0.0], 1.0, 60.0);
        assert!(world.camera.position().x > start.x + 40.0);
    }

    #[test]
    fn no_walk_leaves_the_ground_or_shows_what_is_past_the_bounds() {
        let (mut random, mut world) =
            (fastrand::Rng::with_seed(5), World::new(viewport()).unwrap());
        for _ in 0..300 {
            walk(&mut world, [(); 2].map(|()| random.i8(-1..=1).into()), 3.0, 4.0);
            assert!(world.is_ground(feet(&world) - DVec2::y()));
            let (bounds, seen) =
                (world.map.bounds(), world.scene().view_at(1.0, &world.camera).visible_rect());
            let is_inside =
                (seen.min - bounds.min).min() > -1e-9 && (bounds.max - seen.max).min() > -1e-9;
            assert!(is_inside || seen.center() == bounds.center());
        }
    }

    #[test]
    fn the_hours_go_from_a_day_with_no_lamps_through_dusk_and_night_back_to_day() {
        let mut world = World::new(viewport()).unwrap();
        let hours = [(); 4].map(|()| {
            let lighting = world.scene().lighting();
            let light = (lighting.ambient.r, lighting.lamps.len(), world.camera.effects().len());
            world.hour.go_on();
            walk(&mut world, [0.0, 0.0], 2.0, 60.0);
            light
        });
        assert_eq!(
            hours.map(|(_, lamps, effects)| (lamps, effects)),
            [(0, 0), (11, 1), (11, 1), (0, 0)]
        );
        assert!(hours[..3].is_sorted_by(|one, next| one.0 > next.0) && hours[3].0 == 255);
    }

    #[test]
    fn the_stairs_lead_down_and_back_up() {
        let mut world =
            World::enter("island.tmx".as_ref(), "from-cellar", Hour::default(), viewport())
                .unwrap();
        assert_eq!(world.scene().groups()[0].opacity, 0.0);
        walk(&mut world, [1.0, 0.0], 0.2, 60.0);
        walk(&mut world, [0.0, -1.0], 2.0, 60.0);
        assert!(world.friend.is_none());
        walk(&mut world, [0.0, 0.0], 0.1, 60.0);
        walk(&mut world, [0.0, -1.0], 0.4, 60.0);
        assert!(world.friend.is_some());
    }
}
