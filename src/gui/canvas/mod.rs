//! The live picture of the scene, and the pointer and keys upon it.

mod build;
mod camera;
mod crosshair;
mod figure;
mod input;
mod pictures;
mod play;
mod ropes;
mod scenery;
mod select;
mod thumbnail;
mod tool;

use std::sync::mpsc::{self, Receiver, TryRecvError};

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Color32, Context, Frame, Id, Label, Margin, Panel, Rect, RichText, Role, Sense, Stroke, Ui, WidgetInfo,
    vec2,
};

pub use build::place;
pub use camera::Camera;
pub use pictures::read_png;
pub use thumbnail::Thumbnail;
pub use tool::Tool;

use self::camera::Lens;
use self::crosshair::Crosshair;
use self::figure::Figure;
use self::input::Gesture;
use self::pictures::Pictures;
use self::ropes::{Style, piece_colour};
use self::scenery::Brush;
use super::commands::HOLD_X_RAY;
use super::files::Errand;
use super::plots::PlotKind;
use super::request::{Cx, Request};
use super::theme::{BAR, BODY, Palette, ROW, SMALL, TICK};
use super::widgets::Tone;
use crate::math::Vec2;
use crate::scene::{Look, Preset};

/// The pointer, as a tool sees it.
#[derive(Clone, Copy, Debug)]
struct Touch {
    at: Vec2,
    zoom: f64,
    /// By the wall clock, in seconds.
    time: f64,
    shift: bool,
}

/// A part of the canvas, and the places among the session's runs of those that it shows, the topmost last.
struct Pane {
    lens: Lens,
    runs: Vec<usize>,
}

#[derive(Default)]
pub struct Canvas {
    gesture: Option<Gesture>,
    /// The pane in which the gesture began.
    pane: usize,
    /// How the pointer's pane is seen, while something in the scene goes with the pointer.
    leading: Option<Lens>,
    crosshair: Crosshair,
    pictures: Pictures,
    /// Frames left before the canvas is photographed. Menus and marks clear away meanwhile.
    posing: u8,
    photograph: Option<Receiver<Option<Vec<u8>>>>,
}

fn panes(rect: Rect, cx: &mut Cx) -> Vec<Pane> {
    let runs = cx.session.runs();
    if !cx.view.settings.side_by_side || runs.len() == 1 {
        let mut order: Vec<usize> = (0..runs.len()).collect();
        order.sort_by_key(|&run| runs[run].slot == cx.view.slot);
        return vec![Pane { lens: cx.view.camera.lens(rect), runs: order }];
    }
    let cell = |columns: usize| rect.size() / vec2(columns as f32, runs.len().div_ceil(columns) as f32);
    let columns = (1..=runs.len()).max_by(|&a, &b| cell(a).min_elem().total_cmp(&cell(b).min_elem())).unwrap_or(1);
    let pane = |run: usize| {
        let corner = rect.min + cell(columns) * vec2((run % columns) as f32, (run / columns) as f32);
        Pane { lens: cx.view.camera.lens(Rect::from_min_size(corner, cell(columns))), runs: vec![run] }
    };
    (0..runs.len()).map(pane).collect()
}

impl Canvas {
    pub fn id() -> Id {
        Id::unique("Canvas")
    }

    /// Takes the keyboard, and moves the crosshair on by so many things.
    pub fn aim(&mut self, ctx: &Context, stops: isize) {
        ctx.memory_mut(|memory| memory.request_focus(Self::id()));
        self.crosshair.jump(stops);
    }

    /// Whether an edit is still being dragged out.
    pub fn is_adjusting(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Adjust(_)))
    }

    /// Asks for the canvas as a PNG.
    pub fn pose(&mut self) {
        self.posing = 12;
    }

    pub fn is_posing(&self) -> bool {
        self.posing > 0 || self.photograph.is_some()
    }

    pub fn forget_pictures(&mut self) {
        self.pictures = Pictures::default();
    }

    /// Gives the area in which the scene is drawn.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, takes_keys: bool) -> Rect {
        let palette = Palette::of(ui);
        let bar = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(6, 0));
        Panel::top("Tools")
            .frame(bar)
            .exact_size(BAR)
            .show(ui, |ui| ui.horizontal_centered(|ui| tool::toolbar(ui, cx)));
        let hint = if self.crosshair.at().is_some() { crosshair::HINT } else { cx.view.tool.hint() };
        Panel::bottom("Hint").frame(palette.frame()).exact_size(ROW).show(ui, |ui| {
            ui.horizontal_centered(|ui| ui.add(Label::new(RichText::new(hint).small().weak()).truncate()))
        });
        describe(ui, &cx.document.preset().description);
        let (_, rect) = ui.allocate_space(ui.available_size());
        let response = ui.interact(rect, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo {
            current_text_value: self.crosshair.riding().map(|item| item.to_string()),
            ..WidgetInfo::labeled(Role::Canvas, true, "Canvas")
        });
        self.photograph(ui, rect, cx);

        let figures: Vec<Figure> = cx.session.runs().iter().map(|run| Figure::of(run.world())).collect();
        let panes = panes(rect, cx);
        let takes_keys = takes_keys && !ui.text_edit_focused();
        let pointer = self.answer_pointer(ui, &response, &panes, &figures, cx);
        input::answer_keys(ui, takes_keys, panes[0].lens, &figures[0], cx);

        self.load_pictures(ui, cx);
        let x_ray =
            cx.view.x_ray != (takes_keys && ui.input(|input| input.key_down(HOLD_X_RAY) && input.modifiers.is_none()));
        ui.painter().rect_filled(rect, 0.0, palette.canvas);
        for pane in &panes {
            let brush = &Brush { painter: &ui.painter_at(pane.lens.rect), lens: pane.lens, palette };
            self.paint_scene(brush, pane, &figures, x_ray, cx);
            if !self.is_posing() {
                paint_marks(brush, pane, &figures, cx);
                self.paint_gesture(brush, pointer, cx.view.tool);
            }
            label_variants(brush, pane, panes.len() > 1, cx);
        }
        if !self.is_posing() {
            self.crosshair.paint(ui);
        }
        if cx.document.preset().scene.ropes.is_empty() {
            let text = "There is no rope. Press D and drag to draw one.";
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, BODY, palette.weak);
        }
        rect
    }

    fn load_pictures(&mut self, ui: &Ui, cx: &mut Cx) {
        let preset = cx.document.preset();
        for look in preset.scene.ropes.iter().filter_map(|rope| rope.look.as_ref()).chain([&preset.look]) {
            if let Look::Sprite { path } = look
                && let Err(error) = self.pictures.load(ui, cx.document.folder(), path)
            {
                cx.ask(Request::Tell(Tone::Warning, error));
            }
        }
    }

    fn paint_scene(&self, brush: &Brush, pane: &Pane, figures: &[Figure], x_ray: bool, cx: &Cx) {
        let (preset, settings) = (cx.document.preset(), &cx.view.settings);
        let top = pane.runs[pane.runs.len() - 1];
        if settings.grid {
            brush.grid();
        }
        brush.walls(&figures[top]);
        brush.obstacles(&figures[top]);
        for &run in &pane.runs {
            let mut painter = brush.painter.clone();
            painter.multiply_opacity(if run == top { 1.0 } else { 0.6 });
            let brush = Brush { painter: &painter, ..*brush };
            let tint = (figures.len() > 1).then(|| brush.palette.nth(cx.session.runs()[run].slot));
            let style = |look: &Look| match x_ray {
                true => Style::XRay,
                false => Style::of(look, |name| self.pictures.get(cx.document.folder(), name)),
            };
            paint_ropes(&brush, &figures[run], preset, tint, settings.strain && run == top, style);
            brush.riders(&figures[run], tint);
        }
        brush.anchors(&figures[top], 6.0);
        if settings.grid {
            brush.scale(preset.physics.pixels_per_metre);
        }
    }

    fn photograph(&mut self, ui: &Ui, rect: Rect, cx: &mut Cx) {
        if self.posing == 1 {
            let (sender, receiver) = mpsc::channel();
            let (ctx, scale) = (ui.ctx().clone(), ui.pixels_per_point());
            ui.request_screenshot(move |screen| {
                // Nobody is waiting if another preset has been opened since.
                let _ = sender.send(pictures::encode_png(&screen.region(&rect.shrink(1.0), Some(scale))));
                ctx.request_repaint();
            });
            self.photograph = Some(receiver);
        }
        if self.is_posing() {
            self.posing = self.posing.saturating_sub(1);
            ui.request_repaint();
        }
        let arrived =
            self.photograph.as_ref().map(Receiver::try_recv).filter(|arrived| *arrived != Err(TryRecvError::Empty));
        self.photograph.take_if(|_| arrived.is_some());
        match arrived.map(|arrived| arrived.ok().flatten()) {
            Some(Some(bytes)) => {
                cx.ask(Request::Ask(Errand::Write { name: cx.document.title(), extension: "png", bytes }))
            }
            Some(None) => cx.ask(Request::Tell(Tone::Error, "The canvas could not be made into a PNG.".to_owned())),
            None => {}
        }
    }
}

/// The preset's line on what to try, in a band of its own so that it never lies over the rope.
fn describe(ui: &mut Ui, description: &str) {
    if description.trim().is_empty() {
        return;
    }
    let palette = Palette::of(ui);
    let mut job = LayoutJob::simple(
        description.trim().chars().take(600).collect(),
        SMALL,
        palette.text,
        ui.available_width() - 20.0,
    );
    job.wrap.max_rows = 3;
    let text = ui.painter().layout_job(job);
    Panel::top("Description").frame(palette.frame()).exact_size(text.size().y + 11.0).show(ui, |ui| {
        ui.add_space(5.0);
        ui.label(text);
    });
}

/// Each rope starts in its own colour, and each piece torn from one takes the next that is free.
fn paint_ropes<'a>(
    brush: &Brush,
    figure: &Figure,
    preset: &Preset,
    tint: Option<Color32>,
    by_strain: bool,
    style: impl Fn(&Look) -> Style<'a>,
) {
    let mut spare = figure.ropes.len()..;
    for (index, (rope, spec)) in figure.ropes.iter().zip(&preset.scene.ropes).enumerate() {
        let mut first =
            Some(spec.colour.map_or(piece_colour(brush.palette, index), |(r, g, b)| Color32::from_rgb(r, g, b)));
        let colour =
            || tint.or(first.take()).unwrap_or_else(|| piece_colour(brush.palette, spare.next().unwrap_or_default()));
        brush.rope(rope, style(spec.look.as_ref().unwrap_or(&preset.look)), by_strain, colour);
    }
}

/// The selection, the watched node, and the node that is under the pointer here or on a plot.
fn paint_marks(brush: &Brush, pane: &Pane, figures: &[Figure], cx: &Cx) {
    if let Some(item) =
        cx.view.selection.filter(|_| cx.view.tool.builds() || cx.view.sheet == super::view::Sheet::Scene)
    {
        select::paint(brush, item, &figures[0], &cx.document.preset().scene, cx.view.tool == Tool::Select);
    }
    let figure = &figures[pane.runs[pane.runs.len() - 1]];
    let settings = &cx.view.settings;
    if settings.show_plots
        && settings.plots.iter().any(|plot| matches!(plot, PlotKind::Position | PlotKind::Speed))
        && let Some(at) =
            cx.document.preset().scene.watched().and_then(|node| figure.node(figure.matching(node, &figures[0])?))
    {
        brush.ring(at, 11.0, brush.palette.weak);
        brush.painter.text(brush.at(at) + vec2(15.0, 0.0), Align2::LEFT_CENTER, "watched", SMALL, brush.palette.weak);
    }
    if let Some(node) = cx.view.hover.shown.node.and_then(|node| figure.matching(node, &figures[0]))
        && let Some(at) = figure.node(node)
    {
        let radius = brush.lens.points(figure.ropes[node.rope].physics.radius).max(3.0) + 4.0;
        brush.ring(at, radius, brush.palette.strong);
        brush.painter.text(
            brush.at(at) + vec2(radius, -radius),
            Align2::LEFT_BOTTOM,
            node.node,
            TICK,
            brush.palette.strong,
        );
    }
}

fn label_variants(brush: &Brush, pane: &Pane, is_one_of_several: bool, cx: &Cx) {
    let (rect, runs) = (pane.lens.rect, cx.session.runs());
    if is_one_of_several {
        brush.painter.line(
            vec![rect.right_top(), rect.right_bottom(), rect.left_bottom()],
            Stroke::new(2.0, brush.palette.line),
        );
    }
    let mut at = rect.left_bottom() + vec2(14.0, -14.0);
    for (_, run) in runs.iter().enumerate().rev().filter(|(place, _)| runs.len() > 1 && pane.runs.contains(place)) {
        let name: String = cx.document.content().name(run.slot).chars().take(24).collect();
        let text = brush.painter.layout_no_wrap(name, BODY, brush.palette.text);
        brush.plate(Rect::from_min_size(at - vec2(9.0, 9.0), vec2(text.size().x + 25.0, 18.0)));
        brush.painter.circle_filled(at, 4.0, brush.palette.nth(run.slot));
        brush.painter.galley(at + vec2(10.0, -text.size().y / 2.0), text, brush.palette.text);
        at.y -= 20.0;
    }
}
