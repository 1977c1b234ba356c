//! Balls that trail one another, with no forces.

use std::ops::ControlFlow;

use super::project::Projection;
use super::start_slice;
use crate::math::{Area, Vec2};
use crate::sim::contact::Member;
use crate::sim::strand::{Node, Strand};
use crate::sim::surroundings::{Slice, Surroundings};
use crate::sim::tree::BoxTree;

/// Balls may overlap by this many px.
const ALLOWED_OVERLAP: f64 = 0.1;
/// Rounds of parting them in one step. Parting one pair can press another together.
const MOST_ROUNDS: usize = 64;
/// The most neighbours that one ball looks at in a round, which keeps a heap from taking n² time.
const MOST_NEIGHBOURS: usize = 24;
/// A step starts no new round once it has parted this many pairs. The next step carries on.
const MOST_PARTINGS: usize = 50_000;

#[derive(Debug, Default)]
pub(in crate::sim) struct Follow {
    members: Vec<Member>,
    balls: Vec<Node>,
    tree: BoxTree,
    projection: Projection,
}

impl Follow {
    /// Steps all the `Follow` ropes of a world, whose balls keep off each other.
    pub fn step(&mut self, strands: &mut [Strand], group: &[usize], around: &Surroundings) {
        let slice = Slice { from: 0.0, to: 1.0, seconds: around.seconds };
        Member::line_up(&mut self.members, strands, group.iter().copied());
        self.balls.clear();
        for &strand in group {
            start_slice(&mut strands[strand], slice);
            trail(&mut strands[strand]);
            self.balls.extend(&strands[strand].nodes);
        }
        let mut partings = 0;
        for _ in 0..MOST_ROUNDS {
            let parted = self.part_overlaps();
            partings += parted;
            if parted == 0 || partings > MOST_PARTINGS {
                break;
            }
        }
        for member in &self.members {
            strands[member.strand].nodes.copy_from_slice(&self.balls[member.nodes()]);
            self.projection.against_surroundings(strands, member.strand, (around, slice));
            for node in &mut strands[member.strand].nodes {
                node.velocity = (node.at - node.before) / slice.seconds;
            }
        }
    }

    /// Moves each overlapping pair apart, half each. Returns how many there were.
    fn part_overlaps(&mut self) -> usize {
        let (balls, mut parted) = (&mut self.balls, 0);
        let area = |ball: &Node| Area::around([ball.at]).grown(ball.radius);
        self.tree.build_in_order(balls.len(), |i| area(&balls[i]));
        for i in 0..balls.len() {
            let mut room = MOST_NEIGHBOURS;
            let _ = self.tree.try_near(area(&balls[i]), |j| {
                let (a, b) = (balls[i], balls[j]);
                let (overlap, free) = (a.radius + b.radius - a.at.distance(b.at), a.free + b.free);
                if j != i && overlap > ALLOWED_OVERLAP && free > 0.0 {
                    // Balls on the very same spot fan out by the golden angle.
                    let away = (b.at - a.at).direction().unwrap_or_else(|| Vec2::from_degrees(137.5 * j as f64));
                    balls[i].at -= away * (overlap * a.free / free);
                    balls[j].at += away * (overlap * b.free / free);
                    parted += 1;
                }
                room -= 1;
                if room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        parted
    }
}

/// Head to tail, each ball closes part of its excess distance to its leader.
fn trail(strand: &mut Strand) {
    let lag = strand.physics.follow_lag;
    let close_on = |ball: &mut Node, leader: Vec2, spacing: f64| {
        let distance = ball.at.distance(leader);
        if distance > spacing && ball.free > 0.0 {
            ball.at = ball.at.lerp(leader, (distance - spacing) / (distance * lag));
        }
    };
    for pull in &strand.pulls {
        close_on(&mut strand.nodes[pull.node], pull.target.to, strand.physics.follow_distance);
    }
    let rest = strand.rest();
    for i in (0..strand.links.len()).filter(|&i| strand.links[i].intact) {
        let leader = strand.nodes[i];
        let ball = &mut strand.nodes[i + 1];
        close_on(ball, leader.at, rest.max(leader.radius + ball.radius));
    }
}
