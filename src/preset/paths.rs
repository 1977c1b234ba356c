//! The paths by which a preset names other files.

use std::path::{Path, PathBuf};

use crate::scene::{Look, Preset};

impl Preset {
    /// The path of each file that it names.
    pub(crate) fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let own_looks = self.scene.ropes.iter_mut().filter_map(|rope| rope.look.as_mut());
        let sprites = own_looks.chain([&mut self.look]).filter_map(|look| match look {
            Look::Sprite { path } if !path.is_empty() => Some(path),
            _ => None,
        });
        let backdrop = self.scene.backdrop.as_mut().map(|backdrop| &mut backdrop.path);
        let character = self.scene.player.iter_mut().flat_map(|player| &mut player.sprite).map(|it| &mut it.path);
        sprites
            .chain(character.filter(|path| !path.is_empty()))
            .chain(backdrop)
            .chain(self.scene.level.as_mut().map(|level| &mut level.path))
    }
}

/// The absolute path, with every link and `..` resolved if it exists.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// How a preset in `folder` names a file: relative to itself and with `/`, so that the two can move together to any
/// machine. The path is absolute only if the file is on another drive.
pub(crate) fn relative_path(folder: &Path, file: &Path) -> String {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let relative = || {
        let (from, to) = (resolved(folder), resolved(file.parent()?).join(file.file_name()?));
        let (steps_up, rest) =
            from.ancestors().enumerate().find_map(|(up, base)| Some((up, to.strip_prefix(base).ok()?)))?;
        let parts = std::iter::repeat_n("..".into(), steps_up).chain(rest.iter().map(|part| part.to_string_lossy()));
        Some(parts.collect::<Vec<_>>().join("/"))
    };
    relative().unwrap_or_else(|| file.to_string_lossy().into_owned())
}
