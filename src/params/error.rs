//! Why a parameter was refused, and which known word a wrong one may have meant.

/// Why a parameter could not be read or set.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParamError {
    /// No parameter has this key.
    #[error("unknown key `{key}`; the nearest known key is `{nearest}`")]
    #[non_exhaustive]
    UnknownKey {
        /// The key as given.
        key: String,
        /// The known key most like it.
        nearest: &'static str,
    },
    /// The value is of the wrong kind, not finite or out of range.
    #[error("`{key}` is {found}, but must be {expected}")]
    #[non_exhaustive]
    BadValue {
        /// The parameter.
        key: &'static str,
        /// The value as given.
        found: String,
        /// What is allowed, in words.
        expected: String,
    },
    /// A rope tried to override a key that all ropes share.
    #[error("`{key}` belongs to the world, so a rope cannot override it")]
    #[non_exhaustive]
    WorldKey {
        /// The parameter.
        key: &'static str,
    },
    /// The scene has no such value, or cannot take this one.
    #[error("`{key}` {cause}")]
    #[non_exhaustive]
    NotInScene {
        /// The path.
        key: &'static str,
        /// Why, in words that follow the path.
        cause: String,
    },
}

/// The candidate that `word` most likely meant.
pub(crate) fn nearest_word<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        // "mass" means `node_mass`, though they share few letters.
        let part = word.len() > 2 && candidate.contains(&word);
        strsim::normalized_damerau_levenshtein(&word, &candidate) + if part { 0.5 } else { 0.0 }
    };
    known.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}
