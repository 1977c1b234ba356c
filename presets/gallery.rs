// The built-in presets as (group, name, source), in gallery order. The workbench opens on the first.
&[
    ("Lessons", "swinging-chain", include_str!("lessons/swinging-chain.ron")),
    ("For games", "wrecking-ball", include_str!("games/wrecking-ball.ron")),
]
