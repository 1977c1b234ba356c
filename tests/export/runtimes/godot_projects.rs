//! The add-on in a user's project: the printed code, the editor, and a library of another version.

use super::godot::{Engine, GODOT, Project, on_each_engine};
use super::snippets::block;

on_each_engine! {
    the_snippet_and_the_page_run_as_printed_beside_a_second_export: printed_code,
    the_editor_previews_warns_and_has_handles: editor,
}

fn printed_code(engine: Engine) {
    let page = include_str!("../../../docs/godot.md");
    assert!(block(page, "sh").starts_with("ropelab export grappling-swing --to godot --with-library --out my-game\n"));
    play_printed_code(engine, block(page, "gdscript"));
}

/// Plays the snippet that an export prints, and a script from the page of this release or an earlier one.
pub fn play_printed_code(engine: Engine, script: &str) {
    let project = Project::empty(engine);
    project.game.write("snippet.gd", &project.export("grappling-swing --out ."));
    project.game.write("page.gd", script);
    project.export("rope-bridge --out levels/gorge");
    project.import();
    project.check("printed.gd");
}

fn editor(engine: Engine) {
    let project = Project::new(engine);
    let plugin = "\n[editor_plugins]\n\nenabled=PackedStringArray(\"res://addons/ropelab/plugin.cfg\")\n";
    project.game.write("project.godot", &(project.game.read("project.godot") + plugin));
    project.check("editor.gd --editor");
}

#[test]
#[ignore = "needs Godot"]
fn an_extension_of_another_version_is_reported_and_not_used() {
    let project = Project::new(Engine::Native);
    project.game.patch("addons/ropelab/core/engines.gd", "VERSION := \"0", "VERSION := \"9");
    let output = project.game.run(&format!("ENGINE=script {GODOT} --script frames.gd 2>&1"));
    let complaint = format!("The extension is {} but the add-on is 9", env!("CARGO_PKG_VERSION"));
    // The complaint itself fails the proof. Nothing else may.
    let failures: Vec<_> = output.lines().filter(|line| line.starts_with("FAILED")).collect();
    assert!(!failures.is_empty() && failures.iter().all(|line| line.contains(&complaint)), "{output}");
}
