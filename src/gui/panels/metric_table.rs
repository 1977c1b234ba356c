//! The table of metrics, which can be copied or saved as CSV.

use eframe::egui::Ui;

use super::table::Table;
use crate::analysis::{Metric, Metrics, csv_text, escape_formula};
use crate::gui::pending::PendingAction;
use crate::gui::request::{Cx, Request};
use crate::gui::solver_loss::{large_share, offer_fine};
use crate::gui::theme::ROW;
use crate::gui::widgets::{Tone, row, segmented, short, strip};

/// The measures of feel, which come first.
const FIRST: [Metric; 3] = [Metric::SettleTime, Metric::Sag, Metric::Period];

/// What the metrics in the table are of.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// A run that is still going on.
    Live,
    /// An earlier moment of such a run.
    Rewound,
    /// A whole run of the take.
    Finished,
    /// A whole run from before the last edit.
    Stale,
}

/// A metric, its label, and its value for each variant.
type Line = (Metric, &'static str, Vec<Option<f64>>);

fn lines(columns: &[Option<Metrics>], is_live: bool, cx: &Cx) -> Vec<Line> {
    let line = |&metric: &Metric| {
        if cx.view.settings.relative_energy && metric == Metric::EnergyEnd {
            let change = |metrics: Metrics| Some(metrics.get(metric)? - metrics.get(Metric::EnergyStart)?);
            let label = if is_live { "Δ energy now" } else { "Final Δ energy" };
            return (metric, label, columns.iter().map(|&metrics| change(metrics?)).collect());
        }
        let label = if is_live { metric.live_label() } else { metric.label() };
        (
            metric,
            label,
            columns
                .iter()
                .zip(cx.document.content().slots())
                .map(|(&metrics, (slot, ..))| Some(cx.units(slot).shown(metrics?.get(metric)?, metric.unit())))
                .collect(),
        )
    };
    FIRST.iter().chain(Metric::ALL.iter().filter(|metric| !FIRST.contains(metric))).map(line).collect()
}

fn to_csv(lines: &[Line], cx: &Cx) -> String {
    let names = cx.document.content().slots().map(|(_, name, _)| name);
    let header = ["metric", "unit"].into_iter().chain(names).map(escape_formula).collect();
    let rows = lines.iter().map(|(metric, label, values)| {
        let values = values.iter().map(|value| value.map(|value| value.to_string()).unwrap_or_default());
        [*label, cx.units(0).name(metric.unit())].map(str::to_owned).into_iter().chain(values).collect::<Vec<_>>()
    });
    csv_text([header].into_iter().chain(rows))
}

/// `columns` has the metrics of each slot.
pub fn show(ui: &mut Ui, cx: &mut Cx, columns: &[Option<Metrics>], reading: Reading) {
    let lines = lines(columns, matches!(reading, Reading::Live | Reading::Rewound), cx);
    let mut table = Table::with_heading(ui, cx.document.content());
    table.is_stale = reading == Reading::Stale;
    // A kind of work or loss that none of the runs has would only crowd the table.
    let is_shown =
        |(metric, _, values): &&Line| !metric.is_flow() || values.iter().flatten().any(|value| value.abs() >= 5e-4);
    for (metric, label, values) in lines.iter().filter(is_shown) {
        let cell = |(value, metrics): (&Option<f64>, &Option<Metrics>)| match *value {
            Some(value) => (short((value * 1e3).round() / 1e3), Some(value.abs())),
            None if *metric == Metric::SettleTime && metrics.is_some() && reading != Reading::Rewound => {
                ("moving".to_owned(), None)
            }
            None => ("–".to_owned(), None),
        };
        table.row(
            ui,
            label,
            cx.units(0).name(metric.unit()),
            metric.help(),
            &values.iter().zip(columns).map(cell).collect::<Vec<_>>(),
        );
    }
    if let Some(share) = large_share(cx) {
        strip(ui, ROW, |ui| offer_fine(ui, share, cx));
    }
    row(ui, "Energy", |ui| {
        segmented(ui, &mut cx.view.settings.relative_energy, &[(false, "Whole"), (true, "From start")])
    });
    row(ui, "As CSV", |ui| {
        if table.is_stale {
            ui.disable();
        }
        if ui.button("Copy").accessible_name("Copy the metrics").clicked() {
            ui.copy_text(to_csv(&lines, cx));
            cx.ask(Request::Tell(Tone::Info, "Copied the metrics as CSV.".to_owned()));
        }
        if ui.button("Save…").accessible_name("Save the metrics").clicked() {
            let (name, bytes) = (format!("{} metrics", cx.document.title()), to_csv(&lines, cx).into_bytes());
            cx.ask(Request::Ask(PendingAction::Write { name, extension: "csv", bytes }));
        }
    });
}
