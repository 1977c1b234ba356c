//! Files in a browser. A page has no disk, so it hands files to the user as downloads, and what it reads is one of
//! three things: a draft, a [copy](super::copies) of a preset, or a picture of the preset that is open.

use std::io::{self, BufRead, Cursor, Seek, Write};
use std::path::{Path, PathBuf};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::copies::{self, name_of};
use super::host;
use crate::export::{Export, ExportError, Overwrite};
use crate::preset::{self, PresetError};
use crate::scene::Preset;

/// The only folder. Everything else is found by its file name, so a preset's `art/link.png` is `link.png`.
const DRAFTS: &str = "drafts";

fn key_of(draft: &Path) -> String {
    format!("{DRAFTS}/{}", name_of(draft))
}

fn found(bytes: Option<Vec<u8>>) -> io::Result<Vec<u8>> {
    bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "this browser has no copy of it"))
}

/// Whether there is such a draft or copy.
pub fn exists(path: &Path) -> bool {
    host::draft_paths().contains(&key_of(path)) || host::copy_names().contains(&name_of(path))
}

/// Whether the open preset has such a picture.
pub fn is_file(path: &Path) -> bool {
    copies::picture(path).is_some()
}

pub fn is_folder(_: &Path) -> bool {
    false
}

pub fn absolute(path: &Path) -> PathBuf {
    name_of(path).into()
}

pub fn home_folder() -> Option<PathBuf> {
    None
}

pub fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The drafts, or else the copies, sorted by name. A preset is listed whatever its file was called.
pub fn list(folder: &Path, _extension: &str) -> Vec<PathBuf> {
    let mut paths = if folder == Path::new(DRAFTS) { host::draft_paths() } else { host::copy_names() };
    paths.sort();
    paths.into_iter().map(PathBuf::from).collect()
}

/// Opens a draft, or a picture of the open preset.
pub fn open(path: &Path) -> io::Result<impl BufRead + Seek + use<>> {
    found(host::read_draft(&key_of(path)).map(String::into_bytes).or_else(|| copies::picture(path))).map(Cursor::new)
}

/// The number from which to look for a free name for a draft. A tab sees the locks of another only after a delay, so
/// each starts from the time, and no two try the same name.
pub fn first_draft_number() -> u64 {
    js_sys::Date::now() as u64
}

/// Writes a draft.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = host::write_draft(&key_of(path), &String::from_utf8_lossy(bytes));
    written.map_err(|thrown| io::Error::other(host::message_of(&thrown)))
}

/// Downloads a file that is for the user, and that the window will not read again.
pub fn hand_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    host::download(&name_of(path), bytes);
    Ok(())
}

/// Removes a draft.
pub fn remove(path: &Path) -> io::Result<()> {
    host::remove_draft(&key_of(path));
    Ok(())
}

/// The decoded text of a preset file, if it is within the size limit.
pub fn read_preset_text(path: &Path) -> Result<String, PresetError> {
    preset::text_of(path, found(host::read_copy(&name_of(path))))
}

/// Downloads a preset with the comments of the text `original`, and returns its text.
pub fn write_preset(path: &Path, preset: &Preset, original: &str) -> Result<String, PresetError> {
    let text = preset.text_to_save(path, original)?;
    host::download(&name_of(path), text.as_bytes());
    Ok(text)
}

/// What the Export panel says, for someone who has only the zip.
fn read_me(export: &Export) -> String {
    let page = host::address();
    let mut text = format!("Exported from ropelab, at {page}\n\nTo use it\n\n{}\n", export.usage.trim_end());
    if !export.notes.is_empty() {
        text += &format!("\nNot carried\n\n- {}\n", export.notes.join("\n- "));
    }
    if export.missing_library().is_some() {
        let folder = page.rsplit_once('/').map_or(&*page, |(folder, _)| folder);
        text += &format!("\nThe library is not in this zip. Its source is at {folder}/ropelab-source.tar.gz\n");
    }
    text
}

fn zip(export: &Export) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let read_me = read_me(export);
    for (path, bytes) in export.contents().chain([("ropelab-readme.txt", read_me.as_bytes())]) {
        archive.start_file(path, SimpleFileOptions::default().compression_level(Some(1)))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Downloads the export's one file, or else all of them as a zip that is named after `folder`. Returns that name.
pub fn write_export(folder: &Path, export: &Export, _: Overwrite) -> Result<Vec<PathBuf>, ExportError> {
    let (path, bytes) = match Vec::from_iter(export.contents())[..] {
        [(path, bytes)] => (PathBuf::from(path), bytes.to_vec()),
        _ => {
            let path = folder.with_added_extension("zip");
            (path.clone(), zip(export).map_err(|cause| ExportError::Write { path, cause })?)
        }
    };
    host::download(&name_of(&path), &bytes);
    Ok(vec![path])
}

/// A page cannot watch a file, so there is never one of these.
pub enum PresetWatcher {}

impl PresetWatcher {
    pub fn new(_: &Path, _: impl Fn() + Send + 'static) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn poll(&self) -> Option<Result<Preset, PresetError>> {
        match *self {}
    }
}

/// A claim on a path against other tabs. It ends when it is dropped, or when the tab closes or dies.
pub struct FileLock(String);

impl FileLock {
    /// `None` if the lock is held already, or the browser keeps nothing for this page.
    pub fn try_acquire(path: &Path) -> Option<Self> {
        let key = key_of(path);
        host::lock(&key).then(|| Self(key))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        host::unlock(&self.0);
    }
}
