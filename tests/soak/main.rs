//! Seeded random scenes over the whole valid range of every parameter, with violent drags, teleports,
//! slider jumps, cuts and obstacles. Most also have a game that drives them: see `game.rs`.
//! Each seed is run again with bodies and attachments: see `rig.rs`. It is run once more with strands, air and
//! water: see `strands.rs`.
//!
//! `SOAK=0..10000 cargo test --release --no-default-features --test soak -- --nocapture` runs them all.
//! The preset of a seed that fails is saved under `target/tmp`, with its world just before the fault.

mod case;
mod checks;
mod dice;
mod energy;
mod game;
mod geometry;
mod meetings;
mod overlap;
mod rig;
mod strands;

use std::time::{Duration, Instant};

use case::Case;
use energy::EnergyBudget;
use ropelab::{Action, Event, SimError, Solver, TearCause, World};

/// Each case has this many frames left alone, then as many of abuse, then as many left alone again.
const PHASE: u64 = 40;
/// A case ends early after this many solves, so that the few with a thousand substeps do not take all the time.
const SOLVE_BUDGET: u64 = 125_000;
/// One frame in this many is also taken by a copy that was saved to bytes and loaded.
const SAVE_EVERY: u64 = 11;
/// The bound that the solver promises for one substep.
const MOST_SOLVES: u64 = 1000;

#[derive(Debug, Default)]
struct Tally {
    cases_cut_short: u64,
    steps: u64,
    substeps: u64,
    solves: u64,
    most_solves: u64,
    steps_with_a_last_resort: u64,
    crushed_links: u64,
    steps_passing_through: u64,
    energy_checks: u64,
    crossing_checks: usize,
    rope_crossing_checks: usize,
    other_solvers_diverged: u64,
    time: Duration,
    slowest_substep: Duration,
}

/// Leaves the world as it was before the latest frame in `before`.
fn run(case: &mut Case, tally: &mut Tally, before: &mut Option<World>) -> Result<(), String> {
    let mut world = World::new(&case.preset).map_err(|error| error.to_string())?;
    let implicit = case.preset.physics.solver == Solver::Implicit;
    let player_glides = case.preset.scene.player.as_ref().is_some_and(|player| player.mass.is_none());
    let excused_weights = case.game.iter().flat_map(|game| game.body).map(|body| body.0).collect();
    let mut pins = checks::Pins { player_glides, excused_weights, ..Default::default() };
    let (mut budget, mut spent) = (EnergyBudget::new(&world), 0);
    for frame in 0..3 * PHASE {
        if spent > SOLVE_BUDGET {
            tally.cases_cut_short += 1;
            break;
        }
        let abused = (PHASE..2 * PHASE).contains(&frame);
        if frame == 2 * PHASE {
            world.act(&Action::Release { velocity: None }).unwrap();
            budget.driven(&world);
        } else if abused {
            case.abuse(&mut world);
        }
        let seconds = case.game.as_mut().and_then(|game| {
            if frame == 2 * PHASE - 1 {
                game.let_go(&mut world);
                return None;
            } else if abused {
                game.drive(&mut world);
                pins.goals.extend(game.goal.take());
            }
            game.frame(&world)
        });
        pins.note_attachments(&world);
        let (before, physics, started) = (&*before.insert(world.clone()), *world.physics(), Instant::now());
        let at = |fault: String| format!("frame {frame}, from step {}: {fault}", before.steps());
        let step = |world: &mut World| match seconds {
            Some(seconds) => world.advance(seconds).map(drop),
            None => world.step(),
        };
        let stepped = step(&mut world);
        let (took, steps) = (started.elapsed(), (world.steps() - before.steps()) as u32);
        if frame % SAVE_EVERY == SAVE_EVERY - 1 {
            let mut loaded = World::from_bytes(&before.to_bytes()).map_err(|error| at(error.to_string()))?;
            if step(&mut loaded) != stepped || loaded.to_bytes() != world.to_bytes() {
                return Err(at("a saved world went on differently".into()));
            }
        }
        let diverged = !implicit && matches!(stepped, Err(SimError::Diverged { .. }));
        if !is_finite(&world) {
            return Err(at("not finite".into()));
        } else if diverged {
            tally.other_solvers_diverged += 1;
            break;
        }
        stepped.map_err(|error| at(error.to_string()))?;
        if let Some(game) = case.game.as_mut() {
            game.follow(&world, seconds.unwrap_or(world.step_seconds()));
        }
        // The checks need bends and obstacles where they are, and not where they are drawn.
        world.set_blend(1.0).unwrap();
        let sweeps = if physics.solver == Solver::Verlet { physics.iterations } else { 1 };
        spent += u64::from(steps) * world.effort().solves.max(u64::from(physics.substeps * sweeps));
        if implicit && steps > 0 {
            let at = |fault: String| format!("{}, after {:?}", at(fault), world.effort());
            tally.count(&world, steps, took);
            if world.effort().most_solves > MOST_SOLVES {
                return Err(at(format!("{} solves", world.effort().most_solves)));
            }
            pins.note_attachments(&world);
            meetings::crushed_without_cause(before, &world, &pins).map_err(at)?;
            tally.rope_crossing_checks += meetings::ropes_cross(before, &world, &pins).map_err(at)?;
            tally.crossing_checks += checks::crossings(before, &world, &pins).map_err(at)?;
            // Only the newest goal is still ahead of the steps.
            pins.goals.drain(..pins.goals.len().saturating_sub(1));
            if abused {
                // A jump of a slider may store far more energy than is left after the step.
                budget.driven(before);
                budget.driven(&world);
            } else if budget.judge(before, &world).map_err(at)? {
                tally.energy_checks += 1;
            }
        }
    }
    Ok(())
}

/// Both the state and what is drawn.
fn is_finite(world: &World) -> bool {
    let mut points = world.ropes().flat_map(|rope| rope.nodes().map(|node| node.position).chain(rope.path()));
    world.energy().total().is_finite() && points.all(|point| point.is_finite())
}

impl Tally {
    /// A world tells only of its latest step, so that stands for every step of the frame.
    fn count(&mut self, world: &World, steps: u32, took: Duration) {
        let (effort, substeps) = (world.effort(), steps * world.physics().substeps);
        let crushed =
            world.events().iter().filter(|event| matches!(event, Event::Torn { cause: TearCause::Crushed, .. }));
        self.steps += u64::from(steps);
        self.substeps += u64::from(substeps);
        self.solves += u64::from(steps) * effort.solves;
        self.most_solves = self.most_solves.max(effort.most_solves);
        self.steps_with_a_last_resort += u64::from(effort.last_resorts > 0);
        self.crushed_links += crushed.count() as u64;
        self.steps_passing_through += u64::from(world.ropes().any(|rope| !rope.passes_through().is_empty()));
        self.time += took;
        self.slowest_substep = self.slowest_substep.max(took / substeps);
    }
}

fn soak(seeds: impl IntoIterator<Item = u64>, make: fn(u64) -> Case) -> Tally {
    let mut tally = Tally::default();
    let mut fault_of = |seed| {
        let (mut case, mut before) = (make(seed), None);
        let fault = run(&mut case, &mut tally, &mut before).err()?;
        let name = format!("{}/soak-{seed}", env!("CARGO_TARGET_TMPDIR"));
        case.preset.save(format!("{name}.ron")).unwrap();
        std::fs::write(format!("{name}.world"), before.map_or_else(Vec::new, |world| world.to_bytes())).unwrap();
        Some(format!("seed {seed}, {fault}"))
    };
    let faults: Vec<_> = seeds.into_iter().filter_map(&mut fault_of).collect();
    println!("{tally:#?}");
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    tally
}

fn chosen_seeds(usual: &str) -> Vec<u64> {
    let text = std::env::var("SOAK").unwrap_or(usual.into());
    let number = |text: &str| text.parse::<u64>().expect("SOAK is a list of seeds and ranges, such as 7,100..200");
    let range = |part: &str| {
        part.split_once("..").map_or_else(|| number(part)..number(part) + 1, |(a, b)| number(a)..number(b))
    };
    text.split(',').flat_map(range).collect()
}

#[test]
fn random_abuse_breaks_no_invariant() {
    let tally = soak(chosen_seeds("0..100"), Case::new);
    assert!(tally.energy_checks > 0 && tally.crossing_checks > 0, "the checks must have had something to judge");
}

#[test]
fn nor_does_it_in_random_rigs() {
    let tally = soak(chosen_seeds("0..50"), Case::rigged);
    assert!(tally.energy_checks > 0 && tally.crossing_checks > 0, "the checks must have had something to judge");
}

#[test]
fn nor_does_it_in_random_strands() {
    let tally = soak(chosen_seeds("0..50"), Case::with_strands);
    assert!(tally.energy_checks > 0 && tally.crossing_checks > 0, "the checks must have had something to judge");
}

/// Seeds that have shown a fault. They mean the same scenes only while `case.rs` draws the same numbers.
#[test]
fn known_hard_cases_hold() {
    let plain = |seeds: &[u64]| soak(seeds.iter().copied(), Case::plain);
    // Hundreds of short substeps each sink a link a little further into an obstacle.
    plain(&[487]);
    // Energy that was lost under a violent drag comes back after the pointer has let go.
    plain(&[280, 7922]);
    // The try before a last resort overflows.
    plain(&[5053, 7899]);
    // Bent links that are flung round a corner, or whose arcs meet another obstacle.
    soak([1323, 1486, 1607, 1945, 1992, 3119, 3586, 3769], Case::new);
    // Slides, and bends round a corner beside a body.
    soak([1267, 1496, 1576, 1588, 1968], Case::rigged);
    // A rope's own neighbours, on links that are stretched unevenly.
    soak([9136], Case::new);
    // Nodes that are held back get pushed through an obstacle, a rope or the player.
    soak([4246, 4703, 5948, 1110, 1141, 1927, 9181], Case::new);
    // A rope that starts far from its rest length, beside the player (3098, 3451); one that is teleported while a player
    // with no mass holds it (5324, 9576); and a weight that swings back across its own rope (4658).
    soak([3098, 3451, 5324, 9576, 4658], Case::new);
    // A slide that is still being drawn to a spinning body (1783), and a node in the angle of two obstacles (510).
    soak([1783, 510], Case::rigged);
    // Links that end up through a rope (11017) or a disc (10660), though every contact holds.
    soak([11017], Case::new);
    // A link that crosses a bent one (41230), or that crosses another as it straightens (41304).
    soak([41230, 41304], Case::new);
    soak([10660], Case::rigged);
    // A thin rope that touches a bent link, whose bend moves during the solve.
    soak([30000], Case::rigged);
    // A try that gives up leaves nothing behind for the next island.
    soak([3175], Case::new);
    // A spool pays out beside a wheel, in the step after an attachment is removed.
    soak([4881], Case::rigged);
    // A long link on a wheel that is far from its nodes (1416), and one that sweeps over a body as it comes off a corner.
    soak([1416, 4155], Case::rigged);
    // A bent rope is teleported, and is laid afresh among other obstacles.
    soak([6337], Case::new);
    // Slides that gain energy even where they are held back in full.
    soak([10481, 10710], Case::rigged);
    // A stiff `Elastic` hides energy in its length tolerance (47); stiff bending meets links of no length.
    assert_eq!(plain(&[47, 7, 55, 94, 144]).steps_with_a_last_resort, 0);
}
