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
    /// Whether the values are out of date, and so drawn faintly.
    pub is_stale: bool,
}

impl<'a> Table<'a> {
    pub fn with_heading(ui: &mut Ui, content: &'a Content) -> Self {
        let stacked = ui.available_width() < LABEL + LEAST_COLUMN * content.slots().count() as f32;
        let table = Self { content, stacked, is_stale: false };
        if !content.variants.is_empty() {
            table.heading(ui);
        }
        table
    }

    /// The names stand in one line if each fits its column. If not, each has its own line, and a rule down to its column.
    fn heading(&self, ui: &mut Ui) {
        let (palette, room) = (Palette::of(ui), ui.available_rect_before_wrap());
        let name = |(cell, (slot, name, _)): (Rect, (usize, &str, _))| {
            (cell, palette.nth(slot), ui.painter().layout(name.to_owned(), SMALL, palette.nth(slot), room.width()))
        };
        let names: Vec<_> = self.cells(room).zip(self.content.slots()).map(name).collect();
        let all_fit = names.iter().all(|(cell, _, text)| text.size().x <= cell.width());
        let height = if all_fit { LINE } else { 4.0 + names.iter().map(|(.., text)| text.size().y).sum::<f32>() };
        let (_, rect) = ui.allocate_space(vec2(room.width(), height));
        let mut top = rect.top() + 2.0;
        // The last name is highest, so that no name crosses the rule of a column to its left.
        for (cell, colour, text) in names.into_iter().rev() {
            let size = text.size();
            ui.painter().galley(pos2((cell.right() - size.x).max(rect.left()), top), text, colour);
            if !all_fit {
                top += size.y;
                ui.painter().vline(cell.right() - 1.0, top..=rect.bottom() + 1.0, Stroke::new(1.5, colour));
            }
        }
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
            let ink = if text == "–" || self.is_stale { palette.weak } else { palette.strong };
            painter.with_clip_rect(cell.expand(3.0)).text(
                cell.right_center() - vec2(0.0, 1.0),
                Align2::RIGHT_CENTER,
                text,
                font,
                ink,
            );
            if let Some(size) = size.filter(|&size| size > 0.0 && cells.len() > 1 && !self.is_stale) {
                let from = cell.right() - cell.width() * (size / most) as f32;
                painter.hline(from..=cell.right(), cell.bottom() - 1.0, Stroke::new(2.0, palette.nth(slot)));
            }
        }
    }
}
