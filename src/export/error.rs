//! Why an export fails.

use std::io;
use std::path::PathBuf;
use std::str::FromStr;

use super::platform::Platform;
use super::target::Target;
use crate::scene::Invalid;

/// Why an export could not be made or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// No target has this name.
    #[error("unknown target `{0}`; the targets are {names}", names = Target::names())]
    UnknownTarget(String),
    /// No platform has this name.
    #[error("unknown platform `{0}`; the platforms are {names}", names = platform_names())]
    UnknownPlatform(String),
    /// An option for data was given to a target that is code.
    #[error("physics only, metres and y-up apply to `ron` and `json`, not to `{0}`")]
    DataOption(Target),
    /// A language was given to a target that has its own.
    #[error("a language applies to `source`, not to `{0}`")]
    LanguageOption(Target),
    /// The preset breaks a rule of the format.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// These files are in the way, so nothing was written.
    #[error("ropelab did not write these files, or they were edited since: {}", list(.0))]
    InTheWay(Vec<PathBuf>),
    /// A file or folder could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// Which one.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

fn list(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}

fn platform_names() -> String {
    Platform::all().map(|platform| platform.to_string()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Platform {
    type Err = ExportError;

    fn from_str(name: &str) -> Result<Self, ExportError> {
        let known = Self::all().find(|platform| platform.to_string().eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| ExportError::UnknownPlatform(name.to_owned()))
    }
}

impl FromStr for Target {
    type Err = ExportError;

    fn from_str(name: &str) -> Result<Self, ExportError> {
        let known = Self::ALL.iter().find(|target| target.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| ExportError::UnknownTarget(name.to_owned()))
    }
}
