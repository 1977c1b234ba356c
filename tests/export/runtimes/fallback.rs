//! LÖVE's wrapper and the Unity package with no library. Each plays scenes, and a short game, that Rust plays on the
//! `Portable` solver, and must find the same points. `unity.rs` runs Unity's part.

use ropelab::export::Target;
use ropelab::{Obstacle, Preset, Root, RopeView, Shape, Strip, StripStyle, World};

use super::snippets::{block, check_swing, watch_love};
use super::{Game, built_in, presets};

/// A whip of a curl with a balloon, a slack rope that falls on each kind of obstacle, and a torn one that is thrown.
const SCENE: &str = "(physics: (solver: Portable, wind: 20, gust: 30, surface_friction: 0.2), scene: (
    walls: (floor: 150, left: -80),
    ropes: [
        (path: [(0, 0), (10, -3), (19, 2), (22, 12)], rest: Drawn,
            physics: (shape_hz: 3, bend_stiffness: 0.001, inherit_motion: 0.4, curves: (radius: [(0, 2), (1, 0.5)]))),
        (path: [(100, 0), (340, 10)], nodes: 13),
        (path: [(-20, 90), (-40, 10)], nodes: 5, breaks: [1], velocity: (-200, 50)),
    ],
    anchors: [
        (at: (0, 0), holds: (rope: 0, node: 0), clamps: true, angle: 30, mirrored: true), (at: (500, 0)),
        (at: (100, 0), holds: (rope: 1, node: 0)),
    ],
    weights: [(mass: 0.02, radius: 3, holds: (rope: 0, node: 3), gravity_scale: -2, drag: 0.01)],
    obstacles: [
        (shape: Circle(radius: 15), at: (150, 40), soft: true), (shape: Rect(size: (40, 20)), at: (220, 60), angle: 10),
        (shape: Capsule(radius: 6, length: 30), at: (300, 70), angle: -20),
    ]))";

/// Every node's point, a pose, and the corners of a strip.
fn read(rope: RopeView, numbers: &mut Vec<f64>) {
    let (mut strip, pose) = (Strip::default(), rope.pose_at(0.9));
    rope.strip(&StripStyle { width_scale: 2.0, tile_length: Some(7.0), smoothing: 3, whole_pixels: false }, &mut strip);
    numbers.extend(rope.points().flat_map(<[f64; 2]>::from).chain([pose.point.x, pose.point.y, pose.angle]));
    numbers.extend(strip.positions.iter().zip(&strip.uvs).flat_map(|(at, uv)| [at.x, at.y, uv.x, uv.y]));
    numbers.push(strip.indices.len() as f64);
}

/// The scene, and then its curl alone on a runner who turns back through a soft ball. Each is played both ways up.
fn expected() -> Result<Vec<f64>, Box<dyn std::error::Error>> {
    let (preset, mut numbers) = (Preset::from_ron(SCENE)?, Vec::new());
    for y_up in [false, true] {
        let mut world = if y_up { World::new_y_up(&preset) } else { World::new(&preset) }?;
        (0..30).try_for_each(|_| world.step())?;
        world.ropes().for_each(|rope| read(rope, &mut numbers));

        let mut world = if y_up { World::empty_y_up(&preset.physics) } else { World::empty(&preset.physics) }?;
        let (hair, head) =
            world.add_preset_rope(&preset, 0, Root { angle: 20.0, mirrored: true, ..Root::at((5.0, 6.0)) })?;
        let mut ball = Obstacle::new(Shape::Circle { radius: 9.0 }, (40.0, 10.0));
        ball.soft = true;
        let (ball, head) = (world.add_obstacle(&ball)?, head.ok_or("no root")?);
        for frame in 0..50 {
            world.move_anchor(head, (5.0 + f64::from(frame), 6.0))?;
            world.turn_anchor(head, 20.0 + f64::from(frame), true)?;
            world.move_obstacle(ball, (40.0 - 0.5 * f64::from(frame), 10.0), 0.0)?;
            world.advance(1.0 / 70.0)?;
        }
        read(world.rope(hair)?, &mut numbers);
    }
    Ok(numbers)
}

/// Writes the exported scene as `scene.ron`, and what a game must read as `expected.txt`.
pub fn write_scenes(game: &Game, target: Target) {
    let file = crate::export(&Preset::from_ron(SCENE).unwrap(), target).files.remove(0);
    game.write(if target == Target::Love { "scene.lua" } else { "scene.ron" }, &file.text);
    game.write("expected.txt", &expected().unwrap().iter().map(|number| format!("{number}\n")).collect::<String>());
}

#[test]
#[ignore = "needs Lua 5.1, which luacheck brings, and LÖVE"]
fn love_plays_as_the_portable_solver_does_with_no_library_and_no_ffi() {
    let game = Game::new();
    let names: String = presets().iter().map(|preset| game.export(preset, Target::Love, "").1 + "\n").collect();
    game.write("presets.txt", &names);
    write_scenes(&game, Target::Love);
    game.write("main.lua", include_str!("love/fallback.lua"));
    game.write("conf.lua", include_str!("love/conf.lua"));
    game.run("luacheck --quiet --std luajit+love . >&2");
    assert_eq!(game.run("lua5.1 main.lua"), "passed\n");
    let said = game.run("love . 2>&1");
    assert!(
        ["uses its portable solver", "Bodies are left out.", "passed"].iter().all(|it| said.contains(it)),
        "{said}"
    );
}

#[test]
#[ignore = "needs LÖVE, luacheck and Xvfb"]
fn the_programs_on_loves_page_run_with_no_library() {
    let (game, page) = (Game::new(), include_str!("../../../docs/love.md"));
    game.export(&built_in("grappling-swing"), Target::Love, "");
    check_swing(&watch_love(&game, block(page, "lua")), (400.0, 50.0));
}
