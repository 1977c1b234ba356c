//! The engine's calls on bodies, attachments and the preset's player. The script engine has none of these.

use ::godot::prelude::*;

use super::engine::{NONE, RopelabEngine, reported};
use super::vectors::{vec2, vector};
use crate::math::Vec2;
use crate::scene::{Attachment, AttachmentId, End, RigidBody, RigidBodyId, Shape};
use crate::sim::TurningBody;

/// Godot collides its own bodies with the level, so what stands for one is too small to touch it. In px.
const STAND_IN_RADIUS: f64 = 0.01;

impl RopelabEngine {
    /// Reads `["node", rope, node]`, `["slide", rope, along]`, `["body", body, at]` or `["world", at]`.
    fn end(&self, end: &VarArray) -> Option<End> {
        let (number, place) = (|| end.get(1)?.try_to::<u32>().ok(), end.back()?);
        Some(match end.front()?.to_string().as_str() {
            "node" => End::Node { rope: number()? as usize, node: self.node_id(number()?, place.try_to().ok()?)?.node },
            "slide" => End::Slide { rope: number()? as usize, along: place.try_to().ok()? },
            "body" => End::Body { body: number()? as usize, at: vec2(place.try_to().ok()?) },
            _ => End::World { at: self.local(place.try_to().ok()?) },
        })
    }
}

#[godot_api(secondary)]
impl RopelabEngine {
    /// Adds a body to stand for one of Godot's, about its centre of mass. It is refused, with no error printed,
    /// unless every rope is `Implicit`.
    #[func]
    fn add_stand_in(&mut self, pose: Transform2D) -> i64 {
        let body = RigidBody::new(Shape::Circle { radius: STAND_IN_RADIUS }, 1.0, self.local(pose.origin));
        let body = RigidBody { angle: f64::from(pose.rotation()).to_degrees(), ..body };
        self.world.add_rigid_body(&body).map_or(NONE, |id| id.get().into())
    }

    #[func]
    fn has_body(&self, body: u32) -> bool {
        self.world.rigid_body(RigidBodyId::new(body)).is_ok()
    }

    #[func]
    fn remove_body(&mut self, body: u32) {
        reported(self.world.remove_rigid_body(RigidBodyId::new(body)));
    }

    /// `motion` is the velocity, and in z the spin, that the body would have in this frame if it had no rope.
    #[func]
    fn hand_in_body(&mut self, body: u32, mass: f64, inertia: f64, pose: Transform2D, motion: Vector3, seconds: f64) {
        let fall = Vec2::new(0.0, self.world.physics().gravity * seconds);
        let velocity = vec2(Vector2::new(motion.x, motion.y)) - fall;
        let [angle, spin] = [pose.rotation(), motion.z].map(|radians| f64::from(radians).to_degrees());
        let state = TurningBody::new(mass, inertia, self.local(pose.origin), velocity, angle, spin);
        reported(self.world.set_rigid_body(RigidBodyId::new(body), state));
    }

    /// By how much the ropes changed that motion.
    #[func]
    fn get_body_kick(&self, body: u32) -> Vector3 {
        let id = RigidBodyId::new(body);
        let found = self.world.rigid_body(id).and_then(|body| Ok((body, self.world.rigid_body_impulse(id)?)));
        let Some((body, impulse)) = reported(found) else { return Vector3::ZERO };
        let Vector2 { x, y } = vector(impulse.linear / body.mass);
        Vector3::new(x, y, (impulse.angular / body.inertia) as real)
    }

    #[func]
    fn get_body_pose(&self, body: u32) -> Transform2D {
        let body = reported(self.world.rigid_body(RigidBodyId::new(body)));
        body.map(|body| self.pose(body.point, body.drawn_angle)).unwrap_or_default()
    }

    #[func]
    fn push_body(&mut self, body: u32, impulse: Vector2, at: Vector2) {
        reported(self.world.push_rigid_body(RigidBodyId::new(body), vec2(impulse), self.local(at)));
    }

    /// A `break_force` of 0 never breaks.
    #[func]
    fn attach(&mut self, a: VarArray, b: VarArray, break_force: f64, friction: f64) -> i64 {
        let Some((a, b)) = self.end(&a).zip(self.end(&b)) else { return NONE };
        let attachment =
            Attachment { break_force: (break_force > 0.0).then_some(break_force), friction, ..Attachment::new(a, b) };
        self.are_passes_stale = true;
        reported(self.world.add_attachment(&attachment)).map_or(NONE, |id| id.get().into())
    }

    /// False once it is removed, as it is along with its rope or body.
    #[func]
    fn has_attachment(&self, attachment: u32) -> bool {
        self.world.attachment(AttachmentId::new(attachment)).is_ok()
    }

    #[func]
    fn detach(&mut self, attachment: u32) {
        if self.has_attachment(attachment) {
            self.are_passes_stale = true;
            reported(self.world.remove_attachment(AttachmentId::new(attachment)));
        }
    }

    /// Where to draw its first end.
    #[func]
    fn get_attachment_point(&self, attachment: u32) -> Vector2 {
        let found = reported(self.world.attachment(AttachmentId::new(attachment)));
        found.map_or(Vector2::ZERO, |it| self.global(it.points[0]))
    }

    /// On its second end, in N.
    #[func]
    fn get_attachment_force(&self, attachment: u32) -> Vector2 {
        vector(reported(self.world.attachment(AttachmentId::new(attachment))).map(|it| it.force).unwrap_or_default())
    }

    /// Not finite if there is no player.
    #[func]
    fn get_player_point(&self) -> Vector2 {
        self.world.player().map_or(Vector2::INF, |player| self.global(player.point))
    }
}
