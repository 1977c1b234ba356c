//! `check`, `run`, `export` and the rest of the frame.

use std::process::Stdio;

use ropelab::{Preset, World};
use serde_json::json;

use crate::{Folder, Output, SPRING};

#[test]
fn check_reports_every_file_and_fails_if_any_is_bad() {
    let folder = Folder::new();
    folder.write("bad.ron", "(physics: (\n    gravty: 1))");
    assert_eq!(folder.run(0, "check spring.ron Wrecking_Ball").out, "spring.ron: ok\nWrecking_Ball: ok\n");
    let output = folder.run(2, "check bad.ron none.ron wreking-ball spring.ron");
    let output =
        output.says("bad.ron:2:5: ").says("`gravity`").says("none.ron: cannot be read").says("`wrecking-ball`");
    assert_eq!(output.out, "spring.ron: ok\n");
}

#[test]
fn check_warns_of_each_unstable_or_self_tearing_rope() {
    let folder = Folder::new();
    // k·h²/m < 1 needs h under 1/1000 s, which is 17 substeps at 60 Hz.
    folder.run(0, "check spring.ron --set solver=classic --set stiffness=1e6").says("`substeps` to 17");
    folder.run(0, "check spring.ron --set tear_distance=100").says("`tear_distance`");
    folder.write("two.ron", "(scene: (ropes: [(path: [(0, 0)]), (path: [(0, 0)], physics: (solver: Classic))]))");
    folder.run(0, "check two.ron").says("rope 1: Classic is unstable");
    folder.run(0, "check two.ron --set solver=Verlet").says("rope 1 keeps its own `solver`");
    assert_eq!(folder.run(0, "check spring.ron --set solver=classic").err, "");
}

#[test]
fn a_file_wins_over_a_built_in_preset_and_a_folder_does_not() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("wrecking-ball")).unwrap();
    folder.run(0, "check wrecking-ball");
    folder.write("swinging-chain", "not a preset");
    folder.run(2, "check swinging-chain");
}

#[test]
fn run_prints_the_librarys_hash_and_null_for_what_does_not_apply() {
    let mut preset = Preset::from_ron(SPRING).unwrap();
    preset.physics.step_hz = 120.0;
    let mut world = World::new(&preset).unwrap();
    (0..360).for_each(|_| world.step().unwrap());

    let output = Folder::new().run(0, "run spring.ron --seconds 3 --set step_hz=120 --json");
    let run = output.json();
    assert_eq!(run["hash"], format!("{:016x}", world.hash()));
    assert_eq!([&run["steps"], &run["tears"]], [&json!(360), &json!(0)]);
    assert!(["tear_time", "settle_time", "diverged"].iter().all(|key| run.get(key) == Some(&json!(null))));
    let numbers = ["step_micros", "max_stretch_percent", "max_tension", "energy_start", "energy_end", "sag", "period"];
    assert!(numbers.iter().all(|key| run[key].is_f64()), "{run}");
    assert_eq!(output.err, "");
}

#[test]
fn run_prints_a_table_and_lasts_as_long_as_the_take() {
    let folder = Folder::new();
    folder.write("take.ron", "(take: (seconds: 0.5))");
    let table = folder.run(0, "run take.ron").out;
    assert!(table.lines().any(|line| line.split_whitespace().eq(["steps", "30"])), "{table}");
}

#[test]
fn a_trace_has_every_node_at_every_step_at_full_precision() {
    let folder = Folder::new();
    folder.run(0, "run spring.ron --seconds 0.5 --set tear_distance=110 --trace trace.csv");
    let trace = folder.read("trace.csv");
    let rows: Vec<&str> = trace.lines().collect();
    assert_eq!(rows[..3], ["time,rope,node,x,y,vx,vy,linked", "0,0,0,0,0,0,0,1", "0,0,1,0,100,0,0,0"]);
    assert_eq!(rows.len(), 1 + 2 * 31);
    assert_eq!(rows[61], "0.5,0,0,0,0,0,0,0");

    let mut preset = Preset::from_ron(SPRING).unwrap();
    preset.physics.tear_distance = Some(110.0);
    let mut world = World::new(&preset).unwrap();
    (0..30).for_each(|_| world.step().unwrap());
    let end = world.ropes().next().unwrap().nodes().last().unwrap();
    let cells: Vec<f64> = rows[62].split(',').map(|cell| cell.parse().unwrap()).collect();
    assert_eq!([cells[4], cells[6]], [end.position.y, end.velocity.y]);
    assert_eq!(folder.run(0, "run spring.ron --seconds 0.5 --set tear_distance=110 --trace -").out, trace);
}

#[test]
fn a_trace_of_bodies_has_each_weight_and_the_player_at_every_step() {
    let folder = Folder::new();
    let scene = "(scene: (ropes: [(path: [(0, 0), (0, 20)])], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
        weights: [(mass: 1, holds: (rope: 0, node: 1)), (mass: 2, at: (300, 0), velocity: (40, -10))],
        player: (at: (-300, 7))))";
    folder.write("bodies.ron", scene);
    folder.run(0, "run bodies.ron --seconds 0.5 --trace-bodies bodies.csv --trace nodes.csv");
    let trace = folder.read("bodies.csv");
    let rows: Vec<&str> = trace.lines().collect();
    let start = ["0,weight,0,0,20,0,0,0,0", "0,weight,1,300,0,0,40,-10,0", "0,player,0,-300,7,0,0,0,0"];
    assert_eq!((rows[0], &rows[1..4], rows.len()), ("time,kind,index,x,y,angle,vx,vy,spin", &start[..], 1 + 3 * 31));

    let mut world = World::new(&Preset::from_ron(scene).unwrap()).unwrap();
    (0..30).for_each(|_| world.step().unwrap());
    let loose = world.weights().last().unwrap();
    let (at, velocity) = (loose.position, loose.velocity);
    assert_eq!(rows[92], format!("0.5,weight,1,{},{},0,{},{},0", at.x, at.y, velocity.x, velocity.y));
    assert_eq!(folder.run(0, "run bodies.ron --seconds 0.5 --trace-bodies -").out, trace);
    assert_eq!(folder.run(0, "run bodies.ron --seconds 0.5 --trace -").out, folder.read("nodes.csv"));
    assert_eq!(folder.run(0, "run spring.ron --trace-bodies -").out, format!("{}\n", rows[0]));
}

#[test]
fn a_body_is_traced_with_its_angle_and_spin() {
    let folder = Folder::new();
    let body = "(shape: Circle(radius: 1), mass: 1, at: (3, 4), angle: 90, velocity: (6, 0), spin: 720)";
    folder.write("wheel.ron", &format!("(physics: (gravity: 0), scene: (bodies: [{body}]))"));
    let trace = folder.run(0, "run wheel.ron --seconds 1 --trace-bodies -").out;
    let last = trace.lines().last().unwrap().strip_prefix("1,body,0,").unwrap();
    for (found, expected) in last.split(',').zip([9.0, 4.0, 810.0, 6.0, 0.0, 720.0]) {
        assert!((found.parse::<f64>().unwrap() - expected).abs() < 1e-6, "{last}");
    }
}

#[test]
fn a_divergence_exits_1_and_names_the_cure() {
    let output = Folder::new().run(1, "run spring.ron --set solver=Classic --set stiffness=1e6 --json");
    assert!(output.json()["diverged"].as_str().unwrap().contains("substeps"));
    output.says("diverged");
}

#[test]
fn bad_usage_exits_2_and_prints_no_result() {
    let folder = Folder::new();
    for (arguments, words) in [
        ("run spring.ron --set mass=1", "`node_mass`"),
        ("run spring.ron --set gravity=9,81", "decimal comma"),
        ("run spring.ron --set bounce_percent=101", "from 0 to 100"),
        ("run spring.ron --set gravity", "KEY=VALUE"),
        ("run spring.ron --seconds -1 --trace spring.csv", "seconds"),
        ("run spring.ron --seconds nan", "seconds"),
        ("run spring.ron --trace ./spring.ron", "the preset itself"),
        ("run spring.ron --json --trace -", "both"),
        ("compare spring.ron --variant Soft", "none called"),
        ("sweep spring.ron --vary wind=0:1:2 --vary wind=0:1:2", "twice"),
        ("sweep spring.ron --vary wind=0:1:2000 gravity=0:1:2000", "limit"),
        ("tune spring.ron --vary wind=0:1 --target sag=1 --tolerance 0", "tolerance"),
        ("export spring.ron --to cobol --out out", "json"),
        ("export spring.ron --to rust --metres --out out", "metres"),
        ("none.ron", "none.ron"),
    ] {
        assert_eq!(folder.run(2, arguments).says(words).out, "");
    }
    assert_eq!(folder.read("spring.ron"), SPRING);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_failed_write_exits_1() {
    let folder = Folder::new();
    folder.run(1, "run spring.ron --trace no/trace.csv").says("no/trace.csv");
    folder.run(1, "sweep spring.ron --vary wind=0:1:2 --out no/sweep.csv").says("no folder no");
    folder.run(1, "export spring.ron --to ron --out spring.ron").says("spring.ron");
}

#[test]
fn a_closed_pipe_is_not_a_failure() {
    let folder = Folder::new();
    for arguments in [
        "run spring.ron --seconds 1e6 --trace -",
        "sweep spring.ron --vary wind=0:1:1000000 --seconds 1",
        "run spring.ron",
        "list",
        "completions zsh",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Output::of(folder.command(arguments).stdout(writer)).with_status(Some(0)).err, "");
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    Output::of(folder.command("check none.ron").stdout(Stdio::null()).stderr(writer)).with_status(Some(2));
}

#[test]
fn export_applies_settings_and_replaces_another_file_only_by_force() {
    let folder = Folder::new();
    let export = "export spring.ron --to ron --out game --set gravity=162";
    assert!(folder.run(0, export).says("To use it").out.trim_end().ends_with("spring.ron"));
    assert_eq!(Preset::load(folder.path("game/spring.ron")).unwrap().physics.gravity, 162.0);
    folder.write("game/spring.ron", "mine");
    folder.run(1, export).says("--force");
    assert_eq!(folder.read("game/spring.ron"), "mine");
    folder.run(0, &format!("{export} --force"));
    assert!(folder.read("game/spring.ron").contains("162"));
    let converted = folder.run(0, &format!("{export} --physics-only --metres --y-up")).out;
    assert!(folder.read(converted.trim_end()).contains("1.62"));
    folder.run(2, &format!("check {converted}")).says("exported data in other units");
}

#[test]
fn every_target_exports() {
    let folder = Folder::new();
    for target in ropelab::export::Target::ALL {
        let language = if target.name() == "source" { " --language lua" } else { "" };
        let written =
            folder.run(0, &format!("export wrecking-ball --to {target}{language} --out {target} --name ball")).out;
        assert!(written.contains("ball") || written.contains("Ball"), "{written}");
        assert!(written.lines().all(|path| folder.path(path).is_file()), "{written}");
    }
}

#[test]
fn version_list_and_completions() {
    let folder = Folder::new();
    assert_eq!(folder.run(0, "--version").out, format!("ropelab {}\n", env!("CARGO_PKG_VERSION")));
    assert!(folder.run(0, "list").out.lines().map(|line| line.split(' ').next().unwrap()).eq(Preset::built_in_names()));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(folder.run(0, &format!("completions {shell}")).out.contains("tolerance"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_fails_in_one_sentence() {
    let folder = Folder::new();
    let output = Output::of(folder.command("spring.ron").env_clear().env("HOME", folder.path(""))).with_status(Some(1));
    assert_eq!(output.err.lines().count(), 1, "{}", output.err);
}

#[test]
fn check_says_when_an_older_file_would_read_differently_with_fine() {
    let folder = Folder::new();
    let said = |keys: &str| {
        let scene =
            "ropes: [(path: [(0, 0), (0, 100)], nodes: 11)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
            weights: [(mass: 10, holds: (rope: 0, node: 10))]";
        folder.write("fall.ron", &format!("({keys}, scene: ({scene}))"));
        let output = folder.run(0, "check fall.ron");
        assert_eq!(output.out, "fall.ron: ok\n");
        output.err
    };
    let falls = "physics: (stiffness: 1e7, spring: Elastic, spring_equilibrium: 20, node_mass: 0.001, air_friction: 0";
    let note = said(&format!("version: 1, {falls})"));
    let (peak, _) = note.split_once("With Fine, the peak tension is ").unwrap().1.split_once(" N").unwrap();
    // 10 kg that falls 1 m on a rope of 1e6 N/m, with no mass or drag of its own, pulls with 14,106 N.
    assert!((peak.parse::<f64>().unwrap() / 14_106.0 - 1.0).abs() < 0.05, "{note}");
    assert!(said(&format!("version: 2, {falls}, tear_force: 8000)")).contains("With Fine, the number of tears is"));
    let floats = "physics: (gravity: 0, spring_equilibrium: 10";
    assert!(said(&format!("version: 2, {floats}, tear_force: 8000)")).contains("may tear"));
    for keys in [
        format!("version: 1, {floats})"),
        format!("version: 2, {falls}, accuracy: Fine)"),
        format!("version: 2, {falls}, solver: Verlet)"),
        format!("version: 3, {falls}, accuracy: Fast)"),
    ] {
        assert_eq!(said(&keys), "", "{keys}");
    }
}
