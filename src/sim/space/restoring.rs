//! Makes a space from the lasting form of a saved world. The solver starts cold, as it does after a sudden change.
//!
//! The values may be forged. So each thing is first only copied in, [`Space::finish_loading`] then checks that all
//! of them fit together, and only after that is anything worked out from them. Each `Err` names a part that does not fit.

use std::cmp::Ordering;
use std::sync::Arc;

use super::attachments::{Attachments, PLAYER_HOLD};
use super::inputs::Inputs;
use super::storage::{Clock, Space};
use crate::math::{Pose, Turn, Vec2, lay};
use crate::params::Physics;
use crate::scene::{AttachmentId, NodeId, RigidBody};
use crate::sim::collision::Obstacle;
use crate::sim::dynamics::{
    Anchor, Attachment, Bend, Body, BodyId, BodyKind, BodyShape, Draw, EnergyAccount, Eye, Flow, Fold, Grasp, Load,
    Node, Renumbering, Rope, Site, SolidId, Strand, TURN,
};
use crate::sim::saved::{self, Motion};
use crate::sim::tolerance::{FLATNESS, Scale};

type Restored<T> = Result<T, &'static str>;

impl Space {
    pub fn from_saved(things: saved::Things) -> Restored<Self> {
        let physics = things.physics;
        physics.validate().map_err(|_| "the tuning")?;
        let mut space = Self {
            clock: Clock { steps: things.steps, epoch: (things.time, things.steps) },
            next_ids: things.next_ids,
            events: things.pending_events,
            energy_account: things.energy_flow.map(restore_energy_account),
            inputs: Inputs::from_saved(&things.forces),
            ..Self::new(&physics, things.walls, if things.y_up { -1.0 } else { 1.0 })
        };
        (space.level.weightless, space.level.datum) = (things.weightless, things.height_datum);
        let flatness = Scale::of(&space.physics).px(FLATNESS);
        for soft in [false, true] {
            let obstacles = things.obstacles.iter().filter(|obstacle| obstacle.soft == soft);
            *space.level.obstacles_mut(soft).list_mut() =
                obstacles.map(|obstacle| restore_obstacle(obstacle, flatness)).collect::<Restored<_>>()?;
        }
        space.level.zones = Arc::new(things.zones.try_into().map_err(|_| "a zone")?);
        space.objects.ropes = things.ropes.iter().map(|rope| space.restore_rope(rope)).collect::<Restored<_>>()?;
        space.objects.anchors = things
            .anchors
            .iter()
            .map(|anchor| Anchor { holds: anchor.holds, ..Anchor::new(anchor.id, anchor.position, anchor.mount) })
            .collect();

        let weights = things.weights.iter().map(|weight| Ok(restore_weight(weight, &physics)));
        let bodies = things.bodies.iter().map(|body| restore_body(body, &physics));
        let player = things.player.iter().map(|player| Ok(restore_player(player, &physics)));
        space.objects.bodies = weights.chain(bodies).chain(player).collect::<Restored<_>>()?;

        let attachments = things.attachments.iter().map(|it| Attachment {
            break_force: it.break_force,
            friction: it.friction,
            hinge: it.hinge,
            ..restore_joint(it.id, [it.a, it.b].map(restore_end), &it.joint, &physics)
        });
        let hold = things.player.iter().flat_map(|player| &player.hold).map(|hold| {
            let ends = [restore_end(hold.on), Site::Body { body: BodyId::Player, at: Vec2::ZERO }];
            restore_joint(PLAYER_HOLD, ends, &hold.joint, &physics)
        });
        space.attachments = Attachments { list: attachments.chain(hold).collect(), junctions_are_stale: true };

        space.finish_loading()?;
        space.objects.ropes.iter_mut().for_each(lay_links);
        space.objects.weigh_all_ropes();
        Ok(space)
    }

    /// The obstacles must be there already.
    fn restore_rope(&self, saved: &saved::Rope) -> Restored<Rope> {
        let (nodes, links) = (saved.positions.len(), saved.stretches.len());
        if (nodes, saved.velocities.len(), saved.tensions.len()) != (links + 1, nodes, links)
            || !saved.rest_shape.is_valid()
        {
            return Err("a rope");
        }
        let nodes = saved.positions.iter().zip(&saved.velocities).map(|(&at, &velocity)| Node::new(at, velocity));
        let mut rope =
            Rope::new(saved.id, nodes.collect(), saved.rest_shape.clone(), &self.physics, saved.material.into());
        (rope.last_root, rope.state.inputs.inherited.velocity) = (saved.last_root, saved.inherited_velocity);
        for (link, (&stretch, tension)) in rope.links.iter_mut().zip(saved.stretches.iter().zip(&saved.tensions)) {
            (link.stretch, link.stretch_before) = (stretch, stretch);
            link.tension = tension * self.physics.pixels_per_metre;
        }
        for &link in &saved.torn_links {
            rope.links.get_mut(link).ok_or("a tear")?.intact = false;
        }
        for &(link, until) in &saved.spared_links {
            rope.links.get_mut(link).ok_or("a tear")?.spared_until = until;
        }
        (rope.reel.scale, rope.reel.scale_before) = (saved.rest_length_scale, saved.rest_length_scale);
        (rope.spool.share, rope.spool.share_before) = (saved.first_link_scale, saved.first_link_scale);
        (rope.reel.speed, rope.spool.paid_out) = (saved.reel_speed, Renumbering(saved.nodes_paid_out));
        rope.state.snag.passes_through.clone_from(&saved.passes_through);
        rope.loads =
            saved.loads.iter().map(|load| (load.number, Load { along: load.along, mass: load.mass })).collect();
        rope.state.path.folds = saved.folded_links.iter().map(|&(link, shortfall)| Fold { link, shortfall }).collect();
        rope.state.path.bends = saved.bends.iter().map(|bend| self.restore_bend(bend)).collect();
        rope.state.path.eyes = saved.eyes.iter().map(restore_eye).collect();
        Ok(rope)
    }

    /// A bend may be on an obstacle that has just been removed. The next step lets it go.
    fn restore_bend(&self, bend: &saved::Bend) -> Bend {
        let (solid, obstacle) = match bend.around {
            saved::Solid::Obstacle(id) => (SolidId::Obstacle(id), self.level.obstacle(id).ok()),
            saved::Solid::Body(id) => (SolidId::Body(BodyId::Rigid(id)), None),
        };
        let corner = obstacle.and_then(|obstacle| {
            let (corners, local) = (obstacle.contour.corners(), obstacle.local(bend.corner, 1.0));
            // A polyline has two corners at each point, one for each side. Only the convex one has bends.
            let rank = |corner: usize| (corners.at(corner).distance(local), !corners.is_convex(corner));
            (0..corners.count()).min_by(|&a, &b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal))
        });
        let radius = if bend.clockwise { bend.radius } else { -bend.radius };
        let turn = Turn { angle: bend.angle.to_radians(), ..Turn::touching(bend.corner, radius, Vec2::new(1.0, 0.0)) };
        Bend::new(bend.link, solid, corner.unwrap_or(0), turn)
    }
}

/// Works out the straight runs of each link that has bends or eyes.
fn lay_links(rope: &mut Rope) {
    for bends in rope.state.path.bends.chunk_by_mut(|a, b| a.link == b.link) {
        let (from, to) = (rope.nodes[bends[0].link].at, rope.nodes[bends[0].link + 1].at);
        // Laying adds to each angle however far its runs swing, and these start in no true direction.
        let angles: Vec<f64> = bends.iter().map(|bend| bend.turn.angle).collect();
        lay(from, to, bends, |bend| &mut bend.turn);
        bends.iter_mut().zip(angles).for_each(|(bend, angle)| bend.turn.angle = angle);
    }
    let mut threaded: Vec<usize> = rope.state.path.eyes.iter().map(|eye| eye.link).collect();
    threaded.dedup();
    threaded.into_iter().for_each(|link| rope.aim_strands(link));
}

fn restore_eye(&saved::Eye { link, ref slide, motion }: &saved::Eye) -> Eye {
    let (attachment, end) = match *slide {
        saved::Slide::Attachment { id, end } => (id, end),
        saved::Slide::Player => (PLAYER_HOLD, 0),
    };
    let strands = [-1.0, 1.0].map(|y| Strand { direction: Vec2::new(0.0, y), ..Strand::default() });
    let Motion { position: at, velocity } = motion;
    Eye { attachment, end, link, at, velocity, step_start: at, strands, friction_used: 0.0 }
}

fn restore_obstacle(obstacle: &saved::Obstacle, flatness: f64) -> Restored<Obstacle> {
    obstacle.shape.validate().map_err(|_| "an obstacle")?;
    Ok(Obstacle::new(obstacle.id, &obstacle.shape, Pose { at: obstacle.position, angle: obstacle.angle }, flatness))
}

fn node_of(motion: Motion) -> Node {
    Node::new(motion.position, motion.velocity)
}

fn kind_of(holds: Option<NodeId>) -> BodyKind {
    if holds.is_some() { BodyKind::Carried } else { BodyKind::Dynamic }
}

fn restore_weight(weight: &saved::Weight, physics: &Physics) -> Body {
    let (id, shape) = (BodyId::Weight(weight.id), BodyShape::Circle { radius: weight.radius });
    let body = Body::new(id, kind_of(weight.holds), shape, weight.mass, node_of(weight.motion), physics);
    Body {
        ignores: weight.passes_through,
        holds: weight.holds,
        ..body.with_drag(weight.drag, physics).with_buoyancy(weight.buoyancy)
    }
}

fn restore_player(player: &saved::PlayerBox, physics: &Physics) -> Body {
    let (kind, mass) = player.mass.map_or((BodyKind::Kinematic, 1.0), |mass| (kind_of(player.tied_to), mass));
    let shape = BodyShape::Box { size: player.size, friction: 0.0 };
    let body = Body::new(BodyId::Player, kind, shape, mass, node_of(player.motion), physics);
    Body {
        ignores: player.passes_through,
        holds: player.tied_to,
        ..body.with_drag(player.drag, physics).with_buoyancy(player.buoyancy)
    }
}

fn restore_body(saved: &saved::Body, physics: &Physics) -> Restored<Body> {
    let listed = RigidBody { drag: saved.drag, ..RigidBody::new(saved.shape.clone(), saved.mass, Vec2::ZERO) };
    listed.validate().map_err(|_| "a body")?;
    let mut body = Body::turning(saved.id, &listed, physics);
    body.set_mass(saved.mass, saved.radius_of_gyration);
    let turn = |degrees: f64| Vec2::new(degrees.to_radians() * saved.radius_of_gyration, 0.0);
    (body.nodes[0], body.nodes[TURN]) = (node_of(saved.centre_of_mass), Node::new(turn(saved.angle), turn(saved.spin)));
    body.ignores = saved.passes_through;
    Ok(body.with_buoyancy(saved.buoyancy))
}

fn restore_end(end: saved::End) -> Site {
    match end {
        saved::End::Node(node) => Site::Node(node),
        saved::End::Body { body, at } => Site::Body { body: BodyId::Rigid(body), at },
        saved::End::World { at } => Site::World(at),
        saved::End::Slide { rope, along } => Site::Slide { rope, along },
        saved::End::Hand { rope, links_from_last_node } => {
            Site::Grasp(Grasp { rope, from_tail: [links_from_last_node; 2] })
        }
    }
}

fn restore_joint(id: AttachmentId, ends: [Site; 2], joint: &saved::Joint, physics: &Physics) -> Attachment {
    Attachment {
        intact: joint.intact,
        force: joint.force * physics.pixels_per_metre,
        draw: Draw { speed: joint.closing_speed, ..Draw::from_rest(joint.gap) },
        ..Attachment::new(id, ends)
    }
}

fn restore_energy_account(flow: saved::EnergyFlow) -> EnergyAccount {
    let saved::EnergyFlow { energy_at_start, energy, work, air, damping, contacts, tears } = flow;
    EnergyAccount { at_start: energy_at_start, after_solve: energy, flow: Flow { work, air, damping, contacts, tears } }
}
