//! Holding back is a last resort for a moment, and must not become a state that a scene cannot leave.

use ropelab::{Action, Preset, Vec2, World};

use crate::support::*;

#[test]
fn every_built_in_preset_runs_freely_again_after_it_is_dragged_and_thrown() {
    let mut stuck = Vec::new();
    for (name, seed) in Preset::built_in_names().flat_map(|name| (1..=2).map(move |seed| (name, seed))) {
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
