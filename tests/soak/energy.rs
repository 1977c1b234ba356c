//! The energy invariant: a world that nothing drives never has more than when it was last driven.

use ropelab::{LinkState, World};

use crate::overlap::overlaps;

/// Contacts and friction store and return this much height, in m.
const HEIGHT_TOLERANCE: f64 = 5e-4;
/// The solver finds each link's length to this share, and a taut link hides energy in the difference.
const LENGTH_TOLERANCE: f64 = 0.002;
/// Under driving, this share of the kinetic and spring energy may be lost to error, and come back later.
const WAVER: f64 = 0.05;
/// What may come back is forgotten by this factor in each driven step.
const FADE: f64 = 0.98;

/// Follows one world, step by step.
pub struct EnergyBudget {
    /// The total when the world was last driven, in J.
    baseline: f64,
    /// How much more is within error: the greatest allowance of any recent driven state, and never their sum.
    allowance: f64,
    /// The start or the driving left something sunk into something else, or to be drawn in, and that is work.
    /// An overlap that comes about later is the solver's own, and excuses nothing.
    lifting: bool,
}

impl EnergyBudget {
    pub fn new(world: &World) -> Self {
        Self {
            baseline: world.energy().total(),
            allowance: tolerance(world),
            lifting: overlaps(world) || is_drawn_in(world),
        }
    }

    /// Takes the world's energy as it now is, since something has done work on it.
    pub fn driven(&mut self, world: &World) {
        let (energy, fresh) = (world.energy(), Self::new(world));
        let allowance = fresh.allowance + WAVER * (energy.kinetic + energy.spring);
        *self = Self { allowance: allowance.max(FADE * self.allowance), ..fresh };
    }

    /// Looks at a step in which no game touched the world. Returns whether it could be judged, or what was gained.
    pub fn judge(&mut self, before: &World, after: &World) -> Result<bool, String> {
        let obstacles_moved = before
            .obstacles()
            .zip(after.obstacles())
            .any(|(was, is)| (was.position, was.angle) != (is.position, is.angle));
        let is_stirred =
            after.zones().next().is_some() || after.obstacles().any(|it| it.soft) || after.physics().gust > 0.0;
        let windy = is_stirred || (after.physics().wind != 0.0 && after.physics().air_friction > 0.0);
        let grasp = |world: &World| world.player().filter(|player| !player.rides).and_then(|player| player.along);
        // A winch that slips adds rope, which has energy of its own.
        let length = |world: &World| world.ropes().flat_map(|rope| rope.links()).map(|it| it.rest_length).sum::<f64>();
        let has_slipped = after.physics().reel_force.is_some() && length(after) > length(before);
        if self.lifting || obstacles_moved || windy || has_slipped || grasp(before) != grasp(after) {
            self.driven(after);
            return Ok(false);
        }
        let gain = after.energy().total() - self.baseline;
        if gain > self.allowance {
            return Err(format!("gained {gain:.3e} J, where {:.3e} J is within error", self.allowance));
        }
        Ok(true)
    }
}

/// Whether an attachment's ends are apart, or a link may be past its stretch limit or a joint past its bend limit.
fn is_drawn_in(world: &World) -> bool {
    let cm = world.physics().pixels_per_metre / 100.0;
    let is_past =
        |link: LinkState, percent: f64| link.length > link.rest_length * (1.0 + LENGTH_TOLERANCE + percent / 100.0);
    let mut links = world.ropes().flat_map(|rope| rope.links()).filter(|link| link.intact);
    world.physics().max_bend_degrees.is_some()
        || world.attachments().any(|it| it.intact && it.positions[0].distance(it.positions[1]) > 0.02 * cm)
        || world.physics().stretch_limit_percent.is_some_and(|percent| links.any(|link| is_past(link, percent)))
}

/// The energy that the solver's tolerances and rounding can hide in one state, in J.
fn tolerance(world: &World) -> f64 {
    let (energy, physics) = (world.energy(), world.physics());
    let metres = 1.0 / physics.pixels_per_metre;
    let nodes: usize = world.ropes().map(|rope| rope.node_count()).sum();
    let heaviest = physics.curves.node_mass.points().iter().map(|point| point.1).fold(1.0, f64::max);
    let loads = world.weights().map(|weight| weight.mass).chain(world.rigid_bodies().map(|body| body.mass));
    let mass = nodes as f64 * physics.node_mass * heaviest + loads.sum::<f64>();
    let tension = world.ropes().flat_map(|rope| rope.links()).map(|link| link.tension.abs()).fold(0.0, f64::max);
    let in_contacts = mass * physics.gravity.abs() * metres * HEIGHT_TOLERANCE;
    let in_links = tension * nodes as f64 * LENGTH_TOLERANCE * (physics.spring_equilibrium * metres).max(0.1);
    let rounding =
        1e-6 * (energy.kinetic + energy.spring + mass * metres.min(0.01).powi(2)) + 1e-12 * energy.gravitational.abs();
    in_contacts + in_links + rounding
}

mod tests {
    use ropelab::{Preset, RopeId, Walls};

    use super::*;

    /// A stiff rope falls aslant on a lively floor, with no air to take anything away.
    /// The random scenes seldom do this: their floor is far off, and one with many substeps ends early.
    fn bouncing_rope(seed: u64, substeps: u32) -> World {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (bounce, stiffness) = ([100, 80][rng.usize(..2)], [1e4, 1e6, 1e8][rng.usize(..3)]);
        let (across, down) = [(160, 0), (128, 96), (96, 128)][rng.usize(..3)];
        let top = -down - rng.i32(20..100);
        let text = format!(
            "(physics: (accuracy: Fast, spring_equilibrium: 20, air_friction: 0, bounce_percent: {bounce},
                stiffness: {stiffness}, substeps: {substeps}),
            scene: (ropes: [(path: [(0, {top}), ({across}, {})], nodes: Some(9))], walls: (floor: Some(0))))",
            top + down
        );
        World::new(&Preset::from_ron(&text).unwrap()).unwrap()
    }

    /// A chain that is let go level with its anchor, in no air.
    fn swinging_rope() -> World {
        let text = "(physics: (accuracy: Fast, air_friction: 0, stiffness: 1e6), scene: (
            ropes: [(path: [(0, 0), (160, 0)], nodes: Some(9))], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]))";
        World::new(&Preset::from_ron(text).unwrap()).unwrap()
    }

    /// Judges two seconds. `meddle` comes before each step, and the budget is not told of it.
    fn watch(mut world: World, mut meddle: impl FnMut(&mut World)) -> Result<(), String> {
        let mut budget = EnergyBudget::new(&world);
        for step in 0..120 {
            let before = world.clone();
            meddle(&mut world);
            world.step().unwrap();
            assert!(budget.judge(&before, &world).map_err(|fault| format!("step {step}: {fault}"))?);
        }
        Ok(())
    }

    #[test]
    fn a_leak_of_a_tenth_of_a_pixel_of_height_a_step_is_caught() {
        assert_eq!(watch(swinging_rope(), |_| {}), Ok(()));
        let lift = |world: &mut World| world.teleport_rope(RopeId::new(0), (0.0, -0.1)).unwrap();
        assert!(watch(swinging_rope(), lift).is_err());
    }

    #[test]
    fn an_overlap_that_comes_about_undriven_is_no_excuse() {
        let mut world = swinging_rope();
        let mut budget = EnergyBudget::new(&world);
        let mut walls = Walls::default();
        walls.floor = Some(1.0);
        world.set_walls(walls).unwrap();
        let before = world.clone();
        assert!(overlaps(&before));
        world.apply_impulse(RopeId::new(0), 1.0, (0.0, -200.0)).unwrap();
        world.step().unwrap();
        assert!(budget.judge(&before, &world).is_err());
    }

    #[test]
    fn the_allowance_does_not_grow_with_the_number_of_driven_steps() {
        let mut world = swinging_rope();
        (0..20).for_each(|_| world.step().unwrap());
        let mut budget = EnergyBudget::new(&world);
        budget.driven(&world);
        let once = budget.allowance;
        (0..100).for_each(|_| budget.driven(&world));
        assert_eq!(budget.allowance, once);
    }

    fn assert_drops_gain_nothing(substeps: &[u32]) {
        let drops = substeps.iter().flat_map(|&substeps| (0..12).map(move |seed| (seed, substeps)));
        let faults = drops.filter_map(|(seed, substeps)| {
            let fault = watch(bouncing_rope(seed, substeps), |_| {}).err()?;
            Some(format!("drop {seed} with {substeps} substeps, {fault}"))
        });
        let faults: Vec<_> = faults.collect();
        assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    }

    #[test]
    fn a_floor_gives_back_no_more_than_it_took() {
        assert_drops_gain_nothing(&[1, 8]);
    }

    #[test]
    fn nor_does_it_with_many_substeps() {
        assert_drops_gain_nothing(&[64, 1024]);
    }
}
