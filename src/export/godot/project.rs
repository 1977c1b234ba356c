//! Fitting an export into the Godot project that its folder is in.
//!
//! The add-on's class names are global, so a project can hold only one copy of it, wherever its presets go.

use std::fs;
use std::path::{Path, PathBuf};

use super::properties::quoted;
use crate::export::files::Export;

const ADD_ON: &str = "addons/ropelab/";
/// A file that every release's add-on has.
const LANDMARK: &str = "addons/ropelab/rope_2d.gd";
const PROJECT_FILE: &str = "project.godot";

/// Whether a file is a preset's scene. That is only a start for the user's own, and holds none of the tuning.
pub fn is_users_to_edit(path: &str) -> bool {
    path.ends_with(".tscn") && !path.starts_with(ADD_ON)
}

/// The preset's files and the add-on's, each with its folder. `None` if all belong in `folder`.
pub fn split(export: &Export, folder: &Path) -> Option<[(PathBuf, Export); 2]> {
    if export.files.iter().all(|file| file.path != LANDMARK) || folder.join(LANDMARK).exists() {
        return None;
    }
    let wanted = std::path::absolute(folder).ok()?;
    let existing = wanted.ancestors().find_map(|folder| folder.canonicalize().ok())?;
    let root = existing.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file())?;
    let home = find_add_on(root).unwrap_or_else(|| root.to_owned());
    if folder.canonicalize().is_ok_and(|folder| folder == home) {
        return None;
    }

    let (mut own, mut add_on) = (export.clone(), export.clone());
    add_on.files.retain(|file| file.path.starts_with(ADD_ON));
    own.files.retain(|file| !file.path.starts_with(ADD_ON));
    own.binaries.clear();
    let within: String = home.strip_prefix(root).ok()?.iter().map(|name| format!("{}/", name.display())).collect();
    let path_start = format!("path={}", quoted(&format!("res://{within}{ADD_ON}")));
    for file in &mut own.files {
        // A quote in the user's own text is escaped, so that cannot match.
        file.text = file.text.replace(&format!("path=\"{ADD_ON}"), path_start.trim_end_matches('"'));
    }
    Some([(folder.to_owned(), own), (home, add_on)])
}

/// The first folder that holds the add-on, among those that Godot scans.
fn find_add_on(folder: &Path) -> Option<PathBuf> {
    if folder.join(LANDMARK).exists() {
        return Some(folder.to_owned());
    }
    let entries = fs::read_dir(folder).ok()?.flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut inner: Vec<_> =
        visible.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir())).map(|entry| entry.path()).collect();
    inner.retain(|folder| !folder.join(".gdignore").exists() && !folder.join(PROJECT_FILE).exists());
    inner.sort();
    inner.iter().find_map(|folder| find_add_on(folder))
}
