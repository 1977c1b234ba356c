//! Time integration of the nodes, for one object or for four in vector lanes.
//!
//! Time is stepped by BDF2. With step h, and w its ratio to the one before (0 gives backward Euler):
//!
//! ```text
//! b = w²/(1 + 2w)    τ = h(1 + w)/(1 + 2w)    x̂ = x + b(x − x₋₁)    v̂ = v + b(v − v₋₁)
//! m(y − x̂ − τv̂)/τ² = m·g − c(v′ − wind) + constraint forces(y)        v′ = (y − x̂)/τ
//! ```
//!
//! x and v are a node's position and velocity now, and y and v′ those at the end. c is the air friction.

use crate::math::{Real, Vec2, Vector};
use crate::sim::collision::When;
use crate::sim::constraints::{Links, Timing, Totals, TrialLink, TrialNode};
use crate::sim::dynamics::{Object, ObjectMut};
use crate::sim::substep::Substep;

/// w for an object's next substep: 0 if it has no smooth past, or if the step grows too fast for BDF2 to be stable.
pub fn step_ratio(seconds_before: f64, substep: Substep) -> f64 {
    if substep.seconds <= 2.0 * seconds_before { substep.seconds / seconds_before } else { 0.0 }
}

/// `ratio` is w.
#[inline(always)]
pub fn timing(Substep { seconds, .. }: Substep, ratio: f64) -> Timing<f64> {
    let spread = 1.0 + ratio + ratio;
    Timing { seconds, carry: ratio * ratio / spread, rate: spread / (seconds * (1.0 + ratio)) }
}

/// Reads one object for each lane, and guesses that each node carries straight on.
#[inline(always)]
pub fn predict<R: Real, const LANES: usize>(
    objects: [Object; LANES],
    When { context, substep }: When,
    timing: &Timing<R>,
    points: &mut [TrialNode<R>],
    spans: &mut [TrialLink<R>],
) -> Links<R> {
    let Timing { seconds, carry, rate } = *timing;
    let nodes = objects.map(|object| &object.nodes()[..points.len()]);
    let (gravity, drag) = (Vector::gather(|_| context.gravity), R::gather(|l| objects[l].physics().air_friction));
    // Objects share lanes only if all of them have an ambient, or none.
    let is_plain = objects[0].state().inputs.ambient.is_empty();
    let drag = if is_plain { drag } else { R::default() };
    let (drag_rate, wind_force) = (drag * rate, Vector::gather(|_| context.wind) * drag);
    for (i, point) in points.iter_mut().enumerate() {
        let node = |lane: usize| &nodes[lane][i];
        let (at, velocity) = (Vector::gather(|l| node(l).at), Vector::gather(|l| node(l).velocity));
        let mass = R::gather(|l| node(l).mass);
        let heading = velocity + (velocity - Vector::gather(|l| node(l).velocity_before)) * carry;
        *point = TrialNode {
            from: at,
            at: at + velocity * seconds,
            base: at + (at - Vector::gather(|l| node(l).before)) * carry,
            force: (heading * rate + gravity) * mass + wind_force,
            inertia: mass * (rate * rate) + drag_rate,
            mass,
            free: R::gather(|l| node(l).free),
            speed_squared: velocity.dot(velocity),
        };
    }
    if !is_plain {
        let ambients = objects.map(|object| &object.state().inputs.ambient[..points.len()]);
        for (i, point) in points.iter_mut().enumerate() {
            let (drag, flow) = (R::gather(|l| ambients[l][i].drag), Vector::gather(|l| ambients[l][i].flow));
            point.force = point.force + Vector::gather(|l| ambients[l][i].force) + flow * drag;
            point.inertia = point.inertia + (drag + R::gather(|l| ambients[l][i].spring_drag)) * rate;
            R::end_turn();
        }
    }
    for (lane, object) in objects.iter().enumerate() {
        // An ambient has the drag of what its node carries already.
        for &(node, drag) in if is_plain { &object.state().bulk.drags[..] } else { &[] } {
            let (point, drag) = (&mut points[node], R::gather(|l| if l == lane { drag } else { 0.0 }));
            point.force = point.force + Vector::gather(|_| context.wind) * drag;
            point.inertia = point.inertia + drag * rate;
        }
        for &(node, force) in &object.state().inputs.forces {
            points[node].force = points[node].force + Vector::gather(|l| if l == lane { force } else { Vec2::ZERO });
        }
        for pin in &object.state().inputs.pins {
            let (point, to) = (&mut points[pin.node], pin.at(nodes[lane], substep));
            point.at = Vector::gather(|l| if l == lane { to } else { point.at.lane(l) });
        }
    }
    let links = Links::new(&objects, substep, timing);
    links.begin(&objects.map(|object| &object.links()[..spans.len()]), timing, points, spans);
    links
}

/// Sums up a trial. Energies are summed as differences, so that a far-off origin costs no precision.
#[inline(always)]
pub fn totals<R: Real>(
    timing: &Timing<R>,
    links: &Links<R>,
    gravity: Vec2,
    points: &[TrialNode<R>],
    spans: &[TrialLink<R>],
) -> Totals<R> {
    let (mut totals, half, gravity) = (Totals::<R>::default(), R::splat(0.5), Vector::gather(|_| gravity));
    for point in points {
        let (velocity, mass) = ((point.at - point.base) * timing.rate, point.mass * point.free);
        let speed_squared = velocity.dot(velocity) * point.free;
        let change = (speed_squared - point.speed_squared) * half - gravity.dot(point.travel());
        totals.gain = totals.gain + mass * change;
        totals.free_energy = totals.free_energy + mass * speed_squared;
        totals.top_speed_squared = totals.top_speed_squared.at_least(speed_squared);
    }
    totals.free_energy = totals.free_energy * half;
    links.add_to(&mut totals, spans);
    totals
}

/// Makes one lane of a trial the object's state.
#[inline(always)]
pub fn commit<R: Real>(
    object: &mut ObjectMut,
    timing: &Timing<R>,
    points: &[TrialNode<R>],
    spans: &[TrialLink<R>],
    lane: usize,
) {
    let (rate, seconds) = (timing.rate.lane(lane), timing.seconds.lane(lane));
    for (node, point) in object.nodes.iter_mut().zip(points) {
        (node.before, node.velocity_before) = (node.at, node.velocity);
        node.at = point.at.lane(lane);
        node.velocity = (node.at - point.base.lane(lane)) * rate;
    }
    for pin in &object.state.inputs.pins {
        let node = &mut object.nodes[pin.node];
        node.velocity = if node.at == node.before { Vec2::ZERO } else { (node.at - node.before) / seconds };
    }
    Links::commit(object.links, lane, spans);
    object.state.warm.smooth_seconds = seconds;
}
