//! What a preset uses and a target cannot do, as data and as notes for the user.

use crate::params::{Accuracy, Reeling, Solver};
use crate::scene::{Look, Motion, Preset, Shape};

/// Something that a preset may use and that some target cannot do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// The `Classic` solver.
    ClassicSolver,
    /// The `Verlet` solver.
    VerletSolver,
    /// The `Follow` solver.
    FollowSolver,
    /// Ropes that collide with themselves and each other.
    SelfCollision,
    /// A weight that is on no rope.
    LooseWeight,
    /// The player box.
    Player,
    /// A driver on a rope's head.
    HeadDriver,
    /// A driver other than `Path`, `Sine` and `Spin`, whose position is not a formula of time.
    SimulatedDriver,
    /// Anything that follows the pointer.
    Pointer,
    /// The recorded take.
    Take,
    /// A look other than the default.
    Look,
    /// The `Chain` or `Sprite` look, which draws a shape on each link.
    LinkLook,
    /// A picture file. An export holds only text.
    Picture,
    /// A `Polyline` obstacle.
    Polyline,
    /// `accuracy: Fine` on a rope that can tear, whose result depends on the peak of a shock.
    FineAccuracy,
    /// An entry of `bodies`.
    RigidBody,
    /// An entry of `attachments`.
    Attachment,
    /// `stretch_limit_percent`.
    StretchLimit,
    /// `reeling: Spool`.
    Spool,
    /// Picking one of the preset's `variants` in the game.
    Variant,
    /// `drag` on a weight or the player.
    Drag,
    /// Any driver.
    Driver,
    /// An entry of `zones`.
    Zone,
    /// `max_bend_degrees`.
    BendLimit,
    /// An anchor that clamps a node other than its rope's first.
    FarClamp,
}

impl Feature {
    fn is_used_by(self, preset @ Preset { physics, scene, .. }: &Preset) -> bool {
        let materials = || scene.ropes.iter().map(|rope| physics.with(&rope.physics));
        let uses = |solver| materials().any(|material| material.solver == solver);
        let is_formula =
            |part: &Motion| matches!(part, Motion::Path { .. } | Motion::Sine { .. } | Motion::Spin { .. });
        match self {
            Self::ClassicSolver => uses(Solver::Classic),
            Self::VerletSolver => uses(Solver::Verlet),
            Self::FollowSolver => uses(Solver::Follow),
            Self::SelfCollision => physics.self_collision,
            Self::LooseWeight => scene.weights.iter().any(|weight| weight.holds.is_none()),
            Self::Player => scene.player.is_some(),
            Self::HeadDriver => scene.ropes.iter().any(|rope| rope.driver.is_some()),
            Self::SimulatedDriver => !scene.driver_parts().into_iter().all(is_formula),
            Self::Pointer => preset.follows_pointer(),
            Self::Take => preset.take.is_some(),
            Self::Look => looks(preset).any(|look| *look != Look::default()),
            Self::LinkLook => !looks(preset).all(|look| matches!(look, Look::Beads | Look::Smooth)),
            Self::Picture => pictures(preset).next().is_some(),
            Self::StretchLimit => materials().any(|material| material.stretch_limit_percent.is_some()),
            Self::Spool => materials().any(|material| material.reeling == Reeling::Spool),
            Self::Polyline => scene.obstacles.iter().any(|obstacle| matches!(obstacle.shape, Shape::Polyline { .. })),
            Self::Variant => !preset.variants.is_empty(),
            Self::Driver => !scene.driver_parts().is_empty(),
            Self::Zone => !scene.zones.is_empty(),
            Self::BendLimit => materials().any(|material| material.max_bend_degrees.is_some()),
            Self::FarClamp => scene.anchors.iter().any(|it| it.clamps && it.holds.is_some_and(|held| held.node > 0)),
            Self::Drag => scene.has_drag(),
            Self::RigidBody => !scene.bodies.is_empty(),
            Self::Attachment => !scene.attachments.is_empty(),
            Self::FineAccuracy => materials().any(|material| {
                (material.solver, material.accuracy) == (Solver::Implicit, Accuracy::Fine)
                    && material.tear_force.or(material.tear_distance).is_some()
            }),
        }
    }
}

fn looks(preset: &Preset) -> impl Iterator<Item = &Look> {
    [&preset.look].into_iter().chain(preset.scene.ropes.iter().filter_map(|rope| rope.look.as_ref()))
}

/// The path of each picture file. An empty path is the workbench's built-in picture.
fn pictures(preset: &Preset) -> impl Iterator<Item = &String> {
    let sprites = looks(preset).filter_map(|look| match look {
        Look::Sprite { path } if !path.is_empty() => Some(path),
        _ => None,
    });
    let character = preset.scene.player.iter().flat_map(|player| &player.sprite).map(|sprite| &sprite.path);
    sprites
        .chain(character.filter(|path| !path.is_empty()))
        .chain(preset.scene.backdrop.iter().map(|backdrop| &backdrop.path))
}

/// The notes of one export.
#[derive(Default)]
pub(super) struct Notes {
    pub sentences: Vec<String>,
    pub unsupported: Vec<Feature>,
}

impl Notes {
    pub fn add(&mut self, sentence: impl Into<String>) {
        self.sentences.push(sentence.into());
    }

    /// Records that the target lacks a feature, if the preset uses it.
    pub fn lacks(&mut self, preset: &Preset, feature: Feature, sentence: impl Into<String>) {
        if feature.is_used_by(preset) {
            self.unsupported.push(feature);
            self.add(sentence);
        }
    }

    /// Records that only the preset's own tuning reaches the game.
    pub fn lacks_variants(&mut self, preset: &Preset) {
        let sentence = "The game gets the preset's own tuning. To use a variant, export that one, or all of them.";
        self.lacks(preset, Feature::Variant, sentence);
    }

    /// Records that pictures are not copied, with a sentence for each file.
    pub fn lacks_pictures(&mut self, preset: &Preset) {
        self.unsupported.extend(Feature::Picture.is_used_by(preset).then_some(Feature::Picture));
        for path in pictures(preset) {
            let sentence = format!("The picture {path:?} is named but not copied.");
            if !self.sentences.contains(&sentence) {
                self.add(sentence);
            }
        }
    }
}
