//! Real ropes, by diameter. docs/materials.md says where each figure comes from.

use crate::params::{Physics, Spring, Value, rounded};

/// Air drag on a metre of rope for each metre of its width, in kg/s: `½·ρ·C·v`, for air of 1.2 kg/m³, a cylinder's
/// drag coefficient of 1.2, and a swing of 2 m/s.
const DRAG: f64 = 0.5 * 1.2 * 1.2 * 2.0;

/// One kind of rope at its usual diameter. Mass, strength and stiffness grow with the square of the diameter.
#[derive(Debug)]
pub(crate) struct Material {
    pub word: &'static str,
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window shows it"))]
    pub title: &'static str,
    /// In mm. A chain's is that of its wire.
    pub diameter: f64,
    /// How wide it is, in diameters.
    width: f64,
    kg_per_metre: f64,
    /// The tension at which it breaks, in N.
    strength: f64,
    /// EA: the tension in N that would double its length.
    axial_stiffness: f64,
}

macro_rules! materials {
    ($($word:ident $title:literal: $diameter:literal, $width:literal, $mass:literal, $strength:literal, $stiffness:literal;)*) => {
        pub(super) const WORDS: &[&str] = &[$(stringify!($word)),*];
        pub(crate) const MATERIALS: &[Material] = &[$(Material {
            word: stringify!($word),
            title: $title,
            diameter: $diameter,
            width: $width,
            kg_per_metre: $mass,
            strength: $strength,
            axial_stiffness: $stiffness,
        }),*];
    };
}

materials! {
    Hemp "Hemp": 12.0, 1.0, 0.104, 10_600.0, 90e3;
    Nylon "Nylon climbing rope": 10.0, 1.0, 0.065, 20_000.0, 24e3;
    Steel "Steel cable": 8.0, 1.0, 0.24, 37_900.0, 2e6;
    Chain "Chain": 8.0, 3.25, 1.4, 78_500.0, 5.5e6;
    Bungee "Bungee": 10.0, 1.0, 0.075, 800.0, 160.0;
    FishingLine "Fishing line": 0.4, 1.0, 1.43e-4, 100.0, 400.0;
}

impl Material {
    /// The per-link values of a rope with the link length and scale of `physics`, and 2 nodes or more.
    /// The first two are its mass and stiffness. Each stops at the end of its valid range.
    pub(super) fn values(&self, diameter: f64, nodes: usize, physics: &Physics) -> [(&'static str, Value); 8] {
        let link = physics.spring_equilibrium / physics.pixels_per_metre;
        let per_node = link * (nodes - 1) as f64 / nodes as f64;
        let (area, width) = ((diameter / self.diameter).powi(2), self.width * diameter / 1000.0);
        let number = |key, value| (key, Physics::nearest_valid(key, rounded(value, 6)));
        let stiffness = area * self.axial_stiffness / link;
        [
            number("node_mass", area * self.kg_per_metre * per_node),
            number("stiffness", stiffness),
            // Its impedance, √(EA·μ), stills the ringing of one link. Much more makes a spike when a slack link goes taut.
            number("spring_damping", area * (self.axial_stiffness * self.kg_per_metre).sqrt()),
            number("air_friction", DRAG * width * per_node),
            number("radius", width / 2.0 * physics.pixels_per_metre),
            number("tear_force", area * self.strength),
            ("tear_distance", Value::Off),
            ("spring", Spring::Elastic.into()),
        ]
    }

    /// The material and diameter that give a rope its radius, mass and stiffness, if any do. A file names no material.
    pub(super) fn of(nodes: usize, physics: &Physics) -> Option<(&'static Self, f64)> {
        let is_near = |&(key, wanted): &(&str, Value)| is_near(physics, key, wanted);
        let diameter = |it: &Self| rounded(2000.0 * physics.radius / physics.pixels_per_metre / it.width, 5);
        let mut candidates = MATERIALS.iter().map(|material| (material, diameter(material)));
        let has_length = nodes > 1 && physics.spring_equilibrium > 0.0;
        candidates.find(|&(it, diameter)| has_length && it.values(diameter, nodes, physics)[..2].iter().all(is_near))
    }
}

/// Whether a key has a value, but for the rounding of a material's figures.
pub(super) fn is_near(physics: &Physics, key: &str, wanted: Value) -> bool {
    physics.get(key).is_ok_and(|found| match (found.number(), wanted.number()) {
        (Some(found), Some(wanted)) => (found / wanted - 1.0).abs() < 1e-3,
        _ => found == wanted,
    })
}
