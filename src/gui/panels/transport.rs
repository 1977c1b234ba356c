//! Play, pause and record, and the timeline.

use eframe::egui::{Align2, Rect, Sense, Stroke, Ui, WidgetInfo, emath, pos2, vec2};

use crate::analysis::round_step;
use crate::gui::commands::Command;
use crate::gui::icons::Icon;
use crate::gui::request::{Cx, Request};
use crate::gui::session::Source;
use crate::gui::theme::{NUMBER, Palette, SMALL};
use crate::gui::widgets::{choice, divider, focus_ring, held_at, nudges, within};

pub const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];
/// The timeline spans at least this many seconds, so that its marks do not race along at first.
const LEAST_SPAN: f64 = 10.0;

pub fn transport(ui: &mut Ui, cx: &mut Cx) {
    let (session, palette) = (cx.session, Palette::of(ui));
    let recording = session.source() == Source::Recording;
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        Command::PlayPause.icon_button(ui, cx, if session.playing { Icon::PAUSE } else { Icon::PLAY });
        Command::Step.icon_button(ui, cx, Icon::STEP);
        Command::Reset.icon_button(ui, cx, Icon::RESET);
        let (_, rect) = ui.allocate_space(vec2(68.0, 20.0));
        let mut speed = session.speed;
        if within(ui, rect, |ui| choice(ui, "Speed", &mut speed, &SPEEDS.map(|speed| (speed, format!("{speed}×"))))) {
            cx.ask(Request::Speed(speed));
        }
        divider(ui);
        Command::Record.icon_button(ui, cx, if recording { Icon::STOP } else { Icon::RECORD });
        Command::Loop.icon_button(ui, cx, Icon::LOOP);
        divider(ui);

        let (_, rest) = ui.allocate_space(ui.available_size());
        // A narrow window has only the clock.
        let is_narrow = rest.width() < 280.0;
        let (line, readout) = rest.split_left_right_at_x(rest.right() - if is_narrow { 52.0 } else { 176.0 });
        timeline(ui, line, cx);
        let (state, colour) = match session.slowed_to() {
            _ if recording => ("Recording".to_owned(), palette.error),
            Some(pace) => (format!("Heavy: {:.0}% speed", 100.0 * pace), palette.warning),
            None if !session.playing => ("Paused".to_owned(), palette.weak),
            None if session.take_in_play().is_some() => ("Playing the take".to_owned(), palette.accent),
            None if session.is_replaying() => ("Replaying".to_owned(), palette.accent),
            None => ("Live".to_owned(), palette.weak),
        };
        let clock = readout.left_center() + vec2(if is_narrow { 52.0 } else { 68.0 }, 0.0);
        ui.painter().text(clock, Align2::RIGHT_CENTER, format!("{:.2} s", session.now()), NUMBER, palette.strong);
        if is_narrow {
            return;
        }
        within(ui, readout.with_min_x(clock.x + 10.0), |ui| {
            ui.label(eframe::egui::RichText::new(state).font(SMALL).color(colour))
        });
    });
}

fn timeline(ui: &mut Ui, rect: Rect, cx: &mut Cx) {
    let (session, palette) = (cx.session, Palette::of(ui));
    let (start, end) = session.history().into_inner();
    let span =
        start..=if session.take_in_play().is_some() { end.max(start + 1e-3) } else { end.max(start + LEAST_SPAN) };
    let response = ui.interact(rect.shrink2(vec2(0.0, 4.0)), ui.make_persistent_id("Timeline"), Sense::drag());
    response.widget_info(|| WidgetInfo::slider(true, session.now(), "Timeline"));
    let track = rect.x_range().shrink(8.0);
    let across = f64::from(track.min)..=f64::from(track.max);
    let steps = nudges(ui, &response);
    if let Some(pointer) = held_at(ui, &response) {
        cx.ask(Request::Seek(emath::remap_clamp(pointer.x.into(), across.clone(), span.clone())));
    } else if steps != 0.0 {
        cx.ask(Request::Seek(end.min(session.now() + 0.1 * steps)));
    }

    let (painter, y) = (ui.painter(), rect.center().y.round());
    let x_of = |time: f64| emath::remap_clamp(time, span.clone(), across.clone()) as f32;
    let ink = if session.source() == Source::Recording { palette.error } else { palette.accent };
    for (to, colour) in [(*span.end(), palette.raised), (end, palette.hover), (session.now(), ink)] {
        painter.rect_filled(Rect::from_x_y_ranges(track.min..=x_of(to), y - 1.5..=y + 1.5), 1.5, colour);
    }
    let apart = round_step((span.end() - start) / 24.0);
    for mark in (start / apart).ceil() as i64..=(span.end() / apart) as i64 {
        painter.vline(x_of(mark as f64 * apart), y + 5.0..=y + 8.0, Stroke::new(1.0, palette.hover));
    }
    for tear in session.lead().tears().iter().filter(|tear| span.contains(&tear[0])) {
        painter.vline(x_of(tear[0]), y - 5.0..=y + 5.0, Stroke::new(1.5, palette.error));
    }
    painter.circle(pos2(x_of(session.now()), y), 5.0, palette.strong, Stroke::new(1.5, palette.panel));
    focus_ring(ui, &response);
    response.on_hover_text("Drag to rewind. Play carries on from there.");
}
