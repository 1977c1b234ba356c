use std::time::Duration;

use eframe::egui::{Key, Modifiers, Role, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::choice::Choice;
use super::{SweepPanel, TunePanel};
use crate::analysis::{Metric, Progress, Study, run};
use crate::gui::theme;
use crate::scene::{NodeRef, Preset, Weight};

const BRIDGE: &str = "(physics: (air_friction: 0.2, spring_equilibrium: 41, stiffness: 1e5), scene: (
    ropes: [(path: [(0, 0), (200, 40), (400, 0)], nodes: 11)],
    anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (400, 0), holds: (rope: 0, node: 10))]))";

/// The preset, and the latest thing that was picked.
type Window = Harness<'static, (Preset, Option<Choice>)>;

fn window(mut panel: impl FnMut(&mut Ui, &Study) -> Option<Choice> + 'static) -> Window {
    let show = move |ui: &mut Ui, (preset, picked): &mut (Preset, Option<Choice>)| {
        *picked = panel(ui, &Study::new(preset, 10.0)).or(picked.take());
    };
    let builder = Harness::builder().with_size([300.0, 900.0]).with_context_setup(theme::install);
    builder.build_ui_state(show, (Preset::from_ron(BRIDGE).unwrap(), None))
}

fn sweep_window() -> Window {
    let mut panel = SweepPanel::default();
    window(move |ui, study| panel.show(ui, study))
}

fn tune_window() -> Window {
    let mut panel = TunePanel::default();
    window(move |ui, study| panel.show(ui, study, &[]))
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(3);
}

fn pick(window: &mut Window, list: &str, option: &str) {
    window.get_by_role_and_label(Role::ComboBox, list).click();
    window.run_steps(3);
    click(window, option);
}

fn type_into(window: &mut Window, field: &str, text: &str) {
    window.get_by_label(field).focus();
    window.run_steps(2);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.get_by_label(field).type_text(text);
    window.key_press(Key::Enter);
    window.run_steps(3);
}

fn wait_for(window: &mut Window, text: &str) {
    for _ in 0..12_000 {
        if window.query_all_by_label_contains(text).next().is_some() {
            return window.run_steps(3);
        }
        std::thread::sleep(Duration::from_millis(10));
        window.step();
    }
    panic!("the window never showed {text:?}");
}

#[test]
fn tuning_makes_a_bridge_sag_80_px_and_offers_it_as_a_variant() {
    let mut window = tune_window();
    click(&mut window, "Find values");
    wait_for(&mut window, "Found values");
    click(&mut window, "Add as variant");
    let Some(Choice::Variant { name, preset }) = window.state_mut().1.take() else { panic!("no variant") };
    let sag = run(&preset, 10.0, &Progress::new()).unwrap().metrics.get(Metric::Sag).unwrap();
    assert_eq!(name, "Final sag 80 px");
    assert!((sag - 80.0).abs() < 0.8, "{sag}");

    // An edit made since the search is kept, and the panel says that it may matter.
    window.state_mut().0.physics.wind = 5.0;
    wait_for(&mut window, "has changed since");
    click(&mut window, "Apply");
    let Some(Choice::Apply(applied, _)) = &window.state().1 else { panic!("nothing applied") };
    assert_eq!((applied.physics.spring_equilibrium, applied.physics.wind), (preset.physics.spring_equilibrium, 5.0));
}

#[test]
fn tuning_admits_an_impossible_target_and_needs_a_ticked_parameter() {
    let mut window = tune_window();
    type_into(&mut window, "Target 1 value", "5000");
    click(&mut window, "Find values");
    wait_for(&mut window, "These come nearest. Equilibrium is at the end of its range.");
    window.get_by_role_and_label(Role::CheckBox, "Equilibrium").click();
    wait_for(&mut window, "Tick a parameter first.");
}

#[test]
fn a_second_target_ticks_the_parameter_for_it_until_it_is_removed() {
    use egui_kittest::kittest::NodeT;
    let friction_is_ticked = |window: &Window| {
        window.get_by_role_and_label(Role::CheckBox, "Friction").accesskit_node().toggled() == Some(true.into())
    };
    let mut window = tune_window();
    click(&mut window, "Add a target");
    assert!(friction_is_ticked(&window));
    click(&mut window, "Remove Target 2");
    assert!(!friction_is_ticked(&window));
}

#[test]
fn a_point_of_a_heat_map_is_applied_by_click_or_by_keys() {
    let mut window = sweep_window();
    window.run_steps(1);
    click(&mut window, "Vary a second value");
    type_into(&mut window, "Values of Friction", "3");
    type_into(&mut window, "Values of Gravity", "3");
    click(&mut window, "Run the sweep");
    wait_for(&mut window, "Sweep results");
    let applied = |window: &mut Window| match window.state_mut().1.take() {
        Some(Choice::Apply(preset, _)) => (preset.physics.air_friction, preset.physics.gravity),
        other => panic!("{other:?}"),
    };
    click(&mut window, "Sweep results");
    assert_eq!(applied(&mut window), (0.1, 1000.0));

    window.remove_cursor();
    window.get_by_label("Sweep results").focus();
    for key in [Key::ArrowRight, Key::ArrowUp, Key::Enter] {
        window.run_steps(2);
        window.key_press(key);
    }
    window.run_steps(2);
    assert_eq!(applied(&mut window), (10.0, 3000.0));

    click(&mut window, "CSV");
    assert!(matches!(&window.state().1, Some(Choice::Save { text, .. }) if text.lines().count() == 10));
}

#[test]
fn a_long_sweep_leaves_the_window_free_and_can_be_cancelled() {
    let mut window = sweep_window();
    window.state_mut().0.physics.substeps = 1024;
    window.state_mut().0.physics.step_hz = 2000.0;
    click(&mut window, "Run the sweep");
    click(&mut window, "Cancel");
    // The cores are free again only if the first sweep really stopped.
    window.state_mut().0.physics.substeps = 1;
    window.state_mut().0.physics.step_hz = 60.0;
    click(&mut window, "Run the sweep");
    wait_for(&mut window, "Sweep results");
}

#[test]
fn a_range_that_cannot_be_swept_is_explained() {
    let mut window = sweep_window();
    type_into(&mut window, "Friction from", "0");
    click(&mut window, "Run the sweep");
    wait_for(&mut window, "range of Friction must stay above 0");
}

fn hang_a_weight(window: &mut Window) {
    window.state_mut().0.scene.weights.push(Weight::holding(10.0, 5.0, NodeRef::new(0, 5)));
    window.run_steps(2);
}

#[test]
fn one_search_finds_a_bridge_that_holds_100_kg_and_breaks_at_200() {
    let mut window = tune_window();
    hang_a_weight(&mut window);
    window.get_by_role_and_label(Role::CheckBox, "Gravity").click();
    window.run_steps(2);
    click(&mut window, "Hold and break");
    type_into(&mut window, "Target 1 condition value", "100");
    type_into(&mut window, "Target 2 condition value", "0.2 t");
    click(&mut window, "Find values");
    wait_for(&mut window, "Found values");
    click(&mut window, "Apply");
    let Some(Choice::Apply(mut preset, values)) = window.state_mut().1.take() else { panic!("nothing applied") };
    assert_eq!(Vec::from_iter(values.iter().map(|(key, _)| key.path())), ["tear_force"]);
    assert_eq!(preset.scene.weights[0].mass, 10.0);
    // The middle of 100 and 200 by ratio is 141.
    for (mass, tears) in [(100.0, false), (130.0, false), (155.0, true), (200.0, true)] {
        preset.scene.weights[0].mass = mass;
        assert_eq!(run(&preset, 10.0, &Progress::new()).unwrap().metrics.tore(), tears, "{mass} kg");
    }
}

#[test]
fn hold_and_break_moves_the_limit_that_the_rope_tears_by() {
    let mut window = tune_window();
    hang_a_weight(&mut window);
    window.state_mut().0.scene.ropes[0].physics.tear_distance = Some(Some(41.01));
    click(&mut window, "Hold and break");
    click(&mut window, "Find values");
    wait_for(&mut window, "Found values");
    click(&mut window, "Apply");
    let Some(Choice::Apply(_, values)) = &window.state().1 else { panic!("nothing applied") };
    assert_eq!(Vec::from_iter(values.iter().map(|(key, _)| key.path())), ["ropes.0.physics.tear_distance"]);
}

#[test]
fn a_search_counts_its_tries_while_its_metric_has_no_value() {
    let mut window = tune_window();
    // No mass tears a rope that has no limit, so the search goes on until it has tried everything.
    window.state_mut().0.physics.substeps = 16;
    window.get_by_role_and_label(Role::CheckBox, "Mass").click();
    window.run_steps(2);
    pick(&mut window, "Target 1", Metric::TearTime.label());
    click(&mut window, "Find values");
    wait_for(&mut window, &format!("tried. Best so far, {}: no tear", Metric::TearTime.label()));
    click(&mut window, "Cancel");
}

#[test]
fn a_load_is_swept_and_a_point_of_it_applied() {
    let mut window = sweep_window();
    hang_a_weight(&mut window);
    pick(&mut window, "Vary: whose", "Weight 0");
    type_into(&mut window, "Weight 0 mass from", "1");
    type_into(&mut window, "Weight 0 mass to", "4");
    type_into(&mut window, "Values of Weight 0 mass", "3");
    click(&mut window, "Run the sweep");
    wait_for(&mut window, "Sweep results");
    click(&mut window, "Sweep results");
    let Some(Choice::Apply(preset, _)) = window.state_mut().1.take() else { panic!("nothing applied") };
    assert_eq!(preset.scene.weights[0].mass, 2.0);
    window.state_mut().0 = preset;
    window.run_steps(2);
    assert!(window.query_by_label_contains("has changed since").is_none());
}
