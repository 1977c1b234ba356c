//! The plots and the table of metrics, and what may cover the canvas.

use eframe::egui::{Rect, Shape as Paint};

use super::*;
use crate::gui::app::Dialog;
use crate::gui::pending::PendingAction;
use crate::scene::Take;

impl Window {
    /// Each piece of text that was painted within a rectangle.
    fn words_in(&self, rect: Rect) -> Vec<(String, Rect)> {
        let words = self.0.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Paint::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect())),
            _ => None,
        });
        words.filter(|word| rect.contains_rect(word.1)).collect()
    }

    fn plot(&self, title: &'static str) -> Rect {
        self.0.get_by_role_and_label(Role::Image, title).rect()
    }

    /// The text that the open dialog is about to save.
    pub(super) fn text_to_save(&mut self) -> String {
        let Some(Dialog::Path { action: PendingAction::Write { bytes, .. }, .. }) = self.0.state_mut().dialog.take()
        else {
            panic!("nothing is being saved");
        };
        self.wait(0.1);
        String::from_utf8(bytes).unwrap()
    }

    /// The time and the value of each point of the energy plot.
    fn energy_curves(&mut self) -> Vec<[f64; 2]> {
        self.click("Save Energy over time");
        self.click("Save as CSV…");
        let point = |line: &str| [1, 2].map(|column| line.split(',').nth(column).unwrap().parse().unwrap());
        self.text_to_save().lines().skip(1).map(point).collect()
    }
}

#[test]
fn a_plot_is_maximised_beside_the_sliders_and_escape_restores_it() {
    let mut window = Window::on(hanging());
    let (small, canvas) = (window.plot("Energy over time"), window.0.get_by_role(Role::Canvas).rect());
    window.click("Maximise Energy over time");
    assert!(window.plot("Energy over time").area() > 0.7 * canvas.area() && window.shows("Gravity"));
    window.key(Key::Escape);
    assert_eq!((window.plot("Energy over time"), window.0.get_by_role(Role::Canvas).rect()), (small, canvas));
}

#[test]
fn the_values_under_the_pointer_are_shown_above_the_plot() {
    let mut window = Window::on(hanging());
    window.wait(2.0);
    let plot = window.plot("Energy over time");
    window.send(Event::PointerMoved(plot.lerp_inside([0.1, 0.5])));
    window.wait(0.2);
    assert!(window.0.get_by_role_and_label(Role::Label, "Kinetic").rect().bottom() < plot.top());
}

#[test]
fn the_plots_cover_the_time_that_a_take_is_measured_for_while_it_loops() {
    let mut window = Window::on(Preset { take: Some(Take { seconds: 1.0, actions: Vec::new() }), ..hanging() });
    window.chord(Modifiers::COMMAND, Key::Num2);
    for (friction, seconds) in [("0.05", 6.0), ("0.2", 4.0)] {
        window.fill_in("Friction value", friction);
        window.0.state_mut().view.settings.measure_seconds = seconds;
        window.wait_until(|window| window.app().session.lead().samples().back().unwrap().time > 2.0);
        window.wait_until(|window| !window.app().background_run.is_working());
        let end = window.energy_curves().last().unwrap()[0];
        assert!((end - seconds).abs() < 0.02 && window.app().session.playing, "{end}");
        assert_eq!(window.world().physics(), &window.preset().physics);
    }
}

#[test]
fn energy_is_counted_from_the_start_of_each_variant_and_the_table_is_saved() {
    let mut window = Window::on(hanging());
    window.chord(Modifiers::COMMAND, Key::P);
    window.fill_in("Mass value", "0.3");
    window.key(Key::R);
    window.wait(0.5);
    let starts = |window: &mut Window| -> Vec<_> {
        window.energy_curves().into_iter().filter(|point| point[0] == 0.0).map(|point| point[1]).collect()
    };
    let whole = starts(&mut window);
    assert!(whole.len() == 2 && whole[0] > whole[1] + 1.0, "{whole:?}");
    assert!(["Peak tension: ", "Energy now: ", "Sag now: "].iter().all(|label| window.shows(label)));
    window.click("From start");
    assert_eq!(starts(&mut window), [0.0, 0.0]);

    assert!(window.shows("Lost to air: ") && !window.shows("Lost to tears: "));
    window.control("Save the metrics").scroll_to_me();
    window.wait(0.5);
    window.click("Save the metrics");
    let table = window.text_to_save();
    assert_eq!(table.lines().next(), Some("metric,unit,Preset,A"));
    assert!(table.contains(&format!("\nEnergy at start,J,{},{}\n", whole[0], whole[1])), "{table}");
}

#[test]
fn a_plot_of_lengths_is_in_metres_when_the_window_is() {
    let mut window = Window::on(hanging());
    window.0.state_mut().view.settings.metres = true;
    window.click("Save Length of each spring");
    window.click("Save as CSV…");
    let text = window.text_to_save();
    assert!(text.lines().next().unwrap().ends_with(",m") && text.contains("\nEquilibrium,0.5,0.2\n"), "{text}");
}

#[test]
fn no_label_prints_over_another_and_a_warning_covers_none_of_the_canvas() {
    let mut preset = hanging();
    preset.scene.weights =
        [10, 10, 9].map(|node| crate::Weight::holding(0.1, 4.0, crate::NodeRef::new(0, node))).into();
    let mut window = Window::on(preset);
    window.0.state_mut().view.settings.plots[1] = crate::gui::view::PlotKind::Speed;
    window.send(Event::PointerMoved(window.on_screen(window.tail())));
    window.wait(0.1);
    let words = window.words_in(window.0.get_by_role(Role::Canvas).rect());
    assert!(["watched", "0.1 kg", "10"].iter().all(|&wanted| words.iter().any(|word| word.0 == wanted)), "{words:?}");
    for (place, word) in words.iter().enumerate() {
        assert!(words[..place].iter().all(|other| !other.1.intersects(word.1)), "{words:?}");
    }
    window.fill_in("Tear distance value", "5");
    let warning = window.0.get_by_label_contains("Links tear at rest").rect();
    assert!(!warning.intersects(window.0.get_by_role(Role::Canvas).rect()));
}

#[test]
fn the_result_of_a_sweep_goes_when_another_preset_is_opened() {
    let mut window = Window::on(Preset { take: Some(Take { seconds: 0.5, actions: Vec::new() }), ..hanging() });
    window.chord(Modifiers::COMMAND, Key::Num3);
    window.click("Run the sweep");
    window.wait_until(|window| window.shows("Sweep results"));
    window.replace(Preset::default());
    assert!(!window.shows("Sweep results"));
}

#[test]
fn the_losses_are_stacked_and_fine_is_offered_only_when_the_solver_is_to_blame() {
    let spring = |air: f64| {
        let scene = "ropes: [(path: [(0, 0), (0, 40)], nodes: 2)], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]";
        let spring = "accuracy: Fast, spring_equilibrium: 20, stiffness: 630, spring_damping: 0";
        let physics = format!("gravity: 0, node_mass: 1, {spring}, air_friction: {air}");
        let mut window = Window::on(Preset::from_ron(&format!("(physics: ({physics}), scene: ({scene}))")).unwrap());
        window.click("Plot 1");
        window.click("Where the energy went");
        window.wait(3.0);
        window
    };
    assert!(!spring(20.0).shows("The solver took"));

    let mut window = spring(0.1);
    window.click("Save Where the energy went");
    window.click("Save as SVG…");
    assert_eq!(window.text_to_save().matches("<polygon").count(), 5);
    assert!(window.shows("The solver took"));
    window.click("Use Fine");
    window.wait(0.2);
    assert_eq!(window.preset().physics.accuracy, crate::params::Accuracy::Fine);
    assert!(!window.shows("The solver took"));
}

/// A rope that a wind has blown for 14 s, with the plot of losses in view.
fn in_the_wind() -> Window {
    let mut preset = hanging();
    preset.physics.wind = 300.0;
    let mut window = Window::on(preset);
    window.0.state_mut().view.settings.plots[0] = crate::gui::view::PlotKind::Losses;
    window.wait(14.0);
    window
}

impl Window {
    fn losses_as(&mut self, menu_item: &'static str) -> String {
        self.click("Save Where the energy went");
        self.click(menu_item);
        self.text_to_save()
    }
}

#[test]
fn a_stacked_plot_is_saved_with_its_bands_in_proportion_after_its_start_has_scrolled_away() {
    let mut window = in_the_wind();
    window.key(Key::Space);
    let svg = window.losses_as("Save as SVG…");
    let heights = |line: &str| -> Vec<f64> {
        let points = line.split('"').nth(1).unwrap().split_whitespace();
        points.map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect()
    };
    let bands: Vec<_> = svg.lines().filter(|line| line.starts_with("<polygon")).map(heights).collect();
    // An outline starts at the top of its band's left edge, and ends at its foot.
    let (air_top, foot, stack_top) = (bands[0][0], *bands[0].last().unwrap(), bands[4][0]);
    assert!(44.0 < stack_top && foot < 286.0, "the stack is from {stack_top} to {foot}, which is outside the frame");
    let csv = window.losses_as("Save as CSV…");
    let first = |name: &str| -> f64 {
        csv.lines().find(|line| line.starts_with(name)).unwrap().rsplit(',').next().unwrap().parse().unwrap()
    };
    let total: f64 = ["Air", "Damping", "Contacts", "Solver", "Tears"].map(first).iter().sum();
    assert!(((foot - air_top) / (foot - stack_top) - first("Air") / total).abs() < 0.01);
    assert!(svg.contains("text-anchor=\"end\">0<"));
}

#[test]
fn the_work_done_is_plotted_only_once_its_legend_entry_is_clicked() {
    let mut window = in_the_wind();
    assert!(!window.losses_as("Save as CSV…").contains("Work done"));
    let entry = window.control("Where the energy went: Work done").rect();
    let plot = window.plot("Where the energy went");
    assert!(entry.right() <= plot.right() + 6.0 && entry.bottom() <= plot.top());
    window.click("Where the energy went: Work done");
    assert!(window.losses_as("Save as CSV…").contains("\nWork done,"));
}

#[test]
fn a_click_past_the_end_of_a_take_goes_to_that_moment() {
    let mut window = Window::on(Preset { take: Some(Take { seconds: 1.0, actions: Vec::new() }), ..hanging() });
    window.chord(Modifiers::COMMAND, Key::Num2);
    window.press_along(&[window.plot("Energy over time").lerp_inside([0.2, 0.5])]);
    window.let_go();
    window.wait_until(|window| !window.app().background_run.is_working());
    assert!((window.world().time() - 6.0).abs() < 0.1, "{}", window.world().time());
    assert!(window.app().session.history().contains(&window.app().session.now()));
}
