//! Packing, growth and eviction, with no OpenGL.

use fastrand::Rng;
use nalgebra_glm::UVec2;

use super::*;
use crate::art::testing::plain_image;
use crate::art::{Image, Picture};
use crate::base::{Area, DrawClock, Identity};
use crate::gpu::testing::FakeGpu;

struct Art {
    source: Identity,
    picture: Picture,
}

struct Rig {
    cache: TextureCache,
    gpu: FakeGpu,
    limits: Limits,
    draw: u64,
}

impl Art {
    /// Its colour tells it from others.
    fn new(random: &mut Rng, size: [u32; 2]) -> Self {
        let color = [random.u8(..), random.u8(..), random.u8(..), 255];
        let image = Image::from_rgba(size, color.repeat((size[0] * size[1]) as usize)).unwrap();
        Self { source: Identity::default(), picture: Picture::whole(image) }
    }
}

impl Rig {
    fn new(budget: u64) -> Self {
        let limits = Limits { budget, ..Limits::LEAST };
        Self { cache: TextureCache::default(), gpu: FakeGpu::default(), limits, draw: 0 }
    }

    /// Checks that each picture is where the atlas says, and returns how many pixels were uploaded.
    fn draw<'a>(&mut self, art: impl IntoIterator<Item = &'a Art>) -> usize {
        self.draw += 1;
        let clock = DrawClock { now: self.draw, window: 8, views: 1, view: 0 };
        self.cache.free_dropped(&self.limits, &mut self.gpu).unwrap();
        self.cache.begin_draw(clock, &self.limits, &mut self.gpu);
        let pack = |art: &'a Art| {
            (art, self.cache.atlas.entry(&art.source, 0, self.draw, || art.picture.clone()))
        };
        let entries: Vec<_> = art.into_iter().map(pack).collect();
        self.cache.end_draw(&self.limits, &mut self.gpu).unwrap();
        for (art, entry) in entries {
            for (piece, corner) in entry.region.pieces() {
                let found = self.gpu.on_pages.iter().find(|(at, ..)| *at == corner).unwrap();
                assert_eq!((found.1[0], found.2), (piece.size()[0], art.picture.row(0)[0]));
            }
        }
        std::mem::take(&mut self.gpu.pixels_written)
    }
}

#[test]
#[ignore = "slow"]
fn pictures_of_any_size_stay_whole_and_growth_resends_none() {
    let mut random = Rng::with_seed(1);
    let mut sizes: Vec<_> = (0..200).map(|_| [random.u32(1..400), random.u32(1..400)]).collect();
    sizes.extend([[2046, 2046], [2 * 2046, 3], [1, 1]]);
    let art: Vec<_> = sizes.iter().map(|&size| Art::new(&mut random, size)).collect();
    let mut rig = Rig::new(u64::MAX);
    for (index, [width, height]) in sizes.into_iter().enumerate() {
        let borders = if width > 2046 { 6 } else { 2 };
        assert_eq!(rig.draw(&art[..=index]), ((width + borders) * (height + 2)) as usize);
    }
    assert!(rig.gpu.pages >= 6 && rig.cache.atlas.is_multi_page());
}

#[test]
#[ignore = "slow"]
fn a_long_run_of_changing_pictures_keeps_the_texture_in_proportion() {
    let mut random = Rng::with_seed(2);
    let mut rig = Rig::new(u64::MAX);
    let mut survivors = Vec::new();
    for _ in 0..6 {
        // Each round leaves a few small pictures on every page.
        let side = random.u32(200..500);
        let large: Vec<_> =
            (0..25_000_000 / side.pow(2)).map(|_| Art::new(&mut random, [side; 2])).collect();
        for pair in large.chunks(8) {
            let size = [random.u32(1..40), side];
            survivors.push(Art::new(&mut random, size));
            rig.draw(pair.iter().chain(survivors.last()));
        }
        assert!(rig.gpu.pages >= 6);
        drop(large);
        assert_eq!((0..10).map(|_| rig.draw(&survivors)).sum::<usize>(), 0);
        assert!(rig.gpu.pages <= 3, "{} pages", rig.gpu.pages);
    }
}

#[test]
fn past_the_budget_the_longest_unseen_go_and_none_in_view_does() {
    let mut random = Rng::with_seed(3);
    let art: Vec<_> = (0..12).map(|_| Art::new(&mut random, [510, 510])).collect();
    let mut rig = Rig::new(8 << 20);
    for one in &art {
        rig.draw([&art[0], one]);
    }
    assert_eq!(rig.cache.atlas.bytes(), 12 << 20);
    assert_eq!((0..300).map(|_| rig.draw(&art[..1])).sum::<usize>(), 0);
    assert_eq!(rig.cache.atlas.bytes(), 8 << 20);
    assert_eq!((rig.draw(&art[5..]), rig.draw(&art[1..5])), (0, 4 << 18));

    rig.limits.budget = 0;
    assert_eq!((0..300).map(|_| rig.draw(&art)).sum::<usize>(), 0);
}

#[test]
fn clones_of_an_image_share_a_texture_until_it_is_unseen_or_dropped() {
    let mut rig = Rig::new(u64::MAX);
    let piece = Piece {
        area: Area::sized(UVec2::zeros(), UVec2::new(4, 4)),
        wraps: [false; 2],
        last_level: 0,
    };
    let [kept, dropped] = [(); 2].map(|()| plain_image([4, 4]));
    for image in [&kept, &dropped, &kept.clone()] {
        rig.cache.images.texture(image, &piece, 0, &mut rig.gpu).unwrap();
    }
    assert_eq!((rig.draw([]), rig.gpu.image_count()), (32, 2));
    drop(dropped);
    rig.draw([]);
    assert_eq!(rig.gpu.image_count(), 1);
    rig.limits.budget = 0;
    for _ in 0..20 {
        rig.draw([]);
    }
    assert_eq!(rig.gpu.image_count(), 0);
}
