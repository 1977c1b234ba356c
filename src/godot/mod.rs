//! The native extension of the Godot add-on: a [`World`](crate::World) behind the calls that its scripts make.
//!
//! The nodes themselves are GDScript, in `runtimes/godot`. `solver/script_engine.gd` there has the calls that both
//! engines share. Points are global pixels, angles radians, and a call that is refused gives an id of −1.

mod claims;
mod drawing;
mod engine;
mod entry;
mod forces;
mod holders;
mod level;
mod listing;
mod live;
mod pictures;
mod resting;
mod rigs;
mod ropes;
mod strips;
mod tuning;
mod vectors;
