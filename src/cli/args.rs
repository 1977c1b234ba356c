//! Every command and flag, with its help.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::game_args::{Import, RecordingFlags, Rescale, Wear};
use super::typed::{number, seconds};
use crate::analysis::{Metric, SETTLING_SECONDS};
use crate::export::{Language, Target};
use crate::scene::{Key, Preset};

/// Tune 2D game ropes by hand, compare them on plots, and export them to a game.
#[derive(Parser)]
#[command(
    name = "ropelab",
    bin_name = "ropelab",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "\
Examples:
  ropelab                                        open the workbench
  ropelab wrecking-ball                          open it on a built-in preset
  ropelab run wrecking-ball --seconds 10         print its metrics
  ropelab export wrecking-ball --to rust --out src/ropes

Wherever a FILE is asked for, the name of a built-in preset will do.
Exit status: 0 done, 2 bad input or usage, 1 anything else."
)]
pub(super) struct Cli {
    /// A preset to open in the workbench, or a link that it has copied
    pub file: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Validate presets, and warn where the solver would be unstable
    #[command(after_help = "Example:\n  ropelab check wrecking-ball --set solver=Classic")]
    Check(Check),
    /// Simulate without a window and print the metrics
    #[command(after_help = "Example:\n  ropelab run wrecking-ball --seconds 10 --set gravity=162 --trace moon.csv")]
    Run(Run),
    /// Run a preset beside its variants, or each file's physics and node counts on the first file's scene
    #[command(after_help = "Example:\n  ropelab compare wrecking-ball swinging-chain --seconds 10 --plot both.svg")]
    Compare(Compare),
    /// Run every combination of some parameters' values, one CSV row a run
    #[command(
        after_help = "Example:\n  ropelab sweep wrecking-ball --vary stiffness=1e4:1e7:4:log --vary gravity=500:1500:3 --out grid.csv"
    )]
    Sweep(Sweep),
    /// Search for values that meet targets, or that match a recording or a variant
    #[command(
        after_help = "Example:\n  ropelab tune wrecking-ball --vary gravity=100:5000 --target period=4 --out quick.ron"
    )]
    Tune(Tune),
    /// Add a game's level to a preset, as obstacles to tune against
    #[command(after_help = "Example:\n  ropelab import cave.tmx --into grappling-swing --layer Walls --out cave.ron")]
    Import(Import),
    /// Make the same motion at your game's size and pace
    #[command(after_help = "Example:\n  ropelab rescale grappling-swing --tile 16 --gravity 600 --out small.ron")]
    Rescale(Rescale),
    /// Put a sprite on the player
    #[command(after_help = "Example:\n  ropelab wear --into grappling-swing --out dressed.ron")]
    Wear(Wear),
    /// Write a preset as data or code for a game
    #[command(after_help = "Example:\n  ropelab export wrecking-ball --to json --metres --y-up --out assets")]
    Export(Export),
    /// Write the engine's source, to build its library for another platform or to depend on it from Rust
    #[command(after_help = "Example:\n  ropelab source ropelab-source")]
    Source {
        /// The folder to write into, which must be new or empty
        #[arg(value_name = "DIR")]
        out: PathBuf,
    },
    /// List the built-in presets
    List,
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  ropelab completions bash > ropelab.bash")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct Settings {
    /// Use this variant of the preset
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// Override a physics key, or a scene value such as weights.0.mass; VALUE may be arithmetic with units (repeatable)
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    pub set: Vec<(Key, String)>,
}

#[derive(Args)]
pub(super) struct Conditions {
    #[command(flatten)]
    pub settings: Settings,
    /// Simulated time of a run [default: that of the preset's take, or else 10; to find settle_time after a take, at least 30]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    pub seconds: Option<f64>,
}

impl Conditions {
    /// The length of a run. `sought` are the metrics that the command was asked for by name.
    pub fn seconds(&self, preset: &Preset, sought: &[Metric]) -> f64 {
        let take = preset.take.as_ref().map(|take| take.seconds).filter(|&seconds| seconds > 0.0);
        // A take ends soon after its gesture does, long before the rope is at rest.
        let least = if sought.contains(&Metric::SettleTime) { SETTLING_SECONDS } else { 0.0 };
        self.seconds.unwrap_or_else(|| take.map_or(10.0, |take| take.max(least)))
    }

    /// Says so if the runs ended with the take by default, which leaves a rope no time to settle.
    pub fn note_unsettled(&self, preset: &Preset, seconds: f64) {
        if self.seconds.is_none() && preset.take.as_ref().is_some_and(|take| take.seconds == seconds) {
            let seconds = crate::analysis::figure(seconds);
            super::output::say(format_args!(
                "note: nothing settled in the {seconds} s of the take; a longer --seconds runs on after it"
            ));
        }
    }
}

#[derive(Args)]
pub(super) struct Check {
    /// Preset files, or names of built-in presets
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub(super) struct Run {
    /// A preset file, or the name of a built-in preset
    pub file: PathBuf,
    #[command(flatten)]
    pub conditions: Conditions,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Write every node at every step; `-` prints them in place of the metrics
    #[arg(long, value_name = "OUT.csv")]
    pub trace: Option<PathBuf>,
    /// Write every weight, every body and the player at every step; `-` prints them in place of the metrics
    #[arg(long, value_name = "OUT.csv")]
    pub trace_bodies: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Compare {
    /// Preset files, or names of built-in presets. The first gives the scene and the take; alone, it runs with its variants
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub conditions: Conditions,
    /// Print a JSON array with one object for each file or variant
    #[arg(long)]
    pub json: bool,
    /// Draw the watched node, the energy and the tension over time
    #[arg(long, value_name = "OUT.svg")]
    pub plot: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Sweep {
    /// A preset file, or the name of a built-in preset
    pub file: PathBuf,
    /// COUNT values in equal steps, or with `:log` after it in equal ratios; or a list, KEY=A,B,C (repeatable)
    #[arg(long, required = true, num_args = 1.., value_name = "KEY=LO:HI:COUNT")]
    pub vary: Vec<String>,
    #[command(flatten)]
    pub conditions: Conditions,
    /// Where the rows go; `-` prints them
    #[arg(long, value_name = "OUT.csv", default_value = "-")]
    pub out: PathBuf,
    /// Draw --metric: a curve for one varied key, a heat map for two
    #[arg(long, value_name = "OUT.svg", requires = "metric")]
    pub plot: Option<PathBuf>,
    /// The metric that --plot draws
    #[arg(long, requires = "plot")]
    pub metric: Option<Metric>,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("aim").required(true).args(["target", "recording", "match_variant"]))]
pub(super) struct Tune {
    /// A preset file, or the name of a built-in preset
    pub file: PathBuf,
    /// A key that may move, and how far (repeatable)
    #[arg(long, required = true, num_args = 1.., value_name = "KEY=LO:HI")]
    pub vary: Vec<String>,
    /// What is wanted, with `=`, `<` or `>`; quote the last two in a shell. Add @KEY=VALUE for a condition (repeatable)
    #[arg(long, num_args = 1.., value_name = "METRIC=VALUE")]
    pub target: Vec<String>,
    /// Fit the watched node to a recording, with columns for the time, x and y
    #[arg(long = "match", value_name = "TRACE.csv")]
    pub recording: Option<PathBuf>,
    /// Fit the watched node to what it does in this variant of FILE, which --set leaves as it is
    #[arg(long, value_name = "NAME")]
    pub match_variant: Option<String>,
    /// How near `=` must come, in percent of the value [default: 1]; or a match, in percent of the motion [default: 50]
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true, value_parser = percent)]
    pub tolerance: Option<f64>,
    #[command(flatten)]
    pub conditions: Conditions,
    /// Where the tuned preset goes, if the targets are met
    #[arg(long, value_name = "OUT.ron")]
    pub out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: RecordingFlags,
}

#[derive(Args)]
pub(super) struct Export {
    /// A preset file, or the name of a built-in preset
    pub file: PathBuf,
    /// What the game is made with
    #[arg(long, value_name = "TARGET", ignore_case = true, value_parser = target())]
    pub to: Target,
    /// The language in which to write `--to source`
    #[arg(long, ignore_case = true, value_parser = language(), required_if_eq("to", "source"))]
    pub language: Option<Language>,
    /// The folder to write into, which is made if need be
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    pub settings: Settings,
    /// Write the preset's own tuning and every variant, each as a preset of its own
    #[arg(long, conflicts_with = "variant")]
    pub all_variants: bool,
    /// Name the files and identifiers after this, in place of the preset's name
    #[arg(long)]
    pub name: Option<String>,
    /// Leave out the scene (ron and json)
    #[arg(long)]
    pub physics_only: bool,
    /// Give lengths in metres (ron and json)
    #[arg(long, alias = "meters")]
    pub metres: bool,
    /// Make y point up (ron and json)
    #[arg(long)]
    pub y_up: bool,
    /// Also bring this machine's native library, or for js the WebAssembly, so that the folder runs as it is
    #[arg(long)]
    pub with_library: bool,
    /// Bring the libraries of these platforms instead, each in its own folder, such as linux-x86_64,windows-x86_64
    #[arg(long, value_name = "PLATFORM,..", value_delimiter = ',')]
    pub platform: Vec<crate::export::Platform>,
    /// Also replace files that ropelab did not write, or that were edited since
    #[arg(long)]
    pub force: bool,
}

/// The value stays text until the preset's scale is known.
fn setting(text: &str) -> Result<(Key, String), String> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as gravity=500")?;
    Ok((Key::find(key).map_err(|error| error.to_string())?, value.to_owned()))
}

/// Parses a percentage into a fraction.
fn percent(text: &str) -> Result<f64, String> {
    number(text, "%").map(|percent| percent / 100.0)
}

fn language() -> impl TypedValueParser<Value = Language> {
    let named = |name: String| Language::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Language::ALL.iter().map(|it| it.name())).map(move |name| named(name).unwrap_or_default())
}

fn target() -> impl TypedValueParser<Value = Target> {
    let choices = Target::ALL.iter().map(|target| PossibleValue::new(target.name()).help(target.summary()));
    PossibleValuesParser::new(choices).try_map(|name| name.parse::<Target>())
}
