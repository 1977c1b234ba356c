//! The Compare tab: the variants, their metrics, and how they differ.

use eframe::egui::{Color32, Frame, Label, Margin, RichText, Role, Sense, TextEdit, Ui, WidgetInfo, vec2};

use super::metric_table::Reading;
use super::table::Table;
use super::{curves, fields, metric_table};
use crate::analysis::Metrics;
use crate::document::Content;
use crate::gui::commands::Command;
use crate::gui::icons::Icon;
use crate::gui::request::Cx;
use crate::gui::session::{BackgroundRun, Run, Source};
use crate::gui::study::run_length;
use crate::gui::theme::{Palette, ROW};
use crate::gui::widgets::{
    Units, background, choice, from_right, icon_button, note, row, scrolled, section, segmented, strip, swatch, within,
};
use crate::params::{Curves, PARAMS, Value};
use crate::scene::Preset;

/// Live metrics are worked out this often, in seconds, so that they can be read.
const REFRESH: f64 = 0.3;
/// Ropes past this many are left out of the differences.
const MOST_ROPES: usize = 12;

#[derive(Default)]
pub struct Compare {
    /// For each run, its live metrics and the time from which they were measured.
    live: Vec<(Metrics, f64)>,
    /// What they were worked out from, and the wall clock at the time.
    measured: (Moment, f64),
}

/// Tells one state of the session from another.
#[derive(Default, PartialEq)]
struct Moment {
    revision: u64,
    is_rewound: bool,
    /// That of each run.
    times: Vec<f64>,
}

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, background_run: &BackgroundRun) {
        let content = cx.document.content();
        scrolled(ui, "Compare", |ui| {
            if content.variants.is_empty() {
                ui.add_space(2.0);
                note(ui, "Pin this tuning, then move a slider. Both ropes run on the same scene, under the same hand.");
            } else {
                content.slots().for_each(|(slot, name, _)| variant(ui, slot, name, cx));
                waiting(ui, cx);
            }
            strip(ui, ROW, |ui| {
                Command::Pin.button(ui, cx, "Pin");
                Command::LoadVariant.button(ui, cx, "Load…");
                if !content.variants.is_empty() {
                    segmented(ui, &mut cx.view.settings.side_by_side, &[(false, "Overlaid"), (true, "Apart")]);
                }
            });
            section(ui, "Metrics", true, |ui| self.metrics(ui, cx, background_run));
            if !content.variants.is_empty() {
                section(ui, "Differences", true, |ui| differences(ui, content));
            }
            section(ui, "Take", true, |ui| take(ui, cx));
        });
    }

    fn metrics(&mut self, ui: &mut Ui, cx: &mut Cx, background_run: &BackgroundRun) {
        let content = cx.document.content();
        if content.preset.take.is_some() && matches!(cx.session.source(), Source::Take(_)) {
            run_length(ui, cx);
            let (reading, caption) = match background_run.is_working() {
                true => (Reading::Stale, "Out of date. Running the take…"),
                false => (Reading::Finished, "Over the whole run, whatever moment is shown."),
            };
            note(ui, caption);
            let result = |(slot, ..): (usize, _, _)| background_run.results().iter().find(|it| it.0 == slot)?.1;
            return metric_table::show(ui, cx, &Vec::from_iter(content.slots().map(result)), reading);
        }
        self.refresh(ui.time(), cx);
        let (reading, caption) = match self.live.iter().map(|it| it.1).fold(0.0, f64::max) {
            _ if self.measured.0.is_rewound => (Reading::Rewound, "Rewound: only what this moment shows.".to_owned()),
            0.0 => (Reading::Live, "Live, since the last reset.".to_owned()),
            from => (Reading::Live, format!("Live, measured from {from:.1} s.")),
        };
        note(ui, caption);
        metric_table::show(ui, cx, &Vec::from_iter(self.live.iter().map(|it| Some(it.0))), reading);
    }

    fn refresh(&mut self, clock: f64, cx: &Cx) {
        let (runs, (last, measured_at)) = (cx.session.runs(), &self.measured);
        let now = Moment {
            revision: cx.document.revision(),
            is_rewound: runs.iter().any(Run::has_future),
            times: runs.iter().map(Run::time).collect(),
        };
        let has_only_played_on = cx.session.playing
            && (now.revision, now.is_rewound, now.times.len()) == (last.revision, last.is_rewound, last.times.len())
            && now.times >= last.times;
        if now != *last && !(has_only_played_on && clock - measured_at < REFRESH) {
            (self.live, self.measured) = (runs.iter().map(Run::metrics).collect(), (now, clock));
        }
    }
}

fn variant(ui: &mut Ui, slot: usize, name: &str, cx: &mut Cx) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let edited = cx.view.slot == slot;
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, edited, format!("Edit {name}")));
    let ink = background(ui, &response, edited);
    if response.on_hover_text("Click to point the sliders at this tuning.").clicked() {
        cx.view.slot = slot;
    }
    ui.add_space(-2.0);
    within(ui, rect.with_min_x(rect.left() + 7.0), |ui| {
        swatch(ui, Palette::of(ui).nth(slot));
        from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if slot > 0 {
                if icon_button(ui, Icon::CLOSE, &format!("Remove {name}"), false).on_hover_text("Remove").clicked() {
                    cx.change("Remove a variant", move |content| content.unpin(slot));
                }
                let promote = icon_button(ui, Icon::TICK, &format!("Make {name} the preset"), false);
                if promote.on_hover_text("Swap this with the preset’s own tuning").clicked() {
                    cx.edit("Make a variant the preset", move |content| content.promote(slot));
                    cx.view.slot = 0;
                }
            }
            within(ui, ui.available_rect_before_wrap(), |ui| {
                if edited {
                    name_field(ui, slot, name, ink, cx);
                } else {
                    ui.add(Label::new(RichText::new(name).color(ink)).truncate());
                }
            });
        });
    });
}

/// While it is typed in, it shows what was typed, which may be empty or another variant's name.
fn name_field(ui: &mut Ui, slot: usize, name: &str, ink: Color32, cx: &mut Cx) {
    let id = ui.make_persistent_id(("Name", slot));
    let mut text = ui.data_mut(|data| data.remove_temp(id.with("draft"))).unwrap_or_else(|| name.to_owned());
    let field = TextEdit::singleline(&mut text).id(id).frame(Frame::NONE).margin(Margin::ZERO).text_color(ink);
    let response = ui.add(field.char_limit(40)).accessible_name("Variant’s name").on_hover_text("Click to rename.");
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id.with("draft"), text.clone()));
    }
    if response.changed() {
        cx.change("Rename a variant", move |content| content.rename(slot, &text));
    }
}

/// Offers the variants of the file for which there is no slot.
fn waiting(ui: &mut Ui, cx: &mut Cx) {
    let content = cx.document.content();
    let Some(last) = content.variants.last().filter(|_| content.waiting().len() > 0) else { return };
    let slot = if cx.view.slot == 0 { last.slot } else { cx.view.slot };
    let title = format!("Run in place of {}…", content.name(slot));
    let others = content.waiting().enumerate().map(|(index, name)| (Some(index), name));
    let options: Vec<_> = [(None, title.as_str())].into_iter().chain(others).collect();
    let mut picked = None;
    row(ui, &format!("{} more", options.len() - 1), |ui| choice(ui, "Other variants", &mut picked, &options));
    if let Some(index) = picked {
        cx.change("Run another variant", move |content| content.swap_in(index, slot));
    }
}

fn differences(ui: &mut Ui, content: &Content) {
    let (mut rows, units) = (Vec::new(), Units::of(ui));
    let mut compare = |label: String, unit, help, value: &dyn Fn(&Preset) -> Option<Value>| {
        let shown =
            |preset: &Preset| Some(units.at_scale(preset.physics.pixels_per_metre).shown_value(value(preset)?, unit));
        let values: Vec<_> = content.presets().map(shown).collect();
        if values.iter().any(|value| *value != values[0]) {
            let cells: Vec<_> =
                values.iter().map(|value| (value.map_or("–".to_owned(), |value| value.brief()), None)).collect();
            rows.push((label, units.name(unit), help, cells));
        }
    };
    for param in PARAMS {
        compare(param.label.to_owned(), param.unit, param.help, &|preset| Some((param.get)(&preset.physics)));
    }
    let ropes = content.preset.scene.ropes.len();
    for rope in 0..ropes.min(MOST_ROPES) {
        let of = |label: &str| if ropes > 1 { format!("{label}, rope {rope}") } else { label.to_owned() };
        compare(of("Nodes"), "", "How many nodes the rope has.", &|preset| {
            Some((preset.scene.ropes[rope].node_count() as f64).into())
        });
        for param in PARAMS {
            compare(format!("{}, rope {rope}", param.label), param.unit, param.help, &|preset| {
                preset.scene.ropes[rope].physics.get(param.key).ok()?
            });
        }
    }
    let of_ropes = (0..ropes.min(MOST_ROPES)).map(Some);
    for (rope, place) in
        [None].into_iter().chain(of_ropes).flat_map(|rope| (0..Curves::KEYS.len()).map(move |it| (rope, it)))
    {
        let curve = |preset: &Preset| {
            let curves = rope.map_or(Some(preset.physics.curves), |rope| preset.scene.ropes[rope].physics.curves);
            curves.map(|curves| *curves.all()[place])
        };
        if content.presets().any(|preset| curve(preset) != curve(&content.preset)) {
            let cells = content.presets().map(|it| (curve(it).as_ref().map_or("–".to_owned(), curves::in_brief), None));
            let whose = rope.map(|rope| format!(", rope {rope}")).unwrap_or_default();
            let label = format!("{} curve{whose}", curves::label_of(Curves::KEYS[place]));
            rows.push((
                label,
                "",
                "Its factor at the root and at the tip. A ~ stands for points between.",
                cells.collect(),
            ));
        }
    }
    if rows.is_empty() {
        note(ui, "None yet. Pick a tuning above and move a slider.");
        return;
    }
    let table = Table::with_heading(ui, content);
    rows.iter().for_each(|(label, unit, help, cells)| table.row(ui, label, unit, help, cells));
}

fn take(ui: &mut Ui, cx: &mut Cx) {
    let recording = cx.session.source() == Source::Recording;
    match &cx.document.preset().take {
        None => {
            drop(note(ui, "Record a gesture once. It is saved in the preset, and every tuning replays it exactly."))
        }
        Some(take) => {
            let mut seconds = take.seconds;
            fields::scalar(ui, "Loop length", &mut seconds, 0.1..=3600.0, "s");
            if seconds != take.seconds {
                cx.change("Loop length", move |content| {
                    content.preset.take.iter_mut().for_each(|take| take.seconds = seconds)
                });
            }
        }
    }
    row(ui, "Gesture", |ui| {
        Command::Record.button(ui, cx, if recording { "Stop" } else { "Record" });
        Command::Loop.button(ui, cx, "Loop");
        Command::DeleteTake.button(ui, cx, "Delete");
    });
}
