//! The platform in a browser: downloads, the browser's storage and web workers.
//!
//! Whatever touches the browser's own interfaces is JavaScript, in the folder `web/page`, and `host` declares it.

pub mod copies;
pub mod files;
mod host;
pub mod library;
pub mod page;
pub mod work;
