//! Saves a changed preset, for the commands that make one preset from another.

use std::path::Path;

use super::failure::{Failure, Outcome};
use super::input::Source;
use super::output::{Output, commit, is_standard_output};
use crate::preset::{folder_of, relative_path, text_to_replace};
use crate::scene::Preset;

impl Source {
    /// Writes a preset that was made from this one, with its comments. `out` may be this one's own file. The files that
    /// the preset names, absolutely or from this one's folder, are named from the new folder.
    pub fn save_as(&self, mut preset: Preset, out: &Path) -> Outcome {
        let (mut output, is_printed) = (Output::open(out)?, is_standard_output(out));
        let (from, to) = (folder_of(&self.path), folder_of(if is_printed { &self.path } else { out }));
        for path in preset.paths_mut().filter(|path| from != to || Path::new(path).is_absolute()) {
            *path = relative_path(to, &from.join(&path));
        }
        // A file that is there already has comments and headers of its own to keep.
        let original = if out.is_file() && !is_printed { text_to_replace(out) } else { self.text.clone() };
        output.write(preset.text_to_save(out, &original).map_err(|error| Failure::Input(error.to_string()))?)?;
        commit([output])
    }
}
