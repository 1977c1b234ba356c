//! A plot's legend, whose entries switch curves on and off.

use eframe::egui::{Color32, Response, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::data::{WORK_DONE, part_colour, tear_colour};
use crate::gui::request::Cx;
use crate::gui::theme::{Palette, SMALL};
use crate::gui::view::PlotKind;
use crate::gui::widgets::background;

const LINE: f32 = 17.0;

/// Takes as many lines as it needs, and returns the curves that are on.
/// With several variants, each has a colour and one curve.
pub fn show(ui: &mut Ui, kind: PlotKind, cx: &Cx) -> Vec<usize> {
    let (palette, names, alone) = (Palette::of(ui), kind.about().parts, cx.session.runs().len() == 1);
    let id = ui.make_persistent_id((kind, alone));
    let mut shown: u8 = ui.data(|data| data.get_temp(id)).unwrap_or(match kind {
        _ if !alone => 1,
        // The work can be many times the losses, and would flatten their bands.
        PlotKind::Losses => !(1 << WORK_DONE),
        _ => u8::MAX,
    });
    (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (Vec2::ZERO, LINE);
    ui.horizontal_wrapped(|ui| {
        for (part, name) in names.iter().enumerate() {
            let on = shown & 1 << part != 0;
            let response = entry(ui, name, alone.then(|| part_colour(palette, part)), on, Sense::click());
            let label = || format!("{}: {name}", kind.about().title);
            response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, on, label()));
            if response.clicked() {
                shown = if alone { shown ^ 1 << part } else { 1 << part };
                ui.data_mut(|data| data.insert_temp(id, shown));
            }
        }
        if kind == PlotKind::Energy && cx.view.settings.relative_energy {
            entry(ui, "from the start", None, false, Sense::hover());
        }
        if cx.document.preset().scene.recording.is_some() && super::recording::is_shown_on(kind) {
            entry(ui, "Recording", Some(palette.text), true, Sense::hover());
        }
        let limits: &[_] = match kind {
            _ if !alone => &[],
            PlotKind::LinkLengths => &[("Equilibrium", palette.weak), ("Tear", tear_colour(palette))],
            PlotKind::LinkTensions | PlotKind::Lengths => &[("Tear", tear_colour(palette))],
            _ => &[],
        };
        for &(name, colour) in limits {
            entry(ui, name, Some(colour), true, Sense::hover());
        }
    });
    (0..names.len()).filter(|part| shown & 1 << part != 0).collect()
}

fn entry(ui: &mut Ui, name: &str, colour: Option<Color32>, on: bool, sense: Sense) -> Response {
    let palette = Palette::of(ui);
    let text = ui.painter().layout_no_wrap(name.to_owned(), SMALL, Color32::PLACEHOLDER);
    let indent = if colour.is_some() { 17.0 } else { 6.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + indent + 6.0, LINE), sense);
    background(ui, &response, on && colour.is_none());
    let (dash, ink) = if on { (colour, palette.text) } else { (colour.and(Some(palette.hover)), palette.weak) };
    if let Some(dash) = dash {
        ui.painter().hline(rect.left() + 6.0..=rect.left() + 13.0, rect.center().y, Stroke::new(2.5, dash));
    }
    ui.painter().galley(pos2(rect.left() + indent, rect.center().y - text.size().y / 2.0), text, ink);
    response
}
