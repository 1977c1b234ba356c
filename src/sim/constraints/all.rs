//! The list of the kinds of constraint. A new kind is its own file, and one line here.

use super::constraint::{Constraint, Island};
use super::energy_budget::{EnergyBudget, Losses};
use super::matrix::{Matrix, Row};
use super::trial::Trial;
use crate::sim::dynamics::{Flow, Member, Objects};

/// Declares a struct with a field for each kind, which passes every call on to them in order.
macro_rules! constraints {
    ($($kind:ident: $type:ty,)*) => {
        /// Every constraint of an island, but for its links.
        #[derive(Debug, Default)]
        pub struct Constraints {
            $(pub $kind: $type,)*
        }

        impl Constraint for Constraints {
            fn begin(&mut self, island: &Island, trial: &mut Trial) {
                $(self.$kind.begin(island, trial);)*
            }

            fn prepare(&mut self, island: &Island, trial: &mut Trial) {
                $(self.$kind.prepare(island, trial);)*
            }

            fn assemble(&self, trial: &Trial, matrix: &mut Matrix) {
                $(self.$kind.assemble(trial, matrix);)*
            }

            fn review(&mut self, correction: &[Row<f64>], trial: &Trial, may_release: bool) -> bool {
                true $(& self.$kind.review(correction, trial, may_release))*
            }

            fn correct(&mut self, correction: &[Row<f64>], trial: &mut Trial, may_release: bool) {
                $(self.$kind.correct(correction, trial, may_release);)*
            }

            fn check(&mut self, island: &Island, trial: &mut Trial) -> bool {
                true $(& self.$kind.check(island, trial))*
            }

            fn account(&self, trial: &Trial, budget: &mut EnergyBudget) {
                $(self.$kind.account(trial, budget);)*
            }

            fn add_losses(&self, island: &Island, trial: &Trial, losses: &mut Losses) {
                $(self.$kind.add_losses(island, trial, losses);)*
            }

            fn measure(&self, island: &Island, trial: &Trial, flow: &mut Flow) {
                $(self.$kind.measure(island, trial, flow);)*
            }

            fn commit(&self, objects: &mut Objects, members: &[Member]) {
                $(self.$kind.commit(objects, members);)*
            }

            fn forget_forces(&mut self, trial: &mut Trial) {
                $(self.$kind.forget_forces(trial);)*
            }
        }
    };
}

constraints! {
    turning: super::turning::Turning,
    shapes: super::shaping::Shapes,
    head_links: super::head_link::HeadLinks,
    stops: super::stop::Stops,
    slips: super::slip::Slips,
    pulls: super::pull::Pulls,
    rig: super::rig::Rig,
    wraps: super::wrap_set::Wraps,
    contacts: super::contact_set::Contacts,
    angles: super::angle::Angles,
}

impl Constraints {
    /// Whether a link or an angle is running into its limit, or has only just.
    pub fn are_struck(&self, trial: &Trial) -> bool {
        self.stops.are_struck(trial) || self.angles.are_struck(trial)
    }
}
