//! Typed quantities: arithmetic on numbers that may carry units.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/") signed | unit }
//! signed  = { "+" | "-" } (number | unit | "(" sum ")") [ "^" signed | "²" ]
//! ```

use super::nearest_word;

/// Brackets and signs nested deeper than this are refused.
const MAX_DEPTH: usize = 32;
/// Standard gravity in m/s², by which a kilogram-force is defined.
pub(crate) const STANDARD_GRAVITY: f64 = 9.80665;

/// The powers of pixels, metres, kilograms, seconds, degrees and percent.
type Dimension = [f64; 6];

const PLAIN: Dimension = [0.; 6];
const PIXELS: Dimension = [1., 0., 0., 0., 0., 0.];
const LENGTH: Dimension = [0., 1., 0., 0., 0., 0.];
const MASS: Dimension = [0., 0., 1., 0., 0., 0.];
const TIME: Dimension = [0., 0., 0., 1., 0., 0.];
const ANGLE: Dimension = [0., 0., 0., 0., 1., 0.];
const FORCE: Dimension = [0., 1., 1., -2., 0., 0.];
const ENERGY: Dimension = [0., 2., 1., -2., 0., 0.];

const UNITS: &[(&str, f64, Dimension)] = &[
    ("px", 1.0, PIXELS),
    ("m", 1.0, LENGTH),
    ("mm", 1e-3, LENGTH),
    ("cm", 1e-2, LENGTH),
    ("km", 1e3, LENGTH),
    ("in", 0.0254, LENGTH),
    ("ft", 0.3048, LENGTH),
    ("kg", 1.0, MASS),
    ("g", 1e-3, MASS),
    ("t", 1e3, MASS),
    ("lb", 0.453_592_37, MASS),
    ("s", 1.0, TIME),
    ("ms", 1e-3, TIME),
    ("min", 60.0, TIME),
    ("h", 3600.0, TIME),
    ("Hz", 1.0, [0., 0., 0., -1., 0., 0.]),
    ("N", 1.0, FORCE),
    ("kN", 1e3, FORCE),
    ("MN", 1e6, FORCE),
    ("kgf", STANDARD_GRAVITY, FORCE),
    ("lbf", 0.453_592_37 * STANDARD_GRAVITY, FORCE),
    ("J", 1.0, ENERGY),
    ("kJ", 1e3, ENERGY),
    ("deg", 1.0, ANGLE),
    ("°", 1.0, ANGLE),
    ("rad", 180.0 / std::f64::consts::PI, ANGLE),
    ("%", 1.0, [0., 0., 0., 0., 0., 1.]),
];

#[derive(Clone, Copy)]
struct Quantity {
    value: f64,
    dimension: Dimension,
}

impl Quantity {
    /// `self · other^power`, for a power of 1 or −1.
    fn times(self, other: Self, power: f64) -> Self {
        let value = if power < 0.0 { self.value / other.value } else { self.value * other.value };
        Self { value, dimension: std::array::from_fn(|i| self.dimension[i] + power * other.dimension[i]) }
    }

    /// Its value in another dimension, if that differs only in having pixels for metres or the reverse.
    fn expressed_in(self, wanted: Dimension, pixels_per_metre: Option<f64>) -> Result<f64, Mismatch> {
        let ([pixels, metres, rest @ ..], [to_pixels, to_metres, to_rest @ ..]) = (self.dimension, wanted);
        if self.dimension == wanted {
            return Ok(self.value);
        }
        if rest != to_rest || pixels + metres != to_pixels + to_metres || pixels + metres == 0.0 {
            return Err(Mismatch::Kind);
        }
        Ok(self.value * libm::pow(pixels_per_metre.ok_or(Mismatch::NoScale)?, to_pixels - pixels))
    }

    /// What it measures, to follow "is".
    fn kind(self) -> &'static str {
        let [pixels, metres, rest @ ..] = self.dimension;
        match (pixels + metres, rest) {
            (1., [0., 0., 0., 0.]) => "a length",
            (1., [0., -1., 0., 0.]) => "a speed",
            (1., [0., -2., 0., 0.]) => "an acceleration",
            (1., [1., -2., 0., 0.]) => "a force",
            (2., [1., -2., 0., 0.]) => "an energy",
            (0., [1., 0., 0., 0.]) => "a mass",
            (0., [0., 1., 0., 0.]) => "a time",
            (0., [0., -1., 0., 0.]) => "a rate",
            (0., [1., -2., 0., 0.]) => "a stiffness",
            (0., [0., 0., 1., 0.]) => "an angle",
            (0., [0., 0., 0., 1.]) => "a percentage",
            _ => "of another kind",
        }
    }
}

/// The powers of pixels and of seconds in a unit, which say how a value follows a change of size or of pace.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Powers {
    pub pixels: i32,
    pub seconds: i32,
}

impl Powers {
    /// `None` if it is not a unit.
    pub fn of(unit: &str) -> Option<Self> {
        let [pixels, _, _, seconds, ..] =
            Parser { rest: unit, depth: 0, pixels_per_metre: None }.whole().ok()?.dimension;
        Some(Self { pixels: pixels as i32, seconds: seconds as i32 })
    }
}

enum Mismatch {
    Kind,
    NoScale,
}

/// The value of `text` in `unit`, which is also the unit of a plain number. `Err` has a phrase that follows the text.
pub(crate) fn evaluate(text: &str, unit: &str, pixels_per_metre: Option<f64>) -> Result<f64, String> {
    if let Ok(number) = text.trim().parse() {
        return Ok(number);
    }
    if text.contains(',') {
        return Err("with a decimal comma in place of a point".into());
    }
    let read = |text| Parser { rest: text, depth: 0, pixels_per_metre }.whole();
    let typed = read(text)?;
    if typed.dimension == PLAIN {
        return Ok(tidy(typed.value));
    }
    // A label that is no unit, or an empty one, is that of a plain number.
    let wanted = read(unit).unwrap_or(Quantity { value: 1.0, dimension: PLAIN });
    match typed.expressed_in(wanted.dimension, pixels_per_metre) {
        Ok(value) => Ok(tidy(value / wanted.value)),
        Err(Mismatch::NoScale) => Err(NO_SCALE.into()),
        Err(Mismatch::Kind) if wanted.dimension == PLAIN => {
            Err(format!("which is {} and not a plain number", typed.kind()))
        }
        Err(Mismatch::Kind) => {
            let hint =
                if (typed.dimension, wanted.dimension) == (MASS, FORCE) { " (kgf is the weight of a kg)" } else { "" };
            Err(format!("which is {} and does not convert to {unit}{hint}", typed.kind()))
        }
    }
}

const NO_SCALE: &str = "which needs a preset's scale to convert between pixels and metres";

/// The nearest number with so many significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Removes the last bits that arithmetic leaves on a short decimal, so that 9.81 × 100 is 981.
pub(crate) fn tidy(value: f64) -> f64 {
    Some(rounded(value, 12)).filter(|short| (short - value).abs() <= 4.0 * f64::EPSILON * value.abs()).unwrap_or(value)
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    pixels_per_metre: Option<f64>,
}

type Parsed = Result<Quantity, String>;

fn is_in_unit(letter: char) -> bool {
    letter.is_alphabetic() || matches!(letter, '%' | '°')
}

impl Parser<'_> {
    /// Takes the next character if it is one of these.
    fn take(&mut self, signs: &str) -> Option<char> {
        self.rest = self.rest.trim_start();
        let sign = self.rest.chars().next().filter(|&sign| signs.contains(sign))?;
        self.rest = &self.rest[sign.len_utf8()..];
        Some(sign)
    }

    fn stuck(&self) -> String {
        match self.rest.trim_start().chars().next() {
            Some(next) => format!("which cannot be read at `{}`", next.escape_debug()),
            None => "which ends too soon".into(),
        }
    }

    fn whole(mut self) -> Parsed {
        let value = self.sum()?;
        if self.rest.trim().is_empty() { Ok(value) } else { Err(self.stuck()) }
    }

    fn sum(&mut self) -> Parsed {
        let mut total = self.product()?;
        while let Some(sign) = self.take("+-−") {
            let term =
                self.product()?.expressed_in(total.dimension, self.pixels_per_metre).map_err(|why| match why {
                    Mismatch::Kind => "which adds units of different kinds",
                    Mismatch::NoScale => NO_SCALE,
                })?;
            total.value += if sign == '+' { term } else { -term };
        }
        Ok(total)
    }

    fn product(&mut self) -> Parsed {
        let mut total = self.with_units()?;
        while let Some(sign) = self.take("*×·/") {
            if sign == '/' && total.dimension == PLAIN {
                // `1/2 m` is half a metre, though `10 m / 2 s` is a speed.
                total = total.times(self.signed()?, -1.0);
                total = self.units_after(total)?;
            } else {
                total = total.times(self.with_units()?, if sign == '/' { -1.0 } else { 1.0 });
            }
        }
        Ok(total)
    }

    fn with_units(&mut self) -> Parsed {
        let first = self.signed()?;
        self.units_after(first)
    }

    fn units_after(&mut self, mut total: Quantity) -> Parsed {
        while self.rest.trim_start().starts_with(is_in_unit) {
            total = total.times(self.signed()?, 1.0);
        }
        Ok(total)
    }

    fn signed(&mut self) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(format!("which is nested more than {MAX_DEPTH} deep"));
        }
        let value = match self.take("+-−") {
            Some(sign) => {
                self.signed().map(|it| Quantity { value: if sign == '+' { it.value } else { -it.value }, ..it })
            }
            None => self.power(),
        };
        self.depth -= 1;
        value
    }

    fn power(&mut self) -> Parsed {
        let base = self.atom()?;
        let power = match self.take("^²") {
            None => return Ok(base),
            Some('²') => 2.0,
            Some(_) => self.signed()?.expressed_in(PLAIN, None).map_err(|_| "which has a unit in a power")?,
        };
        Ok(Quantity { value: libm::pow(base.value, power), dimension: base.dimension.map(|part| part * power) })
    }

    fn atom(&mut self) -> Parsed {
        if self.take("(").is_some() {
            let inner = self.sum()?;
            return self.take(")").map(|_| inner).ok_or_else(|| self.stuck());
        }
        let (word, after) = self.rest.split_at(self.rest.find(|letter| !is_in_unit(letter)).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return self.number();
        }
        self.rest = after;
        let known = UNITS.iter().find(|unit| unit.0 == word);
        known.map(|&(_, value, dimension)| Quantity { value, dimension }).ok_or_else(|| {
            let nearest = nearest_word(word, UNITS.iter().map(|unit| unit.0)).unwrap_or_default();
            format!("in which `{word}` is not a number or a unit (the nearest unit is `{nearest}`)")
        })
    }

    fn number(&mut self) -> Parsed {
        let digits = |text: &str| text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').len();
        let mut end = digits(self.rest);
        if let Some(power) =
            self.rest[end..].strip_prefix(['e', 'E']).map(|it| it.strip_prefix(['+', '-']).unwrap_or(it))
            && digits(power) > 0
        {
            end = self.rest.len() - power.len() + digits(power);
        }
        let value = self.rest[..end].parse().map_err(|_| self.stuck())?;
        self.rest = &self.rest[end..];
        Ok(Quantity { value, dimension: PLAIN })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_and_units_give_the_value_in_the_unit_that_is_wanted() {
        for (text, unit, value) in [
            ("9.81*32", "px/s²", 313.92),
            ("9.81 m/s^2", "px/s²", 313.92),
            ("-9.81m/s²", "px/s²", -313.92),
            ("30 cm", "px", 9.6),
            ("1 m + 50 cm - 8 px", "px", 40.0),
            ("16 px", "m", 0.5),
            ("1/2 m", "px", 16.0),
            ("10 m / 2 s", "px/s", 160.0),
            ("36 km/h", "m/s", 10.0),
            ("2 kN", "N", 2000.0),
            ("20 g", "kg", 0.02),
            ("100 kg * 9.81 m/s^2", "N", 981.0),
            ("1 kN / 5 cm", "N/m", 20_000.0),
            ("2 N s/m", "kg/s", 2.0),
            ("3 N*m/rad", "N·m/rad", 3.0),
            ("16 px / 50 cm", "px/m", 32.0),
            ("120 Hz", "1/s", 120.0),
            ("5%", "%", 5.0),
            ("1.2 cm", "mm", 12.0),
            ("2*(3+4)-2^3^2/64", "", 6.0),
            ("-2^2 + 1e-1*1E1", "", -3.0),
            ("1/3", "", 1.0 / 3.0),
        ] {
            assert_eq!(evaluate(text, unit, Some(32.0)), Ok(value), "{text}");
        }
    }

    #[test]
    fn what_cannot_be_read_or_is_of_the_wrong_kind_is_refused_by_name() {
        for (text, unit, words) in [
            ("3 kg", "px", "is a mass and does not convert to px"),
            ("100 kg", "N", "kgf"),
            ("2 m", "", "a length and not a plain number"),
            ("5 px/m", "%", "another kind"),
            ("1 m + 2", "px", "different kinds"),
            ("2 kn", "N", "`kN`"),
            ("1,5 m", "px", "decimal comma"),
            ("1 000", "", "at `0`"),
            ("1.2.3", "", "cannot be read"),
            ("(1", "", "ends too soon"),
            ("", "", "ends too soon"),
            ("2^(1 m)", "", "in a power"),
            (&"(".repeat(100_000), "", "nested"),
        ] {
            let error = evaluate(text, unit, Some(32.0)).unwrap_err();
            assert!(error.contains(words), "{text}: {error}");
        }
        assert!(evaluate("1 m", "px", None).unwrap_err().contains("scale"));
    }

    #[test]
    fn no_text_makes_it_panic() {
        let (mut random, letters) = (fastrand::Rng::with_seed(1), Vec::from_iter("12.e+-−*/^²()° mkgspx%é".chars()));
        let texts =
            (0..20_000).map(|_| String::from_iter((0..random.usize(..9)).filter_map(|_| random.choice(&letters))));
        assert!(texts.filter(|text| evaluate(text, "px", Some(32.0)).is_ok()).count() > 100);
    }
}
