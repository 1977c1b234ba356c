//! The snippet that each export prints, and the program on each engine's page, run as they stand on the library
//! that came with the export.

use ropelab::World;
use ropelab::export::Target;

use super::libraries::snippet_in;
use super::{Game, built_in};

pub const PRESET: &str = "wrecking-ball";
const WINDOW: &str = "xvfb-run --auto-servernum";

/// What a snippet prints for [`PRESET`].
pub fn expected() -> String {
    let mut world = World::new(&built_in(PRESET)).unwrap();
    for _ in 0..60 {
        world.advance(1.0 / 60.0).unwrap();
    }
    let end = world.ropes().next().unwrap().path().last().unwrap();
    format!("A rope ends at {:.0}, {:.0}\n", end.x, end.y)
}

/// The first block of code in a language.
pub fn block<'a>(page: &'a str, language: &str) -> &'a str {
    page.split("```").find_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).unwrap()
}

/// A game's folder, with the export that a page's first command makes.
pub fn game_of_page(page: &str, target: Target) -> Game {
    let command = format!("ropelab export grappling-swing --to {target} --with-library --out my-game\n");
    assert!(block(page, "sh").starts_with(&command));
    let game = Game::new();
    game.export_with_library("grappling-swing", target, ".");
    game
}

/// A line of x and y for each frame, of a 70 kg player that is let go on the rope of `grappling-swing`.
/// It must swing to the other side, and stretch the rope as a pendulum does.
pub fn check_swing(track: &str, (pivot_x, pivot_y): (f64, f64)) {
    let point = |line: &str| line.split_once(' ').map(|(x, y)| [x, y].map(|text| text.parse::<f64>().unwrap()));
    let track: Vec<_> = track.lines().filter_map(point).map(|[x, y]| (x - pivot_x, y - pivot_y)).collect();
    let (start, length) = (track[0].0, track[0].0.hypot(track[0].1));
    assert!(track.iter().all(|(x, y)| x.hypot(*y) > 0.99 * length), "{track:?}");
    let strain = track.iter().map(|(x, y)| x.hypot(*y) / length - 1.0).fold(0.0, f64::max);
    // At the bottom the tension is mg(3 − 2 cos θ). The bounce from the sudden start adds a little.
    let physics = built_in("grappling-swing").physics;
    let tension = 70.0 * 9.81 * (3.0 - 2.0 * track[0].1 / length);
    let steady_strain = tension / (physics.stiffness * physics.spring_equilibrium / physics.pixels_per_metre);
    assert!((1.0..1.25).contains(&(strain / steady_strain)), "{strain} against {steady_strain}");
    assert!(track.iter().any(|(x, _)| x / start < -0.9), "{track:?}");
}

#[test]
#[ignore = "needs gcc"]
fn c_runs_as_printed() {
    let game = Game::new();
    let snippet = game.export_with_library(PRESET, Target::C, ".");
    let command = snippet.lines().find_map(|line| line.strip_prefix("//     ")).unwrap();
    game.write("game.c", &snippet);
    let command = format!("{command} 2>&1");
    assert_eq!(game.run(&command), expected());
    game.run("g++ -std=c++11 -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -x c++ game.c");
    game.patch("ropelab.h", "ROPELAB_VERSION \"0", "ROPELAB_VERSION \"9");
    assert!(game.run(&command).contains("but ropelab.h is 9"));

    let page = include_str!("../../../docs/c.md");
    let game = game_of_page(page, Target::C);
    game.write("game.c", block(page, "c"));
    check_swing(&game.run(block(page, "sh").lines().last().unwrap()), (0.0, 0.0));
}

#[test]
#[ignore = "needs .NET"]
fn csharp_runs_as_printed() {
    let game = Game::new();
    let snippet = game.export_with_library(PRESET, Target::CSharp, "game");
    game.run("cd game && dotnet new console");
    assert!(game.read("game/game.csproj").contains("<Nullable>enable"));
    game.write("game/Program.cs", &snippet);
    let run = "dotnet run --project game --disable-build-servers -p:TreatWarningsAsErrors=true";
    assert_eq!(game.run(run), expected());

    // A release build must have the library beside it, and says how to get it there.
    let refusal = game.run(&format!("! {run} -c Release 2>&1"));
    let item = &refusal[refusal.find("<None").unwrap()..refusal.find("/>").unwrap()];
    let project =
        game.read("game/game.csproj").replace("</Project>", &format!("<ItemGroup>{item}/></ItemGroup></Project>"));
    game.write("game/game.csproj", &project);
    assert_eq!(game.run(&format!("{run} -c Release")), expected());
}

/// Runs a LÖVE game in a window. It must draw something. Returns where its body of `love.physics` has been.
pub fn watch_love(game: &Game, main: &str) -> String {
    game.write("main.lua", main);
    game.write("conf.lua", include_str!("love/watched.lua"));
    game.run("luacheck --quiet --std luajit+love main.lua conf.lua");
    let output = game.run(&format!("{WINDOW} love ."));
    let (lit, track) = output.split_once('\n').unwrap();
    assert!(lit.parse::<u32>().unwrap() > 200, "only {lit} pixels are lit");
    track.to_owned()
}

#[test]
#[ignore = "needs LÖVE, luacheck and Xvfb"]
fn love_runs_as_printed() {
    let game = Game::new();
    watch_love(&game, &game.export_with_library(PRESET, Target::Love, "."));

    let page = include_str!("../../../docs/love.md");
    check_swing(&watch_love(&game_of_page(page, Target::Love), block(page, "lua")), (400.0, 50.0));
}

#[test]
#[ignore = "needs Node"]
fn json_runs_as_printed() {
    let game = Game::new();
    let snippet = snippet_in(&game.run(&format!("$ROPELAB export {PRESET} --to json --out . 2>&1")));
    game.write("game.cjs", &(snippet + "console.log(stiffness);"));
    assert_eq!(game.run("node game.cjs").trim().parse(), Ok(built_in(PRESET).physics.stiffness));
}
