//! `ropelab wear`.

use super::clash::is_same_file;
use super::failure::{Failure, Outcome};
use super::game_args::Wear;
use super::input::{Source, read_file};
use super::output::say;
use crate::math::Vec2;
use crate::scene::{Animation, Sprite};
use crate::sheet::SpriteSheet;

fn read_sheet(args: &Wear) -> Result<(SpriteSheet, Sprite), String> {
    let Some(path) = &args.sprite else { return Ok((SpriteSheet::built_in(), SpriteSheet::built_in().sprite)) };
    if is_same_file(path, &args.out) {
        return Err(format!("--out would overwrite {}, the picture itself; write elsewhere", path.display()));
    }
    let sheet = SpriteSheet::read(path, read_file(path))?;
    let (width, height) = sheet.picture.dimensions();
    let sprite = match args.frame_size {
        None => sheet.sprite.clone(),
        Some(_) if sheet.has_own_frames => {
            return Err(format!("--frame-size: {} has frames of its own", path.display()));
        }
        Some(size) if size.0 <= width && size.1 <= height => sheet.in_frames_of(size),
        Some(_) => return Err(format!("--frame-size: {} is only {width} × {height} px", path.display())),
    };
    let path = std::path::absolute(path).map_err(|error| error.to_string())?.to_string_lossy().into_owned();
    Ok((sheet, Sprite { path, drawn_facing_left: args.drawn_facing_left, ..sprite }))
}

pub(super) fn wear(args: &Wear) -> Outcome {
    let source = Source::read(&args.into)?;
    let (sheet, sprite) = read_sheet(args).map_err(Failure::Input)?;
    let found = Animation::ALL.into_iter().filter(|&it| !sprite.animations.get(it).is_empty()).map(Animation::key);
    let ((width, height), count, found) = (sprite.frame_size, sprite.frame_seconds.len(), Vec::from_iter(found));
    let mut preset = source.preset.clone();
    let at = preset.scene.view.map_or(Vec2::ZERO, |view| view.centre());
    sheet.put_on(sprite, args.scale, &mut preset, at);
    preset.validate().map_err(|fault| source.refuse(fault))?;
    source.save_as(preset, &args.out)?;
    say(format_args!("Frames: {count} of {width} × {height} px. Animations: {}.", found.join(", ")));
    Ok(())
}
