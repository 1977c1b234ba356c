//! How a command fails.

use crate::analysis::AnalysisError;
use crate::import::ImportError;

/// Why a command did not do its job.
#[derive(Debug)]
pub(super) enum Failure {
    /// Bad input or usage: exit status 2.
    Input(String),
    /// Anything else: exit status 1.
    Other(String),
}

pub(super) type Outcome = Result<(), Failure>;

impl From<AnalysisError> for Failure {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Cancelled => Self::Other(error.to_string()),
            _ => Self::Input(error.to_string()),
        }
    }
}

impl From<ImportError> for Failure {
    fn from(error: ImportError) -> Self {
        Self::Input(error.to_string())
    }
}
