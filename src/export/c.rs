//! The `c` target.

use super::files::{Export, File, runtime_file};
use super::native;
use super::target::Target;
use super::text::{Stem, literals};
use crate::scene::Preset;

/// The longest string that every C compiler must take.
const LONGEST_STRING: usize = 4095;

pub(super) fn export(preset: &Preset, stem: &Stem) -> Export {
    let name = stem.snake();
    let header = runtime_file!("c", "ropelab.h");
    let definitions = File::new("ropelab.def", module_definition(&header.text));
    let files = vec![File::new(format!("{name}.h"), preset_file(&name, preset)), header, definitions];
    Export::from_parts(
        files,
        usage(&name),
        native::notes(
            preset,
            "it is made with ROPELAB_PLAY_TAKE",
            "pass them to `ropelab_player_steer`",
            "ropelab_move_pointer",
        ),
    )
    .with_slot(Target::C, "", Vec::new())
    .with_instructions("For Visual Studio, link with ropelab.lib. The first line of ropelab.def says how to make one.")
}

/// Lists the header's functions in the form from which Visual Studio makes an import library.
fn module_definition(header: &str) -> String {
    let code = header.lines().filter(|line| !line.trim_start().starts_with("//"));
    let names = code.filter_map(|line| line[line.find("ropelab_")?..].split_once('('));
    let exports: String = names.map(|(name, _)| format!("    {name}\n")).collect();
    format!(
        "; For Visual Studio: lib /def:ropelab.def /machine:x64 /out:ropelab.lib\nLIBRARY ropelab.dll\nEXPORTS\n{exports}"
    )
}

fn preset_file(name: &str, preset: &Preset) -> String {
    let (guard, text) = (name.to_ascii_uppercase() + "_H", initialiser(&preset.to_ron()));
    format!(
        r"// A rope tuned in ropelab, for ropelab_world_new. To change it, change the preset and export again.

#ifndef {guard}
#define {guard}

static const char {name}[] =
    {text};

#endif
"
    )
}

fn usage(name: &str) -> String {
    format!(
        r#"// Save as game.c beside ropelab.h and its library. On Linux, build and run it with:
//     cc game.c -o game -L. -lropelab -Wl,-rpath,'$ORIGIN' && ./game
// If the library is in a platform's folder, build into that: -o linux-x86_64/game -Llinux-x86_64
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ropelab.h"
#include "{name}.h"

static void check(RopelabStatus status) {{
    if (status == ROPELAB_STATUS_OK) return;
    fprintf(stderr, "%s\n", ropelab_last_error());
    exit(EXIT_FAILURE);
}}

int main(void) {{
    if (strcmp(ropelab_version(), ROPELAB_VERSION) != 0)
        fprintf(stderr, "ropelab's library is version %s, but ropelab.h is %s\n", ropelab_version(), ROPELAB_VERSION);
    RopelabWorld *world = NULL;
    check(ropelab_world_new({name}, 0, &world));
    // In a game, once a frame with that frame's seconds.
    for (int frame = 0; frame < 60; frame++) check(ropelab_advance(world, 1.0 / 60));

    // The line to draw for the first rope. If it can tear, draw each of ropelab_rope_pieces.
    size_t count = 0;
    if (ropelab_rope_path(world, 0, NULL, 0, &count) == ROPELAB_STATUS_OK) {{
        RopelabVec2 *path = (RopelabVec2 *)malloc(count * sizeof *path);
        check(ropelab_rope_path(world, 0, path, count, &count));
        printf("A rope ends at %.0f, %.0f\n", path[count - 1].x, path[count - 1].y);
        free(path);
    }}
    check(ropelab_world_free(world));
}}
"#
    )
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
