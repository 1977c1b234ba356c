//! Draws charts as SVG.

use super::data::{Chart, Series, Style};
use super::thin::thin;
use super::ticks::Ruler;

const WIDTH: f64 = 880.0;
const HEIGHT: f64 = 340.0;
/// The edges of the plotting area. The legend stands to its right.
pub(super) const LEFT: f64 = 84.0;
pub(super) const RIGHT: f64 = 670.0;
pub(super) const TOP: f64 = 44.0;
pub(super) const BOTTOM: f64 = 286.0;

impl Chart {
    pub fn to_svg(&self) -> String {
        page(&[panel(self)])
    }

    /// Several charts, one under the other.
    #[cfg(feature = "cli")]
    pub fn stacked_svg(charts: &[Self]) -> String {
        page(&charts.iter().map(panel).collect::<Vec<_>>())
    }
}

/// Stacks panels into a document.
pub(super) fn page(panels: &[String]) -> String {
    let height = HEIGHT * panels.len() as f64;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\" fill=\"#30343b\">\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#ffffff\"/>\n"
    );
    for (index, panel) in panels.iter().enumerate() {
        svg += &format!("<g transform=\"translate(0 {})\">\n{panel}</g>\n", HEIGHT * index as f64);
    }
    svg + "</svg>\n"
}

pub(super) fn titles(title: &str, x_label: &str, y_label: &str) -> String {
    text(LEFT, TOP - 16.0, "font-size=\"15\" font-weight=\"bold\"", title)
        + &text((LEFT + RIGHT) / 2.0, BOTTOM + 38.0, "text-anchor=\"middle\"", x_label)
        + &text(-(TOP + BOTTOM) / 2.0, 20.0, "text-anchor=\"middle\" transform=\"rotate(-90)\"", y_label)
}

fn panel(chart: &Chart) -> String {
    let drawn = chart.drawn();
    let points = || drawn.iter().flat_map(|series| &series.points);
    let ruler = |axis: usize, log: bool, margin: f64| match chart.bounds.map(|bounds| bounds[axis]) {
        Some((low, high)) => Ruler::around([low, high].into_iter(), log, 0.0),
        None => Ruler::around(points().map(|point| point[axis]), log, margin),
    };
    let (across, up) = (ruler(0, chart.log_x, 0.0), ruler(1, false, 0.05));
    let x_of = |x: f64| LEFT + (RIGHT - LEFT) * across.share(x);
    let y_of = |y: f64| BOTTOM + (TOP - BOTTOM) * up.share(y);
    let rule = |route: String| format!("<path d=\"{route}\" stroke=\"#e2e5e9\" fill=\"none\"/>\n");
    let number = |value: f64| {
        if value == 0.0 || (1e-4..1e7).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
    };

    let mut svg = titles(&chart.title, &chart.x_label, &chart.y_label);
    for x in across.ticks(10) {
        svg += &rule(format!("M{:.1},{TOP}V{BOTTOM}", x_of(x)));
        svg += &text(x_of(x), BOTTOM + 17.0, "text-anchor=\"middle\"", &number(x));
    }
    for y in up.ticks(7) {
        svg += &rule(format!("M{LEFT},{:.1}H{RIGHT}", y_of(y)));
        svg += &text(LEFT - 7.0, y_of(y) + 4.0, "text-anchor=\"end\"", &number(y));
    }
    svg += &format!("<path d=\"M{LEFT},{TOP}V{BOTTOM}H{RIGHT}\" stroke=\"#8a909a\" fill=\"none\"/>\n");

    let row_height = ((HEIGHT - TOP) / chart.series.len() as f64).min(18.0);
    let (mut below, mut curves) = (None, Vec::new());
    for (row, series) in drawn.iter().enumerate() {
        let places: Vec<[f64; 2]> = series.points.iter().map(|&[x, y]| [x_of(x), y_of(y)]).collect();
        let y = TOP + 6.0 + row_height * row as f64;
        let sample = if series.style == Style::Marks { &[26.0][..] } else { &[16.0, 36.0] };
        if series.style == Style::Stacked {
            let ground = || places.iter().map(|&[x, _]| [x, y_of(0.0)]).collect();
            svg += &band(series, &places, &below.replace(places.clone()).unwrap_or_else(ground));
        }
        curves.push(stroke(series, &places));
        svg += &stroke(series, &sample.iter().map(|x| [RIGHT + x, y]).collect::<Vec<_>>());
        svg += &text(RIGHT + 42.0, y + 4.0, "", &shortened(&series.name));
    }
    // The first curve is on top, as on screen, so that an empty band does not hide the edge of the one below it.
    svg.extend(curves.into_iter().rev());
    svg
}

fn band(series: &Series, top: &[[f64; 2]], bottom: &[[f64; 2]]) -> String {
    let outline = thin(top, 0.5).concat().into_iter().chain(thin(bottom, 0.5).concat().into_iter().rev());
    let points: String = outline.map(|[x, y]| format!("{x:.1},{y:.1} ")).collect();
    let (red, green, blue) = series.colour;
    format!("<polygon points=\"{points}\" fill=\"#{red:02x}{green:02x}{blue:02x}\" fill-opacity=\"0.35\"/>\n")
}

fn stroke(series: &Series, places: &[[f64; 2]]) -> String {
    let mut route = String::new();
    for piece in places.split(|place| !place.iter().all(|part| part.is_finite())) {
        if series.style == Style::Marks || piece.len() == 1 {
            route.extend(piece.iter().map(|[x, y]| format!("M{x:.1},{y:.1}m-3,-3l6,6m0,-6l-6,6")));
        } else {
            let commands = std::iter::once('M').chain(std::iter::repeat('L'));
            route.extend(
                commands.zip(thin(piece, 0.5).concat()).map(|(command, [x, y])| format!("{command}{x:.1},{y:.1}")),
            );
        }
    }
    let (red, green, blue) = series.colour;
    let dashes = if series.style == Style::Dashed { " stroke-dasharray=\"5 4\"" } else { "" };
    format!(
        "<path d=\"{route}\" stroke=\"#{red:02x}{green:02x}{blue:02x}\" stroke-width=\"1.6\" \
         stroke-linejoin=\"round\" fill=\"none\"{dashes}/>\n"
    )
}

/// Shortens a name for the legend. It keeps the end, where similar names usually differ.
fn shortened(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    match letters.len() {
        ..=26 => name.to_owned(),
        count => letters[..12].iter().chain(&['…']).chain(&letters[count - 13..]).collect(),
    }
}

pub(super) fn text(x: f64, y: f64, attributes: &str, words: &str) -> String {
    // XML does not allow these characters, even escaped.
    let words = words.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    let words = html_escape::encode_double_quoted_attribute(&words);
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{words}</text>\n")
}
