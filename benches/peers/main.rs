//! ropelab against other engines at the same accuracy, on one thread:
//! `cargo bench --no-default-features --features peers --bench peers [-- SCENE]`.
//!
//! Each peer is tried with each of its tunings at ever more substeps, and is timed at the cheapest
//! setting that keeps the stretch within 1%. With `--features threads` ropelab is also timed on every core.

mod box2d;
mod ours;
mod rapier;
mod rigid;
mod verlet;

use std::time::Instant;

const HZ: f64 = 60.0;
/// In m/s², toward +y.
const GRAVITY: f64 = 9.81;
const MOST_STRETCH_PERCENT: f64 = 1.0;
const SUBSTEPS: [u32; 18] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512];

/// Ropes pinned at one end and let go level, with no friction. Metres and kilograms.
#[derive(Clone, Copy)]
struct Scene {
    name: &'static str,
    ropes: usize,
    links: usize,
    length: f64,
    mass: f64,
    /// On the free end.
    load: f64,
    seconds: f64,
}

const SCENES: [Scene; 4] = [
    Scene { name: "swing", ropes: 1, links: 50, length: 5.0, mass: 1.0, load: 0.0, seconds: 10.0 },
    Scene { name: "wrecking ball", ropes: 1, links: 50, length: 5.0, mass: 1.0, load: 100.0, seconds: 10.0 },
    Scene { name: "long", ropes: 1, links: 1000, length: 20.0, mass: 4.0, load: 0.0, seconds: 5.0 },
    Scene { name: "many", ropes: 1000, links: 32, length: 3.2, mass: 1.0, load: 0.0, seconds: 2.0 },
];

impl Scene {
    fn steps(&self) -> u32 {
        (self.seconds * HZ) as u32
    }

    fn link_length(&self) -> f64 {
        self.length / self.links as f64
    }

    fn link_mass(&self) -> f64 {
        self.mass / self.links as f64
    }

    /// With the load on the last.
    fn node_mass(&self, node: usize) -> f64 {
        self.link_mass() + if node == self.links { self.load } else { 0.0 }
    }
}

trait Engine {
    fn step(&mut self);
    /// A line through the first rope, from its pin to its end.
    fn line(&self) -> Vec<[f64; 2]>;
    /// Of the first rope, in joules, counting height from the pin.
    fn energy(&self) -> f64;
}

/// The kinetic and gravitational energy of a point mass.
fn energy_of(mass: f64, y: f64, [vx, vy]: [f64; 2]) -> f64 {
    mass * (0.5 * (vx * vx + vy * vy) - GRAVITY * y)
}

/// Sets a scene up with a number of substeps.
type Build = dyn Fn(&Scene, u32) -> Box<dyn Engine>;

/// One way to set an engine up.
struct Tuning {
    engine: &'static str,
    note: String,
    build: Box<Build>,
}

struct Outcome {
    setting: String,
    micros: f64,
    stretch_percent: f64,
    lost_percent: f64,
}

impl Tuning {
    /// (worst stretch, share of the released energy that is lost), unless it stretches too far.
    fn accuracy(&self, scene: &Scene, substeps: u32) -> Option<(f64, f64)> {
        let (mut engine, mut worst) = ((self.build)(&Scene { ropes: 1, ..*scene }, substeps), 0.0_f64);
        for _ in 0..scene.steps() {
            engine.step();
            let length: f64 =
                engine.line().windows(2).map(|ends| (ends[1][0] - ends[0][0]).hypot(ends[1][1] - ends[0][1])).sum();
            worst = Some(100.0 * (length / scene.length - 1.0))
                .filter(|&stretch| stretch <= MOST_STRETCH_PERCENT)?
                .max(worst);
        }
        Some((worst, -100.0 * engine.energy() / ((scene.mass / 2.0 + scene.load) * GRAVITY * scene.length)))
    }

    /// The mean time of a step, in the best of at least three runs and a second.
    fn micros(&self, scene: &Scene, substeps: u32) -> f64 {
        let (began, mut runs) = (Instant::now(), Vec::new());
        while runs.len() < 3 || began.elapsed().as_secs_f64() < 1.0 {
            let mut engine = (self.build)(scene, substeps);
            let started = Instant::now();
            (0..scene.steps()).for_each(|_| engine.step());
            runs.push(started.elapsed().as_secs_f64());
            std::hint::black_box(engine.line());
        }
        runs.into_iter().fold(f64::INFINITY, f64::min) * 1e6 / f64::from(scene.steps())
    }

    /// The fewest substeps that are accurate enough, unless that takes longer than `micros` a step.
    fn cheapest(&self, scene: &Scene, micros: f64) -> Option<Outcome> {
        for substeps in SUBSTEPS {
            let mut engine = (self.build)(scene, substeps);
            engine.step();
            let started = Instant::now();
            engine.step();
            if started.elapsed().as_secs_f64() * 1e6 > 4.0 * micros {
                return None;
            }
            if let Some((stretch_percent, lost_percent)) = self.accuracy(scene, substeps) {
                let setting = format!("{substeps} × {}", self.note);
                return Some(Outcome { setting, micros: self.micros(scene, substeps), stretch_percent, lost_percent });
            }
        }
        None
    }
}

/// Prints an engine's best outcome, with its time over ours, and returns its time.
fn report(scene: &Scene, tunings: &[Tuning], ours: Option<f64>) -> f64 {
    let best = tunings.iter().fold(None::<Outcome>, |best, tuning| {
        let to_beat = best.as_ref().map_or(f64::INFINITY, |best| best.micros);
        tuning.cheapest(scene, to_beat).filter(|outcome| outcome.micros < to_beat).or(best)
    });
    let engine = tunings[0].engine;
    let Some(Outcome { setting, micros, stretch_percent, lost_percent }) = best else {
        println!("  {engine:<14} never within {MOST_STRETCH_PERCENT}%");
        return f64::INFINITY;
    };
    let ratio = micros / ours.unwrap_or(micros);
    let accuracy = format!("stretch {stretch_percent:.3}%  energy lost {lost_percent:>4.1}%");
    println!("  {engine:<14}{micros:>10.2} µs {ratio:>6.1} ×  {accuracy}  {setting}");
    micros
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for scene in SCENES.iter().filter(|scene| scene.name.contains(&wanted)) {
        println!("{}", scene.name);
        let ours = ours::on_one_thread(|| report(scene, &[ours::tuning()], None));
        if cfg!(feature = "threads") && scene.ropes > 1 {
            let threaded = ours::tuning().micros(scene, 1);
            println!("  {:<14}{threaded:>10.2} µs  on every core, {:.2} times as fast", "", ours / threaded);
        }
        for tunings in [vec![verlet::tuning(false)], vec![verlet::tuning(true)], box2d::tunings(), rapier::tunings()] {
            report(scene, &tunings, Some(ours));
        }
    }
}
