//! The inspector's fields for the player's sprite, and for an anchor that is rooted on it.

use eframe::egui::{Button, Color32, Id, Rect, Role, Sense, Stroke, TextEdit, Ui, WidgetInfo, vec2};

use super::fields::{self, ANY, POSITIVE, pair, scalar, whole};
use crate::gui::commands::Command;
use crate::gui::request::{Cx, Request};
use crate::gui::theme::{CORNER, Palette};
use crate::gui::view::Art;
use crate::gui::widgets::{choice, note, quantity, row, switch};
use crate::math::Vec2;
use crate::scene::limits::{MAX_FRAMES, PLAYER_SECONDS};
use crate::scene::{Anchor, Animation, Player, Sprite, root_in_frame};
use crate::sheet::on_half_pixels;

/// The height in points of the frame on which a root is placed.
const FRAME_HEIGHT: f32 = 168.0;

/// Such as `0, 2-7`.
fn frames_as_text(frames: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(frames.chunk_by(|a, b| a + 1 == *b).map(run)).join(", ")
}

/// A range may run backward. Each frame must be under `count`.
fn frames_in_text(text: &str, count: usize) -> Option<Vec<usize>> {
    let mut frames = Vec::new();
    for part in text.split([',', ';']).filter(|part| !part.trim().is_empty()).take(MAX_FRAMES) {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        let [first, last] = [first, last].map(|it| it.trim().parse().ok().filter(|&frame: &usize| frame < count));
        let (first, last) = first.zip(last)?;
        frames.extend((0..=first.abs_diff(last)).map(|step| if first <= last { first + step } else { first - step }));
    }
    Some(frames)
}

fn animation_field(ui: &mut Ui, animation: Animation, sprite: &mut Sprite, cx: &mut Cx) {
    let (name, count) = (format!("{animation:?} frames"), sprite.frame_seconds.len());
    let (id, frames) = (Id::unique(&name), sprite.animations.get_mut(animation));
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| frames_as_text(frames));
    let field = TextEdit::singleline(&mut text).hint_text("such as 2-7").desired_width(f32::INFINITY);
    let field = row(ui, &name, |ui| ui.add(field).accessible_name(&name));
    if field.lost_focus() {
        match frames_in_text(&text, count) {
            Some(typed) => *frames = typed,
            None => cx.ask(Request::Refuse(format!("Type frames from 0 to {}, as in “0, 2-4”.", count - 1))),
        }
    } else if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}

/// A PNG does not say how it is cut into frames, so the user may. That fits the box and the roots afresh.
fn grid_fields(ui: &mut Ui, sprite: &Sprite, art: std::sync::Arc<Art>, cx: &mut Cx) {
    let (width, height) = art.sheet.picture.dimensions();
    let old = [sprite.frame_size.0, sprite.frame_size.1].map(|side| side as usize);
    let mut new = old;
    row(ui, "Frame size", |ui| {
        whole(ui, "Frame width", &mut new[0], 1..=width as usize);
        whole(ui, "Frame height", &mut new[1], 1..=height as usize);
    });
    if new != old {
        let Sprite { path, scale, drawn_facing_left, .. } = sprite.clone();
        cx.change("Change the frame size", move |content| {
            let cut = art.sheet.in_frames_of((new[0] as u32, new[1] as u32));
            art.sheet.put_on(Sprite { path, drawn_facing_left, ..cut }, Some(scale), &mut content.preset, Vec2::ZERO);
        });
    }
}

pub fn sprite_fields(ui: &mut Ui, player: &mut Player, cx: &mut Cx) {
    row(ui, "Wears", |ui| {
        if player.sprite.is_none() {
            Command::WearBuiltIn.button(ui, cx, "Built-in");
        } else if ui.button("Remove").accessible_name("Remove the sprite").clicked() {
            player.sprite = None;
        }
        let file = player.sprite.as_ref().and_then(|sprite| std::path::Path::new(&sprite.path).file_name());
        let name = file.map_or("Choose a file…".into(), |name| name.to_string_lossy());
        if ui.add(Button::new(name).truncate()).accessible_name("Choose a character").clicked() {
            cx.ask(Command::ChooseCharacter);
        }
    });
    let Some(sprite) = &mut player.sprite else { return };
    let old_scale = sprite.scale;
    scalar(ui, "Sprite’s pixel", &mut sprite.scale, POSITIVE, "px");
    if sprite.scale != old_scale {
        // The box stays round the figure, and on its feet.
        let size = player.size * (sprite.scale / old_scale);
        player.at.y += if player.holds.is_none() { 0.5 * (player.size.y - size.y) } else { 0.0 };
        player.size = size;
    }
    let Some(art) = cx.view.character.art(sprite).filter(|_| !sprite.path.is_empty()) else { return };
    row(ui, "Art faces left", |ui| switch(ui, "Art faces left", &mut sprite.drawn_facing_left));
    let mut feet = sprite.feet();
    pair(ui, "Feet", &mut feet, ANY, "");
    sprite.feet = (feet != sprite.feet()).then_some(feet).or(sprite.feet);
    if !art.sheet.has_own_frames {
        grid_fields(ui, sprite, art, cx);
        let mut seconds = sprite.frame_seconds[0];
        scalar(ui, "Each frame", &mut seconds, PLAYER_SECONDS, "s");
        if seconds != sprite.frame_seconds[0] {
            sprite.frame_seconds.fill(seconds);
        }
    }
    if sprite.frame_seconds.len() > 1 {
        Animation::ALL.into_iter().for_each(|animation| animation_field(ui, animation, sprite, cx));
    }
}

/// The frame, enlarged, with a ring on the root. A click or a drag moves that.
fn root_picture(ui: &mut Ui, art: &Art, sprite: &Sprite, frame: usize, point: &mut Vec2) {
    let (id, room) = ui.allocate_space(vec2(ui.available_width(), FRAME_HEIGHT));
    let size = vec2(sprite.frame_size.0 as f32, sprite.frame_size.1 as f32);
    let zoom = (room.size() / size).min_elem();
    let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
    let rect = Rect::from_min_size((room.center() - 0.5 * zoom * size).round(), zoom * size);
    let response = ui.interact(rect, id, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Root in the frame"));
    if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked() || response.dragged()) {
        *point = on_half_pixels(<[f32; 2]>::from((rect.clamp(at) - rect.min) / zoom).into());
    }
    let (painter, palette) = (ui.painter_at(room), Palette::of(ui));
    painter.rect_filled(rect, CORNER, palette.canvas);
    art.paint(&painter, sprite, frame, rect, Color32::WHITE);
    let at = rect.min + zoom * vec2(point.x as f32, point.y as f32);
    painter.circle(at, 4.0, palette.accent, Stroke::new(1.5, palette.strong));
}

/// Shows nothing unless the player wears a sprite.
pub fn root_fields(ui: &mut Ui, anchor: &mut Anchor, cx: &mut Cx) {
    let player = cx.document.preset().scene.player.as_ref();
    let Some((player, sprite)) = player.and_then(|player| Some((player, player.sprite.as_ref()?))) else { return };
    let (art, count) = (cx.view.character.art(sprite), sprite.frame_seconds.len());
    let follow = |point, frame| art.as_ref().map_or(vec![point], |art| art.sheet.follow(sprite, point, frame));

    let mut is_rooted = !anchor.on_sprite.is_empty();
    if row(ui, "On the sprite", |ui| switch(ui, "On the sprite", &mut is_rooted)).changed() {
        let (Vec2 { x, y }, half) = (anchor.at - player.at, player.size * 0.5);
        let nearest = Vec2::new(x.clamp(-half.x, half.x), y.clamp(-half.y, half.y));
        let point = on_half_pixels(sprite.point_at(nearest, player.size));
        anchor.on_sprite = if is_rooted { follow(point, sprite.first_frame()) } else { Vec::new() };
        anchor.driver = None;
    }
    let frame = &mut cx.view.character.frame;
    *frame = (*frame).min(count - 1);
    let Some(old) = root_in_frame(&anchor.on_sprite, *frame) else { return };
    let (shown, mut point) = (*frame, old);
    if count > 1 {
        row(ui, "Frame", |ui| {
            if ui.button("‹").accessible_name("Previous frame").clicked() {
                *frame = (*frame + count - 1) % count;
            }
            whole(ui, "Frame", frame, 0..=count - 1);
            if ui.button("›").accessible_name("Next frame").clicked() {
                *frame = (*frame + 1) % count;
            }
            let plays_in = Animation::ALL.into_iter().find(|&it| sprite.animations.get(it).contains(&shown));
            fields::unit(ui, plays_in.map_or("", Animation::key));
        });
    }
    art.iter().for_each(|art| root_picture(ui, art, sprite, shown, &mut point));
    row(ui, "Root", |ui| {
        quantity(ui, "Root x", &mut point.x, ANY, "");
        quantity(ui, "Root y", &mut point.y, ANY, "");
    });
    if point != old {
        anchor.on_sprite.resize(count, old);
        anchor.on_sprite[shown] = point;
    }
    if count > 1 && row(ui, "Other frames", |ui| ui.button("Follow this point").clicked()) {
        anchor.on_sprite = follow(point, shown);
    }
    if let Some(marks) = art.as_ref().map(|art| &art.sheet.marks).filter(|marks| !marks.is_empty()) {
        let points = |place: usize| &marks[place].1[..count];
        let mut picked = (0..marks.len()).find(|&place| points(place) == anchor.on_sprite);
        let names = Vec::from_iter(marks.iter().enumerate().map(|(place, mark)| (Some(place), &mark.0)));
        if row(ui, "Follow a slice", |ui| choice(ui, "Follow a slice", &mut picked, &names)) {
            picked.into_iter().for_each(|place| anchor.on_sprite = points(place).to_vec());
        }
    }
    note(ui, "Click the picture to move the root in this frame.");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_read_as_they_are_shown_and_as_people_type_them() {
        assert_eq!(frames_as_text(&[0, 2, 3, 4, 3]), "0, 2-4, 3");
        assert_eq!(frames_in_text("0, 2-4, 3", 5), Some(vec![0, 2, 3, 4, 3]));
        assert_eq!(frames_in_text(" 4 – 2;0,", 5), Some(vec![4, 3, 2, 0]));
        assert_eq!(frames_in_text("", 5), Some(vec![]));
        assert_eq!(["5", "0-99999999999", "run", "-1"].map(|text| frames_in_text(text, 5)), [None, None, None, None]);
    }
}
