//! A rope as a whole: its length, mass, spring rate, breaking load and material, in terms of its per-link values.
//!
//! Links in series add their lengths and their compliances, nodes add their masses, and one link's strength is the rope's.

#[cfg(feature = "gui")]
use super::material::is_near;
use super::material::{MATERIALS, Material};
use super::{Preset, Rest, length_of};
use crate::params::{ParamError, Physics, STANDARD_GRAVITY, Value, rounded, tidy};

/// An error follows the name of the value that was being set.
pub(super) type Changed = Result<(), String>;

/// One rope's values, overrides included.
#[derive(Clone, Copy)]
pub(crate) struct WholeRope {
    nodes: usize,
    physics: Physics,
}

impl WholeRope {
    fn links(&self) -> f64 {
        self.nodes.saturating_sub(1) as f64
    }

    /// At rest, in px.
    pub fn length(&self) -> f64 {
        tidy(self.links() * self.physics.spring_equilibrium)
    }

    pub fn mass(&self) -> f64 {
        tidy(self.mass_factors() * self.physics.node_mass)
    }

    /// The sum over its nodes of the `node_mass` curve.
    fn mass_factors(&self) -> f64 {
        self.nodes as f64 * self.physics.curves.node_mass.mean_over(self.nodes)
    }

    /// The tension for each metre that it stretches, in N/m.
    pub fn spring_rate(&self) -> f64 {
        tidy(self.physics.stiffness / self.links().max(1.0))
    }

    /// What a kilogram weighs in its world, in N. With no gravity, a load is taken as it would weigh on Earth.
    pub fn newtons_per_kg(&self) -> f64 {
        Some(self.physics.gravity.abs() / self.physics.pixels_per_metre)
            .filter(|&g| g > 0.0)
            .unwrap_or(STANDARD_GRAVITY)
    }

    /// The mass in kg whose weight tears a link, by either limit.
    pub fn breaking_load(&self) -> Option<f64> {
        let Physics { tear_force, tear_distance, spring_equilibrium, stiffness, pixels_per_metre, .. } = self.physics;
        let at_distance = tear_distance.map(|it| stiffness * (it - spring_equilibrium).max(0.0) / pixels_per_metre);
        tear_force.into_iter().chain(at_distance).reduce(f64::min).map(|force| tidy(force / self.newtons_per_kg()))
    }

    /// With its diameter in mm.
    pub fn material(&self) -> Option<(&'static Material, f64)> {
        Material::of(self.nodes, &self.physics)
    }

    /// The keys that have been tuned away from what its material gives them, each with its value.
    #[cfg(feature = "gui")]
    pub fn tuned_keys(&self) -> Vec<(&'static str, Value)> {
        let own = self.material().map(|(material, diameter)| material.values(diameter, self.nodes, &self.physics));
        let tuned = own.into_iter().flatten().filter(|&(key, value)| !is_near(&self.physics, key, value));
        tuned.filter_map(|(key, _)| Some((key, self.physics.get(key).ok()?))).collect()
    }

    fn require_links(self) -> Result<Self, String> {
        if self.nodes > 1 { Ok(self) } else { Err("needs a rope of 2 nodes or more".into()) }
    }
}

impl Preset {
    pub(crate) fn whole_rope(&self, rope: usize) -> WholeRope {
        let rope = &self.scene.ropes[rope];
        let (nodes, mut physics) = (rope.node_count(), self.physics.with(&rope.physics));
        if rope.rest == Rest::Drawn && nodes > 1 {
            physics.spring_equilibrium = length_of(&rope.start_positions()) / (nodes - 1) as f64;
        }
        WholeRope { nodes, physics }
    }

    /// Sets a material key for one rope: in the shared tuning if only this rope reads it, and else as its own.
    pub(super) fn set_for_rope(&mut self, rope: usize, key: &str, value: Value) -> Result<(), ParamError> {
        let alone = self.scene.ropes.len() == 1;
        let overrides = &mut self.scene.ropes[rope].physics;
        match overrides.get(key)? {
            None if alone => self.physics.set(key, value),
            None if value == self.physics.get(key)? => Ok(()),
            _ => overrides.set(key, value),
        }
    }

    fn drive(&mut self, rope: usize, key: &str, value: impl Into<Value>) -> Changed {
        let value = value.into();
        let value = value.number().map_or(value, |number| tidy(number).into());
        self.set_for_rope(rope, key, value)
            .map_err(|error| format!("does not suit this node count, since then {error}"))
    }

    /// A rope of a known material stays that material. Any other keeps its mass and spring rate.
    /// Either keeps its breaking load, and starts at its new length.
    pub(super) fn set_rope_length(&mut self, rope: usize, length: f64) -> Changed {
        let old = self.whole_rope(rope).require_links()?;
        let (link, was) = (length / old.links(), old.physics);
        if tidy(length) == old.length() {
            return Ok(());
        }
        let is_drawn = self.scene.ropes[rope].rest == Rest::Drawn;
        if is_drawn {
            self.scene.scale_drawn_rope(rope, length, &was)?;
        } else {
            self.drive(rope, "spring_equilibrium", link)?;
        }
        if let Some((material, diameter)) = old.material().filter(|_| link > 0.0) {
            let [mass, stiffness, ..] = material.values(diameter, old.nodes, &self.whole_rope(rope).physics);
            let drag =
                Physics::nearest_valid("air_friction", rounded(was.air_friction * link / was.spring_equilibrium, 6));
            [mass, stiffness, ("air_friction", drag)]
                .into_iter()
                .try_for_each(|(key, value)| self.drive(rope, key, value))?;
        }
        if !is_drawn {
            let physics = self.whole_rope(rope).physics;
            self.scene.lay_rope(rope, old.length(), length, &physics);
        }
        self.keep_breaking_load(rope, &was)
    }

    /// Moves `tear_distance` to where the link pulls as hard as it did at the old one.
    fn keep_breaking_load(&mut self, rope: usize, was: &Physics) -> Changed {
        let (now, Some(distance)) = (self.whole_rope(rope).physics, was.tear_distance) else { return Ok(()) };
        let stretch = (distance - was.spring_equilibrium) * was.stiffness / now.stiffness;
        self.drive(rope, "tear_distance", (now.spring_equilibrium + stretch).max(f64::MIN_POSITIVE))
    }

    pub(super) fn set_rope_mass(&mut self, rope: usize, mass: f64) -> Changed {
        self.drive(rope, "node_mass", mass / self.whole_rope(rope).mass_factors())
    }

    pub(super) fn set_spring_rate(&mut self, rope: usize, rate: f64) -> Changed {
        let old = self.whole_rope(rope).require_links()?;
        self.drive(rope, "stiffness", rate * old.links())?;
        self.keep_breaking_load(rope, &old.physics)
    }

    pub(super) fn set_breaking_load(&mut self, rope: usize, load: Option<f64>) -> Changed {
        self.drive(rope, "tear_force", load.map(|load| load * self.whole_rope(rope).newtons_per_kg()))?;
        self.drive(rope, "tear_distance", Value::Off)
    }

    /// At the material's usual diameter.
    pub(super) fn set_rope_material(&mut self, rope: usize, word: Value) -> Changed {
        let material = MATERIALS.iter().find(|it| Value::Word(it.word) == word).ok_or("is not a material")?;
        self.make_of(rope, material, material.diameter)
    }

    pub(super) fn set_rope_diameter(&mut self, rope: usize, diameter: f64) -> Changed {
        let (material, _) = self.whole_rope(rope).material().ok_or("needs the rope's `material` to be set too")?;
        self.make_of(rope, material, diameter)
    }

    fn make_of(&mut self, rope: usize, material: &Material, diameter: f64) -> Changed {
        let WholeRope { nodes, physics } = self.whole_rope(rope).require_links()?;
        if physics.spring_equilibrium == 0.0 {
            return Err("needs a rope whose length is above 0".into());
        }
        material.values(diameter, nodes, &physics).into_iter().try_for_each(|(key, value)| self.drive(rope, key, value))
    }
}
