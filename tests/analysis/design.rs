//! Scene values by path, whole ropes, materials, and searches under conditions.

use std::f64::consts::TAU;

use ropelab::analysis::{Axis, Metric, Progress, Requirement, Span, Tuned, sweep, tune_for};
use ropelab::{Preset, Value, World};

use crate::{assert_near, bridge, measured};

/// 2 m of rope under an anchor with a weight on its tail, after some settings with `;` between them.
fn hanging(settings: &str) -> Preset {
    let mut preset = Preset::from_ron(
        "(physics: (air_friction: 0), scene: (ropes: [(path: [(0, 0), (0, 200)], nodes: 11)],
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0))], weights: [(mass: 1, holds: (rope: 0, node: 10))]))",
    )
    .unwrap();
    for (path, text) in settings.split(';').filter_map(|setting| setting.split_once('=')) {
        preset.set_text(path, text).unwrap();
    }
    preset
}

fn number(preset: &Preset, path: &str) -> Option<f64> {
    preset.get(path).unwrap().number()
}

fn tail_after(preset: &Preset, seconds: f64) -> f64 {
    let mut world = World::new(preset).unwrap();
    (0..(seconds * 60.0) as usize).for_each(|_| world.step().unwrap());
    world.ropes().next().unwrap().nodes().last().unwrap().position.y
}

#[test]
fn a_whole_rope_has_the_length_stretch_and_strength_that_it_was_given_at_any_node_count_and_scale() {
    for (nodes, scale) in [(2, 100.0), (11, 32.0), (60, 100.0)] {
        let mut preset = hanging(&format!(
            "pixels_per_metre={scale}; gravity=9.81 m/s^2; ropes.0.length=3 m; ropes.0.mass=60 g; weights.0.mass=50;
            ropes.0.spring_rate=50 kg * 9.81 m/s^2 / 10 cm; ropes.0.breaking_load=120; spring_damping=3e4; ropes.0.nodes={nodes}"
        ));
        for (path, value) in
            [("length", 3.0 * scale), ("mass", 0.06), ("spring_rate", 4905.0), ("breaking_load", 120.0)]
        {
            assert_near(number(&preset, &format!("ropes.0.{path}")), value, 1e-9);
        }
        // It is damped past critical, so it settles in 4 s, and the tension passes the weight by under 5%.
        assert_near(Some(tail_after(&preset, 4.0) / scale - 3.0), 0.1, 0.01);
        for (load, tears) in [(100.0, false), (125.0, true)] {
            preset.set("weights.0.mass", load).unwrap();
            assert_eq!(measured(&preset, 4.0, Metric::TearTime).is_some(), tears, "{load} kg on {nodes} nodes");
        }
    }
}

#[test]
fn each_whole_rope_value_leaves_the_others_as_they_are() {
    let paths = ["length", "mass", "spring_rate", "breaking_load", "nodes"].map(|name| format!("ropes.0.{name}"));
    for changed in &paths {
        let mut preset = hanging("tear_distance=25");
        preset.scene.ropes.push(preset.scene.ropes[0].clone());
        let before = preset.clone();
        preset.set(changed, 3.0 * number(&before, changed).unwrap()).unwrap();
        for path in &paths {
            assert_near(
                number(&preset, path),
                number(&before, path).unwrap() * if path == changed { 3.0 } else { 1.0 },
                1e-9,
            );
        }
        assert_eq!((preset.physics, &preset.scene.ropes[1]), (before.physics, &before.scene.ropes[1]));
    }
}

#[test]
fn a_rope_of_a_new_length_starts_unstretched() {
    for length in [50.0, 700.0] {
        let preset = hanging(&format!("stiffness=1e6; ropes.0.length={length}"));
        assert_near(Some(tail_after(&preset, 0.0)), length, 1e-9);
    }
    let mut preset = hanging("");
    preset.scene.walls.floor = Some(300.0);
    preset.set("ropes.0.length", 700.0).unwrap();
    assert_eq!(preset.scene.ropes, hanging("").scene.ropes, "it was laid through the floor");
    let mut preset = bridge(40);
    preset.set("ropes.0.length", 900.0).unwrap();
    let world = World::new(&preset).unwrap();
    let rope = world.ropes().next().unwrap();
    // Links cut the corners of the path a little.
    assert_near(Some(rope.links().map(|link| link.length).sum()), 900.0, 1e-3);
    assert_eq!(rope.nodes().last().unwrap().position, (800.0, 0.0).into());
}

#[test]
fn every_material_holds_a_load_and_is_known_again_after_any_change_of_size() {
    for word in ["Hemp", "Nylon", "Steel", "Chain", "Bungee", "FishingLine"] {
        let mut preset = hanging(&format!("ropes.0.material={word}"));
        let (diameter, load) =
            (number(&preset, "ropes.0.diameter").unwrap(), number(&preset, "ropes.0.breaking_load").unwrap());
        preset.set("weights.0.mass", 0.2 * load).unwrap();
        assert_eq!(measured(&preset, 2.0, Metric::Tears), Some(0.0), "{word}");
        for (path, value) in [("diameter", 2.0 * diameter), ("length", 4000.0), ("nodes", 31.0)] {
            preset.set(&format!("ropes.0.{path}"), value).unwrap();
        }
        let preset = Preset::from_ron(&preset.to_ron()).unwrap();
        assert_eq!(preset.get("ropes.0.material"), Ok(Value::Word(word)));
        assert_near(number(&preset, "ropes.0.breaking_load"), 4.0 * load, 1e-5);
    }
    let hemp = hanging("ropes.0.material=hemp; ropes.0.length=10 m");
    assert_near(number(&hemp, "ropes.0.mass"), 1.04, 1e-5);
    assert_near(hemp.physics.tear_force, 10_600.0, 1e-9);
}

#[test]
fn a_bad_path_or_value_is_refused_by_name_and_changes_nothing() {
    for (path, text, words) in [
        ("weights.0.mas", "1", "`weights.0.mass`"),
        ("weight.0.mass", "1", "`weights.0.mass`"),
        ("weights.mass", "1", "`weights.0.mass`"),
        ("weights.1.mass", "1", "only weights 0 to 0"),
        ("player.mass", "1", "has none"),
        ("weights.0.mass", "-1", "`weights.0.mass` is -1"),
        ("weights.0.mass", "2 m", "a length"),
        ("weights.0.at.x", "1", "the node that it holds"),
        ("ropes.0.physics.gravity", "1", "belongs to the world"),
        ("ropes.0.nodes", "2.5", "whole number"),
        ("ropes.0.length", "1e9", "`spring_equilibrium`"),
        ("ropes.0.diameter", "5", "`material`"),
        ("gravity", "1/0", "inf"),
    ] {
        let mut preset = hanging("");
        let error = preset.set_text(path, text).unwrap_err().to_string();
        assert!(error.contains(words), "{path}: {error}");
        assert_eq!(preset, hanging(""));
    }
}

#[test]
fn a_sweep_of_length_and_load_finds_the_period_of_a_spring() {
    let preset = hanging("ropes.0.mass=11 g; ropes.0.spring_rate=100; step_hz=300");
    let axes = ["ropes.0.length=1 m:3 m:2", "weights.0.mass=2,8 kg"].map(|text| Axis::parse(text, &preset).unwrap());
    let swept = sweep(&preset, &axes, 6.0, &Progress::new()).unwrap();
    for (point, (length, mass)) in swept.points.iter().zip([(100.0, 2.0), (100.0, 8.0), (300.0, 2.0), (300.0, 8.0)]) {
        assert_eq!(point.values, [Value::Number(length), Value::Number(mass)]);
        assert_near(point.get(Metric::Period), TAU * (mass / 100.0_f64).sqrt(), 0.01);
    }
    assert!(swept.to_csv().starts_with("ropes.0.length,weights.0.mass,"));
    assert!("ropes.0.length=1 m:3 m:2".parse::<Axis>().unwrap_err().to_string().contains("scale"));
}

fn tuned(preset: &Preset, span: &str, targets: [&str; 2]) -> Tuned {
    let targets = targets.map(|text| Requirement::parse(text, preset).unwrap());
    tune_for(preset, &[Span::parse(span, preset).unwrap()], &targets, 0.01, 1.0, &Progress::new()).unwrap()
}

#[test]
fn one_search_finds_a_rope_that_holds_one_load_and_breaks_under_another_however_near_they_are() {
    for (start, heavy) in [("off", 200.0), ("5", 200.0), ("1990", 200.0), ("9e5", 104.0), ("5", 104.0)] {
        let preset = hanging(&format!("ropes.0.spring_rate=5000; step_hz=300; tear_force={start}"));
        let found = tuned(
            &preset,
            "tear_force=1:1e6",
            ["tears=0@weights.0.mass=100", &format!("tears>0@weights.0.mass={heavy}")],
        );
        // A load that is let go on a slack spring pulls with twice its weight; the solver's damping takes off under 2%.
        // The answer is halfway between the two pulls by ratio.
        assert!(found.met, "from {start}: {:?}", found.values);
        assert_near(Some(found.values[0]), 2.0 * 9.81 * f64::sqrt(100.0 * heavy), 0.03);
        assert_eq!(Vec::from_iter(found.results.iter().map(|it| it.unwrap().tore())), [false, true]);
        assert_eq!(found.preset.scene.weights[0].mass, 1.0);
    }
    assert!(!tuned(&hanging(""), "tear_force=1:1e6", ["tears=0@weights.0.mass=20", "tears>0@weights.0.mass=10"]).met);
}
