//! A tuning together with its scene.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::path_lengths::take_lengths_from_paths;
use super::{Look, Scene, Take, Variant, migrate_physics};
use crate::params::{AsPhysics, Physics, PhysicsChanges};

/// A tuning and the scene in which to try it: everything that a preset file holds.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "export", derive(schemars::JsonSchema))]
#[serde(from = "Written")]
#[cfg_attr(feature = "export", schemars(!from, default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Preset {
    /// The format version.
    ///
    /// This is what the file said, or else [`Preset::VERSION`]. Saving always writes that, and `==` ignores it.
    #[cfg_attr(feature = "export", schemars(range(min = 1, max = Preset::VERSION)))]
    pub version: u32,
    /// A short title.
    pub name: String,
    /// What it is, or what to try.
    pub description: String,
    /// The tuning.
    pub physics: Physics,
    /// How its ropes are drawn.
    pub look: Look,
    /// What is simulated.
    pub scene: Scene,
    /// A recorded gesture, which `ropelab run` replays.
    pub take: Option<Take>,
    /// What the preset's own tuning is called among its variants. Since format version 2.
    pub tuning_name: String,
    /// Other tunings of the same scene. Since format version 2.
    #[cfg_attr(feature = "export", schemars(length(max = super::limits::MAX_VARIANTS)))]
    pub variants: Vec<Variant>,
}

impl Preset {
    /// The format version that this release writes, and the newest that it reads.
    pub const VERSION: u32 = 3;

    fn saved(&self) -> Saved<'_> {
        let Self { version: _, name, description, physics, look, scene, take, tuning_name, variants } = self;
        Saved { version: Self::VERSION, name, description, physics, look, scene, take, tuning_name, variants }
    }

    /// An unnamed preset.
    pub fn new(physics: Physics, scene: Scene) -> Self {
        Self { physics, scene, ..Self::default() }
    }

    /// The preset as a game gets it, without the `preview_only` obstacles that stand for the game's own level,
    /// and without that level's file, its grid and any recording.
    pub fn without_previews(&self) -> Self {
        let mut preset = self.clone();
        preset.scene.obstacles.retain(|obstacle| !obstacle.preview_only);
        (preset.scene.level, preset.scene.grid, preset.scene.recording) = (None, None, None);
        preset
    }

    /// Whether anything answers to the pointer with no button held.
    #[cfg(feature = "export")]
    pub(crate) fn follows_pointer(&self) -> bool {
        use super::Motion::{Approach, Ease, Kick, Pointer};
        let trails = |rope: &super::Rope| self.physics.with(&rope.physics).solver == crate::params::Solver::Follow;
        let follows = |part| matches!(part, &Pointer | Approach { .. } | Ease { .. } | Kick { .. });
        self.scene.ropes.iter().any(trails) || self.scene.driver_parts().into_iter().any(follows)
    }
}

impl Default for Preset {
    /// The default tuning on a plain hanging rope.
    fn default() -> Self {
        Written::default().into()
    }
}

impl PartialEq for Preset {
    fn eq(&self, other: &Self) -> bool {
        self.saved() == other.saved()
    }
}

impl Serialize for Preset {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.saved().serialize(to)
    }
}

/// A preset as it is saved.
#[derive(PartialEq, Serialize)]
#[serde(rename = "Preset")]
struct Saved<'a> {
    version: u32,
    name: &'a str,
    description: &'a str,
    physics: &'a Physics,
    look: &'a Look,
    scene: &'a Scene,
    #[serde(skip_serializing_if = "Option::is_none")]
    take: &'a Option<Take>,
    #[serde(skip_serializing_if = "str::is_empty")]
    tuning_name: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    variants: &'a [Variant],
}

/// A preset as a file may have it. What an absent key means depends on the version and on the rest.
#[derive(Default, Deserialize)]
#[serde(rename = "Preset", default, deny_unknown_fields)]
struct Written {
    #[serde(deserialize_with = "present")]
    version: Option<u32>,
    name: String,
    description: String,
    #[serde(with = "AsPhysics")]
    physics: PhysicsChanges,
    look: Look,
    #[serde(deserialize_with = "present")]
    scene: Option<Scene>,
    take: Option<Take>,
    tuning_name: String,
    variants: Vec<Variant>,
}

fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

impl From<Written> for Preset {
    fn from(written: Written) -> Self {
        let Written { version, name, description, physics, look, scene, take, tuning_name, mut variants } = written;
        let version = version.unwrap_or(Self::VERSION);
        let keys = migrate_physics(version, physics);
        let mut physics = Physics::default().changed_by(&keys);
        let mut scene = scene.unwrap_or_else(|| Scene::hanging_rope(physics.spring_equilibrium));
        if keys.spring_equilibrium.is_none() {
            take_lengths_from_paths(&mut physics, &mut scene, &mut variants);
        }
        Self { version, name, description, physics, look, scene, take, tuning_name, variants }
    }
}
