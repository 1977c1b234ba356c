//! What each plot shows, as a chart that can be drawn or saved.

use super::recording;
use crate::analysis::{Chart, Series, Style};
use crate::gui::request::Cx;
use crate::gui::session::{Run, Sample};
use crate::gui::theme::Palette;
use crate::gui::view::PlotKind;
use crate::scene::NodeRef;
use crate::sim::{RopeView, World};

/// What a plot's x axis shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Along {
    Time,
    Nodes,
    Links,
}

pub struct About {
    pub title: &'static str,
    pub unit: &'static str,
    pub along: Along,
    /// The curves of one variant. The first is shown by default when there are several variants.
    pub parts: &'static [&'static str],
}

const ENERGIES: &[&str] = &["Total", "Kinetic", "Gravity", "Spring"];
/// A sample's losses in their order, and then the work.
const LOSSES: &[&str] = &["Air", "Damping", "Contacts", "Solver", "Tears", "Work done"];
pub const WORK_DONE: usize = LOSSES.len() - 1;
/// The index of red in a palette's series.
const TEAR_COLOUR: usize = 2;

impl PlotKind {
    pub const ALL: [Self; 9] = [
        Self::Energy,
        Self::Losses,
        Self::NodeEnergy,
        Self::LinkLengths,
        Self::Lengths,
        Self::LinkTensions,
        Self::Tension,
        Self::Position,
        Self::Speed,
    ];

    pub fn about(self) -> About {
        let (title, unit, along, parts): (_, _, _, &[_]) = match self {
            Self::Energy => ("Energy over time", "J", Along::Time, ENERGIES),
            Self::Losses => ("Where the energy went", "J", Along::Time, LOSSES),
            Self::NodeEnergy => ("Energy of each node", "J", Along::Nodes, ENERGIES),
            Self::LinkLengths => ("Length of each spring", "px", Along::Links, &["Length"]),
            Self::Lengths => ("Spring lengths over time", "px", Along::Time, &["Longest", "Mean", "Shortest"]),
            Self::LinkTensions => ("Tension in each spring", "N", Along::Links, &["Tension"]),
            Self::Tension => ("Tension over time", "N", Along::Time, &["Greatest", "Mean"]),
            Self::Position => ("Watched node’s position", "px", Along::Time, &["x", "y"]),
            Self::Speed => ("Watched node’s speed", "px/s", Along::Time, &["Speed"]),
        };
        About { title, unit, along, parts }
    }

    fn of_sample(self, sample: &Sample, part: usize) -> f64 {
        match self {
            Self::Lengths => [sample.longest, sample.mean, sample.shortest][part],
            Self::Tension => [sample.most_tension, sample.mean_tension][part],
            Self::Position => [sample.position.x, sample.position.y][part],
            Self::Speed => sample.speed,
            Self::Losses if part == WORK_DONE => sample.work_done,
            Self::Losses => sample.losses[part],
            _ => energy_part(sample.energy, part),
        }
    }

    fn of_rope(self, rope: RopeView, part: usize) -> Vec<f64> {
        if self == Self::NodeEnergy {
            return rope.energies().map(|it| energy_part([it.kinetic, it.gravitational, it.spring], part)).collect();
        }
        let value = |link: crate::sim::LinkState| if self == Self::LinkLengths { link.length } else { link.tension };
        rope.links().map(|link| if link.intact { value(link) } else { f64::NAN }).collect()
    }
}

fn energy_part(energy: [f64; 3], part: usize) -> f64 {
    part.checked_sub(1).map_or_else(|| energy.iter().sum(), |part| energy[part])
}

/// The nodes of all the preset's ropes, laid end to end along a plot.
pub struct Row {
    /// Where each rope starts, and after them where the last one ends.
    starts: Vec<usize>,
}

impl Row {
    pub fn of(world: &World) -> Self {
        let ends = world.ropes().scan(0, |end, rope| {
            *end += rope.node_count();
            Some(*end)
        });
        Self { starts: [0].into_iter().chain(ends).collect() }
    }

    pub fn last(&self) -> f64 {
        self.starts[self.starts.len() - 1].max(2) as f64 - 1.0
    }

    pub fn place(&self, node: NodeRef) -> Option<f64> {
        Some((self.starts.get(node.rope)? + node.node) as f64)
    }

    pub fn node(&self, place: f64) -> Option<NodeRef> {
        let place = place.round().clamp(0.0, self.last()) as usize;
        let rope = self.starts.partition_point(|&start| start <= place) - 1;
        (rope + 1 < self.starts.len()).then(|| NodeRef::new(rope, place - self.starts[rope]))
    }

    /// A variant with another node count is stretched to the same span, so that matching points line up.
    fn curve(&self, world: &World, offset: f64, values: impl Fn(RopeView) -> Vec<f64>) -> Vec<[f64; 2]> {
        let mut points = Vec::new();
        for (rope, span) in world.ropes().zip(self.starts.windows(2)) {
            let scale = (span[1] - span[0] - 1) as f64 / (rope.node_count() - 1).max(1) as f64;
            if !points.is_empty() {
                points.push([span[0] as f64 - 0.5, f64::NAN]);
            }
            points.extend(
                values(rope)
                    .into_iter()
                    .enumerate()
                    .map(|(index, y)| [span[0] as f64 + (index as f64 + offset) * scale, y]),
            );
        }
        points
    }

    /// One value for each rope, as a level line across it.
    fn level(&self, world: &World, value: impl Fn(RopeView) -> Option<f64>) -> Vec<[f64; 2]> {
        let spans = world.ropes().zip(self.starts.windows(2));
        let line =
            |y: f64, span: &[usize]| [[span[0] as f64, y], [span[1] as f64 - 1.0, y], [span[1] as f64 - 0.5, f64::NAN]];
        spans.filter_map(|(rope, span)| Some(line(value(rope)?, span))).flatten().collect()
    }
}

/// The colour of one of a lone variant's curves. Red is kept for tears, and the work is in the colour of text.
pub fn part_colour(palette: &Palette, part: usize) -> eframe::egui::Color32 {
    if part == WORK_DONE {
        return palette.text;
    }
    let last = palette.series.len() - 1;
    palette.nth(if part == last { TEAR_COLOUR } else { part + usize::from(part >= TEAR_COLOUR) })
}

pub fn tear_colour(palette: &Palette) -> eframe::egui::Color32 {
    palette.nth(TEAR_COLOUR)
}

/// `parts` are the curves to show, and `span` the stretch of time.
pub fn chart(kind: PlotKind, parts: &[usize], span: (f64, f64), palette: &Palette, cx: &Cx) -> Chart {
    let about = kind.about();
    let x_label = match about.along {
        Along::Time => "time (s)",
        Along::Nodes => "node",
        Along::Links => "place along the rope (nodes)",
    };
    let is_relative = kind == PlotKind::Energy && cx.view.settings.relative_energy;
    let mut chart = Chart::new(
        if is_relative { "Change in energy from the start" } else { about.title },
        x_label,
        cx.units(0).name(about.unit),
    );
    let (row, alone) = (Row::of(cx.session.lead().world()), cx.session.runs().len() == 1);
    for run in cx.session.runs() {
        let factor = cx.units(run.slot).factor(about.unit);
        let mut add = |name: &str, own_colour, style, mut points: Vec<[f64; 2]>| {
            points.iter_mut().for_each(|point| point[1] /= factor);
            let name =
                if alone { name.to_owned() } else { format!("{}: {name}", cx.document.content().name(run.slot)) };
            let [r, g, b, _] = if alone { own_colour } else { palette.nth(run.slot) }.to_array();
            if !points.is_empty() {
                chart.series.push(Series { style, ..Series::new(name, (r, g, b), points) });
            }
        };
        for &part in parts {
            let points = match about.along {
                Along::Time => {
                    let start = if is_relative { energy_part(run.start_energy(), part) } else { 0.0 };
                    samples_in(run, span).map(|sample| [sample.time, kind.of_sample(sample, part) - start]).collect()
                }
                Along::Nodes => row.curve(run.world(), 0.0, |rope| kind.of_rope(rope, part)),
                Along::Links => row.curve(run.world(), 0.5, |rope| kind.of_rope(rope, part)),
            };
            let style = match kind {
                PlotKind::Losses if alone && part == WORK_DONE => Style::Dashed,
                PlotKind::Losses if alone => Style::Stacked,
                _ => Style::Line,
            };
            add(about.parts[part], part_colour(palette, part), style, points);
        }
        let (world, red) = (run.world(), tear_colour(palette));
        match kind {
            PlotKind::LinkLengths => {
                let rest = |rope: RopeView| rope.links().map(|link| link.rest_length).collect();
                add("Equilibrium", palette.weak, Style::Dashed, row.curve(world, 0.5, rest));
                add("Tear", red, Style::Dashed, row.level(world, |rope| rope.physics().tear_distance));
            }
            PlotKind::LinkTensions => {
                add("Tear", red, Style::Dashed, row.level(world, |rope| rope.physics().tear_force))
            }
            PlotKind::Lengths => add(
                "Tears",
                red,
                Style::Marks,
                run.tears().iter().copied().filter(|tear| (span.0..=span.1).contains(&tear[0])).collect(),
            ),
            _ => {}
        }
    }
    if let Some(recorded) = cx.document.preset().scene.recording.as_ref().filter(|_| recording::is_shown_on(kind)) {
        let ([r, g, b, _], factor) = (palette.text.to_array(), cx.units(0).factor(about.unit));
        for &part in parts {
            let points = recording::curve(recorded, kind, part, span).into_iter().map(|[time, y]| [time, y / factor]);
            chart.series.push(Series::new(format!("Recording: {}", about.parts[part]), (r, g, b), points.collect()));
        }
    }
    chart
}

fn samples_in(run: &Run, (from, to): (f64, f64)) -> impl Iterator<Item = &Sample> {
    let samples = run.samples();
    samples
        .range(samples.partition_point(|sample| sample.time < from)..)
        .take_while(move |sample| sample.time <= to + 1e-9)
}
