//! A rope's start as a list of its nodes and the corners between them, which is the form that edits work on.

use super::Rope;
use super::path::{ON_LINE, length_of, node_distances, without_collinear};
use crate::math::Vec2;
use crate::params::rounded;

impl Rope {
    /// Its nodes and the corners of its path between them, in order. Each comes with its place: a whole number for a
    /// node, and a fraction for a corner.
    pub(crate) fn line(&self) -> Vec<(f64, Vec2)> {
        let mut line: Vec<_> = (0..).map(f64::from).zip(self.start_positions()).collect();
        if self.nodes.is_some() {
            let nodes = node_distances(length_of(&self.path), line.len(), &self.spacing);
            let mut passed = 0.0;
            for pair in self.path[..self.path.len() - 1].windows(2) {
                passed += pair[0].distance(pair[1]);
                let link = nodes.partition_point(|&node| node <= passed) - 1;
                let (start, end) = (nodes[link], nodes.get(link + 1).copied().unwrap_or_default());
                if (start + ON_LINE..end - ON_LINE).contains(&passed) {
                    line.push((link as f64 + (passed - start) / (end - start), pair[1]));
                }
            }
            line.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        line
    }

    /// The reverse of [`Self::line`]. It uses the shortest form that puts every node on its point.
    pub(crate) fn set_line(&mut self, line: &[(f64, Vec2)]) {
        let points: Vec<_> = line.iter().map(|&(_, at)| at).collect();
        let nodes: Vec<_> = (0..line.len()).filter(|&index| line[index].0.fract() == 0.0).collect();
        let links: Vec<_> = nodes.windows(2).map(|ends| length_of(&points[ends[0]..=ends[1]])).collect();
        let is_even = links.iter().all(|link| (link - links[0]).abs() <= ON_LINE);
        let path = without_collinear(&points);
        (self.path, self.nodes, self.spacing) = if nodes.len() == line.len() && (!is_even || path == points) {
            (points, None, Vec::new())
        } else {
            let spacing = if is_even { Vec::new() } else { links.iter().map(|&link| rounded(link, 7)).collect() };
            (path, Some(nodes.len()), spacing)
        };
    }
}
