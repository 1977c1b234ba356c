//! Gathers the metrics step by step.

use super::metrics::{Metric, Metrics};
use super::period::PeriodMeter;
use super::settle::SettleMeter;
use crate::math::Vec2;
use crate::params::Solver;
use crate::scene::NodeRef;
use crate::sim::{EnergyFlow, Event, RopeId, RopeView, TearCause, World};

/// Watches a world and sums it up as [`Metrics`]. Its memory is bounded however long it runs, and
/// ropes may come, go and change under it.
#[derive(Clone, Debug)]
pub struct Recorder {
    watched: Option<NodeRef>,
    start_time: f64,
    energy_start: f64,
    flow_start: Option<EnergyFlow>,
    /// The greatest length over rest length. Like `tension`, it is −∞ until there is one.
    lengthening: f64,
    tension: f64,
    tears: u32,
    tear_time: Option<f64>,
    period: PeriodMeter,
    settle: SettleMeter,
}

impl Recorder {
    /// Starts from the world as it is. `watched` is the node whose period is taken, as a rule
    /// [`Scene::watched`](crate::Scene::watched). The work and the losses have values only after
    /// [`World::measure_energy_flow`].
    pub fn new(world: &World, watched: Option<NodeRef>) -> Self {
        let mut recorder = Self {
            watched,
            start_time: world.time(),
            energy_start: world.energy().total(),
            flow_start: world.energy_flow(),
            lengthening: f64::NEG_INFINITY,
            tension: f64::NEG_INFINITY,
            tears: 0,
            tear_time: None,
            period: PeriodMeter::default(),
            settle: SettleMeter::default(),
        };
        recorder.record_shape(world);
        // Before the first step the solver has found no tensions.
        recorder.tension = f64::NEG_INFINITY;
        recorder
    }

    /// Call this after every [`World::step`].
    pub fn record(&mut self, world: &World) {
        for event in world.events() {
            if let Event::Torn { time, cause, .. } = *event
                && cause != TearCause::Cut
            {
                self.tears += 1;
                self.tear_time.get_or_insert(time - self.start_time);
            }
        }
        self.record_shape(world);
    }

    fn record_shape(&mut self, world: &World) {
        for rope in world.ropes() {
            let (mut length, mut rest) = (0.0, 0.0);
            for link in rope.links().filter(|link| link.intact) {
                length += link.length;
                rest += link.rest_length;
            }
            if rest > 0.0 {
                self.lengthening = self.lengthening.max(length / rest);
            }
            if let Some(peak) = rope.peak_tension().filter(|_| rope.physics().solver != Solver::Follow) {
                self.tension = self.tension.max(peak);
            }
        }
        // The meters work in centimetres, so that a scene reads the same at any scale.
        let per_pixel = 100.0 / world.physics().pixels_per_metre;
        self.settle.record(world.time() - self.start_time, |points| {
            world.ropes().for_each(|rope| points.extend(rope.nodes().map(|node| node.position * per_pixel)));
        });
        // While the pointer holds the rope, its motion is not its own swing, so the measurement starts again.
        match self.watched.and_then(|node| position_of(world, node)).filter(|_| world.held().is_none()) {
            Some(at) => self.period.record(at * per_pixel, world.step_seconds()),
            None => self.period.restart(),
        }
    }

    /// The metrics up to now. This costs many times what [`Recorder::record`] does.
    pub fn metrics(&self, world: &World) -> Metrics {
        let period = self.period.period();
        let flows = world.energy_flow().zip(self.flow_start);
        let flowed = |part: fn(EnergyFlow) -> f64| flows.map(|(now, start)| part(now) - part(start));
        Metrics::from_fn(|metric| match metric {
            Metric::WorkDone => flowed(|flow| flow.work_done),
            Metric::LostToAir => flowed(|flow| flow.lost_to_air),
            Metric::LostToDamping => flowed(|flow| flow.lost_to_damping),
            Metric::LostToContacts => flowed(|flow| flow.lost_to_contacts),
            Metric::LostToTears => flowed(|flow| flow.lost_to_tears),
            Metric::LostToSolver => flowed(|flow| flow.lost_to_solver),
            Metric::MaxStretchPercent => Some(100.0 * (self.lengthening - 1.0)),
            Metric::MaxTension => Some(self.tension),
            Metric::EnergyStart => Some(self.energy_start),
            Metric::EnergyEnd => Some(world.energy().total()),
            Metric::Tears => Some(self.tears.into()),
            Metric::TearTime => self.tear_time,
            Metric::Sag => sag(world.ropes().next()?),
            Metric::Period => period,
            Metric::SettleTime => {
                world.ropes().next().and(self.settle.settle_time(world.time() - self.start_time, period))
            }
        })
    }

    /// For a world that has been rewound: the metrics that can be read from it alone, without the steps before it.
    #[cfg(feature = "gui")]
    pub(crate) fn metrics_of_moment(&self, world: &World) -> Metrics {
        let (all, had_started) = (self.metrics(world), world.time() >= self.start_time);
        Metrics::from_fn(|metric| match metric {
            Metric::Sag | Metric::EnergyEnd => all.get(metric),
            _ => all.get(metric).filter(|_| had_started && (metric == Metric::EnergyStart || metric.is_flow())),
        })
    }
}

/// Where a node of the scene is now, if it still exists.
pub(crate) fn position_of(world: &World, node: NodeRef) -> Option<Vec2> {
    let rope = world.rope(RopeId::new(node.rope.try_into().ok()?)).ok()?;
    Some(rope.node(rope.node_that_was(node.node)?)?.position)
}

/// The greatest drop below the line between the ends, measured straight down. A rope in pieces has none.
///
/// Under a line that is nearly upright that would turn a sway of a pixel into a sag of hundreds.
/// So there, and beside the line, a node is measured from the lower end.
fn sag(rope: RopeView) -> Option<f64> {
    if rope.links().any(|link| !link.intact) {
        return None;
    }
    let points: Vec<Vec2> = rope.nodes().map(|node| node.position).collect();
    let [first, .., last] = points[..] else { return None };
    let span = last.x - first.x;
    let upright = span.abs() <= 0.1 * (last.y - first.y).abs();
    let drop = |at: &Vec2| match (at.x - first.x) / span {
        share if !upright && (0.0..=1.0).contains(&share) => at.y - first.lerp(last, share).y,
        _ => at.y - first.y.max(last.y),
    };
    Some(points.iter().map(drop).fold(0.0, f64::max))
}
