//! What a file dialog is for.

/// What a dialog asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Browse {
    /// A file with one of these extensions, which are parted by spaces.
    Open(&'static str),
    /// A place for a file with this extension.
    Save(&'static str),
    Folder,
}
