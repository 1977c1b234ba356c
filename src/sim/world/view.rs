//! Reading a world.

use super::energy::Energy;
use super::state::{AnchorState, LinkState, NodeState, ObstacleState, PlayerState, WeightState};
use super::stepping::World;
use crate::math::Vec2;
use crate::params::{Overrides, Physics, Solver};
use crate::scene::{AnchorId, ObstacleId, RopeId, WeightId};
use crate::sim::collision::Obstacle;
use crate::sim::dynamics::{Anchor, Body, BodyId, BodyShape, Holder, Node, Object, ObjectId, Rope, Site, SolidId};
use crate::sim::error::SimError;

/// One rope of a world, for reading.
#[derive(Clone, Copy)]
pub struct RopeView<'a> {
    pub(super) world: &'a World,
    pub(super) rope: &'a Rope,
    /// For strips and poses: a point for each node, and a radius, in place of the rope's own.
    pub(super) drawn_as: Option<(&'a [Vec2], f64)>,
}

impl std::fmt::Debug for RopeView<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RopeView").field("id", &self.rope.id).field("nodes", &self.node_count()).finish()
    }
}

impl<'a> RopeView<'a> {
    /// Its id.
    pub fn id(&self) -> RopeId {
        self.rope.id
    }

    /// The moving obstacles that have trapped the rope. It passes through each until the two are clear.
    pub fn passes_through(&self) -> &[crate::scene::ObstacleId] {
        &self.rope.state.snag.passes_through
    }

    /// How many nodes it has, which is one more than its links.
    pub fn node_count(&self) -> usize {
        self.rope.nodes.len()
    }

    /// How many nodes [`Reeling::Spool`](crate::Reeling::Spool) has added after the head, or taken away if it is
    /// below 0. Every node but the head has had its number changed by this much.
    pub fn nodes_paid_out(&self) -> isize {
        self.rope.spool.paid_out.0
    }

    /// The present number of the node that had this one when the rope was made. `None` while it is on the spool.
    pub fn node_that_was(&self, node: usize) -> Option<usize> {
        self.rope.spool.paid_out.node(node).filter(|&node| node < self.node_count())
    }

    /// The shared tuning with this rope's overrides laid over it.
    pub fn physics(&self) -> &'a Physics {
        &self.rope.physics
    }

    /// Half its thickness at a share of its length: `radius`, times that key's curve.
    pub fn radius_at(&self, along: f64) -> f64 {
        self.rope.physics.radius * self.rope.physics.curves.radius.at(along)
    }

    /// The keys in which it differs from the shared tuning, as [`World::set_material`] takes them.
    pub fn material(&self) -> &'a Overrides {
        &self.rope.overrides
    }

    /// The anchor that holds node 0.
    pub fn root(&self) -> Option<AnchorId> {
        self.world.space.objects.holders_of(self.rope).find_map(|held| match held {
            (Holder::Anchor(anchor), 0) => Some(anchor),
            _ => None,
        })
    }

    /// Whether it has come to rest, and costs next to nothing until something disturbs it.
    pub fn is_asleep(&self) -> bool {
        self.rope.state.sleep.asleep.is_some()
    }

    /// Whether its head is tied to the pointer by [`Action::Tie`](crate::Action::Tie).
    pub fn is_tied(&self) -> bool {
        self.world.controls.pointer.tied.contains(&self.rope.id)
    }

    /// Where to draw each node: between the last two steps, so that motion is smooth at any frame rate.
    ///
    /// After [`World::advance`], a node on an anchor or a body that the game moves is where the game has that.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<'a> {
        (0..self.node_count()).map(self.placer())
    }

    /// One of [`RopeView::points`].
    pub(super) fn point(&self, node: usize) -> Vec2 {
        self.placer()(node)
    }

    /// The same for many nodes, with what they share looked up once.
    #[inline]
    pub(super) fn placer(&self) -> impl Fn(usize) -> Vec2 + Clone + use<'a> {
        let Self { world, rope, drawn_as } = *self;
        let (placement, lead) = (world.drawing.of(ObjectId::Rope(rope.id)), world.lead_of(rope));
        #[inline(always)]
        move |node| match drawn_as {
            Some((points, _)) => points[node],
            None => placement.point(node, &rope.nodes[node]) + lead,
        }
    }

    /// Where to draw a link between its two nodes, in order: the arcs of its bends round corners and pegs.
    /// There is nothing for a straight link, or for one that the rope does not have.
    pub fn link_path(&self, link: usize) -> impl Iterator<Item = Vec2> + Clone + use<'a> {
        let (world, rope) = (self.world, self.rope);
        let eyes = self.rope.state.path.eyes_of(link).iter().map(move |eye| world.eye_point(eye));
        eyes.chain(self.rope.state.path.bends_of(link).iter().flat_map(move |bend| {
            let travel = match bend.solid {
                SolidId::Obstacle(id) => {
                    world.space.level.obstacle(id).ok().map(|it| it.travel_at(bend.turn.centre, 1.0))
                }
                SolidId::Body(id) => {
                    world.space.objects.body(id).map(|wheel| wheel.centre().at - wheel.centre().step_start)
                }
            };
            let lag = travel.unwrap_or_default() * (1.0 - world.blend()) - world.lead_of(rope);
            bend.turn.points().map(move |point| point - lag)
        }))
    }

    /// Whether any link has a [`RopeView::link_path`].
    pub(crate) fn has_bent_links(&self) -> bool {
        !(self.rope.state.path.bends.is_empty() && self.rope.state.path.eyes.is_empty())
    }

    /// The whole line to draw: [`RopeView::points`], with each link's [`RopeView::link_path`] between them.
    /// It runs straight across a torn link, so draw a rope that may tear link by link.
    pub fn path(&self) -> impl Iterator<Item = Vec2> + Clone + use<'a> {
        let view = *self;
        // Most ropes have no bends, and their points alone are several times as quick to list.
        let plain = if self.has_bent_links() { 0 } else { self.node_count() };
        let bent = self.points().take(self.node_count() - plain).enumerate();
        let bent = bent.flat_map(move |(node, point)| std::iter::once(point).chain(view.link_path(node)));
        self.points().take(plain).chain(bent)
    }

    /// Every node, in order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = NodeState> + Clone + use<'a> {
        self.rope.nodes.iter().map(node_state)
    }

    /// One node.
    pub fn node(&self, node: usize) -> Option<NodeState> {
        self.rope.nodes.get(node).map(node_state)
    }

    /// Every link, in order. Link i joins nodes i and i + 1.
    pub fn links(&self) -> impl ExactSizeIterator<Item = LinkState> + Clone + use<'a> {
        let rope = self.rope;
        (0..rope.links.len()).map(move |link| link_state(rope, link))
    }

    /// One link.
    pub fn link(&self, link: usize) -> Option<LinkState> {
        (link < self.rope.links.len()).then(|| link_state(self.rope, link))
    }

    /// The greatest tension that any link bore during the latest step, in N, counting one that tore. A shock can
    /// come and go within a step, so this may be far more than [`RopeView::links`] shows. `None` if it had no link.
    pub fn peak_tension(&self) -> Option<f64> {
        let now = self.rope.links.iter().filter(|link| link.intact).map(|link| link.tension);
        let peak = now.chain(self.rope.state.passed_tension).reduce(f64::max)?;
        Some(peak / self.rope.physics.pixels_per_metre)
    }

    /// Each node's energy, with whatever it carries.
    pub fn energies(&self) -> impl ExactSizeIterator<Item = Energy> + Clone + use<'a> {
        self.world.energies(Object::Rope(self.rope))
    }
}

#[inline]
fn node_state(node: &Node) -> NodeState {
    NodeState { position: node.at, velocity: node.velocity }
}

#[inline]
fn link_state(rope: &Rope, i: usize) -> LinkState {
    let link = &rope.links[i];
    let tension = link.tension / rope.physics.pixels_per_metre;
    LinkState { length: rope.length_of(i), rest_length: rope.rest_of(i), tension, intact: link.intact }
}

impl World {
    /// One rope.
    pub fn rope(&self, rope: RopeId) -> Result<RopeView<'_>, SimError> {
        Ok(RopeView { world: self, rope: self.space.objects.rope(rope)?, drawn_as: None })
    }

    /// Every rope, oldest first.
    pub fn ropes(&self) -> impl Iterator<Item = RopeView<'_>> + Clone {
        self.space.objects.ropes.iter().map(|rope| RopeView { world: self, rope, drawn_as: None })
    }

    /// One anchor.
    pub fn anchor(&self, anchor: AnchorId) -> Result<AnchorState, SimError> {
        Ok(self.anchor_state(self.space.objects.anchor(anchor)?))
    }

    /// Every anchor, oldest first.
    pub fn anchors(&self) -> impl Iterator<Item = AnchorState> + Clone {
        self.space.objects.anchors.iter().map(|anchor| self.anchor_state(anchor))
    }

    fn anchor_state(&self, anchor: &Anchor) -> AnchorState {
        let holds = anchor.holds;
        let force = holds.and_then(|held| Some(self.load_on(self.space.objects.rope(held.rope).ok()?, held.node)));
        let goal = self.controls.guides.anchor_goal(anchor.id).filter(|_| self.drawing.follows_game());
        AnchorState {
            id: anchor.id,
            position: anchor.at,
            point: goal
                .or_else(|| self.point_on_sprite(anchor.id))
                .unwrap_or_else(|| anchor.step_start.lerp(anchor.at, self.blend())),
            holds,
            force: force.unwrap_or_default() / self.physics().pixels_per_metre,
            clamps: anchor.mount.clamps,
            angle: anchor.goal_angle,
            mirrored: anchor.mount.mirrored,
        }
    }

    /// The force on a node from gravity, air, steady forces, links, joints and attachments.
    fn load_on(&self, rope: &Rope, i: usize) -> Vec2 {
        if rope.physics.solver == Solver::Follow {
            return Vec2::ZERO;
        }
        let node = &rope.nodes[i];
        let ambient = Object::Rope(rope).ambient_at(i, Vec2::new(self.physics().wind, 0.0));
        let mut force = self.space.gravity() * node.mass + ambient.force_at(node.velocity) + rope.pull_on(i);
        rope.state.inputs.forces.iter().filter(|(place, _)| *place == i).for_each(|&(_, steady)| force += steady);
        let id = Site::Node(rope.id.node(i));
        for attached in Object::Rope(rope).attached_at(i) {
            let attachment =
                self.space.attachments.list.get(attached.attachment).filter(|it| it.ends[attached.end] == id);
            force += attachment.map_or(Vec2::ZERO, |it| if attached.end == 0 { -it.force } else { it.force });
        }
        force
    }

    /// One weight.
    pub fn weight(&self, weight: WeightId) -> Result<WeightState, SimError> {
        Ok(self.weight_state(weight, self.space.objects.weight(weight)?))
    }

    /// Every weight, oldest first.
    pub fn weights(&self) -> impl Iterator<Item = WeightState> + Clone {
        self.space.objects.bodies.iter().filter_map(|body| match body.id {
            BodyId::Weight(weight) => Some(self.weight_state(weight, body)),
            BodyId::Rigid(_) | BodyId::Player => None,
        })
    }

    /// The point mass that a body moves with, and where to draw it.
    fn centre_of(&self, body: &Body) -> (Node, Vec2) {
        let seat = body.seat();
        let node = self.space.objects.node_at(seat);
        (node, self.drawing.of(seat.object).point(seat.node, &node))
    }

    fn weight_state(&self, id: WeightId, body: &Body) -> WeightState {
        let (node, point) = self.centre_of(body);
        WeightState {
            id,
            position: node.at,
            point,
            velocity: node.velocity,
            mass: body.mass,
            radius: body.radius(),
            holds: body.holds,
        }
    }

    /// One obstacle.
    pub fn obstacle(&self, obstacle: ObstacleId) -> Result<ObstacleState<'_>, SimError> {
        Ok(self.obstacle_state(self.space.level.obstacle(obstacle)?))
    }

    /// Every obstacle, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = ObstacleState<'_>> + Clone {
        self.space.level.all_obstacles().map(|obstacle| self.obstacle_state(obstacle))
    }

    fn obstacle_state<'a>(&self, obstacle: &'a Obstacle) -> ObstacleState<'a> {
        let Obstacle { id, ref shape, step_start, pose, .. } = *obstacle;
        let drawn = step_start.toward(pose, self.blend());
        ObstacleState {
            id,
            shape,
            position: pose.at,
            point: drawn.at,
            angle: drawn.angle,
            soft: self.space.level.is_soft(id),
        }
    }

    /// The force in N with which ropes and weights pressed on an obstacle at the end of the latest step.
    pub fn obstacle_force(&self, obstacle: ObstacleId) -> Result<Vec2, SimError> {
        self.space.level.obstacle(obstacle)?;
        let touching = self.space.objects.contacts().filter(|contact| contact.key.1.obstacle() == Some(obstacle));
        let bends = self
            .space
            .objects
            .ropes
            .iter()
            .flat_map(|rope| &rope.state.path.bends)
            .filter(|bend| bend.solid == SolidId::Obstacle(obstacle));
        let wrapped = bends.fold(Vec2::ZERO, |sum, bend| sum + bend.force);
        Ok(touching.fold(wrapped, |sum, contact| sum - contact.force) / self.physics().pixels_per_metre)
    }

    /// Where to draw an anchor that is rooted on the player's sprite, unless the game has taken it over.
    fn point_on_sprite(&self, anchor: AnchorId) -> Option<Vec2> {
        let offset = self.controls.costume.as_ref()?.offset(&self.space, anchor, self.controls.player?.stance)?;
        let centre = self.centre_of(self.space.objects.body(BodyId::Player)?).1;
        self.controls.guides.anchor_goal(anchor).is_none().then_some(centre + offset)
    }

    /// How far ahead a rope is drawn so as to stay on the player's sprite, which it follows a step behind.
    fn lead_of(&self, rope: &Rope) -> Vec2 {
        let lead = |holder: &Holder| {
            let Holder::Anchor(anchor) = *holder else { return None };
            let node = rope.nodes[self.space.objects.held_by(*holder)?.node];
            Some(self.point_on_sprite(anchor)? - node.step_start.lerp(node.at, self.blend()))
        };
        if rope.is_worn { rope.holders.iter().find_map(lead).unwrap_or_default() } else { Vec2::ZERO }
    }

    /// The player's box, if the scene has one.
    pub fn player(&self) -> Option<PlayerState> {
        let body = self.space.objects.body(BodyId::Player)?;
        let BodyShape::Box { size, .. } = body.shape else { return None };
        let (node, point) = self.centre_of(body);
        let (tied, hold) = (body.holds, self.space.player_hold());
        let rope =
            tied.map(|node| node.rope).or(hold.map(|hold| hold.rope)).and_then(|id| self.space.objects.rope(id).ok());
        let along = hold.map(|hold| hold.along).or(rope.zip(tied).map(|(rope, tied)| rope.along_at(tied.node as f64)));
        let stance = self.controls.player.map(|player| player.stance).unwrap_or_default();
        Some(PlayerState {
            faces_left: stance.faces_left,
            animation: stance.animation,
            frame: self.controls.costume.as_ref().map_or(0, |costume| costume.frame(stance)),
            position: node.at,
            point,
            velocity: node.velocity,
            size,
            holds: tied.or(rope.zip(along).map(|(rope, along)| rope.id.node(rope.node_along(along)))),
            along,
            rides: hold.is_some_and(|hold| hold.rides),
        })
    }
}
