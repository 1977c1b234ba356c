//! Which part of the world is in view.

use eframe::egui::{Pos2, Rect, vec2};

use crate::document::{RootTurn, Side, rooted_rope};
use crate::gui::figure::{Body, Figure};
use crate::gui::session::{Run, Session};
use crate::math::{Area, Vec2};
use crate::scene::{End, Preset, Walls};

/// The least and the greatest zoom, in screen points for each pixel of the world.
const ZOOMS: (f64, f64) = (1e-4, 200.0);
/// The greatest zoom that fitting picks. It is enough for a room of 16 px tiles to fill the canvas.
const MAX_FITTED_ZOOM: f64 = 5.0;
/// An empty band of this height, in px, parts what has fallen away from the rest.
const FALLEN_GAP: f64 = 100.0;

/// The mapping between the world and one rectangle of the screen.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub rect: Rect,
    centre: Vec2,
    pub zoom: f64,
}

impl Projection {
    /// Shows all of an area, clear of the edges by `margin` points.
    pub fn fitting(area: Area, rect: Rect, margin: f32) -> Self {
        let (size, room) = (area.max - area.min, (rect.size() - vec2(2.0, 2.0) * margin).max(vec2(8.0, 8.0)));
        let zoom = (f64::from(room.x) / size.x.max(40.0)).min(f64::from(room.y) / size.y.max(40.0));
        Self { rect, centre: area.centre(), zoom: zoom.clamp(ZOOMS.0, MAX_FITTED_ZOOM) }
    }

    pub fn screen_from_world(&self, point: Vec2) -> Pos2 {
        // Far beyond the screen, exact places do not matter and would overflow the tessellator.
        let Vec2 { x, y } = (point - self.centre) * self.zoom;
        self.rect.center() + vec2(x.clamp(-1e6, 1e6) as f32, y.clamp(-1e6, 1e6) as f32)
    }

    pub fn world_from_screen(&self, point: Pos2) -> Vec2 {
        self.centre + self.world_offset(point - self.rect.center())
    }

    /// How far a move on screen goes in the world.
    pub fn world_offset(&self, offset: eframe::egui::Vec2) -> Vec2 {
        Vec2::from(<[f32; 2]>::from(offset)) / self.zoom
    }

    pub fn points(&self, pixels: f64) -> f32 {
        (pixels * self.zoom).min(1e6) as f32
    }

    pub fn area(&self) -> Area {
        Area::around([self.rect.min, self.rect.max].map(|corner| self.world_from_screen(corner)))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    centre: Vec2,
    zoom: f64,
    /// Until the user moves the camera, it keeps this area in view whatever the canvas's size.
    framed: Option<Area>,
    /// The part of the screen that it was last asked to fill.
    rect: Rect,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: Vec2::ZERO, zoom: 1.0, framed: None, rect: Rect::ZERO }
    }
}

impl Camera {
    pub fn framing(preset: &Preset) -> Self {
        Self { framed: Some(initial_area(preset)), ..Self::default() }
    }

    /// Frames everything where it is now, except what has fallen away.
    pub fn fit(&mut self, session: &Session) {
        self.include(Area::EMPTY, session);
    }

    /// As [`Self::fit`], with this area in view too.
    pub fn include(&mut self, area: Area, session: &Session) {
        let bounds = session.runs().iter().map(bounds_in_play).fold(area, Area::union);
        self.framed = Some(with_walls(bounds, session.lead().world().walls()));
    }

    pub fn projection(&mut self, rect: Rect) -> Projection {
        if let Some(area) = self.framed {
            let margin = (rect.size().min_elem() * 0.09).clamp(16.0, 48.0);
            Projection { centre: self.centre, zoom: self.zoom, .. } = Projection::fitting(area, rect, margin);
        }
        self.rect = rect;
        self.last_projection()
    }

    pub fn last_projection(&self) -> Projection {
        Projection { rect: self.rect, centre: self.centre, zoom: self.zoom }
    }

    /// Moves the view by so many pixels of the world.
    pub fn pan(&mut self, by: Vec2) {
        if by != Vec2::ZERO {
            self.centre += by;
            self.framed = None;
        }
    }

    pub fn zoom_by(&mut self, factor: f64) {
        self.zoom_about(self.centre, factor);
    }

    /// Zooms so that `point` stays where it is on screen.
    pub fn zoom_about(&mut self, point: Vec2, factor: f64) {
        let zoom = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
        *self = Self { centre: point.lerp(self.centre, self.zoom / zoom), zoom, framed: None, ..*self };
    }
}

/// The bounding box of a run, less whatever is falling with nothing below to stop it.
///
/// Things that hang from each other overlap in height. So going down from the scene's own area, everything beyond the
/// first empty band has fallen away.
fn bounds_in_play(run: &Run) -> Area {
    let (figure, preset) = (Figure::of(run.world()), run.preset());
    let (gravity, Walls { floor, ceiling, .. }) = (preset.physics.gravity, figure.walls);
    if gravity == 0.0 || if gravity > 0.0 { floor } else { ceiling }.is_some() {
        return figure.bounds();
    }
    // An area's least and greatest depth, along gravity.
    let depths = |area: Area| if gravity > 0.0 { (area.min.y, area.max.y) } else { (-area.max.y, -area.min.y) };
    let mut loose: Vec<_> = figure.loose_bounds().collect();
    loose.sort_by(|&a, &b| depths(a).0.total_cmp(&depths(b).0));
    let (home, mut bounds) = (initial_area(preset), figure.fixed_bounds());
    // A player with no mass flies, and so has not fallen.
    if let Some(player) = &figure.player
        && preset.scene.player.as_ref().is_some_and(|player| player.mass.is_none())
    {
        bounds = bounds.union(player.bounds());
    }
    let mut is_empty = true;
    for area in loose {
        if depths(area).0 > depths(bounds.union(home)).1 + FALLEN_GAP {
            break;
        }
        (bounds, is_empty) = (bounds.union(area), false);
    }
    if is_empty { bounds.union(home) } else { bounds }
}

/// Widens an area to the walls, except any so far off that the scene would become too small to see.
fn with_walls(area: Area, walls: Walls) -> Area {
    let mut area = if area.min.x <= area.max.x { area } else { Area::around([Vec2::ZERO]).grown(200.0) };
    let (centre, near) = (area.centre(), 3.0 * area.min.distance(area.max).max(400.0));
    for side in Side::ALL {
        if let Some(offset) = side.of(walls).map(|at| at - side.coordinate(centre)).filter(|offset| offset.abs() < near)
        {
            let outward = side.outward();
            area = area.union(Area::around([centre + outward * (offset * side.coordinate(outward))]));
        }
    }
    area
}

/// The area in which a preset's action takes place: its `view`, or else its things and the room that its ropes need.
pub fn initial_area(preset: &Preset) -> Area {
    let scene = &preset.scene;
    if let Some(view) = scene.view {
        return view;
    }
    let mut points: Vec<Vec2> = scene.ropes.iter().flat_map(|rope| rope.path.iter().copied()).collect();
    let mut pins = vec![Vec::new(); scene.ropes.len()];
    for anchor in &scene.anchors {
        points.push(anchor.at);
        if let Some(rope) = rooted_rope(anchor).filter(|_| anchor.mirrored || anchor.angle != 0.0) {
            points.extend(RootTurn::by(anchor).path(&scene.ropes[rope].path));
        }
        anchor.holds.into_iter().for_each(|node| pins[node.rope].push(anchor.at));
    }
    let bodies: Vec<_> =
        scene.bodies.iter().map(|it| Body { shape: it.shape.clone(), at: it.at, angle: it.angle }).collect();
    // How far below each rope's end its load may hang.
    let mut loads = vec![0.0; scene.ropes.len()];
    for ends in scene.attachments.iter().flat_map(|it| [(it.a, it.b), (it.b, it.a)]) {
        match ends {
            (End::World { at }, End::Body { body, at: own }) => {
                let swing = own.length() + bodies[body].bounding_radius();
                points.extend([(-swing, 0.0), (swing, swing)].map(|offset| at + offset.into()));
            }
            (End::World { at }, End::Node { rope, .. } | End::Slide { rope, .. }) => {
                points.push(at);
                pins[rope].push(at);
            }
            (End::Body { body, at }, End::Node { rope, .. } | End::Slide { rope, .. }) => {
                loads[rope] = f64::max(loads[rope], at.length() + bodies[body].bounding_radius());
            }
            _ => {}
        }
    }
    for ((rope, pins), load) in scene.ropes.iter().zip(pins).zip(loads) {
        let length = preset.physics.with(&rope.physics).spring_equilibrium * (rope.node_count() - 1) as f64;
        match pins[..] {
            [] => {}
            // A strand stays near the shape in which it was drawn.
            [_] if preset.physics.with(&rope.physics).shape_hz >= 1.0 => {}
            [pivot] => {
                let reach = rope.path.iter().map(|point| point.distance(pivot)).fold(0.0, f64::max);
                let widest = rope.path.iter().map(|point| (point.x - pivot.x).abs()).fold(0.0, f64::max) + load;
                points.extend([-widest, widest].map(|x| pivot + Vec2::new(x, 0.0)));
                points.push(pivot + Vec2::new(0.0, 1.15 * reach.max(length) + load));
            }
            [first, .., last] => {
                let span = first.distance(last);
                let sag = (length * length - span * span).max(0.0).sqrt() / 2.0;
                points.push(first.lerp(last, 0.5) + Vec2::new(0.0, sag.max(0.2 * span) + load));
            }
        }
    }
    points
        .extend(scene.weights.iter().filter_map(|weight| weight.at).chain(scene.player.iter().map(|player| player.at)));
    let Walls { left, right, floor, .. } = scene.walls;
    let inside =
        |Vec2 { x, y }| Vec2::new(x.max(left.unwrap_or(x)).min(right.unwrap_or(f64::MAX)), y.min(floor.unwrap_or(y)));
    let bounds = |imported: bool| {
        let obstacles = scene.obstacles.iter().filter(move |it| it.imported == imported);
        obstacles.map(|it| Body { shape: it.shape.clone(), at: it.at, angle: it.angle }.bounds())
    };
    let zones = scene.zones.iter().map(|it| Body { shape: it.shape.clone(), at: it.at, angle: it.angle }.bounds());
    let solids = bounds(false).chain(zones).chain(bodies.iter().map(Body::bounds));
    let own = solids.fold(Area::around(points.into_iter().map(inside)), Area::union);
    // A level may be many screens wide, so only what is near is framed.
    let near = own.grown(own.min.distance(own.max) / 2.0);
    let clamped = |Vec2 { x, y }| Vec2::new(x.max(near.min.x).min(near.max.x), y.max(near.min.y).min(near.max.y));
    let level = bounds(true).filter(|piece| piece.overlaps(near)).flat_map(|piece| [piece.min, piece.max]);
    with_walls(own.union(Area::around(level.map(clamped))), scene.walls)
}
