//! Steady forces from outside.

use ropelab::{AnchorId, RigidBodyId, SimError, Vec2, World};

use crate::support::*;

const BODY: RigidBodyId = RigidBodyId::new(0);

/// 1 kg on one stiff link of 100 px, so many degrees from straight down.
fn pendulum(physics: &str, degrees: f64) -> World {
    let (sin, cos) = degrees.to_radians().sin_cos();
    world(&format!("node_mass: 1, spring_equilibrium: 100, {physics}"), &hung((100.0 * sin, 100.0 * cos), 1))
}

#[test]
fn a_sideways_force_holds_a_pendulum_at_its_angle_with_each_solver() {
    let others = ["solver: Classic, substeps: 16", "solver: Verlet, substeps: 4"].map(String::from);
    for keys in rates(&[(30, 1), (60, 1), (240, 2)]).into_iter().chain(others) {
        for scale in [10.0, 100.0] {
            let mut world =
                pendulum(&format!("{keys}, stiffness: 1e5, air_friction: 4, pixels_per_metre: {scale}"), 0.0);
            // By now it is asleep, and the force must wake it.
            world.run(12.0);
            let weight = G / scale;
            world.set_node_force(ROPE.node(1), (0.5 * weight, 0.0)).unwrap();
            world.run(12.0);
            assert_percent(world.tip().x / world.tip().y, 0.5, 0.1);
            assert_percent(world.anchor(AnchorId::new(0)).unwrap().force.x, 0.5 * weight, 0.1);
            world.set_node_force(ROPE.node(1), Vec2::ZERO).unwrap();
            world.run(12.0);
            assert_within(world.tip().x, 0.0, 0.01);
        }
    }
}

/// A downward force of three times its weight makes gravity four times as strong.
#[test]
fn a_force_that_changes_in_every_step_keeps_the_swing() {
    for keys in rates(&[(120, 1), (240, 1)]) {
        let keys = format!("{keys}, stiffness: 1e6");
        let (mut forced, mut heavy) = (pendulum(&keys, 12.0), pendulum(&format!("{keys}, gravity: {}", 4.0 * G), 12.0));
        let hz = forced.physics().step_hz;
        let swing: Vec<f64> = (0..10 * hz as u32)
            .map(|step| {
                forced.set_node_force(ROPE.node(1), (0.0, 3.0 * 9.81 + 0.01 * f64::from(step % 2))).unwrap();
                forced.step().unwrap();
                forced.tip().x
            })
            .collect();
        // The last factor corrects for a swing of 12°.
        assert_percent(period(&swing) / hz, std::f64::consts::TAU * (100.0 / (4.0 * G)).sqrt() * 1.0027, 0.5);
        heavy.run(8.0);
        let widest = most(swing[8 * hz as usize..].iter().copied());
        assert_percent(widest, most(heavy.record(2.0, |world| world.tip().x)), 1.0);
        assert_percent(widest, 100.0 * 12f64.to_radians().sin(), 5.0);
    }
}

#[test]
fn a_body_and_a_loose_weight_obey_newtons_second_law() {
    let scene = "bodies: [(shape: Rect(size: (60, 20)), mass: 4, at: (0, 0))], weights: [(mass: 2, at: (0, 500))]";
    for keys in rates(&[(30, 1), (60, 1), (240, 1)]) {
        let mut world = world(&format!("gravity: 0, {keys}"), scene);
        world.measure_energy_flow();
        world.set_rigid_body_force(BODY, (8.0, -4.0), 0.1).unwrap();
        world.set_weight_force(WEIGHT, (6.0, 0.0)).unwrap();
        world.run(2.0);
        let (body, inertia) = (world.rigid_body(BODY).unwrap(), 4.0 * (0.36 + 0.04) / 12.0);
        assert_percent(body.velocity.x, 400.0, 0.01);
        assert_percent(body.velocity.y, -200.0, 0.01);
        assert_percent(body.spin.to_radians(), 0.1 / inertia * 2.0, 0.01);
        assert_percent(world.weight(WEIGHT).unwrap().position.x, 600.0, 0.2);
        let kinetic = 0.5 * 4.0 * 20.0 + 0.5 * 2.0 * 36.0 + 0.5 * 0.04 / inertia;
        assert_percent(world.energy_flow().unwrap().work_done, kinetic, 0.2);
    }
}

#[test]
fn side_gravity_tilts_a_loaded_rope_and_does_not_turn_a_body() {
    let body = "bodies: [(shape: Rect(size: (60, 20)), mass: 4, at: (500, 0))]";
    let mut world = world("stiffness: 1e6, air_friction: 1", &(hung((0.0, 200.0), 10) + &weight_on(10, 2.0) + body));
    world.set_side_gravity(0.75 * G).unwrap();
    world.run(1.0);
    let body = world.rigid_body(BODY).unwrap();
    assert_percent(body.velocity.x, 0.75 * G, 0.01);
    assert_eq!(body.spin, 0.0);
    world.run(20.0);
    world.positions()[1..].iter().for_each(|at| assert_percent(at.x / at.y, 0.75, 0.1));
}

#[test]
fn a_force_stays_on_its_node_of_a_spool_and_in_a_saved_world() {
    let keys = "stiffness: 1e6, air_friction: 1, gravity: 0, spring_equilibrium: 20, reeling: Spool";
    let mut world = world(keys, &hung((0.0, 200.0), 10));
    world.set_node_force(ROPE.node(10), (0.0, 50.0)).unwrap();
    world.reel(ROPE, -50.0).unwrap();
    world.run(2.0);
    world.reel(ROPE, 0.0).unwrap();
    let mut loaded = World::from_bytes(&world.to_bytes()).unwrap();
    [&mut world, &mut loaded].into_iter().for_each(|world| world.run(2.0));
    assert_eq!((world.first().node_count(), world.hash()), (6, loaded.hash()));
    world.first().links().for_each(|link| assert_percent(link.tension, 50.0, 0.1));
}

#[test]
fn a_bad_force_is_refused_and_one_on_a_removed_thing_ends() {
    let mut world = pendulum("", 0.0);
    assert!(matches!(world.set_node_force(ROPE.node(2), (1.0, 0.0)), Err(SimError::NoSuchNode(_))));
    assert!(matches!(world.set_weight_force(WEIGHT, (1.0, 0.0)), Err(SimError::NoSuchWeight(_))));
    assert!(matches!(world.set_rigid_body_force(BODY, (1.0, 0.0), 0.0), Err(SimError::NoSuchBody(_))));
    assert!(world.set_node_force(ROPE.node(1), (f64::NAN, 0.0)).unwrap_err().to_string().contains("force"));
    let weight = world.add_weight(1.0, 0.0, ROPE.node(1)).unwrap();
    world.set_weight_force(weight, (100.0, 0.0)).unwrap();
    world.remove_weight(weight).unwrap();
    world.run(1.0);
    assert_eq!(world.tip().x, 0.0);
}

#[test]
fn an_impulse_or_a_new_wind_in_every_step_keeps_the_swing() {
    let hinged = "bodies: [(shape: Circle(radius: 5), mass: 1, at: (20, 98))],
                  attachments: [(a: Body(body: 0, at: (-20, -98)), b: World(at: (0, 0)))]";
    let mut misses = Misses::default();
    for keys in rates(&[(60, 1), (240, 1)]) {
        for call in ["wind", "rope", "body"] {
            // Gravity is a tenth weaker where impulses make up for it.
            let start = |gravity: f64| match format!("{keys}, stiffness: 1e6, gravity: {gravity}") {
                keys if call == "body" => world(&keys, hinged),
                keys => pendulum(&keys, 12.0),
            };
            let x = |world: &World| world.rigid_body(BODY).map_or_else(|_| world.tip().x, |body| body.position.x);
            let (mut left, mut pushed) = (start(G), start(if call == "wind" { G } else { 0.9 * G }));
            let (hz, mut physics) = (left.physics().step_hz, *pushed.physics());
            let impulse = Vec2::new(0.0, 0.1 * G / hz);
            let swing = (0..10 * hz as u32).map(|step| {
                physics.wind = f64::from(step % 2);
                match call {
                    "wind" => pushed.set_physics(&physics).unwrap(),
                    "rope" => pushed.apply_impulse(ROPE, 1.0, impulse).unwrap(),
                    _ => pushed.push_rigid_body(BODY, impulse, pushed.rigid_body(BODY).unwrap().position).unwrap(),
                }
                pushed.step().unwrap();
                x(&pushed)
            });
            let widest = most(swing.collect::<Vec<_>>().into_iter().skip(8 * hz as usize));
            left.run(8.0);
            misses.percent((&keys, call), widest, most(left.record(2.0, x)), 2.0);
        }
    }
}
