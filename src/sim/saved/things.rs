//! The ropes, bodies and level of a saved world. Each list is in the order of its ids.

use serde::{Deserialize, Serialize};

use super::strands::{Buoyancy, Hinge, Mount, RestShape};
use crate::math::Vec2;
use crate::params::{Overrides, Physics};
use crate::scene::{
    AnchorId, AttachmentId, NodeId, ObstacleId, RigidBodyId, RopeId, Shape, Walls, WeightId, Zone, ZoneId,
};
use crate::sim::event::Event;

#[derive(Serialize, Deserialize)]
pub struct Things {
    pub physics: Physics,
    pub y_up: bool,
    /// Gravity is switched off, whatever `physics` says.
    pub weightless: bool,
    pub walls: Walls,
    /// The y from which heights count when there is no floor.
    pub height_datum: f64,
    pub time: f64,
    pub steps: u64,
    pub next_ids: NextIds,
    pub ropes: Vec<Rope>,
    pub anchors: Vec<Anchor>,
    pub weights: Vec<Weight>,
    pub bodies: Vec<Body>,
    pub player: Option<PlayerBox>,
    pub obstacles: Vec<Obstacle>,
    pub attachments: Vec<Attachment>,
    /// Events since the latest step, such as a cut, which the next step reports.
    pub pending_events: Vec<Event>,
    /// Present while the flow of energy is being measured.
    pub energy_flow: Option<EnergyFlow>,
    #[serde(default)]
    pub forces: Forces,
    #[serde(default)]
    pub zones: Vec<(ZoneId, Zone)>,
}

/// The steady forces that a game has set. A thing that is named here may have been removed since the latest step.
#[derive(Default, Serialize, Deserialize)]
pub struct Forces {
    pub on_nodes: Vec<(NodeId, Vec2)>,
    pub on_weights: Vec<(WeightId, Vec2)>,
    pub on_bodies: Vec<(RigidBodyId, Vec2)>,
    /// In N·m.
    pub torques: Vec<(RigidBodyId, f64)>,
    /// The part of gravity that is along x.
    pub side_gravity: f64,
}

/// The number of the next id of each kind, since the id of a removed thing is not used again.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct NextIds {
    pub rope: u32,
    pub anchor: u32,
    pub weight: u32,
    pub obstacle: u32,
    pub rigid_body: u32,
    pub attachment: u32,
    #[serde(default)]
    pub zone: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Rope {
    pub id: RopeId,
    pub material: Overrides,
    /// One of each for every node.
    pub positions: Vec<Vec2>,
    pub velocities: Vec<Vec2>,
    /// One of each for every link. On a stiff rope the positions are too coarse to give either.
    pub stretches: Vec<f64>,
    pub tensions: Vec<f64>,
    pub torn_links: Vec<usize>,
    /// (link, time): the link does not tear before then, since the news of a tear nearby has yet to reach it.
    pub spared_links: Vec<(usize, f64)>,
    /// A link's rest length over `spring_equilibrium`.
    pub rest_length_scale: f64,
    /// The rest length of link 0 over that of the others. Only a spool changes it.
    pub first_link_scale: f64,
    /// (link, px): the link has come off a corner or a slide, and counts as this much shorter until it has opened out.
    pub folded_links: Vec<(usize, f64)>,
    pub reel_speed: f64,
    /// How many nodes a spool has added, less those that it has taken away.
    pub nodes_paid_out: isize,
    /// Obstacles that trapped it, and are not solid to it until they are clear.
    pub passes_through: Vec<ObstacleId>,
    pub loads: Vec<Load>,
    /// Both in order from node 0 to the last.
    pub bends: Vec<Bend>,
    pub eyes: Vec<Eye>,
    #[serde(default)]
    pub rest_shape: RestShape,
    /// How the rest shape stands while no anchor holds node 0.
    #[serde(default)]
    pub last_root: Mount,
    /// The part of the velocities that `inherit_motion` has given it.
    #[serde(default)]
    pub inherited_velocity: Vec2,
}

/// A mass that rests on a rope.
#[derive(Serialize, Deserialize)]
pub struct Load {
    /// The number that the game gave it.
    pub number: u32,
    pub along: f64,
    pub mass: f64,
}

/// Where a link goes round a corner, and so on which side of that it lies.
#[derive(Serialize, Deserialize)]
pub struct Bend {
    pub link: usize,
    pub around: Solid,
    /// Where the corner is. A circle's only corner is its centre.
    pub corner: Vec2,
    /// From the corner to the middle of the rope.
    pub radius: f64,
    /// Whether the link turns from +x toward +y there, going from node 0 toward the last.
    pub clockwise: bool,
    /// How far it turns, which may be more than a full circle.
    pub angle: f64,
}

/// What a link can bend round.
#[derive(Serialize, Deserialize)]
pub enum Solid {
    Obstacle(ObstacleId),
    /// A wheel.
    Body(RigidBodyId),
}

/// Where a link runs through a slide.
#[derive(Serialize, Deserialize)]
pub struct Eye {
    pub link: usize,
    pub slide: Slide,
    pub motion: Motion,
}

#[derive(Serialize, Deserialize)]
pub enum Slide {
    /// End 0 is the attachment's `a`, and end 1 its `b`.
    Attachment { id: AttachmentId, end: usize },
    /// The one from which the player hangs.
    Player,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Motion {
    pub position: Vec2,
    pub velocity: Vec2,
}

#[derive(Serialize, Deserialize)]
pub struct Anchor {
    pub id: AnchorId,
    pub position: Vec2,
    pub holds: Option<NodeId>,
    #[serde(default)]
    pub mount: Mount,
}

#[derive(Serialize, Deserialize)]
pub struct Weight {
    pub id: WeightId,
    pub mass: f64,
    pub radius: f64,
    pub drag: f64,
    /// It has no meaning while a node carries the weight.
    pub motion: Motion,
    pub holds: Option<NodeId>,
    /// The rope that it has come off, until the two are clear of each other.
    pub passes_through: Option<RopeId>,
    #[serde(default)]
    pub buoyancy: Buoyancy,
}

/// A body that turns.
#[derive(Serialize, Deserialize)]
pub struct Body {
    pub id: RigidBodyId,
    pub shape: Shape,
    pub mass: f64,
    /// A game may have given it another than its shape has.
    pub radius_of_gyration: f64,
    pub drag: f64,
    pub centre_of_mass: Motion,
    pub angle: f64,
    pub spin: f64,
    /// As [`Weight::passes_through`].
    pub passes_through: Option<RopeId>,
    #[serde(default)]
    pub buoyancy: Buoyancy,
}

#[derive(Serialize, Deserialize)]
pub struct PlayerBox {
    pub size: Vec2,
    /// Without one it glides.
    pub mass: Option<f64>,
    pub drag: f64,
    /// It has no meaning while a node carries the player.
    pub motion: Motion,
    pub tied_to: Option<NodeId>,
    pub hold: Option<Hold>,
    /// As [`Weight::passes_through`].
    pub passes_through: Option<RopeId>,
    #[serde(default)]
    pub buoyancy: Buoyancy,
}

/// The player's hold on a rope.
#[derive(Serialize, Deserialize)]
pub struct Hold {
    /// A hand or a slide.
    pub on: End,
    pub joint: Joint,
}

#[derive(Serialize, Deserialize)]
pub struct Obstacle {
    pub id: ObstacleId,
    pub shape: Shape,
    pub position: Vec2,
    pub angle: f64,
    #[serde(default)]
    pub soft: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Attachment {
    pub id: AttachmentId,
    pub a: End,
    pub b: End,
    pub break_force: Option<f64>,
    pub friction: f64,
    pub joint: Joint,
    #[serde(default)]
    pub hinge: Hinge,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum End {
    Node(NodeId),
    /// `at` is in the frame of the body's shape.
    Body {
        body: RigidBodyId,
        at: Vec2,
    },
    World {
        at: Vec2,
    },
    /// While it is intact, one of the rope's [`Eye`]s says where it is. `along` is where it started or came off.
    Slide {
        rope: RopeId,
        along: f64,
    },
    /// A spool does not change how much rope lies between a hand and the last node.
    Hand {
        rope: RopeId,
        links_from_last_node: f64,
    },
}

/// The state of two ends that are joined.
#[derive(Serialize, Deserialize)]
pub struct Joint {
    pub intact: bool,
    /// On the second end.
    pub force: Vec2,
    /// From the first end to the second, while they are still being drawn together.
    pub gap: Vec2,
    pub closing_speed: f64,
}

/// In J.
#[derive(Serialize, Deserialize)]
pub struct EnergyFlow {
    /// The world's energy when the measuring began, and when the rest was last added up.
    pub energy_at_start: f64,
    pub energy: f64,
    pub work: f64,
    pub air: f64,
    pub damping: f64,
    pub contacts: f64,
    pub tears: f64,
}
