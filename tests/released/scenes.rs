//! Worlds in mid-motion, which between them have every kind of state that a saved world holds.

use ropelab::{Action, AnchorId, NodeId, ObstacleId, Overrides, Preset, RopeId, RopeLength, Vec2, World};

/// Long links slide over two small pegs and the corners of a box.
const BENDS: &str = "(version: 2,
    physics: (air_friction: 0.1, spring_equilibrium: 40, stiffness: 1e5, spring_damping: 500,
        spring: Elastic, surface_friction: 0.1, accuracy: Fine),
    scene: (
        ropes: [
            (path: [(-68, 292), (-68, -8), (68, -8), (68, 116)], nodes: 15),
            (path: [(448, 300), (448, -22), (552, -22), (552, 112)], nodes: 15),
        ],
        weights: [
            (mass: 2, holds: (rope: 0, node: 0)), (mass: 5, holds: (rope: 0, node: 14)),
            (mass: 2, holds: (rope: 1, node: 0)), (mass: 5, holds: (rope: 1, node: 14)),
        ],
        obstacles: [
            (shape: Circle(radius: 5), at: (-60, 0)), (shape: Circle(radius: 5), at: (60, 0)),
            (shape: Rect(size: (100, 40)), at: (500, 0)),
        ],
    ))";

/// One winch takes in a swinging crate while another pays out a weight. A third rope reels by `Scale`.
const SPOOL: &str = "(version: 2,
    physics: (stiffness: 1e6, spring_damping: 2000, reeling: Spool),
    scene: (
        ropes: [
            (path: [(0, 0), (180, 240)], nodes: 16),
            (path: [(500, 0), (500, 100)], nodes: 6),
            (path: [(800, 0), (860, 80)], nodes: 6, physics: (reeling: Scale)),
        ],
        anchors: [
            (at: (0, 0), holds: (rope: 0, node: 0)), (at: (500, 0), holds: (rope: 1, node: 0)),
            (at: (800, 0), holds: (rope: 2, node: 0)),
        ],
        weights: [(mass: 5, holds: (rope: 1, node: 5)), (mass: 5, holds: (rope: 2, node: 5))],
        bodies: [(shape: Rect(size: (50, 40)), mass: 20, at: (180, 260), drag: 5)],
        attachments: [(a: Node(rope: 0, node: 15), b: Body(body: 0, at: (0, -20)))],
    ),
    take: (actions: [(0, Reel(rope: 0, speed: -70)), (0.2, Reel(rope: 1, speed: 90)), (0.2, Reel(rope: 2, speed: 40))]))";

/// A hinged plank swings, a wedge that was cut loose tumbles, a wheel rolls, and a box rests.
const BODIES: &str = "(version: 2,
    physics: (surface_friction: 0.5, bounce_percent: 0, accuracy: Fine),
    scene: (
        walls: (floor: 600),
        ropes: [(path: [(300, -400), (400, -400)], nodes: 6)],
        anchors: [(at: (300, -400), holds: (rope: 0, node: 0))],
        weights: [(mass: 1, at: (-400, 0), velocity: (50, -400), drag: 0.2)],
        bodies: [
            (shape: Capsule(radius: 6, length: 160), mass: 5, at: (80, 0)),
            (shape: Polygon(points: [(0, 0), (60, 10), (20, 50)]), mass: 1, at: (400, -400), drag: 0.1),
            (shape: Circle(radius: 30), mass: 8, at: (-200, 570), velocity: (150, 0), spin: 286),
            (shape: Rect(size: (60, 40)), mass: 10, at: (-600, 580)),
        ],
        attachments: [
            (a: World(at: (0, 0)), b: Body(body: 0, at: (-80, 0)), break_force: 5000),
            (a: Node(rope: 0, node: 5), b: Body(body: 1, at: (0, 0))),
        ],
    ),
    take: (actions: [(0.5, CutAttachment(attachment: 1))]))";

const CLIMBING: &str = "(version: 2,
    physics: (node_mass: 0.2, stiffness: 1e6, spring_damping: 2000),
    scene: (
        ropes: [(path: [(0, 0), (112, 384)], nodes: 21)],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0))],
        player: (at: (100.8, 345.6), mass: 70, holds: (rope: 0, node: 18), on_rope: Climbing),
    ),
    take: (actions: [(0.2, Keys(up: true))]))";

const RIDING: &str = "(version: 2,
    physics: (node_mass: 0.2, spring_equilibrium: 26, stiffness: 5e6, spring_damping: 5000),
    scene: (
        ropes: [(path: [(0, 0), (720, 300)], nodes: 31)],
        anchors: [(at: (0, 0), holds: (rope: 0, node: 0)), (at: (720, 300), holds: (rope: 0, node: 30))],
        player: (at: (72, 30), mass: 70, drag: 20, holds: (rope: 0, node: 3), on_rope: Riding),
    ))";

/// The pointer is half way through a drag, and is about to throw. One rope is cut, and drivers move the rest.
const TAKE: &str = "(version: 2,
    physics: (air_friction: 0.1, spring_damping: 20),
    scene: (
        ropes: [
            (path: [(0, 0), (0, 200)], nodes: 11),
            (path: [(400, 0), (400, 200)], nodes: 11),
            (path: [(700, 0), (700, 100)], nodes: 6, driver: Sine(amplitude: (60, 0), period: 2)),
        ],
        anchors: [
            (at: (0, 0), holds: (rope: 0, node: 0)),
            (at: (400, 0), holds: (rope: 1, node: 0), driver: Path(keys: [(0, (400, 0)), (2, (560, -40))])),
        ],
        weights: [(mass: 1, holds: (rope: 0, node: 10))],
        obstacles: [(shape: Rect(size: (80, 10)), at: (-400, 0), driver: All([Velocity(velocity: (0, 60)), Spin(rate: 90)]))],
    ),
    take: (actions: [
        (0, Point(to: (0, 200))), (0, Grab(rope: 0, along: 1)), (0.1, Point(to: (150, 90), seconds: 0.8)),
        (0.5, Cut(from: (300, 130), to: (600, 130))), (0.9, Release()),
    ]))";

/// A curl that is mirrored and turns as it runs through gusts and a soft bar; things that float; a winch that slips.
const STRANDS: &str = "(version: 3,
    physics: (air_friction: 0.1, gust: 150, spring_damping: 50),
    scene: (
        ropes: [
            (path: [(0, 0), (-20, 2), (-34, 14), (-36, 30), (-26, 38)], rest: Drawn,
                physics: (shape_hz: 3, bend_stiffness: 0.2, inherit_motion: 0.6, curves: (node_mass: [(0, 1), (1, 0.3)]))),
            (path: [(900, -300), (900, -200)], nodes: 6, physics: (reeling: Spool, reel_force: 40)),
        ],
        anchors: [
            (at: (0, 0), holds: (rope: 0, node: 0), clamps: true, mirrored: true,
                driver: All([Velocity(velocity: (150, 0)), Spin(rate: 40)])),
            (at: (900, -300), holds: (rope: 1, node: 0)),
        ],
        weights: [
            (mass: 5, holds: (rope: 1, node: 5)), (mass: 1, at: (-200, 390), relative_density: 0.4),
            (mass: 1, at: (-500, 0), gravity_scale: -0.3),
        ],
        obstacles: [(shape: Capsule(radius: 8, length: 60), at: (140, 35), soft: true)],
        bodies: [(shape: Rect(size: (120, 10)), mass: 3, at: (560, 0), angle: -20, relative_density: 0.5)],
        attachments: [(a: World(at: (513, 17)), b: Body(body: 0, at: (-50, 0)), limits: (0, 70), damping: 3)],
        zones: [(shape: Rect(size: (600, 300)), at: (-100, 300), density: 1, drag: 3, flow: (60, 0))],
    ))";

fn played(preset: &Preset, steps: u32) -> World {
    let mut world = World::new(preset).unwrap();
    preset.take.iter().for_each(|take| world.play(take).unwrap());
    (0..steps).for_each(|_| world.step().unwrap());
    world
}

/// A game with y up, which has moved things itself, and saves between two steps.
fn game() -> World {
    let preset =
        "(version: 2, physics: (air_friction: 0.1), scene: (obstacles: [(shape: Circle(radius: 9), at: (0, 300))]))";
    let mut world = World::new_y_up(&Preset::from_ron(preset).unwrap()).unwrap();
    let mut rope_from = |x: f64| {
        let rope = world.add_rope_between((x, 0.0), (x + 200.0, 0.0), RopeLength::Slack(0.1), &Overrides::default());
        let rope = rope.unwrap();
        world.add_anchor((x, 0.0), Some(rope.node(0))).unwrap();
        rope
    };
    let [removed, swinging, bridge]: [RopeId; 3] = [-600.0, -300.0, 300.0].map(&mut rope_from);
    world.remove_rope(removed).unwrap();
    let end = |world: &World, rope: RopeId| -> NodeId { rope.node(world.rope(rope).unwrap().node_count() - 1) };
    world.add_anchor((500.0, 0.0), Some(end(&world, bridge))).unwrap();
    world.add_weight(2.0, 8.0, end(&world, swinging)).unwrap();
    world.measure_energy_flow();
    for frame in (1..=100).map(f64::from) {
        world.move_anchor(AnchorId::new(1), (-300.0 - 0.2 * frame, 0.0)).unwrap();
        world.move_obstacle(ObstacleId::new(0), (frame, -300.0), frame).unwrap();
        world.set_numbered_load(bridge, 7, 0.2 + 0.002 * frame, 3.0).unwrap();
        world.advance(1.0 / 144.0).unwrap();
    }
    world.act(&Action::Point { to: Vec2::new(5.0, 6.0), seconds: 0.0 }).unwrap();
    world
}

pub fn in_mid_motion() -> Vec<(&'static str, World)> {
    let scene = |text: &str, steps| played(&Preset::from_ron(text).unwrap(), steps);
    let built_in = |name: &str, steps| played(&Preset::built_in(name).unwrap(), steps);
    vec![
        ("bends", scene(BENDS, 30)),
        ("bodies", scene(BODIES, 45)),
        ("climbing", scene(CLIMBING, 50)),
        ("crane", built_in("crane", 150)),
        ("game", game()),
        ("ponytail", built_in("ponytail", 178)),
        ("riding", scene(RIDING, 60)),
        ("spool", scene(SPOOL, 55)),
        ("strands", scene(STRANDS, 35)),
        ("take", scene(TAKE, 45)),
        ("zip-line", built_in("zip-line", 70)),
    ]
}
