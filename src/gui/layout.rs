//! Where the panels go: all round the canvas, or in a window too small for that, one at a time beside it.

use eframe::egui::{CentralPanel, Frame, Panel, Ui, Vec2};

use super::app::App;
use super::commands::Command;
use super::panels;
use super::plots;
use super::request::Cx;
use super::study;
use super::theme::{BAR, Palette};
use super::view::{Dock, Drawer};
use super::widgets::{from_right, rest_of, segmented, strip, tabs};

/// A window under this width or height, which only a browser can be, has one panel.
const LEAST_FOR_ALL_PANELS: Vec2 = Vec2::new(960.0, 540.0);
/// The least widths of the panel of sliders, and of the one on the left.
const SLIDERS_WIDTH: f32 = 296.0;
const DOCK_WIDTH: f32 = 284.0;

const DOCKS: [(Dock, &str); 5] = [
    (Dock::Presets, "Presets"),
    (Dock::Compare, "Compare"),
    (Dock::Sweep, "Sweep"),
    (Dock::Tune, "Tune"),
    (Dock::Export, "Export"),
];

impl App {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        let (window, maximised) = (ui.max_rect().size(), self.view.maximised);
        let cx = &mut Cx {
            document: &self.document,
            session: &self.session,
            view: &mut self.view,
            requests: &mut self.requests,
        };
        let dock = |ui: &mut Ui, cx: &mut Cx| {
            tabs(ui, &mut cx.view.settings.dock, &DOCKS);
            rest_of(ui, |ui| match cx.view.settings.dock {
                Dock::Presets => self.gallery.show(ui, cx, self.files.opened.as_ref()),
                Dock::Compare => self.compare.show(ui, cx, &self.background_run),
                Dock::Sweep => study::show(ui, cx, |ui, study| self.sweep.show(ui, study)),
                Dock::Tune => {
                    let others = Vec::from_iter(self.document.content().slots().filter(|it| it.0 != cx.view.slot));
                    study::show(ui, cx, |ui, study| self.tune.show(ui, study, &others));
                }
                Dock::Export => {
                    self.export.show(ui, cx.document, &mut cx.view.slot);
                    self.export.target().name().clone_into(&mut cx.view.settings.export_target);
                }
            });
        };
        Panel::top("Menus").frame(Palette::of(ui).frame()).exact_size(BAR).show(ui, |ui| panels::menu_bar(ui, cx));
        if window.x < LEAST_FOR_ALL_PANELS.x || window.y < LEAST_FOR_ALL_PANELS.y {
            one_panel(ui, window, cx, dock);
        } else {
            all_panels(ui, window, cx, dock);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let mut warnings = |ui: &mut Ui, cx: &mut Cx| panels::warnings(ui, cx, &mut self.files.changed_on_disk);
            let area = match maximised {
                Some(place) => {
                    warnings(ui, cx);
                    plots::show_maximised(ui, place, cx)
                }
                None => self.canvas.show(ui, cx, self.dialog.is_none(), warnings),
            };
            self.screenshot.update(ui, area, cx);
            if !cx.view.is_posing {
                self.notices.show(ui, area, cx);
            }
        });
    }
}

fn transport(ui: &mut Ui, cx: &mut Cx) {
    Panel::bottom("Transport").frame(Palette::of(ui).frame()).exact_size(BAR).show(ui, |ui| panels::transport(ui, cx));
}

fn all_panels(ui: &mut Ui, window: Vec2, cx: &mut Cx, dock: impl FnOnce(&mut Ui, &mut Cx)) {
    let palette = Palette::of(ui);
    // A small window remembers its own panel sizes, since those of a large one would crowd out the canvas.
    let is_small = window.x < 1200.0 || window.y < 740.0;
    if cx.view.settings.show_plots && cx.view.maximised.is_none() {
        let panel = Panel::bottom(("Plots", is_small)).frame(Frame::new().fill(palette.panel)).resizable(true);
        panel.default_size(window.y * 0.23).size_range(130.0..=window.y * 0.45).show(ui, |ui| plots::show(ui, cx));
    }
    transport(ui, cx);
    let sized = |panel: Panel, least: f32, usual: f32| {
        let panel = panel.frame(palette.frame()).default_size(if is_small { least } else { usual });
        panel.size_range(least..=(window.x * 0.3).max(least))
    };
    sized(Panel::right(("Parameters", is_small)), SLIDERS_WIDTH, 340.0).show(ui, |ui| panels::sidebar(ui, cx));
    if cx.view.settings.show_dock {
        sized(Panel::left(("Side panel", is_small)), DOCK_WIDTH, 304.0).show(ui, |ui| dock(ui, cx));
    }
}

/// The drawer is beside the canvas in a wide window, and under it in a tall one.
fn one_panel(ui: &mut Ui, window: Vec2, cx: &mut Cx, dock: impl FnOnce(&mut Ui, &mut Cx)) {
    if cx.view.settings.show_dock {
        let panel = match window.x > window.y {
            true => Panel::right("Drawer beside").exact_size(SLIDERS_WIDTH),
            false => Panel::bottom("Drawer under").exact_size(window.y * 0.42),
        };
        panel.frame(Palette::of(ui).frame()).resizable(false).show(ui, |ui| {
            let drawers = [(Drawer::Sliders, "Sliders"), (Drawer::Dock, "Panels"), (Drawer::Plots, "Plots")];
            strip(ui, BAR - 4.0, |ui| {
                from_right(ui, |ui| {
                    Command::Help.button(ui, cx, "Help");
                    segmented(ui, &mut cx.view.drawer, &drawers);
                });
            });
            rest_of(ui, |ui| match cx.view.drawer {
                Drawer::Sliders => panels::sidebar(ui, cx),
                Drawer::Dock => dock(ui, cx),
                Drawer::Plots if cx.view.maximised.is_none() => plots::show(ui, cx),
                Drawer::Plots => {}
            });
        });
    }
    transport(ui, cx);
}
