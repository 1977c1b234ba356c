//! A rope's rest shape, the anchors that turn it, and the springs that follow from those. `shape.rs` has the model.

use crate::math::{Track, Vec2};
use crate::params::Physics;
use crate::scene::{self, Rest};
use crate::sim::saved::{Mount, RestShape};

/// The springs on one link.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShapeSpring {
    /// The link's rest length over the mean of all.
    pub length_share: f64,
    /// k with any clamp's 2κ, in N/m, and the damper in kg/s.
    pub stiffness: f64,
    pub damping: f64,
    /// t, at the start of this step and at its end.
    pub target: Track,
    /// κ and ρ of the joint at the link's first node.
    pub kink_stiffness: f64,
    pub ratio: Vec2,
}

/// An anchor that is a rope's root, or that clamps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mounted {
    pub node: usize,
    pub mount: Mount,
    /// The anchor's angle at the start of this step.
    pub angle_before: f64,
}

impl Mounted {
    /// A vector of the rest shape, during this step.
    pub fn place(&self, drawn: Vec2) -> Track {
        let drawn = if self.mount.mirrored { drawn.mirrored() } else { drawn };
        let turned = |angle: f64| if angle == 0.0 { drawn } else { drawn.rotated(Vec2::from_degrees(angle)) };
        Track { from: turned(self.angle_before), to: turned(self.mount.angle) }
    }
}

/// All that follows from a rope's rest shape, tuning and anchors. `Rope::lay_springs` keeps it up to date.
#[derive(Clone, Debug, Default)]
pub struct Shaping {
    pub mounts: Vec<Mounted>,
    /// One for each link, or none on a rope that has no shape of its own.
    pub springs: Vec<ShapeSpring>,
    /// Whether any joint has a stiffness, which widens the matrix.
    pub bends: bool,
}

impl RestShape {
    pub fn of(listed: &scene::Rope, positions: &[Vec2]) -> Self {
        let mut links = positions.windows(2).map(|ends| ends[1] - ends[0]);
        match listed.rest {
            Rest::Drawn if positions.len() > 1 => Self::Drawn { links: links.collect() },
            _ => links.find_map(Vec2::direction).map_or_else(Self::default, |direction| Self::Straight { direction }),
        }
    }

    pub fn is_valid(&self) -> bool {
        match self {
            Self::Straight { direction } => (direction.length() - 1.0).abs() < 1e-6,
            Self::Drawn { links } => !links.is_empty(),
        }
    }

    /// Gives a tuning the mean length of the drawn links in place of its `spring_equilibrium`.
    pub(super) fn set_link_length(&self, physics: &mut Physics) {
        if let Self::Drawn { links } = self
            && physics.solver.carries_strands()
        {
            let mean = links.iter().map(|link| link.length()).sum::<f64>() / links.len().max(1) as f64;
            physics.spring_equilibrium = mean.min(Physics::MAX_LINK_LENGTH);
        }
    }
}
