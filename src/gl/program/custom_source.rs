//! Joins a game's custom GLSL to the library's. The library's names are prefixed, so the game can
//! use any name, and can rely only on the documented ones.

use rustc_hash::FxHashSet;

use crate::gpu::glsl;

/// The prefix of the library's GLSL names in a program that has a custom shader.
pub(crate) const PREFIX: &str = "mp_";
const PUBLIC: [&str; 5] = ["Fragment", "shade", "color_at", "color_on_screen", "main"];

/// The GLSL between the library's source and the game's.
///
/// Shaders copied from the web often lower the precision, but `shade` must match its prototype, so
/// all precisions become `highp`. A game constructs a `Fragment` from six fields, and the macro
/// fills in the rest.
const PRELUDE: &str = "#define lowp highp
#define mediump highp
#define Fragment(a, b, c, d, e, f) Fragment(a, b, c, d, e, f, vec2(0.0), vec2(0.0), vec4(0.0))
";

/// The library's GLSL names that have been given the [`PREFIX`].
#[derive(Default)]
pub(super) struct HiddenNames(FxHashSet<String>);

impl HiddenNames {
    /// Adds the prefix to each hidden name in some GLSL, or in the name of a uniform.
    pub fn hide(&self, text: &str) -> String {
        let mut hidden = String::new();
        for word in text.split_inclusive(ends_name) {
            hidden += if self.0.contains(word.trim_end_matches(ends_name)) { PREFIX } else { "" };
            hidden += word;
        }
        hidden
    }
}

/// Prefixes the names in the library's vertex and fragment shaders, and appends `custom` to the
/// fragment shader.
pub(super) fn join(ours: &[String; 2], custom: &str) -> ([String; 2], HiddenNames) {
    let [vertex, fragment] = ours;
    let ours = [vertex, &format!("{fragment}{}", glsl!("common/no_sprites.frag").concat())];
    let declared = ours.iter().flat_map(|source| source.lines()).filter_map(declared_name);
    let names =
        HiddenNames(declared.filter(|name| !PUBLIC.contains(name)).map(str::to_owned).collect());
    let [vertex, mut fragment] = ours.map(|source| names.hide(source));
    fragment += PRELUDE;
    // A game's shader may declare these names itself, so they are defined only if it does not.
    for (name, ours) in
        [("sprite_at", "read_sprite"), ("repeated_sprite_at", "read_repeated_sprite")]
    {
        if only_calls(custom, name) {
            fragment += &format!("#define {name} {PREFIX}{ours}\n");
        }
    }
    ([vertex, format!("{fragment}#line 1\n{custom}\n")], names)
}

/// Whether `source` uses `name` only in calls, and so does not declare it.
fn only_calls(source: &str, name: &str) -> bool {
    let tokens = tokens(source);
    let token = |at: usize, step: isize| tokens.get(at.wrapping_add_signed(step)).copied();
    let is_call = |at: usize| {
        let follows_type_or_define = match token(at, -1) {
            None | Some("return" | "else") => false,
            Some("]") => true,
            // A macro's body follows its name.
            Some(word) => !word.starts_with(ends_name) && token(at, -2) != Some("define"),
        };
        token(at, 1) == Some("(") && !follows_type_or_define
    };
    (0..tokens.len()).filter(|&at| tokens[at] == name).all(is_call)
}

/// Splits GLSL into words and single other characters, without comments or white space.
fn tokens(mut source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        if let Some(comment) = source.strip_prefix("//") {
            source = comment.split_once(['\n', '\r']).unwrap_or_default().1;
        } else if let Some(comment) = source.strip_prefix("/*") {
            source = comment.split_once("*/").unwrap_or_default().1;
        } else {
            let length = source.find(ends_name).unwrap_or(source.len()).max(first.len_utf8());
            let token;
            (token, source) = source.split_at(length);
            if !first.is_whitespace() {
                tokens.push(token);
            }
        }
    }
    tokens
}

/// The global name that a line of GLSL declares, if any. In `shaders/`, each global is declared on
/// a line of its own, which is not indented.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_is_told_from_a_declaration() {
        let calls = [
            "",
            "return at(uv) + at (uv);",
            "if (a) b(); else at(uv);",
            "#define READ at(uv)\n#define READ_AT(uv) at(uv)",
            "// vec4 at(vec2 größe)\n/* float at; */ c = at(uv); // at",
            "vec4 at_once(); /* at",
        ];
        let declarations = [
            "vec4 at(vec2 uv) { return c; }",
            "vec4 /* ours */\nat\n(vec2 uv);",
            "float[2] at();",
            "uniform float a, at;",
            "struct at { float a; };",
            "#define at(uv) uv",
            "DECLARE(at)",
        ];
        for source in calls {
            assert!(only_calls(source, "at"), "{source}");
        }
        for source in declarations {
            assert!(!only_calls(source, "at"), "{source}");
        }
    }
}
