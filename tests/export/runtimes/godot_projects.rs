//! The add-on in a user's project: the printed code, the editor, and a library of another version.

use super::godot::{EXTENSION, Engine, GODOT, Project, on_each_engine};
use super::ponytail::lefty;
use super::snippets::block;

on_each_engine! {
    the_snippet_and_the_page_run_as_printed_beside_a_second_export: printed_code,
    exported_strands_follow_the_sprite_that_they_are_put_under: worn_strands,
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

fn worn_strands(engine: Engine) {
    let project = Project::empty(engine);
    project.game.write("lefty.ron", &lefty().to_ron());
    project.game.write("ponytail.gd", &project.export("ponytail --out ."));
    project.game.write("lefty.gd", &project.export("lefty.ron --out ."));
    project.import();
    project.check("worn.gd");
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

#[test]
#[ignore = "needs Godot"]
fn a_library_that_is_brought_by_hand_as_the_instructions_say_is_loaded() {
    let project = Project::empty(Engine::Script);
    project.export("zip-line --out .");
    let instructions = project.game.read("addons/ropelab/bin/ropelab-library.txt");
    let platform = format!("linux-{}", std::env::consts::ARCH.replace("aarch64", "arm64"));
    let (_, name) = instructions.lines().find(|line| line.contains(&platform)).unwrap().split_once("->  ").unwrap();
    assert!(instructions.contains("rename ropelab.gdextension.txt"));
    project.game.run(&format!("cp '{}/libropelab_godot.so' addons/ropelab/bin/{name}", *EXTENSION));
    project.game.run("cd addons/ropelab/bin && mv ropelab.gdextension.txt ropelab.gdextension");
    project.import();
    assert!(project.game.run(&format!("ENGINE=native {GODOT} --script frames.gd")).ends_with("passed\n"));
}

/// The game is not run, so its template is only the header from which Godot reads the processor.
#[test]
#[ignore = "needs Godot"]
fn a_game_for_windows_takes_its_own_library_and_is_exported_without_one_too() {
    let project = Project::new(Engine::Native);
    let game = &project.game;
    let header = [b"MZ".as_slice(), &[0; 58], &64u32.to_le_bytes(), b"PE\0\0", &0x8664u16.to_le_bytes(), &[0; 64]];
    std::fs::write(game.path("template.exe"), header.concat()).unwrap();
    game.write(
        "export_presets.cfg",
        r#"[preset.0]
name="Windows"
platform="Windows Desktop"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="template.exe"
application/modify_resources=false
binary_format/architecture="x86_64"
"#,
    );
    let export = || {
        game.run("rm -rf .out && mkdir .out && godot --headless --export-release Windows .out/game.exe");
        game.run("ls .out")
    };
    assert_eq!(export(), "game.exe\ngame.pck\n");
    game.write("addons/ropelab/bin/libropelab_godot.windows.arm64.dll", "");
    game.write("addons/ropelab/bin/libropelab_godot.windows.x86_64.dll", "");
    assert_eq!(export(), "game.exe\ngame.pck\nlibropelab_godot.windows.x86_64.dll\n");
}
