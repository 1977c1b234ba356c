//! A rope tuned in ropelab. To change it, change the preset and export again.

use ropelab::{Action, Anchor, Area, Collide, Keys, Look, NodeRef, Obstacle, Physics, Player, Preset, Rope, Scene, Shape, Solver, Spring, Take, Vec2, Weight};

/// The tuning alone, for ropes that the game makes itself.
#[rustfmt::skip]
#[allow(clippy::approx_constant)]
pub fn physics() -> Physics {
    let mut physics = Physics::default();
    physics.solver = Solver::Verlet;
    physics.node_mass = 0.125;
    physics.air_friction = 0.03;
    physics.spring_equilibrium = 12.0;
    physics.bounce_percent = 35.0;
    physics.tear_distance = Some(150.0);
    physics.stiffness = 2500.0;
    physics.spring = Spring::Elastic;
    physics.spring_damping = 0.5;
    physics.tear_force = Some(9000.0);
    physics.bend_stiffness = 0.001;
    physics.surface_friction = 0.4;
    physics.radius = 3.0;
    physics.collide = Collide::Nodes;
    physics.substeps = 4;
    physics.iterations = 12;
    physics.follow_lag = 2.5;
    physics.follow_distance = 15.0;
    physics.gravity = 900.0;
    physics.wind = -40.0;
    physics.self_collision = true;
    physics.step_hz = 120.0;
    physics.pixels_per_metre = 64.0;
    physics
}

/// The tuning with its scene.
#[rustfmt::skip]
#[allow(dead_code, clippy::approx_constant)]
pub fn preset() -> Preset {
    let mut preset = Preset::new(physics(), Scene::default());
    preset.name = "Everything – \"v1\"".into();
    preset.description = "Two lines,\nand a backslash \\.".into();
    preset.look = Look::Sprite { path: "art/chain link.png".into() };
    preset.scene.walls.left = Some(-600.0);
    preset.scene.walls.right = Some(600.0);
    preset.scene.walls.floor = Some(560.0);
    preset.scene.walls.ceiling = Some(-300.0);
    preset.scene.watch = Some(NodeRef::new(0, 3));
    preset.scene.view = Some(Area { min: Vec2::new(-600.0, -300.0), max: Vec2::new(600.0, 560.0) });

    let mut item = Rope::along([(0.0, 0.0), (60.0, 20.0), (120.0, 0.0)]);
    item.nodes = Some(11);
    item.velocity = Vec2::new(5.0, -5.0);
    item.breaks = vec![7];
    item.look = Some(Look::Chain);
    item.colour = Some((255, 128, 0));
    item.physics.solver = Some(Solver::Implicit);
    item.physics.node_mass = Some(0.2);
    item.physics.air_friction = Some(0.01);
    item.physics.spring_equilibrium = Some(13.0);
    item.physics.bounce_percent = Some(10.0);
    item.physics.tear_distance = Some(None);
    item.physics.stiffness = Some(50000.0);
    item.physics.spring = Some(Spring::Spring);
    item.physics.spring_damping = Some(1.0);
    item.physics.tear_force = Some(Some(8000.0));
    item.physics.bend_stiffness = Some(0.002);
    item.physics.surface_friction = Some(0.1);
    item.physics.radius = Some(1.5);
    item.physics.collide = Some(Collide::Links);
    item.physics.substeps = Some(2);
    item.physics.iterations = Some(3);
    item.physics.follow_lag = Some(4.0);
    item.physics.follow_distance = Some(5.0);
    preset.scene.ropes.push(item);

    let mut item = Rope::along([(-200.0, 0.0), (-212.0, 0.0), (-224.0, 0.0)]);
    item.driver = Some("Pointer".parse().expect("checked when it was exported"));
    item.look = Some(Look::Beads);
    item.physics.solver = Some(Solver::Follow);
    item.physics.collide = Some(Collide::Off);
    preset.scene.ropes.push(item);

    let mut item = Rope::along([(300.0, 100.0)]);
    item.look = Some(Look::Smooth);
    item.physics.solver = Some(Solver::Classic);
    preset.scene.ropes.push(item);

    let mut item = Anchor::free((0.0, 0.0));
    item.holds = Some(NodeRef::new(0, 0));
    item.driver = Some("Path(keys:[(0.0,(0.0,0.0)),(1.5,(300.0,0.0))])".parse().expect("checked when it was exported"));
    preset.scene.anchors.push(item);

    let mut item = Anchor::free((10.0, -100.0));
    item.driver = Some("Approach(speed:120.0)".parse().expect("checked when it was exported"));
    preset.scene.anchors.push(item);

    let mut item = Anchor::free((20.0, -100.0));
    item.driver = Some("Ease(share:0.1)".parse().expect("checked when it was exported"));
    preset.scene.anchors.push(item);

    let mut item = Anchor::free((30.0, -100.0));
    item.driver = Some("Sine(amplitude:(0.0,30.0),period:2.0,phase:90.0)".parse().expect("checked when it was exported"));
    preset.scene.anchors.push(item);

    let mut item = Anchor::free((40.0, -100.0));
    item.driver = Some("Swing(centre:(0.0,-100.0),pull:200.0,friction:0.5,dead_zone:4.0)".parse().expect("checked when it was exported"));
    preset.scene.anchors.push(item);

    let mut item = Anchor::free((50.0, -100.0));
    item.driver = Some("Jump(every:1.0,area:(min:(0.0,-200.0),max:(100.0,-100.0)),seed:7)".parse().expect("checked when it was exported"));
    preset.scene.anchors.push(item);

    preset.scene.weights.push(Weight::holding(2.0, 8.0, NodeRef::new(0, 5)));

    let mut item = Weight::loose(3.0, 9.0, (200.0, 0.0));
    item.velocity = Vec2::new(10.0, 0.0);
    preset.scene.weights.push(item);

    let mut item = Obstacle::new(Shape::Circle { radius: 4.0 }, (-55.0, 300.0));
    item.driver = Some("All([Walk(speed:50.0,every:0.5,seed:3),Edges(area:(min:(-100.0,250.0),max:(0.0,350.0)),rule:Stop)])".parse().expect("checked when it was exported"));
    preset.scene.obstacles.push(item);

    let mut item = Obstacle::new(Shape::Rect { size: Vec2::new(80.0, 10.0) }, (100.0, 400.0));
    item.angle = 20.0;
    item.driver = Some("All([Velocity(velocity:(30.0,0.0)),Spin(rate:45.0),Edges(area:(min:(0.0,380.0),max:(200.0,420.0)),rule:Wrap)])".parse().expect("checked when it was exported"));
    preset.scene.obstacles.push(item);

    let mut item = Obstacle::new(Shape::Polygon { points: vec![Vec2::new(-20.0, 20.0), Vec2::new(0.0, 5.0), Vec2::new(20.0, 20.0), Vec2::new(0.0, -20.0)] }, (-400.0, 300.0));
    item.driver = Some("All([Gravity(acceleration:(0.0,500.0)),Friction(rate:0.2),Kick(speed:300.0,radius:40.0,seed:9),Edges(area:(min:(-500.0,0.0),max:(-300.0,500.0)),rule:Bounce(loss_percent:25.0))])".parse().expect("checked when it was exported"));
    preset.scene.obstacles.push(item);

    let mut item = Player::default();
    item.at = Vec2::new(300.0, 100.0);
    item.size = Vec2::new(20.0, 30.0);
    item.speed = 200.0;
    item.mass = Some(70.0);
    item.jump = 400.0;
    item.holds = Some(NodeRef::new(2, 0));
    preset.scene.player = Some(item);

    let take = preset.take.insert(Take::default());
    take.seconds = 2.0;
    take.actions.push((0.0, Action::Point { to: Vec2 { x: 60.0, y: 20.0 }, seconds: 0.0 }));
    take.actions.push((0.1, Action::Grab { rope: 0, along: 0.5 }));
    take.actions.push((0.1, Action::Point { to: Vec2 { x: 90.0, y: 40.0 }, seconds: 0.2 }));
    take.actions.push((0.3, Action::Release { velocity: Some(Vec2 { x: 100.0, y: 0.0 }) }));
    take.actions.push((0.4, Action::GrabWeight { weight: 1 }));
    take.actions.push((0.5, Action::Release { velocity: None }));
    take.actions.push((0.6, Action::Press));
    take.actions.push((0.7, Action::Cut { from: Vec2 { x: 10.0, y: -50.0 }, to: Vec2 { x: 10.0, y: 50.0 } }));
    take.actions.push((0.8, Action::Pluck { rope: 0, along: 0.25, velocity: Vec2 { x: 0.0, y: 200.0 } }));
    take.actions.push((0.9, Action::Reel { rope: 0, speed: -20.0 }));
    take.actions.push((1.0, Action::Tie { rope: 1, tied: true }));
    take.actions.push((1.1, Action::DropWeights));

    let mut item = Keys::default();
    item.left = true;
    item.right = true;
    item.up = true;
    item.down = true;
    item.no_gravity = true;
    take.actions.push((1.2, Action::Keys(item)));
    preset
}
