//! Each export in its real runtime. These tests are ignored by default: `.ci/runtimes` installs the
//! runtimes and runs them, and they fail if one is missing.

mod bevy;
mod crane;
mod fallback;
mod godot;
mod godot_parity;
mod godot_projects;
mod js;
mod libraries;
mod native;
mod ponytail;
mod released;
mod rust;
mod saving;
mod schema;
mod snippets;
mod source;
mod tour;
mod unity;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use ropelab::Preset;
use ropelab::export::{Export, Overwrite, Target};
use tempfile::TempDir;

use crate::{everything, export};

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// Cargo's folder for builds, which the proofs share so as to compile no dependency twice.
fn target_folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// The hostile preset first, then one that is too long for a C string, and the whole gallery.
fn presets() -> Vec<Preset> {
    let mut long = everything();
    (long.name, long.description) = ("Long".into(), long.description.repeat(100));
    let mut varied = everything();
    let variants = "[(name: \"_\\\"A\", physics: (wind: 1.0, tear_force: None)), (name: \"B\", ropes: [
        (rope: 0, nodes: Some(5), physics: (spring: Elastic)), (rope: 1, physics: ())])]";
    (varied.name, varied.tuning_name, varied.variants) =
        ("Varied".into(), "Own".into(), ron::from_str(variants).unwrap());
    [everything(), long, varied].into_iter().chain(Preset::built_in_names().map(built_in)).collect()
}

fn built_in(name: &str) -> Preset {
    Preset::built_in(name).unwrap_or_else(|| panic!("there is no preset {name}"))
}

/// A game's folder, outside the checkout.
struct Game(TempDir);

impl Game {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes an export into a subfolder, and returns it with the name of its preset's file.
    fn export(&self, preset: &Preset, target: Target, folder: &str) -> (Export, String) {
        let export = export(preset, target);
        let paths = export.write(self.path(folder), Overwrite::OwnFiles).unwrap();
        (export, paths[0].file_stem().unwrap().to_str().unwrap().to_owned())
    }

    /// Runs a line of shell in the folder, and returns its output. It must succeed before it times out.
    fn run(&self, line: &str) -> String {
        let output = Command::new("timeout")
            .args(["900", "sh", "-c", line])
            .current_dir(&self.0)
            .env("ROPELAB", env!("CARGO_BIN_EXE_ropelab"))
            .env("CARGO", env!("CARGO"))
            .env("CHECKOUT", CHECKOUT)
            .env("CARGO_TARGET_DIR", target_folder())
            // Cargo puts its own folders there, where a wrapper would find a library that the game lacks.
            .env_remove("LD_LIBRARY_PATH")
            .env("XDG_DATA_HOME", self.path(".data"))
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .env("XDG_RUNTIME_DIR", self.0.path())
            .output()
            .unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        // Godot reports a script's errors and carries on.
        assert!(output.status.success() && !errors.contains("ERROR:"), "`{line}`: {}\n{out}\n{errors}", output.status);
        out
    }

    /// The steps and the hash of `ropelab run` for one second.
    fn reference(&self, preset: &Preset) -> (u64, String) {
        self.write("reference.ron", &preset.without_previews().to_ron());
        let run: serde_json::Value =
            serde_json::from_str(&self.run("$ROPELAB run reference.ron --seconds 1 --json")).unwrap();
        (run["steps"].as_u64().unwrap(), run["hash"].as_str().unwrap().to_owned())
    }

    /// Exports every preset. Returns a line for each, made by `row` from its identifier and its number of
    /// steps, and the hashes that the game must then print.
    fn export_all(&self, target: Target, folder: &str, row: impl Fn(&str, u64) -> String) -> (String, String) {
        static REFERENCES: OnceLock<Vec<(u64, String)>> = OnceLock::new();
        let references = REFERENCES.get_or_init(|| presets().iter().map(|preset| self.reference(preset)).collect());
        let (mut rows, mut hashes) = (String::new(), String::new());
        for (preset, (steps, hash)) in presets().iter().zip(references) {
            rows += &(row(&self.export(preset, target, folder).1, *steps) + "\n");
            hashes += &format!("{hash}\n");
        }
        (rows, hashes)
    }

    /// The game has written each preset's text to `N.ron`, as it saw it.
    fn check_that_text_stayed_text(&self) {
        for (number, preset) in presets().iter().enumerate() {
            // Some targets end it with comments for their fallback.
            let text = self.read(&format!("{number}.ron"));
            assert_eq!(text.split("\n// For the portable solver").next().unwrap(), preset.without_previews().to_ron());
        }
    }
}
