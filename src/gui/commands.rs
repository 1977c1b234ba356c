//! The one list of commands. Menus, buttons, tooltips, shortcuts and the shortcut sheet all read it.

use eframe::egui::{Context, Event, Id, Key, KeyboardShortcut, Modifiers};

use super::view::{Dock, Join, Outline, Tool};
use crate::platform::IN_BROWSER;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    RestoreWork,
    ImportLevel,
    LoadRecording,
    CopyRon,
    CopyLink,
    OpenLink,
    PageAddress,
    SavePicture,
    Quit,
    Undo,
    Redo,
    Delete,
    DeleteRig,
    ChooseBackdrop,
    ChooseCharacter,
    WearBuiltIn,
    Rescale,
    Duplicate,
    DuplicateRig,
    KeepScene,
    PlayPause,
    Step,
    StepBack,
    Reset,
    Slower,
    Faster,
    DropWeights,
    Dash,
    HoldRope,
    RideRope,
    Record,
    Loop,
    DeleteTake,
    Pin,
    LoadVariant,
    SideBySide,
    Fit,
    ZoomIn,
    ZoomOut,
    XRay,
    Strain,
    Grid,
    Snap,
    Wind,
    ShowDock,
    ShowPlots,
    Metres,
    Help,
    Shortcuts,
    /// Moves the keyboard crosshair forward by this many stops, or back if negative.
    Aim(isize),
    Dock(Dock),
    Tool(Tool),
}

pub struct Entry {
    pub command: Command,
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
}

const fn with(modifiers: Modifiers, key: Key, command: Command, label: &'static str) -> Entry {
    Entry { command, label, shortcut: Some(KeyboardShortcut::new(modifiers, key)) }
}

const fn key(key: Key, command: Command, label: &'static str) -> Entry {
    with(Modifiers::NONE, key, command, label)
}

const fn ctrl(key: Key, command: Command, label: &'static str) -> Entry {
    with(Modifiers::COMMAND, key, command, label)
}

const fn shift(key: Key, command: Command, label: &'static str) -> Entry {
    with(Modifiers::SHIFT, key, command, label)
}

/// For the keys that a browser keeps for itself with Ctrl: a new window, reloading and the address bar.
const fn ctrl_or_alt(key: Key, command: Command, label: &'static str) -> Entry {
    with(if IN_BROWSER { Modifiers::ALT } else { Modifiers::COMMAND }, key, command, label)
}

const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Each menu's title, and its commands in the groups between its separators.
pub const MENUS: &[(&str, &[&[Entry]])] = &[
    (
        "File",
        &[
            &[
                ctrl_or_alt(Key::N, Command::New, "New"),
                ctrl(Key::O, Command::Open, "Open…"),
                Entry { command: Command::RestoreWork, label: "Restore unsaved work…", shortcut: None },
            ],
            &[ctrl(Key::S, Command::Save, "Save"), with(CTRL_SHIFT, Key::S, Command::SaveAs, "Save as…")],
            &[
                Entry { command: Command::ImportLevel, label: "Import a level…", shortcut: None },
                Entry { command: Command::LoadRecording, label: "Load a recording…", shortcut: None },
            ],
            &[
                ctrl(Key::K, Command::CopyLink, "Copy link"),
                Entry { command: Command::OpenLink, label: "Open link…", shortcut: None },
                Entry { command: Command::PageAddress, label: "Page for links…", shortcut: None },
            ],
            &[
                ctrl(Key::C, Command::CopyRon, "Copy as RON"),
                with(CTRL_SHIFT, Key::P, Command::SavePicture, "Save canvas as PNG…"),
            ],
            &[ctrl(Key::Q, Command::Quit, "Quit")],
        ],
    ),
    (
        "Edit",
        &[
            &[ctrl(Key::Z, Command::Undo, "Undo"), with(CTRL_SHIFT, Key::Z, Command::Redo, "Redo")],
            &[
                ctrl(Key::D, Command::Duplicate, "Duplicate"),
                with(CTRL_SHIFT, Key::D, Command::DuplicateRig, "Duplicate its rig"),
                key(Key::Delete, Command::Delete, "Delete selection"),
                shift(Key::Delete, Command::DeleteRig, "Delete its rig"),
                key(Key::K, Command::KeepScene, "Keep as starting scene"),
                Entry { command: Command::Rescale, label: "Rescale to my game…", shortcut: None },
            ],
            &[
                ctrl(Key::P, Command::Pin, "Pin as variant"),
                with(CTRL_SHIFT, Key::O, Command::LoadVariant, "Load as variant…"),
            ],
        ],
    ),
    (
        "Run",
        &[
            &[
                key(Key::Space, Command::PlayPause, "Play or pause"),
                key(Key::Period, Command::Step, "Step"),
                key(Key::Comma, Command::StepBack, "Step back"),
                key(Key::R, Command::Reset, "Reset"),
            ],
            &[key(Key::OpenBracket, Command::Slower, "Slower"), key(Key::CloseBracket, Command::Faster, "Faster")],
            &[
                ctrl_or_alt(Key::R, Command::Record, "Record a take"),
                ctrl_or_alt(Key::L, Command::Loop, "Loop the take"),
                Entry { command: Command::DeleteTake, label: "Delete the take", shortcut: None },
            ],
            &[
                key(Key::Q, Command::DropWeights, "Drop all weights"),
                key(Key::Slash, Command::Dash, "Player: dash"),
                key(Key::H, Command::HoldRope, "Player: hold, or let go"),
                shift(Key::H, Command::RideRope, "Player: ride, or let go"),
            ],
        ],
    ),
    (
        "Tools",
        &[
            &[
                key(Key::G, Command::Tool(Tool::Grab), "Grab"),
                key(Key::C, Command::Tool(Tool::Cut), "Scissors"),
                key(Key::P, Command::Tool(Tool::Pluck), "Pluck"),
                key(Key::E, Command::Tool(Tool::Reel), "Reel"),
                key(Key::T, Command::Tool(Tool::Tie), "Tie to pointer"),
            ],
            &[key(Key::V, Command::Tool(Tool::Select), "Select")],
            &[key(Key::N, Command::Aim(1), "Crosshair to next"), shift(Key::N, Command::Aim(-1), "Crosshair back")],
        ],
    ),
    (
        "Build",
        &[
            &[
                key(Key::D, Command::Tool(Tool::Rope), "Draw a rope"),
                shift(Key::C, Command::Tool(Tool::Strand), "Draw a strand"),
                shift(Key::D, Command::Tool(Tool::Net), "Lay a net"),
                key(Key::A, Command::Tool(Tool::Anchor), "Add an anchor"),
                key(Key::W, Command::Tool(Tool::Weight), "Add a weight"),
                key(Key::L, Command::Tool(Tool::Wall), "Add a wall"),
                key(Key::U, Command::Tool(Tool::Player), "Place the player"),
                Entry { command: Command::ChooseCharacter, label: "Choose a character…", shortcut: None },
                Entry { command: Command::WearBuiltIn, label: "Use the built-in character", shortcut: None },
                Entry { command: Command::ChooseBackdrop, label: "Choose a backdrop…", shortcut: None },
            ],
            &[
                key(Key::J, Command::Tool(Tool::Knot(Join::Tied)), "Knot or hinge"),
                shift(Key::J, Command::Tool(Tool::Knot(Join::Sliding)), "Pulley or trolley"),
                Entry {
                    command: Command::Tool(Tool::Knot(Join::BothSliding)),
                    label: "Hook two ropes",
                    shortcut: None,
                },
            ],
            &[
                shift(Key::O, Command::Tool(Tool::Body(Outline::Circle)), "Circle body"),
                shift(Key::B, Command::Tool(Tool::Body(Outline::Box)), "Box body"),
                shift(Key::I, Command::Tool(Tool::Body(Outline::Capsule)), "Capsule body"),
                shift(Key::Y, Command::Tool(Tool::Body(Outline::Polygon)), "Polygon body"),
            ],
            &[
                key(Key::O, Command::Tool(Tool::Obstacle(Outline::Circle)), "Circle obstacle"),
                key(Key::B, Command::Tool(Tool::Obstacle(Outline::Box)), "Box obstacle"),
                key(Key::I, Command::Tool(Tool::Obstacle(Outline::Capsule)), "Capsule obstacle"),
                key(Key::Y, Command::Tool(Tool::Obstacle(Outline::Polygon)), "Polygon obstacle"),
                key(Key::M, Command::Tool(Tool::Obstacle(Outline::Polyline)), "Polyline obstacle"),
            ],
            &[
                shift(Key::W, Command::Tool(Tool::Zone(Outline::Box)), "Box zone"),
                Entry { command: Command::Tool(Tool::Zone(Outline::Circle)), label: "Circle zone", shortcut: None },
                Entry { command: Command::Tool(Tool::Zone(Outline::Polygon)), label: "Polygon zone", shortcut: None },
            ],
        ],
    ),
    (
        "View",
        &[
            &[
                key(Key::F, Command::Fit, "Fit to view"),
                key(Key::Equals, Command::ZoomIn, "Zoom in"),
                key(Key::Minus, Command::ZoomOut, "Zoom out"),
            ],
            &[
                shift(Key::X, Command::XRay, "X-ray"),
                key(Key::S, Command::Strain, "Colour by strain"),
                shift(Key::G, Command::Grid, "Grid"),
                ctrl(Key::G, Command::Snap, "Snap to the grid"),
                Entry { command: Command::Wind, label: "Wind streaks", shortcut: None },
                shift(Key::S, Command::SideBySide, "Variants side by side"),
                Entry { command: Command::Metres, label: "Lengths in metres", shortcut: None },
            ],
            &[
                ctrl(Key::Num1, Command::Dock(Dock::Presets), "Presets"),
                ctrl(Key::Num2, Command::Dock(Dock::Compare), "Compare"),
                ctrl(Key::Num3, Command::Dock(Dock::Sweep), "Sweep"),
                ctrl(Key::Num4, Command::Dock(Dock::Tune), "Tune"),
                ctrl(Key::Num5, Command::Dock(Dock::Export), "Export"),
            ],
            &[ctrl(Key::B, Command::ShowDock, "Side panel"), ctrl(Key::J, Command::ShowPlots, "Plots")],
            &[
                Entry { command: Command::Help, label: "Help", shortcut: None },
                key(Key::F1, Command::Shortcuts, "Keyboard shortcuts"),
            ],
        ],
    ),
];

/// Keys that act for as long as they are held.
pub const HOLD_X_RAY: Key = Key::X;
pub const HOLD_NO_GRAVITY: Key = Key::Z;

/// Whether such a key is held. One that went down as part of a shortcut is not, even once the modifier is let go.
pub fn is_held(ctx: &Context, held: Key) -> bool {
    let id = Id::unique(("Held", held));
    let was_held = ctx.data(|data| data.get_temp(id)).unwrap_or(false);
    let is_held = ctx.input(|input| {
        let is_plain_press = |event: &Event| {
            matches!(*event, Event::Key { key, pressed: true, repeat: false, modifiers, .. } if key == held && modifiers.is_none())
        };
        input.key_down(held) && (was_held || input.events.iter().any(is_plain_press))
    });
    ctx.data_mut(|data| data.insert_temp(id, is_held));
    is_held
}

/// The command for a key. Some keyboards need Shift or AltGr to type a digit or a symbol, so those do not count there.
fn command_for(key: Key, mut modifiers: Modifiers) -> Option<Command> {
    let key = if key == Key::Plus { Key::Equals } else { key };
    if !key.symbol_or_name().starts_with(char::is_alphabetic) {
        // AltGr may arrive as Ctrl with Alt.
        modifiers = if modifiers.alt && modifiers.ctrl {
            Modifiers::NONE
        } else {
            Modifiers { shift: false, alt: false, ..modifiers }
        };
    }
    let is_pressed = |keys: KeyboardShortcut| keys.logical_key == key && modifiers.matches_exact(keys.modifiers);
    entries().find(|entry| entry.shortcut.is_some_and(is_pressed)).map(|entry| entry.command)
}

impl Entry {
    /// A page is closed by its browser, and knows its own address.
    pub fn is_offered(&self) -> bool {
        !(IN_BROWSER && matches!(self.command, Command::Quit | Command::PageAddress))
    }
}

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    MENUS.iter().flat_map(|(_, groups)| groups.iter().copied().flatten()).filter(|entry| entry.is_offered())
}

/// Takes the shortcuts that were pressed out of the input. A text field keeps every key but those
/// for saving, and any other focused control but the canvas keeps the space bar.
pub fn take_pressed(ctx: &Context, canvas: Id) -> Vec<Command> {
    let typing = ctx.text_edit_focused();
    let focused = ctx.memory(|memory| memory.focused()).is_some_and(|id| id != canvas);
    let mut commands = Vec::new();
    ctx.input_mut(|input| {
        input.events.retain(|event| {
            let (modifiers, key, repeat) = match *event {
                Event::Key { key: Key::Backspace, pressed: true, repeat, modifiers, .. } => {
                    (modifiers, Key::Delete, repeat)
                }
                Event::Key { key, pressed: true, repeat, modifiers, .. } => (modifiers, key, repeat),
                Event::Copy => (Modifiers::COMMAND, Key::C, false),
                _ => return true,
            };
            let found = command_for(key, modifiers).filter(|command| match command {
                Command::Save | Command::SaveAs | Command::Quit => true,
                Command::PlayPause => !focused,
                _ => !typing,
            });
            commands.extend(found.filter(|command| !repeat || command.repeats()));
            found.is_none()
        });
    });
    commands
}

impl Command {
    pub fn entry(self) -> &'static Entry {
        entries().find(|entry| entry.command == self).expect("every command is in a menu")
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Step | Self::StepBack | Self::Undo | Self::Redo | Self::ZoomIn | Self::ZoomOut)
    }

    pub fn keys(self, ctx: &Context) -> String {
        let Some(shortcut) = self.entry().shortcut else { return String::new() };
        let key = shortcut.logical_key;
        // Show "[" in place of "OpenBracket".
        ctx.format_shortcut(&shortcut).replace(key.name(), key.symbol_or_name())
    }
}
