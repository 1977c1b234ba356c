//! The plain data of strands, strips and zones.

use super::types::{RopelabPose, RopelabVec2};

/// An anchor, and the frame that it gives to a rope that it holds by node 0.
#[repr(C)]
pub struct RopelabAnchorState {
    /// Where to draw it, and how far it is turned.
    pub pose: RopelabPose,
    /// The rope and the node, if it `holds` one.
    pub rope: u32,
    pub node: u32,
    pub holds: bool,
    pub clamps: bool,
    pub mirrored: bool,
}

/// How a rope is drawn as triangles. All zeros is the plain style.
#[repr(C)]
pub struct RopelabStripStyle {
    /// The drawn width as a multiple of the rope's thickness. 0 counts as 1.
    pub width_scale: f64,
    /// The length of unstretched rope that one copy of the texture covers. With 0, one copy covers it all.
    pub tile_length: f64,
    /// How many pieces of a curve each link is drawn as, up to 32. 0 and 1 draw it straight.
    pub smoothing: u32,
    /// Every corner is on a whole pixel of the preset, and the rope is at least one pixel wide.
    pub whole_pixels: bool,
}

/// A corner of a triangle, as a graphics card takes it.
#[repr(C)]
pub struct RopelabVertex {
    pub x: f32,
    pub y: f32,
    /// The texture coordinate along the rope.
    pub u: f32,
    /// The texture coordinate across it, which is 0 or 1.
    pub v: f32,
}

/// What fills a zone.
#[repr(C)]
pub struct RopelabFluid {
    /// 0 is air and 1 is water. A thing floats if its `relative_density` is less.
    pub density: f64,
    /// The rate, in 1/s, at which a thing inside takes on the velocity of the flow.
    pub drag: f64,
    /// In px/s.
    pub flow: RopelabVec2,
}
