//! The canvas: draws the running scene, and handles the pointer and keys over it.

mod air;
mod build;
mod character;
mod clamp;
mod crosshair;
mod grid;
mod input;
mod joints;
mod knot;
mod labels;
mod level;
mod net;
mod outline;
mod pane;
mod pictures;
mod play;
mod pointer;
mod recording;
mod ribbon;
mod ropes;
mod scenery;
mod select;
mod snapping;
mod stroke;
mod thumbnail;
mod toolbar;

use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Color32, Context, Frame, Id, Label, Margin, Panel, Rect, RichText, Role, Sense, Stroke, Ui, WidgetInfo,
    vec2,
};

pub use build::place;
#[cfg(all(test, feature = "gui-tests"))]
pub use clamp::Clamp;
#[cfg(target_family = "wasm")]
pub use pictures::check_png;
pub use pictures::size_of_png;
pub use stroke::hold_shape;
pub use thumbnail::{Posing, Thumbnail};

use self::grid::Grid;
use self::input::Input;
use self::labels::Labels;
use self::level::LevelArt;
use self::pane::{Pane, panes};
use self::pictures::{LINK_SIDE, Pictures};
use self::ropes::{Style, paint_ropes};
use self::scenery::Brush;
use super::commands::{HOLD_X_RAY, is_held};
use super::figure::Figure;
use super::request::{Cx, Request};
use super::theme::{BAR, BODY, Palette, ROW, SMALL};
use super::view::{PlotKind, Sheet, Tool};
use super::widgets::Tone;
use crate::document::index_of;
use crate::scene::Look;

#[derive(Default)]
pub struct Canvas {
    pub input: Input,
    pictures: Pictures,
    level_art: LevelArt,
}

impl Canvas {
    pub fn id() -> Id {
        Id::unique("Canvas")
    }

    /// Takes the keyboard focus, and moves the crosshair forward by this many stops.
    pub fn aim(&mut self, ctx: &Context, stops: isize) {
        ctx.memory_mut(|memory| memory.request_focus(Self::id()));
        self.input.crosshair.jump(stops);
    }

    pub fn forget_pictures(&mut self) {
        (self.pictures, self.level_art) = Default::default();
    }

    /// `band` is shown between the toolbar and the scene. Returns the area in which the scene is drawn.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, takes_keys: bool, band: impl FnOnce(&mut Ui, &mut Cx)) -> Rect {
        let palette = Palette::of(ui);
        let bar = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(6, 0));
        Panel::top("Tools")
            .frame(bar)
            .exact_size(BAR)
            .show(ui, |ui| ui.horizontal_centered(|ui| toolbar::toolbar(ui, cx)));
        let hint = if self.input.crosshair.at().is_some() { crosshair::HINT } else { cx.view.tool.hint() };
        Panel::bottom("Hint").frame(palette.frame()).exact_size(ROW).show(ui, |ui| {
            ui.horizontal_centered(|ui| ui.add(Label::new(RichText::new(hint).small().weak()).truncate()))
        });
        describe(ui, &cx.document.preset().description);
        band(ui, cx);
        let (_, rect) = ui.allocate_space(ui.available_size());
        let response = ui.interact(rect, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo {
            current_text_value: self.input.crosshair.tracked().map(|item| item.to_string()),
            ..WidgetInfo::labeled(Role::Canvas, true, "Canvas")
        });

        let figures: Vec<Figure> = cx.session.runs().iter().map(|run| Figure::of(run.world())).collect();
        let panes = panes(rect, cx);
        let takes_keys = takes_keys && !ui.text_edit_focused();
        let pointer = self.input.handle_pointer(ui, &response, &panes, &figures, cx);
        input::handle_keys(ui, takes_keys, panes[0].projection, &figures[0], cx);

        self.load_pictures(ui, cx);
        let x_ray = cx.view.x_ray != (is_held(ui, HOLD_X_RAY) && takes_keys);
        ui.painter().rect_filled(rect, 0.0, palette.canvas);
        for pane in &panes {
            let brush = &Brush { painter: &ui.painter_at(pane.projection.rect), projection: pane.projection, palette };
            self.paint_scene(brush, pane, &figures, x_ray, cx);
            let labels = &mut Labels::new(brush);
            labels.masses(&figures[pane.runs[pane.runs.len() - 1]]);
            if let Some(recording) = &cx.document.preset().scene.recording {
                recording::paint(brush, labels, recording, cx.session.now());
            }
            if !cx.view.is_posing {
                paint_marks(brush, labels, pane, &figures, cx);
                self.input.paint_gesture(brush, pointer, &figures[0], cx);
            }
            label_variants(brush, pane, panes.len() > 1, cx);
        }
        if !cx.view.is_posing {
            self.input.crosshair.paint(ui);
            toolbar::kinds(ui, rect, cx);
        }
        if figures[0].ropes.is_empty() && figures[0].bodies.is_empty() {
            let text = "There is no rope. Press D and drag to draw one.";
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, BODY, palette.weak);
        }
        rect
    }

    fn load_pictures(&mut self, ui: &Ui, cx: &mut Cx) {
        let preset = cx.document.preset();
        for sprite in preset.scene.player.iter().flat_map(|player| &player.sprite) {
            if let Err(error) = cx.view.character.load(ui, cx.document.folder(), sprite) {
                cx.ask(Request::Tell(Tone::Warning, error));
            }
        }
        let looks = preset.scene.ropes.iter().filter_map(|rope| rope.look.as_ref()).chain([&preset.look]);
        let sprites =
            looks.filter_map(|look| if let Look::Sprite { path } = look { Some((path, LINK_SIDE)) } else { None });
        let backdrop = preset.scene.backdrop.iter().map(|it| (&it.path, ui.input(|input| input.max_texture_side)));
        if let Err(error) = self.level_art.load(ui, cx.document.folder(), preset.scene.level.as_ref()) {
            cx.ask(Request::Tell(Tone::Warning, error));
        }
        for (path, longest) in backdrop.chain(sprites) {
            if let Err(error) = self.pictures.load(ui, cx.document.folder(), path, longest) {
                cx.ask(Request::Tell(Tone::Warning, error));
            }
        }
    }

    fn paint_scene(&self, brush: &Brush, pane: &Pane, figures: &[Figure], x_ray: bool, cx: &Cx) {
        let (preset, settings) = (cx.document.preset(), &cx.view.settings);
        let top = pane.runs[pane.runs.len() - 1];
        let grid = Grid::of(&preset.scene, brush.projection.zoom, brush.units()).thinned(brush.projection.zoom);
        if settings.grid {
            brush.grid(grid);
        }
        brush.beyond_walls(figures[top].walls);
        if let Some(backdrop) = &preset.scene.backdrop
            && let Some((texture, size)) = self.pictures.get(cx.document.folder(), &backdrop.path)
        {
            brush.backdrop(texture, backdrop.at, *size * backdrop.scale);
        }
        let is_imported = |id| {
            index_of(&cx.document.content().ids().obstacles, id).is_some_and(|it| preset.scene.obstacles[it].imported)
        };
        let obstacles = |imported: bool| {
            let all = figures[top].obstacles.iter().zip(&figures[top].ids.obstacles).zip(&figures[top].soft);
            all.filter(move |&((_, &id), &soft)| !soft && is_imported(id) == imported).map(|((body, _), _)| body)
        };
        let art = || preset.scene.level.iter().for_each(|level| self.level_art.paint(brush, level));
        level::paint_solids(brush, obstacles(true), art);
        let world = cx.session.runs()[top].world();
        if settings.wind {
            brush.wind(world);
        }
        brush.zones(&figures[top]);
        brush.flows(&figures[top], world.time());
        brush.walls(figures[top].walls);
        brush.obstacles(obstacles(false));
        brush.soft_obstacles(&figures[top]);
        for &run in &pane.runs {
            let mut painter = brush.painter.clone();
            painter.multiply_opacity(if run == top { 1.0 } else { 0.6 });
            let brush = Brush { painter: &painter, ..*brush };
            let tint = (figures.len() > 1).then(|| brush.palette.nth(cx.session.runs()[run].slot));
            let style = |look: &Look| match x_ray {
                true => Style::XRay,
                false => Style::of(look, |name| self.pictures.get(cx.document.folder(), name).map(|it| &it.0)),
            };
            paint_ropes(
                &brush,
                &figures[run],
                (preset, cx.document.content().ids()),
                tint,
                settings.strain && run == top,
                style,
            );
            let colour_of = |rope| {
                let (red, green, blue) = preset.scene.ropes[cx.document.content().rope_index(rope)?].colour?;
                Some(Color32::from_rgb(red, green, blue))
            };
            brush.moving_bodies(&figures[run], tint, colour_of);
            if x_ray || !brush.character(cx.session.runs()[run].world(), cx) {
                brush.player(&figures[run], tint);
            }
            brush.joints(&figures[run], tint);
        }
        // A root's mark would cover the sprite, so it shows only while the scene is being built.
        let is_root = |id| {
            index_of(&cx.document.content().ids().anchors, id)
                .is_some_and(|it| !preset.scene.anchors[it].on_sprite.is_empty())
        };
        brush.anchors(&figures[top], 6.0, |id| cx.view.tool.builds() || !is_root(id));
        if settings.grid {
            brush.scale(grid.cell, preset.physics.pixels_per_metre);
        }
    }
}

/// Shows the preset's description in a band of its own, so that it never covers the rope.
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

/// The selection, the watched node, and the node that is under the pointer here or on a plot.
fn paint_marks(brush: &Brush, labels: &mut Labels, pane: &Pane, figures: &[Figure], cx: &Cx) {
    if let Some(id) = cx.view.selection.filter(|_| cx.view.tool.builds() || cx.view.sheet == Sheet::Scene) {
        select::paint(brush, id, &figures[0], cx.document.content(), cx.view.tool == Tool::Select);
    }
    let figure = &figures[pane.runs[pane.runs.len() - 1]];
    let settings = &cx.view.settings;
    if settings.show_plots
        && settings.plots.iter().any(|plot| matches!(plot, PlotKind::Position | PlotKind::Speed))
        && let Some(at) =
            cx.session.lead().preset().scene.watched().and_then(|node| figure.node(figure.matching(node, &figures[0])?))
    {
        brush.ring(at, 11.0, brush.palette.weak);
        labels.beside(at, 11.0, "watched".to_owned(), brush.palette.weak);
    }
    if let Some(node) = cx.view.hover.shown.node.and_then(|node| figure.matching(node, &figures[0]))
        && let Some(at) = figure.node(node)
    {
        let radius = brush.projection.points(figure.ropes[node.rope].radius_at(node.node as f64)).max(3.0) + 4.0;
        brush.ring(at, radius, brush.palette.strong);
        labels.beside(at, radius, node.node.to_string(), brush.palette.strong);
    }
}

fn label_variants(brush: &Brush, pane: &Pane, is_one_of_several: bool, cx: &Cx) {
    let (rect, runs) = (pane.projection.rect, cx.session.runs());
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
