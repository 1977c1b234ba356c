//! The forces of one link that bends round corners.
//!
//! Its length is that of the taut line from node to node, so each node is pulled along its own straight run, and
//! the link still couples only its two nodes. With those directions `a` and `b`, runs `l`, and friction `f`:
//!
//! ```text
//! δlength = b·δy₁ − a·δy₀        δslip = (a·δy₀ + b·δy₁)/2
//! force on node 0 = a·(T + f/2)        on node 1 = −b·(T − f/2)        sideways stiffness = T/l
//! ```
//!
//! Round an angle θ the two tensions may differ by the capstan ratio `e^μθ`, which is `|f| ≤ 2T·tanh(μθ/2)`.
//! A wheel that it goes round takes the opposite forces, so its centre and its turn are in the Jacobian too.
//! The idea is that of Müller and others, "Cable Joints" (2018).

use std::ops::Range;

use super::friction::{Friction, Leniency};
use super::matrix::{Matrix, Row};
use super::route::{TrialBend, Wheel};
use super::trial::NEGLIGIBLE_TENSION;
use super::trial::TrialLink;
use crate::math::{Block, Vec2};
use crate::sim::collision::{Term, apply};
use crate::sim::dynamics::TURN;

/// Newton's method goes on while a bent link's pull is further off than this share of its tension.
const FORCE_TOLERANCE: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Wrap {
    /// Numbered within the island.
    pub link: usize,
    /// The link's own unknowns, while the straight links are solved without it.
    pub span: TrialLink<f64>,
    /// k′, as in [`super::link`].
    pub stiffness: f64,
    pub elastic: bool,
    /// Direction and length of its first run and its last.
    pub runs: [(Vec2, f64); 2],
    /// For each of those runs, the centre of the wheel that it goes to.
    wheels: [Option<usize>; 2],
    /// The places in its set's list of the Jacobian of its length and its slip.
    terms: Range<usize>,
    /// `2·tanh(μθ/2)`
    capstan: f64,
    /// How far it has slid forward over the obstacle in this substep.
    pub slip: f64,
    pub friction_law: Friction,
    /// The tension that limits friction in the next solve.
    pub tension: f64,
}

impl Wrap {
    /// `slide` is how far forward its nodes' detours go, on average.
    pub fn new(
        bends: &[TrialBend],
        slide: f64,
        friction_coefficient: f64,
        friction_law: Friction,
        stiffness: f64,
        elastic: bool,
        terms: &mut Vec<Term>,
    ) -> Self {
        let (first, last) = (&bends[0], &bends[bends.len() - 1]);
        // A node has slid by what its run has lost, and by as far as the point of contact has rolled on.
        let rolled = |bend: &TrialBend, was: Vec2, is: Vec2| bend.start.radius * (was.cross(is) - bend.spin);
        let ((was_a, was_b), (a, b)) =
            ((first.start.incoming, last.start.outgoing), (first.bend.turn.incoming, last.bend.turn.outgoing));
        let slips = (was_a.1 - a.1 + rolled(first, was_a.0, a.0)) + (b.1 - was_b.1 + rolled(last, was_b.0, b.0));
        let angle: f64 = bends.iter().map(|trial| trial.bend.turn.angle).sum();
        // A run is never shorter than the gap between a node's margin and the bend allows, but in an iterate.
        let at_least =
            |(direction, run): (Vec2, f64), bend: &TrialBend| (direction, run.max(0.05 * bend.start.radius.abs()));
        let first_term = terms.len();
        terms.push(Term { node: first.bend.link, gradients: [-a.0, a.0 * 0.5] });
        terms.push(Term { node: first.bend.link + 1, gradients: [b.0, b.0 * 0.5] });
        for (i, TrialBend { bend, wheel, .. }) in bends.iter().enumerate() {
            let Some(Wheel { centre, gyration }) = *wheel else { continue };
            // The slip is measured at the first bend and at the last.
            let [at_first, at_last] = [i == 0, i + 1 == bends.len()].map(|counts| if counts { -0.5 } else { 0.0 });
            let (pressed, rolled) =
                (bend.turn.incoming.0 - bend.turn.outgoing.0, (at_first + at_last) * bend.turn.radius);
            terms.push(Term { node: centre, gradients: [pressed, a.0 * at_first + b.0 * at_last] });
            terms.push(Term { node: centre + TURN, gradients: [Vec2::ZERO, Vec2::new(rolled / gyration, 0.0)] });
        }
        Self {
            link: first.bend.link,
            wheels: [first, last].map(|bend| bend.wheel.map(|wheel| wheel.centre)),
            terms: first_term..terms.len(),
            span: TrialLink::default(),
            stiffness,
            elastic,
            runs: [at_least(a, first), at_least(b, last)],
            capstan: if friction_coefficient > 0.0 {
                2.0 * libm::tanh(0.5 * friction_coefficient * angle)
            } else {
                0.0
            },
            slip: 0.5 * slips + slide,
            friction_law,
            tension: 0.0,
        }
    }

    fn limit_at(&self, tension: f64) -> f64 {
        self.capstan * tension.max(0.0)
    }

    /// f: above 0 when it drags the link forward.
    pub fn friction(&self) -> f64 {
        self.limit_at(self.tension) * self.friction_law.used()
    }

    fn tension_at(&self, length: f64) -> f64 {
        self.stiffness * (length - self.span.rest - self.span.neutral) * self.span.taut
    }

    pub fn assemble(&self, terms: &[Term], matrix: &mut Matrix) {
        let (limit, along) = (self.limit_at(self.tension), self.stiffness * self.span.taut);
        let force = Vec2::new(-self.tension_at(self.span.length), self.friction_law.assumed_force(limit, self.slip));
        matrix.add_spring(&terms[self.terms.clone()], force, Vec2::new(along, self.friction_law.stiffness(limit)));
        for (end, (direction, run)) in self.runs.into_iter().enumerate() {
            let stiffness = ((self.span.tension.abs() + 0.5 * limit) / run).min(along);
            let sideways = Block::new(direction.perp().into(), stiffness, 0.0);
            for node in [Some(self.link + end), self.wheels[end]].into_iter().flatten() {
                matrix.rows[node].diagonal = matrix.rows[node].diagonal + sideways;
            }
            if let Some(wheel) = self.wheels[end] {
                matrix.add_coupling([self.link + end, wheel], sideways * -1.0, 0.0);
            }
        }
    }

    /// The length and the slip after a correction.
    fn respond(&self, terms: &[Term], correction: &[Row<f64>]) -> (f64, f64) {
        let change = apply(&terms[self.terms.clone()], |node| correction[node].value.plain());
        (self.span.length + change.x, self.slip + change.y)
    }

    /// How a correction moves the wheel that one of its runs goes to.
    pub fn wheel_move(&self, end: usize, correction: &[Row<f64>]) -> Vec2 {
        self.wheels[end].map_or(Vec2::ZERO, |wheel| correction[wheel].value.plain())
    }

    /// Says whether a correction agrees with the friction that was assumed.
    pub fn review(&mut self, terms: &[Term], correction: &[Row<f64>], leniency: Leniency) -> bool {
        let (length, slip) = self.respond(terms, correction);
        let (before, now) = (self.tension, self.tension_at(length));
        self.tension = now;
        let limits = [self.limit_at(before), self.limit_at(now)];
        self.friction_law.review(limits, slip, NEGLIGIBLE_TENSION * self.tension.abs(), leniency)
    }

    /// The link's unknowns after a correction, and whether it is about as taut as was assumed.
    pub fn corrected(
        &self,
        terms: &[Term],
        correction: &[Row<f64>],
        may_release: bool,
        negligible: f64,
    ) -> (TrialLink<f64>, bool) {
        let (length, mut span) = (self.respond(terms, correction).0, self.span);
        (span.stretch, span.tension) = (length - span.rest, self.tension_at(length));
        let slackens = self.elastic && span.tension < 0.0;
        if slackens {
            (span.tension, span.taut) = (0.0, if may_release { 0.0 } else { 1.0 });
        }
        // The solve turned each run's pull as if the tension were the old one.
        let moved = |end: usize| correction[self.link + end].value.plain() - self.wheel_move(end, correction);
        let turn = |end: usize| (self.runs[end].0.cross(moved(end)) / self.runs[end].1).abs();
        let misjudged = (span.tension - self.span.tension).abs() * (turn(0) + turn(1));
        let balanced = misjudged <= FORCE_TOLERANCE * span.tension.abs() + negligible;
        (span, !may_release || (balanced && !slackens))
    }
}
