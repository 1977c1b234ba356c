//! Adding the compiled engine to an export, and saying what each platform will then run.

use std::path::Path;

use super::files::{Binary, Export, File, Slot};
use super::library::{Build, Library};
use super::platform::Platform;
use super::target::Target;
use super::{godot, unity};

/// Where a file that needs the library waits for the user to bring that by hand.
fn inert_path(companion: &File) -> String {
    format!("{}.txt", companion.path)
}

impl Slot {
    fn library(&self) -> Library {
        match self.target {
            Target::Godot => Library::Godot,
            Target::Js => Library::Wasm,
            _ => Library::Native,
        }
    }

    /// The folder of one platform's library. Godot looks in one folder, where names tell its libraries apart.
    fn folder_of(&self, platform: Platform) -> String {
        match self.library() {
            Library::Native => format!("{}{platform}/", self.folder),
            _ => self.folder.to_owned(),
        }
    }

    /// Which of these platforms run the full engine, and what the rest do.
    fn engines(&self, platforms: &[impl ToString]) -> String {
        let names = platforms.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let has_fallback = matches!(self.target, Target::Godot | Target::Love | Target::Unity);
        let without = if has_fallback { "runs the portable solver" } else { "cannot run the ropes" };
        match self.library() {
            Library::Wasm if !names.is_empty() => "Every platform runs the full engine, as WebAssembly.".into(),
            _ if names.is_empty() => format!("No library comes with this export. A platform with none {without}."),
            _ => format!("The full engine comes for {names}. A platform with no library {without}."),
        }
    }
}

impl Export {
    /// Says that the target runs a library, which it looks for in `folder`.
    pub(super) fn with_slot(mut self, target: Target, folder: &'static str, companions: Vec<File>) -> Self {
        self.files.extend(companions.iter().map(|file| File::new(inert_path(file), &file.text)));
        Self { slot: Some(Slot { target, folder, companions, brought: Vec::new() }), ..self }
    }

    /// Adds the page on getting the library by hand, which ends with the target's own last step.
    pub(super) fn with_instructions(mut self, last_step: &str) -> Self {
        if let Some(slot) = &self.slot {
            let text = slot.library().instructions(last_step);
            self.files.push(File::new(format!("{}ropelab-library.txt", slot.folder), text));
        }
        self
    }

    /// The library that the target runs, if it runs one and none has been [added](Self::add_library).
    pub fn missing_library(&self) -> Option<Library> {
        self.slot.as_ref().filter(|slot| slot.brought.is_empty()).map(Slot::library)
    }

    /// Says which platforms run the full engine, and what the rest do. `None` if the target has no library.
    pub fn engines(&self) -> Option<String> {
        self.slot.as_ref().map(|slot| slot.engines(&slot.brought))
    }

    /// What [`engines`](Self::engines) will say once these platforms have their libraries.
    #[cfg(feature = "gui")]
    pub(crate) fn engines_with(&self, platforms: &[Platform]) -> Option<String> {
        self.slot.as_ref().map(|slot| slot.engines(platforms))
    }

    /// The notes that will still hold once the library has been added.
    #[cfg(feature = "gui")]
    pub(crate) fn notes_with_library(&self) -> Vec<&String> {
        self.notes.iter().filter(|note| !godot::is_about_script_solver(note)).collect()
    }

    /// Puts this machine's [missing library](Self::missing_library) beside the code that loads it.
    /// If none is missing, it does nothing.
    pub fn add_library(&mut self, bytes: Vec<u8>) {
        self.add_builds(vec![Build::new(Platform::host(), bytes)], false);
    }

    /// As [`add_library`](Self::add_library), for any platforms. With `in_folders`, a native library goes in a folder
    /// that is named for its platform. Any but this machine's always does.
    pub fn add_builds(&mut self, builds: Vec<Build>, in_folders: bool) {
        let Some(mut slot) = self.slot.take_if(|slot| slot.brought.is_empty() && !builds.is_empty()) else { return };
        self.files.retain(|file| slot.companions.iter().all(|companion| file.path != inert_path(companion)));
        self.files.append(&mut slot.companions);
        if slot.target == Target::Godot {
            godot::forget_script_solver(self);
        }
        for build in builds {
            let platform = build.platform;
            let is_beside = !in_folders && platform == Platform::host();
            let folder = if is_beside { slot.folder.to_owned() } else { slot.folder_of(platform) };
            let path = format!("{folder}{}", slot.library().exported_name(platform));
            slot.brought.push(build.to_string());
            if slot.target == Target::Unity {
                self.files.extend((!is_beside).then(|| unity::meta_file(folder.trim_end_matches('/'))));
                self.files.push(unity::plugin_meta_file(&path, platform));
            }
            self.binaries.push(Binary { path, bytes: build.bytes });
            if let Some(bytes) = build.import_library.filter(|_| slot.target == Target::C) {
                self.binaries.push(Binary { path: format!("{folder}{}", Build::IMPORT_LIBRARY), bytes });
            }
        }
        self.slot = Some(slot);
    }

    /// The two places that this machine's native library can have: beside the code, and in its platform's folder.
    /// A game must not have both. Unity refuses that, and any other game might load the older one.
    fn host_folders(&self) -> Option<(&'static str, String)> {
        let slot = self.slot.as_ref().filter(|slot| slot.library() == Library::Native)?;
        Some((slot.folder, slot.folder_of(Platform::host())))
    }

    /// If `out` has this machine's library in its platform's folder already, the new one goes there too.
    pub(super) fn keep_library_in_its_folder(&mut self, out: &Path) {
        let name = Library::Native.file_name();
        let Some((beside, own)) = self.host_folders().filter(|(_, own)| out.join(own).join(&name).exists()) else {
            return;
        };
        let paths = self.files.iter_mut().map(|it| &mut it.path).chain(self.binaries.iter_mut().map(|it| &mut it.path));
        for path in paths {
            if let Some(part) = host_library_parts().into_iter().find(|part| path.strip_prefix(beside) == Some(part)) {
                *path = format!("{own}{part}");
            }
        }
    }

    /// The paths beside the code that are no longer needed, since this export has their files in a platform's folder.
    pub(super) fn moved_library_paths(&self) -> Vec<String> {
        let Some((beside, own)) = self.host_folders() else { return Vec::new() };
        let is_moved = |part: &String| self.contents().any(|(path, _)| path.strip_prefix(&own) == Some(part));
        host_library_parts().into_iter().filter(is_moved).map(|part| format!("{beside}{part}")).collect()
    }
}

/// The names of this machine's native library, and of the files that go with it.
fn host_library_parts() -> [String; 3] {
    let name = Library::Native.file_name();
    [format!("{name}.meta"), name, Build::IMPORT_LIBRARY.to_owned()]
}
