//! What a value is called and what it may be, wherever it is stored.

use std::ops::RangeInclusive;

use super::units::evaluate;
use super::{Kind, ParamError, Value};

/// How a slider spreads its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Linear,
    /// Logarithmic. Where 0 is valid, the slider's far left means 0.
    Log,
}

/// The group in which a parameter is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Main,
    Spring,
    Strand,
    Contact,
    World,
    Solver,
}

/// Describes a parameter, or a value of the scene that is set as one is.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "some columns serve only the window"))]
pub(crate) struct Spec {
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    /// What the rope will do when it changes.
    pub help: &'static str,
    pub kind: Kind,
    /// What a file may hold. A [`Kind::Limit`] with no upper end must also be above 0.
    pub valid: RangeInclusive<f64>,
    /// The useful part of `valid`.
    pub slider: RangeInclusive<f64>,
    pub scale: Scale,
}

impl Spec {
    #[cfg(feature = "analysis")]
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Count | Kind::Limit)
    }

    /// The valid values, in words that follow "must be".
    pub fn expected(&self) -> String {
        let (low, high) = (self.valid.start(), self.valid.end());
        let words = match self.kind {
            Kind::Number => format!("from {low} to {high} {}", self.unit),
            Kind::Count => format!("a whole number from {low} to {high}"),
            Kind::Limit if *high < f64::MAX => format!("None, or from 0 to {high} {}", self.unit),
            Kind::Limit => format!("None, or above 0 {}", self.unit),
            Kind::Switch => "true or false".to_owned(),
            Kind::Choice(words) => format!("one of {}", words.join(", ")),
        };
        words.trim_end().to_owned()
    }

    fn refuse(&self, found: impl ToString) -> ParamError {
        ParamError::BadValue { key: self.key, found: found.to_string(), expected: self.expected() }
    }

    pub fn check(&self, value: Value) -> Result<Value, ParamError> {
        let valid = match (self.kind, value) {
            (Kind::Number, Value::Number(x)) => self.valid.contains(&x),
            (Kind::Count, Value::Number(x)) => self.valid.contains(&x) && x.fract() == 0.0,
            (Kind::Limit, Value::Number(x)) => self.valid.contains(&x) && (x > 0.0 || *self.valid.end() < f64::MAX),
            (Kind::Limit, Value::Off) | (Kind::Switch, Value::Switch(_)) => true,
            (Kind::Choice(words), Value::Word(word)) => words.contains(&word),
            _ => false,
        };
        if valid { Ok(value) } else { Err(self.refuse(value)) }
    }

    /// Reads a value as a person types it: `150`, `Some(150)`, `9.81*32`, `30 cm`, `off`, `true`, `classic`.
    pub fn parse(&self, text: &str, pixels_per_metre: Option<f64>) -> Result<Value, ParamError> {
        let text = text.trim();
        let is = |word: &str| text.eq_ignore_ascii_case(word);
        let value = match self.kind {
            Kind::Choice(words) => words.iter().copied().find(|word| is(word)).map(Value::Word),
            Kind::Switch if is("true") || is("on") => Some(Value::Switch(true)),
            Kind::Switch if is("false") || is("off") => Some(Value::Switch(false)),
            Kind::Switch => None,
            Kind::Limit if is("none") || is("off") => Some(Value::Off),
            Kind::Number | Kind::Count | Kind::Limit => {
                let number = evaluate(inside_some(text), self.unit, pixels_per_metre);
                Some(Value::Number(number.map_err(|why| self.refuse(format!("`{text}`, {why}")))?))
            }
        };
        self.check(value.ok_or_else(|| self.refuse(format!("`{text}`")))?)
    }
}

/// The `x` of `Some(x)`, which is how a file writes a limit; or else the whole text.
pub(crate) fn inside_some(text: &str) -> &str {
    text.trim().strip_prefix("Some(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(text)
}
