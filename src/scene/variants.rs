//! Making, finding and checking the variants of a preset.

use std::collections::{BTreeMap, HashSet};

use super::limits::{MAX_NODES, MAX_NODES_OF_ALL_TUNINGS, MAX_VARIANTS};
use super::validate::{Checked, at_most, each, index, require};
use super::{Invalid, Preset, Scene, Variant, VariantRope};
use crate::params::nearest_word;

impl Variant {
    /// How the physics, rope overrides and node counts of `tuning` differ from those of `base`.
    /// Ropes are paired by their place in the scene.
    pub fn between(name: impl Into<String>, base: &Preset, tuning: &Preset) -> Self {
        let pairs = base.scene.ropes.iter().zip(&tuning.scene.ropes).enumerate();
        let ropes = pairs.map(|(rope, (old, new))| VariantRope {
            rope,
            nodes: Some(new.node_count()).filter(|&count| count != old.node_count()),
            physics: Some(new.physics).filter(|physics| *physics != old.physics),
        });
        Self {
            name: name.into(),
            physics: tuning.physics.changes_from(&base.physics),
            ropes: ropes.filter(|rope| rope.nodes.is_some() || rope.physics.is_some()).collect(),
        }
    }

    /// Makes its changes to a preset.
    pub(crate) fn apply_to(&self, preset: &mut Preset) -> Checked {
        let (ropes, mut counts, mut seen) = (&mut preset.scene.ropes, BTreeMap::new(), HashSet::new());
        each("ropes", &self.ropes, |&VariantRope { rope, nodes, physics }| {
            index("rope", rope, ropes.len(), "rope", "the scene")?;
            require(seen.insert(rope), "rope", || format!("names rope {rope} a second time"))?;
            if let Some(count) = nodes {
                let is_valid = (1..=MAX_NODES).contains(&count);
                require(is_valid, "nodes", || format!("is {count}, but must be from 1 to {MAX_NODES}"))?;
                counts.insert(rope, count);
            }
            ropes[rope].physics = physics.unwrap_or(ropes[rope].physics);
            Ok(())
        })?;
        preset.scene.set_node_counts(&counts);
        preset.physics = preset.physics.changed_by(&self.physics);
        Ok(())
    }

    /// Moves a fault of the changed preset to the place in the variant that causes it, if there is one.
    fn locate(&self, mut fault: Invalid) -> Invalid {
        let in_rope = fault.place.strip_prefix("scene.ropes[").and_then(|rest| rest.split_once("].physics"));
        let listed = |rope: &str| self.ropes.iter().position(|it| it.physics.is_some() && rope.parse() == Ok(it.rope));
        match in_rope.and_then(|(rope, key)| Some((listed(rope)?, key))) {
            Some((place, key)) => fault.place = format!("ropes[{place}].physics{key}"),
            None if fault.place.starts_with("physics") => {}
            None => fault = Invalid::new(format!("makes the preset invalid: {fault}")),
        }
        fault
    }
}

impl Scene {
    /// The nodes of this scene and of each variant of it, added up. Checking or running them all takes time in
    /// proportion. A count that is past the limit of one scene is taken at that limit, and is refused elsewhere.
    pub(super) fn nodes_of_all_tunings(&self, variants: &[Variant]) -> usize {
        let own = self.node_total();
        let of_variant = |variant: &Variant| {
            let counts = variant.ropes.iter().filter_map(|it| self.ropes.get(it.rope).zip(it.nodes));
            counts.fold(own, |total, (rope, nodes)| total.saturating_sub(rope.node_count()).saturating_add(nodes))
        };
        variants.iter().map(of_variant).chain([own]).fold(0, |sum, nodes| sum.saturating_add(nodes.min(MAX_NODES)))
    }
}

impl Preset {
    /// What the preset's own tuning is called among its variants.
    pub fn own_tuning_name(&self) -> &str {
        if self.tuning_name.is_empty() { "Preset" } else { &self.tuning_name }
    }

    /// The preset as one of its variants has it, under that name and with no variants.
    /// [`Preset::own_tuning_name`], or the preset's `name`, gives its own tuning.
    ///
    /// ```
    /// let preset = ropelab::Preset::from_ron(r#"(variants: [(name: "Moon", physics: (gravity: 162))])"#)?;
    /// assert_eq!(preset.variant("Moon")?.physics.gravity, 162.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variant(&self, name: &str) -> Result<Self, Invalid> {
        self.find_variant(name)?.map_or_else(|| Ok(self.without_variants()), |index| self.nth_variant(index))
    }

    /// The place of a variant in the list, or `None` for the preset's own tuning. Letter case counts only if it must.
    pub(crate) fn find_variant(&self, name: &str) -> Result<Option<usize>, Invalid> {
        let listed = self.variants.iter().enumerate().map(|(index, variant)| (Some(index), variant.name.as_str()));
        let known: Vec<_> = listed.chain([(None, self.own_tuning_name()), (None, self.name.as_str())]).collect();
        let exact = known.iter().find(|(_, known)| *known == name);
        let found = exact.or_else(|| known.iter().find(|(_, known)| known.to_lowercase() == name.to_lowercase()));
        found.filter(|_| !name.is_empty()).map(|&(index, _)| index).ok_or_else(|| {
            let names = || self.variants.iter().map(|variant| variant.name.as_str());
            let cause = match nearest_word(name, names()) {
                None => format!("has none called {name:?}, nor any other"),
                Some(nearest) if self.variants.len() > 8 => {
                    format!("has none called {name:?}; the nearest is {nearest:?}")
                }
                Some(_) => format!("has none called {name:?}, only {:?}", Vec::from_iter(names())),
            };
            Invalid::new(cause).under("variants")
        })
    }

    pub(crate) fn nth_variant(&self, index: usize) -> Result<Self, Invalid> {
        let variant = &self.variants[index];
        let mut preset = Self { name: variant.name.clone(), ..self.without_variants() };
        variant.apply_to(&mut preset).map_err(|fault| fault.under(&format!("variants[{index}]")))?;
        Ok(preset)
    }

    pub(crate) fn without_variants(&self) -> Self {
        Self { tuning_name: String::new(), variants: Vec::new(), ..self.clone() }
    }

    pub(super) fn validate_variants(&self) -> Checked {
        at_most("variants", self.variants.len(), MAX_VARIANTS, "variants")?;
        let nodes = self.scene.nodes_of_all_tunings(&self.variants);
        require(nodes <= MAX_NODES_OF_ALL_TUNINGS, "variants", || {
            format!("have {nodes} nodes, counted with the preset's own, but the limit is {MAX_NODES_OF_ALL_TUNINGS}")
        })?;
        let mut names = HashSet::from([self.tuning_name.clone()]);
        each("variants", &self.variants, |variant @ Variant { name, .. }| {
            require(!name.trim().is_empty(), "name", || "is empty".into())?;
            require(names.insert(name.clone()), "name", || format!("is {name:?}, which another tuning has already"))?;
            let mut changed = Self::new(self.physics, self.scene.clone());
            variant.apply_to(&mut changed)?;
            changed.validate().map_err(|fault| variant.locate(fault))
        })
    }
}
