//! The parts into which a step is divided.

/// Part of a step, as shares of it from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Substep {
    pub from: f64,
    pub to: f64,
    pub seconds: f64,
}

impl Substep {
    /// A step's substeps.
    pub fn all(count: u32, step_seconds: f64) -> impl Iterator<Item = Self> {
        let parts = f64::from(count);
        (0..count).map(f64::from).map(move |i| Self {
            from: i / parts,
            to: (i + 1.0) / parts,
            seconds: step_seconds / parts,
        })
    }

    /// The parts before and after a share of it.
    pub fn split(self, share: f64) -> [Self; 2] {
        let (middle, seconds) = (self.from + (self.to - self.from) * share, self.seconds * share);
        [Self { to: middle, seconds, ..self }, Self { from: middle, seconds: self.seconds - seconds, ..self }]
    }

    /// The share of the step that has passed, a share of the way through this substep.
    pub fn at(self, time: f64) -> f64 {
        self.from + (self.to - self.from) * time
    }
}
