//! Saying how a recording is to be read. Each field starts at what the file gives, and one that it leaves open is asked.

use eframe::egui::Ui;

use crate::gui::widgets::{Tone, Units, banner, choice, note, quantity, row, segmented, short};
use crate::import::{Doubt, Reading, Table};
use crate::scene::limits::ANY;
use crate::scene::{Preset, Recording};

#[derive(Clone, Copy, PartialEq)]
enum TimeUnit {
    Seconds,
    Milliseconds,
    Frames,
}

pub struct RecordingForm {
    table: Table,
    /// What the user has answered.
    answers: Reading,
    /// The same, with what was worked out from the file.
    reading: Reading,
    columns: [Option<usize>; 3],
    pub recording: Result<Recording, Doubt>,
}

impl RecordingForm {
    pub fn new(table: Table, preset: &Preset) -> Self {
        let mut reading = Reading::default();
        let recording = table.recording(&mut reading, preset);
        let columns = reading.columns.map_or([None; 3], |columns| columns.map(Some));
        Self { table, answers: Reading::default(), reading, columns, recording }
    }

    /// False while there is a doubt.
    pub fn show(&mut self, ui: &mut Ui, preset: &Preset) -> bool {
        let before = self.answers;
        self.column_fields(ui);
        self.time_fields(ui, preset);
        self.place_fields(ui);
        if self.answers != before {
            self.reading = self.answers;
            self.recording = self.table.recording(&mut self.reading, preset);
        }
        match &self.recording {
            Ok(recording) => {
                drop(note(ui, format!("{} samples over {} s.", recording.points.len(), short(recording.seconds()))))
            }
            Err(doubt) => {
                let (tone, ask) = match doubt {
                    Doubt::Fault(_) => (Tone::Error, ""),
                    Doubt::Columns(_) => (Tone::Warning, " Pick the columns."),
                    Doubt::TimeUnit(_) => (Tone::Warning, " Say what the time is in."),
                    Doubt::Origin(_) => (Tone::Warning, " Pick its origin, or correct the others."),
                    Doubt::YDirection(_) => (Tone::Warning, " Pick one."),
                };
                banner(ui, tone, &format!("{}.{ask}", doubt.sentence()), &[]);
            }
        }
        self.recording.is_ok()
    }

    fn column_fields(&mut self, ui: &mut Ui) {
        let options =
            Vec::from_iter(self.table.headings.iter().take(200).enumerate().map(|(at, name)| (Some(at), name)));
        for (place, label) in ["Time column", "x column", "y column"].into_iter().enumerate() {
            if row(ui, label, |ui| choice(ui, label, &mut self.columns[place], &options))
                && let [Some(time), Some(x), Some(y)] = self.columns
            {
                self.answers.columns = Some([time, x, y]);
            }
        }
    }

    fn time_fields(&mut self, ui: &mut Ui, preset: &Preset) {
        let mut unit = self.reading.seconds_per_unit.map(|seconds| match seconds {
            1.0 => TimeUnit::Seconds,
            1e-3 => TimeUnit::Milliseconds,
            _ => TimeUnit::Frames,
        });
        let units =
            [(TimeUnit::Seconds, "Seconds"), (TimeUnit::Milliseconds, "Milliseconds"), (TimeUnit::Frames, "Frames")];
        if row(ui, "Time is in", |ui| segmented(ui, &mut unit, &units.map(|(unit, name)| (Some(unit), name)))) {
            self.answers.seconds_per_unit = unit.map(|unit| match unit {
                TimeUnit::Seconds => 1.0,
                TimeUnit::Milliseconds => 1e-3,
                TimeUnit::Frames => preset.physics.step_hz.clamp(2.0, 999.0).recip(),
            });
        } else if let (Some(TimeUnit::Frames), Some(seconds)) = (unit, self.reading.seconds_per_unit) {
            let rate = number_row(ui, "Frames a second", seconds.recip(), 1e-3..=1e9, "Hz");
            self.answers.seconds_per_unit = rate.map(f64::recip).or(self.answers.seconds_per_unit);
        }
        let start = number_row(ui, "Scene starts at", self.reading.start.unwrap_or_default(), -1e15..=1e15, "s");
        self.answers.start = start.or(self.answers.start);
    }

    fn place_fields(&mut self, ui: &mut Ui) {
        let unit = number_row(ui, "One unit is", self.reading.pixels_per_unit.unwrap_or(1.0), 1e-6..=*ANY.end(), "px");
        self.answers.pixels_per_unit = unit.or(self.answers.pixels_per_unit);
        let Reading { mut y_up, mut aligns, .. } = self.reading;
        if row(ui, "y points", |ui| segmented(ui, &mut y_up, &[(Some(false), "Down"), (Some(true), "Up")])) {
            self.answers.y_up = y_up;
        }
        let origins = [(Some(false), "The scene’s"), (Some(true), "Its own")];
        if row(ui, "Origin", |ui| segmented(ui, &mut aligns, &origins)) {
            self.answers.aligns = aligns;
        }
    }
}

/// Returns the value if the user has changed it.
fn number_row(
    ui: &mut Ui,
    label: &str,
    mut value: f64,
    range: std::ops::RangeInclusive<f64>,
    unit: &str,
) -> Option<f64> {
    row(ui, label, |ui| {
        let is_changed = quantity(ui, label, &mut value, range, unit).changed();
        note(ui, Units::of(ui).name(unit));
        is_changed.then_some(value)
    })
}
