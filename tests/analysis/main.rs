//! Metrics against closed forms, and the sweeps and searches that are built on them.
#![cfg(feature = "analysis")]

mod design;
mod metrics;
mod studies;

use ropelab::Preset;
use ropelab::analysis::{Metric, Progress, run};

const G: f64 = 981.0;

/// One link from an anchor at the origin to a 1 kg node at `end`, with no friction unless `physics` adds it.
fn one_link(end: (f64, f64), physics: &str) -> Preset {
    let scene = format!("(ropes: [(path: [(0, 0), {end:?}])], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))])");
    let mut preset = Preset::from_ron(&format!(
        "(physics: (accuracy: Fast, spring_equilibrium: 20, node_mass: 1, air_friction: 0), scene: {scene})"
    ))
    .unwrap();
    for (key, value) in physics.split_whitespace().map(|setting| setting.split_once('=').unwrap()) {
        preset.physics.set_text(key, value).unwrap();
    }
    preset
}

/// A stiff rope of 10 m over a span of 8 m, with friction enough to settle.
fn bridge(links: usize) -> Preset {
    let (length, mass) = (1000.0 / links as f64, 5.0 / links as f64);
    Preset::from_ron(&format!(
        "(physics: (accuracy: Fast, spring_equilibrium: {length}, stiffness: 1e7, node_mass: {mass}, air_friction: {}), scene: (
            ropes: [(path: [(0, 0), (400, 300), (800, 0)], nodes: {})],
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (800, 0), holds: (rope: 0, node: {links}))]))",
        4.0 * mass,
        links + 1
    ))
    .unwrap()
}

fn measured(preset: &Preset, seconds: f64, metric: Metric) -> Option<f64> {
    let run = run(preset, seconds, &Progress::new()).unwrap();
    assert_eq!(run.diverged, None);
    run.metrics.get(metric)
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: f64, share: f64) {
    assert!(found.is_some_and(|found| (found / expected - 1.0).abs() <= share), "{found:?} is not {expected}");
}
