//! Says when a file from before format 3, which keeps `accuracy: Fast`, would read differently with `Fine`.

use super::run::start;
use crate::params::{Accuracy, Physics, Solver, rounded};
use crate::scene::{Preset, Rope};
use crate::sim::{Event, World};

/// The most work for the trial, in nodes times solves. The user waits for it, so it is a fraction of a second.
const MAX_WORK: u64 = 100_000;
/// How long the trial goes on once the take, if any, has ended.
const SECONDS_AFTER_TAKE: f64 = 5.0;
/// A trial that has simulated less than this many seconds shows too little.
const MIN_SECONDS: f64 = 1.0;
/// Peak tensions differ once they are this share apart, and ropes once they are this many metres apart.
const TENSION_TOLERANCE: f64 = 0.1;
const DISTANCE_TOLERANCE: f64 = 0.1;

/// Sentences for the user, or `None` if the preset is not such a file or `Fine` would change nothing that shows.
pub(crate) fn difference_from_fine(preset: &Preset) -> Option<String> {
    let ropes = preset.scene.ropes.iter().filter(|rope| rope.physics.accuracy.is_none());
    let tunings = ropes.map(|rope| preset.physics.with(&rope.physics));
    let mut affected = tunings.filter(|it| (it.solver, it.accuracy) == (Solver::Implicit, Accuracy::Fast)).peekable();
    if preset.version >= 3 || affected.peek().is_none() {
        return None;
    }
    let can_break = affected.any(|it| it.tear_force.or(it.tear_distance).is_some())
        || preset.scene.attachments.iter().any(|attachment| attachment.break_force.is_some());
    let difference = try_both(preset)
        .or_else(|| can_break.then(|| "a shock has its true peak, so what holds now may tear".to_owned()))?;
    Some(format!("This file is of version {}, so its accuracy stays Fast. With Fine, {difference}.", preset.version))
}

struct Trial {
    world: World,
    /// In N.
    peak_tension: f64,
    breaks: usize,
}

impl Trial {
    fn new(preset: &Preset, accuracy: Accuracy) -> Option<Self> {
        let preset = Preset { physics: Physics { accuracy, ..preset.physics }, ..preset.without_variants() };
        Some(Self { world: start(&preset).ok()?, peak_tension: 0.0, breaks: 0 })
    }

    /// Takes a step, and returns how many solves its hardest substep took. `None` if a rope blew up.
    fn step(&mut self) -> Option<u64> {
        self.world.step().ok()?;
        self.peak_tension = self.world.ropes().filter_map(|rope| rope.peak_tension()).fold(self.peak_tension, f64::max);
        let is_break = |event: &&Event| matches!(event, Event::Torn { .. } | Event::Broke { .. });
        self.breaks += self.world.events().iter().filter(is_break).count();
        Some(self.world.effort().most_solves)
    }
}

/// Runs the preset both ways, and words the plainest difference.
fn try_both(preset: &Preset) -> Option<String> {
    let untried = || Some("quick motion lasts longer and a shock reads higher".to_owned());
    let substeps = |rope: &Rope| u64::from(preset.physics.with(&rope.physics).substeps);
    let size: u64 = preset.scene.ropes.iter().map(|rope| rope.node_count() as u64 * substeps(rope)).sum::<u64>()
        + (preset.scene.weights.len() + preset.scene.bodies.len()) as u64;
    if size as f64 * preset.physics.step_hz * MIN_SECONDS > MAX_WORK as f64 {
        return untried();
    }
    let (mut fast, mut fine) = (Trial::new(preset, Accuracy::Fast)?, Trial::new(preset, Accuracy::Fine)?);
    let seconds = preset.take.as_ref().map_or(0.0, |take| take.seconds) + SECONDS_AFTER_TAKE;
    let (mut work, mut apart) = (0, 0.0);
    while work < MAX_WORK && fast.world.time() < seconds {
        work += size * (fast.step()? + fine.step()?).max(1);
        let pairs =
            fast.world.ropes().zip(fine.world.ropes()).flat_map(|(one, other)| one.points().zip(other.points()));
        apart = pairs.map(|(one, other)| one.distance(other)).fold(apart, f64::max);
    }
    if fast.breaks != fine.breaks {
        Some(format!("the number of tears is {}, not {}", fine.breaks, fast.breaks))
    } else if (fine.peak_tension - fast.peak_tension).abs() > TENSION_TOLERANCE * fine.peak_tension {
        let [fine, fast] = [fine, fast].map(|trial| rounded(trial.peak_tension, 3));
        Some(format!("the peak tension is {fine} N, not {fast} N"))
    } else if apart > DISTANCE_TOLERANCE * preset.physics.pixels_per_metre {
        Some(format!("a rope moves differently, by up to {} px", rounded(apart, 2)))
    } else if work >= MAX_WORK && fast.world.time() < MIN_SECONDS {
        untried()
    } else {
        None
    }
}
