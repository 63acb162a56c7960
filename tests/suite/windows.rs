//! The demo and the viewer, in a real window.

use std::fs;

use multiplane::*;

use crate::support::art::*;
use crate::support::desktop::Desktop;
use crate::support::folder::Folder;
use crate::support::pictures::*;
use crate::{fonts, world_order};

const DOWN: u32 = 0;
const LEFT: u32 = 1;
const RIGHT: u32 = 2;
const ALARM: Color = Color::rgb(150, 20, 35);

/// Where the hero stands, at zoom 3, facing as in this row of the sheet or walking that way.
pub fn find_hero(screen: &Image, row: u32) -> Option<[u32; 2]> {
    find_hero_at_zoom(screen, row, 3)
}

fn find_hero_at_zoom(screen: &Image, row: u32, zoom: u32) -> Option<[u32; 2]> {
    let sheet = Image::decode(include_bytes!("../../assets/island/hero.png")).unwrap();
    (0..4).find_map(|column| {
        let paint: Vec<_> = pixels(&crop(&sheet, [16 * column, 24 * row], [16, 24]))
            .filter(|(_, color)| color.a == 255)
            .collect();
        let fits = |[left, top]: &[u32; 2]| {
            paint.iter().all(|([x, y], color)| {
                screen.pixel([left + x * zoom, top + y * zoom]) == Some(*color)
            })
        };
        pixels(screen).map(|(at, _)| at).find(fits)
    })
}

#[test]
fn the_demo_walks_turns_follows_resizes_and_quits() {
    let mut desktop = Desktop::run(&[], &[]);
    let [start, level] = desktop.wait_for("the hero", |it| find_hero(&it.screen(), DOWN));
    let keys =
        bounds_of(&crop(&desktop.screen(), [0, 690], [640, 30]), |it| it == Color::rgb(34, 28, 52));
    assert!(keys.is_some_and(|it| it.size().x > 300.0), "the keys are at {keys:?}");
    let ground = |it: &Desktop| crop(&it.screen(), [0, level + 45], [1280, 24]);
    let before = ground(&desktop);

    desktop.xdotool("keydown Right");
    desktop.wait_for("the view to follow", |it| {
        (count_differences(&ground(it), &before, 0) > 1280 * 24 / 8).then_some(())
    });
    desktop.xdotool("keyup Right");
    let [edge, _] = desktop.wait_for("the hero to face right", |it| find_hero(&it.screen(), RIGHT));
    assert!((start + 200..1100).contains(&edge), "from {start} to {edge}");

    desktop.xdotool("key Left");
    desktop.wait_for("the hero to face left", |it| find_hero(&it.screen(), LEFT));
    desktop.xdotool("windowsize WINDOW 1 1");
    desktop.xdotool("windowunmap --sync WINDOW");
    desktop.xdotool("windowsize WINDOW 700 480 windowmap --sync WINDOW windowfocus --sync WINDOW");
    desktop.wait_for("a smaller hero", |it| find_hero_at_zoom(&it.screen(), LEFT, 2));
    desktop.quit_with_escape();
}

#[test]
fn a_hidpi_window_has_more_pixels() {
    let mut desktop = Desktop::run(&[], &[("WINIT_X11_SCALE_FACTOR", "1.5")]);
    assert!(desktop.xdotool("getwindowgeometry WINDOW").contains("1920x1080"));
    desktop.wait_for("a larger hero", |it| find_hero_at_zoom(&it.screen(), DOWN, 5));
    desktop.quit_with_escape();
}

#[test]
fn the_viewer_pans_zooms_toggles_and_reloads() {
    let folder = tempfile::tempdir().unwrap();
    let (map, art) = (folder.path().join("map.tmx"), folder.path().join("art.png"));
    let text = r#"<map width="8" height="8" tilewidth="8" tileheight="8"><imagelayer name="Sign"><image source="art.png"/></imagelayer></map>"#;
    fs::write(&map, text).unwrap();
    painted([16, 16], |_, _| RED).save_png(&art).unwrap();

    let mut desktop = Desktop::run(&["view".as_ref(), map.as_ref()], &[]);
    let sign = |it: &Desktop, color| bounds_of(&it.screen(), |found| found == color);
    let shows = |color, corner: [f64; 2], side: f64| {
        move |it: &mut Desktop| {
            (sign(it, color) == Some(Rect::new(corner, corner.map(|at| at + side)))).then_some(())
        }
    };
    desktop.wait_for("the whole map at zoom 4", shows(RED, [512.0, 232.0], 64.0));

    desktop.xdotool("mousemove 100 100 mousedown 1 mousemove 130 80 mouseup 1 mousemove 0 0");
    desktop.wait_for("a quick drag", shows(RED, [542.0, 212.0], 64.0));
    desktop.xdotool("mousemove 542 212 click 4");
    let zoomed = desktop.wait_for("a zoom at the pointer", |it| {
        sign(it, RED).filter(|it| it.size().x > 70.0 && it.size().x == it.size().y)
    });
    assert_eq!(zoomed.min, glm::vec2(542.0, 212.0));

    painted([16, 16], |_, _| GREEN).save_png(&art).unwrap();
    desktop
        .wait_for("new art, with the camera kept", shows(GREEN, [542.0, 212.0], zoomed.size().x));
    fs::write(&map, &text[..70]).unwrap();
    desktop.wait_for("the error", |it| {
        (it.log().contains("error: ") && it.log().contains("map.tmx:1")).then_some(())
    });
    desktop.wait_for("the error on the screen", |it| sign(it, ALARM));
    assert_eq!(sign(&desktop, GREEN), Some(zoomed));
    fs::write(&map, text.replace("name=", "tintcolor='#008000' name=")).unwrap();
    let tinted = Color::rgb(0, 128, 0);
    desktop.wait_for("the mended map", shows(tinted, [542.0, 212.0], zoomed.size().x));
    assert_eq!(sign(&desktop, ALARM), None);

    desktop.xdotool("key --delay 0 1 1 1");
    desktop.wait_for("the layer to go", |it| sign(it, tinted).is_none().then_some(()));
    desktop.xdotool("key space key Left");
    desktop.wait_for("a pan", |it| sign(it, tinted).filter(|it| it.min.x > 542.0));
    desktop.quit_with_escape();
}

#[test]
fn the_viewer_shows_guides_help_and_what_is_under_the_pointer() {
    let map = crate::support::fixture("village/village.tmx");
    let mut desktop = Desktop::run(&["view".as_ref(), map.as_ref()], &[]);
    let has = |it: &Desktop, corner, color| {
        bounds_of(&crop(&it.screen(), corner, [400, 300]), |it| it == color)
    };
    let hint = desktop.wait_for("the hint", |it| has(it, [880, 420], Color::WHITE));
    desktop.xdotool("mousemove 1 1 mousemove 640 360");
    desktop.wait_for("the inspector", |it| has(it, [0, 420], Color::WHITE));
    let before = crop(&desktop.screen(), [440, 210], [400, 200]);
    desktop.xdotool("key g");
    desktop.wait_for("the grid", |it| {
        (count_differences(&crop(&it.screen(), [440, 210], [400, 200]), &before, 0) > 200)
            .then_some(())
    });
    for (key, color) in [("c", Color::rgb(255, 90, 120)), ("o", Color::rgb(110, 220, 255))] {
        assert_eq!(has(&desktop, [440, 210], color), None);
        desktop.xdotool(&format!("key {key}"));
        desktop.wait_for(key, |it| has(it, [440, 210], color));
    }
    desktop.xdotool("key h");
    desktop.wait_for("the help", |it| {
        has(it, [880, 420], Color::WHITE).filter(|it| it.size().y > 4.0 * hint.size().y)
    });
    desktop.quit_with_escape();
}

#[test]
fn the_viewer_shows_a_world_at_a_games_resolution_and_follows_its_saves() {
    use crate::tiled_worlds::{COLORS, folder, list, room, row};

    let folder = folder();
    folder.save("a.tmx", room("", &row(r#"name="Ground""#, "1")));
    folder.save("b.tmx", room("", &row(r#"name="Ground""#, "2")));
    let world = folder.save("over\x1b[2J.world", list([("a.tmx", 0), ("b.tmx", 80)]));
    let mut desktop =
        Desktop::run(&["view".as_ref(), world.as_ref(), "--resolution=200x180".as_ref()], &[]);
    let shows = |color: usize, left: Option<f64>| {
        let expected = left.map(|left| Rect::new([left, 120.0], [left + 32.0, 152.0]));
        move |it: &mut Desktop| {
            (bounds_of(&it.screen(), |found| found == COLORS[color]) == expected).then_some(())
        }
    };
    desktop.wait_for("the second room, four times as large", shows(1, Some(640.0)));
    assert_eq!([239, 240].map(|x| at(&desktop.screen(), x, 300) == Color::BLACK), [true, false]);

    folder.save("over\x1b[2J.world", list([("a.tmx", 0), ("b.tmx", 90), ("c.tmx", 40)]));
    desktop.wait_for("the room to move", shows(1, Some(680.0)));
    desktop.wait_for("the error", |it| it.log().contains("c.tmx: cannot read").then_some(()));
    folder.save("c.tmx", room("", &row(r#"name="Ground""#, "3")));
    desktop.wait_for("the new room", shows(2, Some(480.0)));
    desktop.xdotool("key 1");
    for color in 0..3 {
        desktop.wait_for("the layer to go from every room", shows(color, None));
    }
    assert!(
        desktop.log().contains("reloaded ")
            && !(desktop.log() + &desktop.xdotool("getwindowname WINDOW")).contains('\x1b')
    );
    desktop.quit_with_escape();
}

#[test]
#[ignore = "slow"]
fn the_viewer_plays_a_sprites_tags_and_shows_a_levels_entities() {
    use crate::support::aseprite::*;

    let folder = crate::support::folder::Folder::new();
    let frame = |color: Color| vec![cel(0, [0, 0], 0, [1, 1], &channels(color))];
    let first = [
        vec![plain_layer("a"), tags(&[("red", [0, 0, 0, 0]), ("rest", [1, 2, 0, 1])])],
        frame(RED),
    ]
    .concat();
    let path = folder.save("a.ase", file([1, 1], 32, 1, &[first, frame(GREEN), frame(BLUE)]));
    let mut desktop = Desktop::run(&["view".as_ref(), path.as_ref()], &[]);
    let shows = |color| move |it: &mut Desktop| (at(&it.screen(), 640, 360) == color).then_some(());
    desktop.wait_for("the first tag", shows(RED));
    desktop.xdotool("key bracketright");
    for color in [BLUE, GREEN] {
        desktop.wait_for("the second, and then the second again", shows(color));
    }
    desktop.quit_with_escape();

    let path = crate::support::fixture("ldtk/entities.ldtk");
    let mut desktop = Desktop::run(&["view".as_ref(), path.as_ref()], &[]);
    desktop.wait_for("the layers", |it| it.log().contains("Layers:\n  1  ").then_some(()));
    desktop.xdotool("key o");
    desktop
        .wait_for("outlines", |it| bounds_of(&it.screen(), |it| it == Color::rgb(110, 220, 255)));
    desktop.quit_with_escape();
}

#[test]
fn the_viewer_changes_floor_and_stays_there_when_a_font_is_saved() {
    let folder = Folder::new();
    let world = folder.save("a.ldtk", world_order::two_floors());
    folder.save_image("the page.png", &painted([8, 4], |_, _| Color::WHITE));
    let font = folder.save("a.fnt", fonts::TEXT);
    let arguments = ["view".as_ref(), world.as_ref(), "--font".as_ref(), font.as_ref()];
    let mut desktop = Desktop::run(&arguments, &[]);
    let shows = |color| move |it: &mut Desktop| (at(&it.screen(), 640, 360) == color).then_some(());
    desktop.wait_for("the ground floor", shows(RED));
    desktop.xdotool("key Page_Up");
    desktop.wait_for("the attic", shows(GREEN));

    folder.save("a.fnt", fonts::TEXT.replace("the page", "elsewhere/the page"));
    desktop.wait_for("the new font's warning", |it| it.log().contains("elsewhere").then_some(()));
    desktop.xdotool("key h");
    desktop.wait_for("the help", |it| bounds_of(&it.screen(), |found| found == Color::WHITE));
    assert_eq!(at(&desktop.screen(), 640, 360), GREEN);
    desktop.xdotool("key Page_Down");
    desktop.wait_for("the ground floor again", shows(RED));
    desktop.quit_with_escape();
}
