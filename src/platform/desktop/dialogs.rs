//! The system's file dialogs.

use std::path::{Path, PathBuf};

use pollster::block_on;

use super::work;
use crate::platform::browse::Browse;
use crate::platform::job::Job;

/// Starts a job that shows a dialog at `near`. It gives `None` if that is cancelled or cannot be shown.
pub fn pick_path(
    job: &mut Job<Option<PathBuf>>,
    title: String,
    near: PathBuf,
    browse: Browse,
    wake: impl FnOnce() + Send + 'static,
) {
    work::run(move |_| show(&title, &near, browse), job.begin(wake));
}

fn show(title: &str, near: &Path, browse: Browse) -> Option<PathBuf> {
    let mut dialog = rfd::AsyncFileDialog::new().set_title(title);
    if let Some(folder) = near.ancestors().find(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    let picked = match browse {
        Browse::Open(extensions) => {
            let both_cases = extensions.split(' ').flat_map(|it| [it.to_owned(), it.to_uppercase()]);
            block_on(dialog.add_filter(extensions, &Vec::from_iter(both_cases)).pick_file())
        }
        Browse::Save(extension) => {
            let name = near.file_name().unwrap_or_default().to_string_lossy();
            block_on(dialog.add_filter(extension, &[extension]).set_file_name(name).save_file())
        }
        Browse::Folder => block_on(dialog.pick_folder()),
    };
    picked.map(|file| file.path().to_owned())
}
