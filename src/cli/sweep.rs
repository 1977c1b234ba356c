//! `ropelab sweep`.

use super::args;
use super::clash::refuse_clashes;
use super::failure::{Failure, Outcome};
use super::input::Source;
use super::output::{Output, commit, say};
use super::progress::with_bar;
use super::varied::Varied;
use crate::analysis::{Axis, Grid, Metric, Study, csv_header, csv_rows};

/// Writes the rows as they come and keeps none, so that memory does not grow with them.
pub(super) fn sweep(args: &args::Sweep) -> Outcome {
    if args.plot.is_some() && args.vary.len() > 2 {
        return Err(Failure::Input("--plot can draw one varied key or two, but no more".into()));
    }
    let source = Source::read(&args.file)?.with(&args.conditions.settings)?;
    let varied = source.parse_each("--vary", &args.vary, Varied::parse)?;
    let axes: Vec<Axis> = varied.iter().map(|varied| varied.axis.clone()).collect();
    source.warn_of_overridden_keys(axes.iter().map(Axis::key));
    varied.iter().filter_map(|varied| varied.doubt.as_ref()).for_each(|doubt| say(format_args!("note: {doubt}")));
    refuse_clashes(&[&source], &[("--out", Some(&args.out)), ("--plot", args.plot.as_deref())])?;
    let mut table = Output::open(&args.out)?;
    let mut plot = args.plot.as_deref().map(Output::open).transpose()?;

    let study = Study::new(&source.preset, args.conditions.seconds(&source.preset, args.metric.as_slice()));
    let mut grid = args.metric.map(|metric| Grid::new(&axes, metric));
    let (mut runs, mut diverged, mut any_settled) = (0, 0, false);
    with_bar(
        |_| "Sweeping".to_owned(),
        |progress, bar| -> Outcome {
            for batch in study.sweep_in_batches(&axes, progress)? {
                let batch = batch?;
                let header = if runs == 0 { csv_header(&axes) } else { String::new() };
                let rows = header + &csv_rows(&batch);
                bar.suspend(|| table.write(rows).and_then(|()| table.flush()))?;
                runs += batch.len();
                diverged += batch.iter().filter(|point| point.metrics.is_none()).count();
                any_settled |= batch.iter().any(|point| point.get(Metric::SettleTime).is_some());
                match &mut grid {
                    Some(grid) => batch.iter().for_each(|point| grid.add(point)),
                    None if table.is_closed() => break,
                    None => {}
                }
            }
            Ok(())
        },
    )?;
    if let Some((plot, grid)) = plot.as_mut().zip(grid) {
        plot.write(grid.to_svg())?;
    }
    commit([table].into_iter().chain(plot))?;
    if !any_settled {
        args.conditions.note_unsettled(&source.preset, study.seconds);
    }
    if diverged > 0 {
        say(format_args!(
            "warning: {diverged} of {runs} runs diverged and have no metrics; more `substeps` would help"
        ));
    }
    Ok(())
}
