//! The thin filled slider of a parameter row.

use eframe::egui::accesskit::{Action, ActionData};
use eframe::egui::{EventFilter, Id, Key, Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, emath, pos2};

use super::controls::focus_ring;
use super::swipe::may_be_scrolling;
use crate::gui::theme::Palette;
use crate::params::{Kind, Scale, Spec, Value};

/// The share of a rail that stands for 0 at the left of a log scale, or for off at the right of a limit.
const END_STOP: f64 = 0.05;

/// With Shift held, the knob moves this share of the pointer's way.
const FINE: f64 = 0.05;

/// The part of the rail over which the slider's range is spread.
fn span(param: &Spec) -> (f64, f64) {
    match param.kind {
        Kind::Limit => (0.0, 1.0 - END_STOP),
        _ if param.scale == Scale::Log && param.valid.contains(&0.0) => (END_STOP, 1.0),
        _ => (0.0, 1.0),
    }
}

fn share_of(param: &Spec, value: Value) -> f64 {
    let Some(x) = value.number() else { return 1.0 };
    let ((low, high), (start, end)) = (param.slider.clone().into_inner(), span(param));
    let share = match param.scale {
        Scale::Linear => (x - low) / (high - low),
        Scale::Log if x <= 0.0 => return 0.0,
        Scale::Log => (x / low).ln() / (high / low).ln(),
    };
    start + (end - start) * share.clamp(0.0, 1.0)
}

/// The roundest value within `slack` of a share of the rail.
fn value_at(param: &Spec, share: f64, slack: f64) -> Value {
    let ((low, high), (start, end)) = (param.slider.clone().into_inner(), span(param));
    if share > end + END_STOP / 2.0 && param.kind == Kind::Limit {
        return Value::Off;
    }
    if share < start - END_STOP / 2.0 && start > 0.0 {
        return Value::Number(0.0);
    }
    let exact = |share: f64| match ((share - start) / (end - start), param.scale) {
        (..=0.0, _) => low,
        (1.0.., _) => high,
        (share, Scale::Linear) => low + (high - low) * share,
        (share, Scale::Log) => low * (high / low).powf(share),
    };
    let slack = if share <= start || share >= end { 0.0 } else { slack };
    let x = emath::smart_aim::best_in_range_f64(exact(share - slack), exact(share + slack));
    Value::Number(if param.kind == Kind::Count { x.round() } else { x })
}

/// How many steps to the right the arrow keys or a screen reader ask of a slider.
pub fn nudges(ui: &Ui, response: &Response) -> f64 {
    let focused = response.has_focus();
    if focused {
        let filter = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    }
    ui.input(|input| {
        let count = |key, action| {
            (usize::from(focused) * input.num_presses(key) + input.num_accesskit_action_requests(response.id, action))
                as f64
        };
        count(Key::ArrowRight, Action::Increment) - count(Key::ArrowLeft, Action::Decrement)
    })
}

/// Where the pointer holds a slider. A tap on a touchpad can be over within one frame, and counts too.
pub fn held_at(ui: &Ui, response: &Response) -> Option<Pos2> {
    let tapped = response.enabled() && ui.input(|input| input.pointer.primary_pressed());
    response.interact_pointer_pos().filter(|_| response.dragged()).or(response.hover_pos().filter(|_| tapped))
}

/// Shows the rail, and gives the value to which it was moved.
pub(super) fn rail(ui: &Ui, rect: Rect, id: Id, param: &Spec, value: Value) -> Option<Value> {
    let response = ui.interact(rect, id, Sense::drag());
    let track = rect.x_range().shrink(6.0);
    let share = share_of(param, value);
    let steps = nudges(ui, &response);
    let moved = if let Some(pointer) = held_at(ui, &response).filter(|_| !may_be_scrolling(ui)) {
        let width = f64::from(track.span());
        if ui.input(|input| input.modifiers.shift) {
            let by = FINE * f64::from(response.drag_delta().x) / width;
            (by != 0.0).then(|| value_at(param, share + by, 0.4 * FINE / width))
        } else {
            // After Shift is released, the value stays until the pointer moves again.
            let moves = ui.input(|input| input.pointer.primary_pressed()) || response.drag_delta().x != 0.0;
            moves.then(|| value_at(param, f64::from(pointer.x - track.min) / width, 0.5 / width))
        }
    } else if steps != 0.0 {
        // A count or an end stop may need several notches before its value changes.
        (1..20)
            .map(|notches| value_at(param, share + 0.02 * steps * f64::from(notches), 0.004))
            .find(|&new| new != value)
    } else {
        ui.input(|input| {
            input.accesskit_action_requests(id, Action::SetValue).find_map(|request| match request.data {
                Some(ActionData::NumericValue(x)) => param.check(Value::Number(x)).ok(),
                _ => None,
            })
        })
    };
    let spoken = value.number().unwrap_or(*param.slider.end());
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), spoken, param.label));
    ui.accesskit_node_builder(id, |node| {
        [Action::SetValue, Action::Increment, Action::Decrement].into_iter().for_each(|action| node.add_action(action));
    });

    let palette = Palette::of(ui);
    let x_of = |value| emath::lerp(track, share_of(param, value) as f32);
    let shown = moved.unwrap_or(value);
    let (x, y) = (x_of(shown), rect.center().y.round());
    let origin = if param.slider.contains(&0.0) { x_of(Value::Number(0.0)) } else { track.min };
    let lit = response.hovered() || response.dragged();
    let live = ui.is_enabled() && shown != Value::Off;
    let line = |from: f32, to: f32, colour| {
        ui.painter().rect_filled(Rect::from_x_y_ranges(from.min(to)..=from.max(to), y - 1.5..=y + 1.5), 1.5, colour);
    };
    line(track.min, track.max, palette.hover);
    line(origin, x, if live { palette.accent } else { palette.hover });
    let knob = if live { palette.strong } else { palette.weak };
    ui.painter().circle(pos2(x, y), if lit { 5.5 } else { 4.5 }, knob, Stroke::new(1.5, palette.panel));
    focus_ring(ui, &response);
    moved.filter(|&new| new != value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::params::PARAMS;

    #[test]
    fn every_place_on_every_rail_is_a_valid_value_that_sits_there() {
        for param in PARAMS.iter().filter(|param| matches!(param.kind, Kind::Number | Kind::Count | Kind::Limit)) {
            for share in (-5..=105).map(|percent| f64::from(percent) / 100.0) {
                let value = value_at(param, share, 0.004);
                assert_eq!(param.check(value), Ok(value));
                // From 1 to 2 is a tenth of a count's rail.
                assert!((share_of(param, value) - share.clamp(0.0, 1.0)).abs() < 0.07, "{} at {share}", param.key);
            }
        }
    }
}
