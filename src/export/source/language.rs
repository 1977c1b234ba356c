//! The languages of the `source` target, and how each spells a few statements.

use std::fmt;

/// A language in which [`Target::Source`](crate::export::Target::Source) writes the `Portable` solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// JavaScript, as a module with JSDoc types.
    #[default]
    Js,
    /// Lua 5.1.
    Lua,
    /// Typed GDScript, for Godot 4.
    GdScript,
    /// C# 7.
    CSharp,
    /// Typed Python.
    Python,
}

impl Language {
    /// Every language, in the order in which to offer them.
    pub const ALL: &[Self] = &[Self::Js, Self::Lua, Self::GdScript, Self::CSharp, Self::Python];

    /// Its name on the command line, such as `csharp`.
    pub fn name(self) -> &'static str {
        self.pick(["js", "lua", "gdscript", "csharp", "python"])
    }

    /// Its name for people, such as `C#`.
    pub fn title(self) -> &'static str {
        self.pick(["JavaScript", "Lua", "GDScript", "C#", "Python"])
    }

    /// This language's entry, in the order of [`Self::ALL`].
    pub(super) fn pick<T: Copy>(self, each: [T; 5]) -> T {
        each[self as usize]
    }

    pub(super) fn indent(self) -> &'static str {
        self.pick(["  ", "  ", "\t", "    ", "    "])
    }

    pub(super) fn member(self, name: &str) -> String {
        let spell = |(place, word): (usize, &str)| match (self, place) {
            (Self::Js, 0) => word.to_owned(),
            _ => word[..1].to_ascii_uppercase() + &word[1..],
        };
        if matches!(self, Self::Js | Self::CSharp) {
            name.split('_').enumerate().map(spell).collect()
        } else {
            name.into()
        }
    }

    pub(super) fn truth(self, value: bool) -> String {
        if self == Self::Python { ["False", "True"][usize::from(value)].into() } else { value.to_string() }
    }

    pub(super) fn index(self, index: usize) -> String {
        (index + usize::from(self == Self::Lua)).to_string()
    }

    /// Text that the language reads as exactly this number.
    pub(super) fn number(self, number: f64) -> String {
        let number = number + 0.0;
        if self == Self::GdScript { godot_number(number) } else { format!("{number:?}") }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Godot reads digits as a whole number, and then scales that by a power of ten. That rounds only once, and so is
/// exact, for up to 15 digits and a power of up to 22. Any other number is written as a sum or a product.
fn godot_number(number: f64) -> String {
    let plain = format!("{number:?}");
    if plain.bytes().filter(u8::is_ascii_digit).count() <= 15 && (number == 0.0 || (1e-7..1e15).contains(&number.abs()))
    {
        return plain;
    }
    if (1e-7..1e15).contains(&number.abs()) {
        let head = format!("{number:.14e}");
        let rest = number - head.parse::<f64>().expect("it was written as a number");
        return format!("{head} {} {:.3e}", if rest < 0.0 { '-' } else { '+' }, rest.abs());
    }
    let (fraction, exponent) = libm::frexp(number);
    format!("{} * pow(2.0, {})", libm::ldexp(fraction, 53) as i64, exponent - 53)
}
