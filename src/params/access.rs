//! Reading and setting parameters by their keys.

use super::table::{PARAMS, Param, PerRope};
use super::{Overrides, ParamError, Physics, Value, nearest_word};

impl Param {
    /// Godot takes a limit of 0 to be off. It gets this in place of a `max_bend_degrees` of 0.
    #[cfg(any(feature = "export", feature = "godot"))]
    pub const LEAST_LIMIT: f64 = 1e-4;

    pub fn find(key: &str) -> Result<&'static Self, ParamError> {
        PARAMS.iter().find(|param| param.key == key).ok_or_else(|| ParamError::UnknownKey {
            key: key.to_owned(),
            nearest: nearest_word(key, PARAMS.iter().map(|param| param.key)).unwrap_or_default(),
        })
    }

    /// Whether a rope may override it.
    pub fn is_material(&self) -> bool {
        self.per_rope.is_some()
    }

    /// Whether it is a length, a speed or an acceleration, and so changes with the unit of length.
    #[cfg(any(feature = "export", feature = "capi", test))]
    pub fn is_length(&self) -> bool {
        self.unit.starts_with("px") && self.unit != "px/m"
    }

    /// Whether a rope has its own value for it.
    #[cfg(any(feature = "export", feature = "godot"))]
    pub fn is_overridden(&self, overrides: &Overrides) -> bool {
        self.per_rope.as_ref().is_some_and(|slot| (slot.get)(overrides).is_some())
    }
}

impl Physics {
    /// Every key but `curves`, in the order of a saved file.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        PARAMS.iter().map(|param| param.key)
    }

    /// Reads a parameter by its key.
    pub fn get(&self, key: &str) -> Result<Value, ParamError> {
        Ok((Param::find(key)?.get)(self))
    }

    /// Sets a parameter by its key, if the value is valid for it.
    ///
    /// ```
    /// let mut physics = ropelab::Physics::default();
    /// physics.set("tear_distance", 150.0)?;
    /// assert_eq!(physics.tear_distance, Some(150.0));
    /// assert!(physics.set("node_mass", -1.0).is_err());
    /// # Ok::<(), ropelab::ParamError>(())
    /// ```
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), ParamError> {
        let param = Param::find(key)?;
        (param.put)(self, param.check(value.into())?);
        Ok(())
    }

    /// Sets a parameter from text, as `--set KEY=VALUE` does. It may be arithmetic, and may carry a unit.
    pub fn set_text(&mut self, key: &str, text: &str) -> Result<(), ParamError> {
        self.set(key, Param::find(key)?.parse(text, Some(self.pixels_per_metre))?)
    }

    /// The value of a numeric key that is nearest to this one and within its range.
    pub(crate) fn nearest_valid(key: &str, value: f64) -> Value {
        Value::Number(Param::find(key).map_or(value, |param| value.clamp(*param.valid.start(), *param.valid.end())))
    }

    /// Checks every value against its range.
    pub fn validate(&self) -> Result<(), ParamError> {
        PARAMS.iter().try_for_each(|param| param.check((param.get)(self)).map(drop))?;
        if let Some((min, max)) = self.min_length.zip(self.max_length).filter(|(min, max)| min > max) {
            let expected = format!("at least `min_length`, which is {min}");
            return Err(ParamError::BadValue { key: "max_length", found: max.to_string(), expected });
        }
        self.curves.validate()
    }
}

impl Overrides {
    fn slot(key: &str) -> Result<(&'static Param, &'static PerRope), ParamError> {
        let param = Param::find(key)?;
        Ok((param, param.per_rope.as_ref().ok_or(ParamError::WorldKey { key: param.key })?))
    }

    /// The rope's own value for a key, if it has one.
    pub fn get(&self, key: &str) -> Result<Option<Value>, ParamError> {
        Ok((Self::slot(key)?.1.get)(self))
    }

    /// Gives the rope its own value for a key.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) -> Result<(), ParamError> {
        let (param, slot) = Self::slot(key)?;
        (slot.put)(self, Some(param.check(value.into())?));
        Ok(())
    }

    /// Returns a key to the shared value.
    pub fn clear(&mut self, key: &str) -> Result<(), ParamError> {
        (Self::slot(key)?.1.put)(self, None);
        Ok(())
    }

    /// Whether the rope overrides nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
