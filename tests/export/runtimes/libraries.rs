//! The compiled engine, as the proofs give it to a game.

use std::fs;
use std::sync::Once;

use ropelab::export::{Library, Target};

use super::{Game, target_folder};

const CDYLIB: &str = "rustc --locked --lib --crate-type cdylib --no-default-features --features capi";
const AS_SHIPPED: &str = "--profile wasm --target wasm32-unknown-unknown -- @src/capi/wasm.args";

/// Builds a library once, and gives the folder that has it.
pub fn folder_of(library: Library) -> String {
    static BUILDS: [Once; 2] = [Once::new(), Once::new()];
    let (once, command, folder) = match library {
        // WASM_TOOLCHAIN is the `bin` folder of a Rust that has this target, if the usual one lacks it.
        Library::Wasm => (
            &BUILDS[0],
            format!("PATH=${{WASM_TOOLCHAIN:+$WASM_TOOLCHAIN:}}$PATH cargo {CDYLIB} {AS_SHIPPED}"),
            "wasm32-unknown-unknown/wasm",
        ),
        _ => (&BUILDS[1], format!("$CARGO {CDYLIB}"), "debug"),
    };
    once.call_once(|| drop(Game::new().run(&format!("cd $CHECKOUT && {command}"))));
    target_folder().join(folder).display().to_string()
}

pub fn library_of(target: Target) -> Library {
    if target == Target::Js { Library::Wasm } else { Library::Native }
}

impl Game {
    /// Runs `ropelab export --with-library`, and returns the snippet that it printed.
    pub(super) fn export_with_library(&self, preset: &str, target: Target, folder: &str) -> String {
        let libraries = folder_of(library_of(target));
        let export = format!("$ROPELAB export {preset} --to {target} --with-library --out {folder}");
        snippet_in(&self.run(&format!("ROPELAB_LIBRARIES='{libraries}' {export} 2>&1")))
    }

    /// Replaces some bytes wherever they are in a file, with as many others.
    pub(super) fn patch(&self, name: &str, from: &str, to: &str) {
        let mut bytes = fs::read(self.path(name)).unwrap();
        let places = bytes.windows(from.len()).enumerate().filter(|(_, found)| *found == from.as_bytes());
        let places: Vec<usize> = places.map(|(place, _)| place).collect();
        assert!(!places.is_empty(), "{name} does not have {from:?}");
        places.into_iter().for_each(|place| bytes[place..][..from.len()].copy_from_slice(to.as_bytes()));
        fs::write(self.path(name), bytes).unwrap();
    }
}

/// The snippet in what `ropelab export` printed.
pub fn snippet_in(output: &str) -> String {
    output.split_once("To use it:\n\n").unwrap().1.to_owned()
}
