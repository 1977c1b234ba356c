//! Contacts for the explicit solvers: whatever ends a substep overlapped is put back, one pair at a time.

use crate::math::{Track, Vec2};
use crate::params::Solver;
use crate::sim::collision::{
    Footprints, Jacobian, Motion, Overlap, Pair, PairSearch, Scope, Separation, StepContext, When, apply, max_contacts,
};
use crate::sim::dynamics::{CachedContact, ContactKey, Member, Node, Objects, Rope};
use crate::sim::substep::Substep;
use crate::sim::tolerance::PROJECTION_ERROR;

/// Rounds of finding and mending overlaps. Mending one can make another.
const ROUNDS: usize = 6;

/// A contact that ends the substep overlapped. Vectors in its own axes have the normal part in x.
#[derive(Debug)]
struct Overlapped {
    key: ContactKey,
    separation: Separation,
    jacobian: Jacobian<6>,
    /// The gap and the slip with no node moved, and the part of both that obstacles cause.
    offset: Vec2,
    drift: Vec2,
    friction: f64,
    bounce: f64,
    is_flipped: bool,
}

#[derive(Debug, Default)]
pub struct Projection {
    members: Vec<Member>,
    nodes: Vec<Node>,
    motion: Motion,
    footprints: Footprints,
    found: Vec<Overlapped>,
    /// (when it first touched, its key, its place in `found`)
    order: Vec<(f64, ContactKey, usize)>,
}

impl Projection {
    pub fn against_level(&mut self, objects: &mut Objects, which: usize, when @ When { context, substep }: When) {
        objects.ropes[which].state.warm.contacts.clear();
        if context.is_empty() {
            return;
        }
        keep_inside_walls(&mut objects.ropes[which], context, substep);
        // The walls have had the nodes, but not the corners of the player's box.
        let walls = objects.ropes[which].state.bulk.box_collider.is_some();
        if (walls || !context.obstacles.list().is_empty())
            && self.resolve(objects, &[which], when, Scope { walls, mutual: false })
        {
            keep_inside_walls(&mut objects.ropes[which], context, substep);
        }
    }

    pub fn against_each_other(&mut self, objects: &mut Objects, group: &[usize], when: When) {
        self.resolve(objects, group, when, Scope::ALL);
    }

    /// Lists what overlaps, in the order of touching. Things that start overlapped are eased only in the first round.
    fn find(&mut self, objects: &Objects, When { context, substep }: When, scope: Scope, eases: bool) {
        let Self { members, nodes, motion, footprints, found, order } = self;
        motion.start(objects, members, None, |node| Track { from: nodes[node].before, to: nodes[node].at });
        found.clear();
        let search =
            PairSearch { context, substep, objects, members, motion, rods: None, wheels: &[], via_points: &[] };
        search.find(scope, footprints, &mut |pair: &Pair| {
            pair.measure(&search, |separation| {
                let is_wanted = separation.gap < -context.scale.px(PROJECTION_ERROR)
                    && (eases || separation.kind != Overlap::Initial);
                if is_wanted && found.len() < max_contacts(nodes.len()) {
                    let mut jacobian = Jacobian::default();
                    let (drift, _) = pair.linearise(separation, motion, &mut jacobian);
                    found.push(Overlapped {
                        key: separation.key(pair),
                        separation: *separation,
                        jacobian,
                        offset: Vec2::new(separation.start_gap + drift.x, drift.y),
                        drift,
                        friction: pair.friction,
                        bounce: pair.bounce.unwrap_or(0.0),
                        is_flipped: pair.is_flipped,
                    });
                }
            });
        });
        let time = |it: &Overlapped| if let Overlap::Crossed(time) = it.separation.kind { time } else { -1.0 };
        order.clear();
        order.extend(found.iter().enumerate().map(|(place, it)| (time(it), it.key, place)));
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    }

    /// Says whether anything was moved.
    fn resolve(&mut self, objects: &mut Objects, group: &[usize], when: When, scope: Scope) -> bool {
        Member::line_up(&mut self.members, objects, group);
        self.nodes.clear();
        self.nodes.extend(group.iter().flat_map(|&object| objects.get(object).nodes()));
        // `Implicit` keeps its own contacts, and would take these for its own.
        let (caches, seconds) = (objects.get(group[0]).physics().solver != Solver::Implicit, when.substep.seconds);
        let mut moved = false;
        for round in 0..ROUNDS {
            self.find(objects, when, scope, round == 0);
            let state = objects.get_mut(group[0]).state;
            if round == 0 && group.len() == 1 {
                state.warm.escaping = None;
            }
            if self.found.is_empty() {
                break;
            }
            moved = true;
            for contact in self.order.iter().map(|&(.., place)| &self.found[place]) {
                let Some(impulse) = contact.mend(&mut self.nodes, when) else { continue };
                if let Some(flow) = &mut state.flow {
                    // What a moving obstacle gives is work, and no part of the loss.
                    let work = -impulse.dot(contact.drift) / seconds;
                    (flow.work, flow.contacts) = (flow.work + work, flow.contacts + work);
                }
                let normal = contact.separation.normal;
                let force = impulse.rotated(if contact.is_flipped { -normal } else { normal }) / seconds;
                if caches {
                    state.warm.cache(CachedContact {
                        key: contact.key,
                        force,
                        normal,
                        normal_force: 0.0,
                        friction_used: 0.0,
                    });
                }
            }
        }
        if moved {
            for member in &self.members {
                let object = objects.get_mut(member.object);
                object.nodes.copy_from_slice(&self.nodes[member.nodes()]);
                object.state.disturb();
            }
        }
        moved
    }
}

impl Overlapped {
    /// Closes the overlap, the lighter side moving more, and returns the impulse on the point.
    fn mend(&self, nodes: &mut [Node], When { context, substep }: When) -> Option<Vec2> {
        let Vec2 { x: gap, y: slip } = self.offset + apply(&self.jacobian, |node| nodes[node].at - nodes[node].before);
        // A link pressed right beside its pinned end would have to swing without limit.
        let leverages =
            self.jacobian.iter().map(|term| (term.node, term.gradients[0].dot(term.gradients[0]).max(0.01)));
        let inverse_mass: f64 = leverages.map(|(node, leverage)| leverage * nodes[node].inverse_mass()).sum();
        if gap >= 0.0 || inverse_mass == 0.0 {
            return None;
        }
        let velocity = apply(&self.jacobian, |node| nodes[node].velocity) + self.drift / substep.seconds;
        let (closing, easing) = ((-velocity.x).max(0.0), self.separation.kind == Overlap::Initial);
        let lands = easing || closing < 2.0 * self.separation.normal.dot(context.gravity).abs() * context.seconds;
        let (kick, friction) =
            (closing * if lands { 1.0 } else { 1.0 + self.bounce }, if easing { 0.0 } else { self.friction });
        let shift = Vec2::new(-gap, -slip.clamp(friction * gap, -friction * gap));
        let change = Vec2::new(kick, -velocity.y.clamp(-friction * kick, friction * kick));
        for term in self.jacobian.iter() {
            let (part, node) = (nodes[term.node].inverse_mass() / inverse_mass, &mut nodes[term.node]);
            node.at += term.load(shift) * part;
            node.velocity += term.load(change) * part;
        }
        Some(change / inverse_mass)
    }
}

/// A node past a wall is put back on it, and its speed into the wall is reversed and scaled.
fn keep_inside_walls(rope: &mut Rope, context: &StepContext, substep: Substep) {
    let (bounce, friction) = (rope.physics.bounce_percent / 100.0, rope.physics.surface_friction);
    for wall in context.walls.iter().flatten() {
        for node in rope.nodes.iter_mut().filter(|node| node.free > 0.0) {
            let depth = node.radius - wall.height_of(node.at);
            if depth > 0.0 {
                let (surface, kick) = (wall.normal.perp(), (-wall.normal.dot(node.velocity)).max(0.0) * (1.0 + bounce));
                let braking = surface * surface.dot(node.velocity).clamp(-friction * kick, friction * kick);
                node.at += wall.normal * depth - braking * substep.seconds;
                node.velocity += wall.normal * kick - braking;
            }
        }
    }
}
