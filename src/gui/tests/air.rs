//! Zones, wind, soft obstacles, lift and the limits of hinges.

use eframe::egui::Shape as Paint;

use super::*;
use crate::gui::commands::Command;
use crate::scene::Shape;

impl Window {
    fn loose_weight(&self) -> Vec2 {
        self.world().weights().next().unwrap().position
    }

    fn inspect(&mut self, item: Item) {
        self.key(Key::V);
        self.select(item);
        self.wait(0.1);
    }
}

#[test]
fn a_drawn_pool_floats_a_light_weight_and_its_flow_carries_it() {
    let mut window = Window::on(hanging());
    window.inspect(Item::Weight(0));
    assert!(!window.shows("Density"));
    window.chord(Modifiers::SHIFT, Key::W);
    window.drag(&[(-280.0, 220.0), (280.0, 310.0)]);
    assert_eq!(window.app().view.selection, window.app().document.content().id_of(Item::Zone(0)));
    window.inspect(Item::Weight(0));
    window.fill_in("Density", "0.5");
    window.wait(4.0);
    // At half of water's density, half of it is under.
    assert_near(window.loose_weight(), (-120.0, 220.0), 1.5);

    window.drag(&[(200.0, 260.0)]);
    window.fill_in("Flow x", "-30");
    window.wait(2.0);
    assert!(window.loose_weight().x < -150.0, "{:?}", window.loose_weight());
    window.key(Key::Delete);
    window.wait(2.0);
    assert!(window.world().zones().next().is_none() && window.loose_weight().y > 250.0);
    (0..4).for_each(|_| window.undo());
    assert_eq!(*window.preset(), hanging());
}

#[test]
fn a_zone_is_moved_resized_and_duplicated_and_what_lies_in_it_is_picked_first() {
    let mut window = Window::on(hanging());
    window.chord(Modifiers::SHIFT, Key::W);
    window.drag(&[(-60.0, 100.0), (60.0, 240.0)]);
    window.key(Key::V);
    window.drag(&[(0.0, 150.0)]);
    assert_eq!(window.app().view.selection, window.app().document.content().id_of(Item::Rope(0)));
    window.drag(&[(40.0, 150.0), (50.0, 130.0)]);
    window.drag(&[(70.0, 220.0), (90.0, 200.0)]);
    window.chord(Modifiers::COMMAND, Key::D);
    let zones: Vec<_> = window.world().zones().map(|(_, zone)| (zone.at, zone.shape.clone())).collect();
    let shape = Shape::Rect { size: Vec2::new(160.0, 100.0) };
    assert_eq!(zones, [(Vec2::new(10.0, 150.0), shape.clone()), (Vec2::new(200.0, 150.0), shape)]);
}

#[test]
fn a_weight_with_a_gravity_scale_below_0_rises_at_once() {
    let mut window = Window::on(hanging());
    window.inspect(Item::Weight(0));
    window.fill_in("Gravity scale", "-0.1");
    window.wait(1.0);
    assert!(window.loose_weight().y < 260.0);
}

#[test]
fn an_obstacle_that_is_made_soft_lets_a_rope_through() {
    let text =
        "(scene: (ropes: [(path: [(-100, -30), (100, -30)], nodes: 11)], obstacles: [(shape: Rect(size: (300, 20)))]))";
    let mut window = Window::on(Preset::from_ron(text).unwrap());
    window.inspect(Item::Obstacle(0));
    window.wait(0.5);
    assert!(window.tail().y < 0.0 && window.shows("Force on it"));
    window.click("Soft");
    assert!(window.world().obstacles().all(|it| it.soft) && !window.shows("Force on it"));
}

#[test]
fn a_hinge_stops_at_the_limit_that_is_typed_and_still_does_after_keep() {
    let text = "(scene: (ropes: [], bodies: [(shape: Rect(size: (100, 10)), mass: 1, at: (50, 0))],
        attachments: [(a: World(at: (0, 0)), b: Body(body: 0, at: (-50, 0)))]))";
    let mut window = Window::on(Preset::from_ron(text).unwrap());
    let angle = |window: &Window| window.world().rigid_bodies().next().unwrap().angle;
    window.inspect(Item::Attachment(0));
    window.click("Limits");
    window.fill_in("High limit", "60");
    window.fill_in("Hinge damping", "4");
    window.key(Key::R);
    window.wait(0.3);
    assert!((5.0..50.0).contains(&angle(&window)), "{}", angle(&window));
    window.key(Key::K);
    window.wait(3.0);
    assert!((angle(&window) - 60.0).abs() < 0.5, "{}", angle(&window));
}

#[test]
fn gusts_show_as_streaks_of_many_lengths_which_can_be_turned_off() {
    let streaks = |window: &Window| {
        let canvas = window.0.get_by_role(Role::Canvas).rect();
        let level = window.0.output().shapes.iter().filter_map(|it| match it.shape {
            Paint::LineSegment { points: [from, to], stroke } if stroke.width == 1.3 && canvas.contains(to) => {
                Some((to.x - from.x).round() as i32)
            }
            _ => None,
        });
        level.collect::<std::collections::BTreeSet<_>>().len()
    };
    let in_wind = |wind, gust| {
        let mut preset = hanging();
        (preset.physics.wind, preset.physics.gust) = (wind, gust);
        Window::on(preset)
    };
    assert_eq!([streaks(&in_wind(0.0, 0.0)), streaks(&in_wind(100.0, 0.0))], [0, 1]);
    let mut window = in_wind(100.0, 100.0);
    assert!(streaks(&window) > 3);
    window.0.state_mut().requests.push(Command::Wind.into());
    window.wait(0.1);
    assert_eq!(streaks(&window), 0);
}

#[test]
fn every_new_value_of_a_scene_is_set_by_its_path() {
    let text = "(scene: (ropes: [(path: [(0, 0), (0, 99)], nodes: 5)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
        zones: [(shape: Circle(radius: 9))], weights: [(mass: 1, at: (50, 0))], obstacles: [(shape: Circle(radius: 9), at: (0, 300))],
        bodies: [(shape: Circle(radius: 9), mass: 1, at: (99, 0))], attachments: [(a: World(at: (99, 0)), b: Body(body: 0))]))";
    let mut preset = Preset::from_ron(text).unwrap();
    let settings = "ropes.0.tip.radius=0.3 anchors.0.angle=20 anchors.0.clamps=true zones.0.flow.y=-5 zones.0.density=2 \
        weights.0.gravity_scale=-1 bodies.0.relative_density=0.5 obstacles.0.soft=true attachments.0.damping=2 \
        attachments.0.limits.low=-10 attachments.0.limits.high=30";
    for (path, text) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
        preset.set_text(path, text).unwrap();
        assert_eq!(preset.get(path).unwrap().to_string(), text, "{path}");
    }
    assert_eq!(preset.physics.curves.radius.points(), [(0.0, 1.0), (1.0, 0.3)]);
    assert_eq!(preset.scene.attachments[0].limits, Some((-10.0, 30.0)));
    preset.validate().unwrap();
    assert!(preset.set_text("ropes.0.tip.node_mass", "0").unwrap_err().to_string().contains("curves.node_mass"));
}
