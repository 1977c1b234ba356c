//! Hangs a body of the game's own physics engine from a rope.
//!
//! Reading the rope's force and applying it a frame later explodes on a stiff rope. So the body
//! is solved together with the rope, as a weight, and the game gets back the impulse that makes its
//! own engine arrive at the same place.

use super::World;
use crate::math::Vec2;
use crate::scene::Weight;
use crate::sim::error::sane_point;
use crate::sim::{SimError, WeightId};

/// A body as the game's engine has it, just before that engine's step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// In kg.
    pub mass: f64,
    /// Where the rope is tied to it.
    pub position: Vec2,
    /// In px/s.
    pub velocity: Vec2,
}

impl Body {
    /// Describes a body.
    pub fn new(mass: f64, position: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Self {
        Self { mass, position: position.into(), velocity: velocity.into() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coupling {
    /// The velocity that was handed in for the coming step.
    handed: Option<Vec2>,
    /// The velocity that the game should come back with, if nothing else touches the body.
    expected: Option<Vec2>,
    impulse: Vec2,
}

impl World {
    /// Makes a weight stand for the game's own body in the next step.
    ///
    /// In each of the game's physics steps, which must be as long as this world's: call this, call
    /// [`World::step`], apply [`World::body_impulse`] to the body, and then step the game's engine.
    ///
    /// ```
    /// use ropelab::{Body, Preset, RopeId, Vec2, World};
    ///
    /// let mut world = World::new(&Preset::default())?;
    /// let weight = world.add_weight(70.0, 0.0, RopeId::new(0).node(20))?;
    /// let (mut position, mut velocity) = (Vec2::new(0.0, 400.0), Vec2::new(200.0, 0.0));
    /// for _ in 0..120 {
    ///     world.set_body(weight, Body::new(70.0, position, velocity))?;
    ///     world.step()?;
    ///     velocity += world.body_impulse(weight)? / 70.0;
    ///     // The game's engine.
    ///     velocity.y += 981.0 * world.step_seconds();
    ///     position += velocity * world.step_seconds();
    ///     assert!(position.distance(world.weight(weight)?.position) < 1e-6);
    /// }
    /// # Ok::<(), ropelab::SimError>(())
    /// ```
    pub fn set_body(&mut self, weight: WeightId, body: Body) -> Result<(), SimError> {
        Weight::loose(body.mass, 0.0, Vec2::ZERO).validate().map_err(|fault| fault.under("body"))?;
        let (position, velocity) = (sane_point("position", body.position)?, sane_point("velocity", body.velocity)?);
        let ball = self.balls.find_mut(weight.get()).ok_or(SimError::NoSuchWeight(weight))?;
        let (owner, i) = ball.seat(weight.get());
        let expected = ball.coupling.expected.replace(velocity);
        ball.coupling.handed = Some(velocity);
        if std::mem::replace(&mut ball.mass, body.mass) != body.mass {
            self.reweigh(Some(owner));
        }
        let Some(strand) = self.find_mut(owner) else { return Ok(()) };
        // Only what the game did unexpectedly is passed on, so the solver keeps its smooth past.
        strand.nudge(i, velocity - expected.unwrap_or(strand.nodes[i].velocity));
        let offset = position - strand.nodes[i].at;
        let beside = [i.wrapping_sub(1), i].map(|link| strand.is_linked(link).then(|| (link, strand.length_of(link))));
        strand.nodes[i].shift(offset);
        for (link, length) in beside.into_iter().flatten() {
            let longer = strand.length_of(link) - length;
            strand.links[link].stretch += longer;
            strand.links[link].stretch_before += longer;
        }
        if expected.is_none() {
            strand.disturb();
        } else if offset != Vec2::ZERO {
            strand.wake();
        }
        Ok(())
    }

    /// The impulse in kg·px/s that the rope gave the body in the latest step, or 0 if none was set for it.
    pub fn body_impulse(&self, weight: WeightId) -> Result<Vec2, SimError> {
        Ok(self.balls.find(weight.get()).ok_or(SimError::NoSuchWeight(weight))?.coupling.impulse)
    }

    /// After a step: works out what each body must be told.
    pub(super) fn settle_bodies(&mut self) {
        let (seconds, gravity) = (self.step_seconds(), self.gravity());
        for place in 0..self.balls.len() {
            let (number, ball) = &self.balls[place];
            let mut coupling = Coupling::default();
            if let Some(handed) = ball.coupling.handed {
                let (owner, i) = ball.seat(*number);
                let node = self.find(owner).map(|strand| strand.nodes[i]).unwrap_or_default();
                let mean_velocity = (node.at - node.shown) / seconds;
                coupling.expected = Some(mean_velocity);
                coupling.impulse = (mean_velocity - handed - gravity * seconds) * ball.mass;
            }
            self.balls[place].1.coupling = coupling;
        }
    }
}
