//! Mesh generation for characters, with no OpenGL.

use fastrand::Rng;
use nalgebra_glm::vec2;

use super::emit::Kept;
use super::look::Look;
use super::view::CharactersView;
use super::*;
use crate::art::{Clip, Flip};
use crate::base::{Color, Rect, math};
use crate::camera::Camera;
use crate::layer::sprite::Sprite;
use crate::layer::testing::{TestRenderer, camera_at, plain_tile, scene_view};
use crate::layer::{Repeat, ShadowSource};

/// The position of each character that is drawn, in order.
fn positions(renderer: &TestRenderer) -> Vec<DVec2> {
    let sprites =
        renderer.buffers().vertices::<Sprite>().iter().take(renderer.quad_count() as usize);
    sprites.map(|sprite| renderer.draws().origin + math::to_f64(sprite.position)).collect()
}

#[test]
#[ignore = "slow"]
fn the_mesh_holds_just_those_in_view_in_order_through_any_changes() {
    let tiles = [[10, 10], [30, 90], [64, 8]].map(plain_tile);
    for (seed, sort) in (0..).zip([Sort::Insertion, Sort::Feet, Sort::Z]) {
        let (mut random, mut renderer, mut layer) =
            (Rng::with_seed(seed), TestRenderer::new(), CharactersLayer::new().with_sort(sort));
        let home = DVec2::repeat(seed as f64 * 1e9);
        let somewhere = |random: &mut Rng| {
            home + vec2(random.i32(-900..900), random.i32(-900..900)).cast::<f64>()
        };
        let new = |random: &mut Rng| {
            let character = Character::new(random.choice(&tiles).unwrap().clone())
                .with_position(somewhere(random));
            character.with_z(random.i8(-9..9).into()).with_scale(if random.u8(..100) == 0 {
                6.0
            } else {
                1.0
            })
        };
        let mut ids: Vec<_> = (0..1500).map(|_| layer.add(new(&mut random))).collect();
        for frame in 0..300 {
            for _ in 0..if frame % 100 == 99 { 600 } else { 10 } {
                let at = random.usize(..ids.len());
                match random.u8(..4) {
                    0 => _ = layer.remove(ids.remove(at)).unwrap(),
                    1 => ids.push(layer.add(new(&mut random))),
                    2 => layer[ids[at]].set_visible(random.bool()),
                    _ => layer[ids[at]].set_position(somewhere(&mut random)),
                }
            }
            let camera = camera_at(
                (home + vec2(f64::from(frame) * 4.0 - 600.0, f64::from(frame % 2) * 500.0)).into(),
            );
            let visible = scene_view(&camera).view_of(&layer).culling_rect();
            let is_seen = |character: &&Character| {
                let size =
                    character.tile(0.0).size().cast::<f64>().component_mul(&character.scale());
                character.is_visible()
                    && Rect::new([-size.x / 2.0, -size.y], [size.x / 2.0, 0.0])
                        .moved(character.position())
                        .overlaps(&visible)
            };
            let mut expected: Vec<_> = ids.iter().map(|&id| &layer[id]).filter(is_seen).collect();
            expected.sort_by_key(|character| match sort {
                Sort::Insertion => 0,
                Sort::Feet => (character.position().y + character.z()) as i64,
                Sort::Z => character.z() as i64,
            });
            renderer.draw(&layer, &camera);
            assert!(!expected.is_empty() && renderer.draws().calls.len() == 1);
            assert_eq!(
                positions(&renderer),
                expected.iter().map(|character| character.position()).collect::<Vec<_>>(),
                "{sort:?}, frame {frame}"
            );
        }
    }
}

#[test]
fn handles_outlast_other_removals_and_find_nothing_after_their_own() {
    let (mut layer, mut other) = (CharactersLayer::new(), CharactersLayer::new());
    let new = |tag| Character::new(plain_tile([4, 4])).with_tag(tag);
    let ids: Vec<_> = (0..10).map(|tag| layer.add(new(tag))).collect();
    other.add(new(0));
    ids[1..8].iter().for_each(|&id| _ = layer.remove(id));
    layer.add(new(10));
    assert_eq!(layer.iter().map(Character::tag).collect::<Vec<_>>(), [0, 8, 9, 10]);
    assert!(layer[ids[9]].tag() == 9 && layer.get(ids[7]).is_none() && other.get(ids[0]).is_none());
    layer.replace_all([new(11)]);
    assert!(layer.len() == 1 && ids.iter().all(|&id| layer.get(id).is_none()));
}

/// How many texels of looks a draw sends, and whether it needs the shader that reads them.
fn sent(renderer: &mut TestRenderer, layer: &CharactersLayer, camera: &Camera) -> (usize, bool) {
    renderer.gpu.streamed_bytes = 0;
    renderer.draw(layer, camera);
    let is_styled = renderer.draws().calls.last().unwrap().features.contains(pipeline::STYLED);
    (renderer.gpu.streamed_bytes / 16, is_styled)
}

/// The texels of a tile's header and frame, and of a record.
const ART: usize = 7;
const RECORD: usize = 2;

#[test]
fn a_record_is_sent_only_for_a_character_that_needs_one_and_is_unlike_the_last_of_its_tile() {
    let tiles = [[4, 4], [5, 5]].map(plain_tile);
    let first_draw = |change: &dyn Fn(&mut CharactersLayer, &mut Camera)| {
        let (mut layer, mut camera) = (CharactersLayer::new(), camera_at([0.0, 0.0]));
        layer.replace_all((0..100).map(|at| Character::new(tiles[at % 2].clone())));
        change(&mut layer, &mut camera);
        sent(&mut TestRenderer::new(), &layer, &camera)
    };
    let tint = |layer: &mut CharactersLayer, x| {
        let character = layer.iter_mut().nth(7).unwrap();
        character.set_tint(Color::BLACK);
        character.set_position([x, 0.0]);
    };
    assert_eq!(first_draw(&|_, _| ()), (0, false));
    assert_eq!(first_draw(&|layer, _| tint(layer, 0.0)), (ART + RECORD, true));
    assert_eq!(first_draw(&|layer, _| tint(layer, 999.0)), (0, false));
    // Only the odd width has its anchor between pixels.
    assert_eq!(first_draw(&|_, camera| camera.set_snaps(true)), (ART + RECORD, true));
    let both = (2 * (ART + RECORD), true);
    assert_eq!(
        first_draw(&|layer, _| layer.iter_mut().for_each(|one| one.set_anchor([0.5, 0.9]))),
        both
    );
    let sun = Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0));
    assert_eq!(first_draw(&|layer, _| layer.set_shadows(sun)), both);
}

#[test]
fn looks_are_kept_through_moves_removals_zooms_and_replacement_by_their_like() {
    let (mut layer, mut renderer, mut camera) =
        (CharactersLayer::new(), TestRenderer::new(), camera_at([0.0, 0.0]));
    let tile = plain_tile([4, 4]);
    let new =
        |number: u16| Character::new(tile.clone()).with_rotation(f64::from(number + 1) / 1000.0);
    let ids = Vec::from_iter((0..3000).map(|number| layer.add(new(number))));
    assert_eq!(sent(&mut renderer, &layer, &camera).0, ART + 3000 * RECORD);
    for (frame, gone) in ids.chunks(100).take(20).enumerate() {
        gone.iter().for_each(|&id| _ = layer.remove(id));
        for character in layer.iter_mut() {
            character.move_by([0.5, 1.0]);
            character.set_tint(Color::WHITE);
            character.set_tag(frame as u64);
        }
        camera.set_zoom(1.0 + frame as f64 / 30.0);
        assert_eq!(sent(&mut renderer, &layer, &camera).0, 0, "frame {frame}");
    }
    layer.replace_all((2000..3000).map(|number| new(number).with_tag(19)));
    assert_eq!(sent(&mut renderer, &layer, &camera).0, 0);
}

#[test]
fn a_draw_sends_in_proportion_to_what_has_changed_and_stale_looks_do_not_pile_up() {
    for changing in [1, 100, 1000, 3000] {
        let (mut layer, mut renderer, camera) =
            (CharactersLayer::new(), TestRenderer::new(), camera_at([0.0, 0.0]));
        let (tile, mut angle, mut total) = (plain_tile([4, 4]), 0.0, 0);
        layer.replace_all((0..3000).map(|_| Character::new(tile.clone())));
        for frame in 0..210 {
            for character in layer.iter_mut().take(if frame == 0 { 3000 } else { changing }) {
                angle += 0.001;
                character.set_rotation(angle);
            }
            let (texels, _) = sent(&mut renderer, &layer, &camera);
            total += if frame < 10 { 0 } else { texels };
            assert!(kept(&mut renderer).looks.table.art.texels().len() < 3 * 3000 * RECORD);
        }
        // Each of three textures is sent a change, and all that is live once as much again is stale.
        assert!(total / 200 <= (6 * changing).min(4000) * RECORD + ART, "{changing}: {total}");
    }
}

#[test]
fn a_crowd_that_all_pulses_is_patched_until_it_stops() {
    let (mut layer, mut renderer) =
        (CharactersLayer::new().with_sort(Sort::Feet), TestRenderer::new());
    let tile = plain_tile([4, 4]);
    layer.replace_all((0..3000).map(|_| Character::new(tile.clone())));
    let mut frame = |number: u16, changing: usize| {
        for (beat, character) in (number..).zip(layer.iter_mut().take(changing)) {
            character.set_scale(2.0 + f64::from(beat) / 1000.0);
        }
        renderer.draw(&layer, &camera_at([0.0, 0.0]));
        let looks = &kept(&mut renderer).looks;
        (looks.table.terms().is_unshared, looks.stamps[0] & stamp::NUMBER)
    };
    let [.., settled, later] = [0, 1, 2, 3, 4].map(|number| frame(number, 3000));
    // A look that is worked out again gets a new number.
    assert_eq!(later, (true, settled.1));
    assert!(!(5..20).map(|number| frame(number, 2)).last().unwrap().0);
}

fn kept(renderer: &mut TestRenderer) -> &mut Kept {
    renderer.all_draws[0].state.get_or_default()
}

#[test]
fn a_character_comes_back_on_one_side_as_it_leaves_on_the_other() {
    let (mut layer, mut renderer) =
        (CharactersLayer::new().with_repeat(Repeat::X.every(320.0)), TestRenderer::new());
    layer.add(Character::new(plain_tile([40, 40])));
    for (x, expected) in
        [(100.0, &[0.0][..]), (150.0, &[0.0, 320.0]), (190.0, &[320.0]), (-3100.0, &[-3200.0])]
    {
        renderer.draw(&layer, &camera_at([x, 0.0]));
        assert_eq!(positions(&renderer).iter().map(|at| at.x).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_character_out_of_view_is_kept_for_as_long_as_its_shadow_is_in_it() {
    let (mut layer, mut renderer) = (CharactersLayer::new(), TestRenderer::new());
    layer.add(Character::new(plain_tile([10, 50])).with_position([-170.0, 0.0]));
    // Three across for four down, at twice the caster's height: the shadow ends at -105.
    for light in
        [ShadowSource::distant([3.0, 4.0], 50.0), ShadowSource::point([-207.5, -50.0], 1.0)]
    {
        layer.set_shadows(Shadows::new(light));
        for (left, is_kept) in [(-160.0, true), (-106.0, true), (-100.0, false)] {
            renderer.draw(&layer, &camera_at([left + 160.0, 0.0]));
            assert_eq!(renderer.draws().shadows.is_some(), is_kept, "{light:?}, {left}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_search_finds_all_that_a_scan_does_and_few_more() {
    let tile = plain_tile([16, 16]);
    for (seed, repeat) in
        (0..).zip([Repeat::NONE, Repeat::X.every(9000.0), Repeat::BOTH.every([7777.5, 5000.0])])
    {
        let mut random = Rng::with_seed(seed);
        let mut layer = CharactersLayer::new().with_repeat(repeat);
        let somewhere =
            |random: &mut Rng| vec2(random.f64(), random.f64()).add_scalar(-0.5) * 20_000.0;
        let ids: Vec<_> = (0..20_000)
            .map(|_| layer.add(Character::new(tile.clone()).with_position(somewhere(&mut random))))
            .collect();
        let mut searches = 0;
        for _ in 0..100 {
            for _ in 0..50 {
                let character = &mut layer[*random.choice(&ids).unwrap()];
                match random.u16(..1000) {
                    0..5 => character.set_scale(random.f64() * 200.0),
                    5 => character.set_scale(f64::INFINITY),
                    6..200 => character.set_visible(random.bool()),
                    _ => character.set_position(somewhere(&mut random)),
                }
            }
            let view = scene_view(&camera_at(somewhere(&mut random).into())).view_of(&layer);
            let crowd = CharactersView::new(&layer, &view, None);
            let mut scratch = Vec::new();
            let Some(found) = crowd.near(crowd.visible, 1.0, &mut scratch) else { continue };
            searches += 1;
            assert!(found.len() < 300 && found.is_sorted(), "{} found", found.len());
            for (index, character) in
                (0..).zip(layer.iter()).filter(|(_, it)| it.is_visible() && it.reach().is_finite())
            {
                let near = crowd.visible.grown(DVec2::repeat(character.reach()));
                assert!(
                    crowd.periods.copies(character.position(), &near).next().is_none()
                        || found.contains(&index)
                );
            }
        }
        assert!(searches > 90);
    }
}

#[test]
fn bounds_follow_the_anchor_scale_turn_flip_and_frame() {
    let (tall, wide) = (plain_tile([10, 30]), plain_tile([40, 6]));
    let clip = Clip::looping([(tall.clone(), 1.0), (wide, 1.0)]).unwrap();
    let new = || Character::new(tall.clone()).with_position([100.0, 200.0]);
    for (character, min, max) in [
        (new(), [95.0, 170.0], [105.0, 200.0]),
        (new().with_anchor([0.0, 0.5]).with_scale([-2.0, 3.0]), [80.0, 155.0], [100.0, 245.0]),
        (new().with_rotation(std::f64::consts::FRAC_PI_2), [100.0, 195.0], [130.0, 205.0]),
        (new().with_flip(Flip::DIAGONAL), [85.0, 190.0], [115.0, 200.0]),
        (
            Character::from_clip(&clip, 0.0).with_position([100.0, 200.0]),
            [80.0, 194.0],
            [120.0, 200.0],
        ),
    ] {
        assert_eq!(character.bounds(1.5), Rect::new(min, max), "{character:?}");
    }
}

#[test]
#[ignore = "slow"]
fn those_found_in_a_rectangle_are_those_whose_bounds_overlap_it() {
    let tiles = [[10, 10], [30, 90], [64, 8]].map(plain_tile);
    for (count, period) in [(100, None), (9000, None), (9000, Some(700.0))] {
        let (mut random, mut layer) = (Rng::with_seed(count), CharactersLayer::new());
        layer.set_repeat(period.map_or(Repeat::NONE, |period| Repeat::X.every(period)));
        let somewhere =
            |random: &mut Rng| vec2(random.i32(0..700), random.i32(0..9000)).cast::<f64>();
        for _ in 0..count {
            let character = Character::new(random.choice(&tiles).unwrap().clone());
            layer.add(character.with_position(somewhere(&mut random)));
        }
        let (ids, mut total): (Vec<_>, _) = (layer.ids().collect(), 0);
        for round in 0..100 {
            let character = &mut layer[*random.choice(&ids).unwrap()];
            character.set_position(somewhere(&mut random));
            character.set_visible(random.bool());
            character.set_rotation(random.f64() * 7.0);
            let (corner, size) =
                (somewhere(&mut random), [0.0, 20.0, 300.0, f64::INFINITY][round % 4]);
            let area = Rect::from_corners(corner + vec2(size.min(300.0), size), corner);
            let shifts = period.map_or(vec![0.0], |period| vec![-period, 0.0, period]);
            let overlaps = |id: &CharacterId| {
                let bounds = layer[*id].bounds(0.0);
                layer[*id].is_visible()
                    && shifts.iter().any(|x| bounds.moved(vec2(*x, 0.0)).overlaps(&area))
            };
            let expected: Vec<_> = layer.ids().filter(overlaps).collect();
            assert_eq!(layer.overlapping(area, 0.0), expected, "{area:?} of {count}");
            total += expected.len() as u64;
        }
        assert!(total > count);
        assert!(layer.overlapping(Rect::new([f64::NAN; 2], [9.0; 2]), 0.0).is_empty());
    }
}

#[test]
fn replacing_all_outdates_every_handle_whether_it_leaves_fewer_or_more() {
    let (mut layer, tile) = (CharactersLayer::new(), plain_tile([4, 4]));
    let mut outdated = Vec::new();
    for count in [5, 5, 2, 9, 0, 4, 4] {
        layer.replace_all((0..count).map(|tag| Character::new(tile.clone()).with_tag(tag)));
        assert!(layer.ids().map(|id| layer[id].tag()).eq(0..count));
        assert!(outdated.iter().all(|&id| layer.get(id).is_none()));
        outdated.extend(layer.ids());
        let middle = layer.ids().nth(2);
        middle.map(|id| layer.remove(id));
        outdated.push(layer.add(Character::new(tile.clone())));
    }
}

#[test]
fn a_crowd_is_packed_as_each_of_its_characters_is_alone() {
    let tiles = [[10, 10], [31, 90], [64, 7]].map(plain_tile);
    let frames = || tiles.iter().cloned().zip([0.1, 0.33, 0.05]);
    let clips = [Clip::looping(frames()).unwrap(), Clip::once(frames()).unwrap()];
    let mut random = Rng::with_seed(4);
    let mut new = |_| {
        let mut it = Character::new(random.choice(&tiles).unwrap().clone());
        it.set_position(vec2(random.f64() - 0.5, random.f64() - 0.5) * 360.0);
        match random.u8(..12) {
            0..3 => it.set_clip(random.choice(&clips).unwrap(), 0.1 - random.f64()),
            3 => it.set_tint(Color::rgba(random.u8(..), 9, 200, random.u8(254..))),
            4 => it.set_scale(1.0 + f64::from(random.u8(..4)) / 3.0),
            5 => it.set_rotation(random.f64()),
            6 => it.set_anchor([0.5, 0.9]),
            7 => it.set_flip(*random.choice(&Flip::ALL).unwrap()),
            _ => it.set_visible(random.u8(..9) > 0),
        }
        it.with_casts_shadow(random.bool()).with_snaps(random.bool())
    };
    let crowd: Vec<_> = (0..600).map(&mut new).collect();
    let sun = Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0));
    for (snaps, shadows) in [(false, None), (true, None), (false, Some(sun))] {
        let (mut renderer, mut camera) = (TestRenderer::new(), camera_at([0.3, 0.0]));
        let mut layer = CharactersLayer::new().with_shadows(shadows);
        camera.set_snaps(snaps);
        let mut packed = |characters: &[Character]| -> Vec<_> {
            layer.replace_all(characters.iter().cloned());
            renderer.draw(&layer, &camera);
            let Some(call) = renderer.draws().calls.last() else { return Vec::new() };
            let count = call.quads().len();
            let sprites = renderer.buffers().vertices::<Sprite>()[..count].to_vec();
            let texels = kept(&mut renderer).looks.table.art.texels();
            // All that the shader reads of a look, less the address of its art.
            let read = |look: Look| {
                if !look.has(Look::HAS_RECORD) {
                    return vec![look.0];
                }
                let len = if look.has(Look::PLAYS) { 3 } else { 2 };
                let mut words = texels[look.address() as usize..][..len].concat();
                let art = std::mem::replace(&mut words[5], look.flags()) as usize;
                [words, texels[art - 4..art + 3].concat()].concat()
            };
            sprites.iter().map(|sprite| (sprite.position, read(Look(sprite.word)))).collect()
        };
        let together = packed(&crowd);
        assert!(together.len() > 300);
        assert_eq!(together, crowd.chunks(1).flat_map(&mut packed).collect::<Vec<_>>());
    }
}
