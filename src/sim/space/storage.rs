//! What a space holds, and how it is looked up.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;
use crate::params::Physics;
use crate::scene::{AnchorId, Invalid, NodeId, ObstacleId, RopeId, Walls, WeightId};
use crate::sim::collision::{Obstacle, Obstacles};
use crate::sim::dynamics::{
    Anchor, Attachment, Attachments, Body, BodyId, BodyKind, CachedContact, EnergyAccount, Holder, Node, Object,
    ObjectId, ObjectMut, Pull, Rope, SteadyForces, Store,
};
use crate::sim::error::SimError;
use crate::sim::event::{Effort, Event};
use crate::sim::solver::Stepper;

/// The point mass that something moves with: a node of a rope, or the centre of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat {
    pub object: ObjectId,
    pub node: usize,
}

impl From<NodeId> for Seat {
    fn from(NodeId { rope, node }: NodeId) -> Self {
        Self { object: ObjectId::Rope(rope), node }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Clock {
    pub steps: u64,
    /// The time and step count when the step rate last changed.
    pub epoch: (f64, u64),
}

/// The number of the next id of each kind.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct NextIds {
    pub rope: u32,
    pub anchor: u32,
    pub weight: u32,
    pub obstacle: u32,
    pub rigid_body: u32,
    pub attachment: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Space {
    pub(super) physics: Physics,
    /// 1 where y points down, and −1 where it points up.
    pub(super) down: f64,
    pub(super) weightless: bool,
    pub(super) walls: Walls,
    /// The y from which heights count when there is no floor.
    pub(super) datum: f64,

    pub(super) ropes: Store<Rope>,
    pub(super) bodies: Store<Body>,
    pub(super) anchors: Store<Anchor>,
    pub(super) obstacles: Obstacles,
    /// What each anchor, weight and player holds.
    pub(super) attachments: Attachments,
    /// Knots, hinges and slides; and whether any has come or gone since their junctions were found.
    pub(super) rigging: Store<Attachment>,
    pub(super) junctions_are_stale: bool,
    pub(super) next_ids: NextIds,

    /// Over all ropes.
    #[serde(skip)]
    pub(super) node_count: usize,
    /// Ropes that have gained a weight since they were last weighed as a whole.
    pub(super) unweighed: Vec<RopeId>,
    /// Everything has been woken since the latest step.
    pub(super) all_awake: bool,
    /// What is to be led where in the next step.
    pub(super) leads: Vec<(ObjectId, Pull)>,
    pub(super) forces: SteadyForces,

    pub(super) clock: Clock,
    pub(super) events: Vec<Event>,
    pub(super) effort: Effort,
    pub(super) energy_account: Option<EnergyAccount>,
    /// Working memory, on which no result depends.
    #[serde(skip)]
    pub(super) stepper: Stepper,
}

/// Refuses one more thing when there are `limit` already.
pub(super) fn check_room(things: &str, count: usize, limit: usize) -> Result<(), SimError> {
    if count < limit {
        Ok(())
    } else {
        Err(Invalid::new(format!("are at their limit of {limit}")).under(things).into())
    }
}

impl Space {
    /// The tuning and the walls must be valid. `down` is 1 where y points down, and −1 where it points up.
    pub fn new(physics: &Physics, walls: Walls, down: f64) -> Self {
        Self {
            physics: *physics,
            down,
            weightless: false,
            walls,
            datum: 0.0,
            ropes: Store::default(),
            bodies: Store::default(),
            anchors: Store::default(),
            obstacles: Obstacles::default(),
            attachments: Attachments::default(),
            rigging: Store::default(),
            junctions_are_stale: false,
            next_ids: NextIds::default(),
            node_count: 0,
            unweighed: Vec::new(),
            all_awake: true,
            leads: Vec::new(),
            forces: SteadyForces::default(),
            clock: Clock::default(),
            events: Vec::new(),
            effort: Effort::default(),
            energy_account: None,
            stepper: Stepper::default(),
        }
    }

    /// Becomes a copy of another space, but keeps its own working memory.
    pub fn restore(&mut self, kept: &Self) {
        *self = Self { stepper: std::mem::take(&mut self.stepper), ..kept.clone() };
    }

    pub fn physics(&self) -> &Physics {
        &self.physics
    }

    /// Changes the shared tuning without stopping the motion.
    pub fn set_physics(&mut self, physics: &Physics) -> Result<(), SimError> {
        physics.validate()?;
        if physics.step_hz != self.physics.step_hz {
            self.clock.epoch = (self.time(), self.clock.steps);
        }
        self.physics = *physics;
        for rope in self.ropes.iter_mut() {
            rope.retune(physics);
        }
        self.bodies.iter_mut().for_each(|body| body.retune(physics));
        self.weigh_all_ropes();
        Ok(())
    }

    /// 1 where y points down, and −1 where it points up.
    pub fn down(&self) -> f64 {
        self.down
    }

    pub fn gravity(&self) -> Vec2 {
        Vec2::new(0.0, if self.weightless { 0.0 } else { self.physics.gravity * self.down })
    }

    /// Turns gravity off or on, whatever the tuning says.
    pub fn set_weightless(&mut self, weightless: bool) {
        if std::mem::replace(&mut self.weightless, weightless) != weightless {
            self.objects_mut().for_each(|object| object.state.disturb());
        }
    }

    /// The y from which heights count.
    pub fn ground_level(&self) -> f64 {
        self.walls.floor.unwrap_or(self.datum)
    }

    pub fn ropes(&self) -> &[Rope] {
        &self.ropes
    }

    pub fn rope(&self, rope: RopeId) -> Result<&Rope, SimError> {
        self.ropes.find(rope).ok_or(SimError::NoSuchRope(rope))
    }

    pub(super) fn rope_mut(&mut self, rope: RopeId) -> Result<&mut Rope, SimError> {
        self.ropes.find_mut(rope).ok_or(SimError::NoSuchRope(rope))
    }

    /// The rope that a node is on, if there is such a node.
    pub(super) fn rope_with(&mut self, node: NodeId) -> Result<&mut Rope, SimError> {
        let rope = self.rope_mut(node.rope)?;
        if node.node < rope.nodes.len() { Ok(rope) } else { Err(SimError::NoSuchNode(node)) }
    }

    /// The weights, then the bodies that turn, each oldest first; and then the player.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    pub fn body(&self, body: BodyId) -> Option<&Body> {
        self.bodies.find(body)
    }

    pub fn weight(&self, weight: WeightId) -> Result<&Body, SimError> {
        self.body(BodyId::Weight(weight)).ok_or(SimError::NoSuchWeight(weight))
    }

    pub fn anchors(&self) -> &[Anchor] {
        &self.anchors
    }

    pub fn anchor(&self, anchor: AnchorId) -> Result<&Anchor, SimError> {
        self.anchors.find(anchor).ok_or(SimError::NoSuchAnchor(anchor))
    }

    pub fn obstacles(&self) -> &[Obstacle] {
        self.obstacles.list()
    }

    pub fn obstacle(&self, obstacle: ObstacleId) -> Result<&Obstacle, SimError> {
        self.obstacles.list().find(obstacle).ok_or(SimError::NoSuchObstacle(obstacle))
    }

    pub fn attachments(&self) -> &Attachments {
        &self.attachments
    }

    /// The ropes, and then the bodies that no rope carries.
    pub fn objects(&self) -> impl Iterator<Item = Object<'_>> + Clone {
        let loose = self.bodies.iter().filter(|body| body.kind != BodyKind::Carried);
        self.ropes.iter().map(Object::Rope).chain(loose.map(Object::Body))
    }

    pub(super) fn objects_mut(&mut self) -> impl Iterator<Item = ObjectMut<'_>> {
        self.ropes.iter_mut().map(ObjectMut::from).chain(self.bodies.iter_mut().map(ObjectMut::from))
    }

    pub fn object(&self, object: ObjectId) -> Option<Object<'_>> {
        match object {
            ObjectId::Rope(rope) => self.ropes.find(rope).map(Object::Rope),
            ObjectId::Body(body) => self.bodies.find(body).map(Object::Body),
        }
    }

    pub(super) fn object_mut(&mut self, object: ObjectId) -> Option<ObjectMut<'_>> {
        match object {
            ObjectId::Rope(rope) => self.ropes.find_mut(rope).map(ObjectMut::from),
            ObjectId::Body(body) => self.bodies.find_mut(body).map(ObjectMut::from),
        }
    }

    /// The node that carries a body, or else its own centre.
    pub fn seat_of(&self, body: &Body) -> Seat {
        let carrier = (body.kind == BodyKind::Carried).then(|| self.attachments.node_of(Holder::Body(body.id)));
        carrier.flatten().map_or(Seat { object: ObjectId::Body(body.id), node: 0 }, Seat::from)
    }

    /// The state of a seat, which is all zeros if it is gone.
    pub fn node_at(&self, seat: Seat) -> Node {
        self.object(seat.object).map(|object| object.nodes()[seat.node]).unwrap_or_default()
    }

    /// Every contact at the end of the latest step.
    pub fn contacts(&self) -> impl Iterator<Item = &CachedContact> {
        self.objects().flat_map(|object| &object.state().warm.contacts)
    }

    /// Wakes everything, since any of it may have been resting on what has just changed.
    pub(super) fn wake_all(&mut self) {
        if !std::mem::replace(&mut self.all_awake, true) {
            self.objects_mut().for_each(|object| object.state.sleep.wake());
        }
    }

    /// Queues an event.
    pub fn report(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Moves the queued events to the end of a list.
    pub fn drain_events(&mut self, into: &mut Vec<Event>) {
        into.append(&mut self.events);
    }
}
