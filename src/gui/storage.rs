//! Loading and saving a document.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::document::{Document, Link};
use crate::import::read_bounded;
#[cfg(target_family = "wasm")]
use crate::platform::copies::{self, Pictures};
use crate::platform::{IN_BROWSER, files};
use crate::preset::{PresetError, relative_path};
use crate::scene::Preset;
use crate::sheet::{SpriteSheet, is_aseprite};

/// A preset to open.
#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    File(PathBuf),
    /// By its name in the gallery.
    BuiltIn(&'static str),
    Link(Link),
}

impl Start {
    /// The link in an argument of the program, unless a file has that name.
    #[cfg(not(target_family = "wasm"))]
    pub fn link_in(argument: &Path) -> Option<Self> {
        Link::within(argument.to_str()?).ok().filter(|_| !files::exists(argument)).map(Self::Link)
    }
}

/// Turns a title into a file name.
pub fn slug(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).collect();
    if words.is_empty() { "rope".to_owned() } else { words.join("-").to_lowercase() }
}

/// Whether a file's name, or the bytes that it starts with, are those of a picture in any format.
pub fn looks_like_picture(path: &Path, start: &[u8]) -> bool {
    image::ImageFormat::from_path(path).is_ok() || image::guess_format(start).is_ok() || is_aseprite(path, start)
}

pub fn is_picture(path: &Path) -> bool {
    looks_like_picture(path, &start_of(path))
}

/// Whether a file is one that only the player can wear.
pub fn is_animation(path: &Path) -> bool {
    is_aseprite(path, &start_of(path))
}

pub fn read_sprite_sheet(path: &Path) -> Result<SpriteSheet, String> {
    SpriteSheet::read(path, read_import(&GivenFiles::new(), path))
}

fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if files::is_file(path) {
        // Whatever goes on to read the file reports a failure.
        let _ = files::open(path).and_then(|file| file.take(32).read_to_end(&mut start));
    }
    start
}

/// The file name of each picture that a preset names, and of each file of its level.
#[cfg(target_family = "wasm")]
pub fn picture_names(preset: &Preset) -> Vec<PathBuf> {
    let (mut own, of_level) = (preset.clone(), preset.scene.level.iter().flat_map(|level| &level.files));
    own.paths_mut().map(|path| &*path).chain(of_level).map(|path| files::absolute(Path::new(path))).collect()
}

/// Those pictures of a preset that `find` has.
#[cfg(target_family = "wasm")]
pub fn gather_pictures(preset: &Preset, find: impl Fn(&Path) -> Option<Vec<u8>>) -> Pictures {
    picture_names(preset).into_iter().filter_map(|name| find(&name).map(|bytes| (name, bytes))).collect()
}

pub fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|found| ["csv", "tsv"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The bytes of the files that a browser has just been given, by file name. On the desktop there are none.
pub type GivenFiles = BTreeMap<PathBuf, Vec<u8>>;

/// Reads a recording, or one file of a level.
pub fn read_import(given: &GivenFiles, path: &Path) -> io::Result<Vec<u8>> {
    match path.file_name().and_then(|name| given.get(Path::new(name))) {
        Some(bytes) => Ok(bytes.clone()),
        None if files::is_file(path) => read_bounded(files::open(path)?),
        None if IN_BROWSER => Err(io::Error::other("this browser has no copy of it, so drop it on the page")),
        None => Err(io::Error::other("there is no such file")),
    }
}

pub fn load(start: &Start) -> Result<Document, Box<dyn Error>> {
    Ok(match start {
        Start::File(path) => load_file(path).map_err(|error| match is_picture(path) {
            true => Box::<dyn Error>::from(format!("{} is a picture, and not a preset", path.display())),
            false => error.into(),
        })?,
        Start::Link(link) => Document::new(link.preset()?),
        Start::BuiltIn(name) => {
            Document::new(Preset::built_in(name).ok_or_else(|| format!("no built-in preset is called {name}"))?)
        }
    })
}

fn load_file(path: &Path) -> Result<Document, PresetError> {
    Document::from_file(files::absolute(path), files::read_preset_text(path)?).map_err(|error| error.in_file(path))
}

/// Reads the document's file again, as an edit that can be undone.
pub fn reload(document: &mut Document) -> Result<(), PresetError> {
    if let Some(path) = document.file() {
        document.reload(load_file(path)?);
    }
    Ok(())
}

/// Whether saving at `path` would destroy text that this document has not seen.
pub fn would_overwrite(document: &Document, path: &Path) -> bool {
    let is_unchanged = || files::read_preset_text(path).is_ok_and(|text| text == document.text());
    #[cfg(target_family = "wasm")]
    let is_unchanged = || is_unchanged() && copies::is_as_opened(path);
    files::exists(path) && !(document.file() == Some(&files::absolute(path)) && is_unchanged())
}

/// Saves the preset, and makes `path` the document's file. A failure changes nothing.
pub fn save(document: &mut Document, path: &Path) -> Result<(), PresetError> {
    let path = files::absolute(path);
    let mut preset = document.content().whole();
    for picture in preset.paths_mut() {
        if document.folder() != path.parent() || Path::new(picture).is_absolute() {
            *picture = picture_path(path.parent(), &document.folder().unwrap_or(Path::new("")).join(&picture));
        }
    }
    let text = files::write_preset(&path, &preset, document.text())?;
    #[cfg(target_family = "wasm")]
    {
        copies::keep(&path, &text, &gather_pictures(&preset, copies::picture));
        copies::mark_as_opened(&path);
    }
    document.mark_saved(path, text, preset);
    Ok(())
}

/// How a preset in `folder` names a picture or a level. The path is absolute while the preset has no folder.
pub fn picture_path(folder: Option<&Path>, picture: &Path) -> String {
    let picture = files::absolute(picture);
    let relative = folder.filter(|_| !IN_BROWSER).map(|folder| relative_path(folder, &picture));
    relative.unwrap_or_else(|| picture.to_string_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Look;

    #[test]
    fn a_picture_is_still_found_after_saving_into_another_folder() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir(root.path().join("art")).unwrap();
        let first = root.path().join("art/rope.ron");
        Preset { look: Look::Sprite { path: "link.png".into() }, ..Preset::default() }.save(&first).unwrap();
        let mut document = load_file(&first).unwrap();
        save(&mut document, &root.path().join("rope.ron")).unwrap();
        assert_eq!(document.preset().look, Look::Sprite { path: "art/link.png".into() });
        std::fs::create_dir_all(root.path().join("ropes/old")).unwrap();
        for (file, picture) in [("ropes/old/a.ron", "../../art/link.png"), ("ropes/a.ron", "../art/link.png")] {
            save(&mut document, &root.path().join(file)).unwrap();
            assert_eq!(document.preset().look, Look::Sprite { path: picture.into() });
        }
        assert!(!document.is_unsaved());
    }
}
