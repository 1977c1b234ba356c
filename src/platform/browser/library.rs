//! Getting the compiled engine for an export. A page has only the WebAssembly that lies beside it.

use js_sys::futures::spawn_local;

use super::host;
use crate::export::{Build, Library, Platform};
use crate::platform::job::Job;

/// What to say while the job runs.
pub const WAITING: &str = "Fetching the library.";

pub fn can_obtain(library: Library) -> bool {
    library == Library::Wasm
}

/// Starts a job that gives the library, or says why it could not be fetched.
pub fn obtain(
    job: &mut Job<Result<Vec<Build>, String>>,
    library: Library,
    _: Vec<Platform>,
    wake: impl FnOnce() + Send + 'static,
) {
    let (reply, name) = (job.begin(wake), library.file_name());
    spawn_local(async move {
        let fetched = host::fetch_wasm(&name).await;
        let fault = |thrown| format!("cannot fetch {name} from beside this page: {}", host::message_of(&thrown));
        reply.send(fetched.map(|array| vec![Build::new(Platform::host(), host::bytes_of(&array))]).map_err(fault));
    });
}
