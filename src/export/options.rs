//! Choices that shape an export.

use super::source::Language;

/// Choices that shape an export.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Leaves out the scene, the look and the take. Only where [`is_data`](super::Target::is_data).
    pub physics_only: bool,
    /// Gives lengths in metres. Only where [`is_data`](super::Target::is_data).
    pub metres: bool,
    /// Makes y point up. Only where [`is_data`](super::Target::is_data).
    pub y_up: bool,
    /// What to name files and identifiers after, in place of the preset's name.
    pub stem: Option<String>,
    /// Only for [`Target::Source`](super::Target::Source), which writes JavaScript if there is none.
    pub language: Option<Language>,
}
