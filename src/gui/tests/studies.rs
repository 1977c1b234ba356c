//! Compare, Sweep and Tune together: one tuning, one length of run, and results that say when they are out of date.

use eframe::egui::Shape as Paint;
use egui_kittest::kittest::NodeT;

use super::*;
use crate::analysis::{Metric, Progress, run};
use crate::gui::widgets::short;
use crate::scene::{Take, Variant};

const COMPARE: Key = Key::Num2;
const SWEEP: Key = Key::Num3;
const TUNE: Key = Key::Num4;

/// A bridge that drops from a straight line, with two variants.
fn bridges() -> Preset {
    Preset::from_ron(
        "(physics: (node_mass: 0.1, air_friction: 0.2, spring_equilibrium: 41, stiffness: 2000), scene: (
            ropes: [(path: [(0, 0), (400, 0)], nodes: 11)],
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (400, 0), holds: (rope: 0, node: 10))],
            weights: [(mass: 0.1, holds: (rope: 0, node: 5))]),
        variants: [(name: \"Heavy\", physics: (node_mass: 0.3)), (name: \"Light\", physics: (node_mass: 0.05))])",
    )
    .unwrap()
}

fn with_take(preset: Preset) -> Preset {
    Preset { take: Some(Take { seconds: 1.0, actions: Vec::new() }), ..preset }
}

impl Window {
    fn on_tab(preset: Preset, tab: Key) -> Self {
        let mut window = Self::on(preset);
        window.chord(Modifiers::COMMAND, tab);
        window
    }

    fn tunings(&self) -> Vec<Preset> {
        self.app().document.content().presets().cloned().collect()
    }

    fn choose(&mut self, list: &'static str, option: &'static str) {
        self.click(list);
        self.click(option);
    }

    /// Waits for a panel's result, and for the scroll to it.
    fn wait_for(&mut self, text: &str) {
        self.wait_until(|window| window.shows(text));
        self.wait(0.5);
    }

    /// Sweeps three values and applies the middle one. Returns that run's row of the CSV.
    fn sweep_and_apply(&mut self, count_field: &'static str) -> Vec<String> {
        self.fill_in(count_field, "3");
        self.click("Run the sweep");
        self.wait_for("Sweep results");
        self.click("Sweep results");
        self.click("CSV");
        self.text_to_save().lines().nth(2).unwrap().split(',').map(str::to_owned).collect()
    }

    /// The cells of a row of the Compare table.
    fn cells(&self, label: &str) -> Vec<String> {
        let start = format!("{label}: ");
        let row = self.0.get_by_label_contains(&start).accesskit_node();
        let text = row.label().or(row.value()).unwrap();
        text.split(", ").map(|cell| cell.rsplit(' ').next().unwrap().to_owned()).collect()
    }
}

fn measured(preset: &Preset, seconds: f64, metric: Metric) -> f64 {
    run(preset, seconds, &Progress::new()).unwrap().metrics.get(metric).unwrap()
}

/// The column of `max_tension` in the CSV of a sweep of one value.
const TENSION: usize = 2;

#[test]
fn a_sweep_runs_and_changes_the_selected_variant_alone() {
    let mut window = Window::on_tab(bridges(), SWEEP);
    let mut expected = window.tunings();
    window.choose("Variant to study", "Heavy");
    let row = window.sweep_and_apply("Values of Friction");
    expected[1].physics.air_friction = row[0].parse().unwrap();
    assert_eq!(window.tunings(), expected);
    assert_eq!(row[TENSION].parse(), Ok(measured(&expected[1], 30.0, Metric::MaxTension)));
    assert!(!window.shows("has changed since"));
    window.choose("Variant to study", "Light");
    assert!(window.shows("has changed since this sweep"));
}

#[test]
fn a_search_runs_and_changes_the_selected_variant_alone() {
    let mut window = Window::on_tab(bridges(), COMPARE);
    let before = window.tunings();
    window.click("Edit Heavy");
    window.chord(Modifiers::COMMAND, TUNE);
    window.click("Find values");
    window.wait_for("Found values");
    window.click("Apply");
    let after = window.tunings();
    assert_eq!([&after[0], &after[2]], [&before[0], &before[2]]);
    assert!((measured(&after[1], 30.0, Metric::Sag) - 80.0).abs() <= 0.8);
    assert_eq!(after[1].physics.node_mass, 0.3);
}

#[test]
fn a_length_leaves_the_shared_path_and_runs_as_it_was_swept() {
    for (slot, name) in [(0, "Preset"), (1, "Heavy")] {
        let mut window = Window::on_tab(bridges(), SWEEP);
        let mut expected = window.tunings();
        window.choose("Variant to study", name);
        window.choose("Vary: whose", "Rope 0");
        window.fill_in("Rope 0 length from", "450");
        window.fill_in("Rope 0 length to", "800");
        let row = window.sweep_and_apply("Values of Rope 0 length");
        expected[slot].physics.spring_equilibrium = 60.0;
        assert_eq!(window.tunings(), expected);
        assert_eq!(row[TENSION].parse(), Ok(measured(&expected[slot], 30.0, Metric::MaxTension)));
        assert!(!window.shows("has changed since"));
    }
}

#[test]
fn the_length_of_a_drawn_rope_is_swept_and_applied_for_every_variant() {
    for (slot, name) in [(0, "Preset"), (1, "Heavy")] {
        let mut preset = bridges();
        preset.scene.ropes[0].rest = crate::scene::Rest::Drawn;
        preset.scene.anchors.truncate(1);
        let mut window = Window::on_tab(preset, SWEEP);
        window.choose("Variant to study", name);
        window.choose("Vary: whose", "Rope 0");
        window.fill_in("Rope 0 length from", "450");
        window.fill_in("Rope 0 length to", "800");
        assert!(window.shows("every variant shares it"));
        let row = window.sweep_and_apply("Values of Rope 0 length");
        let tunings = window.tunings();
        for length in tunings.iter().map(|tuning| tuning.whole_rope(0).length()) {
            assert!((length - 600.0).abs() < 0.01, "{length}");
        }
        assert_eq!(row[TENSION].parse(), Ok(measured(&tunings[slot], 30.0, Metric::MaxTension)));
        assert!(!window.shows("has changed since"));
    }
}

#[test]
fn a_value_of_the_scene_is_applied_to_it_while_a_variant_is_selected() {
    let mut window = Window::on_tab(bridges(), SWEEP);
    let mut expected = window.tunings();
    window.choose("Variant to study", "Heavy");
    window.choose("Vary: whose", "Weight 0");
    window.fill_in("Weight 0 mass to", "1.6");
    assert!(window.shows("every variant shares it"));
    window.sweep_and_apply("Values of Weight 0 mass");
    expected.iter_mut().for_each(|tuning| tuning.scene.weights[0].mass = 0.2);
    assert_eq!(window.tunings(), expected);
}

#[test]
fn variants_that_wait_for_a_slot_keep_their_values_when_the_preset_is_retuned() {
    let mut preset = bridges();
    preset.variants.extend(["C", "D", "E"].map(|name| Variant { name: name.into(), ..Variant::default() }));
    let mut window = Window::on_tab(preset.clone(), COMPARE);
    window.fill_in("Friction value", "3");
    window.click("Make Heavy the preset");
    assert_eq!(window.app().document.content().whole().variant("E"), preset.variant("E"));
}

#[test]
fn compare_sweep_and_tune_find_the_same_settle_time_long_after_a_short_take() {
    let preset = with_take(bridges().without_variants());
    let mut window = Window::on_tab(preset.clone(), COMPARE);
    window.fill_in("Seconds of each run", "20");
    let settled = measured(&preset, 20.0, Metric::SettleTime);
    assert!(settled > 1.0);
    window.wait_until(|window| window.shows("Over the whole run"));
    assert_eq!(window.cells("Settle time"), [short(settled)]);

    window.chord(Modifiers::COMMAND, TUNE);
    window.choose("Target 1", "Settle time");
    window.wait_for(&format!("Now: {} s", short(settled)));

    window.chord(Modifiers::COMMAND, SWEEP);
    window.fill_in("Friction from", "0.1");
    window.fill_in("Friction to", "0.4");
    window.sweep_and_apply("Values of Friction");
    window.wait_for(&format!("Settle time: {} s", short(settled)));
    window.fill_in("Seconds of each run", "25");
    assert!(window.shows("The length of a run has changed since this sweep"));
}

#[test]
fn a_run_that_is_longer_than_the_history_still_shows_the_start_of_its_take() {
    let mut window = Window::on_tab(with_take(hanging()), COMPARE);
    window.key(Key::Space);
    let now = window.app().session.now();
    window.fill_in("Seconds of each run", "200");
    window.wait_until(|window| window.shows("Over the whole run"));
    assert_eq!((window.app().session.now(), window.app().session.lead().samples()[0].time), (now, 0.0));
}

#[test]
fn a_backdrop_does_not_outdate_a_search_and_a_slider_does_so_in_view() {
    let mut window = Window::on_tab(bridges().without_variants(), TUNE);
    window.click("Other values and ranges");
    window.click("Find values");
    window.wait_for("Found values");
    let backdrop = Preset::from_ron("(scene: (backdrop: (path: \"level.png\")))").unwrap().scene.backdrop;
    window.0.state_mut().change("Backdrop", |content| content.preset.scene.backdrop = backdrop.clone()).unwrap();
    window.wait(0.1);
    window.click("Apply");
    assert!(window.shows("Applied") && !window.shows("has changed since"));
    assert_eq!(window.scene().backdrop, backdrop);

    window.fill_in("Mass value", "0.2");
    let warning = window.0.get_by_label_contains("has changed since this search").rect();
    let above = window.control("Seconds of each run").rect();
    assert!((0.0..20.0).contains(&(warning.top() - above.bottom())), "{warning:?}");
}

#[test]
fn a_rewound_table_has_the_numbers_of_the_moment_shown() {
    let mut window = Window::on_tab(bridges(), COMPARE);
    window.wait(3.0);
    window.slide("Timeline", 0.03);
    let time = window.world().time();
    assert!(time < 0.5 && window.shows("Rewound"));
    for (cell, tuning) in window.cells("Sag now").iter().zip(window.tunings()) {
        // A cell has four digits.
        assert!((cell.parse::<f64>().unwrap() - measured(&tuning, time, Metric::Sag)).abs() < 0.01, "{cell}");
    }
    assert_eq!([window.cells("Peak tension"), window.cells("Settle time")], [["–"; 3]; 2]);
}

#[test]
fn each_variant_keeps_its_numbers_through_a_swap_and_its_undo() {
    let mut window = Window::on_tab(bridges(), COMPARE);
    window.wait(2.0);
    window.key(Key::Space);
    let before = window.cells("Peak tension");
    assert_ne!(before[0], before[1]);
    window.click("Make Heavy the preset");
    assert_eq!(window.cells("Peak tension"), [1, 0, 2].map(|column| before[column].clone()));
    window.undo();
    assert_eq!(window.cells("Peak tension"), before);
}

#[test]
fn the_table_of_a_take_is_marked_until_it_has_caught_up_with_a_swap() {
    let mut window = Window::on_tab(with_take(bridges()), COMPARE);
    window.wait_until(|window| window.shows("Over the whole run"));
    let before = window.cells("Peak tension");
    window.control("Make Heavy the preset").click();
    window.wait_until(|window| window.shows("Peak tension: Heavy"));
    window.wait_until(|window| !window.shows("Out of date"));
    assert_eq!(window.cells("Peak tension"), [1, 0, 2].map(|column| before[column].clone()));
}

#[test]
fn a_long_name_heads_its_column_whole() {
    let mut preset = bridges();
    preset.variants[0].name = "Heavy, with thick air".into();
    let window = Window::on_tab(preset, COMPARE);
    let first_row = window.0.get_by_label_contains("Settle time: ").rect();
    let heading = window.0.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        Paint::Text(text) if text.galley.text() == "Heavy, with thick air" => {
            let rect = text.visual_bounding_rect();
            (0.0..30.0).contains(&(first_row.top() - rect.bottom())).then_some((&text.galley, rect))
        }
        _ => None,
    });
    let (text, rect) = heading.expect("no heading");
    assert!(!text.elided && text.rows.len() == 1 && first_row.x_range().contains(rect.left()), "{rect:?}");
}
