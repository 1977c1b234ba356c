//! The state of the view: camera, tool, selection and settings. None of it is part of a preset, or can be undone.

mod camera;
mod character;
mod settings;
mod tool;

pub use camera::{Camera, Projection, initial_area};
pub use character::{Art, Character};
pub use settings::{Dock, PlotKind, Settings};
pub use tool::{Join, Outline, TOOLS, Tool};

use super::session::Session;
use crate::document::ItemId;
use crate::scene::{NodeRef, Preset};
use crate::sim::RopeId;

/// The tabs under the six main sliders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sheet {
    #[default]
    Parameters,
    Scene,
}

/// What a window with room for only one panel has in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Drawer {
    #[default]
    Sliders,
    Dock,
    Plots,
}

/// What is under the pointer, on the canvas or on a plot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointed {
    /// A node of the preset's own run, even if the pointer is on a variant's.
    pub node: Option<NodeRef>,
    pub time: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Hover {
    /// What was found in the last frame. Every panel highlights this one.
    pub shown: Pointed,
    /// What has been found so far in this frame.
    pub found: Pointed,
}

#[derive(Default)]
pub struct View {
    pub settings: Settings,
    pub tool: Tool,
    pub sheet: Sheet,
    pub drawer: Drawer,
    pub selection: Option<ItemId>,
    /// The variant that the sliders edit.
    pub slot: usize,
    /// The rope whose own values the sliders edit.
    pub scope: Option<RopeId>,
    /// The key whose curve is being edited, once one has been picked.
    pub curve: Option<&'static str>,
    pub hover: Hover,
    pub camera: Camera,
    pub character: Character,
    pub x_ray: bool,
    /// The plot that is shown in place of the canvas, by its place in the strip.
    pub maximised: Option<usize>,
    /// A screenshot is being taken, so nothing is drawn over the scene or the plots.
    pub is_posing: bool,
    /// The user has chosen to watch `Classic` blow up.
    pub run_unstable: bool,
    /// The ropes that the user has chosen to leave stretched by their loads.
    pub stretchy_ropes: Vec<RopeId>,
}

impl View {
    pub fn show(&mut self, dock: Dock) {
        (self.settings.dock, self.settings.show_dock, self.drawer) = (dock, true, Drawer::Dock);
    }

    /// The length of a run in Compare, Sweep and Tune.
    pub fn run_seconds(&self, preset: &Preset) -> f64 {
        self.settings.measure_seconds.max(preset.take.as_ref().map_or(0.0, |take| take.seconds))
    }

    /// Whether a take is run in the background, for [`Self::run_seconds`].
    pub fn measures_take(&self, session: &Session) -> bool {
        (self.settings.show_dock && self.settings.dock == Dock::Compare) || session.awaits_background_run()
    }
}
