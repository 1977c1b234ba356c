//! One step, as a list of named stages.

use super::storage::{Seat, Space};
use crate::math::{Track, Vec2};
use crate::params::Solver;
use crate::sim::collision::{StepContext, Wall};
use crate::sim::dynamics::{BodyKind, Holder, ObjectMut, Objects, Pull};
use crate::sim::error::SimError;
use crate::sim::event::Effort;
use crate::sim::solver::{Stepper, cure};
use crate::sim::tolerance::Scale;

impl Space {
    /// Takes one step of `1/step_hz` seconds. The caller checks for divergence before and after.
    pub fn step(&mut self) {
        self.weigh_changed_ropes();
        self.obstacles.begin_step();
        self.wind_spools();
        self.prepare_objects();
        self.pin_to_anchors();
        self.move_kinematic_bodies();
        self.apply_leads();
        self.apply_forces();
        self.prepare_attachments();
        let earlier = self.events.len();
        self.account_before_solve();
        self.solve();
        self.account_after_solve();
        self.finish_attachments(earlier);
        self.clock.steps += 1;
        self.renew_forecasts();
    }

    /// Clears the last step's pins and pulls, reels the ropes, and wakes what an obstacle moves near.
    fn prepare_objects(&mut self) {
        let (seconds, obstacles) = (self.step_seconds(), &self.obstacles);
        let prepare = |mut object: ObjectMut| {
            object.release_holds();
            object.state.in_island = false;
            if object.state.sleep.asleep.is_some_and(|bounds| obstacles.any_moved_near(bounds)) {
                object.state.sleep.wake();
            }
        };
        for rope in self.ropes.iter_mut() {
            rope.reel_for(seconds);
            prepare(rope.into());
        }
        self.bodies.iter_mut().for_each(|body| prepare(body.into()));
        self.all_awake = false;
    }

    /// Moves the anchors, and pins their nodes. Of several on one node, the oldest wins.
    fn pin_to_anchors(&mut self) {
        for anchor in self.anchors.iter_mut() {
            (anchor.step_start, anchor.at) = (anchor.at, anchor.goal);
        }
        for (anchor, held) in self.attachments.of_anchors() {
            if let Some((anchor, rope)) = self.anchors.find(anchor).zip(self.ropes.find_mut(held.rope)) {
                ObjectMut::from(rope).pin(held.node, anchor.at);
            }
        }
    }

    /// Kinematic bodies move ahead of the rest, so that the nodes attached to them can be pinned.
    fn move_kinematic_bodies(&mut self) {
        for place in 0..self.bodies.len() {
            if self.bodies[place].kind != BodyKind::Kinematic {
                continue;
            }
            self.with_context(|stepper, objects, context| {
                stepper.step_alone(&mut objects.bodies[place], &StepContext { gravity: Vec2::ZERO, ..*context });
            });
            let body = &self.bodies[place];
            if let Some(held) = self.attachments.node_of(Holder::Body(body.id))
                && let Some(rope) = self.ropes.find_mut(held.rope)
            {
                ObjectMut::from(rope).pin(held.node, body.centre().at);
            }
        }
    }

    /// Leads a node along a track during the next step, as a hand would.
    pub fn lead(&mut self, seat: Seat, target: Track) {
        self.lead_point(seat, Vec2::ZERO, target);
    }

    /// The same for a body that turns, which is held at a point of its shape's frame.
    pub fn lead_point(&mut self, Seat { object, node }: Seat, at: Vec2, target: Track) {
        self.leads.push((object, Pull { node, at, target }));
    }

    /// `Implicit` pulls a led node with limited force, and the head of a `Follow` rope trails. Any other is pinned.
    fn apply_leads(&mut self) {
        let mut leads = std::mem::take(&mut self.leads);
        for (object, pull @ Pull { node, target, .. }) in leads.drain(..) {
            let solver = self.object(object).map(|object| object.physics().solver);
            let Some((solver, mut object)) = solver.zip(self.object_mut(object)) else { continue };
            if solver == Solver::Implicit || (solver == Solver::Follow && node == 0) {
                if target.from != target.to {
                    object.state.sleep.wake();
                }
                object.state.inputs.pulls.push(pull);
            } else {
                object.pin(node, target.to);
            }
        }
        self.leads = leads;
    }

    /// Wakes what was led in the latest step. It is for a target that jumps, and so shows no motion.
    pub fn wake_what_was_led(&mut self) {
        self.objects_mut()
            .filter(|object| !object.state.inputs.pulls.is_empty())
            .for_each(|object| object.state.sleep.wake());
    }

    fn solve(&mut self) {
        let mut events = std::mem::take(&mut self.events);
        self.effort = self.with_context(|stepper, objects, context| stepper.step(objects, context, &mut events));
        self.events = events;
    }

    pub(super) fn with_context<T>(&mut self, act: impl FnOnce(&mut Stepper, &mut Objects, &StepContext) -> T) -> T {
        let context = StepContext {
            time: self.time(),
            seconds: self.step_seconds(),
            gravity: self.gravity(),
            wind: Vec2::new(self.physics.wind, 0.0),
            scale: Scale::of(&self.physics),
            self_collision: self.physics.self_collision,
            walls: Wall::all(&self.walls, self.down),
            obstacles: &self.obstacles,
        };
        act(
            &mut self.stepper,
            &mut Objects { ropes: &mut self.ropes, bodies: &mut self.bodies, attachments: &mut self.rigging },
            &context,
        )
    }

    /// Fails while any rope has blown up.
    pub fn check_diverged(&self) -> Result<(), SimError> {
        match self.ropes.iter().find(|rope| rope.state.diverged) {
            Some(rope) => Err(SimError::Diverged { rope: rope.id, time: self.time(), cure: cure(&rope.physics) }),
            None => Ok(()),
        }
    }

    pub fn time(&self) -> f64 {
        self.clock.epoch.0 + (self.clock.steps - self.clock.epoch.1) as f64 / self.physics.step_hz
    }

    pub fn steps(&self) -> u64 {
        self.clock.steps
    }

    pub fn step_seconds(&self) -> f64 {
        1.0 / self.physics.step_hz
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }
}
