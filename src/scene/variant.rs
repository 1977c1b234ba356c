//! Other tunings of a preset's scene, kept under their names.

use serde::{Deserialize, Serialize};

#[cfg(feature = "export")]
use super::limits::MAX_NODES;
use crate::params::{Overrides, PhysicsChanges, bare};

/// Another tuning of the preset's scene, given by how it differs from the preset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Variant {
    /// What it is picked by. No two may be the same.
    pub name: String,
    /// The keys that differ. The rest are the preset's.
    #[serde(default)]
    pub physics: PhysicsChanges,
    /// The ropes that differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ropes: Vec<VariantRope>,
}

/// How one rope differs in a variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct VariantRope {
    /// The rope's place in the scene's list.
    pub rope: usize,
    /// Its node count. Whatever names its nodes moves to the same share of its length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(range(min = 1, max = MAX_NODES)))]
    pub nodes: Option<usize>,
    /// Its own material keys, in place of all those that the scene gives it.
    #[serde(default, with = "bare", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "export", schemars(with = "Overrides"))]
    pub physics: Option<Overrides>,
}
