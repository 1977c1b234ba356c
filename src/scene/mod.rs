//! What is to be simulated: plain data, as a preset file holds it.

mod contents;
mod driver;
mod game;
#[cfg(feature = "program")]
mod game_scale;
#[cfg(feature = "gui")]
mod holders;
mod ids;
mod invalid;
mod key;
mod key_table;
mod lay;
mod level;
pub(crate) mod limits;
#[cfg(feature = "gui")]
mod line;
mod look;
mod material;
mod migration;
mod needs_implicit;
mod parts;
mod path;
mod path_lengths;
mod player;
mod portable;
mod preset;
mod resample;
mod rescale;
mod rig;
#[cfg(feature = "program")]
mod roots;
mod shape;
mod skipping;
mod slack;
mod sprite;
mod take;
mod validate;
mod validate_player;
mod validate_rig;
mod variant;
mod variants;
mod whole_rope;
mod zone;

pub use contents::Scene;
pub use driver::Driver;
pub(crate) use driver::{EdgeRule, Motion};
pub use game::{LevelFile, Recording};
#[cfg(feature = "program")]
pub(crate) use game_scale::{GameScale, Pace, Size};
pub(crate) use ids::SceneIds;
pub use ids::{AnchorId, AttachmentId, NodeId, ObstacleId, RigidBodyId, RopeId, WeightId, ZoneId};
pub use invalid::Invalid;
#[cfg(feature = "analysis")]
pub(crate) use key::Key;
pub(crate) use level::{Level, Solid};
pub(crate) use limits::{
    MAX_ATTACHMENTS, MAX_BODIES, MAX_COORDINATE, MAX_LINKS_PER_STEP, MAX_NODES, MAX_OBSTACLES, MAX_PARTS,
};
pub use look::{Backdrop, Colour, Look};
pub(crate) use migration::migrate_physics;
pub(crate) use needs_implicit::needs_implicit;
pub use parts::{Anchor, NodeRef, Obstacle, Rest, Rope, Walls, Weight};
pub(crate) use path::{interpolate, length_of, node_distances, spread};
pub use player::{OnRope, Player};
pub use preset::Preset;
pub(crate) use resample::Resample;
pub use rig::{Attachment, End, RigidBody};
pub use shape::Shape;
pub(crate) use shape::box_corners;
use skipping::{is_default, is_one, is_usual_density};
pub(crate) use skipping::{one, usual_density};
pub(crate) use slack::Slack;
pub(crate) use sprite::root_in_frame;
pub use sprite::{Animation, Animations, Sprite};
pub use take::{Action, Keys, Take};
pub(crate) use validate::{check_reel_speed, max_reel_speed};
pub use variant::{Variant, VariantRope};
pub use zone::Zone;
#[cfg(feature = "gui")]
pub(crate) use {key::Owner, material::MATERIALS};
