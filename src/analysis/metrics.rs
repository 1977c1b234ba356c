//! The numbers that sum up a run, declared once.

use std::fmt;
use std::str::FromStr;

use super::error::AnalysisError;
use crate::params::nearest_word;

macro_rules! metrics {
    ($($name:ident: $key:literal, $label:literal, $unit:literal, $help:literal;)*) => {
        /// One number that sums up a run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
        pub enum Metric {
            $(#[doc = $help] $name,)*
        }

        impl Metric {
            /// Every metric, in the order in which they are printed.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn row(self) -> [&'static str; 4] {
                match self {
                    $(Self::$name => [$key, $label, $unit, $help],)*
                }
            }
        }
    };
}

metrics! {
    MaxStretchPercent: "max_stretch_percent", "Peak stretch", "%",
        "The most that any rope's intact length exceeded its rest length.";
    MaxTension: "max_tension", "Peak tension", "N", "The greatest tension in any link, within a step and as it tears too.";
    EnergyStart: "energy_start", "Energy at start", "J", "Kinetic, gravitational and spring energy at the start.";
    EnergyEnd: "energy_end", "Final energy", "J", "Kinetic, gravitational and spring energy at the end.";
    Tears: "tears", "Tears", "", "How many links tore. Cuts do not count.";
    TearTime: "tear_time", "First tear", "s", "The time until the first link tore.";
    Sag: "sag", "Final sag", "px",
        "The first rope's greatest drop below the line between its ends, at the end. A torn or cut rope has none.";
    Period: "period", "Period", "s",
        "The period of the watched node's main swing or bounce. It takes one and a half swings to show.";
    SettleTime: "settle_time", "Settle time", "s",
        "The time until every node stays within 1 cm of where it ends. There is none while a rope is still moving.";
    WorkDone: "work_done", "Work done", "J",
        "The energy put in by anchors, drivers, the pointer, wind, reeling and retuning.";
    LostToAir: "lost_to_air", "Lost to air", "J", "The energy taken by air friction and drag.";
    LostToDamping: "lost_to_damping", "Lost to damping", "J", "The energy taken by spring damping and the stretch limit.";
    LostToContacts: "lost_to_contacts", "Lost to contacts", "J", "The energy taken by impacts and sliding friction.";
    LostToTears: "lost_to_tears", "Lost to tears", "J", "The energy that links held when they tore or were cut.";
    LostToSolver: "lost_to_solver", "Lost to the solver", "J",
        "The energy that no force explains. `accuracy: Fine` or more substeps lose less.";
}

impl Metric {
    /// Those before a sweep's `status` column, and those after it. Scripts count on the place of each column.
    pub(super) const AROUND_STATUS: [&[Self]; 2] = {
        let (before, after) = Self::ALL.split_at(Self::WorkDone as usize);
        [before, after]
    };

    /// Its name in files and on the command line.
    pub fn key(self) -> &'static str {
        self.row()[0]
    }

    /// Its name for people.
    pub fn label(self) -> &'static str {
        self.row()[1]
    }

    /// Its name while the run is still going on, when a final value is the present one.
    #[cfg(feature = "gui")]
    pub(crate) fn live_label(self) -> &'static str {
        match self {
            Self::EnergyEnd => "Energy now",
            Self::Sag => "Sag now",
            _ => self.label(),
        }
    }

    /// Whether it is the work or one of the losses.
    #[cfg(feature = "gui")]
    pub(crate) fn is_flow(self) -> bool {
        Self::AROUND_STATUS[1].contains(&self)
    }

    /// Empty for a count.
    pub fn unit(self) -> &'static str {
        self.row()[2]
    }

    /// What it measures.
    pub fn help(self) -> &'static str {
        self.row()[3]
    }

    pub(crate) fn is_about_tears(self) -> bool {
        matches!(self, Self::Tears | Self::TearTime)
    }

    /// What it means when a run has no value for it.
    #[cfg(feature = "program")]
    pub(crate) fn absence(self) -> &'static str {
        match self {
            Self::SettleTime => "still moving",
            Self::Period => "no swing",
            Self::TearTime => "no tear",
            _ => "none",
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

impl FromStr for Metric {
    type Err = AnalysisError;

    fn from_str(key: &str) -> Result<Self, AnalysisError> {
        Self::ALL.iter().copied().find(|metric| metric.key() == key).ok_or_else(|| {
            let nearest = nearest_word(key, Self::ALL.iter().map(|metric| metric.key())).unwrap_or_default();
            AnalysisError::Request(format!("unknown metric `{key}`; the nearest known one is `{nearest}`"))
        })
    }
}

/// A value for each [`Metric`] that applies.
#[derive(Clone, Copy, Default)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct Metrics([Option<f64>; Metric::ALL.len()]);

/// The work and the losses are left out, so that a run equals itself whether or not they were measured.
impl PartialEq for Metrics {
    fn eq(&self, other: &Self) -> bool {
        self.0[..Metric::WorkDone as usize] == other.0[..Metric::WorkDone as usize]
    }
}

impl Metrics {
    pub(super) fn from_fn(mut value: impl FnMut(Metric) -> Option<f64>) -> Self {
        Self(std::array::from_fn(|index| value(Metric::ALL[index]).filter(|value| value.is_finite())))
    }

    /// A finite number, or `None` where the metric does not apply.
    pub fn get(&self, metric: Metric) -> Option<f64> {
        self.0[metric as usize]
    }

    /// Whether any link tore.
    pub fn tore(&self) -> bool {
        self.get(Metric::TearTime).is_some()
    }
}

impl fmt::Debug for Metrics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(Metric::ALL.iter().zip(self.0)).finish()
    }
}
