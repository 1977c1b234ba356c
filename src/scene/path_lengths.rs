//! Makes each rope as long as its `path`, in a file that gives no `spring_equilibrium`.
//!
//! The lengths are written into the tuning as the file is read, so nothing else needs to know of the rule.

use std::collections::BTreeSet;

use super::limits::{ANY, MAX_NODES_OF_ALL_TUNINGS};
use super::{Rope, Scene, Variant, VariantRope, path};
use crate::params::{Overrides, Physics, tidy};

/// The length of a link, if so many nodes span the rope's path. A path that is only a point gives none, and nor does
/// one that validation will refuse.
fn link_length(rope: &Rope, nodes: usize) -> Option<f64> {
    let is_valid = rope.path.iter().all(|at| ANY.contains(&at.x) && ANY.contains(&at.y));
    let length = path::length_of(&rope.path);
    (is_valid && nodes > 1 && length > 0.0).then(|| tidy(length / (nodes - 1) as f64))
}

/// A rope's own keys, with its link length if it has none and the shared one would be wrong.
fn fitted(own: Overrides, link: Option<f64>, shared: f64) -> Overrides {
    Overrides { spring_equilibrium: own.spring_equilibrium.or(link.filter(|&link| link != shared)), ..own }
}

/// The first rope that needs a link length gives the shared one, so that the slider acts on it.
pub(super) fn take_lengths_from_paths(physics: &mut Physics, scene: &mut Scene, variants: &mut [Variant]) {
    let needed =
        |rope: &Rope| link_length(rope, rope.node_count()).filter(|_| rope.physics.spring_equilibrium.is_none());
    let links: Vec<_> = scene.ropes.iter().map(needed).collect();
    let shared = links.iter().find_map(|&link| link).unwrap_or(physics.spring_equilibrium);
    // Past this limit the preset will be refused, and fitting its variants could take gigabytes.
    if scene.nodes_of_all_tunings(variants) <= MAX_NODES_OF_ALL_TUNINGS {
        variants.iter_mut().for_each(|variant| fit_variant(variant, &scene.ropes, &links, shared));
    }
    physics.spring_equilibrium = shared;
    scene.ropes.iter_mut().zip(links).for_each(|(rope, link)| rope.physics = fitted(rope.physics, link, shared));
}

/// `ropes` are as the file has them, and `links` are the lengths that they are about to be given.
fn fit_variant(variant: &mut Variant, ropes: &[Rope], links: &[Option<f64>], shared: f64) {
    let in_preset = |rope: usize| fitted(ropes[rope].physics, links[rope], shared);
    let has_own_length = variant.physics.spring_equilibrium.is_some();
    if has_own_length {
        // The variant's length is for every rope to which the file gives none.
        let listed: BTreeSet<_> = variant.ropes.iter().map(|changed| changed.rope).collect();
        let unlisted =
            (0..ropes.len()).filter(|rope| !listed.contains(rope) && in_preset(*rope) != ropes[*rope].physics);
        variant.ropes.extend(unlisted.map(|rope| VariantRope { rope, ..VariantRope::default() }));
    }
    for changed in variant.ropes.iter_mut().filter(|changed| changed.rope < ropes.len()) {
        let rope = &ropes[changed.rope];
        let link = link_length(rope, changed.nodes.unwrap_or(rope.node_count())).filter(|_| !has_own_length);
        let own = fitted(changed.physics.unwrap_or(rope.physics), link, shared);
        if changed.physics.is_some() || own != in_preset(changed.rope) {
            changed.physics = Some(own);
        }
    }
}
