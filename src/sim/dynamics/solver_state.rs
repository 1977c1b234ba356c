//! What the solver keeps for each rope and body: what holds it in this step, its recent past, and its sleep.

use serde::{Deserialize, Serialize};

use super::bend::{Bend, Fold};
use super::contact_cache::{CachedContact, ContactKey};
use super::flow::Flow;
use super::node::Node;
use super::rigging::{Attached, Eye};
use super::spool::Renumbering;
use crate::math::{BoundingBox, Track, Vec2};
use crate::scene::{ObstacleId, RopeId};
use crate::sim::substep::Substep;
use crate::sim::tolerance::{CALM_SPEED, SKIN, Scale, TREMBLE_DISTANCE, TREMBLE_SPEED};

/// An object sleeps once no node has passed [`CALM_SPEED`] for this long.
const CALM_SECONDS: f64 = 1.0;

/// A node that goes exactly where it is sent in this step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pin {
    pub node: usize,
    pub to: Vec2,
    /// A share s of the way through the step, it is `bow·s(1 − s)` off the straight line.
    pub bow: Vec2,
}

/// How a pinned node moved in the latest step.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PinPast {
    pub at: Vec2,
    pub travel: Vec2,
    /// `travel` less that of the step before.
    pub change: Vec2,
}

impl Pin {
    /// Where its node must be at the end of a substep.
    pub fn at(self, nodes: &[Node], substep: Substep) -> Vec2 {
        let straight = nodes[self.node].step_start.lerp(self.to, substep.to);
        if self.bow == Vec2::ZERO { straight } else { straight + self.bow * (substep.to * (1.0 - substep.to)) }
    }
}

/// A node drawn toward a moving point with limited force, so that obstacles and links can hold it back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pull {
    pub node: usize,
    /// For a body that turns, the point that is held, in its shape's frame.
    pub at: Vec2,
    pub target: Track,
}

/// An upright box, centred on a node.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BoxCollider {
    pub node: usize,
    pub corners: [Vec2; 4],
    /// Coulomb coefficient.
    pub friction: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolverState {
    pub pins: Vec<Pin>,
    /// One for each pin, kept by `accuracy: Fine` only.
    pub pin_pasts: Vec<PinPast>,
    pub pulls: Vec<Pull>,
    /// (node, kg·px/s²) for each steady force from outside.
    pub forces: Vec<(usize, Vec2)>,
    pub box_collider: Option<BoxCollider>,
    /// (node, kg/s) for each body that it carries which has air friction of its own.
    pub drags: Vec<(usize, f64)>,
    /// For a body that turns, how far its surface reaches from its centre.
    pub extent: Option<f64>,
    pub total_mass: f64,
    /// The furthest that any part reaches from its node, with the skin.
    pub reach: f64,
    /// Length of the last substep, or 0 if the motion since then has not been smooth.
    pub smooth_seconds: f64,
    /// Energy that was lately lost to error, which the energy budget lets come back.
    pub headroom: f64,
    /// It is there only while the flow of energy is measured.
    pub flow: Option<Flow>,
    /// The greatest tension in the latest step that its links no longer show, if there was any.
    pub passed_tension: Option<f64>,
    /// The contact cache: the contacts at the end of the latest substep, which warm-start the next.
    pub contacts: Vec<CachedContact>,
    /// In the order of the links, and along each.
    pub bends: Vec<Bend>,
    pub folds: Vec<Fold>,
    /// Likewise.
    pub eyes: Vec<Eye>,
    /// The ends of attachments that are on it in this step, in the order of their nodes.
    pub attached: Vec<Attached>,
    /// The obstacle that it is being eased out of. That has no friction on it, or it could jam half way.
    pub escaping: Option<ObstacleId>,
    /// Obstacles that caught it and left it no way out. It passes through each until it is clear.
    pub passes_through: Vec<ObstacleId>,
    /// The steps in a row for which a moving obstacle has pulled it harder than a hand could.
    pub snagged_steps: u32,
    /// The parts into which `accuracy: Fine` first cuts the next substep, or 0 if one BDF2 step is likely to do.
    pub fine_parts: u32,
    /// While it sleeps, its bounding box.
    pub asleep: Option<BoundingBox>,
    calm_seconds: f64,
    /// Squared top speed when the calm began.
    calm_from: f64,
    /// How long it has only trembled on its contacts, and about where.
    resting: (f64, Vec2),
    /// It may touch another object in this step, so they are solved together.
    pub in_island: bool,
    pub diverged: bool,
}

impl SolverState {
    /// Whether it is of a body that turns.
    #[inline]
    pub fn turns(&self) -> bool {
        self.extent.is_some()
    }

    /// Those of an object's nodes that are places in the world, which a turn node is not.
    #[inline]
    pub fn places<'a>(&self, nodes: &'a [Node]) -> &'a [Node] {
        &nodes[..nodes.len() - usize::from(self.turns())]
    }

    /// Takes the total mass and the reach from the nodes, and wakes it if either has changed.
    pub fn measure(&mut self, nodes: &[Node], scale: Scale) {
        let total_mass = nodes.iter().map(|node| node.mass).sum();
        let half_box =
            self.box_collider.map_or(0.0, |collider| collider.corners[0].x.abs().max(collider.corners[0].y.abs()));
        let reach =
            nodes.iter().map(|node| node.radius).fold(self.extent.unwrap_or(half_box), f64::max) + scale.px(SKIN);
        if (total_mass, reach) != (self.total_mass, self.reach) {
            (self.total_mass, self.reach) = (total_mass, reach);
            self.wake();
        }
    }

    pub fn bounds(&self, nodes: &[Node]) -> BoundingBox {
        self.asleep
            .unwrap_or_else(|| BoundingBox::around(self.places(nodes).iter().map(|node| node.at)).grown(self.reach))
    }

    /// Copies all that committing a substep may change, into the memory that it already has.
    pub fn copy_outcome(&mut self, other: &Self) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            pins: _,
            pin_pasts: _,
            pulls: _,
            forces: _,
            box_collider: _,
            drags: _,
            extent: _,
            total_mass: _,
            reach: _,
            passed_tension: _,
            in_island: _,
            attached: _,
            passes_through: _,
            snagged_steps: _,
            fine_parts: _,
            smooth_seconds,
            headroom,
            flow,
            ref contacts,
            ref bends,
            ref folds,
            ref eyes,
            resting,
            escaping,
            asleep,
            calm_seconds,
            calm_from,
            diverged,
        } = *other;
        (self.smooth_seconds, self.headroom, self.escaping) = (smooth_seconds, headroom, escaping);
        (self.asleep, self.calm_seconds, self.calm_from, self.diverged) = (asleep, calm_seconds, calm_from, diverged);
        (self.resting, self.flow) = (resting, flow);
        self.contacts.clone_from(contacts);
        self.bends.clone_from(bends);
        self.folds.clone_from(folds);
        self.eyes.clone_from(eyes);
    }

    /// Notes a tension that will be gone by the end of the step.
    pub fn pass_tension(&mut self, tension: f64) {
        self.passed_tension = Some(self.passed_tension.map_or(tension, |passed| passed.max(tension)));
    }

    pub fn bends_of(&self, link: usize) -> &[Bend] {
        let from = self.bends.partition_point(|bend| bend.link < link);
        &self.bends[from..self.bends.partition_point(|bend| bend.link <= link)]
    }

    pub fn eyes_of(&self, link: usize) -> &[Eye] {
        let from = self.eyes.partition_point(|eye| eye.link < link);
        &self.eyes[from..self.eyes.partition_point(|eye| eye.link <= link)]
    }

    /// Whether it has no contact, and every link is plain and straight.
    pub fn is_free(&self) -> bool {
        self.contacts.is_empty() && self.bends.is_empty() && self.folds.is_empty()
    }

    pub fn clear_contacts(&mut self) {
        self.contacts.clear();
        self.escaping = None;
    }

    /// Keeps the contact cache true to a rope whose nodes were renumbered.
    pub fn renumber_contacts(&mut self, rope: RopeId, by: Renumbering) {
        self.contacts.retain_mut(|contact| {
            let features = contact.key.0.renumbered(rope, by).zip(contact.key.1.renumbered(rope, by));
            features.map(|(first, second)| contact.key = ContactKey(first, second)).is_some()
        });
    }

    pub fn cache(&mut self, contact: CachedContact) {
        self.escaping = self.escaping.or(contact.key.1.inside_of());
        self.contacts.push(contact);
    }

    pub fn wake(&mut self) {
        self.asleep = None;
        (self.calm_seconds, self.resting.0) = (0.0, 0.0);
    }

    /// Notes a sudden change, across which the solver must not extrapolate, nor give back lost energy.
    pub fn disturb(&mut self) {
        self.wake();
        (self.smooth_seconds, self.headroom) = (0.0, 0.0);
        self.diverged = false;
    }

    pub fn take_new_tuning(&mut self, is_sudden: bool) {
        if is_sudden {
            self.clear_contacts();
            self.disturb();
        }
        self.wake();
    }

    /// Counts time spent nearly still. Motion that is slow but still growing does not count.
    pub fn note_calm(&mut self, top_speed_squared: f64, seconds: f64, scale: Scale) {
        if top_speed_squared > scale.px(TREMBLE_SPEED) * scale.px(TREMBLE_SPEED) {
            self.resting.0 = 0.0;
        }
        let calm_squared = scale.px(CALM_SPEED) * scale.px(CALM_SPEED);
        let growing = self.calm_seconds > 0.0 && top_speed_squared > 4.0 * self.calm_from + 1e-6 * calm_squared;
        if top_speed_squared > calm_squared || growing {
            self.calm_seconds = 0.0;
            return;
        }
        if self.calm_seconds == 0.0 {
            self.calm_from = top_speed_squared;
        }
        self.calm_seconds += seconds;
    }

    /// Counts time spent in one place, for an object in an island that has contacts.
    pub fn note_rest(&mut self, nodes: &[Node], top_speed_squared: f64, seconds: f64, scale: Scale) {
        if top_speed_squared > scale.px(TREMBLE_SPEED) * scale.px(TREMBLE_SPEED) {
            return;
        }
        // Later nodes count for more, so that turning about the middle shows too.
        let count = nodes.len() as f64;
        let weighted = nodes.iter().zip(1..).fold(Vec2::ZERO, |sum, (node, place)| sum + node.at * f64::from(place));
        let (place, (rested, earlier)) = (weighted / (0.5 * count * (count + 1.0)), self.resting);
        let stayed = rested > 0.0 && place.distance(earlier) < scale.px(TREMBLE_DISTANCE);
        self.resting = if stayed { (rested + seconds, earlier) } else { (seconds, place) };
    }

    /// Whether it has been nearly still for long enough to sleep.
    pub fn is_calm(&self) -> bool {
        self.calm_seconds.max(self.resting.0) >= CALM_SECONDS
    }
}
