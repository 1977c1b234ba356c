//! The settings that are saved between starts. Their names are a file format, so none may change.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

const RECENT_FILES: usize = 8;

/// The tabs of the left panel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dock {
    Presets,
    Compare,
    Sweep,
    Tune,
    Export,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PlotKind {
    Energy,
    NodeEnergy,
    LinkLengths,
    Lengths,
    LinkTensions,
    Tension,
    Position,
    Speed,
    Losses,
}

/// What is remembered from one start to the next. egui keeps the theme and the panels' sizes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub dock: Dock,
    pub show_dock: bool,
    pub show_plots: bool,
    pub plots: [PlotKind; 4],
    /// How many seconds the plots over time span.
    pub plot_seconds: f64,
    /// The length of a run in Compare, Sweep and Tune, unless the take is longer.
    pub measure_seconds: f64,
    pub side_by_side: bool,
    /// Whether energy is counted from what each variant started with.
    pub relative_energy: bool,
    pub strain: bool,
    pub grid: bool,
    /// Whether what is drawn or moved goes to the corners of the grid.
    pub snap: bool,
    /// Whether the wind is drawn, where there is any.
    pub wind: bool,
    pub keep_feel: bool,
    /// Whether lengths are shown in metres, and not in pixels.
    pub metres: bool,
    /// The load in kg under which a whole rope's stretch is given.
    pub stretch_load: f64,
    /// The folder of presets that is listed beside the built-in ones.
    pub folder: Option<PathBuf>,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    pub last_file: Option<PathBuf>,
    pub last_built_in: Option<String>,
    /// The page that a copied link leads to. It is empty if the user has been asked, and has none.
    pub page_address: Option<String>,
    /// The Export tab's target, as `--to` names it.
    pub export_target: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dock: Dock::Presets,
            show_dock: true,
            show_plots: true,
            plots: [PlotKind::Energy, PlotKind::NodeEnergy, PlotKind::LinkLengths, PlotKind::Lengths],
            plot_seconds: 10.0,
            measure_seconds: crate::analysis::SETTLING_SECONDS,
            side_by_side: false,
            relative_energy: false,
            strain: false,
            grid: true,
            snap: false,
            wind: true,
            keep_feel: true,
            metres: false,
            stretch_load: 100.0,
            folder: None,
            recent: Vec::new(),
            last_file: None,
            last_built_in: None,
            page_address: None,
            export_target: String::new(),
        }
    }
}

impl Settings {
    #[cfg(target_family = "wasm")]
    pub fn forget_files(&mut self, is_gone: impl Fn(&Path) -> bool) {
        self.recent.retain(|path| !is_gone(path));
        self.last_file.take_if(|path| is_gone(path));
    }

    pub fn note_file(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(RECENT_FILES);
        (self.last_file, self.last_built_in) = (Some(path.to_owned()), None);
    }
}
