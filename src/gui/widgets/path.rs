//! Asking for a path. System dialogs can be missing or broken, so it can always be typed.

use std::path::{Path, PathBuf};

use eframe::egui::{Margin, Response, TextEdit, Ui};

use super::{from_right, strip};
use crate::gui::theme::ROW;

/// What the Browse button looks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Browse {
    /// A file with this extension.
    Open(&'static str),
    /// A place for a file with this extension.
    Save(&'static str),
    Folder,
}

/// The path that a person means by some text: without quotes round it, and with `~` for their home.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// A field for a path beside a Browse button. The response is the field's, and is changed by either.
pub fn path_field(ui: &mut Ui, name: &str, text: &mut String, browse: Browse) -> Response {
    strip(ui, ROW, |ui| {
        from_right(ui, |ui| {
            let picked = ui.button("Browse…").clicked().then(|| system_dialog(name, &typed_path(text), browse));
            let field = TextEdit::singleline(text).margin(Margin::symmetric(6, 3)).desired_width(ui.available_width());
            let mut response = ui.add(field).accessible_name(name);
            if let Some(path) = picked.flatten() {
                *text = path.display().to_string();
                response.mark_changed();
            }
            response
        })
    })
}

fn system_dialog(title: &str, near: &Path, browse: Browse) -> Option<PathBuf> {
    let mut dialog = rfd::FileDialog::new().set_title(title);
    if let Some(folder) = near.ancestors().find(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    match browse {
        Browse::Open(extension) => dialog.add_filter(extension, &[extension, &extension.to_uppercase()]).pick_file(),
        Browse::Save(extension) => {
            let name = near.file_name().unwrap_or_default().to_string_lossy();
            dialog.add_filter(extension, &[extension]).set_file_name(name).save_file()
        }
        Browse::Folder => dialog.pick_folder(),
    }
}
