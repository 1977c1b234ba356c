//! The programs of earlier releases, from `tests/released`, on today's exports.

use ropelab::export::Target;

use super::godot::{Engine, GODOT, Project, on_each_engine};
use super::godot_projects::play_printed_code;
use super::snippets::{self, check_swing, watch_love};
use super::{Game, js, unity};

const SWING: &str = "$CHECKOUT/tests/released/0.1.0/swing.ron";

macro_rules! of_release_0_2 {
    ($file:literal) => {
        include_str!(concat!("../../released/0.2.0/", $file))
    };
}

/// Plays a game of 0.1.0 with the preset file that it had, on today's wrapper and library.
fn play_game_of_0_1(target: Target, command: &str) {
    let game = Game::new();
    game.run(&format!("cp $CHECKOUT/tests/released/0.1.0/{target}/* ."));
    // The changelog's step for a text with no version. The games expect a retuned rope to settle as `Fast` does.
    game.run(r#"sed -i 's/"(physics:/"(version: 2, physics:/' *"#);
    game.export_with_library(&format!("{SWING} --name another"), target, ".");
    assert_eq!(game.run(command).lines().last(), Some("passed"));
}

fn grappling_game(target: Target) -> Game {
    let game = Game::new();
    game.export_with_library("grappling-swing", target, ".");
    game
}

#[test]
#[ignore = "needs gcc"]
fn the_c_programs_run() {
    let command = "gcc -std=c99 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types game.c -o game \
        -L. -lropelab -lm -Wl,-rpath,$PWD && ./game";
    play_game_of_0_1(Target::C, command);

    let game = grappling_game(Target::C);
    game.write("game.c", of_release_0_2!("game.c"));
    check_swing(&game.run(command), (0.0, 0.0));
}

#[test]
#[ignore = "needs Mono and .NET"]
fn the_csharp_programs_run() {
    play_game_of_0_1(Target::CSharp, "mcs -out:Game.exe -recurse:'*.cs' && mono Game.exe");

    let game = Game::new();
    game.export_with_library(snippets::PRESET, Target::CSharp, "game");
    game.run("cd game && dotnet new console");
    game.write("game/Program.cs", of_release_0_2!("Program.cs"));
    assert_eq!(game.run("dotnet run --project game --disable-build-servers"), snippets::expected());

    unity::play_with(&grappling_game(Target::Unity), of_release_0_2!("Swinger.cs"));
}

#[test]
#[ignore = "needs LÖVE, luacheck and Xvfb"]
fn the_love_programs_run() {
    play_game_of_0_1(Target::Love, "love .");
    check_swing(&watch_love(&grappling_game(Target::Love), of_release_0_2!("main.lua")), (400.0, 50.0));
}

#[test]
#[ignore = "needs Node, Chromium and Rust's wasm32 target"]
fn the_javascript_page_runs() {
    let game = grappling_game(Target::Js);
    game.write("index.html", of_release_0_2!("index.html"));
    js::browse(&game, "canvas", ".");
}

on_each_engine! {
    the_godot_programs_run: godot,
}

fn godot(engine: Engine) {
    let project = Project::empty(engine);
    project.game.run("rm *.gd && cp $CHECKOUT/tests/released/0.1.0/godot/* .");
    // The changelog's step for nodes that never stored their accuracy. The game expects its ropes to settle.
    let set_fast = r"s/^stiffness = .*/&\naccuracy = 0/; s/^\trope.node_count = .*/&\n\trope.accuracy = 0/";
    project.game.run(&format!("sed -i '{set_fast}' swing_preset.tscn game.gd"));
    if engine == Engine::Script {
        // The changelog says that `Classic` now needs the extension.
        project.game.run("sed -i '/await _blow_up()/d' game.gd");
    }
    project.export(&format!("{SWING} --name another --out ."));
    project.import();
    assert_eq!(project.game.run(GODOT), "passed\n");

    play_printed_code(engine, of_release_0_2!("player.gd"));
}
