//! Finds what touches what, for every solver.
//!
//! Every contact is between a point and a segment. A [`Solid`] offers its corners and edges, and a rope its nodes and
//! the straight pieces of its links. [`search`] lists the [`Pair`]s that might meet, [`sweep`] follows one through a
//! substep, and a pair that comes close gives a [`Separation`]: one linear constraint.

mod broad_phase;
mod context;
mod contour;
mod convex;
mod corners;
mod draping;
mod footprint;
mod jacobian;
mod level_search;
mod motion;
mod obstacle;
mod pair;
mod pair_list;
mod rope_search;
mod seam;
mod search;
mod separation;
mod solid;
mod sweep;
#[cfg(test)]
mod tests;
mod wall;
mod zone;

pub use broad_phase::{BroadPhase, max_contacts};
pub use context::{StepContext, When};
pub use corners::{CornerSearch, Surroundings};
pub use draping::{Draper, wrap_along};
pub use footprint::Footprints;
pub use jacobian::{Jacobian, Term, apply};
pub use motion::{Motion, Point};
pub use obstacle::{Obstacle, Obstacles};
pub use pair::Pair;
pub use pair_list::PairList;
pub use rope_search::HALF_TURN;
pub use search::{MAX_NEIGHBOURS, PairSearch, Scope, passes_body};
pub use separation::{Overlap, Separation};
pub use solid::Solid;
pub use wall::Wall;
pub use zone::{Zone, Zones, rounded};
