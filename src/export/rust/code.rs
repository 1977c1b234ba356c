//! Writes values as Rust expressions, and collects statements.
//!
//! `Debug` already writes floats, strings and plain variants as Rust that reads back exactly.

use std::collections::BTreeSet;
use std::fmt::Debug;

use crate::math::Vec2;
use crate::params::{Curves, Kind, PARAMS, Param, Value};
use crate::scene::{Driver, Look, NodeRef, Shape};

/// Unwraps what cannot fail in the exported code.
const CHECKED: &str = "expect(\"checked when it was exported\")";

/// The body of a function, and the names that it needs from the crate.
#[derive(Default)]
pub struct Code {
    lines: Vec<String>,
    pub names: BTreeSet<&'static str>,
}

pub fn pair(Vec2 { x, y }: Vec2) -> String {
    format!("({x:?}, {y:?})")
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

impl Code {
    pub fn line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    pub fn finish(&mut self) -> String {
        let indent = |line: String| if line.is_empty() { line } else { format!("    {line}") };
        self.lines.drain(..).map(indent).collect::<Vec<_>>().join("\n").trim_start().to_owned()
    }

    pub fn name(&mut self, name: &'static str) -> &'static str {
        self.names.insert(name);
        name
    }

    pub fn vector(&mut self, vector: Vec2) -> String {
        format!("{}::new{}", self.name("Vec2"), pair(vector))
    }

    pub fn velocity(&mut self, velocity: Vec2) -> Option<String> {
        (velocity != Vec2::ZERO).then(|| self.vector(velocity))
    }

    pub fn node(&mut self, node: Option<NodeRef>) -> Option<String> {
        node.map(|NodeRef { rope, node }| format!("Some({}::new({rope}, {node}))", self.name("NodeRef")))
    }

    pub fn look(&mut self, look: &Look) -> String {
        match look {
            Look::Sprite { path } => format!("{}::Sprite {{ path: {path:?}.into() }}", self.name("Look")),
            plain => format!("{}::{plain:?}", self.name("Look")),
        }
    }

    pub fn value(&mut self, param: &Param, value: Value) -> String {
        match (param.kind, value) {
            (Kind::Number, Value::Number(x)) => format!("{x:?}"),
            (Kind::Limit, Value::Number(x)) => format!("Some({x:?})"),
            (_, Value::Word(word)) => {
                let is_its_type = |name: &&str| name.eq_ignore_ascii_case(param.key);
                let name = ["Solver", "Accuracy", "Spring", "Reeling", "Collide"].into_iter().find(is_its_type);
                format!("{}::{word}", self.name(name.expect("a choice's type is named after its key")))
            }
            _ => value.to_string(),
        }
    }

    pub fn curves(&mut self, curves: &Curves) -> String {
        let made = format!("{}::default()", self.name("Curves"));
        let uneven = Curves::KEYS.into_iter().zip(curves.all()).filter(|(_, curve)| !curve.is_even());
        let sets: String = uneven.map(|(key, curve)| format!("curves.set({key:?}, &{curve:?}).{CHECKED}; ")).collect();
        if sets.is_empty() { made } else { format!("{{ let mut curves = {made}; {sets}curves }}") }
    }

    /// Makes a value, sets those of its fields that are given, and hands it on as `store` says.
    pub fn item(
        &mut self,
        made: &str,
        fields: impl IntoIterator<Item = (impl AsRef<str>, Option<String>)>,
        store: &str,
    ) {
        let set = |(field, value): (_, Option<String>)| Some(format!("item.{} = {};", AsRef::as_ref(&field), value?));
        let sets: Vec<String> = fields.into_iter().filter_map(set).collect();
        self.line("");
        if sets.is_empty() {
            return self.line(store.replace('_', made));
        }
        self.line(format!("let mut item = {made};"));
        self.lines.extend(sets);
        self.line(store.replace('_', "item"));
    }

    /// A field for each parameter, of a struct in which they are all optional.
    pub fn optional_keys(
        &mut self,
        under: &str,
        curves: Option<Curves>,
        get: impl Fn(&str) -> Option<Value>,
    ) -> Vec<(String, Option<String>)> {
        let curves = (format!("{under}curves"), curves.map(|curves| format!("Some({})", self.curves(&curves))));
        let mut value = |param: &Param| get(param.key).map(|value| format!("Some({})", self.value(param, value)));
        PARAMS.iter().map(|param| (format!("{under}{}", param.key), value(param))).chain([curves]).collect()
    }

    pub fn vectors(&mut self, points: &[Vec2]) -> String {
        format!("vec!{}", list(points.iter().map(|&point| self.vector(point))))
    }

    pub fn shape(&mut self, shape: &Shape) -> String {
        let variant = match shape {
            Shape::Circle { .. } | Shape::Capsule { .. } => format!("{shape:?}"),
            Shape::Rect { size } => format!("Rect {{ size: {} }}", self.vector(*size)),
            Shape::Polygon { points } => {
                format!("Polygon {{ points: {} }}", self.vectors(points))
            }
            Shape::Polyline { points } => {
                format!("Polyline {{ points: {} }}", self.vectors(points))
            }
        };
        format!("{}::{variant}", self.name("Shape"))
    }
}

pub fn nonzero(value: f64) -> Option<String> {
    other_than(0.0, value)
}

pub fn other_than(default: f64, value: f64) -> Option<String> {
    (value != default).then(|| format!("{value:?}"))
}

pub fn on(switch: bool) -> Option<String> {
    switch.then(|| "true".into())
}

pub fn some(value: Option<impl Debug>) -> Option<String> {
    value.map(|value| format!("Some({value:?})"))
}

/// A driver's parts are not public, so it is built from its text.
pub fn driver(driver: Option<&Driver>) -> Option<String> {
    let text = ron::Options::default().without_recursion_limit().to_string(driver?).expect("a driver is plain data");
    Some(format!("Some({text:?}.parse().{CHECKED})"))
}
