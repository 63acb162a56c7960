//! Joins a game's own GLSL to ours, so that it can use any name and rely on none but those promised.

use rustc_hash::FxHashSet;

/// What our names start with in a program that has a game's function.
pub(crate) const PREFIX: &str = "mp_";
const PUBLIC: [&str; 5] = ["Fragment", "shade", "color_at", "color_on_screen", "main"];

/// Those of our names that have been given the [`PREFIX`].
#[derive(Default)]
pub(super) struct HiddenNames(FxHashSet<String>);

impl HiddenNames {
    /// Some of our GLSL, or the name of a uniform, as it is in the program.
    pub fn hide(&self, text: &str) -> String {
        let mut hidden = String::new();
        for word in text.split_inclusive(ends_name) {
            hidden += if self.0.contains(word.trim_end_matches(ends_name)) { PREFIX } else { "" };
            hidden += word;
        }
        hidden
    }
}

/// Takes and returns a vertex and a fragment shader.
pub(super) fn join(ours: &[String; 2], custom: &str) -> ([String; 2], HiddenNames) {
    let declared = ours.iter().flat_map(|source| source.lines()).filter_map(declared_name);
    let names =
        HiddenNames(declared.filter(|name| !PUBLIC.contains(name)).map(str::to_owned).collect());
    let [vertex, fragment] = ours.each_ref().map(|source| names.hide(source));
    // Shaders from the web start by lowering the precision, and `shade` must match its prototype.
    let highp = "#define lowp highp\n#define mediump highp\n";
    ([vertex, format!("{fragment}{highp}#line 1\n{custom}\n")], names)
}

/// In `shaders/`, each global is declared on a line of its own, which is not indented.
fn declared_name(line: &str) -> Option<&str> {
    if let Some(definition) = line.strip_prefix("#define ") {
        return definition.split(ends_name).next();
    }
    let line = line
        .strip_prefix("layout(")
        .map_or(line, |rest| rest.split_once(") ").unwrap_or_default().1);
    if !line.starts_with(char::is_alphabetic) || line.starts_with("precision ") {
        return None;
    }
    line.split(['(', '[', '{', '=', ';']).next()?.split_whitespace().next_back()
}

fn ends_name(letter: char) -> bool {
    !letter.is_ascii_alphanumeric() && letter != '_'
}
