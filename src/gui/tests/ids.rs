//! Deleting an item renumbers the later ones. Whatever names them must still mean the same things.

use super::*;
use crate::analysis::Metric;
use crate::scene::Action;

/// Two ropes that start in the same place and do not collide, so that only an id tells them apart.
const TWINS: &str = "Preset(
    physics: (node_mass: 0.1, air_friction: 0.01, stiffness: 2000.0),
    scene: (
        ropes: [(path: [(0.0, 0.0), (0.0, 200.0)], nodes: 11), (path: [(0.0, 0.0), (0.0, 200.0)], nodes: 11)],
        anchors: [(at: (0.0, 0.0), holds: (rope: 0, node: 0)), (at: (0.0, 0.0), holds: (rope: 1, node: 0))],
        view: (min: (-300.0, -50.0), max: (300.0, 320.0)),
    ),
)";

fn twins() -> Window {
    Window::on(Preset::from_ron(TWINS).unwrap())
}

fn points(rope: RopeView) -> Vec<Vec2> {
    rope.nodes().map(|node| node.position).collect()
}

impl Window {
    fn delete(&mut self, item: Item) {
        self.select(item);
        self.key(Key::Delete);
    }

    fn pluck_second_rope(&mut self) {
        let pluck = Action::Pluck { rope: 1, along: 0.9, velocity: Vec2::new(400.0, 0.0) };
        self.0.state_mut().requests.push(pluck.into());
        self.wait(0.5);
    }
}

#[test]
fn deleting_one_of_two_equal_ropes_leaves_the_other_moving_as_it_was() {
    let mut window = twins();
    window.pluck_second_rope();
    window.key(Key::Space);
    let [still, swinging] = [0, 1].map(|index| points(window.world().ropes().nth(index).unwrap()));
    assert_ne!(still, swinging);
    window.delete(Item::Rope(0));
    assert_eq!(points(window.rope()), swinging);
    window.undo();
    assert_eq!(points(window.world().ropes().nth(1).unwrap()), swinging);
}

#[test]
fn the_plots_and_the_metrics_follow_the_watched_rope_when_an_earlier_one_is_deleted() {
    let mut window = twins();
    window.pluck_second_rope();
    window.delete(Item::Rope(0));
    window.wait(8.0);
    let run = window.app().session.lead();
    assert_eq!(run.samples().back().unwrap().position, window.tail());
    assert!(run.metrics().0.get(Metric::Period).is_some());
}

#[test]
fn the_selection_and_the_sliders_stay_on_their_rope_when_an_earlier_one_comes_back() {
    let mut window = twins();
    window.delete(Item::Rope(0));
    window.key(Key::V);
    window.drag(&[(0.0, 110.0)]);
    window.click("Tune only this rope");
    window.undo();
    window.fill_in("Mass value", "0.5");
    let masses: Vec<_> = window.scene().ropes.iter().map(|rope| rope.physics.node_mass).collect();
    assert_eq!(masses, [None, Some(0.5)]);
    window.key(Key::Delete);
    assert_eq!((window.scene().ropes.len(), window.scene().ropes[0].physics.node_mass), (1, None));
}

#[test]
fn a_take_recorded_after_a_deletion_replays_the_same_from_its_file_and_in_the_window() {
    let mut window = twins();
    window.delete(Item::Rope(0));
    window.delete(Item::Anchor(0));
    window.click("Record a take");
    window.drag(&[(0.0, 200.0), (-120.0, 120.0)]);
    window.key(Key::Space);
    let (steps, recorded) = (window.world().steps(), points(window.rope()));
    assert!(window.tail().x < -100.0, "the rope was not grabbed");
    window.click("Record a take");

    let saved = Preset::from_ron(&window.app().document.to_ron()).unwrap();
    let mut world = World::new(&saved).unwrap();
    world.play(saved.take.as_ref().unwrap()).unwrap();
    (0..steps).for_each(|_| world.step().unwrap());
    assert_eq!(points(world.ropes().next().unwrap()), recorded);

    let session = &mut window.0.state_mut().session;
    session.seek(world.time());
    session.catch_up(None);
    assert_eq!(points(window.rope()), recorded);
}
