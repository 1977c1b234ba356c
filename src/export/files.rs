//! An export in memory.

use super::target::Target;
use super::unsupported::{Feature, Notes};

/// One file of an export.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Where it goes within the output folder, with `/` between the parts.
    pub path: String,
    /// What it holds.
    pub text: String,
}

impl File {
    pub(super) fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }
}

/// A file of an export that is not text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Binary {
    /// Where it goes within the output folder, with `/` between the parts.
    pub path: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

/// Where a target looks for its library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub target: Target,
    /// Within the output folder. It is empty, or ends in `/`.
    pub folder: &'static str,
    /// Files that would be an error without the library. Until it is added, their names end in `.txt`.
    pub companions: Vec<File>,
    /// The builds that have been added, in words.
    pub brought: Vec<String>,
}

/// An export in memory, ready to be shown or written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The files. The first holds the preset.
    pub files: Vec<File>,
    /// The files that are not text, such as a [library](Self::add_library).
    pub binaries: Vec<Binary>,
    /// The few lines that put them to use, in the target's own language.
    pub usage: String,
    /// A sentence for each thing in the preset that the target does not carry.
    pub notes: Vec<String>,
    /// What the preset uses and the target cannot do. Each has a sentence in `notes`.
    pub unsupported: Vec<Feature>,
    pub(super) slot: Option<Slot>,
}

impl Export {
    pub(super) fn from_parts(files: Vec<File>, usage: String, notes: Notes) -> Self {
        let Notes { sentences: notes, unsupported, .. } = notes;
        Self { files, binaries: Vec::new(), usage, notes, unsupported, slot: None }
    }

    /// The path and the bytes of every file, whether text or not.
    pub fn contents(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let text = self.files.iter().map(|file| (file.path.as_str(), file.text.as_bytes()));
        text.chain(self.binaries.iter().map(|file| (file.path.as_str(), file.bytes.as_slice())))
    }
}

/// A file from the `runtimes` folder, to be exported under the same path within its runtime.
macro_rules! runtime_file {
    ($runtime:literal, $path:expr) => {
        File::new($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/runtimes/", $runtime, "/", $path)))
    };
}
pub(super) use runtime_file;
