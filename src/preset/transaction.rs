//! Changing several files so that either all of them change or none does.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::replace::{Replacement, Staged, copy_owner_and_permissions};
use super::temporary::{Temporary, folder_of, without_interruption};

/// Changes that are prepared one by one and then made together. If it is dropped, nothing has changed.
#[derive(Default)]
pub(crate) struct Transaction {
    changes: Vec<Change>,
    /// The folders that it made, innermost first. They come last so that they are empty when they are dropped.
    folders: Vec<Temporary>,
}

struct Change {
    path: PathBuf,
    new: Staged,
    /// A copy of what was there. It is made beforehand, so that undoing takes no room on the disk.
    old: Option<Temporary>,
}

impl Transaction {
    /// Prepares to write a file, in a folder that need not exist yet.
    pub fn write(&mut self, path: &Path, contents: &[u8]) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<_> = folder_of(path).ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            self.folders.insert(0, Temporary::folder(folder)?);
        }
        let new = Replacement::holding(path, contents)?;
        self.changes.push(Change { path: new.path.clone(), old: back_up(&new.path)?, new });
        Ok(())
    }

    /// Makes every change. If one fails, it undoes those before it and returns that one's path.
    pub fn commit(self) -> Result<(), (PathBuf, io::Error)> {
        without_interruption(|| {
            self.changes.iter().enumerate().try_for_each(|(done, change)| {
                change.new.commit().map_err(|cause| {
                    self.changes[..done].iter().rev().for_each(Change::undo);
                    (change.path.clone(), cause)
                })
            })
        })
    }
}

impl Change {
    /// A failure is ignored, since the one that led here is the one to report.
    fn undo(&self) {
        match &self.old {
            Some(old) => drop(old.rename_to(&self.path)),
            None if self.path.is_file() => drop(fs::remove_file(&self.path)),
            None => {}
        }
    }
}

/// A copy of the ordinary file at `path`, if there is one.
fn back_up(path: &Path) -> io::Result<Option<Temporary>> {
    if !path.is_file() {
        return Ok(None);
    }
    let (mut original, (temporary, mut copy)) = (File::open(path)?, Temporary::beside(path)?);
    copy_owner_and_permissions(&original.metadata()?, &copy);
    io::copy(&mut original, &mut copy)?;
    Ok(Some(temporary))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_that_fails_undoes_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let [replaced, added, last] = ["replaced", "new/deep/added", "last"].map(|name| folder.path().join(name));
        fs::write(&replaced, "old").unwrap();

        let mut transaction = Transaction::default();
        transaction.write(&replaced, b"new").unwrap();
        transaction.write(&added, b"new").unwrap();
        transaction.write(&last, b"new").unwrap();
        // No file can take a folder's name.
        fs::create_dir(&last).unwrap();

        assert_eq!(transaction.commit().unwrap_err().0, last);
        assert_eq!(fs::read_to_string(replaced).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
