//! Where an export goes: into a folder, or in a browser into a download, with its library if it runs one.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Grid, Ui};

use crate::export::{Build, Export, ExportError, Library, Overwrite, Platform};
use crate::gui::theme::ROW;
use crate::gui::widgets::{Tone, banner, job_row, note, path_field, primary_button, repainter, strip, typed_path};
use crate::platform::files::{absolute, write_export};
use crate::platform::job::Job;
use crate::platform::{Browse, IN_BROWSER, library};

/// An export as it was when the button was pressed, and the folder for it.
struct Order {
    export: Export,
    folder: PathBuf,
}

/// The outcome of the last write.
enum Status {
    Done(String),
    /// Nothing was written, because of these files.
    Asking(Order, Vec<PathBuf>),
    /// Nothing was written, since the library could not be had.
    NoLibrary(Order, String),
    Failed(String),
}

/// It gives each platform's library, or why one cannot be had.
pub type LibraryJob = Job<Result<Vec<Build>, String>>;

pub struct Writing {
    /// Starts the job. Tests replace it, since the real one may run Cargo.
    pub obtain: fn(&mut LibraryJob, Library, Vec<Platform>, &Context),
    folder: String,
    /// The folder that was last suggested. It follows the preset's file until the user edits it or writes to it.
    suggested_folder: String,
    without_library: bool,
    /// Those whose native libraries are brought. There is always one.
    platforms: Vec<Platform>,
    library: LibraryJob,
    /// What is to be written once the job has the library.
    waiting: Option<Order>,
    status: Option<Status>,
}

impl Default for Writing {
    fn default() -> Self {
        Self {
            obtain: |job, wanted, platforms, ctx| library::obtain(job, wanted, platforms, repainter(ctx)),
            folder: String::new(),
            suggested_folder: String::new(),
            without_library: false,
            platforms: vec![Platform::host()],
            library: Job::default(),
            waiting: None,
            status: None,
        }
    }
}

impl Writing {
    /// Suggests a folder beside the preset's file.
    pub fn follow(&mut self, file: Option<&Path>) {
        if self.folder == self.suggested_folder {
            let beside = file.and_then(Path::parent).map_or_else(|| PathBuf::from("~"), Path::to_owned);
            self.suggested_folder = beside.join("ropelab-export").display().to_string();
            self.folder.clone_from(&self.suggested_folder);
        }
    }

    pub fn forget_status(&mut self) {
        self.status = None;
    }

    /// Writes the export that was waiting for its library, if that has come. True if it has.
    pub fn poll(&mut self) -> bool {
        let Some((result, mut order)) = self.library.poll().and_then(|it| Some((it, self.waiting.take()?))) else {
            return false;
        };
        match result.unwrap_or_else(|failed| Err(failed.to_string())) {
            Ok(builds) => {
                let in_folders = builds.len() > 1;
                order.export.add_builds(builds, in_folders);
                self.write(order, Overwrite::OwnFiles);
            }
            Err(why) => self.status = Some(Status::NoLibrary(order, why)),
        }
        true
    }

    /// The outcome in a sentence, for a user who is looking at another panel.
    pub fn outcome(&self) -> (Tone, &str) {
        match &self.status {
            Some(Status::Done(text)) => (Tone::Info, text),
            _ => (Tone::Warning, "The export has not been written. The Export panel says why."),
        }
    }

    /// The library that would come with the export.
    pub fn library_for(&self, export: &Export) -> Option<Library> {
        export.missing_library().filter(|&library| library::can_obtain(library) && !self.without_library)
    }

    /// `name` is what a zip is called.
    pub fn show(&mut self, ui: &mut Ui, export: &Export, name: &str) {
        if export.missing_library().is_some_and(library::can_obtain) {
            let mut bring = !self.without_library;
            let tick = strip(ui, ROW - 4.0, |ui| ui.checkbox(&mut bring, "Bring the library"));
            tick.on_hover_text("Adds the compiled engine that these files load, so that the folder runs as it is.");
            self.without_library = !bring;
        } else if export.missing_library().is_some() {
            note(ui, "A page cannot bring the native library. In the zip, ropelab-library.txt says how to get it.");
        }
        let wanted = self.library_for(export);
        if wanted.is_some_and(|library| library != Library::Wasm) {
            self.pick_platforms(ui);
        }
        let platforms = wanted.map_or_else(Vec::new, |library| library.platforms_to_build(&self.platforms));
        if let Some(engines) = export.engines_with(&platforms) {
            note(ui, &engines);
        }
        if !IN_BROWSER && path_field(ui, "Export folder", &mut self.folder, Browse::Folder).changed() {
            self.status = None;
        }
        let (count, mut clicked) = (export.files.len(), false);
        let verb = if IN_BROWSER { "Download" } else { "Write" };
        let label = match platforms.len() {
            0 => format!("{verb} {}", files(count)),
            1 => format!("{verb} {} and the library", files(count)),
            libraries => format!("{verb} {} and {libraries} libraries", files(count)),
        };
        job_row(ui, &mut self.library, |ui, _| {
            clicked =
                ui.add_enabled_ui(!self.folder.trim().is_empty(), |ui| primary_button(ui, &label)).inner.clicked();
        });
        if clicked {
            let folder = if IN_BROWSER { name.into() } else { typed_path(&self.folder) };
            let order = Order { export: export.clone(), folder };
            (self.suggested_folder, self.status) = (String::new(), None);
            match wanted {
                Some(library) => {
                    (self.obtain)(&mut self.library, library, platforms, ui);
                    self.waiting = Some(order);
                }
                None => self.write(order, Overwrite::OwnFiles),
            }
        }
        if self.library.is_running() {
            note(ui, library::WAITING);
        }
        self.show_status(ui);
        if IN_BROWSER {
            note(ui, "The live link needs the desktop app, since a page cannot save into your game’s folder.");
        }
    }

    fn pick_platforms(&mut self, ui: &mut Ui) {
        Grid::new("Platforms").min_col_width(ui.available_width() / 2.0 - 8.0).show(ui, |ui| {
            for (place, platform) in Platform::all().enumerate() {
                let mut ticked = self.platforms.contains(&platform);
                let is_the_only_one = self.platforms == [platform];
                if ui.checkbox(&mut ticked, platform.to_string()).changed() {
                    self.platforms.retain(|&other| other != platform);
                    self.platforms.extend(ticked.then_some(platform));
                    // Clearing the last tick clears Bring the library instead.
                    if is_the_only_one {
                        (self.without_library, self.platforms) = (true, vec![platform]);
                    }
                }
                if place % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    }

    fn show_status(&mut self, ui: &mut Ui) {
        let answer = match &self.status {
            None => None,
            Some(Status::Done(text)) => banner(ui, Tone::Info, text, &[]),
            Some(Status::Failed(text)) => banner(ui, Tone::Error, text, &[]),
            Some(Status::NoLibrary(_, why)) => banner(ui, Tone::Error, why, &["Go on without it"]),
            Some(Status::Asking(_, paths)) => {
                let names: Vec<_> = paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy())).collect();
                let text = format!("These were not written by ropelab, or were edited since: {}.", names.join(", "));
                banner(ui, Tone::Warning, &text, &["Replace them", "Keep them"])
            }
        };
        match answer.and_then(|button| Some((button, self.status.take()?))) {
            Some((0, Status::Asking(order, _))) => self.write(order, Overwrite::Anything),
            Some((0, Status::NoLibrary(order, _))) => self.write(order, Overwrite::OwnFiles),
            _ => {}
        }
    }

    fn write(&mut self, order: Order, overwrite: Overwrite) {
        self.status = Some(match write_export(&order.folder, &order.export, overwrite) {
            Ok(paths) if IN_BROWSER => Status::Done(format!("Downloaded {}", paths[0].display())),
            Ok(paths) => {
                Status::Done(format!("Wrote {} into {}", files(paths.len()), absolute(&order.folder).display()))
            }
            Err(ExportError::InTheWay(paths)) => Status::Asking(order, paths),
            Err(error) => Status::Failed(error.to_string()),
        });
    }
}

fn files(count: usize) -> String {
    if count == 1 { "1 file".to_owned() } else { format!("{count} files") }
}
