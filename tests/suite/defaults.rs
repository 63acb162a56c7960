//! What a new value is like, and what the plain accessors give back.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use multiplane::glm::{DVec2, vec2};
use multiplane::*;

use crate::support::art::*;

#[test]
fn a_rectangle_holds_its_top_and_left_edges_only() {
    let rect = Rect::new([0.0, 0.0], [4.0, 2.0]);
    assert_eq!((rect.size(), rect.center()), (vec2(4.0, 2.0), vec2(2.0, 1.0)));
    assert!(rect.contains([0.0, 0.0]));
    assert!(!rect.contains([4.0, 1.0]));
    assert!(rect.overlaps(&Rect::new([3.0, 1.0], [9.0, 9.0])));
    assert!(!rect.overlaps(&Rect::new([4.0, 0.0], [9.0, 9.0])));
}

#[test]
fn every_call_that_takes_a_path_names_it_in_its_error_and_keeps_the_source() {
    const NOWHERE: &str = "no/such/folder/file.png";
    for error in [
        Image::open(NOWHERE).unwrap_err(),
        Tileset::open(NOWHERE, [4, 4]).unwrap_err(),
        ImageLayer::open(NOWHERE).unwrap_err(),
        text::Font::open(NOWHERE).unwrap_err(),
        effects::Shader::open(NOWHERE).unwrap_err(),
        formats::ldtk::open(NOWHERE, "").unwrap_err(),
        formats::sprites::SpriteSheet::open(NOWHERE).unwrap_err(),
        tiled::open(NOWHERE).unwrap_err(),
        noise(1, [2, 2], false).save_png(NOWHERE).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Io);
        assert_eq!((error.file(), error.line()), (Some(Path::new(NOWHERE)), None));
        assert!(error.to_string().starts_with(NOWHERE));
        assert!(format!("{error:?}").contains(NOWHERE));
        assert_eq!(error.clone(), error);
        let source = std::error::Error::source(&error).unwrap().downcast_ref::<io::Error>();
        assert_eq!(source.unwrap().kind(), io::ErrorKind::NotFound);
    }
}

#[test]
fn a_renderer_needs_a_context() {
    // SAFETY: a loader may give null for any function.
    let error = unsafe { Renderer::new(|_| std::ptr::null()) }.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Graphics);
}

#[test]
fn a_colour_key_leaves_the_original_alone() {
    let image = painted([1, 1], |_, _| RED);
    assert_eq!(image.clone().with_color_key(RED).pixel([0, 0]), Some(Color::TRANSPARENT));
    assert_eq!([image.pixel([0, 0]), image.pixel([1, 0])], [Some(RED), None]);
}

#[test]
fn tiles_are_equal_by_how_they_lie_and_clips_only_to_their_clones() {
    let tile = plain([2, 6], RED);
    assert_eq!(tile.clone().flipped(Flip::DIAGONAL).size(), vec2(6, 2));
    assert_eq!(HashSet::from([tile.clone(), tile.clone(), tile.clone().turned(7)]).len(), 2);

    let clip = Clip::looping([(tile.clone(), 0.25)]).unwrap();
    assert_eq!(clip, clip.clone());
    assert_ne!(clip, Clip::looping([(tile.clone(), 0.25)]).unwrap());
    let mut character = Character::from_clip(&clip, 0.0);
    character.set_tile(tile);
    assert_eq!(character.clip(), None);
}

#[test]
fn a_character_starts_plain_and_gives_back_what_is_set() {
    let describe = |it: &Character| {
        (
            [it.position(), it.anchor(), it.scale()],
            [it.rotation(), it.opacity(), it.z()],
            (it.flip(), it.tint(), it.flash().1, it.is_visible(), it.casts_shadow(), it.tag()),
        )
    };
    let character = Character::new(plain([4, 4], RED));
    assert_eq!(
        describe(&character),
        (
            [vec2(0.0, 0.0), vec2(0.5, 1.0), vec2(1.0, 1.0)],
            [0.0, 1.0, 0.0],
            (Flip::NONE, Color::WHITE, 0.0, true, true, 0)
        )
    );
    let changed = character
        .with_position([3.0, 4.0])
        .with_anchor([0.25, 0.5])
        .with_scale(2.0)
        .with_rotation(0.5)
        .with_opacity(0.25)
        .with_z(3.0)
        .with_flip(Flip::VERTICAL)
        .with_tint(GREEN)
        .with_flash(BLUE, 1.0)
        .with_visible(false)
        .with_casts_shadow(false)
        .with_tag(u64::MAX);
    assert_eq!(
        describe(&changed),
        (
            [vec2(3.0, 4.0), vec2(0.25, 0.5), vec2(2.0, 2.0)],
            [0.5, 0.25, 3.0],
            (Flip::VERTICAL, GREEN, 1.0, false, false, u64::MAX)
        )
    );
}

#[test]
fn shadows_are_off_and_then_black_sharp_and_faint() {
    assert_eq!(CharactersLayer::new().shadows(), None);
    let Shadows { world_scale, color, opacity, softness, .. } =
        Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0));
    assert_eq!((world_scale, color, opacity, softness), (100.0, Color::BLACK, 0.35, 0.0));
}

#[test]
fn every_kind_of_layer_starts_with_the_settings_in_the_manual() {
    let describe = |it: &AnyLayer| {
        (
            (it.name().to_owned(), it.order(), it.opacity(), it.tint(), it.blend(), it.filter()),
            (it.repeat(), it.view_anchor(), [it.is_visible(), it.zooms(), it.rotates()]),
            [it.offset(), it.scale(), it.parallax(), it.velocity()],
        )
    };
    let layers: [AnyLayer; 4] = [
        Box::new(GridLayer::new([4, 4]).unwrap()),
        Box::new(CharactersLayer::new()),
        Box::new(ImageLayer::new(noise(1, [2, 2], false))),
        Box::new(shapes::ShapesLayer::new()),
    ];
    for layer in layers {
        assert_eq!(
            describe(&layer),
            (
                (String::new(), 0, 1.0, Color::WHITE, Blend::Normal, Filter::Nearest),
                (Repeat::NONE, ViewAnchor::NONE, [true; 3]),
                [0.0, 1.0, 1.0, 0.0].map(DVec2::repeat)
            )
        );
        let changed = layer
            .with_name("a")
            .with_order(-3)
            .with_opacity(0.5)
            .with_tint(RED)
            .with_blend(Blend::Add)
            .with_filter(Filter::Linear)
            .with_repeat(Repeat::X)
            .with_view_anchor(ViewAnchor::new(None, Some(0.0)))
            .with_visible(false)
            .with_zooms(false)
            .with_rotates(false)
            .with_offset([2.0, 2.0])
            .with_scale(3.0)
            .with_parallax(4.0)
            .with_velocity([5.0, 5.0]);
        assert_eq!(
            describe(&changed),
            (
                ("a".into(), -3, 0.5, RED, Blend::Add, Filter::Linear),
                (Repeat::X, ViewAnchor::TOP, [false; 3]),
                [2.0, 3.0, 4.0, 5.0].map(DVec2::repeat)
            )
        );
    }
}

#[test]
fn a_camera_starts_still_with_the_origin_in_its_corner() {
    let whole = Viewport::new([1280, 720]);
    assert_eq!(whole.part([640, 20], [600, 100]).to_gl(), [640, 600, 600, 100]);
    let mut camera = Camera::new(whole);
    assert_eq!((camera.position(), camera.picture()), (vec2(640.0, 360.0), whole));
    assert_eq!(
        [camera.zoom(), camera.shake(), camera.dead_zone(), camera.smoothing()],
        [1.0, 0.0, 0.0, 0.0].map(DVec2::repeat)
    );
    assert_eq!(
        (camera.rotation(), camera.bounds(), camera.resolution(), camera.snaps()),
        (0.0, None, None, false)
    );
    camera.set_resolution([400, 200]);
    camera.clear_resolution();
    assert_eq!((camera.resolution(), camera.picture()), (None, whole));
}
