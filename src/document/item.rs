//! The things in a scene that can be selected, moved and deleted.

use std::fmt;

use crate::math::Vec2;
use crate::scene::{Action, Driver, End, Motion, Scene, Walls};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Left,
    Right,
    Floor,
    Ceiling,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Floor, Self::Ceiling];

    pub fn of(self, mut walls: Walls) -> Option<f64> {
        *self.of_mut(&mut walls)
    }

    pub fn of_mut(self, walls: &mut Walls) -> &mut Option<f64> {
        match self {
            Self::Left => &mut walls.left,
            Self::Right => &mut walls.right,
            Self::Floor => &mut walls.floor,
            Self::Ceiling => &mut walls.ceiling,
        }
    }

    /// The unit vector that points into the wall.
    pub fn outward(self) -> Vec2 {
        match self {
            Self::Left => Vec2::new(-1.0, 0.0),
            Self::Right => Vec2::new(1.0, 0.0),
            Self::Floor => Vec2::new(0.0, 1.0),
            Self::Ceiling => Vec2::new(0.0, -1.0),
        }
    }

    /// The coordinate that positions a wall on this side: x for left and right, and otherwise y.
    pub fn coordinate(self, point: Vec2) -> f64 {
        if matches!(self, Self::Left | Self::Right) { point.x } else { point.y }
    }
}

/// One thing in a scene, by its index in its list, as files and labels name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Rope(usize),
    Anchor(usize),
    Weight(usize),
    Obstacle(usize),
    Zone(usize),
    Body(usize),
    Attachment(usize),
    Wall(Side),
    Player,
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rope(index) => write!(f, "Rope {index}"),
            Self::Anchor(index) => write!(f, "Anchor {index}"),
            Self::Weight(index) => write!(f, "Weight {index}"),
            Self::Obstacle(index) => write!(f, "Obstacle {index}"),
            Self::Zone(index) => write!(f, "Zone {index}"),
            Self::Body(index) => write!(f, "Body {index}"),
            Self::Attachment(index) => write!(f, "Attachment {index}"),
            Self::Wall(side @ (Side::Left | Side::Right)) => write!(f, "{side:?} wall"),
            Self::Wall(side) => write!(f, "{side:?}"),
            Self::Player => f.write_str("Player"),
        }
    }
}

impl Item {
    pub fn all(scene: &Scene) -> impl Iterator<Item = Self> {
        (0..scene.ropes.len())
            .map(Self::Rope)
            .chain((0..scene.anchors.len()).map(Self::Anchor))
            .chain((0..scene.weights.len()).map(Self::Weight))
            .chain((0..scene.bodies.len()).map(Self::Body))
            .chain((0..scene.obstacles.len()).map(Self::Obstacle))
            .chain((0..scene.zones.len()).map(Self::Zone))
            .chain(Side::ALL.into_iter().filter(|side| side.of(scene.walls).is_some()).map(Self::Wall))
            .chain(scene.player.iter().map(|_| Self::Player))
            .chain((0..scene.attachments.len()).map(Self::Attachment))
    }

    /// The rope or the body that an attachment's end is on. A fixed point is on nothing.
    pub fn under(end: End) -> Option<Self> {
        match end {
            End::Node { rope, .. } | End::Slide { rope, .. } => Some(Self::Rope(rope)),
            End::Body { body, .. } => Some(Self::Body(body)),
            End::World { .. } => None,
        }
    }

    pub fn is_in(self, scene: &Scene) -> bool {
        match self {
            Self::Rope(index) => index < scene.ropes.len(),
            Self::Anchor(index) => index < scene.anchors.len(),
            Self::Weight(index) => index < scene.weights.len(),
            Self::Obstacle(index) => index < scene.obstacles.len(),
            Self::Zone(index) => index < scene.zones.len(),
            Self::Body(index) => index < scene.bodies.len(),
            Self::Attachment(index) => index < scene.attachments.len(),
            Self::Wall(side) => side.of(scene.walls).is_some(),
            Self::Player => scene.player.is_some(),
        }
    }

    /// A wall and the player are in no list.
    pub fn index(self) -> Option<usize> {
        match self {
            Self::Rope(index) | Self::Anchor(index) | Self::Weight(index) | Self::Obstacle(index) => Some(index),
            Self::Zone(index) | Self::Body(index) | Self::Attachment(index) => Some(index),
            Self::Wall(_) | Self::Player => None,
        }
    }

    /// Moves it, and the points in its driver. Of an attachment, only a fixed end moves.
    pub fn shift(self, scene: &mut Scene, by: Vec2) {
        if !self.is_in(scene) {
            return;
        }
        let shift_driven = |at: &mut Vec2, driver: &mut Option<Driver>| {
            *at += by;
            driver.iter_mut().for_each(|driver| shift_motion(&mut driver.0, by));
        };
        match self {
            Self::Rope(index) => {
                let rope = &mut scene.ropes[index];
                rope.path[1..].iter_mut().for_each(|point| *point += by);
                shift_driven(&mut rope.path[0], &mut rope.driver);
            }
            Self::Anchor(index) => {
                let anchor = &mut scene.anchors[index];
                shift_driven(&mut anchor.at, &mut anchor.driver);
            }
            Self::Obstacle(index) => {
                let obstacle = &mut scene.obstacles[index];
                shift_driven(&mut obstacle.at, &mut obstacle.driver);
            }
            Self::Zone(index) => scene.zones[index].at += by,
            Self::Body(index) => scene.bodies[index].at += by,
            Self::Attachment(index) => {
                for end in scene.attachments[index].ends_mut() {
                    if let End::World { at } = end {
                        *at += by;
                    }
                }
            }
            Self::Weight(index) => scene.weights[index].at.iter_mut().for_each(|at| *at += by),
            Self::Wall(side) => side.of_mut(&mut scene.walls).iter_mut().for_each(|at| *at += side.coordinate(by)),
            Self::Player => scene.player.iter_mut().for_each(|player| player.at += by),
        }
    }

    /// The item at another index of the same list.
    pub(super) fn at(self, index: usize) -> Self {
        match self {
            Self::Rope(_) => Self::Rope(index),
            Self::Anchor(_) => Self::Anchor(index),
            Self::Weight(_) => Self::Weight(index),
            Self::Obstacle(_) => Self::Obstacle(index),
            Self::Zone(_) => Self::Zone(index),
            Self::Body(_) => Self::Body(index),
            Self::Attachment(_) => Self::Attachment(index),
            Self::Wall(_) | Self::Player => self,
        }
    }
}

/// Gives the rope or the body that an end is on another index. `None` if it has none.
pub(super) fn renumber_end(end: End, new_index: impl Fn(Item) -> Option<usize>) -> Option<End> {
    end.renumbered(|rope| new_index(Item::Rope(rope)), |body| new_index(Item::Body(body)))
}

/// Maps the number of the thing that each action names, and drops the action if that gives `None`.
pub(super) fn renumber_actions(actions: &mut Vec<(f64, Action)>, new_index: impl Fn(Item) -> Option<usize>) {
    actions.retain_mut(|(_, action)| {
        let (list, index): (fn(usize) -> Item, _) = match action {
            Action::GrabWeight { weight } => (Item::Weight, weight),
            Action::GrabBody { body, .. } => (Item::Body, body),
            Action::CutAttachment { attachment } => (Item::Attachment, attachment),
            Action::Grab { rope, .. }
            | Action::Pluck { rope, .. }
            | Action::Reel { rope, .. }
            | Action::Tie { rope, .. } => (Item::Rope, rope),
            _ => return true,
        };
        new_index(list(*index)).map(|new| *index = new).is_some()
    });
}

fn shift_motion(motion: &mut Motion, by: Vec2) {
    match motion {
        Motion::Path { keys } => keys.iter_mut().for_each(|(_, at)| *at += by),
        Motion::Swing { centre, .. } => *centre += by,
        Motion::All(parts) => parts.iter_mut().for_each(|part| shift_motion(part, by)),
        _ => {}
    }
}
