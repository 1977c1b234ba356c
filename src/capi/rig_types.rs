//! The plain data of bodies, attachments and the player.

use super::types::{RopelabPose, RopelabVec2};

/// A body after the latest step. Angles go from +x toward +y, and count whole turns.
#[repr(C)]
pub struct RopelabBodyState {
    /// Of its shape's origin.
    pub pose: RopelabPose,
    /// Its centre of mass, and the velocity of that.
    pub centre: RopelabVec2,
    pub velocity: RopelabVec2,
    /// In degrees a second.
    pub spin: f64,
    pub mass: f64,
    /// About its centre of mass, in kg*px*px.
    pub inertia: f64,
    pub asleep: bool,
}

/// What the game must apply to a body of its own.
#[repr(C)]
pub struct RopelabImpulse {
    /// Through its centre of mass, in kg*px/s.
    pub linear: RopelabVec2,
    /// From +x toward +y, in kg*px*px/s. Over the inertia, that is radians a second.
    pub angular: f64,
}

/// What an attachment's end is on.
#[repr(C)]
pub enum RopelabEndKind {
    /// Node `node` of rope `id`.
    Node = 0,
    /// The point `at` of body `id`, in the frame of its shape.
    Body = 1,
    /// The fixed point `at`.
    World = 2,
    /// A point that runs along rope `id`, and is now a share `along` of the way from node 0.
    Slide = 3,
}

/// One end of an attachment. A field that its kind does not use is ignored.
#[repr(C)]
pub struct RopelabEndpoint {
    pub at: RopelabVec2,
    pub along: f64,
    /// A RopelabEndKind.
    pub kind: u32,
    pub id: u32,
    pub node: u32,
}

/// How a hinge turns.
#[repr(C)]
pub struct RopelabHinge {
    /// The least and the most that end b turns against end a, in degrees from how they start. With -infinity and
    /// infinity it turns freely.
    pub low: f64,
    pub high: f64,
    /// In N*m*s/rad.
    pub damping: f64,
}

/// An attachment after the latest step.
#[repr(C)]
pub struct RopelabAttachmentState {
    pub a: RopelabEndpoint,
    pub b: RopelabEndpoint,
    /// Where to draw each end. They are apart only while they are drawn together, or once it has broken.
    pub point_a: RopelabVec2,
    pub point_b: RopelabVec2,
    /// On end b. End a feels the opposite.
    pub force: RopelabVec2,
    /// False once it has broken or come off.
    pub intact: bool,
}

/// An attachment that parted.
#[repr(C)]
pub struct RopelabBreakage {
    pub at: RopelabVec2,
    pub time: f64,
    pub attachment: u32,
    /// It was a slide that came off at a tear. Otherwise its force passed its limit.
    pub came_off: bool,
}

/// The player's box after the latest step.
#[repr(C)]
pub struct RopelabPlayerState {
    /// Where to draw its centre.
    pub point: RopelabVec2,
    pub velocity: RopelabVec2,
    pub size: RopelabVec2,
    /// Where it is on a rope, if it `holds` one.
    pub along: f64,
    pub rope: u32,
    pub holds: bool,
    /// It holds the rope by a slide.
    pub rides: bool,
}
