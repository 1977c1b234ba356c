//! The `rust` target, in a crate of its own.

use ropelab::export::{Export, Options, Overwrite, Target};

use super::{CHECKOUT, Game};

/// Exports `ron` plainly and in metres, and returns each one's usage as a block of Rust.
fn ron_usages(game: &Game) -> [String; 2] {
    [false, true].map(|metres| {
        let mut options = Options::default();
        options.metres = metres;
        let export = Export::new(&crate::everything(), Target::Ron, &options).unwrap();
        export.write(game.path(""), Overwrite::OwnFiles).unwrap();
        export.usage
    })
}

#[test]
#[ignore = "builds a second crate"]
fn a_scratch_crate_gets_the_same_presets_and_hashes_as_run() {
    let game = Game::new();
    let row = |name: &str, steps| format!("prove({name}::preset(), {steps});");
    let (rows, hashes, usage) = game.export_all(Target::Rust, "src", row);
    let modules: String = rows.lines().map(|row| format!("mod {};\n", row.split(['(', ':']).nth(1).unwrap())).collect();
    let usage: String = usage.lines().filter(|line| !line.starts_with("mod ")).flat_map(|line| [line, "\n"]).collect();
    let [plain, converted] = ron_usages(&game);
    let main = format!(
        "{modules}
        fn draw_line_through(points: impl Iterator<Item = ropelab::Vec2>) {{ assert!(points.count() > 0) }}
        fn usage(frame_seconds: f64) -> Result<(), Box<dyn std::error::Error>> {{
            {{ {usage} }}
            {{ {plain} world.step()?; }}
            #[derive(serde::Deserialize)]
            struct MyPreset {{ physics: ropelab::Physics }}
            {{ {converted} assert_eq!(preset.physics.gravity, 981.0 / 80.0); }}
            Ok(())
        }}
        fn main() {{
            usage(0.1).unwrap();
            let mut number = 0;
            let mut prove = |preset: ropelab::Preset, steps: u64| {{
                let mut world = ropelab::World::new(&preset).unwrap();
                preset.take.iter().for_each(|take| world.play(take).unwrap());
                (0..steps).for_each(|_| world.step().unwrap());
                println!(\"{{:016x}}\", world.hash());
                std::fs::write(format!(\"{{number}}.ron\"), preset.to_ron()).unwrap();
                number += 1;
            }};
            {rows}
        }}"
    );
    game.write("src/main.rs", &main);
    // The checkout's own profile and versions, so that its dependencies need not be built again.
    let manifest = format!(
        "package = {{ name = 'scratch-game', edition = '2024' }}
        dependencies.ropelab = {{ path = '{CHECKOUT}', default-features = false }}
        dependencies.ron = '*'
        dependencies.serde = {{ version = '*', features = ['derive'] }}
        profile.dev = {{ opt-level = 1, debug = 'line-tables-only', package.'*'.debug = false }}
        lints.rust.warnings = 'deny'"
    );
    game.write("Cargo.toml", &manifest);
    assert_eq!(game.run("cp $CHECKOUT/Cargo.lock . && $CARGO run --quiet --offline"), hashes);
    game.check_that_text_stayed_text();
}
