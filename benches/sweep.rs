//! Times a 32 × 32 sweep of 10 s runs of a 50-link rope: `cargo bench --bench sweep`.

use std::error::Error;
use std::time::Instant;

use ropelab::analysis::{Progress, sweep};
use ropelab::{Preset, World};

/// 5 m and 1 kg, let go level. The sweep gives it too little friction to fall asleep.
const SWING: &str = "(physics: (node_mass: 0.02, spring_equilibrium: 10), scene: (
    ropes: [(path: [(0, 0), (500, 0)], nodes: 51)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]))";
const SECONDS: f64 = 10.0;

fn main() -> Result<(), Box<dyn Error>> {
    let preset = Preset::from_ron(SWING)?;
    let axes = ["stiffness=1e3:1e7:32:log".parse()?, "air_friction=0:0.01:32".parse()?];

    let started = Instant::now();
    let points = sweep(&preset, &axes, SECONDS, &Progress::new())?.points;
    println!("{} runs on {} threads: {:.2?}", points.len(), rayon::current_num_threads(), started.elapsed());

    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let started = Instant::now();
    let alone = one_thread.install(|| sweep(&preset, &axes, SECONDS, &Progress::new()))?.points;
    println!("on one thread: {:.2?}", started.elapsed());
    assert_eq!(alone, points);

    let started = Instant::now();
    for point in &points {
        let mut world = World::new(&Preset::new(point.physics, preset.scene.clone()))?;
        (0..(SECONDS * point.physics.step_hz) as u32).try_for_each(|_| world.step())?;
    }
    println!("on one thread, without the metrics: {:.2?}", started.elapsed());
    Ok(())
}
