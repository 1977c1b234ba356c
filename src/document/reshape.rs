//! Giving a body another outline, or a rope another path.

use super::item::Item;
use crate::math::{Area, Vec2};
use crate::scene::{Anchor, End, NodeRef, Scene, Shape};

/// An attached point this near a corner, in px, is on it.
const ON_CORNER: f64 = 0.5;

/// The bounding box of a shape, in its own frame.
fn bounds(shape: &Shape) -> Area {
    match *shape {
        Shape::Circle { radius } => Area::around([Vec2::ZERO]).grown(radius),
        Shape::Capsule { radius, .. } => Area::around(shape.corners()).grown(radius),
        _ => Area::around(shape.corners()),
    }
}

/// Changes a body's shape. What is attached to a corner stays on it, and any other point is stretched with the shape.
pub fn reshape_body(scene: &mut Scene, index: usize, shape: Shape) {
    let old = &scene.bodies[index].shape;
    if *old == shape {
        return;
    }
    let (from, to) = (bounds(old), bounds(&shape));
    let corners: Vec<_> = old.corners().into_iter().zip(shape.corners()).collect();
    let stretched = |at: Vec2| {
        let (offset, old_size, size) = (at - from.min, from.max - from.min, to.max - to.min);
        let hundredths = |length: f64| (length * 100.0).round() / 100.0 + 0.0;
        let at = to.min + Vec2::new(offset.x / old_size.x * size.x, offset.y / old_size.y * size.y);
        Vec2::new(hundredths(at.x), hundredths(at.y))
    };
    for end in scene.attachments.iter_mut().flat_map(|attachment| attachment.ends_mut()) {
        if let End::Body { body, at } = end
            && *body == index
        {
            let corner = corners.iter().find(|(was, _)| was.distance(*at) < ON_CORNER);
            *at = corner.map_or_else(|| stretched(*at), |&(_, now)| now);
        }
    }
    scene.bodies[index].shape = shape;
}

/// Moves a point of a rope's path. An end takes along its anchor, and any fixed point that it is tied to.
pub fn move_path_point(scene: &mut Scene, index: usize, point: usize, by: Vec2) {
    let Some(rope) = scene.ropes.get_mut(index).filter(|rope| point < rope.path.len()) else { return };
    rope.path[point] += by;
    let node = [(0, 0), (rope.path.len() - 1, rope.node_count() - 1)].into_iter().find(|end| end.0 == point);
    let holds = |anchor: &Anchor| node.is_some_and(|(_, node)| anchor.holds == Some(NodeRef::new(index, node)));
    if let Some(anchor) = scene.anchors.iter().position(holds) {
        Item::Anchor(anchor).shift(scene, by);
    }
    let Some(end) = node.map(|(_, node)| End::Node { rope: index, node }) else { return };
    for attachment in 0..scene.attachments.len() {
        if scene.attachments[attachment].ends().contains(&end) {
            Item::Attachment(attachment).shift(scene, by);
        }
    }
}
