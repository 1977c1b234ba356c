//! The Rust game that `run` times.

use std::error::Error;
use std::hint::black_box;

use ropelab::{Preset, Root, Strip, StripStyle, World};

fn main() -> Result<(), Box<dyn Error>> {
    let [ropes, frames, draw] = ["ROPES", "FRAMES", "DRAW"].map(std::env::var);
    let (ropes, frames, draw): (u32, u32, _) = (ropes?.parse()?, frames?.parse()?, draw?);
    let preset = Preset::from_ron(include_str!("vine.ron"))?;
    let mut world = World::empty(&preset.physics)?;
    for place in 0..ropes {
        world.add_preset_rope(&preset, 0, Root::at((30.0 * f64::from(place), 0.0)))?;
    }
    let (mut line, mut strip) = (Vec::new(), Strip::default());
    for _ in 0..frames {
        world.advance(1.0 / 60.0)?;
        for rope in world.ropes() {
            if draw == "line" {
                line.clear();
                line.extend(rope.path());
            } else if draw == "strip" {
                rope.strip(&StripStyle::default(), &mut strip);
            }
            black_box((&line, &strip));
        }
    }
    Ok(())
}
