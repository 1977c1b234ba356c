//! Curves along a rope: the plot, its fields, and variants that differ by one.

use eframe::egui::{Rect, Shape as Paint, pos2, vec2};

use super::*;
use crate::document::Link;

impl Window {
    fn on_curves(preset: Preset) -> Self {
        let mut window = Self::on(preset);
        window.click("Along the rope");
        window
    }

    /// Where a point is on a plot that goes up to 2.
    fn on_plot(&self, along: f32, factor: f32) -> Pos2 {
        let frame = self.control("Radius along the rope").rect();
        let inside = Rect::from_min_max(frame.min + vec2(26.0, 8.0), frame.max - vec2(10.0, 18.0));
        inside.lerp_inside([along, 1.0 - factor / 2.0])
    }

    fn drag_on_plot(&mut self, points: &[(f32, f32)]) {
        self.press_along(&points.iter().map(|&(along, factor)| self.on_plot(along, factor)).collect::<Vec<_>>());
        self.let_go();
    }

    fn radius_curve(&self) -> &[(f64, f64)] {
        self.preset().physics.curves.radius.points()
    }
}

#[test]
fn points_are_dragged_added_and_removed_and_each_is_one_undo_step() {
    let mut window = Window::on_curves(hanging());
    window.drag_on_plot(&[(1.0, 1.0)]);
    assert_eq!(*window.preset(), hanging(), "a click on a point changes nothing");
    window.drag_on_plot(&[(1.0, 1.0), (1.2, 0.5)]);
    assert_eq!(window.radius_curve(), [(0.0, 1.0), (1.0, 0.5)]);
    assert_eq!(window.rope().radius_at(1.0), 0.5 * hanging().physics.radius);
    window.drag_on_plot(&[(0.3, 0.3), (0.5, 1.5)]);
    assert_eq!(window.radius_curve(), [(0.0, 1.0), (0.5, 1.5), (1.0, 0.5)]);
    window.drag_on_plot(&[(0.0, 1.0), (0.9, -0.5)]);
    assert_eq!(window.radius_curve()[0], (0.5, 0.0), "a point stops at its neighbour and at 0");
    window.undo();

    let pos = window.on_plot(0.5, 1.5);
    window.send(Event::PointerMoved(pos));
    for pressed in [true, false] {
        window.send(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    window.wait(0.1);
    assert_eq!(window.radius_curve(), [(0.0, 1.0), (1.0, 0.5)]);
    (0..3).for_each(|_| window.undo());
    assert_eq!(*window.preset(), hanging());
}

#[test]
fn escape_calls_off_a_drag_on_the_plot() {
    let mut window = Window::on_curves(hanging());
    window.press_along(&[window.on_plot(0.5, 0.5), window.on_plot(0.6, 0.3)]);
    assert_eq!(window.radius_curve().len(), 3);
    window.key(Key::Escape);
    window.send(Event::PointerMoved(window.on_plot(0.7, 0.4)));
    window.let_go();
    assert_eq!(*window.preset(), hanging());
}

#[test]
fn a_curve_is_typed_and_only_keys_that_act_are_offered() {
    let mut window = Window::on_curves(hanging());
    window.click("Curve to edit");
    assert!(window.0.query_all_by_role_and_label(Role::Button, "Shape").next().is_none());
    window.click("Mass");
    window.click("Add a point");
    window.fill_in("Curve point 1 along", "0.25");
    window.fill_in("Curve point 1 factor", "3");
    window.fill_in("Curve point 2 factor", "0");
    assert_eq!(window.preset().physics.curves.node_mass.points(), [(0.0, 1.0), (0.25, 3.0), (1.0, 1.0)]);
    window.click("Even");
    assert_eq!(*window.preset(), hanging());
}

#[test]
fn a_variant_and_a_rope_have_their_own_curves_which_a_link_carries() {
    let mut two = hanging();
    two.scene.ropes.push(crate::scene::Rope::between((50.0, 0.0), (50.0, 100.0), 6));
    let mut window = Window::on_curves(two);
    window.chord(Modifiers::COMMAND, Key::P);
    let app = window.0.state_mut();
    (app.view.slot, app.view.scope) = (1, Some(app.document.content().ids().ropes[1]));
    window.wait(0.1);
    window.click("Taper");
    let tips = |world: &World| Vec::from_iter(world.ropes().map(|rope| rope.radius_at(1.0) / rope.radius_at(0.0)));
    assert_eq!([0, 1].map(|slot| tips(window.app().session.run(slot).world())), [[1.0, 1.0], [1.0, 0.2]]);
    assert!(window.shows("Radius curve, rope 1: Preset –, A 1–0.2"));

    let linked = Link::to(window.app().document.content().whole()).unwrap().0.preset().unwrap();
    assert_eq!(tips(&World::new(&linked.variant("A").unwrap()).unwrap()), [1.0, 0.2]);
    window.click("Shared");
    assert_eq!(window.app().document.content().tuning(1).scene, *window.scene());
}

#[test]
fn a_rope_is_drawn_with_its_taper() {
    for look in [crate::scene::Look::Beads, crate::scene::Look::Smooth] {
        let mut preset = Preset { look, ..hanging() };
        preset.physics.radius = 10.0;
        preset.physics.curves.set("radius", &[(0.0, 1.0), (1.0, 0.4)]).unwrap();
        let window = Window::on(preset);
        let projection = window.app().view.camera.last_projection();
        let radius_at = |node: usize| {
            let at = window.on_screen(window.rope().points().nth(node).unwrap());
            let circles = window.0.output().shapes.iter().filter_map(|it| match it.shape {
                Paint::Circle(circle) if circle.center.distance(at) < 0.1 => Some(circle.radius),
                _ => None,
            });
            circles.fold(0.0, f32::max) / projection.points(1.0)
        };
        assert!(pos2(radius_at(0), radius_at(10)).distance(pos2(10.0, 4.0)) < 0.01);
    }
}

#[test]
fn the_total_mass_of_a_tapered_rope_is_what_its_anchor_carries() {
    let mut preset = hanging();
    preset.physics.curves.set("node_mass", &[(0.0, 1.0), (1.0, 0.2)]).unwrap();
    let mut window = Window::on(preset);
    window.click("Whole rope and material");
    window.fill_in("Total mass value", "2");
    window.fill_in("Damping value", "50");
    window.wait(3.0);
    assert_near(window.world().anchors().next().unwrap().force, (0.0, 2.0 * 9.81), 0.2);
}
