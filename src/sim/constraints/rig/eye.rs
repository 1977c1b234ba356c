//! A slide's eye during a trial, and the two strands that leave it.
//!
//! A strand's length |r| has no slope at r = 0, which is just where a node passes through the eye. So a strand keeps
//! its direction d as an unknown of its own, and a solve takes it to be
//!
//! ```text
//! length = d·r        pull on the eye = t·d + (t/ρ)·(r − d(d·r))
//! ```
//!
//! for its tension t and its length ρ at the last iteration. That length goes smoothly below 0 as the far point
//! arrives. Then a node passes through, or else the strand closes: it becomes a knot, until that would have to
//! pull harder than the rope does.

use super::place::{Linear, Place};
use crate::math::{Block, Vec2};
use crate::sim::constraints::friction::Friction;
use crate::sim::constraints::matrix::{Matrix, Row};
use crate::sim::dynamics::{Draw, Eye, Strand};

/// Toward the head of the rope, and toward its tail.
pub const BEHIND: usize = 0;
pub const AHEAD: usize = 1;

/// As shares of a link: ρ is never less than the first. A strand shorter than the second is not turned by a mere
/// guess at where its end will be.
const MIN_STRAND_SHARE: f64 = 1e-3;
pub const SHORT: f64 = 0.05;
/// A closed strand opens when it pulls this many times as hard as the rope, which keeps rounding from deciding.
const OPENING: f64 = 1.001;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// A force that is not worth another solve.
    pub negligible: f64,
    /// `JOINT_GIVE`, in px.
    pub give: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TrialStrand {
    /// d
    pub direction: Vec2,
    /// ρ
    pub radius: f64,
    /// The point at its other end, and whether that cannot pass through the eye.
    pub far: Linear,
    pub stops: bool,
    /// r at the trial's guess, and after the latest solve.
    pub reach: Vec2,
    pub solved: Vec2,
    pub closed: bool,
    /// It is shrinking too slowly for its closing to be an impact.
    is_slow: bool,
    /// It closed with a blow in this substep; and it did so in an earlier one, and the blow may not be over.
    pub arrived: bool,
    pub struck: bool,
    /// How far r was at the start from what the last solve gave, and the part of that which is overlooked.
    pub error: Vec2,
    pub overlooked: Vec2,
    /// The length that mending the rest of that error takes out.
    pub surplus: f64,
    /// t/ρ
    pub sideways: f64,
    pub pull: Vec2,
}

impl TrialStrand {
    pub fn open(direction: Vec2, radius: f64) -> Self {
        Self { direction, radius, ..Self::default() }
    }

    /// The same strand, seen from the eye at its other end.
    pub fn reversed(self) -> Self {
        Self { direction: -self.direction, pull: -self.pull, error: -self.error, overlooked: -self.overlooked, ..self }
    }

    pub fn from_kept(kept: Strand) -> Self {
        Self { closed: kept.closed, struck: kept.struck, pull: kept.pull, ..Self::open(kept.direction, 0.0) }
    }

    pub fn kept(&self) -> Strand {
        let struck = self.closed && (self.arrived || (self.struck && self.pull.dot(self.direction) <= 0.0));
        let length = self.solved_length().max(0.0);
        Strand { direction: self.direction, length, closed: self.closed, struck, pull: self.pull }
    }

    /// Whether it is closed, and taking the blow of that.
    pub fn is_striking(&self) -> bool {
        self.closed && (self.arrived || self.struck)
    }

    /// Takes r at the start of the substep, and how fast it is guessed to change. Returns the length that it had.
    pub fn begin(
        &mut self,
        kept: Strand,
        reach: Vec2,
        velocity: Vec2,
        joint: f64,
        link_length: f64,
        gentle: f64,
    ) -> f64 {
        let mut length = if self.closed { 0.0 } else { kept.length };
        if !self.closed && reach.length() > SHORT * link_length {
            (self.direction, length) = (reach / reach.length(), reach.length());
        }
        self.error = reach - if self.closed { self.pull / joint } else { self.direction * length };
        self.surplus = if self.closed { self.error.length() } else { (reach.length() - length).abs() };
        self.radius = length.max(SHORT * link_length);
        self.is_slow = -self.direction.dot(velocity) < gentle;
        length
    }

    fn length_at(&self, reach: Vec2) -> f64 {
        if self.closed { 0.0 } else { self.direction.dot(reach) }
    }

    pub fn length(&self) -> f64 {
        self.length_at(self.reach)
    }

    pub fn solved_length(&self) -> f64 {
        self.length_at(self.solved)
    }

    /// How its length grows as its far point moves.
    pub fn slope(&self) -> Vec2 {
        if self.closed { Vec2::ZERO } else { self.direction }
    }

    /// Turns d toward a new r. A strand that has shrunk a lot turns less than r has, since its pull did too.
    pub fn aim(&mut self, reach: Vec2, link_length: f64) {
        self.reach = reach - self.overlooked;
        if !self.closed {
            let lengthened = self.reach + self.direction * (0.5 * self.radius - self.length()).max(0.0);
            self.direction = lengthened.direction().unwrap_or(self.direction);
        }
        self.radius = self.length().max(MIN_STRAND_SHARE * link_length);
    }

    /// Its stiffness, apart from that of the link's length.
    fn stiffness(&self, joint: f64) -> Block<f64> {
        if self.closed {
            Block::default().plus_diagonal(joint)
        } else {
            Block::new(self.direction.perp().into(), self.sideways, 0.0)
        }
    }

    /// `joint` is its stiffness when it is closed.
    pub fn assemble(&self, eye: &Linear, joint: f64, matrix: &mut Matrix) {
        let stiffness = if self.closed { Vec2::new(joint, joint) } else { Vec2::new(0.0, self.sideways) };
        let force =
            Vec2::new(stiffness.x * self.direction.dot(self.reach), stiffness.y * self.direction.cross(self.reach));
        matrix.add_spring(&eye.terms_to(&self.far, self.direction), -force, stiffness);
    }

    /// Takes its pull from a solve. Closes or opens it if that is called for, and says whether it was not.
    pub fn review(&mut self, tension: f64, joint: f64, limits: Limits, may_release: bool) -> bool {
        self.pull = self.slope() * tension + self.stiffness(joint).times(self.solved.into()).plain();
        if !self.closed {
            self.closed = self.stops && self.solved_length() < 0.0;
            self.arrived |= self.closed && !self.is_slow;
            return !self.closed;
        }
        // The blow of an arrival would throw the eye past its stop.
        let is_blow = self.is_striking() && self.pull.dot(self.direction) <= 0.0 && self.solved.length() < limits.give;
        let opens = may_release && !is_blow && self.pull.length() > OPENING * tension.max(0.0) + limits.negligible;
        if opens {
            (self.closed, self.direction) = (false, self.pull.direction().unwrap_or(self.direction));
        }
        !opens
    }
}

/// What an eye needs to know of its rope.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// k′, as in `link.rs`.
    pub stiffness: f64,
    pub elastic: bool,
    /// A link's rest length, but from `SHORT_LINK` to `LONG_LINK`. Tolerances are shares of it.
    pub link_length: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct TrialEye {
    /// As the substep found it, on its rope's own link.
    pub start: Eye,
    /// Its place among the attachments, and its rope's among the island's members.
    pub attachment: usize,
    pub member: usize,
    /// Its rope's first node and its link, numbered within the island.
    pub first: usize,
    pub link: usize,
    pub material: Material,
    pub place: Place,
    pub linear: Linear,
    /// Where the latest iteration left it.
    pub at: Vec2,
    /// Its attachment's, at the end of the substep.
    pub draw: Draw,
    pub strands: [TrialStrand; 2],
    /// Theirs, at the start of the substep.
    pub lengths_from: [f64; 2],
    /// The stiffness of a closed strand.
    pub joint: f64,
    /// μ
    pub friction_coefficient: f64,
    pub friction_law: Friction,
    /// On the eye, toward the tail, as the latest solve had it.
    pub friction: f64,
    /// How far forward it has slid in this substep is its place on its link less this.
    pub origin: f64,
    /// That distance, while a node's passing has left `origin` out of date.
    pub slid: Option<f64>,
    /// The side from which a node last passed through, and how often that has changed in this try.
    pub passes: (Option<usize>, u32),
}

impl TrialEye {
    /// The force of the rope on the slide.
    pub fn force(&self) -> Vec2 {
        self.strands[BEHIND].pull + self.strands[AHEAD].pull
    }

    /// The limit of its friction over the tension: `2·tanh(μθ/2)` for a turn of θ, as in `wrap.rs`.
    pub fn capstan(&self) -> f64 {
        let (into, out) = (-self.strands[BEHIND].direction, self.strands[AHEAD].direction);
        if self.friction_coefficient > 0.0 {
            2.0 * libm::tanh(0.5 * self.friction_coefficient * libm::atan2(into.cross(out).abs(), into.dot(out)))
        } else {
            0.0
        }
    }

    pub fn take_correction(&mut self, correction: &[Row<f64>]) {
        for strand in &mut self.strands {
            strand.solved = strand.reach + (strand.far.moved(correction) - self.linear.moved(correction));
        }
    }
}

/// The next eye on the same link, on one side.
pub fn neighbour(eyes: &[TrialEye], i: usize, side: usize) -> Option<usize> {
    let other = if side == AHEAD { i + 1 } else { i.wrapping_sub(1) };
    eyes.get(other).filter(|eye| eye.link == eyes[i].link).map(|_| other)
}

/// The point at the other end of a strand.
pub fn far_place(eyes: &[TrialEye], i: usize, side: usize) -> Place {
    neighbour(eyes, i, side).map_or(Place::node(eyes[i].link + side), |other| eyes[other].place)
}

/// How far an eye is ahead of the middle of its link, for some measure of its link's strands.
pub fn place_on_link(eyes: &[TrialEye], i: usize, length: impl Fn(usize, usize) -> f64) -> f64 {
    let total = |side: usize| -> f64 {
        std::iter::successors(Some(i), |&eye| neighbour(eyes, eye, side)).map(|eye| length(eye, side)).sum()
    };
    0.5 * (total(BEHIND) - total(AHEAD))
}
