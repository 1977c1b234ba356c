//! Running the whole take in the background, so that a change shows its effect without a wait.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Session;
use crate::analysis::Metrics;
use crate::document::{Content, Document};

/// An outdated rehearsal may go on for this long, so that curves keep arriving during a drag.
const GRACE: Duration = Duration::from_millis(250);

/// The document's revision, and the seconds over which to measure.
type Brief = (u64, f64);

/// For each slot, its metrics, or nothing if it diverged.
pub type Results = Vec<(usize, Option<Metrics>)>;

struct Job {
    brief: Brief,
    started: Instant,
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<Option<(Session, Results)>>>,
    finished: Arc<AtomicBool>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Rehearsals {
    job: Option<Job>,
    done: Option<Brief>,
    /// The last run, until the window pauses and shows it.
    ready: Option<Session>,
    results: Results,
}

impl Rehearsals {
    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Keeps the rehearsal up to date, and puts it on show in a session that is paused on the take.
    pub fn update(
        &mut self,
        document: &Document,
        seconds: f64,
        session: &mut Session,
        wake: impl Fn() + Send + 'static,
    ) {
        let brief = (document.revision(), seconds);
        if let Some(mut job) = self.job.take_if(|job| job.finished.load(Ordering::Acquire)) {
            let (ready, results) = job.thread.take().and_then(|thread| thread.join().ok().flatten()).unzip();
            (self.done, self.ready, self.results) = (Some(job.brief), ready, results.unwrap_or_default());
        }
        self.job.take_if(|job| job.brief != brief && job.started.elapsed() > GRACE);
        if self.job.is_none() && self.done != Some(brief) {
            self.job = Some(Job::start(brief, document.content().clone(), wake));
        }
        if let Some(ready) = self.ready.take_if(|_| session.awaits_rehearsal()) {
            session.show(ready, document.content());
        }
    }
}

impl Job {
    fn start(brief: Brief, content: Content, wake: impl Fn() + Send + 'static) -> Self {
        let (cancelled, finished) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
        let (stop, done) = (Arc::clone(&cancelled), Arc::clone(&finished));
        let thread = std::thread::spawn(move || {
            let outcome = rehearse(&content, brief.1, &stop);
            done.store(true, Ordering::Release);
            wake();
            outcome
        });
        Self { brief, started: Instant::now(), cancelled, thread: Some(thread), finished }
    }
}

fn rehearse(content: &Content, seconds: f64, cancelled: &AtomicBool) -> Option<(Session, Results)> {
    let mut session = Session::new(content).ok()?;
    let end = seconds.max(session.take_in_play()?);
    while session.now < end {
        if cancelled.load(Ordering::Relaxed) {
            return None;
        }
        session.now = end.min(session.now + 0.05);
        session.catch_up(None);
        session.runs.iter_mut().for_each(|run| run.forget_before(session.now - super::HISTORY));
    }
    let metrics = |run: &super::Run| run.metrics().filter(|_| run.failure().is_none()).map(|(metrics, _)| metrics);
    let results = session.runs.iter().map(|run| (run.slot, metrics(run))).collect();
    Some((session, results))
}

impl Session {
    pub fn awaits_rehearsal(&self) -> bool {
        !self.playing && self.take_in_play().is_some()
    }

    /// Swaps in the runs of a rehearsal, at the moment that was on show.
    fn show(&mut self, rehearsal: Self, content: &Content) {
        let same_cast = rehearsal.runs.iter().map(|run| run.slot).eq(self.runs.iter().map(|run| run.slot));
        if same_cast && rehearsal.source == self.source && rehearsal.lead().preset().scene == content.preset.scene {
            (self.runs, self.script) = (rehearsal.runs, rehearsal.script);
            for run in &mut self.runs {
                run.want(content.tuning(run.slot));
            }
            self.seek(self.now);
        }
    }
}
