//! The Godot add-on, in headless Godot.

use std::collections::BTreeMap;

use ropelab::export::Target;
use ropelab::{Preset, Vec2, World};

use super::{Game, built_in, presets};
use crate::everything;

const SECONDS: f64 = 3.0;
const TOLERANCE_PX: f64 = 0.5;

/// A project with the wrecking ball in it. Any GDScript that is not statically typed is an error there.
fn project() -> Game {
    let game = Game::new();
    game.write("project.godot", include_str!("godot/project.godot"));
    game.run("cp $CHECKOUT/tests/export/runtimes/godot/*.gd .");
    game.export(&built_in("wrecking-ball"), Target::Godot, "");
    game
}

fn run_script(game: &Game, script: &str) -> String {
    // After an error in a script Godot would wait for ever.
    game.run(&format!("godot --headless --no-header --fixed-fps 60 --quit-after 200000 --path . --script {script}"))
}

/// Runs a script that checks things for itself, and shows what it measured.
fn check(game: &Game, script: &str) {
    let output = run_script(game, script);
    println!("{output}");
    assert!(output.trim_end().ends_with("passed"));
}

/// Whether a nudge as small as Godot's 32-bit rounding of the scene grows too large to compare by.
fn is_chaotic(preset: &Preset) -> bool {
    let mut nudged = preset.clone();
    for (i, point) in nudged.scene.ropes.iter_mut().flat_map(|rope| &mut rope.path).enumerate() {
        *point += Vec2::new(3e-5, -2e-5) * (i % 3) as f64;
    }
    let mut worlds = [preset, &nudged].map(|preset| World::new(preset).unwrap());
    (0..(SECONDS * preset.physics.step_hz) as u32).any(|_| {
        worlds.iter_mut().for_each(|world| world.step().unwrap());
        let [one, other] = worlds.each_ref().map(|world| world.ropes().flat_map(|rope| rope.points()));
        one.zip(other).any(|(a, b)| a.distance(b) > TOLERANCE_PX / 10.0)
    })
}

/// The furthest that any node in Godot ever is from where `ropelab run` has it.
fn worst_distance(game: &Game, name: &str, preset: &Preset) -> f64 {
    game.write("preset.ron", &preset.to_ron());
    game.run(&format!("$ROPELAB run preset.ron --seconds {SECONDS} --trace run.csv"));
    let (run, godot) = (game.read("run.csv"), game.read(&format!("{name}.csv")));
    assert_eq!(run.lines().count() - 1, godot.lines().count(), "{name}");
    let numbers = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    let distances = run.lines().skip(1).map(numbers).zip(godot.lines().map(numbers)).map(|(run, godot)| {
        let is_torn_alike = run[7] == godot[2];
        if is_torn_alike { Vec2::new(run[3], run[4]).distance(Vec2::new(godot[0], godot[1])) } else { f64::INFINITY }
    });
    distances.max_by(f64::total_cmp).unwrap()
}

#[test]
#[ignore = "needs Godot"]
fn godot_stays_within_half_a_pixel_of_run() {
    let game = project();
    let cases: Vec<Preset> = ron::from_str(include_str!("godot/cases.ron")).unwrap();
    let mut scenes = BTreeMap::new();
    for mut preset in Preset::built_in_names().map(built_in) {
        preset.take = None;
        let (export, name) = game.export(&preset, Target::Godot, "");
        if !export.notes.iter().any(|note| note.starts_with("The add-on has no")) {
            scenes.insert(name, (is_chaotic(&preset), preset));
        }
    }
    for preset in cases.into_iter().chain([built_in("wrecking-ball")]) {
        scenes.insert(game.export(&preset, Target::Godot, "").1, (false, preset));
    }
    run_script(&game, &format!("trace.gd -- {SECONDS} {}", scenes.keys().cloned().collect::<Vec<_>>().join(" ")));
    let mut too_far = Vec::new();
    for (name, (chaotic, preset)) in &scenes {
        let worst = worst_distance(&game, name, preset);
        println!("{name:40} {worst:9.5} px{}", if *chaotic { ", chaotic" } else { "" });
        too_far.extend((!chaotic && (worst.is_nan() || worst > TOLERANCE_PX)).then_some(name));
    }
    assert!(too_far.is_empty(), "{too_far:?}");
}

#[test]
#[ignore = "needs Godot"]
fn godot_ropes_hold_follow_reel_and_tear() {
    check(&project(), "ropes.gd");
}

#[test]
#[ignore = "needs Godot"]
fn godot_bodies_swing_steadily_and_the_demo_grapples() {
    check(&project(), "bodies.gd");
}

#[test]
#[ignore = "needs Godot"]
fn godot_time_per_step() {
    check(&project(), "timing.gd");
}

#[test]
#[ignore = "needs Godot and gdtoolkit"]
fn godot_opens_every_preset_with_its_text_as_text_and_the_add_on_is_tidy() {
    let game = project();
    let names: Vec<String> = presets().iter().map(|preset| game.export(preset, Target::Godot, "").1).collect();
    let usage = game.export(&built_in("wrecking-ball"), Target::Godot, "").0.usage.replace('\n', "\n\t");
    game.write("usage.gd", &format!("extends Node2D\n\n\nfunc _ready() -> void:\n\t{}\n", usage.trim_end()));
    game.run("printf 'max-line-length: 120\\n' > gdlintrc && gdlint . && gdformat --check --line-length 120 addons");
    // The editor's scan, which also makes the add-on's class names known.
    game.run("godot --headless --path . --import");
    check(&game, &format!("opening.gd -- {}", names.join(" ")));
    let Preset { name, description, .. } = everything();
    assert_eq!(game.read(&format!("{}.txt", names[0])), name + &description.replace('\0', "\u{fffd}"));
}
