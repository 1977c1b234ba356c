//! Rust as it was written against release 1.

#[cfg(feature = "cli")]
mod commands;
mod everything_preset;
mod game;

use ropelab::{Preset, World};

const BUILT_IN: [&str; 28] = [
    "swinging-chain", "spring-chain", "bouncing-walls", "stretched-sprites", "grab-and-throw", "equilibrium",
    "elastic-band", "anchors", "waves", "thin-obstacle", "obstacle-course", "coloured-chains", "tearing", "weights",
    "following-balls", "drivers", "player-box", "rope-bridge", "wrecking-ball", "grappling-swing", "vine", "bungee",
    "fishing-line", "whip", "pulley", "stiff-cable", "tail", "coil",
];

const METRIC_KEYS: [&str; 9] = [
    "max_stretch_percent", "max_tension", "energy_start", "energy_end", "tears", "tear_time", "sag", "period",
    "settle_time",
];

fn swing() -> Preset {
    Preset::from_ron(include_str!("../swing.ron")).unwrap()
}

#[test]
fn the_rust_export_plays_its_take() {
    let exported = everything_preset::preset();
    let mut world = World::new(&exported).unwrap();
    world.play(exported.take.as_ref().unwrap()).unwrap();
    assert_eq!(world.advance(0.1).unwrap(), 12);
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
