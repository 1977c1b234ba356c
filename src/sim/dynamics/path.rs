//! The places where a rope's links are not straight lines from node to node.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::bend::{Bend, Fold};
use super::rigging::Eye;
use crate::math::BoundingBox;

/// Bends and eyes are in order from the head of the rope to its tail.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Path {
    pub bends: Vec<Bend>,
    pub eyes: Vec<Eye>,
    pub folds: Vec<Fold>,
    /// The rope that has slipped off a winch in the latest step, in whole links. The next step adds it to the spool's share.
    pub slipped: f64,
}

impl Path {
    pub fn bends_of(&self, link: usize) -> &[Bend] {
        let from = self.bends.partition_point(|bend| bend.link < link);
        &self.bends[from..self.bends.partition_point(|bend| bend.link <= link)]
    }

    /// Round the bends and the eyes of some links, which may be far from any node.
    pub fn bounds(&self, links: Range<usize>) -> BoundingBox {
        let bends = self.bends[self.bends.partition_point(|bend| bend.link < links.start)..].iter();
        let bends = bends.take_while(|bend| bend.link < links.end);
        let arcs = bends.map(|bend| BoundingBox::around([bend.turn.centre]).grown(bend.turn.radius.abs()));
        let eyes = self.eyes[self.eyes.partition_point(|eye| eye.link < links.start)..].iter();
        let eyes = eyes.take_while(|eye| eye.link < links.end);
        arcs.fold(BoundingBox::around(eyes.map(|eye| eye.at)), BoundingBox::union)
    }

    pub fn eyes_of(&self, link: usize) -> &[Eye] {
        let from = self.eyes.partition_point(|eye| eye.link < link);
        &self.eyes[from..self.eyes.partition_point(|eye| eye.link <= link)]
    }
}
