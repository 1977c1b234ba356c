//! The command line. It is public only so that the binary can call it.
//!
//! Results go to standard output, and messages and progress to standard error.

mod args;
mod clash;
mod compare;
#[cfg(all(windows, feature = "gui"))]
mod console;
mod export;
mod failure;
mod fit;
mod game_args;
mod import;
mod input;
mod interrupt;
mod output;
mod progress;
mod recording;
mod report;
mod rescale;
mod rewrite;
mod run;
mod sweep;
mod tune;
mod typed;
mod varied;
mod wear;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Check, Cli, Command};
use self::failure::{Failure, Outcome};
use self::input::Source;
use self::output::{print, say};
use crate::analysis::difference_from_fine;
use crate::preset::GALLERY;
use crate::scene::Preset;

/// Says what went wrong, and returns the exit status.
fn report_failure(failure: Failure) -> u8 {
    let (Failure::Input(message) | Failure::Other(message)) = &failure;
    say(format_args!("error: {message}"));
    if matches!(failure, Failure::Input(_)) { 2 } else { 1 }
}

/// Does what the program's arguments ask.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => open(cli.file),
        Some(Command::Check(args)) => return check(&args).into(),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Compare(args)) => compare::compare(&args),
        Some(Command::Sweep(args)) => sweep::sweep(&args),
        Some(Command::Tune(args)) => tune::tune(&args),
        Some(Command::Import(args)) => import::import(&args),
        Some(Command::Rescale(args)) => rescale::rescale(&args),
        Some(Command::Wear(args)) => wear::wear(&args),
        Some(Command::Export(args)) => export::export(&args),
        Some(Command::Source { out }) => export::source(&out),
        Some(Command::List) => list(),
        Some(Command::Completions { shell }) => completions(shell),
    };
    interrupt::stop_if_signalled();
    outcome.map_or_else(report_failure, |()| 0).into()
}

fn open(file: Option<PathBuf>) -> Outcome {
    #[cfg(feature = "gui")]
    let link = file.as_deref().and_then(crate::gui::Start::link_in);
    #[cfg(feature = "gui")]
    let file = file.filter(|_| link.is_none());
    let source = file.map(|file| Source::read(&file)).transpose()?;
    #[cfg(feature = "gui")]
    {
        use crate::gui::Start;
        if let Some(Start::Link(link)) = &link {
            link.preset().map_err(|error| Failure::Input(error.to_string()))?;
        }
        let start = link.or(source.map(|source| source.built_in.map_or(Start::File(source.path), Start::BuiltIn)));
        #[cfg(windows)]
        let opened = console::without_own_console(|| crate::gui::open(start));
        #[cfg(not(windows))]
        let opened = crate::gui::open(start);
        opened.map_err(Failure::Other)
    }
    #[cfg(not(feature = "gui"))]
    {
        drop(source);
        Err(Failure::Other("this ropelab was built without its window (the `gui` feature); see --help".into()))
    }
}

/// Goes on past a bad file, so that one call reports them all. Returns the exit status.
fn check(args: &Check) -> u8 {
    let one = |file: &PathBuf| {
        let source = Source::read(file)?.with(&args.settings)?;
        if let Some(difference) = difference_from_fine(&source.preset) {
            say(format_args!("note: {}: {difference} To change it, add `accuracy: Fine`.", source.title()));
        }
        let variants = source.variants().map(|variant| Ok(variant?.warn()));
        let verdict = match source.warn() + variants.sum::<Result<usize, Failure>>()? {
            0 => "ok".to_owned(),
            1 => "valid, with 1 warning".to_owned(),
            count => format!("valid, with {count} warnings"),
        };
        print(format_args!("{}: {verdict}\n", file.display()))
    };
    args.files.iter().filter_map(|file| one(file).err()).map(report_failure).max().unwrap_or(0)
}

fn list() -> Outcome {
    let row = |&(group, name, text): &(&str, &str, &str)| {
        let description = Preset::from_ron(text).map(|preset| preset.description).unwrap_or_default();
        vec![name.to_owned(), group.to_owned(), description]
    };
    print(report::table(&GALLERY.iter().map(row).collect::<Vec<_>>(), 0..0))
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // The script is buffered, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "ropelab", &mut script);
    print(String::from_utf8_lossy(&script))
}
