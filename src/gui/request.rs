//! What panels ask for. They read the document and the session, and only [`super::apply`] changes them.

use super::Start;
use super::commands::Command;
use super::files::Errand;
use super::session::Session;
use super::study::Choice;
use super::view::View;
use super::widgets::Tone;
use crate::document::{Content, Document};
use crate::math::Vec2;
use crate::scene::{Action, Invalid, Keys, Preset, Scene};

pub type Change = Box<dyn FnOnce(&mut Content) -> Result<(), Invalid>>;

pub enum Request {
    Command(Command),
    /// See [`Document::edit`].
    Edit(String, Change),
    /// A tool has been pressed.
    Begin,
    Act(Action),
    Point(Vec2),
    Keys(Keys),
    Seek(f64),
    Speed(f64),
    Open(Start),
    LoadVariant(Start),
    /// Adds a variant with this name and tuning.
    Pin(String, Box<Preset>),
    /// Asks for a path, and runs the errand on it.
    Ask(Errand),
    /// Takes the file as it is on disk.
    Reload,
    Tell(Tone, String),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Action> for Request {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl From<Choice> for Request {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::Apply(preset) => {
                let apply = |content: &mut Content| {
                    content.preset = preset;
                    Ok(())
                };
                Self::Edit("Apply a tuning".to_owned(), Box::new(apply))
            }
            Choice::Variant { name, preset } => Self::Pin(name, Box::new(preset)),
            Choice::Save { name, extension, text } => {
                Self::Ask(Errand::Write { name: name.to_owned(), extension, bytes: text.into_bytes() })
            }
        }
    }
}

/// What a panel is given.
pub struct Cx<'a> {
    pub document: &'a Document,
    pub session: &'a Session,
    pub view: &'a mut View,
    pub requests: &'a mut Vec<Request>,
}

impl Cx<'_> {
    pub fn ask(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }

    /// `label` follows "Undo" in the menu.
    pub fn edit(
        &mut self,
        label: impl Into<String>,
        change: impl FnOnce(&mut Content) -> Result<(), Invalid> + 'static,
    ) {
        self.ask(Request::Edit(label.into(), Box::new(change)));
    }

    /// An edit that only validation can refuse.
    pub fn change(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Content) + 'static) {
        self.edit(label, |content| {
            change(content);
            Ok(())
        });
    }

    pub fn change_scene(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Scene) + 'static) {
        self.change(label, |content| change(&mut content.preset.scene));
    }
}
