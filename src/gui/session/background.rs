//! Running the whole take in the background, so that a change shows its effect without a wait.

use std::time::Duration;

use super::history::HISTORY;
use super::playback::{Session, Source};
use super::run::Run;
use crate::analysis::Metrics;
use crate::document::{Content, Document};
use crate::platform::clock::Deadline;
use crate::platform::job::Job;

/// A run is not cancelled in its first 250 ms, even if it is outdated, so that curves keep arriving during a drag.
const GRACE: Duration = Duration::from_millis(250);

/// What a run was made from: the document's revision, and the seconds over which to measure.
type RunKey = (u64, f64);

/// For each slot, its metrics, or nothing if it diverged.
pub type Results = Vec<(usize, Option<Metrics>)>;

#[derive(Default)]
pub struct BackgroundRun {
    job: Job<Option<(Session, Results)>>,
    /// The key of the running job, and the end of its grace period.
    running: Option<(RunKey, Deadline)>,
    /// The key of `results`.
    done: Option<RunKey>,
    /// The last finished run, and whether the window has shown it while paused.
    ready: Option<(Session, bool)>,
    results: Results,
}

impl BackgroundRun {
    pub fn is_working(&self) -> bool {
        self.job.is_running()
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Starts a new run if the document has changed, and hands a finished one to a session that is paused on the take,
    /// or that is playing the same thing.
    pub fn update(
        &mut self,
        document: &Document,
        seconds: f64,
        session: &mut Session,
        wake: impl Fn() + Send + 'static,
    ) {
        let key = (document.revision(), seconds);
        if let Some(outcome) = self.job.poll() {
            let (ready, results) = outcome.ok().flatten().unzip();
            (self.ready, self.results) = (ready.map(|ready| (ready, false)), results.unwrap_or_default());
            self.done = self.running.take().map(|(key, _)| key);
        }
        if self.running.take_if(|(running, grace)| *running != key && grace.has_passed()).is_some() {
            self.job.cancel();
        }
        if !self.job.is_running() && self.done != Some(key) {
            self.job.start_sliced(wake, run_take(document.content().clone(), seconds));
            self.running = Some((key, Deadline::after(GRACE)));
        }
        if let Some((ready, is_shown)) = &mut self.ready {
            let is_news = session.awaits_background_run() && !std::mem::replace(is_shown, true);
            if is_news || (self.done == Some(key) && session.is_the_start_of(ready)) {
                session.replace_runs(ready, document.content());
            }
        }
    }
}

/// The slices that run every variant through the take, and on until `seconds`.
fn run_take(content: Content, seconds: f64) -> impl FnMut(Option<Deadline>) -> Option<Option<(Session, Results)>> {
    let (mut started, mut kept) = (None, None);
    move |deadline| {
        let Some(session) = started.get_or_insert_with(|| Session::new(&content).ok()) else { return Some(None) };
        let Source::Take(take_seconds) = session.source else { return Some(None) };
        if !session.catch_up(deadline) {
            return None;
        }
        // A longer run forgets its start, so the window gets a copy from before that.
        if session.now >= HISTORY.max(take_seconds) && kept.is_none() {
            kept = Some(session.runs.iter().map(|run| run.copy_for_slot(run.slot)).collect());
        }
        session.runs.iter_mut().for_each(|run| run.forget_before(session.now - HISTORY));
        if session.now < seconds {
            session.now = seconds.min(session.now + 0.05);
            return None;
        }
        let metrics = |run: &Run| run.failure().is_none().then(|| run.metrics().0);
        let results = session.runs.iter().map(|run| (run.slot, metrics(run))).collect();
        if let Some(runs) = kept.take() {
            session.runs = runs;
        }
        Some(started.take().flatten().map(|session| (session, results)))
    }
}
