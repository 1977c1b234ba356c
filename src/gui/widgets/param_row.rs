//! One parameter: label, rail, typed value, unit and reset mark, in aligned columns.

use eframe::egui::{Align2, Popup, Rect, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::complaint::complain;
use super::controls::{background, choice, segmented, switch};
use super::layout::{LABEL, within};
use super::number::{short, typed};
use super::rail::rail;
use super::units::Units;
use crate::gui::icons::Icon;
use crate::gui::theme::{BODY, Palette, ROW, SMALL};
use crate::params::{Kind, ParamError, Spec, Value};

const VALUE: f32 = 64.0;
const UNIT: f32 = 36.0;
const MARK: f32 = 16.0;

/// What was done to a row.
pub enum Change {
    Set(Value),
    Reset,
}

pub struct ParamRow<'a> {
    pub param: &'a Spec,
    pub value: Value,
    /// What the reset mark goes back to, if there is anything to reset.
    pub reset_to: Option<Value>,
    /// Why the row does nothing at present. It is then greyed out.
    pub idle: Option<&'a str>,
}

fn text_of(value: Value, number: impl Fn(f64) -> String) -> String {
    match value {
        Value::Number(x) => number(x),
        Value::Off | Value::Switch(false) => "off".to_owned(),
        Value::Switch(true) => "on".to_owned(),
        Value::Word(word) => word.to_owned(),
    }
}

impl Value {
    /// The value as the window shows it.
    pub(in crate::gui) fn brief(self) -> String {
        text_of(self, short)
    }
}

impl ParamRow<'_> {
    /// Its values, and the one in a change, are in stored units whatever the window shows.
    pub fn show(self, ui: &mut Ui) -> Option<Change> {
        let (units, Spec { unit, valid, .. }) = (Units::of(ui), self.param);
        let shown = |value| units.shown_value(value, unit);
        let param = &units.shown_spec(self.param);
        let row = ParamRow { param, value: shown(self.value), reset_to: self.reset_to.map(shown), idle: self.idle };
        row.show_as_it_is(ui).map(|change| match change {
            Change::Set(Value::Number(number)) => Change::Set(units.stored(number, unit, valid).into()),
            other => other,
        })
    }

    fn show_as_it_is(self, ui: &mut Ui) -> Option<Change> {
        let Self { param, value, reset_to, idle } = self;
        let palette = Palette::of(ui);
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW - ui.spacing().item_spacing.y));
        let (label, rest) = rect.split_left_right_at_x(rect.left() + LABEL - 6.0);
        let (controls, mark) = rest.split_left_right_at_x(rect.right() - MARK + 4.0);
        let id = ui.make_persistent_id(param.key);
        // A finger cannot hover, so a tap on the label shows the help too.
        let help = ui.interact(label, id.with("help"), Sense::CLICK).on_hover_ui(|ui| self.help(ui));
        help.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("About {}", param.label)));
        if ui.input(|input| input.pointer.any_pressed()) && !help.contains_pointer() {
            Popup::close_id(ui, Popup::default_response_id(&help));
        }
        Popup::from_toggle_button_response(&help).width(ui.spacing().tooltip_width).show(|ui| self.help(ui));

        let ui = &mut ui.new_child(UiBuilder::new().id_salt(param.key).max_rect(rect));
        if idle.is_some() {
            ui.disable();
        }
        ui.painter().text(label.left_center(), Align2::LEFT_CENTER, param.label, BODY, palette.text);
        let boxed = controls.with_min_x(rect.left() + LABEL).with_max_x(controls.right() - 4.0);
        let change = match (param.kind, value) {
            (Kind::Switch, Value::Switch(mut on)) => {
                within(ui, boxed, |ui| switch(ui, param.label, &mut on).changed()).then_some(Change::Set(on.into()))
            }
            (Kind::Choice(words), Value::Word(mut word)) => {
                let options: Vec<_> = words.iter().map(|&word| (word, word)).collect();
                let picked = within(ui, boxed, |ui| match options.len() {
                    ..=3 => segmented(ui, &mut word, &options),
                    _ => choice(ui, param.label, &mut word, &options),
                });
                picked.then_some(Change::Set(Value::Word(word)))
            }
            _ => self.slider(ui, controls),
        };
        let Some(old) = reset_to else { return change };
        let response = ui.interact(mark.with_max_x(mark.left() + MARK), id.with("reset"), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), format!("Reset {}", param.label)));
        background(ui, &response, false);
        Icon::UNDO.paint(ui.painter(), response.rect.center(), palette.accent);
        let response =
            response.on_hover_text(format!("Back to {} {}", old.brief(), old.number().map_or("", |_| param.unit)));
        response.clicked().then_some(Change::Reset).or(change)
    }

    fn slider(&self, ui: &mut Ui, rect: Rect) -> Option<Change> {
        let Self { param, value, .. } = *self;
        let id = ui.make_persistent_id(param.key);
        let (rest, unit) = rect.split_left_right_at_x(rect.right() - UNIT);
        let (track, field) = rest.split_left_right_at_x(rest.right() - VALUE);
        let moved = rail(ui, track.with_max_x(track.right() - 2.0), id.with("rail"), param, value);
        let exact = text_of(value, |x| Value::Number(x).to_string());
        let name = format!("{} value", param.label);
        let text = typed(ui, field, id.with("value"), &name, moved.unwrap_or(value).brief(), &exact);
        // The one long unit is set smaller, to stay in its column.
        let font = if param.unit.chars().count() > 5 { eframe::egui::FontId::proportional(8.5) } else { SMALL };
        ui.painter().text(
            unit.left_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            param.unit,
            font,
            Palette::of(ui).weak,
        );
        let read = text.map(|text| param.parse(&text, Some(Units::of(ui).pixels_per_metre))).transpose();
        let refusal = read.as_ref().err().map(|error| match error {
            // Text that could not be read comes with its own reason, and the range is beside the point.
            ParamError::BadValue { found, .. } if found.starts_with('`') => format!("{} is {found}.", param.label),
            ParamError::BadValue { found, expected, .. } => {
                format!("{} is {found}, but must be {expected}.", param.label)
            }
            other => other.to_string(),
        });
        complain(ui, id, rect, refusal);
        read.ok().flatten().or(moved).map(Change::Set)
    }

    fn help(&self, ui: &mut Ui) {
        let Self { param, idle, .. } = *self;
        ui.label(RichText::new(param.help).strong());
        if let Some(reason) = idle {
            ui.colored_label(Palette::of(ui).warning, reason);
        }
        if param.kind == Kind::Limit {
            ui.weak("The far right of the rail turns it off.");
        }
        ui.label(RichText::new(format!("{}: {}", param.key, param.expected())).small().weak());
    }
}
