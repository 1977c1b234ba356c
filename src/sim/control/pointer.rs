//! The pointer: grabbing, throwing, plucking, and hooking a held node on to the anchors and weights in its path.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::math::{Track, Vec2};
use crate::scene::{AnchorId, NodeId, RigidBodyId, RopeId, WeightId};
use crate::sim::dynamics::{Body, BodyId, BodyKind, Holder, Seat};
use crate::sim::error::SimError;
use crate::sim::event::Event;
use crate::sim::saved::Grip;
use crate::sim::space::Space;
use crate::sim::tolerance::{HOOK_REACH, PICK_REACH, Scale};

/// A node grabbed from a little way off comes to the pointer in about this many seconds.
const DRAW_IN: f64 = 0.05;
/// A pluck moves this share of the rope on each side of it, and at least two links.
const PLUCK_SPREAD: f64 = 0.04;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pointer {
    /// The pointer's move in the latest step. `None` until it has been given a position.
    pub track: Option<Track>,
    pub(super) goal: Vec2,
    pub(super) seconds_left: f64,
    pub(super) velocity: Vec2,
    /// From the pointer to the held point, at the start and end of the latest step.
    pub(super) offset: Track,
    pub grip: Grip,
    /// The ropes whose heads follow the pointer.
    pub tied: BTreeSet<RopeId>,
    /// A game's goal for the pointer, to be reached by the end of a frame whose length is not known yet.
    pub frame_goal: Option<Vec2>,
    /// A game made the grip, so the pointer hooks nothing and picks nothing up.
    pub(super) only_holds: bool,
}

impl Pointer {
    /// Moves the pointer toward its goal for one step.
    pub fn glide(&mut self, seconds: f64) {
        let Some(Track { to: from, .. }) = self.track else { return };
        let share = if self.seconds_left > seconds * (1.0 + 1e-9) { seconds / self.seconds_left } else { 1.0 };
        if self.seconds_left < -2.0 * seconds {
            self.velocity = Vec2::ZERO;
        }
        self.seconds_left = (self.seconds_left - seconds).max(-1.0);
        self.track = Some(Track { from, to: from.lerp(self.goal, share) });
        let offset = self.offset.to * (DRAW_IN / (DRAW_IN + seconds));
        self.offset = Track { from: self.offset.to, to: if offset.length() < 1e-3 { Vec2::ZERO } else { offset } };
    }

    /// Sends the pointer to a point, over some seconds or at once.
    fn point(&mut self, to: Vec2, seconds: f64) {
        let glides = seconds > 0.0 && self.track.is_some();
        self.velocity = if glides { (to - self.goal) / seconds.max(1e-6) } else { Vec2::ZERO };
        (self.goal, self.seconds_left) = (to, seconds);
        if !glides {
            self.track = Some(Track::still(to));
        }
    }

    pub fn move_to(&mut self, space: &mut Space, to: Vec2, seconds: f64) {
        self.point(to, seconds);
        if self.track.is_some_and(|track| track.to == self.goal) {
            space.objects.wake_pulled();
        }
    }

    /// Makes a glide that has just been asked for end this many seconds later.
    pub fn delay(&mut self, seconds: f64) {
        self.seconds_left += seconds;
    }

    /// The pointer's position this many seconds after the latest step.
    pub fn ahead(&self, seconds: f64) -> Option<Vec2> {
        Some(
            self.track?.to.lerp(self.goal, if seconds < self.seconds_left { seconds / self.seconds_left } else { 1.0 }),
        )
    }

    /// The point mass that the pointer holds.
    pub fn held(&self, space: &Space) -> Option<Seat> {
        match self.grip {
            Grip::Open | Grip::Empty => None,
            Grip::Node { node, .. } => Some(node.into()),
            Grip::Weight(weight) => space.objects.weight(weight).ok().map(Body::seat),
            Grip::Body { body, .. } => space.objects.rigid_body(body).ok().map(|(body, _)| body.seat()),
        }
    }

    /// Takes hold of something that is at a point.
    fn close_on(&mut self, space: &mut Space, grip: Grip, at: Vec2) {
        self.held(space).into_iter().for_each(|seat| space.objects.disturb(seat));
        if self.track.is_none() {
            self.point(at, 0.0);
        }
        self.offset = Track::still(at - self.track.map_or(at, |track| track.to));
        (self.grip, self.only_holds) = (grip, false);
        self.held(space).into_iter().for_each(|seat| space.objects.disturb(seat));
    }

    /// For a game: jumps to a point and takes a grip, which must be on something that exists.
    pub fn take_hold(&mut self, space: &mut Space, grip: Grip, at: Vec2) {
        self.let_go(space);
        self.point(at, 0.0);
        (self.grip, self.frame_goal) = (grip, None);
        let centre = self.held(space).filter(|_| !matches!(grip, Grip::Body { .. }));
        self.close_on(space, grip, centre.map_or(at, |seat| space.objects.node_at(seat).at));
        self.only_holds = true;
    }

    /// Lets go without a throw.
    pub fn let_go(&mut self, space: &mut Space) {
        self.held(space).into_iter().for_each(|seat| space.objects.disturb(seat));
        self.grip = Grip::Open;
    }

    /// Sets off for a game's goal, to arrive so many seconds after the latest step.
    pub fn begin_frame(&mut self, space: &mut Space, seconds: f64) {
        if let Some(goal) = self.frame_goal.take() {
            self.move_to(space, goal, seconds);
        }
    }

    pub fn press(&mut self, space: &mut Space) {
        self.close_on(space, Grip::Empty, self.goal);
    }

    pub fn grab(&mut self, space: &mut Space, rope: RopeId, along: f64) -> Result<(), SimError> {
        let node = rope.node(space.objects.rope(rope)?.node_along(along));
        self.close_on(space, Grip::Node { node, armed: false }, space.objects.node_at(node.into()).at);
        unhook(space, node);
        Ok(())
    }

    pub fn grab_weight(&mut self, space: &mut Space, weight: WeightId) -> Result<(), SimError> {
        let at = space.objects.node_at(space.objects.weight(weight)?.seat()).at;
        self.close_on(space, Grip::Weight(weight), at);
        Ok(())
    }

    pub fn grab_body(&mut self, space: &mut Space, body: RigidBodyId, at: Vec2) -> Result<(), SimError> {
        let (held, _) = space.objects.rigid_body(body)?;
        self.close_on(space, Grip::Body { body, at }, held.centre().at + held.arm(at));
        Ok(())
    }

    /// Lets go, and throws the held object with a velocity, or else with the pointer's own.
    pub fn release(&mut self, space: &mut Space, velocity: Option<Vec2>) {
        let mut velocity = velocity.unwrap_or(self.velocity);
        // The held point of a body gets this velocity, and the body keeps its spin.
        if let Grip::Body { body, at } = self.grip
            && let Ok((body, _)) = space.objects.rigid_body(body)
        {
            velocity -= body.arm(at).perp() * body.spin();
        }
        self.held(space).into_iter().for_each(|seat| space.objects.set_velocity(seat, velocity));
        self.grip = Grip::Open;
    }

    /// Makes a rope's head follow the pointer, or stop following.
    pub fn tie(&mut self, space: &mut Space, rope: RopeId, tied: bool) -> Result<(), SimError> {
        space.objects.rope(rope)?;
        space.objects.disturb(rope.node(0).into());
        if tied {
            self.tied.insert(rope);
            unhook(space, rope.node(0));
        } else {
            self.tied.remove(&rope);
        }
        Ok(())
    }

    /// Lets go of a rope that has been removed.
    pub fn forget(&mut self, rope: RopeId) {
        self.tied.remove(&rope);
        if matches!(self.grip, Grip::Node { node, .. } if node.rope == rope) {
            self.grip = Grip::Open;
        }
    }

    /// Before a step: pulls the held point mass along the pointer's track.
    pub fn lead_held(&self, space: &mut Space) {
        if let Some((track, seat)) = self.track.zip(self.held(space)) {
            let at = if let Grip::Body { at, .. } = self.grip { at } else { Vec2::ZERO };
            space.inputs.lead_point(
                seat,
                at,
                Track { from: track.from + self.offset.from, to: track.to + self.offset.to },
            );
        }
    }

    /// After a step: keeps hold of the same node of a rope that a spool has renumbered.
    pub fn follow_spool(&mut self, space: &Space) {
        if let Grip::Node { node, .. } = &mut self.grip
            && let Ok(rope) = space.objects.rope(node.rope)
        {
            node.node = rope.spool.just_paid_out.nearest_node(node.node);
        }
    }

    /// After a step: a held node picks up a weight or hooks on an anchor that it passed. With nothing
    /// held, the anchors that the pointer passed let go.
    pub fn catch_what_it_passed(&mut self, space: &mut Space) -> Result<(), SimError> {
        match (self.grip, self.track) {
            _ if self.only_holds => {}
            (Grip::Empty, Some(track)) => {
                while let Some(anchor) = anchor_passed(space, track, true) {
                    space.objects.detach(Holder::Anchor(anchor));
                    space.events.push(Event::Unhooked { anchor });
                }
            }
            (Grip::Node { node, armed }, _) => {
                let held = space.objects.node_at(node.into());
                let path = Track { from: held.step_start, to: held.at };
                if let Some(weight) = weight_passed(space, path, held.radius + Scale::of(&space.physics).px(PICK_REACH))
                {
                    space.objects.pick_up(weight, node)?;
                    space.events.push(Event::PickedUp { weight, node });
                }
                match anchor_passed(space, path, false) {
                    Some(anchor) if armed => {
                        space.objects.attach(Holder::Anchor(anchor), node)?;
                        space.events.push(Event::Hooked { anchor, node });
                        self.release(space, Some(Vec2::ZERO));
                    }
                    Some(_) => {}
                    None => self.grip = Grip::Node { node, armed: true },
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Makes every anchor that holds a node let go.
fn unhook(space: &mut Space, node: NodeId) {
    for holder in space.objects.rope(node.rope).map(|rope| rope.holders.clone()).unwrap_or_default() {
        if let Holder::Anchor(anchor) = holder
            && space.objects.held_by(holder) == Some(node)
        {
            space.objects.detach(holder);
            space.events.push(Event::Unhooked { anchor });
        }
    }
}

fn passes(path: Track, point: Vec2, reach: f64) -> bool {
    point.distance(point.nearest_on(path.from, path.to).0) <= reach
}

/// The oldest anchor beside a path: one that holds a node if `holding`, and a free one if not.
fn anchor_passed(space: &Space, path: Track, holding: bool) -> Option<AnchorId> {
    let reach = Scale::of(&space.physics).px(HOOK_REACH);
    let mut beside = space.objects.anchors.iter().filter(|anchor| passes(path, anchor.at, reach));
    beside.find(|anchor| anchor.holds.is_some() == holding).map(|anchor| anchor.id)
}

/// The newest loose weight whose surface is within reach of a path. One that is still being dropped does not count.
fn weight_passed(space: &Space, path: Track, reach: f64) -> Option<WeightId> {
    space.objects.bodies.iter().rev().find_map(|body| {
        let BodyId::Weight(weight) = body.id else { return None };
        let loose = body.kind == BodyKind::Dynamic && body.ignores.is_none();
        (loose && passes(path, body.centre().at, body.centre().radius + reach)).then_some(weight)
    })
}

/// Adds a smooth bump of velocity.
pub fn pluck(space: &mut Space, rope: RopeId, along: f64, velocity: Vec2) -> Result<(), SimError> {
    let links = space.objects.rope(rope)?.links.len() as f64;
    let spread = (PLUCK_SPREAD * links).max(2.0);
    space.objects.add_velocities(rope, |node| {
        let away = (node as f64 - along * links) / spread;
        let bump = (1.0 - away * away).max(0.0);
        velocity * (bump * bump)
    })
}
