//! Reloading a preset when its file changes.
