//! Runs Cargo, and follows its progress.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use super::error::LibraryError;
use crate::analysis::Progress;
use crate::export::{Library, Platform};

/// How many of Cargo's last lines an error repeats.
const LINES_TO_SHOW: usize = 12;

/// Builds a library in a package's own `target` folder, and returns its path.
pub(super) fn build(
    library: Library,
    platform: Platform,
    package: &Path,
    progress: &Progress,
) -> Result<PathBuf, LibraryError> {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(library.cargo_arguments(platform).split(' '));
    command.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");
    command.current_dir(package).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    // CREATE_NO_WINDOW: a build that the workbench starts must not open a console.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    let mut cargo = command.spawn().map_err(|cause| LibraryError::NoCargo { library, platform, cause })?;

    // Cargo ends its progress bar with a carriage return, and a thread reads it so that cancelling need not wait.
    let (sender, output) = mpsc::channel();
    let mut pieces = BufReader::new(cargo.stderr.take().expect("it was piped")).split(b'\r').map_while(Result::ok);
    thread::spawn(move || pieces.try_for_each(|piece| sender.send(piece)));
    let mut said = Vec::new();
    while progress.check().is_ok() {
        match output.recv_timeout(Duration::from_millis(100)) {
            Ok(piece) => {
                for line in String::from_utf8_lossy(&piece).lines().filter(|line| !line.trim().is_empty()) {
                    match share_done(line) {
                        Some(share) => progress.set_share(share),
                        None => said.push(line.to_owned()),
                    }
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if cargo.wait().is_ok_and(|status| status.success()) => {
                return find_built(library, platform, package);
            }
            Err(RecvTimeoutError::Disconnected) => {
                let said = said[said.len().saturating_sub(LINES_TO_SHOW)..].join("\n");
                return Err(LibraryError::Build { library, platform, said });
            }
        }
    }
    cargo.kill().and_then(|()| cargo.wait()).ok();
    Err(LibraryError::Cancelled)
}

/// Cargo leaves a library in a folder that is named after its target, and only Cargo knows the host's name.
fn find_built(library: Library, platform: Platform, package: &Path) -> Result<PathBuf, LibraryError> {
    let targets = package.join("target").read_dir().into_iter().flatten().flatten();
    let targets = targets.filter(|it| platform.cross_target().is_none_or(|target| it.file_name() == target));
    let found = targets
        .map(|it| it.path().join(library.profile()).join(library.built_name(platform)))
        .find(|path| path.is_file());
    found.ok_or_else(|| LibraryError::Build {
        library,
        platform,
        said: "that it had finished, but it left no library".into(),
    })
}

/// Reads a line such as `Building [==>   ] 12/40: serde`.
fn share_done(line: &str) -> Option<f64> {
    let (_, counts) = line.trim_start().strip_prefix("Building [")?.split_once("] ")?;
    let (done, all) = counts.split(':').next()?.trim().split_once('/')?;
    Some(done.parse::<f64>().ok()? / all.parse::<f64>().ok()?)
}

#[cfg(test)]
mod tests {
    use super::share_done;

    #[test]
    fn only_the_progress_bar_is_read_as_progress() {
        assert_eq!(share_done("    Building [=======>                  ] 10/40: serde, libm(build)   "), Some(0.25));
        assert_eq!(share_done("    Building [                          ] 0/40   "), Some(0.0));
        assert_eq!(share_done("   Compiling serde v1.0.0 (1/2)"), None);
    }
}
