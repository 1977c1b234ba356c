//! `ropelab compare`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::args;
use super::clash::refuse_clashes;
use super::failure::{Failure, Outcome};
use super::input::Source;
use super::output::{Output, commit, is_standard_output, print};
use super::progress::with_progress;
use super::report::{row, run_json, run_rows, table};
use crate::analysis::{AnalysisError, Chart, Metric, Progress, Run, Series, position_of, run_observed, variant};
use crate::params::{PARAMS, Param};
use crate::preset::has_scene;
use crate::scene::{Colour, Preset};

/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [Colour; 7] =
    [(0, 114, 178), (213, 94, 0), (0, 158, 115), (204, 121, 167), (230, 159, 0), (86, 180, 233), (0, 0, 0)];
/// Title and axis label.
const CHARTS: [(&str, &str); 4] = [
    ("Watched node, across", "x (px)"),
    ("Watched node, height", "−y (px)"),
    ("Total energy", "energy (J)"),
    ("Greatest tension", "tension (N)"),
];
/// A longer run is plotted at every so many steps.
const MAX_SAMPLES: f64 = 100_000.0;

/// The time, and a value for each of [`CHARTS`].
type Sample = (f64, [f64; CHARTS.len()]);

pub(super) fn compare(args: &args::Compare) -> Outcome {
    let base = Source::read(&args.files[0])?;
    let sources = if args.files.len() == 1 { with_variants(&base, args) } else { on_scene_of(&base, args) }?;
    let sources = sources.into_iter().map(|source| source.setting(&args.conditions.settings));
    let sources: Vec<Source> = sources.collect::<Result<_, _>>()?;
    for source in &sources {
        source.warn();
    }
    let prints_plot = args.plot.as_deref().is_some_and(is_standard_output);
    let metrics = (args.json || !prints_plot).then_some(Path::new("-"));
    refuse_clashes(&Vec::from_iter(&sources), &[("the metrics", metrics), ("--plot", args.plot.as_deref())])?;
    let output = args.plot.as_deref().map(Output::open).transpose()?;
    let seconds = args.conditions.seconds(&base.preset, &[]);
    let results: Vec<(Run, Vec<Sample>)> = with_progress("Comparing", |progress| {
        progress.expect_runs(sources.len());
        let one = |source: &Source| sampled_run(&source.preset, seconds, args.plot.is_some(), progress);
        sources.par_iter().map(one).collect::<Result<_, _>>()
    })?;
    let runs = || sources.iter().zip(results.iter().map(|(run, _)| run));

    let name = |source: &Source| source.variant.clone().unwrap_or_else(|| base.preset.own_tuning_name().to_owned());
    let labels = if args.files.len() == 1 { sources.iter().map(name).collect() } else { labels(&args.files) };
    if args.json {
        let objects = runs().map(|(source, run)| run_json(&source.path, &source.preset.name, run));
        print(format_args!("{:#}\n", objects.collect::<serde_json::Value>()))?;
    } else if !prints_plot {
        let mut rows = vec![row("", labels.iter().cloned(), "")];
        rows.extend(differences(&sources));
        rows.push(Vec::new());
        rows.extend(run_rows(&runs().map(|(_, run)| run).collect::<Vec<_>>()));
        print(table(&rows, 1..1 + sources.len()))?;
    }
    if let Some(mut output) = output {
        output.write(plot(&labels, &results))?;
        commit([output])?;
    }
    if runs().all(|(_, run)| run.metrics.get(Metric::SettleTime).is_none()) {
        args.conditions.note_unsettled(&base.preset, seconds);
    }
    let diverged = runs().filter_map(|(source, run)| Some(format!("{}: {}", source.title(), run.diverged.as_ref()?)));
    diverged.reduce(|all, next| format!("{all}\nerror: {next}")).map_or(Ok(()), |all| Err(Failure::Other(all)))
}

/// The preset's own tuning, and then each of its variants or the one that was asked for.
fn with_variants(base: &Source, args: &args::Compare) -> Result<Vec<Source>, Failure> {
    let own = Source { preset: base.preset.without_variants(), ..base.clone() };
    match args.conditions.settings.variant.as_deref() {
        None => [Ok(own)].into_iter().chain(base.variants()).collect(),
        name => Ok(vec![own, base.clone().picking(name)?]),
    }
}

/// Each file's tuning on the first one's scene. `--variant` is used in those that have it, and one must.
fn on_scene_of(base: &Source, args: &args::Compare) -> Result<Vec<Source>, Failure> {
    let sources: Vec<Source> = args.files.iter().map(|file| Source::read(file)).collect::<Result<_, _>>()?;
    let name = args.conditions.settings.variant.as_deref();
    let has_it = |source: &Source| name.is_some_and(|name| source.preset.find_variant(name).is_ok());
    let none_has_it = !sources.iter().any(has_it);
    let one = |source: Source| {
        let name = name.filter(|_| none_has_it || has_it(&source));
        let mut source = source.picking(name)?;
        // A file with no scene gets a default rope, whose node count must not replace the base's.
        if !has_scene(&source.text) {
            source.preset.scene.ropes.clear();
        }
        source.preset = variant(&base.preset, &source.preset).map_err(|error| source.refuse(error))?;
        Ok(source)
    };
    sources.into_iter().map(one).collect()
}

fn sampled_run(
    preset: &Preset,
    seconds: f64,
    plot: bool,
    progress: &Progress,
) -> Result<(Run, Vec<Sample>), AnalysisError> {
    let every = (seconds * preset.physics.step_hz / MAX_SAMPLES) as u64 + 1;
    let (watched, mut samples) = (preset.scene.watched(), Vec::new());
    let run = run_observed(preset, seconds, progress, |world| {
        if plot && world.steps().is_multiple_of(every) {
            let [x, y] = watched.and_then(|node| position_of(world, node)).map_or([f64::NAN; 2], Into::into);
            let strongest = world.ropes().map(|rope| rope.peak_tension().unwrap_or(0.0));
            samples.push((world.time(), [x, -y, world.energy().total(), strongest.fold(0.0, f64::max)]));
        }
    })?;
    Ok((run, samples))
}

/// The files' stems, or their whole paths if two stems are alike.
fn labels(files: &[PathBuf]) -> Vec<String> {
    let stems: Vec<_> = files.iter().map(|file| file.file_stem().unwrap_or_default().display().to_string()).collect();
    let distinct = stems.iter().enumerate().all(|(index, stem)| !stems[..index].contains(stem));
    if distinct { stems } else { files.iter().map(|file| file.display().to_string()).collect() }
}

/// A row for each value in which the first ropes differ.
fn differences(sources: &[Source]) -> Vec<Vec<String>> {
    let presets = || sources.iter().map(|source| &source.preset);
    let physics =
        |preset: &Preset| preset.scene.ropes.first().map_or(preset.physics, |rope| preset.physics.with(&rope.physics));
    let values =
        |param: &Param| row(param.key, presets().map(|preset| (param.get)(&physics(preset)).to_string()), param.unit);
    let nodes =
        presets().map(|preset| preset.scene.ropes.iter().map(|rope| rope.node_count()).sum::<usize>().to_string());
    let rows = PARAMS.iter().map(values).chain([row("nodes", nodes, "")]);
    rows.filter(|row| row[1..=sources.len()].iter().any(|cell| *cell != row[1])).collect()
}

fn plot(labels: &[String], results: &[(Run, Vec<Sample>)]) -> String {
    let chart = |index: usize| {
        let series = labels.iter().zip(results).zip(COLOURS.iter().cycle()).map(|((label, (_, samples)), &colour)| {
            Series::new(label, colour, samples.iter().map(|(time, values)| [*time, values[index]]).collect())
        });
        Chart { series: series.collect(), ..Chart::new(CHARTS[index].0, "time (s)", CHARTS[index].1) }
    };
    Chart::stacked_svg(&(0..CHARTS.len()).map(chart).collect::<Vec<_>>())
}
