//! The files of one import: their limits of size, and errors that name them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;

const MAX_FILE_MIB: usize = 64;
/// Over a level and all the files that it names.
const MAX_TOTAL_MIB: usize = 256;

/// Why a file cannot be imported.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct ImportError {
    pub path: PathBuf,
    pub cause: String,
}

impl ImportError {
    pub(super) fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Gives a file's bytes, as a rule through [`read_bounded`].
pub type ReadFile<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// Reads to the end, or fails as soon as the limit of one file is passed.
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), MAX_FILE_MIB << 20);
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    let too_large = || io::Error::other(format!("it is too large: the limit is {MAX_FILE_MIB} MiB a file"));
    (bytes.len() <= limit).then_some(bytes).ok_or_else(too_large)
}

pub(super) struct Files<'a> {
    read: ReadFile<'a>,
    total_bytes: usize,
    /// Every file that has been read.
    pub seen: BTreeSet<PathBuf>,
}

impl<'a> Files<'a> {
    pub fn new(read: ReadFile<'a>) -> Self {
        Self { read, total_bytes: 0, seen: BTreeSet::new() }
    }

    /// `what` is the file's part in the import, such as "tileset".
    pub fn bytes(&mut self, path: &Path, what: &str) -> Result<Vec<u8>, ImportError> {
        let bytes =
            (self.read)(path).map_err(|why| ImportError::new(path, format!("this {what} cannot be read: {why}")))?;
        self.total_bytes += bytes.len();
        if self.total_bytes > MAX_TOTAL_MIB << 20 {
            return Err(ImportError::new(path, format!("with it, the level is over the limit of {MAX_TOTAL_MIB} MiB")));
        }
        self.seen.insert(path.to_owned());
        Ok(bytes)
    }

    pub fn text(&mut self, path: &Path, what: &str) -> Result<String, ImportError> {
        self.bytes(path, what).map(|bytes| UTF_8.decode(&bytes).0.into_owned())
    }
}

/// The file that `name` means when the file at `from` gives it.
pub(super) fn beside(from: &Path, name: &str) -> PathBuf {
    from.parent().unwrap_or(Path::new("")).join(name.replace('\\', "/"))
}
