//! A game's own body that turns, handed in and hung from ropes.

use ropelab::{AnchorId, Impulse, RigidBodyId, SimError, TurningBody, Vec2, World};

use crate::bodies::{BODY, body};
use crate::support::*;

/// A sign of 120 by 40 px, hung by ropes of 2 m from above these points of its top edge.
fn sign(physics: &str, ties: &[f64], listed: &str) -> World {
    let each = |part: &dyn Fn(usize, f64) -> String| (0..).zip(ties).map(|(i, &x)| part(i, x)).collect::<String>();
    let scene = format!(
        "ropes: [{}], anchors: [{}], attachments: [{}], bodies: [(shape: Rect(size: (120, 40)), at: (0, 220), {listed})]",
        each(&|_, x| format!("(path: [({x}, 0), ({x}, 200)], nodes: 11),")),
        each(&|i, x| format!("(at: ({x}, 0), holds: (rope: {i}, node: 0)),")),
        each(&|i, x| format!("(a: Node(rope: {i}, node: 10), b: Body(body: 0, at: ({x}, -20))),")),
    );
    world(&format!("{physics}, stiffness: 1e6, spring_damping: 2000, node_mass: 0.01"), &scene)
}

/// The sign in a game's engine, at rest.
fn at_rest() -> TurningBody {
    TurningBody::new(50.0, 50.0 * 16_000.0 / 12.0, (0.0, 220.0), Vec2::ZERO, 0.0, 0.0)
}

/// Plays a frame of an engine that keeps its angles within half a turn.
fn play(sign: &mut TurningBody, world: &mut World, frame: f64) -> Impulse {
    world.set_rigid_body(BODY, *sign).unwrap();
    world.advance(frame).unwrap();
    let impulse = world.rigid_body_impulse(BODY).unwrap();
    sign.velocity += impulse.linear / sign.mass + Vec2::new(0.0, G * frame);
    sign.spin += (impulse.angular / sign.inertia).to_degrees();
    sign.centre += sign.velocity * frame;
    sign.angle = wrapped(sign.angle + sign.spin * frame);
    impulse
}

fn wrapped(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

#[test]
fn it_swings_and_turns_as_a_listed_body_does_at_any_frame_rate() {
    let mut misses = Misses::default();
    for (physics, frames) in
        [("accuracy: Fast", 30), ("accuracy: Fast", 60), ("accuracy: Fast", 144), ("accuracy: Fine", 60)]
    {
        for (ties, spin) in [(&[-10.0][..], 0.0), (&[-50.0], 0.0), (&[-50.0, 20.0], 0.0), (&[0.0], 900.0)] {
            // A sign that strikes its rope is chaotic: two that start 0.001 px/s apart end up to 10 px apart.
            let physics = &format!("{physics}, collide: Off");
            let mut listed = sign(physics, ties, &format!("mass: 50, velocity: (150, 0), spin: {spin}"));
            // What the preset says of its mass and motion gives way to what is handed in.
            let (mut world, mut own) = (sign(physics, ties, "mass: 1"), at_rest());
            (own.velocity.x, own.spin) = (150.0, spin);
            let (mut worst, mut widest) = ([0.0_f64; 2], [0.0_f64, 10.0]);
            // Frames and steps end together twelve times a second, or six.
            for _ in 0..12 {
                for _ in 0..frames / 6 {
                    play(&mut own, &mut world, 1.0 / f64::from(frames));
                    let drawn = body(&world);
                    assert_below(drawn.point.distance(own.centre) + wrapped(drawn.drawn_angle - own.angle).abs(), 1e-6);
                    let (sin, cos) = own.angle.to_radians().sin_cos();
                    let tie = own.centre + Vec2::new(ties[0] * cos + 20.0 * sin, ties[0] * sin - 20.0 * cos);
                    assert_below(world.first().points().last().unwrap().distance(tie), 1e-6);
                }
                listed.run(1.0 / 6.0);
                let twin = body(&listed);
                worst = [
                    worst[0].max(twin.centre.distance(own.centre)),
                    worst[1].max(wrapped(twin.angle - own.angle).abs()),
                ];
                widest = [widest[0].max(twin.centre.distance(at_rest().centre)), widest[1].max(twin.angle.abs())];
            }
            misses.within((physics, frames, ties, "px"), worst[0], 0.0, 0.02 * widest[0]);
            misses.within((physics, frames, ties, "degrees"), worst[1], 0.0, 0.02 * widest[1]);
        }
    }
}

#[test]
fn two_ropes_answer_a_torque_that_only_the_game_knows_of() {
    // 30 N·m, in kg·px²/s².
    const TORQUE: f64 = 3e5;
    for frame in [1.0 / 60.0, 1.0 / 75.0] {
        let (mut world, mut own) = (sign("step_hz: 60", &[-50.0, 50.0], "mass: 1"), at_rest());
        let (mut answer, mut borne) = (0.0, 0.0);
        for number in 0..300 {
            own.spin += (TORQUE * frame / own.inertia).to_degrees();
            let impulse = play(&mut own, &mut world, frame);
            let [left, right] = [0, 1].map(|id| world.anchor(AnchorId::new(id)).unwrap().force.y);
            // Frames are not steps, so only the means over the last hundred are steady.
            if number >= 200 {
                answer += impulse.angular / (100.0 * frame);
                borne += 0.5 * (right - left) / 100.0;
            }
        }
        assert_percent(answer, -TORQUE, 1.0);
        assert_percent(borne, 30.0, 3.0);
        assert_below(own.angle.abs(), 0.5);
    }
}

#[test]
fn bad_numbers_are_refused_by_name_and_a_body_that_is_not_handed_in_gets_no_impulse() {
    let mut world = sign("step_hz: 60", &[-50.0], "mass: 1");
    type Change = fn(&mut TurningBody);
    let changes: [(&str, Change); 5] = [
        ("mass", |body| body.mass = 0.0),
        ("inertia", |body| body.inertia = 0.0),
        ("centre", |body| body.centre.x = f64::NAN),
        ("angle", |body| body.angle = f64::INFINITY),
        ("spin", |body| body.spin = f64::NAN),
    ];
    for (name, change) in changes {
        let mut bad = at_rest();
        change(&mut bad);
        assert!(world.set_rigid_body(BODY, bad).unwrap_err().to_string().contains(name), "{name}");
    }
    assert_eq!(body(&world).mass, 1.0);
    let missing = RigidBodyId::new(1);
    assert_eq!(world.set_rigid_body(missing, at_rest()), Err(SimError::NoSuchBody(missing)));
    assert_ne!(play(&mut at_rest(), &mut world, 1.0 / 60.0), Impulse::default());
    world.step().unwrap();
    assert_eq!(world.rigid_body_impulse(BODY), Ok(Impulse::default()));
}

#[test]
fn a_floor_that_both_worlds_have_stops_it_once() {
    let mut misses = Misses::default();
    for rate in rates(&[(60, 1), (120, 1)]) {
        for (drop, bounce) in [(100.0, 0.0), (103.0, 0.0), (150.0, 50.0), (154.0, 50.0)] {
            let scene = format!("walls: (floor: {}), weights: [(mass: 40, radius: 8, at: (0, 0))]", drop + 8.0);
            let mut world = world(&format!("{rate}, bounce_percent: {bounce}"), &scene);
            let (mut y, mut speed, mut fastest_rise) = (0.0_f64, 0.0_f64, 0.0_f64);
            for _ in 0..120 {
                world.set_body(WEIGHT, ropelab::Body::new(40.0, (0.0, y), (0.0, speed))).unwrap();
                world.advance(1.0 / 60.0).unwrap();
                speed += world.body_impulse(WEIGHT).unwrap().y / 40.0 + G / 60.0;
                y += speed / 60.0;
                fastest_rise = fastest_rise.max(-speed);
                // The game's floor is dead, and catches what comes within half a pixel.
                if y > drop - 0.5 {
                    speed = speed.min(0.0);
                }
            }
            // It leaves no faster than the livelier of the two floors would send it, but for a change too small to be an impact.
            misses.within((&rate, drop), fastest_rise, 0.0, bounce / 100.0 * (2.0 * G * drop).sqrt() + 5.0 * G / 60.0);
        }
    }
}

/// Plays 10 s of a game whose 100 kg ball is on 5 m of stiff rope with no damping, and starts at rest. `engine` gives
/// the ball's new velocity from the rope's impulse. Returns the ball's place and the top link's tension in each frame.
fn ball_on_a_bare_rope(rates: (f64, f64), engine: impl Fn(Vec2, Vec2, f64) -> Vec2) -> Vec<(Vec2, f64)> {
    let physics =
        format!("accuracy: Fine, step_hz: {}, stiffness: 1e7, node_mass: 0.02, spring_equilibrium: 10", rates.0);
    let mut world = world(&physics, &(hung((0.0, 500.0), 50) + &weight_on(50, 100.0)));
    let (mut at, mut velocity, frame) = (Vec2::new(0.0, 500.0), Vec2::ZERO, 1.0 / rates.1);
    let play = |_| {
        world.set_body(WEIGHT, ropelab::Body::new(100.0, at, velocity)).unwrap();
        world.advance(frame).unwrap();
        velocity = engine(velocity, world.body_impulse(WEIGHT).unwrap(), frame);
        at += velocity * frame;
        (at, world.first().link(0).unwrap().tension)
    };
    (0..(10.0 * rates.1) as usize).map(play).collect()
}

/// (steps, frames) a second
const RATES: [(f64, f64); 6] = [(60.0, 60.0), (120.0, 60.0), (60.0, 30.0), (60.0, 120.0), (60.0, 144.0), (60.0, 50.0)];

#[test]
fn the_games_own_forces_do_not_ring_a_rope_that_has_no_damping() {
    let mut misses = Misses::default();
    for rates in RATES {
        // The game has drag, and pushes sideways with the ball's weight.
        let frames = ball_on_a_bare_rope(rates, |velocity, impulse, frame| {
            (velocity + impulse / 100.0 + Vec2::new(G, G) * frame) * (1.0 - 3.0 * frame)
        });
        let (steady, late) = (Vec2::new(100.0, 101.0).length() * G / 100.0, &frames[frames.len() * 9 / 10..]);
        misses.within((rates, "N"), most(late.iter().map(|it| (it.1 - steady).abs())), 0.0, 0.02 * steady);
        misses.within((rates, "px"), late[0].0.x - late[0].0.y, 0.0, 5.0);
    }
}

#[test]
fn nor_does_a_load_that_only_the_game_knows_of() {
    let mut misses = Misses::default();
    for (rates, load) in RATES.into_iter().flat_map(|rates| [(rates, 50.0), (rates, 300.0)]) {
        let frames = ball_on_a_bare_rope(rates, |velocity, impulse, frame| {
            (velocity + impulse / (100.0 + load) + Vec2::new(0.0, G * frame)) * (1.0 - 2.0 * frame)
        });
        let (steady, late) = ((101.0 + load) * G / 100.0, &frames[frames.len() * 9 / 10..]);
        misses.within((rates, load), most(late.iter().map(|it| (it.1 - steady).abs())), 0.0, 0.02 * steady);
    }
}
