//! The Scene tab: the selection's fields, and those of the preset as a whole.

use eframe::egui::{Margin, TextEdit, Ui};

use super::fields::{self, ANY, NOT_NEGATIVE, POSITIVE, optional, pair, scalar};
use super::{driver, parameters};
use crate::document::{Item, Side};
use crate::gui::canvas::{Tool, place};
use crate::gui::commands::Command;
use crate::gui::files::Errand;
use crate::gui::request::{Cx, Request};
use crate::gui::view::Sheet;
use crate::gui::widgets::{choice, from_right, note, number, row, section, short, strip};
use crate::math::Vec2;
use crate::scene::{Action, Look, Scene, Shape};
use crate::sim::ObstacleId;

/// A scene with more items than this lists only the first. The rest are picked on the canvas.
const MOST_LISTED: usize = 200;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let scene = &cx.document.preset().scene;
    strip(ui, 24.0, |ui| {
        from_right(ui, |ui| {
            Command::Delete.button(ui, cx, "Delete");
            ui.menu_button("Add", |ui| add_menu(ui, cx));
            let listed = Item::all(scene)
                .enumerate()
                .filter(|&(place, item)| place < MOST_LISTED || Some(item) == cx.view.selection);
            let items = listed.map(|(_, item)| (Some(item), item.to_string()));
            let items: Vec<_> = [(None, "Nothing selected".to_owned())].into_iter().chain(items).collect();
            choice(ui, "Selection", &mut cx.view.selection, &items);
        });
    });
    match cx.view.selection.filter(|item| item.is_in(scene)) {
        Some(item) => drop(ui.push_id(item, |ui| item_fields(ui, item, scene, cx))),
        None => drop(note(ui, "Pick an item here, or click one on the canvas with the Select tool (V).")),
    }
    section(ui, "Preset", true, |ui| preset_fields(ui, cx));
    section(ui, "Walls", true, |ui| {
        let view = cx.view.camera.last_lens().area();
        edit_copy(
            cx,
            "Walls",
            &scene.walls,
            |scene| Some(&mut scene.walls),
            |walls| {
                for side in Side::ALL {
                    let first = side.coordinate(wall_place(side, view)).round();
                    optional(ui, &Item::Wall(side).to_string(), side.of_mut(walls), first, |ui, at| {
                        number(ui, &format!("{side:?} position"), at, ANY);
                        fields::unit(ui, "px");
                    });
                }
            },
        );
    });
}

fn wall_place(side: Side, view: crate::math::Area) -> Vec2 {
    view.min.lerp(view.max, if matches!(side, Side::Left | Side::Ceiling) { 0.05 } else { 0.95 })
}

/// Adds things without the pointer, in the middle of the view.
fn add_menu(ui: &mut Ui, cx: &mut Cx) {
    let centre = cx.view.camera.last_lens().area().centre();
    for tool in [Tool::Rope, Tool::Anchor, Tool::Weight, Tool::Circle, Tool::Box, Tool::Polygon, Tool::Player] {
        if ui.button(format!("{tool:?}")).clicked() {
            place(tool, Vec2::new(centre.x.round(), centre.y.round()), None, Side::Floor, cx);
        }
    }
}

/// Lets `fields` change a copy of a part of the scene, and asks for the edit if it did.
fn edit_copy<T: Clone + PartialEq + 'static>(
    cx: &mut Cx,
    label: &str,
    old: &T,
    find: impl FnOnce(&mut Scene) -> Option<&mut T> + 'static,
    fields: impl FnOnce(&mut T),
) {
    let mut new = old.clone();
    fields(&mut new);
    if new != *old {
        cx.change_scene(format!("Change {label}"), |scene| find(scene).map_or((), |part| *part = new));
    }
}

fn item_fields(ui: &mut Ui, item: Item, scene: &Scene, cx: &mut Cx) {
    let (label, world) = (&item.to_string(), cx.session.lead().world());
    let force = |ui: &mut Ui, force: Option<Vec2>| {
        row(ui, "Force on it", |ui| {
            ui.monospace(format!("{} N", short((force.unwrap_or_default().length() * 1e3).round() / 1e3)))
        });
    };
    match item {
        Item::Rope(index) => rope_fields(ui, index, scene, cx),
        Item::Anchor(index) => edit_copy(
            cx,
            label,
            &scene.anchors[index],
            move |scene| scene.anchors.get_mut(index),
            |anchor| {
                pair(ui, "Position", &mut anchor.at, ANY, "px");
                fields::node(ui, "Holds", &mut anchor.holds, scene);
                force(ui, world.anchors().nth(index).map(|anchor| anchor.force));
                driver::edit(ui, &mut anchor.driver, anchor.at);
            },
        ),
        Item::Weight(index) => edit_copy(
            cx,
            label,
            &scene.weights[index],
            move |scene| scene.weights.get_mut(index),
            |weight| {
                scalar(ui, "Weight", &mut weight.mass, 1e-4..=1e6, "kg");
                scalar(ui, "Radius", &mut weight.radius, 0.0..=1e4, "px");
                fields::node(ui, "Hangs on", &mut weight.holds, scene);
                if weight.holds.is_none() {
                    let now = world.weights().nth(index).map(|weight| weight.position).unwrap_or_default();
                    pair(ui, "Position", weight.at.get_or_insert(Vec2::new(now.x.round(), now.y.round())), ANY, "px");
                    pair(ui, "Velocity", &mut weight.velocity, ANY, "px/s");
                }
            },
        ),
        Item::Obstacle(index) => edit_copy(
            cx,
            label,
            &scene.obstacles[index],
            move |scene| scene.obstacles.get_mut(index),
            |obstacle| {
                pair(ui, "Position", &mut obstacle.at, ANY, "px");
                match &mut obstacle.shape {
                    Shape::Circle { radius } => scalar(ui, "Radius", radius, NOT_NEGATIVE, "px"),
                    Shape::Rect { size } => pair(ui, "Size", size, POSITIVE, "px"),
                    Shape::Polygon { points } => points_fields(ui, "Corner", points),
                }
                scalar(ui, "Angle", &mut obstacle.angle, ANY, "°");
                force(ui, world.obstacle_force(ObstacleId::new(index as u32)).ok());
                driver::edit(ui, &mut obstacle.driver, obstacle.at);
            },
        ),
        Item::Wall(_) => drop(note(ui, "Drag it on the canvas, or set its place under Walls.")),
        Item::Player => edit_copy(
            cx,
            label,
            &scene.player,
            |scene| Some(&mut scene.player),
            |player| {
                let Some(player) = player else { return };
                pair(ui, "Position", &mut player.at, ANY, "px");
                pair(ui, "Size", &mut player.size, POSITIVE, "px");
                scalar(ui, "Top speed", &mut player.speed, 0.0..=1e5, "px/s");
                optional(ui, "Falls", &mut player.mass, 70.0, |ui, mass| {
                    number(ui, "Player’s mass", mass, 1e-4..=1e6);
                    fields::unit(ui, "kg");
                });
                if player.mass.is_some() {
                    scalar(ui, "Jump", &mut player.jump, 0.0..=1e5, "px/s");
                }
                fields::node(ui, "Tied to", &mut player.holds, scene);
            },
        ),
    }
}

/// A few points can be typed. More are better dragged.
fn points_fields(ui: &mut Ui, name: &str, points: &mut [Vec2]) {
    if points.len() <= 8 {
        points.iter_mut().enumerate().for_each(|(index, point)| pair(ui, &format!("{name} {index}"), point, ANY, "px"));
    }
}

fn rope_fields(ui: &mut Ui, index: usize, scene: &Scene, cx: &mut Cx) {
    parameters::node_count(ui, 0, index, cx);
    if row(ui, "Physics", |ui| ui.button("Tune only this rope").clicked()) {
        (cx.view.scope, cx.view.sheet) = (Some(index), Sheet::Parameters);
    }
    row(ui, "Try it", |ui| try_rope(ui, index, cx));
    let mut wants_picture = false;
    edit_copy(
        cx,
        "the rope",
        &scene.ropes[index],
        move |scene| scene.ropes.get_mut(index),
        |rope| {
            points_fields(ui, "Point", &mut rope.path);
            pair(ui, "Velocity", &mut rope.velocity, ANY, "px/s");
            if !rope.breaks.is_empty()
                && row(ui, "Torn links", |ui| ui.button(format!("Mend {}", rope.breaks.len())).clicked())
            {
                rope.breaks.clear();
            }
            wants_picture = look_fields(ui, "Own look", &mut rope.look, Some("As the preset"));
            optional(ui, "Own colour", &mut rope.colour, (110, 200, 120), |ui, colour| {
                let mut channels = (*colour).into();
                ui.color_edit_button_srgb(&mut channels).accessible_name("Colour");
                *colour = channels.into();
            });
            driver::edit(ui, &mut rope.driver, rope.path[0]);
        },
    );
    if wants_picture {
        cx.ask(Request::Ask(Errand::Sprite(Some(index))));
    }
}

/// Plucking and cutting, for the keyboard.
fn try_rope(ui: &mut Ui, index: usize, cx: &mut Cx) {
    let Some(rope) = cx.session.lead().world().ropes().nth(index) else { return };
    let link = rope.node_count().saturating_sub(2) / 2;
    let Some((from, to)) = rope.node(link).zip(rope.node(link + 1)) else { return };
    let middle = from.position.lerp(to.position, 0.5);
    let across = (from.position - to.position).direction().unwrap_or(Vec2::new(-1.0, 0.0)).perp();
    for (label, action) in [
        ("Pluck the middle", Action::Pluck { rope: index, along: 0.5, velocity: across * 700.0 }),
        ("Cut", Action::Cut { from: middle - across * 20.0, to: middle + across * 20.0 }),
    ] {
        if ui.button(label).clicked() {
            cx.ask(Request::Begin);
            cx.ask(action);
        }
    }
}

/// `inherited` names the option of having no look. True if a picture is to be chosen.
fn look_fields(ui: &mut Ui, label: &str, look: &mut Option<Look>, inherited: Option<&str>) -> bool {
    let picture = if let Some(Look::Sprite { path }) = look { Some(path.clone()) } else { None };
    let sprite = Look::Sprite { path: picture.clone().unwrap_or_default() };
    let looks = [(Look::Beads, "Beads"), (Look::Smooth, "Smooth"), (Look::Chain, "Chain"), (sprite, "Picture")];
    let looks: Vec<_> =
        inherited.map(|name| (None, name)).into_iter().chain(looks.map(|(look, name)| (Some(look), name))).collect();
    row(ui, label, |ui| choice(ui, label, look, &looks));
    picture.is_some_and(|path| {
        let name =
            std::path::Path::new(&path).file_name().map_or("Choose a PNG…".into(), |name| name.to_string_lossy());
        row(ui, "Picture", |ui| ui.add(eframe::egui::Button::new(name).truncate()).clicked())
    })
}

fn preset_fields(ui: &mut Ui, cx: &mut Cx) {
    let preset = cx.document.preset();
    let (mut name, mut description, mut look) =
        (preset.name.clone(), preset.description.clone(), Some(preset.look.clone()));
    if row(ui, "Name", |ui| {
        ui.add(TextEdit::singleline(&mut name).desired_width(f32::INFINITY)).accessible_name("Preset’s name").changed()
    }) {
        cx.change("Rename", |content| content.preset.name = name);
    }
    let field = TextEdit::multiline(&mut description)
        .hint_text("What it is, or what to try")
        .desired_rows(2)
        .margin(Margin::same(4));
    if ui.add(field.desired_width(f32::INFINITY)).accessible_name("Description").changed() {
        cx.change("Description", |content| content.preset.description = description);
    }
    if look_fields(ui, "Look", &mut look, None) {
        cx.ask(Request::Ask(Errand::Sprite(None)));
    }
    if let Some(look) = look.filter(|look| *look != preset.look) {
        cx.change("Look", |content| content.preset.look = look);
    }
    edit_copy(
        cx,
        "the watched node",
        &preset.scene.watch,
        |scene| Some(&mut scene.watch),
        |watch| {
            fields::node(ui, "Watch", watch, &preset.scene);
        },
    );
    let view = cx.view.camera.last_lens().area();
    edit_copy(
        cx,
        "the first view",
        &preset.scene.view,
        |scene| Some(&mut scene.view),
        |first| {
            let rounded = crate::math::Area::around(
                [view.min, view.max].map(|corner| Vec2::new(corner.x.round(), corner.y.round())),
            );
            optional(ui, "First view", first, rounded, |ui, first| {
                if ui.button("Set to this view").clicked() {
                    *first = rounded;
                }
            });
        },
    );
}
