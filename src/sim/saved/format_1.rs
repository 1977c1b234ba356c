//! Opens a world of format 1, which release 0.2.0 wrote.
//!
//! That format was the solver's memory, field for field. These types name the fields that [`State`] needs, as they
//! were then, and the rest are skipped. Forces were in kg·px/s², and angles of bends and bodies in radians.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{self as saved, Motion, State};
use crate::math::Vec2;
use crate::params::{Overrides, Physics, PhysicsChanges};
use crate::scene::{
    self, AnchorId, AttachmentId, Keys, NodeId, ObstacleId, RigidBodyId, RopeId, Shape, Take, Walls, WeightId,
    migrate_physics,
};
use crate::sim::event::Event;

/// The version of the preset format in which the tuning was written.
const PRESET_VERSION: u32 = 2;
/// The id under which the player's hold was listed among the attachments.
const PLAYER_HOLD: AttachmentId = AttachmentId::new(u32::MAX);

/// Declares types that are only ever read, each on one line.
macro_rules! read {
    ($($item:item)*) => { $(#[derive(Deserialize)] $item)* };
}

read! {
    pub struct FormatOne {
        pixels_per_unit: f64, space: Space, controls: Controls, preset_ropes: Vec<RopeId>, owed: f64, events: Vec<Event>,
    }
    struct Space {
        physics: PhysicsChanges, down: f64, weightless: bool, walls: Walls, datum: f64, clock: Clock, next_ids: saved::NextIds,
        ropes: Vec<Rope>, bodies: Vec<Body>, anchors: Vec<Anchor>, obstacles: Obstacles,
        attachments: BTreeMap<Holder, NodeId>, rigging: Vec<Attachment>,
        events: Vec<Event>, energy_account: Option<EnergyAccount>,
    }
    /// `epoch` is the time and the step count when the step rate last changed.
    struct Clock { steps: u64, epoch: (f64, u64) }
    struct EnergyAccount { at_start: f64, after_solve: f64, flow: Flow }
    struct Flow { work: f64, air: f64, damping: f64, contacts: f64, tears: f64 }

    struct Rope {
        id: RopeId, nodes: Vec<Node>, links: Vec<Link>, overrides: Overrides,
        reel: Reel, spool: Spool, loads: BTreeMap<u32, Load>, state: Path,
    }
    /// The vectors start with the position and the velocity.
    struct Node([Vec2; 5], IgnoredAny);
    /// (stretch, stretch before, tension, spared until), and whether it is intact.
    struct Link([f64; 4], bool);
    struct Reel { scale: f64, speed: f64 }
    struct Spool { share: f64, paid_out: isize }
    struct Load { along: f64, mass: f64 }
    struct Path { bends: Vec<Bend>, folds: Vec<Fold>, eyes: Vec<Eye> }
    struct Bend { link: usize, obstacle: ObstacleId, turn: Turn }
    /// The radius is below 0 where the link turns from +y toward +x.
    struct Turn { centre: Vec2, radius: f64, angle: f64 }
    struct Fold { link: usize, shortfall: f64 }
    struct Eye { attachment: AttachmentId, end: usize, link: usize, at: Vec2, velocity: Vec2 }

    /// The x of its second node is its angle times its radius of gyration.
    struct Body { id: BodyId, kind: Kind, shape: BodyShape, mass: f64, drag: f64, nodes: [Node; 2], ignores: Option<RopeId> }
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    enum BodyId { Weight(WeightId), Rigid(RigidBodyId), Player }
    #[derive(PartialEq)]
    enum Kind { Dynamic, Kinematic, Carried }
    enum BodyShape { Circle { radius: f64 }, Box { size: Vec2 }, Rigid(Rigid) }
    struct Rigid { shape: Shape, gyration: f64, drag: f64 }
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Holder { Anchor(AnchorId), Body(BodyId) }
    struct Anchor { id: AnchorId, at: Vec2 }
    struct Obstacles { list: Vec<Obstacle> }
    /// The second pose is the present one.
    struct Obstacle { id: ObstacleId, shape: Shape, poses: [Pose; 3] }
    struct Pose { at: Vec2, angle: f64 }

    struct Attachment {
        id: AttachmentId, ends: [Site; 2], break_force: Option<f64>, friction: f64, intact: bool, force: Vec2, draw: Draw,
    }
    #[derive(Clone, Copy)]
    enum Site { Node(NodeId), Body { body: BodyId, at: Vec2 }, World(Vec2), Grasp(Grasp), Slide { rope: RopeId, along: f64 } }
    #[derive(Clone, Copy)]
    struct Grasp { rope: RopeId, from_tail: [f64; 2] }
    struct Draw { offset: Vec2, speed: f64 }

    struct Controls { guides: Guides, pointer: Pointer, keys: Keys, player: Option<Player>, playback: Option<Playback> }
    struct Guides {
        anchors: BTreeMap<AnchorId, Guide<Vec2>>, obstacles: BTreeMap<ObstacleId, Guide<Pose>>,
        loads: BTreeMap<(RopeId, u32), Move<Load>>, heads: BTreeMap<RopeId, Driver>,
    }
    enum Guide<Place> { Driver(Driver), Game(Move<Place>) }
    struct Move<Place> { from: Place, to: Place }
    struct Driver { driver: scene::Driver, state: Progress }
    struct Progress { base: Vec2, wave: Vec2, velocity: Vec2, angle: f64, pointer_inside: u64, kicks: u64 }
    struct Pointer {
        track: Option<Move<Vec2>>, goal: Vec2, seconds_left: f64, velocity: Vec2, offset: Move<Vec2>,
        grip: saved::Grip, tied: Vec<RopeId>,
    }
    struct Player { speed: f64, jump: f64, climbing: Climbing }
    struct Climbing { speed: f64, up: Option<f64> }
    struct Playback { take: Take, started: f64, next: usize }
}

impl FormatOne {
    /// `Err` names the part that does not fit the rest.
    pub fn migrate(self) -> Result<State, &'static str> {
        let Self { pixels_per_unit, space, controls, preset_ropes, owed, events } = self;
        let (things, controls) = (space.migrate()?, controls.migrate());
        Ok(State { pixels_per_unit, things, controls, preset_ropes, step_fraction: owed, events })
    }
}

impl Space {
    fn migrate(self) -> Result<saved::Things, &'static str> {
        let physics = Physics::default().changed_by(&migrate_physics(PRESET_VERSION, self.physics));
        let Clock { steps, epoch } = self.clock;
        let newton = physics.pixels_per_metre;
        let held_by = |holder| self.attachments.get(&holder).copied();
        let (mut attachments, mut hold) = (Vec::new(), None);
        for Attachment { id, ends: [a, b], break_force, friction, intact, force, draw } in self.rigging {
            let joint = saved::Joint { intact, force: force / newton, gap: draw.offset, closing_speed: draw.speed };
            if id == PLAYER_HOLD {
                hold = Some(saved::Hold { on: a.migrate()?, joint });
            } else {
                attachments.push(saved::Attachment {
                    id,
                    a: a.migrate()?,
                    b: b.migrate()?,
                    break_force,
                    friction,
                    joint,
                    hinge: saved::Hinge::default(),
                });
            }
        }
        let (mut weights, mut bodies, mut player) = (Vec::new(), Vec::new(), None);
        for Body { id, kind, shape, mass, drag, nodes, ignores: passes_through } in self.bodies {
            let ([motion, turn], holds) = (nodes.each_ref().map(Node::motion), held_by(Holder::Body(id)));
            let buoyancy = saved::Buoyancy::default();
            match (id, shape) {
                (BodyId::Weight(id), BodyShape::Circle { radius }) => {
                    weights.push(saved::Weight { id, mass, radius, drag, motion, holds, passes_through, buoyancy });
                }
                (BodyId::Rigid(id), BodyShape::Rigid(Rigid { shape, gyration, drag })) => bodies.push(saved::Body {
                    id,
                    shape,
                    mass,
                    radius_of_gyration: gyration,
                    drag,
                    centre_of_mass: motion,
                    angle: (turn.position.x / gyration).to_degrees(),
                    spin: (turn.velocity.x / gyration).to_degrees(),
                    passes_through,
                    buoyancy,
                }),
                (BodyId::Player, BodyShape::Box { size }) => {
                    let (mass, hold) = ((kind != Kind::Kinematic).then_some(mass), hold.take());
                    player = Some(saved::PlayerBox {
                        size,
                        mass,
                        drag,
                        motion,
                        tied_to: holds,
                        hold,
                        passes_through,
                        buoyancy,
                    });
                }
                _ => return Err("a body"),
            }
        }
        let anchor = |Anchor { id, at }| saved::Anchor {
            id,
            position: at,
            holds: held_by(Holder::Anchor(id)),
            mount: saved::Mount::default(),
        };
        let obstacle = |Obstacle { id, shape, poses: [_, Pose { at, angle }, _] }| saved::Obstacle {
            id,
            shape,
            position: at,
            angle,
            soft: false,
        };
        Ok(saved::Things {
            forces: saved::Forces::default(),
            zones: Vec::new(),
            physics,
            y_up: self.down < 0.0,
            weightless: self.weightless,
            walls: self.walls,
            height_datum: self.datum,
            time: epoch.0 + steps.checked_sub(epoch.1).ok_or("the clock")? as f64 / physics.step_hz,
            steps,
            next_ids: self.next_ids,
            ropes: self.ropes.into_iter().map(|rope| rope.migrate(newton)).collect(),
            anchors: self.anchors.into_iter().map(anchor).collect(),
            weights,
            bodies,
            player,
            obstacles: self.obstacles.list.into_iter().map(obstacle).collect(),
            attachments,
            pending_events: self.events,
            energy_flow: self.energy_account.map(|EnergyAccount { at_start, after_solve, flow }| {
                let Flow { work, air, damping, contacts, tears } = flow;
                saved::EnergyFlow {
                    energy_at_start: at_start,
                    energy: after_solve,
                    work,
                    air,
                    damping,
                    contacts,
                    tears,
                }
            }),
        })
    }
}

impl Node {
    fn motion(&self) -> Motion {
        Motion { position: self.0[0], velocity: self.0[1] }
    }
}

impl Rope {
    fn migrate(self, newton: f64) -> saved::Rope {
        let (nodes, links) = (self.nodes.iter().map(Node::motion), self.links.iter().enumerate());
        let bend = |Bend { link, obstacle, turn }| saved::Bend {
            link,
            around: saved::Solid::Obstacle(obstacle),
            corner: turn.centre,
            radius: turn.radius.abs(),
            clockwise: turn.radius.is_sign_positive(),
            angle: turn.angle.to_degrees(),
        };
        let eye = |Eye { attachment: id, end, link, at, velocity }| saved::Eye {
            link,
            slide: if id == PLAYER_HOLD { saved::Slide::Player } else { saved::Slide::Attachment { id, end } },
            motion: Motion { position: at, velocity },
        };
        saved::Rope {
            id: self.id,
            material: self.overrides,
            positions: nodes.clone().map(|node| node.position).collect(),
            velocities: nodes.map(|node| node.velocity).collect(),
            stretches: links.clone().map(|(_, link)| link.0[0]).collect(),
            tensions: links.clone().map(|(_, link)| link.0[2] / newton).collect(),
            torn_links: links.clone().filter(|(_, link)| !link.1).map(|(i, _)| i).collect(),
            spared_links: links.map(|(i, link)| (i, link.0[3])).collect(),
            rest_length_scale: self.reel.scale,
            first_link_scale: self.spool.share,
            folded_links: self.state.folds.iter().map(|fold| (fold.link, fold.shortfall)).collect(),
            reel_speed: self.reel.speed,
            nodes_paid_out: self.spool.paid_out,
            passes_through: Vec::new(),
            loads: self
                .loads
                .into_iter()
                .map(|(number, Load { along, mass })| saved::Load { number, along, mass })
                .collect(),
            bends: self.state.bends.into_iter().map(bend).collect(),
            eyes: self.state.eyes.into_iter().map(eye).collect(),
            rest_shape: saved::RestShape::default(),
            last_root: saved::Mount::default(),
            inherited_velocity: Vec2::ZERO,
        }
    }
}

impl Site {
    fn migrate(self) -> Result<saved::End, &'static str> {
        Ok(match self {
            Self::Node(node) => saved::End::Node(node),
            Self::Body { body: BodyId::Rigid(body), at } => saved::End::Body { body, at },
            Self::Body { .. } => return Err("an attachment"),
            Self::World(at) => saved::End::World { at },
            Self::Grasp(Grasp { rope, from_tail }) => saved::End::Hand { rope, links_from_last_node: from_tail[1] },
            Self::Slide { rope, along } => saved::End::Slide { rope, along },
        })
    }
}

impl Controls {
    fn migrate(self) -> saved::Controls {
        let Self { guides, pointer, keys, player, playback } = self;
        let point = |position| saved::Goal { position, angle: 0.0 };
        let pose = |Pose { at, angle }| saved::Goal { position: at, angle };
        let load = |((rope, number), Move { from, to }): (_, Move<Load>)| saved::LoadGoal {
            rope,
            number,
            from: (from.along, from.mass),
            to: (to.along, to.mass),
        };
        saved::Controls {
            anchors: guides.anchors.into_iter().map(|(id, guide)| (id, guide.migrate(point))).collect(),
            obstacles: guides.obstacles.into_iter().map(|(id, guide)| (id, guide.migrate(pose))).collect(),
            rope_drivers: guides.heads.into_iter().map(|(id, driver)| (id, driver.migrate())).collect(),
            loads: guides.loads.into_iter().map(load).collect(),
            pointer: saved::Pointer {
                position: pointer.track.map(|track| track.to),
                goal: pointer.goal,
                seconds_to_goal: pointer.seconds_left,
                velocity: pointer.velocity,
                grip: pointer.grip,
                grip_offset: pointer.offset.to,
                tied_ropes: pointer.tied,
                frame_goal: None,
                only_holds: false,
            },
            keys,
            player: player.map(|Player { speed, jump, climbing }| saved::Player {
                top_speed: speed,
                jump_speed: jump,
                climb_speed: climbing.speed,
                up_is_toward_head: climbing.up.map(|up| up > 0.0),
                gait: None,
                stance: saved::Stance::default(),
            }),
            costume: None,
            playback: playback.map(|Playback { take, started, next }| saved::Playback {
                take: take.into(),
                start_time: started,
                actions_done: next,
            }),
        }
    }
}

impl<Place> Guide<Place> {
    fn migrate(self, goal: impl Fn(Place) -> saved::Goal) -> saved::Guide {
        match self {
            Self::Driver(driver) => saved::Guide::Driver(driver.migrate()),
            Self::Game(Move { from, to }) => saved::Guide::Game { from: goal(from), to: goal(to) },
        }
    }
}

impl Driver {
    fn migrate(self) -> saved::Driver {
        let Progress { base, wave, velocity, angle, pointer_inside, kicks } = self.state;
        saved::Driver {
            driver: self.driver.into(),
            position: base,
            sine_offset: wave,
            velocity,
            angle,
            kicks_touched: pointer_inside,
            kick_count: kicks,
        }
    }
}
