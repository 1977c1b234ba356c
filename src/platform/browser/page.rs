//! The page round the window: its address, its title, the file picker and the clipboard.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use js_sys::Array;
pub use js_sys::futures::spawn_local as spawn;
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};

use super::host;
pub use super::host::{address, copy, fail, list_controls, pick, show, wants_controls, warn_before_leaving};

/// Something that the browser has done.
pub enum Event {
    /// The page was opened at this fragment, or the user has gone to it.
    Fragment(String),
    /// The name and bytes of each file that was picked, or else dropped.
    Files { picked: bool, files: Vec<(PathBuf, Vec<u8>)> },
    /// A sentence on what has gone wrong.
    Problem(String),
    /// This tab or another has changed the stored copies.
    CopiesChanged,
}

/// The events that have yet to be handled.
pub struct Events(Receiver<Event>);

impl Events {
    pub fn next(&self) -> Option<Event> {
        self.0.try_recv().ok()
    }
}

/// The element to draw in.
pub fn canvas<Canvas: JsCast>() -> Canvas {
    host::canvas().unchecked_into()
}

/// Replaces the window with a sentence that gives what was thrown.
pub fn fail_with(thrown: &JsValue) {
    fail(&host::message_of(thrown));
}

/// Ends the loading state. `wake` is called whenever there is an event to receive.
pub fn started(wake: impl Fn() + 'static) -> Events {
    let (sender, events) = mpsc::channel();
    let send = std::rc::Rc::new(move |event| {
        if sender.send(event).is_ok() {
            wake();
        }
    });
    let on_text = |event: fn(String) -> Event| {
        let send = send.clone();
        Closure::<dyn Fn(String)>::new(move |text| send(event(text))).into_js_value()
    };
    let (on_fragment, on_problem) = (on_text(Event::Fragment), on_text(Event::Problem));
    let on_copies_changed = {
        let send = send.clone();
        Closure::<dyn Fn()>::new(move || send(Event::CopiesChanged)).into_js_value()
    };
    let on_files = move |picked, names: Vec<String>, contents: Array| {
        let files = names.into_iter().map(PathBuf::from).zip(contents.iter().map(|array| host::bytes_of(&array)));
        send(Event::Files { picked, files: files.collect() });
    };
    let on_files = Closure::<dyn Fn(bool, Vec<String>, Array)>::new(on_files).into_js_value();
    host::started(on_fragment, on_files, on_problem, on_copies_changed);
    Events(events)
}

/// The draft that this tab had before it was reloaded.
pub fn draft_of_this_tab() -> Option<PathBuf> {
    host::draft_of_this_tab().map(PathBuf::from)
}
