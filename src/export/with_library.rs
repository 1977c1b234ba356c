//! Adding the compiled engine to an export.

use super::files::{Binary, Export, File, Slot};
use super::godot;
use super::library::Library;
use super::platform::Platform;

/// Where a file that needs the library waits for the user to bring that by hand.
fn inert_path(companion: &File) -> String {
    format!("{}.txt", companion.path)
}

impl Export {
    /// Says that the target runs a library, which it looks for in `folder`.
    pub(super) fn with_slot(mut self, library: Library, folder: &'static str, companions: Vec<File>) -> Self {
        self.files.extend(companions.iter().map(|file| File::new(inert_path(file), &file.text)));
        Self { slot: Some(Slot { library, folder, companions }), ..self }
    }

    /// Adds the page on getting the library by hand, which ends with the target's own last step.
    pub(super) fn with_instructions(mut self, last_step: &str) -> Self {
        if let Some(Slot { library, folder, .. }) = self.slot {
            self.files.push(File::new(format!("{folder}ropelab-library.txt"), library.instructions(last_step)));
        }
        self
    }

    /// The library that the target runs, if it runs one and [`add_library`](Self::add_library) has not been called.
    pub fn missing_library(&self) -> Option<Library> {
        self.slot.as_ref().map(|slot| slot.library)
    }

    /// The notes that will still hold once the library has been added.
    #[cfg(feature = "gui")]
    pub(crate) fn notes_with_library(&self) -> Vec<&String> {
        self.notes.iter().filter(|note| !godot::is_about_script_solver(note)).collect()
    }

    /// Puts the [missing library](Self::missing_library) where the target looks for it. With none, it does nothing.
    pub fn add_library(&mut self, bytes: Vec<u8>) {
        if let Some(Slot { library, folder, companions }) = self.slot.take() {
            self.files.retain(|file| companions.iter().all(|companion| file.path != inert_path(companion)));
            self.files.extend(companions);
            if library == Library::Godot {
                godot::forget_script_solver(self);
            }
            self.binaries.push(Binary { path: format!("{folder}{}", library.exported_name(Platform::host())), bytes });
        }
    }
}
