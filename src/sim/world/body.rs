//! A body of the game's own physics engine, hung from a rope.

use super::stepping::World;
use crate::math::Vec2;
use crate::scene::{RigidBodyId, Weight, WeightId};
use crate::sim::error::{SimError, sane, sane_point, within};
use crate::sim::saved::Motion;
use crate::sim::space::HandedBody;

/// The least and the greatest radius of gyration of a body that is handed in, in px.
const GYRATION: [f64; 2] = [1e-6, 1e7];
/// In degrees. A wheel that an engine never wraps round takes years to get there.
const MAX_ANGLE: f64 = 1e12;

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

/// A body that turns, as the game's engine has it just before that engine's step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurningBody {
    /// In kg.
    pub mass: f64,
    /// Its moment of inertia about its centre of mass, in kg·px².
    pub inertia: f64,
    /// Where its centre of mass is.
    pub centre: Vec2,
    /// Of its centre of mass, in px/s.
    pub velocity: Vec2,
    /// Degrees from +x toward +y. Whole turns make no difference.
    pub angle: f64,
    /// In degrees a second.
    pub spin: f64,
}

impl TurningBody {
    /// Describes a body.
    pub fn new(
        mass: f64,
        inertia: f64,
        centre: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
        angle: f64,
        spin: f64,
    ) -> Self {
        Self { mass, inertia, centre: centre.into(), velocity: velocity.into(), angle, spin }
    }
}

/// The impulse that the game must apply to a body that turns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Impulse {
    /// Through its centre of mass, in kg·px/s.
    pub linear: Vec2,
    /// From +x toward +y, in kg·px²/s. Over the inertia, that is radians a second.
    pub angular: f64,
}

impl World {
    /// Makes a weight stand for the game's own body in the next step or frame.
    ///
    /// In each of the game's physics steps: call this, call [`World::advance`] with that step's length, apply
    /// [`World::body_impulse`] to the body, and then step the game's engine. If the game's steps are as long as
    /// this world's, [`World::step`] will do, and the body then keeps exactly to the rope.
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
        self.space.hand_in(weight, body.mass, Motion { position, velocity }, self.owed)
    }

    /// The impulse in kg·px/s that the rope gave the body in the latest step or frame, or 0 if none was set for it.
    pub fn body_impulse(&self, weight: WeightId) -> Result<Vec2, SimError> {
        Ok(self.space.objects.weight(weight)?.couplings[0].impulse)
    }

    /// Makes a rigid body stand for the game's own in the next step or frame, so that ropes can be attached to it
    /// anywhere. Use it as [`World::set_body`], with [`World::rigid_body_impulse`] for the answer.
    ///
    /// The game's centre of mass takes the place of the shape's, and its mass and inertia stay after the last call.
    pub fn set_rigid_body(&mut self, id: RigidBodyId, body: TurningBody) -> Result<(), SimError> {
        let TurningBody { mass, inertia, centre, velocity, angle, spin } = body;
        Weight::loose(mass, 0.0, Vec2::ZERO).validate().map_err(|fault| fault.under("body"))?;
        let inertia = within("inertia", inertia, mass * GYRATION[0] * GYRATION[0], mass * GYRATION[1] * GYRATION[1])?;
        let centre = Motion { position: sane_point("centre", centre)?, velocity: sane_point("velocity", velocity)? };
        let [angle, spin] = [within("angle", angle, -MAX_ANGLE, MAX_ANGLE)?, sane("spin", spin)?].map(f64::to_radians);
        self.space.hand_in_rigid(
            id,
            HandedBody { mass, gyration: (inertia / mass).sqrt(), centre, angle, spin },
            self.owed,
        )
    }

    /// All that acted on a rigid body in the latest step or frame, but for gravity. It is 0 if none was set for it.
    pub fn rigid_body_impulse(&self, id: RigidBodyId) -> Result<Impulse, SimError> {
        let (body, rigid) = self.space.objects.rigid_body(id)?;
        let [centre, turn] = body.couplings.map(|coupling| coupling.impulse);
        Ok(Impulse { linear: centre, angular: turn.x * rigid.gyration })
    }
}
