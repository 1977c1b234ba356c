//! The rules that a preset must meet, wherever it came from.

use std::ops::RangeInclusive;

use super::limits::*;
use super::{Action, Anchor, Attachment, Backdrop, Driver, EdgeRule, End, Motion, NodeRef, Obstacle, Preset};
use super::{Invalid, Resample, Rope, Scene, Shape, Take, Walls, Weight, Zone};
use crate::math::{Area, Vec2, segments_cross};
use crate::params::{Physics, Reeling, Solver, Value};

pub(super) type Checked = Result<(), Invalid>;

pub(super) fn require(holds: bool, key: &str, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(Invalid::new(cause()).under(key)) }
}

pub(super) fn number(key: &str, value: f64, valid: RangeInclusive<f64>) -> Checked {
    require(valid.contains(&value), key, || {
        format!("is {}, but must be from {} to {}", Value::Number(value), valid.start(), valid.end())
    })
}

pub(super) fn point(key: &str, at: Vec2) -> Checked {
    number(key, at.x, ANY).and_then(|()| number(key, at.y, ANY))
}

fn size(size: Vec2) -> Checked {
    number("size", size.x, POSITIVE).and_then(|()| number("size", size.y, POSITIVE))
}

fn area(key: &str, area: Area) -> Checked {
    point("min", area.min).and_then(|()| point("max", area.max)).map_err(|fault| fault.under(key))?;
    require(area.min.x <= area.max.x && area.min.y <= area.max.y, key, || "has its `min` beyond its `max`".into())
}

pub(super) fn at_most(key: &str, count: usize, limit: usize, things: &str) -> Checked {
    require(count <= limit, key, || format!("has {count} {things}, but the limit is {limit} {things}"))
}

pub(super) fn each<T>(key: &str, items: &[T], mut check: impl FnMut(&T) -> Checked) -> Checked {
    let mut items = items.iter().enumerate();
    items.try_for_each(|(i, item)| check(item).map_err(|fault| fault.under(&format!("{key}[{i}]"))))
}

/// Checks a list whose items each begin with a time.
fn timed<T>(key: &str, items: &[(f64, T)], check: impl Fn(&T) -> Checked) -> Checked {
    let mut latest = 0.0;
    each(key, items, |(time, item)| {
        number("", *time, NOT_NEGATIVE)?;
        require(*time >= latest, "", || format!("is at {time} s, before the one ahead of it at {latest} s"))?;
        latest = *time;
        check(item)
    })
}

pub(super) fn index(key: &str, index: usize, count: usize, thing: &str, owner: &str) -> Checked {
    let things = if thing == "body" { "bodies".into() } else { format!("{thing}s") };
    require(index < count, key, || match count {
        0 => format!("names {thing} {index}, but {owner} has none"),
        _ => format!("names {thing} {index}, but {owner} has only {things} 0 to {}", count - 1),
    })
}

impl Preset {
    /// Checks every value and every reference, and reports the first fault.
    pub fn validate(&self) -> Checked {
        require((1..=Self::VERSION).contains(&self.version), "version", || match self.version {
            0 => "is 0, but versions start at 1".into(),
            newer => format!("is {newer}, newer than the {} that this ropelab reads; update ropelab", Self::VERSION),
        })?;
        self.physics.validate()?;
        self.scene.validate(&self.physics).map_err(|fault| fault.under("scene"))?;
        self.validate_solvers()?;
        self.take
            .iter()
            .try_for_each(|take| take.validate(&self.scene, &self.physics))
            .map_err(|fault| fault.under("take"))?;
        self.validate_variants()
    }
}

impl Scene {
    pub(super) fn node_total(&self) -> usize {
        self.ropes.iter().fold(0, |total: usize, rope| total.saturating_add(rope.node_count()))
    }

    fn validate(&self, physics: &Physics) -> Checked {
        at_most("ropes", self.node_total(), MAX_NODES, "nodes")?;
        at_most("obstacles", self.obstacles.len(), MAX_OBSTACLES, "obstacles")?;
        at_most("anchors", self.anchors.len(), MAX_PARTS, "anchors")?;
        at_most("weights", self.weights.len(), MAX_PARTS, "weights")?;
        self.walls.validate().map_err(|fault| fault.under("walls"))?;
        each("ropes", &self.ropes, |rope| rope.validate(physics))?;
        each("anchors", &self.anchors, |anchor| anchor.validate().and_then(|()| self.node("holds", anchor.holds)))?;
        each("weights", &self.weights, |weight| weight.validate().and_then(|()| self.node("holds", weight.holds)))?;
        each("obstacles", &self.obstacles, Obstacle::validate)?;
        at_most("zones", self.zones.len(), MAX_ZONES, "zones")?;
        each("zones", &self.zones, Zone::validate)?;
        self.validate_rig()?;
        if let Some(player) = &self.player {
            player.validate().and_then(|()| self.node("holds", player.holds)).map_err(|fault| fault.under("player"))?;
        }
        each("anchors", &self.anchors, |anchor| anchor.validate_root(self.player.as_ref()))?;
        self.node("watch", self.watch)?;
        if let Some(Backdrop { path, at, scale }) = &self.backdrop {
            require(!path.is_empty(), "backdrop.path", || "is empty, but must name a PNG file".into())?;
            point("backdrop.at", *at).and_then(|()| number("backdrop.scale", *scale, POSITIVE))?;
        }
        if let Some(level) = &self.level {
            require(!level.path.is_empty(), "level.path", || "is empty, but must name a level's file".into())?;
            point("level.at", level.at).and_then(|()| number("level.scale", level.scale, POSITIVE))?;
        }
        self.grid.map_or(Ok(()), |grid| number("grid", grid, POSITIVE))?;
        if let Some(recording) = &self.recording {
            let (key, points) = ("recording.points", &recording.points);
            require(!points.is_empty(), key, || "needs at least one sample".into())?;
            at_most(key, points.len(), MAX_SAMPLES, "samples")
                .and_then(|()| timed(key, points, |&at| point("", at)))?;
            number(key, recording.seconds(), 0.0..=MAX_RECORDING_SECONDS)?;
        }
        self.view.map_or(Ok(()), |view| area("view", view))
    }

    fn node(&self, key: &str, node: Option<NodeRef>) -> Checked {
        let Some(NodeRef { rope, node }) = node else { return Ok(()) };
        index(key, rope, self.ropes.len(), "rope", "the scene")?;
        index(key, node, self.ropes[rope].node_count(), "node", "that rope")
    }

    pub(super) fn check_node_count(&self, rope: usize, count: usize) -> Result<Resample, Invalid> {
        index("scene.ropes", rope, self.ropes.len(), "rope", "the scene")?;
        let from = self.ropes[rope].node_count();
        let key = format!("scene.ropes[{rope}].nodes");
        require(count > 0, &key, || "is 0, but must be at least 1".into())?;
        at_most(&key, (self.node_total() - from).saturating_add(count), MAX_NODES, "nodes")?;
        let is_loop =
            |it: &Attachment| it.ends().iter().all(|end| matches!(end, End::Node { rope: on, .. } if *on == rope));
        require(count > 1 || !self.attachments.iter().any(is_loop), &key, || {
            "is 1, but a rope that is tied to itself needs at least 2".into()
        })?;
        Ok(Resample { from, to: count })
    }
}

impl Walls {
    /// Checks walls as a file has them, with y pointing down.
    pub(crate) fn validate(&self) -> Checked {
        let axes = [("left", self.left, "right", self.right), ("ceiling", self.ceiling, "floor", self.floor)];
        for (low_key, low, high_key, high) in axes {
            number(low_key, low.unwrap_or_default(), ANY)?;
            number(high_key, high.unwrap_or_default(), ANY)?;
            let room = low.zip(high).is_none_or(|(low, high)| low < high);
            require(room, high_key, || format!("leaves no room between itself and `{low_key}`"))?;
        }
        Ok(())
    }
}

impl Rope {
    pub(crate) fn validate(&self, shared: &Physics) -> Checked {
        require(!self.path.is_empty(), "path", || "needs at least one point".into())?;
        each("path", &self.path, |&at| point("", at))?;
        require(self.node_count() > 0, "nodes", || format!("is 0, but must be from 1 to {MAX_NODES}"))?;
        each("spacing", &self.spacing, |&share| number("", share, NOT_NEGATIVE))?;
        if let listed @ 1.. = self.spacing.len() {
            let links = self.node_count() - 1;
            require(self.nodes.is_some(), "spacing", || "needs `nodes`".into())?;
            require(listed == links, "spacing", || format!("has {listed} numbers, but the rope has {links} links"))?;
            require(self.spacing.iter().sum::<f64>() >= 1e-9, "spacing", || "needs a number above 0".into())?;
        }
        point("velocity", self.velocity)?;
        each("breaks", &self.breaks, |&link| index("", link, self.node_count() - 1, "link", "the rope"))?;
        shared.with(&self.physics).validate()?;
        self.driver.iter().try_for_each(Driver::validate)
    }
}

impl Anchor {
    pub(crate) fn validate(&self) -> Checked {
        number("angle", self.angle, ANY)?;
        point("at", self.at)?;
        self.driver.iter().try_for_each(Driver::validate)
    }
}

impl Weight {
    pub(crate) fn validate(&self) -> Checked {
        number("mass", self.mass, MASS)?;
        number("radius", self.radius, WEIGHT_RADIUS)?;
        number("drag", self.drag, NOT_NEGATIVE)?;
        number("gravity_scale", self.gravity_scale, GRAVITY_SCALE)?;
        number("relative_density", self.relative_density, RELATIVE_DENSITY)?;
        require(self.holds.is_some() || self.at.is_some(), "", || "needs `holds`, or `at` if it is loose".into())?;
        point("at", self.at.unwrap_or_default())?;
        point("velocity", self.velocity)
    }
}

impl Shape {
    pub(crate) fn validate(&self) -> Checked {
        match self {
            Shape::Circle { radius } => number("radius", *radius, NOT_NEGATIVE),
            Shape::Rect { size: sides } => size(*sides),
            Shape::Polygon { points } => outline(points),
            Shape::Polyline { points } => point_list(points, MIN_LINE_POINTS..=MAX_LINE_POINTS, "a polyline"),
            Shape::Capsule { radius, length } => {
                number("radius", *radius, NOT_NEGATIVE).and(number("length", *length, NOT_NEGATIVE))
            }
        }
    }
}

impl Obstacle {
    pub(crate) fn validate(&self) -> Checked {
        self.shape.validate().map_err(|fault| fault.under("shape"))?;
        point("at", self.at)?;
        number("angle", self.angle, ANY)?;
        self.driver.iter().try_for_each(Driver::validate)
    }
}

impl Zone {
    pub(crate) fn validate(&self) -> Checked {
        self.shape.validate().map_err(|fault| fault.under("shape"))?;
        let is_line = matches!(self.shape, Shape::Polyline { .. });
        require(!is_line, "shape", || "is a polyline, but a zone needs an inside".into())?;
        point("at", self.at)?;
        number("angle", self.angle, ANY)?;
        number("density", self.density, ZONE_DENSITY)?;
        number("drag", self.drag, ZONE_DRAG)?;
        point("flow", self.flow)
    }
}

fn point_list(points: &[Vec2], counts: RangeInclusive<usize>, shape: &str) -> Checked {
    let (count, least) = (points.len(), *counts.start());
    require(count >= least, "points", || format!("has {count} points, but {shape} needs at least {least}"))?;
    at_most("points", count, *counts.end(), "points")?;
    each("points", points, |&at| point("", at))
}

fn outline(points: &[Vec2]) -> Checked {
    point_list(points, MIN_CORNERS..=MAX_CORNERS, "a polygon")?;
    let count = points.len();
    // Repeated points, such as a last one that closes the outline, make no edge.
    let edges = (0..count).map(|i| (i, points[i], points[(i + 1) % count])).filter(|(_, a, b)| a != b);
    let mut edges: Vec<_> = edges.enumerate().collect();
    // In order of their left ends, an edge can meet only the next few. A level has thousands of outlines.
    let left = |&(_, (_, a, b)): &(usize, (usize, Vec2, Vec2))| a.x.min(b.x);
    edges.sort_by(|one, other| left(one).total_cmp(&left(other)));
    for (sorted, &(place, (i, a, b))) in edges.iter().enumerate() {
        for &(other, (j, c, d)) in edges[sorted + 1..].iter().take_while(|edge| left(edge) <= a.x.max(b.x)) {
            let are_neighbours = [1, edges.len() - 1].contains(&place.abs_diff(other));
            let crossed = !are_neighbours && segments_cross(a, b, c, d) && segments_cross(b, a, d, c);
            require(!crossed, "points", || {
                format!("crosses itself: the edges after points {} and {} meet", i.min(j), i.max(j))
            })?;
        }
    }
    Ok(())
}

impl Driver {
    pub(crate) fn validate(&self) -> Checked {
        let mut parts = 0;
        self.0.for_each_part(&mut |_| parts += 1);
        at_most("driver", parts, MAX_DRIVER_PARTS, "parts")?;
        self.0.validate().map_err(|fault| fault.under("driver"))
    }
}

impl Motion {
    fn validate(&self) -> Checked {
        match *self {
            Self::Path { ref keys } => {
                require(!keys.is_empty(), "keys", || "needs at least one key".into())?;
                timed("keys", keys, |&at| point("", at))
            }
            Self::Pointer | Self::Face => Ok(()),
            Self::Approach { speed } => number("speed", speed, NOT_NEGATIVE),
            Self::Ease { share } => number("share", share, SHARE),
            Self::Velocity { velocity } => point("velocity", velocity),
            Self::Spin { rate } => number("rate", rate, SPIN_RATE),
            Self::Jump { every, area: within, .. } => number("every", every, POSITIVE).and(area("area", within)),
            Self::Walk { speed, every, .. } => {
                number("speed", speed, NOT_NEGATIVE).and(number("every", every, POSITIVE))
            }
            Self::Edges { area: within, rule: EdgeRule::Bounce { loss_percent } } => {
                area("area", within).and(number("rule.loss_percent", loss_percent, PERCENT))
            }
            Self::Edges { area: within, .. } => area("area", within),
            Self::Gravity { acceleration } => point("acceleration", acceleration),
            Self::Friction { rate } => number("rate", rate, NOT_NEGATIVE),
            Self::Kick { speed, radius, .. } => {
                number("speed", speed, NOT_NEGATIVE).and(number("radius", radius, NOT_NEGATIVE))
            }
            Self::Swing { centre, pull, friction, dead_zone } => point("centre", centre)
                .and(number("pull", pull, NOT_NEGATIVE))
                .and(number("friction", friction, NOT_NEGATIVE))
                .and(number("dead_zone", dead_zone, NOT_NEGATIVE)),
            Self::Sine { amplitude, period, phase } => {
                point("amplitude", amplitude).and(number("period", period, POSITIVE)).and(number("phase", phase, ANY))
            }
            Self::All(ref parts) => each("", parts, Self::validate),
        }
    }
}

/// In px/s, for a rope with this tuning.
pub(crate) fn max_reel_speed(physics: &Physics) -> f64 {
    let spools = (physics.reeling, physics.solver) == (Reeling::Spool, Solver::Implicit);
    let link = physics.spring_equilibrium;
    if spools && link > 0.0 { MAX_LINKS_PER_STEP * link * physics.step_hz } else { MAX_COORDINATE }
}

pub(crate) fn check_reel_speed(speed: f64, physics: &Physics) -> Checked {
    number("speed", speed, ANY)?;
    require(speed.abs() <= max_reel_speed(physics), "speed", || {
        let [speed, max] = [speed, max_reel_speed(physics)].map(Value::Number);
        format!("is {speed}, but a spool passes at most {MAX_LINKS_PER_STEP} links a step, which is {max} px/s here")
    })
}

impl Take {
    fn validate(&self, scene: &Scene, shared: &Physics) -> Checked {
        self.validate_values()?;
        timed("actions", &self.actions, |action| match *action {
            Action::Grab { rope, .. } | Action::Pluck { rope, .. } | Action::Tie { rope, .. } => {
                index("rope", rope, scene.ropes.len(), "rope", "the scene")
            }
            Action::Reel { rope, speed } => index("rope", rope, scene.ropes.len(), "rope", "the scene")
                .and_then(|()| check_reel_speed(speed, &shared.with(&scene.ropes[rope].physics))),
            Action::GrabWeight { weight } => index("weight", weight, scene.weights.len(), "weight", "the scene"),
            Action::GrabBody { body, .. } => index("body", body, scene.bodies.len(), "body", "the scene"),
            Action::CutAttachment { attachment } => {
                index("attachment", attachment, scene.attachments.len(), "attachment", "the scene")
            }
            _ => Ok(()),
        })
    }

    /// Checks all that does not depend on the scene.
    pub(crate) fn validate_values(&self) -> Checked {
        number("seconds", self.seconds, NOT_NEGATIVE)?;
        timed("actions", &self.actions, Action::validate)
    }
}

impl Action {
    pub(crate) fn validate(&self) -> Checked {
        match *self {
            Self::Point { to, seconds } => point("to", to).and(number("seconds", seconds, NOT_NEGATIVE)),
            Self::Grab { along, .. } => number("along", along, SHARE),
            Self::Release { velocity } => point("velocity", velocity.unwrap_or_default()),
            Self::Cut { from, to } => point("from", from).and(point("to", to)),
            Self::Pluck { along, velocity, .. } => number("along", along, SHARE).and(point("velocity", velocity)),
            Self::Reel { speed, .. } => number("speed", speed, ANY),
            Self::GrabBody { at, .. } => point("at", at),
            Self::GrabWeight { .. } | Self::Press | Self::Tie { .. } | Self::DropWeights | Self::Keys(_) => Ok(()),
            Self::HoldRope | Self::RideRope | Self::LetGo | Self::Dash | Self::CutAttachment { .. } => Ok(()),
        }
    }
}
