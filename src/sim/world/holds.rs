//! What holds each node in a step, and what each node carries.

use super::World;
use super::body::Coupling;
use crate::math::Vec2;
use crate::params::{Collide, Overrides, Solver};
use crate::sim::contact::Track;
use crate::sim::driver::{Mover, Tick};
use crate::sim::strand::{Node, Owner, Pin, Pull, Strand, place_of};
use crate::sim::surroundings::SKIN;
use crate::sim::{NodeId, RopeId, WeightId};

/// Reeling stops at these shares of the tuned length, and at this rest length in px.
const SHORTEST_REEL: f64 = 0.02;
const LONGEST_REEL: f64 = 1000.0;
const LONGEST_LINK: f64 = 1e4;

/// An anchor.
#[derive(Clone, Debug)]
pub(super) struct Hook {
    pub at: Vec2,
    /// Where it was at the start of the latest step.
    pub shown: Vec2,
    /// Where the game has asked it to go.
    pub goal: Vec2,
    pub holds: Option<NodeId>,
    pub mover: Option<Mover>,
}

impl Hook {
    pub fn new(at: Vec2, holds: Option<NodeId>, mover: Option<Mover>) -> Self {
        let at = mover.as_ref().map_or(at, Mover::at);
        Self { at, shown: at, goal: at, holds, mover }
    }

    pub fn shift(&mut self, offset: Vec2) {
        (self.at, self.shown, self.goal) = (self.at + offset, self.shown + offset, self.goal + offset);
        self.mover.iter_mut().for_each(|mover| mover.shift(offset));
    }
}

/// A weight. While it holds no node it has a strand of its own.
#[derive(Clone, Debug)]
pub(super) struct Ball {
    pub mass: f64,
    pub radius: f64,
    pub holds: Option<NodeId>,
    pub coupling: Coupling,
}

impl Ball {
    pub fn new(mass: f64, radius: f64, holds: Option<NodeId>) -> Self {
        Self { mass, radius, holds, coupling: Coupling::default() }
    }

    /// The strand and node that are its position.
    pub fn seat(&self, number: u32) -> (Owner, usize) {
        self.holds.map_or((Owner::Weight(WeightId::new(number)), 0), |held| (Owner::Rope(held.rope), held.node))
    }
}

impl Strand {
    pub(super) fn pin(&mut self, node: usize, to: Vec2) {
        if self.nodes[node].free == 0.0 {
            return;
        }
        if self.nodes[node].at != to {
            self.wake();
        }
        self.nodes[node].free = 0.0;
        self.pins.push(Pin { node, to });
    }

    /// Leads a node as a hand would. Only `Implicit` can limit the force, and the head of a `Follow` rope trails.
    pub(super) fn lead_node(&mut self, node: usize, target: Track) {
        let solver = self.physics.solver;
        if solver == Solver::Implicit || (solver == Solver::Follow && node == 0) {
            if target.from != target.to {
                self.wake();
            }
            self.pulls.push(Pull { node, target });
        } else {
            self.pin(node, target.to);
        }
    }

    fn reel_for(&mut self, seconds: f64) {
        self.reeled_before = self.reeled;
        let tuned = self.physics.spring_equilibrium;
        if self.reel_speed != 0.0 && !self.links.is_empty() && tuned > 0.0 {
            let change = self.reel_speed * seconds / (tuned * self.links.len() as f64);
            let (least, most) = (SHORTEST_REEL, (LONGEST_LINK / tuned).min(LONGEST_REEL));
            self.reeled = (self.reeled + change).clamp(least.min(self.reeled), most.max(self.reeled));
            self.wake();
        }
    }
}

impl World {
    /// Clears what held each strand in the last step, and wakes those that something moves near.
    pub(super) fn start_strands(&mut self, tick: Tick) {
        for strand in &mut self.strands {
            for pin in strand.pins.drain(..) {
                strand.nodes[pin.node].free = 1.0;
            }
            strand.pulls.clear();
            strand.coupled = false;
            strand.reel_for(tick.seconds);
            if strand.asleep.is_some_and(|area| self.solids.any_stirred_near(area)) {
                strand.wake();
            }
        }
    }

    /// Moves the anchors and rope heads, and says where each held node must go.
    pub(super) fn hold_nodes(&mut self, tick: Tick, share_of_goal: f64) {
        for (_, hook) in self.hooks.iter_mut() {
            (hook.shown, hook.at) = (hook.at, hook.at.lerp(hook.goal, share_of_goal));
            let mut jump = None;
            if let Some(mover) = &mut hook.mover {
                mover.step(tick);
                (hook.at, hook.goal) = (mover.at(), mover.at());
                jump = mover.jumped().then(|| hook.at - std::mem::replace(&mut hook.shown, mover.at()));
            }
            let Some(held) = hook.holds else { continue };
            if let Ok(place) = place_of(&self.strands, Owner::Rope(held.rope)) {
                // A rope jumps with its anchor, or it would be whipped across the scene.
                jump.inspect(|&offset| self.strands[place].teleport(offset));
                self.strands[place].pin(held.node, hook.at);
            }
        }
        self.hold_for_player();
        let pointer = self.hand.track();
        for strand in self.strands.iter_mut().filter(|strand| strand.rope_id().is_some()) {
            let mut target = None;
            if let Some(lead) = &mut strand.lead {
                let from = lead.at();
                lead.step(tick);
                let (to, jumped) = (lead.at(), lead.jumped());
                target = Some(if jumped { Track::still(to) } else { Track { from, to } });
                if jumped {
                    strand.teleport(to - from);
                }
            }
            if strand.tied || (target.is_none() && strand.physics.solver == Solver::Follow) {
                target = pointer.or(target);
            }
            target.inspect(|&target| strand.lead_node(0, target));
        }
        self.hold_for_hand();
    }

    /// Gives a loose weight or the player its own strand. The caller sets the mass.
    pub(super) fn put_loose(&mut self, owner: Owner, node: Node) {
        let overrides = Overrides {
            solver: Some(Solver::Implicit),
            collide: Some(Collide::Links),
            substeps: Some(1),
            bend_stiffness: Some(0.0),
            air_friction: (owner == Owner::Player).then_some(0.0),
            ..Overrides::default()
        };
        self.put_strand(Strand::new(owner, vec![node], &self.physics, overrides));
    }

    /// Sets the mass and radius of every node of one strand, or of all.
    pub(super) fn reweigh(&mut self, only: Option<Owner>) {
        let chosen = match only.map(|owner| place_of(&self.strands, owner)) {
            None => 0..self.strands.len(),
            Some(Ok(place)) => place..place + 1,
            Some(Err(_)) => return,
        };
        for strand in &mut self.strands[chosen.clone()] {
            let is_rope = strand.rope_id().is_some();
            let (mass, radius) = if is_rope { (strand.physics.node_mass, strand.physics.radius) } else { (0.0, 0.0) };
            strand.nodes.iter_mut().for_each(|node| (node.mass, node.radius) = (mass, radius));
            for (node, share) in strand.shares_along(strand.load.0) {
                strand.nodes[node].mass += share * strand.load.1;
            }
        }
        let balls = self.balls.iter().map(|(number, ball)| (ball.seat(*number), ball.mass, ball.radius));
        let player = self.walker.iter().map(|walker| (walker.seat(), walker.mass(), 0.0));
        for ((owner, node), mass, radius) in balls.chain(player) {
            if let Some(place) = place_of(&self.strands, owner).ok().filter(|place| chosen.contains(place)) {
                let node = &mut self.strands[place].nodes[node];
                (node.mass, node.radius) = (node.mass + mass, node.radius.max(radius));
            }
        }
        for strand in &mut self.strands[chosen] {
            let total_mass = strand.nodes.iter().map(|node| node.mass).sum();
            let hull = strand.hull.map_or(0.0, |hull| 0.5 * hull.size.x.max(hull.size.y));
            let reach = strand.nodes.iter().map(|node| node.radius).fold(hull, f64::max) + SKIN;
            if (total_mass, reach) != (strand.total_mass, strand.reach) {
                (strand.total_mass, strand.reach) = (total_mass, reach);
                strand.wake();
            }
        }
    }

    /// Takes a weight off its node, and lets it fall through that rope.
    pub(super) fn loosen(&mut self, weight: WeightId) -> bool {
        let Some(held) = self.balls.find_mut(weight.get()).and_then(|ball| ball.holds.take()) else { return false };
        let Ok(strand) = self.strand_with(held) else { return false };
        strand.disturb();
        let node = strand.nodes[held.node];
        self.put_loose(Owner::Weight(weight), Node { shown: node.shown, ..Node::new(node.at, node.velocity) });
        self.find_mut(Owner::Weight(weight)).into_iter().for_each(|strand| strand.leaving = Some(held.rope));
        true
    }

    /// Makes a dropped weight solid to its rope again once they are clear of each other.
    pub(super) fn note_weights_that_have_left(&mut self) {
        let first_weight = self.strands.partition_point(|strand| strand.rope_id().is_some());
        let (ropes, weights) = self.strands.split_at_mut(first_weight);
        for weight in weights {
            let ball = weight.nodes[0];
            let touches = |rope: &RopeId| {
                let rope = place_of(ropes, Owner::Rope(*rope)).ok().map(|place| &ropes[place]);
                rope.is_some_and(|rope| rope.nearest(ball.at).2 < ball.radius + rope.physics.radius + 1.0)
            };
            weight.leaving = weight.leaving.filter(touches);
        }
    }
}
