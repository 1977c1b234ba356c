//! Starting up, and one frame of the window: simulate, show every panel, then apply what they asked for.

use std::time::Duration;

use eframe::egui::{Context, Key, Ui};

use super::app::{App, Files, Host};
use super::canvas::Canvas;
use super::commands::{self, Command};
use super::export_panel::ExportPanel;
use super::panels::{Compare, Gallery, Notices};
use super::request::Request;
use super::screenshot::Screenshot;
use super::session::{BackgroundRun, Session};
use super::storage::Start;
use super::study::{SweepPanel, TunePanel};
use super::theme;
use super::view::{Settings, View};
use super::widgets::{Tone, Units, repainter};
use crate::document::Document;
use crate::preset::Concern;
use crate::scene::Preset;

/// The simulation may take half of a frame, within these bounds. A scene that needs more runs slower.
const SIMULATION_BUDGET: (Duration, Duration) = (Duration::from_millis(9), Duration::from_millis(35));

impl App {
    pub fn new(ctx: &Context, start: Option<Start>, mut settings: Settings, host: Host) -> Result<Self, String> {
        theme::install(ctx);
        let Host { home, real_time } = host;
        settings.folder = settings.folder.or_else(|| home.as_ref().map(|home| home.join("presets")));
        let document = Document::new(Preset::default());
        let export = ExportPanel::starting_on(&settings.export_target);
        let mut app = Self {
            session: Session::new(document.content()).map_err(|error| error.to_string())?,
            document,
            view: View { settings, ..View::default() },
            files: Files::new(home.as_deref()),
            dialog: None,
            notices: Notices::default(),
            canvas: Canvas::default(),
            screenshot: Screenshot::default(),
            gallery: Gallery::default(),
            background_run: BackgroundRun::default(),
            requests: Vec::new(),
            followed: (0, None),
            compare: Compare::default(),
            sweep: SweepPanel::default(),
            tune: TunePanel::default(),
            export,
            budget: real_time.then_some(SIMULATION_BUDGET.0),
            last_played: None,
        };
        app.open_at_start(ctx, start)?;
        Ok(app)
    }

    /// Whether a tuning would blow up, and the user has not asked to see that.
    fn is_paused_as_unstable(&mut self) -> bool {
        let mut warnings = self.document.content().presets().flat_map(Preset::warnings);
        let unstable = warnings.any(|warning| matches!(warning.concern, Concern::Unstable(_)));
        self.view.run_unstable &= unstable;
        unstable && !self.view.run_unstable
    }

    fn simulate(&mut self, ctx: &Context) {
        if self.document.preset().take.is_some() && self.view.measures_take(&self.session) {
            let seconds = self.view.run_seconds(self.document.preset());
            self.background_run.update(&self.document, seconds, &mut self.session, repainter(ctx));
            if self.background_run.is_working() {
                // Check again soon, since an edit may have made the run outdated.
                ctx.request_repaint_after_secs(0.25);
            }
        }
        let stopped = self.is_paused_as_unstable() || self.dialog.is_some() || self.session.lead().failure().is_some();
        let time = ctx.time();
        let frame_seconds = self.last_played.take().map_or(0.0, |last| (time - last).max(0.0));
        let half_a_frame = Duration::from_secs_f64(frame_seconds / 2.0);
        self.budget = self.budget.map(|_| half_a_frame.clamp(SIMULATION_BUDGET.0, SIMULATION_BUDGET.1));
        let deadline = self.deadline();
        if self.session.playing && !stopped {
            self.last_played = Some(time);
            if let Some(at) = self.canvas.input.followed_pointer(ctx) {
                self.session.point(at);
            }
            if let Err(error) = self.session.play(frame_seconds, self.document.content(), deadline) {
                self.session.playing = false;
                self.notices.tell(Tone::Error, error.to_string());
            }
            ctx.request_repaint();
        } else if !self.session.stand_still(deadline) {
            ctx.request_repaint();
        }
        if self.session.take_is_full() {
            self.requests.push(Command::Record.into());
            self.notices.tell(Tone::Warning, "The take is as long as a take can be, so recording has stopped.");
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.guard_unsaved_work(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        let commands = if self.dialog.is_none() { commands::take_pressed(ctx, Canvas::id()) } else { Vec::new() };
        if commands.iter().any(|command| matches!(command, Command::Save | Command::SaveAs | Command::Quit)) {
            // A value that is being typed takes effect when its field is left.
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
        self.handle_file_events(ctx);
        self.notice_pasted_link(ctx);
        self.simulate(ctx);
        let pixels_per_metre = self.document.content().tuning(self.view.slot).physics.pixels_per_metre;
        Units { metres: self.view.settings.metres, pixels_per_metre }.install(ctx);
        self.show_panels(ui);
        if let Some((tone, outcome)) = self.export.finish_unseen() {
            self.notices.tell(tone, outcome);
        }
        self.show_dialog(ctx);

        // Shortcuts come last, so that saving includes what this frame has changed.
        self.requests.extend(commands.into_iter().map(Request::from));
        if ctx.input(|input| input.key_pressed(Key::Escape)) {
            self.requests.retain(|request| !matches!(request, Request::Edit(..) | Request::EditRigs(..)));
            self.take_back(Document::abort);
            ctx.stop_dragging();
        }
        self.apply_requests(ctx);
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() && !self.canvas.input.is_adjusting()
        {
            self.document.commit();
        }
        let hover = &mut self.view.hover;
        if std::mem::replace(&mut hover.shown, std::mem::take(&mut hover.found)) != hover.shown {
            ctx.request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.view.settings);
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(5)
    }
}
