//! The player's dash and animations, and the strands that are rooted on its sprite.

use ropelab::{Action, AnchorId, Animation, Keys, Preset, Root, Vec2, World};

use crate::support::*;

/// The root in each frame. The feet are at (8, 24), so the first is 3 px behind the box's centre and 9 px above it.
const ROOTS: [(f64, f64); 6] = [(5.0, 5.0), (5.0, 4.0), (6.0, 6.0), (4.0, 3.0), (5.0, 7.0), (9.0, 8.0)];

/// A player on a floor, with a curl of hair on the back of its head.
fn runner(physics: &str) -> Preset {
    let scene = format!(
        "walls: (floor: 10), ropes: [(path: [(-3, -9), (-6, -10), (-9, -8), (-10, -5)], rest: Drawn)],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0), clamps: true, on_sprite: {ROOTS:?})],
        player: (at: (0, 0), size: (10, 20), speed: 90, jump: 250, mass: 70, dash: 300, dash_seconds: 0.2, sprite: (
            frame_size: (16, 24), frame_seconds: [1, 0.1, 0.2, 0.1, 0.1, 0.1],
            animations: (idle: [0], run: [1, 2], jump: [3], fall: [4], dash: [5])))"
    );
    preset(
        &format!(
            "accuracy: Fine, spring_equilibrium: 3, node_mass: 0.002, air_friction: 0.005, radius: 1, shape_hz: 4, {physics}"
        ),
        &scene,
    )
}

fn hold(world: &mut World, names: &str) {
    let mut keys = Keys::default();
    (keys.left, keys.right, keys.up) = (names.contains("left"), names.contains("right"), names.contains("up"));
    world.doing(Action::Keys(keys));
}

/// Runs, turns, jumps and dashes.
fn romp(world: &mut World, mut watch: impl FnMut(&World)) {
    for (keys, dashes) in
        [("", false), ("right", false), ("left", false), ("left up", false), ("right", true), ("", false)]
    {
        hold(world, keys);
        if dashes {
            world.doing(Action::Dash);
        }
        world.watch(0.4, &mut watch);
    }
}

fn root_on_sprite(world: &World, down: f64) -> Vec2 {
    let player = world.player().unwrap();
    let (x, y) = ROOTS[player.frame];
    player.point + Vec2::new(if player.faces_left { 8.0 - x } else { x - 8.0 }, (y - 14.0) * down)
}

#[test]
fn each_move_plays_its_animation_with_each_frames_own_time() {
    for hz in [60, 240] {
        let (mut world, mut seen) = (World::new(&runner(&format!("step_hz: {hz}"))).unwrap(), Vec::new());
        romp(&mut world, |world| seen.push(world.player().unwrap()));
        let mut moves = Vec::from_iter(seen.iter().map(|it| (it.animation, it.faces_left)));
        moves.dedup();
        use Animation::*;
        let expected =
            [(Idle, false), (Run, false), (Run, true), (Jump, true), (Fall, true), (Dash, false), (Fall, false)];
        assert_eq!(moves[..7], expected, "at {hz} Hz");
        assert_eq!(moves.last(), Some(&(Idle, false)));
        let frames =
            Vec::from_iter(seen.chunk_by(|a, b| a.frame == b.frame).map(|it| (it[0].frame, it.len() * 10 / hz)));
        assert_eq!(frames[..5], [(0, 4), (1, 1), (2, 2), (1, 1), (2, 2)], "in tenths of a second");
    }
}

#[test]
fn a_dash_is_level_and_as_long_as_its_speed_and_time_say() {
    let mut cases = Misses::default();
    for (hz, in_the_air) in [(30, true), (60, false), (60, true), (240, true)] {
        let mut world = World::new(&runner(&format!("step_hz: {hz}"))).unwrap();
        world.run(0.2);
        hold(&mut world, if in_the_air { "up" } else { "" });
        world.run(0.2);
        let from = world.player().unwrap().position;
        hold(&mut world, "left");
        world.doing(Action::Dash);
        world.run(0.1);
        // Neither another press nor the other arrow changes a dash that is under way.
        hold(&mut world, "right");
        world.doing(Action::Dash);
        world.run(0.1);
        let way = world.player().unwrap().position - from;
        cases.percent((hz, in_the_air), way.x, -300.0 * 0.2, 1.0);
        cases.within((hz, in_the_air), way.y, 0.0, G / f64::from(hz * hz));
        world.step().unwrap();
        assert_below(world.player().unwrap().velocity.x.abs(), 90.1);
    }
}

#[test]
fn a_strand_is_drawn_on_its_root_in_every_frame_whichever_way_y_points() {
    for (mut world, down) in [(World::new(&runner("")).unwrap(), 1.0), (World::new_y_up(&runner("")).unwrap(), -1.0)] {
        assert_below(world.first().points().next().unwrap().distance(Vec2::new(-3.0, -9.0 * down)), 1e-9);
        romp(&mut world, |world| {
            for blend in [0.3, 1.0] {
                let mut world = world.clone();
                world.set_blend(blend).unwrap();
                let root = root_on_sprite(&world, down);
                assert_below(world.first().points().next().unwrap().distance(root), 1e-9);
                assert_below(world.first().pose_at(0.0).point.distance(root), 1e-9);
                let mut strip = ropelab::Strip::default();
                world.first().strip(&ropelab::StripStyle::default(), &mut strip);
                assert_below(strip.positions[0].lerp(strip.positions[1], 0.5).distance(root), 1e-9);
                assert_below(world.anchor(AnchorId::new(0)).unwrap().point.distance(root), 1e-9);
            }
        });
    }
}

#[test]
fn a_strand_is_mirrored_when_the_player_turns() {
    let tip_after = |keys| {
        let mut world = World::new(&runner("")).unwrap();
        hold(&mut world, keys);
        world.run(0.3);
        hold(&mut world, "");
        world.run(4.0);
        world.tip() - world.player().unwrap().position
    };
    let (right, left) = (tip_after("right"), tip_after("left"));
    assert!(right.x < -5.0, "it is behind the head: {right:?}");
    assert_below(left.distance(Vec2::new(-right.x, right.y)), 0.05);
}

#[test]
fn a_strand_moves_as_it_does_on_a_games_own_character() {
    let preset = runner("collide: Off");
    let (mut lab, mut game) = (World::new(&preset).unwrap(), World::empty(&preset.physics).unwrap());
    // Looking for the floor counts toward a step's budget of work, even from far above it.
    game.set_walls(lab.walls()).unwrap();
    let (_, anchor) = game.add_preset_rope(&preset, 0, Root::at((-3.0, -9.0))).unwrap();
    let mut swing: f64 = 0.0;
    for keys in ["", "right", "right up", "right", ""] {
        hold(&mut lab, keys);
        for _ in 0..24 {
            let centre = lab.player().unwrap().position;
            lab.step().unwrap();
            let (x, y) = ROOTS[lab.player().unwrap().frame];
            game.move_anchor(anchor.unwrap(), centre + Vec2::new(x - 8.0, y - 14.0)).unwrap();
            game.step().unwrap();
            assert_below(furthest_apart(&lab.positions(), &game.positions()), 1e-6);
            swing = swing.max((lab.tip() - lab.node(0).position).distance(Vec2::new(-7.0, 4.0)));
        }
    }
    assert!(swing > 3.0, "the strand hardly moved: {swing}");
}

#[test]
fn the_player_neither_touches_nor_takes_hold_of_its_own_strand() {
    let mut bald = runner("");
    (bald.scene.ropes, bald.scene.anchors) = Default::default();
    let mut heavy = runner("");
    (heavy.physics.node_mass, heavy.physics.shape_hz, heavy.physics.stiffness) = (50.0, 0.0, 1e7);
    let [bald, heavy] = [bald, heavy].map(|preset| {
        let mut world = World::new(&preset).unwrap();
        world.doing(Action::HoldRope);
        romp(&mut world, |world| assert_eq!(world.player().unwrap().holds, None));
        world.player().unwrap().position
    });
    assert_below(bald.distance(heavy), 2.0);
}

#[test]
fn a_saved_world_goes_on_with_its_dash_its_frame_and_its_strand() {
    let mut world = World::new(&runner("")).unwrap();
    hold(&mut world, "left");
    world.run(0.25);
    world.doing(Action::Dash);
    world.run(0.05);
    let mut loaded = World::from_bytes(&world.to_bytes()).unwrap();
    for _ in 0..40 {
        assert_eq!(loaded.player(), world.player());
        assert!(loaded.first().points().eq(world.first().points()));
        [&mut world, &mut loaded].into_iter().for_each(|world| world.step().unwrap());
    }
}

#[test]
fn a_game_that_moves_a_root_takes_it_over() {
    let mut world = World::new(&runner("")).unwrap();
    world.move_anchor(AnchorId::new(0), (40.0, -30.0)).unwrap();
    romp(&mut world, |world| {
        assert_below(world.first().points().next().unwrap().distance(Vec2::new(40.0, -30.0)), 1e-9)
    });
}

#[test]
fn a_bad_sprite_or_root_is_refused_with_its_place() {
    let sprite = |keys: &str| format!("player: (sprite: (frame_size: (8, 8), {keys}))");
    let rooted = |keys: &str| format!("anchors: [(at: (0, 0), {keys})], {}", sprite("frame_seconds: [1, 1, 1]"));
    for (scene, message) in [
        (sprite("frame_seconds: []"), "sprite.frame_seconds: is empty"),
        (sprite("frame_seconds: [0]"), "sprite.frame_seconds[0]: is 0"),
        (sprite("animations: (run: [0, 1])"), "animations.run[1]: names frame 1"),
        (sprite("scale: 0"), "sprite.scale: is 0"),
        (sprite("").replace("(8, 8)", "(0, 8)"), "sprite.frame_size: is 0"),
        (rooted("on_sprite: [(0, 0), (1, 1)]"), "anchors[0].on_sprite: has 2 points"),
        (rooted("on_sprite: [(0, 0)], driver: Pointer"), "anchors[0].driver: cannot move"),
        ("anchors: [(at: (0, 0), on_sprite: [(0, 0)])], player: ()".to_owned(), "needs a `player` that has a `sprite`"),
    ] {
        let error = Preset::from_ron(&format!("(scene: ({scene}))")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn the_energy_of_a_character_is_that_of_its_strands_whatever_it_weighs() {
    let account = |mass: f64| {
        let mut preset = runner("");
        preset.scene.player.as_mut().unwrap().mass = Some(mass);
        let mut world = World::new(&preset).unwrap();
        world.measure_energy_flow();
        romp(&mut world, |world| {
            let of_nodes: f64 = world.ropes().flat_map(|rope| rope.energies()).map(|energy| energy.total()).sum();
            assert!((world.energy().total() - of_nodes).abs() < 1e-9);
        });
        world.energy_flow().unwrap()
    };
    let (light, heavy) = (account(7.0), account(700.0));
    assert!(light.work_done > 0.0 && (heavy.work_done / light.work_done - 1.0).abs() < 0.01, "{light:?}, {heavy:?}");
    assert_eq!(heavy.lost_to_contacts, 0.0, "only the player lands on the floor");
}
