//! The exported plug-in in a headless Bevy app, and the plug-in's own tests.

use ropelab::export::Target;

use super::libraries::snippet_in;
use super::{Game, presets};

/// Bevy's crates have a folder of their own, so that they neither wait for the other proofs nor hold them up.
const CARGO: &str = "CARGO_TARGET_DIR=$CARGO_TARGET_DIR/bevy $CARGO";
const PROJECT: &str = "$CHECKOUT/runtimes/bevy/project";

#[test]
#[ignore = "builds Bevy's crates"]
fn the_plug_in_is_formatted_and_passes_its_own_tests() {
    // Clippy stands in for the compiler, which lints the plug-in without a second build of Bevy.
    let linted = "RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings__CLIPPY_HACKERY__";
    Game::new().run(&format!("cd {PROJECT} && {CARGO} fmt --check && {linted} {CARGO} test --tests"));
}

#[test]
#[ignore = "builds Bevy's crates"]
fn bevy_runs_the_snippet_and_the_page_and_gets_the_same_hashes_as_run() {
    let game = Game::new();
    let snippet = snippet_in(&game.run("$ROPELAB export vine --to bevy --out . 2>&1"));
    assert!(snippet.contains("`ropelab source ropelab-source`"));
    game.run("$ROPELAB source ropelab-source");
    let (rows, hashes) = game.export_all(Target::Bevy, ".", |name, steps| format!("{name}.ron {steps}"));
    assert_eq!(hashes.lines().count(), presets().len());

    // The same crates and features as the plug-in's tests have, so that they are built once.
    let dependencies = game.run(&format!("grep '^bevy_' {PROJECT}/Cargo.toml | tac | sort --stable --unique -k1,1"));
    let plug_in = snippet.lines().find(|line| line.contains("bevy_ropelab = ")).unwrap().trim_start_matches('/');
    let package = "[package]\nname = \"game\"\nedition = \"2024\"\n[profile.dev]\ndebug = false";
    game.write("Cargo.toml", &format!("{package}\n[dependencies]\n{dependencies}{plug_in}\ntempfile = \"3\"\n"));
    game.write("src/bevy.rs", include_str!("bevy/stand_in.rs"));
    let page = include_str!("../../../docs/bevy.md").split("```").filter_map(|block| block.strip_prefix("rust\n"));
    let page = format!("#[allow(dead_code)]\nmod page {{\nuse super::bevy;\n{}}}\n", page.collect::<String>());
    game.write("src/main.rs", &format!("{snippet}\nmod bevy;\n{page}"));
    let run = format!("cp {PROJECT}/Cargo.lock . && {CARGO} run --quiet -- {}", rows.replace('\n', " "));
    assert_eq!(game.run(&run), hashes);
}
