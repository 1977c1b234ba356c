//! The forces of the `Implicit` solver, one kind a file.
//!
//! [`link`] is written for one rope or four in vector lanes, and lays down the rows of the Newton matrix.
//! Every other kind is a [`Constraint`] that adds to those rows, and is listed in [`all`].

mod all;
mod angle;
mod constraint;
mod contact;
mod contact_set;
mod crossings;
mod energy_budget;
mod friction;
mod head_link;
mod link;
mod matrix;
mod point;
mod pull;
mod rig;
mod route;
mod route_check;
pub mod shaping;
mod slide;
mod slip;
mod stop;
mod trial;
mod turning;
pub mod work;
mod wrap;
mod wrap_set;

pub use all::Constraints;
pub use constraint::{Constraint, Island};
pub use contact::Contact;
pub use crossings::Crossings;
pub use energy_budget::{EnergyBudget, Losses};
pub use friction::Leniency;
pub use link::Links;
pub use matrix::{Edge, Entry, Matrix, Row, Wide};
pub use pull::force_limit;
pub use rig::Break;
pub use trial::{Timing, Totals, Trial, TrialLink, TrialNode};
pub use turning::substeps_for_spin;
pub use work::WorkBudget;
