//! The program, where there is no display.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use multiplane::*;

use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::gpu::take_turn;
use crate::support::pictures::*;
use crate::support::{PROGRAM, cases, fixture};

pub struct Outcome {
    pub status: i32,
    pub stderr: String,
    /// The one file that the program left in its working directory, if any.
    pub picture: Option<Image>,
}

pub fn run(configure: impl FnOnce(&mut Command) -> &mut Command) -> Outcome {
    let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new(PROGRAM));
    let output =
        configure(command.current_dir(&folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"))
            .output()
            .unwrap();
    let mut left: Vec<_> = folder
        .path()
        .read_dir()
        .unwrap()
        .map(|file| Image::open(file.unwrap().path()).unwrap())
        .collect();
    assert!(left.len() <= 1);
    Outcome {
        status: output.status.code().unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        picture: left.pop(),
    }
}

pub fn render(map: &Path, options: &str) -> Outcome {
    run(|command| {
        command.arg("render").arg(map).args(["-o", "out.png"]).args(options.split_whitespace())
    })
}

#[test]
fn with_no_display_the_demo_says_so_and_writes_a_picture() {
    let Outcome { status, stderr, picture } = run(|command| command);
    assert!(
        status == 0 && stderr.contains("no display") && stderr.contains("multiplane-demo.png"),
        "{stderr}"
    );
    assert!(crate::windows::find_hero(&picture.unwrap(), 2).is_some());
}

#[test]
fn ordinary_files_draw_as_clean_ones_and_broken_ones_are_named() {
    let scratch = tempfile::tempdir().unwrap();
    assert!(
        Command::new("cp")
            .arg("-R")
            .arg(fixture("inputs"))
            .arg(scratch.path())
            .status()
            .unwrap()
            .success()
    );
    for [case, map, expect, reference, levels, pixels, names, causes, _, _] in
        ["inputs/cases.tsv", "inputs/more.tsv"].into_iter().flat_map(cases)
    {
        let map = scratch.path().join("inputs").join(map);
        if let Ok(packed) = fs::File::open(map.with_extension("tmx.gz")) {
            let mut text = Vec::new();
            flate2::read::GzDecoder::new(packed).read_to_end(&mut text).unwrap();
            fs::write(&map, text).unwrap();
        }
        let Outcome { status, stderr, picture } = render(&map, "");
        assert_eq!(
            (status, picture.is_some()),
            (i32::from(expect == "error"), expect != "error"),
            "{case}: {stderr}"
        );
        if let Some(picture) = picture {
            let expected =
                Image::open(fixture(&format!("inputs/reference/{reference}.expected.png")))
                    .unwrap();
            let wrong = count_differences(
                &premultiplied(&picture),
                &premultiplied(&expected),
                levels.parse().unwrap(),
            );
            assert!(wrong <= pixels.parse().unwrap(), "{case}: {wrong} pixels differ");
        }
        if expect != "same" {
            let cause = stderr
                .split_once(&names)
                .unwrap_or_else(|| panic!("{case}: {stderr}"))
                .1
                .to_lowercase();
            assert!(
                causes == "-" || causes.split('|').any(|word| cause.contains(word)),
                "{case}: {stderr}"
            );
        }
    }
}

#[test]
fn views_zooms_and_times_match_tiled() {
    for [name, map, options, expected, _] in
        cases("maps/cases.tsv").into_iter().filter(|case| case[2] != "-")
    {
        let picture = render(&fixture("maps").join(map), &options).picture.unwrap();
        assert_close(
            &premultiplied(&picture),
            &premultiplied(&Image::open(fixture("maps").join(expected)).unwrap()),
            3,
            &name,
        );
    }
}

#[test]
fn a_picture_made_in_pieces_is_the_picture_made_at_once() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/island/island.tmx");
    let pieces = render(&path, "--center 500.25,-3.5 --size 2501x1100 --zoom 1.5").picture.unwrap();
    take_turn();
    let mut offscreen = Offscreen::new([2501, 1100]).unwrap();
    let mut camera = Camera::new(offscreen.viewport());
    camera.set_position([500.25, -3.5]);
    camera.set_zoom(1.5);
    offscreen.draw(&tiled::open(&path).unwrap().scene, &camera).unwrap();
    assert_same(&pieces, &offscreen.take_image().unwrap(), "in pieces");
}

#[test]
fn a_filter_applies_to_every_layer_and_leaves_no_seam_between_pieces() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/island/island.tmx");
    take_turn();
    let mut offscreen = Offscreen::new([300, 600]).unwrap();
    let (mut scene, mut camera) =
        (tiled::open(&path).unwrap().scene, Camera::new(offscreen.viewport()));
    camera.set_position([500.25, 200.0]);
    camera.set_zoom(0.7);
    for (name, filter) in [("linear", Filter::Linear), ("smooth", Filter::Smooth)] {
        let options = format!("--center 500.25,200 --size 300x600 --zoom 0.7 --filter {name}");
        for id in scene.ids() {
            scene[id].set_filter(filter);
        }
        offscreen.draw(&scene, &camera).unwrap();
        assert_close(
            &render(&path, &options).picture.unwrap(),
            &offscreen.take_image().unwrap(),
            2,
            name,
        );
    }
}

#[test]
fn a_picture_may_be_wider_than_any_framebuffer() {
    let folder = tempfile::tempdir().unwrap();
    let art = noise(1, [50, 3], false);
    art.save_png(folder.path().join("art.png")).unwrap();
    let map = r#"<map width="65536" height="3" tilewidth="1" tileheight="1"><imagelayer repeatx="1"><image source="art.png"/></imagelayer></map>"#;
    fs::write(folder.path().join("wide.tmx"), map).unwrap();
    let output = folder.path().join("wide.png");
    assert_eq!(
        run(|command| command
            .arg("render")
            .arg(folder.path().join("wide.tmx"))
            .arg("-o")
            .arg(&output))
        .status,
        0
    );
    let actual = image::open(output).unwrap().into_rgba8();
    assert_eq!(actual.dimensions(), (65_536, 3));
    assert!(
        actual.enumerate_pixels().all(|(x, y, pixel)| pixel.0 == channels(at(&art, x % 50, y)))
    );
}

#[test]
fn a_failure_leaves_an_earlier_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (output, map) = (folder.path().join("out.png"), fixture("maps/data-csv.tmx"));
    noise(1, [2, 2], false).save_png(&output).unwrap();
    let earlier = fs::read(&output).unwrap();
    // Too old an OpenGL, which comes to light once the output has been begun.
    let old = [
        ("MESA_GL_VERSION_OVERRIDE", "2.1"),
        ("MESA_GLES_VERSION_OVERRIDE", "2.0"),
        ("LIBGL_ALWAYS_SOFTWARE", "1"),
    ];
    let failed = run(|command| command.arg("render").arg(&map).arg("-o").arg(&output).envs(old));
    assert!(
        failed.status == 1
            && failed.stderr.contains("OpenGL 3.3")
            && failed.stderr.contains("install"),
        "{}",
        failed.stderr
    );
    assert_eq!(
        (fs::read(&output).unwrap(), folder.path().read_dir().unwrap().count()),
        (earlier, 1)
    );

    let failed = run(|command| command.arg("render").arg(&map).args(["-o", "nowhere/out.png"]));
    assert!(
        failed.status == 1 && failed.stderr.contains("nowhere/out.png: cannot write"),
        "{}",
        failed.stderr
    );
}

/// Renders with paths that start at `folder`, and returns the status and stderr.
fn render_in(folder: &Path, arguments: &str) -> (i32, String) {
    let outcome =
        run(|command| command.current_dir(folder).arg("render").args(arguments.split_whitespace()));
    (outcome.status, outcome.stderr)
}

#[cfg(unix)]
#[test]
fn no_file_that_the_load_read_is_overwritten_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="set.tsx"/><tileset firstgid="9" source="broken.tsx"/>
        <objectgroup><object template="thing.tx"/></objectgroup>
        <imagelayer><image source="art.png"/></imagelayer></map>"#;
    let texts = [
        ("map.tmx", map),
        (
            "set.tsx",
            r#"<tileset tilewidth="8" tileheight="8"><image source="unused.png"/></tileset>"#,
        ),
        ("broken.tsx", "<tileset"),
        ("thing.tx", "<template><object/></template>"),
    ];
    for (name, text) in texts {
        fs::write(folder.join(name), text).unwrap();
    }
    for name in ["art.png", "unused.png"] {
        noise(1, [8, 8], false).save_png(folder.join(name)).unwrap();
    }
    fs::create_dir(folder.join("sub")).unwrap();

    for name in ["map.tmx", "set.tsx", "broken.tsx", "thing.tx", "art.png", "unused.png"] {
        let path = folder.join(name);
        let before = fs::read(&path).unwrap();
        let [soft, hard, roundabout] =
            ["soft-", "hard-", "./sub/../"].map(|start| format!("{start}{name}"));
        std::os::unix::fs::symlink(name, folder.join(&soft)).unwrap();
        fs::hard_link(&path, folder.join(&hard)).unwrap();
        for output in [name, &soft, &hard, &roundabout] {
            let (status, stderr) = render_in(folder, &format!("map.tmx -o {output}"));
            let message = if name.ends_with("png") {
                format!("error: {output}: the output would overwrite {name}")
            } else {
                format!("error: {output}: cannot write the file: it exists and is not a PNG")
            };
            assert!(status == 1 && stderr.contains(&message), "{output}: {stderr}");
            assert_eq!(fs::read(folder.join(output)).unwrap(), before, "{output}");
        }
    }
    assert_eq!(render_in(folder, "soft-map.tmx -o map.tmx").0, 1);
    assert_eq!(fs::read_to_string(folder.join("map.tmx")).unwrap(), map);

    noise(2, [1, 1], false).save_png(folder.join("copy")).unwrap();
    assert_eq!(render_in(folder, "map.tmx -o copy").0, 0);
    assert_eq!(Image::open(folder.join("copy")).unwrap().size().x, 8);
}

#[test]
fn a_shells_pattern_that_matches_two_files_costs_neither() {
    let folder = Folder::new();
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"/>"#;
    folder.save("a.tmx", map);
    for name in ["b.tmx", "b.json", "b", "b.png", "b.aseprite"] {
        let path = folder.save(name, map);
        let (status, stderr) = render_in(&folder.path(""), &format!("a.tmx {name}"));
        assert_eq!(status, 1, "{name}");
        assert!(stderr.starts_with(&format!("error: {name}: cannot write")), "{stderr}");
        assert_eq!(fs::read_to_string(path).unwrap(), map);
    }
    for name in ["a.jpg", "a.JPEG", "a.gif", "a.webp"] {
        assert_eq!(render_in(&folder.path(""), &format!("a.tmx -o {name}")).0, 1);
        assert!(!folder.path(name).exists());
    }
    folder.save("empty", "");
    assert_eq!(render_in(&folder.path(""), "a.tmx empty").0, 0);
}

#[cfg(unix)]
#[test]
fn a_picture_can_go_to_a_pipe() {
    let map = fixture("maps/data-csv.tmx");
    let expected = render(&map, "").picture.unwrap();
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::read(pipe).unwrap()
    });
    assert_eq!(run(|command| command.arg("render").arg(&map).arg("-o").arg(&pipe)).status, 0);
    assert_eq!(Image::decode(&reader.join().unwrap()).unwrap(), expected);
}

#[test]
fn bad_usage_is_status_2_and_too_large_a_picture_status_1() {
    let map = fixture("maps/data-csv.tmx");
    for options in [
        "--center 1,2",
        "--size 4x4",
        "--center 1 --size 4x4",
        "--center 1,2 --size 0x4",
        "--zoom 0",
        "--zoom nan",
        "--time soon",
    ] {
        let outcome = render(&map, options);
        assert!(outcome.status == 2 && outcome.picture.is_none(), "{options}: {}", outcome.stderr);
    }
    for options in ["--center 0,0 --size 65537x1", "--center 0,0 --size 40000x40000", "--zoom 1000"]
    {
        let outcome = render(&map, options);
        assert!(
            outcome.status == 1 && outcome.stderr.contains("limit"),
            "{options}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn what_cannot_be_rendered_is_refused_at_the_first_chance() {
    let folder = tempfile::tempdir().unwrap();
    let broken =
        r#"<tileset firstgid="1" source="gone.tsx"/><layer><data encoding="csv">1</data></layer>"#;
    for (name, width, content) in
        [("wide.tmx", 8193, broken), ("offset.tmx", 8192, r#"<layer offsetx="1"/>"#)]
    {
        let map = format!(
            r#"<map width="{width}" height="1" tilewidth="8" tileheight="8">{content}</map>"#
        );
        fs::write(folder.path().join(name), map).unwrap();
    }
    for (arguments, message) in [
        (
            "gone.tmx -o out.png --center 0,0 --size 65537x1",
            "--size asks for 65537x1 pixels, and the limit",
        ),
        ("gone.tmx -o nowhere/out.png", "nowhere/out.png: cannot write"),
        ("gone.tmx -o .", ".: cannot write"),
        (
            "wide.tmx -o out.png",
            "wide.tmx: the picture would be at least 65544x8 pixels, and the limit",
        ),
        // A picture within the limit gets as far as the map's own fault.
        ("wide.tmx -o out.png --zoom 0.5", "gone.tsx: cannot read"),
        ("wide.tmx -o out.png --center 0,0 --size 8x8", "gone.tsx: cannot read"),
        // The grid fits, and only the layers tell that the picture does not.
        ("offset.tmx -o out.png", "offset.tmx: the picture would be 65537x8 pixels, and the limit"),
    ] {
        let (status, stderr) = render_in(folder.path(), arguments);
        assert!(
            status == 1 && stderr.starts_with(&format!("error: {message}")),
            "{arguments}: {stderr}"
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 2, "{arguments}");
    }
}

#[test]
fn the_flag_flips_the_parallax_origin() {
    let (map, view) = (fixture("maps/parallax-origin.tmx"), "--center 264,172 --size 240x176");
    let [manual, editor] = ["--flip-parallax-origin=false", "--flip-parallax-origin"]
        .map(|flag| render(&map, &format!("{view} {flag}")).picture.unwrap());
    assert_ne!(manual, editor);
}
