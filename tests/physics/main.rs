//! The simulation against closed forms, through the public API. Unless a test says otherwise:
//! 100 px/m, gravity 981 px/s², and `Implicit` at 60 Hz.

mod api;
mod attachments;
mod bodies;
mod body_contacts;
mod body_ropes;
mod climbing;
mod contacts;
mod corners;
mod crossings;
mod defaults;
mod determinism;
mod drag;
mod drivers;
mod energy_flow;
mod fine;
mod forces;
mod frames;
mod friction;
mod game_bodies;
mod grabbing;
mod handling;
mod hung_bodies;
mod islands;
mod laying;
mod loads;
mod model;
mod player;
mod random_rigs;
mod rig_handling;
mod slides;
mod spool;
mod stretch_limit;
mod support;
mod thin_obstacles;
mod tools;
