//! Balls that trail one another, with no forces.

use std::ops::ControlFlow;

use super::explicit::start_substep;
use super::projection::Projection;
use crate::math::{BoundingBox, Vec2};
use crate::sim::collision::{BroadPhase, StepContext, When};
use crate::sim::dynamics::{Member, Node, Objects, Rope};
use crate::sim::substep::Substep;
use crate::sim::tolerance::FOLLOW_OVERLAP;

/// Rounds of parting them in one step. Parting one pair can press another together.
const MAX_ROUNDS: usize = 64;
/// The most neighbours that one ball looks at in a round, which keeps a heap from taking n² time.
const MAX_NEIGHBOURS: usize = 24;
/// A step starts no new round once it has parted this many pairs. The next step carries on.
const MAX_PARTINGS: usize = 50_000;

#[derive(Debug, Default)]
pub struct Follow {
    members: Vec<Member>,
    balls: Vec<Node>,
    broad_phase: BroadPhase,
    projection: Projection,
}

impl Follow {
    /// Steps all the `Follow` ropes of a world, whose balls keep off each other.
    pub fn step(&mut self, objects: &mut Objects, group: &[usize], context: &StepContext) {
        let substep = Substep { from: 0.0, to: 1.0, seconds: context.seconds };
        Member::line_up(&mut self.members, objects, group);
        self.balls.clear();
        for &rope in group {
            start_substep(&mut objects.ropes[rope], substep);
            trail(&mut objects.ropes[rope]);
            self.balls.extend(&objects.ropes[rope].nodes);
        }
        let mut partings = 0;
        for _ in 0..MAX_ROUNDS {
            let parted = self.part_overlaps(context.scale.px(FOLLOW_OVERLAP));
            partings += parted;
            if parted == 0 || partings > MAX_PARTINGS {
                break;
            }
        }
        for member in &self.members {
            objects.ropes[member.object].nodes.copy_from_slice(&self.balls[member.nodes()]);
            self.projection.against_level(objects, member.object, When { context, substep });
            for node in &mut objects.ropes[member.object].nodes {
                node.velocity = (node.at - node.before) / substep.seconds;
            }
        }
    }

    /// Moves each pair that overlaps by more than is `allowed` apart, half each. Returns how many there were.
    fn part_overlaps(&mut self, allowed: f64) -> usize {
        let (balls, mut parted) = (&mut self.balls, 0);
        let bounds = |ball: &Node| BoundingBox::around([ball.at]).grown(ball.radius);
        self.broad_phase.build_in_order(balls.len(), |i| bounds(&balls[i]));
        for i in 0..balls.len() {
            let mut room = MAX_NEIGHBOURS;
            let _ = self.broad_phase.try_near(bounds(&balls[i]), |j| {
                let (a, b) = (balls[i], balls[j]);
                let (overlap, free) = (a.radius + b.radius - a.at.distance(b.at), a.free + b.free);
                if j != i && overlap > allowed && free > 0.0 {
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
fn trail(rope: &mut Rope) {
    let lag = rope.physics.follow_lag;
    let close_on = |ball: &mut Node, leader: Vec2, spacing: f64| {
        let distance = ball.at.distance(leader);
        if distance > spacing && ball.free > 0.0 {
            ball.at = ball.at.lerp(leader, (distance - spacing) / (distance * lag));
        }
    };
    for pull in &rope.state.inputs.pulls {
        close_on(&mut rope.nodes[pull.node], pull.target.to, rope.physics.follow_distance);
    }
    let rest = rope.rest();
    for i in (0..rope.links.len()).filter(|&i| rope.links[i].intact) {
        let leader = rope.nodes[i];
        let ball = &mut rope.nodes[i + 1];
        close_on(ball, leader.at, rest.max(leader.radius + ball.radius));
    }
}
