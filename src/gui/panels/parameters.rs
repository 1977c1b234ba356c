//! The right panel: the six main sliders, and under them the other parameters or the scene.

use eframe::egui::{Rect, RichText, Ui, vec2};

use super::param_rows::{parameter, physics_of};
use super::tuning::{COMFORTABLE_LOAD, node_count, set_value, stability_fix};
use super::{curves, inspector, whole_rope};
use crate::document::Item;
use crate::gui::request::Cx;
use crate::gui::theme::{BAR, NUMBER, Palette};
use crate::gui::view::Sheet;
use crate::gui::widgets::{choice, from_right, row, scrolled, section, strip, swatch, tabs, within};
use crate::params::{MAIN_KEYS, PARAMS, Param, Section};
use crate::scene::Preset;

/// In a panel lower than this, the six sliders would leave the list under them only a few rows, so they scroll with it.
const LEAST_FOR_FIXED_SLIDERS: f32 = 420.0;

pub fn sidebar(ui: &mut Ui, cx: &mut Cx) {
    if ui.available_height() < LEAST_FOR_FIXED_SLIDERS {
        scrolled(ui, "Sliders", |ui| {
            main_sliders(ui, cx);
            sheet(ui, cx);
        });
    } else {
        main_sliders(ui, cx);
        scrolled(ui, if cx.view.sheet == Sheet::Scene { "Scene" } else { "Parameters" }, |ui| sheet(ui, cx));
    }
}

fn main_sliders(ui: &mut Ui, cx: &mut Cx) {
    strip(ui, BAR - 4.0, |ui| target(ui, cx));
    let preset = cx.document.content().tuning(cx.view.slot);
    for param in MAIN_KEYS.into_iter().filter_map(|key| Param::find(key).ok()) {
        parameter(ui, param, cx.scope(), cx);
    }
    stability(ui, preset, cx);
    tabs(ui, &mut cx.view.sheet, &[(Sheet::Parameters, "Parameters"), (Sheet::Scene, "Scene")]);
}

fn sheet(ui: &mut Ui, cx: &mut Cx) {
    if cx.view.sheet == Sheet::Scene {
        return inspector::show(ui, cx);
    }
    let preset = cx.document.content().tuning(cx.view.slot);
    let selected = cx.selected().and_then(|item| if let Item::Rope(rope) = item { Some(rope) } else { None });
    let rope = cx.scope().or(selected).unwrap_or(0);
    let title = if preset.scene.ropes.len() > 1 { format!("Nodes of rope {rope}") } else { "Rope".to_owned() };
    if rope < preset.scene.ropes.len() {
        let whole = if preset.scene.ropes.len() > 1 { format!("Whole rope {rope}") } else { "Whole rope".to_owned() };
        section(ui, &format!("{whole} and material"), false, |ui| whole_rope::show(ui, rope, cx));
        section(ui, &title, true, |ui| node_count(ui, cx.view.slot, rope, cx));
        section(ui, "Along the rope", false, |ui| curves::show(ui, cx));
    }
    let sections = [
        (Section::Strand, "Strand"),
        (Section::Spring, "Spring"),
        (Section::Solver, "Solving"),
        (Section::Contact, "Contact"),
        (Section::World, "World"),
    ];
    for (group, title) in sections {
        section(ui, title, group != Section::Strand, |ui| {
            PARAMS.iter().filter(|param| param.section == group).for_each(|param| parameter(ui, param, cx.scope(), cx));
        });
    }
}

/// Says whose values the sliders show: which variant's, and which rope's.
fn target(ui: &mut Ui, cx: &mut Cx) {
    let content = cx.document.content();
    let ropes = &content.tuning(cx.view.slot).scene.ropes;
    let (left, right) =
        ui.max_rect().translate(vec2(0.0, 2.0)).shrink2(vec2(0.0, 4.0)).split_left_right_at_fraction(0.55);
    within(ui, left.with_max_x(left.right() - 6.0), |ui| {
        if content.variants.is_empty() {
            ui.label(RichText::new("Tuning").strong());
        } else {
            swatch(ui, Palette::of(ui).nth(cx.view.slot));
            let slots: Vec<_> = content.slots().map(|(slot, name, _)| (slot, name)).collect();
            choice(ui, "Variant to edit", &mut cx.view.slot, &slots);
        }
    });
    if ropes.len() > 1 || cx.scope().is_some() || ropes.iter().any(|rope| !rope.physics.is_empty()) {
        let own = (0..ropes.len())
            .filter(|&rope| rope < 50 || cx.scope() == Some(rope))
            .map(|rope| (Some(content.ids().ropes[rope]), format!("Only rope {rope}")));
        let scopes: Vec<_> = [(None, "All ropes".to_owned())].into_iter().chain(own).collect();
        within(ui, right, |ui| choice(ui, "Ropes to edit", &mut cx.view.scope, &scopes));
    }
}

/// How much of its stable range `Classic` has used.
fn stability(ui: &mut Ui, preset: &Preset, cx: &mut Cx) {
    let physics = physics_of(preset, cx.scope());
    let Some(load) = physics.stability().map(|stability| stability.load) else { return };
    let palette = Palette::of(ui);
    let colour = match load {
        ..COMFORTABLE_LOAD => palette.weak,
        ..1.0 => palette.warning,
        _ => palette.error,
    };
    row(ui, "Classic’s limit", |ui| {
        from_right(ui, |ui| {
            let (remedy, key, value) = stability_fix(&physics);
            let fix =
                ui.add_visible(load >= COMFORTABLE_LOAD, eframe::egui::Button::new("Fix").min_size(vec2(42.0, 0.0)));
            if fix.on_hover_text(remedy).clicked() {
                set_value(cx, cx.view.slot, cx.scope(), key, Some(value));
            }
            let text = if load < 10.0 { format!("{:6.0}% ", 100.0 * load) } else { "  >999% ".to_owned() };
            let help = "Classic blows up at 100%. More mass or substeps, or less stiffness or friction, bring it down.";
            ui.label(RichText::new(text).font(NUMBER).color(colour)).on_hover_text(help);
            let room = ui.available_rect_before_wrap();
            let meter = Rect::from_center_size(room.center(), vec2(room.width(), 5.0));
            ui.painter().rect_filled(meter, 1.0, palette.raised);
            ui.painter().rect_filled(meter.split_left_right_at_fraction(load.min(1.0) as f32).0, 1.0, colour);
        });
    });
}
