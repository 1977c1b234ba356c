//! A space and its parts, each of which has its own storage and methods.

use serde::{Deserialize, Serialize};

use super::attachments::Attachments;
use super::floating::Outlines;
use super::inputs::Inputs;
use super::level::Level;
use super::objects::ObjectStore;
use super::portable_twins::Portable;
use crate::math::Vec2;
use crate::params::Physics;
use crate::scene::Walls;
use crate::sim::dynamics::EnergyAccount;
use crate::sim::error::SimError;
use crate::sim::event::{Effort, Event};
use crate::sim::saved::NextIds;
use crate::sim::solver::Stepper;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    pub steps: u64,
    /// The time and step count when the step rate last changed.
    pub epoch: (f64, u64),
}

/// Only the operations that need more than one part are methods of the space itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Space {
    /// Change it only with [`Space::set_physics`].
    pub physics: Physics,
    pub level: Level,
    pub objects: ObjectStore,
    pub attachments: Attachments,
    pub inputs: Inputs,
    pub next_ids: NextIds,
    pub clock: Clock,
    /// Events that the world has yet to report.
    pub events: Vec<Event>,
    pub effort: Effort,
    pub(super) energy_account: Option<EnergyAccount>,
    /// Working memory, on which no result depends.
    #[serde(skip)]
    pub(super) stepper: Stepper,
    #[serde(skip)]
    pub(super) outlines: Outlines,
    #[serde(skip)]
    pub(super) portable: Portable,
}

impl Space {
    /// The tuning and the walls must be valid. `down` is 1 where y points down, and −1 where it points up.
    pub fn new(physics: &Physics, walls: Walls, down: f64) -> Self {
        Self {
            physics: *physics,
            level: Level::new(walls, down),
            objects: ObjectStore::default(),
            attachments: Attachments::default(),
            inputs: Inputs::default(),
            next_ids: NextIds::default(),
            clock: Clock::default(),
            events: Vec::new(),
            effort: Effort::default(),
            energy_account: None,
            stepper: Stepper::default(),
            outlines: Outlines::default(),
            portable: Portable::default(),
        }
    }

    /// Becomes a copy of another space, but keeps its own working memory.
    pub fn restore(&mut self, kept: &Self) {
        *self = Self {
            stepper: std::mem::take(&mut self.stepper),
            portable: std::mem::take(&mut self.portable),
            ..kept.clone()
        };
    }

    /// Changes the shared tuning without stopping the motion.
    pub fn set_physics(&mut self, physics: &Physics) -> Result<(), SimError> {
        physics.validate()?;
        if physics.step_hz != self.physics.step_hz {
            self.clock.epoch = (self.time(), self.clock.steps);
        }
        self.physics = *physics;
        for rope in self.objects.ropes.iter_mut() {
            rope.retune(physics);
        }
        self.objects.bodies.iter_mut().for_each(|body| body.retune(physics));
        self.objects.weigh_all_ropes();
        Ok(())
    }

    pub fn gravity(&self) -> Vec2 {
        Vec2::new(0.0, if self.level.weightless { 0.0 } else { self.physics.gravity * self.level.down })
    }

    /// The acceleration of a body that nothing touches: gravity, with its part along x.
    pub fn free_fall(&self) -> Vec2 {
        Vec2::new(self.inputs.side_gravity, self.gravity().y)
    }

    /// Turns gravity off or on, whatever the tuning says.
    pub fn set_weightless(&mut self, weightless: bool) {
        if std::mem::replace(&mut self.level.weightless, weightless) != weightless {
            self.objects.iter_mut().for_each(|object| object.state.disturb());
        }
    }
}
