//! The workbench window.
#![allow(dead_code, unused_imports)]

mod export_panel;
mod icons;
mod study;
mod theme;
mod widgets;

use std::path::PathBuf;

/// A preset to open.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Start {
    File(PathBuf),
    /// By its name in the gallery.
    BuiltIn(&'static str),
}

/// Opens the workbench, and returns when it is closed.
pub(crate) fn open(_start: Option<Start>) -> Result<(), String> {
    Err("the window is not built yet".to_owned())
}
