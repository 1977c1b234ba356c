//! Changing a rope's node count.

use std::collections::BTreeMap;

use super::{Attachment, End, Invalid, Preset, Scene};
use crate::params::{Curve, Physics};

/// Maps the nodes and links of a rope to those at the same share of its length under another count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resample {
    pub from: usize,
    pub to: usize,
}

impl Resample {
    /// New links for each old one.
    fn ratio(self) -> f64 {
        self.to.saturating_sub(1) as f64 / self.from.saturating_sub(1).max(1) as f64
    }

    pub fn node(self, node: usize) -> usize {
        (node as f64 * self.ratio()).round() as usize
    }

    pub fn link(self, link: usize) -> Option<usize> {
        let last = self.to.checked_sub(2)?;
        Some((((link as f64 + 0.5) * self.ratio()) as usize).min(last))
    }

    /// Moves the ends of an attachment that are nodes of this rope. Two that would become one stay a link apart.
    pub fn attachment(self, rope: usize, attachment: &mut Attachment) {
        let nodes = attachment.ends_mut().map(|end| match end {
            End::Node { rope: on, node } if *on == rope => Some(node),
            _ => None,
        });
        match nodes {
            [Some(a), Some(b)] => {
                let (low, high) = if a < b { (a, b) } else { (b, a) };
                *high = self.node(*high).max(1).min(self.to - 1);
                *low = self.node(*low).min(high.saturating_sub(1));
            }
            nodes => nodes.into_iter().flatten().for_each(|node| *node = self.node(*node)),
        }
    }

    /// The keys to change so that the rope as a whole stays the same: links in series add their
    /// lengths and compliances, and nodes add their masses and drag.
    fn same_feel(self, old: &Physics) -> Vec<(&'static str, f64)> {
        let per_node = self.from as f64 / self.to as f64;
        let same_total = |curve: &Curve| match curve.mean_over(self.to) {
            0.0 => per_node,
            mean => per_node * curve.mean_over(self.from) / mean,
        };
        let finer = if self.from > 1 && self.to > 1 { self.ratio() } else { 1.0 };
        let mut values = vec![
            ("node_mass", old.node_mass * same_total(&old.curves.node_mass)),
            ("air_friction", old.air_friction * same_total(&old.curves.air_friction)),
            ("spring_equilibrium", old.spring_equilibrium / finer),
            ("stiffness", old.stiffness * finer),
            ("spring_damping", old.spring_damping * finer),
            ("bend_stiffness", old.bend_stiffness * finer),
        ];
        values.extend(old.tear_distance.map(|distance| ("tear_distance", distance / finer)));
        values.extend(old.max_bend_degrees.map(|degrees| ("max_bend_degrees", degrees / finer)));
        values
    }
}

impl Scene {
    /// Gives ropes, by their place in the list, other node counts of 1 or more, in one pass over the scene.
    pub(super) fn set_node_counts(&mut self, counts: &BTreeMap<usize, usize>) {
        let resamples = counts.iter().map(|(&rope, &to)| (rope, Resample { from: self.ropes[rope].node_count(), to }));
        let resamples: BTreeMap<_, _> = resamples.filter(|(_, resample)| resample.from != resample.to).collect();
        for (&rope, resample) in &resamples {
            let spec = &mut self.ropes[rope];
            (spec.nodes, spec.spacing) = (Some(resample.to), Vec::new());
            spec.breaks = spec.breaks.iter().filter_map(|&link| resample.link(link)).collect();
            spec.breaks.dedup();
        }
        for held in self.node_refs_mut().flatten() {
            held.node = resamples.get(&held.rope).map_or(held.node, |resample| resample.node(held.node));
        }
        for attachment in &mut self.attachments {
            let [a, b] = attachment.ends().map(End::rope);
            for rope in a.into_iter().chain(b.filter(|_| a != b)) {
                resamples.get(&rope).into_iter().for_each(|resample| resample.attachment(rope, attachment));
            }
        }
    }
}

impl Preset {
    /// Gives a rope another node count, and moves whatever names its nodes to the same share of its
    /// length. The tuning stays as it is, so the rope's rest length and mass change.
    pub fn set_node_count(&mut self, rope: usize, count: usize) -> Result<(), Invalid> {
        self.scene.check_node_count(rope, count)?;
        self.scene.set_node_counts(&BTreeMap::from([(rope, count)]));
        Ok(())
    }

    /// As [`Preset::set_node_count`], and rescales mass, stiffness, friction and tear limits so that
    /// the rope behaves as before. A value that would leave its valid range stops at the end of it.
    ///
    /// The new values go into the rope's own overrides if it shares the tuning with other ropes.
    pub fn set_node_count_keeping_feel(&mut self, rope: usize, count: usize) -> Result<(), Invalid> {
        let resample = self.scene.check_node_count(rope, count)?;
        self.set_node_count(rope, count)?;
        for (key, value) in resample.same_feel(&self.physics.with(&self.scene.ropes[rope].physics)) {
            self.set_for_rope(rope, key, Physics::nearest_valid(key, value))?;
        }
        Ok(())
    }
}
