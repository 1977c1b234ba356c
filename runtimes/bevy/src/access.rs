//! Reading and pushing ropes from a game's systems.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{DAffine2, DVec2, Isometry2d, Rot2, Vec2};
use ropelab::{RopeId, SimError};

use crate::simulation::Simulations;

/// Every rope, by the entity of its [`Rope`](crate::Rope). A [`RopeScene`](crate::RopeScene) stands for its first
/// rope. A call gives `None` until the entity's preset has loaded.
#[derive(SystemParam)]
pub struct Ropes<'w> {
    simulations: ResMut<'w, Simulations>,
}

impl Ropes<'_> {
    /// The line of a rope, with its bends round corners.
    pub fn path(&self, entity: Entity) -> Option<impl Iterator<Item = Vec2>> {
        let simulation = self.simulations.of(entity)?;
        Some(simulation.ropes_of(entity).next()?.path().map(|point| simulation.to_game(point)))
    }

    /// The place that is a share `along` of the way from the first node. Its x axis points along the rope.
    pub fn pose_at(&self, entity: Entity, along: f32) -> Option<Isometry2d> {
        let simulation = self.simulations.of(entity)?;
        let pose = simulation.ropes_of(entity).next()?.pose_at(along.into());
        let direction = simulation.game_from_world.transform_vector2(DVec2::from_angle(pose.angle.to_radians()));
        Some(Isometry2d::new(simulation.to_game(pose.point), Rot2::radians(direction.to_angle() as f32)))
    }

    /// Cuts every link that crosses a line, and returns how many.
    pub fn cut_across(&mut self, from: Vec2, to: Vec2) -> Result<usize, SimError> {
        let mut count = 0;
        for simulation in self.simulations.worlds.values_mut() {
            let [from, to] = [from, to].map(|it| simulation.game_from_world.inverse().transform_point2(it.as_dvec2()));
            count += simulation.world.cut_across(from, to)?;
        }
        Ok(count)
    }

    /// The world that a rope is in, for every other call of ropelab.
    pub fn world(&mut self, entity: Entity) -> Option<RopeWorld<'_>> {
        let simulation = self.simulations.of_mut(entity)?;
        let rope = simulation.ropes_of(entity).next().map(|rope| rope.id());
        Some(RopeWorld { world: &mut simulation.world, rope, game_from_world: simulation.game_from_world })
    }
}

/// A rope's world. Its y points down, as in the workbench, so pass points and vectors through the calls here.
pub struct RopeWorld<'a> {
    /// The plug-in steps it, and moves the anchors of a [`Rope`](crate::Rope).
    pub world: &'a mut ropelab::World,
    /// The entity's rope. `None` for a scene that has no rope.
    pub rope: Option<RopeId>,
    game_from_world: DAffine2,
}

impl RopeWorld<'_> {
    /// A point of the game, for a call of the world.
    pub fn point(&self, point: Vec2) -> ropelab::Vec2 {
        self.game_from_world.inverse().transform_point2(point.as_dvec2()).into()
    }

    /// A velocity, a force or an impulse of the game, for a call of the world.
    pub fn vector(&self, vector: Vec2) -> ropelab::Vec2 {
        self.game_from_world.inverse().transform_vector2(vector.as_dvec2()).into()
    }

    /// A point that the world gave, in the game.
    pub fn game_point(&self, point: ropelab::Vec2) -> Vec2 {
        self.game_from_world.transform_point2(point.into()).as_vec2()
    }

    /// A vector that the world gave, in the game.
    pub fn game_vector(&self, vector: ropelab::Vec2) -> Vec2 {
        self.game_from_world.transform_vector2(vector.into()).as_vec2()
    }
}
