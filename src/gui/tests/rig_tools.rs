//! The Body, Knot and Net tools.

use super::*;
use crate::params::Solver;
use crate::scene::{End, NodeRef, Shape};

/// Two ropes of ten links that hang from anchors at x = 0 and 100, and two crates to their left. It is paused.
pub fn workshop() -> Window {
    let text = "(physics: (node_mass: 0.1, air_friction: 0.2, stiffness: 1e5, spring_damping: 200), scene: (
        walls: (floor: 300), ropes: [(path: [(0, 0), (0, 200)], nodes: 11), (path: [(100, 0), (100, 200)], nodes: 11)],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (100, 0), holds: (rope: 1, node: 0))],
        bodies: [(shape: Rect(size: (80, 60)), mass: 2, at: (-100, 240), drag: 4),
            (shape: Rect(size: (80, 60)), mass: 2, at: (-200, 240), drag: 4)],
        view: (min: (-300, -50), max: (300, 320))))";
    let mut window = Window::on(Preset::from_ron(text).unwrap());
    window.key(Key::Space);
    window.key(Key::R);
    window
}

impl Window {
    /// Picks a tool of several kinds from the toolbar, and then one of those.
    fn pick(&mut self, tool: &'static str, kind: &'static str) {
        self.click(tool);
        self.click(kind);
    }

    pub(super) fn play_for(&mut self, seconds: f64) {
        self.key(Key::Space);
        self.wait(seconds);
        self.key(Key::Space);
    }
}

#[test]
fn each_kind_of_body_is_drawn_and_falls_to_the_floor() {
    let mut window = workshop();
    window.pick("Body", "Circle");
    window.drag(&[(200.0, 200.0), (212.0, 216.0)]);
    window.click("Box");
    window.drag(&[(240.0, 180.0), (290.0, 220.0)]);
    window.click("Capsule");
    window.drag(&[(30.0, 250.0), (130.0, 250.0)]);
    window.click("Polygon");
    [(-290.0, 200.0), (-250.0, 200.0), (-270.0, 170.0), (-290.0, 200.0)].iter().for_each(|&at| window.drag(&[at]));
    let shapes: Vec<_> = window.scene().bodies[2..].iter().map(|body| body.shape.clone()).collect();
    let wanted = [
        Shape::Circle { radius: 20.0 },
        Shape::Rect { size: Vec2::new(50.0, 40.0) },
        Shape::Capsule { radius: 12.0, length: 100.0 },
        Shape::Polygon { points: [(-20.0, 15.0), (20.0, 15.0), (0.0, -15.0)].map(Vec2::from).into() },
    ];
    assert_eq!(shapes, wanted);
    window.play_for(2.5);
    for (body, height) in window.world().rigid_bodies().skip(2).zip([20.0, 20.0, 12.0, 15.0]) {
        assert!((body.position.y - (300.0 - height)).abs() < 1.0, "{body:?}");
    }
}

#[test]
fn every_pair_of_ends_is_made_by_a_drag_and_comes_together() {
    let (node, slide) = (|rope, node| End::Node { rope, node }, |rope, along| End::Slide { rope, along });
    let (body, world) =
        (|body, x, y| End::Body { body, at: Vec2::new(x, y) }, |x, y| End::World { at: Vec2::new(x, y) });
    // The pointer is a little off each node and corner.
    let cases = [
        ("Tied", (2.0, 197.0), (98.0, 203.0), [node(0, 10), node(1, 10)]),
        ("Tied", (0.0, 200.0), (-63.0, 212.0), [node(0, 10), body(0, 40.0, -30.0)]),
        ("Tied", (50.0, 120.0), (100.0, 200.0), [world(50.0, 120.0), node(1, 10)]),
        ("Tied", (-138.0, 241.0), (-162.0, 239.0), [body(0, -40.0, 0.0), body(1, 40.0, 0.0)]),
        ("Tied", (-120.0, 225.0), (-120.0, 150.0), [body(0, -20.0, -15.0), world(-120.0, 150.0)]),
        ("One slides", (0.0, 110.0), (40.0, 80.0), [slide(0, 0.55), world(40.0, 80.0)]),
        ("One slides", (-100.0, 211.0), (0.0, 150.0), [body(0, 0.0, -30.0), slide(0, 0.75)]),
        ("One slides", (0.0, 150.0), (100.0, 200.0), [slide(0, 0.75), node(1, 10)]),
        ("Both slide", (0.0, 150.0), (100.0, 130.0), [slide(0, 0.75), slide(1, 0.65)]),
    ];
    let mut window = workshop();
    let before = window.preset().clone();
    for (kind, from, to, ends) in cases {
        window.pick("Knot", kind);
        window.drag(&[from, to]);
        assert_eq!(window.scene().attachments.iter().map(|it| it.ends()).collect::<Vec<_>>(), [ends]);
        assert_eq!(window.scene().ropes, before.scene.ropes, "a rope that has not moved keeps its path");
        window.play_for(2.0);
        let [a, b] = window.world().attachments().next().unwrap().positions;
        assert!(a.distance(b) < 0.5, "{ends:?}: {a:?} {b:?}");
        window.undo();
        window.key(Key::R);
        assert_eq!(*window.preset(), before);
    }
}

#[test]
fn a_rope_is_tied_to_itself_as_a_loop() {
    let mut window = workshop();
    window.key(Key::D);
    window.drag(&[(200.0, 20.0), (200.0, 200.0), (260.0, 200.0)]);
    window.key(Key::J);
    window.drag(&[(260.0, 200.0), (200.0, 120.0)]);
    assert_eq!(window.scene().attachments[0].ends(), [12, 5].map(|node| End::Node { rope: 2, node }));
    window.play_for(2.0);
    let [a, b] = window.world().attachments().next().unwrap().positions;
    assert_near(a, b, 0.5);
}

#[test]
fn a_click_pins_a_body_where_it_has_fallen_to_and_it_starts_there() {
    let mut window = workshop();
    window.play_for(2.0);
    window.key(Key::J);
    window.drag(&[(-61.0, 241.0)]);
    window.key(Key::R);
    let hinge = window.world().attachments().next().unwrap();
    hinge.positions.into_iter().for_each(|at| assert_near(at, (-60.0, 240.0), 0.5));
    assert_eq!(window.scene().bodies[1].at.y, 240.0, "the other crate is no part of the rig");
}

#[test]
fn a_rope_is_tied_to_a_free_anchor_a_loose_weight_and_a_body_that_it_is_drawn_to() {
    let mut window = Window::on(hanging());
    window.key(Key::Space);
    window.key(Key::J);
    window.drag(&[(0.0, 160.0), (150.0, 60.0)]);
    window.drag(&[(-120.0, 288.0), window.tail().into()]);
    let scene = window.scene();
    assert_eq!([scene.anchors[1].holds, scene.weights[0].holds], [8, 10].map(|node| Some(NodeRef::new(0, node))));

    let mut window = workshop();
    window.key(Key::D);
    window.drag(&[(-100.0, 110.0), (-100.0, 212.0)]);
    let ends = [End::Node { rope: 2, node: 5 }, End::Body { body: 0, at: Vec2::new(0.0, -30.0) }];
    assert_eq!(window.scene().attachments[0].ends(), ends);
    window.play_for(1.0);
    assert_near(window.world().rigid_bodies().next().unwrap().position, (-100.0, 240.0), 1.0);
}

#[test]
fn a_net_is_laid_in_one_drag_and_catches_a_ball() {
    let mut window =
        Window::on(Preset { scene: Scene { view: hanging().scene.view, ..Scene::default() }, ..hanging() });
    window.click("Lay a net");
    window.drag(&[(100.0, 220.0), (-105.0, 95.0)]);
    // Five cells by three, each of two links.
    let scene = window.scene();
    assert_eq!((scene.ropes.len(), scene.attachments.len(), scene.anchors.len()), (4 + 6, 4 * 6, 4));
    assert_eq!([scene.anchors[0].at, scene.anchors[3].at], [(-100.0, 100.0), (100.0, 220.0)].map(Vec2::from));
    let start = World::new(window.preset()).unwrap();
    assert!(start.attachments().all(|knot| knot.positions[0].distance(knot.positions[1]) < 1e-9));
    window.pick("Body", "Circle");
    window.drag(&[(0.0, 30.0), (30.0, 30.0)]);
    window.wait(1.5);
    assert!(window.world().rigid_bodies().next().unwrap().position.y < 150.0);
    (0..2).for_each(|_| window.undo());
    assert_eq!(window.world().ropes().count(), 0);
}

#[test]
fn what_cannot_be_made_is_refused_in_plain_words_and_nothing_is_lost() {
    let mut window = workshop();
    let before = window.preset().clone();
    window.key(Key::J);
    window.drag(&[(-120.0, 225.0), (-80.0, 255.0)]);
    assert!(window.shows("Cannot attach body 0 to itself."));
    window.drag(&[(200.0, 100.0), (250.0, 100.0)]);
    assert!(window.shows("Start or end the drag on a rope or a body."));

    window.chord(Modifiers::SHIFT, Key::Y);
    [(200.0, 100.0), (280.0, 100.0), (280.0, 180.0), (250.0, 120.0)].iter().for_each(|&at| window.drag(&[at]));
    assert!(window.shows("would make it concave") && *window.preset() == before);
    [(200.0, 180.0), (200.0, 100.0)].iter().for_each(|&at| window.drag(&[at]));
    assert_eq!(window.scene().bodies[2].shape.corners().len(), 4, "the corners so far were kept");
    assert!(!window.shows("Nothing was changed"), "the next edit clears the message");

    let square = window.preset().clone();
    window.fill_in("Corner 2 x", "-39");
    window.fill_in("Corner 2 y", "-30");
    assert!(window.shows("Body 2 is concave at point 2"));
    window.undo();
    assert_eq!(*window.preset(), square);
}

#[test]
fn a_rig_needs_the_implicit_solver_and_a_limit_is_named() {
    let mut verlet = hanging();
    verlet.physics.solver = Solver::Verlet;
    let mut window = Window::on(verlet.clone());
    window.chord(Modifiers::SHIFT, Key::B);
    window.drag(&[(100.0, 150.0), (180.0, 190.0)]);
    assert!(window.shows("The solver is Verlet, but bodies need Implicit."));
    window.key(Key::J);
    window.drag(&[(0.0, 200.0), (80.0, 150.0)]);
    assert!(window.shows("The solver is Verlet, but attachments need Implicit."));
    assert_eq!(*window.preset(), verlet);

    let mut full = hanging();
    full.scene.ropes[0].nodes = Some(crate::scene::MAX_NODES + 1);
    let words = crate::gui::refusal::in_words(&full.validate().unwrap_err());
    assert_eq!(words, "The scene has 250001 nodes, but the limit is 250000 nodes.");
}
