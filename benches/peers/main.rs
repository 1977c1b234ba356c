//! ropelab against other engines at the same accuracy, on one thread:
//! `cargo bench --no-default-features --features peers --bench peers -- [--known] [SCENE or ENGINE]...`.
//!
//! Each engine is tried with each of its tunings at ever more substeps, and is timed at the cheapest setting that
//! keeps the stretch within 1% and lets nothing pass through. `--known` skips that search, and checks and times
//! the settings in `known.rs`. With `--features threads` ropelab is also timed on every core.

mod contact;
mod free;
mod known;
mod search;
#[path = "../support/timing.rs"]
mod timing;

use ropelab::{Accuracy, Physics};
use search::{Benchmark, Tuning, report};

/// What the command line asks for.
struct Wanted {
    known: bool,
    /// Parts of names. An empty list takes in everything.
    scenes: Vec<String>,
    peers: Vec<String>,
}

fn is_named(words: &[String], name: &str) -> bool {
    words.is_empty() || words.iter().any(|word| name.contains(word))
}

impl Wanted {
    /// Prints a scene's table if it is wanted, and returns ropelab's mean step at its default accuracy.
    fn compare<B: Benchmark>(
        &self,
        scene: &B,
        ours: fn(Accuracy) -> Tuning<B>,
        peers: &[Vec<Tuning<B>>],
    ) -> Option<f64> {
        if !is_named(&self.scenes, scene.name()) {
            return None;
        }
        println!("{:<16}{:>10}{:>12}", scene.name(), "mean µs", "worst µs");
        let time = |accuracy, against| on_one_thread(|| report(scene, &[ours(accuracy)], false, against));
        let ours = time(Physics::default().accuracy, None);
        time(Accuracy::Fast, ours);
        for tunings in peers.iter().filter(|tunings| is_named(&self.peers, tunings[0].engine)) {
            report(scene, tunings, self.known, ours);
        }
        ours
    }
}

#[cfg(feature = "threads")]
fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("one thread can be started").install(work)
}

#[cfg(not(feature = "threads"))]
fn on_one_thread<T>(work: impl FnOnce() -> T) -> T {
    work()
}

fn main() {
    let verlet = |interleaved| vec![free::verlet::tuning(interleaved)];
    let peers = [verlet(false), verlet(true), free::box2d::tunings(), free::rapier::tunings()];
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    let (named_peers, scenes) = words.into_iter().partition(|word| {
        word == "ropelab" || peers.iter().any(|tunings| tunings[0].engine.split(' ').any(|part| part == word))
    });
    let wanted = Wanted { known: flags.iter().any(|flag| flag == "--known"), scenes, peers: named_peers };
    for scene in &free::SCENES {
        let ours = wanted.compare(scene, free::ours::tuning, &peers);
        if let Some(ours) = ours.filter(|_| cfg!(feature = "threads") && scene.ropes > 1) {
            let threaded = free::ours::tuning(Physics::default().accuracy).time(scene, 1, search::CAREFULLY).mean;
            println!("  {:<14}{threaded:>10.2}  on every core, {:.2} times as fast", "", ours / threaded);
        }
    }
    for scene in &contact::scenes() {
        wanted.compare(scene, contact::ours::tuning, &[contact::box2d::tunings(), contact::rapier::tunings()]);
    }
}
