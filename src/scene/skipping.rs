//! Leaves a key out of a saved file while it has its default.

/// For `skip_serializing_if`.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The default `gravity_scale`.
pub(crate) fn one() -> f64 {
    1.0
}

pub(super) fn is_one(value: &f64) -> bool {
    *value == one()
}

/// The default `relative_density`, at which a thing just sinks.
pub(crate) fn usual_density() -> f64 {
    crate::params::Physics::default().relative_density
}

pub(super) fn is_usual_density(value: &f64) -> bool {
    *value == usual_density()
}
