//! The flags for a game's own files: a level, a recording and a character, and for its scale.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::typed::{number, point, seconds};
use crate::math::Vec2;
use crate::scene::limits::POSITIVE;

#[derive(Args)]
pub(super) struct Import {
    /// A Tiled map, an LDtk project, or a PNG whose opaque parts are solid
    pub level: PathBuf,
    /// The preset to add it to: a file, or the name of a built-in preset
    #[arg(long, value_name = "FILE")]
    pub into: PathBuf,
    /// Where the preset with the level goes. It may be FILE itself
    #[arg(long, value_name = "OUT.ron")]
    pub out: PathBuf,
    /// A layer that is solid, or a group of them (repeatable) [default: going by their names]
    #[arg(long, value_name = "NAME")]
    pub layer: Vec<String>,
    /// Import only this level of an LDtk project
    #[arg(long, value_name = "NAME")]
    pub room: Option<String>,
    /// Where the level's origin goes in the scene [default: 0,0]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    pub at: Option<Vec2>,
    /// The width in the scene of one of the level's pixels [default: 1]
    #[arg(long, value_name = "F", allow_negative_numbers = true, value_parser = scale)]
    pub scale: Option<f64>,
}

fn scale(text: &str) -> Result<f64, String> {
    let out_of_range = || format!("it must be from {} to {}", POSITIVE.start(), POSITIVE.end());
    Some(number(text, "")?).filter(|scale| POSITIVE.contains(scale)).ok_or_else(out_of_range)
}

#[derive(Args)]
#[group(multiple = true, requires = "recording", conflicts_with_all = ["target", "match_variant"])]
#[command(next_help_heading = "Reading a recording, where the file leaves it open")]
pub(super) struct RecordingFlags {
    /// The columns of the time, x and y, by heading or by number from 1
    #[arg(long, value_name = "TIME,X,Y")]
    pub columns: Option<String>,
    /// The time counts frames, at this many a second
    #[arg(long, value_name = "N", conflicts_with = "time_unit", value_parser = rate)]
    pub fps: Option<f64>,
    /// The unit of the time, such as s or ms
    #[arg(long, value_name = "UNIT")]
    pub time_unit: Option<String>,
    /// The unit of x and y, such as m, or a number of the scene's pixels
    #[arg(long, value_name = "UNIT")]
    pub length_unit: Option<String>,
    /// The time on the recording's clock at which the scene starts
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seconds)]
    pub start: Option<f64>,
    /// Its y points up
    #[arg(long)]
    pub y_up: bool,
    /// Its y points down
    #[arg(long, conflicts_with = "y_up")]
    pub y_down: bool,
    /// It has an origin of its own, as a video does, so the fit may move it
    #[arg(long)]
    pub align: bool,
    /// It has the scene's origin, wherever it starts
    #[arg(long, conflicts_with = "align")]
    pub no_align: bool,
}

fn rate(text: &str) -> Result<f64, String> {
    Some(number(text, "Hz")?).filter(|rate| rate.is_normal() && *rate > 0.0).ok_or_else(|| "it must be above 0".into())
}

#[derive(Args)]
#[command(allow_negative_numbers = true, group(ArgGroup::new("change").required(true).multiple(true)))]
pub(super) struct Rescale {
    /// A preset file, or the name of a built-in preset
    pub file: PathBuf,
    /// How many times as large [default: 1]
    #[arg(long, value_name = "F", group = "change", value_parser = in_unit(""))]
    pub size: Option<f64>,
    /// How many times as slow [default: 1]
    #[arg(long, value_name = "F", group = "change", value_parser = in_unit(""))]
    pub time: Option<f64>,
    /// The side of your game's tiles, in place of --size
    #[arg(long, value_name = "PX", group = "change", conflicts_with = "size", value_parser = in_unit("px"))]
    pub tile: Option<f64>,
    /// The length in the preset that is to become one tile [default: half a metre, which is 50 px at the usual scale]
    #[arg(long, value_name = "PX", requires = "tile", conflicts_with = "size", value_parser = in_unit("px"))]
    pub from_tile: Option<f64>,
    /// Your game's gravity, in place of --time
    #[arg(long, value_name = "PX/S²", group = "change", conflicts_with = "time", value_parser = in_unit("px/s²"))]
    pub gravity: Option<f64>,
    /// Leave an imported level and the backdrop as they are
    #[arg(long)]
    pub keep_level: bool,
    /// Where the rescaled preset goes; `-` prints it
    #[arg(long, value_name = "OUT.ron")]
    pub out: PathBuf,
}

fn in_unit(unit: &'static str) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| number(text, unit)
}

#[derive(Args)]
pub(super) struct Wear {
    /// A PNG picture, a PNG sheet of frames, or an Aseprite file [default: the built-in character]
    pub sprite: Option<PathBuf>,
    /// A preset file, or the name of a built-in preset
    #[arg(long, value_name = "FILE")]
    pub into: PathBuf,
    /// The size of a PNG's frames [default: found from the gaps between them]
    #[arg(long, value_name = "WxH", requires = "sprite", value_parser = frame_size)]
    pub frame_size: Option<(u32, u32)>,
    /// The width in the scene of one of the sprite's pixels [default: 1, unless that is far from the player's size]
    #[arg(long, value_name = "PX")]
    pub scale: Option<f64>,
    /// The frames show a character that looks to the left
    #[arg(long, requires = "sprite")]
    pub drawn_facing_left: bool,
    /// Where the preset goes; `-` prints it
    #[arg(long, value_name = "OUT.ron")]
    pub out: PathBuf,
}

fn frame_size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side: &u32| side > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| "write WIDTHxHEIGHT in whole pixels, such as 16x24".to_owned())
}
