//! The error for a value that the format does not allow.

use crate::params::ParamError;

/// A value that breaks a rule of the format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct Invalid {
    /// The way to the value, such as `scene.anchors[0].holds`.
    pub place: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Invalid {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { place: String::new(), cause: cause.into() }
    }

    /// The same fault, seen from one level further out.
    pub(crate) fn under(mut self, outer: &str) -> Self {
        let dot = if self.place.is_empty() || self.place.starts_with('[') { "" } else { "." };
        self.place = format!("{outer}{dot}{}", self.place);
        self
    }
}

impl From<ParamError> for Invalid {
    fn from(error: ParamError) -> Self {
        match error {
            ParamError::BadValue { key, found, expected } => {
                Self::new(format!("is {found}, but must be {expected}")).under(key)
            }
            ParamError::NotInScene { key, cause } => return Self::new(cause).under(key),
            other => Self::new(other.to_string()),
        }
        .under("physics")
    }
}
