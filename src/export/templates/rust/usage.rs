// In Cargo.toml: ropelab = { path = "path/to/ropelab", default-features = false }
mod __MODULE__;

let mut world = ropelab::World::new(&__MODULE__::preset())?; // new_y_up for Bevy

// Each frame:
world.advance(frame_seconds)?;
for rope in world.ropes() {
    draw_line_through(rope.points());
}
