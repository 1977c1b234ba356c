//! Each wrapper on a world in metres, saved and loaded, and on a library of the wrong version.

use std::fs;

use ropelab::export::Target;
use ropelab::{AnchorId, Preset, World};

use super::Game;
use super::libraries::library_of;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The game moves the default rope's anchor by 0.25 m, steps, saves, loads and steps. It then prints the x of the
/// rope's head, the y of its end, which is 4 m down, and the hash.
fn expected() -> String {
    let mut world = World::new_y_up(&Preset::default()).unwrap();
    world.move_anchor(AnchorId::new(0), (25.0, 0.0)).unwrap();
    (0..2).for_each(|_| world.step().unwrap());
    format!("0.25 -4.0 {:016x}\n", world.hash())
}

fn check(game: &Game, target: Target, play: &str) {
    assert_eq!(game.run(&format!("{play} 2>&1")), expected());
    assert!(fs::metadata(game.path("saved.bin")).unwrap().len() > 0);

    let library = library_of(target).file_name();
    // Of the same length, so that they can take its place in the library.
    let [older, newer] = ["0", "9"].map(|digit| VERSION.replace(char::is_numeric, digit));
    let says = |output: &str, found: &str| {
        let is_told = [found, &format!("is {VERSION}."), "--with-library"].iter().all(|words| output.contains(words));
        assert!(is_told, "{output}");
    };
    game.patch(&library, &format!("{VERSION}\0"), &format!("{newer}\0"));
    let output = game.run(&format!("{play} 2>&1"));
    says(&output, &format!("is version {newer}"));
    // The game goes on, though not to the same hash: an optimised library also has its version as a number in its
    // code, so the patched one takes its own saved world for another release's.
    assert!(output.lines().last().is_some_and(|line| line.starts_with("0.25 -4.0 ")), "{output}");

    game.patch(&library, &format!("{newer}\0"), &format!("{older}\0"));
    says(&game.run(&format!("! {play} 2>&1")), &format!("is version {older}"));
    game.patch(&library, "ropelab_version", "ropelab_nothing");
    says(&game.run(&format!("! {play} 2>&1")), "has no version");
    fs::remove_file(game.path(&library)).unwrap();
    assert!(game.run(&format!("! {play} 2>&1")).contains("--with-library"));
}

fn game_for(target: Target) -> Game {
    let game = Game::new();
    game.export_with_library("vine", target, ".");
    game
}

#[test]
#[ignore = "needs Mono"]
fn csharp_saves_in_metres_and_checks_the_version() {
    let game = game_for(Target::CSharp);
    game.write("Saving.cs", include_str!("csharp/Saving.cs"));
    game.run("mcs -warn:4 -warnaserror Saving.cs Ropelab/*.cs");
    check(&game, Target::CSharp, "mono Saving.exe");
}

#[test]
#[ignore = "needs LÖVE"]
fn love_saves_in_metres_and_checks_the_version() {
    let game = game_for(Target::Love);
    game.write("main.lua", include_str!("love/saving.lua"));
    game.write("conf.lua", include_str!("love/conf.lua"));
    check(&game, Target::Love, "love .");
}

#[test]
#[ignore = "needs Node and Rust's wasm32 target"]
fn js_saves_in_metres_and_checks_the_version() {
    let game = game_for(Target::Js);
    game.write("saving.mjs", include_str!("js/saving.js"));
    game.run("node saving.mjs");

    // A game in a browser and a native server can pass a world between them.
    let native = game_for(Target::Love);
    native.write("conf.lua", include_str!("love/conf.lua"));
    fs::copy(game.path("saved.bin"), native.path("saved.bin")).unwrap();
    let main = "local world = require('ropelab').loadWorld(love.filesystem.read('saved.bin'))
        world:step() print(world:getHash()) os.exit(0)";
    native.write("main.lua", main);
    assert_eq!(Some(native.run("love .").as_str()), expected().rsplit(' ').next());

    // This comes last, since it leaves a world that another version has saved.
    check(&game, Target::Js, "node saving.mjs");
}
