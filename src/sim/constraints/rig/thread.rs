//! The forces of one link that runs through eyes.
//!
//! Its length is that of its strands together, and it has one tension T as any link does. An eye's place on it is
//! half of the strands behind less half of those ahead. Friction f acts on that place, so it takes f/2 from the
//! tension of each strand behind the eye, and adds as much to each ahead.

use std::ops::Range;

use super::eye::{AHEAD, BEHIND, Limits, TrialEye, TrialStrand, place_on_link};
use super::place::add_along;
use crate::math::Vec2;
use crate::sim::constraints::friction::Leniency;
use crate::sim::constraints::matrix::{Matrix, Row};
use crate::sim::constraints::trial::{Trial, TrialLink};

#[derive(Clone, Debug)]
pub struct Thread {
    /// Numbered within the island.
    pub link: usize,
    /// The places of its eyes. Each method takes just those.
    pub eyes: Range<usize>,
    /// The link's own unknowns, while the straight links are solved without it.
    span: TrialLink<f64>,
    /// The tension that limits friction in the next solve.
    tension: f64,
    limits: Limits,
}

/// Each strand once, from the head, with an eye that it leaves.
fn strands(eyes: &[TrialEye]) -> impl Iterator<Item = (&TrialEye, &TrialStrand)> {
    [(&eyes[0], &eyes[0].strands[BEHIND])].into_iter().chain(eyes.iter().map(|eye| (eye, &eye.strands[AHEAD])))
}

/// The gradient of a weighted sum of the strands' lengths. Strand i is the one behind eye i.
fn gradient(eyes: &[TrialEye], weight: impl Fn(usize) -> f64 + Copy) -> impl Iterator<Item = (usize, Vec2)> + Clone {
    let (first, last) = (&eyes[0].strands[BEHIND], &eyes[eyes.len() - 1].strands[AHEAD]);
    let of_eyes = eyes.iter().enumerate().flat_map(move |(i, eye)| {
        eye.linear.loads(-(eye.strands[BEHIND].slope() * weight(i) + eye.strands[AHEAD].slope() * weight(i + 1)))
    });
    first.far.loads(first.slope() * weight(0)).chain(last.far.loads(last.slope() * weight(eyes.len()))).chain(of_eyes)
}

fn slip(eyes: &[TrialEye], i: usize, length: fn(&TrialStrand) -> f64) -> f64 {
    place_on_link(eyes, i, |eye, side| length(&eyes[eye].strands[side])) - eyes[i].origin
}

impl Thread {
    /// Takes a link from the straight-link code, by marking it as torn for the length of a solve.
    pub fn new(places: Range<usize>, eyes: &mut [TrialEye], give: f64, trial: &mut Trial) -> Self {
        let link = eyes[0].link;
        let (span, negligible) = (trial.spans[link], trial.points[link].mass * trial.negligible);
        (trial.spans[link].intact, trial.spans[link].taut) = (0.0, 0.0);
        let tautest = span.tension.abs() * (1.0 + 0.5 * eyes.iter().map(TrialEye::capstan).sum::<f64>());
        for i in 0..eyes.len() {
            if let Some(slid) = eyes[i].slid.take() {
                eyes[i].origin += slip(eyes, i, TrialStrand::length) - slid;
            }
            let joint = eyes[i].joint;
            eyes[i].strands.iter_mut().for_each(|strand| strand.sideways = (tautest / strand.radius).min(joint));
        }
        Self { link, eyes: places, span, tension: span.tension, limits: Limits { negligible, give } }
    }

    fn tension_at(&self, eyes: &[TrialEye], length: f64) -> f64 {
        eyes[0].material.stiffness * (length - self.span.rest - self.span.neutral) * self.span.taut
    }

    pub fn assemble(&self, eyes: &[TrialEye], trial: &Trial, matrix: &mut Matrix) {
        let tension = self.tension_at(eyes, strands(eyes).map(|(_, strand)| strand.length()).sum());
        add_along(matrix, gradient(eyes, |_| 1.0), -tension, eyes[0].material.stiffness * self.span.taut);
        strands(eyes).for_each(|(eye, strand)| strand.assemble(&eye.linear, eye.joint, matrix));
        for (i, eye) in eyes.iter().enumerate() {
            eye.place.add_turning_stiffness(trial, matrix, eye.force());
            let limit = eye.capstan() * self.tension;
            if limit > 0.0 {
                let friction = eye.friction_law.assumed_force(limit, slip(eyes, i, TrialStrand::length));
                let forward = gradient(eyes, |strand| if strand <= i { 0.5 } else { -0.5 });
                add_along(matrix, forward, friction, eye.friction_law.stiffness(limit));
            }
        }
    }

    /// Takes the forces from a correction. Says whether it agrees with the friction and the stops that were assumed.
    pub fn review(&mut self, eyes: &mut [TrialEye], correction: &[Row<f64>], may_release: bool) -> bool {
        eyes.iter_mut().for_each(|eye| eye.take_correction(correction));
        let length = strands(eyes).map(|(_, strand)| strand.solved_length()).sum();
        let (before, now) = (self.tension.max(0.0), self.tension_at(eyes, length));
        (self.tension, self.span.length) = (now, length);

        let mut settled = true;
        for i in 0..eyes.len() {
            let (capstan, slip) = (eyes[i].capstan(), slip(eyes, i, TrialStrand::solved_length));
            let eye = &mut eyes[i];
            eye.friction = eye.friction_law.assumed_force(capstan * before, slip);
            settled &= eye.friction_law.review(
                [capstan * before, capstan * now.max(0.0)],
                slip,
                1e-4 * now.abs(),
                Leniency::default(),
            );
        }
        let mut tension = now - 0.5 * eyes.iter().map(|eye| eye.friction).sum::<f64>();
        for eye in eyes {
            settled &= eye.strands[BEHIND].review(tension, eye.joint, self.limits, may_release);
            tension += eye.friction;
            settled &= eye.strands[AHEAD].review(tension, eye.joint, self.limits, may_release);
        }
        settled
    }

    /// The energy that friction took in the latest solve.
    pub fn friction_loss(eyes: &[TrialEye]) -> f64 {
        (0..eyes.len()).map(|i| -eyes[i].friction * slip(eyes, i, TrialStrand::solved_length)).sum()
    }

    /// The link's unknowns after the latest solve, and whether it is as taut as was assumed.
    pub fn corrected(&self, eyes: &[TrialEye], may_release: bool) -> (TrialLink<f64>, bool) {
        let mut span = TrialLink { stretch: self.span.length - self.span.rest, tension: self.tension, ..self.span };
        let slackens = eyes[0].material.elastic && span.tension < 0.0;
        if slackens {
            (span.tension, span.taut) = (0.0, if may_release { 0.0 } else { 1.0 });
        }
        (span, !(slackens && may_release))
    }
}
