//! What `render` offers those who come from tmxrasterizer.

use std::process::Command;

use multiplane::*;

use crate::command_line::{Outcome, render, run};
use crate::support::art::painted;
use crate::support::pictures::*;
use crate::support::{PROGRAM, fixture};
use crate::tiled_worlds::{COLORS, folder, list, room, row};

#[test]
fn layers_are_chosen_by_name_path_or_group_in_any_case() {
    let inside = row(r#"name="Roof""#, "0,2") + &row(r#"name="Attic" visible="0""#, "0,0,3");
    let layers = format!(
        r#"{}<group name="House">{inside}</group>{}"#,
        row(r#"name="Ground""#, "1"),
        row(r#"name="Roof""#, "0,0,0,4")
    );
    let folder = folder();
    let map = folder.save("map.tmx", room("", &layers));
    for (options, expected, warning) in [
        ("", "12.4", ""),
        ("--hide-layer roof", "1...", ""),
        ("--hide-layer House/Roof --hide-layer Ground", "...4", ""),
        ("--show-layer HOUSE", ".2..", ""),
        ("--show-layer House --hide-layer Roof --ignore-visibility", "..3.", ""),
        ("--ignore-visibility", "1234", ""),
        ("--show-layer Attic", "....", "--ignore-visibility"),
        ("--hide-layer Barn", "12.4", "no layer \"Barn\""),
    ] {
        let Outcome { stderr, picture, .. } = render(&map, options);
        let picture = picture.unwrap();
        let cell = |x: usize| {
            if at(&picture, 8 * x as u32, 0) == COLORS[x] {
                char::from(b'1' + x as u8)
            } else {
                '.'
            }
        };
        assert_eq!((0..4).map(cell).collect::<String>(), expected, "{options}");
        assert!(stderr.contains(warning) && stderr.is_empty() == warning.is_empty(), "{stderr}");
    }
}

#[test]
fn a_thumbnail_fits_its_size_and_averages_what_it_shrinks() {
    let folder = folder();
    folder.save_image(
        "set.png",
        &painted([8, 8], |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK }),
    );
    let cells = format!(r#"<layer><data encoding="csv">{}</data></layer>"#, "1,".repeat(150));
    let map = folder.save("map.tmx", room("", &cells));
    for (options, size, is_grey) in [
        ("--fit 60", [40, 60], true),
        ("--size 60", [40, 60], true),
        ("--fit 40x500", [40, 60], true),
        ("--fit 60 --no-smoothing", [40, 60], false),
        ("--fit 500", [80, 120], false),
        ("--fit 500 --scale 2", [160, 240], false),
    ] {
        let picture = render(&map, options).picture.unwrap();
        assert_eq!(picture.size(), glm::UVec2::from(size), "{options}");
        assert!(
            pixels(&picture).all(|(_, it)| it.a == 255 && (100..156).contains(&it.r) == is_grey),
            "{options}"
        );
    }
}

#[test]
fn outlines_are_drawn_on_request_where_their_layer_is() {
    let folder = folder();
    let objects = r#"<objectgroup offsetx="10"><object x="8" y="8" width="20" height="10"/><object y="50" width="9" height="9" visible="0"/></objectgroup>"#;
    let map = folder.save("a.tmx", room("", objects));
    assert_eq!(painted_bounds(&render(&map, "").picture.unwrap()), None);
    let world = folder.save("a.world", list([("a.tmx", 0), ("a.tmx", 80)]));
    for (file, right) in [(map, 39.0), (world, 119.0)] {
        let picture = render(&file, "--outlines").picture.unwrap();
        assert_eq!(painted_bounds(&picture), Some(Rect::new([17.0, 7.0], [right, 19.0])));
    }
}

#[test]
fn the_output_may_be_named_bare_or_be_standard_output() {
    let map = fixture("inputs/reference/plain.tmx");
    let expected = render(&map, "--zoom 2").picture.unwrap();
    let Outcome { stderr, picture, .. } =
        run(|command| command.arg("render").args(["--scale", "2"]).arg(&map).arg("out.png"));
    assert_eq!((&*stderr, picture.as_ref()), ("", Some(&expected)));
    let piped = Command::new(PROGRAM)
        .arg("render")
        .arg(&map)
        .args(["-s", "2", "-o", "-"])
        .output()
        .unwrap();
    assert_eq!(Image::decode(&piped.stdout).unwrap(), expected);
    assert_eq!(
        [render(&map, "other.png").status, render(&map, "--center 0,0 --size 9").status],
        [2, 2]
    );
}

#[test]
fn a_world_is_drawn_whole_or_as_a_game_sees_it_and_its_faults_are_named() {
    let expected = Image::open(fixture("world/expected/overlap.png")).unwrap();
    let picture = render(&fixture("world/overlap.world"), "").picture.unwrap();
    assert_close(&premultiplied(&picture), &premultiplied(&expected), 3, "overlap");

    let folder = folder();
    folder.save("a.tmx", room(r##"backgroundcolor="#0000c8""##, &row("", "1")));
    let whole = folder.save("whole.world", list([("a.tmx", 0)]));
    let beside =
        ["", "--confine"].map(|options| at(&render(&whole, options).picture.unwrap(), 9, 0));
    assert_eq!(beside, [Color::TRANSPARENT, COLORS[2]]);

    let broken = folder.save("a.world", list([("a.tmx", 0), ("gone\\u001b.tmx", 200)]));
    let Outcome { stderr, picture, .. } = render(&broken, "--center 80,4 --size 160x8");
    assert_eq!(
        [0, 79, 80].map(|x| at(picture.as_ref().unwrap(), x, 0)),
        [COLORS[0], COLORS[2], Color::TRANSPARENT]
    );
    assert!(
        stderr.starts_with("warning: ") && stderr.contains("gone .tmx: cannot read"),
        "{stderr}"
    );

    let far =
        folder.save("far\x1b.world", list([("a.tmx", 0), ("a.tmx", 1 << 30), ("gone.tmx", 0)]));
    for (world, cause) in [
        (broken, "gone .tmx: cannot read"),
        (far, "far .world: the picture would be"),
        (folder.save("no.world", list([])), "no maps"),
    ] {
        let Outcome { status, stderr, picture } = render(&world, "");
        assert!(status == 1 && picture.is_none() && stderr.contains(cause), "{stderr}");
    }
}
