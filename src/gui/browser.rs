//! The window as a web page: starting it, and what only a browser asks of it.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use eframe::egui::{self, Context, FullOutput, OutputCommand, RawInput, Ui};

use super::app::{App, Host};
use super::export_panel::LikenessTask;
use super::pending::PendingAction;
use super::request::{Outcome, Request};
use super::session::StepTask;
use super::storage::Start;
use super::study::{ErrorTask, FitTask, MeasureTask, SweepTask, TuneTask};
use super::view::Settings;
use super::widgets::{Tone, repainter};
use crate::document::Link;
use crate::platform::files;
use crate::platform::page::{self, Event};
use crate::platform::work::{self, Service};

/// Runs once in the page and once in each of its workers, and returns as soon as either is set going.
pub fn main() -> ExitCode {
    if work::is_worker() {
        work::serve(vec![
            Service::of::<ErrorTask>(),
            Service::of::<FitTask>(),
            Service::of::<LikenessTask>(),
            Service::of::<MeasureTask>(),
            Service::of::<StepTask>(),
            Service::of::<SweepTask>(),
            Service::of::<TuneTask>(),
        ]);
    } else {
        std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
        page::spawn(async {
            let create = |context: &eframe::CreationContext| Ok(Box::new(Page::new(context)?) as Box<dyn eframe::App>);
            let runner = eframe::WebRunner::new();
            if let Err(thrown) = runner.start(page::canvas(), eframe::WebOptions::default(), Box::new(create)).await {
                page::fail_with(&thrown);
            }
        });
    }
    ExitCode::SUCCESS
}

struct Page {
    app: App,
    events: page::Events,
    /// The title and the fragment as they were last shown.
    shown: (String, String),
    /// Whether the primary button, or the first finger, is down.
    is_pressed: bool,
}

impl Page {
    fn new(context: &eframe::CreationContext) -> Result<Self, String> {
        let ctx = &context.egui_ctx;
        let saved = context.storage.and_then(|storage| eframe::get_value(storage, eframe::APP_KEY));
        let (folder, page_address) = (Some(PathBuf::new()), Some(page::address()));
        let mut settings = Settings { folder, page_address, ..saved.unwrap_or_default() };
        settings.forget_files(|path| !files::exists(path));
        let mut app = App::new(ctx, None, settings, Host { home: Some(PathBuf::new()), real_time: true })?;
        // A reload goes on where it left off. Only the work of a tab that has been closed is asked about.
        app.dialog = None;
        match page::draft_of_this_tab().and_then(super::recovery::Orphan::at) {
            Some(orphan) => app.restore(ctx, orphan).map_err(|error| error.to_string())?,
            None => app.offer_orphans(),
        }
        if page::wants_controls() {
            ctx.enable_accesskit();
        }
        Ok(Self { app, events: page::started(repainter(ctx)), shown: Default::default(), is_pressed: false })
    }

    fn handle(&mut self, ctx: &Context, event: Event) -> Outcome {
        match event {
            Event::Fragment(text) => {
                self.shown.1.clone_from(&text);
                self.app.requests.extend(Link::within(&text).map(|link| Request::Open(Start::Link(link))));
            }
            Event::Problem(sentence) => self.app.notices.tell(Tone::Error, sentence),
            Event::CopiesChanged => self.app.follow_copies(),
            Event::Files { picked, files } => {
                // Whatever was said of an earlier file no longer holds.
                self.app.notices.clear();
                let action = self.app.files.picking.take().filter(|_| picked);
                self.app.receive(ctx, action.unwrap_or(PendingAction::Open), files)?;
            }
        }
        Ok(())
    }

    /// The address keeps a link for as long as the rope is still that link's, so that a reload shows it again.
    fn update_title_and_address(&mut self) {
        let fragment = match &self.app.files.opened {
            Some(Start::Link(link)) if !self.app.document.is_unsaved() => link.fragment(),
            _ => "",
        };
        if (self.shown.0.as_str(), self.shown.1.as_str()) != (&self.app.files.title, fragment) {
            self.shown = (self.app.files.title.clone(), fragment.to_owned());
            page::show(&self.shown.0, &self.shown.1);
        }
    }
}

/// The name, role, value and rectangle of everything in the window.
fn controls(tree: &egui::accesskit::TreeUpdate) -> String {
    let control = |(_, node): &(_, egui::accesskit::Node)| {
        let rect = node.bounds().map(|rect| [rect.x0, rect.y0, rect.width(), rect.height()]);
        let (name, role) = (node.label().or(node.value())?, format!("{:?}", node.role()));
        Some(serde_json::json!({ "name": name, "role": role, "value": node.numeric_value(), "rect": rect? }))
    };
    serde_json::Value::from_iter(tree.nodes.iter().filter_map(control)).to_string()
}

impl eframe::App for Page {
    /// eframe reports a second finger as a new press.
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.retain(|event| match *event {
            egui::Event::PointerButton { button: egui::PointerButton::Primary, pressed, .. } => {
                !(std::mem::replace(&mut self.is_pressed, pressed) && pressed)
            }
            egui::Event::PointerGone | egui::Event::Touch { phase: egui::TouchPhase::Cancel, .. } => {
                self.is_pressed = false;
                true
            }
            _ => true,
        });
    }

    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.app.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        // What arrives while a question is open waits for the answer.
        let event = self.app.dialog.is_none().then(|| self.events.next()).flatten();
        if let Some(event) = event {
            let outcome = self.handle(ui, event);
            self.app.report(outcome);
            ui.request_repaint();
        }
        self.app.ui(ui, frame);
        if self.app.dialog.is_none() {
            self.update_title_and_address();
        }
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        // eframe would lose the text without a word where the browser keeps the clipboard from the page.
        for command in output.platform_output.commands.extract_if(.., |it| matches!(it, OutputCommand::CopyText(_))) {
            if let OutputCommand::CopyText(text) = command {
                page::copy(&text);
            }
        }
        if let Some(tree) = &output.platform_output.accesskit_update {
            page::list_controls(&controls(tree));
        }
    }

    /// This is also called as the page is left, which is the last chance to write a draft.
    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::App::save(&mut self.app, storage);
        let has_draft = self.app.files.recovery.write_draft(&self.app.document);
        page::warn_before_leaving(!has_draft);
    }

    fn auto_save_interval(&self) -> Duration {
        self.app.auto_save_interval()
    }
}
