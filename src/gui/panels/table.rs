//! A table with a column for each variant.

use eframe::egui::{Align2, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::document::Content;
use crate::gui::theme::{BODY, NUMBER, Palette, SMALL};

const LABEL: f32 = 104.0;
const LEAST_COLUMN: f32 = 52.0;
const LINE: f32 = 18.0;

pub struct Table<'a> {
    content: &'a Content,
    /// With too little room beside them, labels go above their values.
    stacked: bool,
}

impl<'a> Table<'a> {
    pub fn with_heading(ui: &mut Ui, content: &'a Content) -> Self {
        let table =
            Self { content, stacked: ui.available_width() < LABEL + LEAST_COLUMN * content.slots().count() as f32 };
        if !content.variants.is_empty() {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), LINE));
            for (cell, (slot, name, _)) in table.cells(rect).zip(content.slots()) {
                let colour = Palette::of(ui).nth(slot);
                let mut job = eframe::egui::text::LayoutJob::simple_singleline(name.to_owned(), SMALL, colour);
                job.wrap = eframe::egui::text::TextWrapping::truncate_at_width(cell.width());
                let text = ui.painter().layout_job(job);
                ui.painter().galley(pos2(cell.right() - text.size().x, cell.top() + 2.0), text, colour);
            }
        }
        table
    }

    fn cells(&self, rect: Rect) -> impl Iterator<Item = Rect> + use<> {
        let count = self.content.slots().count();
        let left = rect.left() + if self.stacked { 0.0 } else { LABEL };
        let width = (rect.right() - left) / count as f32;
        (0..count).map(move |column| {
            Rect::from_min_size(pos2(left + width * column as f32 + 4.0, rect.bottom() - LINE), vec2(width - 4.0, LINE))
        })
    }

    /// Each cell is its text, and the size of the bar under it.
    pub fn row(&self, ui: &mut Ui, label: &str, unit: &str, help: &str, cells: &[(String, Option<f64>)]) {
        let palette = Palette::of(ui);
        let height = if self.stacked { 2.0 * LINE - 3.0 } else { LINE + 2.0 };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        response.widget_info(|| {
            let values: Vec<_> =
                self.content.slots().zip(cells).map(|((_, name, _), cell)| format!("{name} {}", cell.0)).collect();
            WidgetInfo::labeled(Role::Label, true, format!("{label}: {}", values.join(", ")))
        });
        response.on_hover_text(help);
        let painter = ui.painter();
        painter.hline(rect.x_range(), rect.top() - 1.5, Stroke::new(1.0, palette.raised));
        let line = rect.top() + if self.stacked { 8.0 } else { 10.0 };
        let end = painter.text(pos2(rect.left(), line), Align2::LEFT_CENTER, label, BODY, palette.text).right();
        painter.text(pos2(end + 4.0, line), Align2::LEFT_CENTER, unit, SMALL, palette.weak);
        let most = cells.iter().filter_map(|cell| cell.1).fold(0.0, f64::max);
        for ((cell, (text, size)), (slot, ..)) in self.cells(rect).zip(cells).zip(self.content.slots()) {
            let font = if text.starts_with(char::is_alphabetic) { SMALL } else { NUMBER };
            let ink = if text == "–" { palette.weak } else { palette.strong };
            painter.with_clip_rect(cell.expand(3.0)).text(
                cell.right_center() - vec2(0.0, 1.0),
                Align2::RIGHT_CENTER,
                text,
                font,
                ink,
            );
            if let Some(size) = size.filter(|&size| size > 0.0 && cells.len() > 1) {
                let from = cell.right() - cell.width() * (size / most) as f32;
                painter.hline(from..=cell.right(), cell.bottom() - 1.0, Stroke::new(2.0, palette.nth(slot)));
            }
        }
    }
}
