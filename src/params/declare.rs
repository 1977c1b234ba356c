//! The macro that turns the parameter table into `Physics`, `Overrides`, `PhysicsChanges` and `PARAMS`.

/// An override is written as its bare value and left out when absent, so that
/// `tear_distance: None` can mean "this rope does not tear".
pub(crate) mod bare {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(value: &Option<T>, to: S) -> Result<S::Ok, S::Error> {
        match value {
            Some(value) => value.serialize(to),
            None => to.serialize_none(),
        }
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
        T::deserialize(from).map(Some)
    }
}

macro_rules! parameters {
    (
        material { $($key:ident: $type:ty = $default:expr, $row:tt $help:literal;)* }
        world { $($world_key:ident: $world_type:ty = $world_default:expr, $world_row:tt $world_help:literal;)* }
    ) => {
        /// The numbers that decide how ropes behave. Lengths are pixels, and y points down.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Physics {
            $(#[doc = parameters!(@doc $row $help)] pub $key: $type,)*
            /// How some of the material keys vary along a rope.
            #[serde(skip_serializing_if = "Curves::are_even")]
            pub curves: Curves,
            $(#[doc = parameters!(@doc $world_row $world_help)] pub $world_key: $world_type,)*
        }

        impl Default for Physics {
            fn default() -> Self {
                Self { $($key: $default,)* curves: Curves::default(), $($world_key: $world_default,)* }
            }
        }

        /// The material keys of [`Physics`] in which one rope differs from the rest.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Overrides {
            $(
                #[doc = concat!("Replaces [`Physics::", stringify!($key), "`].")]
                #[serde(with = "bare", skip_serializing_if = "Option::is_none")]
                pub $key: Option<$type>,
            )*
            /// Replaces the whole of [`Physics::curves`].
            #[serde(with = "bare", skip_serializing_if = "Option::is_none")]
            pub curves: Option<Curves>,
        }

        /// The keys of [`Physics`] in which a variant differs from its preset.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct PhysicsChanges {
            $(
                #[doc = concat!("Replaces [`Physics::", stringify!($key), "`].")]
                #[serde(with = "bare", skip_serializing_if = "Option::is_none")]
                pub $key: Option<$type>,
            )*
            /// Replaces the whole of [`Physics::curves`].
            #[serde(with = "bare", skip_serializing_if = "Option::is_none")]
            pub curves: Option<Curves>,
            $(
                #[doc = concat!("Replaces [`Physics::", stringify!($world_key), "`].")]
                #[serde(with = "bare", skip_serializing_if = "Option::is_none")]
                pub $world_key: Option<$world_type>,
            )*
        }

        /// Reads a whole tuning as the keys that it spells out: `#[serde(with = "AsPhysics")]`.
        #[derive(Deserialize)]
        #[serde(remote = "PhysicsChanges", rename = "Physics", deny_unknown_fields)]
        pub(crate) struct AsPhysics {
            $(#[serde(default, with = "bare")] $key: Option<$type>,)*
            #[serde(default, with = "bare")]
            curves: Option<Curves>,
            $(#[serde(default, with = "bare")] $world_key: Option<$world_type>,)*
        }

        impl Overrides {
            /// As [`Physics::numbers_mut`], for the material keys.
            pub(crate) fn numbers_mut(&mut self) -> impl Iterator<Item = Option<&mut f64>> {
                [$(self.$key.as_mut().and_then(Field::number_mut),)*].into_iter()
            }
        }

        impl PhysicsChanges {
            /// As [`Physics::numbers_mut`].
            pub(crate) fn numbers_mut(&mut self) -> impl Iterator<Item = Option<&mut f64>> {
                [$(self.$key.as_mut().and_then(Field::number_mut),)* $(self.$world_key.as_mut().and_then(Field::number_mut),)*]
                    .into_iter()
            }

            /// The changed value of a key, if it has one.
            pub fn get(&self, key: &str) -> Option<Value> {
                match key {
                    $(stringify!($key) => self.$key.map(Into::into),)*
                    $(stringify!($world_key) => self.$world_key.map(Into::into),)*
                    _ => None,
                }
            }
        }

        impl Physics {
            /// For each row of the table in turn, its number, if it has one that need not be whole.
            pub(crate) fn numbers_mut(&mut self) -> impl Iterator<Item = Option<&mut f64>> {
                [$(self.$key.number_mut(),)* $(self.$world_key.number_mut(),)*].into_iter()
            }

            /// These values with a variant's laid over them.
            #[must_use]
            pub fn changed_by(&self, changes: &PhysicsChanges) -> Self {
                Self {
                    $($key: changes.$key.unwrap_or(self.$key),)*
                    curves: changes.curves.unwrap_or(self.curves),
                    $($world_key: changes.$world_key.unwrap_or(self.$world_key),)*
                }
            }

            /// Those of these values that differ from `base`.
            pub fn changes_from(&self, base: &Self) -> PhysicsChanges {
                PhysicsChanges {
                    $($key: (self.$key != base.$key).then_some(self.$key),)*
                    curves: (self.curves != base.curves).then_some(self.curves),
                    $($world_key: (self.$world_key != base.$world_key).then_some(self.$world_key),)*
                }
            }

            /// These values with a rope's own laid over them.
            #[must_use]
            pub fn with(&self, overrides: &Overrides) -> Self {
                let curves = overrides.curves.unwrap_or(self.curves);
                Self { $($key: overrides.$key.unwrap_or(self.$key),)* curves, ..*self }
            }

            /// Every material key as an override, to use this material in another preset's world.
            pub fn material(&self) -> Overrides {
                Overrides { $($key: Some(self.$key),)* curves: Some(self.curves) }
            }
        }

        pub(crate) static PARAMS: &[Param] = &[
            $(parameters!(@row $key $type, $row $help Some(PerRope {
                get: |overrides| overrides.$key.map(Into::into),
                put: |overrides, value| overrides.$key = value.map(Field::from_value),
            })),)*
            $(parameters!(@row $world_key $world_type, $world_row $world_help None),)*
        ];
    };
    (@doc [$label:literal, "", $($rest:tt)*] $help:literal) => { $help };
    (@doc [$label:literal, $unit:literal, $($rest:tt)*] $help:literal) => { concat!($help, " In ", $unit, ".") };
    (@row $key:ident $type:ty, [$label:literal, $unit:literal, $section:ident, $solvers:expr] $($rest:tt)*) => {
        parameters!(@row $key $type, [$label, $unit, $section, $solvers, 0.0..=0.0, Linear 0.0..=0.0] $($rest)*)
    };
    (
        @row $key:ident $type:ty,
        [$label:literal, $unit:literal, $section:ident, $solvers:expr, $valid:expr, $scale:ident $slider:expr]
        $help:literal $per_rope:expr
    ) => {
        Param {
            spec: Spec {
                key: stringify!($key),
                label: $label,
                unit: $unit,
                help: $help,
                kind: <$type>::KIND,
                valid: $valid,
                slider: $slider,
                scale: Scale::$scale,
            },
            section: Section::$section,
            solvers: $solvers,
            get: |physics| physics.$key.into(),
            put: |physics, value| physics.$key = Field::from_value(value),
            per_rope: $per_rope,
        }
    };
}

pub(super) use parameters;
