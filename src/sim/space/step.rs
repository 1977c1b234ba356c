//! One step, as a list of named stages.

use super::spooling::max_intake;
use super::storage::Space;
use crate::math::Vec2;
use crate::sim::collision::{StepContext, Wall};
use crate::sim::dynamics::{BodyKind, ObjectMut, Objects};
use crate::sim::error::SimError;
use crate::sim::solver::{Stepper, cure};
use crate::sim::tolerance::Scale;

impl Space {
    /// Takes one step of `1/step_hz` seconds. The caller checks for divergence before and after.
    pub fn step(&mut self) {
        let (time, seconds) = (self.time(), self.step_seconds());
        let was_pulled = self.accounts_for_a_pull();
        self.objects.weigh_changed_ropes();
        self.level.obstacles.begin_step();
        self.level.soft.begin_step();
        self.wind_spools();
        self.objects.turn_anchors(seconds);
        let has_strands = self.prepare_objects();
        self.objects.pin_to_anchors();
        self.move_kinematic_bodies();
        self.inputs.apply_leads(&mut self.objects);
        if has_strands {
            self.objects.follow_roots(seconds);
        }
        if has_strands || self.has_weather() {
            self.list_ambient();
        }
        self.inputs.apply_forces(&mut self.objects, self.physics.pixels_per_metre);
        self.apply_lags();
        self.finish_jumps();
        self.attachments.prepare(&mut self.objects, time, Scale::of(&self.physics), &mut self.events);
        let earlier = self.events.len();
        self.account_before_solve();
        self.solve();
        self.account_after_solve(was_pulled);
        if has_strands {
            self.objects.show_inherited_turns();
        }
        self.attachments.finish(&mut self.objects, time + seconds, &mut self.events, earlier);
        self.clock.steps += 1;
        self.renew_forecasts();
    }

    /// Clears the last step's pins and pulls, reels the ropes, and wakes the objects near a moving obstacle.
    /// Says whether any object has surroundings of its own.
    fn prepare_objects(&mut self) -> bool {
        let mut has_strands = false;
        let (seconds, obstacles) = (self.step_seconds(), &self.level.obstacles);
        let mut prepare = |mut object: ObjectMut| {
            has_strands |= object.state.has_own_surroundings();
            object.release_holds();
            object.state.in_island = false;
            if object.state.sleep.asleep.is_some_and(|bounds| obstacles.any_moved_near(bounds)) {
                object.state.sleep.wake();
            }
        };
        for rope in self.objects.ropes.iter_mut() {
            rope.reel_for(seconds, max_intake(rope, seconds));
            prepare(rope.into());
        }
        self.objects.bodies.iter_mut().for_each(|body| prepare(body.into()));
        self.objects.may_sleep = true;
        has_strands
    }

    /// Kinematic bodies move ahead of the rest, so that the nodes attached to them can be pinned.
    fn move_kinematic_bodies(&mut self) {
        for place in 0..self.objects.bodies.len() {
            if self.objects.bodies[place].kind != BodyKind::Kinematic {
                continue;
            }
            self.with_context(|stepper, objects, context| {
                stepper.step_alone(&mut objects.bodies[place], &StepContext { gravity: Vec2::ZERO, ..*context });
            });
            let body = &self.objects.bodies[place];
            if let Some(held) = body.holds
                && let Some(rope) = self.objects.ropes.find_mut(held.rope)
            {
                ObjectMut::from(rope).pin(held.node, body.centre().at);
            }
        }
    }

    fn solve(&mut self) {
        let mut events = std::mem::take(&mut self.events);
        self.effort = self.with_context(|stepper, objects, context| stepper.step(objects, context, &mut events));
        self.events = events;
        self.step_portable_ropes();
    }

    pub(super) fn with_context<T>(&mut self, act: impl FnOnce(&mut Stepper, &mut Objects, &StepContext) -> T) -> T {
        let context = StepContext {
            time: self.time(),
            seconds: self.step_seconds(),
            gravity: self.gravity(),
            wind: Vec2::new(self.physics.wind, 0.0),
            scale: Scale::of(&self.physics),
            self_collision: self.physics.self_collision,
            walls: Wall::all(&self.level.walls, self.level.down),
            obstacles: &self.level.obstacles,
        };
        act(&mut self.stepper, &mut self.objects.with(&mut self.attachments.list), &context)
    }

    /// Fails while any rope has blown up.
    pub fn check_diverged(&self) -> Result<(), SimError> {
        match self.objects.ropes.iter().find(|rope| rope.state.diverged) {
            Some(rope) => Err(SimError::Diverged { rope: rope.id, time: self.time(), cure: cure(&rope.physics) }),
            None => Ok(()),
        }
    }

    pub fn time(&self) -> f64 {
        self.clock.epoch.0 + (self.clock.steps - self.clock.epoch.1) as f64 / self.physics.step_hz
    }

    pub fn step_seconds(&self) -> f64 {
        1.0 / self.physics.step_hz
    }
}
