//! The `js` target: in Node, in a plain page, and under a bundler. They need `npm ci` in `runtimes/js`.

use std::{env, fs};

use ropelab::export::Target;

use super::native::{check_output, check_readings, write_tour_files};
use super::{CHECKOUT, Game, crane, snippets, target_folder};

fn game() -> Game {
    let game = Game::new();
    game.export_with_library("grappling-swing", Target::Js, ".");
    game.write("package.json", r#"{ "type": "module" }"#);
    game
}

fn install_tools(game: &Game) {
    game.run("ln -sfn $CHECKOUT/runtimes/js/node_modules .");
}

/// Plays one of the games of `browser.js`, from a folder.
pub fn browse(game: &Game, name: &str, folder: &str) -> String {
    install_tools(game);
    game.write("browser.mjs", include_str!("js/browser.js"));
    game.run(&format!(
        "SCREENSHOTS='{}' node browser.mjs {name} {folder}",
        target_folder().join("screenshots").display()
    ))
}

#[test]
#[ignore = "needs Node and Rust's wasm32 target"]
fn js_gets_the_same_hashes_as_run() {
    let game = game();
    write_tour_files(&game);
    let (rows, hashes) = game.export_all(Target::Js, "", |name, steps| format!("['{name}', {steps}],"));
    game.write("presets.js", &format!("export default [{rows}];"));
    game.write("tour.js", include_str!("js/tour.js"));
    check_output(&game, &game.run("node tour.js"), &hashes);
}

#[test]
#[ignore = "needs Rust's wasm32 target"]
fn the_webassembly_is_no_larger_than_its_page_says() {
    let zipped: u32 = game().run("gzip -9 <ropelab.wasm | wc -c").trim().parse().unwrap();
    assert!(zipped < 950_000, "it is {zipped} bytes with gzip, which docs/javascript.md would not round to 0.9 MB");
}

#[test]
#[ignore = "needs Node and Rust's wasm32 target"]
fn js_builds_a_rig_as_rust_does() {
    let game = game();
    game.write("level.ron", crane::LEVEL);
    game.write("crane.js", include_str!("js/crane.js"));
    check_readings(&game.run("node crane.js"), crane::play().unwrap());
}

#[test]
#[ignore = "needs Node and Rust's wasm32 target"]
fn js_keeps_its_memory_in_order() {
    let game = game();
    game.write("memory.js", include_str!("js/memory.js"));
    game.run("node --expose-gc --min-semi-space-size=64 memory.js");
}

/// `runtimes/generate` runs this to write the types again.
#[test]
#[ignore = "needs TypeScript"]
fn js_types_are_current() {
    let game = Game::new();
    game.export(&ropelab::Preset::default(), Target::Js, "");
    install_tools(&game);
    let options = "--allowJs --checkJs --strict --target es2023 --types node --skipLibCheck";
    game.run(&format!("mv ropelab.d.ts old.d.ts && npx tsc ropelab.js {options} --declaration --emitDeclarationOnly"));
    if env::var_os("ROPELAB_GENERATE").is_some() {
        fs::copy(game.path("ropelab.d.ts"), format!("{CHECKOUT}/runtimes/js/types/ropelab.d.ts")).unwrap();
    } else {
        assert!(game.read("ropelab.d.ts").lines().eq(game.read("old.d.ts").lines()), "run runtimes/generate");
    }
    // They stand alone, without Node's types, and catch a mistake.
    let program = "import { load, type Vec2 } from './ropelab.js'; import preset from './rope_preset.js';
        const world = (await load()).world(preset), force: Vec2 = world.anchor(0).force();
        const points: Float64Array = world.rope(0).points();
        // @ts-expect-error
        world.anchor(0).move([force.x, points[0]]);";
    game.write("game.ts", program);
    game.run("npx tsc game.ts --strict --noEmit --target es2023 --module preserve");
}

#[test]
#[ignore = "needs Node, Chromium and Rust's wasm32 target"]
fn js_runs_as_printed_in_node_and_in_a_plain_page() {
    let game = Game::new();
    game.write("game.mjs", &game.export_with_library(snippets::PRESET, Target::Js, "."));
    assert_eq!(game.run("node game.mjs"), snippets::expected());
    game.write("index.html", r#"<script type="module" src="game.mjs"></script>"#);
    assert_eq!(browse(&game, "logs", "."), snippets::expected());

    let page = include_str!("../../../docs/javascript.md");
    let game = snippets::game_of_page(page, Target::Js);
    game.write("index.html", snippets::block(page, "html"));
    browse(&game, "canvas", ".");
}

#[test]
#[ignore = "needs Node, Chromium and Rust's wasm32 target"]
fn js_plays_the_phaser_example_through_a_bundler() {
    let game = Game::new();
    install_tools(&game);
    game.run(
        "mkdir example && cd $CHECKOUT/runtimes/js && cp package.json tsconfig.json $OLDPWD \
        && cp example/index.html example/main.js example/tsconfig.json $OLDPWD/example",
    );
    game.export_with_library("grappling-swing", Target::Js, "example");
    game.run("npx tsc --project example && npx vite build example --base ./ --no-minify");
    browse(&game, "phaser", "example/dist");
}
