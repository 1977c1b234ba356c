//! Getting the compiled engine for an export: from beside the program, or by building it.

use super::work;
use crate::export::{Build, Library, Platform};
use crate::platform::job::Job;

/// What to say while the job runs.
pub const WAITING: &str = "Getting the library. If it has to be built, the first time takes a few minutes.";

pub fn can_obtain(_: Library) -> bool {
    true
}

/// Starts a job that gives each platform's library, or says what to install.
pub fn obtain(
    job: &mut Job<Result<Vec<Build>, String>>,
    library: Library,
    platforms: Vec<Platform>,
    wake: impl FnOnce() + Send + 'static,
) {
    work::run(
        move |progress| {
            let builds = platforms.into_iter().map(|platform| crate::library::obtain(library, platform, progress));
            builds.collect::<Result<_, _>>().map_err(|error| error.to_string())
        },
        job.begin(wake),
    );
}
