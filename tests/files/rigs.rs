//! Bodies and attachments in a file.

use ropelab::{Attachment, End, Preset, RigidBody, Shape, Vec2};

const ROPE: &str = "ropes: [(path: [(0, 0), (200, 0)], nodes: 11)]";
const BALL: &str = "bodies: [(shape: Circle(radius: 5), mass: 1)]";

fn attached(attachment: &str) -> String {
    format!("(scene: ({ROPE}, {BALL},\nattachments: [({attachment})]))")
}

fn body(keys: &str) -> String {
    format!("(scene: (\nbodies: [({keys})]))")
}

#[track_caller]
fn assert_refused_on_line_2(text: &str, cause: &str) {
    let error = Preset::from_ron(text).unwrap_err();
    assert!(error.cause().contains(cause) && error.line() == Some(2), "{error}");
}

#[test]
fn a_body_or_an_attachment_has_frozen_defaults() {
    let preset = Preset::from_ron(&attached("a: Node(rope: 0, node: 3), b: Body(body: 0)")).unwrap();
    let ends = (End::Node { rope: 0, node: 3 }, End::Body { body: 0, at: Vec2::ZERO });
    assert_eq!(preset.scene.attachments, [Attachment::new(ends.0, ends.1)]);
    assert_eq!(preset.scene.bodies, [RigidBody::new(Shape::Circle { radius: 5.0 }, 1.0, Vec2::ZERO)]);
}

#[test]
fn a_bad_attachment_is_refused_with_its_place() {
    let node = "a: Node(rope: 0, node: 3)";
    for (keys, cause) in [
        (format!("{node}, b: Node(rope: 1, node: 0)"), "scene.attachments[0].b: names rope 1"),
        (format!("{node}, b: Node(rope: 0, node: 11)"), "only nodes 0 to 10"),
        (format!("{node}, b: Slide(rope: 2, along: 0)"), "names rope 2"),
        (format!("{node}, b: Slide(rope: 0, along: 1.5)"), "b.along: is 1.5"),
        (format!("{node}, b: Body(body: 1)"), "names body 1, but the scene has only bodies 0 to 0"),
        (format!("{node}, b: Node(rope: 0, node: 3)"), "attaches node 3 of rope 0 to itself"),
        (format!("{node}, b: Body(body: 0), break_force: 0"), "break_force: is 0"),
        (format!("{node}, b: Body(body: 0), friction: -1"), "friction: is -1"),
        (format!("{node}, b: Hook(at: (0, 0))"), "Node, Body, World, Slide"),
        (node.into(), "`b`"),
        ("a: Body(body: 0), b: Body(body: 0, at: (1, 0))".into(), "attaches body 0 to itself"),
        ("a: World(at: (0, 0)), b: World(at: (1, 0))".into(), "attaches the world to itself"),
        ("a: Slide(rope: 0, along: 0.5), b: Slide(rope: 0, along: 0.5)".into(), "to itself"),
    ] {
        assert_refused_on_line_2(&attached(&keys), cause);
    }
}

#[test]
fn a_body_is_a_convex_solid_wound_either_way() {
    let polygon = |points: &[(i32, i32)]| body(&format!("mass: 1, shape: Polygon(points: {points:?})"));
    let mut with_straight_and_repeated_points = vec![(0, 0), (5, 0), (10, 0), (10, 10), (10, 10), (0, 10), (0, 0)];
    let mut dart = vec![(0, 0), (10, 5), (4, 5), (0, 10), (-5, 5)];
    for _ in 0..2 {
        Preset::from_ron(&polygon(&with_straight_and_repeated_points)).unwrap();
        assert_refused_on_line_2(&polygon(&dart), "scene.bodies[0].shape.points: is concave at point 2");
        with_straight_and_repeated_points.reverse();
        dart.reverse();
    }
    assert_refused_on_line_2(&polygon(&[(0, 0), (5, 5), (9, 9)]), "no area");
    assert_refused_on_line_2(&body("mass: 1, shape: Polyline(points: [(0, 0), (1, 1)])"), "convex solid");
    assert_refused_on_line_2(&body("mass: 1, shape: Circle(radius: 0)"), "shape.radius: is 0");
    assert_refused_on_line_2(&body("mass: 0, shape: Circle(radius: 1)"), "mass: is 0");
    assert_refused_on_line_2(&body("mass: 1, shape: Circle(radius: 1), drag: -1"), "drag: is -1");
}

#[test]
fn counts_past_the_limits_are_refused() {
    let mut preset = Preset::from_ron(&attached("a: Node(rope: 0, node: 3), b: Body(body: 0)")).unwrap();
    preset.scene.attachments.resize(100_001, preset.scene.attachments[0].clone());
    assert!(preset.validate().unwrap_err().cause.contains("the limit is 100000 attachments"));
    preset.scene.attachments.pop();
    preset.scene.bodies.resize(10_001, preset.scene.bodies[0].clone());
    assert!(preset.validate().unwrap_err().cause.contains("the limit is 10000 bodies"));
    preset.scene.bodies.pop();
    assert_eq!(preset.validate(), Ok(()));
}

#[test]
fn another_node_count_moves_a_knot_and_never_ties_a_node_to_itself() {
    let looped = Preset::from_ron(&attached("a: Node(rope: 0, node: 10), b: Node(rope: 0, node: 8)")).unwrap();
    for (count, nodes) in [(21, [20, 16]), (3, [2, 1]), (2, [1, 0])] {
        let mut preset = looped.clone();
        preset.set_node_count(0, count).unwrap();
        assert_eq!(preset.scene.attachments[0].ends(), nodes.map(|node| End::Node { rope: 0, node }));
    }
    assert!(looped.clone().set_node_count(0, 1).unwrap_err().cause.contains("tied to itself"));
}
