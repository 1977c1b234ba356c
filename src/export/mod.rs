//! Code and data for game engines.
