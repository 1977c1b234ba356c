//! Reads a recording as the flags say.

use std::path::Path;

use super::failure::Failure;
use super::game_args::RecordingFlags;
use super::input::read_file;
use super::output::say;
use crate::analysis::figure;
use crate::import::{Doubt, Reading, Table};
use crate::params::evaluate;
use crate::scene::{Preset, Recording};

/// Reads `ms` as well as `0.001` or `1 ms`.
fn unit(flag: &str, text: &str, of: &str, preset: &Preset) -> Result<f64, Failure> {
    let amount = if text.starts_with(char::is_alphabetic) { format!("1 {text}") } else { text.to_owned() };
    let size = evaluate(&amount, of, Some(preset.physics.pixels_per_metre));
    let size =
        size.and_then(|size| if size.is_normal() && size > 0.0 { Ok(size) } else { Err("it must be above 0".into()) });
    size.map_err(|why| Failure::Input(format!("{flag} {text}: {why}")))
}

impl RecordingFlags {
    fn reading(&self, table: &Table, preset: &Preset) -> Result<Reading, Failure> {
        let columns = |names: &String| match names.split(',').collect::<Vec<_>>()[..] {
            [time, x, y] => Ok([table.column(time)?, table.column(x)?, table.column(y)?]),
            _ => Err(Failure::Input(format!("--columns {names}: name three, such as t,x,y or 1,2,3"))),
        };
        let time_unit = self.time_unit.as_ref().map(|text| unit("--time-unit", text, "s", preset)).transpose()?;
        let length_unit = self.length_unit.as_ref().map(|text| unit("--length-unit", text, "px", preset));
        Ok(Reading {
            columns: self.columns.as_ref().map(columns).transpose()?,
            seconds_per_unit: time_unit.or(self.fps.map(f64::recip)),
            pixels_per_unit: length_unit.transpose()?,
            y_up: (self.y_up || self.y_down).then_some(self.y_up),
            start: self.start,
            aligns: (self.align || self.no_align).then_some(self.align),
        })
    }

    /// Says what it has worked out for itself, where that is not the plain reading.
    pub fn read(&self, path: &Path, preset: &Preset) -> Result<Recording, Failure> {
        let table = Table::open(path, &read_file)?;
        let given = self.reading(&table, preset)?;
        let mut reading = given;
        let recording = table.recording(&mut reading, preset).map_err(|doubt| {
            let fix = match doubt {
                Doubt::Fault(_) => "",
                Doubt::Columns(_) => "; give --columns TIME,X,Y",
                Doubt::TimeUnit(_) => "; give --fps N, or --time-unit with ms or s",
                Doubt::Origin(_) => {
                    "; give --align to let the fit move it, --length-unit, --start, or --no-align to use it as it is"
                }
                Doubt::YDirection(_) => "; give --y-up or --y-down",
            };
            Failure::Input(format!("{}: {}{fix}", path.display(), doubt.sentence()))
        })?;
        if (given.y_up, reading.y_up) == (None, Some(true)) {
            say(format_args!("note: {}: its y is read as pointing up; --y-down says otherwise", path.display()));
        }
        if let Some(start) = reading.start.filter(|&start| given.start.is_none() && start != 0.0) {
            let start = figure(start);
            say(format_args!(
                "note: {}: the scene is taken to start at its {start} s; --start says otherwise",
                path.display()
            ));
        }
        Ok(recording)
    }
}
