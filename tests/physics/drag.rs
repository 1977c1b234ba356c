//! `drag` on weights and the player.

use ropelab::Preset;

use crate::support::*;

#[test]
fn a_falling_weight_reaches_its_terminal_speed_on_a_rope_or_off_it() {
    let mut misses = Misses::default();
    for rate in
        rates(&[(30, 1), (144, 2)]).into_iter().chain(["solver: Verlet".into(), "solver: Classic, substeps: 64".into()])
    {
        let physics = format!("{rate}, node_mass: 0.5, stiffness: 500, spring_damping: 20");
        let mut loose = world(&physics, "weights: [(mass: 2, at: (0, 0), drag: 4)]");
        let carried = "weights: [(mass: 1, holds: (rope: 0, node: 1), drag: 4)]";
        let mut carried = world(&physics, &(rope((0.0, 20.0), (0.0, 0.0), 1) + carried));
        for world in [&mut loose, &mut carried] {
            world.run(5.0);
            misses.within(&rate, world.weight(WEIGHT).unwrap().velocity.y / (2.0 * G / 4.0), 1.0, 0.01);
        }
    }
}

#[test]
fn wind_holds_a_weight_out_at_the_angle_of_its_drag_over_its_weight() {
    let weight = "weights: [(mass: 10, holds: (rope: 0, node: 1), drag: 30)]";
    let physics = "wind: 200, node_mass: 0.001, stiffness: 1e6, spring_equilibrium: 100";
    let mut world = world(physics, &(hung((0.0, 100.0), 1) + weight));
    world.run(8.0);
    let at = world.weight(WEIGHT).unwrap().position;
    Misses::default().within("slope", at.x / at.y, 30.0 * 200.0 / (10.0 * G), 1e-3);
}

#[test]
fn an_anchor_bears_the_wind_on_a_weight_at_either_end() {
    for node in [0, 1] {
        let weight = format!("weights: [(mass: 10, holds: (rope: 0, node: {node}), drag: 30)]");
        let physics = "wind: 200, air_friction: 0, node_mass: 0.001, stiffness: 1e6, spring_equilibrium: 100";
        let mut world = world(physics, &(hung((0.0, 100.0), 1) + &weight));
        world.run(8.0);
        // 30 kg/s in a wind of 2 m/s.
        Misses::default().within("newtons", world.anchor(ropelab::AnchorId::new(0)).unwrap().force.x, 60.0, 0.1);
    }
}

#[test]
fn a_player_falls_at_its_terminal_speed() {
    let preset = preset("", "player: (at: (0, 0), mass: 70, drag: 140)");
    let mut world = ropelab::World::new(&preset).unwrap();
    world.run(5.0);
    Misses::default().within("speed", world.player().unwrap().velocity.y, 70.0 * G / 140.0, 0.5);
    let error = Preset::from_ron("(scene: (weights: [(mass: 1, at: (0, 0), drag: -1)]))").unwrap_err();
    assert!(error.to_string().contains("drag"), "{error}");
}
