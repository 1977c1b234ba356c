//! Masses that rest on a rope and move along it, as a character does on a bridge.

use super::objects::ObjectStore;
use crate::math::Vec2;
use crate::scene::RopeId;
use crate::sim::dynamics::{Load, Node, Rope};

/// A load has jumped if in one step it moves this share of the rope's length, or changes by this share of its mass.
const SUDDEN_LOAD: f64 = 0.1;

impl ObjectStore {
    /// The load must be valid. One that walks along leaves the integrator second order, so the rope keeps its swing.
    pub fn set_load(&mut self, id: RopeId, number: u32, load: Load) {
        let Some(rope) = self.ropes.find_mut(id) else { return };
        let old = if load.mass > 0.0 { rope.loads.insert(number, load) } else { rope.loads.remove(&number) };
        let old = old.unwrap_or(Load { mass: 0.0, ..load });
        if old == load {
            return;
        }
        let jumps = (load.along - old.along).abs() > SUDDEN_LOAD
            || (load.mass - old.mass).abs() > SUDDEN_LOAD * load.mass.max(old.mass);
        if jumps {
            rope.state.disturb()
        } else {
            rope.state.sleep.wake()
        }
        carry_momentum(rope, old, load);
        self.unweighed.push(id);
    }
}

/// A node's velocity, and the two parts of its past from which the integrator extrapolates.
type Motion = [Vec2; 3];

fn motion_of(node: &Node) -> Motion {
    [node.velocity, node.velocity_before, node.at - node.before]
}

/// The mean motion of some nodes, each given with a mass.
fn mean_motion<'a>(nodes: impl Iterator<Item = (&'a Node, f64)> + Clone) -> Option<Motion> {
    let total: f64 = nodes.clone().map(|(_, mass)| mass).sum();
    let mean =
        |part: usize| nodes.clone().fold(Vec2::ZERO, |sum, (node, mass)| sum + motion_of(node)[part] * mass) / total;
    (total > 0.0).then(|| [0, 1, 2].map(mean))
}

/// Gives the nodes that a load moves on to the momentum that it had on the nodes that it left.
///
/// If it took the velocity of a light node that is whipping about, it would make energy. A new load has left no node,
/// and arrives with the rope's mean velocity.
fn carry_momentum(rope: &mut Rope, old: Load, new: Load) {
    let [before, after] =
        [old, new].map(|load| rope.shares_along(load.along).map(|(node, share)| (node, share * load.mass)));
    let excess = |(node, mass): (usize, f64), other: [(usize, f64); 2]| {
        (mass - other.iter().filter(|it| it.0 == node).map(|it| it.1).sum::<f64>()).max(0.0)
    };
    let arriving = if old.mass > 0.0 {
        mean_motion(before.iter().map(|&part| (&rope.nodes[part.0], excess(part, after))))
    } else {
        mean_motion(rope.nodes.iter().map(|node| (node, node.mass)))
    };
    let Some(arriving) = arriving else { return };
    for part in after {
        let node = &mut rope.nodes[part.0];
        let (own, mass) = (motion_of(node), excess(part, before) * node.free);
        let change = |i: usize| (arriving[i] - own[i]) * (mass / (node.mass + mass));
        (node.velocity, node.velocity_before, node.before) =
            (own[0] + change(0), own[1] + change(1), node.before - change(2));
    }
}
