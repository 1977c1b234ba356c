//! The presets that are built in.

use crate::scene::Preset;

/// (group, name, source), in the order in which they are shown.
pub(crate) static GALLERY: &[(&str, &str, &str)] = include!("../../presets/gallery.rs");

/// The (name, source) of the preset with this name or title, whatever its case, spaces and dashes.
pub(crate) fn find_built_in(name: &str) -> Option<(&'static str, &'static str)> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = letters(name);
    let titled = |source| Preset::from_ron(source).is_ok_and(|preset| letters(&preset.name) == wanted);
    let by_name = GALLERY.iter().find(|(_, name, _)| letters(name) == wanted);
    by_name.or_else(|| GALLERY.iter().find(|(.., source)| titled(source))).map(|&(_, name, source)| (name, source))
}

impl Preset {
    /// A preset of the gallery, by its name or its title: `"wrecking-ball"` or `"Wrecking ball"`.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::from_ron(find_built_in(name)?.1).ok()
    }

    /// The name of each preset of the gallery.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        GALLERY.iter().map(|&(_, name, _)| name)
    }
}
