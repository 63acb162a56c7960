//! Tiled's text objects, and collision shapes where their tiles are.

use std::process::Command;

use multiplane::loading::Loader;
use multiplane::shapes::ShapesLayer;
use multiplane::text::Font;
use multiplane::tiled::Map;
use multiplane::*;

use crate::support::art::*;
use crate::support::fonts::{dejavu, dejavu_path};
use crate::support::gpu::{on_both, take_turn};
use crate::support::pictures::*;
use crate::support::{PROGRAM, fixture};

fn load(text: &str, fonts: &[Font]) -> Map {
    Loader::new().with_fonts(fonts).with_reader(|_| Ok(text.into())).open("a.tmx").unwrap()
}

#[test]
fn text_objects_are_within_two_pixels_of_where_tiled_draws_them() {
    take_turn();
    let folder = tempfile::tempdir().unwrap();
    let render = |fonts: &[&str]| {
        let mut command = Command::new(PROGRAM);
        command
            .arg("render")
            .arg(fixture("text/text.tmx"))
            .arg("-o")
            .arg(folder.path().join("a.png"));
        for font in fonts {
            command.arg("--font").arg(dejavu_path(font));
        }
        let stderr = String::from_utf8(command.output().unwrap().stderr).unwrap();
        (Image::open(folder.path().join("a.png")).unwrap(), stderr)
    };
    let (ours, stderr) = render(&["Serif", "Sans-Bold", "Sans", "SansMono"]);
    assert_eq!(stderr, "");
    let tileds = Image::open(fixture("text/text.png")).unwrap();
    for (one, other) in [(&ours, &tileds), (&tileds, &ours)] {
        for ([x, y], color) in pixels(one).filter(|(_, color)| color.a > 100) {
            let near = (0..25).filter_map(|at| {
                other.pixel([(x + at % 5).checked_sub(2)?, (y + at / 5).checked_sub(2)?])
            });
            assert!(near.into_iter().any(|it| it.a > 40), "{color:?} at {x}, {y}");
        }
    }
    // Tiled darkens what is not opaque.
    for color in [Color::rgb(0xaa, 0x22, 0), Color::BLACK] {
        let [one, other] =
            [&ours, &tileds].map(|picture| bounds_of(picture, |it| it == color).unwrap());
        assert!((one.center() - other.center()).amax() < 8.0, "{color:?}");
    }
    assert!((ink(&ours) / ink(&tileds) - 1.0).abs() < 0.05);

    let (bare, stderr) = render(&[]);
    assert!(ink(&bare) > ink(&tileds) / 4.0, "{stderr}");
    assert!(render(&["Missing"]).1.contains("DejaVuMissing.ttf"));
}

#[test]
fn json_gives_the_same_label_which_follows_its_layer_and_stays_upright() {
    let xml = r##"<map orientation="isometric" width="4" height="4" tilewidth="32" tileheight="16">
        <group name="g" offsetx="5"><objectgroup name="o"><object id="1" name="sign" x="16" y="16" width="60" height="50">
        <text fontfamily="None Such" pixelsize="12" wrap="1" color="#ff0000" bold="1" halign="right" valign="bottom">North &amp; south</text>
        </object></objectgroup></group></map>"##;
    let json = r##"{"type":"map","orientation":"isometric","width":4,"height":4,"tilewidth":32,"tileheight":16,"layers":[
        {"type":"group","name":"g","offsetx":5,"layers":[{"type":"objectgroup","name":"o","objects":[
        {"id":1,"name":"sign","x":16,"y":16,"width":60,"height":50,"text":{"text":"North & south","fontfamily":"None Such",
        "pixelsize":12,"wrap":true,"color":"#ff0000","bold":true,"halign":"right","valign":"bottom"}}]}]}]}"##;
    on_both(|gpu| {
        let [first, second] = [xml, json].map(|text| {
            let mut map = load(text, &[dejavu(), Font::default()]);
            let (sign, layer) =
                (map.object("sign").unwrap(), map.find::<ShapesLayer>("g/o").unwrap());
            assert_eq!(sign.bounds(), Rect::new([64.0, 16.0], [124.0, 66.0]));
            let label = &map.scene[layer][sign.label().unwrap()];
            assert_eq!(
                (label.bounds().max, label.font().family()),
                (sign.bounds().max, "DejaVu Sans")
            );
            let shot = gpu.shot(&map.scene, &gpu.camera());
            assert!((painted_bounds(&shot).unwrap().max.x - 129.0).abs() <= 1.0);
            map.set_visible("g", false);
            assert_eq!(ink(&gpu.shot(&map.scene, &gpu.camera())), 0.0);
            shot
        });
        assert_same(&first, &second, "JSON");
    });
}

#[test]
fn collision_shapes_lie_on_the_paint_of_cells_and_tile_objects() {
    let folder = tempfile::tempdir().unwrap();
    let is_solid = |x, y| (2..6).contains(&x) && (1..15).contains(&y);
    painted([12, 16], |x, y| if is_solid(x, y) { RED } else { Color::TRANSPARENT })
        .save_png(folder.path().join("a.png"))
        .unwrap();
    on_both(|gpu| {
        for (flips, is_object) in (0..8_u32).flat_map(|flips| [(flips, false), (flips & 6, true)]) {
            let gid = flips << 29 | 1;
            let layer = match is_object {
                true => format!(
                    r#"<objectgroup><object gid="{gid}" x="50" y="60" width="24" height="48" rotation="90"/></objectgroup>"#
                ),
                false => format!(
                    r#"<layer name="w" width="2" height="2"><data encoding="csv">0,0,0,{gid}</data></layer>"#
                ),
            };
            let text = format!(
                r#"<map width="2" height="2" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="12" tileheight="16">
                <tileoffset x="3" y="-2"/><image source="a.png"/><tile id="0"><objectgroup><object x="2" y="1" width="4" height="14"/>
                </objectgroup></tile></tileset>{layer}</map>"#
            );
            std::fs::write(folder.path().join("a.tmx"), text).unwrap();
            let map = tiled::open(folder.path().join("a.tmx")).unwrap();
            let shapes: Vec<_> = match map.find::<GridLayer>("w") {
                Some(grid) => map.shapes_in_cell(&map.scene[grid], [1, 1]).collect(),
                None => map.shapes_of(map.objects().next().unwrap()).collect(),
            };
            let paint = painted_bounds(&gpu.shot(&map.scene, &gpu.camera())).unwrap();
            assert_eq!(
                shapes.iter().map(|it| it.bounds()).collect::<Vec<_>>(),
                [paint],
                "{flips} {is_object}"
            );
            assert!(shapes[0].contains(paint.center()) && shapes[0].outline().contains(&paint.min));
        }
    });
}

#[test]
fn a_family_is_matched_by_name_and_style_and_a_template_cannot_multiply_text_for_ever() {
    let fonts =
        ["SansMono", "Sans", "Sans-Bold"].map(|name| Font::open(dejavu_path(name)).unwrap());
    let map = |objects: &str| {
        format!(
            r#"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup>{objects}</objectgroup></map>"#
        )
    };
    for (attributes, font) in
        [("fontfamily='dejavu sans'", 1), ("fontfamily='DejaVu Sans' bold='1'", 2), ("bold='1'", 0)]
    {
        let map = load(&map(&format!("<object><text {attributes}>illim</text></object>")), &fonts);
        let label = &map.scene[map.find::<ShapesLayer>("").unwrap()]
            [map.objects().next().unwrap().label().unwrap()];
        assert_eq!(
            label.extent().x,
            text::Label::new("illim").with_font(&fonts[font]).extent().x,
            "{attributes}"
        );
    }

    let template =
        format!("<template><object><text>{}</text></object></template>", "a ".repeat(1 << 18));
    let many = map(&"<object template='t.tx'/>".repeat(5000));
    let read = |path: &std::path::Path| {
        Ok(if path.ends_with("t.tx") { &template } else { &many }.clone().into())
    };
    let map = Loader::new().with_reader(read).open("a.tmx").unwrap();
    assert_eq!(map.objects().filter_map(|object| object.label()).count(), 8);
    assert_eq!(map.warnings()[0].kind(), ErrorKind::TooLarge);
}

#[test]
fn with_no_font_text_is_in_the_built_in_one_and_a_letter_that_it_lacks_is_named() {
    let map = |text: &str| {
        let text = format!(
            r#"<map width="9" height="2" tilewidth="16" tileheight="16"><objectgroup>
            <object width="92" height="19"><text>{text}</text></object></objectgroup></map>"#
        );
        load(&text, &[])
    };
    let plain = map("Café\n open");
    assert_eq!(plain.warnings(), []);
    on_both(|gpu| assert!(ink(&gpu.shot(&plain.scene, &gpu.camera())) > 30.0));
    assert!(map("a 森").warnings()[0].to_string().contains("lacks \"森\""));
}
