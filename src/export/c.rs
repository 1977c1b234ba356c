//! The `c` target, and what the other targets take from its header.

use super::text::{Stem, fill, literals};
use super::{Export, File, engine_notes};
use crate::scene::Preset;

const HEADER: &str = include_str!("templates/c/ropelab.h");
/// The command that builds the library.
pub(super) const BUILD: &str = "cargo rustc --release --lib --crate-type cdylib --no-default-features --features capi";
/// The longest string that every C compiler must take.
const LONGEST_STRING: usize = 4095;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let name = stem.snake();
    let (guard, text) = (name.to_ascii_uppercase() + "_H", initialiser(&preset.to_ron()));
    let nodes = preset.scene.ropes.first().map_or(1, |rope| rope.node_count()).to_string();
    let values = [("NAME", name.as_str()), ("GUARD", &guard), ("TEXT", &text), ("NODES", &nodes), ("BUILD", BUILD)];
    let own = File::new(format!("{name}.h"), fill(include_str!("templates/c/preset.h"), &values));
    Export {
        files: vec![own, File::new("ropelab.h", HEADER)],
        usage: fill(include_str!("templates/c/usage.c"), &values),
        notes: engine_notes(preset, "it is made with ROPELAB_PLAY_TAKE", None),
    }
}

/// What fills a `char` array with the text: a string if it is short enough, and else its bytes.
fn initialiser(text: &str) -> String {
    let octal = |byte: u8| format!("\\{byte:03o}");
    if text.len() <= LONGEST_STRING {
        return literals(text, |letter| letter.to_string().bytes().map(octal).collect()).join("\n    ");
    }
    let byte = |&byte: &u8| if byte.is_ascii() { format!("{byte},") } else { format!("'{}',", octal(byte)) };
    let rows: String =
        text.as_bytes().chunks(24).map(|row| row.iter().map(byte).collect::<String>() + "\n    ").collect();
    format!("{{{rows}0}}")
}

/// The header's lines of plain C, without comments or anything for the preprocessor.
pub(super) fn declarations() -> impl Iterator<Item = &'static str> {
    let is_plain = |line: &&str| !["//", "#", "extern", "}  //"].iter().any(|start| line.trim().starts_with(start));
    HEADER.lines().filter(|line| !line.is_empty()).filter(is_plain)
}
