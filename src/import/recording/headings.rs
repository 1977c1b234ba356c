//! What a column's heading says: which quantity it is, and in what unit.

use crate::params::evaluate;

/// The words that name time, and the seconds in one unit of each where the word gives them.
const TIME_WORDS: [(&str, Option<f64>); 19] = [
    ("time", None),
    ("t", None),
    ("timestamp", None),
    ("elapsed", None),
    ("zeit", None),
    ("temps", None),
    ("tiempo", None),
    ("s", Some(1.0)),
    ("sec", Some(1.0)),
    ("secs", Some(1.0)),
    ("seconds", Some(1.0)),
    ("ms", Some(1e-3)),
    ("msec", Some(1e-3)),
    ("millis", Some(1e-3)),
    ("milliseconds", Some(1e-3)),
    ("us", Some(1e-6)),
    ("µs", Some(1e-6)),
    ("usec", Some(1e-6)),
    ("microseconds", Some(1e-6)),
];
const FRAME_WORDS: [&str; 7] = ["frame", "frames", "tick", "ticks", "step", "steps", "slice"];
/// Words that make a column something other than a position, as in `vel_x`.
const RATE_WORDS: [&str; 10] = ["v", "vel", "velocity", "speed", "a", "acc", "accel", "acceleration", "delta", "force"];

/// A heading as lower-case words: `posX (m)` is `pos`, `x` and `m`.
pub struct Heading(Vec<String>);

impl Heading {
    pub fn new(text: &str) -> Self {
        let (mut spaced, mut previous) = (String::new(), ' ');
        for letter in text.chars().take(200) {
            spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some(' '));
            spaced.extend(letter.to_lowercase());
            previous = letter;
        }
        Self(spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }

    pub fn is_only(&self, word: &str) -> bool {
        self.0 == [word]
    }

    fn is_rate(&self) -> bool {
        RATE_WORDS.iter().any(|word| self.has(word))
    }

    /// How well it names the time, if at all. A smaller number is better.
    pub fn rank_as_time(&self) -> Option<usize> {
        let is_other = self.is_rate() || self.has("x") || self.has("y");
        let starts_with_unit = TIME_WORDS.iter().any(|(word, _)| self.0.first().is_some_and(|first| first == word));
        let names_time = TIME_WORDS.iter().any(|(word, unit)| unit.is_none() && self.has(word));
        match () {
            () if is_other => None,
            () if self.counts_frames() => Some(2),
            () if starts_with_unit => Some(0),
            () => names_time.then_some(1),
        }
    }

    /// The same for `x` or `y`. `x (px)` is better than `anchor x`.
    pub fn rank_as_axis(&self, axis: &str) -> Option<usize> {
        let is_joined = |word: &String| {
            ["pos", "p"].iter().any(|pos| [format!("{pos}{axis}"), format!("{axis}{pos}")].contains(word))
        };
        let is_named = self.has(axis)
            || self.0.iter().any(is_joined)
            || (axis == "y" && self.0.first().is_some_and(|it| it == "height"));
        let is_plain = |word: &String| word == axis || length_unit(word).is_some() || word == "up" || word == "down";
        (is_named && !self.is_rate()).then(|| usize::from(!self.0.iter().all(is_plain)))
    }

    pub fn counts_frames(&self) -> bool {
        FRAME_WORDS.iter().any(|word| self.has(word)) && self.seconds_per_unit().is_none() && !self.has("time")
            || self.has("frames")
    }

    pub fn seconds_per_unit(&self) -> Option<f64> {
        TIME_WORDS.iter().find_map(|(word, unit)| unit.filter(|_| self.has(word)))
    }

    pub fn pixels_per_unit(&self, pixels_per_metre: f64) -> Option<f64> {
        let unit = self.0.iter().rev().find_map(|word| length_unit(word))?;
        evaluate(&format!("1 {unit}"), "px", Some(pixels_per_metre)).ok()
    }

    /// Whether y points up, if it says.
    pub fn points_up(&self) -> Option<bool> {
        (self.has("up") || self.has("height") || self.has("down")).then(|| !self.has("down"))
    }
}

fn length_unit(word: &str) -> Option<&str> {
    match word {
        "pixel" | "pixels" => Some("px"),
        "metres" | "meters" => Some("m"),
        "px" | "m" | "cm" | "mm" | "ft" | "in" => Some(word),
        _ => None,
    }
}
