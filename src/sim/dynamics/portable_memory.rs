//! What the `Portable` solver keeps of a rope between steps, beside its nodes and links.

use serde::{Deserialize, Serialize};

use crate::math::Vec2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PortableMemory {
    /// The contact force on each node and link in turn. It is empty before the first step.
    pub warm: Vec<Vec2>,
    /// No link tears for this long, since one has just torn.
    pub spared_seconds: f64,
    /// The root's x axis and mirroring after the latest step.
    pub root: (Vec2, bool),
}
