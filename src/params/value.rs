//! The types that a parameter can have, and one [`Value`] that holds any of them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The value of any parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A quantity, a count, or a limit that is on.
    Number(f64),
    /// A limit that is off: `None` in a file.
    Off,
    /// On or off.
    Switch(bool),
    /// One of a fixed set of words, such as `Implicit`.
    Word(&'static str),
}

impl Value {
    /// The number, if it is one.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(x) => Some(x),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(x) if *x != 0.0 && !(1e-6..1e12).contains(&x.abs()) => write!(f, "{x:e}"),
            Self::Number(x) => x.fmt(f),
            Self::Off => f.pad("None"),
            Self::Switch(on) => on.fmt(f),
            Self::Word(word) => f.pad(word),
        }
    }
}

/// What sort of control a parameter needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number,
    Count,
    /// A number above 0, or off.
    Limit,
    Switch,
    Choice(&'static [&'static str]),
}

/// A type that a field of `Physics` may have.
pub(crate) trait Field: Into<Value> {
    const KIND: Kind;

    /// Takes a value of this field's kind.
    fn from_value(value: Value) -> Self;

    /// Its number, if it has one that need not be whole.
    fn number_mut(&mut self) -> Option<&mut f64> {
        None
    }
}

macro_rules! fields {
    ($($type:ty: $kind:ident, |$x:ident| $into:expr, |$value:ident| $from:expr $(, |$own:ident| $number:expr)?;)*) => {$(
        impl From<$type> for Value {
            fn from($x: $type) -> Self {
                $into
            }
        }

        impl Field for $type {
            const KIND: Kind = Kind::$kind;

            fn from_value($value: Value) -> Self {
                $from
            }

            $(fn number_mut(&mut self) -> Option<&mut f64> {
                let $own = self;
                $number
            })?
        }
    )*};
}

fields! {
    f64: Number, |x| Value::Number(x), |value| value.number().unwrap_or_default(), |x| Some(x);
    u32: Count, |x| Value::Number(x.into()), |value| f64::from_value(value) as u32;
    Option<f64>: Limit, |x| x.map_or(Value::Off, Value::Number), |value| value.number(), |x| x.as_mut();
    bool: Switch, |x| Value::Switch(x), |value| value == Value::Switch(true);
}

/// Declares an enum of words. Godot stores a word as its place in the list, so a new one goes last.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$word_doc:meta])* $word:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$word_doc])* $word,)*
        }

        impl From<$name> for Value {
            fn from(choice: $name) -> Self {
                match choice {
                    $($name::$word => Self::Word(stringify!($word)),)*
                }
            }
        }

        impl Field for $name {
            const KIND: Kind = Kind::Choice(&[$(stringify!($word)),*]);

            fn from_value(value: Value) -> Self {
                [$(Self::$word),*].into_iter().find(|&word| value == word.into()).unwrap_or_default()
            }
        }
    };
}

choice! {
    /// How a rope is stepped.
    Solver {
        /// Solves the whole rope at once. Stretches only as its stiffness says, and is always stable.
        #[default]
        Implicit,
        /// The textbook spring chain. Unstable when stiff: see [`Stability`](crate::Stability).
        Classic,
        /// Position-based links, as in most game rope plug-ins.
        Verlet,
        /// No forces: each ball trails the one before.
        Follow,
        /// A small implicit solver that can be exported as one file of source.
        Portable,
    }
}

choice! {
    /// How closely the `Implicit` solver follows quick motion.
    Accuracy {
        /// One solve a step. Motion that takes only a few steps fades, and a shock reads low.
        Fast,
        /// Two solves a step, and more through a shock. Quick motion lasts, and a shock has its true peak.
        #[default]
        Fine,
    }
}

choice! {
    /// How a rope changes when it is reeled.
    Reeling {
        /// Every link changes length alike. The nodes and the mass stay as they are.
        #[default]
        Scale,
        /// Rope goes on to the head and comes off it, with its mass. Links keep their length.
        Spool,
    }
}

choice! {
    /// What a link does when it is shorter than its equilibrium.
    Spring {
        /// Pushes its ends apart.
        #[default]
        Spring,
        /// Goes slack.
        Elastic,
    }
}

choice! {
    /// What part of a rope touches obstacles. Walls always hold.
    Collide {
        /// Whole links, so that nothing slips between two nodes.
        #[default]
        Links,
        /// Only the nodes, which is cheaper.
        Nodes,
        /// Nothing.
        Off,
    }
}
