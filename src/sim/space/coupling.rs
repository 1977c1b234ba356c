//! Hangs a body of the game's own physics engine from a rope.
//!
//! Reading the rope's force and applying it a frame later explodes on a stiff rope. So the body
//! is solved together with the rope, as a weight, and the game gets back the impulse that makes its
//! own engine arrive at the same place.
//!
//! A body that turns is handed in the same way, with its turn node standing for the angle.
//!
//! A frame may end between steps. The body then goes to a forecast of the node's place at that time. What a
//! forecast gets wrong is made up over the next frames, and never reaches the rope.
//!
//! The game's own forces show as a change of the body's velocity and place in each frame. `Fine` would follow each
//! such kick as a shock, so there the small ones go into a lag, which a steady force on the node makes up. The body
//! goes to the node's place plus that lag, and so feels only the rope.

use std::f64::consts::TAU;

use super::storage::Space;
use crate::math::{BoundingBox, Vec2};
use crate::params::{Accuracy, Solver};
use crate::scene::{RigidBodyId, WeightId};
use crate::sim::collision::Wall;
use crate::sim::dynamics::{Body, BodyId, Coupling, Forecast, ObjectId, ObjectMut, Seat, Site, TURN};
use crate::sim::error::SimError;
use crate::sim::saved::Motion;
use crate::sim::tolerance::{SMOOTH_ACCELERATION, Scale};

/// A shock does not last, so a forecast's acceleration is at most twice the last one's, and this many m/s² more.
const SUDDEN_ACCELERATION: f64 = 10.0;

/// A game's body that turns. Angles are in radians.
pub struct HandedBody {
    pub mass: f64,
    pub gyration: f64,
    pub centre: Motion,
    pub angle: f64,
    pub spin: f64,
}

impl Space {
    /// Gives a weight the mass, position and velocity of the game's body, as they are `owed` of a step after the latest step.
    pub fn hand_in(&mut self, weight: WeightId, mass: f64, centre: Motion, owed: f64) -> Result<(), SimError> {
        self.finish_jumps();
        let seat = self.objects.weight(weight)?.seat();
        let body = self.objects.bodies.find_mut(BodyId::Weight(weight)).ok_or(SimError::NoSuchWeight(weight))?;
        if std::mem::replace(&mut body.mass, mass) != mass {
            match seat.object {
                ObjectId::Rope(rope) => self.objects.weigh_rope(rope),
                ObjectId::Body(_) => body.weigh(),
            }
        }
        self.hand_in_node(BodyId::Weight(weight), 0, centre, owed);
        Ok(())
    }

    /// The same for a body that turns. All values must be valid.
    pub fn hand_in_rigid(&mut self, id: RigidBodyId, handed: HandedBody, owed: f64) -> Result<(), SimError> {
        let HandedBody { mass, gyration, centre, angle, spin } = handed;
        self.finish_jumps();
        let (owner, gravity) = (BodyId::Rigid(id), self.free_fall());
        let body = self.objects.bodies.find_mut(owner).ok_or(SimError::NoSuchBody(id))?;
        body.set_mass(mass, gyration);
        // An engine may give any of the angles that are whole turns apart.
        let expected = (body.nodes[TURN].at + body.couplings[TURN].ahead).x / gyration;
        let angle = angle + TAU * ((expected - angle) / TAU).round();
        excuse_short_fall(body, centre, gravity.length());
        let was = body.nodes.map(|node| node.at);
        self.hand_in_node(owner, 0, centre, owed);
        let [position, velocity] = [angle, spin].map(|turn| Vec2::new(turn * gyration, 0.0));
        self.hand_in_node(owner, TURN, Motion { position, velocity }, owed);
        self.bring_tied_nodes(id, was)
    }

    /// Moves what hangs from the ropes that have jumped. A body that the game handed in before a respawn stays
    /// where the game put it.
    pub(super) fn finish_jumps(&mut self) {
        let moved = self.attachments.follow_jumps(&mut self.objects);
        for index in (0..self.objects.bodies.len()).take_while(|_| !moved.is_empty()) {
            let body = &self.objects.bodies[index];
            let (id, seat, were) = (body.id, body.seat(), body.nodes.map(|node| node.at));
            let respawn = moved.get(&seat.object).filter(|jump| jump.stops && body.couplings[0].handed.is_some());
            let Some((jump, mut object)) = respawn.zip(self.objects.get_mut(seat.object)) else { continue };
            shift_node(&mut object, seat, -jump.offset);
            if let BodyId::Rigid(id) = id {
                self.bring_tied_nodes(id, were).ok();
            }
        }
    }

    /// Moves the nodes that are tied to a body as it has just been moved, from where its own nodes `were`. Their
    /// links are stretched, as those beside a weight would be.
    fn bring_tied_nodes(&mut self, id: RigidBodyId, were: [Vec2; 2]) -> Result<(), SimError> {
        let (body, rigid) = self.objects.rigid_body(id)?;
        let [was, now] = [were, body.nodes.map(|node| node.at)].map(|nodes| rigid.frame(nodes));
        let offset_of = |at: Vec2| now.place(at - rigid.centroid) - was.place(at - rigid.centroid);
        let mut moves: Vec<_> = self.nodes_tied_to(body.id).map(|(seat, at)| (seat, offset_of(at))).collect();
        moves.sort_by_key(|&(seat, _)| seat);
        moves.dedup_by_key(|&mut (seat, _)| seat);
        for (seat, offset) in moves {
            if let Some(mut object) = self.objects.get_mut(seat.object).filter(|it| it.nodes[seat.node].free > 0.0) {
                shift_node(&mut object, seat, offset);
            }
        }
        Ok(())
    }

    /// Each node that has been drawn right up to a body, with its point in the frame of the body's shape.
    pub fn nodes_tied_to(&self, id: BodyId) -> impl Iterator<Item = (Seat, Vec2)> {
        self.attachments.list.iter().filter(|it| it.intact && it.draw.is_done()).filter_map(move |it| match it.ends {
            [Site::Body { body, at }, Site::Node(node)] | [Site::Node(node), Site::Body { body, at }] => {
                (body == id).then_some((node.into(), at))
            }
            _ => None,
        })
    }

    /// Whether a wall or an obstacle may have met a node, or a body that turns, in the latest step.
    fn is_near_the_level(&self, seat: Seat) -> bool {
        let (node, level) = (self.objects.node_at(seat), &self.level);
        let reach = self.objects.get(seat.object).map_or(0.0, |object| object.state().bulk.reach);
        let travel = node.velocity.length() * self.step_seconds();
        let bounds = BoundingBox::around([node.step_start, node.at]).grown(reach + travel);
        level.obstacles.any_near(bounds)
            || Wall::all(&level.walls, level.down).iter().flatten().any(|wall| wall.reaches(bounds))
    }

    fn hand_in_node(&mut self, id: BodyId, place: usize, Motion { position, velocity }: Motion, owed: f64) {
        let Some(seat) = self.objects.body(id).map(|body| seat_of_node(body, place)) else { return };
        let (node, gravity) = (self.objects.node_at(seat), gravity_on(place, self.free_fall()));
        let may_have_landed = place != TURN && self.is_near_the_level(seat);
        let step_seconds = self.step_seconds();
        let sudden = Scale::of(&self.physics).px(SMOOTH_ACCELERATION) * step_seconds;
        let physics = self.objects.get(seat.object).map(|object| object.physics());
        let is_fine = physics.is_some_and(|it| it.solver == Solver::Implicit && it.accuracy == Accuracy::Fine);
        let Some(coupling) = self.objects.bodies.find_mut(id).map(|body| &mut body.couplings[place]) else { return };
        let (expected, offset) = (coupling.expected.replace(velocity), position - node.at - coupling.ahead);
        // Only what the game did unexpectedly is passed on, so the integrator stays second order. It did that
        // part of the way through the coming step, so the node gets only the rest before that step.
        let mut change = velocity - expected.unwrap_or_default();
        // The body is told a step's mean velocity, so after an impact the node is ahead of it. If the game's own level
        // has then stopped the body too, that is the same impact, and the node has had that much of it already.
        if let Some((expected, way)) = expected.zip(change.direction()).filter(|_| may_have_landed) {
            let shared = way.dot(node.velocity + coupling.lag.velocity - expected).min(change.length());
            if shared > sudden {
                change -= way * shared;
            }
        }
        let seconds = coupling.frame_seconds.max(step_seconds);
        let is_small = change.length().max(offset.length() / seconds) <= sudden * seconds / step_seconds;
        // The push of the game's own floor is a contact, which a force that is made up later would overshoot.
        let is_held_up = may_have_landed && change.dot(gravity) < 0.0;
        let (shift, early) = if is_fine && is_small && !is_held_up && expected.is_some() {
            coupling.add_to_lag(offset, change, owed * step_seconds);
            (Vec2::ZERO, Vec2::ZERO)
        } else {
            let early = change * (1.0 - owed);
            coupling.late += change - early;
            (offset, early)
        };
        coupling.handed = Some(velocity);
        coupling.entry += early;
        coupling.forecast.velocity += change;
        if expected.is_none() {
            coupling.forecast.acceleration = gravity;
        }
        let Some(mut object) = self.objects.get_mut(seat.object) else { return };
        object.nudge(seat.node, if expected.is_some() { early } else { early - node.velocity });
        shift_node(&mut object, seat, shift);
        if expected.is_none() {
            object.state.disturb();
        } else if offset != Vec2::ZERO || change != Vec2::ZERO {
            object.state.sleep.wake();
        }
    }

    /// Gives each node the changes of velocity that were kept back from it.
    pub fn apply_late_changes(&mut self) {
        for (body, place) in nodes_of(self.objects.bodies.len()) {
            let coupling = &mut self.objects.bodies[body].couplings[place];
            let late = std::mem::take(&mut coupling.late);
            if late != Vec2::ZERO {
                coupling.entry += late;
                self.objects.nudge(seat_of_node(&self.objects.bodies[body], place), late);
            }
        }
    }

    /// Chooses the forces that make up the lags, for a frame of so many steps that starts `owed` of a step after the
    /// latest.
    pub fn plan_lags(&mut self, owed: f64, steps: f64) {
        let seconds = self.step_seconds();
        for (body, place) in nodes_of(self.objects.bodies.len()) {
            let change = self.objects.bodies[body].couplings[place].lag.plan(owed * seconds, steps.max(1.0) * seconds);
            if change != Vec2::ZERO {
                let seat = seat_of_node(&self.objects.bodies[body], place);
                self.objects.get_mut(seat.object).iter_mut().for_each(|object| object.accelerate(seat.node, change));
            }
        }
    }

    /// Lists those forces in the inputs of their objects, for one step.
    pub(super) fn apply_lags(&mut self) {
        for (body, place) in nodes_of(self.objects.bodies.len()) {
            let acceleration = self.objects.bodies[body].couplings[place].lag.acceleration;
            if acceleration != Vec2::ZERO {
                let seat = seat_of_node(&self.objects.bodies[body], place);
                let Some(object) = self.objects.get_mut(seat.object) else { continue };
                object.state.inputs.forces.push((seat.node, acceleration * object.nodes[seat.node].mass));
            }
        }
    }

    /// After a step: starts a new forecast for each body that was handed in.
    pub(super) fn renew_forecasts(&mut self) {
        let (seconds, sudden) = (self.step_seconds(), SUDDEN_ACCELERATION * self.physics.pixels_per_metre);
        for (body, place) in nodes_of(self.objects.bodies.len()) {
            if self.objects.bodies[body].couplings[place].handed.is_none() {
                continue;
            }
            let node = self.objects.node_at(seat_of_node(&self.objects.bodies[body], place));
            let (coupling, travel) = (&mut self.objects.bodies[body].couplings[place], node.at - node.step_start);
            let mean_velocity = (travel + coupling.lag.step(seconds)) / seconds;
            let latest = (mean_velocity - std::mem::replace(&mut coupling.entry, mean_velocity)) / seconds;
            let max = 2.0 * coupling.forecast.acceleration.length() + sudden;
            let acceleration = if latest.length() > max { latest * (max / latest.length()) } else { latest };
            let velocity = mean_velocity + coupling.late + acceleration * (0.5 * seconds);
            coupling.forecast = Forecast { offset: coupling.lag.offset, velocity, acceleration, is_fresh: true };
            coupling.ahead -= travel;
        }
        self.apply_late_changes();
    }

    /// After a frame that ended `owed` of a step after the latest step: works out the impulse for each body that
    /// was handed in, and lets go of the rest.
    pub fn measure_impulses(&mut self, frame_seconds: f64, owed: f64) {
        let (step_seconds, gravity) = (self.step_seconds(), self.free_fall());
        for (body, place) in nodes_of(self.objects.bodies.len()) {
            let (body, gravity) = (&mut self.objects.bodies[body], gravity_on(place, gravity));
            let Some(handed) = body.couplings[place].handed.take() else {
                // Most bodies are never handed in, and have nothing to forget.
                if body.couplings[place].expected.is_some() {
                    body.couplings[place] = Coupling::default();
                }
                continue;
            };
            body.couplings[place].frame_seconds = frame_seconds;
            let Coupling { expected, ahead, impulse, forecast, lag, .. } = &mut body.couplings[place];
            let seconds = if std::mem::take(&mut forecast.is_fresh) { owed * step_seconds } else { frame_seconds };
            forecast.offset += (forecast.velocity + forecast.acceleration * (0.5 * seconds)) * seconds;
            forecast.velocity += forecast.acceleration * seconds;
            let course = forecast.velocity - forecast.acceleration * (0.5 * frame_seconds);
            // A short frame closes only its share of a gap, or it would need a wild velocity.
            let gap = forecast.offset - *ahead - course * frame_seconds;
            let velocity = course + gap / frame_seconds.max(step_seconds);
            *ahead = if owed == 0.0 && frame_seconds >= step_seconds {
                lag.offset
            } else {
                *ahead + velocity * frame_seconds
            };
            (*expected, *impulse) = (Some(velocity), (velocity - handed - gravity * frame_seconds) * body.mass);
        }
    }

    /// After a frame of no length.
    pub fn clear_impulses(&mut self) {
        self.objects.bodies.iter_mut().flat_map(|body| &mut body.couplings).for_each(|it| it.impulse = Vec2::ZERO);
    }
}

/// An engine that takes substeps falls less far in a frame than one that does not, by up to `g·h²/2`. If nothing else
/// has touched the body, that is no real move: it is kept from the ropes, and made up with the next impulse.
fn excuse_short_fall(body: &mut Body, Motion { position, velocity }: Motion, gravity: f64) {
    let (coupling, at) = (&mut body.couplings[0], body.nodes[0].at);
    let gained = gravity * coupling.frame_seconds;
    let is_untouched = coupling.expected.is_some_and(|expected| expected.distance(velocity) <= 0.1 * gained);
    if is_untouched && position.distance(at + coupling.ahead) <= 0.6 * gained * coupling.frame_seconds {
        coupling.ahead = position - at;
    }
}

/// (body, node) for both nodes of so many bodies.
fn nodes_of(bodies: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..bodies).flat_map(|body| [(body, 0), (body, TURN)])
}

/// The point mass that one of a body's nodes moves with.
fn seat_of_node(body: &Body, place: usize) -> Seat {
    if place == TURN { Seat { object: ObjectId::Body(body.id), node: TURN } } else { body.seat() }
}

fn gravity_on(place: usize, gravity: Vec2) -> Vec2 {
    if place == TURN { Vec2::ZERO } else { gravity }
}

/// Moves one node with no change of velocity, and stretches the links beside it to match.
fn shift_node(object: &mut ObjectMut, Seat { node, .. }: Seat, offset: Vec2) {
    let length_of = |object: &ObjectMut, link: usize| object.nodes[link].at.distance(object.nodes[link + 1].at);
    let beside = [node.wrapping_sub(1), node]
        .map(|link| object.links.get(link).filter(|link| link.intact).map(|_| (link, length_of(object, link))));
    object.nodes[node].shift(offset);
    for (link, length) in beside.into_iter().flatten() {
        let longer = length_of(object, link) - length;
        object.links[link].stretch += longer;
        object.links[link].stretch_before += longer;
    }
}
