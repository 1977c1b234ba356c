//! Work on another thread, which the window can watch and stop.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use eframe::egui::{Context, ProgressBar, Ui};

use super::in_labels;
use crate::analysis::{AnalysisError, Progress};
use crate::gui::theme::{Palette, ROW};
use crate::gui::widgets::{from_right, strip};

/// Dropping it stops the work.
struct Running<T> {
    progress: Arc<Progress>,
    result: Receiver<Result<T, AnalysisError>>,
}

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// At most one piece of work at a time.
pub(super) struct Job<T>(Option<Running<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    /// Takes the place of any work that is under way.
    pub fn start(&mut self, ctx: &Context, work: impl FnOnce(&Progress) -> Result<T, AnalysisError> + Send + 'static) {
        let (sender, result) = channel();
        let progress = Arc::new(Progress::new());
        let (shared, ctx) = (Arc::clone(&progress), ctx.clone());
        std::thread::spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                ctx.request_repaint();
            }
        });
        self.0 = Some(Running { progress, result });
    }

    /// The result, once.
    pub fn finished(&mut self) -> Option<Result<T, String>> {
        let result = match self.0.as_ref()?.result.try_recv() {
            Ok(result) => result.map_err(|error| in_labels(&error.to_string())),
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err("The work stopped on a fault in ropelab.".to_owned()),
        };
        self.0 = None;
        Some(result)
    }

    /// A line with a bar and a Cancel button while it works, and with `idle` otherwise.
    pub fn show(&mut self, ui: &mut Ui, idle: impl FnOnce(&mut Ui, &mut Self)) {
        strip(ui, ROW, |ui| {
            let Some(running) = &self.0 else { return idle(ui, self) };
            let share = running.progress.share() as f32;
            from_right(ui, |ui| {
                if ui.button("Cancel").clicked() {
                    self.0 = None;
                }
                ui.visuals_mut().extreme_bg_color = Palette::of(ui).line;
                ui.add(ProgressBar::new(share).desired_height(6.0).fill(Palette::of(ui).accent))
                    .accessible_name("Progress");
            });
            ui.ctx().request_repaint_after(Duration::from_millis(100));
        });
    }
}
