//! Limits on the angle of a joint, a clamp or a hinge, and a hinge's damper.
//!
//! A limit is a one-sided spring so stiff that the whole island's weight hardly moves it. An angle that starts
//! past its limit is eased back, and not fired.

use std::f64::consts::PI;

use super::constraint::{Constraint, Island};
use super::energy_budget::{EnergyBudget, Losses, WORK_MARGIN};
use super::matrix::{Matrix, Row};
use super::trial::Trial;
use crate::math::Vec2;
use crate::sim::collision::{Jacobian, Term, apply};
use crate::sim::dynamics::{Flow, Member, Object, Rope, TURN};

/// A limit's stiffness, over that with which the island's mass at the end of the whole lever resists a substep's move.
const HARDNESS: f64 = 100.0;
/// It stops at this many times that of the lightest node, past which rounding would swamp that node's mass.
const MAX_HARDNESS: f64 = 1e10;
/// An angle is eased back to its limit over about this long. Mending the solver's own error any faster, in a short
/// part of a step, would throw the rope.
const EASE_SECONDS: f64 = 0.15;
/// The fastest touch of a limit that is no impact, in rad/s.
const GENTLE_RATE: f64 = 0.2;
/// How far a solved angle may be from the true one, in radians.
const ANGLE_ERROR: f64 = 2e-3;

/// What has the angle. Nodes are numbered within the island.
#[derive(Clone, Copy, Debug)]
enum Angle {
    /// From the link before a node to the link after it, less their turn at rest.
    Joint { node: usize, rest: Vec2 },
    /// From a clamp's direction, at the start of the substep and at its end, to a link.
    Clamp { link: usize, directions: [Vec2; 2] },
    /// The sum of each turn node's x times its weight, less the angle at the start.
    Hinge { turns: [Option<(usize, f64)>; 2], start: f64 },
}

impl Angle {
    /// Its value at the start of the substep or at the trial's guess, and its gradient there.
    fn measure(&self, trial: &Trial, at_end: bool) -> (f64, Jacobian<3>) {
        let place = |node: usize| if at_end { trial.points[node].at } else { trial.points[node].from }.plain();
        let link = |i: usize| place(i + 1) - place(i);
        let between = |from: Vec2, to: Vec2| libm::atan2(from.cross(to), from.dot(to));
        let turning = |link: Vec2| link.perp() / link.dot(link).max(1e-6 * trial.short_link * trial.short_link);
        let mut terms = Jacobian::default();
        let mut add = |node: usize, gradient: Vec2| terms.push(Term { node, gradients: [gradient, Vec2::ZERO] });
        let value = match *self {
            Self::Joint { node, rest } => {
                let (before, after) = (link(node - 1), link(node));
                add(node - 1, turning(before));
                add(node, -turning(before) - turning(after));
                add(node + 1, turning(after));
                between(before.rotated(rest), after)
            }
            Self::Clamp { link: i, directions } => {
                add(i, -turning(link(i)));
                add(i + 1, turning(link(i)));
                between(directions[usize::from(at_end)], link(i))
            }
            Self::Hinge { turns, start } => turns.into_iter().flatten().fold(-start, |sum, (node, weight)| {
                add(node, Vec2::new(weight, 0.0));
                sum + weight * place(node).x
            }),
        };
        (value, terms)
    }
}

#[derive(Clone, Copy, Debug)]
struct Limited {
    angle: Angle,
    /// The least and the greatest angle at the end of this substep.
    limits: [f64; 2],
    stiffness: f64,
    /// In kg·px²/s for each radian.
    damping: f64,
    /// At the start of the substep, and as the latest solve has it.
    start: f64,
    value: f64,
    terms: Jacobian<3>,
    /// The index of the limit that it presses on, if any.
    pressed: Option<usize>,
    /// How far it turned in the substep before.
    turned: f64,
}

impl Limited {
    /// The torque of the limit, which tries to raise the angle.
    fn torque_at(&self, value: f64) -> f64 {
        self.pressed.map_or(0.0, |side| self.stiffness * (self.limits[side] - value))
    }

    fn side_passed(&self, value: f64, margin: f64) -> Option<usize> {
        [value < self.limits[0] + margin, value > self.limits[1] - margin].iter().position(|&is_past| is_past)
    }

    fn rate(&self, trial: &Trial) -> f64 {
        apply(&self.terms, |node| trial.velocity(node)).x
    }
}

#[derive(Debug, Default)]
pub struct Angles {
    list: Vec<Limited>,
    /// The latest solve pressed on the limits that it had assumed.
    agrees: bool,
}

impl Angles {
    /// Whether an angle is running into its limit, or has only just. BDF2 would turn that into a bounce.
    pub fn are_struck(&self, trial: &Trial) -> bool {
        self.list.iter().any(|it| {
            let outward = it.pressed.map_or(0.0, |side| [-1.0, 1.0][side]);
            (outward * (it.value - it.start)).max(outward * it.turned) > GENTLE_RATE * trial.timing.seconds
        })
    }

    fn add(&mut self, island: &Island, trial: &Trial, angle: Angle, [low, high]: [f64; 2], stiffness: f64) {
        let (start, terms) = angle.measure(trial, false);
        let left = (start - start.clamp(low, high)) * EASE_SECONDS / (EASE_SECONDS + trial.timing.seconds);
        let limits = [low + left.min(0.0), high + left.max(0.0)];
        let turned = apply(&terms, |node| island.node(node, trial).at - island.node(node, trial).before).x;
        let mut it =
            Limited { angle, limits, stiffness, damping: 0.0, start, value: start, terms, pressed: None, turned };
        it.pressed = it.side_passed(start, ANGLE_ERROR);
        self.list.push(it);
    }

    fn add_joints(&mut self, island: &Island, trial: &Trial, member: &Member, rope: &Rope, mass: f64) {
        let Some(max) = rope.physics.max_bend_degrees.map(f64::to_radians).filter(|&max| max < PI) else { return };
        let link = rope.rest().max(trial.short_link);
        let lightest = rope.nodes.iter().map(|node| node.mass).fold(f64::INFINITY, f64::min);
        let links = rope.links.len() as f64;
        let inertia = (HARDNESS * mass * links * links).min(MAX_HARDNESS * lightest) * link * link;
        let stiffness = inertia * trial.timing.rate * trial.timing.rate;
        for joint in (1..rope.links.len()).filter(|&joint| rope.is_linked(joint - 1) && rope.is_linked(joint)) {
            let angle = Angle::Joint { node: member.first + joint, rest: rope.rest_turn(joint) };
            self.add(island, trial, angle, [-max, max], stiffness);
        }
        // A clamp stands for half a link, and so for half a joint's angle.
        for (clamp, link) in rope.clamped_links() {
            let direction = clamp.place(rope.rest_direction(link)).between(island.substep.from, island.substep.to);
            let angle = Angle::Clamp { link: member.first + link, directions: [direction.from, direction.to] };
            self.add(island, trial, angle, [-0.5 * max, 0.5 * max], stiffness);
        }
    }

    /// Adds each hinge of a body, unless its other end has done so.
    fn add_hinges(&mut self, island: &Island, trial: &Trial, body: Object, mass: f64) {
        for attached in &body.state().inputs.attached {
            let hinge = island.objects.attachments[attached.attachment].hinge;
            if hinge.limits.is_none() && hinge.damping == 0.0 {
                continue;
            }
            let ends = island.objects.ends_of(attached.attachment);
            if attached.end == 1 && ends[0].is_some() {
                continue;
            }
            let mut lever: f64 = 0.0;
            let turns = [0, 1].map(|end| {
                let member = island.members.iter().find(|member| Some(member.object) == ends[end])?;
                let rigid = island.objects.get(member.object).rigid()?;
                lever = lever.max(2.0 * rigid.extent());
                Some((member.first + TURN, [-1.0, 1.0][end] / rigid.gyration))
            });
            let (low, high) = hinge.limits.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
            let stiffness = HARDNESS * mass * lever * lever * trial.timing.rate * trial.timing.rate;
            let angle = Angle::Hinge { turns, start: hinge.start_angle.to_radians() };
            self.add(island, trial, angle, [low.to_radians(), high.to_radians()], stiffness);
            let scale = body.physics().pixels_per_metre;
            self.list.last_mut().into_iter().for_each(|it| it.damping = hinge.damping * scale * scale);
        }
    }

    /// What the dampers took.
    fn damped(&self, trial: &Trial) -> f64 {
        self.list
            .iter()
            .map(|it| it.damping * (it.value - it.start) * (it.value - it.start) / trial.timing.seconds)
            .sum()
    }
}

impl Constraint for Angles {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.list.clear();
        self.agrees = true;
        let mass = island.iter().map(|(_, object)| object.state().bulk.total_mass).sum();
        for (member, object) in island.iter() {
            match object {
                Object::Rope(rope) => self.add_joints(island, trial, member, rope, mass),
                Object::Body(_) => self.add_hinges(island, trial, object, mass),
            }
        }
    }

    fn prepare(&mut self, _: &Island, trial: &mut Trial) {
        self.list.iter_mut().for_each(|it| (it.value, it.terms) = it.angle.measure(trial, true));
    }

    fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
        for it in self.list.iter().filter(|it| it.pressed.is_some() || it.damping > 0.0) {
            let torque = it.torque_at(it.value) - it.damping * it.rate(trial);
            let stiffness = it.pressed.map_or(0.0, |_| it.stiffness) + it.damping * trial.timing.rate;
            matrix.add_spring(&it.terms, Vec2::new(torque, 0.0), Vec2::new(stiffness, 0.0));
        }
    }

    fn review(&mut self, correction: &[Row<f64>], _: &Trial, may_release: bool) -> bool {
        let mut agrees = true;
        for it in &mut self.list {
            let side = it.side_passed(it.value + apply(&it.terms, |node| correction[node].value.plain()).x, 0.0);
            if side != it.pressed && (may_release || side.is_some()) {
                // A limit with no room in it holds alike on both sides.
                agrees &= side.zip(it.pressed).is_some() && it.limits[1] - it.limits[0] < ANGLE_ERROR;
                it.pressed = side;
            }
        }
        self.agrees = agrees;
        agrees
    }

    fn correct(&mut self, correction: &[Row<f64>], _: &mut Trial, _: bool) {
        self.list.iter_mut().for_each(|it| it.value += apply(&it.terms, |node| correction[node].value.plain()).x);
    }

    fn check(&mut self, _: &Island, trial: &mut Trial) -> bool {
        self.agrees
            && self.list.iter().all(|it| {
                let (value, _) = it.angle.measure(trial, true);
                match it.pressed {
                    Some(_) => (value - it.value).abs() <= ANGLE_ERROR,
                    None => it.side_passed(value, -ANGLE_ERROR).is_none(),
                }
            })
    }

    /// A limit does work only as it eases an angle back, or as an anchor moves it.
    fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
        for it in self.list.iter().filter(|it| it.pressed.is_some()) {
            let by_free_nodes = apply(&it.terms, |node| trial.travel(node) - trial.forced_travel(node)).x;
            budget.work += WORK_MARGIN * (it.torque_at(it.value) * by_free_nodes).max(0.0);
        }
    }

    fn add_losses(&self, _: &Island, trial: &Trial, losses: &mut Losses) {
        losses.friction += self.damped(trial);
        losses.impacts += self.list.iter().map(|it| (-it.torque_at(it.value) * it.turned).max(0.0)).sum::<f64>();
    }

    /// A limit takes its impulse times the angle's mean rate.
    fn measure(&self, _: &Island, trial: &Trial, flow: &mut Flow) {
        flow.damping += self.damped(trial);
        for it in self.list.iter().filter(|it| it.pressed.is_some()) {
            let (torque, turn) = (it.torque_at(it.value), it.value - it.start);
            let by_free_nodes = apply(&it.terms, |node| trial.travel(node) - trial.forced_travel(node)).x;
            flow.work += torque * (by_free_nodes - turn) + (torque * turn).max(0.0);
            flow.damping += (-0.5 * torque * (it.turned + turn)).max(0.0);
        }
    }

    fn forget_forces(&mut self, _: &mut Trial) {
        self.list.clear();
    }
}
