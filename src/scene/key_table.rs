//! The values of a scene that a key can name, such as `weights.0.mass`.

use super::limits::*;
use super::material::WORDS;
use super::whole_rope::Changed;
use super::{Preset, Scene};
use crate::params::{Curve, Field, Kind, Scale, Spec, Value};

/// One of the scene's lists, or its player.
#[derive(Debug)]
pub(super) struct List {
    pub name: &'static str,
    /// What one item is called.
    pub item: &'static str,
    pub count: fn(&Scene) -> usize,
    pub rows: &'static [Row],
}

impl List {
    /// Whether a path has an index after its name.
    pub fn is_numbered(&self) -> bool {
        self.name != "player"
    }
}

/// One value of a list's items. Both functions take the index of an item that exists.
#[derive(Debug)]
pub(super) struct Row {
    pub spec: Spec,
    /// `None` if this item has no such value.
    pub get: fn(&Preset, usize) -> Option<Value>,
    /// Takes a value that has passed [`Spec::check`].
    pub set: fn(&mut Preset, usize, Value) -> Changed,
}

macro_rules! spec {
    ($key:literal, $label:literal, $unit:literal, $kind:expr, $valid:expr, $scale:ident $slider:expr, $help:literal) => {
        Spec {
            key: $key,
            label: $label,
            unit: $unit,
            help: $help,
            kind: $kind,
            valid: $valid,
            slider: $slider,
            scale: Scale::$scale,
        }
    };
}

/// A row for a field that is stored as it is.
macro_rules! field {
    ($list:ident . $($field:ident).+ : $($spec:tt)*) => {
        Row {
            spec: spec!($($spec)*, ""),
            get: |preset, index| Some(preset.scene.$list.as_slice()[index].$($field).+.into()),
            set: |preset, index, value| {
                preset.scene.$list.as_mut_slice()[index].$($field).+ = Field::from_value(value);
                Ok(())
            },
        }
    };
}

/// A row for a coordinate of a loose weight.
macro_rules! loose {
    ($axis:ident, $key:literal, $label:literal) => {
        Row {
            spec: spec!($key, $label, "px", Kind::Number, ANY, Linear - 500.0..=500.0, ""),
            get: |preset, index| {
                let weight = &preset.scene.weights[index];
                weight.at.filter(|_| weight.holds.is_none()).map(|at| at.$axis.into())
            },
            set: |preset, index, value| {
                let weight = &mut preset.scene.weights[index];
                let at =
                    weight.at.as_mut().filter(|_| weight.holds.is_none()).ok_or("is that of the node that it holds")?;
                at.$axis = Field::from_value(value);
                Ok(())
            },
        }
    };
}

/// A row for one end of a hinge's limits.
macro_rules! limit {
    ($end:tt, $key:literal, $label:literal, $valid:expr, $slider:expr) => {
        Row {
            spec: spec!($key, $label, "°", Kind::Number, $valid, Linear $slider, ""),
            get: |preset, index| preset.scene.attachments[index].limits.map(|limits| limits.$end.into()),
            set: |preset, index, value| {
                // The other end has no stop until it is given one.
                let free = (*HINGE_LIMIT.start(), *HINGE_LIMIT.end());
                preset.scene.attachments[index].limits.get_or_insert(free).$end = Field::from_value(value);
                Ok(())
            },
        }
    };
}

/// A row for the factor that a curve has at the tip of a rope.
macro_rules! tip {
    ($curve:ident, $key:literal, $label:literal) => {
        Row {
            spec: spec!($key, $label, "", Kind::Number, 0.0..=Curve::MAX_FACTOR, Linear 0.05..=2.0, ""),
            get: |preset, rope| Some(preset.physics.with(&preset.scene.ropes[rope].physics).curves.$curve.at(1.0).into()),
            set: |preset, rope, value| set_tip(preset, rope, stringify!($curve), Field::from_value(value)),
        }
    };
}

/// Moves or adds the last point of a curve. It sets the shared curves if only this rope reads them.
fn set_tip(preset: &mut Preset, rope: usize, key: &str, factor: f64) -> Changed {
    let is_alone = preset.scene.ropes.len() == 1;
    let curves = match &mut preset.scene.ropes[rope].physics.curves {
        None if is_alone => &mut preset.physics.curves,
        own => own.get_or_insert(preset.physics.curves),
    };
    let curve = *curves.get(key).map_err(|error| error.to_string())?;
    let mut points: Vec<_> = curve.points().iter().copied().filter(|point| point.0 < 1.0).collect();
    if points.is_empty() {
        points.push((0.0, curve.at(0.0)));
    }
    points.push((1.0, factor));
    curves.set(key, &points).map_err(|error| format!("cannot be set, since then {error}"))
}

#[rustfmt::skip]
static ROPES: &[Row] = &[
    Row {
        spec: spec!("length", "Length", "px", Kind::Number, NOT_NEGATIVE, Log 20.0..=5000.0,
            "Rest length of the whole rope. One of a known material stays that material; any other keeps its mass and stretch."),
        get: |preset, rope| Some(preset.whole_rope(rope).length().into()),
        set: |preset, rope, value| preset.set_rope_length(rope, Field::from_value(value)),
    },
    Row {
        spec: spec!("mass", "Total mass", "kg", Kind::Number, 1e-4..=1e9, Log 0.01..=1000.0,
            "Mass of the whole rope, without what hangs from it."),
        get: |preset, rope| Some(preset.whole_rope(rope).mass().into()),
        set: |preset, rope, value| preset.set_rope_mass(rope, Field::from_value(value)),
    },
    Row {
        spec: spec!("spring_rate", "Spring rate", "N/m", Kind::Number, 1e-9..=1e8, Log 1.0..=1e7,
            "A load over the distance by which it stretches the whole rope."),
        get: |preset, rope| Some(preset.whole_rope(rope).spring_rate().into()),
        set: |preset, rope, value| preset.set_spring_rate(rope, Field::from_value(value)),
    },
    Row {
        spec: spec!("breaking_load", "Breaking load", "kg", Kind::Limit, 0.0..=f64::MAX, Log 1.0..=1e4,
            "The mass that tears the rope when it hangs still from one end. A fall, or a shallow bridge, pulls far harder than the load weighs."),
        get: |preset, rope| Some(preset.whole_rope(rope).breaking_load().into()),
        set: |preset, rope, value| preset.set_breaking_load(rope, value.number()),
    },
    Row {
        spec: spec!("nodes", "Nodes", "", Kind::Count, 1.0..=MAX_NODES as f64, Log 2.0..=200.0,
            "How many nodes the rope has. It keeps its length, mass, stretch and breaking load."),
        get: |preset, rope| Some((preset.scene.ropes[rope].node_count() as f64).into()),
        set: |preset, rope, value| {
            preset.set_node_count_keeping_feel(rope, f64::from_value(value) as usize).map_err(|fault| fault.cause)
        },
    },
    Row {
        spec: spec!("material", "Material", "", Kind::Choice(WORDS), 0.0..=0.0, Linear 0.0..=0.0,
            "Gives the rope the mass, stretch, strength and thickness of a real one."),
        get: |preset, rope| preset.whole_rope(rope).material().map(|(material, _)| Value::Word(material.word)),
        set: Preset::set_rope_material,
    },
    Row {
        spec: spec!("diameter", "Diameter", "mm", Kind::Number, 0.01..=1000.0, Log 0.1..=100.0,
            "Mass, strength and stiffness grow with its square. A chain's is that of its wire."),
        get: |preset, rope| preset.whole_rope(rope).material().map(|(_, diameter)| diameter.into()),
        set: |preset, rope, value| preset.set_rope_diameter(rope, Field::from_value(value)),
    },
    tip!(node_mass, "tip.node_mass", "Mass at the tip"),
    tip!(radius, "tip.radius", "Radius at the tip"),
    tip!(air_friction, "tip.air_friction", "Friction at the tip"),
    tip!(bend_stiffness, "tip.bend_stiffness", "Bending at the tip"),
    tip!(shape_hz, "tip.shape_hz", "Shape at the tip"),
];

#[rustfmt::skip]
static WEIGHTS: &[Row] = &[
    field!(weights.mass: "mass", "Mass", "kg", Kind::Number, MASS, Log 0.1..=1000.0),
    field!(weights.drag: "drag", "Drag", "kg/s", Kind::Number, NOT_NEGATIVE, Log 0.01..=100.0),
    field!(weights.radius: "radius", "Radius", "px", Kind::Number, WEIGHT_RADIUS, Linear 0.0..=50.0),
    field!(weights.gravity_scale: "gravity_scale", "Gravity scale", "", Kind::Number, GRAVITY_SCALE, Linear -2.0..=2.0),
    field!(weights.relative_density: "relative_density", "Density", "", Kind::Number, RELATIVE_DENSITY, Log 0.1..=10.0),
    loose!(x, "at.x", "Position x"),
    loose!(y, "at.y", "Position y"),
    field!(weights.velocity.x: "velocity.x", "Velocity x", "px/s", Kind::Number, ANY, Linear -1000.0..=1000.0),
    field!(weights.velocity.y: "velocity.y", "Velocity y", "px/s", Kind::Number, ANY, Linear -1000.0..=1000.0),
];

#[rustfmt::skip]
static BODIES: &[Row] = &[
    field!(bodies.mass: "mass", "Mass", "kg", Kind::Number, MASS, Log 0.1..=1000.0),
    field!(bodies.drag: "drag", "Drag", "kg/s", Kind::Number, NOT_NEGATIVE, Log 0.01..=100.0),
    field!(bodies.gravity_scale: "gravity_scale", "Gravity scale", "", Kind::Number, GRAVITY_SCALE, Linear -2.0..=2.0),
    field!(bodies.relative_density: "relative_density", "Density", "", Kind::Number, RELATIVE_DENSITY, Log 0.1..=10.0),
    field!(bodies.at.x: "at.x", "Position x", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(bodies.at.y: "at.y", "Position y", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(bodies.angle: "angle", "Angle", "°", Kind::Number, ANY, Linear -180.0..=180.0),
    field!(bodies.velocity.x: "velocity.x", "Velocity x", "px/s", Kind::Number, ANY, Linear -1000.0..=1000.0),
    field!(bodies.velocity.y: "velocity.y", "Velocity y", "px/s", Kind::Number, ANY, Linear -1000.0..=1000.0),
    field!(bodies.spin: "spin", "Spin", "°/s", Kind::Number, SPIN_RATE, Linear -720.0..=720.0),
];

#[rustfmt::skip]
static PLAYER: &[Row] = &[
    field!(player.mass: "mass", "Mass", "kg", Kind::Limit, MASS, Log 1.0..=1000.0),
    field!(player.drag: "drag", "Drag", "kg/s", Kind::Number, NOT_NEGATIVE, Log 0.01..=100.0),
    field!(player.relative_density: "relative_density", "Density", "", Kind::Number, RELATIVE_DENSITY, Log 0.1..=10.0),
    field!(player.speed: "speed", "Top speed", "px/s", Kind::Number, PLAYER_SPEED, Linear 0.0..=1000.0),
    field!(player.jump: "jump", "Jump", "px/s", Kind::Number, PLAYER_SPEED, Linear 0.0..=1000.0),
    field!(player.dash: "dash", "Dash", "px/s", Kind::Limit, PLAYER_SPEED, Log 10.0..=3000.0),
    field!(player.dash_seconds: "dash_seconds", "Dash time", "s", Kind::Number, PLAYER_SECONDS, Linear 0.05..=0.5),
];

#[rustfmt::skip]
static ATTACHMENTS: &[Row] = &[
    field!(attachments.break_force: "break_force", "Break force", "N", Kind::Limit, BREAK_FORCE, Log 1.0..=1e5),
    field!(attachments.friction: "friction", "Friction", "", Kind::Number, SLIDE_FRICTION, Linear 0.0..=2.0),
    field!(attachments.damping: "damping", "Hinge damping", "N·m·s/rad", Kind::Number, NOT_NEGATIVE, Log 0.01..=100.0),
    limit!(0, "limits.low", "Low limit", *HINGE_LIMIT.start()..=0.0, -180.0..=0.0),
    limit!(1, "limits.high", "High limit", 0.0..=*HINGE_LIMIT.end(), 0.0..=180.0),
];

#[rustfmt::skip]
static ANCHORS: &[Row] = &[
    field!(anchors.angle: "angle", "Angle", "°", Kind::Number, ANY, Linear -180.0..=180.0),
    field!(anchors.clamps: "clamps", "Clamps", "", Kind::Switch, 0.0..=0.0, Linear 0.0..=0.0),
    field!(anchors.mirrored: "mirrored", "Mirrored", "", Kind::Switch, 0.0..=0.0, Linear 0.0..=0.0),
];

#[rustfmt::skip]
static ZONES: &[Row] = &[
    field!(zones.density: "density", "Density", "", Kind::Number, ZONE_DENSITY, Linear 0.0..=2.0),
    field!(zones.drag: "drag", "Drag", "1/s", Kind::Number, ZONE_DRAG, Log 0.1..=100.0),
    field!(zones.flow.x: "flow.x", "Flow x", "px/s", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(zones.flow.y: "flow.y", "Flow y", "px/s", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(zones.at.x: "at.x", "Position x", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(zones.at.y: "at.y", "Position y", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(zones.angle: "angle", "Angle", "°", Kind::Number, ANY, Linear -180.0..=180.0),
];

#[rustfmt::skip]
static OBSTACLES: &[Row] = &[
    field!(obstacles.at.x: "at.x", "Position x", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(obstacles.at.y: "at.y", "Position y", "px", Kind::Number, ANY, Linear -500.0..=500.0),
    field!(obstacles.angle: "angle", "Angle", "°", Kind::Number, ANY, Linear -180.0..=180.0),
    field!(obstacles.soft: "soft", "Soft", "", Kind::Switch, 0.0..=0.0, Linear 0.0..=0.0),
];

pub(super) static LISTS: [List; 8] = [
    List { name: "ropes", item: "Rope", count: |scene| scene.ropes.len(), rows: ROPES },
    List { name: "weights", item: "Weight", count: |scene| scene.weights.len(), rows: WEIGHTS },
    List { name: "bodies", item: "Body", count: |scene| scene.bodies.len(), rows: BODIES },
    List { name: "player", item: "Player", count: |scene| scene.player.iter().count(), rows: PLAYER },
    List { name: "attachments", item: "Attachment", count: |scene| scene.attachments.len(), rows: ATTACHMENTS },
    List { name: "obstacles", item: "Obstacle", count: |scene| scene.obstacles.len(), rows: OBSTACLES },
    List { name: "zones", item: "Zone", count: |scene| scene.zones.len(), rows: ZONES },
    List { name: "anchors", item: "Anchor", count: |scene| scene.anchors.len(), rows: ANCHORS },
];
