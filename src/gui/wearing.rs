//! Putting a sprite on the player from the window.

use std::path::Path;

use super::app::App;
use super::request::Outcome;
use super::storage::{picture_path, read_sprite_sheet};
use super::view::{Character, Sheet};
use crate::document::ItemId;
use crate::math::Vec2;
use crate::scene::Sprite;
use crate::sheet::SpriteSheet;

impl App {
    /// Puts a file on the player, or else the built-in character. A scene with no player gets one, in mid view.
    pub(super) fn wear(&mut self, file: Option<&Path>) -> Outcome {
        let sheet = file.map_or_else(|| Ok(SpriteSheet::built_in()), read_sprite_sheet)?;
        let path = file.map(|file| picture_path(self.document.folder(), file)).unwrap_or_default();
        let Vec2 { x, y } = self.view.camera.last_projection().area().centre();
        let sprite = Sprite { path, ..sheet.sprite.clone() };
        self.notices.clear();
        self.change("Change the character", |content| {
            sheet.put_on(sprite, None, &mut content.preset, Vec2::new(x.round(), y.round()));
        })?;
        (self.view.character, self.view.sheet, self.view.selection) =
            (Character::default(), Sheet::Scene, Some(ItemId::Player));
        Ok(())
    }
}
