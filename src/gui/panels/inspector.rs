//! The Scene tab: the selection's fields, and those of the preset as a whole.

use std::fmt::Display;

use eframe::egui::{Button, Margin, TextEdit, Ui};

use super::character::{root_fields, sprite_fields};
use super::fields::{self, ANY, POSITIVE, force_row, optional, pair, points_fields, scalar, shape_fields};
use super::rig_fields::{attachment_fields, body_fields};
use super::strand_fields::{clamp_fields, density_field, gravity_scale_field, rest_field, shape_sliders, zone_fields};
use super::{driver, tuning};
use crate::document::{Item, ItemId, Side, move_path_point, reshape_body};
use crate::gui::canvas::place;
use crate::gui::commands::Command;
use crate::gui::icons::Icon;
use crate::gui::pending::PendingAction;
use crate::gui::request::{Cx, Request};
use crate::gui::view::TOOLS;
use crate::gui::view::{Sheet, Tool};
use crate::gui::widgets::{choice, from_right, note, quantity, row, section, strip};
use crate::math::{Area, Vec2};
use crate::scene::limits::{PLAYER_SECONDS, PLAYER_SPEED};
use crate::scene::{Anchor, Look, Obstacle, OnRope, Player, Preset, Scene, Walls, Weight};

/// A scene with more items than this lists only the first. The rest are picked on the canvas.
const MOST_LISTED: usize = 200;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let scene = &cx.document.preset().scene;
    strip(ui, 24.0, |ui| {
        from_right(ui, |ui| {
            Command::Delete.button(ui, cx, "Delete");
            Command::Duplicate.icon_button(ui, cx, Icon::COPY);
            ui.menu_button("Add", |ui| add_menu(ui, cx));
            let selected = cx.selected();
            let listed =
                Item::all(scene).enumerate().filter(|&(place, item)| place < MOST_LISTED || Some(item) == selected);
            let items = listed.map(|(_, item)| (cx.document.content().id_of(item), item.to_string()));
            let items: Vec<_> = [(None, "Nothing selected".to_owned())].into_iter().chain(items).collect();
            choice(ui, "Selection", &mut cx.view.selection, &items);
        });
    });
    match cx.selected() {
        Some(item) => drop(ui.push_id(cx.view.selection, |ui| item_fields(ui, item, scene, cx))),
        None => drop(note(ui, "Pick an item here, or click one on the canvas with the Select tool (V).")),
    }
    section(ui, "Preset", true, |ui| preset_fields(ui, cx));
    section(ui, "Your game", true, |ui| super::game::show(ui, cx));
    section(ui, "Backdrop", true, |ui| backdrop_fields(ui, scene, cx));
    section(ui, "Walls", true, |ui| {
        let walls = changed(&scene.walls, |walls| wall_fields(ui, walls, cx.view.camera.last_projection().area()));
        put(cx, "the walls", walls, |scene| Some(&mut scene.walls));
    });
}

fn backdrop_fields(ui: &mut Ui, scene: &Scene, cx: &mut Cx) {
    let new = changed(&scene.backdrop, |backdrop| {
        row(ui, "Picture", |ui| {
            if backdrop.is_some() && ui.button("Remove").accessible_name("Remove the backdrop").clicked() {
                *backdrop = None;
            }
            let name = file_name(backdrop.as_ref().map_or("", |backdrop| &backdrop.path));
            if ui.add(Button::new(name).truncate()).accessible_name("Choose a backdrop").clicked() {
                cx.ask(Command::ChooseBackdrop);
            }
        });
        if let Some(backdrop) = backdrop {
            pair(ui, "Top left", &mut backdrop.at, ANY, "px");
            scalar(ui, "One pixel is", &mut backdrop.scale, POSITIVE, "px");
        }
    });
    put(cx, "the backdrop", new, |scene| Some(&mut scene.backdrop));
}

/// The text of a button that chooses a picture.
fn file_name(path: &str) -> String {
    std::path::Path::new(path).file_name().map_or("Choose a PNG…".into(), |name| name.to_string_lossy().into_owned())
}

/// A wall that is switched on appears just inside the view.
fn wall_fields(ui: &mut Ui, walls: &mut Walls, view: Area) {
    for side in Side::ALL {
        let corner = view.min.lerp(view.max, if matches!(side, Side::Left | Side::Ceiling) { 0.05 } else { 0.95 });
        optional(ui, &Item::Wall(side).to_string(), side.of_mut(walls), side.coordinate(corner).round(), |ui, at| {
            quantity(ui, &format!("{side:?} position"), at, ANY, "px");
            fields::unit(ui, "px");
        });
    }
}

fn whole_pixels(point: Vec2) -> Vec2 {
    Vec2::new(point.x.round(), point.y.round())
}

/// Adds things without the pointer, in the middle of the view.
fn add_menu(ui: &mut Ui, cx: &mut Cx) {
    let centre = cx.view.camera.last_projection().area().centre();
    let mut button = |ui: &mut Ui, tool: Tool, name: &str| {
        if ui.button(name).clicked() {
            place(tool, whole_pixels(centre), None, Side::Floor, cx);
        }
    };
    for (tool, _) in TOOLS {
        match tool {
            Tool::Rope => [tool, Tool::Strand].into_iter().for_each(|tool| button(ui, tool, &tool.family())),
            Tool::Net | Tool::Anchor | Tool::Weight | Tool::Player => button(ui, tool, &tool.family()),
            Tool::Body(_) | Tool::Obstacle(_) | Tool::Zone(_) => {
                ui.menu_button(tool.family(), |ui| {
                    tool.kinds().iter().for_each(|&(kind, name)| button(ui, kind, name))
                });
            }
            _ => {}
        }
    }
}

/// Lets `fields` work on a copy, and returns it if they changed it.
fn changed<T: Clone + PartialEq>(old: &T, fields: impl FnOnce(&mut T)) -> Option<T> {
    let mut new = old.clone();
    fields(&mut new);
    (new != *old).then_some(new)
}

/// Asks for a part of the scene to be replaced, if there is a new one.
fn put<T: 'static>(
    cx: &mut Cx,
    what: impl Display,
    new: Option<T>,
    find: impl FnOnce(&mut Scene) -> Option<&mut T> + 'static,
) {
    if let Some(new) = new {
        cx.change_scene(format!("Change {what}"), |scene| find(scene).map_or((), |part| *part = new));
    }
}

/// Asks for an item of one of the scene's lists to be replaced, if there is a new one.
fn put_item<T: 'static>(cx: &mut Cx, item: Item, new: Option<T>, list: fn(&mut Scene) -> &mut [T]) {
    if let Some((new, id)) = new.zip(cx.document.content().id_of(item)) {
        cx.change_item(format!("Change {item}"), id, move |scene, item| {
            if let Some(index) = item.index() {
                list(scene)[index] = new;
            }
        });
    }
}

fn item_fields(ui: &mut Ui, item: Item, scene: &Scene, cx: &mut Cx) {
    let (world, ids) = (cx.session.lead().world(), cx.document.content().ids());
    match item {
        Item::Rope(index) => rope_fields(ui, index, scene, cx),
        Item::Anchor(index) => {
            let force = world.anchors().find(|anchor| anchor.id == ids.anchors[index]).map(|anchor| anchor.force);
            let new = changed(&scene.anchors[index], |anchor| {
                root_fields(ui, anchor, cx);
                anchor_fields(ui, anchor, force, cx.document.preset());
            });
            put_item(cx, item, new, |scene| &mut scene.anchors);
        }
        Item::Weight(index) => {
            let now = world.weight(ids.weights[index]).map(|weight| weight.position).unwrap_or_default();
            let new = changed(&scene.weights[index], |weight| weight_fields(ui, weight, now, scene));
            put_item(cx, item, new, |scene| &mut scene.weights);
        }
        Item::Obstacle(index) => {
            let force = world.obstacle_force(ids.obstacles[index]).ok();
            let new = changed(&scene.obstacles[index], |obstacle| obstacle_fields(ui, obstacle, force));
            put_item(cx, item, new, |scene| &mut scene.obstacles);
        }
        Item::Zone(index) => {
            put_item(cx, item, changed(&scene.zones[index], |zone| zone_fields(ui, zone)), |scene| &mut scene.zones);
        }
        Item::Body(index) => {
            if let Some(new) = changed(&scene.bodies[index], |body| body_fields(ui, body, scene)) {
                cx.change_item(format!("Change {item}"), ItemId::Body(ids.bodies[index]), move |scene, item| {
                    let Item::Body(index) = item else { return };
                    reshape_body(scene, index, new.shape.clone());
                    scene.bodies[index] = new;
                });
            }
        }
        Item::Attachment(index) => {
            let now = world.attachment(ids.attachments[index]).ok();
            let new = changed(&scene.attachments[index], |attachment| attachment_fields(ui, attachment, now, scene));
            put_item(cx, item, new, |scene| &mut scene.attachments);
        }
        Item::Wall(_) => drop(note(ui, "Drag it on the canvas, or set its place under Walls.")),
        Item::Player => {
            let new = scene.player.as_ref().and_then(|old| {
                changed(old, |player| {
                    sprite_fields(ui, player, cx);
                    player_fields(ui, player, scene);
                })
            });
            put(cx, item, new, |scene| scene.player.as_mut());
        }
    }
}

fn anchor_fields(ui: &mut Ui, anchor: &mut Anchor, force: Option<Vec2>, preset: &Preset) {
    pair(ui, "Position", &mut anchor.at, ANY, "px");
    fields::node(ui, "Holds", &mut anchor.holds, Some(anchor.at), &preset.scene);
    clamp_fields(ui, anchor, preset);
    force_row(ui, force);
    if anchor.on_sprite.is_empty() {
        driver::edit(ui, &mut anchor.driver, anchor.at);
    }
}

/// A weight that is taken off its rope starts where it is `now`.
fn weight_fields(ui: &mut Ui, weight: &mut Weight, now: Vec2, scene: &Scene) {
    scalar(ui, "Weight", &mut weight.mass, 1e-4..=1e6, "kg");
    scalar(ui, "Radius", &mut weight.radius, 0.0..=1e4, "px");
    scalar(ui, "Drag", &mut weight.drag, 0.0..=1e9, "kg/s");
    gravity_scale_field(ui, &mut weight.gravity_scale);
    density_field(ui, &mut weight.relative_density, scene);
    fields::node(ui, "Hangs on", &mut weight.holds, weight.at, scene);
    if weight.holds.is_none() {
        pair(ui, "Position", weight.at.get_or_insert(whole_pixels(now)), ANY, "px");
        pair(ui, "Velocity", &mut weight.velocity, ANY, "px/s");
    }
}

fn obstacle_fields(ui: &mut Ui, obstacle: &mut Obstacle, force: Option<Vec2>) {
    pair(ui, "Position", &mut obstacle.at, ANY, "px");
    shape_fields(ui, &mut obstacle.shape);
    scalar(ui, "Angle", &mut obstacle.angle, ANY, "°");
    fields::toggle(ui, "Soft", &mut obstacle.soft, "Brushes ropes aside and lets them slip past, so nothing snags.");
    if !obstacle.soft {
        force_row(ui, force);
    }
    driver::edit(ui, &mut obstacle.driver, obstacle.at);
}

fn player_fields(ui: &mut Ui, player: &mut Player, scene: &Scene) {
    pair(ui, "Position", &mut player.at, ANY, "px");
    pair(ui, "Size", &mut player.size, POSITIVE, "px");
    scalar(ui, "Top speed", &mut player.speed, 0.0..=1e5, "px/s");
    let mut dash = player.dash_speed();
    scalar(ui, "Dash", &mut dash, PLAYER_SPEED, "px/s");
    player.dash = (dash != player.dash_speed()).then_some(dash).or(player.dash);
    scalar(ui, "Dash time", &mut player.dash_seconds, PLAYER_SECONDS, "s");
    optional(ui, "Falls", &mut player.mass, Player::USUAL_MASS, |ui, mass| {
        quantity(ui, "Player’s mass", mass, 1e-4..=1e6, "kg");
        fields::unit(ui, "kg");
    });
    if player.mass.is_some() {
        scalar(ui, "Run-up", &mut player.run_up_seconds, PLAYER_SECONDS, "s");
        scalar(ui, "Jump", &mut player.jump, 0.0..=1e5, "px/s");
        scalar(ui, "Drag", &mut player.drag, 0.0..=1e9, "kg/s");
        density_field(ui, &mut player.relative_density, scene);
    }
    fields::node(ui, "Tied to", &mut player.holds, Some(player.at), scene);
    if player.mass.and(player.holds).is_some() {
        let ways = [(OnRope::Tied, "Tied"), (OnRope::Climbing, "Climbing"), (OnRope::Riding, "Riding")];
        row(ui, "On the rope", |ui| choice(ui, "On the rope", &mut player.on_rope, &ways));
    } else {
        player.on_rope = OnRope::Tied;
    }
}

fn rope_fields(ui: &mut Ui, index: usize, scene: &Scene, cx: &mut Cx) {
    let id = cx.document.content().ids().ropes[index];
    tuning::node_count(ui, 0, index, cx);
    if row(ui, "Physics", |ui| ui.button("Tune only this rope").clicked()) {
        (cx.view.scope, cx.view.sheet) = (Some(id), Sheet::Parameters);
    }
    let mut wants_picture = false;
    let new = changed(&scene.ropes[index], |rope| {
        rest_field(ui, rope, &cx.document.preset().physics);
        shape_sliders(ui, index, cx);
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
    });
    if let Some(new) = new {
        cx.change_item(format!("Change {}", Item::Rope(index)), ItemId::Rope(id), move |scene, item| {
            let Item::Rope(index) = item else { return };
            // A typed point takes its anchor along, as a dragged one does.
            if scene.ropes[index].path.len() == new.path.len() {
                for point in [0, new.path.len() - 1] {
                    move_path_point(scene, index, point, new.path[point] - scene.ropes[index].path[point]);
                }
            }
            scene.ropes[index] = new;
        });
    }
    if wants_picture {
        cx.ask(Request::Ask(PendingAction::SetPicture(Some(id))));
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
    picture.is_some_and(|path| row(ui, "Picture", |ui| ui.add(Button::new(file_name(&path)).truncate()).clicked()))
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
        cx.ask(Request::Ask(PendingAction::SetPicture(None)));
    }
    if let Some(look) = look.filter(|look| *look != preset.look) {
        cx.change("Look", |content| content.preset.look = look);
    }
    let watch = changed(&preset.scene.watch, |watch| fields::node(ui, "Watch", watch, None, &preset.scene));
    put(cx, "the watched node", watch, |scene| Some(&mut scene.watch));
    let Area { min, max } = cx.view.camera.last_projection().area();
    let view = Area { min: whole_pixels(min), max: whole_pixels(max) };
    let first = changed(&preset.scene.view, |first| {
        optional(ui, "First view", first, view, |ui, first| {
            if ui.button("Set to this view").clicked() {
                *first = view;
            }
        });
    });
    put(cx, "the first view", first, |scene| Some(&mut scene.view));
}
