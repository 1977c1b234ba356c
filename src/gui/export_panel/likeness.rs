//! The `Portable` rope beside the tuned one, and the offer to fit it.

use eframe::egui::{Sense, Slider, Stroke, Ui, vec2};

use crate::analysis::{Likeness, PortableFit, Progress};
use crate::gui::theme::{CORNER, Palette, ROW};
use crate::gui::view::Projection;
use crate::gui::widgets::{Tone, banner, job_row, note, repainter, strip, swatch};
use crate::math::Area;
use crate::platform::job::Job;
use crate::platform::task::Task;
use crate::scene::Preset;

const PICTURE_HEIGHT: f32 = 170.0;

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub struct LikenessTask {
    preset: Preset,
    fits: bool,
}

type Outcome = Result<(Option<PortableFit>, Likeness), String>;

impl Task for LikenessTask {
    type Output = Outcome;

    fn run(self, progress: &Progress) -> Outcome {
        let found = match self.fits {
            true => PortableFit::find(&self.preset, progress).map(|(fit, likeness)| (Some(fit), likeness)),
            false => Likeness::measure(&self.preset, progress).map(|likeness| (None, likeness)),
        };
        found.map_err(|error| error.to_string())
    }
}

#[derive(Default)]
pub struct LikenessView {
    /// The tuning that the job and the outcome are of.
    preset: Option<Preset>,
    job: Job<Outcome>,
    outcome: Option<Outcome>,
    moment: usize,
}

impl LikenessView {
    /// Starts again if the tuning has changed, and takes a finished result. True if the fit is another than before.
    pub fn follow(&mut self, ui: &Ui, preset: &Preset) -> bool {
        let was_fitted = self.fit().is_some();
        if self.preset.as_ref() != Some(preset) {
            (self.preset, self.outcome) = (Some(preset.clone()), None);
            self.start(ui, false);
        }
        if let Some(result) = self.job.poll() {
            let outcome = result.unwrap_or_else(|failed| Err(failed.to_string()));
            if let Ok((_, likeness)) = &outcome {
                let worst = |moment: &usize| likeness.distances(*moment).fold(0.0, f64::max);
                self.moment = (0..likeness.tuned.len()).max_by(|a, b| worst(a).total_cmp(&worst(b))).unwrap_or(0);
            }
            self.outcome = Some(outcome);
        }
        was_fitted != self.fit().is_some()
    }

    pub fn fit(&self) -> Option<&PortableFit> {
        self.outcome.as_ref()?.as_ref().ok()?.0.as_ref()
    }

    fn start(&mut self, ui: &Ui, fits: bool) {
        if let Some(preset) = self.preset.clone() {
            self.job.start(repainter(ui), LikenessTask { preset, fits });
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let mut offer = Some(("Compare", false));
        match &self.outcome {
            Some(Ok((fit, likeness))) => {
                picture(ui, likeness, &mut self.moment);
                note(ui, likeness.sentence());
                offer = (likeness.apart().1 > 0.0).then_some(("Fit it", true));
                if let Some((fit, preset)) = fit.as_ref().zip(self.preset.as_ref()) {
                    note(ui, format!("The export is fitted: {}. Your preset is unchanged.", fit.changes(preset)));
                    offer = Some(("Drop the fit", false));
                }
            }
            Some(Err(why)) => drop(banner(ui, Tone::Warning, &format!("The two cannot be compared: {why}"), &[])),
            None => {}
        }
        let mut chosen = None;
        job_row(ui, &mut self.job, |ui, _| chosen = offer.filter(|(label, _)| ui.button(*label).clicked()));
        if let Some((_, fits)) = chosen {
            self.start(ui, fits);
        }
    }
}

/// Both ropes at one moment, which is at first the one when they are furthest apart.
fn picture(ui: &mut Ui, likeness: &Likeness, moment: &mut usize) {
    let palette = Palette::of(ui);
    let films =
        [(&likeness.tuned, palette.weak, 4.0, "As tuned"), (&likeness.portable, palette.accent, 1.5, "Portable")];
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), PICTURE_HEIGHT), Sense::hover());
    response.accessible_name("The Portable rope and the tuned one");
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, CORNER, palette.canvas);
    let points = films.iter().flat_map(|film| film.0[*moment].iter().chain(&film.0[0])).flatten().map(|point| point.0);
    let projection = Projection::fitting(Area::around(points).grown(10.0), rect, 8.0);
    for (film, colour, width, _) in films {
        for ends in film[*moment].iter().flat_map(|rope| rope.windows(2)).filter(|ends| ends[0].1) {
            let ends = [ends[0].0, ends[1].0].map(|point| projection.screen_from_world(point));
            painter.line_segment(ends, Stroke::new(width, colour));
        }
    }
    strip(ui, ROW, |ui| {
        for (_, colour, _, name) in films {
            swatch(ui, colour);
            ui.label(name);
        }
        let count = likeness.tuned.len();
        ui.spacing_mut().slider_width = (ui.available_width() - 44.0).max(20.0);
        ui.add(Slider::new(moment, 0..=count - 1).show_value(false)).accessible_name("Moment");
        ui.label(format!("{:.1} s", likeness.seconds * (*moment + 1) as f64 / count as f64));
    });
}
