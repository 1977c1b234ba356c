//! The Help sheet: what tooltips and the line of hints say, for a screen with no pointer to hover.

use eframe::egui::{Label, RichText, Ui, vec2};

use crate::gui::commands::Command;
use crate::gui::icons::Icon;
use crate::gui::theme::{Palette, ROW};
use crate::gui::view::TOOLS;

const TOUCH: [&str; 3] = [
    "One finger on the canvas works the tool that is in hand. Two fingers zoom and pan.",
    "Drag a slider sideways, or tap its number to type. A swipe up or down only scrolls.",
    "Tap a slider’s name to read what it does.",
];

const TRANSPORT: [(Command, Icon, &str); 5] = [
    (Command::PlayPause, Icon::PLAY, "Drag the timeline to rewind. Play carries on from there."),
    (Command::Step, Icon::STEP, "Pauses, and moves on by one step."),
    (Command::Reset, Icon::RESET, "Starts the scene again."),
    (Command::Record, Icon::RECORD, "Records what you do to the rope, to try it on other tunings."),
    (Command::Loop, Icon::LOOP, "Plays that recording over and over."),
];

pub fn help_sheet(ui: &mut Ui) {
    let palette = Palette::of(ui);
    ui.label(RichText::new("Help").heading().strong());
    ui.label(RichText::new("By touch").color(palette.accent));
    TOUCH.into_iter().for_each(|line| drop(ui.add(Label::new(line).wrap())));
    ui.label(RichText::new("Tools").color(palette.accent));
    TOOLS.into_iter().for_each(|(tool, icon)| explain(ui, Command::Tool(tool), icon, tool.hint()));
    ui.label(RichText::new("Under the canvas").color(palette.accent));
    TRANSPORT.into_iter().for_each(|(command, icon, text)| explain(ui, command, icon, text));
}

fn explain(ui: &mut Ui, command: Command, icon: Icon, text: &str) {
    ui.horizontal_top(|ui| {
        let (_, rect) = ui.allocate_space(vec2(ROW, ROW));
        icon.paint(ui.painter(), rect.center(), Palette::of(ui).strong);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.strong(command.entry().label);
            ui.add(Label::new(text).wrap());
        });
    });
}
