//! Numbers, shown briefly and typed exactly.

use std::cell::Cell;
use std::ops::RangeInclusive;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Align, DragValue, Id, Key, Margin, Rect, Response, TextEdit, Ui, vec2};

use super::complaint::complain;
use super::units::Units;
use crate::gui::theme::{NUMBER, Palette};
use crate::params::evaluate;

/// A number to about four figures, in at most eight characters.
pub fn short(value: f64) -> String {
    let size = value.abs();
    if size == 0.0 {
        return "0".to_owned();
    }
    let trimmed = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    if (1e-3..1e6).contains(&size) {
        let decimals = (3.0 - size.log10().floor()).clamp(0.0, 5.0) as usize;
        return trimmed(&format!("{value:.decimals$}"));
    }
    let text = format!("{value:.*e}", if value < 0.0 { 1 } else { 2 });
    text.split_once('e').map_or_else(|| text.clone(), |(digits, power)| format!("{}e{power}", trimmed(digits)))
}

impl Units {
    /// A stored value in brief, with its unit.
    pub fn text(self, stored: f64, unit: &str) -> String {
        format!("{} {}", short(self.shown(stored, unit)), self.name(unit)).trim_end().to_owned()
    }
}

/// A number to drag, or to type with arithmetic and units. `name` is for screen readers, and `unit` is the one that
/// it is stored in. Being drawn never changes the value.
pub fn quantity(ui: &mut Ui, name: &str, value: &mut f64, range: RangeInclusive<f64>, unit: &str) -> Response {
    // A signed value moves by 1 for each point, unless that would cross its whole range at once.
    let speed = if *range.start() < 0.0 {
        ((range.end() - range.start()) / 1000.0).min(1.0)
    } else {
        (value.abs() / 100.0).max(0.01)
    };
    drag_field(ui, name, value, range, unit, speed, false)
}

/// As [`quantity`], for a whole number.
pub fn count(ui: &mut Ui, name: &str, value: &mut f64, range: RangeInclusive<f64>) -> Response {
    drag_field(ui, name, value, range, "", (*value / 100.0).max(0.2), true)
}

fn drag_field(
    ui: &mut Ui,
    name: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    unit: &str,
    speed: f64,
    is_whole: bool,
) -> Response {
    let units = Units::of(ui);
    let before = units.shown(*value, unit);
    let (mut shown, brief, refusal) = (before, short(before), Cell::new(None));
    let read = |text: &str| {
        let number = evaluate(text, units.name(unit), Some(units.pixels_per_metre));
        let valid = units.shown_range(&range, unit);
        let number = number.and_then(|x| match x {
            _ if !x.is_finite() => Err("which is not a finite number".into()),
            _ if !valid.contains(&x) => {
                Err(format!("but must be from {} to {}", short(*valid.start()), short(*valid.end())))
            }
            _ => Ok(x),
        });
        number.map_err(|why| refusal.set(Some(format!("{name} is `{}`, {why}.", text.trim())))).ok()
    };
    let field = DragValue::new(&mut shown)
        .speed(speed / units.factor(unit))
        .range(units.shown_range(&range, unit))
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .max_decimals_opt(is_whole.then_some(0))
        .custom_formatter(|value, _| if is_whole { value.to_string() } else { short(value) })
        // Passing through the field must not round the value to what is shown.
        .custom_parser(|text| if text == brief { Some(before) } else { read(text) });
    let response = ui.add_sized(vec2(64.0, 20.0), field).accessible_name(name);
    complain(ui, response.id, response.rect, refusal.take());
    if shown != before {
        *value = units.stored(if is_whole { shown.round() } else { shown }, unit, &range);
    }
    response
}

/// A field that shows `brief` until it is entered, and then `exact`. Returns what was typed, once it is left.
pub(super) fn typed(ui: &mut Ui, rect: Rect, id: Id, name: &str, brief: String, exact: &str) -> Option<String> {
    let draft_id = id.with("draft");
    let draft = ui.data(|data| data.get_temp::<String>(draft_id));
    let editing = draft.is_some();
    let mut text = draft.unwrap_or(brief);
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .font(NUMBER)
        .text_color(Palette::of(ui).strong)
        .margin(Margin::symmetric(4, 2))
        .align(eframe::egui::Align2([Align::Max, Align::Center]));
    let response = ui.place(rect, field).accessible_name(name);
    if response.has_focus() {
        if !editing {
            exact.clone_into(&mut text);
            let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
            state.store(ui, id);
        }
        ui.data_mut(|data| data.insert_temp(draft_id, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(draft_id));
    (editing && text != exact && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::short;

    #[test]
    fn short_numbers_fit_their_column_and_read_back_closely() {
        assert_eq!([0.05, 981.0, 1e7, 12_345.6, -2.5e-4].map(short), ["0.05", "981", "1e7", "12346", "-2.5e-4"]);
        for power in -9..12 {
            for value in [1.0, -1.234_567, 9.999_99].map(|digits| digits * 10f64.powi(power)) {
                let text = short(value);
                assert!(text.len() <= 8, "{text}");
                assert!((text.parse::<f64>().unwrap() / value - 1.0).abs() < 0.05, "{text} for {value}");
            }
        }
    }
}
