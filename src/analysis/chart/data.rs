//! A chart and its series, and the chart as CSV.

use std::borrow::Cow;

use crate::analysis::table::csv_text;
use crate::params::rounded;
use crate::scene::Colour;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
    pub log_x: bool,
    /// The ends of the x axis and of the y axis, if they are not to be fitted to the points.
    pub bounds: Option<[(f64, f64); 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Series {
    pub name: String,
    pub colour: Colour,
    /// A point that is not finite is a gap.
    pub points: Vec<[f64; 2]>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Line,
    Dashed,
    /// A cross on each point.
    Marks,
    /// A band on top of the earlier ones of this style, with which it shares its x values.
    Stacked,
}

impl Series {
    pub fn new(name: impl Into<String>, colour: Colour, points: Vec<[f64; 2]>) -> Self {
        Self { name: name.into(), colour, points, style: Style::Line }
    }
}

impl Chart {
    pub fn new(title: impl Into<String>, x_label: impl Into<String>, y_label: impl Into<String>) -> Self {
        Self { title: title.into(), x_label: x_label.into(), y_label: y_label.into(), ..Self::default() }
    }

    /// The series as they are drawn: one that is stacked has the height of its band's top.
    pub fn drawn(&self) -> Cow<'_, [Series]> {
        let (mut drawn, mut below) = (Cow::from(&self.series[..]), None::<usize>);
        for place in (0..self.series.len()).filter(|&place| self.series[place].style == Style::Stacked) {
            if let Some(below) = below.replace(place) {
                let (earlier, rest) = drawn.to_mut().split_at_mut(place);
                rest[0].points.iter_mut().zip(&earlier[below].points).for_each(|(point, under)| point[1] += under[1]);
            }
        }
        drawn
    }

    /// One row a point, as `series,x,y`, since series need not share their x values.
    pub fn to_csv(&self) -> String {
        let header = ["series", &self.x_label, &self.y_label].map(escape_formula).into();
        let cell = |value: f64| if value.is_finite() { value.to_string() } else { String::new() };
        let rows = self.series.iter().flat_map(|series| {
            series.points.iter().map(|&[x, y]| vec![escape_formula(&series.name), cell(x), cell(y)])
        });
        csv_text([header].into_iter().chain(rows))
    }
}

/// Keeps a spreadsheet from running a name as a formula.
pub(crate) fn escape_formula(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

/// Four significant digits, for people to read.
pub(crate) fn figure(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        1e-4..1e3 => rounded(value, 4).to_string(),
        1e3..1e7 => format!("{value:.0}"),
        _ => format!("{:e}", rounded(value, 4)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(feature = "gui")]
    fn a_stacked_series_is_drawn_on_those_before_it_and_keeps_its_own_values() {
        let series = |style, y| Series { style, ..Series::new("", (0, 0, 0), vec![[0.0, y]]) };
        let styles = [(Style::Stacked, 1.0), (Style::Dashed, 7.0), (Style::Stacked, 2.0), (Style::Stacked, 4.0)];
        let chart = Chart { series: styles.map(|(style, y)| series(style, y)).into(), ..Chart::default() };
        assert_eq!(chart.drawn().iter().map(|series| series.points[0][1]).collect::<Vec<_>>(), [1.0, 7.0, 3.0, 7.0]);
        assert!(chart.to_csv().ends_with(",0,4\n"));
    }

    fn chart(name: &str, points: Vec<[f64; 2]>) -> Chart {
        Chart { series: vec![Series::new(name, (1, 2, 3), points)], ..Chart::new(name, "time (s)", "sag, px") }
    }

    #[test]
    fn names_stay_text() {
        let chart = chart("=1+1,\"<b>&\u{0}", vec![[0.1, 1.0], [0.2, f64::NAN]]);
        let name = "\"'=1+1,\"\"<b>&\u{0}\"";
        assert_eq!(chart.to_csv(), format!("series,time (s),\"sag, px\"\n{name},0.1,1\n{name},0.2,\n"));
        assert!(chart.to_svg().contains(">=1+1,&quot;&lt;b&gt;&amp; <"));
    }

    #[test]
    fn empty_flat_and_extreme_data_give_finite_coordinates() {
        let cases =
            [vec![], vec![[0.0, 0.0]], vec![[1.0, 5.0], [2.0, 5.0 + 1e-15]], vec![[-1e308, 1e308], [1e308, -1e308]]];
        for points in cases {
            for log_x in [false, true] {
                let svg = Chart { log_x, ..chart("a", points.clone()) }.to_svg();
                assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
            }
        }
    }

    #[test]
    fn a_long_line_is_thinned_but_keeps_its_spike() {
        let points = (0..200_000).map(|i| [f64::from(i), f64::from(i == 77_777)]).collect();
        let svg = chart("a", points).to_svg();
        let line = svg.lines().max_by_key(|line| line.len()).unwrap();
        let heights: std::collections::BTreeSet<_> =
            line.split('L').skip(1).filter_map(|to| to.split([',', '"']).nth(1)).collect();
        assert!(svg.len() < 100_000);
        assert_eq!(heights.len(), 2);
    }

    #[test]
    fn figures_are_short() {
        assert_eq!(
            [0.0, 80.0, 2.88649, -0.00123456, 29504.4, 1.23456e9].map(figure).join(" "),
            "0 80 2.886 -0.001235 29504 1.235e9"
        );
    }
}
