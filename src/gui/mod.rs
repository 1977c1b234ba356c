//! The workbench window.
//!
//! It keeps three kinds of state apart: the document, which is saved and can be undone; the `session`, which is
//! simulated from it; and the `view`. Panels read them and emit `request`s, and `apply` alone carries those out.
//! Start reading at `frame`, which runs one frame. `tests/layers.rs` lists the modules from the bottom up.

mod app;
mod apply;
#[cfg(target_family = "wasm")]
mod browser;
mod canvas;
mod command_ui;
mod commands;
#[cfg(target_family = "wasm")]
mod copies;
mod dialogs;
mod export_panel;
mod figure;
mod files;
mod frame;
mod icons;
mod import_forms;
mod importing;
#[cfg(not(target_family = "wasm"))]
mod launch;
mod layout;
mod links;
#[cfg(target_family = "wasm")]
mod page_imports;
mod panels;
mod pending;
mod plots;
mod recovery;
mod refusal;
mod request;
mod rescale_form;
mod screenshot;
mod session;
mod solver_loss;
mod storage;
mod study;
#[cfg(all(test, feature = "gui-tests"))]
mod tests;
mod theme;
mod view;
mod wearing;
mod widgets;

#[cfg(target_family = "wasm")]
pub use browser::main;
#[cfg(not(any(feature = "cli", target_family = "wasm")))]
pub use launch::main;
#[cfg(feature = "cli")]
pub(crate) use {launch::open, storage::Start};
