//! The Select tool: moving, resizing and turning what is in the scene.

use eframe::egui::{Color32, Rect, Stroke, StrokeKind, vec2};

use super::clamp::{Clamp, flip, is_shown_mirrored};
use super::pointer::WorldPointer;
use super::scenery::Brush;
use super::snapping::snap;
use crate::document::{
    Content, Group, Item, ItemId, RootTurn, listed_node_ref, move_path_point, reshape_body, turned_path,
};
use crate::gui::figure::{Body, Figure};
use crate::gui::request::Cx;
use crate::gui::view::Sheet;
use crate::math::Vec2;
use crate::scene::{Driver, End, Motion, Scene, Shape};

/// How near a handle or an item the pointer must be, in points.
const REACH: f64 = 8.0;
/// A path or outline with more points than this has handles only at its ends.
const MOST_HANDLES: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Handle {
    Move,
    Resize,
    Turn,
    /// A point of a polygon, a polyline or a rope's path, or an end of a capsule.
    Point(usize),
}

/// A drag of the selection. Each frame's edit is made afresh from the scene as it was at the press.
pub struct Adjust {
    id: ItemId,
    handle: Handle,
    from: Vec2,
    /// The item at the press, if it has a shape.
    body: Option<Body>,
    /// For an attachment, the angle at the press of the body under each end.
    angles: [f64; 2],
    /// The point of the item that goes to a corner of the grid.
    landmark: Vec2,
    /// Whether what is dragged was shown as the mirror image of what the document has.
    is_mirrored: bool,
    moved: bool,
}

fn handles(id: ItemId, figure: &Figure, content: &Content, zoom: f64) -> Vec<(Handle, Vec2)> {
    let numbered = |points: &[Vec2]| -> Vec<_> {
        let few = points.len() <= MOST_HANDLES;
        let points = points.iter().enumerate().filter(|&(index, _)| few || index == 0 || index == points.len() - 1);
        points.map(|(index, &point)| (Handle::Point(index), point)).collect()
    };
    if let Some(Item::Rope(index)) = content.find(id) {
        return match Clamp::of(id, figure, content) {
            // A root with a rest shape moves that whole shape, so its anchor is left to be dragged.
            Some(clamp) => numbered(&clamp.shape).split_off(1),
            None => numbered(&turned_path(&content.preset.scene, index)),
        };
    }
    let Some(body) = figure.body(id) else { return Vec::new() };
    let clear = 2.0 * REACH / zoom;
    let mut handles = match &body.shape {
        Shape::Circle { radius } => vec![(Handle::Resize, Vec2::new(radius.max(clear), 0.0))],
        Shape::Rect { .. } => body.shape.corners().into_iter().map(|corner| (Handle::Resize, corner)).collect(),
        Shape::Capsule { radius, .. } => {
            [numbered(&body.shape.corners()), vec![(Handle::Resize, Vec2::new(0.0, radius.max(clear)))]].concat()
        }
        Shape::Polygon { points } | Shape::Polyline { points } => {
            [numbered(points), vec![(Handle::Resize, Vec2::new(body.bounding_radius() + clear, 0.0))]].concat()
        }
    };
    if matches!(id, ItemId::Obstacle(_) | ItemId::Zone(_) | ItemId::Body(_))
        && !matches!(body.shape, Shape::Circle { .. })
    {
        let top = body.own_bounds().min.y.min(0.0);
        handles.push((Handle::Turn, Vec2::new(0.0, top - 1.5 * clear)));
    }
    handles.into_iter().map(|(handle, at)| (handle, body.world_from_own(at))).collect()
}

/// The handle that is dragged, or for a move, a corner, a centre or a rope's head.
fn landmark(id: ItemId, handle: Handle, figure: &Figure, content: &Content, zoom: f64) -> Option<Vec2> {
    let scene = &content.preset.scene;
    match (handle, content.find(id)?, figure.body(id)) {
        (Handle::Point(_), ..) => {
            handles(id, figure, content, zoom).into_iter().find(|it| it.0 == handle).map(|it| it.1)
        }
        (_, Item::Player, Some(player)) => Some(Vec2::new(player.at.x, player.bounds().max.y)),
        (_, _, Some(body)) => body.corners().next(),
        (_, Item::Anchor(index), _) => Some(scene.anchors[index].at),
        (_, Item::Rope(index), _) => Some(scene.ropes[index].path[0]),
        (_, Item::Wall(side), _) => side.of(scene.walls).map(|at| Vec2::new(at, at)),
        (_, Item::Attachment(_), _) => Some(figure.joints[id.find(&figure.ids)?.index()?].ends[0]),
        _ => None,
    }
}

impl Adjust {
    pub fn press(WorldPointer { at, zoom, .. }: WorldPointer, figure: &Figure, cx: &mut Cx) -> Option<Self> {
        if let Some(clamp) = cx.view.selection.and_then(|id| Clamp::of(id, figure, cx.document.content())) {
            let is_on = |handle: Vec2| handle.distance(at) * zoom <= REACH + 1.0;
            if is_on(clamp.turn_handle(zoom)) {
                let body = Some(Body { shape: Shape::Circle { radius: 0.0 }, at: clamp.at, angle: 0.0 });
                return Some(Self {
                    id: clamp.id,
                    handle: Handle::Turn,
                    from: at,
                    landmark: at,
                    body,
                    angles: [0.0; 2],
                    is_mirrored: is_shown_mirrored(clamp.id, figure, cx.document.content()),
                    moved: false,
                });
            } else if is_on(clamp.mirror_handle(zoom)) {
                cx.change_item("Mirror a rope".to_owned(), clamp.id, |scene, item| {
                    item.index().into_iter().for_each(|index| flip(&mut scene.anchors[index]));
                });
                return None;
            }
        }
        // A knot on a corner of the selection lies under its handle, and the handle wins.
        let on_handle = cx.view.selection.and_then(|id| {
            let handles = handles(id, figure, cx.document.content(), zoom);
            handles.into_iter().find(|(_, place)| place.distance(at) * zoom <= REACH).map(|(handle, _)| (id, handle))
        });
        let found = on_handle.or_else(|| Some((figure.item_at(at, REACH / zoom)?, Handle::Move)));
        cx.view.selection = found.map(|(id, _)| id);
        let (id, handle) = found?;
        cx.view.sheet = Sheet::Scene;
        let body = figure.body(id).cloned();
        let content = cx.document.content();
        let angle = |end| Some(figure.body(content.id_of(Item::under(end)?)?)?.angle);
        let angles = match content.find(id) {
            Some(Item::Attachment(index)) => content.preset.scene.attachments[index].ends().map(angle),
            _ => [None; 2],
        };
        let landmark = landmark(id, handle, figure, content, zoom).unwrap_or(at);
        // A limp rope's handles stay on its starting path, whichever way the player faces.
        let is_mirrored = is_shown_mirrored(id, figure, content)
            && (handle == Handle::Move || Clamp::of(id, figure, content).is_some());
        let angles = angles.map(Option::unwrap_or_default);
        Some(Self { id, handle, from: at, landmark, body, angles, is_mirrored, moved: false })
    }

    pub fn drag(&mut self, WorldPointer { at, zoom, shift, grid, .. }: WorldPointer, figure: &Figure, cx: &mut Cx) {
        self.moved |= at.distance(self.from) * zoom > 3.0;
        let Self { id, handle, from, moved: true, .. } = *self else { return };
        let Some(item) = cx.document.content().find(id) else { return };
        let by = grid.map_or(snap(at - from, zoom), |grid| grid.nearest(self.landmark + at - from) - self.landmark);
        let as_listed = |vector: Vec2| if self.is_mirrored { vector.mirrored() } else { vector };
        let by = as_listed(by);
        match (handle, item, &self.body) {
            (Handle::Move, ..) if shift => cx.change_item(format!("Move {item}"), id, move |scene, item| {
                Group::rig_of([item], scene).shift(scene, by);
            }),
            (Handle::Move, Item::Body(_), Some(body)) => {
                let body = body.clone();
                cx.change_item(format!("Move {item}"), id, move |scene, item| {
                    start_as(scene, item, &body);
                    Group::of(item, scene).shift(scene, by);
                });
            }
            (Handle::Move, Item::Attachment(_), _) => {
                let angles = self.angles;
                cx.change_item(format!("Move {item}"), id, move |scene, item| {
                    let Item::Attachment(index) = item else { return };
                    item.shift(scene, by);
                    for (end, angle) in scene.attachments[index].ends_mut().into_iter().zip(angles) {
                        if let End::Body { at, .. } = end {
                            *at = snap(*at + by.rotated(Vec2::from_degrees(-angle)), f64::MAX);
                        }
                    }
                });
            }
            (Handle::Move, Item::Weight(_), Some(body)) => {
                // A weight is put down where it is dragged to: on a rope's node, or loose.
                let at = snap(body.at + by, zoom);
                let hit = figure.rope_at(at, REACH / zoom);
                let holds =
                    hit.and_then(|hit| listed_node_ref(cx.document.content().ids(), hit.id, cx.session.lead().world()));
                cx.change_item(format!("Move {item}"), id, move |scene, item| {
                    let Item::Weight(index) = item else { return };
                    let weight = &mut scene.weights[index];
                    weight.holds = weight.holds.and(holds).or(weight.holds);
                    weight.at = weight.holds.is_none().then_some(at);
                });
            }
            (Handle::Move, ..) => {
                cx.change_item(format!("Move {item}"), id, move |scene, item| Group::of(item, scene).shift(scene, by))
            }
            (Handle::Point(point), Item::Rope(_), _) => {
                cx.change_item(format!("Reshape {item}"), id, move |scene, item| {
                    let Item::Rope(index) = item else { return };
                    move_path_point(scene, index, point, snap(RootTurn::of(scene, index).drawn_from_world(by), zoom));
                });
            }
            (Handle::Turn, _, Some(body)) => {
                let (start, now) = (as_listed(from - body.at), as_listed(at - body.at));
                let (turn, notch) =
                    (start.cross(now).atan2(start.dot(now)).to_degrees(), if shift { 15.0 } else { 1.0 });
                let body = body.clone();
                cx.change_item(format!("Turn {item}"), id, move |scene, item| {
                    start_as(scene, item, &body);
                    let angle = match item {
                        Item::Obstacle(index) => &mut scene.obstacles[index].angle,
                        Item::Anchor(index) => &mut scene.anchors[index].angle,
                        Item::Zone(index) => &mut scene.zones[index].angle,
                        Item::Body(index) => &mut scene.bodies[index].angle,
                        _ => return,
                    };
                    *angle = ((*angle + turn) / notch).round() * notch;
                });
            }
            (_, _, Some(body)) => {
                let shape = resized(body, handle, from, grid.map_or(at, |grid| grid.nearest(at)), zoom);
                cx.change_item(format!("Resize {item}"), id, move |scene, item| match (item, shape) {
                    (Item::Weight(index), Shape::Circle { radius }) => scene.weights[index].radius = radius,
                    (Item::Player, Shape::Rect { size }) => {
                        scene.player.iter_mut().for_each(|player| player.size = size)
                    }
                    (Item::Body(index), shape) => reshape_body(scene, index, shape),
                    (Item::Obstacle(index), shape) => scene.obstacles[index].shape = shape,
                    (Item::Zone(index), shape) => scene.zones[index].shape = shape,
                    _ => {}
                });
            }
            _ => {}
        }
    }
}

/// Makes a body start where it was picked up, so that it stays under the pointer however far it had moved.
fn start_as(scene: &mut Scene, item: Item, body: &Body) {
    if let Item::Body(index) = item {
        let angle = (body.angle + 180.0).rem_euclid(360.0) - 180.0;
        (scene.bodies[index].at, scene.bodies[index].angle) =
            (snap(body.at, f64::MAX), (angle * 100.0).round() / 100.0 + 0.0);
    }
}

fn resized(body: &Body, handle: Handle, from: Vec2, to: Vec2, zoom: f64) -> Shape {
    let own = snap(body.own_from_world(to), zoom);
    let mut shape = body.shape.clone();
    match (&mut shape, handle) {
        (Shape::Circle { radius }, _) => *radius = snap(Vec2::new(own.length(), 0.0), zoom).x.max(0.5),
        (Shape::Rect { size }, _) => *size = Vec2::new((2.0 * own.x.abs()).max(1.0), (2.0 * own.y.abs()).max(1.0)),
        (Shape::Capsule { length, .. }, Handle::Point(_)) => *length = 2.0 * own.x.abs(),
        (Shape::Capsule { radius, .. }, _) => *radius = own.y.abs().max(0.5),
        (Shape::Polygon { points } | Shape::Polyline { points }, Handle::Point(index)) => points[index] = own,
        (Shape::Polygon { points } | Shape::Polyline { points }, _) => {
            let scale = (own.length() / from.distance(body.at)).max(0.05);
            points.iter_mut().for_each(|point| *point = snap(*point * scale, f64::MAX));
        }
    }
    shape
}

/// Outlines the selection, with its driver's route and, for the Select tool, its handles.
pub fn paint(brush: &Brush, id: ItemId, figure: &Figure, content: &Content, with_handles: bool) {
    let (Some(item), scene) = (content.find(id), &content.preset.scene) else { return };
    let accent = brush.palette.accent;
    let stroke = Stroke::new(1.5, accent);
    let clamp = Clamp::of(id, figure, content);
    clamp.iter().for_each(|clamp| clamp.paint_shape(brush));
    let driver = match item {
        Item::Rope(index) => scene.ropes.get(index).and_then(|rope| {
            if clamp.is_none() {
                brush.dashed(turned_path(scene, index).into_iter().step_by(rope.path.len().div_ceil(500)), accent);
            }
            rope.driver.as_ref()
        }),
        Item::Anchor(index) => {
            if let Some(Item::Anchor(drawn)) = id.find(&figure.ids) {
                brush.ring(figure.anchors[drawn].0, 10.0, accent);
            }
            scene.anchors.get(index).and_then(|anchor| anchor.driver.as_ref())
        }
        Item::Obstacle(index) => scene.obstacles.get(index).and_then(|obstacle| obstacle.driver.as_ref()),
        Item::Wall(side) => {
            side.of(scene.walls).into_iter().for_each(|at| brush.wall_line(side, at, stroke));
            None
        }
        Item::Attachment(_) => {
            if let Some(Item::Attachment(drawn)) = id.find(&figure.ids) {
                figure.joints[drawn].ends.into_iter().for_each(|at| brush.ring(at, 10.0, accent));
            }
            None
        }
        Item::Weight(_) | Item::Zone(_) | Item::Body(_) | Item::Player => None,
    };
    driver.into_iter().for_each(|driver| paint_route(brush, driver));
    figure.body(id).into_iter().for_each(|body| brush.body(body, Color32::TRANSPARENT, stroke));
    if !with_handles {
        return;
    }
    if let Some(clamp) = clamp {
        clamp.paint_handles(brush);
    }
    for (handle, at) in handles(id, figure, content, brush.projection.zoom) {
        let corner = if handle == Handle::Turn { 4.0 } else { 1.0 };
        brush.painter.rect(
            Rect::from_center_size(brush.at(at), vec2(8.0, 8.0)),
            corner,
            brush.palette.canvas,
            stroke,
            StrokeKind::Inside,
        );
    }
}

fn paint_route(brush: &Brush, driver: &Driver) {
    let ink = brush.palette.weak;
    driver.0.for_each_part(&mut |part| match part {
        Motion::Path { keys } => brush.dashed(keys.iter().take(500).map(|key| key.1), ink),
        Motion::Edges { area, .. } | Motion::Jump { area, .. } => {
            let (min, max) = (area.min, area.max);
            brush.dashed([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min], ink);
        }
        Motion::Swing { centre, .. } => brush.ring(*centre, 3.0, ink),
        _ => {}
    });
}
