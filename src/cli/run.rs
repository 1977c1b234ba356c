//! `ropelab run`.

use std::path::Path;

use super::args;
use super::clash::refuse_clashes;
use super::failure::{Failure, Outcome};
use super::input::Source;
use super::output::{Output, commit, is_standard_output, print};
use super::progress::with_progress;
use super::report::{run_json, run_rows, table};
use crate::analysis::{self, Progress, Run, Trace};
use crate::scene::Preset;

pub(super) fn run(args: &args::Run) -> Outcome {
    let (nodes, bodies) = (args.trace.as_deref(), args.trace_bodies.as_deref());
    let prints_trace = [nodes, bodies].into_iter().flatten().any(is_standard_output);
    let source = Source::prepare(&args.file, &args.conditions.settings)?;
    let metrics = (args.json || !prints_trace).then_some(Path::new("-"));
    refuse_clashes(&[&source], &[("the metrics", metrics), ("--trace", nodes), ("--trace-bodies", bodies)])?;
    let (preset, seconds) = (&source.preset, args.conditions.seconds(&source.preset, &[]));
    analysis::check_seconds(seconds)?;

    let mut traces = Vec::new();
    for (trace, path) in [(Trace::Nodes, nodes), (Trace::Bodies, bodies)] {
        traces.extend(path.map(Output::open).transpose()?.map(|output| (trace, output)));
    }
    let mut work = |progress: &Progress| traced_run(preset, seconds, progress, &mut traces);
    let run = if prints_trace { work(&Progress::new()) } else { with_progress("Running", work) };
    let Some(run) = run? else { return Ok(()) };
    commit(traces.into_iter().map(|(_, output)| output))?;

    if args.json {
        print(format_args!("{:#}\n", run_json(&args.file, &preset.name, &run)))?;
    } else if !prints_trace {
        print(table(&run_rows(&[&run]), 1..2))?;
    }
    run.diverged.map_or(Ok(()), |error| Err(Failure::Other(format!("{}: {error}", args.file.display()))))
}

/// Writes the traces as it goes. It stops at a failed write, or with `None` once nobody reads any of them.
fn traced_run(
    preset: &Preset,
    seconds: f64,
    progress: &Progress,
    traces: &mut [(Trace, Output)],
) -> Result<Option<Run>, Failure> {
    traces.iter_mut().try_for_each(|(trace, output)| output.write(format_args!("{}\n", trace.header())))?;
    let (mut written, mut unread) = (Ok(()), false);
    let run = analysis::run_observed(preset, seconds, progress, |world| {
        written = traces.iter_mut().try_for_each(|(trace, output)| output.write_with(|to| trace.write_rows(world, to)));
        unread = !traces.is_empty() && traces.iter().all(|(_, output)| output.is_closed());
        if written.is_err() || unread {
            progress.cancel();
        }
    });
    written?;
    Ok(if unread { None } else { Some(run?) })
}
