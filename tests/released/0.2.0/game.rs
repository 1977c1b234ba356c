//! The front page of the library's documentation.

#[test]
fn the_game_loop_runs() -> Result<(), Box<dyn std::error::Error>> {
    use ropelab::{Overrides, Preset, RopeLength, World};

    fn draw_line(_: impl Iterator<Item = ropelab::Vec2>) {}
    let frames = (0..100).map(|frame| (1.0 / 144.0, (f64::from(frame), 0.0)));
    let preset = Preset::load("presets/games/grappling-swing.ron")?;
    let mut world = World::empty(&preset.physics)?;
    let rope = world.add_rope_between((0.0, 0.0), (300.0, 0.0), RopeLength::Slack(0.2), &Overrides::default())?;
    let hand = world.add_anchor((0.0, 0.0), Some(rope.node(0)))?;

    for (frame_seconds, hand_position) in frames {
        world.move_anchor(hand, hand_position)?;
        world.advance(frame_seconds)?;
        draw_line(world.rope(rope)?.path());
    }
    assert!(world.rope(rope)?.points().last().is_some_and(|tip| tip.y > 100.0));
    Ok::<(), Box<dyn std::error::Error>>(())
}
