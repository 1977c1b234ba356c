//! The canvas's tools.

use eframe::egui::CursorIcon;

use crate::gui::icons::Icon;

/// The kind of shape that an obstacle, a body or a zone is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Circle,
    Box,
    Capsule,
    Polygon,
    Polyline,
}

/// How the Knot tool takes hold of a rope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// By a node.
    Tied,
    /// The first rope by a slide, and a second by a node.
    Sliding,
    BothSliding,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Grab,
    Cut,
    Pluck,
    Reel,
    Tie,
    Select,
    Rope,
    /// A rope that is clamped at its root, and returns to the shape in which it was drawn.
    Strand,
    Net,
    Knot(Join),
    Anchor,
    Weight,
    Body(Outline),
    Obstacle(Outline),
    Zone(Outline),
    Wall,
    Player,
}

/// The buttons of the toolbar. A tool of several kinds has one, which picks the kind that is listed here.
pub const TOOLS: [(Tool, Icon); 16] = [
    (Tool::Grab, Icon::GRAB),
    (Tool::Cut, Icon::CUT),
    (Tool::Pluck, Icon::PLUCK),
    (Tool::Reel, Icon::REEL),
    (Tool::Tie, Icon::TIE),
    (Tool::Select, Icon::SELECT),
    (Tool::Rope, Icon::ROPE),
    (Tool::Net, Icon::NET),
    (Tool::Knot(Join::Tied), Icon::KNOT),
    (Tool::Anchor, Icon::ANCHOR),
    (Tool::Weight, Icon::WEIGHT),
    (Tool::Body(Outline::Box), Icon::BODY),
    (Tool::Obstacle(Outline::Box), Icon::OBSTACLE),
    (Tool::Zone(Outline::Box), Icon::ZONE),
    (Tool::Wall, Icon::WALL),
    (Tool::Player, Icon::PLAYER),
];

impl Tool {
    /// Whether it edits the preset's scene, as opposed to playing with the running one.
    pub fn builds(self) -> bool {
        !matches!(self, Self::Grab | Self::Cut | Self::Pluck | Self::Reel | Self::Tie)
    }

    pub fn outline(self) -> Option<Outline> {
        match self {
            Self::Body(outline) | Self::Obstacle(outline) | Self::Zone(outline) => Some(outline),
            _ => None,
        }
    }

    /// Whether it lays a rope along the pointer's stroke.
    pub fn draws_rope(self) -> bool {
        matches!(self, Self::Rope | Self::Strand)
    }

    /// Whether its shape is drawn with a click for each point, as opposed to one drag.
    pub fn clicks_points(self) -> bool {
        matches!(self.outline(), Some(Outline::Polygon | Outline::Polyline))
    }

    /// What its button in the toolbar is called.
    pub fn family(self) -> String {
        format!("{self:?}").split('(').next().unwrap_or_default().to_owned()
    }

    /// Every kind of this tool, each with its name. Most tools have none.
    pub fn kinds(self) -> &'static [(Self, &'static str)] {
        match self {
            Self::Rope | Self::Strand => &[(Self::Rope, "Limp"), (Self::Strand, "Strand")],
            Self::Zone(_) => &[
                (Self::Zone(Outline::Circle), "Circle"),
                (Self::Zone(Outline::Box), "Box"),
                (Self::Zone(Outline::Polygon), "Polygon"),
            ],
            Self::Knot(_) => &[
                (Self::Knot(Join::Tied), "Tied"),
                (Self::Knot(Join::Sliding), "One slides"),
                (Self::Knot(Join::BothSliding), "Both slide"),
            ],
            Self::Body(_) => &[
                (Self::Body(Outline::Circle), "Circle"),
                (Self::Body(Outline::Box), "Box"),
                (Self::Body(Outline::Capsule), "Capsule"),
                (Self::Body(Outline::Polygon), "Polygon"),
            ],
            Self::Obstacle(_) => &[
                (Self::Obstacle(Outline::Circle), "Circle"),
                (Self::Obstacle(Outline::Box), "Box"),
                (Self::Obstacle(Outline::Capsule), "Capsule"),
                (Self::Obstacle(Outline::Polygon), "Polygon"),
                (Self::Obstacle(Outline::Polyline), "Polyline"),
            ],
            _ => &[],
        }
    }

    /// It must fit on one line of the smallest window.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Grab => "Drag and throw. Cross an anchor to hook on, or empty-handed to unhook.",
            Self::Cut => "Drag across a rope or an attachment, or click on it, to cut it.",
            Self::Pluck => "Click a rope to send a pulse, or drag from it to aim a harder one.",
            Self::Reel => "Drag up and hold to reel the nearest rope in, or down to let it out.",
            Self::Tie => "Click to tie the nearest rope’s head to the pointer, and again to untie it.",
            Self::Select => "Drag to move; Shift moves the whole rig. The handles resize and turn.",
            Self::Rope => "Drag to draw; Shift keeps it straight. It ties on to a hook, weight or body.",
            Self::Strand => "Drag from the root to draw hair, a tail or a stalk. It keeps that shape.",
            Self::Net => "Drag from corner to corner to lay a net, with an anchor at each corner.",
            Self::Knot(Join::Tied) => "Drag a rope or body onto another, or to a fixed point. Click to pin in place.",
            Self::Knot(Join::Sliding) => "Drag a rope to empty space for a pulley, or to a body or rope for a trolley.",
            Self::Knot(Join::BothSliding) => "Drag one rope onto another, to hook them through each other.",
            Self::Anchor => "Click a rope to pin it there, or empty space to add a hook.",
            Self::Weight => "Click a rope to hang a weight on it, or empty space to add a loose one.",
            Self::Body(Outline::Circle) => {
                "Drag out from the centre. A body falls, so pause with Space to build a rig."
            }
            Self::Body(Outline::Box) => "Drag from corner to corner. A body falls, so pause with Space to build a rig.",
            Self::Body(Outline::Capsule) => "Drag from end to end. A body falls, so pause with Space to build a rig.",
            Self::Body(_) => "Click each corner of a convex shape, and then the first again, or press Enter.",
            Self::Obstacle(Outline::Circle) => "Drag out from the centre to add a round obstacle.",
            Self::Obstacle(Outline::Box) => "Drag from corner to corner to add a box.",
            Self::Obstacle(Outline::Capsule) => "Drag from end to end to add a bar with round ends.",
            Self::Obstacle(Outline::Polygon) | Self::Zone(Outline::Polygon) => {
                "Click each corner. Click the first again, or press Enter, to close it."
            }
            Self::Obstacle(Outline::Polyline) => {
                "Click each point. Click the last again, or press Enter, to end the line."
            }
            Self::Zone(Outline::Circle) => {
                "Drag out from the centre to add water. The Scene tab can make it a draught."
            }
            Self::Zone(_) => "Drag corner to corner to add water. The Scene tab can make it a draught.",
            Self::Wall => "Click toward an edge of the view to put a wall, floor or ceiling there.",
            Self::Player => "Click to place the player, on a rope to tie them to it. Arrow keys steer.",
        }
    }

    pub fn cursor(self, over_something: bool, pressed: bool) -> CursorIcon {
        match self {
            Self::Grab if pressed => CursorIcon::Grabbing,
            Self::Grab if over_something => CursorIcon::Grab,
            Self::Reel => CursorIcon::ResizeVertical,
            Self::Grab | Self::Tie | Self::Select => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        }
    }
}
