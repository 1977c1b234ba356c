//! The state of an attachment: two ends that stay on one point.

use serde::{Deserialize, Serialize};

use super::id::{BodyId, ObjectId};
use super::store::Identified;
use crate::math::Vec2;
use crate::scene::{AttachmentId, NodeId, RopeId};
use crate::sim::saved::Hinge;
use crate::sim::tolerance::{DRAW_ACCELERATION, EASE_SPEED, Scale};

/// Ends that are far apart close at a speed that would cover their distance in this many seconds.
const DRAW_SECONDS: f64 = 1.0;

/// A hand on a rope: a point that stays on one bit of the rope, between nodes or not, until it is moved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grasp {
    pub rope: RopeId,
    /// The rope between the hand and the tail, in whole links, at the start of the step and at its end. A spool does not
    /// change that.
    pub from_tail: [f64; 2],
}

/// One end of an attachment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Site {
    Node(NodeId),
    /// `at` is in the frame of the body's shape.
    Body {
        body: BodyId,
        at: Vec2,
    },
    World(Vec2),
    /// The player's hand.
    Grasp(Grasp),
    /// The rope's [`Eye`] has the slide's position. `along` is where the slide started, or where it came off.
    Slide {
        rope: RopeId,
        along: f64,
    },
}

impl Site {
    pub fn object(self) -> Option<ObjectId> {
        match self {
            Self::Node(NodeId { rope, .. }) | Self::Slide { rope, .. } | Self::Grasp(Grasp { rope, .. }) => {
                Some(ObjectId::Rope(rope))
            }
            Self::Body { body, .. } => Some(ObjectId::Body(body)),
            Self::World(_) => None,
        }
    }

    pub fn is_slide(self) -> bool {
        matches!(self, Self::Slide { .. })
    }
}

/// How far apart two ends still are, while they are being drawn together.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Draw {
    /// From end a to end b. It is zero once they have met.
    pub offset: Vec2,
    /// How fast the offset shrinks, in px/s.
    pub speed: f64,
    /// Something stops the ends from closing.
    pub is_held_back: bool,
}

impl Draw {
    pub fn from_rest(offset: Vec2) -> Self {
        Self { offset, ..Self::default() }
    }

    pub fn is_done(self) -> bool {
        self.offset == Vec2::ZERO
    }

    /// The gap some seconds later. The ends speed up and slow down gently, so that nothing is thrown.
    pub fn after(self, seconds: f64, scale: Scale) -> Self {
        let (distance, acceleration) = (self.offset.length(), scale.px(DRAW_ACCELERATION));
        let braked = (2.0 * acceleration * distance).sqrt() - acceleration * seconds;
        let top_speed = scale.px(EASE_SPEED).max(distance / DRAW_SECONDS);
        let speed = (self.speed + acceleration * seconds).min(braked).min(top_speed);
        let left = distance - 0.5 * (self.speed + speed) * seconds;
        if braked > 0.0 && left > 0.0 {
            Self { offset: self.offset * (left / distance), speed, is_held_back: false }
        } else {
            Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Attachment {
    pub id: AttachmentId,
    pub ends: [Site; 2],
    /// In N.
    pub break_force: Option<f64>,
    pub friction: f64,
    pub hinge: Hinge,
    pub intact: bool,
    /// On end b.
    pub force: Vec2,
    pub draw: Draw,
    /// Attachments that share an end meet at one point, and have the same number here.
    pub junction: usize,
    /// The junction is fixed in the world.
    pub is_grounded: bool,
}

impl Attachment {
    /// An intact attachment with no friction, which never breaks.
    pub fn new(id: AttachmentId, ends: [Site; 2]) -> Self {
        let (force, draw) = (Vec2::ZERO, Draw::default());
        Self {
            id,
            ends,
            break_force: None,
            friction: 0.0,
            hinge: Hinge::default(),
            intact: true,
            force,
            draw,
            junction: 0,
            is_grounded: false,
        }
    }

    pub fn is_on(&self, object: ObjectId) -> bool {
        self.ends.iter().any(|end| end.object() == Some(object))
    }
}

impl Identified for Attachment {
    type Id = AttachmentId;

    fn id(&self) -> AttachmentId {
        self.id
    }

    fn likely_place(id: AttachmentId) -> usize {
        id.get() as usize
    }
}

/// An end of an attachment, as its rope or body sees it during one step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Attached {
    /// The attachment's index, and which of its ends this is.
    pub attachment: usize,
    pub end: usize,
    /// See [`Attachment::junction`].
    pub junction: usize,
    /// The first and the last node of the stretch of rope that the end may be on. They differ only for a slide or a hand.
    pub nodes: [usize; 2],
    /// The attachment holds a node to a point that is fixed in the world.
    pub is_grounded: bool,
    /// On a body: how much of a rope that is attached there could lie within the body.
    pub extent: f64,
}

/// The line from an eye to the next point on its link: a node, or another eye.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Strand {
    /// Away from the eye. A strand of no length keeps the direction that it had.
    pub direction: Vec2,
    /// From the latest solve.
    pub length: f64,
    /// The eye has run up against that point, and the two move as one.
    pub closed: bool,
    /// The strand has only just closed, and the impact may not be over.
    pub struck: bool,
    /// The strand's force on the eye.
    pub pull: Vec2,
}

/// A point at which a rope runs through a slide. The link that it is on bends there.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Eye {
    pub attachment: AttachmentId,
    pub end: usize,
    pub link: usize,
    pub at: Vec2,
    pub velocity: Vec2,
    /// The position at the start of the latest step.
    pub step_start: Vec2,
    /// Toward the head of the rope, and toward its tail.
    pub strands: [Strand; 2],
    /// Friction as a share of its limit, from −1 to 1.
    pub friction_used: f64,
}
