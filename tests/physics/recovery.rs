//! Holding back is a last resort for a moment, and must not become a state that a scene cannot leave.

use ropelab::{Action, Preset, Vec2, World};

use crate::support::*;

#[test]
fn every_built_in_preset_runs_freely_again_after_it_is_dragged_and_thrown() {
    let mut stuck = Vec::new();
    for (name, seed) in Preset::built_in_names().flat_map(|name| (1..=4).map(move |seed| (name, seed))) {
        let (preset, mut rng) = (Preset::built_in(name).unwrap(), fastrand::Rng::with_seed(seed));
        let mut world = World::new(&preset).unwrap();
        let point = |rng: &mut fastrand::Rng| Vec2::new(rng.f64() - 0.5, rng.f64() - 0.5) * 800.0;
        for _ in 0..2 {
            world.doing(Action::Grab { rope: rng.usize(..preset.scene.ropes.len()), along: rng.f64() });
            for _ in 0..3 {
                world.doing(Action::Point { to: point(&mut rng), seconds: 0.3 });
                world.run(0.3);
            }
            world.doing(Action::Release { velocity: Some(point(&mut rng) * 4.0) });
            world.run(0.5);
        }
        world.run(2.0);
        if world.record(0.5, |world| world.effort().last_resorts as f64).iter().all(|&count| count > 0.0) {
            stuck.push((name, seed));
        }
    }
    assert_eq!(stuck, []);
}

#[test]
fn a_pile_that_an_anchor_has_jammed_comes_free() {
    let scene = "ropes: [(path: [(0, -620), (6, -20)], nodes: 61)], walls: (floor: 0, left: -45, right: 45),
        anchors: [(at: (0, -620), holds: (rope: 0, node: 0), driver: Path(keys: [(0, (0, -620)), (6, (0, -70))]))]";
    let rope = "self_collision: true, spring_equilibrium: 10, radius: 3, stiffness: 1e5, surface_friction: 0.5";
    // Each pile is different, and some of them jam.
    for gravity in 975..985 {
        let mut world = world(&format!("{rope}, air_friction: 0.1, gravity: {gravity}"), scene);
        world.run(7.5);
        assert_eq!(most(world.record(0.5, |world| world.effort().last_resorts as f64)), 0.0, "{gravity}");
    }
}
