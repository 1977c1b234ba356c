//! ropelab, through the calls that a game makes.

use ropelab::{
    Accuracy, Anchor, AnchorId, Attachment, End, NodeRef, Obstacle, Physics, Preset, RigidBody, Rope, RopeId,
};
use ropelab::{RopeView, Shape, Vec2, Weight, World};

use super::scenes::Hand;
use super::{Engine, HZ, Scene, Tuning};
use crate::free::ours::{AXIAL_STIFFNESS, PIXELS};

struct Ours(World, Hand);

pub fn tuning(accuracy: Accuracy) -> Tuning {
    let build = Box::new(move |scene: &Scene, substeps| build(scene, substeps, accuracy));
    Tuning { engine: "ropelab", note: format!("{accuracy:?}"), build }
}

fn build(scene: &Scene, substeps: u32, accuracy: Accuracy) -> Box<dyn Engine> {
    let mut physics = Physics::default();
    physics.node_mass = scene.link_mass;
    (physics.air_friction, physics.bounce_percent) = (0.0, 0.0);
    physics.spring_equilibrium = scene.link_length * PIXELS;
    physics.stiffness = AXIAL_STIFFNESS / scene.link_length;
    physics.radius = scene.radius * PIXELS;
    physics.surface_friction = scene.friction;
    physics.self_collision = scene.self_collision;
    (physics.substeps, physics.accuracy) = (substeps, accuracy);

    let (mut parts, tail) = (ropelab::Scene::default(), scene.line.len() - 1);
    lay_ropes(scene, &mut parts);
    if let Some(load) = scene.hung_crate {
        let (shape, corner) = (Shape::Rect { size: load.size * PIXELS }, load.corner() * PIXELS);
        parts.bodies.push(RigidBody::new(shape, load.mass, scene.line[tail] * PIXELS - corner));
        parts.attachments.push(Attachment::new(End::Node { rope: 0, node: tail }, End::Body { body: 0, at: corner }));
    }
    let held = [Some(0), scene.tail_is_pinned.then_some(tail)].into_iter().flatten();
    parts.anchors.extend(held.map(|node| Anchor::holding(scene.line[node] * PIXELS, NodeRef::new(0, node))));
    parts.weights.extend(scene.load.map(|mass| Weight::holding(mass, physics.radius, NodeRef::new(0, tail))));
    let ball = |&at: &Vec2| Weight::loose(scene.ball_mass, scene.ball_radius * PIXELS, at * PIXELS);
    parts.weights.extend(scene.balls.iter().map(ball));
    let pegs = scene.pegs.iter().map(|&(at, radius)| (Shape::Circle { radius: radius * PIXELS }, at));
    let blocks = scene.blocks.iter().map(|&(at, size)| (Shape::Rect { size: size * PIXELS }, at));
    parts.obstacles.extend(pegs.chain(blocks).map(|(shape, at)| Obstacle::new(shape, at * PIXELS)));
    Box::new(Ours(World::new(&Preset::new(physics, parts)).expect("the scene is valid"), Hand::new(scene)))
}

/// The line, and for a net its other rows, its columns and its knots.
fn lay_ropes(scene: &Scene, parts: &mut ropelab::Scene) {
    let (rows, columns) = (scene.rows_below + 1, scene.line.len());
    let at = |row: usize, column: usize| scene.joint(row * columns + column) * PIXELS;
    parts.ropes.extend((0..rows).map(|row| Rope::along((0..columns).map(|column| at(row, column)))));
    for column in (0..columns).filter(|_| rows > 1) {
        parts.ropes.push(Rope::along((0..rows).map(|row| at(row, column))));
        let knot =
            |row| Attachment::new(End::Node { rope: row, node: column }, End::Node { rope: rows + column, node: row });
        parts.attachments.extend((0..rows).map(knot));
    }
}

impl Ours {
    fn rope(&self) -> RopeView<'_> {
        self.0.rope(RopeId::new(0)).expect("every scene has a rope")
    }
}

impl Engine for Ours {
    fn step(&mut self) {
        self.0.move_anchor(AnchorId::new(0), self.1.advance(1.0 / HZ) * PIXELS).expect("the head is held");
        self.0.step().expect("Implicit never diverges");
    }

    fn line(&self) -> Vec<Vec2> {
        self.rope().nodes().map(|node| node.position / PIXELS).collect()
    }

    fn balls(&self) -> Vec<Vec2> {
        self.0.weights().filter(|weight| weight.holds.is_none()).map(|weight| weight.position / PIXELS).collect()
    }

    /// A link that bends round a peg is longer than the distance between its nodes.
    fn length(&self) -> f64 {
        self.rope().links().map(|link| link.length / PIXELS).sum()
    }
}
