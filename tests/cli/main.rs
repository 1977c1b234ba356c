//! The real `ropelab` binary, run as a script would run it.
#![cfg(feature = "cli")]

mod commands;
mod docs;
#[cfg(target_os = "linux")]
mod hardship;
mod importing;
#[cfg(unix)]
mod libraries;
mod my_game;
mod outputs;
mod studies;
mod variants;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const ROPELAB: &str = env!("CARGO_BIN_EXE_ropelab");

/// A 1 kg mass let go on a spring of 40 N/m.
const SPRING: &str = "// my spring
(physics: (node_mass: 1, air_friction: 0, spring_equilibrium: 100, stiffness: 40), scene: (
    ropes: [(path: [(0, 0), (0, 100)])], anchors: [(at: (0, 0), holds: (rope: 0, node: 0))]))";

/// Each flag that names an output file, at the end of a command that would take hours.
const ENDLESS: [&str; 6] = [
    "run swinging-chain --set step_hz=2000 --seconds 1e6 --trace",
    "run swinging-chain --set step_hz=2000 --seconds 1e6 --trace-bodies",
    "compare swinging-chain vine --set step_hz=2000 --seconds 1e6 --plot",
    "sweep swinging-chain --vary wind=0:1:9999 --seconds 1e6 --out",
    "sweep swinging-chain --vary wind=0:1:9999 --seconds 1e6 --metric sag --out rows.csv --plot",
    "tune swinging-chain --vary wind=0:1 --target tears=9 --set step_hz=2000 --seconds 1e6 --out",
];

/// A folder to work in, which starts with `spring.ron`.
struct Folder(tempfile::TempDir);

struct Output {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("spring.ron", SPRING);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file and folder in it, at any depth. A folder has no bytes.
    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut found, mut unread) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(folder) = unread.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                unread.extend(path.is_dir().then(|| path.clone()));
                found.insert(path.clone(), fs::read(path).unwrap_or_default());
            }
        }
        found
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(ROPELAB);
        command.current_dir(&self.0).args(arguments.split_whitespace());
        command
    }

    /// Runs ropelab, and expects an exit status.
    #[track_caller]
    fn run(&self, status: i32, arguments: &str) -> Output {
        Output::of(&mut self.command(arguments)).with_status(Some(status))
    }
}

impl Output {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    fn with_status(self, status: Option<i32>) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "no {words:?} in {:?}", self.err);
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
