//! Preset files in and out.
