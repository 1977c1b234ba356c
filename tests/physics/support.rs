//! Short ways to set a scene and to read it.

use ropelab::{Action, AnchorId, Event, NodeState, Preset, RopeId, RopeView, Vec2, WeightId, World};

pub const G: f64 = 981.0;
pub const ROPE: RopeId = RopeId::new(0);
pub const WEIGHT: WeightId = WeightId::new(0);

/// Makes a preset from the insides of its `physics` and `scene`. Unless they are given, air friction is 0, accuracy is
/// `Fast`, and links are 20 px.
pub fn preset(physics: &str, scene: &str) -> Preset {
    let usual = [("air_friction", "0"), ("accuracy", "Fast"), ("spring_equilibrium", "20")];
    let absent = usual.iter().filter(|(key, _)| !physics.contains(key));
    let usual: String = absent.map(|(key, value)| format!("{key}: {value}, ")).collect();
    let text = format!("(physics: ({usual}{physics}), scene: ({scene}))");
    Preset::from_ron(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

pub fn world(physics: &str, scene: &str) -> World {
    World::new(&preset(physics, scene)).unwrap()
}

/// The keys for each (step rate, substeps), and for `Fine` at the usual rate.
pub fn rates(rates: &[(u32, u32)]) -> Vec<String> {
    let fast = rates.iter().map(|(hz, substeps)| format!("step_hz: {hz}, substeps: {substeps}"));
    fast.chain(["accuracy: Fine".to_owned()]).collect()
}

/// A straight rope of so many links.
pub fn rope((x0, y0): (f64, f64), (x1, y1): (f64, f64), links: usize) -> String {
    format!("ropes: [(path: [({x0}, {y0}), ({x1}, {y1})], nodes: {})],", links + 1)
}

/// The same from the origin, where it is anchored.
pub fn hung(to: (f64, f64), links: usize) -> String {
    rope((0.0, 0.0), to, links) + "anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],"
}

/// Anchors at the origin and `span` to its right, on the first node and the last.
pub fn both_ends(span: f64, links: usize) -> String {
    format!("anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: ({span}, 0), holds: (rope: 0, node: {links}))],")
}

pub fn weight_on(node: usize, mass: f64) -> String {
    format!("weights: [(mass: {mass}, radius: 0, holds: (rope: 0, node: {node}))],")
}

pub trait Drive {
    /// Steps for so many seconds, and calls `watch` after each step.
    fn watch(&mut self, seconds: f64, watch: impl FnMut(&World));
    fn world(&self) -> &World;
    fn doing(&mut self, action: Action);

    fn run(&mut self, seconds: f64) {
        self.watch(seconds, |_| {});
    }

    /// One number after each step.
    fn record(&mut self, seconds: f64, read: impl Fn(&World) -> f64) -> Vec<f64> {
        let mut values = Vec::new();
        self.watch(seconds, |world| values.push(read(world)));
        values
    }

    /// The links that tear in so many seconds.
    fn tears(&mut self, seconds: f64) -> Vec<usize> {
        let mut links = Vec::new();
        self.watch(seconds, |world| {
            links.extend(world.events().iter().filter_map(|event| match *event {
                Event::Torn { link, .. } => Some(link),
                _ => None,
            }));
        });
        links
    }

    /// Moves the pointer there in a straight line.
    fn drag(&mut self, to: (f64, f64), seconds: f64) {
        self.doing(Action::Point { to: to.into(), seconds });
        self.run(seconds);
    }

    fn first(&self) -> RopeView<'_> {
        self.world().rope(ROPE).unwrap()
    }

    fn node(&self, node: usize) -> NodeState {
        self.first().node(node).unwrap()
    }

    fn tip(&self) -> Vec2 {
        self.node(self.first().node_count() - 1).position
    }

    fn positions(&self) -> Vec<Vec2> {
        self.first().nodes().map(|node| node.position).collect()
    }

    fn length(&self) -> f64 {
        self.first().links().map(|link| link.length).sum()
    }

    fn top_speed(&self) -> f64 {
        most(self.first().nodes().map(|node| node.velocity.length()))
    }

    fn top_tension(&self) -> f64 {
        most(self.first().links().map(|link| link.tension))
    }
}

impl Drive for World {
    fn watch(&mut self, seconds: f64, mut watch: impl FnMut(&World)) {
        for _ in 0..(seconds * self.physics().step_hz).round() as u64 {
            self.step().unwrap();
            watch(self);
        }
    }

    fn world(&self) -> &World {
        self
    }

    fn doing(&mut self, action: Action) {
        self.act(&action).unwrap();
    }
}

/// The greatest. Unlike `f64::max`, it does not hide a NaN.
pub fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::NEG_INFINITY, |best, value| if value > best || value.is_nan() { value } else { best })
}

pub fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    -most(values.into_iter().map(|value| -value))
}

/// The furthest that any node is from its twin.
pub fn furthest_apart(one: &[Vec2], other: &[Vec2]) -> f64 {
    most(one.iter().zip(other).map(|(a, b)| a.distance(*b)))
}

/// The mean time between upward crossings of zero, in samples.
pub fn period(samples: &[f64]) -> f64 {
    let rising = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<f64> = rising.map(|(i, pair)| i as f64 + pair[0] / (pair[0] - pair[1])).collect();
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64
}

#[track_caller]
pub fn assert_within(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_percent(found: f64, expected: f64, percent: f64) {
    assert_within(found, expected, expected.abs() * percent / 100.0);
}

#[track_caller]
pub fn assert_below(found: f64, limit: f64) {
    assert!(found < limit, "found {found}, expected under {limit}");
}

/// Gathers the misses of a table of cases, and fails with all of them when it is dropped.
#[derive(Default)]
pub struct Misses(Vec<String>);

impl Misses {
    pub fn within(&mut self, case: impl std::fmt::Debug, found: f64, expected: f64, tolerance: f64) {
        let holds = (found - expected).abs() <= tolerance;
        self.0.extend((!holds).then(|| format!("{case:?}: found {found:.4}, expected {expected:.4} ± {tolerance:.4}")));
    }

    pub fn percent(&mut self, case: impl std::fmt::Debug, found: f64, expected: f64, percent: f64) {
        self.within(case, found, expected, expected.abs() * percent / 100.0);
    }
}

impl Drop for Misses {
    fn drop(&mut self) {
        assert!(self.0.is_empty() || std::thread::panicking(), "{} misses:\n{}", self.0.len(), self.0.join("\n"));
    }
}

pub const ANCHOR: AnchorId = AnchorId::new(0);
pub const ACCURACIES: [&str; 2] = ["accuracy: Fast", "accuracy: Fine"];

/// A rope that rests as it is drawn, clamped at its first point.
pub fn strand(path: &str) -> String {
    format!(
        "ropes: [(path: [(0, 0), {path}], rest: Drawn)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0), clamps: true)],"
    )
}

/// A straight rope from the origin, clamped there.
pub fn clamped(to: (f64, f64), links: usize) -> String {
    hung(to, links).replace("node: 0))", "node: 0), clamps: true)")
}
