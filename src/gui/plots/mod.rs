//! The strip of live plots.

mod bands;
mod data;
mod legend;
mod recording;
mod ticks;

use eframe::egui::{
    Align2, Color32, Id, Key, Label, Popup, Rect, RectAlign, RichText, Role, Sense, Shape, Stroke, Tooltip, Ui,
    UiBuilder, WidgetInfo, pos2, vec2,
};
use egui_plot::{GridInput, Line, LineStyle, MarkerShape, Plot, PlotBounds, PlotPoint, PlotTransform, Points};

use self::data::{Along, Row, chart};
use self::ticks::{labels, ticks};
use super::icons::Icon;
use super::pending::PendingAction;
use super::request::{Cx, Request};
use super::session::HISTORY;
use super::solver_loss::{large_share, offer_fine};
use super::theme::{self, BODY, Palette, TICK};
use super::view::PlotKind;
use super::widgets::{background, from_right, icon_button, menu_item, short, within};
use crate::analysis::{Chart, Series, Style, thin};

/// The room for the tick labels, left of a plot and under it.
const GUTTER: (f32, f32) = (58.0, 18.0);
/// The room for the values under the pointer, beside a plot that is maximised.
const READ_OUT: f32 = 170.0;
/// The height of the row that offers `Fine`, above the plot of losses.
const OFFER: f32 = 24.0;
/// A narrow strip has fewer plots, so that each is at least this wide.
const LEAST_WIDTH: f32 = 230.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (_, rect) = ui.allocate_space(ui.available_size());
    let count = ((rect.width() / LEAST_WIDTH) as usize).clamp(1, cx.view.settings.plots.len());
    let size = vec2(rect.width() / count as f32, rect.height());
    for place in 0..count {
        let cell = Rect::from_min_size(rect.min + vec2(size.x * place as f32, 0.0), size);
        if place > 0 {
            ui.painter().vline(cell.left(), cell.y_range(), Stroke::new(1.0, Palette::of(ui).line));
        }
        show_one(
            &mut ui.new_child(UiBuilder::new().scope_id(Id::unique(("Plot", place))).max_rect(cell)),
            place,
            false,
            cx,
        );
    }
}

/// Shows one plot in all the room that is left, and returns that.
pub fn show_maximised(ui: &mut Ui, place: usize, cx: &mut Cx) -> Rect {
    let (_, rect) = ui.allocate_space(ui.available_size());
    ui.painter().rect_filled(rect, 0.0, Palette::of(ui).panel);
    if ui.input(|input| input.key_pressed(Key::Escape)) && !ui.any_popup_open() {
        cx.view.maximised = None;
        ui.request_repaint();
    }
    show_one(&mut ui.new_child(UiBuilder::new().scope_id(Id::unique(("Plot", place))).max_rect(rect)), place, true, cx);
    rect
}

/// The range of the time axis: the whole take and any time that it is measured for, or else the last few seconds,
/// moved back to include a rewound time.
fn time_span(cx: &Cx) -> (f64, f64) {
    if let Some(seconds) = cx.session.take_in_play() {
        let measured = if cx.view.measures_take(cx.session) { cx.view.run_seconds(cx.document.preset()) } else { 0.1 };
        return (0.0, seconds.max(measured.min(HISTORY)));
    }
    let (width, history) = (cx.view.settings.plot_seconds, cx.session.history());
    let end = history.end().min(cx.session.now() + width / 2.0).max(history.start() + width);
    (end - width, end)
}

fn show_one(ui: &mut Ui, place: usize, is_maximised: bool, cx: &mut Cx) {
    let (kind, cell) = (cx.view.settings.plots[place], ui.max_rect());
    let (header, rest) = cell.shrink2(vec2(4.0, 2.0)).split_top_bottom_at_y(cell.top() + 26.0);
    let legend = &mut ui.new_child(UiBuilder::new().id_salt("Legend").max_rect(rest));
    let parts = legend::show(legend, kind, cx);
    let rest = rest.with_min_y(legend.min_rect().bottom());
    let share = large_share(cx).filter(|_| kind == PlotKind::Losses && !cx.view.is_posing);
    let (offer, rest) = rest.split_top_bottom_at_y(rest.top() + if share.is_some() { OFFER } else { 0.0 });
    if let Some(share) = share {
        within(ui, offer.shrink2(vec2(6.0, 0.0)), |ui| offer_fine(ui, share, cx));
    }
    let (rest, aside) =
        rest.split_left_right_at_x(rest.right() - if is_maximised { READ_OUT.min(0.36 * cell.width()) } else { 0.0 });
    let frame = Rect::from_min_max(rest.min + vec2(GUTTER.0 - 4.0, 3.0), rest.max - vec2(6.0, GUTTER.1));
    let (along, row) = (kind.about().along, Row::of(cx.session.lead().world()));
    let span = if along == Along::Time { time_span(cx) } else { (0.0, row.last()) };
    let chart = chart(kind, &parts, span, Palette::of(ui), cx);
    let drawn = chart.drawn();
    let heights = height_span(ui, ui.make_persistent_id(("heights", kind)), &drawn, kind, cx.session.playing);
    within(ui, header, |ui| {
        pick_kind(ui, place, cx);
        if cx.view.is_posing {
            return;
        }
        from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            save_menu(ui, kind, &parts, [span, heights], cell.with_max_x(aside.left() + 4.0), cx);
            let (icon, verb) = if is_maximised { (Icon::CLOSE, "Restore") } else { (Icon::MAXIMISE, "Maximise") };
            if icon_button(ui, icon, &format!("{verb} {}", kind.about().title), false).on_hover_text(verb).clicked() {
                cx.view.maximised = (!is_maximised).then_some(place);
                ui.request_repaint();
            }
        });
    });
    let (response, transform) = draw(ui, frame, kind, &drawn, &chart.y_label, [span, heights]);

    let pointed =
        response.hover_pos().filter(|_| !cx.view.is_posing).map(|pointer| transform.value_from_position(pointer).x);
    let cursor = if along == Along::Time {
        handle_time_plot_input(ui, &response, pointed, cx);
        let now = transform.position_from_point_x(cx.session.now());
        if !cx.session.playing || cx.session.is_replaying() {
            ui.painter_at(frame).vline(now, frame.y_range(), Stroke::new(1.0, Palette::of(ui).accent));
        }
        cx.view.hover.shown.time
    } else {
        let found = &mut cx.view.hover.found.node;
        *found = pointed.and_then(|x| row.node(x)).or(*found);
        cx.view.hover.shown.node.and_then(|node| row.place(node))
    };
    if let Some(x) = cursor.filter(|x| (span.0..=span.1).contains(x)) {
        mark(ui, &transform, &drawn, x);
    }
    // The values go beside the plot or above it, where they cover no curve.
    if is_maximised {
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("Values").max_rect(aside.shrink(4.0)));
        let now = (along == Along::Time).then(|| cx.session.now());
        cursor.or(now).into_iter().for_each(|x| read_out(ui, kind, &chart, x, &row));
    } else if let Some(x) = pointed.and(cursor) {
        let mut tooltip = Tooltip::for_widget(&response);
        tooltip.popup = tooltip.popup.anchor(cell).align(RectAlign::TOP).align_alternatives(&[]).open(true);
        tooltip.show(|ui| read_out(ui, kind, &chart, x, &row));
    }
}

/// A click goes to that moment, and the wheel shows more or less time.
fn handle_time_plot_input(ui: &Ui, response: &eframe::egui::Response, pointed: Option<f64>, cx: &mut Cx) {
    let Some(time) = pointed else { return };
    cx.view.hover.found.time = Some(time);
    if response.clicked() {
        cx.ask(Request::Seek(time));
    }
    let factor = f64::from((-ui.input(|input| input.smooth_scroll_delta().y) / 300.0).exp());
    cx.view.settings.plot_seconds = (cx.view.settings.plot_seconds * factor).clamp(0.5, HISTORY);
}

fn pick_kind(ui: &mut Ui, place: usize, cx: &mut Cx) {
    let (palette, kind) = (Palette::of(ui), &mut cx.view.settings.plots[place]);
    let text = ui.painter().layout_no_wrap(kind.about().title.to_owned(), BODY, palette.strong);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 28.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::ComboBox, true, format!("Plot {}", place + 1)));
    background(ui, &response, false);
    ui.painter().galley(pos2(rect.left() + 6.0, rect.center().y - text.size().y / 2.0), text, palette.strong);
    Icon::OPEN.paint(ui.painter(), rect.right_center() - vec2(11.0, 0.0), palette.weak);
    Popup::menu(&response).show(|ui| {
        for other in PlotKind::ALL {
            if menu_item(ui, other.about().title, "", true, other == *kind).clicked() {
                *kind = other;
            }
        }
    });
}

/// `bounds` are the ends of the axes on screen, and `rect` is the part of the window that a PNG shows.
fn save_menu(ui: &mut Ui, kind: PlotKind, parts: &[usize], bounds: [(f64, f64); 2], rect: Rect, cx: &mut Cx) {
    let title = kind.about().title;
    let response = icon_button(ui, Icon::MORE, &format!("Save {title}"), false);
    Popup::menu(&response).show(|ui| {
        if ui.button("Save as PNG…").clicked() {
            cx.ask(Request::Screenshot(format!("{} {title}", cx.document.title()), rect));
        }
        let formats =
            [("Save as CSV…", "csv", Chart::to_csv as fn(&Chart) -> String), ("Save as SVG…", "svg", Chart::to_svg)];
        for (label, extension, write) in formats {
            if ui.button(label).clicked() {
                // A saved chart has a white background.
                let chart = Chart { bounds: Some(bounds), ..chart(kind, parts, bounds[0], &theme::LIGHT, cx) };
                let bytes = write(&chart).into_bytes();
                cx.ask(Request::Ask(PendingAction::Write {
                    name: format!("{} {title}", cx.document.title()),
                    extension,
                    bytes,
                }));
            }
        }
    });
}

/// The range of the y axis. It widens at once and narrows slowly, so that the scale does not jump about.
fn height_span(ui: &Ui, id: Id, drawn: &[Series], kind: PlotKind, playing: bool) -> (f64, f64) {
    let heights = drawn.iter().flat_map(|series| &series.points).map(|point| point[1]).filter(|y| y.abs() < 1e30);
    let (mut low, mut high) =
        heights.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), y| (low.min(y), high.max(y)));
    if low > high {
        (low, high) = (0.0, 1.0);
    } else if !matches!(kind, PlotKind::Position | PlotKind::Lengths | PlotKind::LinkLengths) {
        // Include 0 and keep a least range, so that the noise of a rope at rest is not magnified.
        (low, high) = (low.min(0.0), high.max(0.02));
    }
    let margin = (0.08 * (high - low)).max(0.002 * high.abs()).max(1e-3);
    let (low, high) = (low - margin, high + margin);
    let span = match ui.data(|data| data.get_temp::<(f64, f64)>(id)) {
        Some((old_low, old_high)) if playing && old_high - old_low < 20.0 * (high - low) => {
            let ease = f64::from(ui.input(|input| input.stable_dt).min(0.1)) * 0.8;
            (low.min(old_low + (low - old_low) * ease), high.max(old_high + (high - old_high) * ease))
        }
        _ => (low, high),
    };
    ui.data_mut(|data| data.insert_temp(id, span));
    span
}

fn colour_of(series: &Series) -> Color32 {
    Color32::from_rgb(series.colour.0, series.colour.1, series.colour.2)
}

fn draw(
    ui: &mut Ui,
    frame: Rect,
    kind: PlotKind,
    drawn: &[Series],
    unit: &str,
    [span, heights]: [(f64, f64); 2],
) -> (eframe::egui::Response, PlotTransform) {
    let (palette, about) = (Palette::of(ui), kind.about());
    let is_time = about.along == Along::Time;
    let (across, up) = (
        ticks(span, frame.width(), (frame.width() / 12.0).max(40.0), if is_time { 0.0 } else { 1.0 }),
        ticks(heights, frame.height(), (frame.height() / 12.0).max(17.0), 0.0),
    );
    ui.painter().rect_filled(frame, 3.0, palette.canvas);
    // The ticks are labelled below, in gutters of a fixed width, so that the frame never moves as numbers change.
    let plot = Plot::new("plot")
        .width(frame.width())
        .height(frame.height())
        .min_size(vec2(1.0, 1.0))
        .show_axes(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .sense(Sense::CLICK)
        .grid_color(palette.raised)
        .grid_fade(0.0)
        .x_grid_spacer(|_: GridInput| across.clone())
        .y_grid_spacer(|_: GridInput| up.clone());
    let column = (span.1 - span.0) / f64::from(frame.width() * ui.pixels_per_point()).max(1.0);
    let shown = plot.show(&mut ui.new_child(UiBuilder::new().max_rect(frame)), |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([span.0, heights.0], [span.1, heights.1]));
        for series in drawn.iter().rev() {
            let colour = colour_of(series);
            if series.style == Style::Marks {
                plot.points(
                    Points::new("", series.points.clone()).shape(MarkerShape::Diamond).radius(4.5).color(colour),
                );
                continue;
            }
            for line in thin(&series.points, column) {
                match (series.style, line.len()) {
                    (_, 1) => plot.points(Points::new("", line).radius(1.5).color(colour)),
                    (Style::Dashed, _) => {
                        plot.line(Line::new("", line).color(colour).width(1.0).style(LineStyle::dashed_dense()))
                    }
                    _ => plot.line(Line::new("", line).color(colour).width(1.3)),
                }
            }
        }
    });
    bands::fill(ui, &shown.transform, drawn);
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, about.title));
    for (mark, text) in across.iter().zip(labels(&across, if is_time { "s" } else { "" })) {
        let at = pos2(shown.transform.position_from_point_x(mark.value), frame.bottom() + 4.0);
        if at.x + 3.0 * text.len() as f32 <= frame.right() + 8.0 {
            ui.painter().text(at, Align2::CENTER_TOP, text, TICK, palette.weak);
        }
    }
    if !is_time {
        ui.painter().text(frame.left_bottom() + vec2(-10.0, 4.0), Align2::RIGHT_TOP, "node", TICK, palette.weak);
    }
    for (mark, text) in up.iter().zip(labels(&up, unit)) {
        let at = pos2(frame.left() - 4.0, shown.transform.position_from_point_y(mark.value));
        ui.painter().text(at, Align2::RIGHT_CENTER, text, TICK, palette.weak);
    }
    (shown.response, shown.transform)
}

/// The point of each curve that is nearest to `x`, for those that reach that far.
fn readings(all: &[Series], x: f64) -> impl Iterator<Item = (&Series, [f64; 2])> {
    all.iter().filter(|series| matches!(series.style, Style::Line | Style::Stacked)).filter_map(move |series| {
        let after = series.points.partition_point(|point| point[0] < x);
        let near = series.points[after.saturating_sub(1)..].iter().take(2).filter(|point| point[1].is_finite());
        let point = near.min_by(|a, b| (a[0] - x).abs().total_cmp(&(b[0] - x).abs()))?;
        (after < series.points.len() || x - point[0] <= 0.5).then_some((series, *point))
    })
}

/// The cursor that is shared by every plot of the same kind, and by the canvas.
fn mark(ui: &Ui, transform: &PlotTransform, drawn: &[Series], x: f64) {
    let painter = ui.painter_at(transform.frame().expand(3.0));
    painter.vline(
        transform.position_from_point_x(x),
        transform.frame().y_range(),
        Stroke::new(1.0, Palette::of(ui).weak),
    );
    let dot = |(series, point)| {
        Shape::circle_filled(transform.position_from_point(&PlotPoint::from(point)), 3.0, colour_of(series))
    };
    painter.extend(readings(drawn, x).map(dot));
}

fn read_out(ui: &mut Ui, kind: PlotKind, chart: &Chart, x: f64, row: &Row) {
    let about = kind.about();
    ui.strong(match row.node(x).filter(|_| about.along != Along::Time) {
        Some(node) => format!("Rope {}, node {}", node.rope, node.node),
        None => format!("{x:.2} s"),
    });
    for (series, [_, y]) in readings(&chart.series, x) {
        ui.horizontal(|ui| {
            let value = format!("{} {}", short(y), chart.y_label);
            let (_, cell) = ui.allocate_space(vec2(76.0, 16.0));
            from_right(&mut ui.new_child(UiBuilder::new().max_rect(cell)), |ui| ui.monospace(value));
            ui.add(Label::new(RichText::new(&series.name).color(colour_of(series))).truncate());
        });
    }
}
