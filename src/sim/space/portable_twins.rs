//! Copies a rope into its twin in `sim/portable`, and back.
//!
//! The copy loses no bit, so a game that
//! has only the generated source gets the same motion, while edits, snapshots and saving see an ordinary rope.

use super::portable_level::PortableLevel;
use crate::math::Vec2;
use crate::params::{Collide, Curve, Physics, Spring};
use crate::sim::dynamics::{Body, BodyKind, Holder, PortableMemory, Rope, Store};
use crate::sim::event::{Event, TearCause};
use crate::sim::portable::{self, Tuning};
use crate::sim::saved::RestShape;

/// Working memory. It only saves building the same things again, so a copy starts empty.
#[derive(Debug, Default)]
pub struct Portable {
    pub level: PortableLevel,
    /// One for each `Portable` rope, in order.
    pub twins: Vec<Twin>,
}

impl Clone for Portable {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Debug, Default)]
pub struct Twin {
    pub rope: portable::Rope,
    /// The tuning and the gravity that it was given.
    tuned: Option<(Physics, f64)>,
    /// The mass, radius and drag that each node carries.
    weights: Vec<[f64; 3]>,
}

fn tuning_of(rope: &Rope, it: &Physics, gravity: f64) -> Tuning {
    let flat = |curve: &Curve| curve.points().iter().flat_map(|&(along, factor)| [along, factor]).collect();
    Tuning {
        node_mass: it.node_mass,
        air_friction: it.air_friction,
        spring_equilibrium: it.spring_equilibrium,
        stiffness: it.stiffness,
        spring_damping: it.spring_damping,
        is_elastic: it.spring == Spring::Elastic,
        rests_as_drawn: matches!(rope.rest_shape, RestShape::Drawn { .. }),
        tear_distance: it.tear_distance.unwrap_or(0.0),
        tear_force: it.tear_force.unwrap_or(0.0),
        min_length: it.min_length.unwrap_or(0.0),
        max_length: it.max_length.unwrap_or(0.0),
        bend_stiffness: it.bend_stiffness,
        shape_hz: it.shape_hz,
        shape_damping: it.shape_damping,
        inherit_motion: it.inherit_motion,
        teleport_distance: it.teleport_distance.unwrap_or(0.0),
        radius: it.radius,
        bounce_percent: it.bounce_percent,
        surface_friction: it.surface_friction,
        nodes_collide: it.collide != Collide::Off,
        links_collide: it.collide == Collide::Links,
        substeps: it.substeps as usize,
        gravity,
        gravity_scale: it.gravity_scale,
        wind: it.wind,
        gust: it.gust,
        gust_seconds: it.gust_seconds,
        gust_size: it.gust_size,
        pixels_per_metre: it.pixels_per_metre,
        node_mass_curve: flat(&it.curves.node_mass),
        radius_curve: flat(&it.curves.radius),
        air_friction_curve: flat(&it.curves.air_friction),
        bend_stiffness_curve: flat(&it.curves.bend_stiffness),
        shape_hz_curve: flat(&it.curves.shape_hz),
    }
}

impl Twin {
    fn tune(&mut self, rope: &Rope, gravity: f64) {
        if self.rope.count != rope.nodes.len() {
            let zeros = vec![0.0; rope.nodes.len()];
            (self.rope, self.tuned) = (portable::Rope::new(Tuning::new(), &zeros, &zeros), None);
        }
        let twin = &mut self.rope;
        let own = rope.own_climate().map(|climate| climate.laid_over(&rope.physics));
        let (physics, gravity) = own.as_ref().map_or((&rope.physics, gravity), |own| (own, own.gravity));
        let mut is_current = self.tuned.as_ref().is_some_and(|tuned| tuned.0 == *physics && tuned.1 == gravity)
            && twin.tuning.rests_as_drawn == matches!(rope.rest_shape, RestShape::Drawn { .. });
        for link in 0..rope.links.len() {
            let drawn = match &rope.rest_shape {
                RestShape::Straight { direction } => *direction,
                RestShape::Drawn { links } => links[link.min(links.len() - 1)],
            };
            is_current &= (twin.drawn_x[link], twin.drawn_y[link]) == (drawn.x, drawn.y);
            (twin.drawn_x[link], twin.drawn_y[link]) = (drawn.x, drawn.y);
        }
        if !is_current {
            (twin.tuning, self.tuned) = (tuning_of(rope, physics, gravity), Some((*physics, gravity)));
            twin.retune();
        }
    }

    /// Gives the nodes their weights and their steady forces.
    fn load_nodes(&mut self, rope: &Rope, bodies: &Store<Body>) {
        let twin = &mut self.rope;
        self.weights.clear();
        self.weights.resize(twin.count, [0.0; 3]);
        twin.force_x.fill(0.0);
        twin.force_y.fill(0.0);
        for load in rope.loads.values() {
            rope.shares_along(load.along)
                .into_iter()
                .for_each(|(node, share)| self.weights[node][0] += share * load.mass);
        }
        let body_of = |holder: &Holder| if let Holder::Body(id) = *holder { bodies.find(id) } else { None };
        for body in rope.holders.iter().filter_map(body_of).filter(|body| body.kind == BodyKind::Carried) {
            let Some(held) = body.holds else { continue };
            let [mass, radius, drag] = self.weights[held.node];
            self.weights[held.node] = [mass + body.mass, radius.max(body.radius()), drag + body.drag];
            twin.force_y[held.node] += body.extra_weight() * twin.tuning.gravity;
        }
        for (node, &[mass, radius, drag]) in self.weights.iter().enumerate() {
            if [twin.weight_mass[node], twin.weight_radius[node], twin.weight_drag[node]] != [mass, radius, drag] {
                twin.set_weight(node, mass, radius, drag);
            }
        }
        for &(node, force) in &rope.state.inputs.forces {
            (twin.force_x[node], twin.force_y[node]) = (twin.force_x[node] + force.x, twin.force_y[node] + force.y);
        }
    }

    pub fn load(&mut self, rope: &Rope, bodies: &Store<Body>, gravity: f64) {
        self.tune(rope, gravity);
        self.load_nodes(rope, bodies);
        let (twin, state, memory) = (&mut self.rope, &rope.state, &rope.state.portable);
        for (i, node) in rope.nodes.iter().enumerate() {
            (twin.x[i], twin.y[i], twin.vx[i], twin.vy[i]) = (node.at.x, node.at.y, node.velocity.x, node.velocity.y);
            (twin.last_x[i], twin.last_y[i], twin.goal_x[i], twin.goal_y[i]) =
                (node.at.x, node.at.y, node.at.x, node.at.y);
            (twin.before_x[i], twin.before_y[i]) = (node.before.x, node.before.y);
            (twin.before_vx[i], twin.before_vy[i]) = (node.velocity_before.x, node.velocity_before.y);
            (twin.is_pinned[i], twin.is_pulled[i]) = (false, false);
        }
        for (i, link) in rope.links.iter().enumerate() {
            (twin.stretch[i], twin.stretch_before[i]) = (link.stretch, link.stretch_before);
            (twin.tension[i], twin.intact[i]) = (link.tension, link.intact);
        }
        for slot in 0..2 * twin.count {
            Vec2 { x: twin.warm_x[slot], y: twin.warm_y[slot] } = memory.warm.get(slot).copied().unwrap_or_default();
        }
        state.inputs.pins.iter().for_each(|pin| twin.pin(pin.node, pin.to.x, pin.to.y));
        state.inputs.pulls.iter().for_each(|pull| twin.pull(pull.node, pull.target.to.x, pull.target.to.y));
        (twin.reel_scale, twin.reel_speed) = (rope.reel.scale_before, rope.reel.speed);
        (twin.smooth_seconds, twin.spared_seconds) = (state.warm.smooth_seconds, memory.spared_seconds);
        (twin.is_asleep, twin.calm_seconds) = (state.sleep.asleep.is_some(), state.sleep.calm_seconds);

        let mount = rope.root().mount;
        let now = (Vec2::from_degrees(mount.angle), mount.mirrored);
        let (axis, was_mirrored) = if memory.warm.is_empty() { now } else { memory.root };
        twin.is_clamped = mount.clamps;
        twin.set_root(axis.x, axis.y, was_mirrored);
        twin.turn_root(now.0.x, now.0.y, now.1);
        if memory.warm.is_empty() {
            twin.restart();
        }
    }

    pub fn store(&self, rope: &mut Rope, end_time: f64, events: &mut Vec<Event>) {
        let twin = &self.rope;
        rope.state.passed_tension = None;
        for (i, node) in rope.nodes.iter_mut().enumerate() {
            (node.at, node.velocity) = (Vec2::new(twin.x[i], twin.y[i]), Vec2::new(twin.vx[i], twin.vy[i]));
            node.step_start = Vec2::new(twin.last_x[i], twin.last_y[i]);
            node.before = Vec2::new(twin.before_x[i], twin.before_y[i]);
            node.velocity_before = Vec2::new(twin.before_vx[i], twin.before_vy[i]);
        }
        if twin.has_torn {
            let strength = rope.strength();
            let cause = if strength == rope.tear_limits().1 { TearCause::Force } else { TearCause::Distance };
            rope.state.pass_tension(strength);
            rope.tear(twin.torn_link, cause, end_time, events);
        }
        for (i, link) in rope.links.iter_mut().enumerate() {
            (link.stretch, link.stretch_before, link.tension) =
                (twin.stretch[i], twin.stretch_before[i], twin.tension[i]);
        }
        rope.reel.scale = twin.reel_scale;
        let state = &mut rope.state;
        (state.warm.smooth_seconds, state.sleep.calm_seconds) = (twin.smooth_seconds, twin.calm_seconds);
        state.sleep.asleep = twin.is_asleep.then(|| state.bounds(&rope.nodes));
        let PortableMemory { warm, spared_seconds, root } = &mut state.portable;
        warm.clear();
        warm.extend(twin.warm_x.iter().zip(&twin.warm_y).map(|(&x, &y)| Vec2::new(x, y)));
        (*spared_seconds, *root) =
            (twin.spared_seconds, (Vec2::new(twin.root_cos, twin.root_sin), twin.root_flip < 0.0));
    }

    /// Shares out the energy that a step changed. Air and damping are measured. The rest is work if anything drove the
    /// rope, and otherwise belongs to a tear, to contacts or to the solver.
    pub fn account(&self, rope: &mut Rope, gain: f64, seconds: f64, is_driven: bool) {
        let twin = &self.rope;
        let Some(flow) = &mut rope.state.flow else { return };
        let mean_velocity = |node: usize| (rope.nodes[node].at - rope.nodes[node].step_start) / seconds;
        let drag_power = |node| (mean_velocity(node) - Vec2::new(twin.tuning.wind, 0.0)).dot(mean_velocity(node));
        let air: f64 = (0..twin.count).map(|node| twin.drag[node] * drag_power(node) * rope.nodes[node].free).sum();
        let acting = |stretch: f64| stretch.max(twin.slack_below);
        let rates = rope.links.iter().map(|link| (acting(link.stretch) - acting(link.stretch_before)) / twin.h);
        let damping = twin.tuning.spring_damping * rates.map(|rate| rate * rate).sum::<f64>();
        (flow.air, flow.damping) = (flow.air + air * seconds, flow.damping + damping * seconds);
        // The space takes the work of `gravity_scale` back out of every object's flow.
        let falls = rope.nodes.iter().map(|node| node.at.y - node.step_start.y);
        flow.work +=
            twin.tuning.gravity * rope.state.bulk.extra_weights.iter().zip(falls).map(|(kg, px)| kg * px).sum::<f64>();
        let rest = gain + (air + damping) * seconds + flow.tears;
        if is_driven {
            flow.work += rest;
        } else if twin.has_torn {
            flow.tears -= rest.min(0.0);
        } else if twin.contact_count > 0 {
            flow.contacts -= rest.min(0.0);
        }
    }
}
