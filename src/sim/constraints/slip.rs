//! A winch with a `reel_force`: its brake slips at that tension, and the head link's rest length grows.
//!
//! While it slips, the link is given a spring so soft that its pull hardly changes in a solve. Whatever it has stretched
//! is then moved into its rest length, until the two agree.

use super::constraint::{Constraint, Island};
use super::energy_budget::{EnergyBudget, Losses};
use super::matrix::Matrix;
use super::trial::Trial;
use crate::sim::dynamics::{Flow, Member, Objects};

/// The share by which the pull of a winch that slips may be wrong.
const FORCE_ERROR: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
struct Winch {
    /// The rope's index among the objects, and its head link's within the island.
    rope: usize,
    link: usize,
    force: f64,
    /// The link's k′, and its `taut` and `neutral` while the brake holds.
    stiffness: f64,
    holding: (f64, f64),
    /// The rope that has slipped out in this substep, and the most that can, in px.
    slip: f64,
    room: f64,
    slips: bool,
}

impl Winch {
    /// The link's stretch at the winch's force.
    fn stretch(&self) -> f64 {
        self.holding.1 + self.force / (self.stiffness * self.holding.0)
    }
}

#[derive(Debug, Default)]
pub struct Slips(Vec<Winch>);

impl Slips {
    fn lost(&self) -> f64 {
        self.0.iter().map(|winch| winch.force * winch.slip).sum()
    }
}

impl Constraint for Slips {
    fn begin(&mut self, island: &Island, trial: &mut Trial) {
        self.0.clear();
        for (member, rope) in island.iter().filter_map(|(member, object)| Some((member, object.as_rope()?))) {
            let Some(force) = rope.slipping_force() else { continue };
            let room = rope.room_to_pay_out();
            self.0.push(Winch {
                rope: member.object,
                link: member.first,
                force,
                stiffness: rope.physics.stiffness + rope.physics.spring_damping * trial.timing.rate,
                holding: (1.0 / rope.share_of(0, island.substep.to), trial.spans[member.first].neutral),
                slip: 0.0,
                room,
                slips: room > 0.0 && rope.links[0].tension >= force,
            });
        }
    }

    fn prepare(&mut self, _: &Island, trial: &mut Trial) {
        for winch in self.0.iter_mut().filter(|winch| winch.slips) {
            let span = &mut trial.spans[winch.link];
            let excess = span.length - span.rest - winch.stretch();
            (span.rest, winch.slip) = (span.rest + excess, winch.slip + excess);
            // It can be no softer than its tension makes it sideways.
            let reach = span.length.max(trial.short_link);
            (span.taut, span.neutral) = (winch.force / (reach * winch.stiffness), winch.stretch() - reach);
            span.tension = winch.force;
        }
    }

    fn assemble(&self, _: &Trial, _: &mut Matrix) {}

    fn check(&mut self, _: &Island, trial: &mut Trial) -> bool {
        let mut holds = true;
        for winch in &mut self.0 {
            let span = &mut trial.spans[winch.link];
            let over = span.tension / winch.force - 1.0;
            if !winch.slips {
                let is_at_end = winch.slip >= winch.room;
                winch.slips = if is_at_end { over < -FORCE_ERROR && winch.room > 0.0 } else { over > FORCE_ERROR };
                holds &= !winch.slips;
                continue;
            }
            let wanted = winch.slip + span.stretch - winch.stretch();
            let slip = wanted.clamp(0.0, winch.room);
            (span.rest, span.stretch) = (span.rest + slip - winch.slip, span.stretch - (slip - winch.slip));
            (span.tension, winch.slip, winch.slips) = (winch.force, slip, slip == wanted);
            if !winch.slips {
                (span.taut, span.neutral) = winch.holding;
            }
            holds &= winch.slips && over.abs() <= FORCE_ERROR;
        }
        holds
    }

    fn account(&self, _: &Trial, _: &mut EnergyBudget) {}

    fn add_losses(&self, _: &Island, _: &Trial, losses: &mut Losses) {
        losses.friction += self.lost();
    }

    fn measure(&self, _: &Island, _: &Trial, flow: &mut Flow) {
        flow.damping += self.lost();
    }

    fn commit(&self, objects: &mut Objects, _: &[Member]) {
        for winch in &self.0 {
            let rope = &mut objects.ropes[winch.rope];
            rope.state.path.slipped += winch.slip / rope.rest();
        }
    }

    fn forget_forces(&mut self, trial: &mut Trial) {
        self.0.drain(..).for_each(|winch| trial.spans[winch.link].rest -= winch.slip);
    }
}
