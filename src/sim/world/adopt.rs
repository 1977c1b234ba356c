//! Applies an edit of the preset to a running world.
//!
//! The edited preset is built afresh, and each thing that the edit left alone takes over the state
//! of its old self. So there is one way to build a world, and no list of kinds of edit.

use super::World;
use super::hand::Grip;
use crate::scene::{NodeRef, Preset, Resample, Rope};
use crate::sim::strand::{Link, Node, Owner, Strand};
use crate::sim::{NodeId, RopeId, SimError, WeightId};

/// For each new item, the place of the old item that it continues: the same place if that fits.
fn pair_up<T>(old: &[T], new: &[T], continues: impl Fn(&T, &T) -> bool) -> Vec<Option<usize>> {
    let in_place = |(i, item): (usize, &T)| old.get(i).is_some_and(|was| continues(was, item)).then_some(i);
    let mut origins: Vec<_> = new.iter().enumerate().map(in_place).collect();
    let mut unclaimed: Vec<_> = (0..old.len()).filter(|&i| origins.get(i) != Some(&Some(i))).rev().collect();
    for (origin, item) in origins.iter_mut().zip(new).filter(|(origin, _)| origin.is_none()) {
        *origin = unclaimed.iter().rposition(|&i| continues(&old[i], item)).map(|place| unclaimed.remove(place));
    }
    origins
}

/// Where each old rope's nodes went.
struct Renumbering(Vec<Option<(RopeId, Resample)>>);

impl Renumbering {
    fn node(&self, old: Option<NodeId>) -> Option<NodeId> {
        let (rope, resample) = (*self.0.get(old?.rope.get() as usize)?)?;
        Some(rope.node(resample.node(old?.node)))
    }

    /// What something now holds: what it had come to hold, unless the edit says otherwise.
    fn holds(&self, old: Option<NodeRef>, new: Option<NodeRef>, running: Option<NodeId>) -> Option<NodeId> {
        let new = new.map(NodeId::from);
        let unedited = old.is_some() == new.is_some() && self.node(old.map(NodeId::from)) == new;
        if unedited { self.node(running) } else { new }
    }
}

impl World {
    /// Changes a y-down world that was made from `old` to match `new`, keeping the motion of all that is unchanged.
    pub(crate) fn adopt(&mut self, old: &Preset, new: &Preset) -> Result<(), SimError> {
        if old.scene == new.scene {
            return self.retune(new);
        }
        new.validate()?;
        self.set_physics(&new.physics)?;
        let mut next = Self::build(new, self.down, self.clock);
        let moved = next.adopt_ropes(self, &old.scene.ropes, &new.scene.ropes);

        let (was, now) = (&old.scene.anchors, &new.scene.anchors);
        for (i, origin) in pair_up(was, now, |a, b| (a.at, &a.driver) == (b.at, &b.driver)).into_iter().enumerate() {
            if let Some((j, hook)) = origin.and_then(|j| Some((j, self.hooks.find(j as u32)?))) {
                next.hooks[i].1 = hook.clone();
                next.hooks[i].1.holds = moved.holds(was[j].holds, now[i].holds, hook.holds);
            }
        }
        let (was, now) = (&old.scene.obstacles, &new.scene.obstacles);
        for (i, origin) in pair_up(was, now, PartialEq::eq).into_iter().enumerate() {
            if let Some(solid) = origin.and_then(|j| self.solids.list().find(j as u32)) {
                next.solids.list_mut()[i].1 = solid.clone();
            }
        }
        let weights = next.adopt_weights(self, (old, new), &moved);
        if old.scene.player.as_ref().map(|player| player.at) == new.scene.player.as_ref().map(|player| player.at)
            && let Some((strand, running)) = next.find_mut(Owner::Player).zip(self.player())
        {
            strand.nodes[0] = Node::new(running.position, running.velocity);
        }
        next.start_player();

        next.hand = self.hand.clone();
        next.hand.grip = match self.hand.grip {
            Grip::Node { node, armed } => moved.node(Some(node)).map_or(Grip::Open, |node| Grip::Node { node, armed }),
            Grip::Weight(weight) => {
                let place = weights.iter().position(|&origin| origin == Some(weight.get() as usize));
                place.map_or(Grip::Open, |place| Grip::Weight(WeightId::new(place as u32)))
            }
            grip => grip,
        };
        next.datum = next.datum.max(self.datum);
        (next.playback, next.stepper) = (self.playback.take(), std::mem::take(&mut self.stepper));
        next.pending = std::mem::take(&mut self.pending);
        next.reweigh(None);
        *self = next;
        Ok(())
    }

    fn adopt_ropes(&mut self, running: &Self, was: &[Rope], now: &[Rope]) -> Renumbering {
        let mut moved = Renumbering(vec![None; was.len()]);
        for (i, origin) in
            pair_up(was, now, |a, b| (&a.path, a.velocity) == (&b.path, b.velocity)).into_iter().enumerate()
        {
            let Some((j, old)) = origin.and_then(|j| Some((j, running.strand(RopeId::new(j as u32)).ok()?))) else {
                continue;
            };
            let strand = &mut self.strands[i];
            let resample = Resample { from: old.nodes.len(), to: strand.nodes.len() };
            moved.0[j] = Some((RopeId::new(i as u32), resample));
            strand.continue_from(old, resample);
            // Tears stay, unless the edit took them out of `breaks`.
            let listed = |link: usize| was[j].breaks.contains(&link);
            let torn = (0..old.links.len()).filter(|&link| !old.links[link].intact && !listed(link));
            torn.filter_map(|link| resample.link(link)).for_each(|link| strand.part(link));
            if was[j].driver == now[i].driver {
                strand.lead = old.lead.clone();
            }
        }
        moved
    }

    /// Returns the old place of each weight.
    fn adopt_weights(
        &mut self,
        running: &Self,
        (old, new): (&Preset, &Preset),
        moved: &Renumbering,
    ) -> Vec<Option<usize>> {
        let (was, now) = (&old.scene.weights, &new.scene.weights);
        // Saving a drop gives a held weight an `at`, and saving a pick-up takes it away. Neither moves it.
        let origins = pair_up(was, now, |a, b| match (a.holds, b.holds) {
            (None, None) => (a.at, a.velocity) == (b.at, b.velocity),
            _ => was.len() == now.len() || (a.mass, a.radius) == (b.mass, b.radius),
        });
        for (i, &origin) in origins.iter().enumerate() {
            let Some((j, state)) = origin.and_then(|j| Some((j, running.weight(WeightId::new(j as u32)).ok()?))) else {
                continue;
            };
            let (owner, holds) =
                (Owner::Weight(WeightId::new(i as u32)), moved.holds(was[j].holds, now[i].holds, state.holds));
            self.balls[i].1.holds = holds;
            if holds.is_some() {
                self.take_strand(owner);
                continue;
            }
            self.put_loose(owner, Node::new(state.position, state.velocity));
            let leaving =
                running.find(Owner::Weight(state.id)).and_then(|strand| strand.leaving).map(|rope| rope.node(0));
            self.find_mut(owner)
                .into_iter()
                .for_each(|strand| strand.leaving = moved.node(leaving.or(state.holds)).map(|node| node.rope));
        }
        origins
    }
}

impl Strand {
    /// Takes over the shape and speed of its old self, whatever the node count.
    fn continue_from(&mut self, old: &Self, resample: Resample) {
        for (i, node) in self.nodes.iter_mut().enumerate() {
            let along = if resample.to > 1 { i as f64 / (resample.to - 1) as f64 } else { 0.0 };
            let shares = if resample.from == resample.to { [(i, 1.0), (i, 0.0)] } else { old.shares_along(along) };
            let [(a, _), (b, share)] = shares.map(|(node, share)| (old.nodes[node], share));
            *node = Node {
                shown: a.shown.lerp(b.shown, share),
                ..Node::new(a.at.lerp(b.at, share), a.velocity.lerp(b.velocity, share))
            };
        }
        (self.reeled, self.reeled_before) = (old.reeled, old.reeled);
        (self.reel_speed, self.tied, self.load) = (old.reel_speed, old.tied, old.load);
        self.measure_links();
        // The old tensions are a far better first guess than those of the measured lengths.
        let back = Resample { from: resample.to, to: resample.from };
        let unchanged = resample.from == resample.to && self.physics == old.physics;
        for (i, link) in self.links.iter_mut().enumerate().filter(|(_, link)| link.intact) {
            if let Some(&before) = back.link(i).map(|j| &old.links[j]).filter(|before| before.intact) {
                *link = if unchanged { before } else { Link { tension: before.tension, ..*link } };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_node_count_keeps_the_shape_and_the_swing() {
        let text = "(physics: (spring_equilibrium: 40, stiffness: 1e5), scene: (ropes: [(path: [(0, 0), (216, 288)], nodes: 10)],
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0))], weights: [(mass: 2, holds: (rope: 0, node: 9))]))";
        let coarse = Preset::from_ron(text).unwrap();
        let mut fine = coarse.clone();
        fine.set_node_count_keeping_feel(0, 40).unwrap();
        let mut kept = World::new(&coarse).unwrap();
        (0..30).for_each(|_| kept.step().unwrap());
        let mut changed = kept.clone();
        changed.adopt(&coarse, &fine).unwrap();

        let rope = changed.rope(RopeId::new(0)).unwrap();
        assert_eq!(rope.node_count(), 40);
        assert!(rope.nodes().all(|node| kept.nearest(node.position).unwrap().distance < 1e-9));
        // The weight swings over 300 px in the next second, and the two must agree to about 1% of that.
        for _ in 0..60 {
            let [a, b] =
                [&mut kept, &mut changed].map(|world| world.step().and_then(|()| world.weight(WeightId::new(0))));
            assert!(a.unwrap().position.distance(b.unwrap().position) < 4.0);
        }
    }
}
