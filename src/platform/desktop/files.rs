//! Reading, writing, listing, watching and locking files.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

use crate::export::{Export, ExportError, Overwrite};
use crate::live::LiveLink;
use crate::preset::{self, PresetError};
use crate::scene::Preset;

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Resolves a relative path against the working folder. If that fails, the path is returned as it is.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

pub fn home_folder() -> Option<PathBuf> {
    std::env::home_dir()
}

/// Makes a folder and any missing parents.
pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// The files of a folder that have this extension, in any case, sorted by name. An unreadable folder has none.
pub fn list(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let has_extension = |path: &PathBuf| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    let mut paths: Vec<_> = paths.filter(|path| has_extension(path) && path.is_file()).collect();
    paths.sort();
    paths
}

pub fn open(path: &Path) -> io::Result<impl BufRead + Seek + use<>> {
    File::open(path).map(BufReader::new)
}

/// The number from which to look for a free name for a draft.
pub fn first_draft_number() -> u64 {
    0
}

/// Replaces a file's contents atomically.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    preset::write_atomic(path, bytes)
}

/// Writes a file that is for the user, and that the window will not read again.
pub fn hand_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// The decoded text of a preset file, if it is within the size limit.
pub fn read_preset_text(path: &Path) -> Result<String, PresetError> {
    preset::read_text(path)
}

/// Saves a preset with the comments of the text `original`, and returns the text that was written.
pub fn write_preset(path: &Path, preset: &Preset, original: &str) -> Result<String, PresetError> {
    preset.save_keeping(path, original)
}

/// Returns the paths of the export's files.
pub fn write_export(folder: &Path, export: &Export, overwrite: Overwrite) -> Result<Vec<PathBuf>, ExportError> {
    export.write(folder, overwrite)
}

/// Watches a preset file until it is dropped.
pub struct PresetWatcher(LiveLink);

impl PresetWatcher {
    /// `wake` is called, on another thread, whenever there is something to poll.
    pub fn new(path: &Path, wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        LiveLink::watch_and_wake(path, wake).map(Self)
    }

    /// What the file holds, if that has changed since the last call.
    pub fn poll(&self) -> Option<Result<Preset, PresetError>> {
        self.0.poll()
    }
}

/// An exclusive lock on a file. The system releases it when it is dropped, or when the process dies.
pub struct FileLock {
    _file: File,
}

impl FileLock {
    /// Creates the file if need be. `None` if that fails, or if the lock is held already.
    pub fn try_acquire(path: &Path) -> Option<Self> {
        let file = File::options().create(true).append(true).open(path).ok()?;
        file.try_lock().ok().map(|()| Self { _file: file })
    }
}
