//! `ropelab import`.

use super::clash::is_same_file;
use super::failure::{Failure, Outcome};
use super::game_args::Import;
use super::input::{Source, read_file};
use super::output::say;
use crate::import::{Map, is_buried};
use crate::preset::{folder_of, relative_path};
use crate::scene::LevelFile;

pub(super) fn import(args: &Import) -> Outcome {
    let (source, out) = (Source::read(&args.into)?, &args.out);
    let (mut preset, old_folder) = (source.preset.clone(), folder_of(&args.into));
    let earlier = preset.scene.level.take().filter(|old| is_same_file(&old_folder.join(&old.path), &args.level));
    // Importing the same file again keeps what was picked then.
    let mut level = earlier.unwrap_or_else(|| LevelFile::new(""));
    level.room = args.room.clone().unwrap_or(level.room);
    (level.at, level.scale) = (args.at.unwrap_or(level.at), args.scale.unwrap_or(level.scale));
    level.path = relative_path(old_folder, &args.level);

    let map = Map::open(&args.level, &level.room, &read_file)?;
    if let Some(own) = map.all_files().find(|file| is_same_file(file, out)) {
        return Err(Failure::Input(format!(
            "--out would overwrite {}, a file of the level; write elsewhere",
            own.display()
        )));
    }
    let named = args.layer.iter().map(|name| map.find_layers(name)).collect::<Result<Vec<_>, _>>()?.concat();
    level.layers = map.pick_layers(if named.is_empty() { &level.layers } else { &named });
    let imported = map.solids(&level.layers, level.scale)?;
    let left_out = Vec::from_iter(map.layer_names().into_iter().filter(|name| !level.layers.contains(name)));
    let left_out = if left_out.is_empty() { String::new() } else { format!("; --layer can pick {left_out:?} too") };
    let count = imported.obstacles.len();
    let plural = if count == 1 { "" } else { "s" };
    say(format_args!("{}: {count} obstacle{plural} from {:?}{left_out}", args.level.display(), level.layers));
    if is_buried(&preset.scene, &imported, level.at) {
        say("warning: a rope or its load starts inside the level; --at X,Y moves the level");
    }

    preset.scene.obstacles.retain(|obstacle| !obstacle.imported);
    imported.add_to(&mut preset.scene, level).map_err(|error| source.refuse(error))?;
    source.save_as(preset, out)
}
