//! The manual's pages, as a reader of the Markdown meets them. Their examples run as doctests.

use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

fn pages() -> Vec<PathBuf> {
    [files_in("", "md"), files_in("docs", "md")].concat()
}

/// Each line of a page, with the language of the code block that it is in.
fn lines_of(page: &Path) -> Vec<(Option<String>, String)> {
    let mut language = None;
    let mut lines = Vec::new();
    for line in std::fs::read_to_string(page).unwrap().lines() {
        match line.strip_prefix("```") {
            Some(tags) => language = language.xor(tags.split(',').next().map(String::from)),
            None => lines.push((language.clone(), line.to_owned())),
        }
    }
    lines
}

fn prose_of(page: &Path) -> impl Iterator<Item = String> + use<> {
    lines_of(page).into_iter().filter(|(language, _)| language.is_none()).map(|(_, line)| line)
}

fn anchors_of(page: &Path) -> Vec<String> {
    let anchor = |heading: String| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|letter| letter.is_alphanumeric() || *letter == '-').collect()
    };
    prose_of(page).filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut count = 0;
    for page in pages() {
        for line in prose_of(&page) {
            let links = line.split("](").skip(1).filter_map(|rest| rest.split(')').next());
            for link in links.filter(|link| !link.starts_with("http")) {
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                assert!(target.exists(), "{}: {link}", page.display());
                let has_anchor = anchor.is_empty() || anchors_of(&target).contains(&anchor.into());
                assert!(has_anchor, "{}: {link}", page.display());
                count += 1;
            }
        }
    }
    assert!(count > 100, "{count}");
}

#[test]
fn every_example_is_a_doctest_with_no_hidden_lines() {
    let library = std::fs::read_to_string(root().join("src/lib.rs")).unwrap();
    for page in pages() {
        let name = page.file_name().unwrap().to_str().unwrap();
        for (_, line) in lines_of(&page).iter().filter(|(tag, _)| tag.as_deref() == Some("rust")) {
            assert!(library.contains(&format!("/{name}\")]")), "{name} is not in src/lib.rs");
            assert!(!line.trim_start().starts_with("# "), "{name}: {line}");
        }
    }
}

#[test]
fn the_tutorials_steps_add_up_to_the_meadow_example() {
    let mut taught = Vec::new();
    for (language, line) in lines_of(&root().join("docs/tutorial.md")) {
        let (mark, code) = match language.as_deref() {
            Some("rust") => ("+", line.trim()),
            Some("diff") if !line.is_empty() => (&line[..1], line[1..].trim()),
            _ => continue,
        };
        let place = taught.iter().position(|earlier| earlier == code);
        match mark {
            "+" => taught.push(code.to_owned()),
            "-" => _ = taught.remove(place.expect(code)),
            _ => assert!(place.is_some(), "{code}"),
        }
    }
    let sources = files_in("examples/meadow", "rs").into_iter().map(std::fs::read_to_string);
    let sources: String = sources.map(Result::unwrap).collect();
    let mut example: Vec<_> = sources.lines().map(str::trim).collect();
    example.retain(|line| !(line.is_empty() || line.starts_with("//!")));
    taught.retain(|line| !line.is_empty());
    example.sort();
    taught.sort();
    assert_eq!(taught, example);
}
