//! The parameter table as the properties of a Godot object. A limit that is off is 0, a choice is its place, and
//! each curve is a list of points in a property such as `radius_curve`.

use ::godot::prelude::*;

use super::claims::is_same;
use super::vectors::{vec2, vector};
use crate::math::Vec2;
use crate::params::{Curves, Kind, PARAMS, Param, ParamError, Physics, Value};

/// `physics`, with the chosen keys as an object has them, and their curves. A value that differs only by rounding
/// keeps its bits.
pub fn read(object: &Gd<Object>, mut physics: Physics, is_chosen: fn(&Param) -> bool) -> Result<Physics, ParamError> {
    for param in PARAMS.iter().filter(|param| is_chosen(param)) {
        let stored = object.get(param.key);
        let number = stored.try_to_relaxed::<f64>().unwrap_or(f64::NAN);
        let value = match param.kind {
            Kind::Choice(words) => words.get(number as usize).map_or(Value::Number(number), |word| Value::Word(word)),
            Kind::Switch => Value::Switch(stored.booleanize()),
            Kind::Limit if number == 0.0 => Value::Off,
            Kind::Number | Kind::Count | Kind::Limit => Value::Number(number),
        };
        if !value.number().zip((param.get)(&physics).number()).is_some_and(|(new, old)| is_same(new, old)) {
            physics.set(param.key, value)?;
        }
        if let Some(old) = Curves::KEYS.contains(&param.key).then(|| physics.curves.get(param.key)).transpose()? {
            let points: PackedVector2Array = object.get(&format!("{}_curve", param.key)).to();
            let new: Vec<_> = points.as_slice().iter().map(|&point| vec2(point)).map(|it| (it.x, it.y)).collect();
            let mut pairs = new.iter().zip(old.points());
            if new.len() != old.points().len() || !pairs.all(|(a, b)| is_same(a.0, b.0) && is_same(a.1, b.1)) {
                physics.curves.set(param.key, &new)?;
            }
        }
    }
    Ok(physics)
}

/// The chosen keys, with their values as properties hold them.
pub fn values(physics: &Physics, is_chosen: impl Fn(&Param) -> bool, has_curves: bool) -> VarDictionary {
    let mut values = VarDictionary::new();
    if has_curves {
        for (key, curve) in Curves::KEYS.into_iter().zip(physics.curves.all()) {
            let points: PackedVector2Array = curve.points().iter().map(|&(x, y)| vector(Vec2::new(x, y))).collect();
            values.set(&format!("{key}_curve").to_variant(), &points.to_variant());
        }
    }
    for param in PARAMS.iter().filter(|param| is_chosen(param)) {
        let stored = match (param.kind, (param.get)(physics)) {
            (Kind::Choice(words), Value::Word(word)) => {
                (words.iter().take_while(|&&other| other != word).count() as i64).to_variant()
            }
            (Kind::Count, Value::Number(count)) => (count as i64).to_variant(),
            (_, Value::Switch(on)) => on.to_variant(),
            (Kind::Limit, Value::Number(limit)) => limit.max(Param::LEAST_LIMIT).to_variant(),
            (_, value) => value.number().unwrap_or(0.0).to_variant(),
        };
        values.set(&param.key.to_variant(), &stored);
    }
    values
}
