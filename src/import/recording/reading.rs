//! Works out what a table's columns mean, and gives the recording in the scene's seconds and pixels.

use super::headings::Heading;
use super::numbers::{clock_time, decimal_mark, is_gap, number};
use super::table::{Row, Table};
use crate::analysis::{Progress, figure, watched_path};
use crate::math::{Area, Vec2};
use crate::scene::limits::{MAX_COORDINATE, MAX_RECORDING_SECONDS, MAX_SAMPLES};
use crate::scene::{NodeRef, Preset, Recording};

const MIN_SAMPLES: usize = 3;
/// A recording is taken to be in the scene's frame if it starts within this share of its own size from the node.
const NEAR: f64 = 0.15;
/// The same for one that is taken to start with its first row, which is a guess that needs better proof.
const NEAR_IF_LATE: f64 = 0.03;
/// A first row that is later than this is taken for the start of the scene.
const LATE_SECONDS: f64 = 0.25;
/// A rise or a fall of this share of its size shows which way its y points.
const CLEAR_MOVE: f64 = 0.04;
/// How long the preset is run for, to see which way its node sets off.
const TRIAL_SECONDS: f64 = 1.0;

/// How to read a table. Whatever is `None` is worked out from the file and the preset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// The columns of the time, x and y.
    pub columns: Option<[usize; 3]>,
    pub seconds_per_unit: Option<f64>,
    pub pixels_per_unit: Option<f64>,
    pub y_up: Option<bool>,
    /// The time on the recording's clock, in seconds, at which the scene starts.
    pub start: Option<f64>,
    /// Whether the recording has an origin of its own, so that only its shape counts.
    pub aligns: Option<bool>,
}

/// Why a table gave no recording. Each has a sentence, and all but `Fault` can be answered in the [`Reading`].
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    Fault(String),
    Columns(String),
    TimeUnit(String),
    /// It does not start where the watched node does.
    Origin(String),
    YDirection(String),
}

impl Doubt {
    pub fn sentence(&self) -> &str {
        let (Self::Fault(text)
        | Self::Columns(text)
        | Self::TimeUnit(text)
        | Self::Origin(text)
        | Self::YDirection(text)) = self;
        text
    }
}

type Sample = (f64, Vec2);

/// The numbers of three columns, in the file's own units and in order of time.
struct Samples {
    points: Vec<Sample>,
    /// The time of the first row, which may be a gap.
    first_time: f64,
    is_clock: bool,
}

impl Table {
    /// Fills in what `reading` leaves open, as far as it gets. `preset` is the scene that the recording is of.
    pub fn recording(&self, reading: &mut Reading, preset: &Preset) -> Result<Recording, Doubt> {
        let no_rope = || Doubt::Fault("the preset has no rope, so it has no node to compare with".into());
        let watched = preset.scene.watched().ok_or_else(no_rope)?;
        let headings = Vec::from_iter(self.headings.iter().map(|text| Heading::new(text)));
        let columns = reading.columns.map_or_else(|| self.find_columns(&headings), Ok)?;
        reading.columns = Some(columns);
        let Samples { mut points, first_time, is_clock } = self.samples(columns, &headings, watched)?;
        let [time, x, y] = columns.map(|column| &headings[column]);

        let mut intervals = Vec::from_iter(points.windows(2).map(|pair| pair[1].0 - pair[0].0));
        intervals.sort_by(f64::total_cmp);
        let (interval, name) = (intervals[intervals.len() / 2], &self.headings[columns[0]]);
        let seconds = match reading.seconds_per_unit.or(is_clock.then_some(1.0)).or(time.seconds_per_unit()) {
            Some(seconds) => seconds,
            None if time.counts_frames() => {
                return Err(Doubt::TimeUnit(format!(
                    "{name:?} counts frames, and does not say how many make a second"
                )));
            }
            None if interval >= 1.0 => {
                let step = figure(interval);
                let text =
                    format!("{name:?} goes up by {step} a row, so it may be in frames or milliseconds, not seconds");
                return Err(Doubt::TimeUnit(text));
            }
            None => 1.0,
        };
        reading.seconds_per_unit = Some(seconds);
        // A log may begin a few steps in. A clock that reads more than that had been running before the scene began.
        let is_late = reading.start.is_none() && first_time * seconds > (2.0 * interval * seconds).max(LATE_SECONDS);
        let start = *reading.start.get_or_insert(if is_late { first_time * seconds } else { 0.0 });
        let scale = preset.physics.pixels_per_metre;
        let pixels = *reading
            .pixels_per_unit
            .get_or_insert(x.pixels_per_unit(scale).or(y.pixels_per_unit(scale)).unwrap_or(1.0));
        points.iter_mut().for_each(|(time, at)| (*time, *at) = (*time * seconds - start, *at * pixels));
        points.retain(|&(time, _)| time >= -1e-9);
        check_range(&points)?;

        reading.y_up = reading.y_up.or(y.points_up());
        let shift = place(&points, if is_late { NEAR_IF_LATE } else { NEAR }, reading, preset)?;
        let placed = |&(time, at): &Sample| {
            let at = if reading.y_up == Some(true) { at.flipped() } else { at } + shift;
            (millionths(time), Vec2::new(millionths(at.x), millionths(at.y)))
        };
        Ok(Recording {
            name: self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            aligns: reading.aligns == Some(true),
            points: points.iter().map(placed).collect(),
        })
    }

    fn find_columns(&self, headings: &[Heading]) -> Result<[usize; 3], Doubt> {
        if !self.has_header {
            let doubt = || Doubt::Columns(format!("it has {} columns and no header to name them", headings.len()));
            return (headings.len() == 3).then_some([0, 1, 2]).ok_or_else(doubt);
        }
        let best = |what: &str, rank: &dyn Fn(&Heading) -> Option<usize>| {
            let least = headings.iter().filter_map(rank).min();
            let found =
                Vec::from_iter((0..headings.len()).filter(|&it| least.is_some() && rank(&headings[it]) == least));
            let names = Vec::from_iter(found.iter().map(|&column| &self.headings[column]));
            match found[..] {
                [column] => Ok(column),
                [] => Err(Doubt::Columns(format!("none of its columns {:?} is named as the {what}", self.headings))),
                _ => Err(Doubt::Columns(format!("any of the columns {names:?} could be the {what}"))),
            }
        };
        Ok([
            best("time", &Heading::rank_as_time)?,
            best("x", &|it| it.rank_as_axis("x"))?,
            best("y", &|it| it.rank_as_axis("y"))?,
        ])
    }

    /// The rows that are of the watched node. Only a trace of `ropelab run` has others.
    fn rows_of(&self, headings: &[Heading], watched: NodeRef) -> Result<Vec<Row>, Doubt> {
        let column = |name: &str| headings.iter().position(|heading| heading.is_only(name));
        let of_node = column("rope").zip(column("node"));
        let wanted = [watched.rope, watched.node].map(|index| Some(index as f64));
        let is_wanted = |row: &Row| {
            let index = |column: usize| number(row.cell(column), '.').or_else(|| number(row.cell(column), ','));
            of_node.is_none_or(|(rope, node)| [index(rope), index(node)] == wanted)
        };
        let rows = Vec::from_iter(self.rows().filter(is_wanted).take(MAX_SAMPLES + 1));
        match rows.len() {
            0 => Err(Doubt::Fault(format!(
                "it has no row for the watched node, {} of rope {}",
                watched.node, watched.rope
            ))),
            1..=MAX_SAMPLES => Ok(rows),
            _ => Err(Doubt::Fault(format!("it is too long: the limit is {MAX_SAMPLES} rows"))),
        }
    }

    fn samples(&self, columns: [usize; 3], headings: &[Heading], watched: NodeRef) -> Result<Samples, Doubt> {
        let rows = self.rows_of(headings, watched)?;
        let cells = rows.iter().flat_map(|row| columns.map(|column| row.cell(column)));
        let decimal = decimal_mark(cells).map_err(|cell| {
            Doubt::Fault(format!(
                "the comma in `{cell}` may be a decimal mark or part thousands; save it with decimal points"
            ))
        })?;
        let time_of =
            |row: &Row| number(row.cell(columns[0]), decimal).or_else(|| clock_time(row.cell(columns[0]), decimal));
        // What follows the last time is a footer, such as a row of totals.
        let end = rows.iter().rposition(|row| time_of(row).is_some()).map_or(rows.len(), |last| last + 1);
        let (mut points, mut first_time) = (Vec::new(), f64::INFINITY);
        // A row with no number is a note, or the header again.
        for row in rows[..end].iter().filter(|row| time_of(row).is_some() || row.numbers() > 0) {
            let (line, width) = (row.line, self.headings.len());
            if row.width() > width {
                let hint = "; with decimal commas, part the cells with semicolons";
                let hint = if self.is_parted_by_commas() { hint } else { "" };
                return Err(Doubt::Fault(format!(
                    "line {line} has {} cells, but there are {width} columns{hint}",
                    row.width()
                )));
            }
            let read = |column: usize, value: Option<f64>| match (row.cell(column), value) {
                (cell, None) if !is_gap(cell) => Err(Doubt::Fault(format!(
                    "line {line} has `{cell:.40}` under {:?}, which is not a number",
                    self.headings[column]
                ))),
                _ => Ok(value),
            };
            let length = |column: usize| read(column, number(row.cell(column), decimal));
            let (time, x, y) = (read(columns[0], time_of(row))?, length(columns[1])?, length(columns[2])?);
            first_time = time.map_or(first_time, |time| time.min(first_time));
            points.extend(time.zip(x.zip(y)).map(|(time, at)| (time, Vec2::from(at))));
        }
        put_in_order(&mut points)?;
        Ok(Samples {
            points,
            first_time,
            is_clock: rows.iter().any(|row| clock_time(row.cell(columns[0]), decimal).is_some()),
        })
    }
}

/// Sorts samples by time, and keeps the first at each.
fn put_in_order(points: &mut Vec<Sample>) -> Result<(), Doubt> {
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    points.dedup();
    let (count, repeat) = (points.len(), points.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].0));
    points.dedup_by_key(|sample| sample.0);
    match repeat {
        Some(time) if 4 * points.len() < 3 * count => {
            Err(Doubt::Fault(format!("it has several places for one time, such as {time}; keep the rows of one point")))
        }
        _ => check_count(points),
    }
}

fn check_count(points: &[Sample]) -> Result<(), Doubt> {
    let too_few = || Doubt::Fault(format!("it has {} samples to use, and needs at least {MIN_SAMPLES}", points.len()));
    (points.len() >= MIN_SAMPLES).then_some(()).ok_or_else(too_few)
}

fn check_range(points: &[Sample]) -> Result<(), Doubt> {
    check_count(points)?;
    if let Some((time, _)) = points.iter().find(|(_, at)| !(..=MAX_COORDINATE / 2.0).contains(&at.length())) {
        return Err(Doubt::Fault(format!("at {} s it is further than any scene reaches", figure(*time))));
    }
    match points[points.len() - 1].0 {
        ..=MAX_RECORDING_SECONDS => Ok(()),
        end => {
            Err(Doubt::TimeUnit(format!("it would last {} s, and the limit is {MAX_RECORDING_SECONDS} s", figure(end))))
        }
    }
}

fn millionths(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

/// Settles which way y points and whether the origin is the scene's. Returns how far to move the recording.
fn place(points: &[Sample], near_share: f64, reading: &mut Reading, preset: &Preset) -> Result<Vec2, Doubt> {
    let early = &points[..points.partition_point(|sample| sample.0 <= points[0].0 + TRIAL_SECONDS)];
    let run = watched_path(preset, early.iter().map(|sample| sample.0), &Progress::new());
    let run = run.map_err(|error| Doubt::Fault(error.to_string()))?;
    let own_start =
        *run.first().ok_or_else(|| Doubt::Fault("the preset diverges before the recording begins".into()))?;
    let (first, bounds) = (points[0].1, Area::around(points.iter().map(|sample| sample.1)));
    let size = bounds.min.distance(bounds.max);
    let near = near_share * size + 1.0;
    let start = |y_up: bool| if y_up { first.flipped() } else { first };
    let fits = |y_up: bool| reading.y_up.is_none_or(|said| said == y_up) && start(y_up).distance(own_start) <= near;
    let (fits_down, fits_up) = (fits(false), fits(true));

    let aligns = reading.aligns.or((fits_down || fits_up).then_some(false)).ok_or_else(|| {
        let [recorded, own] = [first, own_start].map(|at| format!("({}, {})", figure(at.x), figure(at.y)));
        Doubt::Origin(format!(
            "it starts at {recorded} px and the watched node at {own}, so its origin, unit or start may differ"
        ))
    })?;
    reading.aligns = Some(aligns);
    // Where the start does not tell, a node that clearly falls or rises in the preset does so in the game too.
    let mean_move = |heights: Vec<f64>| heights.iter().sum::<f64>() / heights.len() as f64 - heights[0];
    let own_move = mean_move(run.iter().map(|at| at.y).collect());
    let recorded_move = mean_move(early.iter().map(|sample| sample.1.y).collect());
    let is_clear = own_move.abs().min(recorded_move.abs()) > CLEAR_MOVE * size;
    let y_up = match reading.y_up {
        Some(y_up) => y_up,
        None if !aligns && fits_down != fits_up => fits_up,
        None if is_clear => own_move * recorded_move < 0.0,
        None if !aligns => false,
        None => return Err(Doubt::YDirection("nothing shows whether its y points up or down".into())),
    };
    reading.y_up = Some(y_up);
    Ok(if aligns { own_start - start(y_up) } else { Vec2::ZERO })
}
