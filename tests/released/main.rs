//! What earlier releases showed in their docs and stored, run against today's code.
//!
//! The folders that are named for a release are never edited. `tests/export/runtimes/released.rs` runs their programs
//! in other languages.

#[path = "../files/bytes.rs"]
mod bytes;
mod scenes;
mod worlds;

// Neither the formatter nor a lint may ask for a change to these.
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "0.1.0/rust/mod.rs"]
mod release_0_1;
#[rustfmt::skip]
#[allow(warnings, clippy::all)]
#[path = "0.2.0/game.rs"]
mod release_0_2;

/// Today's command line.
#[cfg(feature = "cli")]
fn ropelab() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_ropelab"))
}

#[cfg(feature = "cli")]
#[test]
fn the_commands_of_release_0_2_succeed() {
    let folder = tempfile::tempdir().unwrap();
    for line in include_str!("0.2.0/commands.sh").replace('\'', "").lines() {
        let output = ropelab().args(line.split(' ').skip(1)).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "`{line}`: {}", String::from_utf8_lossy(&output.stderr));
    }
}
