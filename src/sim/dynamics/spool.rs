//! `reeling: Spool`: rope goes on to the head and comes off it.
//!
//! Only link 0, the head link, changes length. It is a piece of the same rope as the rest, so at a share r of their
//! length it is 1/r times as stiff, and node 1 has r times the mass. It is joined to the next link when it gets
//! short, and split when it gets long, and either renumbers every node but the head.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Spool {
    /// The head link's rest length over that of the others, at the start of this step and at its end.
    pub share_before: f64,
    pub share: f64,
    /// Rope that went on to the spool early, in a kink, and that winding has yet to make up for. In whole links.
    pub overwound: f64,
    /// The nodes that have come off the head since the rope was made, and in the latest step.
    pub paid_out: Renumbering,
    pub just_paid_out: Renumbering,
}

impl Default for Spool {
    fn default() -> Self {
        Self { share_before: 1.0, share: 1.0, overwound: 0.0, paid_out: Renumbering(0), just_paid_out: Renumbering(0) }
    }
}

/// How many nodes were added after the head, or taken away if it is below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Renumbering(pub isize);

impl Renumbering {
    /// The new number of a node, unless it was taken away.
    pub fn node(self, node: usize) -> Option<usize> {
        if node == 0 { Some(0) } else { node.checked_add_signed(self.0).filter(|&node| node > 0) }
    }

    /// The same, with the node after the head standing in for one that was taken away.
    pub fn nearest_node(self, node: usize) -> usize {
        self.node(node).unwrap_or(1)
    }

    /// The new number of a link, or of the link that it was joined into.
    #[cfg(feature = "gui")]
    pub fn link(self, link: usize) -> usize {
        self.nearest_node(link + 1) - 1
    }
}
