//! Moves ropes and bodies through one step.
//!
//! [`stepper`] finds the [`islands`] and gives each to its solver: [`implicit`], the [`explicit`] pair
//! `Classic` and `Verlet`, or [`follow`].

mod accuracy;
mod band;
mod checkpoint;
mod classic;
mod crushing;
mod end_body;
mod explicit;
mod follow;
mod free_ropes;
mod hold_back;
mod implicit;
mod integrator;
mod islands;
mod lanes;
mod metering;
mod newton;
mod ordering;
mod parts;
mod pin_path;
mod projection;
mod restitution;
mod sparse;
mod stepper;
mod system;
mod tr_bdf2;
mod tridiagonal;
mod verlet;

pub use explicit::cure;
pub use stepper::Stepper;
