//! Editing a driver as the list of its parts.

use eframe::egui::{RichText, Ui};

use super::fields::{self, ANY, NOT_NEGATIVE, POSITIVE, pair, scalar};
use crate::gui::icons::Icon;
use crate::gui::widgets::{choice, from_right, icon_button, note, quantity, row, segmented, strip};
use crate::math::{Area, Vec2};
use crate::scene::{Driver, EdgeRule, Motion};

/// A path with more keys than this can be edited only in the file.
const MOST_KEYS: usize = 40;

/// Every kind of part with its name, set up to do something that can be seen from `at`.
fn catalogue(at: Vec2) -> [(&'static str, Motion); 15] {
    let (area, right) = (Area::around([at]).grown(150.0), |x| Vec2::new(x, 0.0));
    [
        ("Sine", Motion::Sine { amplitude: right(80.0), period: 2.0, phase: 0.0 }),
        ("Keyed path", Motion::Path { keys: vec![(0.0, at), (1.5, at + right(200.0))] }),
        ("Constant velocity", Motion::Velocity { velocity: right(80.0) }),
        ("Spin", Motion::Spin { rate: 90.0 }),
        ("Face", Motion::Face),
        (
            "Swing about a centre",
            Motion::Swing { centre: at + right(100.0), pull: 400.0, friction: 0.0, dead_zone: 0.0 },
        ),
        ("Stick to the pointer", Motion::Pointer),
        ("Approach the pointer", Motion::Approach { speed: 200.0 }),
        ("Ease to the pointer", Motion::Ease { share: 0.1 }),
        ("Kick from the pointer", Motion::Kick { speed: 400.0, radius: 40.0, seed: 0 }),
        ("Random jumps", Motion::Jump { every: 1.0, area, seed: 0 }),
        ("Random walk", Motion::Walk { speed: 80.0, every: 0.5, seed: 0 }),
        ("Gravity", Motion::Gravity { acceleration: Vec2::new(0.0, 981.0) }),
        ("Friction", Motion::Friction { rate: 1.0 }),
        ("Edges", Motion::Edges { area, rule: EdgeRule::Bounce { loss_percent: 0.0 } }),
    ]
}

pub fn edit(ui: &mut Ui, driver: &mut Option<Driver>, at: Vec2) {
    let mut old = Vec::new();
    driver.iter().for_each(|driver| driver.0.for_each_part(&mut |part| old.push(part.clone())));
    let (mut parts, catalogue) = (old.clone(), catalogue(at));
    let mut place = 0;
    parts.retain_mut(|part| {
        place += 1;
        let name = catalogue
            .iter()
            .find(|kind| std::mem::discriminant(&kind.1) == std::mem::discriminant(part))
            .map_or("", |kind| kind.0);
        let kept = ui.push_id(place, |ui| {
            let removed = strip(ui, 20.0, |ui| {
                ui.label(RichText::new(name).strong());
                from_right(ui, |ui| icon_button(ui, Icon::CLOSE, &format!("Remove {name}"), false).clicked())
            });
            part_fields(ui, part);
            !removed
        });
        kept.inner
    });
    let kinds = catalogue.iter().enumerate().map(|(index, kind)| (Some(index), kind.0));
    let kinds: Vec<_> = [(None, "Add a motion…")].into_iter().chain(kinds).collect();
    let mut added = None;
    row(ui, "Driver", |ui| choice(ui, "Add a motion", &mut added, &kinds));
    parts.extend(added.map(|index| catalogue[index].1.clone()));
    if parts != old {
        *driver = if parts.len() > 1 { Some(Motion::All(parts)) } else { parts.pop() }.map(Driver);
    }
}

fn seed_field(ui: &mut Ui, seed: &mut u32) {
    let mut wide = *seed as usize;
    row(ui, "Seed", |ui| fields::whole(ui, "Seed", &mut wide, 0..=u32::MAX as usize));
    *seed = wide as u32;
}

fn part_fields(ui: &mut Ui, part: &mut Motion) {
    match part {
        Motion::Path { keys } if keys.len() > MOST_KEYS => {
            drop(note(ui, format!("{} keys. Edit them in the file.", keys.len())))
        }
        Motion::Path { keys } => path_keys(ui, keys),
        Motion::Pointer | Motion::Face | Motion::All(_) => {}
        Motion::Approach { speed } => scalar(ui, "Speed", speed, NOT_NEGATIVE, "px/s"),
        Motion::Ease { share } => scalar(ui, "Share", share, 0.0..=1.0, "of the gap each 1/60 s"),
        Motion::Velocity { velocity } => pair(ui, "Velocity", velocity, ANY, "px/s"),
        Motion::Spin { rate } => scalar(ui, "Rate", rate, -1e5..=1e5, "°/s"),
        Motion::Jump { every, area, seed } => {
            scalar(ui, "Every", every, POSITIVE, "s");
            fields::area(ui, area);
            seed_field(ui, seed);
        }
        Motion::Walk { speed, every, seed } => {
            scalar(ui, "Speed", speed, NOT_NEGATIVE, "px/s");
            scalar(ui, "Turn every", every, POSITIVE, "s");
            seed_field(ui, seed);
        }
        Motion::Edges { area, rule } => {
            fields::area(ui, area);
            let bounce =
                if let EdgeRule::Bounce { .. } = rule { *rule } else { EdgeRule::Bounce { loss_percent: 0.0 } };
            row(ui, "At the edge", |ui| {
                segmented(ui, rule, &[(EdgeRule::Stop, "Stop"), (EdgeRule::Wrap, "Wrap"), (bounce, "Bounce")])
            });
            if let EdgeRule::Bounce { loss_percent } = rule {
                scalar(ui, "Speed lost", loss_percent, 0.0..=100.0, "%");
            }
        }
        Motion::Gravity { acceleration } => pair(ui, "Acceleration", acceleration, ANY, "px/s²"),
        Motion::Friction { rate } => scalar(ui, "Rate", rate, NOT_NEGATIVE, "1/s"),
        Motion::Kick { speed, radius, seed } => {
            scalar(ui, "Speed", speed, NOT_NEGATIVE, "px/s");
            scalar(ui, "Within", radius, NOT_NEGATIVE, "px");
            seed_field(ui, seed);
        }
        Motion::Swing { centre, pull, friction, dead_zone } => {
            pair(ui, "Centre", centre, ANY, "px");
            scalar(ui, "Pull", pull, NOT_NEGATIVE, "px/s²");
            scalar(ui, "Friction", friction, NOT_NEGATIVE, "1/s");
            scalar(ui, "Dead zone", dead_zone, NOT_NEGATIVE, "px");
        }
        Motion::Sine { amplitude, period, phase } => {
            pair(ui, "Amplitude", amplitude, ANY, "px");
            scalar(ui, "Period", period, POSITIVE, "s");
            scalar(ui, "Phase", phase, ANY, "°");
        }
    }
}

fn path_keys(ui: &mut Ui, keys: &mut Vec<(f64, Vec2)>) {
    let mut removed = None;
    for index in 0..keys.len() {
        let earliest = index.checked_sub(1).map_or(0.0, |before| keys[before].0);
        let latest = keys.get(index + 1).map_or(*NOT_NEGATIVE.end(), |after| after.0);
        let removable = keys.len() > 1;
        let (time, at) = &mut keys[index];
        strip(ui, 20.0, |ui| {
            quantity(ui, &format!("Key {index} time"), time, earliest..=latest, "s");
            fields::unit(ui, "s");
            quantity(ui, &format!("Key {index} x"), &mut at.x, ANY, "px");
            quantity(ui, &format!("Key {index} y"), &mut at.y, ANY, "px");
            fields::unit(ui, "px");
            if removable && icon_button(ui, Icon::CLOSE, &format!("Remove key {index}"), false).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        keys.remove(index);
    }
    if ui.button("Add a key").clicked() {
        keys.push((keys[keys.len() - 1].0 + 1.0, keys[0].1));
    }
}
