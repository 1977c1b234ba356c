//! Between Bevy's axes and a preset's.
//!
//! A world is simulated with y down, as in the workbench, since a mirrored run would not give the same bits.

use bevy_ecs::entity::Entity;
use bevy_math::{DAffine2, DVec2, Vec3Swizzles};
use bevy_transform::helper::TransformHelper;
use ropelab::Root;

/// Turns y-down into y-up, and back.
pub const FLIP: DAffine2 = DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, DVec2::ZERO);

/// Takes a point that is drawn about an entity, with y down, to Bevy's world. It reads the transforms as they are
/// now, since a `GlobalTransform` is a frame old. `None` if the entity is gone, or is scaled to nothing.
pub fn game_from_drawn(transforms: &TransformHelper, entity: Entity) -> Option<DAffine2> {
    let affine = transforms.compute_global_transform(entity).ok()?.affine();
    let [x, y, at] = [affine.x_axis, affine.y_axis, affine.translation].map(|column| column.xy().as_dvec2());
    Some(DAffine2::from_cols(x, y, at) * FLIP).filter(|frame| frame.inverse().is_finite())
}

/// A frame without its scale. Of the angles that mean the same, it has the one that is nearest to `near`.
pub fn root_of(frame: DAffine2, near: f64) -> Root {
    // Mirroring leaves the y axis as it is, so that axis gives the angle.
    let angle = (-frame.y_axis.perp()).to_angle().to_degrees();
    let angle = angle + 360.0 * ((near - angle) / 360.0).round();
    Root { at: frame.translation.into(), angle, mirrored: frame.matrix2.determinant() < 0.0 }
}

/// The frame of a root.
pub fn frame_of(root: Root) -> DAffine2 {
    let scale = DVec2::new(if root.mirrored { -1.0 } else { 1.0 }, 1.0);
    DAffine2::from_scale_angle_translation(scale, root.angle.to_radians(), root.at.into())
}
