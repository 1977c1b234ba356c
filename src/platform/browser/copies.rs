//! The copies of presets that a browser keeps, and the pictures of the open preset. See `web/page/copies.js`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use js_sys::{Map, Uint8Array};

use super::host;

/// The bytes of each picture, by file name.
pub type Pictures = BTreeMap<PathBuf, Vec<u8>>;

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The name itself if no copy has it, and otherwise the same with a number.
pub fn free_name(path: &Path) -> PathBuf {
    host::free_name(&name_of(path)).into()
}

/// Stores a copy, in place of any of that name. If the browser refuses, that comes later as an event.
pub fn keep(path: &Path, text: &str, pictures: &Pictures) {
    let map = Map::new();
    for (name, bytes) in pictures {
        map.set(&name_of(name).into(), &Uint8Array::from(&bytes[..]));
    }
    host::keep_copy(&name_of(path), text.into(), map);
}

pub fn picture_of(copy: &Path, picture: &Path) -> Option<Vec<u8>> {
    host::picture_of_copy(&name_of(copy), &name_of(picture))
}

/// Removes copies, with their pictures.
pub fn forget(paths: &[PathBuf]) {
    paths.iter().for_each(|path| host::forget_copy(&name_of(path)));
    if host::copy_names().is_empty() {
        host::forget_loose_pictures(host::draft_paths());
    }
}

/// Takes the `wanted` pictures of a preset that has just been opened: from its draft if it has one, or else its copy.
pub fn open_pictures(draft: Option<&Path>, copy: Option<&Path>, wanted: &[PathBuf]) {
    let wanted = wanted.iter().map(|path| name_of(path)).collect();
    host::open_pictures(draft.map(|path| path.display().to_string()), copy.map(name_of), wanted);
}

/// A picture of the open preset.
pub fn picture(path: &Path) -> Option<Vec<u8>> {
    host::read_picture(&name_of(path))
}

/// Gives the open preset a picture. Its copy gets that when it is saved.
pub fn set_picture(path: &Path, bytes: Vec<u8>) {
    host::set_picture(&name_of(path), bytes);
}

/// Whether no other tab has changed the open preset's copy, or its pictures.
pub fn is_as_opened(path: &Path) -> bool {
    host::is_as_opened(&name_of(path))
}

/// Records that the open preset has just been stored as this copy.
pub fn mark_as_opened(path: &Path) {
    host::mark_as_opened(&name_of(path));
}
