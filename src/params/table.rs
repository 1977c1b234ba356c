//! The parameter table. A change of a default needs a new format version, and a line in `scene/migration.rs`.
//!
//! A row reads `key: type = default, [label, unit, section, solvers, valid range, slider] help`.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::declare::{bare, parameters};
use super::spec::Section;
use super::value::Field;
use super::{Accuracy, Collide, Curves, Reeling, Scale, Solver, Spec, Spring, Value};

/// One row of the parameter table.
#[derive(Debug)]
#[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "some columns serve only the window"))]
pub(crate) struct Param {
    /// Its fields are read as the row's own.
    spec: Spec,
    pub section: Section,
    /// The solvers that read it.
    pub solvers: &'static [Solver],
    pub get: fn(&Physics) -> Value,
    /// Stores a value that has passed [`Spec::check`].
    pub(super) put: fn(&mut Physics, Value),
    /// Present for material keys, which a rope may override.
    pub(super) per_rope: Option<PerRope>,
}

impl Deref for Param {
    type Target = Spec;

    fn deref(&self) -> &Spec {
        &self.spec
    }
}

#[derive(Debug)]
pub(super) struct PerRope {
    pub(super) get: fn(&Overrides) -> Option<Value>,
    pub(super) put: fn(&mut Overrides, Option<Value>),
}

const ALL: &[Solver] = &[Solver::Implicit, Solver::Classic, Solver::Verlet, Solver::Follow, Solver::Portable];
const FORCES: &[Solver] = &[Solver::Implicit, Solver::Classic, Solver::Verlet, Solver::Portable];
const STRANDS: &[Solver] = &[Solver::Implicit, Solver::Portable];

impl Solver {
    /// Whether it gives a rope a drawn rest shape.
    pub(crate) fn carries_strands(self) -> bool {
        STRANDS.contains(&self)
    }

    /// Whether it solves a whole rope at once, by BDF2. Such a solver keeps its own stretches, and a smooth past.
    pub(crate) fn is_implicit(self) -> bool {
        matches!(self, Self::Implicit | Self::Portable)
    }
}

impl Physics {
    /// In px.
    pub(crate) const MAX_LINK_LENGTH: f64 = 1e4;
}

parameters! {
    material {
        solver: Solver = Solver::Implicit, ["Solver", "", Solver, ALL]
            "How the rope is stepped. Implicit holds at any setting, Classic is the textbook spring chain, Verlet is what most plug-ins use, Follow trails with no forces, and Portable exports as one file of source.";
        accuracy: Accuracy = Accuracy::Fine, ["Accuracy", "", Solver, &[Solver::Implicit]]
            "Fine keeps quick motion alive and finds the true peak of a shock. Fast smooths both away, and costs less in quick motion.";
        node_mass: f64 = 0.05, ["Mass", "kg", Main, FORCES, 1e-4..=1e4, Log 1e-3..=10.0]
            "Mass of every node. A heavier rope stretches further and swings for longer.";
        air_friction: f64 = 0.02, ["Friction", "kg/s", Main, FORCES, 0.0..=1e4, Log 1e-3..=10.0]
            "Air drag on each node. More makes the rope settle sooner, until it moves as if under water.";
        spring_equilibrium: f64 = 20.0, ["Equilibrium", "px", Main, ALL, 0.0..=Physics::MAX_LINK_LENGTH, Linear 0.0..=60.0]
            "Rest length of one link. More makes the rope longer; at 0 only its load holds it open.";
        bounce_percent: f64 = 50.0, ["Bounce", "%", Main, FORCES, 0.0..=100.0, Linear 0.0..=100.0]
            "Share of its speed that a node keeps when it hits a wall or an obstacle head on.";
        tear_distance: Option<f64> = None, ["Tear distance", "px", Main, FORCES, 0.0..=f64::MAX, Log 5.0..=500.0]
            "A link longer than this tears. The nearer it is to the equilibrium, the weaker the rope.";
        stiffness: f64 = 1e4, ["Stiffness", "N/m", Spring, FORCES, 1e-3..=1e8, Log 1.0..=1e8]
            "How hard one link resists stretching. Classic needs more substeps as it rises, and Verlet more iterations.";
        spring: Spring = Spring::Spring, ["Link type", "", Spring, FORCES]
            "A Spring link pulls and pushes. An Elastic link pulls when too long and otherwise goes slack.";
        spring_damping: f64 = 0.0, ["Damping", "kg/s", Spring, FORCES, 0.0..=1e6, Log 0.01..=1e4]
            "Drag along each link. More stills bouncing along the rope without slowing its swing.";
        tear_force: Option<f64> = None, ["Tear force", "N", Spring, FORCES, 0.0..=f64::MAX, Log 1.0..=1e5]
            "A link under more tension than this tears. It suits stiff ropes, which barely lengthen.";
        stretch_limit_percent: Option<f64> = None, ["Stretch limit", "%", Spring, &[Solver::Implicit], 0.0..=f64::MAX, Log 0.1..=500.0]
            "A link stops dead this far past its rest length, as if a cord ran beside its spring. It does nothing at an equilibrium of 0.";
        bend_stiffness: f64 = 0.0, ["Bending", "N·m/rad", Spring, FORCES, 0.0..=1e4, Log 1e-3..=1e3]
            "How hard each joint straightens. More turns a chain into a cable and then a rod, and takes longer to solve.";
        reeling: Reeling = Reeling::Scale, ["Reeling", "", Spring, &[Solver::Implicit]]
            "Scale reels by resizing every link. Spool winds rope on to the head and pays it out, with its mass, as a winch does.";
        surface_friction: f64 = 0.0, ["Grip", "", Contact, FORCES, 0.0..=2.0, Linear 0.0..=2.0]
            "Coulomb friction at contacts. At 0 the rope slides off anything; at 1 it stays on a 45° slope.";
        radius: f64 = 2.0, ["Radius", "px", Contact, ALL, 0.0..=1e3, Linear 0.0..=30.0]
            "Half the rope's thickness. A node rests this far from a wall.";
        collide: Collide = Collide::Links, ["Collide", "", Contact, ALL]
            "What touches obstacles. Links lets nothing through; Nodes is cheaper, but thin things slip between nodes. Walls always hold.";
        substeps: u32 = 1, ["Substeps", "", Solver, FORCES, 1.0..=1024.0, Log 1.0..=1024.0]
            "Parts into which each step is cut. More is more exact and keeps Classic stable; the cost grows in proportion.";
        iterations: u32 = 8, ["Iterations", "", Solver, &[Solver::Verlet], 1.0..=1024.0, Log 1.0..=1024.0]
            "Sweeps along the rope in each Verlet substep. More stretches less; the cost grows in proportion.";
        follow_lag: f64 = 1.0, ["Follow lag", "", Solver, &[Solver::Follow], 1.0..=100.0, Log 1.0..=100.0]
            "In each step a ball closes its gap to the one ahead by one part in this many. More makes a lazier tail.";
        follow_distance: f64 = 0.0, ["Head distance", "px", Solver, &[Solver::Follow], 0.0..=1e4, Linear 0.0..=200.0]
            "How far the head of a Follow rope stays from its target.";
        shape_hz: f64 = 0.0, ["Shape", "1/s", Strand, STRANDS, 0.0..=30.0, Log 0.1..=30.0]
            "Pulls each link toward its rest direction. It is the frequency of the slowest sway with no gravity, so more holds the shape more firmly.";
        shape_damping: f64 = 0.3, ["Shape damping", "", Strand, STRANDS, 0.0..=10.0, Linear 0.0..=2.0]
            "How soon that sway dies. At 1 the rope returns to its shape without passing it.";
        max_bend_degrees: Option<f64> = None, ["Bend limit", "°", Strand, &[Solver::Implicit], 0.0..=180.0, Log 1.0..=180.0]
            "A joint stops this far from its rest angle, so a limp tail curls and never kinks.";
        inherit_motion: f64 = 0.0, ["Inherit motion", "", Strand, STRANDS, 0.0..=1.0, Linear 0.0..=1.0]
            "The share of its root's move that the rope is given for nothing. At 1 a dash does not disturb it.";
        teleport_distance: Option<f64> = None, ["Teleport", "px", Strand, ALL, 0.0..=f64::MAX, Log 5.0..=1000.0]
            "A root that jumps further than this in one step takes the rope along, as a respawn should.";
        gravity_scale: f64 = 1.0, ["Gravity scale", "", Strand, STRANDS, -10.0..=10.0, Linear -2.0..=2.0]
            "Multiplies gravity for the rope's own mass. Less makes hair float, and below 0 it rises.";
        relative_density: f64 = 1.1, ["Density", "", Strand, &[Solver::Implicit], 1e-3..=1e3, Log 0.1..=10.0]
            "Against water. Below 1 the rope floats in a zone of water, and outside a zone it does nothing.";
        reel_force: Option<f64> = None, ["Winch force", "N", Spring, &[Solver::Implicit], 0.0..=f64::MAX, Log 1.0..=1e5]
            "A Spool winch stalls at this pull, and slips above it, reeling or not.";
        min_length: Option<f64> = None, ["Shortest", "px", Spring, ALL, 0.0..=f64::MAX, Log 1.0..=2000.0]
            "Reeling in stops at this length of the whole rope.";
        max_length: Option<f64> = None, ["Longest", "px", Spring, ALL, 0.0..=f64::MAX, Log 1.0..=5000.0]
            "Paying out stops at this length of the whole rope.";
    }
    world {
        gravity: f64 = 981.0, ["Gravity", "px/s²", Main, FORCES, -1e5..=1e5, Linear -1000.0..=3000.0]
            "Downward acceleration. More gives a quicker, tauter swing; below 0 the rope floats up.";
        wind: f64 = 0.0, ["Wind", "px/s", World, FORCES, -1e5..=1e5, Linear -2000.0..=2000.0]
            "Speed of the air, to the right. It pushes through air friction, so it does nothing when that is 0.";
        gust: f64 = 0.0, ["Gust", "px/s", World, STRANDS, 0.0..=1e5, Linear 0.0..=1000.0]
            "How far the wind wavers to either side of its speed. Gusts travel, so a field ripples.";
        gust_seconds: f64 = 2.0, ["Gust time", "s", World, STRANDS, 0.01..=1e4, Log 0.2..=20.0]
            "About how long a gust takes to pass.";
        gust_size: f64 = 300.0, ["Gust size", "px", World, STRANDS, 1e-3..=1e7, Log 10.0..=3000.0]
            "About how wide a gust is. Ropes that are nearer together than this sway together.";
        self_collision: bool = false, ["Self collision", "", Contact, &[Solver::Implicit, Solver::Classic, Solver::Verlet]]
            "Ropes keep off themselves and each other, so that they pile up. It costs time wherever they touch.";
        step_hz: f64 = 60.0, ["Step rate", "1/s", Solver, ALL, 10.0..=2000.0, Log 10.0..=2000.0]
            "Fixed steps a second, whatever the frame rate. More keeps quick motion alive; the cost grows in proportion.";
        pixels_per_metre: f64 = 100.0, ["Scale", "px/m", World, ALL, 0.01..=1e5, Log 1.0..=1000.0]
            "Turns pixels into metres wherever newtons or joules appear.";
    }
}
