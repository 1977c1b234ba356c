//! Factors that vary along a rope, for a taper in its thickness, mass, drag or stiffness.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{ParamError, Value, nearest_word};

/// A factor on a material key, from the rope's first node (`along` 0) to its last (1).
///
/// Its points `(along, factor)` are joined by straight lines, and it is level beyond the first and the last. With no
/// points it is 1 everywhere.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Curve {
    count: usize,
    /// Those past `count` are zero. A fixed array keeps [`Physics`](crate::Physics) `Copy`.
    points: [(f64, f64); Curve::MAX_POINTS],
}

impl Curve {
    /// The most points that a curve may have.
    pub const MAX_POINTS: usize = 12;
    pub(crate) const MAX_FACTOR: f64 = 100.0;

    fn through(points: &[(f64, f64)]) -> Option<Self> {
        let mut curve = Self { count: points.len(), ..Self::default() };
        curve.points.get_mut(..points.len())?.copy_from_slice(points);
        Some(curve)
    }

    /// Its points, in order along the rope.
    pub fn points(&self) -> &[(f64, f64)] {
        &self.points[..self.count]
    }

    /// Whether it has no points.
    pub fn is_even(&self) -> bool {
        self.count == 0
    }

    /// The factor at a share of the rope's length.
    pub fn at(&self, along: f64) -> f64 {
        let (behind, ahead) = self.points().split_at(self.points().partition_point(|point| point.0 <= along));
        match (behind.last(), ahead.first()) {
            (Some(&(from, low)), Some(&(to, high))) => low + (high - low) * (along - from) / (to - from),
            (Some(&(_, factor)), None) | (None, Some(&(_, factor))) => factor,
            (None, None) => 1.0,
        }
    }

    /// The mean factor over nodes that are evenly spaced along a rope.
    pub(crate) fn mean_over(&self, nodes: usize) -> f64 {
        let links = nodes.saturating_sub(1).max(1) as f64;
        (0..nodes).map(|node| self.at(node as f64 / links)).sum::<f64>() / nodes as f64
    }

    fn check(&self, key: &'static str, min_factor: f64) -> Result<(), ParamError> {
        let mut earlier = 0.0;
        for (place, &(along, factor)) in self.points().iter().enumerate() {
            let refuse = |part: &str, value: f64, expected: String| {
                let found = format!("wrong at point {place}, whose {part} is {}", Value::Number(value));
                Err(ParamError::BadValue { key, found, expected })
            };
            if !(earlier..=1.0).contains(&along) {
                return refuse("`along`", along, format!("from {earlier} to 1, since points go from root to tip"));
            }
            if !(min_factor..=Self::MAX_FACTOR).contains(&factor) {
                return refuse("factor", factor, format!("from {min_factor} to {}", Self::MAX_FACTOR));
            }
            earlier = along;
        }
        Ok(())
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().fmt(f)
    }
}

impl Serialize for Curve {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.points().serialize(to)
    }
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let points = Vec::deserialize(from)?;
        let too_many = || format!("a curve has at most {} points, but this has {}", Self::MAX_POINTS, points.len());
        Self::through(&points).ok_or_else(|| de::Error::custom(too_many()))
    }
}

macro_rules! curves {
    ($($key:ident from $min_factor:literal),*) => {
        /// A [`Curve`] for each material key that may vary along a rope.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Curves {$(
            #[doc = concat!("Multiplies [`Physics::", stringify!($key), "`](crate::Physics::", stringify!($key), ").")]
            #[serde(skip_serializing_if = "Curve::is_even")]
            pub $key: Curve,
        )*}

        impl Curves {
            /// The keys that may have a curve.
            pub const KEYS: [&'static str; 5] = [$(stringify!($key)),*];
            /// The least factor of each.
            pub(crate) const MIN_FACTORS: [f64; 5] = [$($min_factor),*];
            const PATHS: [&'static str; 5] = [$(concat!("curves.", stringify!($key))),*];

            /// In the order of [`Self::KEYS`].
            pub(crate) fn all(&self) -> [&Curve; 5] {
                [$(&self.$key),*]
            }

            fn all_mut(&mut self) -> [&mut Curve; 5] {
                [$(&mut self.$key),*]
            }
        }
    };
}

curves!(node_mass from 1e-3, radius from 0.0, air_friction from 0.0, bend_stiffness from 0.0, shape_hz from 0.0);

impl Curves {
    fn place_of(key: &str) -> Result<usize, ParamError> {
        Self::KEYS.iter().position(|&known| known == key).ok_or_else(|| ParamError::UnknownKey {
            key: key.to_owned(),
            nearest: nearest_word(key, Self::KEYS).unwrap_or_default(),
        })
    }

    /// The curve of one of [`Self::KEYS`].
    pub fn get(&self, key: &str) -> Result<&Curve, ParamError> {
        Ok(self.all()[Self::place_of(key)?])
    }

    /// Gives a key a curve through points `(along, factor)`, if they are valid. With none, the key is even again.
    ///
    /// ```
    /// let mut physics = ropelab::Physics::default();
    /// physics.curves.set("radius", &[(0.0, 1.0), (1.0, 0.2)])?;
    /// assert_eq!(physics.curves.radius.at(0.5), 0.6);
    /// # Ok::<(), ropelab::ParamError>(())
    /// ```
    pub fn set(&mut self, key: &str, points: &[(f64, f64)]) -> Result<(), ParamError> {
        let place = Self::place_of(key)?;
        let curve = Curve::through(points).ok_or_else(|| ParamError::BadValue {
            key: Self::PATHS[place],
            found: format!("{} points", points.len()),
            expected: format!("at most {}", Curve::MAX_POINTS),
        })?;
        curve.check(Self::PATHS[place], Self::MIN_FACTORS[place])?;
        *self.all_mut()[place] = curve;
        Ok(())
    }

    /// Whether no key has a curve.
    pub fn are_even(&self) -> bool {
        self.all().into_iter().all(Curve::is_even)
    }

    pub(super) fn validate(&self) -> Result<(), ParamError> {
        (0..Self::KEYS.len()).try_for_each(|i| self.all()[i].check(Self::PATHS[i], Self::MIN_FACTORS[i]))
    }
}
