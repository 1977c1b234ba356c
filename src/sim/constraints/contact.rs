//! One contact in the implicit solve.
//!
//! It is a stiff one-way spring along its normal, plus the force λ that the last iteration ended with,
//! so the overlap goes to zero and not just to something small (an augmented Lagrangian):
//!
//! ```text
//! normal force = max(0, λ − stiffness·gap)
//! ```
//!
//! Vectors in a contact's own axes have the normal part in x, and the part along the surface in y.

use super::friction::Friction;
use super::matrix::{Matrix, Row};
use super::trial::Trial;
use crate::math::{Block, Vec2};
use crate::sim::collision::{Jacobian, Overlap, Pair, Separation, apply};
use crate::sim::dynamics::{CachedContact, ContactKey};
use crate::sim::tolerance::{CONTACT_ERROR, EASE_ACCELERATION, STICK_DISTANCE, Scale};

/// A contact's stiffness over the sideways stiffness of the nodes it holds. Each iteration cuts the
/// overlap by about this factor. More would let contacts that disagree fight with huge forces.
const STIFFNESS_RATIO: f64 = 1000.0;
/// The same for two moving things that have just met, or for a ball on one. These shift to share out a load.
const LOOSE_STIFFNESS_RATIO: f64 = 100.0;
/// A contact that still overlaps after an iteration is made this much stiffer, up to the limits.
const BOOST: f64 = 10.0;
const MAX_BOOST: f64 = 1e5;
/// Walls get more, so that they win when something is crushed against them.
const MAX_WALL_BOOST: f64 = 1e8;
/// Things that overlap are parted with at most [`EASE_ACCELERATION`], plus this many times gravity.
const EASE_GRAVITIES: f64 = 3.0;
/// A body can be balanced so finely that an overlap which a node would not notice rocks it.
const BODY_SENSITIVITY: f64 = 0.04;

/// What the solves have found out about a contact. It passes to the next contact when a point slides on.
#[derive(Clone, Copy, Debug)]
pub struct ContactState {
    /// It was not there at the start of the substep.
    pub is_fresh: bool,
    /// Whether the next solve takes it to be pressed.
    pub is_pressed: bool,
    pub normal_force: f64,
    friction: Friction,
    boost: f64,
    /// How far it lets the rope be squeezed, where two surfaces leave no room.
    squeeze: f64,
}

impl ContactState {
    pub fn untouched(is_fresh: bool, scale: Scale) -> Self {
        let friction = Friction::new(0.0, scale.px(STICK_DISTANCE));
        Self { is_fresh, is_pressed: false, normal_force: 0.0, friction, boost: 1.0, squeeze: 0.0 }
    }

    pub fn from_cache(cached: &CachedContact, scale: Scale) -> Self {
        let friction = Friction::new(cached.friction_used, scale.px(STICK_DISTANCE));
        Self { is_pressed: true, normal_force: cached.normal_force, friction, ..Self::untouched(false, scale) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub key: ContactKey,
    /// Its pair's place in the list.
    pub pair: usize,
    pub state: ContactState,
    pub separation: Separation,
    /// Of the gap and the slip.
    pub jacobian: Jacobian<6>,
    /// The gap and the slip: at the trial's guess; with no node moved; and the part of both that obstacles cause.
    pub value: Vec2,
    offset: Vec2,
    pub drift: Vec2,
    /// μ
    pub friction_coefficient: f64,
    pub bounce: Option<f64>,
    /// See the fields of [`Pair`].
    mass: f64,
    pub is_flipped: bool,
    pub link: Option<usize>,
    pub turns: bool,
    /// λ
    multiplier: f64,
    stiffness: f64,
    /// A change of force that is not worth another solve.
    negligible: f64,
}

impl Contact {
    pub fn new(place: usize, pair: &Pair, separation: &Separation, state: ContactState, trial: &Trial) -> Self {
        Self {
            key: separation.key(pair),
            pair: place,
            state,
            separation: *separation,
            jacobian: Jacobian::default(),
            value: Vec2::ZERO,
            offset: Vec2::ZERO,
            drift: Vec2::ZERO,
            friction_coefficient: if separation.kind == Overlap::Initial {
                0.0
            } else {
                pair.friction_at(separation.normal, trial.gravity)
            },
            bounce: pair.bounce,
            mass: pair.mass,
            is_flipped: pair.is_flipped,
            link: None,
            turns: pair.turns(&trial.motion),
            multiplier: 0.0,
            stiffness: 0.0,
            negligible: 0.0,
        }
    }

    /// Takes a new measurement of its pair.
    #[inline]
    pub fn linearise(&mut self, pair: &Pair, separation: &Separation, trial: &Trial) {
        let curve;
        (self.drift, curve) = pair.linearise(separation, &trial.motion, &mut self.jacobian);
        (self.separation, self.link) = (*separation, pair.link());
        let moved = self.relative(|node| trial.travel(node));
        self.offset = Vec2::new(separation.gap - moved.x, self.drift.y + curve);
        self.value = self.offset + moved;
        let squeeze = std::mem::take(&mut self.state.squeeze);
        self.squeeze(squeeze, trial.scale);
    }

    /// Follows the nodes to their latest places, and says whether the gap is within what is allowed.
    #[inline]
    pub fn follow(&mut self, trial: &Trial) -> bool {
        self.value = self.offset + self.relative(|node| trial.travel(node));
        if self.is_easing() {
            return true;
        }
        let overlaps = self.value.x < -self.allowed_overlap(trial) || self.is_breached(trial.scale);
        self.state.is_pressed |= overlaps;
        !overlaps
    }

    /// How far a pressed contact may be left overlapped.
    #[inline]
    fn tolerance(&self, trial: &Trial) -> f64 {
        self.separation.tolerance_up_to(trial.leniency.overlap(trial.scale.px(CONTACT_ERROR)), trial.scale)
    }

    /// Until a contact has been solved it has no force, and so no friction, however slight the overlap.
    #[inline]
    fn allowed_overlap(&self, trial: &Trial) -> f64 {
        let (tolerance, unnoticed) = (self.tolerance(trial), trial.leniency.negligible(trial.unnoticed));
        match (self.state.is_pressed, self.turns) {
            (true, _) => tolerance,
            (false, false) => tolerance.min(unnoticed),
            (false, true) => tolerance.min(unnoticed * BODY_SENSITIVITY),
        }
    }

    pub fn is_breached(&self, scale: Scale) -> bool {
        self.separation.is_breached(self.value.x, scale)
    }

    /// Whether it is the soft kind, which parts things that started overlapped.
    #[inline]
    pub fn is_easing(&self) -> bool {
        self.separation.kind == Overlap::Initial
    }

    /// Sums a vector of each node, such as its velocity, into the contact's own axes.
    #[inline]
    pub fn relative(&self, of_node: impl Fn(usize) -> Vec2) -> Vec2 {
        apply(&self.jacobian, of_node)
    }

    pub fn first_node(&self) -> usize {
        self.jacobian[0].node
    }

    /// Lets the halves overlap further, if the rope is thick enough for that.
    #[inline]
    pub fn squeeze(&mut self, depth: f64, scale: Scale) {
        let given = self.separation.give_way(depth, scale);
        self.state.squeeze += given;
        (self.offset.x, self.value.x) = (self.offset.x + given, self.value.x + given);
    }

    /// Whether it outlasts the solve: it pushes, or is still easing an overlap apart.
    #[inline]
    pub fn is_live(&self) -> bool {
        self.state.normal_force > 0.0 || self.is_easing()
    }

    /// On the point, in the contact's own axes.
    #[inline]
    pub fn force(&self) -> Vec2 {
        Vec2::new(1.0, self.friction_coefficient * self.state.friction.used()) * self.state.normal_force
    }

    /// The same, with the friction that the latest solve gave the nodes.
    pub fn applied_force(&self) -> Vec2 {
        Vec2::new(self.state.normal_force, self.state.friction.applied)
    }

    pub fn cached(&self) -> CachedContact {
        let (normal, ContactState { normal_force, friction, .. }) = (self.separation.normal, self.state);
        let force = self.force().rotated(if self.is_flipped { -normal } else { normal });
        CachedContact { key: self.key, force, normal, normal_force, friction_used: friction.used() }
    }

    /// Chooses its stiffness, at the start of a Newton iteration or when it is first pressed.
    #[inline]
    pub fn prepare(&mut self, trial: &Trial) {
        let (mut softest, mut negligible) = (f64::INFINITY, f64::INFINITY);
        for term in self.jacobian.iter() {
            let leverage = term.gradients[0].dot(term.gradients[0]).max(0.01);
            softest = softest.min(trial.sideways_stiffness(term.node) / leverage);
            negligible = negligible.min(trial.negligible_force(term.node));
        }
        self.negligible = negligible;
        (self.multiplier, self.stiffness) = if self.is_easing() {
            let (gravity, rate) = (trial.gravity, trial.timing.rate);
            let max = trial.scale.px(EASE_ACCELERATION) + EASE_GRAVITIES * gravity.length();
            // It starts from the force that bears the load, or a soft spring would settle short of clear.
            let weight = self.relative(|node| gravity * (trial.points[node].mass * trial.points[node].free));
            (
                self.state.normal_force.max(-weight.x).min(self.mass * gravity.length()),
                self.mass * (2.0 * rate * rate).min(max / self.separation.lift),
            )
        } else {
            let is_loose = !self.key.1.is_level() && (self.state.is_fresh || !self.key.0.is_rope());
            let ratio = if is_loose { LOOSE_STIFFNESS_RATIO } else { STIFFNESS_RATIO };
            (self.state.normal_force, softest.max(trial.min_contact_stiffness) * self.state.boost * ratio)
        };
    }

    #[inline]
    pub fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
        let (friction, limit) = (&self.state.friction, self.friction_coefficient * self.state.normal_force);
        let force =
            Vec2::new(self.multiplier - self.stiffness * self.value.x, friction.assumed_force(limit, self.value.y));
        let earlier = matrix.entries.len();
        matrix.add_spring(&self.jacobian, force, Vec2::new(self.stiffness, friction.stiffness(limit)));
        if self.key.0.is_rope() && self.key.1.is_rope() {
            matrix.entries[earlier..].iter_mut().for_each(|entry| entry.vital = false);
        }
        if let Some(a) = self.link {
            // Rocking a link on a round thing lifts it, which acts like more tension.
            let (link, rows) = ((trial.points[a + 1].at - trial.points[a].at).plain(), &mut matrix.rows);
            let length_squared = link.dot(link).max(0.01 * trial.short_link * trial.short_link);
            let stiffness = self.multiplier * self.separation.rocking_radius / length_squared;
            let rocking = Block::new(self.separation.normal.into(), stiffness, 0.0);
            rows[a].diagonal = rows[a].diagonal + rocking;
            rows[a + 1].diagonal = rows[a + 1].diagonal + rocking;
            rows[a].coupling = rows[a].coupling + rocking;
        }
    }

    /// Takes its force from a solved correction, and says whether that is as the solve assumed.
    #[inline]
    pub fn review(&mut self, rows: &[Row<f64>], trial: &Trial, may_release: bool) -> bool {
        let Vec2 { x: gap, y: slip } = self.value + self.relative(|node| rows[node].value.plain());
        if !self.state.is_pressed {
            self.state.normal_force = 0.0;
            self.state.friction.coast(slip);
            self.state.is_pressed = gap < if self.is_easing() { 0.0 } else { -self.allowed_overlap(trial) };
            if self.state.is_pressed {
                self.prepare(trial);
            }
            return !self.state.is_pressed;
        }
        let (force, state) = (self.multiplier - self.stiffness * gap, &mut self.state);
        let limits = [state.normal_force, force.max(0.0)].map(|normal| self.friction_coefficient * normal);
        (state.normal_force, state.is_pressed) = (force.max(0.0), force >= 0.0 || !may_release);
        let settled = state.friction.review(limits, slip, self.negligible, trial.leniency);
        settled && (force >= -trial.leniency.negligible(self.negligible) || !may_release)
    }

    /// Ends a Newton iteration.
    #[inline]
    pub fn stiffen_if_overlapped(&mut self, trial: &Trial) {
        let gap = || self.offset.x + self.relative(|node| trial.travel(node)).x;
        if self.state.normal_force > 0.0 && gap() < -self.tolerance(trial) {
            let max = if self.key.1.is_wall() { MAX_WALL_BOOST } else { MAX_BOOST };
            self.state.boost = (self.state.boost * BOOST).min(max);
        }
    }
}
