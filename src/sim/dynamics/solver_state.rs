//! The state that each rope and body has beside its nodes and links, in parts that each have one owner.

use serde::{Deserialize, Serialize};

use super::bulk::Bulk;
use super::climate::Climate;
use super::flow::Flow;
use super::inputs::Inputs;
use super::node::Node;
use super::path::Path;
use super::portable_memory::PortableMemory;
use super::sleep::Sleep;
use super::warm_start::WarmStart;
use crate::math::BoundingBox;
use crate::scene::ObstacleId;
use crate::sim::tolerance::{SKIN, Scale};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolverState {
    /// The space lists these before each step. The solver adds only the bow of each pin.
    pub inputs: Inputs,
    /// The space sets this when a mass or a shape changes. The solver only reads it.
    pub bulk: Bulk,
    /// The solver writes this at each commit. Between steps, a spool, a cut or a new slide may edit it.
    pub path: Path,
    /// The solver writes this at each commit. Other code only drops or renumbers it.
    pub warm: WarmStart,
    /// The solver puts an object to sleep. Any code may wake it.
    pub sleep: Sleep,
    /// Written by `solver/crushing.rs`, and by `world/exceptions.rs`.
    pub snag: Snag,
    /// A rope's own gravity and wind, if the game has set them.
    pub climate: Option<Climate>,
    /// The energy that has entered and left, while that is being measured.
    pub flow: Option<Flow>,
    /// The greatest tension in the latest step that the links no longer show, if there was any.
    pub passed_tension: Option<f64>,
    /// The object may touch another in this step, so they are solved together.
    pub in_island: bool,
    /// The mass of that whole island.
    pub island_mass: f64,
    pub diverged: bool,
    /// Written by the `Portable` solver alone.
    #[serde(default)]
    pub portable: PortableMemory,
}

/// A rope's state while moving obstacles catch on it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snag {
    /// Obstacles that left the rope no way out. The rope passes through each until the two are clear.
    pub passes_through: Vec<ObstacleId>,
    /// Those of them that the game has told it to pass through, which never become solid again by themselves.
    pub ignored: Vec<ObstacleId>,
    /// The steps in a row for which a moving obstacle has pulled the rope harder than a hand could.
    pub steps: u32,
}

impl SolverState {
    /// Whether the object is a body that turns.
    #[inline]
    pub fn turns(&self) -> bool {
        self.bulk.extent.is_some()
    }

    /// Its own mass, and that of whatever it is tied to or lies against.
    pub fn borne_mass(&self) -> f64 {
        if self.in_island { self.island_mass.max(self.bulk.total_mass) } else { self.bulk.total_mass }
    }

    /// Those of an object's nodes that are places in the world, which a turn node is not.
    #[inline]
    pub fn places<'a>(&self, nodes: &'a [Node]) -> &'a [Node] {
        &nodes[..nodes.len() - usize::from(self.turns())]
    }

    /// Takes the total mass and the reach from the nodes, and wakes the object if either has changed.
    pub fn measure(&mut self, nodes: &[Node], scale: Scale) {
        let (bulk, total_mass) = (&mut self.bulk, nodes.iter().map(|node| node.mass).sum());
        let half_box = bulk.box_collider.map_or(0.0, |it| it.corners[0].x.abs().max(it.corners[0].y.abs()));
        let reach =
            nodes.iter().map(|node| node.radius).fold(bulk.extent.unwrap_or(half_box), f64::max) + scale.px(SKIN);
        if (total_mass, reach) != (bulk.total_mass, bulk.reach) {
            (bulk.total_mass, bulk.reach) = (total_mass, reach);
            self.sleep.wake();
        }
    }

    pub fn bounds(&self, nodes: &[Node]) -> BoundingBox {
        let measure = || {
            let of_nodes = BoundingBox::around(self.places(nodes).iter().map(|node| node.at));
            of_nodes.union(self.path.bounds(0..nodes.len())).grown(self.bulk.reach)
        };
        self.sleep.asleep.unwrap_or_else(measure)
    }

    /// Copies the parts that a commit changes, and allocates only if a list must grow.
    pub fn copy_outcome(&mut self, other: &Self) {
        (self.sleep, self.flow, self.diverged) = (other.sleep, other.flow, other.diverged);
        self.warm.copy_outcome(&other.warm);
        self.path.bends.clone_from(&other.path.bends);
        self.path.eyes.clone_from(&other.path.eyes);
        self.path.folds.clone_from(&other.path.folds);
        self.path.slipped = other.path.slipped;
    }

    /// Notes a tension that will be gone by the end of the step.
    pub fn pass_tension(&mut self, tension: f64) {
        self.passed_tension = Some(self.passed_tension.map_or(tension, |passed| passed.max(tension)));
    }

    /// Whether the object needs more than plain air and gravity, or did in the latest step.
    pub fn has_own_surroundings(&self) -> bool {
        let Bulk { has_uneven_drag, follows_root, ref extra_weights, .. } = self.bulk;
        self.climate.is_some()
            || has_uneven_drag
            || follows_root
            || !extra_weights.is_empty()
            || !self.inputs.ambient.is_empty()
    }

    /// Whether the object has no contact, bend or fold.
    pub fn is_free(&self) -> bool {
        self.warm.contacts.is_empty() && self.path.bends.is_empty() && self.path.folds.is_empty()
    }

    /// Notes a sudden change, across which the solver must not extrapolate, nor give back lost energy.
    pub fn disturb(&mut self) {
        self.sleep.wake();
        (self.warm.smooth_seconds, self.warm.headroom, self.diverged) = (0.0, 0.0, false);
    }

    pub fn take_new_tuning(&mut self, is_sudden: bool) {
        if is_sudden {
            self.warm.clear_contacts();
            self.disturb();
        }
        self.sleep.wake();
    }
}
