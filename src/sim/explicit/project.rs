//! Contacts for the explicit solvers: whatever ends a substep overlapped is put back, one pair at a time.

use crate::math::Vec2;
use crate::params::Solver;
use crate::sim::contact::{Carrier, Gap, Member, Moving, Nature, Pair, Remembered, Track};
use crate::sim::strand::{Node, Strand};
use crate::sim::surroundings::{Slice, Surroundings};
use crate::sim::tree::BoxTree;

/// Rounds of finding and mending overlaps. Mending one can make another.
const ROUNDS: usize = 6;
/// Overlaps under this many px are left.
const SLIGHT: f64 = 1e-6;
/// The most overlaps mended in a round, for each node.
const MOST_PER_NODE: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Projection {
    members: Vec<Member>,
    nodes: Vec<Node>,
    /// (gap, friction coefficient, share of speed kept)
    found: Vec<(Gap, f64, f64)>,
    tree: BoxTree,
}

impl Projection {
    pub fn against_surroundings(
        &mut self,
        strands: &mut [Strand],
        which: usize,
        when @ (around, _): (&Surroundings, Slice),
    ) {
        strands[which].memory.contacts.clear();
        if around.is_empty() {
            return;
        }
        keep_inside_walls(&mut strands[which], around, when.1);
        // The walls have had the nodes, but not the corners of the player's box.
        let walls = strands[which].hull.is_some();
        if (walls || !around.solids.list().is_empty())
            && self
                .resolve(strands, &[which], when, |moving, _, visit| moving.with_surroundings(walls, &mut &mut *visit))
        {
            keep_inside_walls(&mut strands[which], around, when.1);
        }
    }

    pub fn against_each_other(&mut self, strands: &mut [Strand], group: &[usize], when: (&Surroundings, Slice)) {
        self.resolve(strands, group, when, |moving, tree, visit| {
            moving.with_each_other(tree, &mut &mut *visit);
            moving.with_surroundings(true, &mut &mut *visit);
        });
    }

    /// Says whether anything was moved.
    fn resolve(
        &mut self,
        strands: &mut [Strand],
        group: &[usize],
        (around, slice): (&Surroundings, Slice),
        search: impl Fn(&Moving<&dyn Fn(usize) -> Track>, &mut BoxTree, &mut dyn FnMut(Pair)),
    ) -> bool {
        let Self { members, nodes, found, tree } = self;
        Member::line_up(members, strands, group.iter().copied());
        nodes.clear();
        nodes.extend(group.iter().flat_map(|&strand| &strands[strand].nodes));
        let mut moved = false;
        for round in 0..ROUNDS {
            let track = |node: usize| Track { from: nodes[node].before, to: nodes[node].at };
            found.clear();
            search(&Moving { around, slice, strands, members, track: &track }, tree, &mut |pair| {
                let gaps = pair.gaps(slice.seconds).into_iter().flatten();
                let broken = gaps.filter(|gap| gap.width(|node| track(node).travel()) < -SLIGHT);
                let wanted = broken.filter(|gap| round == 0 || gap.nature != Nature::Easing);
                let room = (MOST_PER_NODE * (nodes.len() + 32)).saturating_sub(found.len());
                found.extend(wanted.take(room).map(|gap| (gap, pair.grip, pair.bounce.unwrap_or(0.0))));
            });
            if round == 0 && group.len() == 1 {
                strands[group[0]].memory.escaping = None;
            }
            if found.is_empty() {
                break;
            }
            moved = true;
            found.sort_unstable_by(|(a, ..), (b, ..)| {
                a.first_touch().total_cmp(&b.first_touch()).then(a.key.cmp(&b.key))
            });
            for &(gap, grip, bounce) in &*found {
                if let Some(impulse) = mend(nodes, &gap, grip, bounce, (around, slice)) {
                    let force = impulse * (if gap.point == Carrier::Fixed { -1.0 } else { 1.0 } / slice.seconds);
                    let holder = &mut strands[group[0]];
                    // `Implicit` keeps its own contacts, and would take these for its own.
                    if holder.physics.solver != Solver::Implicit {
                        holder.memory.remember(Remembered { key: gap.key, force, push: 0.0, grip_used: 0.0 });
                    }
                }
            }
        }
        for member in members.iter().filter(|_| moved) {
            let strand = &mut strands[member.strand];
            strand.nodes.copy_from_slice(&nodes[member.nodes()]);
            strand.disturb();
        }
        moved
    }
}

/// Closes one overlap, the lighter side moving more, and returns the impulse on the point.
fn mend(
    nodes: &mut [Node],
    gap: &Gap,
    grip: f64,
    bounce: f64,
    (around, slice): (&Surroundings, Slice),
) -> Option<Vec2> {
    let moved = gap.moved(|node| nodes[node].at - nodes[node].before);
    let depth = -(gap.at_rest + gap.normal.dot(moved));
    // A link pressed right beside its pinned end would have to swing without limit.
    let give = |(node, weight): (usize, f64)| (weight * weight).max(0.01) * nodes[node].inverse_mass();
    let give: f64 = gap.terms().map(give).sum();
    if depth <= 0.0 || give == 0.0 {
        return None;
    }
    let velocity = gap.relative(|node| nodes[node].velocity) + gap.drift / slice.seconds;
    let (surface, closing) = (gap.normal.perp(), (-gap.normal.dot(velocity)).max(0.0));
    let easing = gap.nature == Nature::Easing;
    let lands = easing || closing < 2.0 * gap.normal.dot(around.gravity).abs() * around.seconds;
    let (kick, grip) = (closing * if lands { 1.0 } else { 1.0 + bounce }, if easing { 0.0 } else { grip });
    let shift = gap.normal * depth - surface * surface.dot(moved).clamp(-grip * depth, grip * depth);
    let change = gap.normal * kick - surface * surface.dot(velocity).clamp(-grip * kick, grip * kick);
    for (node, weight) in gap.terms() {
        let part = weight * nodes[node].inverse_mass() / give;
        nodes[node].at += shift * part;
        nodes[node].velocity += change * part;
    }
    Some(change / give)
}

/// A node past a wall is put back on it, and its speed into the wall is reversed and scaled.
fn keep_inside_walls(strand: &mut Strand, around: &Surroundings, slice: Slice) {
    let (bounce, grip) = (strand.physics.bounce_percent / 100.0, strand.physics.surface_friction);
    for wall in around.walls.iter().flatten() {
        for node in strand.nodes.iter_mut().filter(|node| node.free > 0.0) {
            let depth = node.radius - wall.height_of(node.at);
            if depth > 0.0 {
                let (surface, kick) = (wall.normal.perp(), (-wall.normal.dot(node.velocity)).max(0.0) * (1.0 + bounce));
                let braking = surface * surface.dot(node.velocity).clamp(-grip * kick, grip * kick);
                node.at += wall.normal * depth - braking * slice.seconds;
                node.velocity += wall.normal * kick - braking;
            }
        }
    }
}
