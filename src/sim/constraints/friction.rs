//! Coulomb friction, as a spring that stretches a little and then slides.
//!
//! The stretch is kept from step to step, so a rope on a slope does not creep. With `z` the stretch as a share of
//! the distance at which it starts to slide:
//!
//! ```text
//! z = z₀ − slip/distance        force = limit·clamp(z, −1, 1)
//! ```

/// A solve is repeated when its friction was further off than this share of the limit.
const TOLERANCE: f64 = 0.02;

/// Steady sticking and steady sliding settle within this many solves, and are held to the full tolerance.
const STRICT_SOLVES: u64 = 2;
/// A body takes more, to share its weight and its friction between its corners. With more than this, a pile spends
/// its solves on friction before it has found all its contacts.
const STRICT_BODY_SOLVES: u64 = 4;

/// How much less is asked of contacts that are slow to agree on which of them stick.
///
/// That happens in a knock, when many change at once. Friction that is somewhat off for one substep does not show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leniency {
    /// The solves that have been taken beyond the strict ones.
    overdue: f64,
    /// How fast a negligible force grows with them.
    growth: f64,
}

impl Leniency {
    /// For a try at a substep that has taken so many solves. Where bodies turn, small forces are never overlooked,
    /// or a pile would rock for ever.
    pub fn after(solves: u64, bodies_turn: bool) -> Self {
        let (strict, growth) = if bodies_turn { (STRICT_BODY_SOLVES, 0.0) } else { (STRICT_SOLVES, 30.0) };
        Self { overdue: solves.saturating_sub(strict) as f64, growth }
    }

    /// Widens a force or an overlap that is not worth another solve.
    pub fn negligible(self, strict: f64) -> f64 {
        strict * (1.0 + self.growth * self.overdue)
    }

    /// Widens the tolerance on a solved overlap.
    pub fn overlap(self, strict: f64) -> f64 {
        strict * (1.0 + 2.0 * self.overdue).min(8.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Friction {
    /// z₀
    from: f64,
    /// z, as the next solve takes it to be. Past ±1 it slides.
    guess: f64,
    /// In px.
    stick_distance: f64,
    /// Sliding is modelled as a spring that gives the limit at the guessed slip, and not as a steady force. That
    /// converges slowly, but it never pushes the wrong way, so the guesses cannot go round in circles.
    is_secant: bool,
    /// The force in the latest solve. It differs from the law's by up to the tolerance.
    pub applied: f64,
}

impl Friction {
    /// Starts from a share of the limit. One that was sliding is taken to go on sliding.
    pub fn new(used: f64, stick_distance: f64) -> Self {
        Self { from: used, guess: used * (1.0 + f64::EPSILON), stick_distance, is_secant: false, applied: 0.0 }
    }

    /// The force as a share of the limit.
    #[inline]
    pub fn used(&self) -> f64 {
        self.guess.clamp(-1.0, 1.0)
    }

    /// The share of the sticking spring that the next solve has.
    #[inline]
    fn spring_share(&self) -> f64 {
        match (self.guess.abs() <= 1.0, self.is_secant) {
            (true, _) => 1.0,
            (false, true) => 1.0 / self.guess.abs(),
            (false, false) => 0.0,
        }
    }

    #[inline]
    fn stretch_after(&self, slip: f64) -> f64 {
        self.from - slip / self.stick_distance
    }

    /// How fast the force falls with slip.
    #[inline]
    pub fn stiffness(&self, limit: f64) -> f64 {
        limit * self.spring_share() / self.stick_distance
    }

    /// The force that a solve takes there to be, after some slip.
    #[inline]
    pub fn assumed_force(&self, limit: f64, slip: f64) -> f64 {
        let share = self.spring_share();
        limit * if share > 0.0 { share * self.stretch_after(slip) } else { self.guess.signum() }
    }

    /// Follows a slip with no force, as a contact does before it touches.
    #[inline]
    pub fn coast(&mut self, slip: f64) {
        (self.guess, self.applied) = (self.stretch_after(slip), 0.0);
    }

    /// Takes the slip and the new limit that a solve gave, and says whether it had assumed about the right force.
    #[inline]
    pub fn review(&mut self, [limit, new_limit]: [f64; 2], slip: f64, negligible: f64, leniency: Leniency) -> bool {
        let (assumed, stretch, share) =
            (self.assumed_force(limit, slip), self.stretch_after(slip), self.spring_share());
        // A slide that turned round may only have been stopped, so try sticking first.
        let turned = share == 0.0 && limit > 0.0 && stretch * self.guess < 0.0;
        let held = share == 1.0 && limit > 0.0 && assumed.abs() <= new_limit;
        self.guess = if turned { 0.0 } else { stretch };
        (self.is_secant, self.applied) = (leniency.overdue > 0.0, assumed);
        let tolerance = leniency.negligible(negligible) + limit * (TOLERANCE + (0.3 * leniency.overdue).min(0.5));
        if held && stretch.abs() > 1.0 {
            // The limit has risen enough to bear that force.
            self.guess = assumed / new_limit;
            return leniency.overdue > 0.0;
        }
        (new_limit * stretch.clamp(-1.0, 1.0) - assumed).abs() <= tolerance
    }
}
