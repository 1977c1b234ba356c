//! Describes a space in the lasting form of a saved world. [`super::restoring`] is the way back.

use super::attachments::PLAYER_HOLD;
use super::storage::Space;
use crate::sim::dynamics::{
    Attachment, Bend, BodyId, BodyKind, BodyShape, Eye, Flow, Load, Node, Rope, Site, SolidId, TURN,
};
use crate::sim::saved::{self, Motion, Mount};

impl Space {
    pub fn to_saved(&self) -> saved::Things {
        let anchors = self.objects.anchors.iter().map(|anchor| saved::Anchor {
            id: anchor.id,
            position: anchor.at,
            holds: anchor.holds,
            mount: Mount { angle: anchor.goal_angle, ..anchor.mount },
        });
        let obstacles = self.level.all_obstacles().map(|obstacle| saved::Obstacle {
            id: obstacle.id,
            shape: (*obstacle.shape).clone(),
            position: obstacle.pose.at,
            angle: obstacle.pose.angle,
            soft: self.level.is_soft(obstacle.id),
        });
        let energy_flow = self.energy_account().map(|(account, energy)| {
            let Flow { work, air, damping, contacts, tears } = account.flow;
            saved::EnergyFlow { energy_at_start: account.at_start, energy, work, air, damping, contacts, tears }
        });
        let mut things = saved::Things {
            physics: self.physics,
            y_up: self.level.down < 0.0,
            weightless: self.level.weightless,
            walls: self.level.walls,
            height_datum: self.level.datum,
            time: self.time(),
            steps: self.clock.steps,
            next_ids: self.next_ids,
            ropes: self.objects.ropes.iter().map(|rope| saved_rope(rope, self.time())).collect(),
            anchors: anchors.collect(),
            weights: Vec::new(),
            bodies: Vec::new(),
            player: None,
            obstacles: obstacles.collect(),
            attachments: self
                .attachments
                .list
                .iter()
                .filter_map(|attachment| self.saved_attachment(attachment))
                .collect(),
            pending_events: self.events.clone(),
            energy_flow,
            forces: self.inputs.to_saved(),
            zones: (*self.level.zones).clone().into(),
        };
        self.save_bodies(&mut things);
        things
    }

    fn save_bodies(&self, things: &mut saved::Things) {
        for body in self.objects.bodies.iter() {
            let (mass, drag, motion, passes_through) = (body.mass, body.drag, motion_of(body.centre()), body.ignores);
            let (holds, buoyancy) = (body.holds, body.buoyancy);
            match (body.id, &body.shape) {
                (BodyId::Weight(id), &BodyShape::Circle { radius }) => {
                    things.weights.push(saved::Weight {
                        id,
                        mass,
                        radius,
                        drag,
                        motion,
                        holds,
                        passes_through,
                        buoyancy,
                    });
                }
                (BodyId::Rigid(id), BodyShape::Rigid(rigid)) => things.bodies.push(saved::Body {
                    id,
                    shape: rigid.shape.clone(),
                    mass,
                    radius_of_gyration: rigid.gyration,
                    drag: rigid.drag,
                    centre_of_mass: motion,
                    angle: rigid.angle(body.nodes[TURN].at).to_degrees(),
                    spin: body.spin().to_degrees(),
                    passes_through,
                    buoyancy,
                }),
                (BodyId::Player, &BodyShape::Box { size, .. }) => {
                    let (mass, hold) = ((body.kind != BodyKind::Kinematic).then_some(mass), self.saved_hold());
                    things.player = Some(saved::PlayerBox {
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
                _ => unreachable!("each kind of body has its own kind of shape"),
            }
        }
    }

    /// `None` for the player's hold, which is saved with the player.
    fn saved_attachment(&self, attachment: &Attachment) -> Option<saved::Attachment> {
        let &Attachment { id, ends: [a, b], break_force, friction, hinge, .. } = attachment;
        let joint = self.saved_joint(attachment);
        Some(saved::Attachment { id, a: saved_end(a)?, b: saved_end(b)?, break_force, friction, joint, hinge })
    }

    fn saved_hold(&self) -> Option<saved::Hold> {
        let hold = self.attachments.list.find(PLAYER_HOLD)?;
        Some(saved::Hold { on: saved_end(hold.ends[0])?, joint: self.saved_joint(hold) })
    }

    fn saved_joint(&self, &Attachment { intact, force, draw, .. }: &Attachment) -> saved::Joint {
        let force = force / self.physics.pixels_per_metre;
        saved::Joint { intact, force, gap: draw.offset, closing_speed: draw.speed }
    }
}

fn motion_of(node: &Node) -> Motion {
    Motion { position: node.at, velocity: node.velocity }
}

/// `None` for the end that is on the player.
fn saved_end(site: Site) -> Option<saved::End> {
    Some(match site {
        Site::Node(node) => saved::End::Node(node),
        Site::Body { body: BodyId::Rigid(body), at } => saved::End::Body { body, at },
        Site::Body { .. } => return None,
        Site::World(at) => saved::End::World { at },
        Site::Grasp(grasp) => saved::End::Hand { rope: grasp.rope, links_from_last_node: grasp.from_tail[1] },
        Site::Slide { rope, along } => saved::End::Slide { rope, along },
    })
}

fn saved_rope(rope: &Rope, time: f64) -> saved::Rope {
    let links = rope.links.iter().enumerate();
    saved::Rope {
        id: rope.id,
        material: *rope.overrides,
        positions: rope.nodes.iter().map(|node| node.at).collect(),
        velocities: rope.nodes.iter().map(|node| node.velocity).collect(),
        stretches: rope.links.iter().map(|link| link.stretch).collect(),
        tensions: rope.links.iter().map(|link| link.tension / rope.physics.pixels_per_metre).collect(),
        torn_links: (0..rope.links.len()).filter(|&link| !rope.is_linked(link)).collect(),
        spared_links: links.map(|(i, link)| (i, link.spared_until)).filter(|&(_, until)| until > time).collect(),
        rest_length_scale: rope.reel.scale,
        first_link_scale: rope.spool.share + rope.state.path.slipped,
        folded_links: rope.state.path.folds.iter().map(|fold| (fold.link, fold.shortfall)).collect(),
        reel_speed: rope.reel.speed,
        nodes_paid_out: rope.spool.paid_out.0,
        passes_through: rope.state.snag.passes_through.clone(),
        loads: rope.loads.iter().map(|(&number, &Load { along, mass })| saved::Load { number, along, mass }).collect(),
        bends: rope.state.path.bends.iter().filter_map(saved_bend).collect(),
        eyes: rope.state.path.eyes.iter().map(saved_eye).collect(),
        rest_shape: rope.rest_shape.clone(),
        last_root: rope.last_root,
        inherited_velocity: rope.state.inputs.inherited.velocity,
    }
}

fn saved_bend(&Bend { link, solid, turn, .. }: &Bend) -> Option<saved::Bend> {
    let around = match solid {
        SolidId::Obstacle(id) => saved::Solid::Obstacle(id),
        SolidId::Body(BodyId::Rigid(id)) => saved::Solid::Body(id),
        SolidId::Body(_) => return None,
    };
    Some(saved::Bend {
        link,
        around,
        corner: turn.centre,
        radius: turn.radius.abs(),
        clockwise: turn.radius.is_sign_positive(),
        angle: turn.angle.to_degrees(),
    })
}

fn saved_eye(&Eye { attachment: id, end, link, at, velocity, .. }: &Eye) -> saved::Eye {
    let slide = if id == PLAYER_HOLD { saved::Slide::Player } else { saved::Slide::Attachment { id, end } };
    saved::Eye { link, slide, motion: Motion { position: at, velocity } }
}
