//! A snapshot of a world's geometry for one frame, for drawing and hit testing.

mod body;
mod joint;

use std::ops::Range;

pub use body::Body;
pub use joint::{Joint, JointKind, describe};

use crate::document::{Item, ItemId, Side};
use crate::math::{Area, Vec2};
use crate::params::Physics;
use crate::scene::{AttachmentId, NodeRef, RigidBodyId, SceneIds, Shape, Walls};
use crate::sim::{AnchorId, AnchorState, LinkState, NodeId, RopeId, WeightId, World};

pub struct RopeFigure {
    pub points: Vec<Vec2>,
    pub links: Vec<LinkState>,
    /// The points of the links that bend round corners and pegs, in order, each with its link.
    pub bends: Vec<(usize, Vec2)>,
    pub physics: Physics,
}

impl RopeFigure {
    /// Half its thickness at a place that is counted in nodes.
    pub fn radius_at(&self, place: f64) -> f64 {
        self.physics.radius * self.physics.curves.radius.at(place / self.links.len().max(1) as f64)
    }

    /// The points of one link between its two nodes.
    pub fn bends_of(&self, link: usize) -> impl Iterator<Item = Vec2> {
        let rest = &self.bends[self.bends.partition_point(|bend| bend.0 < link)..];
        rest.iter().take_while(move |bend| bend.0 == link).map(|bend| bend.1)
    }

    /// The range of nodes of each piece between tears.
    pub fn pieces(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.links.iter().enumerate().filter(|(_, link)| !link.intact).map(|(index, _)| index + 1);
        ends.chain([self.points.len()]).scan(0, |start, end| Some(std::mem::replace(start, end)..end))
    }

    /// How near each link is to tearing, from 0 to 1. A rope that cannot tear shows its tension, up to a half.
    pub fn strains(&self) -> impl Iterator<Item = f32> {
        let Physics { tear_distance, tear_force, .. } = self.physics;
        let most = self.links.iter().map(|link| link.tension).fold(1e-9, f64::max);
        self.links.iter().map(move |link| {
            if !link.intact {
                return 0.0;
            }
            let by_length =
                tear_distance.map(|limit| (link.length - link.rest_length) / (limit - link.rest_length).max(1e-9));
            let by_force = tear_force.map(|limit| link.tension / limit);
            by_length.into_iter().chain(by_force).reduce(f64::max).unwrap_or(0.5 * link.tension / most) as f32
        })
    }
}

/// A region of water or moving air.
pub struct ZoneFigure {
    pub body: Body,
    /// Whether it lifts what is in it.
    pub is_liquid: bool,
    /// In px/s. It is zero if the zone has no drag to carry anything along.
    pub flow: Vec2,
}

/// The point of a rope that is nearest to a query point.
#[derive(Clone, Copy, Debug)]
pub struct RopeHit {
    /// The nearest node, by its rope's index in the figure.
    pub node: NodeRef,
    /// The same node, by its rope's id.
    pub id: NodeId,
    /// That node's share of the way along its rope.
    pub along: f64,
    pub at: Vec2,
    /// The share of the way along its rope of `at` itself.
    pub exactly_along: f64,
    /// Which way the rope runs there.
    pub heading: Vec2,
    /// From the query point to the rope's surface.
    pub separation: f64,
}

pub struct Figure {
    /// The id of each item. After a rewind, a world may hold other items than the document does.
    pub ids: SceneIds,
    pub ropes: Vec<RopeFigure>,
    /// Where each is, and whether it holds a node.
    pub anchors: Vec<(Vec2, bool)>,
    /// For each anchor, the direction of its rope there, if it is a clamp.
    pub clamps: Vec<Option<Vec2>>,
    /// Each with its mass.
    pub weights: Vec<(Body, f64)>,
    /// For each weight, the rope that carries it.
    pub carriers: Vec<Option<RopeId>>,
    pub bodies: Vec<(Body, f64)>,
    pub joints: Vec<Joint>,
    pub obstacles: Vec<Body>,
    /// For each obstacle, whether it is soft.
    pub soft: Vec<bool>,
    pub zones: Vec<ZoneFigure>,
    pub player: Option<Body>,
    pub player_faces_left: bool,
    pub walls: Walls,
}

fn clamp_direction(anchor: &AnchorState, world: &World) -> Option<Vec2> {
    let held = anchor.holds.filter(|_| anchor.clamps)?;
    let mut points = world.rope(held.rope).ok()?.points().skip(held.node.saturating_sub(1));
    let (first, second) = (points.next()?, points.next()?);
    (second - first).direction()
}

impl Figure {
    pub fn of(world: &World) -> Self {
        let upright = |shape, at| Body { shape, at, angle: 0.0 };
        let intact = world.attachments().filter(|attachment| attachment.intact);
        Self {
            ids: SceneIds {
                ropes: world.ropes().map(|rope| rope.id()).collect(),
                anchors: world.anchors().map(|anchor| anchor.id).collect(),
                weights: world.weights().map(|weight| weight.id).collect(),
                obstacles: world.obstacles().map(|obstacle| obstacle.id).collect(),
                zones: world.zones().map(|(id, _)| id).collect(),
                bodies: world.rigid_bodies().map(|body| body.id).collect(),
                attachments: intact.clone().map(|attachment| attachment.id).collect(),
            },
            ropes: world
                .ropes()
                .map(|rope| RopeFigure {
                    points: rope.points().collect(),
                    links: rope.links().collect(),
                    bends: (0..rope.links().len())
                        .flat_map(|link| rope.link_path(link).map(move |at| (link, at)))
                        .collect(),
                    physics: *rope.physics(),
                })
                .collect(),
            anchors: world.anchors().map(|anchor| (anchor.point, anchor.holds.is_some())).collect(),
            clamps: world.anchors().map(|anchor| clamp_direction(&anchor, world)).collect(),
            carriers: world.weights().map(|weight| weight.holds.map(|node| node.rope)).collect(),
            weights: world
                .weights()
                .map(|weight| (upright(Shape::Circle { radius: weight.radius }, weight.point), weight.mass))
                .collect(),
            bodies: world
                .rigid_bodies()
                .map(|it| (Body { shape: it.shape.clone(), at: it.point, angle: it.drawn_angle }, it.mass))
                .collect(),
            joints: intact.map(Joint::of).collect(),
            obstacles: world
                .obstacles()
                .map(|it| Body { shape: it.shape.clone(), at: it.point, angle: it.angle })
                .collect(),
            soft: world.obstacles().map(|it| it.soft).collect(),
            zones: world
                .zones()
                .map(|(_, it)| ZoneFigure {
                    body: Body { shape: it.shape.clone(), at: it.at, angle: it.angle },
                    is_liquid: it.density > 0.0,
                    flow: if it.drag > 0.0 { it.flow } else { Vec2::ZERO },
                })
                .collect(),
            player: world.player().map(|player| upright(Shape::Rect { size: player.size }, player.point)),
            player_faces_left: world.player().is_some_and(|player| player.faces_left),
            walls: world.walls(),
        }
    }

    pub fn body(&self, id: ItemId) -> Option<&Body> {
        match id.find(&self.ids)? {
            Item::Weight(index) => self.weights.get(index).map(|weight| &weight.0),
            Item::Obstacle(index) => self.obstacles.get(index),
            Item::Zone(index) => self.zones.get(index).map(|zone| &zone.body),
            Item::Body(index) => self.bodies.get(index).map(|body| &body.0),
            Item::Player => self.player.as_ref(),
            _ => None,
        }
    }

    pub fn node(&self, node: NodeRef) -> Option<Vec2> {
        self.ropes.get(node.rope)?.points.get(node.node).copied()
    }

    /// The node of this figure that lies as far along its rope as `node` does in `other`.
    pub fn matching(&self, node: NodeRef, other: &Self) -> Option<NodeRef> {
        let count = |figure: &Self| figure.ropes.get(node.rope).map(|rope| rope.points.len());
        Some(NodeRef::new(node.rope, crate::scene::Resample { from: count(other)?, to: count(self)? }.node(node.node)))
    }

    /// The bounding box of everything but the walls.
    pub fn bounds(&self) -> Area {
        self.loose_bounds().fold(self.fixed_bounds(), Area::union)
    }

    /// The bounding box of all that cannot fall.
    pub fn fixed_bounds(&self) -> Area {
        let points =
            self.anchors.iter().map(|anchor| anchor.0).chain(self.joints.iter().filter_map(|joint| joint.fixed));
        let shapes = self.obstacles.iter().chain(self.zones.iter().map(|zone| &zone.body));
        shapes.map(Body::bounds).fold(Area::around(points), Area::union)
    }

    /// The bounding box of each piece of rope, weight and body, and of the player.
    pub fn loose_bounds(&self) -> impl Iterator<Item = Area> {
        let pieces = self.ropes.iter().flat_map(|rope| rope.pieces().map(|nodes| &rope.points[nodes]));
        let bodies = self.weights.iter().chain(&self.bodies).map(|it| &it.0).chain(&self.player);
        pieces.map(|points| Area::around(points.iter().copied())).chain(bodies.map(Body::bounds))
    }

    /// The nearest place on any rope whose edge is within `reach`.
    pub fn rope_at(&self, point: Vec2, reach: f64) -> Option<RopeHit> {
        self.ropes_at(point, reach).min_by(|a, b| a.separation.total_cmp(&b.separation))
    }

    /// The nearest place on each rope whose edge is within `reach`.
    pub fn ropes_at(&self, point: Vec2, reach: f64) -> impl Iterator<Item = RopeHit> {
        self.ropes.iter().enumerate().filter_map(move |(index, rope)| {
            let mut best: Option<RopeHit> = None;
            for (node, &from) in rope.points.iter().enumerate() {
                let to =
                    if rope.links.get(node).is_some_and(|link| link.intact) { rope.points[node + 1] } else { from };
                let mut start = from;
                for end in rope.bends_of(node).chain([to]) {
                    let at = point.nearest_on(start, end).0;
                    let separation = at.distance(point) - rope.radius_at(node as f64 + 0.5);
                    if separation < best.map_or(reach, |best| best.separation) {
                        let share = at.distance(from) / (at.distance(from) + at.distance(to)).max(1e-9);
                        let exactly_along = ((node as f64 + share) / rope.links.len().max(1) as f64).min(1.0);
                        let node = node + usize::from(at.distance(to) < at.distance(from));
                        best = Some(RopeHit {
                            node: NodeRef::new(index, node),
                            id: self.ids.ropes[index].node(node),
                            along: node as f64 / rope.links.len().max(1) as f64,
                            at,
                            exactly_along,
                            heading: (end - start).direction().unwrap_or(Vec2::new(0.0, 1.0)),
                            separation,
                        });
                    }
                    start = end;
                }
            }
            best
        })
    }

    pub fn weight_at(&self, point: Vec2, reach: f64) -> Option<WeightId> {
        self.weights
            .iter()
            .rposition(|weight| weight.0.distance_to(point) <= reach)
            .map(|index| self.ids.weights[index])
    }

    /// The topmost body at a point, and that point in the frame of its shape.
    pub fn body_at(&self, point: Vec2, reach: f64) -> Option<(RigidBodyId, Vec2)> {
        let index = self.bodies.iter().rposition(|body| body.0.distance_to(point) <= reach)?;
        Some((self.ids.bodies[index], self.bodies[index].0.own_from_world(point)))
    }

    /// The attachment whose mark is nearest to a point, if one is within `reach`.
    pub fn joint_at(&self, point: Vec2, reach: f64) -> Option<AttachmentId> {
        self.joints_near([point; 2], reach).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// Each attachment whose mark is within `reach` of a stroke, with its distance.
    pub fn joints_near(&self, [from, to]: [Vec2; 2], reach: f64) -> impl Iterator<Item = (AttachmentId, f64)> {
        let distance = move |joint: &Joint| {
            let [a, b] = joint.ends.map(|end| end.nearest_on(from, to).0.distance(end));
            a.min(b)
        };
        self.ids.attachments.iter().copied().zip(self.joints.iter().map(distance)).filter(move |near| near.1 <= reach)
    }

    pub fn anchor_at(&self, point: Vec2, reach: f64) -> Option<AnchorId> {
        self.anchors.iter().rposition(|anchor| anchor.0.distance(point) <= reach).map(|index| self.ids.anchors[index])
    }

    /// What a click selects: small things before the large ones that may lie behind them.
    pub fn item_at(&self, point: Vec2, reach: f64) -> Option<ItemId> {
        let obstacle = |index: usize| ItemId::Obstacle(self.ids.obstacles[index]);
        let on_wall = |side: &Side| side.of(self.walls).is_some_and(|at| (side.coordinate(point) - at).abs() <= reach);
        (self.anchor_at(point, 1.5 * reach).map(ItemId::Anchor))
            .or_else(|| self.joint_at(point, 0.8 * reach).map(ItemId::Attachment))
            .or_else(|| self.weight_at(point, reach / 2.0).map(ItemId::Weight))
            .or_else(|| {
                self.player.as_ref().filter(|player| player.distance_to(point) <= reach / 2.0).map(|_| ItemId::Player)
            })
            .or_else(|| {
                self.obstacles
                    .iter()
                    .rposition(|body| body.distance_to(point) == 0.0 && body.bounding_radius() < 3.0 * reach)
                    .map(obstacle)
            })
            .or_else(|| self.body_at(point, 0.0).map(|(id, _)| ItemId::Body(id)))
            .or_else(|| self.rope_at(point, reach).map(|hit| ItemId::Rope(hit.id.rope)))
            .or_else(|| self.body_at(point, reach).map(|(id, _)| ItemId::Body(id)))
            .or_else(|| self.obstacles.iter().rposition(|body| body.distance_to(point) <= reach).map(obstacle))
            .or_else(|| Side::ALL.into_iter().find(on_wall).map(ItemId::Wall))
            .or_else(|| {
                let zone = self.zones.iter().rposition(|zone| zone.body.distance_to(point) <= reach);
                zone.map(|index| ItemId::Zone(self.ids.zones[index]))
            })
    }
}
