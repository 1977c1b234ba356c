//! What each target says that it cannot do.

use ropelab::Preset;
use ropelab::export::{Feature, Target};

use crate::export;

/// For each feature, the least that a preset needs in order to use it.
const USES: &[(&str, &[Feature])] = &[
    ("physics: (solver: Verlet)", &[Feature::VerletSolver]),
    ("scene: (ropes: [(path: [(0, 0)], physics: (solver: Follow))])", &[Feature::FollowSolver, Feature::Pointer]),
    ("physics: (accuracy: Fine)", &[]),
    ("physics: (accuracy: Fine, tear_force: 9)", &[Feature::FineAccuracy]),
    ("physics: (accuracy: Fast, tear_force: 9)", &[]),
    ("physics: (accuracy: Fine, tear_force: 9, solver: Classic)", &[Feature::ClassicSolver]),
    ("physics: (stretch_limit_percent: 5)", &[Feature::StretchLimit]),
    ("physics: (reeling: Spool)", &[Feature::Spool]),
    ("physics: (self_collision: true)", &[Feature::SelfCollision]),
    ("scene: (weights: [(mass: 1, at: (0, 0))])", &[Feature::LooseWeight]),
    ("scene: (player: (at: (0, 0)))", &[Feature::Player]),
    ("scene: (ropes: [(path: [(0, 0)], driver: Path(keys: [(0, (0, 0))]))])", &[Feature::HeadDriver, Feature::Driver]),
    (
        "scene: (anchors: [(at: (0, 0), driver: Velocity(velocity: (1, 0)))])",
        &[Feature::Driver, Feature::SimulatedDriver],
    ),
    (
        "scene: (anchors: [(at: (0, 0), driver: Pointer)])",
        &[Feature::Driver, Feature::SimulatedDriver, Feature::Pointer],
    ),
    ("scene: (obstacles: [(shape: Polyline(points: [(0, 0), (9, 0)]))])", &[Feature::Polyline]),
    ("scene: (obstacles: [(shape: Capsule(radius: 1, length: 9))])", &[]),
    ("scene: (bodies: [(shape: Circle(radius: 1), mass: 1)])", &[Feature::RigidBody]),
    (
        "scene: (ropes: [(path: [(0, 0)])], attachments: [(a: Node(rope: 0, node: 0), b: World(at: (0, 0)))])",
        &[Feature::Attachment],
    ),
    ("take: (seconds: 1)", &[Feature::Take]),
    (r#"scene: (backdrop: (path: "a.png"))"#, &[Feature::Picture]),
    ("look: Smooth", &[Feature::Look]),
    ("look: Chain", &[Feature::Look, Feature::LinkLook]),
    (r#"look: Sprite(path: "a.png")"#, &[Feature::Picture, Feature::Look, Feature::LinkLook]),
    ("physics: (solver: Classic), scene: (anchors: [(at: (0, 0), driver: Spin(rate: 1))])", &[Feature::Driver]),
    ("scene: (zones: [(shape: Circle(radius: 9))])", &[Feature::Zone]),
    ("physics: (max_bend_degrees: 5)", &[Feature::BendLimit]),
    (
        "scene: (ropes: [(path: [(0, 0), (9, 0)])], anchors: [(at: (9, 0), holds: (rope: 0, node: 1), clamps: true)])",
        &[Feature::FarClamp],
    ),
];

fn lacks(target: Target, feature: Feature) -> bool {
    use Feature::*;
    match target {
        Target::Ron | Target::Json => feature == Picture,
        Target::Godot => !matches!(feature, Look | Pointer | Polyline | Driver),
        Target::Source => {
            !matches!(feature, ClassicSolver | HeadDriver | SimulatedDriver | Pointer | Polyline | LinkLook)
        }
        Target::Unity => matches!(feature, Picture | Look | Take | Player | Pointer | Zone),
        _ => matches!(feature, Picture | Look | Take | Player | Pointer),
    }
}

#[test]
fn a_target_lists_exactly_what_the_preset_uses_and_it_lacks() {
    for (keys, used) in USES {
        let preset: Preset = ron::from_str(&format!("#![enable(implicit_some)] ({keys})")).unwrap();
        for &target in Target::ALL {
            let export = export(&preset, target);
            let expected: Vec<Feature> = used.iter().copied().filter(|&feature| lacks(target, feature)).collect();
            let is_same = expected.iter().all(|feature| export.unsupported.contains(feature));
            assert!(
                is_same && export.unsupported.len() == expected.len(),
                "{target}, {keys}: {:?}",
                export.unsupported
            );
            assert_eq!(export.notes.len(), expected.len(), "{target}, {keys}");
        }
    }
}

#[test]
fn only_plain_data_keeps_an_obstacle_that_stands_for_the_games_own_level() {
    let scene = "obstacles: [(shape: Circle(radius: 7771), preview_only: true), (shape: Circle(radius: 8881))]";
    let preset = Preset::from_ron(&format!("(scene: ({scene}))")).unwrap();
    let bare = Preset::from_ron("(scene: (obstacles: [(shape: Circle(radius: 8881))]))").unwrap();
    for &target in Target::ALL {
        let files = export(&preset, target).files;
        assert_eq!(files == export(&bare, target).files, !target.is_data(), "{target}");
        assert_eq!(files.iter().any(|file| file.text.contains("7771")), target.is_data(), "{target}");
    }
}
