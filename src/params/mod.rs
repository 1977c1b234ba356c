//! Every tunable, declared once in [`table`].
//!
//! Sliders, validation, `--set`, sweeps, exports and the docs all read the same rows.

mod access;
mod curves;
mod declare;
mod error;
mod spec;
mod stability;
mod table;
mod units;
mod value;

pub use curves::{Curve, Curves};
pub use error::ParamError;
#[cfg(feature = "gui")]
pub(crate) use spec::Section;
#[cfg(feature = "capi")]
pub(crate) use spec::inside_some;
pub use stability::Stability;
pub use table::{Overrides, Physics, PhysicsChanges};
#[cfg(any(feature = "analysis", feature = "capi"))]
pub(crate) use units::evaluate;
pub use value::{Accuracy, Collide, Reeling, Solver, Spring, Value};
pub(crate) use {
    declare::bare,
    error::nearest_word,
    table::{AsPhysics, PARAMS, Param},
};
pub(crate) use {
    spec::{Scale, Spec},
    units::{Powers, STANDARD_GRAVITY, rounded, tidy},
    value::{Field, Kind},
};

/// The six parameters that are always in view, in their order on screen.
#[cfg(feature = "gui")]
pub(crate) const MAIN_KEYS: [&str; 6] =
    ["node_mass", "gravity", "air_friction", "spring_equilibrium", "bounce_percent", "tear_distance"];
