//! The tools that add things to the scene.

use eframe::egui::{Color32, Stroke};

use super::net::Net;
use super::play::REACH;
use super::pointer::WorldPointer;
use super::scenery::Brush;
use super::snapping::snap;
use super::stroke::{link_length, new_rope};
use crate::analysis::round_step;
use crate::document::{Item, Side, listed_node_ref, node_ref};
use crate::gui::figure::{Body, Figure};
use crate::gui::request::{Cx, Request};
use crate::gui::view::{Outline, Projection, Sheet, Tool};
use crate::math::{Area, Vec2};
use crate::scene::{Anchor, NodeRef, Obstacle, Player, Preset, RigidBody, Scene, Shape, Weight, Zone};
use crate::sim::NodeId;

/// A click within this many screen points of an earlier one is on the same point.
const SAME_POINT: f64 = 8.0;
/// The radius of a new capsule, in px.
const CAPSULE_RADIUS: f64 = 12.0;
/// The drag of a new zone of water, in 1/s.
const WATER_DRAG: f64 = 4.0;

/// A shape that is being drawn: the tool, and the points so far.
pub struct Sketch {
    pub tool: Tool,
    points: Vec<Vec2>,
}

fn side_toward(at: Vec2, projection: Projection) -> Side {
    let (area, offset) = (projection.area(), at - projection.area().centre());
    let nearness = |side: &Side| side.outward().dot(offset) / side.coordinate(area.max - area.min);
    Side::ALL.into_iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or(Side::Floor)
}

/// See [`Request::EditRigs`].
pub fn keeping_rigs(cx: &mut Cx, label: String, items: Vec<Item>, change: impl FnOnce(&mut Scene) + 'static) {
    cx.ask(Request::EditRigs(label, items, Box::new(change)));
}

/// Adds an item that is fixed to others, and opens it in the inspector.
fn add_on(cx: &mut Cx, item: Item, others: Vec<Item>, change: impl FnOnce(&mut Scene) + 'static) {
    keeping_rigs(cx, format!("Add {item}"), others, change);
    cx.ask(Request::SelectAdded(item));
    cx.view.sheet = Sheet::Scene;
}

fn add(cx: &mut Cx, item: Item, change: impl FnOnce(&mut Scene) + 'static) {
    add_on(cx, item, Vec::new(), change);
}

/// Adds what a tool adds with one click. On a rope, `held` is the node that it is to hold.
pub fn place(tool: Tool, at: Vec2, held: Option<NodeId>, side: Side, cx: &mut Cx) {
    let (preset, ids) = (cx.document.preset(), cx.document.content().ids());
    let (scene, holds) = (&preset.scene, held.and_then(|node| node_ref(ids, node)));
    let rope = holds.map(|node| Item::Rope(node.rope)).into_iter().collect();
    match tool {
        Tool::Anchor => add_on(cx, Item::Anchor(scene.anchors.len()), rope, move |scene| {
            scene.anchors.push(Anchor { holds, ..Anchor::free(at) });
        }),
        Tool::Player => {
            let new = Player { mass: Some(Player::USUAL_MASS), ..Player::sized_for(&preset.physics) };
            let is_worn = |node: &NodeRef| scene.anchors.iter().any(|it| it.roots(node.rope));
            let holds = holds.filter(|node| !is_worn(node));
            add_on(cx, Item::Player, rope, move |scene| {
                let old = scene.player.take().unwrap_or(new);
                let on_rope = holds.map(|_| old.on_rope).unwrap_or_default();
                scene.player = Some(Player { at, holds, on_rope, ..old });
            });
        }
        Tool::Weight => {
            let mass = scene.weights.last().map_or(round_step(10.0 * preset.physics.node_mass), |last| last.mass);
            let node = held.and_then(|node| listed_node_ref(ids, node, cx.session.lead().world()));
            let weight = node.map_or(Weight::loose(mass, 16.0, at), |node| Weight::holding(mass, 16.0, node));
            add(cx, Item::Weight(scene.weights.len()), |scene| scene.weights.push(weight));
        }
        Tool::Wall => {
            add(cx, Item::Wall(side), move |scene| *side.of_mut(&mut scene.walls) = Some(side.coordinate(at)))
        }
        _ => {
            let offsets: &[(f64, f64)] = match (tool, tool.outline()) {
                (Tool::Rope, _) => &[(0.0, 0.0), (200.0, 0.0)],
                (Tool::Strand, _) => &[(0.0, 0.0), (40.0, -10.0), (75.0, -35.0), (90.0, -75.0), (80.0, -115.0)],
                (_, Some(Outline::Polygon)) => &[(0.0, -40.0), (45.0, 30.0), (-45.0, 30.0)],
                (_, Some(Outline::Polyline)) => &[(-100.0, -15.0), (0.0, 15.0), (100.0, -15.0)],
                _ => &[(0.0, 0.0)],
            };
            Sketch { tool, points: offsets.iter().map(|&offset| at + offset.into()).collect() }.finish(1.0, cx);
        }
    }
}

/// Whether an outline turns the same way at every corner, and goes round once.
fn is_convex(points: &[Vec2]) -> bool {
    let sides = || points.iter().zip(points.iter().cycle().skip(1));
    let has_all_on = |side: f64| {
        sides().all(|(&from, &to)| points.iter().all(|&point| side * (to - from).cross(point - from) >= 0.0))
    };
    has_all_on(1.0) || has_all_on(-1.0)
}

impl Sketch {
    /// Starts a sketch, adds a point to a polygon or a polyline, or places what needs only a click.
    pub fn press(
        open: Option<Self>,
        tool: Tool,
        pointer: WorldPointer,
        projection: Projection,
        figure: &Figure,
        cx: &mut Cx,
    ) -> Option<Self> {
        let at = pointer.snapped(pointer.at);
        if let Some(sketch) = open.filter(|sketch| sketch.tool == tool && tool.clicks_points()) {
            return sketch.click(at, pointer.zoom, cx);
        }
        if tool.draws_rope() || tool == Tool::Net || tool.outline().is_some() {
            return Some(Self { tool, points: vec![at] });
        }
        let hit = figure.rope_at(at, REACH / pointer.zoom).filter(|_| tool != Tool::Wall);
        let at = hit.and_then(|hit| figure.node(hit.node)).map_or(at, |node| snap(node, f64::MAX));
        place(tool, at, hit.map(|hit| hit.id), side_toward(at, projection), cx);
        None
    }

    /// Adds a point, or ends the sketch with a second click on its last point or on a polygon's first.
    fn click(mut self, at: Vec2, zoom: f64, cx: &mut Cx) -> Option<Self> {
        let is_on = |point: &Vec2| point.distance(at) * zoom < SAME_POINT;
        let closes = self.tool.outline() == Some(Outline::Polygon) && is_on(&self.points[0]);
        if closes || self.points.last().is_some_and(is_on) {
            return if self.shape().is_some() { self.finish(zoom, cx) } else { Some(self) };
        }
        self.points.push(at);
        if matches!(self.tool, Tool::Body(_)) && !is_convex(&self.points) {
            self.points.pop();
            cx.ask(Request::Refuse("A corner there would make it concave, but a body must be convex.".to_owned()));
        }
        Some(self)
    }

    pub fn drag(&mut self, pointer: WorldPointer) {
        // A curl is drawn freehand, so only a strand's root snaps to the grid.
        let pointer = WorldPointer { grid: pointer.grid.filter(|_| self.tool != Tool::Strand), ..pointer };
        let at = pointer.snapped(pointer.at);
        if !self.tool.draws_rope() || pointer.shift || pointer.grid.is_some() {
            self.points.truncate(1);
        }
        if self.points.last().is_some_and(|last| last.distance(at) * pointer.zoom > 4.0) {
            self.points.push(at);
        }
    }

    /// The obstacle, the body or the zone so far, once it has enough points.
    fn shape(&self) -> Option<Body> {
        let (first, centre) = (self.points[0], Area::around(self.points.iter().copied()).centre());
        let across = self.points.get(1).map(|&last| last - first);
        let points = || self.points.iter().map(|&point| point - centre).collect();
        let tenths = |number: f64| (number * 10.0).round() / 10.0;
        let upright = |shape, at| Body { shape, at, angle: 0.0 };
        Some(match self.tool.outline()? {
            Outline::Circle => upright(Shape::Circle { radius: across.map_or(30.0, |it| tenths(it.length())) }, first),
            Outline::Box => {
                let size =
                    across.map_or(Vec2::new(100.0, 40.0), |it| Vec2::new(it.x.abs().max(1.0), it.y.abs().max(1.0)));
                upright(Shape::Rect { size }, centre)
            }
            Outline::Capsule => {
                let across = across.unwrap_or(Vec2::new(100.0, 0.0));
                let shape = Shape::Capsule { radius: CAPSULE_RADIUS, length: tenths(across.length()) };
                Body { shape, at: centre, angle: tenths(across.y.atan2(across.x).to_degrees()) }
            }
            Outline::Polygon if self.points.len() >= 3 => upright(Shape::Polygon { points: points() }, centre),
            Outline::Polyline if self.points.len() >= 2 => upright(Shape::Polyline { points: points() }, centre),
            Outline::Polygon | Outline::Polyline => return None,
        })
    }

    fn net(&self, preset: &Preset) -> Net {
        let first = self.points[0];
        Net::between(first, self.points.get(1).copied().unwrap_or(first + Vec2::new(240.0, 160.0)), link_length(preset))
    }

    /// Adds what has been drawn. A shape that was clicked out is given back if it is refused, to be ended again.
    pub fn finish(self, zoom: f64, cx: &mut Cx) -> Option<Self> {
        let preset = cx.document.preset();
        if let Some(Body { shape, at, angle }) = self.shape() {
            let mut new = preset.clone();
            let Scene { bodies, obstacles, zones, .. } = &mut new.scene;
            let item = if matches!(self.tool, Tool::Body(_)) {
                let mass = bodies.last().map_or(round_step(20.0 * preset.physics.node_mass), |last| last.mass);
                bodies.push(RigidBody { angle, ..RigidBody::new(shape, mass, at) });
                Item::Body(bodies.len() - 1)
            } else if matches!(self.tool, Tool::Zone(_)) {
                zones.push(Zone { angle, density: 1.0, drag: WATER_DRAG, ..Zone::new(shape, at) });
                Item::Zone(zones.len() - 1)
            } else {
                obstacles.push(Obstacle { angle, ..Obstacle::new(shape, at) });
                Item::Obstacle(obstacles.len() - 1)
            };
            let is_refused = new.validate().is_err();
            add(cx, item, |scene| *scene = new.scene);
            return (is_refused && self.tool.clicks_points()).then_some(self);
        } else if self.tool == Tool::Net {
            let (net, link) = (self.net(preset), preset.physics.spring_equilibrium);
            cx.change_scene("Add a net", move |scene| net.add_to(scene, link));
        } else if self.tool.draws_rope() && self.points.len() > 1 {
            let (bodies, change) = new_rope(self.points, self.tool == Tool::Strand, zoom, cx);
            add_on(cx, Item::Rope(preset.scene.ropes.len()), bodies, change);
        }
        None
    }

    pub fn paint(&self, brush: &Brush, pointer: Vec2, preset: &Preset) {
        let accent = brush.palette.accent;
        match self.shape().filter(|_| !self.tool.clicks_points()) {
            Some(body) => brush.body(&body, Color32::TRANSPARENT, Stroke::new(1.5, accent)),
            None if self.tool == Tool::Net => self.net(preset).lines().for_each(|(ends, _)| brush.dashed(ends, accent)),
            None => {
                brush.dashed(self.points.iter().copied().chain([pointer]), accent);
                brush.ring(self.points[0], 5.0, accent);
            }
        }
    }
}

/// Shows where a click would put a wall.
pub fn preview_wall(brush: &Brush, at: Vec2) {
    let side = side_toward(at, brush.projection);
    brush.wall_line(side, side.coordinate(at), Stroke::new(1.0, brush.palette.accent));
}
