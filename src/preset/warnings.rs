//! Tunings that are valid, but will not do what their author hopes.

use std::collections::HashSet;
use std::fmt;

use crate::math::Vec2;
use crate::params::{Collide, PARAMS, Param, Physics, Reeling, Solver, Stability};
use crate::scene::{Anchor, End, NodeRef, OnRope, Player, Preset, Rest, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Warning {
    /// The index of the rope whose overrides cause it, or `None` if the shared tuning does.
    pub rope: Option<usize>,
    pub concern: Concern,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Concern {
    /// `Classic` will blow up.
    Unstable(Stability),
    /// Links tear without being stretched.
    TearsAtRest { tear_distance: f64, equilibrium: f64 },
    /// A key is set that only `Implicit` reads.
    NeedsImplicit { key: &'static str, solver: Solver },
    /// The scene has a part that a `Portable` rope does not feel.
    NotPortable { part: &'static str },
    /// A key of the scene is set where nothing reads it. `index` is the place of its owner in `list`.
    Ignored { list: &'static str, index: Option<usize>, key: &'static str, because: &'static str },
}

fn concerns(physics: &Physics) -> impl Iterator<Item = Concern> + use<> {
    let equilibrium = physics.spring_equilibrium;
    let unstable = physics.stability().filter(|stability| !stability.is_stable()).map(Concern::Unstable);
    let weak = physics.tear_distance.filter(|&distance| distance <= equilibrium && physics.solver != Solver::Follow);
    let weak = weak.map(|tear_distance| Concern::TearsAtRest { tear_distance, equilibrium });
    let solver = physics.solver;
    let unread = unread_keys(physics).into_iter().map(move |key| Concern::NeedsImplicit { key, solver });
    unstable.into_iter().chain(weak).chain(unread).chain(idle_keys(physics))
}

/// The keys that are set, and that the solver cannot carry. A key that only tunes another is left to that one.
fn unread_keys(physics: &Physics) -> Vec<&'static str> {
    const FEATURES: [&str; 8] = [
        "stretch_limit_percent",
        "reeling",
        "shape_hz",
        "max_bend_degrees",
        "inherit_motion",
        "gravity_scale",
        "reel_force",
        "gust",
    ];
    let (plain, curves) = (Physics::default(), &physics.curves);
    let is_unread =
        |param: &&Param| (param.get)(physics) != (param.get)(&plain) && !param.solvers.contains(&physics.solver);
    let keys = PARAMS.iter().filter(|param| FEATURES.contains(&param.key)).filter(is_unread).map(|param| param.key);
    let curves = [("curves.air_friction", &curves.air_friction), ("curves.bend_stiffness", &curves.bend_stiffness)];
    let curves = curves.into_iter().filter(|(_, curve)| !curve.is_even() && !physics.solver.carries_strands());
    let self_collision = (physics.self_collision && physics.solver == Solver::Portable).then_some("self_collision");
    keys.chain(curves.map(|(key, _)| key)).chain(self_collision).collect()
}

/// The keys of a tuning that are set, and that its other keys leave with nothing to do.
fn idle_keys(physics: &Physics) -> impl Iterator<Item = Concern> + use<> {
    let curves = &physics.curves;
    let idle = [
        (physics.reel_force.is_some() && physics.reeling != Reeling::Spool, "reel_force", "`reeling` is not Spool"),
        (!curves.shape_hz.is_even() && physics.shape_hz == 0.0, "curves.shape_hz", "`shape_hz` is 0"),
        (
            !curves.bend_stiffness.is_even() && physics.bend_stiffness == 0.0,
            "curves.bend_stiffness",
            "`bend_stiffness` is 0",
        ),
    ];
    let idle = idle.into_iter().filter(|&(is_idle, ..)| is_idle);
    idle.map(|(_, key, because)| Concern::Ignored { list: "physics", index: None, key, because })
}

/// The keys of a scene that a rope's tuning cannot carry.
fn unread_by_rope(
    scene: &Scene,
    index: usize,
    physics: &Physics,
    held: &Held,
) -> impl Iterator<Item = Concern> + use<> {
    let (solver, is_soft) = (physics.solver, held.meets_soft && physics.collide != Collide::Off);
    let unread = [
        ("rest", scene.ropes[index].rest == Rest::Drawn && !solver.carries_strands()),
        ("clamps", held.clamped.contains(&index) && !solver.carries_strands()),
        ("soft", is_soft && !solver.carries_strands()),
        ("zones", !scene.zones.is_empty() && solver != Solver::Implicit),
        ("weights.gravity_scale", held.lifted.contains(&index) && !solver.carries_strands()),
    ];
    let is_limp = physics.bend_stiffness == 0.0 && physics.shape_hz == 0.0 && physics.max_bend_degrees.is_none();
    let because = "the rope has no `bend_stiffness`, `shape_hz` or `max_bend_degrees`";
    let idle = is_limp && solver.carries_strands() && held.clamped.contains(&index);
    let unread = unread.into_iter().filter(|&(_, is_unread)| is_unread);
    unread.map(move |(key, _)| Concern::NeedsImplicit { key, solver }).chain(idle.then_some(Concern::Ignored {
        list: "anchors",
        index: None,
        key: "clamps",
        because,
    }))
}

/// What the rest of a scene does to its ropes, which are named by their place.
struct Held {
    clamped: HashSet<usize>,
    /// The ropes that carry a weight with a `gravity_scale`.
    lifted: HashSet<usize>,
    meets_soft: bool,
}

impl Held {
    fn of(scene: &Scene) -> Self {
        let clamps = scene.anchors.iter().filter(|anchor| anchor.clamps).filter_map(|anchor| anchor.holds);
        let lifts = scene.weights.iter().filter(|weight| weight.gravity_scale != 1.0).filter_map(|weight| weight.holds);
        Self {
            clamped: clamps.map(|held| held.rope).collect(),
            lifted: lifts.map(|held| held.rope).collect(),
            meets_soft: scene.obstacles.iter().any(|obstacle| obstacle.soft),
        }
    }
}

/// The keys of a scene that are set, and that other keys leave with nothing to do.
fn ignored_keys(scene: &Scene) -> Vec<Concern> {
    let mut ignored = Vec::new();
    let mut note = |is_ignored: bool, list, index, key, because| {
        ignored.extend(is_ignored.then_some(Concern::Ignored { list, index, key, because }));
    };
    let thrown = scene.weights.iter().enumerate().filter(|(_, weight)| weight.velocity != Vec2::ZERO);
    let anchored: HashSet<NodeRef> = scene.anchors.iter().filter_map(|anchor| anchor.holds).collect();
    for (index, weight) in thrown {
        let is_fixed = weight.holds.is_some_and(|node| anchored.contains(&node));
        note(is_fixed, "weights", Some(index), "velocity", "an anchor holds the weight's node");
    }
    for (index, weight) in scene.weights.iter().enumerate() {
        note(weight.holds.and(weight.at).is_some(), "weights", Some(index), "at", "the weight starts on its node");
    }
    for (index, attachment) in scene.attachments.iter().enumerate() {
        let slides = attachment.ends().iter().any(|end| matches!(end, End::Slide { .. }));
        note(attachment.friction > 0.0 && !slides, "attachments", Some(index), "friction", "neither end is a slide");
        for (is_set, key) in [(attachment.limits.is_some(), "limits"), (attachment.damping > 0.0, "damping")] {
            note(is_set && !attachment.is_hinge(), "attachments", Some(index), key, "an end is on a rope");
        }
    }
    for (index, zone) in scene.zones.iter().enumerate() {
        note(zone.flow != Vec2::ZERO && zone.drag == 0.0, "zones", Some(index), "flow", "the zone has no `drag`");
    }
    if let Some(player) = &scene.player {
        let (glides, no_mass) = (player.mass.is_none(), "the player has no `mass`");
        note(glides && player.drag > 0.0, "player", None, "drag", no_mass);
        note(glides && player.jump != Player::default().jump, "player", None, "jump", no_mass);
        let is_off_rope = player.on_rope != OnRope::Tied && player.holds.is_none();
        note(is_off_rope, "player", None, "on_rope", "the player `holds` no node");
    }
    ignored
}

/// The parts of a scene that a `Portable` rope does not feel.
fn unfelt_by_portable(Preset { physics, scene, .. }: &Preset) -> Vec<Concern> {
    let is_portable = |rope: usize| scene.ropes[rope].physics.solver.unwrap_or(physics.solver) == Solver::Portable;
    if !(0..scene.ropes.len()).any(is_portable) {
        return Vec::new();
    }
    let clamps_far =
        |anchor: &Anchor| anchor.clamps && anchor.holds.is_some_and(|at| at.node > 0 && is_portable(at.rope));
    let parts = [
        ("weights that are on no rope", scene.weights.iter().any(|weight| weight.holds.is_none())),
        ("the player's box", scene.player.is_some()),
        ("a clamp on any node but its first", scene.anchors.iter().any(clamps_far)),
    ];
    parts.into_iter().filter(|part| part.1).map(|(part, _)| Concern::NotPortable { part }).collect()
}

impl Preset {
    /// Warnings about the values that the ropes use, overrides included. One about the shared tuning is given once.
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let shared: Vec<Concern> = concerns(&self.physics).collect();
        let mut unreported = shared.clone();
        let (mut warnings, held) = (Vec::new(), Held::of(&self.scene));
        let mut of_scene = Vec::new();
        for (index, rope) in self.scene.ropes.iter().enumerate() {
            // The first rope that has one of these stands for the rest.
            for concern in unread_by_rope(&self.scene, index, &self.physics.with(&rope.physics), &held) {
                if !of_scene.contains(&concern) {
                    of_scene.push(concern);
                    warnings.push(Warning { rope: Some(index), concern });
                }
            }
            let own = if rope.physics.is_empty() {
                shared.clone()
            } else {
                concerns(&self.physics.with(&rope.physics)).collect()
            };
            for concern in own {
                if !shared.contains(&concern) {
                    warnings.push(Warning { rope: Some(index), concern });
                } else if unreported.contains(&concern) {
                    unreported.retain(|other| *other != concern);
                    warnings.push(Warning { rope: None, concern });
                }
            }
        }
        if self.scene.ropes.is_empty() {
            warnings.extend(shared.into_iter().map(|concern| Warning { rope: None, concern }));
        }
        warnings.extend(ignored_keys(&self.scene).into_iter().map(|concern| Warning { rope: None, concern }));
        warnings.extend(unfelt_by_portable(self).into_iter().map(|concern| Warning { rope: None, concern }));
        warnings
    }

    /// A sentence that says which ropes override a shared key, if any do.
    pub(crate) fn overriding_ropes(&self, key: &str) -> Option<String> {
        let ropes = self.scene.ropes.iter().enumerate();
        let mut ropes = ropes.filter(|(_, rope)| matches!(rope.physics.get(key), Ok(Some(_)))).map(|(index, _)| index);
        Some(match (ropes.next()?, ropes.count()) {
            (only, 0) => format!("rope {only} keeps its own `{key}`"),
            (_, more) => format!("{} ropes keep their own `{key}`", more + 1),
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rope) = self.rope {
            write!(f, "rope {rope}: ")?;
        }
        match self.concern {
            Concern::Unstable(Stability { load, substeps_needed }) => {
                write!(f, "Classic is unstable here, at {load:.1} times its limit; ")?;
                match substeps_needed {
                    Some(count) => write!(f, "set `substeps` to {count} or more"),
                    None => f.write_str("no `substeps` is enough, so lower `stiffness` or use the Implicit `solver`"),
                }
            }
            Concern::TearsAtRest { tear_distance, equilibrium } => write!(
                f,
                "`tear_distance` ({tear_distance} px) is at or under `spring_equilibrium` ({equilibrium} px), so links tear at rest"
            ),
            Concern::NeedsImplicit { key, solver } => {
                write!(f, "`{key}` needs the Implicit `solver`, so it does nothing with {solver:?}")
            }
            Concern::NotPortable { part } => write!(f, "a Portable rope does not feel {part}"),
            Concern::Ignored { list, index, key, because } => {
                let index = index.map(|index| format!("[{index}]")).unwrap_or_default();
                write!(f, "`{list}{index}.{key}` does nothing, since {because}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_of_the_scene_that_does_nothing_says_so() {
        let said = |parts: &str| {
            let text =
                format!("(scene: (ropes: [(path: [(0, 0), (0, 9)])], {parts}))").replace("NODE", "(rope: 0, node: 1)");
            Preset::from_ron(&text).unwrap().warnings().iter().map(Warning::to_string).collect::<Vec<_>>().concat()
        };
        let thrown = "weights: [(mass: 1, holds: NODE, velocity: (1, 0))]";
        for (parts, key) in [
            (&*format!("{thrown}, anchors: [(at: (0, 9), holds: NODE)]"), "weights[0].velocity"),
            ("weights: [(mass: 1, holds: NODE, at: (5, 5))]", "weights[0].at"),
            (
                "attachments: [(a: Node(rope: 0, node: 0), b: World(at: (0, 0)), friction: 1)]",
                "attachments[0].friction",
            ),
            ("player: (drag: 1)", "player.drag"),
            ("player: (jump: 1)", "player.jump"),
            ("player: (mass: 1, on_rope: Climbing)", "player.on_rope"),
        ] {
            assert!(said(parts).starts_with(&format!("`{key}` does nothing, since")), "{parts}");
        }
        let slide = "attachments: [(a: Slide(rope: 0, along: 0), b: World(at: (0, 0)), friction: 1)]";
        assert_eq!(said(&format!("{thrown}, {slide}, player: (mass: 1, jump: 1, drag: 1)")), "");
    }

    #[test]
    fn so_does_a_part_of_the_scene_that_a_ropes_solver_cannot_carry() {
        let scene = "ropes: [(path: [(0, 0), (0, 9)], rest: Drawn)], zones: [(shape: Circle(radius: 9))],
            anchors: [(at: (0, 0), holds: (rope: 0, node: 0), clamps: true)], obstacles: [(shape: Circle(radius: 1), soft: true)],
            weights: [(mass: 1, holds: (rope: 0, node: 1), gravity_scale: -1)]";
        let said = |keys: &str| {
            let preset = Preset::from_ron(&format!("(physics: ({keys}), scene: ({scene}))")).unwrap();
            Vec::from_iter(preset.warnings().iter().map(|it| it.to_string().split('`').nth(1).unwrap().to_owned()))
        };
        assert_eq!(said("solver: Verlet"), ["rest", "clamps", "soft", "zones", "weights.gravity_scale"]);
        assert_eq!(said("reel_force: 5"), ["anchors.clamps", "physics.reel_force"]);
        assert!(said("shape_hz: 1").is_empty());
    }

    #[test]
    fn a_key_that_needs_implicit_says_so_under_any_other_solver() {
        for (key, value) in [
            ("stretch_limit_percent", "5"),
            ("reeling", "Spool"),
            ("shape_hz", "2"),
            ("max_bend_degrees", "0"),
            ("inherit_motion", "1"),
            ("gravity_scale", "0"),
            ("gust", "9"),
        ] {
            for solver in ["Implicit", "Classic", "Verlet", "Follow"] {
                let text = format!("(physics: ({key}: {value}, solver: {solver}, substeps: 100))");
                let said: Vec<_> = Preset::from_ron(&text).unwrap().warnings().iter().map(Warning::to_string).collect();
                let needed = format!("`{key}` needs the Implicit `solver`, so it does nothing with {solver}");
                assert_eq!(said, Vec::from_iter((solver != "Implicit").then_some(needed)));
            }
        }
    }
}
