//! Works out, before each step, what the air, gravity, zones and soft obstacles do to each node.
//!
//! An object that feels only the plain wind and gravity is given nothing, and costs nothing. A sleeping one keeps
//! what it has, which still holds if something wakes it during the step.

use super::brushing::brush;
use super::floating::{Floating, Outlines};
use super::level::Level;
use super::objects::ObjectStore;
use super::storage::Space;
use crate::math::{BoundingBox, Vec2};
use crate::params::{Collide, Solver};
use crate::sim::air::Air;
use crate::sim::dynamics::{Ambient, Body, BodyKind, Holder, Node, Object, ObjectMut, Rope, Store};

/// What every object shares in one step.
struct Surroundings<'a> {
    air: Air,
    is_gusty: bool,
    level: &'a Level,
    gravity: Vec2,
    seconds: f64,
    /// For a rope with a climate of its own: by how much its gravity exceeds the world's.
    own_gravity: Option<Vec2>,
}

impl Space {
    /// Whether anything but the objects' own tunings may give them an [`Ambient`].
    pub(super) fn has_weather(&self) -> bool {
        self.physics.gust > 0.0 || !self.level.zones.list().is_empty() || !self.level.soft.list().is_empty()
    }

    pub fn air(&self, time: f64) -> Air {
        Air::new(&self.physics, self.level.down, time)
    }

    pub(super) fn list_ambient(&mut self) {
        let (seconds, gravity) = (self.step_seconds(), self.free_fall());
        let end_time = self.time() + seconds;
        let (air, wind) = (self.air(end_time), Vec2::new(self.physics.wind, 0.0));
        let around = Surroundings {
            air,
            is_gusty: self.physics.gust > 0.0,
            level: &self.level,
            gravity,
            seconds,
            own_gravity: None,
        };
        let ObjectStore { ropes, bodies, .. } = &mut self.objects;
        for rope in ropes.iter_mut() {
            let own = rope.own_climate().map(|own| Surroundings {
                air: Air::new(&own.laid_over(&self.physics), self.level.down, end_time),
                is_gusty: own.gust > 0.0,
                gravity: Vec2::new(gravity.x, own.gravity),
                own_gravity: Some(Vec2::new(0.0, own.gravity - gravity.y)),
                ..around
            });
            let around = own.as_ref().unwrap_or(&around);
            if around.stirs(Object::Rope(rope)) {
                let power = power_on(Object::Rope(rope), wind);
                let mut ambient = std::mem::take(&mut rope.state.inputs.ambient);
                around.on_rope(rope, bodies, &mut ambient);
                around.finish(rope.into(), ambient);
                rope.state.inputs.ambient_power_drop = power - power_on(Object::Rope(rope), wind);
            }
        }
        for body in bodies.iter_mut().filter(|body| body.kind == BodyKind::Dynamic) {
            if around.stirs(Object::Body(body)) {
                let power = power_on(Object::Body(body), wind);
                let mut ambient = std::mem::take(&mut body.state.inputs.ambient);
                around.on_body(body, &mut ambient, &mut self.outlines);
                around.finish(body.into(), ambient);
                body.state.inputs.ambient_power_drop = power - power_on(Object::Body(body), wind);
            }
        }
    }

    /// The work that the latest step's extra weight did, which the energies count as height.
    pub(super) fn work_of_extra_weight(&self) -> f64 {
        let fallen = self.objects_with_energy().flat_map(|object| {
            let nodes = object.state().bulk.extra_weights.iter().zip(object.nodes());
            nodes.map(|(extra, node)| extra * (node.at.y - node.step_start.y))
        });
        fallen.sum::<f64>() * self.gravity().y
    }
}

impl Surroundings<'_> {
    fn feels_gusts(&self, object: Object) -> bool {
        self.is_gusty && (object.physics().air_friction > 0.0 || !object.state().bulk.drags.is_empty())
    }

    /// Whether an object is awake, or something would wake it.
    fn stirs(&self, object: Object) -> bool {
        let is_brushed = |bounds| self.level.soft.any_moved_near(bounds);
        object.state().sleep.asleep.is_none_or(|bounds| self.feels_gusts(object) || is_brushed(bounds))
    }

    fn finish(&self, object: ObjectMut, ambient: Vec<Ambient>) {
        if !ambient.is_empty() && object.state.sleep.asleep.is_some() {
            object.state.sleep.wake();
        }
        object.state.inputs.ambient = ambient;
    }

    /// Everywhere that an object would coast to in this step.
    fn swept_bounds(&self, object: Object) -> BoundingBox {
        let ends = object.places().iter().flat_map(|node| [node.at, node.at + node.velocity * self.seconds]);
        BoundingBox::around(ends).grown(object.state().bulk.reach + object.rest_at(1.0))
    }

    /// Gives each node its air friction and its extra weight, unless that has been done.
    #[inline]
    fn start(&self, object: Object, ambient: &mut Vec<Ambient>) {
        if !ambient.is_empty() {
            return;
        }
        let (bulk, friction) = (&object.state().bulk, object.physics().air_friction);
        let in_air = |at: Vec2| Ambient { drag: friction, flow: self.air.velocity_at(at), ..Ambient::default() };
        ambient.extend(object.places().iter().map(|node| in_air(node.at)));
        // No wind blows on a body's turn.
        ambient.resize(object.nodes().len(), Ambient { drag: friction, ..Ambient::default() });
        if let Some(rope) = object.as_rope().filter(|_| bulk.has_uneven_drag) {
            let curve = &rope.physics.curves.air_friction;
            ambient.iter_mut().enumerate().for_each(|(i, it)| it.drag *= curve.at(rope.along_at(i as f64)));
        }
        bulk.drags.iter().for_each(|&(node, drag)| ambient[node].drag += drag);
        ambient.iter_mut().zip(&bulk.extra_weights).for_each(|(it, &extra)| it.force = self.gravity * extra);
        if let Some(own) = self.own_gravity {
            ambient.iter_mut().zip(object.nodes()).for_each(|(it, node)| it.force += own * node.mass);
        }
    }

    fn on_rope(&self, rope: &Rope, bodies: &Store<Body>, ambient: &mut Vec<Ambient>) {
        let (object, bulk) = (Object::Rope(rope), &rope.state.bulk);
        ambient.clear();
        if rope.physics.solver != Solver::Implicit {
            return;
        }
        let inherited = rope.state.inputs.inherited.velocity;
        if self.own_gravity.is_some()
            || self.feels_gusts(object)
            || bulk.has_uneven_drag
            || !bulk.extra_weights.is_empty()
            || inherited != Vec2::ZERO
        {
            self.start(object, ambient);
        }
        let has_surroundings = !(self.level.zones.list().is_empty() && self.level.soft.list().is_empty());
        let bounds = has_surroundings.then(|| self.swept_bounds(object));
        if let Some(bounds) = bounds {
            self.level.zones.near(bounds, |zone| {
                self.start(object, ambient);
                let floating = Floating { zone, gravity: self.gravity, seconds: self.seconds };
                floating.rope(rope, ambient);
                for body in rope.holders.iter().filter_map(|&holder| carried(bodies, holder)) {
                    let node = body.seat().node;
                    floating.point_body(body, &rope.nodes[node], &mut ambient[node]);
                }
            });
        }
        // Air and water go along with the share of the root's move that the rope is given. A soft obstacle does not.
        if inherited != Vec2::ZERO {
            ambient[..=rope.rooted_links()].iter_mut().for_each(|it| it.flow += inherited);
        }
        if let Some(bounds) = bounds.filter(|_| rope.physics.collide != Collide::Off) {
            self.level.soft.near(bounds, |obstacle| {
                if !rope.state.snag.ignored.contains(&obstacle.id) {
                    self.start(object, ambient);
                    brush(rope, obstacle, self.seconds, ambient);
                }
            });
        }
    }

    fn on_body(&self, body: &Body, ambient: &mut Vec<Ambient>, outlines: &mut Outlines) {
        let object = Object::Body(body);
        ambient.clear();
        if self.feels_gusts(object) || !body.state.bulk.extra_weights.is_empty() {
            self.start(object, ambient);
        }
        self.level.zones.near(self.swept_bounds(object), |zone| {
            self.start(object, ambient);
            let floating = Floating { zone, gravity: self.gravity, seconds: self.seconds };
            match body.rigid() {
                Some(rigid) => floating.rigid_body(body, rigid, ambient, outlines),
                None => floating.point_body(body, body.centre(), &mut ambient[0]),
            }
        });
    }
}

/// The power of an object's listed ambient, if its energy is being measured.
fn power_on(object: Object, wind: Vec2) -> f64 {
    let measured = if object.state().flow.is_some() { object.nodes() } else { &[] };
    let on_node = |(i, &Node { velocity, free, .. }): (usize, &Node)| {
        object.ambient_at(i, wind).force_at(velocity).dot(velocity) * free
    };
    measured.iter().enumerate().map(on_node).sum()
}

fn carried(bodies: &Store<Body>, holder: Holder) -> Option<&Body> {
    let Holder::Body(id) = holder else { return None };
    bodies.find(id).filter(|body| body.kind == BodyKind::Carried)
}
