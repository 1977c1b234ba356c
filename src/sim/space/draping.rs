//! Gives a new rope the bends that its path makes round obstacles and wheels between two nodes.

use super::storage::Space;
use crate::math::Vec2;
use crate::params::{Collide, Solver};
use crate::scene::{RopeId, length_of, node_distances};
use crate::sim::collision::Draper;
use crate::sim::dynamics::Rope;

impl Space {
    /// Bends the links of a rope whose nodes were spread along a path, with the `spacing` of a scene's rope.
    pub fn drape(&mut self, id: RopeId, path: &[Vec2], spacing: &[f64]) {
        let bends = |rope: &Rope| {
            rope.physics.solver == Solver::Implicit && rope.physics.collide == Collide::Links && !rope.links.is_empty()
        };
        let Some(place) = self.objects.ropes.place_of(id) else { return };
        if path.len() < 3
            || (self.level.obstacles.list().is_empty() && self.objects.rigid_bodies().is_empty())
            || !bends(&self.objects.ropes[place])
        {
            return;
        }
        self.level.obstacles.index();
        self.with_context(|_, objects, context| {
            // Obstacles are taken where the latest step left them.
            let (rope, draper, mut bends) = (&objects.ropes[place], Draper::new(objects, context, 1.0), Vec::new());
            let lengths = path.windows(2).map(|ends| ends[0].distance(ends[1]));
            let nodes = node_distances(length_of(path), rope.nodes.len(), spacing);
            let distances = lengths.scan(0.0, |passed, length| {
                *passed += length;
                Some(*passed)
            });
            let mut corners = path[1..path.len() - 1].iter().zip(distances).peekable();
            for link in 0..rope.links.len() {
                let mut line = vec![rope.nodes[link].at];
                let end = nodes[link + 1];
                line.extend(std::iter::from_fn(|| corners.next_if(|(_, distance)| *distance < end)).map(|(at, _)| at));
                line.push(rope.nodes[link + 1].at);
                if line.len() > 2 && rope.is_linked(link) {
                    bends.extend(draper.bends(rope, link, &line));
                }
            }
            let rope = &mut objects.ropes[place];
            rope.state.path.bends = bends;
            if !rope.state.path.bends.is_empty() {
                rope.measure_links();
            }
        });
    }
}
