//! Every eye of an island.
//!
//! A rope bends at an eye as it does round a corner, but the eye never lets go. [`super::thread`] has the forces of
//! such a link, and [`super::passing`] takes nodes through.

use super::eye::{AHEAD, BEHIND, Material, TrialEye, TrialStrand, far_place, neighbour, place_on_link};
use super::passing::{Passing, signed_length, stops};
use super::place::{Layout, Linear, Place};
use super::thread::Thread;
use crate::math::{Block, Vec2};
use crate::params::Spring;
use crate::sim::constraints::constraint::Island;
use crate::sim::constraints::energy_budget::{EnergyBudget, WORK_MARGIN};
use crate::sim::constraints::friction::Friction;
use crate::sim::constraints::link::BENT_LENGTH_TOLERANCE;
use crate::sim::constraints::matrix::{Matrix, Row};
use crate::sim::constraints::trial::{Trial, TrialNode};
use crate::sim::dynamics::{Eye, Flow, Member, Objects};
use crate::sim::tolerance::{GENTLE_SPEED, JOINT_GIVE, LONG_LINK, STICK_DISTANCE};

/// `Fine` measures the blow of a stop as a loss of under this share of impulse times speed.
const STRIKE_SHARE: f64 = 0.1;
/// Two ropes that slide on each other meet at a ring: one more node, of this share of a rope node's mass, and no weight.
const RING_MASS: f64 = 0.1;

#[derive(Debug, Default)]
pub struct Slides {
    /// In the order of their links, and along each.
    pub eyes: Vec<TrialEye>,
    threads: Vec<Thread>,
    pub passing: Passing,
    /// (attachment, node) for each ring.
    rings: Vec<(usize, usize)>,
    /// (link, its length at the start less the distance between its nodes)
    excess: Vec<(usize, f64)>,
    /// The latest correction left every link as taut as it was.
    settled: bool,
}

impl Slides {
    /// Forgets the last try.
    pub fn clear(&mut self) {
        self.eyes.clear();
        self.threads.clear();
        self.passing.clear();
        self.rings.clear();
        self.excess.clear();
    }

    pub fn begin(&mut self, layout: &Layout, island: &Island, trial: &mut Trial) {
        for (number, (member, object)) in island.iter().enumerate() {
            for eye in object.state().path.eyes.iter().filter(|eye| object.is_linked(eye.link)) {
                self.read(eye, number, member, layout, island, trial);
            }
        }
        let eyes = &mut self.eyes;
        for i in 0..eyes.len() {
            let (link, is_last) = (eyes[i].link, neighbour(eyes, i, AHEAD).is_none());
            for side in [BEHIND, AHEAD] {
                let far = neighbour(eyes, i, side)
                    .map_or(trial.points[link + side].from.plain(), |other| eyes[other].start.at);
                let (reach, guess) =
                    (far - eyes[i].start.at, far_place(eyes, i, side).at(trial) - eyes[i].place.at(trial));
                let velocity = (guess - reach) / island.substep.seconds;
                eyes[i].strands[side].closed &= stops(island, trial, eyes, i, side);
                let TrialEye { start, joint, material, strands, lengths_from, .. } = &mut eyes[i];
                let (link_length, gentle) = (material.link_length, island.context.scale.px(GENTLE_SPEED));
                lengths_from[side] =
                    strands[side].begin(start.strands[side], reach, velocity, *joint, link_length, gentle);
            }
            let chord = (trial.points[link + 1].from - trial.points[link].from).plain().length();
            self.excess.push((
                link,
                eyes[i].lengths_from[BEHIND] + if is_last { eyes[i].lengths_from[AHEAD] - chord } else { 0.0 },
            ));
        }
        for i in 0..eyes.len() {
            eyes[i].origin = place_on_link(eyes, i, |eye, side| eyes[eye].lengths_from[side]);
        }
        self.passing.follow(eyes, island, trial);
        self.list_links(trial);
    }

    fn read(&mut self, eye: &Eye, number: usize, member: &Member, layout: &Layout, island: &Island, trial: &mut Trial) {
        let (attachments, rope) = (&island.objects.attachments, island.objects.get(member.object));
        let Ok(index) = attachments.binary_search_by_key(&eye.attachment, |attachment| attachment.id) else { return };
        let (attachment, physics, link) = (&attachments[index], rope.physics(), member.first + eye.link);
        let draw = attachment.draw.after(island.substep.seconds, island.context.scale);
        let mut place = layout.place(island, attachment.ends[1 - eye.end]).unwrap_or_else(|| {
            let at = if eye.end == 0 { eye.at } else { eye.at - attachment.draw.offset };
            Place::node(self.ring(index, (at, eye.velocity), RING_MASS * physics.node_mass, trial))
        });
        // A ring is at end a.
        if eye.end == 1 {
            place.shift += draw.offset;
        } else if !attachment.ends[1].is_slide() {
            place.shift -= draw.offset;
        }
        self.eyes.push(TrialEye {
            start: *eye,
            attachment: index,
            member: number,
            first: member.first,
            link,
            material: Material {
                stiffness: physics.stiffness + physics.spring_damping * trial.timing.rate,
                elastic: physics.spring == Spring::Elastic,
                link_length: rope
                    .rest_at(island.substep.to)
                    .clamp(trial.short_link, island.context.scale.px(LONG_LINK)),
            },
            place,
            linear: Linear::default(),
            at: eye.at,
            draw,
            strands: eye.strands.map(TrialStrand::from_kept),
            joint: layout.stiffness(trial, [place, Place::node(link)]),
            friction_coefficient: attachment.friction,
            friction_law: Friction::new(eye.friction_used, island.context.scale.px(STICK_DISTANCE)),
            friction: 0.0,
            lengths_from: [0.0; 2],
            origin: 0.0,
            slid: None,
            passes: (None, 0),
        });
    }

    /// The node of an attachment's ring, which is added if it is new. It is stepped by backward Euler.
    fn ring(&mut self, attachment: usize, (at, velocity): (Vec2, Vec2), mass: f64, trial: &mut Trial) -> usize {
        if let Some(&(_, node)) = self.rings.iter().find(|ring| ring.0 == attachment) {
            return node;
        }
        let seconds = trial.timing.seconds;
        let (coasted, inertia) = ((at + velocity * seconds).into(), mass / (seconds * seconds));
        let speed_squared = velocity.dot(velocity);
        let ring = TrialNode {
            from: at.into(),
            at: coasted,
            base: coasted,
            inertia,
            mass,
            free: 1.0,
            speed_squared,
            ..TrialNode::default()
        };
        self.rings.push((attachment, trial.points.len()));
        trial.points.push(ring);
        trial.points.len() - 1
    }

    fn list_links(&self, trial: &mut Trial) {
        trial.eye_points.clear();
        for eye in &self.eyes {
            trial.eye_points.push((eye.link, eye.place.point(eye.start.at, eye.draw.is_done(), trial)));
            trial.add_rod(eye.link);
        }
    }

    /// Goes with `Links::overlook_errors`, which takes every link to be straight.
    pub fn overlook_errors(&mut self, trial: &mut Trial, share: f64) {
        for strand in self.eyes.iter_mut().flat_map(|eye| &mut eye.strands) {
            (strand.overlooked, strand.surplus) = (strand.error * share, strand.surplus * (1.0 - share));
        }
        self.excess.iter().for_each(|&(link, excess)| trial.spans[link].rest += excess * share);
    }

    pub fn prepare(&mut self, island: &Island, trial: &mut Trial) {
        let eyes = &mut self.eyes;
        eyes.iter_mut().for_each(|eye| eye.linear = eye.place.linearise(trial));
        for (i, side) in (0..eyes.len()).flat_map(|i| [(i, BEHIND), (i, AHEAD)]) {
            let (far, stops) = (far_place(eyes, i, side).linearise(trial), stops(island, trial, eyes, i, side));
            let TrialEye { linear, material, strands, .. } = &mut eyes[i];
            (strands[side].far, strands[side].stops) = (far, stops);
            strands[side].aim(far.at - linear.at, material.link_length);
        }
        self.threads.clear();
        for on_link in eyes.chunk_by_mut(|a, b| a.link == b.link) {
            let first = self.threads.last().map_or(0, |thread| thread.eyes.end);
            self.threads.push(Thread::new(
                first..first + on_link.len(),
                on_link,
                island.context.scale.px(JOINT_GIVE),
                trial,
            ));
        }
    }

    pub fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
        for &(_, node) in &self.rings {
            let ring = &trial.points[node];
            let (diagonal, value) =
                (Block::default().plus_diagonal(ring.inertia), (ring.base - ring.at) * ring.inertia);
            matrix.rows.truncate(node);
            matrix.rows.push(Row { diagonal, coupling: Block::default(), value, free: 1.0 });
        }
        self.threads.iter().for_each(|thread| thread.assemble(&self.eyes[thread.eyes.clone()], trial, matrix));
    }

    pub fn review(&mut self, correction: &[Row<f64>], may_release: bool) -> bool {
        let review = |thread: &mut Thread| thread.review(&mut self.eyes[thread.eyes.clone()], correction, may_release);
        self.threads.iter_mut().map(review).fold(true, |all, settled| all & settled)
    }

    pub fn correct(&mut self, correction: &[Row<f64>], trial: &mut Trial, may_release: bool) {
        self.rings.iter().for_each(|&(_, node)| trial.points[node].at = trial.points[node].at + correction[node].value);
        self.settled = true;
        for thread in &self.threads {
            let (span, settled) = thread.corrected(&self.eyes[thread.eyes.clone()], may_release);
            (trial.spans[thread.link], self.settled) = (span, self.settled && settled);
        }
    }

    /// The length of each link that has an eye, at the trial's guess. A closed strand counts only if it has drifted.
    fn measure(&mut self, trial: &mut Trial) {
        self.eyes.iter_mut().for_each(|eye| eye.at = eye.place.at(trial));
        for on_link in self.eyes.chunk_by(|a, b| a.link == b.link) {
            let length = |i: usize, side: usize| {
                let (reach, strand) =
                    (far_place(on_link, i, side).at(trial) - on_link[i].at, &on_link[i].strands[side]);
                reach.distance(strand.overlooked + if strand.closed { strand.solved } else { Vec2::ZERO })
            };
            let total = length(0, BEHIND) + (0..on_link.len()).map(|i| length(i, AHEAD)).sum::<f64>();
            trial.spans[on_link[0].link].length = total;
        }
    }

    pub fn check(&mut self, island: &Island, trial: &mut Trial) -> bool {
        let passed = self.passing.follow(&mut self.eyes, island, trial);
        self.list_links(trial);
        if passed {
            return false;
        }
        self.measure(trial);
        let mut holds = self.settled;
        for (i, eye) in self.eyes.iter().enumerate() {
            let tolerance = eye.material.link_length * BENT_LENGTH_TOLERANCE;
            holds &= [BEHIND, AHEAD].iter().all(|&side| signed_length(&self.eyes, i, side, trial) >= -tolerance);
            let span = &mut trial.spans[eye.link];
            if span.taut > 0.0 {
                holds &= (span.length - span.rest - span.stretch).abs() <= tolerance;
            } else {
                span.stretch = span.length - span.rest;
                if span.stretch - span.neutral > tolerance {
                    (span.taut, holds) = (1.0, false);
                }
            }
        }
        holds
    }

    /// Goes with `Links::remeasure`, which takes every link to be straight.
    pub fn remeasure(&mut self, island: &Island, trial: &mut Trial) {
        self.measure(trial);
        self.list_links(trial);
        for eye in &self.eyes {
            let span = &mut trial.spans[eye.link];
            span.stretch = span.length - span.rest;
            let acting = if eye.material.elastic { span.stretch.max(0.0) } else { span.stretch };
            span.tension = island.objects.get(island.members[eye.member].object).physics().stiffness * acting;
        }
    }

    /// Puts each eye back on the link that it started on.
    pub fn forget_passes(&mut self, trial: &mut Trial) {
        self.passing.clear();
        for eye in &mut self.eyes {
            eye.link = eye.first + eye.start.link;
            eye.strands = eye.start.strands.map(|kept| TrialStrand::open(kept.direction, 0.0));
        }
        self.list_links(trial);
    }

    /// The energy that `Fine` need not try to save: the blow where an eye strikes its stop, and
    /// `Passing::seeming_loss`. Both would hide a shock that the rope takes at the same time. So they count for less
    /// as its tension jumps, by the square, as its stored energy does.
    pub fn impact_loss(&self, trial: &Trial) -> f64 {
        let (mut power, mut before, mut now) = (0.0, 0.0, 0.0);
        for (i, side) in (0..self.eyes.len()).flat_map(|i| [(i, BEHIND), (i, AHEAD)]) {
            let (eye, strand) = (&self.eyes[i], &self.eyes[i].strands[side]);
            if strand.is_striking() {
                let of_node = trial.points[eye.link + side].speed_squared.sqrt();
                let far =
                    neighbour(&self.eyes, i, side).map_or(of_node, |other| self.eyes[other].start.velocity.length());
                power += strand.pull.length() * (eye.start.velocity.length() + far);
            } else {
                (before, now) = (before + eye.start.strands[side].pull.length(), now + strand.pull.length());
            }
        }
        let share = if now > before { before / now } else { 1.0 };
        (STRIKE_SHARE * power / trial.timing.rate + self.passing.seeming_loss(trial)) * share * share
    }

    /// The energy that backward Euler takes from a rope while an eye strikes a stop on it. `Fine` mostly overlooks that
    /// method's loss, but here it comes off the peak of the shock.
    pub fn shock_loss(&self, island: &Island, trial: &Trial) -> f64 {
        let is_struck = |eyes: &&[TrialEye]| eyes.iter().flat_map(|eye| &eye.strands).any(TrialStrand::is_striking);
        let of_rope = |eyes: &[TrialEye]| {
            let member = &island.members[eyes[0].member];
            let changes = trial.spans[member.links()].iter().map(|it| it.stretch.max(0.0) - it.stretch_from.max(0.0));
            0.5 * island.objects.get(member.object).physics().stiffness * changes.map(|it| it * it).sum::<f64>()
        };
        self.eyes.chunk_by(|a, b| a.member == b.member).filter(is_struck).map(of_rope).sum()
    }

    pub fn friction_loss(&self) -> f64 {
        self.eyes.chunk_by(|a, b| a.link == b.link).map(Thread::friction_loss).sum()
    }

    /// An eye that has run up to a torn end.
    pub fn at_a_tear(&self, island: &Island) -> Option<&TrialEye> {
        let is_at_a_tear = |&(i, side): &(usize, usize)| {
            let (eye, member) = (&self.eyes[i], &island.members[self.eyes[i].member]);
            let beyond = (eye.link - member.first + 2 * side).wrapping_sub(1);
            let is_torn = island.objects.get(member.object).links().get(beyond).is_some_and(|link| !link.intact);
            is_torn && eye.strands[side].closed && neighbour(&self.eyes, i, side).is_none()
        };
        (0..self.eyes.len()).flat_map(|i| [(i, BEHIND), (i, AHEAD)]).find(is_at_a_tear).map(|(i, _)| &self.eyes[i])
    }

    /// Enters the work of anchors, and of drawing an eye to what it is attached to.
    pub fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        self.passing.account(budget);
        for (i, eye) in self.eyes.iter().enumerate() {
            let drawn = eye.place.start(trial).distance(eye.start.at);
            for side in [BEHIND, AHEAD] {
                let pull = eye.strands[side].pull.length().max(eye.start.strands[side].pull.length());
                let dragged = eye.place.forced_travel(trial) + far_place(&self.eyes, i, side).forced_travel(trial);
                budget.work += WORK_MARGIN * pull * (dragged + drawn);
                let stored = if eye.start.strands[side].closed { pull / eye.joint } else { 0.0 };
                budget.excuse(WORK_MARGIN * pull * (eye.strands[side].surplus + stored));
            }
        }
        self.rings
            .iter()
            .for_each(|&(_, node)| budget.excuse(0.5 * trial.points[node].mass * trial.points[node].speed_squared));
    }

    /// See `Constraint::measure`.
    pub fn measure_flow(&self, island: &Island, trial: &Trial, flow: &mut Flow) {
        let eyes = &self.eyes;
        flow.contacts += self.friction_loss();
        for (i, eye) in eyes.iter().enumerate() {
            let drawn = if eye.draw.is_done() { Vec2::ZERO } else { eye.place.start(trial) - eye.start.at };
            flow.work -= eye.force().dot(eye.place.forced_move(trial) + drawn);
            for side in [BEHIND, AHEAD].into_iter().filter(|&side| eye.strands[side].is_striking()) {
                flow.contacts += self.strike_loss(i, side, island, trial);
            }
        }
    }

    /// The impulse of the blow where an eye meets its stop, times their mean speed toward each other.
    fn strike_loss(&self, i: usize, side: usize, island: &Island, trial: &Trial) -> f64 {
        let eye = &self.eyes[i];
        let [own, far] = [eye.linear, eye.strands[side].far].map(|place| place.velocity(island, trial));
        // Two eyes that strike each other share one strand.
        let share = if neighbour(&self.eyes, i, side).is_some() { 0.5 } else { 1.0 };
        // A trolley that is stopped still has the rope's tension on its other side, so the stop's pull is that less
        // the blow. A rope's end that is stopped in a pulley has no other force on it.
        let [own_change, far_change] = [own, far].map(|velocity| velocity.travel().length());
        let as_trolley = if own_change > 0.0 { own_change / (own_change + far_change) } else { 0.0 };
        let (strand, tension) = (&eye.strands[side], eye.strands[1 - side].pull.length());
        let blow = strand.pull - strand.direction * (as_trolley * tension);
        share * blow.dot(far.at(0.5) - own.at(0.5)).max(0.0) / trial.timing.rate
    }

    pub fn commit(&self, objects: &mut Objects, members: &[Member], seconds: f64) {
        self.passing.commit(objects, members);
        // Striking a stop is an impact, across which the integrator must not extrapolate.
        if self.eyes.iter().flat_map(|eye| &eye.strands).any(TrialStrand::is_striking) {
            members.iter().for_each(|member| objects.get_mut(member.object).state.warm.smooth_seconds = 0.0);
        }
        for on_rope in self.eyes.chunk_by(|a, b| a.member == b.member) {
            let member = &members[on_rope[0].member];
            let rope = &mut objects.ropes[member.object];
            // One on a link that has just torn waits to be taken off.
            rope.state.path.eyes.retain(|eye| !rope.links[eye.link].intact);
            for eye in on_rope {
                let (at, link) = (eye.at, eye.link - member.first);
                let (velocity, strands) = ((at - eye.start.at) / seconds, eye.strands.map(|strand| strand.kept()));
                let place = rope.state.path.eyes.partition_point(|other| other.link <= link);
                rope.state.path.eyes.insert(
                    place,
                    Eye { link, at, velocity, strands, friction_used: eye.friction_law.used(), ..eye.start },
                );
                let attachment = &mut objects.attachments[eye.attachment];
                (attachment.force, attachment.draw) =
                    (if eye.start.end == 0 { eye.force() } else { -eye.force() }, eye.draw);
            }
        }
    }
}
