//! Turns a FILE argument into a preset.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::args::Settings;
use super::failure::Failure;
use super::output::say;
use crate::analysis::AnalysisError;
use crate::params::nearest_word;
use crate::preset::{PresetError, find_built_in, read_text};
use crate::scene::{Key, Preset, Variant};

/// More than this many warnings about one file are only counted.
const MAX_WARNINGS: usize = 10;

#[derive(Clone)]
pub(super) struct Source {
    /// The argument as it was typed.
    pub path: PathBuf,
    /// Its name in the gallery, if it came from there.
    pub built_in: Option<&'static str>,
    pub text: String,
    pub preset: Preset,
    /// The variant that `preset` is, if it is one.
    pub variant: Option<String>,
}

impl Source {
    /// A file wins over a built-in preset of the same name.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let name = path.to_str().filter(|name| !name.contains(['/', '\\', '.']) && !path.is_file());
        let refuse = |error: PresetError| {
            let nearest = name.and_then(|name| nearest_word(name, Preset::built_in_names()));
            Failure::Input(match nearest.filter(|_| error.io_kind() == Some(ErrorKind::NotFound)) {
                Some(nearest) => format!(
                    "`{}` is not a file, a command or a built-in preset; the nearest preset is `{nearest}` (see `ropelab list`)",
                    path.display()
                ),
                None => error.in_file(path).to_string(),
            })
        };
        let (built_in, text) = match name.and_then(find_built_in) {
            Some((name, text)) => (Some(name), text.to_owned()),
            None => (None, read_text(path).map_err(refuse)?),
        };
        let preset = Preset::from_ron(&text).map_err(refuse)?;
        Ok(Self { path: path.to_owned(), built_in, text, preset, variant: None })
    }

    /// Reads a preset, applies `--variant` and `--set`, and prints its warnings.
    pub fn prepare(path: &Path, settings: &Settings) -> Result<Self, Failure> {
        let source = Self::read(path)?.with(settings)?;
        source.warn();
        Ok(source)
    }

    /// Applies `--variant`, and then `--set`.
    pub fn with(self, settings: &Settings) -> Result<Self, Failure> {
        self.picking(settings.variant.as_deref())?.setting(settings)
    }

    pub fn picking(mut self, variant: Option<&str>) -> Result<Self, Failure> {
        let Some(name) = variant else { return Ok(self) };
        let place = self.preset.find_variant(name).map_err(|error| self.refuse(error))?;
        self.preset = self.preset.variant(name).map_err(|error| self.refuse(error))?;
        self.variant = place.map(|_| self.preset.name.clone());
        Ok(self)
    }

    /// Each of the preset's variants.
    pub fn variants(&self) -> impl Iterator<Item = Result<Self, Failure>> {
        self.preset.variants.iter().map(|variant| self.clone().picking(Some(&variant.name)))
    }

    /// How a message names it.
    pub fn title(&self) -> String {
        let variant = self.variant.as_ref().map(|name| format!(", variant {name:?}")).unwrap_or_default();
        format!("{}{variant}", self.path.display())
    }

    pub fn refuse(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::Input(format!("{}: {cause}", self.title()))
    }

    /// Applies `--set` to the preset, and to each variant that it still lists.
    pub fn setting(mut self, settings: &Settings) -> Result<Self, Failure> {
        if settings.set.is_empty() {
            return Ok(self);
        }
        let mut in_turn = Vec::from_iter(&settings.set);
        in_turn.sort_by_key(|(key, _)| key.turn());
        let set = |mut preset: Preset| {
            let set_one = |(key, text): &&(Key, String)| preset.set_text(key.path(), text);
            in_turn.iter().try_for_each(set_one).map(|()| preset).map_err(|error| self.refuse(error))
        };
        let mut preset = set(self.preset.clone())?;
        for index in 0..preset.variants.len() {
            let variant = set(self.preset.nth_variant(index).map_err(|error| self.refuse(error))?)?;
            preset.variants[index] = Variant::between(&variant.name, &preset, &variant);
        }
        preset.validate().map_err(|error| self.refuse(error))?;
        self.preset = preset;
        self.warn_of_overridden_keys(settings.set.iter().map(|(key, _)| key.path()));
        Ok(self)
    }

    /// Reads the arguments of a flag, whose units depend on the preset's scale.
    pub fn parse_each<T>(
        &self,
        flag: &str,
        texts: &[String],
        parse: impl Fn(&str, &Preset) -> Result<T, AnalysisError>,
    ) -> Result<Vec<T>, Failure> {
        let one =
            |text: &String| parse(text, &self.preset).map_err(|why| Failure::Input(format!("{flag} {text}: {why}")));
        texts.iter().map(one).collect()
    }

    /// Prints the preset's warnings, and returns how many there are.
    pub fn warn(&self) -> usize {
        let warnings = self.preset.warnings();
        warnings.iter().take(MAX_WARNINGS).for_each(|warning| self.warning(warning));
        if warnings.len() > MAX_WARNINGS {
            self.warning(format_args!("and {} more", warnings.len() - MAX_WARNINGS));
        }
        warnings.len()
    }

    /// Warns of ropes that override these shared keys, since setting them does nothing to those ropes.
    pub fn warn_of_overridden_keys<'a>(&self, keys: impl Iterator<Item = &'a str>) {
        keys.filter_map(|key| self.preset.overriding_ropes(key)).for_each(|sentence| self.warning(sentence));
    }

    fn warning(&self, text: impl std::fmt::Display) {
        say(format_args!("warning: {}: {text}", self.title()));
    }
}

/// Reads a file of a level, or a recording.
pub(super) fn read_file(path: &Path) -> std::io::Result<Vec<u8>> {
    crate::import::read_bounded(std::fs::File::open(path)?)
}
