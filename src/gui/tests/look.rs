//! Commands, colours and the gallery.

use eframe::egui::{Color32, Rgba};

use super::*;
use crate::gui::commands::{Command, HOLD_NO_GRAVITY, HOLD_X_RAY, entries};
use crate::gui::theme::{DARK, LIGHT};

#[test]
fn no_two_commands_share_a_shortcut_or_a_label() {
    let held = [HOLD_X_RAY, HOLD_NO_GRAVITY].map(|key| eframe::egui::KeyboardShortcut::new(Modifiers::NONE, key));
    for (place, entry) in entries().enumerate() {
        assert!(entry.shortcut.is_none_or(|shortcut| !held.contains(&shortcut)), "{}", entry.label);
        for other in entries().take(place) {
            let clash = entry.shortcut.is_some() && entry.shortcut == other.shortcut;
            assert!(
                !clash && entry.label != other.label && entry.command != other.command,
                "{} and {}",
                entry.label,
                other.label
            );
        }
    }
}

#[test]
fn the_shortcut_sheet_lists_every_shortcut_and_fits_the_smallest_window() {
    let mut window = Window::on(hanging());
    window.0.set_size([1024.0, 640.0].into());
    window.key(Key::F1);
    for entry in entries().filter(|entry| entry.shortcut.is_some()) {
        let line = format!("{}: {}", entry.label, entry.command.keys(&window.0.ctx));
        assert!(window.0.ctx.content_rect().contains_rect(window.0.get_by_label(&line).rect()), "{line}");
    }
}

#[test]
fn a_section_folds_away_and_opens_again() {
    let mut window = Window::on(hanging());
    window.scroll_to("Solving");
    window.click("Solving");
    assert!(!window.shows("Substeps"));
    window.click("Solving");
    assert!(window.shows("Substeps"));
}

#[test]
fn shortcuts_yield_to_a_text_field() {
    let mut window = Window::on(hanging());
    window.click("Mass value");
    window.key(Key::C);
    window.key(Key::Space);
    assert!(window.app().session.playing && window.app().view.tool == crate::gui::view::Tool::Grab);
}

/// The harness itself fails any frame in which a control has no name for screen readers.
#[test]
fn every_tab_has_named_controls_and_leaves_the_canvas_the_largest_thing() {
    let mut window = Window::on(hanging());
    window.0.set_size([1024.0, 640.0].into());
    window.chord(Modifiers::COMMAND, Key::P);
    for entry in entries().filter(|entry| matches!(entry.command, Command::Dock(_))) {
        window.0.state_mut().requests.push(entry.command.into());
        window.wait(0.1);
        let canvas = window.0.get_by_role(Role::Canvas).rect();
        assert!(canvas.width() > canvas.left().max(1024.0 - canvas.right()), "{}: {canvas:?}", entry.label);
        assert!(canvas.height() > 640.0 - canvas.bottom(), "{}: {canvas:?}", entry.label);
    }
}

#[test]
fn the_gallery_is_searched_and_opens_a_preset() {
    let mut window = Window::start(None, Settings::default(), None);
    window.wait_until(|window| window.shows("Wrecking ball"));
    window.fill_in("Search the presets", "WRECK ball");
    assert!(window.0.query_by_role_and_label(Role::Button, "Swinging chain").is_none());
    window.click("Wrecking ball");
    assert_eq!(*window.preset(), Preset::built_in("wrecking-ball").unwrap());
}

/// Normal sight, then full protanopia, deuteranopia and tritanopia, on linear RGB (Machado, Oliveira and Fernandes, 2009).
const SIGHTS: [[[f32; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
];

fn times(matrix: [[f32; 3]; 3], vector: [f32; 3]) -> [f32; 3] {
    matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
}

fn linear(colour: Color32) -> [f32; 3] {
    let colour = Rgba::from(colour);
    [colour.r(), colour.g(), colour.b()]
}

fn oklab(linear: [f32; 3]) -> [f32; 3] {
    let cones =
        times([[0.412, 0.536, 0.051], [0.212, 0.681, 0.107], [0.088, 0.282, 0.630]], linear.map(|x| x.clamp(0.0, 1.0)));
    times([[0.210, 0.794, -0.004], [1.978, -2.429, 0.451], [0.026, 0.783, -0.809]], cones.map(f32::cbrt))
}

#[test]
fn colours_stay_apart_under_colour_blindness() {
    for colours in [&DARK.series[..], &LIGHT.series, &DARK.strain, &LIGHT.strain] {
        for sight in SIGHTS {
            let seen: Vec<_> = colours.iter().map(|&colour| oklab(times(sight, linear(colour)))).collect();
            for (a, b) in (0..seen.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let apart = (0..3).map(|axis| (seen[a][axis] - seen[b][axis]).powi(2)).sum::<f32>().sqrt();
                // A difference of 0.02 can just be noticed.
                assert!(apart > 0.1, "{:?} and {:?} are {apart} apart under {sight:?}", colours[a], colours[b]);
            }
        }
    }
}

#[test]
fn text_meets_the_wcag_contrast_of_4_5() {
    let light = |colour| times([[0.2126, 0.7152, 0.0722]; 3], linear(colour))[0] + 0.05;
    for palette in [&DARK, &LIGHT] {
        for ink in [palette.strong, palette.text, palette.weak, palette.accent, palette.warning, palette.error] {
            for ground in [palette.canvas, palette.panel, palette.raised] {
                assert!((light(ink) / light(ground)).ln().abs() >= 4.5f32.ln(), "{ink:?} on {ground:?}");
            }
        }
    }
}
