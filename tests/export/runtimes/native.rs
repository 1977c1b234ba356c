//! The `c`, `csharp` and `love` targets, on the native library.

use ropelab::export::{Library, Target};

use super::libraries::folder_of;
use super::{Game, crane, tour};

pub const STRICT_C: &str = "-Wall -Wextra -Wpedantic -Wconversion -Werror -trigraphs";
pub const VALGRIND: &str = concat!(
    "valgrind --quiet --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=all --suppressions='",
    env!("CARGO_MANIFEST_DIR"),
    "/tests/export/runtimes/c/valgrind.supp'"
);

fn game_with_library() -> Game {
    let game = Game::new();
    game.run(&format!("cp '{}/libropelab.so' .", folder_of(Library::Native)));
    write_tour_files(&game);
    game
}

pub fn write_tour_files(game: &Game) {
    game.write("live.ron", tour::LIVE);
    game.write("wrapped.ron", tour::WRAPPED);
    game.write("broken.ron", "(physics: (gravity: 7");
}

/// The game has printed each preset's hash, then the tour's numbers on one line, and then the tour's hash.
pub fn check_output(game: &Game, output: &str, hashes: &str) {
    assert_eq!(output.get(..hashes.len()), Some(hashes));
    check_readings(&output[hashes.len()..], tour::play().unwrap());
    game.check_that_text_stayed_text();
}

pub fn check_readings(output: &str, (expected, expected_hash): (Vec<f64>, u64)) {
    let (numbers, hash) = output.trim().split_once('\n').unwrap();
    let numbers: Vec<f64> = numbers.split_whitespace().map(|number| number.parse().unwrap()).collect();
    assert!(!expected.contains(&0.0), "a reading of 0 proves nothing: {expected:?}");
    assert_eq!((numbers, hash), (expected, format!("{expected_hash:016x}").as_str()));
}

#[test]
#[ignore = "needs gcc, g++, valgrind and cppcheck"]
fn c_gets_the_same_hashes_as_run_and_is_clean_under_valgrind() {
    let game = game_with_library();
    let row = |name: &str, steps| format!("prove({name}, {steps});");
    let (rows, hashes) = game.export_all(Target::C, "", row);
    game.run("ls *_preset.h | sed 's/.*/#include \"&\"/' > headers.inc");
    game.write("presets.inc", &rows);
    game.write("proof.c", include_str!("c/proof.c"));
    game.run(&format!("gcc -std=c99 {STRICT_C} -g proof.c -o proof -L. -lropelab -Wl,-rpath,$PWD"));
    game.run(&format!("g++ -std=c++11 {STRICT_C} -fsyntax-only -x c++ $(ls *.h | sed 's/^/-include /') /dev/null"));
    game.run("cppcheck --quiet --error-exitcode=1 --enable=warning,style,performance,portability proof.c");
    check_output(&game, &game.run("./proof"), &hashes);
    check_output(&game, &game.run(&format!("{VALGRIND} ./proof")), &hashes);
}

#[test]
#[ignore = "needs nm"]
fn the_module_definition_lists_what_the_library_exports() {
    let game = crane_game(Target::C);
    let listed = game.run("sed -n 's/^    //p' ropelab.def | sort");
    assert!(listed.contains("ropelab_last_error\n"));
    assert_eq!(listed, game.run("nm -D --defined-only libropelab.so | grep -o ' T ropelab_.*' | cut -c4- | sort"));
}

#[test]
#[ignore = "needs Mono and Gendarme"]
fn csharp_gets_the_same_hashes_as_run() {
    let game = game_with_library();
    let row = |name: &str, steps| format!("Prove(Ropelab.{name}.Text, {steps});");
    let (rows, hashes) = game.export_all(Target::CSharp, "export", row);
    let filled = format!("static partial class Proof {{ static void Presets() {{ {rows} }} }}");
    game.write("Filled.cs", &filled);
    game.write("Proof.cs", include_str!("csharp/Proof.cs"));
    game.write("rules.xml", include_str!("csharp/rules.xml"));
    game.run("mcs -warn:4 -warnaserror -debug -target:library -out:Wrapper.dll export/*.cs export/Ropelab/*.cs");
    game.run("gendarme --config rules.xml --set wrapper --severity all --confidence all Wrapper.dll");
    game.run("mcs -warn:4 -warnaserror -r:Wrapper.dll Proof.cs Filled.cs");
    check_output(&game, &game.run("mono Proof.exe"), &hashes);
}

#[test]
#[ignore = "needs LÖVE and luacheck"]
fn love_gets_the_same_hashes_as_run() {
    let game = game_with_library();
    let (rows, hashes) = game.export_all(Target::Love, "", |name, steps| format!("{{ '{name}', {steps} }},"));
    game.write("presets.lua", &format!("return {{\n{rows}}}\n"));
    game.write("main.lua", include_str!("love/main.lua"));
    game.write("conf.lua", include_str!("love/conf.lua"));
    game.run("luacheck --quiet --std luajit+love .");
    check_output(&game, &game.run("love ."), &hashes);

    // An edit runs here, but would be refused where there is no library.
    super::fallback::write_scenes(&game, Target::Love);
    let start = |text: &str| game.run(&format!(r#"luajit -e 'require("ropelab").newWorld(({text}))' 2>&1"#));
    assert_eq!(start(r#"require("scene")"#), "");
    assert!(start(r#"require("scene"):gsub("wind: 20", "wind: 30")"#).contains("edited after its export"));
}

/// Each demo hangs 10 kg on the default rope of 21 nodes, which weigh 0.05 kg each.
#[test]
#[ignore = "needs make, gcc and .NET"]
fn the_c_and_csharp_projects_run_their_demos() {
    let game = game_with_library();
    game.run("cp -r $CHECKOUT/runtimes/c $CHECKOUT/runtimes/csharp . && rm -rf c/demo csharp/bin csharp/obj");
    let expected = format!("The anchor bears {:.0} N\n", (10.0 + 21.0 * 0.05) * 9.81);
    assert_eq!(game.run("make --silent -C c run LIBRARY_DIR=.."), expected);
    game.run("cp libropelab.so csharp && dotnet build csharp --disable-build-servers");
    assert_eq!(game.run("dotnet run --no-build --project csharp"), expected);
}

/// A game's folder with the library, the crane's level and a target's wrapper.
fn crane_game(target: Target) -> Game {
    let game = game_with_library();
    game.export(&ropelab::Preset::default(), target, "");
    game.write("level.ron", crane::LEVEL);
    game
}

#[test]
#[ignore = "needs gcc and valgrind"]
fn c_builds_a_rig_as_rust_does() {
    let game = crane_game(Target::C);
    game.write("proof.h", include_str!("c/proof.h"));
    game.write("crane.c", include_str!("c/crane.c"));
    game.run(
        "gcc -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror crane.c -o crane -L. -lropelab -Wl,-rpath,$PWD",
    );
    check_readings(&game.run(&format!(r#"{VALGRIND} ./crane "$(cat level.ron)""#)), crane::play().unwrap());
}

#[test]
#[ignore = "needs Mono and .NET"]
fn csharp_builds_a_rig_as_rust_does() {
    let game = crane_game(Target::CSharp);
    game.write("Crane.cs", include_str!("csharp/Crane.cs"));
    game.run("mcs -warn:4 -warnaserror Crane.cs Ropelab/*.cs");
    check_readings(&game.run("mono Crane.exe"), crane::play().unwrap());
    game.run("cp $CHECKOUT/runtimes/csharp/Demo.csproj . && dotnet build --disable-build-servers");
    check_readings(&game.run("dotnet run --no-build"), crane::play().unwrap());
}

#[test]
#[ignore = "needs LÖVE and luacheck"]
fn love_builds_a_rig_as_rust_does() {
    let game = crane_game(Target::Love);
    game.write("main.lua", include_str!("love/crane.lua"));
    game.write("conf.lua", include_str!("love/conf.lua"));
    game.run("luacheck --quiet --std luajit+love .");
    check_readings(&game.run("love ."), crane::play().unwrap());
}

#[test]
#[ignore = "needs LÖVE, luacheck and zip"]
fn love_survives_a_reload_and_runs_from_an_archive() {
    let game = Game::new();
    game.export_with_library("vine", Target::Love, "game/lib");
    game.write("game/main.lua", include_str!("love/reload.lua"));
    game.write("game/conf.lua", include_str!("love/conf.lua"));
    game.run("luacheck --quiet --std luajit+love game");
    let plays = |line: &str| assert_eq!(game.run(line), "3 steps\n", "{line}");
    plays("love game");
    // With the library in the archive, twice, since the second run finds its copy.
    game.run("cd game && zip -q0r '../my gäme.love' .");
    plays("love 'my gäme.love'");
    plays("love 'my gäme.love'");
    plays("cat $(command -v love) 'my gäme.love' > fused && chmod +x fused && ./fused");
    // With the library beside the archive.
    game.run("mv game/lib/libropelab.so . && cd game && zip -q0r ../bare.love .");
    plays("love bare.love");

    game.write("libropelab.so", &"not a library ".repeat(20));
    // The platform's own folder comes before another platform's library of the same name.
    let own = format!("game/lib/linux-{}", std::env::consts::ARCH.replace("aarch64", "arm64"));
    game.run(&format!("mkdir {own} && cp '{}/libropelab.so' {own}", folder_of(Library::Native)));
    plays("love game");
    let refusal = game.run("love bare.love 2>&1 || true");
    assert!(refusal.contains("lib/libropelab.so is not in") && refusal.contains("invalid ELF header"), "{refusal}");
}
