//! Writing an export without destroying anyone's work.
//!
//! The output folder holds a record of what was written there, as a fingerprint for each path.
//! A file is ropelab's own while it still matches.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::error::ExportError;
use super::files::Export;
use super::godot::project;
use super::text::fingerprint;
use super::unity;
use crate::preset::Transaction;

const RECORD: &str = ".ropelab-export";
const RECORD_HEADER: &str = "# Fingerprints of the files that ropelab wrote here, and so may replace.";

/// Which existing files a write may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only those that ropelab wrote and nobody has edited since.
    OwnFiles,
    /// Any: the user has been asked.
    Anything,
}

/// Carriage returns are left out, since version control may add them.
fn fingerprint_of(bytes: &[u8]) -> u64 {
    fingerprint(&Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r')))
}

/// The fingerprint of an ordinary file.
fn fingerprint_at(path: &Path) -> Option<u64> {
    path.is_file().then(|| fs::read(path).ok()).flatten().map(|bytes| fingerprint_of(&bytes))
}

/// The folder's record, which is empty if there is none. `None` means that something else has its name.
fn read_record(folder: &Path) -> Option<BTreeMap<String, u64>> {
    let path = folder.join(RECORD);
    if path.symlink_metadata().is_err() {
        return Some(BTreeMap::new());
    }
    let text = path.is_file().then(|| fs::read_to_string(path).ok())??;
    let entry = |line: &str| {
        let (print, path) = line.split_once(' ')?;
        Some((path.to_owned(), u64::from_str_radix(print, 16).ok()?))
    };
    Some(text.strip_prefix(RECORD_HEADER)?.lines().filter_map(entry).collect())
}

impl Export {
    /// Each folder that a write into `folder` touches, with what goes there. A Godot project has one add-on for all
    /// its folders, and keeps a preset's scene that has been edited since ropelab wrote it. A Unity project keeps
    /// its `.meta` files.
    fn parts(&self, folder: &Path) -> Vec<(PathBuf, Self)> {
        let mut parts = project::split(self, folder).map_or_else(|| vec![(folder.to_owned(), self.clone())], Vec::from);
        parts[0].1.keep_library_in_its_folder(folder);
        let record = read_record(folder).unwrap_or_default();
        let is_edited =
            |name: &str| record.get(name).zip(fingerprint_at(&folder.join(name))).is_some_and(|(a, b)| *a != b);
        parts[0].1.files.retain(|file| !(project::is_users_to_edit(&file.path) && is_edited(&file.path)));
        parts[0].1.files.retain(|file| !(unity::is_unitys_to_keep(&file.path) && folder.join(&file.path).exists()));
        parts
    }

    /// The files in `folder` that a write would replace though they are not ropelab's own.
    pub fn in_the_way(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        self.parts(folder.as_ref()).iter().flat_map(|(folder, part)| part.foreign_files(folder)).collect()
    }

    fn foreign_files(&self, folder: &Path) -> Vec<PathBuf> {
        let record = read_record(folder);
        let foreign = self.contents().filter(|&(name, bytes)| {
            let path = folder.join(name);
            let recorded = record.as_ref().and_then(|record| record.get(name)).copied();
            let harmless = |found: u64| recorded == Some(found) || found == fingerprint_of(bytes);
            path.symlink_metadata().is_ok() && !fingerprint_at(&path).is_some_and(harmless)
        });
        let names = foreign.map(|(name, _)| name).chain(record.is_none().then_some(RECORD));
        names.map(|name| folder.join(name)).collect()
    }

    /// Writes every file into `folder`, which it makes if need be, and returns their paths.
    /// Godot's add-on goes where the project has it, and a preset's scene that has been edited is left as it is.
    ///
    /// If any file is [in the way](Self::in_the_way) and may not be replaced, it writes none. Nor does it if one
    /// cannot be written, as on a full disk: the folder is left whole and old, or whole and new.
    pub fn write(&self, folder: impl AsRef<Path>, overwrite: Overwrite) -> Result<Vec<PathBuf>, ExportError> {
        let folder = folder.as_ref();
        let in_the_way = self.in_the_way(folder);
        if overwrite == Overwrite::OwnFiles && !in_the_way.is_empty() {
            return Err(ExportError::InTheWay(in_the_way));
        }
        let (parts, mut transaction) = (self.parts(folder), Transaction::default());
        parts.iter().try_for_each(|(folder, part)| part.stage(folder, &mut transaction))?;
        transaction.commit().map_err(|(path, cause)| ExportError::Write { path, cause })?;
        self.remove_moved_library(folder)?;
        Ok(parts.iter().flat_map(|(folder, part)| part.contents().map(|(name, _)| folder.join(name))).collect())
    }

    /// Removes ropelab's own copy of a library that has moved into its platform's folder.
    fn remove_moved_library(&self, folder: &Path) -> Result<(), ExportError> {
        let record = read_record(folder).unwrap_or_default();
        for name in self.moved_library_paths() {
            let path = folder.join(&name);
            if record.get(&name).is_some_and(|&print| fingerprint_at(&path) == Some(print)) {
                fs::remove_file(&path).map_err(|cause| ExportError::Write { path, cause })?;
            }
        }
        Ok(())
    }

    fn stage(&self, folder: &Path, transaction: &mut Transaction) -> Result<(), ExportError> {
        let mut record = read_record(folder).unwrap_or_default();
        let failed = |path: PathBuf| |cause| ExportError::Write { path, cause };
        for (name, bytes) in self.contents() {
            let (path, print) = (folder.join(name), fingerprint_of(bytes));
            // A file that is already right is neither touched nor claimed: it may be the user's original.
            if fingerprint_at(&path) != Some(print) {
                transaction.write(&path, bytes).map_err(failed(path))?;
                record.insert(name.to_owned(), print);
            }
        }
        let lines: String = record.iter().map(|(path, print)| format!("{print:016x} {path}\n")).collect();
        let path = folder.join(RECORD);
        transaction.write(&path, format!("{RECORD_HEADER}\n{lines}").as_bytes()).map_err(failed(path))
    }

    /// The paths that a write would make or replace, apart from the record.
    #[cfg(feature = "cli")]
    pub(crate) fn changed_paths(&self, folder: &Path) -> Vec<PathBuf> {
        self.parts(folder).iter().flat_map(|(folder, part)| part.differing_paths(folder)).collect()
    }

    #[cfg(feature = "cli")]
    fn differing_paths(&self, folder: &Path) -> Vec<PathBuf> {
        let paths = self.contents().map(|(name, bytes)| (folder.join(name), fingerprint_of(bytes)));
        paths.filter(|(path, print)| fingerprint_at(path) != Some(*print)).map(|(path, _)| path).collect()
    }
}
